"""How artwork of one piece tumbles: a somersault, or a slip to the floor."""

import math
from typing import NamedTuple

import numpy as np

from iorender.artwork.figure import Piece
from iorender.core.frame import Floats
from iorender.physics import rigid
from iorender.physics.hops import hop
from iorender.physics.springs import TICK_RATE
from iorender.scenes.figures.calm import Calm, hung, replayed
from iorender.scenes.figures.pieces import AT_REST, TURN, X, Y, settled

# A somersault is in the air this long, and has come to rest by the second.
TOSS_TICKS, TOSSED_TICKS = 42, 92
# In seconds: how long one end takes to slip, and the wait until the other does.
SLIP_SECONDS, SLIP_BEAT = 0.27, 0.62
# In radians.
STEEPEST_LEAN, FURTHEST_ROLL = 0.6, 1.0
# An outline rolls if it fills this much of its circle.
ROUND = 0.78


class Stunt(NamedTuple):
    poses: Floats
    """Ticks × one piece × pose."""
    knocks: dict[int, float]
    """By tick, each one's force, up to 1."""
    key_ticks: list[float]


def somersault(piece: Piece, way: int, rise: float, rebound: float, hang: float) -> Stunt:
    """It lands where it stood, and rocks on its own outline until it is upright. `hang` is extra seconds in the air."""
    fall = rigid.toss(TOSS_TICKS, TOSSED_TICKS, rebound**0.55, way * math.tau)
    _, heights, turns = fall.poses[:, 0].T
    poses = np.tile(AT_REST, (len(heights), 1, 1))
    poses[:, 0, Y] = -rise * heights / heights.min()
    rocking, level = poses[TOSS_TICKS:, 0], _lowest(piece, np.zeros(1))
    rocking[:, TURN] = turns[TOSS_TICKS:] - way * math.tau
    rocking[:, Y] = np.minimum(rocking[:, Y], level - _lowest(piece, rocking[:, TURN]))
    rocking[:, X] = rocking[:, TURN] * level / 2
    shown = hung(len(poses), TOSS_TICKS / 2, hang * TICK_RATE)
    poses, aloft = replayed(settled(poses), shown), round(shown[TOSS_TICKS])
    # It turns steadily, through the hang too.
    poses[:, 0, TURN] += way * math.tau * np.minimum(np.arange(len(poses)) / aloft, 1)
    knocks = {round(shown[tick]): force for tick, _, force in fall.knocks()}
    return Stunt(poses, knocks, [0.11 * aloft, 0.89 * aloft])


def slip(piece: Piece, way: int, room: Floats, strength: float, rebound: float, calm: Calm) -> Stunt:
    """Like a sign that has lost a nail, one end swings to the floor. Then the other falls, or a round piece rolls.

    `room` is the distance from its centre to the wall that it goes towards, and to the floor.
    """
    wall, floor = room
    leans = way * np.linspace(0, min(1, strength) * STEEPEST_LEAN, 50)
    sagging = 0.45 * piece.extent[0] * np.abs(np.sin(leans)) + _lowest(piece, leans)
    lean = leans[sagging <= max(floor, sagging[0])][-1]
    swing, landings = hop(1, 0, 2 / SLIP_SECONDS**2, rebound)
    beat = max(len(swing), round((SLIP_BEAT + calm.hang / 2) * TICK_RATE))
    fallen = 1 - np.pad(swing, (0, 2 * beat - len(swing)))
    knocks = {tick: speed / max(landings.values()) for tick, speed in list(landings.items())[:2]}

    poses, radius = np.tile(AT_REST, (2 * beat, 1)), piece.circle[1]
    if piece.hull_area > ROUND * math.pi * radius**2:
        roll = way * min(FURTHEST_ROLL * strength * (1 - 0.6 * calm.poise), max(0, wall / radius - 1))
        rolling = (np.arange(2 * beat) - min(landings)).clip(0)
        rolled = roll * (1 - (1 - rolling / rolling[-1]) ** 2)
        poses[:, X], poses[:, TURN] = rolled * radius, lean * fallen + rolled
    else:
        poses[:, TURN] = lean * (fallen - np.pad(fallen[:beat], (beat, 0)))
        knocks |= {beat + tick: force for tick, force in knocks.items()}
    poses[:, Y] = fallen * (floor - _lowest(piece, poses[:, TURN]))
    return Stunt(poses[:, None], knocks, [beat - 1, 2 * beat - 1])


def _lowest(piece: Piece, turns: Floats) -> Floats:
    """How far below its centre it reaches, at each of these turns."""
    x, y = (piece.hull - piece.centre).T
    return np.asarray((x * np.sin(turns[:, None]) + y * np.cos(turns[:, None])).max(axis=1))
