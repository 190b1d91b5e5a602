"""Points that slide along fixed rays, each on its own damped spring (the 2013 wobble)."""

import math
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from iorender.core.frame import Floats

TICK_RATE = 60


@dataclass(frozen=True)
class Ring:
    """Every spring of a figure; arrays have one row for each."""

    part: NDArray[np.intp]
    centre: Floats
    direction: Floats
    rest: Floats
    acceleration: Floats
    bounce: Floats
    length: Floats
    velocity: Floats

    def points(self, length: Floats) -> Floats:
        return self.centre + self.direction * length[:, None]

    def pull(self, length: Floats) -> Floats:
        return (self.rest - length) / self.acceleration


def ring_at_rest(
    outlines: list[Floats], acceleration: tuple[float, float], bounce: tuple[float, float], random: Random
) -> Ring:
    """Return a spring for each point of each part's outline, on a ray from the middle of that outline."""
    part = np.repeat(np.arange(len(outlines)), [len(outline) for outline in outlines])
    centre = np.array([outline.mean(axis=0) for outline in outlines])[part]
    rays = np.concatenate(outlines) - centre
    rest = np.hypot(*rays.T)
    draws = np.array([(random.random(), random.random()) for _ in part])
    return Ring(
        part=part,
        centre=centre,
        direction=rays / rest[:, None],
        rest=rest,
        acceleration=acceleration[0] + (acceleration[1] - acceleration[0]) * draws[:, 0],
        bounce=bounce[0] + (bounce[1] - bounce[0]) * draws[:, 1],
        length=rest,
        velocity=np.zeros_like(rest),
    )


def push(ring: Ring, part: int, at: tuple[float, float], reach: float, rule: Literal["home", "retro"]) -> Ring:
    """Throw one part's points outwards, those within `reach` of the tap furthest."""
    closeness = np.maximum(0, reach - np.hypot(*(ring.points(ring.length) - at).T))
    if rule == "home":
        length, velocity = ring.length + np.maximum(closeness, 20), ring.velocity + 10
    else:
        length, velocity = ring.length + np.maximum(4 * closeness, 100), np.minimum(ring.velocity + 10, 5)
    tapped = ring.part == part
    return replace(
        ring, length=np.where(tapped, length, ring.length), velocity=np.where(tapped, velocity, ring.velocity)
    )


def step(ring: Ring) -> Ring:
    """Advance every spring by one tick."""
    velocity = (ring.velocity + ring.pull(ring.length)) / ring.bounce
    # A point may reach the centre but never cross it.
    return replace(ring, velocity=velocity, length=np.maximum(ring.length + velocity, 0))


def seconds_to_fade(bounce: float, share: float) -> float:
    """Return how long a swing takes to shrink to `share` of itself. It loses a factor of √bounce a tick."""
    return math.inf if bounce <= 1 else -2 * math.log(share) / math.log(bounce) / TICK_RATE


def follow(targets: Floats, acceleration: float, bounce: float) -> Floats:
    """Return ticks × values that trail moving targets on damped springs, starting at rest on the first."""
    values, velocity = targets.copy(), np.zeros_like(targets[0])
    for tick in range(1, len(targets)):
        velocity = (velocity + (targets[tick] - values[tick - 1]) / acceleration) / bounce
        values[tick] = values[tick - 1] + velocity
    return values
