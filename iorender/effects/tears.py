"""When the kill screen tears, and where."""

from bisect import bisect_right
from fractions import Fraction
from random import Random
from typing import NamedTuple

# A burst is a few jolts. With a second of calm after it, nothing changes often enough to flash.
JOLTS, JOLT_SECONDS = 3, Fraction(1, 10)
BURST_SECONDS = JOLTS * JOLT_SECONDS
SHORTEST_CALM = Fraction(1)
# Calm at each end of the clip, and on each side of the poster's moment.
CALM_MARGIN = Fraction(1, 4)
# The strength of each jolt of a burst.
FORCES = (0.75, 1.0, 0.6)


class Tear(NamedTuple):
    """A band of rows that slips sideways. All is in blocks."""

    top: int
    bottom: int
    slip: int
    split: int
    """How far the coloured ghosts stand out on each side."""
    streak: int
    """How far a streak flies off it, to the right if positive."""


class Bursts:
    def __init__(self, seconds: Fraction, rest: Fraction, seed: int) -> None:
        random = Random(f"{seed}/killscreen")
        self.starts: list[Fraction] = []
        start = CALM_MARGIN + Fraction(int(random.random() * 4), 20)
        # A loop's first burst follows its last.
        while start + BURST_SECONDS <= min(seconds - CALM_MARGIN, self._first_of_next_loop(seconds) - SHORTEST_CALM):
            if start - CALM_MARGIN < rest < start + BURST_SECONDS + CALM_MARGIN:
                start = rest + CALM_MARGIN
                continue
            self.starts.append(start)
            start += BURST_SECONDS + SHORTEST_CALM + Fraction(int(random.random() * 7), 20)

    def jolt(self, time: Fraction) -> int | None:
        """Return the number of the jolt at this moment, counted through the clip, or None between bursts."""
        burst = bisect_right(self.starts, time) - 1
        if burst < 0 or time - self.starts[burst] >= BURST_SECONDS:
            return None
        return burst * JOLTS + int((time - self.starts[burst]) / JOLT_SECONDS)

    def _first_of_next_loop(self, seconds: Fraction) -> Fraction:
        return seconds + (self.starts[0] if self.starts else seconds)


def tears_of(jolt: int, seed: int, rows: int, height: float, span: float) -> list[Tear]:
    """Return one jolt's bands, all down a canvas of `rows`, in proportion to artwork of this `height` and `span`."""
    random, force = Random(f"{seed}/killscreen/{jolt}").random, FORCES[jolt % JOLTS]
    tears, way = [], 1 if random() < 0.5 else -1
    top = int(random() * height * 0.3)
    while top < rows:
        bottom = top + max(2, round(height * (0.09 + 0.17 * random())))
        slip = way * max(2, round(span * force * (0.05 + 0.07 * random())))
        split = max(1, round(span * force * (0.04 + 0.03 * random())))
        tears.append(Tear(top, bottom, slip, split, way * round(span * (0.15 + 0.25 * random()))))
        top, way = bottom + max(2, round(height * (0.14 + 0.2 * random()) / force)), -way
    return tears
