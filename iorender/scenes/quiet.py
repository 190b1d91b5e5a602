"""The quiet intros and outros, in which the artwork comes and goes in one piece."""

from abc import abstractmethod
from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from pydantic import Field

from iorender.artwork.figure import Figure
from iorender.config.values import Table
from iorender.core.clock import ease
from iorender.core.cues import Cue
from iorender.core.nodes import Group, Node, Transform
from iorender.scenes.figures.placing import place_figure
from iorender.scenes.figures.posed import FADING, HeldPoses, Pose
from iorender.scenes.figures.scene import FigureScene
from iorender.scenes.figures.wipe import WipeDirection, wipe_mask
from iorender.scenes.scene import State

LEAVE_SECONDS, ARRIVE_SECONDS = 0.8, 1.0
SAMPLES = 20
# How far it rises, as a share of its shorter side, and at most of its box's height.
RISE, HIGHEST_RISE = 0.45, 0.12


class Quiet(FigureScene):
    """An intro or outro that moves the artwork whole. As the main scene, it leaves and then arrives."""

    arrives = True
    pause = 3.4
    held_poses = FADING

    @abstractmethod
    def picture(self, progress: float, arriving: bool) -> Node:
        """Return the artwork at a share, from 0 to 1, of its way in or out."""

    def choreograph(self) -> float:
        self.leaving_seconds = 0 if self.stage.phase == "intro" else LEAVE_SECONDS
        return self.leaving_seconds + (0 if self.stage.phase == "outro" else ARRIVE_SECONDS)

    def moving(self, time: float) -> Sequence[Node]:
        return [self.picture(*self._progress(time))]

    def sample_times(self) -> list[Fraction]:
        """Return many moments, as a flat logo has no other source for the tints of a GIF's fade."""
        return [min(self.seconds, Fraction(2)) * step / SAMPLES for step in range(SAMPLES)]

    def record(self, state: State) -> dict[str, object]:
        progress, arriving = self._progress(float(state[0]))
        return super().record(state) | {"shown": round(progress if arriving else 1 - progress, 5)}

    def sounds(self) -> list[Cue]:
        return [Cue(0 if self.stage.phase == "outro" else self.leaving_seconds, "whoosh", 0.35)]

    def _progress(self, time: float) -> tuple[float, bool]:
        if time < self.leaving_seconds:
            return time / LEAVE_SECONDS, False
        return (time - self.leaving_seconds) / ARRIVE_SECONDS, True


class Fade(Quiet):
    def picture(self, progress: float, arriving: bool) -> Node:
        return Group([self.figure.node], opacity=ease(progress if arriving else 1 - progress))


class Rise(Quiet):
    held_poses = HeldPoses(
        main=(Pose(lift=0.07), Pose(lift=0.14)),
        intro=(Pose(lift=-0.25, opacity=0.4), Pose(lift=-0.08, opacity=0.8)),
        outro=(Pose(lift=0.08, opacity=0.8), Pose(lift=0.25, opacity=0.4)),
    )

    def place(self, scale: float) -> Figure:
        return place_figure(self.stage, lambda extent: np.array([0, 0.15, 0, 0.15]) * extent.min(), scale)

    def choreograph(self) -> float:
        whole, stage = self.figure.whole, self.stage
        box = stage.size.box if stage.phase == "main" else stage.canvas
        room = min(whole.low[1] - box.top, box.bottom - whole.high[1]) - 3
        wanted = min(RISE * whole.extent.min(), HIGHEST_RISE * stage.size.height) * self.calm.energy
        self.distance = float(max(0, min(wanted, room)))
        self.widen_bounds(np.array([whole.low - (0, self.distance), whole.high + np.array([0, self.distance])]))
        return super().choreograph()

    def picture(self, progress: float, arriving: bool) -> Node:
        # It slows into its place from below, and gathers speed as it leaves upwards.
        drop = (1 - progress) ** 3 if arriving else -(progress**2.5)
        opacity = ease(progress / 0.55) if arriving else ease((1 - progress) / 0.75)
        return Group([self.figure.node], Transform.translate(0, drop * self.distance), opacity)


class WipeOptions(Table):
    direction: WipeDirection = Field(default="right", description="The way that the edge goes.")


class Wipe(Quiet):
    Options = WipeOptions
    options: WipeOptions

    def picture(self, progress: float, arriving: bool) -> Node:
        mask = wipe_mask(self.figure.whole, self.options.direction, self.stage.background, progress, arriving)
        return Group([self.figure.node], clip=mask, id="arriving" if arriving else "leaving")
