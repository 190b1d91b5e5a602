"""The patterns of a shell and a fountain, and a spark's outline. Places are complex numbers, with y down."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from iorender.core.colour import Colour
from iorender.core.frame import Floats
from iorender.core.nodes import Path
from iorender.core.palette import Indices
from iorender.core.paths import as_rows

Places = NDArray[np.complex128]
# As a share of a shell's radius: how far its sparks sink as they spread.
DROOP = 0.2
# In radians, how far a fountain fans out to each side.
FAN = 0.2


class Sparks(NamedTuple):
    """Many sparks. Each field is an array with an entry for every spark."""

    centres: Places
    reaches: Places
    """From where it starts to where it would end without gravity."""
    droops: Floats
    """How far gravity has pulled it down by then."""
    ranks: Floats
    """How far out it ends among its fellows, up to 1."""
    tails: Floats
    """Its tail's length, as a share of its way."""
    widths: Floats
    colours: Indices
    times: Floats
    """When it starts."""

    def at(self, spread: Floats) -> Places:
        """Return their places, this share of the way along their arcs."""
        return np.asarray(self.centres + self.reaches * spread + 1j * self.droops * spread**3)


def shell(centre: complex, radius: float, count: int, time: float, colours: Sequence[int], random: Random) -> Sparks:
    """Return rings of sparks that stay within the radius. `colours` are the outer rings', the inner and the glitter's.

    The outermost ring is of dots, and the others are of streaks.
    """
    rings = np.append(1, np.linspace(0.9, 0.33, max(2, round(math.sqrt(count) / 3.4))))
    shares = np.append(0.75, rings[1:])
    ring = np.searchsorted(shares.cumsum() / shares.sum(), (np.arange(count) + 0.5) / count)
    members = np.bincount(ring)
    draws = np.array([[random.random() for _ in ring] for _ in range(2)])
    turns = (np.arange(count) - (members.cumsum() - members)[ring] + 0.5 * ring + 0.3 * draws[0]) / members[ring]
    ranks = rings[ring] * (1 - 0.12 * draws[1])
    return Sparks(
        np.full(count, centre - 0.75j * DROOP * radius),
        0.94 * radius * ranks * np.exp(2j * np.pi * (turns + random.random())),
        DROOP * radius * (0.4 + 0.6 * ranks),
        ranks,
        (1.5 / len(rings) / rings[ring] ** 0.7).clip(max=0.78) * (ring > 0),
        (radius / math.sqrt(count) * np.where(ring, 0.13 + 0.18 * ranks, 0.2)).clip(0.7),
        np.array(colours)[np.where(ring == 0, 2, 2 * ring > len(rings))],
        np.full(count, time),
    )


def fountain(foot: complex, height: float, count: int, time: float, colours: Sequence[int], random: Random) -> Sparks:
    """Return a plume of about this height, whose sparks arch outwards."""
    draws = np.array([[random.random() for _ in range(count)] for _ in range(2)])
    across, ranks = 2 * (np.arange(count) * 0.618034 % 1) - 1, np.linspace(1, 0.06, count) ** 0.6
    reaches = 1.3 * height * ranks * np.exp(1j * (FAN * across - np.pi / 2))
    is_glitter = draws[0] < 0.7 * ranks
    return Sparks(
        np.full(count, foot),
        reaches,
        height * ranks * (0.3 + 0.32 * across**2),
        ranks,
        (0.12 / ranks**1.3).clip(max=0.9) * ~is_glitter,
        (height / math.sqrt(count) * (0.045 + 0.065 * ranks * (0.5 + draws[1]))).clip(0.7),
        np.array(colours)[np.where(is_glitter, 2, draws[1] < 0.4)],
        time + 0.1 * (1 - ranks),
    )


def joined(shells: Sequence[Sparks]) -> Sparks:
    return Sparks(*(np.concatenate(column) for column in zip(*shells, strict=True)))


def comets(trail: Sequence[Places], widths: Floats, colours: Indices, palette: Sequence[Colour]) -> list[Path]:
    """Return a path for each colour. `trail` holds the heads, middles and tails. A spark with no tail is a dot."""
    head, middle, tail = trail
    length = np.abs(head - tail)
    ahead = np.exp(1j * np.angle(head - middle)) * widths
    aside, roundness = 1j * ahead, (2 - length / widths.clip(1e-6)).clip(0, 1)
    tail = np.where(length < widths, head - ahead, tail)
    waist = tail + (middle - tail) * 0.8 * (1 - roundness)
    neck, bulge = head - ahead * np.maximum(0.55, 0.25 * length / widths.clip(1e-6)), aside * (0.2 + 0.35 * roundness)
    nose = head + 1.33 * ahead
    side = [waist + bulge, neck + aside, head + aside, nose + aside]
    other = [nose - aside, head - aside, neck - aside, waist - bulge]
    points = np.stack([tail, *side, *other, tail], axis=1)
    chains, shown = as_rows(points), widths > 0.15
    return [Path.of(list(chains[shown & (colours == at)]), palette[at]) for at in np.unique(colours[shown]).tolist()]
