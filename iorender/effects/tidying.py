"""What a pixel artist would touch up: notched corners, lines that fall apart, dashed outlines and nubs on curves."""

import numpy as np
from numpy.typing import NDArray

from iorender.core.frame import OPAQUE, Pixels, Words, channels, difference, words
from iorender.core.palette import nearest
from iorender.effects.analysis import Analysis, edge_colours

FAINTEST_INK = 24
# How much the cover of neighbouring blocks may differ along an edge that counts as straight.
STRAIGHT = 14
# A nub is shaved off if the colour round it has this share of its block. A serif or a crossbar fills its own.
GRAZED = 0.2
# An outline has no channel brighter than this, at least this share of the edge and at most this share of the ink.
OUTLINE_LEVEL, OUTLINE_EDGE, OUTLINE_INK = 110, 0.6, 0.2
# Gaps in it are closed from each end by this many blocks.
OUTLINE_GAP = 8


def corners(cover: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """Where two straight edges each just fill their blocks, the one they share falls short, and would be a notch."""
    row, column = np.nonzero((cover >= 56) & (cover < 128))
    around = np.zeros((cover.shape[0] + 4, cover.shape[1] + 4), np.int16)
    around[2:-2, 2:-2] = cover
    # Left, right, up and down: the next block, and the one after it.
    down, across = np.array([[0, 0, -1, 1], [-1, 1, 0, 0]])[:, :, None]
    near, far = (around[row + 2 + down * reach, column + 2 + across * reach] for reach in (1, 2))
    straight = (near >= 128) & (near < 250) & (np.abs(near - far) <= STRAIGHT)
    notches = np.zeros(cover.shape, bool)
    notches[row, column] = (straight[0] | straight[1]) & (straight[2] | straight[3])
    return notches


def joined(inked: NDArray[np.bool_], cover: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """Where a thin line's blocks would touch only at a corner, the fuller block beside them is inked too."""
    result = inked.copy()
    for filled, on, full in ((result, inked, cover), (result[::-1], inked[::-1], cover[::-1])):
        right, below = full[:-1, 1:], full[1:, :-1]
        corner = on[:-1, :-1] & on[1:, 1:] & ~on[:-1, 1:] & ~on[1:, :-1]
        corner &= (np.minimum(full[:-1, :-1], full[1:, 1:]) < 224) & (np.maximum(right, below) >= FAINTEST_INK)
        filled[:-1, 1:] |= corner & (right >= below)
        filled[1:, :-1] |= corner & (right < below)
    return result


def shave_nubs(colours: Words, means: Pixels) -> None:
    """Where the crown of a curve just wins one or two blocks of a row, give them to the colour round them."""
    for blocks, true in ((colours, means), (colours.T, means.transpose(1, 0, 2))):
        around = np.pad(blocks, ((1, 1), (2, 3)))
        for width in (1, 2):
            before, after = around[1:-1, 1:-4], around[1:-1, 2 + width : width - 3]
            last = around[1:-1, 1 + width : width - 4]
            row, column = np.nonzero((before != blocks) & (before == after) & (last == blocks))
            own, other = blocks[row, column], around[row + 1, column + 1]
            span = column[:, None] + np.arange(4 + width)
            above, below = around[row[:, None], span], around[row[:, None] + 2, span]
            nub = np.zeros(len(row), bool)
            for base, top in ((above, below), (below, above)):
                # A wider nub is a fair crown, unless it sits on a long flat.
                flat = base[:, 1:-1] if width == 1 else base
                nub |= (flat == own[:, None]).all(axis=1) & (top[:, 1:-1] == other[:, None]).all(axis=1)
            lost = difference(true[row, column], channels(own)) > GRAZED * difference(channels(other), channels(own))
            for step in range(width):
                blocks[row[nub & lost], column[nub & lost] + step] = other[nub & lost]


def outline_colour(analysis: Analysis, palette: Words) -> int | None:
    """The palette's colour for a dark line round the artwork, if it has one."""
    edges, ink = edge_colours(analysis.subject.patch), words(analysis.subject.patch)
    dark = edges[channels(edges)[:, :3].max(axis=1) <= OUTLINE_LEVEL]
    fills = channels(ink[ink >= OPAQUE])[:, :3].max(axis=1) > OUTLINE_LEVEL
    dark_edge, bright_inside = len(dark) > OUTLINE_EDGE * len(edges), fills.sum() > (1 - OUTLINE_INK) * len(fills)
    if not (analysis.has_artwork and dark_edge and bright_inside):
        return None
    return int(palette[np.bincount(nearest(dark, palette)).argmax()])


def close_outline(colours: Words, artwork: NDArray[np.bool_], outline: int) -> None:
    """An outline thinner than a block wins only some of those along the edge. Give it those between them too."""
    around = np.pad(artwork, 1)
    edge = artwork & ~(around[:-2, 1:-1] & around[2:, 1:-1] & around[1:-1, :-2] & around[1:-1, 2:])
    drawn = edge & (channels(colours)[..., :3].max(axis=-1) <= OUTLINE_LEVEL)
    for _ in range(OUTLINE_GAP):
        around = np.pad(drawn, 1)
        rows = around[:-2] | around[1:-1] | around[2:]
        drawn = edge & (rows[:, :-2] | rows[:, 1:-1] | rows[:, 2:])
    colours[drawn] = outline
