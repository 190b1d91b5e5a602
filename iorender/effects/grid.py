"""Averaging a frame into cells that align with the canvas, and back."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from iorender.core.frame import Frame, PackedPixels, Pixels, as_uint32, channels
from iorender.core.geometry import Box, Size
from iorender.core.palette import Indices

# The most rows of a cell that are sampled for its mean.
ROWS_READ = 7
# In sixths of a cell.
PROBED_ROWS, PROBED_COLUMNS = np.array([[3, 1, 1, 5, 5], [3, 1, 5, 1, 5]])[..., None]


def average(frame: Frame, cell: Size) -> tuple[Box, Pixels]:
    """Return the box of the cells that the patch touches, and the mean of each."""
    box = frame.box.snapped(*cell)
    if box.empty:
        return box, frame.patch
    # Cells cut by the canvas's edge must not count what lies beyond it as clear.
    seen = box.intersection(frame.size.box)
    rows = min(cell.height, ROWS_READ)
    y = np.arange(box.top, box.bottom, cell.height)[:, None] + (2 * np.arange(rows) + 1) * cell.height // (2 * rows)
    y = np.minimum(y.ravel(), seen.bottom - 1) - frame.box.top
    inked = (y >= 0) & (y < frame.box.height)
    lines = np.zeros((len(y), seen.width), np.uint32)
    lines[inked, frame.box.within(seen)[1]] = as_uint32(frame.patch)[y[inked]]
    # CMYK is Pillow's way to say four plain channels.
    image = Image.frombuffer("CMYK", (seen.width, len(y)), lines, "raw", "CMYK", 0, 1)
    return box, np.asarray(image.reduce((cell.width, rows)))


def probe(frame: Frame, box: Box, cell: Size, row: Indices, column: Indices) -> PackedPixels:
    """Return five pixels from each of these cells of `box`, whose mean may be a colour that is not there."""
    held = frame.box
    y = box.top - held.top + row * cell.height + PROBED_ROWS * cell.height // 6
    x = box.left - held.left + column * cell.width + PROBED_COLUMNS * cell.width // 6
    places = np.ravel_multi_index((y, x), (held.height or 1, held.width or 1), "clip")
    return np.asarray(as_uint32(frame.patch).take(places.T))


def as_blocks(cells: PackedPixels, cell: Size) -> Pixels:
    """Return the picture with each colour filling a whole cell."""
    return channels(cells.repeat(cell.width, axis=1).repeat(cell.height, axis=0))


def on_whole_grid(cells: PackedPixels | Indices, box: Box, cell: Size, size: Size) -> NDArray[Any]:
    """Return the canvas's whole grid, with these cells in `box` and zero elsewhere."""
    whole = np.zeros(size.in_cells(cell)[::-1], cells.dtype)
    top, left = box.top // cell.height, box.left // cell.width
    whole[top : top + cells.shape[0], left : left + cells.shape[1]] = cells
    return whole


def clear_margins(cells: NDArray[Any], box: Box, frame: Frame) -> None:
    """Empty the cells of `box` along each side of the canvas that the frame's own ink does not reach."""
    width, height = frame.size
    if not cells.size:
        return
    for reaches, side, line in (
        (box.left <= 0, Box(0, 0, 1, height), cells[:, 0]),
        (box.top <= 0, Box(0, 0, width, 1), cells[0]),
        (box.right >= width, Box(width - 1, 0, width, height), cells[:, -1]),
        (box.bottom >= height, Box(0, height - 1, width, height), cells[-1]),
    ):
        if reaches and not frame.crop(side).any():
            line[:] = 0
