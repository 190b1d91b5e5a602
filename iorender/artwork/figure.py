"""Artwork standing in its place: its picture at rest, and the pieces that can move apart."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

import cv2
import numpy as np
from numpy.typing import NDArray

from iorender.core.colour import Colour
from iorender.core.frame import Floats, Frame
from iorender.core.geometry import Size
from iorender.core.images import outlines_in, trimmed
from iorender.core.masks import mean_stroke
from iorender.core.nodes import ARTWORK, Group, Image, Node, Transform

# Larger artwork is sharp enough in motion without being drawn at twice its size.
LARGEST_OVERSAMPLED = 1000 * 1000


def zoom_for(extent: Floats) -> int:
    """Return how many times the output's size artwork of this extent is drawn at."""
    return 2 if extent.prod() <= LARGEST_OVERSAMPLED else 1


class Piece:
    """Something that moves as one. Positions are in the output's pixels."""

    def __init__(self, image: Image, zoom: int, chosen: bool = False) -> None:
        """`image` is drawn at `zoom` times the output's size."""
        self.image, self.fine, self.zoom = image, image.frame, zoom
        self.chosen = chosen
        """Whether the user chose it, so that no scene should join it to another."""
        self.node: Node = Group([image], Transform.scale(1 / zoom))
        self.low: Floats = np.array(image.box[:2]) / zoom
        self.high: Floats = np.array(image.box[2:]) / zoom
        self.extent: Floats = self.high - self.low
        self.centre: Floats = (self.low + self.high) / 2

    @cached_property
    def solid(self) -> NDArray[np.uint8]:
        """1 where `fine`'s patch has ink, and 0 elsewhere."""
        alpha = self.fine.patch[..., 3]
        return np.asarray(alpha > alpha.max(initial=0) // 4, np.uint8)

    @cached_property
    def hull(self) -> Floats:
        """The corners of a convex outline round it."""
        if not self.solid.any():
            return self.centre[None]
        outlines, _ = cv2.findContours(self.solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        corners = cv2.approxPolyDP(cv2.convexHull(np.concatenate(outlines)), 0.4 * self.zoom, closed=True)
        return np.asarray((corners[:, 0] + 0.5) / self.zoom + self.low)

    @cached_property
    def area(self) -> float:
        return np.count_nonzero(self.solid) / self.zoom**2

    @cached_property
    def hull_area(self) -> float:
        return float(cv2.contourArea(self.hull.astype(np.float32)))

    @cached_property
    def stroke(self) -> float:
        return mean_stroke(self.solid > 0) / self.zoom

    @cached_property
    def circle(self) -> tuple[Floats, float]:
        """The centre and radius of the smallest circle that holds it."""
        centre, radius = cv2.minEnclosingCircle(self.hull.astype(np.float32))
        return np.array(centre), radius + 1


class Figure:
    def __init__(
        self, image: Image, zoom: int, split: Callable[[], list[Image]], colours: Sequence[Colour], chosen: bool = False
    ) -> None:
        """`image` and the pieces that `split` gives are drawn at `zoom` times the output's size."""
        fine, self.whole = image.frame, Piece(trimmed(image), zoom)
        self.exact_colours, self._split, self.chosen = colours, split, chosen
        box = self.whole.fine.box.snapped(zoom, zoom)
        patch = fine.crop(box)
        if zoom > 1 and not box.empty:
            size = box.width // zoom, box.height // zoom
            patch = np.asarray(cv2.resize(patch, size, interpolation=cv2.INTER_AREA), np.uint8)
        canvas = Size(fine.size.width // zoom, fine.size.height // zoom)
        outlines = partial(outlines_in, self.whole.image, Transform.scale(1 / zoom))
        self.picture = Frame(canvas, (box.left // zoom, box.top // zoom), patch)
        self.node = Image(self.picture, ARTWORK, outlines)

    @cached_property
    def pieces(self) -> list[Piece]:
        """Back to front; at least one."""
        images = map(trimmed, self._split())
        return [Piece(image, self.whole.zoom, self.chosen) for image in images if not image.box.empty] or [self.whole]
