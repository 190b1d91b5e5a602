"""A slot's place on the canvas, and the brief from which slots are arranged."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from iorender.core.geometry import Box

# In ems: a capital's height, what hangs below the baseline, the step between lines, and a button's height.
CAPITAL, DESCENT, LEADING, BUTTON = 0.74, 0.2, 1.12, 2.5
# Small print under a headline needs a longer step.
CAPTION_LEADING = 1.24
# In ems, at each end of a button's label.
PADDING = 1.15
LEFT, MIDDLE, RIGHT = 0.0, 0.5, 1.0
TOP, BOTTOM = 0.0, 1.0
ALIGNS = {"left": LEFT, "center": MIDDLE, "right": RIGHT}
# The least em that can be read, in pixels.
LEGIBLE = {"headline": 11, "caption": 10, "button": 9}
# A logo narrower than this is an icon, which looks best large.
ICON = 1.7
# The widest that a lockup can be and still need an icon's height, as its name is under its symbol.
STACKED = 2.6
# In ems, a headline of a word or so, and a usual one.
SHORT_HEADLINE, USUAL_HEADLINE = 4.5, 9.3
# In pixels, the height below which words are set close.
LOW = 130
# The least height over width for a tall canvas, such as a phone's screen.
UPRIGHT = 1.5
# The share of its box that an open mark or a wordmark covers.
USUAL_DENSITY = 0.45


class Wrap(NamedTuple):
    """One way to break a slot's words."""

    ems: float
    """Its width."""
    lines: int
    break_score: float
    """How well its breaks read, up to 1."""


@dataclass(frozen=True)
class Slot:
    box: Box
    """For the artwork, this includes the room for its motion."""
    across: float = MIDDLE
    down: float = MIDDLE
    """Where in the box its content stands, from 0 to 1."""
    em: float = 0
    """The size of words that fit, in pixels. For the artwork, the side of a square logo."""
    inset: float = 0
    """How far from the box's side the artwork rests, if it is not in the middle."""
    drop: float = 0
    """How far below the box's top the artwork rests, if it stands at the top."""
    fills: bool = False
    """Whether the user chose its box or its size, and so expects it filled."""
    spans: bool = False
    """Whether a button is as wide as its box, however short its label."""
    wrap: Wrap | None = None
    """How its words are broken, if the slot was measured for them."""


@dataclass(frozen=True)
class Brief:
    """What is to be arranged."""

    slots: Collection[str]
    align: float | None
    logo_aspect: float
    button_ems: float
    scenery: bool
    """Whether the scene draws more than the artwork, and so needs a picture's room."""
    wraps: Mapping[str, Sequence[Wrap]] | None = None
    """The ways to break each slot's words, from the fewest lines.

    Without them, room is left for usual words, so that the slots stay put whatever they hold.
    """
    scale: float = 1
    logo_density: float = USUAL_DENSITY
    """The share of the logo's box that is ink."""
    name_size: float | None = None
    """For a stacked lockup, its `Logo.name_size`."""
    small_print: float = 0
    """In pixels, the size that suits a caption on this canvas."""
    round_photo: bool = False
    right_to_left: bool = False
    """Whether the headline reads that way."""
    most_lines: int = 4
    """Past so many, words read as a list."""
    for_phone: bool = False
    """Whether the area is the safe part of an upright screen, so that all round it is margin already."""
    in_a_row: bool = False
    """Whether the words stand in a low row, where they have more width to spare than height."""

    @property
    def is_icon(self) -> bool:
        return self.logo_aspect < ICON or self.name_size is not None

    @property
    def logo_share(self) -> float:
        """Of its usual size. A solid tile looks as large as an open mark when it is smaller."""
        return float(max(0.8, (USUAL_DENSITY / max(USUAL_DENSITY, self.logo_density)) ** 0.3))

    @property
    def headline_ems(self) -> float:
        """Its width on one line, or a usual one if its words are not known."""
        return self.wraps["headline"][0].ems if self.wraps and "headline" in self.wraps else USUAL_HEADLINE

    @property
    def folded_label(self) -> Wrap | None:
        """The best way to set the button's label on two lines."""
        folds = (wrap for wrap in (self.wraps or {}).get("button", ()) if wrap.lines == 2)
        return max(folds, key=lambda wrap: wrap.break_score / wrap.ems, default=None)

    def align_or(self, usual: float) -> float:
        return usual if self.align is None else self.align

    def without(self, *slots: str) -> "Brief":
        return replace(self, slots=set(self.slots) - set(slots))


def margin_of(area: Box) -> float:
    return min(max(0.07 * math.sqrt(area.width * area.height), 10), 0.105 * area.height, 0.085 * area.width)


def shifted(slots: dict[str, Slot], across: float) -> dict[str, Slot]:
    return {name: replace(slot, box=slot.box.moved(round(across), 0)) for name, slot in slots.items()}


def box_at(left: float, top: float, width: float, height: float) -> Box:
    """In whole pixels, and never empty."""
    x, y = round(left), round(top)
    return Box(x, y, x + max(1, round(width)), y + max(1, round(height)))
