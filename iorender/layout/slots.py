"""A slot's place on the canvas, and the brief from which slots are arranged."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from iorender.core.geometry import Box

# In ems: a capital's height, what hangs below the baseline, the step between lines, and a button's height.
CAPITAL, DESCENT, LEADING, BUTTON = 0.74, 0.2, 1.12, 2.5
# In ems, at each end of a button's label.
PADDING = 1.15
LEFT, MIDDLE, RIGHT = 0.0, 0.5, 1.0
TOP, BOTTOM = 0.0, 1.0
ALIGNS = {"left": LEFT, "center": MIDDLE, "right": RIGHT}
# The least em that can be read, in pixels.
LEGIBLE = {"headline": 11, "caption": 10, "button": 9}


class Wrap(NamedTuple):
    """One way to break a slot's words."""

    ems: float
    """Its width."""
    lines: int
    grace: float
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
    round_photo: bool = False
    for_phone: bool = False
    """Whether the area is the safe part of an upright screen, so that all round it is margin already."""
    in_a_row: bool = False
    """Whether the words stand in a low row, where they have more width to spare than height."""

    def without(self, *slots: str) -> "Brief":
        return replace(self, slots=set(self.slots) - set(slots))


def margin_of(area: Box) -> float:
    return min(max(0.07 * math.sqrt(area.width * area.height), 10), 0.105 * area.height, 0.085 * area.width)


def box_at(left: float, top: float, width: float, height: float) -> Box:
    """In whole pixels, and never empty."""
    x, y = round(left), round(top)
    return Box(x, y, x + max(1, round(width)), y + max(1, round(height)))
