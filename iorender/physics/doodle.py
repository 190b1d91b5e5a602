"""The 2010 falling apple. Offsets are from the page's right and bottom, so larger is further left and higher."""

import math
from collections.abc import Iterator
from typing import NamedTuple

TICK_RATE = 40
START = (248.0, 46.0)
GROUND = -210


class Step(NamedTuple):
    right: float
    bottom: float
    impact: float
    """The speed at which it met the ground on this tick, in px a tick; else 0."""


def fall(start: tuple[float, float] = START) -> Iterator[Step]:
    """Yield each tick until it rests. Nothing holds it to the ground: only the usual start ends there."""
    right, bottom = start
    sideways, down = 0.0, 1.0
    while sideways or down:
        # The page read its own offsets back as whole numbers, so fractions show once and are lost.
        right, bottom = math.trunc(right) + sideways, math.trunc(bottom) - down
        impact = 0.0 if bottom > GROUND else max(down, 0)
        if bottom > GROUND:
            down += 2
        elif down > 9:
            sideways, down = 0.1 * down, -0.3 * down
        else:
            sideways = down = 0
        yield Step(right, bottom, impact)
    yield Step(math.trunc(right), math.trunc(bottom), 0)
