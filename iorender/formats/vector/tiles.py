"""The pixels of a bitmap's tiles.

Clipped tiles would let hairlines through, and plain overlaps would darken what is translucent. So tiles fade into each
other by sharing out the ink's optical density, which adds up again in whatever order they are laid.
"""

import cv2
import numpy as np

from iorender.artwork.vector.tiling import Tile
from iorender.core.frame import Floats, Pixels, unpremultiply
from iorender.core.geometry import Box
from iorender.core.nodes import Image

# A tile fades out over this share of its side, and at least so many of its pixels.
FEATHER, LEAST_FEATHER = 0.17, 10


def straight_pixels(bitmap: Image) -> Pixels:
    """Return the straight RGBA of a bitmap's `box`, feathered if it is a tile."""
    pixels = unpremultiply(bitmap.frame.crop(bitmap.box))
    if not isinstance(bitmap, Tile):
        return pixels
    total = np.zeros(pixels.shape[:2])
    for other in bitmap.tiles:
        if not (shared := other.intersection(bitmap.tile)).empty:
            total[shared.within(bitmap.tile)] += _weights(other)[shared.within(other)]
    # Players blur an edge before they lay tiles over each other, so it is shared out as the translucent ink it will be.
    alpha = (cv2.GaussianBlur(pixels[..., 3], (3, 3), 0) / 255).clip(0.001, 0.999)
    pixels[..., 3] = np.rint(pixels[..., 3] * (1 - (1 - alpha) ** (_weights(bitmap.tile) / total)) / alpha)
    return pixels


def _weights(tile: Box) -> Floats:
    across, down = (
        (side / 2 - np.abs(np.arange(side) + 0.5 - side / 2)) / max(LEAST_FEATHER, FEATHER * side) for side in tile.size
    )
    return np.outer(down.clip(0, 1), across.clip(0, 1))
