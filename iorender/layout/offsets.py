"""The user's `offset` and `resize`. They apply once the page is arranged, so that no other slot changes."""

from dataclasses import replace

from iorender.config.slots import LayoutOptions
from iorender.core.geometry import Box, Size
from iorender.layout.elements import WordsElement
from iorender.layout.slots import Slot
from iorender.layout.words import Words, set_words


def offset_slot(name: str, slot: Slot, table: LayoutOptions, canvas: Size) -> Slot:
    """Return the slot resized about its middle, and moved."""
    own = getattr(table, name)
    if own.offset is None and own.resize is None:
        return slot
    factors, edges = [percent / 100 for percent in own.resize or (100, 100)], []
    for start, usual, factor, percent, side in zip(
        slot.box[:2], slot.box.size, factors, own.offset or (0, 0), canvas, strict=True
    ):
        length = max(1, round(usual * factor))
        wanted = start + round((usual - length) / 2 + percent * side / 100)
        if name == "artwork":
            # Its box is mostly room for motion, which may leave the canvas.
            low, high = -length // 2, side - length // 2
        else:
            low, high = 0, side - (length := min(length, max(usual, side)))
        near = min(max(wanted, min(low, start)), max(high, start))
        edges.append((near, near + length))
    (left, right), (top, bottom) = edges
    return replace(
        slot,
        box=Box(left, top, right, bottom),
        home=slot.box,
        size=slot.size * max(factors),
        inset=slot.inset * factors[0],
        wrap=slot.wrap if factors[0] == factors[1] else None,
    )


def offset_words(element: WordsElement, words: Words, table: LayoutOptions, canvas: Size) -> Words:
    slot = offset_slot(words.name, words.slot, table, canvas)
    return words if slot is words.slot else set_words(element, slot)
