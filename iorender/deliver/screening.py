"""A quick guess at whether a clip flashes, from a few thousand of the cells that the full measure follows."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from iorender.core.frame import Picture, Words, channels, words
from iorender.core.geometry import NOWHERE, Size
from iorender.deliver.flashes import WINDOW, cell_side, screen_scale
from iorender.deliver.swings import CHANGES, LUMINANCE_STEP, luminance

# In screen pixels: one cell is watched in each square of this side.
SPACING = 16
# Four pixels stand for a cell, each in a row and a column of its own.
ROOKS = np.array([[0, 1, 2, 3], [1, 3, 0, 2]])
# What a change of redness counts for, against one of luminance.
RED_SCALE = 0.31
# The guess is seldom 0.05 under the full measure, whose limit is 0.25.
SUSPECT_SHARE = 0.18
IRRATIONALS = np.array([0.7548776662, 0.5698402910])
LINEAR = ((np.arange(256) / 255) ** 2.2).astype(np.float32)


class Screening:
    """Once `watch` has run out, `suspect` says whether the full measure is needed."""

    def __init__(self, size: Size, fps: Fraction) -> None:
        step, side = SPACING / screen_scale(size), cell_side(size)
        self._shape = max(1, round(size.height / step)), max(1, round(size.width / step))
        # Each at an irregular place in its square, or stripes could hide between them.
        squares = np.indices(self._shape).reshape(2, -1)
        places = squares + np.arange(squares.shape[1]) * IRRATIONALS[:, None] % 1
        corners = (places * np.divide(size[::-1], self._shape)[:, None]).astype(np.intp) // side * side
        spots = (corners[:, None] + (ROOKS[..., None] * side + side // 2) // 4).reshape(2, -1)
        # The last cells may overhang the canvas.
        self._y, self._x = np.minimum(spots, np.array(size[::-1])[:, None] - 1)
        self._box, self._inside, self._offsets = NOWHERE, np.zeros(0, np.intp), np.zeros(0, np.intp)
        self._second = max(1, round(fps))
        self._recent: list[Words] = []
        self.suspect = False

    def watch(self, pictures: Iterable[Picture]) -> Iterator[Picture]:
        """Passes the pictures on, and judges them a few seconds at a time."""
        opening: list[Words] = []
        last = None
        for picture in pictures:
            self._recent.append(self._recent[-1] if picture is last else self._sample(picture))
            if len(opening) < self._second:
                opening.append(self._recent[-1])
            if len(self._recent) > 4 * self._second:
                self._judge()
                del self._recent[: -self._second - 1]
            yield (last := picture)
        # Across the loop, which may come round several times in a second.
        self._recent += opening * max(1, self._second // len(opening))
        self._judge()

    def _sample(self, picture: Picture) -> Words:
        if (box := picture.box) != self._box:
            y, x = self._y - box.top, self._x - box.left
            # Read as unsigned, a place before the box is past its end, so one comparison tests both sides.
            self._inside = np.flatnonzero((y.view(np.uintp) < box.height) & (x.view(np.uintp) < box.width))
            self._box = box
            self._offsets = y[self._inside] * box.width + x[self._inside]
        if picture.backdrop is None:
            sample = np.full(len(self._y), picture.background.word, np.uint32)
        else:
            sample = words(picture.backdrop)[self._y, self._x]
        sample[self._inside] = words(picture.patch).take(self._offsets)
        return sample

    def _judge(self) -> None:
        samples = np.array(self._recent).reshape(len(self._recent), len(ROOKS[0]), -1)
        across, down = (length // SPACING for length in WINDOW)
        enough = SUSPECT_SHARE * across * down
        # A cell has to change seven times to flash.
        moving = np.flatnonzero((samples[1:] != samples[:-1]).any(axis=1).sum(axis=0) >= CHANGES)
        if self.suspect or len(moving) < enough:
            return
        flashes = np.zeros((len(samples) - 1, len(moving)), bool)
        for measure in filter(np.any, _measures(samples.take(moving, axis=2))):
            flashes |= _sums(_turns(measure), self._second, 0) >= CHANGES
        # A moment with few flashes on the whole canvas cannot have many in one window.
        flashes = flashes[flashes.sum(axis=1) >= enough]
        grid = np.zeros((len(flashes), samples.shape[2]), bool)
        grid[:, moving] = flashes
        self.suspect = _sums(_sums(grid.reshape(-1, *self._shape), down, 1), across, 2).max(initial=0) >= enough


def _measures(samples: Words) -> list[NDArray[np.float32]]:
    """Frames × cells: luminance and redness, on a black page and a white one if those differ."""
    pixels = channels(samples)
    if (alpha := pixels[..., 3]).min() < 255:
        on_pages = (
            pixels[..., :3] * (alpha[..., None] / np.float32(255)) + page * (255 - alpha[..., None]) for page in (0, 1)
        )
        return [measure for blended in on_pages for measure in _measures(_opaque(blended))]
    red, green, blue = light = np.array([LINEAR.take(pixels[..., channel]).mean(axis=1) for channel in range(3)])
    # A red flash has a saturated red at one end, so changes far from that do not count.
    redness = np.maximum(red / (red + green + blue + 0.002), 0.47)
    return [luminance(light), redness * (RED_SCALE * (redness.max(axis=0) > 0.79)).astype(np.float32)]


def _opaque(levels: NDArray[np.floating]) -> Words:
    pixels = np.full((*levels.shape[:-1], 4), 255, np.uint8)
    pixels[..., :3] = levels
    return words(pixels)


def _turns(values: NDArray[np.float32]) -> NDArray[np.bool_]:
    """For each frame, which values have now reversed by a whole LUMINANCE_STEP."""
    # The follower is dragged along within half a step of the value, so it reverses only once the value has by a step.
    low, high, follower = values - LUMINANCE_STEP / 2.1, values + LUMINANCE_STEP / 2.1, values.copy()
    for index in range(1, len(values)):
        np.minimum(np.maximum(follower[index - 1], low[index]), high[index], out=follower[index])
    steps = np.sign(np.diff(follower, axis=0)).astype(np.int8)
    moved = np.where(steps != 0, np.arange(len(steps), dtype=np.int16)[:, None], 0)
    direction = np.take_along_axis(steps, np.maximum.accumulate(moved, axis=0), axis=0)
    return np.asarray(np.diff(direction, axis=0, prepend=np.int8(0)) != 0)


def _sums(values: NDArray[np.bool_ | np.int16], length: int, axis: int) -> NDArray[np.int16]:
    """Each value plus those up to `length` - 1 before it."""
    totals = np.moveaxis(values, axis, 0).cumsum(axis=0, dtype=np.int16)
    totals[length:] -= totals[:-length].copy()
    return np.moveaxis(totals, 0, axis)
