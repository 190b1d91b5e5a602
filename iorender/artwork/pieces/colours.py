"""Which flat colour each pixel shows, for pictures that have no elements to go by."""

from collections.abc import Callable

import cv2
import numpy as np

from iorender.core.frame import Floats, Frame, Pixels
from iorender.core.labels import Labels
from iorender.core.masks import shrunk, square

MOST_COLOURS = 12
# In levels of any channel. JPEG noise stays within this.
TOLERANCE = 14
SMALLEST_SHARE = 0.004

PaintMap = Callable[[Frame], Labels]
"""Numbers a patch's pixels by the element or flat colour that they show, alike at every size."""


class ColourMap:
    """Numbers a picture's pixels by the flat colours that were found on its study."""

    def __init__(self, study: Pixels) -> None:
        self._width = study.shape[1]
        variation = np.asarray(cv2.morphologyEx(study, cv2.MORPH_GRADIENT, square(1)))
        flat = study[(variation.max(axis=2) < TOLERANCE) & (study[..., 3] > 240)]
        left = flat[:: 1 + len(flat) // 8000].astype(np.int32)
        fewest = SMALLEST_SHARE * len(left)
        self._colours: list[Floats] = []
        while len(left) > fewest and len(self._colours) < MOST_COLOURS:
            bins = (left[:, :3] >> 3) @ (1024, 32, 1)
            colour = np.median(left[bins == np.bincount(bins).argmax()], axis=0)
            self._colours.append(colour)
            left = left[np.abs(left - colour).max(axis=1) > 1.5 * TOLERANCE]

    def __call__(self, ink: Frame) -> Labels:
        """Return, for each pixel of the patch, its colour's number from 1, or 0 on edges and gradients."""
        numbers = np.zeros(ink.patch.shape[:2], np.int32)
        # The blend of two colours along an edge can pass for a third, but only in a thin line.
        thin = max(1, round(0.7 * ink.size.width / self._width))
        for number, colour in enumerate(self._colours, 1):
            alike = np.asarray(cv2.inRange(ink.patch, colour - TOLERANCE, colour + TOLERANCE)) > 0
            numbers[shrunk(alike, thin)] = number
        return numbers


def is_one_colour(ink: Pixels) -> bool:
    """Whether a list of pixels is all alike where it is opaque."""
    opaque = ink[ink[:, 3] == 255]
    return not len(opaque) or bool(np.ptp(opaque, axis=0).max() <= TOLERANCE)
