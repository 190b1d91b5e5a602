"""Flashing, by WCAG 2.2's rule 2.3.1, with the picture as large as it fits on a 1024×768 screen.

The picture is averaged into small square cells, and only the cells that change from frame to frame are worked on.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from iorender.core.colour import LUMINANCE
from iorender.core.frame import OPAQUE, Picture, box_of, channels, words
from iorender.core.geometry import NOWHERE, Size

SCREEN, WINDOW = Size(1024, 768), Size(341, 256)
SAFE_SHARE = 0.25
# In screen pixels. The rule exempts balanced patterns finer than about this.
CELL_SIDE = 4
# Three flashes are six changes, so a seventh within a second is one too many.
CHANGES = 7
# A little under a second, so that rounded delays do not fail an even three a second.
ONE_SECOND = 0.985
LUMINANCE_STEP, DARKER_UNDER = 0.1, 0.8
RED_SHARE, RED_STEP = 0.8, 0.2
# A screen's black is a faint grey. Without it, black has no chromaticity and #010000 is a saturated red.
SCREEN_BLACK = 0.0005
# A chromaticity is held as the complex number u' + v'i, so that abs() gives a distance.
PURE_RED = 0.4507 + 0.5229j
PAGE_LEVELS = (0, 255)

Cells = NDArray[np.intp]
"""Cells by their number, counted along the rows."""
Light = NDArray[np.float32]
"""Linear red, green and blue × cells."""
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Flashing:
    share: float = 0
    """The most of any window that flashes more than three times in a second."""
    time: float = 0
    """When that is, in seconds from the start of a play."""
    kind: str = "general"
    """Or "red"."""

    @property
    def unsafe(self) -> bool:
        return self.share >= SAFE_SHARE

    def __str__(self) -> str:
        return (
            f"more than three {self.kind} flashes a second cover {self.share:.0%} of a viewing window at "
            f"{self.time:.2f} s; WCAG 2.3.1 allows under {SAFE_SHARE:.0%}"
        )


def measure_flashing(
    frames: Iterable[tuple[Fraction | float, Picture]], seconds: Fraction | float, plays: int | None
) -> Flashing:
    """The worst flashing, across the loop too, and on both a black and a white page where it is transparent.

    `frames` gives each picture with its start, in order, and is read once. `plays` is None for forever.
    """
    timed, length = iter(frames), float(seconds)
    _, first = next(timed)
    grid = _Grid(first.size)
    meters = [_Meter(grid, light) for light in grid.change(None, first).lights]

    def show(change: _Change, time: float) -> None:
        # One meter serves both pages until they first differ.
        if len(change.lights) > len(meters):
            meters.append(deepcopy(meters[0]))
        for meter, light in zip(meters, change.lights * 2, strict=False):
            meter.show(change.cells, light, time)

    last, opening = first, []
    for start, picture in timed:
        if not picture.same_as(last):
            show(change := grid.change(last, picture), float(start))
            if start <= 1:
                opening.append((change, float(start)))
            last = picture

    # A short loop flashes by repeating, so it is played on for a second past its end.
    opening.insert(0, (grid.change(last, first), 0))
    repeats = int(1 / length) + 1
    for repeat in range(1, min(repeats, plays - 1 if plays else repeats) + 1):
        for change, time in opening:
            show(change, repeat * length + time)
    worst = max((meter.worst for meter in meters), key=lambda flashing: flashing.share)
    return replace(worst, time=round((worst.time + 1e-9) % length, 3))


def cell_side(canvas: Size) -> int:
    """In the canvas's pixels. It is even, so that a pattern of single pixels balances within each cell."""
    scale = min(SCREEN.width / canvas.width, SCREEN.height / canvas.height)
    return 1 if scale >= CELL_SIDE - 1 else 2 * round(CELL_SIDE / scale / 2)


class _Change(NamedTuple):
    cells: Cells
    lights: list[Light]
    """On black, then on white if any of it is transparent."""


class _Grid:
    """The cells that a canvas is averaged into."""

    def __init__(self, canvas: Size) -> None:
        scale = min(SCREEN.width / canvas.width, SCREEN.height / canvas.height)
        self.side = cell_side(canvas)
        self.size = canvas.in_cells(Size(self.side, self.side))
        self.window = Size(*(max(1, round(length / scale / self.side)) for length in WINDOW))

    def change(self, before: Picture | None, after: Picture) -> _Change:
        """The cells in which two pictures differ, and their new light. With no `before`, every cell."""
        side = self.side
        box = before.box.union(after.box) if before and before.background == after.background else after.size.box
        box = box.snapped(side, side)
        pixels = words(after.crop(box))
        differs = pixels != words(before.crop(box)) if before else np.ones(pixels.shape, bool)
        changed = box_of(differs).snapped(side, side)
        by_row = differs[changed.within(NOWHERE)].reshape(changed.height // side, side, changed.width).any(axis=1)
        by_cell = np.logical_or.reduce([by_row[:, offset::side] for offset in range(side)])
        rows, columns = np.divmod(np.flatnonzero(by_cell), by_cell.shape[1])
        rows, columns = rows + changed.top // side, columns + changed.left // side
        cells = (rows + box.top // side) * self.size.width + columns + box.left // side

        top_rows = (rows * box.width + columns) * side + np.arange(side)[:, None]
        flat = pixels.reshape(-1)
        inside = np.concatenate([flat.take(top_rows + row * box.width) for row in range(side)])
        pages = PAGE_LEVELS if (inside < OPAQUE).any() else (None,)
        return _Change(cells, [_mean_light(inside, page) for page in pages])

    def fullest_window(self, flashing: Mask) -> float:
        """The largest share of any window that these cells cover."""
        flashing = flashing.reshape(self.size.height, self.size.width)
        flashing = flashing[box_of(flashing).within(NOWHERE)]
        sums = np.pad(flashing, ((1, 0), (1, 0))).cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)
        down, across = min(self.window.height, flashing.shape[0]), min(self.window.width, flashing.shape[1])
        counts = sums[down:, across:] - sums[:-down, across:] - sums[down:, :-across] + sums[:-down, :-across]
        return int(counts.max()) / (self.window.width * self.window.height)


@cache
def _linear_on(page: int) -> NDArray[np.float32]:
    """Linear light by alpha and level, on a grey page. Browsers blend the sRGB levels."""
    alpha, level = np.ogrid[:256, :256]
    blended = (level * alpha + page * (255 - alpha)) / 255**2
    return np.asarray(np.where(blended <= 0.04045, blended / 12.92, ((blended + 0.055) / 1.055) ** 2.4), np.float32)


def _mean_light(inside: NDArray[np.uint32], page: int | None) -> Light:
    """The mean of each column of pixels. `page` is None if they are all opaque."""
    levels = channels(inside)
    if page is None:
        planes = (_linear_on(0)[255].take(levels[..., channel]) for channel in range(3))
    else:
        alpha = levels[..., 3].astype(np.uint16) << 8
        planes = (_linear_on(page).take(alpha | levels[..., channel]) for channel in range(3))
    return np.array([plane.mean(axis=0) for plane in planes], np.float32)


class _Meter:
    """Follows every cell, as it looks on one page."""

    def __init__(self, grid: _Grid, light: Light) -> None:
        self.worst = Flashing()
        self._grid, self._light = grid, light
        self._general = _LuminanceSwings(light)
        self._red = _RedSwings(light) if _is_red(light).any() else None

    def show(self, cells: Cells, light: Light, time: float) -> None:
        # Most artwork has no saturated red, so that rule waits for some.
        if self._red is None and _is_red(light).any():
            self._red = _RedSwings(self._light)
        if self._red is None:
            for held, new in zip(self._light, light, strict=True):
                held[cells] = new
        for swings in filter(None, (self._general, self._red)):
            if not swings.show(cells, light, time):
                continue
            flashing, window = swings.flashing_until > time, self._grid.window
            if np.count_nonzero(flashing) > self.worst.share * window.width * window.height:
                share = self._grid.fullest_window(flashing)
                self.worst = Flashing(share, time, swings.kind) if share > self.worst.share else self.worst


class _Swings(ABC):
    """For each cell, the times of its last few changes of direction."""

    kind: str

    def __init__(self, count: int) -> None:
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
        self.flashing_until[turned] = until = self._times[slot, turned] + ONE_SECOND
        return bool((until > time).any())

    @abstractmethod
    def _turns(self, cells: Cells, light: Light, direction: NDArray[np.int8]) -> tuple[Mask, Mask]:
        """Which cells have now risen, and which fallen, far enough from their extremes since they last turned."""


class _LuminanceSwings(_Swings):
    kind = "general"

    def __init__(self, light: Light) -> None:
        super().__init__(light.shape[1])
        self._low, self._high = _luminance(light), _luminance(light)

    def _turns(self, cells: Cells, light: Light, direction: NDArray[np.int8]) -> tuple[Mask, Mask]:
        now, low, high = _luminance(light), self._low[cells], self._high[cells]
        rose = (direction <= 0) & (now - low >= LUMINANCE_STEP) & (low < DARKER_UNDER)
        fell = (direction >= 0) & (high - now >= LUMINANCE_STEP) & (now < DARKER_UNDER)
        self._low[cells] = np.where(rose | fell, now, np.minimum(low, now))
        self._high[cells] = np.where(rose | fell, now, np.maximum(high, now))
        return rose, fell


class _RedSwings(_Swings):
    """A rise ends in a saturated red, and a fall starts from one."""

    kind = "red"

    def __init__(self, light: Light) -> None:
        super().__init__(light.shape[1])
        self._least_red = _chromaticity(light)
        # NaN, which is no distance from anything, until the cell has been a saturated red.
        self._reddest = np.where(_is_red(light), self._least_red, np.nan)

    def _turns(self, cells: Cells, light: Light, direction: NDArray[np.int8]) -> tuple[Mask, Mask]:
        now, red = _chromaticity(light), _is_red(light)
        least_red, reddest, from_red = self._least_red[cells], self._reddest[cells], abs(now - PURE_RED)
        rose = (direction <= 0) & red & (abs(now - least_red) > RED_STEP)
        fell = (direction >= 0) & (abs(now - reddest) > RED_STEP)
        self._least_red[cells] = np.where(fell | (from_red > abs(least_red - PURE_RED)), now, least_red)
        self._reddest[cells] = np.where(rose | (red & ~(from_red > abs(reddest - PURE_RED))), now, reddest)
        return rose, fell


def _luminance(light: Light) -> NDArray[np.float32]:
    luminance: NDArray[np.float32] = LUMINANCE[0] * light[0] + LUMINANCE[1] * light[1] + LUMINANCE[2] * light[2]
    return luminance


def _is_red(light: Light) -> Mask:
    red: Mask = light[0] + SCREEN_BLACK >= RED_SHARE * (light.sum(axis=0) + 3 * SCREEN_BLACK)
    return red


def _chromaticity(light: Light) -> NDArray[np.complex64]:
    """CIE 1976 u'v'."""
    red, green, blue = light = light + SCREEN_BLACK
    x, y = 0.4124 * red + 0.3576 * green + 0.1805 * blue, _luminance(light)
    z = 0.0193 * red + 0.1192 * green + 0.9505 * blue
    chromaticity: NDArray[np.complex64] = (4 * x + 9j * y) * (1 / (x + 15 * y + 3 * z))
    return chromaticity
