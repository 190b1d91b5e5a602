"""Bending a grid's lines onto the edges of fine artwork, as hinting fits a font's stems to pixels."""

import numpy as np

from iorender.core.frame import Floats, Frame, Pixels, difference
from iorender.core.palette import Indices
from iorender.core.rims import runs_of

# The costs of stretching a block and of moving it, each by its own side. Meeting a stem's edge scores 1.
STRETCH_COST, DRIFT_COST = 3.0, 0.3
# The share of equal stems that must come out equal.
EVEN = 0.9
# A run of ink up to this many blocks wide is a stem.
WIDEST_STEM = 4

Lines = tuple[Indices, Indices]
"""Where in the frame each column and each row of blocks starts."""


def hint(artwork: Frame, stroke: float, sides: list[int]) -> tuple[int, Lines]:
    """Return the first block size in `sides` that keeps stems even, or else the best, and its grid lines."""
    patch = np.pad(artwork.patch, ((1, 1), (1, 1), (0, 0)))
    stem = 4 * max(stroke, sides[0])
    across, down = _edges(patch) / stem, _edges(patch.transpose(1, 0, 2)) / stem
    columns = {side: _grid_lines(across, artwork.box.left, artwork.size.width, side) for side in sides}
    side = max(sides, key=lambda side: min(EVEN, _evenness(artwork, columns[side], WIDEST_STEM * sides[0])))
    return side, (columns[side], _grid_lines(down, artwork.box.top, artwork.size.height, side))


def offsets_within(reach: int) -> Indices:
    """Return the offsets of a grid line that are worth trying, the smallest first."""
    return np.array(sorted(range(-reach, reach + 1, max(1, reach // 12)), key=abs))


def _evenness(artwork: Frame, columns: Indices, widest: int) -> float:
    """Return the share of the stems of the commonest width that get the same number of blocks."""
    solid = artwork.patch[:: max(1, len(artwork.patch) // 150), :, 3] >= 128
    ends = np.column_stack(runs_of(solid)) + artwork.box.left
    widths = ends[:, 1] - ends[:, 0]
    if not (widths <= widest).any():
        return 1
    usual = np.bincount(widths[widths <= widest]).argmax()
    stems = ends[np.abs(widths - usual) <= usual // 8]
    blocks = np.diff(np.rint(np.interp(stems, columns, np.arange(len(columns))))).astype(np.intp)
    return float(np.bincount(blocks.ravel()).max() / len(stems))


def _edges(patch: Pixels) -> Floats:
    """Return how many pixels of edge lie between each column and the next."""
    return np.asarray(np.minimum(difference(patch[:, 1:], patch[:, :-1]), 200).sum(axis=0) / 200)


def _grid_lines(edges: Floats, origin: int, extent: int, block: int) -> Indices:
    """Return lines about a block apart that meet as much edge as they can, each moved half a block at most."""
    drifts = offsets_within(block // 2)
    places = np.arange(0, extent + block, block)[:, None] + drifts
    gains = np.interp(places, origin + np.arange(len(edges)), np.sqrt(edges + 0.25) * 2 - 1, 0, 0)
    gains -= DRIFT_COST * (drifts / block) ** 2
    gains[[0, -1], 1:] = -np.inf
    stretch = (drifts[:, None] - drifts) / block
    costs = np.where(np.abs(stretch) <= 0.5, STRETCH_COST * stretch**2, np.inf)
    best, choices = gains[0], []
    for gain in gains[1:]:
        totals = best - costs
        choices.append(totals.argmax(axis=1))
        best = totals.max(axis=1) + gain
    path = [0]
    for choice in reversed(choices):
        path.append(choice[path[-1]])
    lines: Indices = places[np.arange(len(places)), path[::-1]]
    return lines
