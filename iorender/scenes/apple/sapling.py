"""The slender tree and the lawn that frame artwork, drawn to measure in the doodle's units."""

import math
from itertools import pairwise
from random import Random

import numpy as np

from iorender.core.colour import Colour
from iorender.core.frame import Floats
from iorender.core.nodes import Path
from iorender.core.paths import ellipse, lines
from iorender.scenes.apple.drawing import STALK_TOP, Colours, darker, leaf, lighter, tuft

# The most that leaves rise above the hanging apple's centre, and stand out to the right of the crown's.
LEAFY_TOP, LEAFY_SIDE = -146, 70
# The lowest that the bough and its leaves hang, left of the apple.
BOUGH_UNDERSIDE = -26
LAWN_DEPTH = 17
PETAL, POLLEN = Colour(255, 205, 216), Colour(255, 183, 43)
# fmt: off
# The crown's puffs, measured from its middle: centre, radius and how much shade.
_PUFFS = (
    (36, -52, 29, 0.2), (2, -62, 28, 0.2), (-36, -76, 26, 0.2),
    (39, -81, 29, 0), (-45, -99, 26, 0), (-14, -112, 31, 0), (21, -109, 29, 0), (-1, -84, 31, 0),
)
# fmt: on


def fork_of(trunk: float) -> Floats:
    """Where the bough leaves a trunk that stands at this x."""
    return np.array([trunk + 8, 4])


def tree(colours: Colours, trunk: float, crown: float, floor: float, thinnest: float, random: Random) -> list[Path]:
    """Return a tree whose trunk and crown are centred on these x. The trunk is at least `thinnest` wide."""
    fork = fork_of(trunk)
    rise, roomy = floor - fork[1], crown >= trunk
    bow = min(44 if roomy else 24, 0.14 * rise)
    stem = _curve((trunk + 6, floor), (trunk + 2, floor - 0.3 * rise), (trunk + 8 + bow, floor - 0.55 * rise), fork)
    stem = np.vstack([stem, fork + np.outer([1, 2, 3], (-36 * bow / rise, -20))])
    widths = np.linspace(*((26, 16) if roomy else (22, 15)), len(stem)) + 24 * np.exp((stem[:, 1] - floor) / 18)
    widths = widths.clip(thinnest)
    shoots = ((13, -48, 54), (12, -8, 42)) if rise > 240 and roomy else ()
    shapes = [half for at, degrees, length in shoots for half in leaf(colours.leaf, stem[at], degrees, length)]
    shapes += [
        Path(_limb(stem, widths), colours.wood),
        Path(ellipse(stem[0], (widths[0] / 2, 5)), colours.wood),
        Path(_limb(stem + np.outer(widths, (0.33, 0)), widths / 3), darker(colours.wood, 0.2)),
        *(Path(ellipse((crown + x, y), radius), darker(colours.leaf, shade)) for x, y, radius, shade in _PUFFS),
    ]
    for x, y in ((-53, -96), (-5, -121), (-8, -76), (40, -89)):
        shapes += leaf(lighter(colours.leaf, 0.2), (crown + x, y), -70 + 60 * random.random(), 18)
    for x, y in ((-24, -105), (20, -97), (39, -63)):
        shapes += _blossom(np.array([crown + x, y]), 12, random)
    return shapes


def bough(colours: Colours, fork: Floats, tip: float, random: Random) -> list[Path]:
    """Return a leafy bough that runs from the fork to the apple's stalk, and arches on to x = `tip`."""
    top = STALK_TOP[1] - 3
    arch = min(38, -0.14 * tip)
    rising = _curve(fork, (fork[0] - 9, -32), (fork[0] * 0.45, top + 14), (0, top))
    reaching = _curve((0, top), (tip * 0.3, top - arch * 0.7), (tip * 0.65, top - arch), (tip, top - 6))
    spine = np.vstack([rising, reaching[1:]])
    along = np.append(0, np.cumsum(np.hypot(*np.diff(reaching, axis=0).T)))
    leaves, flowers = leaf(colours.leaf, spine[-1], 172, 58), []
    for index, distance in enumerate(np.arange(along[-1] - 16, 44, -33).tolist()):
        at = np.array([np.interp(distance, along, reaching[:, axis]) for axis in (0, 1)])
        wobble, length = random.random() - 0.5, 46 + 12 * random.random()
        if index % 2:
            leaves += leaf(colours.leaf, at, 146 + 14 * wobble, 0.9 * length)
        else:
            leaves += leaf(colours.leaf, at, -138 + 26 * wobble, length)
        if index % 4 == 2:
            leaves = [*leaf(darker(colours.leaf, 0.2), at, -92 + 20 * wobble, 0.8 * length), *leaves]
            flowers += _blossom(at, 14, random)
    widths = np.append(np.linspace(15, 12, len(rising)), np.linspace(12, 4, len(reaching) - 1))
    return [*leaves, Path(_limb(spine, widths), colours.wood), *flowers]


def lawn(colours: Colours, left: float, right: float, floor: float, tufts: list[float]) -> list[Path]:
    """A strip with round ends, and tufts of grass at these places along it."""
    ends = np.array([(left + LAWN_DEPTH, floor), (right - LAWN_DEPTH, floor)])
    return [
        Path(lines(ends + np.array([0, 6])), darker(colours.grass, 0.16), 2 * LAWN_DEPTH - 12),
        Path(lines(ends), colours.grass, 2 * LAWN_DEPTH - 12),
        *(blade for x in tufts for blade in tuft(colours, x, floor - 5)),
    ]


def _blossom(at: Floats, radius: float, random: Random) -> list[Path]:
    turns = random.random() + np.arange(5) * math.tau / 5
    petals = at + 0.58 * radius * np.stack([np.cos(turns), np.sin(turns)], axis=1)
    return [*(Path(ellipse(petal, 0.44 * radius), PETAL) for petal in petals), Path(ellipse(at, 0.3 * radius), POLLEN)]


def _curve(*controls: tuple[float, float] | Floats) -> Floats:
    """Points along a cubic Bézier."""
    share = np.linspace(0, 1, 25)[:, None]
    points = [np.array(control, np.float64) for control in controls]
    while len(points) > 1:
        points = [first + (second - first) * share for first, second in pairwise(points)]
    return points[0]


def _limb(spine: Floats, widths: Floats) -> Floats:
    """The outline of a line whose width varies."""
    along = np.gradient(spine, axis=0)
    aside = along[:, ::-1] * (-1, 1) * (widths / 2 / np.hypot(*along.T))[:, None]
    return lines(np.vstack([spine + aside, (spine - aside)[::-1]]))
