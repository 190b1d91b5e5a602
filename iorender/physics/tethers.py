"""Balloons on strings, which float up and jostle one another. y runs down."""

import numpy as np
import pymunk

from iorender.core.frame import Floats
from iorender.physics.springs import TICK_RATE

STEPS_A_TICK = 2
# The world is scaled so that the largest balloon has this radius, and each is lifted at this acceleration.
USUAL_RADIUS, BUOYANCY = 40, 1500
# The share of its speed that the air leaves it after a second.
AIR = 0.02
# Balloons collide at this share of their radius, so that a bunch overlaps as one with depth does.
FIRMNESS = 0.8


def float_up(starts: Floats, anchors: Floats, lengths: Floats, radii: Floats, leans: Floats) -> Floats:
    """Return ticks × balloons × the x and y of each centre. All but `starts` have a row for each tick.

    Each is tied to its anchor by a string of that length, and pulls away at its lean from upright, in radians.
    One of no radius touches nothing.
    """
    scale = USUAL_RADIUS / max(float(radii.max()), 1e-6)
    space = pymunk.Space()
    space.damping = AIR
    tied = []
    for start, anchor in zip((starts * scale).tolist(), (anchors[0] * scale).tolist(), strict=True):
        body, hand = pymunk.Body(1, float("inf")), pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        body.position, hand.position = start, anchor
        skin, joint = pymunk.Circle(body, 1), pymunk.SlideJoint(hand, body, (0, 0), (0, 0), 0, 0)
        space.add(body, hand, skin, joint)
        tied.append((body, hand, skin, joint))
    pulls = BUOYANCY * np.stack([np.sin(leans), -np.cos(leans)], axis=2)
    rows = []
    tables = (table.tolist() for table in (anchors * scale, lengths * scale, radii * scale, pulls))
    for *strings, forces in zip(*tables, strict=True):
        for (_, hand, skin, joint), anchor, length, radius in zip(tied, *strings, strict=True):
            hand.velocity = (pymunk.Vec2d(*anchor) - hand.position) * TICK_RATE
            joint.max, skin.sensor = length, radius == 0
            skin.unsafe_set_radius(FIRMNESS * radius)
        for _ in range(STEPS_A_TICK):
            for (body, *_), pull in zip(tied, forces, strict=True):
                body.force = pull
            space.step(1 / (TICK_RATE * STEPS_A_TICK))
        rows.append([tuple(body.position) for body, *_ in tied])
    return np.asarray(np.array(rows) / scale)
