"""A picture's tree as a vector file holds it: the same groups, with outlines in place of pixels and filters."""

from copy import copy
from weakref import WeakKeyDictionary

from iorender.core.geometry import Size
from iorender.core.images import outlines_in
from iorender.core.nodes import Group, Image, Node
from iorender.rendering.keyline import Keyline
from iorender.rendering.rasteriser import Layer, Rasteriser
from iorender.rendering.vector_keyline import VectorKeyline


class Outlined(Group):
    """A group with no transform, whose children an outliner has made already."""


class Outliner:
    """Turns each path and image into a drawing: a group of nothing but outlines."""

    def __init__(self, size: Size, keyline: Keyline | None) -> None:
        """The keyline is the only filter that has outlines."""
        self.bitmap_reasons: dict[str, None] = {}
        """Why each image so far had no outlines."""
        self._rasterise, self._keyline = Rasteriser(size), keyline and VectorKeyline(keyline)
        self._known: WeakKeyDictionary[Node, Group] = WeakKeyDictionary()

    def __call__(self, node: Node) -> Group:
        """Return the node as outlines. A node that comes again gives the same group, to be stored once."""
        if (known := self._known.get(node)) is None:
            known = self._known[node] = self._outlined(node)
        return known

    def _outlined(self, node: Node) -> Group:
        if isinstance(node, Outlined):
            return Group(node.children)
        if isinstance(node, Group):
            clip = node.clip and self(node.clip)
            group = Group(list(map(self, node.children)), node.transform, node.opacity, clip, node.id)
            if isinstance(node, Layer) and node.filters and self._keyline:
                return Group([self._keyline.behind(group, lambda: self._rasterise(node.children)), group])
            return group
        # A copy, as the cache would never let go of a node that its own outlines held.
        outlines = [copy(ink) if ink is node else ink for ink in outlines_in(node)]
        self.bitmap_reasons |= {ink.reason: None for ink in outlines if isinstance(ink, Image)}
        return Group(outlines, id=node.id)
