"""The scene's box within the artwork's slot, and how large the artwork rests in it."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from iorender.config.slots import LayoutOptions
from iorender.core.frame import Floats
from iorender.core.geometry import Box, Size
from iorender.layout.composition import Composition
from iorender.layout.elements import ArtworkElement
from iorender.layout.fill import SMALL_REST, artwork_room
from iorender.layout.slots import ALIGNS, BOTTOM, MIDDLE, TOP, Slot

# The most room for motion beside the artwork, against its width, and over it, against the side of a square as large.
REACH_ACROSS, REACH_DOWN = 0.4, 0.55
# The margin of artwork alone in a corner: a share of the side of a square as large as the canvas, or of a shorter side.
CORNER_MARGIN, LARGEST_CORNER_MARGIN = 0.05, 0.07
# The share of the width and height that a wall of logos may take where it stands alone.
WALL_REST = (0.84, 0.74)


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
        """Return the box's top left on the canvas. `resting` and `reach` bound the scene's ink, in its own pixels."""
        corner = list(self.box[:2])
        for axis, pin in enumerate(self.pin):
            if pin != MIDDLE:
                side = axis + 2 * (pin > MIDDLE)
                wanted = self.margins[side] - resting[side]
                corner[axis] = min(
                    max(wanted, self.limits[axis] - reach[axis]), self.limits[axis + 2] - reach[axis + 2]
                )
        return corner[0], corner[1]


def with_room_to_move(resting: Slot, limits: Box, others: Iterable[Box], share: float) -> Slot:
    """Return the artwork's slot grown evenly into a share of the room that the limits and other boxes leave."""
    box = resting.box
    across = min(REACH_ACROSS * box.width, box.left - limits.left, limits.right - box.right)
    down = min(REACH_DOWN * resting.size, box.top - limits.top, limits.bottom - box.bottom)
    for other in others:
        beside = max(other.left - box.right, box.left - other.right)
        apart = max(other.top - box.bottom, box.top - other.bottom)
        if beside < across and apart < down:
            across, down = (beside, down) if beside * down > apart * across else (across, apart)
    x, y = max(0, int(share * across)), max(0, int(share * down))
    return replace(resting, box=Box(box.left - x, box.top - y, box.right + x, box.bottom + y), inset=x)


def place_scene(
    composition: Composition, table: LayoutOptions, canvas: Size, extent_in: Callable[[float], Floats]
) -> Placement:
    """Place the scene in the artwork's slot. `extent_in` gives the artwork's proportions in a room of some aspect."""
    slot, element = composition.artwork, composition.elements.get("artwork")
    has_scenery = isinstance(element, ArtworkElement) and element.has_scenery
    limits, size, pin = slot.box, np.array(slot.box.size), (slot.across, slot.down)
    home = slot.home or limits
    room, margins = artwork_room(home.size) * (size / home.size), limits
    if isinstance(element, ArtworkElement) and element.logo and element.logo_count > 2:
        # The logos of a wall are small, so their motion needs less room than one large logo's.
        room = np.maximum(room, size * WALL_REST)
    if slot.size and isinstance(element, ArtworkElement) and not has_scenery:
        width, height = extent_in(limits.width / limits.height)
        # Moving text wraps to the box only where that makes it larger.
        rooms = (_largest(aspect, slot.size, size * SMALL_REST) for aspect in (element.aspect, width / height))
        room = max(rooms, key=lambda room: round(math.sqrt(room.prod())))
        inset = round(min(slot.inset, (limits.width - room[0]) / 2))
        drop = round((limits.height - room[1]) / 2)
        margins = Box(limits.left + inset, limits.top + drop, limits.right - inset, limits.bottom - drop)
    elif table.artwork.box:
        usual = canvas._replace(height=canvas.height - (composition.caption.room if composition.caption else 0))
        room = np.minimum(size * SMALL_REST, artwork_room(usual))
    if not (slot.size or composition.has_fixtures):
        sides = table.position.split("-")
        across = next((ALIGNS[side] for side in (*sides, table.align) if side in ("left", "right")), MIDDLE)
        pin = across, TOP if "top" in sides else BOTTOM if "bottom" in sides else MIDDLE
        margin = min(CORNER_MARGIN * math.sqrt(size.prod()), LARGEST_CORNER_MARGIN * size.min())
        margins = limits if table.artwork.box else limits.grown(-round(margin))

    box = size * min(1, table.scale)
    if pin[0] != MIDDLE and not has_scenery:
        # Scenes keep to the middle of their box, so it is no wider than the margin allows.
        extent = extent_in(room[0] / room[1])
        width = extent[0] * (room / extent).min() * table.scale
        box[0] = min(size[0], width + 2 * max(margins.left - limits.left, 0.08 * width))
    width, height = np.rint(box).clip(1).astype(int).tolist()
    left = limits.left + round((limits.width - width) * pin[0])
    top = limits.top + round((limits.height - height) * pin[1])
    pin = (MIDDLE, MIDDLE) if has_scenery else pin
    return Placement(Box(left, top, left + width, top + height), room * table.scale, pin, margins, limits)


def _largest(aspect: float, side: float, room: Floats) -> Floats:
    """Return the largest width and height of this aspect that fit the room, with a mean side of at most `side`."""
    extent = np.array([aspect, 1]) / math.sqrt(aspect)
    return np.asarray(extent * min(side, *(room / extent)))
