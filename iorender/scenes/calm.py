"""What gives way, and in what order, as a scene is calmed.

A place flashes when many edges cross it within a second. So the motion first stops doubling back: it goes out, waits,
and comes home. Only then does it get softer and slower, and last of all the artwork a little smaller.
"""

from typing import NamedTuple

import numpy as np

from iorender.core.frame import Floats

# Either side of the moment of a hang, the motion is slowed over about this many ticks.
HANG_SPREAD = 6
# In seconds. With the way out or back, it about fills the second in which flashes are counted.
LONGEST_HANG = 2 / 3


class Calm(NamedTuple):
    """How a scene's motion is changed to keep it from flashing."""

    poise: float
    """From 0 to 1: how long it waits before it turns back, and how far it does without rebounds and second beats."""
    energy: float
    """The share of its strength that is left."""
    speed: float
    scale: float
    """The factor on the artwork's size."""

    @property
    def hang(self) -> float:
        """The seconds for which it waits before it turns back."""
        return LONGEST_HANG * self.poise

    @property
    def rebound(self) -> float:
        """The share of a rebound's speed that is left."""
        return 1 - 0.4 * self.poise

    @property
    def wind_up(self) -> float:
        """The share of a crouch or a draw-in that is left."""
        return (1 - 0.5 * self.poise) * self.energy


def calm_for(motion: float) -> Calm:
    def between(motions: list[float], values: list[float]) -> float:
        return float(np.interp(motion, motions, values))

    return Calm(
        poise=between([0.64, 0.8, 1], [1, 0.6, 0]),
        energy=between([0.05, 0.3, 0.64, 0.8], [0.08, 0.42, 0.8, 1]),
        # Stillness cannot flash, at any size or length.
        speed=between([0.22, 0.64], [0.75, 1]) if motion else 1,
        scale=between([0.15, 0.4], [0.88, 1]) if motion else 1,
    )


def lingering_ticks(ticks: int, at: float, extra: float) -> Floats:
    """Return when each tick of a motion is shown, if it lingers for `extra` ticks around tick `at`."""
    slowing = np.exp(-0.5 * ((np.arange(ticks) - at) / HANG_SPREAD) ** 2).cumsum()
    return np.asarray(np.arange(ticks) + round(extra) * (slowing - slowing[0]) / (slowing[-1] - slowing[0]))


def resampled(table: Floats, shown: Floats) -> Floats:
    """Return a row for every tick, interpolated from rows that fall on the ticks `shown`."""
    places = np.interp(np.arange(round(shown[-1]) + 1), shown, np.arange(len(shown)))
    before = places.astype(int).clip(0, len(table) - 2)
    share = (places - before).reshape(-1, *[1] * (table.ndim - 1))
    return np.asarray(table[before] + (table[before + 1] - table[before]) * share)
