"""A job's slots: which of them fit, where they go, and the words set in them."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import combinations
from typing import TYPE_CHECKING

from iorender.config.job import Job
from iorender.config.slots import font_key
from iorender.core.errors import the_listed
from iorender.layout.arrangements import is_crowded
from iorender.layout.boxes import place_slots
from iorender.layout.slots import ALIGNS, CAPTION_LEADING, LEADING, USUAL_DENSITY, Brief, Slot
from iorender.layout.words import UNDER_A_HEADLINE, WEIGHTS, Words, button_ems, set_words, wraps_of

if TYPE_CHECKING:
    from iorender.artwork.text.wrap import Wording
    from iorender.layout.caption import Caption

# Where all cannot be read, the heaviest set that can is kept.
IMPORTANCE = {"headline": 8, "button": 4, "photo": 2, "caption": 1}
SMALLEST_PHOTO = 34
# A caption's usual size, against the side of a square as large as the canvas.
SMALL_PRINT = 0.042
# In ems, for a button whose cell is empty.
USUAL_BUTTON = 7
# However a long headline shrinks, a caption stays below a share of its size. Small print may have a larger share,
# so these are pairs of a share and the most pixels that it allows.
LARGEST_CAPTIONS = ((0.56, math.inf), (0.76, 14), (math.inf, 11.5))
# Only between letters is a keyboard's mark sure to be an apostrophe, rather than a quote or feet.
TYPED_APOSTROPHE, APOSTROPHE = re.compile(r"(?<=[^\W\d])'(?=[^\W\d])"), "\N{RIGHT SINGLE QUOTATION MARK}"


@dataclass(frozen=True)
class Composition:
    artwork: Slot
    photo: Slot | None = None
    words: tuple[Words, ...] = ()
    caption: "Caption | None" = None
    """A caption with no other slot is set later, under wherever the scene reaches."""
    notices: tuple[str, ...] = ()

    @property
    def has_fixtures(self) -> bool:
        return bool(self.words or self.photo or self.caption)

    def words_under(self, lowest: int) -> tuple[Words, ...]:
        """`lowest` is the last row that the scene reaches."""
        return (self.caption.under(lowest),) if self.caption else self.words


def compose(
    job: Job, logo_aspect: float, logo_density: float = USUAL_DENSITY, name_size: float | None = None
) -> Composition:
    options, table = job.options, job.options.layout
    wordings = {slot: wording_of(job, slot, text) for slot, text in options.still_words.items()}
    if not options.has_slots:
        return _captioned(job, wordings["caption"]) if wordings else Composition(Slot(options.size.box))

    # In a series, a slot that is given but empty keeps its place. An empty photo shows the headline's initials.
    given = [slot for slot in IMPORTANCE if slot in wordings or (job.in_series and getattr(options, slot) is not None)]
    given += ["photo"] * ("photo" not in given and bool(options.photo or (options.photo == "" and options.headline)))
    brief = Brief(
        slots=(),
        align=ALIGNS.get(table.align or ""),
        logo_aspect=logo_aspect,
        button_ems=button_ems(wordings["button"]) if "button" in wordings else USUAL_BUTTON,
        scenery=job.scene.load().has_scenery,
        wraps=None if job.in_series else {slot: wraps_of(wording) for slot, wording in wordings.items()},
        scale=table.scale,
        logo_density=logo_density,
        name_size=name_size,
        small_print=SMALL_PRINT * math.sqrt(options.size.width * options.size.height),
        round_photo=table.photo.shape == "circle",
        right_to_left="headline" in wordings and wordings["headline"].right_to_left,
    )
    optional = [slot for slot in given if slot not in table.boxes]
    choices = [left_out for count in range(len(optional) + 1) for left_out in combinations(optional, count)]
    for left_out in sorted(choices, key=lambda slots: sum(IMPORTANCE[slot] for slot in slots)):
        slots = place_slots(table, options.size, replace(brief, slots={"artwork", *given} - set(left_out)))
        words = _set(wordings, slots, brief.small_print)
        small = [each.slot for each in words if not each.legible and not getattr(table, each.slot).size]
        small += ["photo"] * ("photo" in slots and min(slots["photo"].box.size) < SMALLEST_PHOTO)
        arranged = {name: slot for name, slot in slots.items() if name in optional}
        if not arranged.keys() & small and not is_crowded(options.size.box, arranged):
            break
    notices = [f"the {slot} is very small in its box at {options.size}; give it a larger one" for slot in small]
    if lost := [slot for slot in left_out if getattr(options, slot).strip()]:
        notices.append(f"left out {the_listed(lost)}, as not all could be read at {options.size}")
    # Words may well go over a photo.
    boxed = [name for name in table.boxes if name in slots and name != "photo"]
    for pair in combinations(boxed, 2):
        if min(slots[pair[0]].box.intersection(slots[pair[1]].box).size) > 2:
            notices.append(f"the boxes of {the_listed(pair)} overlap")
    return Composition(slots["artwork"], slots.get("photo"), words, notices=tuple(notices))


def wording_of(job: Job, slot: str, text: str) -> "Wording":
    from iorender.artwork.text.font import load_font
    from iorender.artwork.text.wrap import Wording

    font = job.assets.get(font_key(slot)) or job.assets.get("font")
    is_under_headline = slot == "caption" and job.options.headline is not None
    face = load_font(font, UNDER_A_HEADLINE if is_under_headline else WEIGHTS[slot])
    leading = CAPTION_LEADING if is_under_headline else LEADING
    is_typeset = job.options.has_slots and face.typeface_for(APOSTROPHE) is face.typeface_for("'")
    return Wording(TYPED_APOSTROPHE.sub(APOSTROPHE, text) if is_typeset else text, face, leading)


def _captioned(job: Job, wording: "Wording") -> Composition:
    from iorender.layout.caption import Caption

    canvas = job.options.size.box
    caption = Caption(wording, job.options.size, job.options.layout.caption.size)
    return Composition(Slot(canvas._replace(bottom=canvas.bottom - caption.room)), caption=caption)


def _set(wordings: "Mapping[str, Wording]", slots: Mapping[str, Slot], small_print: float) -> tuple[Words, ...]:
    words: dict[str, Words] = {}
    for name, wording in wordings.items():
        if slot := slots.get(name):
            if (
                name == "caption"
                and "headline" in words
                and not slot.fills
                and not (slot.wrap and slots["headline"].wrap)
            ):
                limits = (*LARGEST_CAPTIONS, (0.72, small_print))
                largest = max(min(share * words["headline"].em, pixels) for share, pixels in limits)
                slot = replace(slot, em=min(slot.em, largest))
            words[name] = set_words(name, wording, slot)
    return tuple(words.values())
