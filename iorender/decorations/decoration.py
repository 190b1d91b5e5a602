"""The contract between a decoration and the page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from iorender.core.colour import Colour
from iorender.core.geometry import Box
from iorender.core.nodes import Node


@dataclass(frozen=True)
class Site:
    """What a decoration is given to work with. Lengths are in pixels."""

    box: Box
    ground: Colour
    """The box's own fill, or else what is behind it."""
    colours: Sequence[Colour]
    """Its `colors`; at least one."""
    size: float
    """Its `size`: the step of a pattern."""
    unit: float
    """A hundredth of the page's mean side."""
    stage: Box | None
    stage_colour: Colour | None
    """The first plate within it."""
    taken: Sequence[Box]
    """The words and pictures, and the plates in front of it, which a pattern keeps clear of."""
    inks: Sequence[tuple[Box, Colour, float]]
    """The words with no fill of their own: where each colour stands, and the contrast that it needs."""
    caret: Box | None
    """The place after the headline's last letter."""
    emphasis: Sequence[Box]
    emphasis_colour: Colour | None
    """The headline's emphasised words, line by line."""
    line: float
    line_colour: Colour
    shadow: float
    """The box's `border`, `border_color` and `shadow`."""
    seed: int
    is_mirrored: bool
    """Whether the page reads from the right."""

    def colour(self, index: int) -> Colour:
        """Return one of its colours; past the last, they start again."""
        return self.colours[index % len(self.colours)]

    def is_free(self, box: Box) -> bool:
        return all(box.intersection(other).empty for other in self.taken)


class Decoration:
    period: ClassVar[float] = 4
    """About how many seconds a cycle of its motion takes. A whole number of cycles is fitted to the loop."""
    replaces_plate: ClassVar[bool] = False
    """Whether it draws its box's fill and border itself, in a shape of its own."""
    follows_words: ClassVar[bool] = False
    """Whether it shows only once the words have arrived."""

    def __init__(self, site: Site) -> None:
        self.site = site

    def still(self) -> Sequence[Node]:
        """Return what is painted once."""
        return ()

    def moving(self, phase: float) -> Sequence[Node]:
        """Return what is drawn over `still` at a phase of its cycle. 0 and 1 are both the finished picture.

        While it is unchanged, give the same nodes, and the page is not painted again.
        """
        return ()
