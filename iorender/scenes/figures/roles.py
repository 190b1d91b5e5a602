"""Which pieces are letters, and which is the icon that stands with them."""

from collections.abc import Sequence

import numpy as np

from iorender.artwork.figure import Piece
from iorender.artwork.lettering import find_lines, letter_height
from iorender.artwork.segmentation import IslandGroup
from iorender.core.frame import Floats

# An icon covers this many times as much as any other piece.
ICON_AREA = 2.2
# Outlines are measured in whole numbers, so they are enlarged first.
PRECISION = 8


def letter_heights(pieces: Sequence[Piece]) -> Floats:
    """For each piece, the height of the line of lettering that it stands in, or 0."""
    shapes = [
        IslandGroup([index], round(piece.area * PRECISION**2), np.rint(piece.hull * PRECISION).astype(np.int32))
        for index, piece in enumerate(pieces)
    ]
    heights = np.zeros(len(pieces))
    for line in find_lines(shapes):
        if len(line) >= min(3, len(pieces)):
            heights[[letter.islands[0] for letter in line]] = letter_height(line) / PRECISION
    return heights


def icon_of(pieces: Sequence[Piece]) -> int | None:
    """The index of the piece that is far larger than the several others, if one is."""
    areas = np.array([piece.hull_area for piece in pieces])
    return int(areas.argmax()) if len(areas) > 2 and areas.max() > ICON_AREA * np.sort(areas)[-2] else None
