"""How artwork of one piece tumbles: a somersault, or a fall on to a corner."""

import math
from typing import NamedTuple

import numpy as np

from iorender.artwork.figure import Piece
from iorender.core.frame import Floats
from iorender.physics import rigid
from iorender.physics.hops import hop
from iorender.physics.springs import TICK_RATE
from iorender.scenes.calm import Calm, lingering_ticks, resampled
from iorender.scenes.figures.pieces import AT_REST, TURN, X, Y, settled

# A somersault is in the air this long, and has come to rest by the second.
TOSS_TICKS, TOSSED_TICKS = 42, 92
# In seconds, for one that topples: to fall to the floor, to stand on its corner, to tip over and to lie there.
FALL_SECONDS, TEETER_SECONDS, TIP_SECONDS, REST_SECONDS = 0.25, 0.1, 0.36, 0.36
# How high it leaps first, as a share of that fall.
LEAP = 0.6
# In radians: the most that it leans as it lands, and that a round piece rolls.
STEEPEST_LEAN, FURTHEST_ROLL = 0.6, 1.0
# An outline rolls if it fills this much of its circle.
ROUND = 0.78


class Stunt(NamedTuple):
    poses: Floats
    """Ticks × one piece × pose."""
    knocks: dict[int, float]
    """By tick, each one's force, up to 1."""


def somersault(piece: Piece, way: int, rise: float, rebound: float, hang: float) -> Stunt:
    """Return a toss that lands in place and rocks upright. `hang` is extra seconds in the air."""
    fall = rigid.toss(TOSS_TICKS, TOSSED_TICKS, rebound**0.55, way * math.tau)
    _, heights, turns = fall.poses[:, 0].T
    poses = np.tile(AT_REST, (len(heights), 1, 1))
    poses[:, 0, Y] = -rise * heights / heights.min()
    rocking, level = poses[TOSS_TICKS:, 0], _lowest(piece, np.zeros(1))
    rocking[:, TURN] = turns[TOSS_TICKS:] - way * math.tau
    rocking[:, Y] = np.minimum(rocking[:, Y], level - _lowest(piece, rocking[:, TURN]))
    rocking[:, X] = rocking[:, TURN] * level / 2
    shown = lingering_ticks(len(poses), TOSS_TICKS / 2, hang * TICK_RATE)
    poses, aloft = resampled(settled(poses), shown), round(shown[TOSS_TICKS])
    # It turns steadily, through the hang too.
    poses[:, 0, TURN] += way * math.tau * np.minimum(np.arange(len(poses)) / aloft, 1)
    knocks = {round(shown[tick]): force for tick, _, force in fall.knocks()}
    return Stunt(poses, knocks)


def topple(piece: Piece, way: int, room: Floats, strength: float, rebound: float, calm: Calm) -> Stunt:
    """Return a leap on to a corner and a fall flat, or a roll if it is round. Calmed, it does not leap.

    `room` is the distance from its centre to the wall that it goes towards, and to the floor.
    """
    wall, floor = room
    leans = way * np.linspace(0, min(1, strength) * STEEPEST_LEAN, 50)
    sagging = 0.1 * piece.extent[0] * np.abs(np.sin(leans)) + _lowest(piece, leans)
    lean = leans[sagging <= max(floor, sagging[0])][-1]
    gravity = 2 / FALL_SECONDS**2
    heights, landings = hop(1, math.sqrt(2 * gravity * LEAP * min(1, strength)) * (1 - calm.poise), gravity, rebound)
    # It tips slowly off its corner, and more slowly when calmed.
    tilts, slaps = hop(1, 0, 2 / (TIP_SECONDS + calm.hang) ** 2, rebound)
    landed = min(landings)
    tipping = landed + round(TEETER_SECONDS * TICK_RATE)
    ticks = max(len(heights), tipping + min(slaps) + round((REST_SECONDS + calm.hang / 2) * TICK_RATE))
    knocks = _knocks(landings, 0)

    poses, radius = np.tile(AT_REST, (ticks, 1)), piece.circle[1]
    leaning = lean * np.minimum(np.arange(ticks) / landed, 1) ** 1.5
    if piece.hull_area > ROUND * math.pi * radius**2:
        roll = way * min(FURTHEST_ROLL * strength * (1 - 0.6 * calm.poise), max(0, wall / radius - 1))
        rolled = roll * (1 - (1 - (np.arange(ticks) - landed).clip(0) / (ticks - landed)) ** 2)
        poses[:, X], poses[:, TURN] = rolled * radius, leaning + rolled
    else:
        poses[:, TURN] = leaning * np.interp(np.arange(ticks) - tipping, np.arange(len(tilts)), tilts)
        knocks |= {tick: force for tick, force in _knocks(slaps, tipping).items() if tick < ticks}
    above = np.pad(heights, (0, ticks - len(heights))) * (floor - _lowest(piece, np.zeros(1)))
    lowest = _lowest(piece, np.where(np.arange(ticks) < landed, 0, poses[:, TURN]))
    # On the way down it keeps to a parabola, which ends where its corner meets the floor.
    lowest[:landed] += (lowest[landed] - lowest[0]) * (np.arange(landed) / landed) ** 2
    poses[:, Y] = floor - lowest - above
    return Stunt(poses[:, None], knocks)


def _knocks(landings: dict[int, float], start: int) -> dict[int, float]:
    return {start + tick: speed / max(landings.values()) for tick, speed in list(landings.items())[:2]}


def _lowest(piece: Piece, turns: Floats) -> Floats:
    """How far below its centre it reaches, at each of these turns."""
    x, y = (piece.hull - piece.centre).T
    return np.asarray((x * np.sin(turns[:, None]) + y * np.cos(turns[:, None])).max(axis=1))
