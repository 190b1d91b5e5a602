"""Finding the pictures in a logo, such as faces and line art, that would be negatives with light and dark swapped."""

import cv2
import numpy as np

from iorender.artwork.segmentation import Segmentation
from iorender.core.frame import Mask
from iorender.core.labels import areas_in, components
from iorender.core.masks import filled_in

# The least shares: of all the ink for a picture, and of a picture's convex hull for a feature or a hole.
LEAST_PICTURE, LEAST_DETAIL = 0.05, 0.0002
# A picture has a feature, such as an eye, under this share of its area, or this many holes and is no wider than this.
LARGEST_FEATURE, MANY_HOLES, WIDEST_PICTURE = 0.025, 7, 2
# Line art has this many strokes that reach in among the lines of another.
MANY_STROKES = 3


def find_pictures(segmentation: Segmentation) -> Mask:
    """Return the area of the study that its pictures cover."""
    solid, count, islands, areas = segmentation.ink, segmentation.count, segmentation.labels, segmentation.areas
    found = np.zeros_like(solid)
    for island in np.flatnonzero(areas > LEAST_PICTURE * solid.sum()):
        body, corners = filled_in(islands == island), cv2.convexHull(segmentation.edges[island - 1])
        hull = np.asarray(cv2.fillConvexPoly(np.zeros(solid.shape, np.uint8), corners, (1,))).view(np.bool_)
        least, (_, _, width, height) = LEAST_DETAIL * hull.sum(), cv2.boundingRect(corners)
        is_feature = (areas > least) & (areas < LARGEST_FEATURE * hull.sum())
        enclosed = (is_feature & (areas_in(islands, body, count) == areas)).any()
        embraced = areas_in(islands, hull, count) > 0
        embraced[island] = False
        holes = (np.bincount(components(body & ~solid)[1].ravel())[1:] > least).sum()
        is_detailed = (embraced & is_feature).sum() >= 2 or embraced.sum() >= MANY_STROKES or holes >= MANY_HOLES
        # Joined letters have dots and holes too, but are wide.
        if enclosed or (width < WIDEST_PICTURE * height and is_detailed):
            found |= body
    return found
