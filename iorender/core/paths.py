"""Simple outlines as chains of cubic Béziers."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from iorender.core.frame import Floats
from iorender.core.geometry import Box
from iorender.core.nodes import Path

# The handle length that makes four cubics a circle.
KAPPA = 0.5522847498
THIRDS = np.array([[1 / 3], [2 / 3], [1]])


def as_rows(points: ArrayLike) -> Floats:
    """Return complex numbers as x and y, along a new last axis."""
    numbers = np.asarray(points)
    return np.stack([numbers.real, numbers.imag], axis=-1)


def lines(corners: ArrayLike) -> Floats:
    """Straight segments as a chain."""
    points = np.asarray(corners, np.float64)
    thirds = points[:-1, None] + (points[1:] - points[:-1])[:, None] * THIRDS
    return np.concatenate([points[:1], thirds.reshape(-1, 2)])


def closed(chain: Floats) -> Floats:
    if np.abs(chain[0] - chain[-1]).max() < 1e-6:
        return chain
    return np.concatenate([chain, lines([chain[-1], chain[0]])[1:]])


def spline(through: ArrayLike, loop: bool = True) -> Floats:
    """A smooth curve through the points (Catmull-Rom). A point given twice is a corner."""
    points = np.asarray(through, np.float64)
    ring = np.pad(points, ((1, 2 if loop else 1), (0, 0)), "wrap" if loop else "edge")
    gaps = np.hypot(*np.diff(ring, axis=0).T)[:, None]
    # Each handle is scaled to its own segment, so that unevenly spaced points make no loops.
    headings = (ring[2:] - ring[:-2]) / (gaps[1:] + gaps[:-1]).clip(1e-9)
    knots, reach = ring[1:-1], gaps[1:-1] / 3
    cubics = np.stack([knots[:-1] + headings[:-1] * reach, knots[1:] - headings[1:] * reach, knots[1:]], axis=1)
    return np.concatenate([knots[:1], cubics.reshape(-1, 2)])


def rectangle(left: float, top: float, right: float, bottom: float) -> Floats:
    return lines([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)])


def bar(start: ArrayLike, end: ArrayLike, width: float) -> Floats:
    """The outline of a thick line with flat ends."""
    first, last = np.asarray(start, np.float64), np.asarray(end, np.float64)
    along = (last - first) / np.hypot(*(last - first))
    aside = np.array([-along[1], along[0]]) * width / 2
    return lines([first + aside, last + aside, last - aside, first - aside])


def ellipse(centre: ArrayLike, radius: ArrayLike) -> Floats:
    quarter = np.array([1 + KAPPA * 1j, KAPPA + 1j, 1j])
    unit = np.concatenate([[1], *(quarter * 1j**turn for turn in range(4))])
    chain: Floats = np.stack([unit.real, unit.imag], axis=1) * np.asarray(radius) + np.asarray(centre)
    return chain


def extent(paths: Sequence[Path]) -> Box:
    """A box that holds all the ink of these paths."""
    points = np.concatenate([path.chain for path in paths]).T.copy()
    if not any(path.stroke for path in paths):
        return Box.around(*points.min(axis=1), *points.max(axis=1))
    margins = np.repeat([path.stroke / 2 for path in paths], [len(path.chain) for path in paths])
    return Box.around(*((axis - margins).min() for axis in points), *((axis + margins).max() for axis in points))


def rounded_box(box: Sequence[float], *radii: float) -> Floats:
    """Return a rounded box. Give one radius, or four clockwise from the top left; they shrink to fit, as in CSS."""
    (left, top, right, bottom), each = box, np.resize(np.array(radii, np.float64), 4)
    lengths = np.array([right - left, bottom - top] * 2)
    each *= min(1, *(lengths / (each + np.roll(each, -1)).clip(1e-9)))
    corners, inward = [(right, bottom), (left, bottom), (left, top), (right, top)], [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    arcs = [
        ellipse(np.add(corner, np.multiply(way, radius)), radius)[3 * turn : 3 * turn + 4]
        for turn, (corner, way, radius) in enumerate(zip(corners, inward, np.roll(each, 2), strict=True))
    ]
    sides = [lines([arc[-1], following[0]])[1:-1] for arc, following in zip(arcs, [*arcs[1:], arcs[0]], strict=True)]
    return np.concatenate([*(points for pair in zip(arcs, sides, strict=True) for points in pair), arcs[0][:1]])
