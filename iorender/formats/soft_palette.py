"""A palette with alpha, for the soft edges of a transparent clip."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from iorender.core.colour import Colour
from iorender.core.frame import OPAQUE, Floats, PackedPixels, Picture, as_uint32, channels, premultiply, unpremultiply
from iorender.core.palette import DISTANCES_AT_ONCE, MOST_COLOURS_WEIGHED, Indices, split_groups, tally
from iorender.formats.indexed_palette import (
    PIXELS_CHECKED,
    WEAR,
    IndexedPalette,
    spread_over,
    survey,
    tolerable_error,
)

# The least and the most of the palette that translucent colours may take. Between, it is thrice their share of the ink.
SOFT_SHARES = 0.25, 0.6
# Translucent colours may be this many times further apart: in a shadow or a glow, and on edges, which cannot band.
HAZE_SLACK, EDGE_SLACK = 2.5, 5
# There is haze if this share of the translucent pixels start a square of this side that has no other kind.
HAZY_SHARE, HAZE_SIDE = 0.03, 6


class SoftPalette:
    """A palette that keeps solid pixels solid and clear ones clear. Those between have entries of their own."""

    def __init__(self, samples: Sequence[Picture], known: Sequence[Colour], size: int, close_enough: float) -> None:
        solid, pinned = survey(samples, known)
        seen = np.concatenate([_ink(spread_over(as_uint32(picture.patch))) for picture in samples])
        # A translucent background is kept exactly.
        backgrounds = np.unique(np.array([picture.background.word for picture in samples], np.uint32))
        kept = backgrounds[_is_soft(backgrounds)]
        share = np.clip(3 * (1 - len(solid) / max(1, len(seen))), *SOFT_SHARES)
        room = round(size * share) if len(solid) else size - len(pinned[: size // 4]) - 2
        spread = close_enough * (HAZE_SLACK if any(map(_is_hazy, samples)) else EDGE_SLACK)
        self._soft = np.concatenate([kept, _choose(seen[_is_soft(seen)], room - len(kept), spread)])
        self._solid = IndexedPalette(solid, size - len(self._soft), pinned, 0, (), close_enough)
        self._tolerable = tolerable_error(spread)
        self.first_error = self._error(seen[:: max(1, len(seen) // PIXELS_CHECKED)])

    def nearest(self, packed: PackedPixels) -> PackedPixels:
        """The closest colour that it has to each of a flat array."""
        shown = self._solid.colours.take(self._solid.entries(packed * (packed >= OPAQUE)))
        soft = np.flatnonzero(_is_soft(packed))
        distinct, places = np.unique(packed[soft], return_inverse=True)
        entries = np.concatenate([self._soft, self._solid.colours])
        shown[soft] = entries[_nearest(_premultiplied(distinct), _premultiplied(entries))][places]
        return shown

    def outworn_by(self, picture: Picture) -> bool:
        seen = _ink(spread_over(as_uint32(picture.patch), PIXELS_CHECKED))
        return self._error(seen) > max(self._tolerable, WEAR * self.first_error)

    def _error(self, seen: PackedPixels) -> float:
        """The mean squared error of a premultiplied channel."""
        difference = _premultiplied(seen) - _premultiplied(self.nearest(seen))
        return float((difference * difference).sum()) / max(1, difference.size)


def _ink(packed: PackedPixels) -> PackedPixels:
    return packed.compress(packed >> 24 > 0)


def _is_soft(packed: PackedPixels) -> NDArray[np.bool_]:
    return (packed >> 24 > 0) & (packed < OPAQUE)


def _is_hazy(picture: Picture) -> bool:
    soft = _is_soft(as_uint32(picture.patch))
    if min(soft.shape) < HAZE_SIDE:
        return False
    broad = soft
    for axis in (0, 1):
        broad = np.asarray(sliding_window_view(broad, HAZE_SIDE, axis).all(axis=2))
    return bool(np.count_nonzero(broad) > HAZY_SHARE * np.count_nonzero(soft))


def _premultiplied(packed: PackedPixels) -> Floats:
    """Return premultiplied levels, in which colours are compared, as a faint pixel's colour hardly shows."""
    return premultiply(channels(packed)).astype(np.float64)


def _choose(seen: PackedPixels, size: int, close_enough: float) -> PackedPixels:
    colours, counts = tally(seen[:: len(seen) // (4 * MOST_COLOURS_WEIGHED) + 1])
    if not len(colours):
        return colours
    levels, weights = _premultiplied(colours).T, np.rint(4 * np.sqrt(counts))
    groups = split_groups(levels, weights, size, close_enough)
    means = [np.bincount(groups, weights * channel) / np.bincount(groups, weights) for channel in levels]
    return as_uint32(unpremultiply(np.rint(np.stack(means, axis=1)).astype(np.uint8)))


def _nearest(levels: Floats, entries: Floats) -> Indices:
    """Return the closest entry for each colour. All sums are of whole numbers, so no BLAS can change them."""
    found = np.empty(len(levels), np.intp)
    batch, lengths = DISTANCES_AT_ONCE // len(entries), (entries * entries).sum(axis=1)
    for start in range(0, len(levels), batch):
        found[start : start + batch] = (lengths - levels[start : start + batch] @ (2 * entries.T)).argmin(axis=1)
    return found
