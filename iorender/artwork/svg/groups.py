"""An SVG's top-level groups and shapes, each as a drawing of its own."""

from copy import deepcopy
from xml.etree.ElementTree import Element

from iorender.artwork.svg.drawing import SvgDrawing
from iorender.artwork.svg.vocabulary import GRAPHICS
from iorender.core.errors import InputError

MOST_GROUPS = 60


def group_drawings(drawing: SvgDrawing) -> list[SvgDrawing]:
    """Return them back to front. A group round everything, as editors add, is looked into."""
    count = len(_top_level(drawing.tree)[1])
    if count > MOST_GROUPS:
        found = f"{drawing.name} has {count:,} top-level groups and shapes, past the limit of {MOST_GROUPS}"
        raise InputError(f"{found}; group them in your editor, or use auto")
    return [drawing.of_tree(_with_only(drawing.tree, index)) for index in range(count)] or [drawing]


def _top_level(tree: Element) -> tuple[Element, list[int]]:
    """Return the element that holds the groups, and their places in it."""
    parent = tree[1]
    while True:
        places = [place for place, child in enumerate(parent) if child.tag in (*GRAPHICS, "text", "image")]
        if len(places) != 1 or parent[places[0]].tag not in ("g", "a", "svg"):
            return parent, places
        parent = parent[places[0]]


def _with_only(tree: Element, index: int) -> Element:
    tree = deepcopy(tree)
    if index:
        # The page's own colour goes with the hindmost.
        tree[0].set("fill", "none")
    parent, places = _top_level(tree)
    for place in places[:index] + places[index + 1 :]:
        # Kept, as a <use> or a gradient of the one that shows may refer to it.
        hidden = Element("defs")
        hidden.append(parent[place])
        parent[place] = hidden
    return tree
