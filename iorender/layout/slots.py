"""Where an element stands on the canvas, and the plates that stand behind elements."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from iorender.core.colour import Colour
from iorender.core.geometry import Box

if TYPE_CHECKING:
    from iorender.config.style import StyleBox

# In ems: a capital's height, and what hangs below the baseline.
CAPITAL, DESCENT = 0.74, 0.2
LEFT, MIDDLE, RIGHT = 0.0, 0.5, 1.0
TOP, BOTTOM = 0.0, 1.0
ALIGNS = {"left": LEFT, "center": MIDDLE, "right": RIGHT}
# In pixels, the least em that can be read, and the least side of a photo.
LEGIBLE = {"number": 11, "headline": 11, "caption": 10, "button": 9, "photo": 34}
# These stay under this share of the headline's size, unless a style's `max_size` allows more ems.
LARGEST_SHARES = {"caption": 0.72, "button": 0.9}
# What a further line multiplies the merit of words by, and what one past the style's `lines` does as well.
LINE_COST, SURPLUS_LINE_COST = 0.965, 0.8
# Middling breaks multiply the merit by no less than the first. Under the second score, by the third too.
PLAIN_BREAKS, BAD_BREAKS, BAD_BREAK_COST = 0.62, 0.48, 0.85
# The words that a fill puts a label behind, line by line.
LABELLED = ("number", "headline", "caption")
USUAL_LINES = {"number": 1, "headline": 4, "caption": 1, "button": 1}


class Wrap(NamedTuple):
    """One way to break words into lines. Lengths are in ems."""

    width: float
    height: float
    lines: int
    break_score: float = 1
    """How well its breaks read, up to 1."""

    def score(self, style: "StyleBox") -> float:
        """Return the factor by which its size counts, against other ways to break the same words."""
        surplus = max(0, self.lines - (style.lines or USUAL_LINES[style.slot or ""]))
        return (
            max(self.break_score, PLAIN_BREAKS + 0.1 * self.break_score)
            * min(1, max(BAD_BREAK_COST, self.break_score / BAD_BREAKS))
            * LINE_COST ** (self.lines - 1)
            * SURPLUS_LINE_COST**surplus
        )


@dataclass(frozen=True)
class Slot:
    """The place and look of an element or a plate."""

    box: Box
    """Its pixels. For the artwork, this includes the room for its motion."""
    across: float = MIDDLE
    down: float = MIDDLE
    """Where in the box its content stands, from 0 to 1."""
    size: float = 0
    """In pixels: the largest em of words, the mean side of the artwork, or a pattern's step."""
    style: "StyleBox | None" = None
    wrap: Wrap | None = None
    """How its words are broken, if the box was measured for them."""
    padding: tuple[float, float] = (0, 0)
    """In ems, what a button or a label adds to its words' width and height."""
    spans: bool = False
    """Whether a button fills its box, however short its label."""
    is_outside: bool = False
    """Whether it is a stage that the style has put outside the safe area."""
    inset: float = 0
    """How far from the box's side the artwork rests, if it is not in the middle."""
    radii: tuple[float, ...] = (0, 0, 0, 0)
    """Its corners' radii, clockwise from the top left, as shares of its shorter side."""
    border: float = 0
    shadow: int = 0
    """In pixels, the width of the line round it, and how far its shadow falls."""
    fill: Colour | None = None
    """A plate's fill, once the page's colours are chosen."""
    home: Box | None = None
    """Its box before the user's `offset` and `resize`, if it has either."""


def plate_under(box: Box, plates: Sequence[Slot]) -> Slot | None:
    """Return the frontmost filled plate that holds most of the box."""
    for plate in reversed(plates):
        shared = plate.box.intersection(box)
        is_filled = plate.fill or (plate.style and plate.style.fill)
        if is_filled and 2 * shared.width * shared.height > box.width * box.height:
            return plate
    return None
