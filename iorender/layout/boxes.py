"""The user's own boxes, with the other slots arranged in the room that those leave."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations

from iorender.config.preset import WORD_SLOTS
from iorender.config.slots import LayoutOptions
from iorender.core.geometry import Box, Size
from iorender.layout.arrangements import arrange
from iorender.layout.rows import USUAL, height_of, in_column, rows_for
from iorender.layout.slots import ALIGNS, BOTTOM, MIDDLE, UPRIGHT, Brief, Slot, margin_of

# Words in a box of the user's may be this much larger than arranged ones.
BOXED_GROWTH = 1.5


def place_slots(table: LayoutOptions, size: Size, brief: Brief) -> dict[str, Slot]:
    safe = in_pixels(table.safe_area, size) if table.safe_area else size.box
    # What lies outside a safe area is margin already.
    margin = margin_of(safe)
    area = safe.grown(int(0.9 * margin))._replace(top=safe.top - int(0.4 * margin)).intersection(size.box)
    brief = replace(brief, for_phone=bool(table.safe_area) and size.height > UPRIGHT * size.width)
    slots = arrange(area, brief)
    if fixed := _boxed(table, size, brief, slots, safe.bottom - int(margin / 2)):
        rest = replace(brief.without(*fixed), for_phone=False)
        slots = arrange(_largest_free(area, (slot.box for slot in fixed.values())), rest) if rest.slots else {}
    for name, slot in slots.items():
        if not (box := slot.box.intersection(safe)).empty:
            inset, drop = slot.inset - (box.left - slot.box.left), slot.drop - (box.top - slot.box.top)
            slots[name] = replace(slot, box=box, inset=max(0, inset), drop=max(0, drop))
    slots |= fixed
    if brief.right_to_left and brief.align is None and not fixed:
        slots = _mirrored(slots, safe, stay_put=brief.wraps is None)
    for name in slots.keys() & set(WORD_SLOTS):
        own, slot = getattr(table, name), slots[name]
        if own.size:
            slot = replace(slot, em=own.size, wrap=None, fills=True)
        slots[name] = replace(slot, across=ALIGNS.get(own.align, slot.across))
    return slots


def _mirrored(slots: dict[str, Slot], area: Box, stay_put: bool) -> dict[str, Slot]:
    """For words that read from the right. Slots that stay put, as down a batch, only have their words turned."""
    if stay_put:
        words = slots.keys() & set(WORD_SLOTS)
        return slots | {name: replace(slots[name], across=1 - slots[name].across) for name in words}
    return {
        name: replace(
            slot, box=slot.box.moved(area.left + area.right - slot.box.left - slot.box.right, 0), across=1 - slot.across
        )
        for name, slot in slots.items()
    }


def in_pixels(percents: tuple[float, ...], canvas: Size) -> Box:
    left, top, width, height = (share * side / 100 for share, side in zip(percents, canvas * 2, strict=True))
    x, y = min(round(left), canvas.width - 1), min(round(top), canvas.height - 1)
    return Box(x, y, max(x + 1, round(left + width)), max(y + 1, round(top + height)))


def _boxed(table: LayoutOptions, size: Size, brief: Brief, usual: dict[str, Slot], bottom: int) -> dict[str, Slot]:
    """The slots that have a box, and a caption and button that fit between a boxed headline and `bottom`."""
    fixed = {}
    for name, box in table.boxes.items():
        if name in brief.slots:
            em = BOXED_GROWTH * usual[name].em if name in WORD_SLOTS else 0
            across = MIDDLE if name == "photo" else usual[name].across if brief.align is None else brief.align
            across = ALIGNS.get(getattr(getattr(table, name), "align", ""), across)
            fixed[name] = Slot(in_pixels(box, size), across, MIDDLE, em, fills=True)
    if headline := fixed.get("headline"):
        column = headline.box._replace(top=headline.box.bottom, bottom=bottom)
        end = min((slot.box.top for slot in fixed.values() if not slot.box.intersection(column).empty), default=bottom)
        words = brief.without(*fixed.keys() - {"headline"})
        rows = rows_for(words, column.width, usual["headline"].em, USUAL)[1:]
        if rows and height_of(rows) <= end - column.top:
            fixed["headline"] = replace(headline, down=BOTTOM)
            fixed |= in_column(rows, column.left, column.top, column.width, headline.across)
    return fixed


def _largest_free(area: Box, taken: Iterable[Box]) -> Box:
    """The best box in the area that overlaps none of those taken; if there is none, the area."""
    boxes = [box for box in (box.intersection(area) for box in taken) if not box.empty]
    xs, ys = (sorted({edge for box in (area, *boxes) for edge in box[axis::2]}) for axis in (0, 1))
    every = (
        Box(left, top, right, bottom) for left, right in combinations(xs, 2) for top, bottom in combinations(ys, 2)
    )
    free = (box for box in every if all(box.intersection(other).empty for other in boxes))
    # A sliver along an edge may be large, but holds little.
    return max(free, key=lambda box: box.width * box.height * min(box.width, box.height) ** 0.3, default=area)
