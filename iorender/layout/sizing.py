"""How large each element is in a style's tree, for one size of headline."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial

from iorender.config.lengths import Length
from iorender.config.slots import LayoutOptions
from iorender.config.style import StyleBox
from iorender.core.geometry import Size
from iorender.layout.boxes import MOST_GROWTH
from iorender.layout.elements import ArtworkElement, Element, WordsElement
from iorender.layout.flexbox import SLACK, Content, Solved, solve
from iorender.layout.slots import LARGEST_SHARES, LEGIBLE, Wrap

# Sizes for a style that gives none. A picture with no size fills its box, and is at least LEAST_PICTURE.
USUAL_SIZES = {
    "number": Length(2, "em"),
    "headline": Length(12),
    "caption": Length(0.45, "em"),
    "button": Length(0.42, "em"),
}
LEAST_PICTURE = Length(10)
# In ems, the width of a headline under which it grows towards its style's `max_size`.
USUAL_HEADLINE = 7
# How far small words may shrink to save a line, and a number before all else has to.
SQUEEZE, NUMBER_SQUEEZE = 0.85, 0.6
# The artwork can grow this much into the room for its motion, before its slot has to.
SPARE_SCALE = 1.2


@dataclass(frozen=True)
class Setting:
    """Words at one size, broken one way."""

    wrap: Wrap
    em: float
    padding: tuple[float, float]
    """What padding adds to the width and height, in ems."""

    @property
    def size(self) -> tuple[float, float]:
        return (self.wrap.width + self.padding[0]) * self.em, (self.wrap.height + self.padding[1]) * self.em


class Sizing:
    """A tree and its elements. `scale` is the headline's size against the style's, and all else follows it."""

    def __init__(
        self, root: StyleBox, page: Size, elements: Mapping[str, Element], table: LayoutOptions, headline: StyleBox
    ) -> None:
        self.root, self.page, self.elements, self._table = root, page, elements, table
        self.boxes: dict[str, StyleBox] = {"headline": headline} | {box.slot: box for box in root.walk() if box.slot}
        given, usual = self.boxes["headline"], USUAL_SIZES["headline"]
        self.full_em = max(1e-3, (given.size or usual).pixels(page, usual.pixels(page, 0)))
        self.largest_scale = 1.0
        if given.max_size and isinstance(words := elements.get("headline"), WordsElement):
            growth = max(1, math.sqrt(USUAL_HEADLINE / words.planned_wraps[0].width))
            self.largest_scale = max(1e-3, min(growth, given.max_size.pixels(page, self.full_em) / self.full_em))
        if table.headline.size:
            self.largest_scale = min(MOST_GROWTH, max(1, table.headline.size / self.full_em))

    def __eq__(self, other: object) -> bool:
        """Two are equal if they must come out the same, as the rows of a batch do whatever their words."""
        return isinstance(other, Sizing) and self._measures == other._measures

    def __hash__(self) -> int:
        return hash((self.page, *self.elements))

    @cached_property
    def _measures(self) -> tuple[object, ...]:
        elements = {
            slot: each.planned_wraps
            if isinstance(each, WordsElement)
            else (each.aspect, getattr(each, "optical_size", 1))
            for slot, each in self.elements.items()
        }
        return self.page, elements, self.root, self.boxes["headline"], self._table

    def headline_em(self, scale: float) -> float:
        return min(self.full_em * scale, self._table.headline.size or math.inf)

    def solve(self, scale: float, fixed: Mapping[str, Setting]) -> Solved:
        """Lay it out. Words that are not `fixed` wrap to the width that they get."""
        contents = {}
        for slot, element in self.elements.items():
            if slot in fixed:
                # Squeezed words keep the room that they were squeezed into.
                em = fixed[slot].em if slot == "headline" else self._size(slot, scale)
                contents[slot] = Content(partial(_size_of, fixed[slot]), em)
            elif isinstance(element, WordsElement):
                measure = cache(partial(self._measure_words, element, scale))
                contents[slot] = Content(measure, self._size(slot, scale), wraps=slot == "caption")
            else:
                contents[slot] = Content(partial(self.picture_size, slot, scale), self.full_em * scale)
        return solve(self.root, self.page, self.full_em * scale, contents)

    def setting(self, element: WordsElement, scale: float, width: float) -> Setting:
        """Return small words at their best in a width, or at their narrowest if none fits."""
        box, em = self.boxes[element.slot], self._size(element.slot, scale)
        least = max(
            (NUMBER_SQUEEZE if element.slot == "number" else SQUEEZE) * em,
            min(em, max(LEGIBLE[element.slot], self._pixels(box.min_size, em, 0))),
        )
        width = min(width, self._pixels(box.max_width, em))
        padding = self._padding(element.slot, em)
        every = [Setting(wrap, min(em, width / (wrap.width + padding[0])), padding) for wrap in element.planned_wraps]
        if fitting := [setting for setting in every if setting.em >= least - SLACK / 100]:
            return max(fitting, key=lambda setting: setting.em * setting.wrap.score(box))
        return replace(min(every, key=lambda setting: setting.wrap.width), em=least)

    def picture_size(self, slot: str, scale: float, width: float, height: float = math.inf) -> tuple[float, float]:
        element, box, side = self.elements[slot], self.boxes[slot], self._size(slot, scale)
        aspect, em, growth = self.aspect_of(slot) or 1, self.full_em * scale, 1.0
        if isinstance(element, ArtworkElement):
            # Logos of equal area look equally large.
            side *= element.optical_size
            growth = max(1, self._table.scale / SPARE_SCALE) if slot == "artwork" else 1
        # One that fills its box must not be squeezed to nothing by a larger headline.
        width = width if box.size else max(width, side)
        height = min(height, self._pixels(box.max_height, em))
        width = min(side * growth * math.sqrt(aspect), width, self._pixels(box.max_width, em), height * aspect)
        return width, width / aspect

    def aspect_of(self, slot: str) -> float | None:
        """Return a picture's width over its height, or None if it takes the shape of its box."""
        element = self.elements[slot]
        return (None if isinstance(element, WordsElement) else element.aspect) or self.boxes[slot].aspect_ratio

    def headline(self, wrap: Wrap, scale: float) -> Setting:
        return Setting(wrap, self.headline_em(scale), self._padding("headline", self.headline_em(scale)))

    def _padding(self, slot: str, em: float) -> tuple[float, float]:
        top, right, bottom, left = (side.pixels(self.page, em) / em for side in self.boxes[slot].padding)
        return left + right, top + bottom

    def _measure_words(self, element: WordsElement, scale: float, width: float) -> tuple[float, float]:
        return self.setting(element, scale, width).size

    def _size(self, slot: str, scale: float) -> float:
        """Return a slot's em, or a picture's mean side, in pixels."""
        box, em = self.boxes[slot], self.full_em * scale
        size = (box.size or USUAL_SIZES.get(slot, LEAST_PICTURE)).pixels(self.page, self.full_em)
        size = min(size * min(1, scale) ** box.shrink, self._pixels(box.max_size, em))
        size = max(size, self._pixels(box.min_size, em, 1e-3))
        if slot in LARGEST_SHARES:
            largest = max(
                LARGEST_SHARES[slot] * em,
                self._pixels(box.max_size, em, 0) if box.max_size and box.max_size.unit == "em" else 0,
            )
            size = min(max(size, LEGIBLE[slot]), largest)
        if own := getattr(getattr(self._table, slot, None), "size", None):
            return float(min(own, MOST_GROWTH * size))
        return size

    def _pixels(self, length: Length | None, em: float, otherwise: float = math.inf) -> float:
        """Return a length in pixels, or `otherwise` for none or a percentage, which the flexbox engine resolves."""
        return otherwise if length is None or length.unit == "%" else length.pixels(self.page, em)


def _size_of(setting: Setting, _width: float) -> tuple[float, float]:
    return setting.size
