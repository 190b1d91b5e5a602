"""An animation's palette, and the way from any colour to an entry of it."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from iorender.core.colour import Colour
from iorender.core.frame import OPAQUE, PackedPixels, Picture, Pixels, as_uint32, channels
from iorender.core.geometry import NOWHERE, Box
from iorender.core.palette import choose_palette, flat_colours, nearest, pack, run_lengths
from iorender.formats.colour_lookup import ColourLookup, Entries

PIXELS_SAMPLED = 40_000
PIXELS_CHECKED = 3_000
# A palette is worn out when its squared error passes this, and has grown by this factor since it was new.
TOLERABLE_ERROR = 2.0
WEAR = 1.35
# This much more squared error than when it was new means colours that it has nothing like.
GLARING_ERROR = 12
# Larger errors are those of edge pixels, which nobody sees and which would swamp the rest.
WORST_COUNTED = 8
# Above this squared error, the steps between a palette's colours show as bands.
BANDING_ERROR = 0.6
# A dithered colour is a mix of this many entries, each no further from it than this many levels.
MIXED, WIDEST_MIX = 8, 40
# In levels, how far a colour is from its nearest entry when its dither has a grain.
GRAINY = 5
BAYER = np.array([[0, 4, 1, 5], [6, 2, 7, 3], [1, 5, 0, 4], [7, 3, 6, 2]], np.uint8)


def tolerance(quality: int) -> int:
    """How many levels a pixel may stray: 0 at quality 100, 3 by default, 22 at quality 1."""
    return int(np.ceil(np.interp(quality, [1, 40, 80, 100], [22, 9, 3, 0])))


def tolerable_error(close_enough: float) -> float:
    """Return the squared error allowed to a palette that merges colours within `close_enough` levels."""
    return TOLERABLE_ERROR + 2 * close_enough**2


def dither_ranks(box: Box) -> NDArray[np.uint8]:
    """Which entry of its mix each pixel takes. The pattern is fixed to the canvas, so it never shimmers."""
    return BAYER[np.arange(box.top, box.bottom) % 4].take(np.arange(box.left, box.right) % 4, axis=1)


def spread_over(packed: PackedPixels, count: int = PIXELS_SAMPLED) -> PackedPixels:
    """About `count` pixels from all over a picture."""
    step = max(1, packed.size // count)
    # A step that shares a factor with the width would visit only some columns.
    while step > 1 and math.gcd(step, packed.shape[1]) > 1:
        step += 1
    return packed.ravel()[::step]


def sample(picture: Picture, count: int = PIXELS_SAMPLED) -> PackedPixels:
    """About `count` pixels from all over the patch, less those where only the background shows."""
    picked = spread_over(as_uint32(picture.patch), count)
    if picture.backdrop is None:
        return picked.compress((picked != picture.background.word) & (picked >= OPAQUE))
    return picked.compress(picked != spread_over(as_uint32(picture.backdrop)[picture.box.within(NOWHERE)], count))


def survey(samples: Iterable[Picture], known: Sequence[Colour]) -> tuple[PackedPixels, list[Colour]]:
    """Pixels of ink from all through a clip, and the colours to keep exact, the most important first."""
    seen, pinned = [], list(known)
    for index, picture in enumerate(samples):
        seen.append(sample(picture))
        flat = flat_colours(ink_of(picture)) if index == 0 else ()
        pinned = [*[picture.background] * (picture.backdrop is None), *pinned, *flat]
    return np.concatenate(seen), [colour for colour in dict.fromkeys(pinned) if colour.alpha == 255]


def ink_of(picture: Picture) -> Pixels:
    """The patch, clear where only a backdrop shows."""
    if picture.backdrop is None:
        return picture.patch
    patch = as_uint32(picture.patch)
    return channels(patch * (patch != as_uint32(picture.backdrop)[picture.box.within(NOWHERE)]))


class IndexedPalette:
    def __init__(
        self,
        seen: PackedPixels,
        size: int,
        pinned: Sequence[Colour],
        tolerance: int,
        ground: Sequence[Colour] = (),
        close_enough: float = 0,
    ) -> None:
        """`tolerance` is how many levels a shown colour may stray from the true one before it is repainted.

        `ground` are the colours of a dithered backdrop, which are all kept. Colours whose spread is under
        `close_enough` levels share an entry.
        """
        pinned = [*pinned[: max(1, (size - len(ground)) // 2)], *ground]
        chosen = choose_palette(seen, size - 1, pinned, close_enough)
        self.colours = np.concatenate([np.zeros(1, np.uint32), chosen if len(chosen) else [OPAQUE]])
        self.tolerable = tolerable_error(close_enough)
        checked, opaque = seen[:: len(seen) // PIXELS_CHECKED + 1].copy(), self.colours[1:]
        self.first_error = _error(checked, opaque.take(nearest(checked, opaque)))
        self.too_few = not ground and self.first_error > TOLERABLE_ERROR
        """Whether the artwork has more colours than it can show well."""
        self._lookup = ColourLookup(self.colours, pack(pinned), coarse=self.too_few)

        # An entry may stand in for colours from `low` to `span` above it. That range never holds a pinned colour,
        # and a pinned entry stands in for no other.
        levels = channels(self.colours).astype(np.int16)
        gap = np.abs(levels[:, None] - channels(pack(pinned))).max(axis=2).min(axis=1, initial=255)
        # Blue may stray a third further, as the eye makes least of it.
        leeway = np.clip(gap[:, None] - 1, 0, [tolerance, tolerance, tolerance * 4 // 3, 0])
        low, high = np.maximum(levels - leeway, 0), np.minimum(levels + leeway, 255)
        self.low = as_uint32(low.astype(np.uint8))
        self.span = as_uint32((high - low).astype(np.uint8))

    def entries(self, packed: PackedPixels) -> Entries:
        """The nearest entry for each opaque pixel of a list or a picture; clear ones get CLEAR."""
        return self._lookup.entries(packed) if packed.ndim == 1 else self._lookup.entries_of_picture(packed)

    def dithered(self, packed: PackedPixels, ranks: NDArray[np.uint8]) -> Entries:
        """Entries that average to each colour over a few pixels. A colour that has an entry gets only that."""
        runs, lengths = run_lengths(packed.ravel())
        distinct, places = np.unique(runs, return_inverse=True)
        levels = channels(self.colours).astype(np.int16)
        # A photo has a great many colours. Those far from any entry are rounded, which their grain hides.
        is_grainy = np.abs(channels(distinct) - levels[self.entries(distinct)]).max(axis=1) > GRAINY
        distinct, first, merged = np.unique(_rounded(distinct, is_grainy), return_index=True, return_inverse=True)
        wanted, is_grainy = channels(distinct).astype(np.int16), is_grainy[first]
        mixes, owed = np.empty((len(distinct), MIXED), np.uint8), np.zeros_like(wanted)
        for turn in range(MIXED):
            aim = (wanted + owed.clip(-WIDEST_MIX, WIDEST_MIX)).clip(0, 255)
            mixes[:, turn] = self.entries(_rounded(as_uint32(aim.astype(np.uint8)), is_grainy))
            owed += wanted - levels[mixes[:, turn]]
        # In order of lightness, so that neighbouring colours share a pattern.
        order = np.argsort((levels * (3, 6, 1, 0)).sum(axis=1), kind="stable").astype(np.uint8)
        mixes = order[np.sort(np.argsort(order).astype(np.uint8)[mixes], axis=1)]
        return np.asarray(mixes.take((MIXED * merged[places]).repeat(lengths) + ranks.ravel()).reshape(packed.shape))

    def outworn_by(self, picture: Picture) -> bool:
        """Whether the picture's colours have moved far enough from it to be worth a new palette."""
        return self._error_on(picture) > max(self.tolerable, WEAR * self.first_error)

    def lacks_colours_of(self, picture: Picture) -> bool:
        """Whether much of it would be shown in plainly wrong colours, as a fade between the sampled frames is."""
        return self._error_on(picture) > self.first_error + GLARING_ERROR

    def _error_on(self, picture: Picture) -> float:
        seen = sample(picture, PIXELS_CHECKED)
        return _error(seen, self.colours.take(self.entries(seen)))


def _rounded(packed: PackedPixels, where: NDArray[np.bool_]) -> PackedPixels:
    """Round the chosen colours to the middle of each four levels."""
    return np.where(where, packed & np.uint32(0xFFFCFCFC) | np.uint32(0x020202), packed)


def _error(true: PackedPixels, shown: PackedPixels) -> float:
    """The mean squared error of a channel."""
    difference = true.view(np.uint8).astype(np.int32) - shown.view(np.uint8)
    return int(np.minimum(difference * difference, WORST_COUNTED**2).sum()) / max(1, 3 * len(true))
