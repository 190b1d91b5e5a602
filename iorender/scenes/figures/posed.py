"""The artwork in one piece, in a few held poses: what stands in for a scene at a few frames a second."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from iorender.artwork.figure import Figure
from iorender.config.values import Table
from iorender.core.nodes import Group, Node, Transform
from iorender.scenes.figures.placing import limits_of, place_figure
from iorender.scenes.figures.scene import FigureScene
from iorender.scenes.scene import Stage

# As a share of the artwork's shorter side, the room that is left round it for its poses.
REACH = 0.14


class Pose(NamedTuple):
    """How the whole artwork stands, against how it rests."""

    lift: float = 0
    """How far it is raised, as a share of its shorter side."""
    turn: float = 0
    """Clockwise, in radians."""
    width: float = 1
    height: float = 1
    opacity: float = 1


@dataclass(frozen=True)
class HeldPoses:
    main: Sequence[Pose]
    intro: Sequence[Pose] = (Pose(opacity=0.35), Pose(opacity=0.7))
    outro: Sequence[Pose] = (Pose(opacity=0.7), Pose(opacity=0.35))

    def __call__(self, stage: Stage, options: Table) -> "Posed":
        return Posed(stage, options, getattr(self, stage.phase))


FADING = HeldPoses(main=(Pose(opacity=0.7), Pose(opacity=0.4)))


class Posed(FigureScene):
    """The motion's time counts poses: the first is held from 0 to 1."""

    def __init__(self, stage: Stage, options: Table, poses: Sequence[Pose]) -> None:
        self.poses = poses
        super().__init__(stage, options)

    def place(self, scale: float) -> Figure:
        return place_figure(self.stage, lambda extent: np.full(4, REACH * extent.min()), scale)

    def choreograph(self) -> float:
        whole, strength = self.figure.whole, getattr(self.options, "strength", 1) * self.calm.energy
        transforms = [self._transform(pose, strength) for pose in self.poses]
        self.pictures = [
            Group([whole.node], transform, pose.opacity) for pose, transform in zip(self.poses, transforms, strict=True)
        ]
        self.widen_bounds(np.array([transform.apply(whole.hull) for transform in transforms]))
        return len(self.poses)

    def key_times(self) -> list[float]:
        return [index + 0.5 for index in range(len(self.poses))]

    def moving(self, time: float) -> Sequence[Node]:
        return [self.pictures[int(time)]]

    def _transform(self, pose: Pose, strength: float) -> Transform:
        """Return the pose's transform, held back so that none of the artwork leaves the box."""
        whole, (low, high) = self.figure.whole, limits_of(self.stage)
        low, high = np.minimum(low, whole.low), np.maximum(high, whole.high)
        # Wide artwork turns less, as its ends would swing too far.
        turn = pose.turn * strength * min(1, 2 * whole.extent[1] / max(whole.extent[0], 1))
        shape = Transform.rotate(turn) @ Transform.scale(pose.width**strength, pose.height**strength)
        spans = np.ptp(shape.apply(whole.hull), axis=0)
        shrink = min(1, *((high - low).clip(1) / spans.clip(1)))
        shape = (Transform.scale(shrink) @ shape).about(*whole.centre)
        corners = shape.apply(whole.hull)
        shift = np.array([0, -pose.lift * strength * whole.extent.min()])
        return Transform.translate(*shift.clip(low - corners.min(axis=0), high - corners.max(axis=0))) @ shape
