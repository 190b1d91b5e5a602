"""A scene that takes the artwork from rest through one round of motion, or brings it on or off."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import count
from typing import Any

import numpy as np

from iorender.artwork.figure import Figure
from iorender.core.clock import ease, tenths
from iorender.core.cues import Cue
from iorender.core.frame import Floats
from iorender.core.geometry import Box
from iorender.core.nodes import ARTWORK, Group, Node
from iorender.scenes.calm import calm_for
from iorender.scenes.figures.placing import colours_in_use, place_figure
from iorender.scenes.scene import Scene, Stage, State

# However short the scene, this share of it is rest, in which the logo can be read.
LEAST_REST = 0.2
# An outro ends with this long of nothing.
BLANK = 0.15
ARROW_SECONDS = 0.08
# The rest that is kept before a hold or an outro.
BRIEF_PAUSE = 0.2
# At a few frames a second: how long a key pose is held, and the most of a round that the poses take.
BEAT, MOST_POSED = Fraction(1, 2), Fraction(1, 3)
# At that rate, an intro and an outro each earn the scene this much more rest.
REST_FOR_TRANSITION = Fraction(7, 4)


class FigureScene(Scene):
    """The motion is simulated once, ahead. A state is the time within it, and comes round again in a long scene."""

    calms = needs_artwork = True
    slows = False
    lead = 0.15
    pause = 0.9
    """Seconds of rest before and after a round."""
    fade = 0.0
    """The share of an intro or outro over which the artwork fades."""
    key_poses: tuple[float, ...] = (0.25, 0.5, 0.75)
    transition_poses: tuple[float, ...] = (0.35, 0.6)
    """As shares of a round, and of an intro or outro: all that is shown of it at a few frames a second."""
    held_poses: Callable[[Stage, Any], Scene] | None = None
    """The stand-in at a few frames a second, for a scene whose own stills would look like a broken logo."""

    @classmethod
    def create(cls, stage: Stage, options: Any) -> Scene:
        if stage.stepped and cls.held_poses:
            return cls.held_poses(stage, options)
        return cls(stage, options)

    def __init__(self, stage: Stage, options: Any) -> None:
        self.stage, self.options = stage, options
        self.calm = calm_for(stage.motion)
        self.figure = stage.figure or self.place(self.calm.scale)
        if stage.artwork and stage.artwork.rule != "auto" and not self.figure.chosen:
            # Pieces that were found in another scene's pixels are not those that the user chose.
            whole = self.figure.whole
            self.figure = Figure(whole.image, whole.zoom, list, self.figure.exact_colours, chosen=True)
        self.bounds = self.figure.picture.box
        self.exact_colours = self.figure.exact_colours
        self.scene_colours = colours_in_use(stage)
        self.length = self.choreograph()
        if stage.stepped:
            self._schedule_poses()
        else:
            self._schedule()

    def place(self, scale: float) -> Figure:
        """Override this to leave room for the motion."""
        return place_figure(self.stage, scale=scale)

    @abstractmethod
    def choreograph(self) -> float:
        """Work out the motion for `stage.phase`, widen `bounds` to hold it, and return its length in seconds."""

    @abstractmethod
    def moving(self, time: float) -> Sequence[Node]:
        """The artwork at a moment of the motion."""

    def points(self, time: float) -> Floats:
        """The places of what is simulated, at a moment of the motion."""
        return self.figure.whole.centre[None]

    def key_times(self) -> Sequence[float]:
        """The moments of the motion that make good stills."""
        return [
            self.length * share for share in (self.key_poses if self.stage.phase == "main" else self.transition_poses)
        ]

    def sounds(self) -> list[Cue]:
        """Return the sounds of one round, timed from the start of the motion."""
        return []

    def simulate(self) -> Iterator[State]:
        for tick in count():
            time = tick / self.tick_rate
            if self.stage.phase == "main":
                moved = (time % self._slot - self._lead) * self._speed if time < self.seconds else 0
                moved = moved if 0 < moved < self.length else 0.0
            else:
                moved = min(max(time - self._lead, 0) * self._speed, self.length)
            yield np.array([self._key_pose_for(moved) if self.stage.stepped else moved])

    def interpolate(self, before: State, after: State, share: float) -> State:
        if self.stage.stepped:
            return before
        if after[0] >= before[0]:
            return before + (after - before) * share
        return np.asarray((before + (after + self.length - before) * share) % self.length)

    def draw(self, state: State) -> Sequence[Node]:
        time, phase = float(state[0]), self.stage.phase
        if 0 < time < self.length:
            nodes, fade = (self.moving(time), self.fade) if self.stage.motion > 0 else ([self.figure.node], 1)
            shown = time / self.length if phase == "intro" else 1 - time / self.length
            return [Group(nodes, opacity=ease(shown / fade) if fade and phase != "main" else 1, id=ARTWORK)]
        return [] if phase == ("intro" if time <= 0 else "outro") else [self.figure.node]

    def sample_times(self) -> list[Fraction]:
        poses = len(self.key_times())
        shares = [(pose + 0.25) / poses for pose in range(poses)] if self.stage.stepped else [0.15, 0.35, 0.55, 0.8]
        moments = (self._lead + self.length / self._speed * share for share in shares)
        return [Fraction(0), *(Fraction(round(moment * 100), 100) for moment in moments if moment < self.seconds)]

    def record(self, state: State) -> dict[str, object]:
        return {"points": self.points(float(state[0])).round(3).tolist()}

    def forces(self, state: State) -> tuple[Floats, Floats]:
        """Each point, and an arrow for its velocity."""
        time, tick = float(state[0]), 1 / self.tick_rate
        points = self.points(time)
        return points, (points - self.points(max(0, time - tick))) * ARROW_SECONDS / tick

    def cues(self) -> list[Cue]:
        starts = np.arange(max(self._lead, 0), float(self.seconds), self._slot).tolist()
        return [cue._replace(time=start + cue.time / self._speed) for start in starts for cue in self.sounds()]

    def pan(self, x: float) -> float:
        """Return the stereo position of a sound at this x."""
        return float(np.clip(x / self.stage.size.width * 2 - 1, -1, 1)) * 0.6

    def widen_bounds(self, points: Floats, by: float = 2) -> None:
        flat = points.reshape(-1, 2)
        reached = Box.around(*(flat.min(axis=0) - by), *(flat.max(axis=0) + by))
        self.bounds = reached.union(self.figure.picture.box)

    def _key_pose_for(self, moved: float) -> float:
        """The key pose that stands for a moment of the motion."""
        keys = self.key_times()
        return keys[int(moved / self.length * len(keys))] if 0 < moved < self.length else moved

    def _schedule_poses(self) -> None:
        """Time the key poses, one to a beat. An intro or outro waits half a beat first."""
        stage, posed = self.stage, BEAT * len(self.key_times())
        if stage.phase == "main":
            natural = max(posed / MOST_POSED, Fraction(4)) + REST_FOR_TRANSITION * stage.transitions
            self.seconds = stage.seconds or natural
            slot = self.seconds / max(1, self.seconds // natural)
            lead, posed = min(2 * BEAT, slot / 4), min(posed, MOST_POSED * slot)
        else:
            natural = posed + (BEAT / 2 if stage.phase == "intro" else BEAT)
            self.seconds = slot = stage.seconds or natural
            lead, posed = BEAT / 2 * slot / natural, posed * slot / natural
        # Half a tick early, so that no frame falls just on a change of pose.
        self._slot, self._lead, self._speed = (
            float(slot),
            float(lead) - 0.5 / self.tick_rate,
            self.length / float(posed),
        )

    def _schedule(self) -> None:
        """Time the rounds. A longer scene has more; a shorter one gives up its rest, then hurries."""
        stage = self.stage
        main = stage.phase == "main"
        lead, pause = (self.lead, self.pause) if main else (0, BLANK * (stage.phase == "outro") + 0.02)
        moving = self.length / self.calm.speed
        round_seconds = tenths(lead + moving + pause + 0.05)
        if main and stage.followed:
            pause = min(pause, BRIEF_PAUSE)
        natural = tenths(lead + moving + pause + 0.05)
        self.seconds = stage.seconds or natural
        self.shortest = tenths(lead + moving + pause / 3)
        fitted = self.seconds if stage.loop or not main else max(self.seconds, natural)
        self._slot = float(fitted) / (max(1, int(fitted / round_seconds + 0.15)) if main else 1)
        self._lead = min(lead, self._slot / 20)
        most = self._slot - self._lead - min(pause, LEAST_REST * self._slot)
        self._speed = self.length / (min(moving, most) if self.pause else self._slot)
