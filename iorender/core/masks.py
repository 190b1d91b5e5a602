"""Masks, which say yes or no for each pixel: growing, shrinking and measuring them."""

import cv2
import numpy as np
from numpy.typing import NDArray

from iorender.core.frame import Mask, Plane
from iorender.core.palette import Indices


def square(radius: int) -> Plane:
    """Return a square kernel that reaches this far from its middle pixel."""
    return np.ones((2 * radius + 1,) * 2, np.uint8)


def disc(radius: int) -> Plane:
    """Return a round kernel that reaches this far from its middle pixel."""
    return np.asarray(cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2), np.uint8)


def grown(mask: Mask, radius: int = 1) -> Mask:
    return np.asarray(cv2.dilate(mask.view(np.uint8), square(radius))).view(np.bool_)


def shrunk(mask: Mask, radius: int = 1) -> Mask:
    """Return the mask shrunk away from its false pixels, but not from the picture's border."""
    return np.asarray(cv2.erode(mask.view(np.uint8), square(radius))).view(np.bool_)


def interior(mask: Mask, depth: int) -> Mask:
    """Return the mask shrunk away from its false pixels and from the picture's border."""
    return np.asarray(cv2.erode(mask.view(np.uint8), square(depth), borderValue=(0,))).view(np.bool_)


def filled_in(mask: Mask) -> Mask:
    """Return the mask with its holes filled."""
    outlines = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return np.asarray(cv2.drawContours(np.zeros(mask.shape, np.uint8), outlines, -1, (1,), cv2.FILLED)).view(np.bool_)


def is_convex(mask: Mask) -> bool:
    """Whether its largest shape, with its holes filled, nearly fills its convex hull, as a card or a disc does."""
    outlines = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    largest = max(outlines, key=cv2.contourArea)
    return cv2.contourArea(largest) >= 0.97 * cv2.contourArea(cv2.convexHull(largest))


def nearest(mask: Mask) -> tuple[NDArray[np.float32], Indices]:
    """Return each pixel's distance to the nearest true one, and that one's flat index. There must be one."""
    distance, order = cv2.distanceTransformWithLabels(
        (~mask).view(np.uint8), cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL
    )
    return np.asarray(distance, np.float32), np.flatnonzero(mask).take(np.asarray(order, np.int32) - 1)


def depths(mask: Mask) -> NDArray[np.float32]:
    """Return each pixel's distance from the outside. The greatest is half the width of the widest stroke."""
    return np.asarray(cv2.distanceTransform(np.pad(mask, 1).view(np.uint8), cv2.DIST_L2, 3), np.float32)[1:-1, 1:-1]


def mean_stroke(mask: Mask) -> float:
    """Return the mean width of the strokes: twice the area over the outline's length. For a disc, the radius."""
    outlines, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    return 2 * int(np.count_nonzero(mask)) / max(1, sum(cv2.arcLength(outline, closed=True) for outline in outlines))
