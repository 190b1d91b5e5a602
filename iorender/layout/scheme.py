"""The words' inks on a gradient or a photo, and the backdrop shaded so that they can be read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from iorender.artwork.visibility import Page
from iorender.config.gradient import CssGradient
from iorender.config.job import Job
from iorender.core.colour import WHITE, Colour
from iorender.core.geometry import Box
from iorender.layout.backdrop import ANY_CANVAS, Backdrop, backdrop_of, painted
from iorender.layout.inks import swatches_of
from iorender.layout.palette import CONTRAST, Palette, with_contrast
from iorender.layout.scrim import AIM, depths_for, veiled, with_scrim
from iorender.layout.words import Words

# A wide shade has no edge to be seen. A narrow one leaves the rest of a user's own frame as it is.
WIDE, NARROW = 0.42, 0.07
# The share of a backdrop that may be too near the ink before all of it is shaded, rather than a part.
STRAY_SHARE = 0.12
# Detail competes with letters, so a busy photo is held further from them.
BUSY_CONTRAST = 7


@dataclass(frozen=True)
class Scheme:
    backdrop: Backdrop
    inks: Mapping[str, Colour]
    page: Page | None = None
    """What to judge the logo and the button against, if it is the same for every canvas."""
    notices: tuple[str, ...] = ()


def scheme_for(job: Job, palette: Palette, backdrop: Backdrop, every: Sequence[Words], artwork: Box | None) -> Scheme:
    """Choose the inks, and shade the backdrop for them. `artwork` is its resting box, if it is to be shaded too."""
    table = job.options.layout
    plain = [words for words in every if not words.shape and not getattr(table, words.name).color]
    boxes = {words.name: words.box.grown(round(words.em / 8)) for words in plain}
    if plain and artwork and table.shade and not table.boxes:
        # By the whole of the background, so that all the files of a kit come out in the same colours.
        whole = backdrop_of(job, ANY_CANVAS) or backdrop
        colours, busy = whole.colours_behind(ANY_CANVAS.box), whole.is_busy
        ink = palette.ink(swatches_of(plain[0]), colours)
        worst = sorted(colours, key=ink.contrast)[int(STRAY_SHARE * len(colours))]
        unshaded = backdrop
        if backdrop.gradient and ink.contrast(worst) < CONTRAST:
            gradient = _shaded_stops(backdrop.gradient, ink)
            backdrop, whole = painted(gradient, None, job.options.size), painted(gradient, None, ANY_CANVAS)
        elif busy:
            depth = np.float32(depths_for(np.array([worst[:3]], np.uint8), ink, BUSY_CONTRAST)[0])
            backdrop, whole = (Backdrop(veiled(each.pixels, ink, depth)) for each in (backdrop, whole))
        shaded = (with_contrast(colour, ink) for colour in whole.colours_behind(ANY_CANVAS.box))
        page = Page(tuple(sorted(shaded, key=lambda colour: colour.luminance)), ink, busy)
        how = "paled" if ink.dark else "deepened"
        notice = f"the background is {how}, so that the words can be read; layout.shade = false keeps it as it is"
        scrimmed = with_scrim(backdrop, [*boxes.values(), artwork], ink, WIDE)
        return Scheme(scrimmed, dict.fromkeys(boxes, ink), page, (notice,) * (backdrop is not unshaded))

    # By the slots rather than the letters, so that longer words do not change the colours.
    inks = {
        words.name: palette.ink(
            swatches_of(words), backdrop.colours_behind(words.slot.box if job.in_series else words.box)
        )
        for words in plain
    }
    for slot, box in boxes.items() if table.shade else ():
        backdrop = with_scrim(backdrop, [box], inks[slot], NARROW if table.boxes else WIDE)
    return Scheme(backdrop, inks)


def _shaded_stops(gradient: CssGradient, ink: Colour) -> CssGradient:
    """Return the gradient with each stop moved to contrast with the ink, as a scrim would look like a stain."""

    def shaded(colour: Colour) -> Colour:
        return with_contrast(WHITE.mixed(colour._replace(alpha=255), colour.alpha / 255), ink, AIM)

    return replace(
        gradient, stops=tuple(stop._replace(colour=stop.colour and shaded(stop.colour)) for stop in gradient.stops)
    )
