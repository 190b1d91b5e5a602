"""A style's tree for one job: the variant and the boxes that suit it, with each slot's defaults filled in."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from iorender.config.job import Job
from iorender.config.lengths import NOTHING, Length
from iorender.config.style import Style, StyleBox, Variant
from iorender.core.geometry import Size
from iorender.layout.elements import LOW_STRIP, WIDEST_ICON, ArtworkElement, Element, PhotoElement, WordsElement
from iorender.layout.partners import with_room_for
from iorender.layout.prominence import is_of_one_colour

FLEX_ALIGNS = {"left": "start", "center": "center", "right": "end"}
# A number with no box shares the headline's. Its size, and the headline's under it, against the usual headline.
NUMBER_SIZE, UNDER_A_NUMBER = 2.1, 0.6
# In a low strip it stands beside the headline, and is this much larger.
BESIDE_A_HEADLINE = 1.7
# In ems, the width of a caption and a button that would not go side by side on a square page.
LONG_COPY = 19
# The width over height from which a logo can span a wide page and leave room for words.
LONG_LOGO = 3.3
# A stage fits under a safe area that leaves this percentage of a canvas with this height over width.
MIN_FOOT_PERCENT, UPRIGHT_RATIO = 30, 1.7
# Artwork that bleeds by so little stands flush with the page's edge.
FLUSH = 0.015
# The keys by which a box takes its place among the others.
PLACING = {"grow", "margin", "align_self", "width", "height", "min_width", "min_height", "max_width", "max_height"}


class Facts:
    """What is true of a job. Each is worked out only if a style asks."""

    def __init__(self, job: Job, elements: Mapping[str, Element], is_alone: bool) -> None:
        self._job, self._elements, self._is_alone = job, elements, is_alone

    def __contains__(self, fact: object) -> bool:
        table, artwork, photo = self._job.options.layout, self._elements.get("artwork"), self._elements.get("photo")
        match fact:
            case "icon":
                return isinstance(artwork, ArtworkElement) and artwork.aspect < WIDEST_ICON and artwork.logo_count < 2
            case "long-logo":
                return isinstance(artwork, ArtworkElement) and artwork.aspect >= LONG_LOGO
            case "symbol":
                return isinstance(artwork, ArtworkElement) and artwork.symbol is not None
            case "one-color":
                logo = artwork.shown if isinstance(artwork, ArtworkElement) else None
                return logo is None or all(is_of_one_colour(self._job, each) for each in logo.logos)
            case "scenery":
                # A wall needs a picture's room too.
                return isinstance(artwork, ArtworkElement) and (artwork.has_scenery or "wall" in self)
            case "partners":
                return isinstance(artwork, ArtworkElement) and artwork.logo_count > 1
            case "wall":
                return isinstance(artwork, ArtworkElement) and artwork.logo_count > 2
            case "screenshot":
                return isinstance(photo, PhotoElement) and photo.is_screenshot
            case "long-copy":
                small = (self._elements.get(slot) for slot in ("caption", "button"))
                return sum(each.planned_wraps[0].width for each in small if isinstance(each, WordsElement)) > LONG_COPY
            case "words":
                return bool(self._elements.keys() & {"headline", "caption", "button"})
            case "headline":
                return bool(self._elements.keys() & {"headline", "number"})
        is_upright = self._job.options.size.height >= UPRIGHT_RATIO * self._job.options.size.width
        others = {
            "safe-area": table.safe_area,
            "foot": table.safe_area
            and table.safe_area[1] + table.safe_area[3] <= 100 - MIN_FOOT_PERCENT
            and is_upright,
            "aligned": table.align,
            "batch": self._job.in_series,
            "alone": self._is_alone,
            "shot": self._job.shot,
        }
        return fact in self._elements or bool(others.get(str(fact)))


class Tree(NamedTuple):
    root: StyleBox
    elements: Mapping[str, Element]
    """The elements that it has a box for."""


def variant_for(job: Job, style: Style, page: Size, elements: Mapping[str, Element], is_alone: bool) -> Variant | None:
    """Return the style's variant for the job; None for artwork alone, unless the style has one for that."""
    return style.variant_for(page, Facts(job, elements, is_alone))


def tree_for(job: Job, style: Style, page: Size, elements: Mapping[str, Element], is_alone: bool) -> Tree:
    facts = Facts(job, elements, is_alone)
    root = _pruned(style.variant_for(page, facts) or style.page, page, facts, set())
    slots: set[str | None] = {box.slot for box in root.walk()}
    resolver = _Resolver(job, style, page, elements, slots)
    root = resolver.resolved(root) or root.model_copy(update={"children": ()})
    placed: dict[str, Element] = {}
    for box in root.walk():
        if box.slot:
            element = elements[box.slot]
            if box.show == "symbol" and isinstance(element, ArtworkElement):
                element = element.as_symbol()
            placed[box.slot] = element
    return Tree(root, placed)


def _pruned(box: StyleBox, page: Size, facts: Facts, taken: set[str]) -> StyleBox:
    """Return the box without the boxes in it that are for other jobs. A slot goes to the first box that asks for it."""
    children = []
    for child in box.children:
        if child.slot not in taken and child.suits(page, facts):
            taken.update(filter(None, [child.slot]))
            if (pruned := _pruned(child, page, facts, taken)).children or not child.children or child.decoration:
                children.append(pruned)
    return box.model_copy(update={"children": tuple(children)}) if box.children else box


def _can_be_cropped(element: ArtworkElement, box: StyleBox) -> bool:
    """Whether the artwork may run off the page. A name must be whole, and a cropped square looks only smaller."""
    from iorender.artwork.symbol import is_square

    symbol = element.symbol
    return symbol is not None and (box.show == "symbol" or symbol is element.logo) and not is_square(symbol)


class _Resolver:
    def __init__(
        self, job: Job, style: Style, page: Size, elements: Mapping[str, Element], slots: set[str | None]
    ) -> None:
        self._page = page
        self._table, self._style, self._elements, self._slots = job.options.layout, style, elements, slots

    def resolved(self, box: StyleBox) -> StyleBox | None:
        """Return the box with its slot's defaults and the user's alignment, or None if all it holds is missing."""
        if box.slot:
            return self._leaf(box.over(getattr(self._style, box.slot)))
        children = [child for child in map(self.resolved, box.children) if child]
        if box.children and not children and not box.decoration:
            return None
        changes: dict[str, object] = {}
        if box.direction == "column":
            if self._table.align and box.align not in (None, "stretch"):
                changes["align"] = FLEX_ALIGNS[self._table.align]
            children = [self._in_column(child, changes.get("align", box.align)) for child in children]
        return box.model_copy(update={"children": tuple(children), **changes})

    def _leaf(self, box: StyleBox) -> StyleBox | None:
        if box.slot == "logo" and "artwork" not in self._slots and "artwork" in self._elements:
            # With no stage, the scene plays where the logo signs.
            box = box.model_copy(update={"slot": "artwork"})
        if box.slot == "headline" and "number" in self._elements and "number" not in self._slots:
            return self._with_number(box)
        if (element := self._elements.get(box.slot or "")) is None:
            return None
        if isinstance(element, ArtworkElement) and element.logo and element.logo_count > 1:
            box = with_room_for(element.logo, box, self._page)
        changes: dict[str, object] = {}
        if box.bleed and isinstance(element, ArtworkElement) and not _can_be_cropped(element, box):
            changes["bleed"] = FLUSH
        if align := getattr(getattr(self._table, box.slot or "", None), "align", None) or self._table.align:
            changes |= {} if box.bleed else {"align": FLEX_ALIGNS[align]}
        if isinstance(element, WordsElement) and element.varies and not box.justify:
            # A headline stands on its caption, so that the two stay together however many lines each takes.
            changes["justify"] = "start" if box.slot == "caption" else "end"
        return box.model_copy(update=changes)

    def _with_number(self, headline: StyleBox) -> StyleBox | None:
        """Return a box that holds the number and the headline, for a style that gives the number no box."""
        self._slots.add("number")
        inner = headline.model_copy(update=dict.fromkeys(PLACING) | {"grow": 0, "margin": NOTHING, "max_size": None})
        size = inner.size or Length(12)
        is_beside = "headline" in self._elements and self._page.width > LOW_STRIP * self._page.height
        share = UNDER_A_NUMBER if "headline" in self._elements and not is_beside else 1
        large = Length(BESIDE_A_HEADLINE, "em") if is_beside else self._style.number.size or Length(NUMBER_SIZE, "em")
        large = Length(large.number / share, "em") if large.unit == "em" else large
        number = self._style.number.model_copy(update={"size": large, "align": inner.align})
        under = inner.model_copy(update={"size": size._replace(number=size.number * share)})
        children = [self._in_column(leaf, None) for leaf in map(self._leaf, (number, under)) if leaf]
        outer: dict[str, Any] = {key: getattr(headline, key) for key in (*PLACING, "justify")} | {"align": inner.align}
        if is_beside:
            outer |= {"direction": "row", "align": "center", "justify": None}
        return StyleBox.model_construct(**outer, gap=Length(0.3, "em"), children=tuple(children))

    def _in_column(self, child: StyleBox, align: object) -> StyleBox:
        """Return a column's child with its words' own alignment. Words that vary in a batch take the whole width."""
        if any(each.slot == "number" for each in child.children) and not child.align:
            return child.model_copy(update={"align": align})
        element = self._elements.get(child.slot or "")
        if not isinstance(element, WordsElement):
            return child
        if own := getattr(self._table, element.slot).align:
            child = child.model_copy(update={"align_self": child.align_self or FLEX_ALIGNS[own]})
        if element.varies:
            across = child.align or child.align_self or align
            return child.model_copy(update={"align_self": "stretch", "align": across, "max_width": None})
        return child
