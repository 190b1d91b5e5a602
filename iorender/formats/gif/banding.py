"""How much of a picture a palette would leave in visible bands."""

import numpy as np

from iorender.core.frame import Picture, as_uint32, channels
from iorender.formats.indexed_palette import IndexedPalette, ink_of

CELL = 4
MOST_CELLS = 4000
# A cell whose levels span more than this is an edge or a texture, which hides a step.
SMOOTH = 24


def banded_share(picture: Picture, palette: IndexedPalette, tolerance: float) -> float:
    """The share of the ink that is smooth, and whose mean colour would be off by more than `tolerance` levels."""
    ink = as_uint32(ink_of(picture))
    rows, columns = (side // CELL for side in ink.shape)
    cells = ink[: rows * CELL, : columns * CELL].reshape(rows, CELL, columns, CELL).swapaxes(1, 2).reshape(-1, CELL**2)
    cells = cells[((cells != 0) & (cells != picture.background.word)).all(axis=1)]
    cells = cells[:: len(cells) // MOST_CELLS + 1].copy()
    true = channels(cells).astype(np.int16)
    shown = channels(palette.colours.take(palette.entries(cells.ravel())).reshape(cells.shape))
    smooth = np.ptp(true, axis=1).max(axis=1) <= SMOOTH
    off = np.abs((shown - true).mean(axis=1)).max(axis=1) > tolerance
    return int((smooth & off).sum()) / max(1, len(cells))
