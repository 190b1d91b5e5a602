"""Whether outlines show what their pixels do."""

from collections.abc import Sequence

import cv2
import numpy as np

from iorender.core.canvas import draw_in_box
from iorender.core.frame import Frame, Mask, Pixels
from iorender.core.masks import square
from iorender.core.nodes import Path

# Outlines are faithful when at most this share of the ink is off by more than so many levels.
MOST_STRAY, LEVELS = 0.005, 24
# In artwork so small that its letters run together, this many pixels may be off whatever their share.
FEW = 16


def is_faithful(shapes: Sequence[Path], frame: Frame, slack: int = 1, levels: int = LEVELS) -> bool:
    """Whether the shapes look like the frame. `slack` is how many pixels an edge may be out by."""
    box = frame.box.grown(4 * slack)
    stray = np.count_nonzero(strays(draw_in_box(shapes, box), frame.crop(box), slack, levels))
    return bool(stray <= max(FEW, MOST_STRAY * int(np.count_nonzero(frame.patch[..., 3]))))


def strays(drawn: Pixels, true: Pixels, slack: int = 1, levels: int = LEVELS) -> Mask:
    """Return where either picture is unlike all nearby pixels of the other."""
    # The blur forgives antialiasing, such as the fringe of a hidden shape whose edge is that of the one on top.
    first, second = (np.asarray(cv2.blur(each, (3, 3)), np.uint8) for each in (drawn, true))
    kernel = square(slack)
    gap = np.zeros_like(first)
    for one, other in ((first, second), (second, first)):
        np.maximum(gap, cv2.subtract(one, cv2.dilate(other, kernel)), out=gap)
        np.maximum(gap, cv2.subtract(cv2.erode(other, kernel), one), out=gap)
    return np.asarray((gap > levels).view(np.uint32)[..., 0] > 0)
