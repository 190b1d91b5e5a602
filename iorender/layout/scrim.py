"""A soft shade on a gradient or a photo, just deep enough for the words over it to be read."""

import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from iorender.artwork.visibility import luminances
from iorender.core.colour import Colour
from iorender.core.frame import Floats, Pixels
from iorender.core.geometry import Box, Size
from iorender.layout.backdrop import Backdrop
from iorender.layout.palette import CONTRAST

# Coding moves colours a little.
AIM = CONTRAST + 0.2
CELLS = 1500
DEPTHS = np.linspace(0, 1, 51)


def depths_for(colours: Pixels, ink: Colour, contrast: float) -> Floats:
    """For each RGB colour, how deep a shade gives the ink this contrast with it."""
    tried = colours[:, None] * (1 - DEPTHS[:, None]) + 255 * ink.dark * DEPTHS[:, None]
    return np.asarray(DEPTHS[(_contrasts(np.rint(tried).astype(np.uint8), ink) >= contrast).argmax(axis=1)])


def veiled(pixels: Pixels, ink: Colour, depth: NDArray[np.float32] | np.float32) -> Pixels:
    """Return the pixels mixed by `depth` with black for a light ink, or with white for a dark one."""
    shaded = pixels.copy()
    shaded[..., :3] = pixels[..., :3] * (1 - depth) + 255 * ink.dark * depth + 0.5
    return shaded


def with_scrim(backdrop: Backdrop, boxes: Sequence[Box], ink: Colour, spread: float) -> Backdrop:
    """Return the backdrop shaded behind the boxes. `spread` is how far that fades, against the canvas's mean side."""
    pixels, canvas = backdrop.pixels, backdrop.canvas
    boxes = [box for box in (box.intersection(canvas) for box in boxes) if not box.empty]
    if all(_contrasts(pixels[box.within(canvas)][::2, ::2, :3], ink).min() >= CONTRAST + 0.05 for box in boxes):
        return backdrop
    width, height = canvas.size
    cell = math.ceil(math.sqrt(width * height / CELLS))
    cells = [part for box in boxes for part in _cells(box, cell)]
    worst = np.array([_worst_colour(pixels[part.within(canvas)], ink) for part in cells])
    if _contrasts(worst, ink).min() >= CONTRAST + 0.05:
        return backdrop
    needed, places = depths_for(worst, ink, AIM), np.reshape(cells, (-1, 2, 2)).mean(axis=1)

    columns, rows = canvas.size.in_cells(Size(cell, cell))
    grid = np.stack(
        np.meshgrid((np.arange(columns) + 0.5) * width / columns, (np.arange(rows) + 0.5) * height / rows), 2
    )
    distances = ((grid[:, :, None] - places) ** 2).sum(axis=3) / (spread**2 * width * height)
    depth = cv2.GaussianBlur((needed * np.exp(-distances)).max(axis=2).astype(np.float32), (0, 0), 1.5)
    cover = cv2.resize(depth, (width, height), interpolation=cv2.INTER_CUBIC)
    # Smoothing takes a little off the peaks.
    across, down = places.astype(np.intp).T
    cover = (cover * float((needed / cover[down, across].clip(1e-3)).max())).clip(0, 1)
    return Backdrop(veiled(pixels, ink, cover[..., None]))


def _cells(box: Box, side: int) -> Iterator[Box]:
    for top in range(box.top, box.bottom, side):
        for left in range(box.left, box.right, side):
            yield Box(left, top, left + side, top + side).intersection(box)


def _worst_colour(pixels: Pixels, ink: Colour) -> Pixels:
    """Return the colour with the least contrast with the ink. A few specks, such as stars, do not count."""
    colours = pixels[..., :3].reshape(-1, 3)
    return np.asarray(colours[np.argsort(-_contrasts(colours, ink))[round(0.98 * (len(colours) - 1))]])


def _contrasts(colours: Pixels, ink: Colour) -> Floats:
    """Return each colour's contrast with the ink; below 1 if darker than a dark ink, or lighter than a light one."""
    ratio = (luminances(colours) + 0.05) / (ink.luminance + 0.05)
    return ratio if ink.dark else 1 / ratio
