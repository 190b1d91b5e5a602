"""Finding the pictures in a logo, such as faces and line art, that would be negatives with light and dark swapped."""

import cv2
import numpy as np

from iorender.artwork.segmentation import Segmentation
from iorender.core.frame import Mask
from iorender.core.labels import areas_in
from iorender.core.masks import depths, filled_in, mean_stroke

# The least shares: of all the ink for a picture, and of a picture's convex hull for a feature or a hole.
LEAST_PICTURE, LEAST_DETAIL = 0.05, 0.0002
# The largest feature, such as an eye, as a share of its picture; the holes that make a picture; its widest aspect.
LARGEST_FEATURE, MANY_HOLES, WIDEST_PICTURE = 0.025, 7, 2
# Line art has this many strokes that reach in among the lines of another.
MANY_STROKES = 3
# Where a line of even width crosses itself, it is up to this many times as wide.
EVEN_STROKE = 1.7
# A hole that fills less than this share of its convex hull is a figure, such as a face, rather than a gap.
PLAIN_HOLE = 0.8


def find_pictures(segmentation: Segmentation) -> Mask:
    """Return the area of the study that its pictures cover."""
    solid, count, islands, areas = segmentation.ink, segmentation.count, segmentation.labels, segmentation.areas
    found = np.zeros_like(solid)
    for island in np.flatnonzero(areas > LEAST_PICTURE * solid.sum()):
        ink = islands == island
        body, corners = filled_in(ink), cv2.convexHull(segmentation.edges[island - 1])
        hull = np.asarray(cv2.fillConvexPoly(np.zeros(solid.shape, np.uint8), corners, (1,))).view(np.bool_)
        least, (_, _, width, height) = LEAST_DETAIL * hull.sum(), cv2.boundingRect(corners)
        is_feature = (areas > least) & (areas < LARGEST_FEATURE * hull.sum())
        enclosed = (is_feature & (areas_in(islands, body, count) == areas)).any()
        embraced = areas_in(islands, hull, count) > 0
        embraced[island] = False
        details = embraced & (areas > least) & (areas < 2 * LARGEST_FEATURE * hull.sum())
        is_detailed = details.sum() >= 2 or embraced.sum() >= MANY_STROKES
        # Joined letters have dots and holes too, but are wide.
        is_narrow = min(width / height, solid.shape[1] / solid.shape[0]) < WIDEST_PICTURE
        if enclosed or (is_narrow and (is_detailed or _is_drawn_by_holes(ink, body, least))):
            found |= body
    return found


def _is_drawn_by_holes(ink: Mask, body: Mask, least: float) -> bool:
    """Whether holes larger than `least` are the light parts of a picture. Those of a letter or a knot are not."""
    outlines = cv2.findContours((body & ~ink).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    holes = [hole for hole in outlines if cv2.contourArea(hole) > least]
    has_figure = any(cv2.contourArea(hole) < PLAIN_HOLE * cv2.contourArea(cv2.convexHull(hole)) for hole in holes)
    return (has_figure or len(holes) >= MANY_HOLES) and bool(2 * depths(ink).max() > EVEN_STROKE * mean_stroke(ink))
