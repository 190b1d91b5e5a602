"""A picture's ink as connected islands, which its parts, symbol, pieces and recolouring are all read from."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from iorender.core.frame import Floats, Mask, Pixels, solid_of, unpremultiply
from iorender.core.labels import Cell, Labels, areas_in, borders, components, points_of
from iorender.core.masks import grown, nearest, shrunk
from iorender.core.palette import Indices

# More islands than this are a texture, and too many to compare with one another.
MOST_ISLANDS = 300


@dataclass(eq=False)
class IslandGroup:
    """One island, or several that are taken for one thing. `edge` is the x and y of their edge pixels."""

    islands: list[int]
    area: int
    edge: NDArray[np.int32]
    lettering: bool = False

    def __post_init__(self) -> None:
        self.left, self.top, self.width, self.height = cv2.boundingRect(self.edge)
        self.right, self.bottom = self.left + self.width, self.top + self.height
        self.hull = cv2.convexHull(self.edge)
        self.hull_area = cv2.contourArea(self.hull) + cv2.arcLength(self.hull, True) / 2 + 1

    def share_inside(self, host: "IslandGroup") -> float:
        """Return the share of its outline that lies in the host's convex hull."""
        if self.left >= host.right or host.left >= self.right or self.top >= host.bottom or host.top >= self.bottom:
            return 0
        sample = self.edge[:: 1 + len(self.edge) // 40].tolist()
        return sum(cv2.pointPolygonTest(host.hull, point, False) >= 0 for point in sample) / len(sample)


class Segmentation:
    """The islands of a study, numbered from 1. A logo keeps its own, so that its ink is labelled only once."""

    def __init__(self, study: Pixels, ink: Mask | None = None, reach: int = 0) -> None:
        """`ink` is by default the study's solid pixels. Islands that meet when grown by `reach` count as one."""
        self.study, self.ink = study, solid_of(study[..., 3]) if ink is None else ink
        self.count, labels = components(grown(self.ink, reach))
        self.labels: Labels = labels * self.ink
        self.areas = areas_in(self.labels, self.ink, self.count)

    @cached_property
    def edges(self) -> list[NDArray[np.int32]]:
        """The x and y of each island's edge pixels."""
        return points_of(self.labels)

    @cached_property
    def islands(self) -> list[IslandGroup]:
        return [IslandGroup([number], int(self.areas[number]), edge) for number, edge in enumerate(self.edges, 1)]

    @cached_property
    def colours(self) -> Pixels:
        """The study in straight RGBA."""
        return unpremultiply(self.study)

    @cached_property
    def _nearest_ink(self) -> tuple[NDArray[np.float32], Indices]:
        return nearest(self.ink)

    @cached_property
    def gaps(self) -> Floats:
        """Islands × islands: the distance between neighbours, and infinity between any others."""
        distance, territory = self._nearest_ink[0], self.spread(self.labels)
        first, second = borders(territory)
        gaps = np.full((self.count + 1,) * 2, np.inf)
        pairs = territory.take(first), territory.take(second)
        np.minimum.at(gaps, pairs, distance.take(first) + distance.take(second))
        return np.asarray(np.minimum(gaps, gaps.T))

    def mask_of(self, groups: list[IslandGroup]) -> Mask:
        chosen = np.zeros(self.count + 1, np.bool_)
        chosen[[island for group in groups for island in group.islands]] = True
        return chosen.take(self.labels)

    def spread(self, values: NDArray[Cell]) -> NDArray[Cell]:
        """Return a map of the study in which every pixel has the value of the ink nearest to it."""
        return values.take(self._nearest_ink[1])


def solid_ink(alpha: NDArray[np.uint8]) -> Mask:
    """Return the ink with its shadows and hairlines, but not its antialiasing, which would bridge narrow gaps."""
    solid = alpha > int(alpha.max()) * 0.55
    faint, haze = alpha > alpha.max() // 7, alpha > alpha.max() // 40
    apart = ~grown(solid)
    # The faintest ink counts only where it is broad, as a shadow is and a JPEG's noise is not.
    return np.asarray(solid | (grown(faint & apart) & faint) | (grown(shrunk(haze & apart, 4), 5) & haze))
