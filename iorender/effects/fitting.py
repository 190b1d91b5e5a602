"""Fitting a grid of blocks to artwork: their size, and where the grid lies."""

import math
from typing import NamedTuple

import numpy as np

from iorender.core.frame import Floats, Mask
from iorender.core.geometry import Size
from iorender.core.palette import Indices
from iorender.core.rims import runs_of
from iorender.effects.analysis import Analysis
from iorender.effects.hinting import Lines, hint, offsets_within

SIZES_TRIED = np.linspace(0.86, 1.14, 9)
# The weight of edges on grid lines against that of symmetry: a lopsided disc shows more than a stem that is too wide.
EDGE_WEIGHT = 0.45
# In blocks, the width from which a shape's outermost edges get extra weight.
LARGE_SHAPE = 10
# Strokes of fewer blocks than this look uneven unless each is fitted to the grid.
HINTED_STROKE = 4
FEWEST_BLOCKS_ACROSS_STROKE = 1.6
# The share of a canvas's length that an icon usually takes.
USUAL_SHARE = 0.36
HINTED_SIZES = (1, 0.9, 0.8, 0.7)
# However fine the artwork, more blocks than this would not look like blocks.
MOST_ACROSS_CANVAS = 240
# In fewer blocks than this, an apple is a red square.
BLOCKS_ACROSS_PROP = 10


class Grain(NamedTuple):
    """How many blocks a look wants."""

    across_artwork: float
    across_stroke: float
    most_across_canvas: float
    """However fine the detail, the result should still look like blocks."""
    most_along_artwork: float = math.inf
    """Strokes get fewer blocks where a long wordmark would have more than this."""


class Fit(NamedTuple):
    """A grid of blocks, placed for some artwork."""

    block: int
    nudge: tuple[int, int]
    """How far the artwork is moved to meet the grid, which itself stays put on the canvas."""
    lines: Lines | None = None
    """Hinted grid lines, which fine artwork has in place of a nudge."""


SINGLE_PIXELS = Fit(1, (0, 0))


def fit_grid(analysis: Analysis, grain: Grain, block: int | None) -> Fit:
    """Return the largest blocks that the artwork can bear, placed so that its edges are clean and its shapes even."""
    ink, stroke = analysis.ink, analysis.stroke
    finest = max(ink.size) / grain.most_across_canvas
    if analysis.has_artwork:
        length = max(analysis.subject.box.size)
        # A small logo on a long banner needs finer blocks than the canvas suggests.
        finest = min(finest, length / USUAL_SHARE / grain.most_across_canvas)
        finest = max(finest, min(length / grain.most_along_artwork, stroke / FEWEST_BLOCKS_ACROSS_STROKE))
    ideal = min(analysis.span / grain.across_artwork, max(finest, stroke / grain.across_stroke))
    # Blocks of two pixels would run small lettering together.
    tiny = analysis.has_artwork and stroke < 2 * FEWEST_BLOCKS_ACROSS_STROKE
    smallest = 1 if ideal < (1.5 if tiny else 1.2) else 2
    largest = max(2, int(min(analysis.prop_width / BLOCKS_ACROSS_PROP, max(ink.size))))
    ideal = min(ideal, largest)
    side = block or max(smallest, round(ideal))
    if analysis.has_artwork and side > 1 and stroke < HINTED_STROKE * side:
        if not block and stroke > 2 * side:
            # A stem of two and a half blocks would come out as two here and three there.
            side = min(largest, max(2, round(stroke / math.ceil(stroke / side - 0.25))))
        least = min(side, smallest_block(ink.size))
        sides = [side] if block else sorted({max(least, round(side * share)) for share in HINTED_SIZES}, reverse=True)
        side, lines = hint(analysis.subject, stroke, sides)
        return Fit(side, (0, 0), lines)
    tried = {min(largest, max(smallest, round(ideal * factor))) for factor in SIZES_TRIED}
    sizes = [block] if block else sorted(tried)
    solid = ink.patch[..., 3] >= 128
    axes = [_Axis(solid, ink.box.left, ink.size.width), _Axis(solid.T, ink.box.top, ink.size.height)]
    fits = {size: [axis.best(size) for axis in axes] for size in sizes}
    size = max(sizes, key=lambda size: fits[size][0][0] + fits[size][1][0])
    return Fit(size, (fits[size][0][1], fits[size][1][1]))


def smallest_block(canvas: Size) -> int:
    """Return the side of the smallest block that still looks like one on this canvas."""
    return max(2, round(max(canvas) / MOST_ACROSS_CANVAS))


class _Axis:
    """Where the runs of ink along one direction start and stop."""

    def __init__(self, solid: Mask, origin: int, extent: int) -> None:
        self.starts, self.stops = (ends + origin for ends in runs_of(solid[:: max(1, len(solid) // 150)]))
        # Artwork that reaches the canvas's edge has nowhere to go.
        self.room = min(origin, extent - origin - solid.shape[1]) // 4

    def best(self, block: int) -> tuple[int, int]:
        """Return the best score for blocks of this size, and the nudge that gets it."""
        if not len(self.starts):
            return 0, 0
        nudges = offsets_within(min(block // 2, self.room))[:, None]
        # A run comes out even when its middle lies on a grid line or midway between two.
        even = self._closeness(self.starts + self.stops + 2 * nudges, block) ** 2
        clean = self._closeness(self.starts + nudges, block) + self._closeness(self.stops + nudges, block)
        lengths = self.stops - self.starts
        scores = ((even + EDGE_WEIGHT * clean) * lengths).sum(axis=1) / lengths.sum()
        if lengths.max() >= LARGE_SHAPE * block:
            # The very longest runs are a shape's full width, which decides whether a disc comes out round.
            scores += EDGE_WEIGHT * clean[:, lengths >= 0.985 * lengths.max()].mean(axis=1)
        scores = np.rint(1000 * scores)
        return int(scores.max()), int(nudges[scores.argmax(), 0])

    @staticmethod
    def _closeness(places: Indices, block: int) -> Floats:
        """Return 1 for a place on a grid line, falling to 0 a quarter of a block away."""
        return (1 - np.minimum(places % block, -places % block) / (block / 4)).clip(0)
