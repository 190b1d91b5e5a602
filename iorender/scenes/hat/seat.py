"""Where on the artwork a person would put a hat."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from iorender.artwork.figure import Piece
from iorender.core.frame import Floats
from iorender.core.nodes import placing
from iorender.scenes.figures.roles import letter_heights

BINS = 12
TILTS = np.radians(np.arange(-36, 37, 6))
# A hat looks best about this far from upright.
JAUNTY = math.radians(13)
# As shares of its opening: how far it may come down over the ink, and the gap under it that counts as no support.
DEEPEST, WIDEST_GAP = 0.1, 0.3
# In openings: how far it comes down over a point, and the most that a point's sides fall from one bin to the next.
DEEPEST_POINT, STEEPEST = 0.5, 0.24
# It balances unless what it rests on spans this share of its opening.
STEADY = 0.7
# A symbol is the head if it is this tall against the whole.
TALL_SYMBOL = 0.55
# In openings: how far its brim hangs below its seat, and how far to each side nothing should be taller.
BRIM, ELBOW_ROOM = 0.14, 1
# With more misfit than this, it tries smaller sizes and other letters, each at a cost.
SNUG, SIZES, SHRINKING, OTHER_HEAD, MOST_OTHER_HEADS = 0.05, (1, 0.76), 0.9, 0.22, 4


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


def heads_of(pieces: Sequence[Piece], whole: Piece) -> list[Head]:
    """Return the likeliest head, then a name's first, last and tall letters.

    That is the symbol beside or above a name, or else a name's first letter, or else the whole.
    """
    (width, height), lines = whole.extent, letter_heights(pieces)
    on_top = [piece for piece in pieces if piece.low[1] < whole.low[1] + 0.4 * height]
    if not lines.any() and width < 2 * height:
        return [Head(whole.low[0], whole.high[0], math.sqrt(width * height))]
    symbols = [piece for piece in on_top if not lines[pieces.index(piece)] and piece.extent[1] > TALL_SYMBOL * height]
    large = [piece for piece in on_top if piece.extent[1] > 0.5 * max(each.extent[1] for each in on_top)] or [whole]
    head = max(symbols, key=lambda piece: piece.hull_area) if symbols else min(large, key=lambda piece: piece.low[0])
    letters = [piece for piece in on_top if lines[pieces.index(piece)]] if symbols else large
    row = sorted(letters, key=lambda each: each.high[0])
    # Nobody would put it on a small letter in the middle of a word.
    tall = [each for each in row if each.low[1] < min(one.low[1] for one in row) + 0.1 * each.extent[1]]
    others = [each for each in dict.fromkeys([*row[:1], *row[-1:], *tall]) if each is not head]
    return [_head(piece) for piece in (head, *others[:MOST_OTHER_HEADS])]


def _head(head: Piece) -> Head:
    # Joined-up lettering is one long piece, whose first letter is at its start.
    across = head.extent[0] if head.extent[0] < 2 * head.extent[1] else head.extent[1]
    return Head(head.low[0], head.low[0] + across, math.sqrt(max(across, head.extent[1]) * head.extent[1]))


def choose_seat(skyline: Floats, tries: Sequence[tuple[Head, float]], stroke: float) -> tuple[Seat, float]:
    """Return a seat and the hat's opening. `tries` are heads with an opening for each, the likeliest first."""
    found: list[tuple[float, Seat, float]] = []
    for number, (head, opening) in enumerate(tries):
        for share in SIZES:
            cost, misfit, seat = _best_seat(skyline, head, share * opening, stroke)
            if not found and misfit < SNUG:
                return seat, opening
            found.append((cost + SHRINKING * (1 - share) + OTHER_HEAD * math.sqrt(number), seat, share * opening))
    return min(found)[1:]


def _best_seat(skyline: Floats, head: Head, opening: float, stroke: float) -> tuple[float, float, Seat]:
    """Try the hat at each tilt along a head. It should sit high, snug, central and a little askew.

    Return the best seat, after its whole cost and its misfit.
    """
    left, right, size = head
    middle, top = (left + right) / 2, skyline[:, 1].min()
    crown = skyline[(skyline[:, 0] >= left) & (skyline[:, 0] <= right), 1].min(initial=skyline[:, 1].max())
    lean = 1 if middle > skyline[:, 0].mean() - 0.1 * opening else -1
    points = skyline[:: max(1, int(len(skyline) * opening / (np.ptp(skyline[:, 0]) + 1e-9) / (4 * BINS)))]
    # The brim hides no more than about half of a stroke.
    sink = float(np.clip(0.55 * stroke / opening - BRIM, -0.6 * BRIM, DEEPEST))
    best = math.inf, math.inf, Seat(middle, top, 0)
    for x in np.linspace(left, right, int(np.clip(9 * (right - left) / opening, 5, 25))).tolist():
        anchor = points[np.abs(points[:, 0] - x).argmin()]
        for turn in TILTS.tolist():
            seat, misfit = _resting(points, anchor, turn, opening, sink)
            aside = abs(seat.x - middle) / max(right - left, opening)
            lowness = (seat.y - crown) / opening + (crown - top) / max(opening, size)
            style = abs(abs(turn) - JAUNTY) + 0.06 * (turn * lean < 0) + 0.25 * (turn * (seat.x - middle) < 0) * aside
            cost = 3.2 * misfit + 0.55 * lowness + 1.8 * aside**2 + 0.5 * style
            best = min(best, (cost, misfit, seat))
    return best


def perch(skyline: Floats, x: float, turn: float, hull: Floats) -> Seat:
    """Return where a hat that falls at `x` with this turn first touches. `hull` is its outline about its seat."""
    x, y = skyline[np.abs(skyline[:, 0] - x).argmin()].tolist()
    return Seat(x, y - float(overlap(placing(1, (x, y), turn).apply(hull), skyline)), turn)


def overlap(corners: Floats, ink: Floats) -> Floats:
    """Return how far a polygon must rise to clear these points; below 0 if it is clear. Both may be given by tick."""
    start = corners[..., None, :]
    edge, offset = np.roll(corners, 1, axis=-2)[..., None, :] - start, ink[..., None, :, :] - start
    share = offset[..., 0] / (edge[..., 0] + 1e-9)
    depths = np.where((share >= 0) & (share <= 1), share * edge[..., 1] - offset[..., 1], -np.inf)
    return np.asarray(depths.max(axis=(-2, -1)))


def _resting(points: Floats, anchor: Floats, turn: float, opening: float, sink: float) -> tuple[Seat, float]:
    """Lower the hat along its own axis onto the anchor. Also return its misfit, in openings."""
    along, down = np.array([math.cos(turn), math.sin(turn)]), np.array([-math.sin(turn), math.cos(turn)])
    across, depth = ((points - anchor) @ along) / opening, ((points - anchor) @ down) / opening
    under = np.abs(across) < 0.5
    depths = np.full(BINS, np.inf)
    np.minimum.at(depths, ((across[under] + 0.5) * BINS).astype(int).clip(0, BINS - 1), depth[under])
    level = min(depths.min() + DEEPEST, np.sort(depths)[-2] + 0.03)
    swallowed = _point_height(depths)
    level, sink = level + swallowed, DEEPEST + swallowed if swallowed else sink
    gaps = (depths - level).clip(0, WIDEST_GAP)
    # Held up on one side only, it would topple.
    lopsided = abs(gaps[: BINS // 2].mean() - gaps[BINS // 2 :].mean())
    held = np.flatnonzero(gaps < 0.06)
    balancing = max(0, STEADY - (held[-1] - held[0] + 1) / BINS)
    # Beside something taller, it looks wedged in.
    wedged = min(WIDEST_GAP, level - depth[np.abs(across) < ELBOW_ROOM].min() - DEEPEST - swallowed)
    x, y = (anchor + down * min(level, depths.min() + sink) * opening).tolist()
    return Seat(x, y, turn), float(gaps.mean() + 0.6 * lopsided + 1.3 * max(0, wedged) + balancing + 0.1 * swallowed)


def _point_height(depths: Floats) -> float:
    """Return how much further the hat comes down over a point in its middle, until that fills most of its opening.

    It is 0 for a blunt top, and for a stem or a dot, which the hat would hide.
    """
    middle = depths[2:-2] - depths.min()
    height = float(max(middle[0], middle[-1]))
    if not 2 * DEEPEST < height < DEEPEST_POINT + DEEPEST or min(middle[0], middle[-1]) < height / 2:
        return 0
    return height - 1.5 * DEEPEST if np.isfinite(middle).all() and np.abs(np.diff(middle)).max() < STEEPEST else 0
