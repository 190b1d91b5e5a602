"""Measuring and converting many colours at once."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from iorender.core.colour import Colour
from iorender.core.frame import OPAQUE, Floats, PackedPixels, Pixels, as_uint32, unpremultiply


def luma(colours: NDArray[Any] | Colour) -> Floats:
    """Return the lightness, from 0 to 255, of colours whose last axis is RGB or RGBA."""
    levels = np.asarray(colours)
    return np.asarray(0.299 * levels[..., 0] + 0.587 * levels[..., 1] + 0.114 * levels[..., 2])


def solid_colours(pixels: Pixels) -> PackedPixels:
    """Return the colour of each premultiplied pixel as if its ink filled it."""
    return as_uint32(unpremultiply(pixels)) | OPAQUE


def opaque_words(colours: Floats) -> PackedPixels:
    """Return colours whose last axis is RGB, rounded and packed."""
    pixels = np.full((*colours.shape[:-1], 4), 255, np.uint8)
    pixels[..., :3] = np.rint(colours).clip(0, 255)
    return as_uint32(pixels)


def typical_colour(pixels: Pixels) -> Colour:
    """Return, from a list of straight pixels, the colour nearest their median."""
    some = pixels[:: max(1, len(pixels) // 500), :3]
    return Colour(*some[np.abs(some - np.median(some, axis=0)).sum(axis=1).argmin()].tolist())


def distinct_colours(colours: Iterable[Colour], apart: float, known: Iterable[Colour] = ()) -> list[Colour]:
    """Return the `known` colours, then each of the others that is over `apart` in RGB from all before it."""
    kept = list(known)
    for colour in colours:
        if all(math.dist(colour, other) > apart for other in kept):
            kept.append(colour)
    return kept


def unmix(seen: Floats, start: Floats, end: Floats) -> tuple[Floats, Floats]:
    """Return, for rows of RGB, how far each lies from `start` to `end`, and its distance from any such blend."""
    step = end - start
    along = (((seen - start) * step).sum(axis=-1) / np.maximum((step**2).sum(axis=-1), 1)).clip(0, 1)
    return along, np.linalg.norm(start + along[:, None] * step - seen, axis=1)
