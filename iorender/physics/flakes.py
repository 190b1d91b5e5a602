"""Light things falling through air: gravity, drag, and a sideways lift that swings as they rock. y runs down."""

import math
from random import Random

import numpy as np

from iorender.core.frame import Floats
from iorender.physics.springs import TICK_RATE

GRAVITY = 3.0
"""In the units of `flutter`'s depth, per second squared."""
THROWN_DRAG = 4.2


def thrown(ages: Floats) -> Floats:
    """Return the share of its throw that a flake has covered at each age, against drag. Its fall adds to this."""
    return np.asarray(1 - np.exp(-THROWN_DRAG * ages))


def flutter(count: int, depth: float, speed: float, sway: float, variety: float, random: Random) -> Floats:
    """Return ticks × flakes × x, y, turn and roll, from the origin until all are below `depth`.

    `speed` is their mean terminal velocity, and `sway` the strength of the lift against their weight.
    `variety` is the share by which their speeds differ from the mean, and the strength of each one's own wind.
    """
    draws = np.array([[random.random() for _ in range(count)] for _ in range(6)])
    terminal = speed * (1 + variety * (2 * draws[0] - 1))
    rocking, rolling, turning = 2.5 + 3.5 * draws[1], 4 + 6 * draws[2], 7 * (draws[3] - 0.5)
    rock, roll = math.tau * draws[4], math.tau * draws[5]
    wind = speed * variety * (draws[3] + draws[4] - 1)
    position, velocity = np.zeros((2, count)), np.array([wind, terminal])
    rows: list[list[Floats]] = []
    tick = 1 / TICK_RATE
    while position[1].min() <= depth:
        time = len(rows) * tick
        rows.append([*position, turning * time + rock, rolling * time + roll])
        # Face down, a flake meets more air than on edge.
        drag = GRAVITY / terminal * (1 + 0.25 * sway * np.cos(2 * (rolling * time + roll)))
        force = np.array([sway * GRAVITY * np.sin(rocking * time + rock) + drag * wind, np.full(count, GRAVITY)])
        velocity = (velocity + force * tick) / (1 + drag * tick)
        position = position + velocity * tick
    return np.array(rows, np.float64).transpose(0, 2, 1)
