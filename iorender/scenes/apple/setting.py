"""Where the apple falls: the scenery, and its place on the canvas."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from iorender.core.frame import Floats
from iorender.core.geometry import Box, Size
from iorender.core.nodes import Path
from iorender.layout.fill import FILL, comfortable_fill, safe_room
from iorender.physics import doodle
from iorender.scenes.apple import drawing
from iorender.scenes.apple.drawing import FLOOR, FORK, Colours
from iorender.scenes.apple.timing import RADIUS, Pose

TOP, BOTTOM, RIGHT = -210, FLOOR + 42, 352
USUAL_LEFT = -235


@dataclass(frozen=True)
class Setting:
    """Paths and points are in the doodle's units, which `scale` and `offset` turn into pixels."""

    scale: float
    offset: Floats
    bounds: Box
    ground: Sequence[Path]
    tree: Sequence[Path]
    bough: Sequence[Path]
    fork: Floats
    """The point that the bough springs about."""
    stretch: tuple[float, float] = (1, 1)
    """How the apple's path is scaled across and down, to fit the scenery."""
    springiness: float = 1

    def pixel(self, point: tuple[float, float] | Floats) -> Floats:
        return np.asarray(np.array(point) * self.scale + self.offset)

    def centre(self, pose: Pose) -> tuple[float, float]:
        return (doodle.START[0] - pose.right) * self.stretch[0], (doodle.START[1] - pose.bottom) * self.stretch[1]


def usable_room(size: Size) -> Floats:
    return np.asarray(np.minimum(np.array(size) * (comfortable_fill(size) + FILL) / 2, safe_room(size)))


def sideways_reach(path: Sequence[Pose]) -> tuple[float, float]:
    """How far the apple gets to the left and to the right of where it hung."""
    offsets = [0, *(pose.right - doodle.START[0] for pose in path)]
    return max(offsets), -min(offsets)


def lone_tree(size: Size, path: Sequence[Pose], colours: Colours, random: Random) -> Setting:
    """The setting without artwork: a whole tree in the middle."""
    leftwards, rightwards = sideways_reach(path)
    left, right = min(USUAL_LEFT, -leftwards - 3.4 * RADIUS), max(RIGHT, rightwards + 3.4 * RADIUS)
    corners = np.array([(left, TOP), (right, BOTTOM)])
    scale = float((usable_room(size) / (corners[1] - corners[0])).min())
    offset = np.array(size) / 2 - corners.mean(axis=0) * scale
    bough = drawing.bough(colours, random)
    tree = [*drawing.trunk(colours), *drawing.crown(colours, random)]
    bounds = Box.around(*(corners * scale + offset).flat).grown(1)
    return Setting(scale, offset, bounds, drawing.ground(colours, left, right, random), tree, bough, FORK)
