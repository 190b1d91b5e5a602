"""The 2013 samplers, faults and all."""

from fractions import Fraction
from typing import Annotated, Literal

import numpy as np
from numpy.typing import NDArray

from iorender.config.values import AnyCase
from iorender.core.colour import BLACK, Colour
from iorender.core.frame import OPAQUE, Frame, PackedPixels, Pixels, as_uint32, channels
from iorender.core.geometry import Size
from iorender.core.palette import Indices
from iorender.effects.effect import Effect, TextEffect

Sampler = Annotated[Literal["grid", "classic"], AnyCase]

RAMP = " .[]{}@!=-$%^&();:',golei2013"
CELL = Size(8, 16)
# In pixels. The 2013 page's characters were narrower than the cells that it sampled.
ADVANCE = 7.6
LONGEST_STRIDE = 980


class ClassicEightbit(Effect):
    pixel_art = True

    def apply(self, frame: Frame, time: Fraction) -> Frame:
        return Frame(frame.size, (0, 0), shingles(frame.straight())).trimmed()


class ClassicAscii(TextEffect):
    def __init__(self, ink: Colour) -> None:
        from iorender.effects.typeset import Typesetter

        self.cell, self.ink, self.exact_colours = CELL, ink, (ink,)
        self.typesetter = Typesetter(RAMP, [(index, ink) for index in range(len(RAMP))], CELL, weight=500)

    def apply(self, frame: Frame, time: Fraction) -> Frame:
        grid = self._grid(frame)
        spaced = as_uint32(self.typesetter.pixels(grid))
        # Closing up to 7.6 px drops a cell's last column, which is all but bare, in two cells of five.
        starts = np.rint(np.arange(grid.shape[1] + 1) * ADVANCE)
        kept = np.arange(CELL.width) < np.diff(starts)[:, None]
        return Frame.placed(frame.size, (0, 0), channels(np.ascontiguousarray(spaced[:, kept.ravel()]))).trimmed()

    def text(self, frame: Frame, coloured: bool = False) -> str:
        return self.typesetter.text(self._grid(frame), coloured)

    def _grid(self, frame: Frame) -> Indices:
        return ramp_indices(frame.straight()[:: CELL.height, :: CELL.width])


def ramp_indices(samples: Pixels) -> Indices:
    """Return each straight-RGBA sample's place on the ramp. White is a space, and alpha counts only at 0."""
    red, green, blue = (samples[..., channel].astype(np.float64) for channel in range(3))
    last = len(RAMP) - 1
    index = last - np.floor(last * ((0.3 * red + 0.59 * green + 0.11 * blue) / 255) + 0.5)
    return np.where(samples[..., 3] == 0, 0, index).astype(np.intp)


def shingles(source: Pixels) -> Pixels:
    """Return a straight-RGBA picture as overlapping squares, premultiplied, sampled at a fixed stride of bytes."""
    height, width = source.shape[:2]
    # The 2013 code divides by zero below 16 px.
    side = Fraction(max(1, width // 16), 8 if width > 6 * height else 1)
    pixel, pens = _walk(source.ravel(), min(int(40 * side), 2 * LONGEST_STRIDE))
    row, column = np.divmod(pixel, width)
    whole, part = int(side), float(side % 1)

    # Squares are numbered in painting order, and each pixel takes the last that covers it.
    margin = whole + 1
    corner = np.zeros((height + 2 * margin + 1, width + 2 * margin), np.int32)
    corner[row - whole // 2 + margin, column - whole // 2 + margin] = np.arange(1, len(pixel) + 1)
    colours = np.concatenate([np.zeros(1, np.uint32), pens])
    canvas = slice(margin, margin + height), slice(margin, margin + width)
    across = _running_max(corner.T, whole).T
    top = _running_max(across, whole)[canvas]
    result = channels(colours[top])
    if part:
        _blend_rims(result, top, corner, colours, whole, part)
    return result


def _walk(data: NDArray[np.uint8], half_stride: int) -> tuple[Indices, PackedPixels]:
    """Return each square's pixel and colour. Positions are in half bytes, as a stride need not be whole."""
    halves = np.arange(0, 2 * len(data), half_stride)
    start, whole = halves // 2, halves % 2 == 0
    read = data[np.minimum(start[:, None] + np.arange(4), len(data) - 1)]
    skipped = whole & (start + 3 < len(data)) & (read[:, 3] == 0)
    sets_pen = whole & ~skipped & (start + 2 < len(data))
    inks = np.concatenate([np.array([BLACK.word], np.uint32), as_uint32(read) | OPAQUE])
    pens = inks[np.maximum.accumulate(np.where(sets_pen, np.arange(1, len(halves) + 1), 0))]
    return -(-halves[~skipped] // 8), pens[~skipped]


def _running_max(numbers: NDArray[np.int32], reach: int) -> NDArray[np.int32]:
    """Return, for each row, the maximum over it and the `reach - 1` rows above it."""
    highest = numbers.copy(order="K") if reach else np.zeros_like(numbers)
    covered = 1
    while covered < reach:
        shift = min(covered, reach - covered)
        highest[shift:] = np.maximum(highest[shift:], highest[:-shift])
        covered += shift
    return highest


def _blend_rims(
    result: Pixels, top: NDArray[np.int32], corner: NDArray[np.int32], colours: PackedPixels, whole: int, part: float
) -> None:
    """Lay each square's partly covered last row and column over the pixels that no later square hides."""
    rows, columns = np.nonzero(corner)
    numbers = corner[rows, columns]
    along, last = np.arange(whole), np.full(whole, whole)
    y = (rows[:, None] + np.concatenate([along, last, [whole]]) - whole - 1).ravel()
    x = (columns[:, None] + np.concatenate([last, along, [whole]]) - whole - 1).ravel()
    cover = np.tile([part] * (2 * whole) + [part * part], len(numbers))
    number = numbers.repeat(2 * whole + 1)
    shown = np.flatnonzero((y >= 0) & (y < top.shape[0]) & (x >= 0) & (x < top.shape[1]))
    shown = shown[number[shown] > top[y[shown], x[shown]]]
    while len(shown):
        # A pixel under several rims takes them one round at a time, earliest first.
        first = np.unique(y[shown] * top.shape[1] + x[shown], return_index=True)[1]
        now = shown[first]
        amount = cover[now, None]
        result[y[now], x[now]] = np.rint(
            channels(colours[number[now]]) * amount + result[y[now], x[now]] * (1 - amount)
        )
        shown = np.delete(shown, first)
