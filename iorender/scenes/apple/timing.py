"""The apple's timing: it hangs, trembles, falls, rests and, in a loop, grows again."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import count, islice, pairwise
from random import Random
from typing import NamedTuple

from iorender.config.values import MAX_SECONDS
from iorender.core.clock import ease, exact, nearest, tenths
from iorender.core.cues import Cue
from iorender.physics import ballistics, doodle
from iorender.scenes.apple.options import AppleOptions
from iorender.scenes.scene import Stage

RADIUS = 38
"""The drawn apple's radius, in the doodle's units. It is larger than life, so that it reads as an emoji."""
DROP = doodle.START[1] - doodle.GROUND
# Seconds on the grass, rocking upright included: longer beside artwork, where that is the picture to remember.
REST, REST_BESIDE_ARTWORK = 0.7, 1.9
RENEWAL = 1.1
STILL_AT_END = 0.15
# A loop takes one more round once it has room for this share of it.
LEAST_ROUND = 0.7
# Seconds in which the landing's jolt dies away, and in which a tilted apple rocks upright.
JOLT = 0.5
RIGHTING = 0.6
# However short the loop, this share of it is left for everything but the fall.
LEAST_BESIDES_FALL = 0.35
# The doodle's first landing, in its own units a tick, and a real one from 2 m.
HARD_DOODLE_LANDING = 31
HARD_REAL_LANDING = 6.3


class Pose(NamedTuple):
    """One state of the scene."""

    right: float = doodle.START[0]
    bottom: float = doodle.START[1]
    turn: float = 0
    squash: float = 0
    swing: float = 0
    """The angle of an apple that hangs from its stalk."""
    recoil: float = 0
    """The angle of the branch."""
    fallen: float = 1
    """The size of the first apple."""
    grown: float = 0
    """How far along the next one is."""
    landed: float = 0
    """Seconds since it first hit the ground, up to JOLT."""
    settled: float = 0
    """From 0 to 1 over the RIGHTING seconds after its path ends."""


class Timing:
    """The apple's pose at each tick, in as many rounds as fit the scene's length."""

    def __init__(self, stage: Stage, options: AppleOptions) -> None:
        seconds = stage.seconds
        random = Random(f"{stage.seed}/apple")
        self.phase = 1 if random.random() < 0.5 else -1
        real = options.physics == "real"
        self.tick_rate = ballistics.TICK_RATE if real else doodle.TICK_RATE
        self.path, self.impacts = _real_path(options, random) if real else _doodle_path()

        falling = len(self.path) / self.tick_rate
        rest = REST_BESIDE_ARTWORK if stage.artwork else REST
        besides_fall = options.wait + rest + (RENEWAL + STILL_AT_END if stage.loop else 0)
        natural = min(Fraction(MAX_SECONDS), tenths(falling + besides_fall))
        self.seconds = seconds or natural
        rounds = max(1, int(self.seconds / natural + 1 - LEAST_ROUND)) if stage.loop else 1
        self.round_seconds = self.seconds / rounds
        self.starts = [nearest(self.round_seconds * index * self.tick_rate) for index in range(rounds)]
        """The tick on which each round opens."""
        length = float(self.round_seconds)
        # Only a loop is hurried to fit; without one, a short duration just stops early.
        hurried = stage.loop and seconds is not None
        self.speed = max(1.0, falling / (length * (1 - LEAST_BESIDES_FALL))) if hurried else 1.0
        share = min(1.0, (length - falling / self.speed) / besides_fall) if hurried else 1.0
        self.release = nearest(exact(options.wait * share) * self.tick_rate)
        self.renewal = RENEWAL * share
        self.renewed = length - min(STILL_AT_END, length * LEAST_BESIDES_FALL / 5) if stage.loop else math.inf

    def poses(self) -> Iterator[Pose]:
        for start, end in pairwise(self.starts):
            yield from islice(self._round(), end - start)
        yield from self._round()

    def cues(self) -> list[Cue]:
        return [
            Cue((start + self.release + (tick + 1) / self.speed) / self.tick_rate, "thud", min(1.2, force))
            for start in self.starts
            for tick, force in self.impacts.items()
        ]

    def upright_turn(self, pose: Pose) -> float:
        """The turn to draw so that it ends the right way up: whole somersaults, or else a tilt that rocks back."""
        last = self.path[-1].turn
        if somersaults := round(last / math.tau):
            return pose.turn * somersaults * math.tau / last
        return pose.turn * math.cos(1.5 * math.pi * pose.settled) * (1 - ease(pose.settled))

    def _round(self) -> Iterator[Pose]:
        landing, stop = (
            ticks / self.speed / self.tick_rate for ticks in (min(self.impacts, default=math.inf) + 1, len(self.path))
        )
        for tick in count():
            time = tick / self.tick_rate
            if tick <= self.release:
                yield Pose(swing=self._tremble(time))
                continue
            pose = self.path[min(len(self.path), round((tick - self.release) * self.speed)) - 1]
            since = time - self.release / self.tick_rate
            renewal = min(1.0, max(0.0, 1 - (self.renewed - time) / self.renewal))
            # Relieved of its load, the branch springs up and rings down.
            recoil = 0.045 * math.sin(since * 17) * (1 - ease(since / 0.9)) ** 2 * (1 - ease(renewal))
            yield pose._replace(
                recoil=recoil,
                fallen=1 - ease(renewal / 0.4),
                grown=renewal,
                landed=min(JOLT, max(0.0, since - landing)),
                settled=min(1.0, max(0.0, (since - stop) / RIGHTING)),
            )

    def _tremble(self, time: float) -> float:
        """A first shiver, a pause, then a harder one that ends in the fall."""
        wait = self.release / self.tick_rate
        if not wait:
            return 0
        first = math.sin(math.pi * min(1.0, max(0.0, (time / wait - 0.08) / 0.36))) ** 2
        second = ease((time / wait - 0.55) / 0.35) * (1 - ease((time - wait) / 0.06 + 1))
        return self.phase * (0.13 * round(first, 9) * math.sin(time * 15) + 0.17 * second * math.sin(time * 31))


def _doodle_path() -> tuple[list[Pose], dict[int, float]]:
    steps = list(doodle.fall())
    poses = [Pose(right, bottom, (doodle.START[0] - right) / RADIUS * 0.6) for right, bottom, _ in steps]
    impacts = {tick: step.impact / HARD_DOODLE_LANDING for tick, step in enumerate(steps) if step.impact}
    return _squashed(poses, impacts, doodle.TICK_RATE), impacts


def _real_path(apple: AppleOptions, random: Random) -> tuple[list[Pose], dict[int, float]]:
    """Return a simulated drop's poses, scaled to the doodle's height, and each impact's force by tick."""
    conditions = ballistics.Conditions(apple.gravity, apple.drag, apple.rebound, -0.15 - 0.06 * random.random())
    bodies = list(islice(ballistics.drop(apple.height, conditions), MAX_SECONDS * ballistics.TICK_RATE))
    scale = DROP / apple.height
    # The drawn apple is a bigger wheel, so it turns less over the same ground.
    gearing = ballistics.RADIUS * scale / RADIUS
    poses = [
        Pose(doodle.START[0] - body.x * scale, doodle.GROUND + body.height * scale, body.turn * gearing)
        for body in bodies
    ]
    impacts = {tick: body.impact / HARD_REAL_LANDING for tick, body in enumerate(bodies) if body.impact > 0.1}
    return _squashed(poses, impacts, ballistics.TICK_RATE), impacts


def _squashed(poses: list[Pose], impacts: dict[int, float], tick_rate: int) -> list[Pose]:
    span = round(0.075 * tick_rate)
    for tick, force in impacts.items():
        for after in range(min(span, len(poses) - 1 - tick)):
            poses[tick + after] = poses[tick + after]._replace(squash=0.24 * min(1, force) * (1 - after / span))
    return poses
