"""Chunky pixel art on a grid, in a small and steady set of colours."""

from dataclasses import replace

import numpy as np

from iorender.colour import Colour
from iorender.cutout import see_through_areas, solid_cells
from iorender.effects.effect import Effect
from iorender.effects.fitting import Fit, fit_grid
from iorender.effects.grid import average, enlarge, probe, solid_colours
from iorender.effects.study import Study
from iorender.frame import OPAQUE, Frame, Picture, Words, channels, unpremultiply, words
from iorender.geometry import Box, Size
from iorender.options.effects import EightbitOptions
from iorender.palette import distances, nearest, unpack

BLOCKS_ACROSS_ARTWORK = 24
BLOCKS_ACROSS_STROKE = 2.4
# A line thinner than half a block is kept where it covers this much of one.
THIN_LINE_COVER = 56
FAINTEST_INK = 24
# More than any squared distance between colours, so a block takes one that is really in it.
PREFERENCE = 1 << 18


class Mosaic:
    """A frame as blocks, each either clear or one of the artwork's colours."""

    def __init__(self, study: Study, fit: Fit, colours: int) -> None:
        self.cell = Size(fit.block, fit.block)
        self.nudge = fit.nudge
        self.background = study.background
        self.see_through = _has_see_through_areas(study.rest)
        self.palette = replace(study, rest=self._solid(study.rest)).palette(colours)

    def blocks(self, frame: Frame) -> tuple[Box, Words]:
        nudged = Frame.placed(frame.size, frame.box.moved(*self.nudge)[:2], frame.patch)
        solid = self._solid(nudged)
        box, cells = average(solid, self.cell)
        row, column = np.nonzero(solid_cells(cells[..., 3], THIN_LINE_COVER))
        away = distances(solid_colours(cells[row, column]), self.palette)
        probed = probe(solid, box, self.cell, row, column)
        block, spot = np.nonzero(probed >= OPAQUE)
        away[block, nearest(probed[block, spot], self.palette)] -= PREFERENCE
        blocks = np.zeros(cells.shape[:2], np.uint32)
        blocks[row, column] = self.palette[away.argmin(axis=1)]
        return box, blocks

    def _solid(self, frame: Frame) -> Frame:
        """See-through ink as it looks on the background; it would otherwise pass for a bare edge."""
        if not self.see_through:
            return frame
        seen = frame.on(self.background).patch if self.background.alpha == 255 else unpremultiply(frame.patch)
        solid = np.where(frame.patch[..., 3] >= FAINTEST_INK, words(seen) | OPAQUE, np.uint32(0))
        return Frame(frame.size, frame.origin, channels(solid))


class Eightbit(Effect):
    def __init__(self, study: Study, options: EightbitOptions) -> None:
        fit = fit_grid(study, BLOCKS_ACROSS_ARTWORK, BLOCKS_ACROSS_STROKE, options.block)
        self.mosaic = Mosaic(study, fit, options.colors)
        self.block = fit.block
        self.colours = unpack(self.mosaic.palette)

    def __call__(self, frame: Frame) -> Frame:
        box, blocks = self.mosaic.blocks(frame)
        return Frame.placed(frame.size, box[:2], enlarge(blocks, self.mosaic.cell))

    def on(self, frame: Frame, background: Colour) -> Picture:
        box, blocks = self.mosaic.blocks(frame)
        blocks[blocks == 0] = background.word
        flat = Frame.placed(frame.size, box[:2], enlarge(blocks, self.mosaic.cell))
        return Picture(frame.size, flat.origin, flat.patch, background)


def _has_see_through_areas(rest: Frame) -> bool:
    alpha = rest.patch[..., 3]
    return bool(np.count_nonzero(see_through_areas(alpha, FAINTEST_INK)) > 0.005 * np.count_nonzero(alpha))
