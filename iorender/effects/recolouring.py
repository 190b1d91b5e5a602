"""Giving ink other colours, and judging whether the artwork can still be read in them."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import NDArray

from iorender.core.colour import Colour
from iorender.core.colour_arrays import luma
from iorender.core.frame import Floats, Pixels, Words, channels, difference, unpremultiply, words
from iorender.core.palette import tally
from iorender.effects.analysis import Analysis

KEY_BITS = 16
# Levels of luma: two sides of an edge this far apart are plain to see.
PLAIN_STEP = 48
# An edge inside the artwork counts if it starts out as strong as this.
STRONG_STEP = 60
# The share of its edges that artwork can lose without harm.
BEARABLE_LOSS = 0.03


class ColourTable:
    """A costly function of colour, worked out once for each 16-bit colour that turns up."""

    def __init__(self, function: Callable[[Floats], Words], variants: int = 1) -> None:
        """`function` takes colours × RGB, and gives variants × colours. None of its words may be zero."""
        self._function = function
        self._table = np.zeros((variants, 1 << KEY_BITS), np.uint32)

    def look_up(self, straight: Pixels, variant: NDArray[np.uint8] | None = None) -> Words:
        keys = cv2.cvtColor(straight, cv2.COLOR_RGBA2BGR565).view(np.uint16)[..., 0]
        places = keys.astype(np.intp) if variant is None else variant.astype(np.intp) << KEY_BITS | keys
        found: Words = self._table.take(places)
        unknown = np.flatnonzero(found == 0)
        if len(unknown):
            fresh = tally(keys.take(unknown).astype(np.uint32))[0]
            levels = np.stack([(fresh >> 11) / 31, (fresh >> 5 & 63) / 63, (fresh & 31) / 31], axis=1)
            self._table[:, fresh] = self._function(255 * levels)
            found.put(unknown, self._table.take(places.take(unknown)))
        return found


class Edges:
    """The colours on either side of the resting artwork's edges."""

    def __init__(self, analysis: Analysis) -> None:
        artwork = analysis.focus
        ink = artwork.crop(artwork.box.grown(3))
        skip = max(1, min(ink.shape[:2]) // 80)
        lines = (ink[::skip], ink[:, ::skip].transpose(1, 0, 2))
        pairs = unpremultiply(np.concatenate([_across_edges(line) for line in lines], axis=1))
        colours, clear = pairs[..., :3].astype(np.float64), pairs[..., 3] < 128
        inner = ~clear.any(axis=0) & (np.abs(luma(colours[0]) - luma(colours[1])) > STRONG_STEP)
        edge = inner | (clear[0] != clear[1])
        self._colours, self._clear = colours[:, edge], clear[:, edge]

    def loss(self, page: Colour, recolour: Callable[[Floats], Floats] = np.asarray, plain: int = PLAIN_STEP) -> float:
        """Return the share of the edges that would be hard to see on this page."""
        sides = np.where(self._clear[..., None], page[:3], [recolour(side) for side in self._colours])
        step = np.abs(luma(sides[0]) - luma(sides[1]))
        # Against the page a strong hue shows too, as yellow does on white.
        step = np.maximum(step, self._clear.any(axis=0) * 0.36 * np.abs(sides[0] - sides[1]).max(axis=1))
        return int((step < plain).sum()) / max(1, len(step))


def _across_edges(lines: Pixels) -> Pixels:
    """2 × edges × RGBA: the pixels that flank each steepest step along the lines, clear of its antialiasing."""
    step = difference(lines[:, 2:], lines[:, :-2])
    steepest = (step[:, 1:-1] > step[:, :-2]) & (step[:, 1:-1] >= step[:, 2:])
    line, place = np.nonzero(steepest)
    near, far = (np.stack([lines[line, place + 2 - reach], lines[line, place + 2 + reach]]) for reach in (1, 2))
    # A soft edge needs the wider step, and a hairline the narrower.
    return np.where((difference(*far) > difference(*near))[:, None], far, near)


def straightened(patch: Pixels) -> Pixels:
    """Return the patch in straight RGBA, more quickly than `unpremultiply`. It must not be empty."""
    return np.asarray(cv2.cvtColor(patch, cv2.COLOR_mRGBA2RGBA), np.uint8)


def with_cover(colours: Words, patch: Pixels) -> Pixels:
    """Premultiplied ink in these colours, with the alpha of that patch."""
    straight = channels(colours & np.uint32(0xFFFFFF) | words(patch) & np.uint32(0xFF000000))
    return np.asarray(cv2.cvtColor(straight, cv2.COLOR_RGBA2mRGBA), np.uint8)


def recoloured(patch: Pixels, where: NDArray[np.bool_], recolour: Callable[[Pixels], Words]) -> Pixels:
    """The patch with new colours at these pixels, which `recolour` gets as one row of straight RGBA."""
    result = words(patch).copy()
    if where.any():
        ink = channels(result[where][None])
        result[where] = words(with_cover(recolour(straightened(ink)), ink))[0]
    return channels(result)


def over(top: Pixels, bottom: Pixels) -> Pixels:
    """One premultiplied patch over another of the same size."""
    clear = cv2.merge([cv2.bitwise_not(cv2.extractChannel(top, 3))] * 4)
    return np.asarray(cv2.add(top, cv2.multiply(bottom, clear, scale=1 / 255)), np.uint8)
