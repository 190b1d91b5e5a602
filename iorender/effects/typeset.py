"""A grid of characters as pixels or as text."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from iorender.artwork.text.monospace import tiles
from iorender.core.colour import Colour
from iorender.core.frame import Pixels, as_uint32, channels, premultiply
from iorender.core.geometry import Size
from iorender.core.palette import Indices

GREEN = Colour(0, 204, 0)
GREEN_ON_LIGHT = Colour(0, 110, 0)
# Smooth enough for the eye, and few enough for a GIF to hold exactly.
EDGE_LEVELS = 5


def usual_ink(background: Colour) -> Colour:
    return GREEN if background.dark or background.alpha < 128 else GREEN_ON_LIGHT


class Typesetter:
    """Draws grids of sorts. A sort, as in metal type, is one character in one colour; sort 0 fills empty cells."""

    def __init__(self, ramp: str, sorts: Sequence[tuple[int, Colour]], cell: Size, weight: int) -> None:
        self.characters = np.array([ramp[index] for index, _ in sorts])
        self.inks = [colour for _, colour in sorts]
        # Strokes thinner than a pixel would come out dim, so small glyphs get more ink.
        cover = tiles(ramp, cell, weight) / 255 * np.interp(cell.height, [5, 15], [1.9, 1])
        self._levels = np.rint(cover.clip(0, 1) * EDGE_LEVELS).astype(np.uint8)
        self._glyphs = np.array([index for index, _ in sorts])
        shades = np.array(self.inks, np.uint8)[:, None].repeat(EDGE_LEVELS + 1, axis=1)
        shades[..., 3] = np.arange(EDGE_LEVELS + 1) * (255 // EDGE_LEVELS)
        self._shades = as_uint32(premultiply(shades))

    def pixels(self, grid: Indices) -> Pixels:
        rows, columns = grid.shape
        _, height, width = self._levels.shape
        # Only the sorts in use are stamped out: all of them, in large cells, would fill the memory.
        used = np.flatnonzero(np.bincount(grid.ravel()))
        stamps = self._shades[used[:, None, None], self._levels[self._glyphs[used]]]
        tiled = stamps[np.searchsorted(used, grid)].transpose(0, 2, 1, 3).reshape(rows * height, columns * width)
        return channels(np.ascontiguousarray(tiled))

    def text(self, grid: Indices, coloured: bool) -> str:
        if not coloured:
            return "".join("".join(row) + "\n" for row in self.characters[grid].tolist())
        pieces = []
        for row in grid.tolist():
            for ink, run in groupby(row, self.inks.__getitem__):
                pieces += [f"\x1b[38;2;{ink.red};{ink.green};{ink.blue}m", *self.characters[list(run)]]
            pieces.append("\n")
        return "".join(pieces)
