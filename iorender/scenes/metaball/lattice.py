"""Smooth things are worked out on a coarse lattice, and only edges at every pixel."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from iorender.core.frame import Floats, Pixels, as_uint32, channels
from iorender.core.geometry import Box
from iorender.core.resizing import enlarge

Plane = NDArray[np.float32]


@dataclass(frozen=True)
class Lattice:
    """Nodes at the corners of square cells that align with the canvas and cover `box`."""

    box: Box
    step: int

    @staticmethod
    def over(box: Box, radius: float) -> "Lattice":
        """Return a lattice fine enough to follow a ball of this radius to about a twentieth of a pixel."""
        step = int(np.clip(radius / 8, 1, 12))
        return Lattice(box.snapped(step, step), step)

    @property
    def shape(self) -> tuple[int, int]:
        return self.box.height // self.step + 1, self.box.width // self.step + 1

    def around(self, centre: Floats, reach: float) -> tuple[tuple[slice, slice], Plane, Plane]:
        """The nodes within a square about `centre`, and their offsets from it across and down."""
        x, y = (centre - self.box[:2]).tolist()
        (rows, down), (columns, across) = self._line(y, reach, self.shape[0]), self._line(x, reach, self.shape[1])
        return (rows, columns), across[None], down[:, None]

    def _line(self, middle: float, reach: float, count: int) -> tuple[slice, Plane]:
        start = max(0, int((middle - reach) / self.step))
        stop = max(start, min(count, int((middle + reach) / self.step) + 2))
        return slice(start, stop), (np.arange(start, stop) * self.step - middle).astype(np.float32)

    def part(self, cells: Box) -> "Lattice":
        return Lattice(Box(*(edge * self.step for edge in cells)).moved(*self.box[:2]), self.step)

    def spread(self, colours: Plane) -> Pixels:
        """Opaque pixels from planes of red, green and blue at the nodes."""
        rows, columns = self.shape
        nodes = np.full((rows, columns, 4), 255, np.uint8)
        nodes[..., :3] = (colours + 0.5).transpose(1, 2, 0)
        fine = enlarge(nodes, self.step)
        # OpenCV puts each node in the middle of a cell, not at its corner.
        return np.array(fine[self.step // 2 :, self.step // 2 :][: self.box.height, : self.box.width], np.uint8)


def faded(opaque: NDArray[np.uint32], alpha: NDArray[np.uint8]) -> NDArray[np.uint32]:
    """Opaque pixels at these alphas, premultiplied."""
    if not opaque.size:
        return opaque
    straight = channels(opaque.reshape(1, -1).copy())
    straight[..., 3] = alpha.ravel()
    return as_uint32(np.asarray(cv2.cvtColor(straight, cv2.COLOR_RGBA2mRGBA), np.uint8)).reshape(opaque.shape)
