"""Finding the parts of a logo that should move as one."""

import math
from itertools import pairwise

import cv2
import numpy as np

from iorender.core.frame import Floats, Pixels, solid_of

SPECK = 0.0005
# Dots, accents and stripes join what they sit this near above or below, as a share of the logo's height.
NEAR_GAP = 0.12
# A part longer than this many times its height is cut into slices.
WIDEST = 2
MOST_SLICES = 24


def find_parts(pixels: Pixels) -> Floats:
    """Rows of left, top, right and bottom as shares of the picture, from left to right."""
    height, width = pixels.shape[:2]
    alpha = pixels[..., 3]
    _, _, stats, _ = cv2.connectedComponentsWithStats(solid_of(alpha).view(np.uint8))
    found = np.asarray(stats[1:], np.float64)
    found = found[found[:, 4] >= SPECK * found[:, 4].sum()]
    boxes = np.hstack([found[:, :2], found[:, :2] + found[:, 2:4]]) if len(found) else np.array([[0, 0, width, height]])

    parts = []
    for left, top, right, bottom in _joined(boxes, NEAR_GAP * height):
        long = (right - left) / max(bottom - top, height / 4)
        edges = np.linspace(left, right, 1 + (min(MOST_SLICES, math.ceil(long / 1.5)) if long > WIDEST else 1))
        parts += [(start, top, stop, bottom) for start, stop in pairwise(edges)]
    parts.sort(key=lambda box: (box[0] + box[2], box[1]))
    return np.divide(parts, (width, height, width, height))


def _joined(boxes: Floats, near: float) -> list[Floats]:
    """Largest first, each box joins a larger one that it lies mostly above, below or inside."""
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
