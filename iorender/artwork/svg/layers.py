"""Which of an SVG's elements is on top at each pixel, from one drawing with every element in a colour of its own."""

from copy import deepcopy
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray

from iorender.artwork.svg.drawing import SvgDrawing
from iorender.artwork.svg.paints import share
from iorender.artwork.svg.references import by_id, target_id
from iorender.artwork.svg.vocabulary import NOT_PAINTED, PAINTED
from iorender.core.colour import parse_colour
from iorender.core.frame import Frame, as_uint32

MOST_ELEMENTS = 400
# Paint fainter than this is a highlight or a shadow, and belongs to whatever is under it.
FAINT = 0.7
PLAIN = {
    "opacity": "1",
    "fill-opacity": "1",
    "stroke-opacity": "1",
    "filter": "none",
    "mix-blend-mode": "normal",
    "shape-rendering": "crispEdges",
    "text-rendering": "optimizeSpeed",
}


class ElementMap:
    def __init__(self, drawing: SvgDrawing) -> None:
        self._drawing = drawing
        self._tree = drawing.tree
        self._count = 0
        self._fading_gradients = {name for name, element in by_id(self._tree).items() if _fades(element)}
        if sum(element.tag in PAINTED for element in self._tree.iter()) <= MOST_ELEMENTS:
            self._tree = deepcopy(self._tree)
            self._repaint(self._tree, {"fill": "#000000", "stroke": "none"}, 1)

    def __call__(self, ink: Frame) -> NDArray[np.int32]:
        """Return, for each pixel of the patch, its element's number from 1, or 0 where none can be told."""
        if not self._count:
            return np.zeros(ink.patch.shape[:2], np.int32)
        drawn = self._drawing.render_tree(self._tree, ink.size, ink.box)
        numbers = drawn[..., 0] + (drawn[..., 1].astype(np.int32) << 8)
        expected = np.array([_id_colour(number) for number in range(self._count + 1)], np.uint32)
        return np.asarray(numbers * (expected.take(numbers, mode="clip") == as_uint32(drawn)))

    def _repaint(self, element: Element, inherited: dict[str, str], opacity: float) -> None:
        if element.tag in NOT_PAINTED:
            return
        # What is kept for reuse inherits from each <use>, not from where it stands.
        style = {} if element.tag in ("defs", "symbol") else inherited | element.attrib
        opacity *= share(element.get("opacity", "1"))
        changes = dict(PLAIN)
        if element.tag in PAINTED:
            self._count += 1
            colour = "#" + _id_colour(self._count).to_bytes(4, "little")[:3].hex()
            for paint in {"fill", "stroke"} & style.keys():
                faint = opacity * share(style.get(f"{paint}-opacity", "1")) * _alpha(style[paint]) < FAINT
                clear = style[paint] == "none" or target_id(style[paint]) in self._fading_gradients
                changes[paint] = "none" if faint or clear else colour
        declared = [element.get("style"), *(f"{name}:{value}" for name, value in sorted(changes.items()))]
        element.set("style", ";".join(filter(None, declared)))
        for child in element:
            self._repaint(child, style, opacity)


def _id_colour(number: int) -> int:
    """Return an opaque colour with the number in red and green. Blue is a check, which blends and pictures fail."""
    return 0xFF000000 | (number * 97 + 41) % 256 << 16 | number


def _alpha(paint: str) -> float:
    """Return the opacity of a settled colour. Any other paint counts as opaque."""
    return parse_colour(paint).alpha / 255 if paint.startswith("#") else 1


def _fades(gradient: Element) -> bool:
    stops = gradient.findall("stop")
    return any(share(stop.get("stop-opacity", "1")) * _alpha(stop.get("stop-color", "")) < FAINT for stop in stops)
