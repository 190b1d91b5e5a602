"""A scene whose pieces move without changing shape."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np

from iorender.artwork.figure import Piece
from iorender.core.clock import eased
from iorender.core.cues import Cue
from iorender.core.frame import Floats
from iorender.core.nodes import Group, Node, Transform, placing
from iorender.core.paths import as_rows
from iorender.physics.springs import TICK_RATE
from iorender.scenes.figures.placing import limits_of
from iorender.scenes.figures.scene import FigureScene
from iorender.scenes.scene import State

X, Y, TURN, SCALE = range(4)
AT_REST = np.array([0.0, 0, 0, 1])
SETTLING_TICKS = 14
# Of a fully calmed intro or outro: the share of its way that it goes, and of its time that it fades for.
PART_WAY, FADE = 0.36, 0.4


class PieceScene(FigureScene):
    """A pose is how far a piece has moved across and down, its clockwise turn and its scale."""

    def choreograph(self) -> float:
        self.pieces = self.parts()
        self.centres = np.array([piece.centre for piece in self.pieces])
        self.round_cues: list[Cue] = []
        self.keys: Sequence[float] = ()
        self.poses = self.move()
        if self.stage.phase == "main":
            self._confine()
        elif self.calm.poise == 1:
            # Coming or going passes every edge over every place. So it goes only part of the way, and fades.
            self.poses = AT_REST + (self.poses - AT_REST) * PART_WAY * self.calm.energy
            self.fade = FADE
        return (len(self.poses) - 1) / TICK_RATE

    def parts(self) -> list[Piece]:
        return self.figure.pieces

    @abstractmethod
    def move(self) -> Floats:
        """Ticks × pieces × pose, for `stage.phase`. Sounds go into `round_cues`, and key poses' times into `keys`."""

    def resting(self, seconds: float) -> Floats:
        """Return ticks × pieces × pose, all at rest for this long, to be filled in."""
        return np.tile(AT_REST, (round(seconds * TICK_RATE) + 1, len(self.pieces), 1))

    def moving(self, time: float) -> Sequence[Node]:
        return [
            Group([self.face(index, time)], self.transform(index, pose), id=f"piece {index + 1}")
            for index, pose in enumerate(at_time(self.poses, time).tolist())
        ]

    def face(self, index: int, time: float) -> Node:
        """Return the node that is drawn for a piece, before its pose is applied."""
        return self.pieces[index].node

    def transform(self, index: int, pose: Sequence[float]) -> Transform:
        x, y, turn, scale = pose
        return placing(max(scale, 0), (x, y), turn).about(*self.centres[index])

    def points(self, time: float) -> Floats:
        return np.asarray(self.centres + at_time(self.poses, time)[:, :TURN])

    def record(self, state: State) -> dict[str, object]:
        poses = at_time(self.poses, float(state[0])).round(5)
        return super().record(state) | {"turns": poses[:, TURN].tolist(), "scales": poses[:, SCALE].tolist()}

    def key_times(self) -> Sequence[float]:
        return self.keys or super().key_times()

    def sounds(self) -> list[Cue]:
        return self.round_cues

    def _confine(self) -> None:
        """Hold back any piece that would leave the box, and find the bounds."""
        low, high = limits_of(self.stage)
        reached = []
        for piece, poses in zip(self.pieces, self.poses.transpose(1, 0, 2), strict=True):
            least, most = np.minimum(low, piece.low), np.maximum(high, piece.high)
            corners = as_rows((piece.hull - piece.centre) @ (1, 1j) * np.exp(1j * poses[:, TURN, None]))
            spans = np.ptp(corners, axis=1).clip(1e-9)
            poses[:, SCALE] = np.minimum(poses[:, SCALE], ((most - least) / spans).min(axis=1))
            corners = corners * poses[:, SCALE, None, None] + piece.centre
            poses[:, :TURN] = poses[:, :TURN].clip(least - corners.min(axis=1), most - corners.max(axis=1))
            reached.append((corners + poses[:, None, :TURN]).reshape(-1, 2))
        self.widen_bounds(np.concatenate(reached))


def at_time(table: Floats, time: float) -> Floats:
    """Return a table's row for a moment, interpolated between its ticks."""
    position = min(max(time * TICK_RATE, 0), len(table) - 1)
    tick = min(int(position), len(table) - 2)
    return np.asarray(table[tick] + (table[tick + 1] - table[tick]) * (position - tick))


def clocks(seconds: float, delays: Floats) -> Floats:
    """Return ticks × pieces: the seconds since each one's delay ended, negative before that."""
    return np.arange(round(seconds * TICK_RATE) + 1)[:, None] / TICK_RATE - delays


def settled(poses: Floats) -> Floats:
    """Return the poses with the last of any swing damped away, so that they end exactly at rest."""
    left = eased(np.arange(len(poses))[::-1] / SETTLING_TICKS)
    return np.asarray(AT_REST + (poses - AT_REST) * left[:, None, None])
