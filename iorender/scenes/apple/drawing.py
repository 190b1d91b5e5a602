"""Our doodle, in the doodle's units: the hanging apple's centre is the origin, and y runs down."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from iorender.core.colour import BLACK, WHITE, Colour, parse_colour
from iorender.core.frame import Floats
from iorender.core.nodes import Gradient, Path
from iorender.core.paths import ellipse, lines
from iorender.scenes.apple.timing import DROP, RADIUS

FLOOR = DROP + RADIUS - 2
STALK_TOP = np.array([3.0, -62.0])
FORK = np.array([205.0, -28.0])
# In RGB distance, a colour this near the background is lost in it.
LOST = 75
HALF_RIPE = Colour(250, 214, 50)


class Colours(NamedTuple):
    """The scene's colours, in the order that `colors` gives them."""

    fruit: Colour = parse_colour("#e5383b")
    leaf: Colour = parse_colour("#43a047")
    wood: Colour = parse_colour("#7b5236")
    grass: Colour = parse_colour("#8fcf6b")

    def showing_on(self, background: Colour) -> "Colours":
        """Return them with a fallback for each that would be lost on this background."""
        if background.alpha < 255:
            return self
        pairs = zip(self, _FALLBACKS, strict=True)
        return Colours(*(other if math.dist(own[:3], background[:3]) < LOST else own for own, other in pairs))


_FALLBACKS = tuple(map(parse_colour, ("#ffc933", "#b4e26e", "#d9b68c", "#2b6e35")))


def _chain(*points: float) -> Floats:
    return np.array(points, np.float64).reshape(-1, 2)


def lighter(colour: Colour, amount: float) -> Colour:
    """Return the colour mixed with a warm yellow, as white would turn it chalky."""
    return colour.mixed(Colour(255, 244, 170), amount)


def darker(colour: Colour, amount: float) -> Colour:
    return colour.mixed(Colour(10, 20, 40), amount)


# fmt: off
_BODY = _chain(
    0, -27,   9, -38, 38, -38, 38, -6,   38, 18, 23, 37, 11, 37,   6, 37, 4, 34.5, 0, 34.5,
    -4, 34.5, -6, 37, -11, 37,   -23, 37, -38, 18, -38, -6,   -38, -38, -9, -38, 0, -27,
)
_LEAF = _chain(0, 0,   0.16, -0.36, 0.66, -0.36, 1, 0,   0.66, 0.3, 0.2, 0.32, 0, 0)
_LEAF_HALF = _chain(0, 0,   0.3, -0.03, 0.7, -0.03, 1, 0,   0.66, 0.3, 0.2, 0.32, 0, 0)
_TRUNK = _chain(
    168, FLOOR + 4,   196, FLOOR - 22, 198, 190, 196, 110,   194, 50, 186, 0, 192, -70,
    205, -80, 225, -80, 238, -70,   232, 10, 238, 60, 238, 120,   238, 200, 238, FLOOR - 22, 266, FLOOR + 4,
    240, FLOOR + 11, 195, FLOOR + 11, 168, FLOOR + 4,
)
_TRUNK_SHADE = _chain(
    232, FLOOR + 9,   220, FLOOR - 40, 226, 180, 224, 110,   222, 40, 214, 0, 222, -70,
    228, -72, 232, -72, 238, -70,   232, 10, 238, 60, 238, 120,   238, 200, 238, FLOOR - 22, 266, FLOOR + 4,
    256, FLOOR + 7, 244, FLOOR + 8, 232, FLOOR + 9,
)
_BOUGH = _chain(
    205, 8,   160, -44, 90, -54, 20, -57,   -30, -59, -80, -62, -128, -86,
    -130, -88, -129, -90, -126, -89,   -80, -70, -30, -70, 20, -70,   90, -71, 160, -72, 208, -38,
)
# Where each leaf joins the bough, the way it points in degrees, and its length.
_SPRAYS = (
    (-126, -87, -160, 56), (-104, -79, -98, 48), (-92, -73, 140, 52), (-58, -68, -122, 58), (-46, -64, 128, 40),
    (-14, -66, -72, 52), (30, -66, -118, 50), (58, -60, 62, 50), (70, -66, -58, 50), (112, -54, 84, 42),
)
# The crown's puffs: centre, radius and how much shade.
_PUFFS = (
    (160, -92, 52, 0.2), (282, -78, 56, 0.2), (226, -66, 46, 0.2),
    (142, -126, 46, 0), (298, -116, 48, 0), (200, -150, 56, 0), (258, -150, 52, 0), (222, -108, 54, 0),
)
# fmt: on


def leaf(colour: Colour, at: Sequence[float] | Floats, degrees: float, length: float) -> list[Path]:
    halves = (Path(_LEAF, lighter(colour, 0.2)), Path(_LEAF_HALF, colour))
    return [half.placed(length, at, math.radians(degrees)) for half in halves]


def ground(colours: Colours, left: float, right: float, random: Random) -> list[Path]:
    middle, half = (left + right) / 2, (right - left) / 2
    shapes = [
        Path(ellipse((middle, FLOOR + 9), (half, 31)), darker(colours.grass, 0.16)),
        Path(ellipse((middle, FLOOR + 2), (half, 29)), colours.grass),
    ]
    for share in (-0.78, -0.52, 0.28, 0.86):
        x, y = middle + half * (share + 0.06 * random.random()), FLOOR - 4 + 12 * random.random()
        shapes += tuft(colours, x, y)
    return shapes


def tuft(colours: Colours, x: float, y: float) -> list[Path]:
    blades = (_chain(4 * lean, 0, 4 * lean, -6, 6 * lean, -10, 10 * lean, -19 + 5 * abs(lean)) for lean in (-1, 0, 1))
    return [Path(blade + np.array([x, y]), colours.leaf, 4) for blade in blades]


def trunk(colours: Colours) -> list[Path]:
    return [Path(_TRUNK, colours.wood), Path(_TRUNK_SHADE, darker(colours.wood, 0.2))]


def crown(colours: Colours, random: Random) -> list[Path]:
    shapes = [Path(ellipse((x, y), radius), darker(colours.leaf, shade)) for x, y, radius, shade in _PUFFS]
    for x, y in ((150, -128), (196, -168), (214, -112), (262, -160), (292, -112)):
        shapes.append(Path(_LEAF, lighter(colours.leaf, 0.2)).placed(27, (x, y), -1.4 + 1.3 * random.random()))
    return shapes


def bough(colours: Colours, random: Random) -> list[Path]:
    leaves = [
        half
        for x, y, degrees, length in _SPRAYS
        for half in leaf(colours.leaf, (x, y), degrees + 18 * (random.random() - 0.5), length)
    ]
    return [*leaves, Path(_BOUGH, colours.wood)]


def fruit(colours: Colours, ripeness: float = 1) -> list[Path]:
    skin = _ripening(lighter(colours.leaf, 0.4), colours.fruit, ripeness)
    shading = Gradient((-14, -16), (46, 14), (lighter(skin, 0.24), skin, skin, darker(skin, 0.22)), radial=True)
    return [
        Path(_chain(0, -24, -1, -36, 0, -48, *(STALK_TOP + np.array([0, 4]))), darker(colours.wood, 0.2), 4.5),
        Path(_BODY, shading),
        Path(_chain(-27, -4, -28, -13, -24, -20, -17, -22), WHITE.faded(0.7), 5),
        *leaf(colours.leaf, (0, -38), -22, 29),
    ]


def _ripening(green: Colour, ripe: Colour, ripeness: float) -> Colour:
    """Return the skin's colour. A warm fruit passes through yellow, as green mixed with red is brown."""
    halfway = HALF_RIPE if ripe[0] > max(ripe[1:3]) else green.mixed(ripe, 0.5)
    return green.mixed(halfway, 2 * ripeness) if ripeness < 0.5 else halfway.mixed(ripe, 2 * ripeness - 1)


def stalk(colours: Colours) -> list[Path]:
    """Return the stalk that a sprite hangs from."""
    return [Path(lines(_chain(0, RADIUS / 2, *STALK_TOP)), darker(colours.wood, 0.2), 3)]


def shadow(x: float, height: float, size: float) -> list[Path]:
    """Return the apple's shadow: wide and faint from far above, small and dark at touchdown."""
    lift = min(1.0, max(0.0, height / DROP))
    width, opacity = RADIUS * (1.05 + 0.45 * lift) * size, 0.34 - 0.24 * lift
    rings = 6
    return [
        Path(ellipse((x, FLOOR), np.array([width, width / 4]) * (1 - 0.1 * ring)), BLACK.faded(opacity / rings))
        for ring in range(rings * (size > 0.02))
    ]
