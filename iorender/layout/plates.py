"""Boxes with corners, filled and bordered: a style's plates, the button's shape and the photo's."""

import numpy as np

from iorender.core.canvas import draw
from iorender.core.colour import BLACK, Colour
from iorender.core.frame import Floats, Frame, Pixels
from iorender.core.geometry import Box, Size
from iorender.core.nodes import Node, Path
from iorender.core.paths import rounded_box
from iorender.layout.slots import Slot


def outline_of(slot: Slot, inset: float = 0) -> Floats:
    left, top, right, bottom = slot.box
    radii = [max(0, share * min(slot.box.size) - inset) for share in slot.radii]
    return rounded_box((left + inset, top + inset, right - inset, bottom - inset), *radii)


def plate_nodes(slot: Slot, fill: Colour | None, border: Colour | None) -> list[Node]:
    """Return a plate's nodes. The border lies inside the box, and a hard shadow in its colour falls down and right."""
    outline = outline_of(slot)
    nodes: list[Node] = [Path(outline + slot.shadow, border)] if border and fill and slot.shadow else []
    # Under a border, the fill stops short of the edge, where it would show as a fringe.
    if fill:
        nodes.append(Path(outline_of(slot, min(slot.border, *slot.box.size) / 2) if border else outline, fill))
    if border and (width := min(slot.border, min(slot.box.size) / 2.01)):
        nodes.append(Path(outline_of(slot, width / 2), border, width))
    return nodes


def cut_to_slot(pixels: Pixels, box: Box, slot: Slot, canvas: Size) -> Frame:
    """Return premultiplied pixels, placed in `box` and masked by the slot's outline."""
    mask = draw([Path(outline_of(slot), BLACK)], canvas).crop(box)[..., 3:].astype(np.uint16)
    return Frame.placed(canvas, box[:2], ((pixels * mask + 127) // 255).astype(np.uint8))
