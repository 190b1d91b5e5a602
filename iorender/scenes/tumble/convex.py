"""A piece's shape as the convex polygons that collisions need."""

import cv2
import numpy as np
from numpy.typing import NDArray

from iorender.artwork.figure import Piece
from iorender.core.frame import Floats, solid_of
from iorender.core.masks import filled_in

# A piece is halved, at most this often, until each part fills this much of its convex hull.
MOST_HALVINGS, CONVEX_ENOUGH = 3, 0.85
SHAPE_PIXELS = 96


def convex_parts(piece: Piece) -> list[Floats]:
    """Return a piece as a few convex polygons, slightly inset so that neighbours do not start overlapping."""
    shrink = min(1, SHAPE_PIXELS / max(*piece.solid.shape, 1))
    size = np.ceil(np.array(piece.solid.shape[::-1]) * shrink).astype(int)
    if not piece.solid.any():
        return [piece.centre + np.array([[0, 0], [1, 0], [0, 1]])]
    cover = cv2.resize(piece.solid * 255, size.tolist(), interpolation=cv2.INTER_AREA)
    solid = filled_in(solid_of(np.asarray(cover, np.uint8)))
    points = np.argwhere(solid)[:, ::-1].astype(np.int32)
    return [(hull + 0.5) * piece.extent / size + piece.low for hull in _halved(points, MOST_HALVINGS)]


def _halved(points: NDArray[np.int32], halvings: int) -> list[Floats]:
    hull = cv2.convexHull(points)
    if halvings and len(points) < CONVEX_ENOUGH * cv2.contourArea(hull):
        along = points[:, np.ptp(points, axis=0).argmax()]
        first = along <= (along.min() + along.max()) // 2
        return _halved(points[first], halvings - 1) + _halved(points[~first], halvings - 1)
    corners = cv2.approxPolyDP(hull, 0.4, closed=True)[:, 0].astype(np.float64)
    # A line or a point has no area to weigh.
    return [corners if len(corners) > 2 else (corners[:, None] + [[0, 0], [0.4, 0], [0, 0.4]]).reshape(-1, 2)]
