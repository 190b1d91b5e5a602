"""A heap of outlined stickers that runs off the foot of its box. They rock in turn."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from iorender.core.frame import Floats
from iorender.core.nodes import Group, Node, Path, placing
from iorender.core.paths import ellipse, lines, spline
from iorender.decorations.decoration import Decoration, Site

# As shares of a cycle: when the first rocks, the wait until the next, and how long one takes. Then how far, in radians.
FIRST, STAGGER, ROCK, SWING = 0.1, 0.09, 0.36, 0.14
LEAST_CONTRAST = 1.4


def _radial_points(radii: Floats) -> Floats:
    """Return points at these distances from the origin, evenly all round from the top."""
    turns = np.arange(len(radii)) * math.tau / len(radii)
    return np.column_stack([radii * np.sin(turns), -radii * np.cos(turns)])


def _polygon(corners: Floats | Sequence[tuple[float, float]]) -> Floats:
    return lines([*corners, corners[0]])


def _flower() -> list[Floats]:
    # A point given twice is a corner, between two petals.
    points = _radial_points(np.tile([0.66, 0.94, 1.02, 0.94], 7))
    return [spline(np.repeat(points, np.tile([2, 1, 1, 1], 7), axis=0)), ellipse((0, 0), 0.3)]


def _heart() -> list[Floats]:
    right = np.array([(0, 0.9), (0.5, 0.5), (1, 0.15), (1, -0.32), (1, -0.92), (0.2, -1.05), (0, -0.45)])
    return [np.concatenate([right, right[-2::-1] * (-1, 1)])]


def _smile() -> list[Floats]:
    eyes = [ellipse((side * 0.3, -0.24), (0.06, 0.17)) for side in (-1, 1)]
    return [ellipse((0, 0), 0.92), *eyes, np.array([(-0.52, 0.18), (-0.3, 0.7), (0.3, 0.7), (0.52, 0.18)])]


# Each is an outline within a unit circle, and then any lines that are drawn on it.
SHAPES: dict[str, Callable[[], list[Floats]]] = {
    "flower": _flower,
    "heart": _heart,
    "smile": _smile,
    "star": lambda: [_polygon(_radial_points(np.tile([1.08, 0.54], 5)))],
    "bolt": lambda: [
        _polygon([(-0.1, -1), (0.55, -1), (0.2, -0.25), (0.7, -0.25), (-0.4, 1.1), (-0.12, 0.2), (-0.62, 0.2)])
    ],
}
# Back to front: the shape, its middle across the box and down it, its radius against `size`, its turn, and its colour.
HEAP = (
    ("star", 0.5, 0.9, 0.62, 0.3, 2),
    ("flower", 0.14, 0.8, 0.62, 0.2, 1),
    ("heart", 0.88, 0.8, 0.56, 0.25, 2),
    ("bolt", 0.8, 0.34, 0.42, 0.15, 1),
    ("heart", 0.17, 0.3, 0.3, -0.3, 2),
    ("smile", 0.49, 0.47, 0.52, -0.22, 0),
)


class Stickers(Decoration):
    replaces_plate = True

    def __init__(self, site: Site) -> None:
        super().__init__(site)
        self._stickers: list[tuple[list[Node], list[Node], Floats, float]] = []
        size = min(site.size, 0.7 * site.box.height)
        for shape, across, down, share, turn, colour in HEAP:
            outline, *marks = (chain * share * size for chain in SHAPES[shape]())
            strokes = [Path(chain, site.line_colour, site.line) for chain in (outline, *marks)] * bool(site.line)
            middle = np.add(site.box[:2], np.multiply(site.box.size, (across, down)))
            shadow: list[Node] = [Path(outline, site.line_colour)] * bool(site.shadow)
            fill = site.colour(colour)
            # In the colour of their lines, two that overlap would be one blot.
            fill = fill if fill.contrast(site.line_colour) >= LEAST_CONTRAST else site.colour(0)
            self._stickers.append((shadow, [Path(outline, fill), *strokes], middle, turn))
        self._resting = [self._rocked(index, 0) for index in range(len(HEAP))]

    def moving(self, phase: float) -> list[Node]:
        shares = ((phase - FIRST - STAGGER * index) / ROCK for index in range(len(HEAP)))
        return [
            self._rocked(index, math.sin(math.tau * share) * math.sin(math.pi * share)) if 0 < share < 1 else resting
            for index, (share, resting) in enumerate(zip(shares, self._resting, strict=True))
        ]

    def _rocked(self, index: int, swing: float) -> Node:
        shadow, face, middle, turn = self._stickers[index]
        turn += SWING * swing
        return Group(
            [Group(shadow, placing(1, middle + self.site.shadow, turn)), Group(face, placing(1, middle, turn))]
        )
