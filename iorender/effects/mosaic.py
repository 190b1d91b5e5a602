"""A frame as blocks on a grid, in a small and steady set of colours."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from iorender.core.canvas import draw
from iorender.core.colour_arrays import solid_colours
from iorender.core.coverage import see_through_areas, solid_cells, square_corners
from iorender.core.frame import OPAQUE, Frame, Mask, PackedPixels, as_uint32, channels, difference, unpremultiply
from iorender.core.geometry import Box, Size
from iorender.core.nodes import Path
from iorender.core.palette import Indices, distances, nearest
from iorender.core.rims import rim_of
from iorender.effects.analysis import Analysis
from iorender.effects.fitting import Fit
from iorender.effects.grid import average, probe
from iorender.effects.hinting import Lines
from iorender.effects.roles import artwork_in, with_roles

FAINTEST_INK = 24
# A line thinner than half a block is kept where it covers this much of one.
THIN_LINE_COVER = 56
# The pixels across a block when paths are drawn just for this pass.
SKETCH = 6
# More than any squared distance between colours, so a block takes one that is really in it.
PREFERENCE = 1 << 18
# A pixel within this many levels of a colour of the palette is that colour, and no blend.
TRUE_COLOUR = 24
# A block that differs by this many levels from the artwork alone shows scenery.
HIDDEN = 100
MOST_SAMPLES = 7
# Beside the artwork's flat colours, the fewest for its gradients and for scenery.
SHADES, SCENERY_COLOURS = 8, 10


class Blocks(NamedTuple):
    box: Box
    colours: PackedPixels
    """One to a block, and 0 where it is clear."""
    scenery: Mask


class Mosaic:
    """A frame as blocks, each either clear or one of the artwork's colours."""

    def __init__(self, analysis: Analysis, fit: Fit, colours: int, limited: bool) -> None:
        """Without `limited`, the palette grows past `colours` to hold all of the artwork's own."""
        self.cell = Size(fit.block, fit.block)
        self.fit = fit
        self.background = analysis.background if analysis.flat_page else None
        self.see_through = _has_see_through_areas(analysis.rest)
        solid = replace(analysis, rest=self._solid(analysis.rest), samples=lambda: map(self._solid, analysis.samples()))
        if limited:
            own = solid.artwork_palette(colours, spare=colours // 3)
        else:
            own = solid.artwork_palette(max(colours, len(analysis.exact_colours) + SHADES))
            colours = max(colours, len(own) + SCENERY_COLOURS)
        self.palette = solid.with_scenery(own, colours)
        self.artwork_colours = len(own) or len(self.palette)

    def refitted(self, fit: Fit) -> "Mosaic":
        """Return a mosaic with the same colours on another grid."""
        other = copy(self)
        other.fit, other.cell = fit, Size(fit.block, fit.block)
        return other

    def blocks(self, frame: Frame) -> Blocks:
        if self.fit.lines is None:
            return self._choose_colours(_each_layer(frame, self._nudged), self.cell)
        side = min(self.cell.width + 1, MOST_SAMPLES)
        hinted = _each_layer(frame, partial(_resampled, lines=self.fit.lines, side=side))
        return self._at_full_size(self._choose_colours(hinted, Size(side, side)), side)

    def sketched(self, paths: Sequence[Path], size: Size) -> Blocks:
        """Return the blocks of a scene that is only paths, which are drawn at just a few pixels to a block."""
        scale, grid = SKETCH / self.cell.width, size.box.snapped(*self.cell)
        small = Size(round(grid.width * scale), round(grid.height * scale))
        placed = [path.placed(scale, np.array(self.fit.nudge) * scale) for path in paths]
        return self._at_full_size(self._choose_colours(draw(placed, small, small.box), Size(SKETCH, SKETCH)), SKETCH)

    def _nudged(self, frame: Frame) -> Frame:
        return Frame.placed(frame.size, frame.box.moved(*self.fit.nudge)[:2], frame.patch)

    def _at_full_size(self, blocks: Blocks, side: int) -> Blocks:
        return blocks._replace(box=Box(*(edge // side * self.cell.width for edge in blocks.box)))

    def _choose_colours(self, frame: Frame, cell: Size) -> Blocks:
        solid = self._solid(frame)
        box, cells = average(solid, cell)
        cover = cells[..., 3]
        row, column = np.nonzero(solid_cells(cover, THIN_LINE_COVER) | square_corners(cover))
        away = distances(solid_colours(cells[row, column]), self.palette)
        probed = probe(solid, box, cell, row, column)
        block, spot = np.nonzero(probed >= OPAQUE)
        found = nearest(probed[block, spot], self.palette)
        away[block, found] -= PREFERENCE
        if self.fit.lines:
            # The blend along an edge may resemble a colour from elsewhere in the artwork.
            exact = difference(channels(probed[block, spot]), channels(self.palette[found])) <= TRUE_COLOUR
            present = np.zeros(away.shape, bool)
            present[block[exact], found[exact]] = True
            # In a small block, a thin line may be nothing but blend.
            present[present.sum(axis=1) < (1 if self.cell.width >= SKETCH else 2)] = False
            away[present] -= PREFERENCE
        scenery = np.zeros(cells.shape[:2], bool)
        if artwork := artwork_in(solid):
            alone = average(Frame(solid.size, solid.origin, artwork.crop(solid.box)), cell)[1][row, column]
            scenery[row, column] = others = (alone[:, 3] == 0) | (difference(alone, cells[row, column]) > HIDDEN)
            away[~others, self.artwork_colours :] = np.inf
        colours = np.zeros(cells.shape[:2], np.uint32)
        colours[row, column] = self.palette[away.argmin(axis=1)]
        return Blocks(box, colours, scenery)

    def _solid(self, frame: Frame) -> Frame:
        """Return the frame with see-through ink as it looks on the background, or it would pass for a soft edge."""
        return _each_layer(frame, self._flattened) if self.see_through else frame

    def _flattened(self, frame: Frame) -> Frame:
        seen = frame.on(self.background).patch if self.background else unpremultiply(frame.patch)
        solid = np.where(frame.patch[..., 3] >= FAINTEST_INK, as_uint32(seen) | OPAQUE, np.uint32(0))
        return Frame(frame.size, frame.origin, channels(solid))


def _each_layer(frame: Frame, change: Callable[[Frame], Frame]) -> Frame:
    artwork = artwork_in(frame)
    return with_roles(change(frame), artwork and change(artwork))


def _resampled(frame: Frame, lines: Lines, side: int) -> Frame:
    """Return the frame stretched so that these lines are `side` pixels apart."""
    size = Size(*((len(axis) - 1) * side for axis in lines))
    if frame.box.empty:
        return Frame.blank(size)
    (left, x), (top, y) = (_samples(lines[axis], frame.box[axis], frame.box[axis + 2], side) for axis in (0, 1))
    source = as_uint32(frame.crop(Box(int(x[0]), int(y[0]), int(x[-1]) + 1, int(y[-1]) + 1)))
    return Frame(size, (left, top), channels(source.take(y - y[0], axis=0).take(x - x[0], axis=1)))


def _samples(lines: Indices, start: int, stop: int, side: int) -> tuple[int, Indices]:
    """Return, for the blocks that hold these pixels, the number of their first sample and the pixel of each."""
    first = int(np.searchsorted(lines, start, "right")) - 1
    held = lines[first : np.searchsorted(lines, stop) + 1, None]
    return first * side, (held[:-1] + np.diff(held, axis=0) * (2 * np.arange(side) + 1) // (2 * side)).ravel()


def _has_see_through_areas(rest: Frame) -> bool:
    alpha = rest.patch[..., 3]
    areas = see_through_areas(alpha, FAINTEST_INK)
    # A row of hairlines can be as even, but no part of it is three pixels wide.
    broad = areas & ~rim_of(areas)
    return bool(np.count_nonzero(broad) > 0.005 * np.count_nonzero(alpha))
