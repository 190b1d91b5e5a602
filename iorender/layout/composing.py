"""From a job to its composition: artwork alone stands in the middle, and a style arranges all else."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import combinations
from typing import TYPE_CHECKING

from iorender.config.job import Job
from iorender.config.settings import WORD_SLOTS
from iorender.core.errors import the_listed
from iorender.core.geometry import Box
from iorender.layout.boxes import in_own_box, in_pixels, overlap, with_boxes
from iorender.layout.caption import LoneCaption
from iorender.layout.composition import Composition
from iorender.layout.elements import ArtworkElement, Element, WordsElement, elements_of
from iorender.layout.fill import artwork_room
from iorender.layout.offsets import offset_slot, offset_words
from iorender.layout.placement import with_room_to_move
from iorender.layout.slots import LARGEST_SHARES, LEGIBLE, Slot, plate_under
from iorender.layout.words import Words, box_with_overhang, set_words

if TYPE_CHECKING:
    from iorender.artwork.logo import Logo
    from iorender.config.style import Style

SCENERY_SHARE = 0.6


def compose(job: Job, logo: "Logo | None") -> Composition:
    page, table, canvas = _composed(job, logo), job.options.layout, job.options.size
    word_elements = {name: each for name, each in page.elements.items() if isinstance(each, WordsElement)}
    return replace(
        page,
        artwork=offset_slot("artwork", page.artwork, table, canvas),
        photo=page.photo and offset_slot("photo", page.photo, table, canvas),
        words=tuple(offset_words(word_elements[words.name], words, table, canvas) for words in page.words),
    )


def _composed(job: Job, logo: "Logo | None") -> Composition:
    options, table, style = job.options, job.options.layout, job.style
    area = in_pixels(table.safe_area, options.size) if table.safe_area else options.size.box
    elements = elements_of(job, logo)
    if style is None:
        return _alone(job, elements, area)
    # The flexbox engine loads only for a job that needs it.
    from iorender.layout.tree import variant_for

    is_alone = _is_alone(job, elements)
    if variant_for(job, style, area.size, elements, is_alone):
        return _arranged(job, style, area, elements, is_alone)
    return _alone(job, elements, area)


def _is_alone(job: Job, elements: Mapping[str, Element]) -> bool:
    """Whether there is only artwork, or artwork with a caption that can stand under it."""
    options, table = job.options, job.options.layout
    if elements.keys() <= {"artwork", "logo"}:
        return True
    if options.has_content or "artwork" not in elements or table.align or table.caption.align or table.safe_area:
        return False
    (x, y), (half_width, half_height) = options.size.box.centre, artwork_room(options.size) / 2
    upper_half = Box.around(x - half_width, y - half_height, x + half_width, y)
    boxes = {name: in_pixels(box, options.size) for name, box in table.boxes.items()}
    if "caption" in boxes:
        return "artwork" in boxes or not overlap(boxes["caption"], upper_half)
    return table.position == "center" and boxes.get("artwork", upper_half).bottom < options.size.height


def _alone(job: Job, elements: Mapping[str, Element], area: Box) -> Composition:
    table, canvas = job.options.layout, job.options.size
    caption, words = None, tuple[Words, ...]()
    if isinstance(element := elements.get("caption"), WordsElement) and element.wording:
        caption = LoneCaption(element, canvas, table)
        area = area._replace(bottom=area.bottom - caption.room)
        if table.caption.box:
            words, caption = (set_words(element, in_own_box("caption", caption.under(area).slot, table, canvas)),), None
    if table.artwork.box:
        area = in_pixels(table.artwork.box, canvas)
        area = area._replace(
            bottom=max(area.top + 1, min(area.bottom, canvas.height - (caption.room if caption else 0)))
        )
    return Composition(Slot(area), elements, words=words, caption=caption, notices=_overlap_notices(job))


def _arranged(job: Job, style: "Style", area: Box, elements: Mapping[str, Element], is_alone: bool) -> Composition:
    from iorender.layout.arranging import arrange

    options, table = job.options, job.options.layout
    arrangement = arrange(job, style, area, elements, is_alone)
    slots, plates = dict(arrangement.slots), arrangement.plates
    elements = {**elements, **arrangement.elements}
    if _reads_from_the_right(elements) and not table.align:
        slots, plates = _mirrored(slots, plates, area, job.in_series)

    def artwork_with_room(slots: Mapping[str, Slot]) -> Slot:
        artwork, element = slots["artwork"], elements["artwork"]
        # Scenery fills its room, where artwork only moves into it now and then.
        share = SCENERY_SHARE if isinstance(element, ArtworkElement) and element.has_scenery else 1
        stage = plate_under(artwork.box, plates)
        limits = options.size.box if artwork.is_outside else area
        limits = limits.intersection(stage.box) if stage else limits
        # What runs off the page has all the room that there is.
        limits = limits.grown(max(options.size) * 2) if artwork.style and artwork.style.bleed else limits
        others = [
            box_with_overhang(slot, artwork.box) if name in WORD_SLOTS else slot.box
            for name, slot in slots.items()
            if name != "artwork"
        ]
        others += [
            plate.box
            for plate in plates
            if not (overlap(plate.box, artwork.box) or (plate.style and plate.style.is_absolute))
        ]
        return with_room_to_move(artwork, limits, others, share)

    if boxes := [name for name in table.boxes if name in elements]:
        usual = slots | ({"artwork": artwork_with_room(slots)} if "artwork" in slots else {})
        for name in boxes:
            # One that the style had no room for takes the size that it would have without the others.
            usual[name] = usual.get(name) or _slot_when_alone(job, style, area, elements, name)
        boxed = {name: in_own_box(name, usual[name], table, options.size) for name in boxes}

        def rearranged(free: Box, names: Iterable[str]) -> Mapping[str, Slot]:
            return arrange(job, style, free, {name: elements[name] for name in names}).slots

        slots = with_boxes(slots, boxed, area, rearranged)
    if "artwork" in slots and "artwork" not in boxes:
        slots["artwork"] = artwork_with_room(slots)

    words = _set_all_words(job, elements, slots)
    notices = [*_overlap_notices(job)]
    missing = [
        name
        for name in elements
        if name not in (*slots, "logo")
        and (getattr(options, name, "") or (name == "photo" and options.screenshot) or "").strip()
    ]
    if unplaced := [name for name in missing if name in arrangement.unplaced]:
        notices.append(f"the style {options.style} has no place for {the_listed(unplaced)} at {options.size}")
    if lost := [name for name in missing if name not in unplaced]:
        notices.append(f"left out {the_listed(lost)}, as not all could be read at {options.size}")
    if options.screenshot and options.photo:
        notices.append("left out the photo, as the screenshot takes its place")
    if not arrangement.fits:
        notices.append(f"the style's boxes do not fit in {area.size}; give a larger size, or another style")
    for each in words:
        if each.em < LEGIBLE[each.name] - 0.5 and not getattr(table, each.name).size:
            advice = "give it a larger box" if each.name in boxes else "shorten it, or give a larger size"
            notices.append(f"the {each.name} is very small at {options.size}; {advice}")
    return Composition(
        slots.get("artwork", Slot(area)),
        elements,
        slots.get("photo"),
        slots.get("logo"),
        words,
        plates,
        notices=tuple(notices),
    )


def _slot_when_alone(job: Job, style: "Style", area: Box, elements: Mapping[str, Element], name: str) -> Slot:
    from iorender.layout.arranging import arrange

    box = in_pixels(job.options.layout.boxes[name], job.options.size)
    unplaced = Slot(box, size=math.inf, style=getattr(style, name))
    return arrange(job, style, area, {name: elements[name]}).slots.get(name, unplaced)


def _reads_from_the_right(elements: Mapping[str, Element]) -> bool:
    headline = elements.get("headline")
    return isinstance(headline, WordsElement) and bool(headline.wording and headline.wording.right_to_left)


def _mirrored(
    slots: dict[str, Slot], plates: tuple[Slot, ...], area: Box, stay_put: bool
) -> tuple[dict[str, Slot], tuple[Slot, ...]]:
    """Mirror a page that reads from the right. With `stay_put`, as in a batch, only the words' alignment flips."""

    def flipped(slot: Slot) -> Slot:
        shift = 0 if stay_put else area.left + area.right - slot.box.left - slot.box.right
        radii = slot.radii if stay_put else tuple(slot.radii[corner] for corner in (1, 0, 3, 2))
        return replace(slot, box=slot.box.moved(shift, 0), across=1 - slot.across, radii=radii)

    kept = slots.keys() - set(WORD_SLOTS) if stay_put else set()
    return {name: slot if name in kept else flipped(slot) for name, slot in slots.items()}, tuple(map(flipped, plates))


def _set_all_words(job: Job, elements: Mapping[str, Element], slots: Mapping[str, Slot]) -> tuple[Words, ...]:
    words: dict[str, Words] = {}
    for name in WORD_SLOTS:
        element, slot, own = elements.get(name), slots.get(name), getattr(job.options.layout, name)
        if isinstance(element, WordsElement) and element.wording and slot:
            if job.in_series and name in LARGEST_SHARES and "headline" in words and not (own.size or own.box):
                # However far a long name has shrunk, it leads.
                largest = max(LEGIBLE[name], LARGEST_SHARES[name] * words["headline"].em)
                slot = replace(slot, size=largest, wrap=None) if largest < slot.size else slot
            words[name] = set_words(element, slot)
    return tuple(words.values())


def _overlap_notices(job: Job) -> tuple[str, ...]:
    # Words may well go over a photo.
    shown = {"artwork", *job.options.still_words}
    boxes = {name: in_pixels(box, job.options.size) for name, box in job.options.layout.boxes.items() if name in shown}
    pairs = (pair for pair in combinations(boxes, 2) if overlap(*(boxes[name] for name in pair)))
    return tuple(f"the boxes of {the_listed(pair)} overlap" for pair in pairs)
