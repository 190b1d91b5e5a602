"""A real apple, in metres and seconds: it falls through air, bounces, spins and rolls to a stop."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

TICK_RATE = 120
RADIUS = 0.04
MASS = 0.18
# A solid ball's moment of inertia, as a share of mass × radius².
INERTIA = 0.4
DRAG_COEFFICIENT = 0.47
AIR_DENSITY = 1.225
GRIP = 0.6
# As a share of its weight, on short grass.
ROLLING_RESISTANCE = 0.09


@dataclass(frozen=True)
class Conditions:
    gravity: float
    air: float
    """Density, with 1 for sea level."""
    rebound: float
    lump: float
    """How far to one side of its centre the apple first touches, in radii."""

    @property
    def drag(self) -> float:
        """Deceleration for each unit of speed squared."""
        return self.air * AIR_DENSITY * DRAG_COEFFICIENT * math.pi * RADIUS**2 / (2 * MASS)


class Body(NamedTuple):
    """`height` is of its underside. Positive spin rolls it towards positive x."""

    x: float
    height: float
    vx: float = 0
    vy: float = 0
    turn: float = 0
    spin: float = 0
    impact: float = 0
    """The speed at which it met the ground on this tick; else 0."""


def drop(height: float, conditions: Conditions) -> Iterator[Body]:
    """Yield the body after each tick, until it rests."""
    tick = 1 / TICK_RATE
    body, bounces = Body(0, height), 0
    while body.height > 0 or body.vy > 0:
        after = _fly(body, tick, conditions)
        if after.height < 0:
            early, late = 0.0, tick
            for _ in range(40):
                middle = (early + late) / 2
                early, late = (middle, late) if _fly(body, middle, conditions).height >= 0 else (early, middle)
            # Later contacts fall wherever the spin has brought the lump.
            lump = 0.4 * abs(conditions.lump) * math.sin(body.turn) if bounces else conditions.lump
            landed = _bounce(_fly(body, early, conditions)._replace(height=0), lump, conditions)
            # A bounce shorter than two ticks is dropped.
            hops = landed.vy > conditions.gravity * tick
            after = _fly(landed, tick - early, conditions) if hops else landed._replace(vy=0)
            after, bounces = after._replace(impact=landed.impact, height=max(0, after.height)), bounces + 1
        body = after
        yield body
    yield from _roll(body, tick, conditions)


def _fly(body: Body, seconds: float, conditions: Conditions) -> Body:
    """Advance the body by the midpoint rule, which is exact in a vacuum and in air can only lose energy."""
    speed = math.hypot(body.vx, body.vy)
    halfway = math.hypot(body.vx, body.vy - (conditions.gravity + conditions.drag * speed * body.vy) * seconds / 2)
    loss = conditions.drag * halfway * seconds / 2
    vx = body.vx * (1 - loss) / (1 + loss)
    vy = (body.vy * (1 - loss) - conditions.gravity * seconds) / (1 + loss)
    x, height = body.x + (body.vx + vx) / 2 * seconds, body.height + (body.vy + vy) / 2 * seconds
    return Body(x, height, vx, vy, body.turn + body.spin * seconds, body.spin)


def _bounce(body: Body, lump: float, conditions: Conditions) -> Body:
    """Return the body after a bounce. Landing off centre makes spin, and friction turns some into sideways speed."""
    rim = RADIUS * body.spin
    closing = -(body.vy + lump * rim)
    if closing <= 0:
        lump, closing = 0, -body.vy
    impulse = (1 + conditions.rebound) * closing / (1 + lump**2 / INERTIA)
    rim += lump * impulse / INERTIA
    grip = (rim - body.vx) / (1 + 1 / INERTIA)
    grip = max(-GRIP * impulse, min(GRIP * impulse, grip))
    return body._replace(vx=body.vx + grip, vy=body.vy + impulse, spin=(rim - grip / INERTIA) / RADIUS, impact=-body.vy)


def _roll(body: Body, tick: float, conditions: Conditions) -> Iterator[Body]:
    speed = (body.vx + INERTIA * RADIUS * body.spin) / (1 + INERTIA)
    while speed:
        slower = abs(speed) - (ROLLING_RESISTANCE * conditions.gravity + conditions.drag * speed**2) * tick
        after = math.copysign(max(0, slower), speed)
        travel, speed = (speed + after) / 2 * tick, after
        body = Body(body.x + travel, 0, speed, 0, body.turn + travel / RADIUS, speed / RADIUS)
        yield body
