"""The chunks, filters and compression that still and animated PNGs share."""

import struct
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from zlib_ng import zlib_ng

from iorender.core.frame import Pixels, as_uint32
from iorender.core.geometry import Size

RGB, INDEXED, RGBA = 2, 3, 6
UNFILTERED, LESS_LEFT, LESS_ABOVE, PAETH = 0, 1, 2, 4
# Filters are compared on strips of this many rows, one strip in so many.
STRIP, STRIPS_APART = 8, 10
# Paeth is slow, so it must come to less than this share of the bytes.
PAETH_SHARE = 0.96
# On flat artwork, higher levels take a third longer for a few percent of the bytes.
QUICK_LEVEL = 4


def header(size: Size, colour_type: int) -> bytes:
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBB3x", *size, 8, colour_type))


def chunk(name: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib_ng.crc32(name + data))


def deflated(pixels: Pixels, colour_type: int, level: int, flat_level: int | None = None) -> bytes:
    """Return RGB or RGBA image data. Rows that repeat the one above become zeros, and the rest share one filter.

    Choosing by the row, as libpng does, is slow and breaks up flat artwork's long matches.
    `flat_level` is for artwork that no filter helps.
    """
    packed = as_uint32(pixels)
    is_new = np.concatenate([[True], (packed[1:] != packed[:-1]).any(axis=1)])
    rows = pixels[is_new]
    if colour_type == RGB:
        # By Pillow, as numpy is slow to copy in threes.
        image = Image.frombuffer("RGBX", rows.shape[1::-1], rows, "raw", "RGBX", 0, 1)
        rows = np.frombuffer(image.tobytes("raw", "RGB"), np.uint8).reshape(len(rows), -1, 3)
    kind = _best_filter(rows)
    lines = np.zeros((len(pixels), 1 + rows[0].size), np.uint8)
    lines[:, 0] = np.where(is_new, kind, LESS_ABOVE)
    lines[is_new, 1:] = _filtered(rows, kind).reshape(len(rows), -1)
    return zlib_ng.compress(lines.data, flat_level if flat_level and kind == UNFILTERED else level)


def _best_filter(rows: NDArray[np.uint8]) -> int:
    sample = rows[np.arange(len(rows)) // STRIP % STRIPS_APART == min(len(rows) // STRIP, STRIPS_APART) // 2]
    has_true_row_above = np.arange(len(sample)) % STRIP > 0

    @cache
    def length(kind: int) -> int:
        return len(zlib_ng.compress(_filtered(sample, kind)[has_true_row_above].tobytes(), QUICK_LEVEL))

    # If this simple filter does not help, the artwork is flat and none will.
    if length(UNFILTERED) <= length(LESS_ABOVE):
        return UNFILTERED
    simple = min(LESS_LEFT, LESS_ABOVE, key=length)
    return PAETH if length(PAETH) < PAETH_SHARE * length(simple) else simple


def _filtered(rows: NDArray[np.uint8], kind: int) -> NDArray[np.uint8]:
    if kind == UNFILTERED:
        return rows
    around = np.pad(rows, ((1, 0), (1, 0), (0, 0)))
    left, above, corner = around[1:, :-1], around[:-1, 1:], around[:-1, :-1]
    if kind != PAETH:
        return rows - (left if kind == LESS_LEFT else above)
    down, across = left.astype(np.int16) - corner, above.astype(np.int16) - corner
    to_left, to_above, to_corner = np.abs(across), np.abs(down), np.abs(across + down)
    # Sums, as np.where is slow on bytes that are this hard to predict.
    nearest = corner + (above - corner) * (to_above <= to_corner)
    nearest += (left - nearest) * (to_left <= np.minimum(to_above, to_corner))
    return np.asarray(rows - nearest)
