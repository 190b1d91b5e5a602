"""The colours of a page's words and button: the style's roles, made to show on what each stands on."""

from collections.abc import Sequence
from typing import NamedTuple

from iorender.config.job import Job
from iorender.core.colour import BLACK, WHITE, Colour, ink_on, parse_colour
from iorender.core.geometry import Box
from iorender.layout.brand import logo_of
from iorender.layout.palette import CONTRAST, Palette, Swatches, with_contrast
from iorender.layout.slots import Slot, plate_under
from iorender.layout.words import Words

USUAL_INKS: Swatches = ("white", "ink")
# For a caption with only artwork, which leaves colour to that.
NEUTRAL_INKS: Swatches = (ink_on(BLACK), ink_on(WHITE), WHITE)
# Where there is no logo and no colours are given.
USUAL_BRAND = parse_colour("#2f66e8")
# A button stands out from a pale page at less contrast than from a dark one.
BUTTON_ON_PALE, BUTTON_ON_DARK = 1.3, 2.6
# WCAG lets words of so many pixels have this contrast.
LARGE_WORDS, LARGE_CONTRAST = 24, 3


class Inks(NamedTuple):
    letters: Colour
    emphasis: Colour
    fill: Colour | None = None
    """A button's."""


def palette_of(job: Job) -> Palette:
    options, logo = job.options, logo_of(job, "logo")
    if logo is None:
        return Palette(options.colors or (), [USUAL_BRAND] * (not options.colors))
    if isinstance(options.logo_color, Colour):
        return Palette(options.colors or (), [options.logo_color])
    return Palette(options.colors or (), () if logo.takes_colour else logo.main_colours)


def fill_of(plate: Slot, palette: Palette) -> Colour | None:
    return palette.colours(plate.style.fill)[0] if plate.style and plate.style.fill else None


def ground_at(box: Box, plates: Sequence[Slot], palette: Palette, page: Sequence[Colour]) -> Sequence[Colour]:
    """Return the colours behind a box: those of the page, under any plates that it stands on."""
    plate = plate_under(box, plates)
    if plate is None or (fill := fill_of(plate, palette)) is None:
        return page
    if fill.alpha == 255:
        return (fill,)
    behind = ground_at(box, plates[: plates.index(plate)], palette, page)
    return [colour.mixed(fill._replace(alpha=255), fill.alpha / 255) for colour in behind]


def swatches_of(words: Words) -> Swatches:
    return words.slot.style.color if words.slot.style else NEUTRAL_INKS


def inks_of(words: Words, palette: Palette, ground: Sequence[Colour], ink: Colour | None) -> Inks:
    """`ink` is given where a shaded background or a pass has settled it."""
    style, flat = words.slot.style, ground[0] if ground[0] == ground[-1] and ground[0].alpha == 255 else None
    # A style that names one colour for a large headline gets as near to it as may be.
    is_large = words.name == "headline" and words.em >= LARGE_WORDS
    least = LARGE_CONTRAST if is_large and style and "color" in style.model_fields_set else CONTRAST
    letters = ink or palette.ink(swatches_of(words), ground, least)
    if style is None or flat is None or ink:
        return Inks(letters, letters)
    least = LARGE_CONTRAST if is_large else CONTRAST
    emphasis = palette.ink(style.emphasis_color, ground, least) if style.emphasis_color else letters
    return Inks(_faded(letters, flat, style.opacity, CONTRAST), _faded(emphasis, flat, style.emphasis_opacity, least))


def button_inks(
    words: Words, palette: Palette, ground: Sequence[Colour], fill: Colour | None, label: Colour | None
) -> Inks:
    """`fill` and `label` are given where the user or a pass chose them."""
    style = words.slot.style
    if fill is None and style and style.fill:
        suited = [
            each for each in palette.colours(style.fill) if label is None or label.contrast(each) >= LARGE_CONTRAST
        ]
        choices = suited or [palette.ink(USUAL_INKS, [label or ground[0]])]
        fill = palette.fill(choices, ground, BUTTON_ON_DARK if ground[0].dark else BUTTON_ON_PALE)
        fill = fill if label else palette.under(palette.colours(style.color)[0], fill)
    label = label or palette.ink(
        swatches_of(words), [fill._replace(alpha=255)] if fill and fill.alpha > 127 else ground
    )
    return Inks(label, label, fill)


def _faded(ink: Colour, ground: Colour, opacity: float, least: float) -> Colour:
    """Return the ink as it looks at this opacity, but never too faint to read."""
    return ink if opacity == 1 else with_contrast(ground.mixed(ink, opacity), ground, min(least, ink.contrast(ground)))
