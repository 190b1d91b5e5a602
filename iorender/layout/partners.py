"""A style's box for one logo, adapted to hold a pair or a wall."""

import math
from typing import TYPE_CHECKING

from iorender.config.lengths import NOTHING, Length, shape_of
from iorender.config.style import StyleBox
from iorender.core.geometry import Size

if TYPE_CHECKING:
    from iorender.artwork.logo import Logo

# The most that the box's size, width and height are raised to, as shares of the page's.
PAIR_SIZE, WALL_SIZE, WIDEST, TALLEST = 0.42, 0.6, 0.84, 0.38
# How many times wider than one logo they may be.
PAIR_WIDENING, WALL_WIDENING = 1.6, 2.1
# Scenery may run to the edge of its box, but a wall needs air, and more for the plate that an outline gives it.
WALL_MARGIN, OUTLINED_WALL_MARGIN = Length(3), Length(5.5)
# In a strip, the last logo must not read as the headline's first word.
STRIP_MARGIN = Length(14, "vh")


def with_room_for(group: "Logo", box: StyleBox, page: Size) -> StyleBox:
    """Return the box with each logo about as large as one alone, as far as the page can spare, and none cropped."""
    is_pair = len(group.logos) == 2

    def raised(length: Length | None, times: float, most: float) -> Length | None:
        if length is None or length.unit in ("em", "%"):
            return length and length._replace(number=length.number * times)
        pixels = length.pixels(page, 0)
        return Length(max(pixels, min(pixels * times, most)), "px")

    size = (PAIR_SIZE if is_pair else WALL_SIZE) * page.mean_side
    changes: dict[str, object] = {
        "size": raised(box.size, group.spread, size),
        "max_size": raised(box.max_size, group.spread, size),
        "max_width": raised(box.max_width, PAIR_WIDENING if is_pair else WALL_WIDENING, WIDEST * page.width),
        "max_height": raised(box.max_height, max(1, group.spread / math.sqrt(group.aspect)), TALLEST * page.height),
    }
    if box.bleed:
        changes |= {"bleed": 0, "align": None, "justify": None}
    if box.margin == NOTHING and shape_of(page.width / page.height) == "strip":
        changes["margin"] = (NOTHING[0], STRIP_MARGIN) * 2
    elif box.margin == NOTHING and not is_pair:
        changes["margin"] = (OUTLINED_WALL_MARGIN if box.outline else WALL_MARGIN,) * 4
    return box.model_copy(update=changes)
