"""Choosing a few colours to stand for many. All sums are of whole numbers, so no BLAS can change them."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from iorender.core.colour import Colour
from iorender.core.frame import OPAQUE, Floats, PackedPixels, Pixels, as_uint32, channels

Indices = NDArray[np.intp]

# Enough to place 256 colours well; more only costs time.
MOST_COLOURS_WEIGHED = 6000
# Keeps the table of distances in cache, and below the size at which BLAS wakes threads that then spin.
DISTANCES_AT_ONCE = 60_000
MOST_FLAT_COLOURS = 32


def pack(colours: Sequence[Colour]) -> PackedPixels:
    return np.array([colour.word for colour in colours], np.uint32)


def unpack(packed: PackedPixels) -> tuple[Colour, ...]:
    return tuple(Colour(*pixel) for pixel in channels(packed).tolist())


def run_lengths(packed: PackedPixels) -> tuple[PackedPixels, Indices]:
    """The colour and the length of each run in a flat array."""
    is_bound = np.ones(len(packed) + 1, bool)
    np.not_equal(packed[1:], packed[:-1], out=is_bound[1:-1])
    bounds = np.flatnonzero(is_bound)
    return packed.take(bounds[:-1]), bounds[1:] - bounds[:-1]


def tally(packed: PackedPixels) -> tuple[PackedPixels, Indices]:
    """Each distinct colour, in order, and how often it occurs."""
    return run_lengths(np.sort(packed, axis=None))


def flat_colours(pixels: Pixels) -> tuple[Colour, ...]:
    """Return the opaque colours that fill areas, commonest first, without those of edges and gradients."""
    packed = as_uint32(pixels)
    step = max(1, round((packed.size / 60_000) ** 0.5))
    reach = max(2, step)
    middle = packed[:-reach:step, :-reach:step]
    inside = (middle == packed[reach::step, :-reach:step]) & (middle == packed[:-reach:step, reach::step])
    colours, counts = tally(middle[inside & (middle >= OPAQUE)])
    likely = colours[np.argsort(-counts, kind="stable")[: min(2 * MOST_FLAT_COLOURS, int((counts >= 3).sum()))]]
    # A step of a slow gradient fills an area too, but is outnumbered by its near twins.
    seen, totals = tally(middle[middle >= OPAQUE])
    twins = [totals[np.abs(_levels(seen) - levels).max(axis=1) <= 3].sum() for levels in _levels(likely)]
    return unpack(likely[totals[np.searchsorted(seen, likely)] > 0.45 * np.array(twins)][:MOST_FLAT_COLOURS])


def distances(packed: PackedPixels, palette: PackedPixels) -> NDArray[np.float32]:
    """Colours × entries: the squared distance in RGB, less a constant for each colour."""
    colours, entries = _factors(packed, palette)
    return colours @ entries


def nearest(packed: PackedPixels, palette: PackedPixels) -> Indices:
    """Return the index of the closest entry for each colour of a flat array."""
    colours, entries = _factors(packed, palette)
    found = np.empty(len(packed), np.intp)
    batch = DISTANCES_AT_ONCE // len(palette)
    for start in range(0, len(packed), batch):
        (colours[start : start + batch] @ entries).argmin(axis=1, out=found[start : start + batch])
    return found


def _factors(packed: PackedPixels, palette: PackedPixels) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Two matrices whose product is `distances`."""
    colours = channels(packed).astype(np.float32)
    colours[:, 3] = 1
    return colours, _palette_factor(palette.tobytes())


@lru_cache(maxsize=4)
def _palette_factor(palette: bytes) -> NDArray[np.float32]:
    entries = _levels(np.frombuffer(palette, np.uint32)).astype(np.float32)
    return np.vstack([-2 * entries.T, (entries * entries).sum(axis=1)])


def choose_palette(
    seen: PackedPixels, size: int, pinned: Sequence[Colour] = (), close_enough: float = 0
) -> PackedPixels:
    """At most `size` opaque colours for the opaque pixels `seen`, with `pinned` first and exact.

    Colours whose spread is under `close_enough` levels are not told apart.
    """
    fixed = pack(list(dict.fromkeys(pinned))[:size])
    colours, counts = tally(seen)
    free = (colours != fixed[:, None]).all(axis=0)
    colours, counts = colours[free], counts[free]
    if close_enough and len(fixed):
        apart = np.abs(_levels(colours) - _levels(fixed[nearest(colours, fixed)])).max(axis=1) > close_enough
        colours, counts = colours[apart], counts[apart]
    room = size - len(fixed)
    if room == 0 or not len(colours):
        return fixed
    if len(colours) <= room and not close_enough:
        return np.concatenate([fixed, colours])

    # The square root gives edges and small details a say against large areas.
    weights = np.rint(4 * np.sqrt(counts))
    if len(colours) > MOST_COLOURS_WEIGHED:
        running = np.cumsum(weights)
        marks = np.arange(MOST_COLOURS_WEIGHED) * running[-1] // MOST_COLOURS_WEIGHED
        hits = np.bincount(np.searchsorted(running, marks, "right"), minlength=len(colours))
        colours, weights = colours[hits > 0], hits[hits > 0].astype(np.float64)
    levels = channels(colours).T[:3].astype(np.float64, order="C")
    groups = split_groups(levels, weights, room, close_enough)
    palette = np.concatenate([fixed, _means(levels, weights, groups)])
    for _ in range(2):
        groups = nearest(colours, palette)
        palette[np.flatnonzero(np.bincount(groups))] = _means(levels, weights, groups)
        palette[: len(fixed)] = fixed
    return palette


def _levels(packed: PackedPixels) -> NDArray[np.int16]:
    return channels(packed)[..., :3].astype(np.int16)


def _means(levels: Floats, weights: Floats, groups: Indices) -> PackedPixels:
    """The mean colour of each group that has any members."""
    sums = np.array([np.bincount(groups, term) for term in (weights, *(levels * weights))])
    total, *weighted = sums[:, sums[0] > 0]
    return as_uint32(np.stack([*np.rint(weighted / total), np.full(len(total), 255)], axis=1).astype(np.uint8))


def split_groups(levels: Floats, weights: Floats, size: int, close_enough: float) -> Indices:
    """Cut the groups with the most error in two, at the mean of their widest channel, until there are `size`."""
    groups = np.zeros(len(weights), np.intp)
    # For each colour, then for each group: its weight, and the weighted sums of its levels and of their squares.
    terms = np.vstack([weights, levels * weights, levels * levels * weights])
    sums = terms.sum(axis=1, keepdims=True)
    flat_levels, starts = levels.T.ravel(), np.arange(len(weights)) * len(levels)
    while (count := sums.shape[1]) < size:
        total, means = sums[0], sums[1 : 1 + len(levels)] / sums[0]
        errors = sums[1 + len(levels) :] - means * means * total
        error, axis = errors.max(axis=0), errors.argmax(axis=0)
        divisible = np.flatnonzero(error > total * close_enough**2 + 0.25)
        if not len(divisible):
            break
        worst = divisible[np.argsort(-error[divisible], kind="stable")][: min(size - count, 1 + count // 2)]
        cut, rank = np.full(count, np.inf), np.zeros(count, np.intp)
        cut[worst], rank[worst] = means[axis[worst], worst], np.arange(len(worst))
        leaving = np.flatnonzero(flat_levels.take(starts + axis.take(groups)) > cut.take(groups))
        joined = rank.take(groups.take(leaving))
        groups[leaving] = count + joined
        moved = np.array([np.bincount(joined, term, len(worst)) for term in terms.take(leaving, axis=1)])
        sums[:, worst] -= moved
        sums = np.hstack([sums, moved])
    return groups
