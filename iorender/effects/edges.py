"""Whether the artwork's edges would still show in other colours."""

from collections.abc import Callable

import numpy as np

from iorender.core.colour import Colour
from iorender.core.colour_arrays import luma
from iorender.core.frame import Floats, Pixels, difference, unpremultiply
from iorender.effects.analysis import Analysis

# Levels of luma: two sides of an edge this far apart are plain to see.
PLAIN_STEP = 48
# An edge inside the artwork counts if it starts out as strong as this.
STRONG_STEP = 60
# The share of its edges that artwork can lose without harm.
BEARABLE_LOSS = 0.03


class Edges:
    """The colours on either side of the resting artwork's edges."""

    def __init__(self, analysis: Analysis) -> None:
        artwork = analysis.focus
        ink = artwork.crop(artwork.box.grown(3))
        skip = max(1, min(ink.shape[:2]) // 80)
        lines = (ink[::skip], ink[:, ::skip].transpose(1, 0, 2))
        pairs = unpremultiply(np.concatenate([_across_edges(line) for line in lines], axis=1))
        colours, clear = pairs[..., :3].astype(np.float64), pairs[..., 3] < 128
        inner = ~clear.any(axis=0) & (np.abs(luma(colours[0]) - luma(colours[1])) > STRONG_STEP)
        edge = inner | (clear[0] != clear[1])
        self._colours, self._clear = colours[:, edge], clear[:, edge]

    def loss(self, page: Colour, recolour: Callable[[Floats], Floats]) -> float:
        """Return the share of the edges that would be hard to see on this page, once recoloured."""
        sides = np.where(self._clear[..., None], page[:3], [recolour(side) for side in self._colours])
        step = np.abs(luma(sides[0]) - luma(sides[1]))
        # Against the page a strong hue shows too, as yellow does on white.
        step = np.maximum(step, self._clear.any(axis=0) * 0.36 * np.abs(sides[0] - sides[1]).max(axis=1))
        return int((step < PLAIN_STEP).sum()) / max(1, len(step))


def _across_edges(lines: Pixels) -> Pixels:
    """Return 2 × edges × RGBA: the pixels that flank each steepest step, clear of its antialiasing."""
    step = difference(lines[:, 2:], lines[:, :-2])
    steepest = (step[:, 1:-1] > step[:, :-2]) & (step[:, 1:-1] >= step[:, 2:])
    line, place = np.nonzero(steepest)
    near, far = (np.stack([lines[line, place + 2 - reach], lines[line, place + 2 + reach]]) for reach in (1, 2))
    # A soft edge needs the wider step, and a hairline the narrower.
    return np.where((difference(*far) > difference(*near))[:, None], far, near)
