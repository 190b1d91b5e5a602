"""Flashing, by WCAG 2.2's rule 2.3.1, with the picture as large as it fits on a 1024×768 screen.

The picture is averaged into small square cells, and only the cells that change from frame to frame are worked on.
"""

import math
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from iorender.core.frame import OPAQUE, Picture, as_uint32, box_of, channels
from iorender.core.geometry import NOWHERE, Size
from iorender.core.oklab import linear_light
from iorender.deliver.swings import WCAG, Cells, Light, LuminanceSwings, Mask, RedSwings, Rule, is_red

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
    timed = iter(frames)
    _, first = next(timed)
    meter = FlashMeter(Grid(first.size), first)
    for start, picture in timed:
        meter.show(picture, float(start))
    return meter.finish(float(seconds), plays)


def screen_scale(canvas: Size) -> float:
    """Screen pixels to one of the canvas's."""
    return min(SCREEN.width / canvas.width, SCREEN.height / canvas.height)


def cell_side(canvas: Size) -> int:
    """Return a cell's side in the canvas's pixels. It is even, so that a one-pixel pattern balances in it."""
    scale = screen_scale(canvas)
    return 1 if scale >= CELL_SIDE - 1 else 2 * round(CELL_SIDE / scale / 2)


class Change(NamedTuple):
    cells: Cells
    lights: list[Light]
    """On black, then on white if any of it is transparent."""

    @staticmethod
    def of(cells: Cells, pixels: NDArray[np.uint32]) -> "Change":
        """Return the change to these cells. `pixels` has a column for each."""
        pages = PAGE_LEVELS if (pixels < OPAQUE).any() else (None,)
        return Change(cells, [_mean_light(pixels, page) for page in pages])


class Grid:
    """The cells that a canvas is averaged into."""

    def __init__(self, canvas: Size) -> None:
        self.side = cell_side(canvas)
        self.size = canvas.in_cells(Size(self.side, self.side))
        self.window = Size(*(max(1, round(length / screen_scale(canvas) / self.side)) for length in WINDOW))

    def change(self, before: Picture | None, after: Picture) -> Change:
        """The cells in which two pictures differ, and their new light. With no `before`, every cell."""
        side = self.side
        box = before.box.union(after.box) if before and before.background == after.background else after.size.box
        box = box.snapped(side, side)
        pixels = as_uint32(after.crop(box))
        differs = pixels != as_uint32(before.crop(box)) if before else np.ones(pixels.shape, bool)
        changed = box_of(differs).snapped(side, side)
        in_rows = differs[changed.within(NOWHERE)].reshape(changed.height // side, side, changed.width)
        by_row = np.logical_or.reduce(in_rows, axis=1)
        by_cell = np.logical_or.reduce([by_row[:, offset::side] for offset in range(side)])
        rows, columns = np.divmod(np.flatnonzero(by_cell), by_cell.shape[1])
        rows, columns = rows + changed.top // side, columns + changed.left // side
        cells = (rows + box.top // side) * self.size.width + columns + box.left // side

        top_rows = (rows * box.width + columns) * side + np.arange(side)[:, None]
        flat = pixels.reshape(-1)
        return Change.of(cells, np.concatenate([flat.take(top_rows + row * box.width) for row in range(side)]))

    def fullest_window(self, flashing: Mask) -> float:
        """The largest share of any window that these cells cover."""
        flashing = flashing.reshape(self.size.height, self.size.width)
        flashing = flashing[box_of(flashing).within(NOWHERE)]
        sums = np.zeros((flashing.shape[0] + 1, flashing.shape[1] + 1), np.int32)
        sums[1:, 1:] = flashing.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)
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
    return np.array([plane.sum(axis=0) for plane in planes], np.float32) / np.float32(len(inside))


class FlashMeter:
    """Measures pictures as they are shown to it, in order."""

    def __init__(self, grid: Grid, first: Picture, rule: Rule = WCAG, notable: float = math.inf) -> None:
        self.worst = Flashing()
        self.notable_times: list[float] = []
        """When the share was `notable` or more. Those past the end are of a later play."""
        self._grid, self._notable = grid, notable
        self._first = self._last = first
        self._pages = [_Page(light, rule) for light in grid.change(None, first).lights]
        self._opening: list[tuple[Change, float]] = []

    def show(self, picture: Picture, time: float) -> None:
        if not picture.same_as(self._last):
            self._apply(change := self._grid.change(self._last, picture), time)
            if time <= 1:
                self._opening.append((change, time))
            self._last = picture

    def finish(self, seconds: float, plays: int | None) -> Flashing:
        """Return the worst of it. A short loop flashes by repeating, so it is played on for a second past its end."""
        opening = [(self._grid.change(self._last, self._first), 0), *self._opening]
        repeats = int(1 / seconds) + 1
        for repeat in range(1, min(repeats, plays - 1 if plays else repeats) + 1):
            for change, time in opening:
                self._apply(change, repeat * seconds + time)
        return replace(self.worst, time=round((self.worst.time + 1e-9) % seconds, 3))

    def _apply(self, change: Change, time: float) -> None:
        # One page stands for both until they first differ.
        if len(change.lights) > len(self._pages):
            self._pages.append(deepcopy(self._pages[0]))
        window = self._grid.window.width * self._grid.window.height
        for page, light in zip(self._pages, change.lights * 2, strict=False):
            for kind, flashing in page.show(change.cells, light, time):
                if np.count_nonzero(flashing) <= min(self.worst.share, self._notable) * window:
                    continue
                share = self._grid.fullest_window(flashing)
                if share > self.worst.share:
                    self.worst = Flashing(share, time, kind)
                if share >= self._notable:
                    self.notable_times.append(time)


class _Page:
    """Follows every cell, as it looks on one page."""

    def __init__(self, light: Light, rule: Rule) -> None:
        self._light, self._rule = light, rule
        self._general = LuminanceSwings(light, rule)
        self._red = RedSwings(light, rule) if is_red(light, rule).any() else None

    def show(self, cells: Cells, light: Light, time: float) -> list[tuple[str, Mask]]:
        """Return each kind of flash that some cell has just had too many of, with all the cells that have."""
        # Most artwork has no saturated red, so that rule waits for some.
        if self._red is None and is_red(light, self._rule).any():
            self._red = RedSwings(self._light, self._rule)
        if self._red is None:
            for held, new in zip(self._light, light, strict=True):
                held[cells] = new
        followed = filter(None, (self._general, self._red))
        return [(swings.kind, swings.flashing_until > time) for swings in followed if swings.show(cells, light, time)]
