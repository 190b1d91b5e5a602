"""The artwork's real outline, for props to land on. Positions are in pixels."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from iorender.artwork.figure import Piece
from iorender.core.frame import Floats
from iorender.core.paths import as_rows
from iorender.layout.scene_page import HAIRLINE


class Ledge(NamedTuple):
    """An edge that faces up, column by column from the left."""

    points: Floats
    headroom: Floats
    """The clear height above each point; infinite under the open sky."""
    thickness: Floats
    """The depth of the ink below each point."""


def is_hairline(whole: Piece) -> bool:
    """Whether the artwork is drawn in lines so thin that props easily outweigh it."""
    return bool(whole.area) and whole.stroke < HAIRLINE * float(np.sqrt(whole.extent.prod()))


def polygons(piece: Piece, tolerance: float) -> list[Floats]:
    """Return the outer edges of a piece, with corners left out that stray less than the tolerance."""
    contours = cv2.findContours(piece.solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0] if piece.area else ()
    simple = (cv2.approxPolyDP(contour, tolerance * piece.zoom, closed=True)[:, 0] for contour in contours)
    return [(corners + 0.5) / piece.zoom + piece.low for corners in simple]


def skyline(piece: Piece) -> Floats:
    """Return the highest point of each column that has ink, from the left."""
    if not piece.area:
        return piece.centre[None]
    columns = np.flatnonzero(piece.solid.any(axis=0))
    return np.asarray(np.stack([columns + 0.5, piece.solid.argmax(axis=0)[columns]], axis=1) / piece.zoom + piece.low)


def moved_skyline(pieces: Sequence[Piece], poses: Floats, spacing: float) -> Floats:
    """Return ticks × points × x and y: the top of each piece as it shifts and turns, at about this spacing."""
    tops = [skyline(piece)[:: max(1, int(spacing * piece.zoom))] @ (1, 1j) for piece in pieces]
    moved = np.hstack(
        [posed(top, piece, poses[:, at]) for at, (top, piece) in enumerate(zip(tops, pieces, strict=True))]
    )
    return as_rows(moved)


def posed(points: np.ndarray, piece: Piece, poses: Floats) -> np.ndarray:
    """Return ticks × points: where a piece's shift and turn take these points of it, all as complex numbers."""
    centre = complex(*piece.centre)
    return np.asarray((points - centre) * np.exp(1j * poses[:, 2:3]) + centre + poses[:, :1] + 1j * poses[:, 1:2])


def ledges(piece: Piece, whole: Piece, shortest: float) -> Iterator[Ledge]:
    """Yield a piece's upward edges of up to about 70°. `whole` is all the artwork, which may shelter them."""
    if not piece.area:
        return
    solid, zoom = piece.solid > 0, piece.zoom
    tops = solid & ~np.pad(solid, ((1, 0), (0, 0)))[:-1]
    count, labels = cv2.connectedComponents(cv2.dilate(tops.view(np.uint8), np.ones((3, 1), np.uint8)))
    rows, columns = np.nonzero(tops)
    owners = labels[rows, columns]
    around = whole.fine.crop(piece.fine.box._replace(top=whole.fine.box.top))[..., 3] > 64
    for label in np.flatnonzero(np.bincount(owners, minlength=count) >= max(3, shortest * zoom)).tolist():
        xs, first = np.unique(columns[owners == label], return_index=True)
        ys = rows[owners == label][first]
        heights = (ys + len(around) - len(solid)) - np.arange(len(around))[:, None]
        # The row just above may be the edge's own soft fringe.
        headroom = np.where(around[:, xs] & (heights > 1), heights, np.inf).min(axis=0)
        depths = np.arange(len(solid))[:, None] - ys
        thickness = np.where(~solid[:, xs] & (depths > 0), depths, len(solid) - ys).min(axis=0)
        yield Ledge(np.stack([xs + 0.5, ys], axis=1) / zoom + piece.low, headroom / zoom, thickness / zoom)
