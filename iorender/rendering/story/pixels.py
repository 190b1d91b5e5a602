"""A transition between opaque pages as pixels. Blending in place is several times quicker than the rasteriser's way."""

from collections.abc import Sequence

import cv2
import numpy as np

from iorender.core.frame import OPAQUE, Frame, Pixels, as_uint32
from iorender.core.geometry import Box, Size
from iorender.core.nodes import Group, Node
from iorender.rendering.rasteriser import Rasteriser


def flattened(nodes: Sequence[Node], size: Size) -> Pixels:
    """Return the nodes over one another. Between them they must cover the canvas."""
    canvas, rasterise = np.zeros((size.height, size.width, 4), np.uint8), Rasteriser(size)
    for node in nodes:
        assert isinstance(node, Group)
        ink = rasterise([Group(node.children, node.transform)])
        mask = rasterise([Group([node.clip], node.transform)]) if node.clip else ink
        if not (box := ink.box.intersection(mask.box)).empty:
            below = canvas[box.within(size.box)]
            if node.opacity < 1:
                above = below.copy()
                _lay(above, ink, mask, box)
                cv2.addWeighted(above, node.opacity, below, 1 - node.opacity, 0, below)
            else:
                _lay(below, ink, mask, box)
    as_uint32(canvas)[...] |= OPAQUE
    return canvas


def _lay(below: Pixels, ink: Frame, mask: Frame, box: Box) -> None:
    """Lay the ink on the pixels of a box, where the mask has ink. A mask that is the ink itself hides nothing."""
    above = ink.patch[box.within(ink.box)]
    is_opaque = as_uint32(above).min() >= OPAQUE
    if is_opaque and mask is ink:
        below[...] = above
        return
    cover = cv2.extractChannel(mask.patch[box.within(mask.box)], 3)
    alpha = cover if is_opaque or mask is ink else cv2.min(cv2.extractChannel(above, 3), cover)
    cv2.copyTo(above, cv2.inRange(alpha, 255, 255), below)
    if (edge := cv2.findNonZero(cv2.inRange(alpha, 1, 254))) is not None:
        at = tuple(edge.reshape(-1, 2).T[::-1])
        top = above[at] * (np.float32(1) if mask is ink else cover[at][:, None] / np.float32(255))
        below[at] = (top + below[at] * (1 - top[:, 3:] / 255) + 0.5).clip(0, 255)
