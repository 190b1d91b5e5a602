"""The colours of a page's words and button: the style's roles, made to show on what each stands on."""

from collections.abc import Sequence
from typing import NamedTuple

from iorender.artwork.visibility import GREY_SPREAD
from iorender.config.job import Job
from iorender.core.colour import BLACK, WHITE, Colour, ink_on, parse_colour
from iorender.core.geometry import Box
from iorender.core.oklab import distance
from iorender.layout.brand import NO_TREATMENT, Treatment
from iorender.layout.logos import logo_of
from iorender.layout.palette import (
    CONTRAST,
    LARGE_CONTRAST,
    Palette,
    Swatches,
    degrees_between,
    with_contrast,
)
from iorender.layout.prominence import VIVID
from iorender.layout.slots import Slot, plate_under
from iorender.layout.words import Words

USUAL_INKS: Swatches = ("white", "ink")
# For a caption with only artwork, which leaves colour to that.
NEUTRAL_INKS: Swatches = (ink_on(BLACK), ink_on(WHITE), WHITE)
# Where there is no logo and no colours are given.
USUAL_BRAND = parse_colour("#2f66e8")
# A button stands out from a pale page at less contrast than from a dark one.
BUTTON_ON_PALE, BUTTON_ON_DARK = 1.3, 2.6
# In pixels, the least em that WCAG counts as large.
LARGE_WORDS = 24
# In OKLab, emphasis nearer than this to the other words would not be seen, so it is faded instead.
DISTINCT = 0.12
# In OKLab, a colour that is moved further than this to be read is no longer the brand's.
FURTHEST_MOVE = 0.16
# In degrees. On a vivid ground whose hue is further off than this, vivid words shimmer and dim ones look muddy.
OTHER_HUE = 60


class Inks(NamedTuple):
    letters: Colour
    emphasis: Colour
    fill: Colour | None = None
    """The fill of a button, or of the label round each line."""
    emphasis_fill: Colour | None = None
    border: Colour | None = None


def palette_of(job: Job) -> Palette:
    options, logo = job.options, logo_of(job, "logo")
    if logo is None:
        return Palette(options.colors or (), [USUAL_BRAND] * (not options.colors))
    if isinstance(options.logo_color, Colour):
        return Palette(options.colors or (), [options.logo_color])
    return Palette(options.colors or (), () if logo.takes_colour else logo.main_colours)


def treatment_of(job: Job, slot: Slot, ground: Sequence[Colour]) -> Treatment:
    if (style := slot.style) is None:
        return NO_TREATMENT
    return Treatment(
        palette_of(job).ink(style.one_color, ground, LARGE_CONTRAST) if style.one_color else None,
        palette_of(job).colours(style.outline)[0] if style.outline else None,
        keeps_name_whole=style.pieces == "lockup",
    )


def ground_at(box: Box, plates: Sequence[Slot], page: Sequence[Colour]) -> Sequence[Colour]:
    """Return the colours behind a box: those of the page, under any plates that it stands on."""
    plate = plate_under(box, plates)
    if plate is None or (fill := plate.fill) is None:
        return page
    if fill.alpha == 255:
        return (fill,)
    behind = ground_at(box, plates[: plates.index(plate)], page)
    return [colour.mixed(fill._replace(alpha=255), fill.alpha / 255) for colour in behind]


def swatches_of(words: Words) -> Swatches:
    return words.slot.style.color if words.slot.style else NEUTRAL_INKS


def box_border_colour(slot: Slot, palette: Palette, ground: Sequence[Colour]) -> Colour | None:
    """Return the colour of a box's border and shadow. Of several, it is the first that shows."""
    if not (slot.style and (slot.border or slot.shadow)):
        return None
    choices = slot.style.border_color
    return palette.ink(choices, ground, LARGE_CONTRAST) if len(choices) > 1 else palette.colours(choices)[0]


def least_contrast(words: Words) -> float:
    return LARGE_CONTRAST if words.name in ("headline", "number") and words.em >= LARGE_WORDS else CONTRAST


def inks_of(
    words: Words,
    palette: Palette,
    ground: Sequence[Colour],
    chosen: Colour | None = None,
    required: Colour | None = None,
    fill: Colour | None = None,
) -> Inks:
    """Return the colours of a slot of words on its ground.

    `chosen` is the user's ink, `required` one that a shaded background or a pass needs, and `fill` a button's.
    """
    style, border = words.slot.style, box_border_colour(words.slot, palette, ground)
    if words.shape:
        fill = fill or _button_fill(words, palette, ground, chosen)
    elif style and style.fill:
        fill = palette.colours(style.fill)[0]
    if fill and not fill.is_clear:
        ground, required = [fill._replace(alpha=255)], None
    # Only a colour that the style names for a large headline may have the lesser contrast.
    least = least_contrast(words)
    is_named = style is not None and "color" in style.model_fields_set
    letters = chosen or required or palette.ink(swatches_of(words), ground, least if is_named else CONTRAST)
    if style is None or required or ground[0] != ground[-1] or ground[0].alpha < 255:
        return Inks(letters, letters, fill, None, border)
    if fill and style.emphasis_fill:
        # The lines on both labels share their ink.
        return Inks(letters, letters, fill, with_contrast(palette.colours(style.emphasis_fill)[0], letters), border)
    choices = palette.colours(style.emphasis_color or ())
    if is_italic := words.wording.emphasis_face is not None:
        # Their face sets them apart already, and dark words among light ones would sink.
        choices = [each for each in choices if _is_lighter(each, ground[0]) == _is_lighter(letters, ground[0])]
    # At the lesser contrast a colour is dim on a dark page, and so is a thin italic on a vivid one.
    is_dim = is_italic if ground[0].chroma >= VIVID else ground[0].dark
    emphasis = _emphasis_colour(choices, letters, ground[0], CONTRAST if is_dim else least)
    emphasis = emphasis or _faded(letters, ground[0], style.emphasis_opacity, least)
    return Inks(chosen or _faded(letters, ground[0], style.opacity, CONTRAST), emphasis, fill, None, border)


def _emphasis_colour(choices: Sequence[Colour], letters: Colour, ground: Colour, least: float) -> Colour | None:
    """Return the first colour that differs from the letters, moved a little if it could not be read."""
    for given in choices:
        shown = with_contrast(given, ground, least)
        # One that had to cross from lighter than the ground to darker, or back, would come out muddy.
        keeps_side = _is_lighter(given, ground) == _is_lighter(shown, ground)
        is_other_hue = (
            ground.chroma >= VIVID and shown.chroma > GREY_SPREAD and degrees_between(shown, ground) > OTHER_HUE
        )
        clashes = is_other_hue and (shown.chroma >= VIVID or given.contrast(ground) < CONTRAST)
        if (
            keeps_side
            and not clashes
            and distance(given, shown) < FURTHEST_MOVE
            and distance(shown, letters) >= DISTINCT
        ):
            return shown
    return None


def _is_lighter(ink: Colour, ground: Colour) -> bool:
    return ink.luminance > ground.luminance


def _button_fill(words: Words, palette: Palette, ground: Sequence[Colour], label: Colour | None) -> Colour | None:
    if not ((style := words.slot.style) and style.fill):
        return None
    suited = [each for each in palette.colours(style.fill) if label is None or label.contrast(each) >= LARGE_CONTRAST]
    # A border sets it off from any page.
    least = 1 if words.slot.border else BUTTON_ON_DARK if ground[0].dark else BUTTON_ON_PALE
    fill = palette.fill(suited or [palette.ink(USUAL_INKS, [label or ground[0]])], ground, least)
    return fill if label else palette.fill_under(palette.colours(style.color)[0], fill)


def _faded(ink: Colour, ground: Colour, opacity: float, least: float) -> Colour:
    """Return the ink as it looks at this opacity, but never too faint to read."""
    return ink if opacity == 1 else with_contrast(ground.mixed(ink, opacity), ground, min(least, ink.contrast(ground)))
