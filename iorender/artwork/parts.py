"""Finding the parts of a logo that should move as one."""

import math
from itertools import pairwise

import numpy as np

from iorender.artwork.segmentation import Segmentation
from iorender.core.frame import Floats

SPECK = 0.0005
# Dots, accents and stripes join what they sit this near above or below, as a share of the logo's height.
NEAR_GAP = 0.12
# A part longer than this many times its height is cut into slices.
WIDEST = 2
MOST_SLICES = 24


def find_parts(segmentation: Segmentation) -> Floats:
    """Return rows of left, top, right and bottom as shares of the picture, from left to right."""
    (height, width), areas = segmentation.ink.shape, segmentation.areas[1:]
    rims = [segmentation.edges[index] for index in np.flatnonzero(areas >= SPECK * areas.sum())]
    boxes = np.array([(*rim.min(axis=0), *rim.max(axis=0) + 1) for rim in rims] or [(0, 0, width, height)], float)

    parts = []
    for left, top, right, bottom in _joined(boxes, NEAR_GAP * height):
        long = (right - left) / max(bottom - top, height / 4)
        edges = np.linspace(left, right, 1 + (min(MOST_SLICES, math.ceil(long / 1.5)) if long > WIDEST else 1))
        parts += [(start, top, stop, bottom) for start, stop in pairwise(edges)]
    parts.sort(key=lambda box: (box[0] + box[2], box[1]))
    return np.divide(parts, (width, height, width, height))


def _joined(boxes: Floats, near: float) -> list[Floats]:
    """Return the boxes with each merged into a larger one that it lies mostly above, below or inside."""
    parts: list[Floats] = []
    for box in sorted(boxes, key=lambda box: -(box[2] - box[0]) * (box[3] - box[1])):
        for index, part in enumerate(parts):
            overlap = min(box[2], part[2]) - max(box[0], part[0])
            gap = max(box[1], part[1]) - min(box[3], part[3])
            if overlap >= min(box[2] - box[0], part[2] - part[0]) / 2 and gap < near:
                parts[index] = np.concatenate([np.minimum(box[:2], part[:2]), np.maximum(box[2:], part[2:])])
                break
        else:
            parts.append(box)
    return parts
