"""A body thrown up or dropped under gravity, that bounces to rest on a floor."""

import numpy as np

from iorender.core.frame import Floats
from iorender.physics.springs import TICK_RATE


def hop(height: float, speed: float, gravity: float, rebound: float) -> tuple[Floats, dict[int, float]]:
    """Return the height at the start and after each tick until it rests, and the speed of each landing, by tick."""
    heights, landings, tick = [height], {}, 1 / TICK_RATE
    while height > 0 or speed > 0:
        until_floor = (speed + (speed * speed + 2 * gravity * height) ** 0.5) / gravity
        flight = tick
        if until_floor <= tick:
            landings[len(heights)] = impact = gravity * until_floor - speed
            height, speed, flight = 0, impact * rebound, tick - until_floor
            # A bounce shorter than four ticks is dropped.
            if speed < 2 * gravity * tick:
                speed = flight = 0
        height, speed = height + speed * flight - gravity * flight * flight / 2, speed - gravity * flight
        heights.append(height)
    return np.array(heights), landings
