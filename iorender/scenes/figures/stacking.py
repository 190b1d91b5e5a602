"""Pieces that stand above one another, and so must rise together."""

from collections.abc import Sequence

import numpy as np

from iorender.artwork.figure import Piece
from iorender.core.frame import Floats

COLUMNS = 160
# The share of the gap between two pieces that may close, so that they never touch.
CLOSING = 0.4


def carried(drops: Floats, clearance: Floats) -> Floats:
    """Return ticks × pieces × offset down, with each piece lifted by any that rise beneath it."""
    for _ in clearance:
        drops = np.minimum(drops, (drops[:, None] + clearance).min(axis=2))
    return drops


def clearances(pieces: Sequence[Piece], whole: Piece) -> Floats:
    """Return, for each pair, how far the second can rise before it lifts the first; infinite if it cannot."""
    xs = whole.low[0] + (np.arange(COLUMNS) + 0.5) / COLUMNS * whole.extent[0]
    tops, bottoms = np.full((2, len(pieces), COLUMNS), np.nan)
    for piece, top, bottom in zip(pieces, tops, bottoms, strict=True):
        inside = np.flatnonzero((xs >= piece.low[0]) & (xs < piece.high[0]))
        columns = piece.solid[:, ((xs[inside] - piece.low[0]) * piece.zoom).astype(np.intp)]
        inked = columns.any(axis=0)
        top[inside[inked]] = piece.low[1] + columns.argmax(axis=0)[inked] / piece.zoom
        bottom[inside[inked]] = piece.high[1] - columns[::-1].argmax(axis=0)[inked] / piece.zoom
    above = tops[:, None] < tops
    gaps = np.where(above, (tops - bottoms[:, None]).clip(0), np.inf)
    # Kerned letters overhang one another by a column or two, which is no reason to carry them.
    widths = (~np.isnan(tops)).sum(axis=1)
    stacked = above.sum(axis=2) > 0.3 * np.minimum(widths[:, None], widths)
    return np.asarray(np.where(stacked, CLOSING * gaps.min(axis=2), np.inf))
