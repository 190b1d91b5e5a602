"""Characters trimmed to the artwork's true shape, for strokes too fine to spell out."""

import cv2
import numpy as np
from numpy.typing import NDArray

from iorender.artwork.text.monospace import tiles
from iorender.core.colour import Colour
from iorender.core.frame import Frame
from iorender.core.geometry import Box, Size
from iorender.core.masks import square
from iorender.core.palette import Indices
from iorender.effects.analysis import Analysis
from iorender.effects.glyphs import RAMP
from iorender.effects.halo import halo
from iorender.effects.typeset import Typesetter

# The characters for each level of tone. One small character over and over would look like knitting.
FILLS = (" ", ":", "+=+x", "@#8%0&$X")
WEIGHT, GAIN = 500, 1.35
# Edges are crowded where this many pixels of a square with this side are on one.
CROWDED, CROWD_SIDE = 20, 9
HALO_CHARACTERS = "01x+=<>/#%$*?"
HALO_LEVELS, HALO_STRENGTH, HALO_WEIGHT = 4, 0.32, 300


def _scattered(shape: tuple[int, ...]) -> Indices:
    """Return a fixed, random-looking number for each cell of a grid."""
    row, column = np.indices(shape)
    return np.asarray((row * 7919 + column * 104_729 + 13) ** 2 % 65_521)


class Stencil:
    """A canvas full of characters for each of four levels of tone."""

    def __init__(self, ramp: str, cell: Size, size: Size, plain: bool) -> None:
        """With `plain`, the strongest tone is nearly solid, so that a face's features are not taken for characters."""
        fills = FILLS if ramp == RAMP else [ramp[round(level * (len(ramp) - 1) / 3)] for level in range(4)]
        columns, rows = size.in_cells(cell)
        self.cell, scatter = cell, _scattered((rows, columns))
        self._sheets = np.zeros((len(fills), rows * cell.height, columns * cell.width), np.uint8)
        for sheet, fill in zip(self._sheets, fills, strict=True):
            cover = np.rint((tiles(fill, cell, WEIGHT) / 255 * GAIN).clip(0, 1) * 3).astype(np.uint8)
            sheet[:] = cover[scatter % len(fill)].transpose(0, 2, 1, 3).reshape(sheet.shape)
        if plain:
            np.maximum(self._sheets[-1], 2, out=self._sheets[-1])

    def cover(self, box: Box, level: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """Return how much of each pixel in `box` the character for its level covers, from 0 to 3."""
        sheets = self._sheets[:, box.top : box.bottom, box.left : box.right]
        cover = sheets[1] * (level == 1) | sheets[2] * (level == 2) | sheets[3] * (level == 3)
        # A rim holds each shape together, and keeps a hairline from falling between characters.
        rim = level > cv2.erode(level, np.ones((2, 2), np.uint8), borderValue=0)
        rim |= level > cv2.erode(level, np.ones((2, 2), np.uint8), anchor=(0, 0), borderValue=0)
        # The faintest level is also the soft edge of the others, and gets no rim there.
        rim &= (level > 1) | (cv2.dilate(level, square(1)) == 1)
        # Characters would drown a face or small print, so where edges crowd together the tone is plain.
        crowd = cv2.boxFilter(rim.view(np.uint8), -1, (CROWD_SIDE, CROWD_SIDE), normalize=False)
        crowded = crowd >= CROWDED
        cover = np.maximum(cover, (rim | crowded & (level > 1)) * np.uint8(3))
        # There, lettering in a lesser tone must stay darker than its ground.
        on_ground = cv2.morphologyEx(level, cv2.MORPH_CLOSE, square(2)) > level
        return np.asarray(cover * ~(crowded & on_ground))


def halo_of_characters(analysis: Analysis, ramp: str, cell: Size, ink: Colour) -> Frame | None:
    """Return faint whole characters, to stand behind artwork whose own characters are trimmed."""
    if (strength := halo(analysis, cell.width)) is None:
        return None
    size, characters = analysis.rest.size, HALO_CHARACTERS if ramp == RAMP else ramp[1:]
    middles = np.arange(size.height // cell.height) * cell.height + cell.height // 2
    levels = np.rint(strength[middles // cell.width] * HALO_LEVELS).astype(np.intp)
    shares = HALO_STRENGTH * (np.arange(1, HALO_LEVELS + 1) / HALO_LEVELS) ** 0.7
    shades = [analysis.background.mixed(ink, share) for share in shares.tolist()]
    sorts = [(0, ink), *((1 + index, shade) for shade in shades for index in range(len(characters)))]
    grid = np.where(levels > 0, 1 + (levels - 1) * len(characters) + _scattered(levels.shape) % len(characters), 0)
    return Frame.placed(size, (0, 0), Typesetter(" " + characters, sorts, cell, HALO_WEIGHT).pixels(grid)).trimmed()
