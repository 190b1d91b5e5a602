"""The colours that the balls have by default. The anchor's comes first."""

import cmath
import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from iorender.core.colour import Colour, parse_colour
from iorender.core.oklab import to_oklab

if TYPE_CHECKING:
    from iorender.artwork.lockup import Artwork

FIELD_COLOURS = tuple(map(parse_colour, ("#f0388b", "#ff9f1c", "#7445f5", "#ff5748", "#2f8bff", "#c13ce0")))
BRIDGE_COLOURS = (Colour(210, 59, 48), Colour(67, 134, 251), Colour(249, 188, 71), Colour(17, 168, 96))
# In OKLCh, a colour with less chroma than this is a neutral.
LEAST_CHROMA = 0.045
# A colour of less lightness serves as black, and is used only if there is no other.
DARKEST = 0.33
# A colour with less than this share of the most vivid one's chroma is only shading.
DULLEST = 0.45
# Hues further apart than this melt through a third colour that is not the brand's.
NEIGHBOURING = math.radians(115)
# Beside a logo with no hue. They are light on any page, so black or white ink stays the strongest thing.
WATER = (Colour(84, 196, 250), Colour(140, 160, 255))
# For a page within this RGB distance of those.
SUNSHINE, LOST = (Colour(255, 208, 80), Colour(255, 160, 110)), 110


def colours_beside(artwork: "Artwork") -> tuple[Colour, ...]:
    """The logo's own hues, or else two light blues."""
    if not artwork.accents:
        return FIELD_COLOURS
    chromas = {colour: abs(to_oklab(colour)[1]) for colour in artwork.accents if not _is_brown_or_skin(colour)}
    least = max(LEAST_CHROMA, DULLEST * max(chromas.values(), default=0))
    if hues := tuple(colour for colour, chroma in chromas.items() if chroma >= least):
        return tuple(colour for colour in hues if to_oklab(colour)[0] >= DARKEST) or hues
    page = artwork.background
    lost = page.alpha == 255 and any(math.dist(colour, page) < LOST for colour in WATER)
    return SUNSHINE if lost else WATER


def pair_colours(colours: Sequence[Colour], balls: int) -> list[Colour]:
    """Return a colour for each ball. The two of a pair share one, or have neighbouring hues."""
    left = _by_hue(list(dict.fromkeys(colours)))
    pairs: list[tuple[Colour, Colour]] = []
    while left:
        first = left.pop(0)
        crowded = 2 * len(pairs) + 2 + len(left) > balls
        pairs.append((first, left.pop(0) if left and (crowded or _are_neighbours(first, left[0])) else first))
    # Each time round, the pairs swap their large ball for their small one.
    return [pairs[ball // 2 % len(pairs)][(ball + ball // 2 // len(pairs)) % 2] for ball in range(balls)]


def _are_neighbours(first: Colour, second: Colour) -> bool:
    return abs(cmath.phase(to_oklab(first)[1] * to_oklab(second)[1].conjugate())) < NEIGHBOURING


def _by_hue(colours: Sequence[Colour]) -> list[Colour]:
    """Return the colours in order round the hue circle, starting after its widest gap."""
    hued = sorted((cmath.phase(to_oklab(colour)[1]), colour) for colour in colours)
    start = max(range(len(hued)), key=lambda index: (hued[index][0] - hued[index - 1][0]) % math.tau)
    return [colour for _, colour in hued[start:] + hued[:start]]


def _is_brown_or_skin(colour: Colour) -> bool:
    lightness, ab = to_oklab(colour)
    hue = math.degrees(cmath.phase(ab))
    return (lightness < 0.62 and 55 < hue < 115) or (abs(ab) < 0.09 and 20 < hue < 90)
