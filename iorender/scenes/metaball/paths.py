"""Where the balls start, and how their paths are brought round to close a loop."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from random import Random

import numpy as np

from iorender.core.clock import ease, exact, nearest
from iorender.core.frame import Floats
from iorender.physics.orbit import PULL, TICK_RATE, World
from iorender.scenes.metaball.options import Release

USUAL_SECONDS = 6
LONGEST_STEER = 3
STEERED_SHARE = 0.5
# A ball placed after the start swells into view, and in a loop shrinks away again.
SWELL_TICKS = 15
# Circling balls go in pairs, a large one and a small one.
PAIR_SIZES = ((1.1, 0.74), (0.92, 0.6), (1, 0.82))
# The angle of orbit between the two.
PAIR_ANGLE = 0.3
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


@dataclass(frozen=True)
class Ball:
    position: tuple[float, float]
    velocity: tuple[float, float] = (0, 0)
    tick: int = 0

    @staticmethod
    def released(release: Release) -> "Ball":
        return Ball(release.at, release.velocity, nearest(exact(release.time) * TICK_RATE))


def orbiting(world: World, number: int, seconds: float, random: Random) -> list[Ball]:
    """Balls on orbits that nearly repeat within the length, so that a loop needs little steering.

    They are spread evenly round the anchor, some near and some far, and go both ways so that they meet.
    """
    radius = _orbit_radius(seconds)
    start = math.tau * random.random()
    balls = []
    for index in range(number):
        turn = start + (index + 0.5 * random.random()) * math.tau / number
        far = (index * GOLDEN_ANGLE / math.tau + 0.15 * random.random()) % 1
        distance = radius * (0.7 + 0.55 * far)
        sideways = 0.3 + 0.55 * random.random()
        outwards = math.sqrt(max(0.0, 2 * (1.35 - distance / radius) - sideways**2)) * (-1) ** (index // 2)
        balls.append(_launched(world, turn, distance, complex(outwards, sideways * (-1) ** index), radius))
    return balls


def circling_sizes(number: int, random: Random) -> list[float]:
    return [PAIR_SIZES[ball // 2 % len(PAIR_SIZES)][ball % 2] * random.uniform(0.95, 1.05) for ball in range(number)]


def circling(world: World, opening: float, number: int, seconds: float, random: Random) -> list[Ball]:
    """Pairs of balls, evenly spaced round one circular orbit. The first pair opens at the angle `opening`."""
    radius, pairs = _orbit_radius(seconds), math.ceil(number / 2)
    start = opening + random.uniform(-0.04, 0.04)
    turns = (start + ball // 2 * math.tau / pairs + (0.5 - ball % 2) * PAIR_ANGLE for ball in range(number))
    return [_launched(world, turn, radius, 1j, radius) for turn in turns]


def _orbit_radius(seconds: float) -> float:
    """Return the radius of a circular orbit that goes round a whole number of times in this long."""
    rounds = max(1, round(seconds / USUAL_SECONDS))
    # Below about three seconds a whole orbit would be frantic, so steering takes over.
    period = max(seconds / rounds, 3)
    return PULL * (period / math.tau) ** 2


def _launched(world: World, turn: float, distance: float, velocity: complex, radius: float) -> Ball:
    """Return a ball. `velocity` is outwards and sideways, against the speed of a circular orbit of `radius`."""
    heading = complex(math.cos(turn), math.sin(turn))
    position = complex(*world.anchor) + heading * distance
    velocity = heading * (velocity * math.sqrt(PULL * radius))
    return Ball((position.real, position.imag), (velocity.real, velocity.imag))


def swinging(world: World, number: int, random: Random) -> list[Ball]:
    """Balls let go around the anchor with a sideways nudge, near enough that they reach no wall."""
    reach = np.minimum(0.85 * (world.far_walls - world.anchor), 2.4 * world.anchor_radius)
    start = 0.6 + 0.5 * random.random()
    balls = []
    for index in range(number):
        turn = start + (index + 0.3 * random.random()) * math.tau / number
        x, y = (world.anchor + reach * (math.cos(turn), math.sin(turn)) * (1 - 0.12 * (index % 3))).tolist()
        nudge = reach * (-math.sin(turn), math.cos(turn)) * (0.2 + 0.15 * random.random()) * (-1) ** index
        balls.append(Ball((x, y), (float(nudge[0]), float(nudge[1]))))
    return balls


def travel(world: World, balls: Sequence[Ball], loop_seconds: Fraction | None) -> Iterator[Floats]:
    """Rows of x, y and size for the opening and then each tick. A ball not yet released has size 0.

    A loop blends each path into the one that would have led up to its opening position and velocity.
    """
    positions = np.array([ball.position for ball in balls], np.float64).reshape(-1, 2)
    velocities = np.array([ball.velocity for ball in balls], np.float64).reshape(-1, 2)
    released = np.array([ball.tick for ball in balls], np.float64).reshape(-1, 1)
    latecomer = released > 0
    end = math.inf if loop_seconds is None else float(loop_seconds) * TICK_RATE
    steer = min(LONGEST_STEER * TICK_RATE, end * STEERED_SHARE)
    lead_in = [] if loop_seconds is None else _lead_in(world, positions, velocities, math.ceil(steer) + 2)

    for tick in count():
        left = end - tick
        shown, size = positions, np.where(latecomer, ((tick - released) / SWELL_TICKS).clip(0, 1), 1)
        if left < steer:
            behind = max(left, -1)
            whole = max(0, math.floor(behind))
            target = lead_in[whole] + (lead_in[whole + 1] - lead_in[whole]) * (behind - whole)
            shown = np.where(latecomer, positions, positions + (target - positions) * ease(1 - left / steer))
            size = np.where(latecomer, size * ease((left - 2) / (2 * SWELL_TICKS)), size)
        yield np.hstack([shown, np.where((size == 0) & (tick > released), 1e-9, size)])
        moved, faster = world.step(positions, velocities)
        free = released <= tick
        positions, velocities = np.where(free, moved, positions), np.where(free, faster, velocities)


def _lead_in(world: World, positions: Floats, velocities: Floats, ticks: int) -> list[Floats]:
    """Where each ball was 0, 1, 2… ticks before the opening."""
    past, velocities = [positions], -velocities
    for _ in range(ticks):
        positions, velocities = world.step(positions, velocities)
        past.append(positions)
    return past
