"""The snow that lies on one of the artwork's ledges."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from iorender.artwork.figure import Piece
from iorender.core.colour import Colour
from iorender.core.frame import Floats
from iorender.core.nodes import Path
from iorender.core.paths import spline
from iorender.scenes.outline import Ledge, ledges

# As rise over run: snow slides off anything steeper, except at a summit.
STEEPEST = 1.25
# A thin line holds snow only this many times as deep as it is thick, or else this share of the usual depth.
ON_A_LINE, LEAST_DEPTH = 2.4, 0.62
# Under an overhang, snow needs this many depths of headroom, and lies this much thinner.
HEADROOM, SHELTERED = 1.7, 0.6
MOST_CAPS = 60
# The growth of the snow on the resting picture.
DUSTING = 0.42


class Cap(NamedTuple):
    ledge: Floats
    """Evenly spaced points along the edge that it lies on."""
    rise: Floats
    droop: Floats
    """At each point, how far the full cap stands above the edge, and hangs over the ink."""

    @property
    def depth(self) -> float:
        return float(self.rise.max())

    def outlines(self, sag: float) -> Floats:
        """Return its shape bare, dusted and full. `sag` lowers its full underside by a share of its depth."""
        x, y = self.ledge.T
        shapes = []
        # A dusting lies only on top, and leaves all of the ink showing.
        for growth, under in (1e-3, y), (DUSTING, y), (1, y + self.droop + sag * self.depth):
            over, bulge = y - self.rise * growth, 0.24 * self.depth * growth
            left, right = (x[0] - bulge, (over[0] + under[0]) / 2), (x[-1] + bulge, (over[-1] + under[-1]) / 2)
            shapes.append(spline(np.vstack([left, np.stack([x, over], 1), right, np.stack([x, under], 1)[::-1]])))
        return np.array(shapes)


class Drift:
    """Several caps that grow together, and are drawn as one."""

    def __init__(self, caps: Sequence[Cap]) -> None:
        self._breaks = tuple(accumulate(len(cap.outlines(0)[0]) for cap in caps[:-1]))
        self._depth = max(cap.depth for cap in caps)
        self._shaded, self._lit = (np.hstack([cap.outlines(sag) for cap in caps]) for sag in (0.1, -0.1))

    def paths(self, growth: float, snow: Colour, shade: Colour, edge: Colour, edge_width: float) -> list[Path]:
        """Return it at a growth from 0 to 1."""
        stage, share = (0, growth / DUSTING) if growth < DUSTING else (1, (growth - DUSTING) / (1 - DUSTING))
        shaded, lit = (each[stage] + (each[stage + 1] - each[stage]) * share for each in (self._shaded, self._lit))
        # Round a thin cap, a full edge would be all that showed.
        width = 2 * min(edge_width, 0.12 * self._depth) * growth**0.5
        rim = [Path(shaded, edge, width, breaks=self._breaks)] if edge_width else []
        return [*rim, Path(shaded, shade, breaks=self._breaks), Path(lit, snow, breaks=self._breaks)]


def caps_on(pieces: list[Piece], whole: Piece, depth: float, random: np.random.Generator) -> list[tuple[int, Cap]]:
    """Return the largest caps, each with the index of its piece."""
    found = [
        (index, _cap(shelf, min(depth, 0.42 * piece.extent.max()), random))
        for index, piece in enumerate(pieces)
        for ledge in ledges(piece, whole, 0.12 * min(depth, 3 * piece.stroke))
        for shelf in _shelves(ledge, min(depth, 0.42 * piece.extent.max()))
    ]
    return sorted(found, key=lambda each: -each[1].depth * np.ptp(each[1].ledge[:, 0]))[:MOST_CAPS]


def _shelves(ledge: Ledge, depth: float) -> Iterator[Ledge]:
    """Yield the stretches of a ledge that hold snow."""
    x, y = ledge.points.T
    span = max(1.0, depth / 4)
    slope = np.abs(np.interp(x + span, x, y) - np.interp(x - span, x, y)) / (2 * span)
    is_summit = (y < y.min() + 1.3 * depth) & np.isinf(ledge.headroom)
    holds = ((slope < STEEPEST) | is_summit) & (ledge.headroom > HEADROOM * depth)
    for start, stop in np.flatnonzero(np.diff(holds, prepend=False, append=False)).reshape(-1, 2).tolist():
        shelf = Ledge(*(column[start:stop] for column in ledge))
        is_top = is_summit[start:stop].any() and slope[start:stop].min() < STEEPEST
        if stop - start > 2 and x[stop - 1] - x[start] > (0.1 if is_top else 0.9) * depth:
            yield shelf


def _cap(shelf: Ledge, depth: float, random: np.random.Generator) -> Cap:
    x, y = shelf.points.T
    length = x[-1] - x[0]
    depth = min(
        depth,
        max(ON_A_LINE * float(np.median(shelf.thickness)), LEAST_DEPTH * depth),
        0.8 * length + 0.5,
        0.2 * length + 0.6 * depth,
    )
    depth *= 1 if np.isinf(shelf.headroom).mean() > 0.4 else SHELTERED
    along = np.linspace(x[0], x[-1], int(np.clip(length / (0.5 * depth), 4, 40)))
    level = np.interp(along, x, y)
    from_end = np.minimum(along - x[0], x[-1] - along)
    slope = np.abs(np.gradient(level, along))
    shoulder = 1 - (from_end / min(1.2 * depth, length / 2)).clip(0, 1)
    # Snow rounds off a peak, and fills a hollow.
    rounding = (level - np.convolve(np.pad(level, 1, "reflect", reflect_type="odd"), [1 / 3] * 3, "valid")) / depth
    mound = (0.9 - 0.3 * shoulder**2) / (1 + 0.1 * slope**2) + rounding.clip(-0.3, 0.3)
    phases = random.uniform(0, 2 * np.pi, 3)
    rise = depth * mound * (0.92 + 0.1 * np.sin(along / depth * 1.1 + phases[0]))
    scallops = 0.55 + 0.3 * np.sin(along / depth * 2.6 + phases[1]) + 0.15 * np.sin(along / depth * 1.2 + phases[2])
    droop = np.minimum(0.62 * depth, 0.27 * np.interp(along, x, shelf.thickness)) * scallops
    return Cap(np.stack([along, level], axis=1), rise, droop)
