"""Giving ink other colours, and laying one patch over another."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import NDArray

from iorender.core.frame import OPAQUE, Floats, Mask, PackedPixels, Pixels, as_uint32, channels
from iorender.core.palette import tally

KEY_BITS = 16


class ColourTable:
    """A costly function of colour, worked out once for each 16-bit colour that turns up."""

    def __init__(self, function: Callable[[Floats], PackedPixels], variants: int = 1) -> None:
        """`function` takes colours × RGB, and gives variants × colours. None of its words may be zero."""
        self._function = function
        self._table = np.zeros((variants, 1 << KEY_BITS), np.uint32)

    def look_up(self, straight: Pixels, variant: NDArray[np.uint8] | None = None) -> PackedPixels:
        keys = cv2.cvtColor(straight, cv2.COLOR_RGBA2BGR565).view(np.uint16)[..., 0]
        places = keys.astype(np.intp) if variant is None else variant.astype(np.intp) << KEY_BITS | keys
        found: PackedPixels = self._table.take(places)
        unknown = np.flatnonzero(found == 0)
        if len(unknown):
            fresh = tally(keys.take(unknown).astype(np.uint32))[0]
            levels = np.stack([(fresh >> 11) / 31, (fresh >> 5 & 63) / 63, (fresh & 31) / 31], axis=1)
            self._table[:, fresh] = self._function(255 * levels)
            found.put(unknown, self._table.take(places.take(unknown)))
        return found


def straightened(patch: Pixels) -> Pixels:
    """Return the patch in straight RGBA, more quickly than `unpremultiply`. It must not be empty."""
    return np.asarray(cv2.cvtColor(patch, cv2.COLOR_mRGBA2RGBA), np.uint8)


def with_cover(colours: PackedPixels, patch: Pixels) -> Pixels:
    """Return premultiplied ink in these colours, with the patch's alpha."""
    straight = channels(colours & ~OPAQUE | as_uint32(patch) & OPAQUE)
    return np.asarray(cv2.cvtColor(straight, cv2.COLOR_RGBA2mRGBA), np.uint8)


def recoloured(patch: Pixels, where: Mask, recolour: Callable[[Pixels], PackedPixels]) -> Pixels:
    """Return the patch with new colours at these pixels, which `recolour` gets as one row of straight RGBA."""
    result = as_uint32(patch).copy()
    if where.any():
        ink = channels(result[where][None])
        result[where] = as_uint32(with_cover(recolour(straightened(ink)), ink))[0]
    return channels(result)


def over(top: Pixels, bottom: Pixels) -> Pixels:
    """Return one premultiplied patch over another of the same size."""
    clear = cv2.merge([cv2.bitwise_not(cv2.extractChannel(top, 3))] * 4)
    return np.asarray(cv2.add(top, cv2.multiply(bottom, clear, scale=1 / 255)), np.uint8)
