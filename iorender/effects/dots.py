"""A printer's screen of round dots."""

import math

import cv2
import numpy as np
from cv2.typing import MatLike

from iorender.core.geometry import NOWHERE, Box, Size

RADIUS_UNITS = 200
"""Radii are held as bytes, with this many to a pitch."""
# Few steps round a dot's edge keep a GIF small.
EDGE_STEPS = 3


class Screen:
    """A square lattice of dots, fixed to the canvas."""

    def __init__(self, size: Size, pitch: float, angle: float) -> None:
        # Whole pixels from dot to dot make every dot alike, so there is no moiré and a GIF can repeat them.
        x, y = (round(pitch * part(math.radians(angle))) for part in (math.cos, math.sin))
        period = x * x + y * y
        down, across = np.ogrid[: min(period, size.height), : min(period, size.width)]
        along, aside = ((steps / period + 0.5) % 1 - 0.5 for steps in (across * x + down * y, down * x - across * y))
        tile = np.rint(np.hypot(along, aside) * RADIUS_UNITS).astype(np.uint8)
        self._distance = np.pad(tile, ((0, size.height - len(tile)), (0, size.width - tile.shape[1])), "wrap")
        inside = np.arange(256) / RADIUS_UNITS * math.sqrt(period)
        self._cover = (np.rint(inside.clip(0, 1) * EDGE_STEPS) * 255 // EDGE_STEPS).astype(np.uint8)
        # A dot's soft edge lies astride its radius, and a dot of no radius is no dot.
        half_pixel = RADIUS_UNITS / 2 / math.sqrt(period)
        self._outer = np.minimum(np.arange(256) + np.minimum(np.arange(256), half_pixel), 255).astype(np.uint8)

    def dots(self, radii: MatLike, box: Box) -> MatLike:
        """Return the coverage of dots with these radii, over a box of the canvas."""
        return cv2.LUT(cv2.subtract(cv2.LUT(radii, self._outer), self._distance[box.within(NOWHERE)]), self._cover)
