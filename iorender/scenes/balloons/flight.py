"""The motion of pieces and their balloons, tick by tick: they fill, lift, pop, and the pieces bounce home."""

from collections.abc import Sequence
from random import Random

import numpy as np

from iorender.artwork.figure import Piece
from iorender.core.clock import eased
from iorender.core.frame import Floats
from iorender.core.paths import as_rows
from iorender.physics.hops import hop
from iorender.physics.springs import TICK_RATE, follow
from iorender.physics.tethers import float_up
from iorender.scenes.calm import Calm
from iorender.scenes.figures.order import ranks_of
from iorender.scenes.figures.roles import letter_heights
from iorender.scenes.figures.stacking import carried, clearances

# In seconds: when the balloons start to fill, the pieces to rise and the balloons to pop, and how long each wave takes.
FILL_AT, LIFT_AT, POP_AT = 0.1, 0.75, 3.0
FILL_WAVE, LIFT_WAVE, POP_WAVE = 0.55, 0.3, 0.85
FILL_SECONDS, LIFT_SECONDS, FALL_SECONDS = 0.4, 1.2, 0.34
LENGTH = POP_AT + POP_WAVE + 1.6
# Hairlines rebound less, or they would flash. Their strokes are thinner than this share of the artwork.
REBOUND, HAIRLINE_REBOUND, HAIRLINE = 0.4, 0.2, 0.012
# From the top of the artwork to a balloon's centre, in radii. Neighbours take them in turn.
TIERS = 2.75, 1.95
# A piece this many radii wide hangs from several points.
WIDE = 7


class Flight:
    def __init__(
        self,
        pieces: Sequence[Piece],
        whole: Piece,
        count: int,
        radius: float,
        lift: float,
        calm: Calm,
        random: Random,
    ) -> None:
        """`count` balloons of about `radius` lift the pieces by about `lift`. Every piece gets one at least."""
        self.clock = clock = np.arange(round(LENGTH * TICK_RATE) + 1)[:, None] / TICK_RATE
        self.centres = np.array([piece.centre for piece in pieces])
        self.owners, ties, leans = _tied(pieces, count, radius)
        order = np.linspace(0, 1, len(ties)) if len(ties) > 1 else np.array([0.5])
        draws = np.array([[random.random() for _ in ties] for _ in range(3)])
        self.fills, self.pops = FILL_AT + FILL_WAVE * order, POP_AT + POP_WAVE * order
        self.landings: list[tuple[float, int, float]] = []
        """The time, piece and speed of each, the first being 1."""
        self.poses = self._hang(pieces, whole, lift, calm, random)
        """Ticks × pieces × how far it has moved across and down, and its turn."""

        arms = (ties - self.centres[self.owners]) @ (1, 1j) * np.exp(1j * self.poses[:, self.owners, 2])
        self.anchors = self.centres[self.owners] + self.poses[:, self.owners, :2] + as_rows(arms)
        # Each swells past its size on a spring, and strains just before it bursts.
        filled = follow(eased((clock - self.fills) / FILL_SECONDS), 14, 1.3).clip(0)
        sizes = radius * (0.9 + 0.2 * draws[0]) * (1 + 0.12 * eased((clock - self.pops) / 0.08 + 1))
        self.radii = sizes * filled * (clock < self.pops)
        # A bunch fans out, and so must clear more of the artwork.
        reaches = radius * np.where(np.bincount(self.owners)[self.owners] > 1, 2.8, 1)
        skyline = np.array([_top_near(whole, *each) for each in zip(ties[:, 0], reaches, strict=True)])
        skyline = skyline.clip(max=ties[:, 1])
        tiers = np.resize(TIERS, len(ties)) + 0.3 * draws[1]
        lengths = ties[:, 1] - skyline + radius * tiers * eased((clock - self.fills) / (2 * FILL_SECONDS))
        lengths = np.maximum(lengths, ties[:, 1] - skyline + 1.3 * sizes * filled)
        breeze = 0.13 * calm.energy * np.sin(2.3 * clock + 2.5 * order + 1.5 * draws[2])
        self.places = float_up(
            np.column_stack([ties[:, 0], skyline]), self.anchors, lengths, self.radii, leans + breeze
        )
        """Ticks × balloons × the x and y of its centre."""
        strings = (self.places - self.anchors) @ (1j, -1)
        self.turns = follow(0.75 * np.angle(strings) * (self.radii > 0), 20, 1.25)

    def _hang(self, pieces: Sequence[Piece], whole: Piece, lift: float, calm: Calm, random: Random) -> Floats:
        clock, poses = self.clock[:, 0], np.zeros((len(self.clock), len(pieces), 3))
        ranks = ranks_of(self.centres[:, 0]) / max(1, len(pieces) - 1)
        rebound = calm.rebound * (HAIRLINE_REBOUND if whole.stroke < HAIRLINE * whole.extent.max() else REBOUND)
        phase, letters = random.uniform(0, 2 * np.pi), letter_heights(pieces)
        for index, (piece, rank) in enumerate(zip(pieces, ranks.tolist(), strict=True)):
            pops = self.pops[self.owners == index]
            left = (clock[:, None] < pops).mean(axis=1)
            risen = eased((clock - LIFT_AT - LIFT_WAVE * rank) / LIFT_SECONDS)
            wave = np.sin(2.4 * clock - 5 * rank + phase)
            # Neighbours bob by less than their own height, so that a word stays a word.
            bob = min(0.15 * lift, 0.11 * whole.extent[1]) * calm.energy
            height = follow(risen * (lift * (0.75 + 0.25 * left) + bob * wave), 22, 1.22).clip(0)
            # Letters, or the parts of a symbol, would look broken if they tilted apart.
            tilt = (
                min(0.1, 0.3 * lift / max(piece.extent[0], 1))
                * calm.energy
                * (not letters[index] and (letters == 0).sum() == 1)
            )
            # As its balloons go from the left, that side sags.
            turn = follow(risen * tilt * (np.cos(2.4 * clock - 5 * rank + phase) - (1 - left) * (left > 0)), 22, 1.22)
            drift = risen * (0.05 * (piece.centre[0] - whole.centre[0]) + 0.1 * lift * np.sin(1.7 * clock + phase))

            freed = int(np.searchsorted(clock, pops.max()))
            fall, landings = hop(height[freed], 0, 2 * max(lift, 1e-3) / FALL_SECONDS**2, rebound)
            height[freed:] = np.pad(fall, (0, len(clock)))[: len(clock) - freed]
            away = 1 - eased((clock - clock[freed]) * TICK_RATE / min(landings, default=1))
            poses[:, index] = np.column_stack([drift * away * calm.energy, -height, turn * away])
            hardest = max(landings.values(), default=1)
            self.landings += [(clock[freed] + at / TICK_RATE, index, speed / hardest) for at, speed in landings.items()]
        # Neighbouring letters pull on one another, as on a garland, so that a falling word is a wave and not a step.
        row = [index for index in np.argsort(ranks).tolist() if letters[index]]
        if len(row) > 2:
            padded = poses[:, [row[0], *row, row[-1]], 1]
            poses[:, row, 1] = 0.3 * padded[:, :-2] + 0.4 * padded[:, 1:-1] + 0.3 * padded[:, 2:]
        poses[..., 1] = carried(poses[..., 1], clearances(pieces, whole))
        return poses


def _tied(pieces: Sequence[Piece], count: int, radius: float) -> tuple[np.ndarray, Floats, Floats]:
    """Return, for each balloon from the left, its piece, the point that it is tied to and its lean."""
    shares = np.ones(len(pieces), int)
    claims = np.array([piece.extent[0] + 1e-6 for piece in pieces])
    for _ in range(count - len(pieces)):
        shares[(claims / (shares + 0.5)).argmax()] += 1
    rows = []
    for index, (piece, share) in enumerate(zip(pieces, shares.tolist(), strict=True)):
        is_wide = piece.extent[0] > WIDE * radius
        for along in (np.arange(share) - (share - 1) / 2).tolist():
            x, y = _tie(piece, piece.centre[0] + is_wide * along / share * piece.extent[0], radius)
            rows.append((x, 0 if is_wide else along * min(0.42, 2 / share), y, index))
    xs, leans, ys, owners = np.array(sorted(rows)).T
    return owners.astype(int), np.column_stack([xs, ys]), leans


def _tie(piece: Piece, x: float, radius: float) -> tuple[float, float]:
    """Return a point just inside the top of the piece's ink, near this column and as high as may be."""
    columns = np.flatnonzero(piece.solid.any(axis=0))
    if not len(columns):
        return x, piece.centre[1]
    xs = piece.low[0] + (columns + 0.5) / piece.zoom
    ys = piece.low[1] + piece.solid[:, columns].argmax(axis=0) / piece.zoom
    best = (np.abs(xs - x) + 0.6 * ys).argmin()
    return xs[best], ys[best] + min(0.3 * piece.stroke, 0.1 * radius)


def _top_near(whole: Piece, x: float, radius: float) -> float:
    """Return the highest row of ink within a radius of this column."""
    first, last = (max(0, round((x + way * radius - whole.low[0]) * whole.zoom)) for way in (-1, 1))
    rows = np.flatnonzero(whole.solid[:, first : last + 1].any(axis=1))
    return float(whole.low[1] + (rows[0] / whole.zoom if len(rows) else 0))
