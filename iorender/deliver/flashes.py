"""Flashing, by WCAG 2.2's rule 2.3.1, with the picture as large as it fits on a 1024×768 screen.

The picture is averaged into small square cells, and only the cells that change from frame to frame are worked on.
"""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from iorender.core.frame import OPAQUE, Picture, box_of, channels, words
from iorender.core.geometry import NOWHERE, Size
from iorender.core.oklab import linear_light
from iorender.deliver.swings import Cells, Light, LuminanceSwings, Mask, RedSwings, is_red

SCREEN, WINDOW = Size(1024, 768), Size(341, 256)
SAFE_SHARE = 0.25
# In screen pixels. The rule exempts balanced patterns finer than about this.
CELL_SIDE = 4
PAGE_LEVELS = (0, 255)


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


def screen_scale(canvas: Size) -> float:
    """Screen pixels to one of the canvas's."""
    return min(SCREEN.width / canvas.width, SCREEN.height / canvas.height)


def cell_side(canvas: Size) -> int:
    """In the canvas's pixels. It is even, so that a pattern of single pixels balances within each cell."""
    scale = screen_scale(canvas)
    return 1 if scale >= CELL_SIDE - 1 else 2 * round(CELL_SIDE / scale / 2)


class _Change(NamedTuple):
    cells: Cells
    lights: list[Light]
    """On black, then on white if any of it is transparent."""


class _Grid:
    """The cells that a canvas is averaged into."""

    def __init__(self, canvas: Size) -> None:
        self.side = cell_side(canvas)
        self.size = canvas.in_cells(Size(self.side, self.side))
        self.window = Size(*(max(1, round(length / screen_scale(canvas) / self.side)) for length in WINDOW))

    def change(self, before: Picture | None, after: Picture) -> _Change:
        """The cells in which two pictures differ, and their new light. With no `before`, every cell."""
        side = self.side
        box = before.box.union(after.box) if before and before.background == after.background else after.size.box
        box = box.snapped(side, side)
        pixels = words(after.crop(box))
        differs = pixels != words(before.crop(box)) if before else np.ones(pixels.shape, bool)
        changed = box_of(differs).snapped(side, side)
        in_rows = differs[changed.within(NOWHERE)].reshape(changed.height // side, side, changed.width)
        by_row = np.logical_or.reduce(in_rows, axis=1)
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
    return linear_light((level * alpha + page * (255 - alpha)) / 255**2).astype(np.float32)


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
        self._general = LuminanceSwings(light)
        self._red = RedSwings(light) if is_red(light).any() else None

    def show(self, cells: Cells, light: Light, time: float) -> None:
        # Most artwork has no saturated red, so that rule waits for some.
        if self._red is None and is_red(light).any():
            self._red = RedSwings(self._light)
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
