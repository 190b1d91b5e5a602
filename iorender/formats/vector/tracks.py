"""A clip's frames as one tree with keyframes, which SVG and Lottie each spell in their own way."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from iorender.core.frame import Floats
from iorender.core.nodes import Image, Path
from iorender.formats.vector.keyframes import Curve
from iorender.formats.vector.poses import Pose

Spans = list[tuple[int, int]]
"""The first frame of each time that something shows, and the first after it."""


class ShapeTrack(NamedTuple):
    shape: Path
    """The shape at one moment, for what does not change: its number of points, kind of paint and fill rule."""
    points: Curve
    """The points of all its contours, in one flat array."""
    colours: Curve
    ends: Curve
    """The x and y of its gradient's start, then of its end."""
    width: Curve
    drawn: Curve
    """The share of a line's length that shows."""

    @property
    def moves(self) -> bool:
        return any(len(curve) > 1 for curve in (self.points, self.colours, self.ends, self.width, self.drawn))

    def contours(self, points: Floats) -> list[Floats]:
        """One of the values of `points`, contour by contour."""
        return np.split(points.reshape(-1, 2), self.shape.breaks)


@dataclass(frozen=True, eq=False)
class Art:
    """Shapes and bitmaps, back to front. A still drawing has the same Art wherever it is used."""

    items: Sequence[ShapeTrack | Image]
    corners: Floats

    @property
    def moves(self) -> bool:
        return any(isinstance(item, ShapeTrack) and item.moves for item in self.items)


@dataclass(frozen=True)
class Track:
    """A drawing, which has `art`, or a layer, which has the rest."""

    shown: Spans
    corners: Floats
    art: Art | None = None
    children: Sequence["Track"] = ()
    pose: Pose | None = None
    opacity: Curve | None = None
    clip: "Track | None" = None
