"""Artwork as dots of its own colours, and pairing one set of dots with another."""

import math
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from iorender.artwork.figure import Piece
from iorender.core.colour import Colour
from iorender.core.frame import Floats, solid_of, unpremultiply
from iorender.core.masks import depths
from iorender.core.palette import Indices
from iorender.core.paths import as_rows

# Dots are placed on a copy with about this many pixels of ink.
STUDIED_INK = 16_000
# A step in any channel that parts one colour from the next, and the least that parts ink from the page.
COLOUR_EDGE, FAINTEST = 56, 20
SWAP_ROUNDS = 300


class Dots(NamedTuple):
    centres: Floats
    radii: Floats
    covers: Floats
    """The radii at which they cover all of the ink between them."""
    colours: list[Colour]


def dots_of(piece: Piece, page: Colour, count: int, packed: int = 0) -> Dots:
    """Return dots over the ink. The first `packed` are the largest that fit, and the rest go where it is barest."""
    patch = piece.fine.patch
    if not patch[..., 3].any():
        return Dots(np.tile(piece.centre, (count, 1)), np.zeros(count), np.zeros(count), [Colour(0, 0, 0, 0)] * count)
    step = max(1, math.sqrt(piece.area * piece.zoom**2 / STUDIED_INK))
    # A hairline would be lost in a reduced copy.
    step = min(step, max(1, step / 2, piece.stroke * piece.zoom / 3))
    size = np.ceil(np.array(patch.shape[1::-1]) / step).astype(int)
    small = np.asarray(cv2.resize(patch, size.tolist(), interpolation=cv2.INTER_AREA), np.uint8)
    pixel, colours, solid = piece.extent / size, unpremultiply(small), solid_of(small[..., 3])
    # Ink of the page's own colour, such as a white backing, would waste dots that nobody sees.
    shows = solid & (np.abs(colours.astype(int) - page).max(axis=2) > FAINTEST)
    solid = shows if shows.any() else solid
    padded = np.pad(small, ((1, 1), (1, 1), (0, 0)))
    edges = np.asarray(cv2.morphologyEx(padded, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))).max(axis=2)
    # Depth within one colour, so that no dot takes the blend at an edge, and details get dots of their own.
    depth = (depths(np.pad(solid, 1) & (edges < COLOUR_EDGE))[1:-1, 1:-1][solid] + 0.3).astype(np.float32)
    ink = ((np.argwhere(solid)[:, ::-1] + 0.5) @ (1, 1j)).astype(np.complex64)
    even = math.sqrt(len(ink) / count / math.pi)
    depth, inward = depth.clip(max=3.4 * even), (depth / min(0.6 * even, 2)).clip(0.2, 1)

    gaps, owners = np.full(len(ink), 1e6, np.float32), np.zeros(len(ink), np.intp)
    chosen, radii = np.zeros(count, np.intp), np.zeros(count)
    for dot in range(count):
        at = chosen[dot] = (np.minimum(depth, gaps) if dot < packed else gaps * inward).argmax()
        radii[dot] = max(min(depth[at], gaps[at]), 0.45 * even) if packed else 0.8 * even
        away = np.abs(ink - ink[at]) - np.float32(radii[dot])
        owners[away < gaps] = dot
        np.minimum(gaps, away, out=gaps)
    beyond = np.zeros(count)
    np.maximum.at(beyond, owners, gaps)
    centres = as_rows(ink)[chosen] * pixel + piece.low
    seen = [Colour(*levels) for levels in colours[solid][chosen].tolist()]
    # Ink that is see-through all over stays so, but an edge's thinness is not its colour.
    opacity = int(patch[..., 3].max())
    seen = [colour._replace(alpha=opacity) for colour in seen]
    return Dots(centres, radii * pixel.mean(), (radii + beyond + 1.5) * pixel.mean(), seen)


def paired(starts: Floats, ends: Floats, random: Random) -> Indices:
    """Return an end for each start, so that they travel little and their paths seldom cross. Rows are points."""
    order = np.zeros(len(starts), np.intp)

    def split(own: Indices, others: Indices) -> None:
        if len(own) == 1:
            order[own] = others
            return
        axis, half = (np.ptp(starts[own], axis=0) + np.ptp(ends[others], axis=0)).argmax(), len(own) // 2
        own = own[np.argsort(starts[own, axis], kind="stable")]
        others = others[np.argsort(ends[others, axis], kind="stable")]
        split(own[:half], others[:half])
        split(own[half:], others[half:])

    split(np.arange(len(starts)), np.arange(len(ends)))
    shuffled = np.array(random.sample(range(len(order)), len(order) // 2 * 2), np.intp).reshape(2, -1)
    first, second = shuffled
    for _ in range(SWAP_ROUNDS):
        second = np.roll(second, 1)
        # Swapping two ends shortens the squared travel just when they lie the other way round from their starts.
        crossed = ((starts[first] - starts[second]) * (ends[order[first]] - ends[order[second]])).sum(axis=1) < 0
        order[first[crossed]], order[second[crossed]] = order[second[crossed]], order[first[crossed]]
    return order
