"""A soft shade on a gradient or a photo, just deep enough for the words over it to be read."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from iorender.artwork.visibility import LINEAR
from iorender.core.colour import BLACK, LUMINANCE, WHITE, Colour
from iorender.core.frame import Floats, Pixels
from iorender.core.geometry import Box, Size
from iorender.layout.inks import CONTRAST

# Coding moves colours a little.
AIM = CONTRAST + 0.2
CELLS = 1500
DEPTHS = np.linspace(0, 1, 51)


def shaded_for(ink: Colour, colour: Colour) -> Colour:
    """The colour under just enough shade."""
    shades = (colour.mixed(WHITE if ink.dark else BLACK, depth) for depth in DEPTHS.tolist())
    return next(shade for shade in shades if ink.contrast(shade) >= CONTRAST)


def with_scrim(backdrop: Pixels, boxes: Sequence[Box], ink: Colour, spread: float) -> Pixels:
    """`spread` is how far it fades, as a share of the side of a square as large as the canvas."""
    height, width = backdrop.shape[:2]
    canvas, shade = Box(0, 0, width, height), 255 if ink.dark else 0
    cell = math.ceil(math.sqrt(width * height / CELLS))
    places, worst = [], []
    for box in (box.intersection(canvas) for box in boxes):
        for top in range(box.top, box.bottom, cell):
            for left in range(box.left, box.right, cell):
                part = Box(left, top, left + cell, top + cell).intersection(box)
                behind = backdrop[part.within(canvas)][..., :3].reshape(-1, 3)
                order = np.argsort(_luminance(behind) * (-1 if ink.dark else 1))
                # A few specks, such as stars, do not count.
                worst.append(behind[order[round(0.98 * (len(order) - 1))]])
                places.append(((part.left + part.right) / 2, (part.top + part.bottom) / 2))
    if not worst:
        return backdrop
    tried = np.array(worst)[:, None] * (1 - DEPTHS[:, None]) + shade * DEPTHS[:, None]
    ratio = (_luminance(np.rint(tried).astype(np.uint8)) + 0.05) / (ink.luminance + 0.05)
    contrast = ratio if ink.dark else 1 / ratio
    if contrast[:, 0].min() >= CONTRAST + 0.05:
        return backdrop
    needed = DEPTHS[(contrast >= AIM).argmax(axis=1)]

    columns, rows = canvas.size.in_cells(Size(cell, cell))
    grid = np.stack(
        np.meshgrid((np.arange(columns) + 0.5) * width / columns, (np.arange(rows) + 0.5) * height / rows), 2
    )
    distances = ((grid[:, :, None] - np.array(places)) ** 2).sum(axis=3) / (spread**2 * width * height)
    depth = cv2.GaussianBlur((needed * np.exp(-distances)).max(axis=2).astype(np.float32), (0, 0), 1.5)
    cover = cv2.resize(depth, (width, height), interpolation=cv2.INTER_CUBIC)
    # Smoothing takes a little off the peaks.
    across, down = np.array(places, np.intp).T
    cover = (cover * (needed / cover[down, across].clip(1e-3)).max()).clip(0, 1)[..., None]
    shaded = backdrop.copy()
    shaded[..., :3] = backdrop[..., :3] * (1 - cover) + shade * cover + 0.5
    return shaded


def _luminance(colours: Pixels) -> Floats:
    return np.asarray(LINEAR[colours] @ LUMINANCE)
