"""The paths of a melt's drops.

Places are complex numbers, from the artwork's centre. `along` is a column of moments, from 0 to 1 over a round, and
`radius` is a typical drop's.
"""

import math

import numpy as np

from iorender.core.clock import eased
from iorender.core.frame import Floats

# The least distance between two drops' centres, against the sum of their radii.
CLOSEST = 1.25


def swirl(homes: Floats, along: Floats, draws: Floats, radius: float, strength: float) -> Floats:
    """Return an emblem's drops' places, as they swing part way round it and back; a whole turn would flash."""
    out = eased(along / 0.2) * eased((0.98 - along) / 0.2)
    inner = 1 - np.abs(homes) / max(np.abs(homes).max(), 1)
    swing = np.sin(np.pi * along) ** 2
    # They draw together halfway, the inner ones running ahead.
    spread = 1 + strength * (0.4 * out - 0.25 * swing**4)
    own = np.exp(1j * _sides(homes, radius) * 1.5 * math.tau * (along + draws[1]))
    return np.asarray(
        homes * spread * np.exp(1j * (strength * (1.7 + 1.2 * inner) * swing))
        + strength * radius * (0.7 + 0.5 * draws[0]) * out * own
    )


def braid(homes: Floats, along: Floats, draws: Floats, radius: float, strength: float) -> tuple[Floats, Floats]:
    """Return a word's drops' places in two twisting strands, and how near the front each is, from -1 to 1."""
    out = eased(along / 0.07) * eased((0.98 - along) / 0.07)
    # Along the word, whichever way it runs.
    heading = 1 if np.ptp(homes.real) >= np.ptp(homes.imag) else 1j
    line = np.asarray(homes / heading)
    place = (line.real - line.real.min()) / max(float(np.ptp(line.real)), 1)
    # The strands change sides once. A whole turn would flash.
    twist = math.pi * eased((along - 0.12 - 0.3 * place) / 0.44)
    # Neighbours start on opposite sides of the line, or a word would set into one long bar.
    sides = _sides(line, radius)
    across, depths = sides * np.cos(twist), sides * np.sin(twist)
    reach = strength * radius * (2.1 + 0.4 * draws[0])
    strands = line.real * 1.04 + 0.25 * reach * depths + 1j * (0.3 * line.imag + reach * across)
    return np.asarray((line + (strands - line) * out) * heading), np.asarray(depths)


def pushed_apart(places: Floats, radii: Floats) -> Floats:
    """Return moments × drops, moved so that drops meet by a neck rather than sink into one lump."""
    least = CLOSEST * (radii[:, :, None] + radii[:, None])
    for _ in range(6):
        apart = places[:, :, None] - places[:, None]
        places = places + 0.4 * (apart * (least / np.abs(apart).clip(1e-6) - 1).clip(0)).sum(axis=2)
    return places


def _sides(homes: Floats, radius: float) -> Floats:
    """Return -1 and 1 by turns, from left to right. Of two neighbours, one that is clearly the higher gets -1."""
    order = np.argsort(homes.real, kind="stable")
    sides = np.where(np.argsort(order) % 2, 1.0, -1.0)
    pairs = order[: len(order) // 2 * 2].reshape(-1, 2)
    sides[pairs[homes.imag[pairs[:, 0]] > homes.imag[pairs[:, 1]] + 0.6 * radius]] *= -1
    return sides
