"""Joining the pieces that would look damaged if they moved a little apart."""

from collections.abc import Callable, Sequence
from itertools import combinations

import cv2
import numpy as np

from iorender.artwork.figure import Piece
from iorender.core.images import stacked
from iorender.core.masks import grown
from iorender.scenes.figures.roles import letter_heights

# Two pieces are interlocked when this share of one's ink lies within the other's convex hull.
# Flourishes, whose strokes are thinner than a share of their length, need only thread through each other.
INTERLOCKED, THREADED, FLOURISH = 0.2, 0.03, 0.09
# As a share of the smaller piece, a gap this narrow is only a slit in one shape.
SLIT = 0.025
# A tile fills this much of its convex hull, and is about this stout.
TILE_FILL, TILE_STROKE = 0.9, 0.33
# As a share of its length, a line is thinner than this.
LINE = 0.16


def bonded(pieces: Sequence[Piece], tiles_part: bool = False) -> list[Piece]:
    """Join pieces that touch or interlock, and a drawing's lines. With `tiles_part`, plain tiles stay apart."""
    touching = _clusters(pieces, _touch)
    pieces = [
        piece
        for cluster in touching
        for piece in (cluster if tiles_part and all(map(_is_tile, cluster)) else [_joined(cluster)])
    ]
    pieces = merged(pieces, _interlock)
    drawn = [piece for piece, height in zip(pieces, letter_heights(pieces), strict=True) if not height]
    lines = [piece for piece in drawn if piece.stroke < LINE * piece.extent.max()]
    if len(lines) <= len(drawn) / 2:
        return pieces
    return merged(pieces, lambda *pair: {*pair} <= {*drawn} and _near(*pair))


def untangled(pieces: Sequence[Piece]) -> list[Piece]:
    """Join flourishes that thread through each other, as a script's do."""
    return merged(pieces, lambda *pair: _are_flourishes(*pair) and _overlap(*pair) > THREADED)


def with_whole_emblems(pieces: Sequence[Piece]) -> list[Piece]:
    """Join the shapes that stand together beside lettering, if there is any."""
    shapes = {piece for piece, line in zip(pieces, letter_heights(pieces), strict=True) if not line}
    if len(shapes) == len(pieces):
        return list(pieces)
    return merged(pieces, lambda *pair: {*pair} <= shapes and _near(*pair))


def as_symbol_and_name(pieces: Sequence[Piece]) -> list[Piece]:
    """Join the letters into one piece and all else into another, or both into one if their boxes overlap.

    In a pose that is held, smaller pieces out of their places look like a damaged logo.
    """
    letters = {piece for piece, line in zip(pieces, letter_heights(pieces), strict=True) if line}
    halves = merged(pieces, lambda one, other: (one in letters) == (other in letters))
    return merged(halves, lambda one, other: box_gap(one, other) < -0.2 * min(*one.extent, *other.extent))


def merged(pieces: Sequence[Piece], linked: Callable[[Piece, Piece], bool]) -> list[Piece]:
    """Return the pieces with those that are linked, directly or through others, joined into one."""
    return [_joined(cluster) for cluster in _clusters(pieces, linked)]


def _clusters(pieces: Sequence[Piece], linked: Callable[[Piece, Piece], bool]) -> list[list[Piece]]:
    """Return the groups of pieces that are linked, directly or through others, each back to front."""
    labels = np.arange(len(pieces))
    for first, second in combinations(range(len(pieces)), 2):
        if labels[first] != labels[second] and not pieces[first].chosen and linked(pieces[first], pieces[second]):
            labels[labels == labels[second]] = labels[first]
    return [[pieces[index] for index in np.flatnonzero(labels == label).tolist()] for label in np.unique(labels)]


def _joined(pieces: Sequence[Piece]) -> Piece:
    return pieces[0] if len(pieces) == 1 else Piece(stacked([piece.image for piece in pieces]), pieces[0].zoom)


def _near(one: Piece, other: Piece) -> bool:
    """Whether the gap between their boxes is small beside the larger."""
    return bool(box_gap(one, other) < 0.3 * max(one.extent.max(), other.extent.max()))


def box_gap(one: Piece, other: Piece) -> float:
    """Return the gap between their boxes, which is below 0 if those overlap."""
    return float(np.maximum(one.low - other.high, other.low - one.high).max())


def _touch(one: Piece, other: Piece) -> bool:
    """Whether they meet at a seam, where the one behind runs on under the other, or along a slit."""
    length = min(one.extent.max(), other.extent.max()) * one.zoom
    slit = int(SLIT * length)
    box = one.fine.box.grown(slit).intersection(other.fine.box.grown(slit))
    if box.empty:
        return False
    first, second = (piece.fine.crop(box)[..., 3] > 64 for piece in (one, other))
    return bool((first & second).sum() > 3 or (slit and (grown(first, slit) & second).sum() > 0.5 * length))


def _interlock(one: Piece, other: Piece) -> bool:
    return _overlap(one, other) > (THREADED if _are_flourishes(one, other) else INTERLOCKED)


def _are_flourishes(*pieces: Piece) -> bool:
    return all(piece.stroke < FLOURISH * piece.extent.max() for piece in pieces)


def _overlap(one: Piece, other: Piece) -> float:
    if one.fine.box.intersection(other.fine.box).empty:
        return 0
    return max(_share_inside(one, other), _share_inside(other, one))


def _share_inside(piece: Piece, host: Piece) -> float:
    hull = np.zeros_like(piece.solid)
    cv2.fillConvexPoly(hull, np.rint((host.hull - piece.low) * piece.zoom - 0.5).astype(np.int32), (1,))
    return cv2.countNonZero(hull & piece.solid) / max(1, cv2.countNonZero(piece.solid))


def _is_tile(piece: Piece) -> bool:
    return piece.area > TILE_FILL * piece.hull_area and piece.stroke > TILE_STROKE * piece.extent.max()
