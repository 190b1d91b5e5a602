"""Deciding which cells are ink, where a cell can only be solid or clear."""

import numpy as np
from numpy.typing import NDArray

Cover = NDArray[np.uint8]

# A ridge beside a cell this full is the crown of a thick curve, not a thin line.
FULL_NEIGHBOUR = 210
# How much the cover of neighbouring cells may differ along an edge that counts as straight.
STRAIGHT = 14


def solid_cells(cover: Cover, thinnest: int) -> NDArray[np.bool_]:
    """Return the cells that are half covered, and the ridges of thinner lines down to a cover of `thinnest`."""
    around = np.zeros((cover.shape[0] + 2, cover.shape[1] + 2), np.uint8)
    around[1:-1, 1:-1] = cover
    left, right, above, below = around[1:-1, :-2], around[1:-1, 2:], around[:-2, 1:-1], around[2:, 1:-1]
    # A line may go on diagonally, so what lies at each end is the fullest of three cells.
    columns = np.maximum(np.maximum(around[:-2], around[1:-1]), around[2:])
    rows = np.maximum(np.maximum(around[:, :-2], around[:, 1:-1]), around[:, 2:])
    across = _ridge(cover, (left, right), (rows[:-2], rows[2:]))
    down = _ridge(cover, (above, below), (columns[:, :-2], columns[:, 2:]))
    alone = np.maximum(np.maximum(left, right), np.maximum(above, below)) < FULL_NEIGHBOUR
    solid: NDArray[np.bool_] = (cover >= 128) | ((cover >= thinnest) & (across | down) & alone)
    return solid


def _ridge(cover: Cover, sides: tuple[Cover, Cover], ends: tuple[Cover, Cover]) -> NDArray[np.bool_]:
    # A line falls away steeply on one side at least, which the top of a soft shadow does not.
    crest = (cover > sides[0]) & (cover >= sides[1]) & (np.minimum(*sides) < cover // 2)
    # The corner of another line's end is a crest too, but one that leads nowhere.
    spur = (np.minimum(*ends) < cover // 8) & (np.maximum(*ends) > cover)
    ridge: NDArray[np.bool_] = crest & ~spur
    return ridge


def square_corners(cover: Cover) -> NDArray[np.bool_]:
    """Return the cells where two straight edges meet, which are under half covered and would leave a notch."""
    row, column = np.nonzero((cover >= 56) & (cover < 128))
    around = np.zeros((cover.shape[0] + 4, cover.shape[1] + 4), np.int16)
    around[2:-2, 2:-2] = cover
    # Left, right, up and down: the next cell, and the one after it.
    down, across = np.array([[0, 0, -1, 1], [-1, 1, 0, 0]])[:, :, None]
    near, far = (around[row + 2 + down * reach, column + 2 + across * reach] for reach in (1, 2))
    straight = (near >= 128) & (near < 250) & (np.abs(near - far) <= STRAIGHT)
    notches = np.zeros(cover.shape, bool)
    notches[row, column] = (straight[0] | straight[1]) & (straight[2] | straight[3])
    return notches


def see_through_areas(alpha: Cover, faintest: int) -> NDArray[np.bool_]:
    """Return a mask of evenly translucent ink, as opposed to the soft edge of solid ink."""
    around = np.pad(alpha, 2)
    across = (alpha == around[2:-2, :-4]) | (alpha == around[2:-2, 4:])
    down = (alpha == around[:-4, 2:-2]) | (alpha == around[4:, 2:-2])
    level = (alpha == around[1:-3, 2:-2]) | (alpha == around[3:-1, 2:-2])
    level &= (alpha == around[2:-2, 1:-3]) | (alpha == around[2:-2, 3:-1])
    areas: NDArray[np.bool_] = (alpha >= faintest) & (alpha < 230) & across & down & level
    return areas
