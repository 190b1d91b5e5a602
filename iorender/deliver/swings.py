"""What WCAG 2.3.1 counts as a flash, followed in each cell of a picture: swings of luminance, and of red."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from iorender.core.colour import LUMINANCE

# Three flashes are six changes, so a seventh within a second is one too many.
CHANGES = 7
# A screen's black is a faint grey. Without it, black has no chromaticity and #010000 is a saturated red.
SCREEN_BLACK = 0.0005
# A chromaticity is held as the complex number u' + v'i, so that abs() gives a distance.
PURE_RED = 0.4507 + 0.5229j

Cells = NDArray[np.intp]
"""Cells by their number, counted along the rows."""
Light = NDArray[np.float32]
"""Linear red, green and blue × cells."""
Mask = NDArray[np.bool_]


class Rule(NamedTuple):
    """The thresholds of a flash."""

    luminance_step: float
    darker_under: float
    red_share: float
    red_step: float
    second: float


# Its second is a little short, so that rounded delays do not fail an even three a second.
WCAG = Rule(luminance_step=0.1, darker_under=0.8, red_share=0.8, red_step=0.2, second=0.985)


class Swings(ABC):
    """For each cell, the times of its last few changes of direction."""

    kind: str

    def __init__(self, count: int, rule: Rule) -> None:
        self.rule = rule
        self.flashing_until = np.full(count, -np.inf)
        self._direction = np.zeros(count, np.int8)
        self._times = np.full((CHANGES, count), -np.inf)
        self._oldest = np.zeros(count, np.intp)

    def show(self, cells: Cells, light: Light, time: float) -> bool:
        """Whether any of these cells has just flashed once too often."""
        rose, fell = self._turns(cells, light, self._direction[cells])
        self._direction[cells[rose]], self._direction[cells[fell]] = 1, -1
        turned = cells[rose | fell]
        slot = self._oldest[turned]
        self._times[slot, turned] = time
        self._oldest[turned] = slot = (slot + 1) % CHANGES
        self.flashing_until[turned] = until = self._times[slot, turned] + self.rule.second
        return bool((until > time).any())

    @abstractmethod
    def _turns(self, cells: Cells, light: Light, direction: NDArray[np.int8]) -> tuple[Mask, Mask]:
        """Which cells have now risen, and which fallen, far enough from their extremes since they last turned."""


class LuminanceSwings(Swings):
    kind = "general"

    def __init__(self, light: Light, rule: Rule) -> None:
        super().__init__(light.shape[1], rule)
        self._low, self._high = luminance(light), luminance(light)

    def _turns(self, cells: Cells, light: Light, direction: NDArray[np.int8]) -> tuple[Mask, Mask]:
        now, low, high = luminance(light), self._low[cells], self._high[cells]
        rose = (direction <= 0) & (now - low >= self.rule.luminance_step) & (low < self.rule.darker_under)
        fell = (direction >= 0) & (high - now >= self.rule.luminance_step) & (now < self.rule.darker_under)
        self._low[cells] = np.where(rose | fell, now, np.minimum(low, now))
        self._high[cells] = np.where(rose | fell, now, np.maximum(high, now))
        return rose, fell


class RedSwings(Swings):
    """A rise ends in a saturated red, and a fall starts from one."""

    kind = "red"

    def __init__(self, light: Light, rule: Rule) -> None:
        super().__init__(light.shape[1], rule)
        self._least_red = _chromaticity(light)
        # NaN, which is no distance from anything, until the cell has been a saturated red.
        self._reddest = np.where(is_red(light, rule), self._least_red, np.nan)

    def _turns(self, cells: Cells, light: Light, direction: NDArray[np.int8]) -> tuple[Mask, Mask]:
        now, red = _chromaticity(light), is_red(light, self.rule)
        least_red, reddest, from_red = self._least_red[cells], self._reddest[cells], abs(now - PURE_RED)
        rose = (direction <= 0) & red & (abs(now - least_red) > self.rule.red_step)
        fell = (direction >= 0) & (abs(now - reddest) > self.rule.red_step)
        self._least_red[cells] = np.where(fell | (from_red > abs(least_red - PURE_RED)), now, least_red)
        self._reddest[cells] = np.where(rose | (red & ~(from_red > abs(reddest - PURE_RED))), now, reddest)
        return rose, fell


def luminance(light: Light) -> NDArray[np.float32]:
    weighted: NDArray[np.float32] = LUMINANCE[0] * light[0] + LUMINANCE[1] * light[1] + LUMINANCE[2] * light[2]
    return weighted


def is_red(light: Light, rule: Rule) -> Mask:
    red: Mask = light[0] + SCREEN_BLACK >= rule.red_share * (light.sum(axis=0) + 3 * SCREEN_BLACK)
    return red


def _chromaticity(light: Light) -> NDArray[np.complex64]:
    """CIE 1976 u'v'."""
    red, green, blue = light = light + SCREEN_BLACK
    x, y = 0.4124 * red + 0.3576 * green + 0.1805 * blue, luminance(light)
    z = 0.0193 * red + 0.1192 * green + 0.9505 * blue
    chromaticity: NDArray[np.complex64] = (4 * x + 9j * y) * (1 / (x + 15 * y + 3 * z))
    return chromaticity
