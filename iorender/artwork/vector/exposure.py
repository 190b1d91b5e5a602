"""Between shapes and masks: where each shape shows, and the shape of a mask."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from iorender.artwork.vector.booleans import islands
from iorender.core.canvas import draw_in_box
from iorender.core.colour import BLACK
from iorender.core.frame import Mask
from iorender.core.geometry import Box
from iorender.core.nodes import Path
from iorender.core.paths import lines

EDGE_NOISE = 8


class Exposure(NamedTuple):
    window: tuple[slice, slice]
    """The shape's box, as an index into the picture's."""
    covers: Mask
    shows: Mask
    """Where it covers, and nothing opaque covers it."""


def exposures(shapes: Sequence[Path], picture: Box) -> list[Exposure]:
    hidden = np.zeros((picture.height, picture.width), bool)
    found = []
    for shape in reversed(shapes):
        box = Box.around(*shape.corners.ravel()).intersection(picture)
        cover, window = draw_in_box([replace(shape, fill=BLACK)], box)[..., 3], box.within(picture)
        covers = cover > cover.max(initial=0) // 2
        found.append(Exposure(window, covers, covers & ~hidden[window]))
        if shape.opaque:
            hidden[window] |= cover > 127
    return found[::-1]


def visible(shapes: Sequence[Path], picture: Box) -> list[Path]:
    """Return the shapes without those of their islands that lie outside the picture or wholly under opaque ink."""
    hiding = np.zeros((picture.height, picture.width), np.int32)
    kept = []
    for shape in reversed(shapes):
        parts, showing = islands(shape), []
        for part in parts:
            box = Box.around(*part.corners.ravel()).intersection(picture)
            cover, above = draw_in_box([part], box)[..., 3], hiding[box.within(picture)]
            # An edge that is drawn twice may differ by a few levels.
            if (cover > np.where(above < 255 - EDGE_NOISE, above + EDGE_NOISE * (above > 0), 255)).any():
                showing.append(part)
                above += cover * shape.opaque
        if len(showing) == len(parts):
            kept.append(shape)
        elif showing:
            kept.append(shape.with_contours([contour for part in showing for contour in part.contours]))
    return kept[::-1]


def traced(mask: Mask, box: Box, tolerance: float = 0.8) -> Path:
    """Return polygons round the pixels of a mask that lies over this box."""
    found, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    polygons = (cv2.approxPolyDP(contour, tolerance, closed=True)[:, 0] + 0.5 + box[:2] for contour in found)
    return Path.of([lines([*corners, corners[0]]) for corners in polygons if len(corners) > 2], BLACK, even_odd=True)
