"""Elements placed in an area by a style: its tree, fitted, and read off as slots and plates."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from iorender.config.job import Job
from iorender.config.lengths import Length
from iorender.config.style import Style, StyleBox
from iorender.core.geometry import Box
from iorender.layout.elements import ArtworkElement, Element, PhotoElement, WordsElement
from iorender.layout.fitting import Fit, fit_leaving_out
from iorender.layout.flexbox import Rect, Solved
from iorender.layout.sizing import Sizing
from iorender.layout.slots import BOTTOM, CAPITAL, DESCENT, LABELLED, MIDDLE, TOP, Slot
from iorender.layout.tree import tree_for

PLACES = {"start": 0.0, "center": 0.5, "end": 1.0}
# How much of a style's margin may lie outside a safe area, against the side of a square as large as that.
SHARED_MARGIN = 0.045
DEFAULT_PATTERN_STEP = Length(6)


@dataclass(frozen=True)
class Arrangement:
    slots: Mapping[str, Slot]
    """The slots by name. Each box is tight round its content, and the artwork's round its resting picture."""
    elements: Mapping[str, Element]
    """The elements as they are shown: a box may show only the logo's symbol."""
    plates: tuple[Slot, ...]
    """The style's filled, bordered and decorated boxes, from back to front."""
    fits: bool
    unplaced: frozenset[str]
    """The elements for which the style has no box."""


def arrange(job: Job, style: Style, area: Box, elements: Mapping[str, Element], is_alone: bool = False) -> Arrangement:
    """Place the elements in an area by the style.

    What lies outside a safe area is margin already, so the style's own margin may go there if its slots stay in.
    """
    canvas = job.options.size.box
    if job.options.layout.safe_area:
        wider = area.grown(round(SHARED_MARGIN * area.size.mean_side)).intersection(canvas)
        roomy = _arranged(job, style, wider, elements, is_alone)
        held = (slot for slot in roomy.slots.values() if not (slot.is_outside or (slot.style and slot.style.bleed)))
        if all(area.contains(slot.box) for slot in held):
            return roomy
    return _arranged(job, style, area, elements, is_alone)


def _arranged(job: Job, style: Style, area: Box, elements: Mapping[str, Element], is_alone: bool) -> Arrangement:
    table, placed, page = job.options.layout, set[str](), job.options.background_colour
    # Over footage, nothing runs out of the safe area.
    canvas = area if page and page.is_clear else job.options.size.box

    def sizing_without(left_out: Collection[str]) -> Sizing:
        kept = {slot: element for slot, element in elements.items() if slot not in left_out}
        root, shown = tree_for(job, style, area.size, kept, is_alone)
        placed.update(() if left_out else shown)
        return Sizing(root, area.size, shown, table, style.headline)

    optional = [slot for slot in dict.fromkeys(style.leave_out) if slot in elements]
    sized = [slot for slot in elements if getattr(getattr(table, slot, None), "size", 0)]
    fit, slots, plates = fit_leaving_out(sizing_without, optional, sized), dict[str, Slot](), []
    for solved, parents in fit.solved.walk():
        look = solved.style
        rect = solved.rect._replace(left=solved.rect.left + area.left, top=solved.rect.top + area.top)
        if look.slot:
            rect = _extended_to_canvas(rect, area, canvas) if look.bleed else rect
            slot = _slot(fit, replace(solved, rect=rect), parents[-1].style)
            is_outside = look.slot == "artwork" and any(each.style.is_absolute for each in parents)
            is_outside &= slot.box.intersection(area).empty and canvas.contains(slot.box)
            box = slot.box if look.bleed or is_outside else slot.box.intersection(area)
            slots[look.slot] = replace(
                slot, box=Rect(area.left, area.top, 1, 1).box if box.empty else box, is_outside=is_outside
            )
        elif look.fill or look.border or look.decoration:
            # A plate of a given size keeps it.
            rect = (
                _extended_to_canvas(rect, area, canvas) if look.decoration or not (look.width or look.height) else rect
            )
            if min(rect[2:]) <= 0:
                continue
            size = (look.size or DEFAULT_PATTERN_STEP).pixels(area.size, fit.headline_em)
            plates.append(_with_styled_edges(Slot(rect.edges, size=size, style=look), fit, fit.headline_em))
    return Arrangement(slots, fit.sizing.elements, tuple(plates), fit.solved.fits, frozenset(elements.keys() - placed))


def _extended_to_canvas(rect: Rect, area: Box, canvas: Box) -> Rect:
    """Return the rectangle with each side that reaches the safe area's edge carried on to the canvas's."""
    right, bottom = rect.left + rect.width, rect.top + rect.height
    left = min(rect.left, canvas.left) if rect.left < area.left + 0.5 else rect.left
    top = min(rect.top, canvas.top) if rect.top < area.top + 0.5 else rect.top
    right = max(right, canvas.right) if right > area.right - 0.5 else right
    bottom = max(bottom, canvas.bottom) if bottom > area.bottom - 0.5 else bottom
    return Rect(left, top, right - left, bottom - top)


def _slot(fit: Fit, solved: Solved, parent: StyleBox) -> Slot:
    style, rect, in_row = solved.style, solved.rect, parent.direction == "row"
    name = style.slot or ""
    element, inherited = fit.sizing.elements[name], style.align_self or parent.align or "stretch"
    if in_row:
        across = PLACES.get(style.align or "", MIDDLE if name in ("photo", "button") else 0)
    else:
        across = PLACES.get(style.align or inherited, 0 if isinstance(element, WordsElement) else MIDDLE)
    down = {"start": TOP, "end": BOTTOM}.get(style.justify or "", MIDDLE)
    if isinstance(element, WordsElement):
        setting = fit.settings[name]
        spans = name == "button" and bool(style.align_self == "stretch" or style.width or style.grow)
        rect = rect if spans or element.varies else rect.holding(*setting.size, across, down)
        # The room for usual words, or for an empty cell, is no way to break any words.
        wrap = setting.wrap if element.wording and not element.varies else None
        return _with_styled_edges(
            Slot(rect.box, across, down, setting.em, style, wrap, setting.padding, spans), fit, setting.em
        )

    width, height = fit.sizing.picture_size(name, fit.scale, *rect[2:]) if style.size else rect[2:]
    if style.bleed:
        # What runs off the page is on the sides that it is aligned to.
        width, height = (
            side / (1 - style.bleed * (place != MIDDLE)) for side, place in ((width, across), (height, down))
        )
    if (aspect := fit.sizing.aspect_of(name)) and not (isinstance(element, ArtworkElement) and element.has_scenery):
        width, height = min(width, height * aspect), min(height, width / aspect)
    rect = rect.holding(width, height, across, down)
    shift = (style.bleed * side * (2 * place - 1) for side, place in ((width, across), (height, down)))
    rect = Rect(rect.left + next(shift), rect.top + next(shift), width, height)
    slot = Slot(rect.box, across, down if style.bleed else MIDDLE, math.sqrt(width * height), style)
    return _with_styled_edges(slot, fit, fit.headline_em) if isinstance(element, PhotoElement) else slot


def _with_styled_edges(slot: Slot, fit: Fit, em: float) -> Slot:
    """Return the slot with its style's corners, border and shadow."""
    assert slot.style is not None
    page, style = fit.sizing.page, slot.style
    # Words other than a button's have a label round each line.
    side = em * (CAPITAL + DESCENT + slot.padding[1]) if style.slot in LABELLED else min(slot.box.size)
    radii = (each.number / 100 if each.unit == "%" else each.pixels(page, em) / side for each in style.radius)
    border, shadow = (
        max(1, round(each.pixels(page, em))) if each and each.number else 0 for each in (style.border, style.shadow)
    )
    return replace(slot, radii=tuple(radii), border=border, shadow=shadow)
