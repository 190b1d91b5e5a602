"""The user's own boxes. Other slots stay where the style has them, unless a box takes their place."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import combinations

from iorender.config.slots import LayoutOptions
from iorender.core.geometry import Box, Size
from iorender.layout.slots import ALIGNS, BOTTOM, MIDDLE, Slot

# How much larger than the style's a size or a box of the user's may make words.
MOST_GROWTH = 1.5
# In pixels, how far boxes may overlap and still only touch.
TOUCHING = 2


def in_pixels(percents: tuple[float, ...], canvas: Size) -> Box:
    left, top, width, height = (share * side / 100 for share, side in zip(percents, canvas * 2, strict=True))
    x, y = min(round(left), canvas.width - 1), min(round(top), canvas.height - 1)
    return Box(x, y, max(x + 1, round(left + width)), max(y + 1, round(top + height)))


def overlap(first: Box, second: Box) -> bool:
    return min(first.intersection(second).size) > TOUCHING


def in_own_box(name: str, usual: Slot, table: LayoutOptions, canvas: Size) -> Slot:
    """Return a slot moved to the user's box, which it fills. Given the box that it had, it is unchanged."""
    own, box = getattr(table, name), in_pixels(table.boxes[name], canvas)
    across = ALIGNS.get(getattr(own, "align", None) or table.align or "", usual.across)
    if name == "artwork":
        # Its usual box is mostly room for motion, so it takes more of one that is larger.
        growth = max(1, box.width / usual.box.width, box.height / usual.box.height) ** 2
        return replace(usual, box=box, across=across, size=usual.size * growth)
    if name == "photo":
        return replace(usual, box=box)
    # Words that vary down a batch have room to spare in their usual box, and grow only with it.
    growth = MOST_GROWTH if usual.wrap else min(MOST_GROWTH, max(1, box.height / usual.box.height))
    return replace(usual, box=box, across=across, size=own.size or growth * usual.size, wrap=None)


def with_boxes(
    usual: Mapping[str, Slot],
    boxed: Mapping[str, Slot],
    area: Box,
    arrange: Callable[[Box, Iterable[str]], Mapping[str, Slot]],
) -> dict[str, Slot]:
    """Return every slot, with the unboxed ones moved out of the user's boxes. `arrange` places them in an area."""
    fixed = {**boxed, **_with_followers(usual, boxed, area)}
    rest = {name: slot for name, slot in usual.items() if name not in fixed}
    if any(overlap(slot.box, taken.box) for slot in rest.values() for taken in fixed.values()):
        rest = dict(arrange(_largest_free(area, (slot.box for slot in fixed.values())), rest))
    return rest | fixed


def _with_followers(usual: Mapping[str, Slot], boxed: Mapping[str, Slot], area: Box) -> dict[str, Slot]:
    """Return a boxed headline with the caption and button that stood under it, if they have room to follow it."""
    if "headline" not in boxed.keys() & usual.keys():
        return {}
    old, new, moved = usual["headline"], boxed["headline"], {}
    for name in (name for name in ("caption", "button") if name in usual and name not in boxed):
        slot = usual[name]
        if slot.box.top >= old.box.bottom - TOUCHING:
            left = _anchor(new.box, new.across) - slot.box.width * new.across
            # Rounding may have left it half a pixel off the headline's line.
            left += (_anchor(slot.box, old.across) - _anchor(old.box, old.across)) * (slot.across == old.across)
            box = slot.box.moved(round(left) - slot.box.left, new.box.bottom - old.box.bottom)
            moved[name] = replace(slot, box=box, across=new.across)
    # Words that the user put over a photo take the rest with them.
    others = [slot.box for name, slot in boxed.items() if name != "photo" or not overlap(slot.box, new.box)]
    is_clear = not any(overlap(slot.box, box) for slot in moved.values() for box in others)
    if moved and is_clear and all(area.contains(slot.box) for slot in moved.values()):
        return {"headline": replace(new, down=BOTTOM), **moved}
    return {"headline": replace(new, down=new.down if old.wrap is None else MIDDLE)}


def _anchor(box: Box, across: float) -> float:
    return box.left + box.width * across


def _largest_free(area: Box, taken: Iterable[Box]) -> Box:
    """Return the best box in the area that overlaps none of those taken; if there is none, the area."""
    boxes = [box for box in (box.intersection(area) for box in taken) if not box.empty]
    xs, ys = (sorted({edge for box in (area, *boxes) for edge in box[axis::2]}) for axis in (0, 1))
    every = (
        Box(left, top, right, bottom) for left, right in combinations(xs, 2) for top, bottom in combinations(ys, 2)
    )
    free = (box for box in every if all(box.intersection(other).empty for other in boxes))
    # A sliver along an edge may be large, but holds little.
    return max(free, key=lambda box: box.width * box.height * min(box.width, box.height) ** 0.3, default=area)
