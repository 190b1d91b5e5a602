"""A bitmap that follows a warp, as overlapping tiles. Players cannot bend an image, but they can skew each tile."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from iorender.core.frame import Floats
from iorender.core.geometry import NOWHERE, Box
from iorender.core.nodes import Image, Transform
from iorender.core.palette import Indices

Motion = Callable[[Floats], Floats]
"""From rows of points to where they have gone."""

# In pixels, how far an edge in a tile may stray from the warped one.
TOLERANCE = 0.5
# How far a tile runs on into its neighbours: as a share of its side, and at least in the bitmap's pixels.
OVERLAP, LEAST_OVERLAP = 0.1, 5
# Where ink is solid and even, a slip cannot be seen, and counts for this much.
PLAIN = 0.25
# A change of this many levels within a cell counts in full.
EDGE = 64
MOST_TILES = 256
# The warp is sampled once a cell. There are about this many, and none is smaller than this, in pixels.
CELLS, LEAST_CELL = 20_000, 2
CUTS = 0.3, 0.4, 0.5, 0.6, 0.7


@dataclass(frozen=True, eq=False)
class Tile(Image):
    """One box of an image, which fades into the tiles that it overlaps."""

    tile: Box = NOWHERE
    tiles: tuple[Box, ...] = ()
    """The boxes of all the image's tiles."""

    @property
    def box(self) -> Box:
        return self.tile


class Patch(NamedTuple):
    """The cells of one tile, and how well one affine map can move them."""

    cells: Indices
    solver: Floats
    """From the cells' movements to the rows of a matrix."""
    worst: float
    squares: float


class Tiling:
    def __init__(self, bitmap: Image, trials: Sequence[Motion]) -> None:
        """Tiles are cut in two until they can follow each of `trials`."""
        pixels, zoom = bitmap.frame.patch, 1 / bitmap.transform.growth
        side = round(max(LEAST_CELL * zoom, np.sqrt(pixels[..., 3].size / CELLS)))
        padded = np.pad(pixels, [(0, -length % side) for length in pixels.shape[:2]] + [(0, 0)])
        square = np.ones((side + 2,) * 2, np.uint8)
        low, high = (end(padded, square)[side // 2 :: side, side // 2 :: side] for end in (cv2.erode, cv2.dilate))
        inked = high[..., 3] > 0
        detail = np.maximum((high - low).max(axis=2), np.minimum(high[..., 3], 255 - low[..., 3]))
        self._weights = (detail[inked] / EDGE).clip(PLAIN, 1)[:, None]
        self._cells = np.argwhere(inked)[:, ::-1]
        self._points = bitmap.transform.apply((self._cells + 0.5) * side + bitmap.frame.origin)
        self._swings = np.hstack([motion(self._points) - self._points for motion in trials])

        patches = [self._patch(np.arange(len(self._cells)))]
        while len(patches) < MOST_TILES and (worst := max(patches, key=lambda patch: patch.worst)).worst > TOLERANCE:
            patches = [patch for patch in patches if patch is not worst]
            patches += min(self._halves(worst.cells), key=lambda pair: pair[0].squares + pair[1].squares)
        self._patches = patches
        tiles = tuple(_tile(self._cells[patch.cells], side).moved(*bitmap.frame.origin) for patch in patches)
        self._tiles = [Tile(bitmap.frame, "", None, bitmap.reason, bitmap.transform, tile, tiles) for tile in tiles]

    def __call__(self, motion: Motion) -> list[Image]:
        swing = motion(self._points) - self._points
        maps = ((np.eye(3, 2) + patch.solver @ swing[patch.cells]).round(9) for patch in self._patches)
        return [
            tile.transformed(Transform(*rows.ravel().tolist())) for tile, rows in zip(self._tiles, maps, strict=True)
        ]

    def _patch(self, cells: Indices) -> Patch:
        points, weights, swings = self._points[cells], self._weights[cells], self._swings[cells]
        middle = np.average(points, axis=0, weights=weights[:, 0] ** 2)
        # Counted from the middle, cells in one row are not stretched across it.
        places = np.column_stack([points - middle, np.ones(len(cells))])
        solver = np.linalg.pinv(places * weights, 1e-6) * weights.T
        slips = (places @ (solver @ swings) - swings) * weights
        solver[2] -= middle @ solver[:2]
        return Patch(cells, solver, round(float(np.abs(slips).max()), 6), round(float((slips * slips).sum()), 4))

    def _halves(self, cells: Indices) -> Iterator[tuple[Patch, Patch]]:
        for along in self._cells[cells].T:
            for cut in np.unique((along.min() + np.ptp(along) * np.array(CUTS)).astype(int)) if np.ptp(along) else ():
                yield self._patch(cells[along <= cut]), self._patch(cells[along > cut])


def _tile(cells: Indices, side: int) -> Box:
    """Return the box round cells of this side, with its overlap."""
    low, high = cells.min(axis=0) * side, (cells.max(axis=0) + 1) * side
    overlap = np.maximum(LEAST_OVERLAP, OVERLAP * (high - low))
    return Box.around(*(low - overlap), *(high + overlap))
