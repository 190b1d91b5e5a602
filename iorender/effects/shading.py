"""Light and shadow for flat artwork, which has no tones of its own for a pattern to show."""

import math

import numpy as np

from iorender.core.colour import Colour, ink_on
from iorender.core.frame import OPAQUE, Floats, as_uint32, channels
from iorender.core.geometry import Size
from iorender.core.palette import tally, unpack
from iorender.effects.analysis import Analysis

# An ink with less chroma than this is a neutral.
LEAST_CHROMA = 70
# Skin has no channel below this, and chroma between these.
SKIN_LEVEL, SKIN_CHROMA = 140, (28, 90)
# A hue with less than this share of the first one's weight is only a trace.
LESSER_HUE = 0.05


def light_falloff(analysis: Analysis, grid: Size, side: int = 1) -> Floats:
    """Return, for each cell of the canvas, 0 at the resting artwork's top left, rising to 1 at its bottom right."""
    box = analysis.focus.box
    down, across = np.ogrid[: grid.height, : grid.width]
    fall = 0.75 * (down * side - box.top) / max(1, box.height) + 0.25 * (across * side - box.left) / max(1, box.width)
    # Past the artwork it turns back, so that ink which strays there is shaded too.
    return np.asarray(np.abs((fall + 1) % 2 - 1))


def main_colour(analysis: Analysis) -> Colour:
    """Return the artwork's commonest colour among those that show on the page, weighted by chroma."""
    packed = as_uint32(analysis.rest.crop(analysis.focus.box))[::2, ::2]
    colours, counts = tally(packed[packed >= OPAQUE])
    common, page = np.argsort(-counts, kind="stable")[:32], analysis.background
    scores = {
        colour: count * (40 + colour.chroma)
        for colour, count in zip(unpack(colours[common]), counts[common].tolist(), strict=True)
        if not analysis.flat_page or math.dist(colour, page) > 100
    }
    return max(scores, key=scores.__getitem__, default=ink_on(page))


def accent(analysis: Analysis, contrast: float = 1) -> Colour | None:
    """Return roughly the artwork's most prominent hue with this contrast on the page. Grey artwork has none."""
    packed = as_uint32(analysis.rest.crop(analysis.focus.box))
    # Coarse levels gather the shades of a gradient.
    colours, counts = tally(packed[packed >= OPAQUE] & np.uint32(0xFFE0E0E0) | np.uint32(0x101010))
    scores = counts * (np.ptp(channels(colours)[:, :3], axis=1).astype(np.intp) - LEAST_CHROMA)
    ranked = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores > LESSER_HUE * scores.max(initial=0))]
    return next((hue for hue in unpack(colours[ranked]) if hue.contrast(analysis.background) >= contrast), None)


def is_skin(colour: Colour) -> bool:
    """Whether it is a pale, warm fill, as a drawn face has."""
    red, green, blue = colour[:3]
    return red >= green >= blue >= SKIN_LEVEL and SKIN_CHROMA[0] < red - blue <= SKIN_CHROMA[1]
