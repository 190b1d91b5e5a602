"""A shell's pattern of sparks, and a spark's outline. Places are complex numbers, with y down."""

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

Places = NDArray[np.complex128]
# As a share of a shell's radius: how far its sparks sink as they spread.
DROOP = 0.13


class Sparks(NamedTuple):
    """A row for each."""

    centres: Places
    reaches: Places
    """From the shell's centre to where it would end without gravity."""
    radii: Floats
    """The shell's."""
    tails: Floats
    """Its tail's length, as a share of its way."""
    widths: Floats
    colours: Indices
    times: Floats
    """When the shell bursts."""

    def at(self, spread: Floats) -> Places:
        """Return their places, this share of the way along their arcs."""
        return np.asarray(self.centres + self.reaches * spread + 1j * DROOP * self.radii * (spread**3 - 0.6))


def shell(centre: complex, radius: float, count: int, time: float, colours: Sequence[int], random: Random) -> Sparks:
    """Return rings of sparks that stay within the radius. `colours` are the outer rings', the inner and the core's."""
    rings = np.linspace(1, 0.3, max(2, round(math.sqrt(count) / 2.5)))
    ring = np.searchsorted(rings.cumsum() / rings.sum(), (np.arange(count) + 0.5) / count)
    members = np.bincount(ring)
    turns = (np.arange(count) - (members.cumsum() - members)[ring] + 0.5 * ring) / members[ring] + random.random()
    jitter = np.array([random.uniform(0.9, 1) for _ in ring])
    return Sparks(
        np.full(count, centre),
        0.9 * radius * rings[ring] * jitter * np.exp(2j * np.pi * turns),
        np.full(count, radius),
        (1.08 / len(rings) * (0.6 + 0.5 * rings[ring]) / rings[ring]).clip(max=0.7),
        (radius / math.sqrt(count) * (0.12 + 0.14 * rings[ring])).clip(0.7),
        np.array(colours)[np.where(ring == len(rings) - 1, 2, (2 * ring + 1) // len(rings) > 0)],
        np.full(count, time),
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
    chains, shown = np.stack([points.real, points.imag], axis=2), widths > 0.15
    return [Path.of(list(chains[shown & (colours == at)]), palette[at]) for at in np.unique(colours[shown]).tolist()]
