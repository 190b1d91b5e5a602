"""Keeping the gaps between pieces open while they move."""

from collections.abc import Callable, Sequence
from functools import partial

import cv2
import numpy as np

from iorender.artwork.figure import Piece
from iorender.core.frame import Floats
from iorender.scenes.figures.bonds import box_gap, merged
from iorender.scenes.figures.pieces import TURN
from iorender.scenes.outline import posed

# The least share of a gap that stays open.
OPEN = 0.35
MOST_POINTS = 200


def joined_if_colliding(pieces: list[Piece], move: Callable[[Sequence[Piece]], Floats]) -> list[Piece]:
    """Join the pieces that would close the gap between them, so that they move as one. `move` returns their poses."""
    while True:
        poses = dict(zip(pieces, move(pieces)[::2].transpose(1, 0, 2), strict=True))
        joined = merged(pieces, partial(_would_collide, poses))
        if len(joined) == len(pieces):
            return pieces
        pieces = joined


def _would_collide(poses: dict[Piece, Floats], one: Piece, other: Piece) -> bool:
    """Whether two pieces' poses would close most of the gap between them."""
    swing = sum(np.abs(poses[each][:, TURN]).max() * each.extent.max() for each in (one, other))
    reach = (np.abs(poses[one] - poses[other])[:, :TURN].max() + swing) / (1 - OPEN)
    if box_gap(one, other) > reach or not (one.area and other.area):
        return False
    small, large = sorted((one, other), key=lambda piece: piece.hull_area)
    edge = np.concatenate(cv2.findContours(small.solid, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0])[:, 0]
    points = ((edge[:: 1 + len(edge) // MOST_POINTS] + 0.5) / small.zoom + small.low) @ (1, 1j)
    # The small piece's edge at each tick, as the large piece sees it.
    shifts, turns = (poses[large][:, :TURN] @ (1, 1j))[:, None], poses[large][:, TURN, None]
    seen = posed(posed(points, small, poses[small]) - shifts, large, turns * (0, 0, -1))
    border = int(reach * large.zoom) + 1
    distances = cv2.distanceTransform((np.pad(large.solid, border) == 0).view(np.uint8), cv2.DIST_L2, 3)
    cells = (seen - complex(*large.low)) * large.zoom + border * (1 + 1j)
    rows, columns = (
        part.astype(int).clip(0, size - 1) for part, size in zip((cells.imag, cells.real), distances.shape, strict=True)
    )
    gaps = distances[rows, columns].min(axis=1)
    return bool(gaps.min() <= OPEN * gaps[0])
