"""An SVG without the card that it is drawn on."""

from collections.abc import Iterator
from copy import deepcopy
from xml.etree.ElementTree import Element

from iorender.artwork.svg.drawing import SvgDrawing
from iorender.artwork.svg.layers import NOT_PAINTED, PAINTED


def without_card(drawing: SvgDrawing) -> SvgDrawing:
    """Less its hindmost shape, in the same view."""
    tree = deepcopy(drawing.tree)
    # The tree's first child is the page's own colour.
    if hindmost := next(_shapes(tree[1]), None):
        parent, card = hindmost
        parent.remove(card)
    return drawing.of_tree(tree)


def _shapes(parent: Element) -> Iterator[tuple[Element, Element]]:
    """Each with its parent, from back to front."""
    for child in parent:
        if child.tag in PAINTED:
            yield parent, child
        elif child.tag not in {*NOT_PAINTED, "defs", "symbol"}:
            yield from _shapes(child)
