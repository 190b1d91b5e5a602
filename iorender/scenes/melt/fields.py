"""Coarse, smooth fields, drawn as shapes with sharp edges."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from iorender.core.frame import Pixels, as_uint32, box_of, channels
from iorender.core.geometry import NOWHERE, Box
from iorender.core.resizing import enlarge, resize_linear

Field = NDArray[Any]
"""Rows × columns of cells, with RGB in each if it is a paint."""

LEVEL = 0.5


def draw_fields(whole: Field, layers: list[tuple[Field, Field]], cell: int, box: Box) -> Pixels:
    """Return the shape `whole` in the colours of `layers`: each one's field and paint, back to front."""
    (below, paint), *above = layers
    pixels = _enlarged(paint, box.size)
    inside, ratio = whole > LEVEL / 4, box.width // paint.shape[1]
    for field, paint in above:
        lead = field - np.minimum(below, LEVEL)
        below = np.maximum(below, field)
        won = box_of((lead > 0) & inside)
        if won.empty:
            continue
        area = Box(*(side * cell for side in won.grown(2))).snapped(ratio, ratio).intersection(box.size.box)
        cells, patches = (Box(*(side // unit for side in area)).within(NOWHERE) for unit in (cell, ratio))
        cover, colours = _cover(lead[cells], cell), as_uint32(_enlarged(paint[patches], area.size))
        under = as_uint32(pixels)[area.within(NOWHERE)]
        np.copyto(under, colours, where=cover == 255)
        edge = np.divmod(np.flatnonzero(cover - np.uint8(1) < 254), area.width)
        share = cover[edge][:, None] / np.float32(255)
        under[edge] = as_uint32(
            (channels(under[edge]) * (1 - share) + channels(colours[edge]) * share + 0.5).astype(np.uint8)
        )
    pixels[..., 3] = _cover(whole - LEVEL, cell)
    return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGBA2mRGBA), np.uint8)


def _enlarged(paint: Field, size: tuple[int, int]) -> Pixels:
    small = np.asarray(cv2.cvtColor((paint + 0.5).astype(np.uint8), cv2.COLOR_RGB2RGBA), np.uint8)
    if (as_uint32(small) == (first := as_uint32(small)[0, 0])).all():
        return channels(np.full(size[::-1], first))
    return resize_linear(small, size)


def _cover(field: Field, cell: int) -> NDArray[np.uint8]:
    """From 0 to 255, how much of each pixel lies where the field is positive."""
    if cell > 2:
        # Straight lines between large cells would show as facets.
        field, cell = cv2.GaussianBlur(enlarge(field, 2), (0, 0), 1.2), cell // 2
    slope = cv2.magnitude(*(cv2.Sobel(field, -1, *way, ksize=1, scale=0.5) for way in ((1, 0), (0, 1))))
    distance = (field / (slope + 1e-12)).clip(-3, 3)
    if cell > 1:
        distance = enlarge(distance, cell)
    return np.asarray(cv2.addWeighted(distance, 255 * cell, distance, 0, 127.5, dtype=cv2.CV_8U), np.uint8)
