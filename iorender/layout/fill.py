"""How much of its box a scene should fill."""

from typing import Literal

import numpy as np

from iorender.core.frame import Floats
from iorender.core.geometry import Size

KeylineStyle = Literal["hairline", "line", "paper", "plate"]
"""A sticker's paper fills the ink's holes and gaps too. A plate is a rounded box."""

FILL = 0.95
"""The most of the box, each way, that a scene may ever cover."""
# The most of the width and height that artwork takes at rest, on a small canvas and a large one.
SMALL_REST = (0.9, 0.8)
LARGE_REST = (0.78, 0.58)
# In pixels: a little over the smallest line of ascii, which ink anywhere in it fills.
MARGIN = 6


def comfortable_fill(size: Size) -> Floats:
    """The share of the width and height to use: an emoji needs it all, a large canvas looks better with air."""
    return np.array([np.interp(min(size), [128, 540], [FILL, roomy]) for roomy in (0.9, 0.82)])


def safe_room(size: Size) -> Floats:
    """The width and height that ink may cover and still leave the border bare in every mode."""
    canvas = np.array(size)
    return np.asarray(np.minimum(canvas * FILL, np.maximum(canvas - 2 * MARGIN, canvas / 2)))


def artwork_room(size: Size) -> Floats:
    """The width and height that artwork may take at rest, where it stands alone."""
    rest = [np.interp(min(size), [128, 400], ends) for ends in zip(SMALL_REST, LARGE_REST, strict=True)]
    return np.asarray(np.minimum(rest, comfortable_fill(size)) * size)


def keyline_width(size: Size, style: KeylineStyle) -> int:
    """Return the width in pixels. A line fits the scene's margin; paper and plates are bolder, to show on an emoji."""
    side = min(size)
    if style == "hairline":
        return max(1, round(side / 400))
    if style == "plate":
        return max(1, round(min(0.078 * side, 8 + side / 64)))
    if style == "paper":
        return max(1, round(min(0.047 * side, 4 + side / 64)))
    wanted = max(np.interp(side, [128, 512], [3, 7]), side / 110)
    return max(1, min(round(wanted), int(side * (1 - FILL) / 2)))


def smallness(size: Size) -> float:
    """Return 1 for a canvas as small as an emoji's, falling to 0 at twice that."""
    return float(np.interp(max(size), [128, 256], [1, 0]))
