"""Staging the doodle round artwork, which takes all the room that a slender tree and the apple leave it."""

import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from iorender.core.frame import Floats
from iorender.core.geometry import Box, Size
from iorender.core.nodes import ARTWORK, Group, Node, Transform
from iorender.layout.fill import artwork_room, smallness
from iorender.scenes.apple import sapling
from iorender.scenes.apple.drawing import Colours
from iorender.scenes.apple.sapling import BOUGH_UNDERSIDE, LAWN_DEPTH, LEAFY_SIDE, LEAFY_TOP
from iorender.scenes.apple.setting import Setting, sideways_reach, usable_room
from iorender.scenes.apple.timing import DROP, RADIUS, Pose

if TYPE_CHECKING:
    from iorender.artwork.figure import Figure
    from iorender.artwork.lockup import Artwork, Lockup

# Lengths are in the doodle's units. This is the side of a square as large as the artwork.
ARTWORK_SIDE = 350
TALLEST, WIDEST = 520, 1150
# The tree is as tall as the artwork, so compact artwork grows to this length, by the share of its box that is ink.
COMPACT_LENGTH = ((0.16, 0.6), (760, 500))
# But by no more than this for each pixel of the canvas's shorter side, or the apple would be a speck.
MOST_PER_PIXEL = 5.8
# In pixels: the size at which its ink is weighed.
MEASURED_SIDE = 128
LEAST_DROP, TALL_DROP = 120, 290
# The half width of an apple or sprite when it is squashed or turned.
APPLE_REACH = 1.35 * RADIUS
# Between the artwork and the apple, as a share of the artwork's height, and the least.
CLEAR_SPACE, LEAST_CLEAR_SPACE = 0.08, 20
LONGEST_ROLL, LONGEST_NARROW_ROLL = 80, 30
JUMP = 30
# Each hop's seconds and share of the full height.
HOPS = ((0.3, 1), (0.16, 0.22))
# Past the apple's roll, where the trunk and the crown stand: well clear of it, or where width is short, over it.
ROOMY, NARROW = (78, 78), (58, 22)
# A wide canvas looks better with the roomy tree, so the artwork may be this much smaller for it.
ROOMY_BONUS = 1.25
# On a banner, height is scarce, so the tree shrinks until the artwork is this tall.
BANNER_HEIGHT = 270
LONGEST_VERGE = 330
# A trunk of fewer pixels than the first breaks up in the pixel modes, so it thickens, up to the second in units.
THINNEST_TRUNK, WIDEST_TRUNK = 3, 24


class Arrangement(NamedTuple):
    """Where the artwork, the lawn and the tree stand, in the doodle's units."""

    lockup: "Lockup"
    box: Floats
    """The artwork's top left and bottom right."""
    floor: float
    squeeze: float
    """How the apple's path is scaled across."""
    trunk: float
    crown: float

    @property
    def roomy(self) -> bool:
        return self.crown >= self.trunk

    @property
    def corners(self) -> Floats:
        """The top left and bottom right of the whole picture."""
        left, right = self.box[0, 0] - (36 if self.roomy else 18), self.crown + LEAFY_SIDE
        return np.array([(left, LEAFY_TOP), (right, self.floor + LAWN_DEPTH)])

    def scale_in(self, size: Size) -> float:
        whole, own = np.ptp(self.corners, axis=0), np.ptp(self.box, axis=0)
        return float(min(*(usable_room(size) / whole), *(1.1 * artwork_room(size) / own)))

    def heightened(self, size: Size) -> "Arrangement":
        """Return it with some of the canvas's spare height given to the fall."""
        spare = usable_room(size)[1] / self.scale_in(size) - np.ptp(self.corners[:, 1])
        more = float(np.clip(spare / 3, 0, max(TALL_DROP + RADIUS - self.floor, 0)))
        return self._replace(box=self.box + np.array([0, more]), floor=self.floor + more)


def around_artwork(
    artwork: "Artwork", size: Size, path: Sequence[Pose], colours: Colours, random: Random
) -> tuple[Setting, "Figure"]:
    aspect = size.width / size.height
    bonus = np.interp(aspect, [1, 1.6], [0.85, ROOMY_BONUS])

    def merit(each: Arrangement) -> float:
        return float(each.scale_in(size) * (bonus if each.roomy else 1))

    chosen = max(_arrangements(artwork, size, path), key=merit).heightened(size)
    scale, corners = chosen.scale_in(size), chosen.corners
    offset = np.array(size) / 2 - corners.mean(axis=0) * scale
    (left, _), (right, _) = chosen.box.tolist()
    lettering_scale = (right - left) * scale / chosen.lockup.extent[0]
    # A pixel's gap keeps small lettering from running into the lawn.
    corner = np.rint(chosen.box[0] * scale + offset - (0, smallness(size)))
    figure = artwork.figure(chosen.lockup, lettering_scale, size, corner)

    tip = max(min(-150, right - 0.5 * (right - left)), -480, corners[0, 0] + 60)
    verge = min(LONGEST_VERGE, 0.25 * (usable_room(size)[0] / scale - np.ptp(corners[:, 0])))
    corners[:, 0] += (-verge, verge)
    start, end = corners[:, 0].tolist()
    tufts = [start + 22, end - 30] if chosen.roomy else []
    fork = sapling.fork_of(chosen.trunk)
    tufts += [start + 0.45 * verge + 22, end - 0.6 * verge - 30] if verge > 100 else []
    setting = Setting(
        scale,
        offset,
        Box.around(*(corners * scale + offset).flat).grown(2),
        sapling.lawn(colours, start, end, chosen.floor, tufts),
        sapling.tree(
            colours, chosen.trunk, chosen.crown, chosen.floor, min(THINNEST_TRUNK / scale, WIDEST_TRUNK), random
        ),
        sapling.bough(colours, fork, tip, random),
        fork,
        (chosen.squeeze, (chosen.floor - RADIUS + 2) / DROP),
        springiness=min(1.0, 300 / (fork[0] - tip)),
    )
    return setting, figure


def jumping(figure: "Figure", seconds: float, height: float) -> Node:
    """The artwork this long after the landing, in a jump `height` pixels high."""
    for length, share in HOPS:
        if 0 < seconds < length and height > 0:
            whole, phase = figure.whole, seconds / length
            lift = 4 * phase * (1 - phase) * share * height
            # The end nearer the apple is thrown up first, and comes down first.
            rock = -1.2 * lift * math.cos(math.pi * phase) / max(whole.extent.max(), 1)
            pose = Transform.translate(0, -lift) @ Transform.rotate(rock).about(*whole.centre)
            return Group([whole.node], pose, id=ARTWORK)
        seconds -= length
    return figure.node


def _measure(artwork: "Artwork", lockup: "Lockup", size: Size) -> tuple[float, float]:
    """Return the artwork's width and height in the doodle's units."""
    extent = lockup.extent
    # Fine lines need more room to outweigh the tree.
    inked = (
        artwork.paint(lockup, MEASURED_SIDE / extent.max(), Size(MEASURED_SIDE, MEASURED_SIDE), np.zeros(2))
        .frame.patch[..., 3]
        .sum()
        / 255
    )
    weight = inked / (extent * MEASURED_SIDE / extent.max()).prod()
    side = ARTWORK_SIDE * np.interp(weight, [0.14, 0.36], [1.35, 1])
    length = min(np.interp(weight, *COMPACT_LENGTH), MOST_PER_PIXEL * min(size))
    scale = min(side / math.sqrt(extent.prod()), *((WIDEST, TALLEST) / extent))
    width, height = extent * max(scale, length / extent.max())
    return float(width), float(height)


def _arrangements(artwork: "Artwork", size: Size, path: Sequence[Pose]) -> Iterator[Arrangement]:
    """Yield one with a roomy tree and one with a narrow tree, each to the right of the artwork."""
    aspect = size.width / size.height
    lockup = artwork.arrange(0.95 * aspect)
    width, height = _measure(artwork, lockup, size)
    growth = max(1.0, float(np.interp(aspect * height / width, [0.6, 1.2], [0, BANNER_HEIGHT])) / height)
    width, height = width * growth, height * growth
    floor = max(BOUGH_UNDERSIDE + JUMP + height + 20, LEAST_DROP + RADIUS)
    bottom, reach = floor - LAWN_DEPTH + 4, np.array(sideways_reach(path))
    for (trunk, crown), roll in ((ROOMY, LONGEST_ROLL), (NARROW, LONGEST_NARROW_ROLL)):
        squeeze = min(1.0, roll / max(1.0, reach.sum()))
        leftwards, rightwards = (reach * squeeze).tolist()
        right = -leftwards - APPLE_REACH - max(LEAST_CLEAR_SPACE, CLEAR_SPACE * height)
        box = np.array([(right - width, bottom - height), (right, bottom)])
        yield Arrangement(lockup, box, floor, squeeze, rightwards + trunk, rightwards + crown)
