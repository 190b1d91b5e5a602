"""Discs that rain on sprung obstacles, heap up on a floor and drain away. Units are as in `rigid`."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pymunk

from iorender.core.frame import Floats
from iorender.physics.rigid import GRAVITY, WALL
from iorender.physics.springs import TICK_RATE

STEPS_A_TICK = 3
# The top speed in units a second, which keeps a disc from passing through an outline within a step.
FASTEST = 900
# The share of its spin that a disc keeps each tick, without which a heap would roll flat.
SPIN_KEPT = 0.9
# A disc that balances is nudged this often, by this many units a second.
TEETER_TICKS, NUDGE = 6, 45
# An obstacle's mass against an average disc's, its spring's swing in radians a second, and that spring's damping.
OBSTACLE_MASS, SWING, DAMPING = 7, 17, 0.3
# An outline smaller than this would pass for one of the discs, so they keep this many margins from it.
SMALL, SMALL_MARGINS = 60, 3
# In ticks: how long before the floor opens the obstacles crouch, and how long after it they let discs through.
CROUCH, RELEASE = 20, 24
# Shapes of one group do not collide.
FIXED = pymunk.ShapeFilter(group=1)


class Rain(NamedTuple):
    starts: Floats
    radii: Floats
    ticks: Sequence[int]
    """When each disc is let go."""
    spins: Floats


class Obstacle(NamedTuple):
    centre: Floats
    outlines: Sequence[Floats]
    """Closed polygons, relative to the centre."""


class Heap(NamedTuple):
    discs: Floats
    """Ticks × discs × x, y and clockwise turn."""
    dips: Floats
    """Ticks × obstacles: how far each has been pushed down."""


def heap(
    rain: Rain, obstacles: Sequence[Obstacle], floor: Floats, margin: float, shrug: float, opens: int, ticks: int
) -> Heap:
    """Simulate the rain. `floor` is a line from the left wall to the right, and discs keep `margin` from obstacles.

    At the tick `opens` the floor goes, and the obstacles jump by about `shrug` to throw off what lies on them.
    """
    space = pymunk.Space()
    space.gravity, space.iterations = (0, GRAVITY * 0.72), 12
    points = np.add(floor, (0, WALL)).tolist()
    ground = [pymunk.Segment(space.static_body, *pair, WALL) for pair in pairwise(points)]
    sides = floor[0, 0] - WALL, floor[-1, 0] + WALL
    walls = [pymunk.Segment(space.static_body, (x, -20 * WALL), (x, 20 * WALL), WALL) for x in sides]
    for shape in (*ground, *walls):
        shape.friction, shape.elasticity, shape.filter = 0.35, 0.6, FIXED
    space.add(*ground, *walls)
    sprung = [_add_obstacle(space, obstacle, margin) for obstacle in obstacles]
    bodies = [_disc(start, spin) for start, spin in zip(rain.starts.tolist(), rain.spins.tolist(), strict=True)]
    falling: list[pymunk.Body] = []
    discs, dips = np.zeros((ticks + 1, len(bodies), 3)), np.zeros((ticks + 1, len(sprung)))
    discs[..., :2] = rain.starts
    order = np.argsort(rain.ticks, kind="stable").tolist()
    for tick in range(1, ticks + 1):
        while len(falling) < len(order) and rain.ticks[index := order[len(falling)]] < tick:
            circle = pymunk.Circle(bodies[index], rain.radii[index])
            circle.mass, circle.friction, circle.elasticity = rain.radii[index] / rain.radii.mean(), 0.7, 0.55
            space.add(bodies[index], circle)
            falling.append(bodies[index])
        if tick == opens:
            space.remove(*ground)
        if tick == opens + RELEASE:
            space.remove(*(shape for body, _ in sprung for shape in body.shapes))
        crouch = (tick - opens + CROUCH) / CROUCH
        lift = -0.7 * crouch if 0 < crouch < 1 else 0.8 if 0 <= tick - opens < 6 else 0
        for _, spring in sprung:
            spring.rest_length = WALL + shrug * lift
        for _ in range(STEPS_A_TICK):
            space.step(1 / (TICK_RATE * STEPS_A_TICK))
        for index, body in zip(order, falling, strict=False):
            body.angular_velocity *= SPIN_KEPT
            if tick % TEETER_TICKS == 0:
                _topple(body)
            if tick < opens and (velocity := body.velocity).y > FASTEST:
                body.velocity = velocity.x, FASTEST
            discs[tick, index] = *body.position, body.angle
        dips[tick] = [body.position.y for body, _ in sprung]
    dips[1:] -= [obstacle.centre[1] for obstacle in obstacles]
    return Heap(discs, dips)


def _topple(body: pymunk.Body) -> None:
    """Nudge a disc that balances alone on a dome or a point, where a real one would roll off."""
    leans: list[float] = []
    body.each_arbiter(lambda touch: leans.append(-touch.normal.x))
    if len(leans) == 1 and abs(leans[0]) > 1e-3 and abs(body.velocity.x) < NUDGE:
        body.velocity += math.copysign(NUDGE, leans[0]), 0


def _disc(start: Sequence[float], spin: float) -> pymunk.Body:
    body = pymunk.Body()
    body.position, body.velocity, body.angular_velocity = (start[0], start[1]), (spin * 4, 120), spin
    return body


def _add_obstacle(space: pymunk.Space, obstacle: Obstacle, margin: float) -> tuple[pymunk.Body, pymunk.DampedSpring]:
    """Add a body that slides up and down on a spring, which already bears its own weight."""
    (x, y), ground = obstacle.centre.tolist(), space.static_body
    width = float(np.ptp(np.concatenate([*obstacle.outlines, [(0, 0)]])[:, 0]))
    mass = OBSTACLE_MASS * max(1, width / 50)
    body = pymunk.Body(mass, float("inf"))
    body.position = x, y
    stiffness = mass * SWING**2
    anchor = x, y + WALL - mass * space.gravity.y / stiffness
    spring = pymunk.DampedSpring(ground, body, anchor, (0, 0), WALL, stiffness, 2 * DAMPING * mass * SWING)
    space.add(body, spring, pymunk.GrooveJoint(ground, body, (x, y - WALL), (x, y + WALL), (0, 0)))
    for outline in obstacle.outlines:
        corners, clear = outline.tolist(), margin * (SMALL_MARGINS if np.ptp(outline, axis=0).max() < SMALL else 1)
        for index, corner in enumerate(corners):
            edge = pymunk.Segment(body, corners[index - 1], corner, clear)
            edge.friction, edge.elasticity, edge.filter = 0.9, 0.7, FIXED
            space.add(edge)
    return body, spring
