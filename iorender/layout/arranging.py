"""Elements placed in an area by a style: the variant that suits them, fitted, and read off as slots and plates."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial

from iorender.config.job import Job
from iorender.config.style import Style, StyleBox, Variant
from iorender.core.geometry import Box, Size
from iorender.layout.elements import WIDEST_ICON, ArtworkElement, Element, PhotoElement, WordsElement
from iorender.layout.fitting import Fit, fit_leaving_out
from iorender.layout.flexbox import Rect, Solved
from iorender.layout.sizing import Sizing
from iorender.layout.slots import BOTTOM, MIDDLE, TOP, Slot

FLEX_ALIGNS = {"left": "start", "center": "center", "right": "end"}
PLACES = {"start": 0.0, "center": 0.5, "end": 1.0}


@dataclass(frozen=True)
class Arrangement:
    slots: Mapping[str, Slot]
    """Each box is tight round its content, and the artwork's round its resting picture."""
    plates: tuple[Slot, ...] = ()
    """The style's filled and bordered boxes, from back to front."""
    fits: bool = True
    unplaced: frozenset[str] = frozenset()
    """The elements for which the variant has no box."""


def variant_for(job: Job, style: Style, page: Size, elements: Mapping[str, Element], is_alone: bool) -> Variant | None:
    """Return None for artwork alone, unless the style has a variant for that."""
    table, artwork = job.options.layout, elements.get("artwork")
    facts = {
        "icon": isinstance(artwork, ArtworkElement) and artwork.aspect < WIDEST_ICON,
        "scenery": isinstance(artwork, ArtworkElement) and artwork.has_scenery,
        "safe-area": table.safe_area,
        "aligned": table.align,
        "batch": job.in_series,
        "alone": is_alone,
    }
    return style.variant_for(page, {*elements, *(fact for fact, holds in facts.items() if holds)})


def arrange(job: Job, style: Style, area: Box, elements: Mapping[str, Element], is_alone: bool = False) -> Arrangement:
    table = job.options.layout

    def sizing_without(left_out: Collection[str]) -> Sizing:
        kept = {slot: element for slot, element in elements.items() if slot not in left_out}
        variant = variant_for(job, style, area.size, kept, is_alone) or style.page
        root = _resolved(job, style, kept, variant) or variant.model_copy(update={"children": ()})
        placed = {box.slot for box in root.walk()}
        return Sizing(root, area.size, {slot: kept[slot] for slot in kept if slot in placed}, table, style.headline)

    optional = [slot for slot in dict.fromkeys(style.leave_out) if slot in elements]
    fit = fit_leaving_out(
        sizing_without, optional, [slot for slot in elements if getattr(getattr(table, slot), "size", 0)]
    )
    slots, plates = {}, []
    for box, parents in fit.solved.walk():
        if box.style.slot:
            slots[box.style.slot] = _slot(fit, box, parents[-1].style)
        elif (box.style.fill or box.style.border) and min(box.rect[2:]) > 0:
            plates.append(_shaped(Slot(box.rect.box, style=box.style), fit, fit.headline_em))
    move = partial(_on_canvas, area)
    return Arrangement(
        {name: move(slot) for name, slot in slots.items()},
        tuple(map(move, plates)),
        fit.solved.fits,
        frozenset(elements.keys() - sizing_without(()).elements.keys()),
    )


def _resolved(job: Job, style: Style, elements: Mapping[str, Element], box: StyleBox) -> StyleBox | None:
    """Return the box with its slot's defaults and the user's alignment, or None if all that it holds is missing."""
    table, changes = job.options.layout, dict[str, object]()
    if name := box.slot:
        if (element := elements.get(name)) is None:
            return None
        box = box.over(getattr(style, name))
        if align := getattr(getattr(table, name), "align", None) or table.align:
            changes["align"] = FLEX_ALIGNS[align]
        return box.model_copy(update=changes | _for_a_batch(element, box))
    children = [child for child in (_resolved(job, style, elements, each) for each in box.children) if child]
    if box.children and not children:
        return None
    if box.direction == "column":
        changes = {"align": FLEX_ALIGNS[table.align]} if table.align and box.align not in (None, "stretch") else {}
        children = [_in_column(job, elements, child, changes.get("align", box.align)) for child in children]
    return box.model_copy(update={"children": tuple(children), **changes})


def _for_a_batch(element: Element, box: StyleBox) -> dict[str, object]:
    """A headline stands on its caption, so that the two stay together however many lines each takes."""
    if not (isinstance(element, WordsElement) and element.varies) or box.justify:
        return {}
    return {"justify": "end" if element.slot == "headline" else "start"}


def _in_column(job: Job, elements: Mapping[str, Element], child: StyleBox, align: object) -> StyleBox:
    """Words take their column's whole width if they vary down a batch, or have an alignment of their own."""
    element = elements.get(child.slot or "")
    if not isinstance(element, WordsElement):
        return child
    if own := getattr(job.options.layout, element.slot).align:
        child = child.model_copy(update={"align_self": child.align_self or FLEX_ALIGNS[own]})
    if element.varies:
        across = child.align or child.align_self or align
        return child.model_copy(update={"align_self": "stretch", "align": across, "max_width": None})
    return child


def _slot(fit: Fit, solved: Solved, parent: StyleBox) -> Slot:
    style, rect, in_row = solved.style, solved.rect, parent.direction == "row"
    element, inherited = fit.sizing.elements[name := style.slot or ""], style.align_self or parent.align or "stretch"
    if in_row:
        across = PLACES.get(style.align or "", MIDDLE if name in ("photo", "button") else 0)
    else:
        across = PLACES.get(style.align or inherited, 0 if isinstance(element, WordsElement) else MIDDLE)
    down = {"start": TOP, "end": BOTTOM}.get(style.justify or "", MIDDLE)
    if isinstance(element, WordsElement):
        setting = fit.settings[name]
        spans = name == "button" and bool(style.align_self == "stretch" or style.width or style.grow)
        if element.varies:
            return Slot(rect.box, across, down, setting.em, style)
        rect = rect if spans else rect.holding(*setting.size, across, down)
        # An empty cell's wrap is no way to break any words.
        wrap = setting.wrap if element.wording else None
        return _shaped(Slot(rect.box, across, down, setting.em, style, wrap, setting.padding, spans), fit, setting.em)

    aspect = element.aspect if isinstance(element, ArtworkElement) else 1 if element.is_round else style.aspect_ratio
    width, height = fit.sizing.picture_size(name, fit.scale, *rect[2:]) if style.size else rect[2:]
    if aspect and not (isinstance(element, ArtworkElement) and element.has_scenery):
        width, height = min(width, height * aspect), min(height, width / aspect)
    slot = Slot(rect.holding(width, height, across, down).box, across, MIDDLE, math.sqrt(width * height), style)
    return _shaped(slot, fit, fit.headline_em) if isinstance(element, PhotoElement) else slot


def _shaped(slot: Slot, fit: Fit, em: float) -> Slot:
    """Return the slot with its style's corners and border."""
    assert slot.style is not None
    page, side, border = fit.sizing.page, min(slot.box.size), slot.style.border
    radii = (each.number / 100 if each.unit == "%" else each.pixels(page, em) / side for each in slot.style.radius)
    return replace(
        slot, radii=tuple(radii), border=max(1, round(border.pixels(page, em))) if border and border.number else 0
    )


def _on_canvas(area: Box, slot: Slot) -> Slot:
    box = slot.box.moved(area.left, area.top)
    # A plate may run off the page, but nothing that has to be seen whole.
    if slot.style and slot.style.slot:
        box = box.intersection(area)
        box = Rect(area.left, area.top, 1, 1).box if box.empty else box
    return replace(slot, box=box)
