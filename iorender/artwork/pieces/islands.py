"""Islands of connected ink, and the outline of a group of them."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from iorender.core.frame import Mask
from iorender.core.masks import grown, shrunk


@dataclass(eq=False)
class Group:
    islands: list[int]
    area: int
    edge: NDArray[np.int32]
    lettering: bool = False

    def __post_init__(self) -> None:
        self.left, self.top, self.width, self.height = cv2.boundingRect(self.edge)
        self.right, self.bottom = self.left + self.width, self.top + self.height
        self.hull = cv2.convexHull(self.edge)
        self.hull_area = cv2.contourArea(self.hull) + cv2.arcLength(self.hull, True) / 2 + 1

    def share_inside(self, host: "Group") -> float:
        """How much of its outline lies in another's convex hull."""
        if self.left >= host.right or host.left >= self.right or self.top >= host.bottom or host.top >= self.bottom:
            return 0
        sample = self.edge[:: 1 + len(self.edge) // 40].tolist()
        return sum(cv2.pointPolygonTest(host.hull, point, False) >= 0 for point in sample) / len(sample)


def solid_ink(alpha: NDArray[np.uint8]) -> Mask:
    """The ink without its antialiasing, which would bridge narrow gaps, but with its shadows and hairlines."""
    solid = alpha > int(alpha.max()) * 0.55
    faint, haze = alpha > alpha.max() // 7, alpha > alpha.max() // 40
    apart = ~grown(solid)
    # The faintest ink counts only where it is broad, as a shadow is and a JPEG's noise is not.
    return np.asarray(solid | (grown(faint & apart) & faint) | (grown(shrunk(haze & apart, 4), 5) & haze))
