"""Where on the artwork a person would put a hat."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from iorender.artwork.figure import Piece
from iorender.core.frame import Floats
from iorender.scenes.figures.roles import letter_heights

BINS = 12
TILTS = np.radians(np.arange(-32, 33, 4))
# A hat looks best about this far from upright.
JAUNTY = math.radians(13)
# As shares of its opening: how far it may come down over the ink, and the gap under it that counts as no support.
DEEPEST, WIDEST_GAP = 0.1, 0.3
# A symbol is the head if it is this tall against the whole.
TALL_SYMBOL = 0.55


class Seat(NamedTuple):
    """The middle of a hat's opening, and its clockwise turn."""

    x: float
    y: float
    turn: float


class Head(NamedTuple):
    """The part of the artwork that wears the hat."""

    left: float
    right: float
    size: float
    """The side of a square as large."""


def head_of(pieces: Sequence[Piece], whole: Piece) -> Head:
    """Return the symbol beside or above a name, or else a name's first letter, or else the whole."""
    (width, height), lines = whole.extent, letter_heights(pieces)
    on_top = [piece for piece in pieces if piece.low[1] < whole.low[1] + 0.4 * height]
    if not lines.any() and width < 2 * height:
        return Head(whole.low[0], whole.high[0], math.sqrt(width * height))
    symbols = [piece for piece in on_top if not lines[pieces.index(piece)] and piece.extent[1] > TALL_SYMBOL * height]
    large = [piece for piece in on_top if piece.extent[1] > 0.5 * max(each.extent[1] for each in on_top)] or [whole]
    head = max(symbols, key=lambda piece: piece.hull_area) if symbols else min(large, key=lambda piece: piece.low[0])
    # Joined-up lettering is one long piece, whose first letter is at its start.
    across = head.extent[0] if head.extent[0] < 2 * head.extent[1] else head.extent[1]
    return Head(head.low[0], head.low[0] + across, math.sqrt(max(across, head.extent[1]) * head.extent[1]))


def best_seat(skyline: Floats, left: float, right: float, opening: float) -> Seat:
    """Try the hat at each tilt between `left` and `right`. It should sit high, snug, central and a little askew."""
    middle, top = (left + right) / 2, skyline[:, 1].min()
    lean = 1 if middle > skyline[:, 0].mean() - 0.1 * opening else -1
    points = skyline[:: max(1, int(len(skyline) * opening / (np.ptp(skyline[:, 0]) + 1e-9) / (4 * BINS)))]
    best = math.inf, Seat(middle, top, 0)
    for x in np.linspace(left, right, 25).tolist():
        anchor = points[np.abs(points[:, 0] - x).argmin()]
        for turn in TILTS.tolist():
            seat, gap = _resting(points, anchor, turn, opening)
            aside = abs(seat.x - middle) / max(right - left, opening)
            style = abs(abs(turn) - JAUNTY) + 0.06 * (turn * lean < 0) + 0.25 * (turn * (seat.x - middle) < 0) * aside
            best = min(best, (2.6 * gap + 0.55 * (seat.y - top) / opening + 2.2 * aside**2 + 0.5 * style, seat))
    return best[1]


def perch(skyline: Floats, x: float, turn: float, opening: float) -> Seat:
    """Return where a hat that falls at `x` with this turn first touches."""
    return _resting(skyline, skyline[np.abs(skyline[:, 0] - x).argmin()], turn, opening, 0.04)[0]


def _resting(points: Floats, anchor: Floats, turn: float, opening: float, sink: float = DEEPEST) -> tuple[Seat, float]:
    """Lower the hat along its own axis onto the anchor. Also return the mean gap under it, in openings."""
    along, down = np.array([math.cos(turn), math.sin(turn)]), np.array([-math.sin(turn), math.cos(turn)])
    across, depth = ((points - anchor) @ along) / opening, ((points - anchor) @ down) / opening
    under = np.abs(across) < 0.5
    depths = np.full(BINS, np.inf)
    np.minimum.at(depths, ((across[under] + 0.5) * BINS).astype(int).clip(0, BINS - 1), depth[under])
    level = min(depths.min() + sink, np.sort(depths)[-2] + 0.03)
    gaps = (depths - level).clip(0, WIDEST_GAP)
    # Held up on one side only, it would topple.
    lopsided = abs(gaps[: BINS // 2].mean() - gaps[BINS // 2 :].mean())
    x, y = (anchor + down * level * opening).tolist()
    return Seat(x, y, turn), float(gaps.mean() + 0.6 * lopsided)
