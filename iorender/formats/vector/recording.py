"""Following each group of an outlined tree from frame to frame.

In such a tree a group holds either groups or, if it is a drawing, only paths and images and no transform of its own.
"""

from collections.abc import Sequence
from typing import cast
from weakref import WeakKeyDictionary

from iorender.core.nodes import Gradient, Group, Image, Node, Outlines, Path

_structures: WeakKeyDictionary[Group, object] = WeakKeyDictionary()


def leaves_of(group: Group) -> Outlines:
    """Return a drawing's paths and images; nothing for any other group."""
    return () if not group.children or isinstance(group.children[0], Group) else cast("Outlines", group.children)


class Recording:
    """One group, as it was in each frame that had it."""

    def __init__(self) -> None:
        self.frames: list[int] = []
        self.groups: list[Group] = []
        self.children: list[Recording] = []
        self.clip: Recording | None = None
        self._known: dict[object, Recording] = {}

    def add(self, frame: int, group: Group) -> None:
        self.frames.append(frame)
        self.groups.append(group)
        if not leaves_of(group):
            self._add_children(frame, group.children)
        if group.clip is not None:
            self.clip = self.clip or Recording()
            self.clip.add(frame, Group([group.clip]))

    def _add_children(self, frame: int, groups: Sequence[Node]) -> None:
        behind = -1
        for index, group in enumerate(groups):
            assert isinstance(group, Group)
            key = group.id or index, _structure(group) if leaves_of(group) else group.clip is None
            try:
                behind = self.children.index(self._known[key], behind + 1)
            except (KeyError, ValueError):
                # It is new, or has come forward, which players can show only by swapping it for a twin.
                behind += 1
                self._known[key] = Recording()
                self.children.insert(behind, self._known[key])
            self.children[behind].add(frame, group)


def _structure(drawing: Group) -> object:
    """Return what two drawings must have in common for keyframes to blend one into the other."""
    if drawing not in _structures:
        _structures[drawing] = tuple(map(_leaf_structure, leaves_of(drawing)))
    return _structures[drawing]


def _leaf_structure(leaf: Path | Image) -> object:
    if isinstance(leaf, Image):
        return leaf.frame, leaf.box
    stops = (leaf.fill.offsets, leaf.fill.radial) if isinstance(leaf.fill, Gradient) else None
    # A single line may grow, as when it is being drawn.
    lengths = None if leaf.stroke and not leaf.breaks else (*leaf.breaks, len(leaf.chain))
    return lengths, stops, bool(leaf.stroke), leaf.even_odd
