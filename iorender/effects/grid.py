"""Averaging a frame into cells that align with the canvas, and back."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from iorender.frame import OPAQUE, Frame, Pixels, Words, channels, unpremultiply, words
from iorender.geometry import Box, Size
from iorender.palette import Indices


def average(frame: Frame, cell: Size) -> tuple[Box, Pixels]:
    """The mean of each cell that the patch touches, and the box that those cells cover."""
    box = frame.box.snapped(*cell)
    if box.empty:
        return box, frame.patch
    # Cells cut by the canvas's edge must not count what lies beyond it as clear.
    seen = box.intersection(frame.size.box)
    # CMYK is Pillow's way to say four plain channels.
    image = Image.frombuffer("CMYK", (seen.width, seen.height), frame.crop(seen), "raw", "CMYK", 0, 1)
    return box, np.asarray(image.reduce(cell))


def probe(frame: Frame, box: Box, cell: Size, row: Indices, column: Indices) -> Words:
    """Five true pixels from each of these cells of `box`. Where red meets white, the mean is a false pink."""
    y = (box.top - frame.box.top + row * cell.height)[:, None] + np.array([3, 1, 1, 5, 5]) * cell.height // 6
    x = (box.left - frame.box.left + column * cell.width)[:, None] + np.array([3, 1, 5, 1, 5]) * cell.width // 6
    probed: Words = words(frame.patch).take(
        y.clip(0, frame.box.height - 1) * frame.box.width + x.clip(0, frame.box.width - 1)
    )
    return probed


def enlarge(cells: Words, cell: Size) -> Pixels:
    return channels(cells.repeat(cell.width, axis=1).repeat(cell.height, axis=0))


def on_whole_grid(cells: Words | Indices, box: Box, cell: Size, size: Size) -> NDArray[Any]:
    """The cells of `box` among all those of the canvas, which are zero."""
    whole = np.zeros((-(-size.height // cell.height), -(-size.width // cell.width)), cells.dtype)
    top, left = box.top // cell.height, box.left // cell.width
    whole[top : top + cells.shape[0], left : left + cells.shape[1]] = cells
    return whole


def solid_colours(cells: Pixels) -> Words:
    """Each cell's colour as if the ink filled it."""
    return words(unpremultiply(cells)) | OPAQUE
