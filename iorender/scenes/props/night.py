"""Scenery for a night of celebration: stars, a skyline and laurels. Each is given in pixels."""

import cmath
from random import Random

import numpy as np
from numpy.typing import ArrayLike

from iorender.core.colour import Colour
from iorender.core.frame import Floats
from iorender.core.nodes import Path, Transform, placing
from iorender.core.paths import as_rows, ellipse, lines, rectangle
from iorender.scenes.props.festive import toned

QUARTER_SPARKLE = np.array([0.14 + 0.04j, 0.04 + 0.14j, 1j])
# It grows from the origin to the right.
LEAF = np.array([(0, 0), (0.2, -0.3), (0.65, -0.26), (1, 0), (0.65, 0.26), (0.2, 0.3), (0, 0)])
LEAF_PAIRS = 7


def sparkle(centre: ArrayLike, radius: float) -> Floats:
    """Return the outline of a star of four points."""
    unit = np.concatenate([[1], *(QUARTER_SPARKLE * 1j**turn for turn in range(4))])
    return np.asarray(as_rows(unit) * radius + np.asarray(centre))


def stars(places: Floats, radius: float, colour: Colour, page: Colour) -> list[Path]:
    """Return a star at each place. The first few sparkle, and the rest are dots that fade with distance."""
    bright = max(1, len(places) // 7)
    near = [sparkle(place, radius * (1 - 0.5 * at / bright)) for at, place in enumerate(places[:bright])]
    far = [[ellipse(place, radius * size) for place in places[bright + at :: 2]] for at, size in enumerate((0.2, 0.14))]
    groups = zip((near, *far), (0.9, 0.6, 0.4), strict=True)
    return [Path.of(outlines, page.mixed(colour, strength)) for outlines, strength in groups if outlines]


def skyline(
    left: float, right: float, foot: float, height: float, colour: Colour, windows: Colour | None, random: Random
) -> list[Path]:
    """Return a row of buildings. They are lower in the middle, and at the two ends."""
    count = max(3, round((right - left) / (0.36 * height)))
    widths = np.array([random.uniform(0.65, 1.35) for _ in range(count)])
    edges = left + np.concatenate([[0], widths.cumsum()]) / widths.sum() * (right - left)
    walls, lit, pane = [], [], 0.052 * height
    for index, (start, end) in enumerate(zip(edges[:-1].tolist(), edges[1:].tolist(), strict=True)):
        out = abs(2 * (index + 0.5) / count - 1)
        tall = height * np.interp(out, [0, 0.35, 0.75, 1], [0.42, 0.5, 0.9, 0.5]) * random.uniform(0.55, 1)
        top, middle, half, roof = foot - tall, (start + end) / 2, (end - start) / 2, random.random()
        walls.append(rectangle(start, top, end + 0.5, foot))
        if roof < 0.2:
            walls.append(lines([(start, top + 0.5), (middle, top - 0.9 * half), (end, top + 0.5)]))
        elif roof < 0.4:
            walls.append(rectangle(middle - 0.55 * half, top - 0.4 * half, middle + 0.55 * half, top + 1))
            walls.append(lines([(middle - 0.14 * half, top), (middle, top - 1.5 * half), (middle + 0.14 * half, top)]))
        elif roof < 0.5:
            walls.append(ellipse((middle, top), 0.7 * half))
        columns = int(2 * half / (2.1 * pane) - 0.4)
        for y in np.arange(top + 1.5 * pane, foot - 2 * pane, 2.5 * pane).tolist():
            xs = middle + (np.arange(columns) - (columns - 1) / 2) * 2.1 * pane - pane / 2
            lit += [rectangle(x, y, x + pane, y + 1.3 * pane) for x in xs.tolist() if random.random() < 0.36]
    return [Path.of(walls, colour), *([Path.of(lit, windows)] if windows and lit else ())]


def laurel(x: float, middle: float, height: float, side: int, colour: Colour) -> list[Path]:
    """Return a branch that bows out from column `x` by 0.4 of its height: to the left for a `side` of -1."""

    def stem(share: float) -> complex:
        return 0.55 * cmath.rect(1, 1.12 - 1.82 * share) - 0.3

    shade, leaves = toned(colour, -0.09), []
    for pair in range(LEAF_PAIRS):
        share = 0.12 + 0.88 * pair / (LEAF_PAIRS - 1)
        at, heading, length = stem(share), cmath.phase(stem(share + 0.01) - stem(share)), 0.215 - 0.06 * share
        for turn, fill in ((-0.62, shade), (0.62, colour), *[(0, colour)] * (share > 0.99)):
            leaves.append(Path(LEAF, fill).transformed(placing(length, (at.real, at.imag), heading + turn)))
    spine = lines(as_rows([stem(share) for share in np.linspace(0, 1, 13).tolist()]))
    place = Transform(side * height, 0, 0, height, x, middle)
    return [path.transformed(place) for path in (Path(spine, shade, 0.014), *leaves)]


def rays(centre: ArrayLike, reach: float, colour: Colour, count: int = 14) -> Path:
    """Return a sunburst's wedges."""
    rim = reach * np.exp(1j * np.pi * (np.arange(2 * count) + 0.5) / count).reshape(-1, 2)
    wedges = [lines(as_rows([0, one, other])) for one, other in rim]
    return Path.of([wedge + np.asarray(centre) for wedge in wedges], colour)
