"""How deep and how large an SVG is once its references are followed. Past the limits, resvg crashes or hangs."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element

from iorender.artwork.svg.references import by_id, href_id, plain_id, target_id
from iorender.artwork.svg.vocabulary import DRAWN_BY_REFERENCE, EFFECTS, GRADIENTS, PAINTS, SHAPES
from iorender.core.errors import InputError

DEEPEST = 150
MOST_SHAPES = 200_000
# Groups and <use> cost time even with no shape in them. This is resvg's own limit.
MOST_ELEMENTS = 1_000_000
HUGE_PATTERN = "has a pattern far larger than the picture; crop it, or export a PNG"
NUMBERS_IN_SEGMENT = {"h": 1, "v": 1, "q": 4, "s": 4, "c": 6, "a": 7}

Paints = tuple[tuple[str, str], ...]


class Extent(NamedTuple):
    shapes: int
    elements: int
    depth: int

    def require_within_limits(self, name: str) -> None:
        require_within_limits(max(self.shapes, self.elements * MOST_SHAPES // MOST_ELEMENTS), self.depth, name)


def require_within_limits(shapes: int, depth: int, name: str) -> None:
    if depth > DEEPEST:
        raise InputError(f"{name} is nested too deeply: the limit is {DEEPEST} levels; ungroup it, or export a PNG")
    if shapes > MOST_SHAPES:
        limit = f"the limit of {MOST_SHAPES:,} shapes, counting each time that one is reused"
        raise InputError(f"{name} is past {limit}; simplify it, or export a PNG")


def check_reuse(root: Element, name: str) -> None:
    """Refuse a file that <use> takes past the limits. Like resvg's parser, it follows each one, drawn or not."""
    ids = {plain_id(name): element for name, element in by_id(root).items()}
    known: dict[Element, Extent] = {}
    unfinished: set[Element] = set()
    uses: list[Element] = []

    def measure(element: Element, level: int) -> Extent:
        require_within_limits(0, level, name)
        used = ids.get(href_id(element)) if element.tag == "use" else None
        shapes, elements, depth = int(element.tag in SHAPES), 1, 0
        unfinished.add(element)
        uses.extend([element] * (used is not None))
        for part in element if used is None else [used, *element]:
            if part in unfinished:
                # A browser draws nothing for a <use> that leads back to itself.
                uses[-1].set("href", "")
                continue
            extent = known.get(part) or measure(part, level + 1)
            shapes += extent.shapes if part is used or part.tag not in DRAWN_BY_REFERENCE else 0
            elements, depth = elements + extent.elements, max(depth, extent.depth + 1)
        del uses[len(uses) - (used is not None) :]
        unfinished.discard(element)
        known[element] = extent = Extent(shapes, elements, depth)
        return extent

    if root.find(".//use") is not None:
        measure(root, 0).require_within_limits(name)


class Survey:
    """A walk over all that is drawn, through masks, patterns, markers and the like as well as <use>.

    It refuses a file past the limits and, as browsers do, cuts any loop of references.

    `pictures` gives the extent of each <image> that is an SVG itself.
    """

    def __init__(self, root: Element, name: str, pictures: Mapping[Element, Extent]) -> None:
        self._name, self._pictures = name, pictures
        self._ids = by_id(root)
        self._parents = {child: parent for parent in root.iter() for child in parent}
        self._known: dict[tuple[Element, Paints], Extent] = {}
        self._open: set[Element] = set()
        self._links: list[tuple[Element, str]] = []
        self.drawn: set[Element] = set()
        """The elements that have a part in the picture."""
        self.extent = self._measure(root, (), 0)

    def _measure(self, element: Element, inherited: Paints, level: int) -> Extent:
        if (known := self._known.get((element, inherited))) is not None:
            require_within_limits(0, level + known.depth, self._name)
            return known
        require_within_limits(0, level, self._name)
        self.drawn.add(element)
        shapes, elements, depth = self._pictures.get(element) or (int(element.tag in SHAPES), 1, 0)
        if len(element) or inherited or "href" in element.attrib or "url(" in "".join(element.attrib.values()):
            self._open.add(element)
            for part, paints, times in self._parts(element, _paints(element, inherited)):
                extent = self._measure(part, paints, level + 1)
                shapes, elements = shapes + times * extent.shapes, elements + times * extent.elements
                depth = max(depth, extent.depth + 1)
                Extent(shapes, elements, level + depth).require_within_limits(self._name)
            self._open.discard(element)
        require_within_limits(shapes, level + depth, self._name)
        self._known[element, inherited] = extent = Extent(shapes, elements, depth)
        return extent

    def _parts(self, element: Element, paints: Paints) -> Iterator[tuple[Element, Paints, int]]:
        """Yield all that drawing an element draws, with the paints that each inherits and how often it is drawn."""
        links = [(key, link) for key in EFFECTS for link in element.get(key, "").split()]
        if element.tag in SHAPES or element.tag in ("tspan", "textPath"):
            links += paints
        if element.tag != "a" and element.get("href", "").startswith("#"):
            links.append(("href", f"url({element.get('href')})"))
        for key, link in links:
            self._links.append((element, key))
            if (target := self._ids.get(target_id(link))) in self._open:
                self._cut_last_link()
            elif target is not None and element.tag == "use" and key == "href":
                yield target, paints, 1
            elif target is not None:
                yield target, self._inherited_by(target), _corners(element) if key == "marker-mid" else 1
            self._links.pop()
        for child in element:
            if child in self._open:
                self._cut_last_link()
            elif child.tag == "stop":
                self.drawn.add(child)
            elif child.tag not in DRAWN_BY_REFERENCE and child.get("display") != "none":
                yield child, paints, 1

    def _cut_last_link(self) -> None:
        element, key = self._links[-1]
        element.set(key, "" if key == "href" else "none")

    def _inherited_by(self, element: Element) -> Paints:
        parent = self._parents.get(element)
        return () if parent is None or element.tag in GRADIENTS else _paints(parent, self._inherited_by(parent))


def _paints(element: Element, inherited: Paints) -> Paints:
    """Return the gradients, patterns and markers in force on an element."""
    paints = dict(inherited) | {key: value for key in PAINTS if (value := element.get(key))}
    return tuple((key, value) for key, value in paints.items() if value.startswith("url("))


def _corners(shape: Element) -> int:
    """Count a shape's vertices, but for the first and last."""
    segments = re.findall(r"([a-df-z])([^a-df-z]*)", shape.get("d", f"l{shape.get('points', '')}").lower())
    counts = ((command, len(re.findall(r"\d*\.\d+|\d+", numbers))) for command, numbers in segments)
    return max(0, sum(max(1, count // NUMBERS_IN_SEGMENT.get(command, 2)) for command, count in counts) - 2)
