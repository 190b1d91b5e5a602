"""Cutting a picture's outlines into the pieces that its pixels were cut into."""

from collections.abc import Sequence
from contextlib import suppress

import cv2
import numpy as np

from iorender.artwork.vector.booleans import (
    BooleanError,
    all_islands,
    difference,
    filled,
    inset,
    intersection,
    overlap,
)
from iorender.artwork.vector.exposure import exposures, traced
from iorender.artwork.vector.fidelity import is_faithful
from iorender.core.frame import Frame, Mask
from iorender.core.geometry import Box
from iorender.core.images import outlines_in
from iorender.core.masks import grown, shrunk, square
from iorender.core.nodes import Image, Outlines, Path

# In pixels of a frame, which are usually half the output's.
SLACK = 2
# A facet runs on this far under those in front, so that no hairline shows between them.
UNDERLAP = 1.5


def cut_outlines(whole: Image, pieces: Sequence[Frame]) -> list[Outlines]:
    """Return each piece's outlines, or its pixels if no outlines are true to them."""
    outlines = outlines_in(whole)
    if len(pieces) == 1:
        return [outlines]
    reasons = (ink.reason for ink in outlines if isinstance(ink, Image))
    reason = next(reasons, "a piece of the artwork has no outline of its own")
    if not (shapes := [filled(ink) for ink in outlines if isinstance(ink, Path)]):
        return [[Image(piece, reason=reason)] for piece in pieces]
    cutter = Cutter(shapes, pieces, whole.box.grown(2 * SLACK))
    return [cutter.piece(index, reason) if not piece.box.empty else [] for index, piece in enumerate(pieces)]


class Cutter:
    def __init__(self, shapes: Sequence[Path], pieces: Sequence[Frame], box: Box) -> None:
        self.pieces, self.box = pieces, box
        self.shapes = all_islands(shapes)
        self.exposures = exposures(self.shapes, box)
        owners, strongest = np.zeros((2, box.height, box.width), np.uint8)
        for number, piece in enumerate(pieces, 1):
            window, alpha = piece.box.within(box), piece.patch[..., 3]
            if not piece.box.empty:
                owners[window][(alpha > strongest[window]) | (alpha > 127)] = number
                np.maximum(strongest[window], alpha, out=strongest[window])
        # Along a seam, a shape can seem to show in its neighbour's piece.
        kernel = square(SLACK)
        sure = owners * (cv2.dilate(owners, kernel) == cv2.erode(owners - np.uint8(1), kernel) + np.uint8(1))
        self.shown = np.zeros((len(self.shapes), len(pieces)), np.intp)
        """For each shape, its pixels that show in each piece."""
        for row, (window, _, shows) in zip(self.shown, self.exposures, strict=True):
            for labels in (sure, owners):
                if not row.any():
                    row[:] = np.bincount(labels[window][shows], minlength=len(pieces) + 1)[1:]

    def piece(self, index: int, reason: str) -> Outlines:
        """Return one piece's outlines, or else its bitmap, marked with `reason`."""
        frame = self.pieces[index]
        alpha = frame.crop(self.box)[..., 3]
        ink = alpha > alpha.max() // 16
        near = grown(ink, SLACK)
        for along_curves in (True, False):
            with suppress(BooleanError):
                shapes = self._cut(index, near, traced(near if along_curves else ink, self.box), along_curves)
                if is_faithful(shapes, frame, SLACK):
                    return shapes
        return [Image(frame, reason=reason)]

    def _cut(self, index: int, near: Mask, territory: Path, along_curves: bool) -> list[Path]:
        """Return the shapes that show in a piece, trimmed to its territory.

        With `along_curves`, a shape also ends at the edges of the other pieces' shapes that lay over it.
        """
        shapes = []
        for number in np.flatnonzero(self.shown[:, index]).tolist():
            shape, (window, covers, _) = self.shapes[number], self.exposures[number]
            if (covers & ~near[window]).any():
                shape = intersection(shape, territory)
            for above in range(number + 1, len(self.shapes)) if along_curves else ():
                cover, shown = self.shapes[above], self.shown[above]
                if cover.opaque and shown.any() and not shown[index] and self._meet(number, above, shape):
                    shape = difference(shape, inset(cover, UNDERLAP) if shown.argmax() > index else cover)
            if shape.contours:
                shapes.append(shape)
        return shapes

    def _meet(self, first: int, second: int, remainder: Path) -> bool:
        """Whether one lies over more of the other than its very edge."""
        if not overlap(remainder, self.shapes[second]):
            return False
        both = np.zeros((self.box.height, self.box.width), np.uint8)
        for window, covers, _ in (self.exposures[first], self.exposures[second]):
            both[window] += covers
        return bool(shrunk(both[self.exposures[first].window] == 2).any())
