"""Rigid bodies that fall, collide and pile up. y runs down."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pymunk

from iorender.core.frame import Floats
from iorender.physics.springs import TICK_RATE

STEPS_A_TICK = 4
GRAVITY = 1800
"""In units per second squared, for a world about 400 units high."""
FRICTION = 0.6
# Half a wall's thickness. A thin wall lets fast bodies through.
WALL = 500
# A righting spring's swing in radians a second, and its damping as a share of what would stop it swinging.
RIGHTING, RIGHTING_DAMPING = 11, 0.24
# The share of its spin that a tossed body keeps on landing.
SPIN_KEPT = 0.5
# The change of speed within a tick that can just be heard, and that sounds at full strength.
QUIETEST_KNOCK, LOUDEST_KNOCK = 130, 1100
Row = list[tuple[float, ...]]


class Body(NamedTuple):
    centre: Floats
    outlines: Sequence[Floats]
    """Convex polygons, relative to the centre, that make up its shape."""
    velocity: tuple[float, float]
    spin: float
    rights_itself: bool = False
    """Whether a spring keeps it from lying on its side or its head."""


class Fall(NamedTuple):
    poses: Floats
    """Ticks × bodies × the centre's x and y and the clockwise turn, the opening ones first."""
    jolts: Floats
    """Ticks × bodies: how sharply collisions changed each one's speed."""

    def knocks(self) -> list[tuple[int, int, float]]:
        """Return the tick, the body and the force of each impact that can be heard. A hard one is 1."""
        peaks = (self.jolts > QUIETEST_KNOCK) & (self.jolts > 2 * np.roll(self.jolts, 1, axis=0))
        return [(tick, body, self.jolts[tick, body] / LOUDEST_KNOCK) for tick, body in np.argwhere(peaks).tolist()]


def fall(bodies: Sequence[Body], walls: tuple[float, float, float, float] | None, ticks: int, rebound: float) -> Fall:
    """Simulate the bodies. `walls` are the left, top, right and bottom of a box that holds the bodies."""
    space = pymunk.Space()
    space.gravity, space.iterations = (0, GRAVITY), 20
    moving = [_add_body(space, body) for body in bodies]
    if walls:
        left, top, right, bottom = (np.array(walls) + WALL * np.array([-1, -1, 1, 1])).tolist()
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        space.add(*(pymunk.Segment(space.static_body, corners[at - 1], corners[at], WALL) for at in range(4)))
    for shape in space.shapes:
        # pymunk multiplies the coefficients of the two shapes that meet.
        shape.friction, shape.elasticity = FRICTION**0.5, rebound**0.5
    return _as_fall([_row(moving), *(_tick(space, moving) for _ in range(ticks))])


def toss(flight_ticks: int, ticks: int, rebound: float, turn: float) -> Fall:
    """Simulate one body tossed from the origin to land `turn` radians on. It rebounds, and rocks until upright."""
    space = pymunk.Space()
    space.gravity = 0, GRAVITY
    # A smooth ball, so that every shape lands alike.
    body = pymunk.Body(1, 1)
    ball, floor = pymunk.Circle(body, WALL), pymunk.Segment(space.static_body, (-1, 2 * WALL), (1, 2 * WALL), WALL)
    ball.elasticity, floor.elasticity = rebound, 1
    space.add(body, ball)
    seconds = flight_ticks / TICK_RATE
    body.velocity, body.angular_velocity = (0, -GRAVITY * seconds / 2), turn / seconds
    rows = [_row([body]), *(_tick(space, [body]) for _ in range(flight_ticks - 1))]
    space.add(floor)
    rows.append(_tick(space, [body]))
    body.angular_velocity *= SPIN_KEPT
    _add_righting_spring(space, body, round(turn / math.tau) * math.tau, RIGHTING)
    return _as_fall(rows + [_tick(space, [body]) for _ in range(ticks - flight_ticks)])


def _tick(space: pymunk.Space, bodies: Sequence[pymunk.Body]) -> Row:
    for _ in range(STEPS_A_TICK):
        space.step(1 / (TICK_RATE * STEPS_A_TICK))
    return _row(bodies)


def _row(bodies: Sequence[pymunk.Body]) -> Row:
    return [(*body.position, body.angle, *body.velocity) for body in bodies]


def _as_fall(rows: Sequence[Row]) -> Fall:
    table = np.array(rows)
    change = np.diff(table[..., 3:], axis=0) - (0, GRAVITY / TICK_RATE)
    return Fall(table[..., :3], np.pad(np.hypot(change[..., 0], change[..., 1]), ((1, 0), (0, 0))))


def _add_righting_spring(space: pymunk.Space, body: pymunk.Body, upright: float, swing: float) -> None:
    stiffness, damping = body.moment * swing**2, 2 * RIGHTING_DAMPING * body.moment * swing
    space.add(pymunk.DampedRotarySpring(body, space.static_body, upright, stiffness, damping))


def _add_body(space: pymunk.Space, given: Body) -> pymunk.Body:
    body = pymunk.Body()
    shapes = [pymunk.Poly(body, outline.tolist(), radius=0.3) for outline in given.outlines]
    area = sum(shape.area for shape in shapes)
    # With mass in proportion to area, a large piece would crush small ones through the floor.
    body.mass = area**0.5
    body.moment = sum(
        pymunk.moment_for_poly(body.mass * shape.area / area, shape.get_vertices(), radius=0.3) for shape in shapes
    )
    body.position, body.velocity, body.angular_velocity = tuple(given.centre), given.velocity, given.spin
    space.add(body, *shapes)
    if given.rights_itself:
        _add_righting_spring(space, body, 0, RIGHTING * 0.75)
    return body
