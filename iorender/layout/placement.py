"""The scene's box within the artwork's slot, and how large the artwork rests in it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from iorender.config.slots import LayoutOptions
from iorender.core.frame import Floats
from iorender.core.geometry import Box
from iorender.layout.composition import Composition
from iorender.layout.fill import SMALL_REST, artwork_room
from iorender.layout.slots import ALIGNS, BOTTOM, MIDDLE, TOP, margin_of

MOST_OF_A_SLOT = (0.84, 0.8)
# Of what is left of a slot under the line that the artwork hangs from.
BELOW_A_DROP = 0.88


@dataclass(frozen=True)
class Placement:
    box: Box
    room: Floats
    """The width and height that the artwork may take at rest."""
    pin: tuple[float, float]
    """Where it rests in `margins`, across and down from 0 to 1. In the middle, it stays as its scene has it."""
    margins: Box
    limits: Box
    """What the scene must stay within when it is moved to its pin."""

    @property
    def pinned(self) -> bool:
        return self.pin != (MIDDLE, MIDDLE)

    def corner(self, resting: Box, reach: Box) -> tuple[int, int]:
        """Where the box's corner goes, for a scene whose ink rests and reaches so, in its own pixels."""
        corner = list(self.box[:2])
        for axis, pin in enumerate(self.pin):
            if pin != MIDDLE:
                side = axis + 2 * (pin > MIDDLE)
                wanted = self.margins[side] - resting[side]
                corner[axis] = min(
                    max(wanted, self.limits[axis] - reach[axis]), self.limits[axis + 2] - reach[axis + 2]
                )
        return corner[0], corner[1]


def place_scene(
    composition: Composition, table: LayoutOptions, extent_in: Callable[[float], Floats], scenery: bool
) -> Placement:
    """`extent_in` gives the artwork's proportions in a room of some aspect."""
    slot, alone = composition.artwork, not composition.has_fixtures
    limits, size = slot.box, np.array(slot.box.size)
    room = size * SMALL_REST if slot.fills else artwork_room(limits.size)
    pin = slot.across, slot.down
    margins = limits._replace(left=limits.left + round(slot.inset), right=limits.right - round(slot.inset))
    margins = margins._replace(top=limits.top + round(slot.drop))
    if alone and (table.position != "center" or not slot.fills):
        sides = table.position.split("-")
        across = next((ALIGNS[side] for side in (*sides, table.align) if side in ("left", "right")), MIDDLE)
        pin = across, TOP if "top" in sides else BOTTOM if "bottom" in sides else MIDDLE
        margins = limits if slot.fills else limits.grown(-round(0.7 * margin_of(limits)))

    box = size * min(1, table.scale)
    if (slot.em or pin[0] != MIDDLE) and not scenery:
        extent = extent_in(room[0] / room[1])
        if slot.em:
            # Logos of equal area look equally large.
            aspect = extent[0] / extent[1]
            room = np.minimum(size * MOST_OF_A_SLOT, np.array([aspect, 1]) * slot.em / aspect**0.5)
        if slot.down == TOP:
            room[1] = min(room[1], BELOW_A_DROP * (limits.bottom - margins.top) / max(1, table.scale))
            height = extent[1] * (room / extent).min() * table.scale
            box[1] = min(size[1], height + 2 * max(slot.drop, 0.08 * height))
        if pin[0] != MIDDLE:
            # Scenes keep to the middle of their box, so it is no wider than the margin allows.
            width = extent[0] * (room / extent).min() * table.scale
            box[0] = min(size[0], width + 2 * max(margins.left - limits.left, 0.08 * width))
    width, height = np.rint(box).clip(1).astype(int).tolist()
    left = limits.left + round((limits.width - width) * pin[0])
    top = limits.top + round((limits.height - height) * pin[1])
    pin = (MIDDLE, MIDDLE) if scenery else pin
    return Placement(Box(left, top, left + width, top + height), room * table.scale, pin, margins, limits)
