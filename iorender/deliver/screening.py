"""Measuring a clip's flashing as its pictures go by, at little cost to those that are far from the limit."""

import math
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from enum import Enum, auto
from fractions import Fraction

import numpy as np

from iorender.core.frame import PackedPixels, Picture, as_uint32
from iorender.core.geometry import Size
from iorender.deliver.flashes import SAFE_SHARE, WINDOW, Change, FlashMeter, Grid, screen_scale
from iorender.deliver.swings import Rule
from iorender.formats.clip import Clip

# A little stricter than WCAG's, since coding moves a colour by a few levels and a frame by a few milliseconds.
WARY = Rule(luminance_step=0.095, darker_under=0.81, red_share=0.79, red_step=0.19, second=0.995)
# In screen pixels: one cell is sampled in each square of this side.
SPACING = 16
IRRATIONALS = np.array([0.7548776662, 0.5698402910])
# A sample's share is seldom 0.05 from that of all the cells. Between these two, it cannot tell.
SUSPECT_SHARE, SURE_SHARE = 0.18, 0.31
# Coding and hard edges can add a little to what the pictures themselves measure.
AIM = 0.96 * SAFE_SHARE
# In seconds: what is measured again before a suspect moment, and how long a share may pause on its way to a peak.
LEAD, PAUSE = 1.25, 0.15


class Stop(Enum):
    """When a screening stops the render."""

    NEVER = auto()
    ON_SAMPLE = auto()
    """Once a sample of the cells flashes. It may be a false alarm."""
    ON_ALL = auto()
    """Once all of the cells, followed from the start, show that it flashes."""


class FlashingError(Exception):
    """The render was stopped. A share under AIM means a false alarm."""

    def __init__(self, share: float) -> None:
        self.share = share


class Screening:
    """Follows a sample of the cells, and then all of them over any seconds in which the sample nears the limit."""

    def __init__(self, clip: Clip, plays: int | None, repaint: Callable[[Fraction], Picture], stop: Stop) -> None:
        self._clip, self._plays, self._repaint, self._stop = clip, plays, repaint, stop
        self._meter: FlashMeter

    def watch(self, pictures: Generator[Picture, None, None]) -> Iterator[Picture]:
        """Pass the clip's pictures on, or raise FlashingError."""
        clip = self._clip
        grid = Grid(clip.size) if self._stop is Stop.ON_ALL else sparsest_grid(clip.size)
        is_sample = isinstance(grid, SampledGrid)
        limit, sure = (SAFE_SHARE, SURE_SHARE) if is_sample else (AIM, math.inf)
        # Closed before anything is repainted, as another thread may be painting ahead.
        with closing(pictures):
            for index, picture in enumerate(pictures):
                if index == 0:
                    self._meter = FlashMeter(grid, picture, WARY, SUSPECT_SHARE if is_sample else math.inf)
                self._meter.show(picture, time := float(clip.start(index)))
                # It waits for the peak, which tells how much calmer the next try must be.
                worst = self._meter.worst
                if self._stop is not Stop.NEVER and worst.share >= (limit if time > worst.time + PAUSE else sure):
                    break
                yield picture
            else:
                return
        raise FlashingError(self._confirmed_share())

    def finish(self) -> float:
        """Return the most of any window that flashes, or raise FlashingError, once all of the pictures have gone by."""
        self._meter.finish(float(self._clip.seconds), self._plays)
        if (share := self._confirmed_share()) >= AIM and self._stop is not Stop.NEVER:
            raise FlashingError(share)
        return share

    def run(self) -> float:
        """Screen the whole clip without a writer, and return what `finish` does."""
        deque(self.watch(picture for picture in self._clip.pictures()), maxlen=0)
        return self.finish()

    def _confirmed_share(self) -> float:
        share, suspect_times = self._meter.worst.share, self._meter.notable_times
        return self._share_before(suspect_times) if suspect_times and share < SURE_SHARE else share

    def _share_before(self, times: list[float]) -> float:
        """Return the share of all the cells, over the seconds that lead up to these moments."""
        clip, seconds, moments = self._clip, float(self._clip.seconds), np.array(times)
        meter, shown = FlashMeter(Grid(clip.size), self._repaint(Fraction(0)), WARY), 0
        for index in range(1, clip.count):
            if ((moments + PAUSE - float(clip.start(index))) % seconds <= LEAD + PAUSE).any():
                # The jump over a gap is dated from the gap's start, or it would count as a change of its own.
                meter.show(self._repaint(clip.start(index)), float(clip.start(shown + 1)))
                shown = index
        return meter.finish(seconds, self._plays).share


class SampledGrid(Grid):
    """A few thousand of a canvas's cells, spread evenly. It must be given the pictures in order."""

    def __init__(self, canvas: Size) -> None:
        super().__init__(canvas)
        whole_cells = np.maximum(np.array(canvas[::-1]) // self.side, 1)
        self.size = Size(*(max(1, round(length * screen_scale(canvas) / SPACING)) for length in canvas))
        self.window = Size(*(length // SPACING for length in WINDOW))
        # Each at an irregular place in its square, or stripes could hide between them.
        squares = np.indices(self.size[::-1]).reshape(2, -1)
        places = squares + np.arange(squares.shape[1]) * IRRATIONALS[:, None] % 1
        self._top, self._left = (places * (whole_cells / self.size[::-1])[:, None]).astype(np.intp) * self.side
        self._steps = np.arange(self.side)[:, None]
        self._page: PackedPixels
        self._held = np.zeros((self.side**2, len(self._top)), np.uint32)

    def change(self, before: Picture | None, after: Picture) -> Change:
        if before and before.background == after.background and before.backdrop is after.backdrop:
            box = before.box.union(after.box)
        else:
            box, self._page = after.size.box, self._page_of(after)
        top, left, side = self._top, self._left, self.side
        cells = np.flatnonzero(
            (top > box.top - side) & (top < box.bottom) & (left > box.left - side) & (left < box.right)
        )
        pixels, box = self._page.take(cells, axis=1), after.box
        if not box.empty:
            y, x = (top[cells] - box.top + self._steps)[:, None], left[cells] - box.left + self._steps
            # Read as unsigned, a place before the box is past its end, so one comparison tests both sides.
            inside = (y.view(np.uintp) < box.height) & (x.view(np.uintp) < box.width)
            ink = as_uint32(after.patch).take(y * box.width + x, mode="clip")
            np.copyto(pixels.reshape(ink.shape), ink, where=inside)
        if before:
            changed = np.flatnonzero((pixels != self._held.take(cells, axis=1)).any(axis=0))
            cells, pixels = cells[changed], pixels.take(changed, axis=1)
        self._held[:, cells] = pixels
        return Change.of(cells, pixels)

    def _page_of(self, picture: Picture) -> PackedPixels:
        """Return the cells' pixels with no ink on them."""
        if picture.backdrop is None:
            return np.full_like(self._held, picture.background.word)
        y = np.minimum(self._top + self._steps, picture.size.height - 1)
        x = np.minimum(self._left + self._steps, picture.size.width - 1)
        return np.reshape(as_uint32(picture.backdrop)[y[:, None], x], self._held.shape)


def sparsest_grid(canvas: Size) -> Grid:
    """Return a sample of the cells, unless they are so few that it would save little."""
    return SampledGrid(canvas) if screen_scale(canvas) < SPACING / 2 else Grid(canvas)
