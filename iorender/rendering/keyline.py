"""A line round a frame's ink."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from iorender.core.canvas import draw_in_box
from iorender.core.colour import Colour
from iorender.core.frame import Frame, Mask, box_of, stack, tinted, unpremultiply
from iorender.core.geometry import Box, Size
from iorender.core.masks import filled_in, shrunk
from iorender.core.nodes import Path
from iorender.core.paths import rounded_box
from iorender.core.resizing import resize_linear
from iorender.layout.fill import KeylineStyle, keyline_width

HAIRLINE_GAIN = 5
# Half the widest gap that a sticker's backing spans. As a share of the ink's size, no gap opens when the ink swells.
GAP_REACH = 0.2
# A plate's corner radius, against the line's width.
PLATE_CORNERS = 1.2
NEARLY_SQUARE = 1.6


class Keyline:
    def __init__(self, colour: Colour, canvas: Size, style: KeylineStyle, scene: Box, reach: Box | None) -> None:
        """`scene` is the scene's box, and `reach` holds all of its ink, where that is known."""
        self.colour, self.width = colour, keyline_width(canvas, style)
        self.solid = style in ("paper", "plate")
        """Whether it fills the ink's holes too, as on a dark theme a black mark would be a hollow drawing."""
        room = canvas.box.grown(-self.width)
        self.plate_box = _plate_box(scene, reach).intersection(room) if style == "plate" else None
        # A GIF shows a pixel that is half covered as solid, so those get only covers that keep the colour exact.
        shades = tinted(np.arange(256, dtype=np.uint8), colour)
        exact = np.flatnonzero((unpremultiply(shades)[:, :3] == colour[:3]).all(axis=1))
        if len(exact := exact[exact >= 128]) and colour.alpha == 255:
            shades[128:] = shades[exact[np.abs(np.arange(128, 256)[:, None] - exact).argmin(axis=1)]]
        self._shades = shades.view(np.uint32)[:, 0]

    def around(self, ink: Frame) -> Frame:
        """Return the ink with its keyline behind it."""
        if ink.box.empty:
            return ink
        box = ink.box.union(self.plate_box or ink.box).grown(self.width)
        if self.plate_box:
            cover = draw_in_box(self.plate(ink), box)[..., 3]
        else:
            cover = self.spread(ink)
            cover = np.maximum(cover, self.backing(cover)) if self.solid else cover
        line = self._shades.take(cover)[..., None].view(np.uint8)
        return stack([Frame.placed(ink.size, box[:2], line), ink])

    def plate(self, ink: Frame) -> list[Path]:
        """Return the plate behind the ink, which fades with it; nothing if there is no ink."""
        alpha = ink.patch[..., 3]
        if self.plate_box is None or not alpha.any():
            return []
        box = box_of(alpha > alpha.max() // 4).moved(*ink.box[:2]).union(self.plate_box).grown(self.width)
        opacity = min(1, HAIRLINE_GAIN * int(alpha.max()) / 255)
        return [Path.of([rounded_box(box, PLATE_CORNERS * self.width)], self.colour.faded(opacity))]

    def spread(self, ink: Frame) -> NDArray[np.uint8]:
        """The line's opacity over the ink's box, grown by the width."""
        alpha = np.pad(ink.patch[..., 3], self.width)
        cover = cv2.dilate(alpha, _disc(self.width))
        if self.solid:
            # A hairline covers only part of each pixel, and would get a grey line. Fading ink fades its line.
            bold = np.minimum(cv2.convertScaleAbs(alpha, alpha=HAIRLINE_GAIN), min(255, 2 * int(alpha.max())))
            cover = cv2.max(cover, cv2.dilate(bold, _disc(self.width - 1)))
        return np.asarray(cover, np.uint8)

    def backing(self, cover: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """The opacity of a sticker's paper: within the line's outer edges, and across narrow gaps between them."""
        # Gaps are closed on a grid of its own: finer than a small line's pixels, and coarser than a large one's.
        zoom = 2 if self.width < 8 else 0.5
        reach = GAP_REACH * max(cover.shape) + 1
        margin = math.ceil(reach) + 4
        padded = np.pad(cover, margin)
        grid = Size(*(round(side * zoom) for side in padded.shape[::-1]))
        near = _distances(resize_linear(padded, grid) < 128) <= zoom * reach
        depth = _distances(near) - zoom * reach - 1
        depth[shrunk(filled_in(depth > 0), 2) & (depth < 2)] = 2
        # As a distance, its edge can be smoothed and then cut at any size.
        depth = resize_linear(np.asarray(cv2.GaussianBlur(depth, (7, 7), 0), np.float32), padded.shape[::-1])
        paper = depth[margin:-margin, margin:-margin] * (255 / zoom) + 128
        return np.asarray(paper.clip(0, 255), np.uint8)


def _distances(mask: Mask) -> NDArray[np.float32]:
    """Return each pixel's exact distance from the nearest false one. OpenCV's quicker ones make circles polygons."""
    return np.asarray(cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE), np.float32)


def _disc(radius: int) -> NDArray[np.uint8]:
    steps = np.arange(-radius, radius + 1)
    return np.asarray(np.hypot(steps, steps[:, None]) <= radius + 0.3, np.uint8)


def _plate_box(box: Box, reach: Box | None) -> Box:
    """Return a box round all of the motion, so that the plate stands still, with the scene's box at its middle."""
    reach = reach or box
    across = min(reach.left - box.left, box.right - reach.right)
    down = min(reach.top - box.top, box.bottom - reach.bottom)
    # A plate that is nearly square looks like a label, where a square one is a tile.
    width, height = box.width - 2 * across, box.height - 2 * down
    if max(width, height) < NEARLY_SQUARE * min(width, height):
        across, down = across - max(0, height - width) // 2, down - max(0, width - height) // 2
    return Box(box.left + across, box.top + down, box.right - across, box.bottom - down)
