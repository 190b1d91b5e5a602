"""Choosing the character that looks most like the ink in a cell."""

import numpy as np
from numpy.typing import NDArray

from iorender.core.geometry import Size
from iorender.core.palette import Indices

RAMP = " .:-=+*#%@"
PARTS = Size(2, 3)
"""A cell's ink is measured in this many parts."""
# A cell with an empty part, and no part at this level, stays blank.
GRAZED = 100
# How much worse than the best, in squared levels, a resting character may fit.
HYSTERESIS = 50_000
# The ink that each stands for, in ninths: the top two parts, the middle two and the bottom two.
EDGES = (
    ("_", "00 00 99"),
    ("o", "00 77 77"),
    ("m", "00 99 99"),
    ('"', "99 00 00"),
    ("^", "77 44 00"),
    ("*", "99 77 22"),
    ("d", "05 59 99"),
    ("b", "50 95 99"),
    ("P", "99 95 50"),
    ("Y", "99 59 05"),
    ("[", "93 93 93"),
    ("]", "39 39 39"),
    ("|", "06 06 06"),
    ("|", "60 60 60"),
    ("/", "06 44 60"),
    ("/", "04 08 49"),
    ("/", "94 80 40"),
    ("\\", "60 44 06"),
    ("\\", "40 80 94"),
    ("\\", "49 08 04"),
    (",", "00 20 72"),
    (".", "00 02 27"),
    ("'", "27 02 00"),
    ("`", "72 20 00"),
)


class Glyphs:
    """The characters to choose from: a ramp for evenly inked cells and, with the default ramp, some for edges."""

    def __init__(self, ramp: str, follows_edges: bool) -> None:
        edges = EDGES if follows_edges and ramp == RAMP else ()
        self.characters = ramp + "".join(character for character, _ in edges)
        even = np.linspace(0, 255, len(ramp))[:, None].repeat(PARTS.width * PARTS.height, axis=1)
        shaped = [[int(ninths) * 255 / 9 for ninths in parts.replace(" ", "")] for _, parts in edges]
        # Whole numbers, which float32 sums exactly in any order.
        self._shapes = np.rint([*even, *shaped]).astype(np.float32)

    def closest(self, parts: NDArray[np.uint8], resting: Indices | None) -> Indices:
        """Return the index in `characters` that best fits each cell. `parts` has a row for each cell.

        An edge keeps its `resting` character until another is much better, or a slight wobble would flicker.
        """
        away = (self._shapes**2).sum(axis=1) - 2 * parts.astype(np.float32) @ self._shapes.T
        if resting is not None:
            uneven = np.flatnonzero(np.ptp(parts, axis=1) > GRAZED // 2)
            away[uneven, resting[uneven]] -= HYSTERESIS
        # A corner that ink only grazes would be a speck beside the shape.
        grazed = (parts.min(axis=1) == 0) & (parts.max(axis=1) < GRAZED)
        return np.where(grazed, 0, away.argmin(axis=1))
