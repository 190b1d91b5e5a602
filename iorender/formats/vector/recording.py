"""Following each layer and drawing from frame to frame."""

from collections.abc import Sequence

from iorender.core.drawings import Drawing, Layer


class Recording:
    """One layer or drawing, as it was in each frame that had it."""

    def __init__(self) -> None:
        self.frames: list[int] = []
        self.layers: list[Layer] = []
        self.drawings: list[Drawing] = []
        """Empty if it is a layer, as `layers` is if it is a drawing."""
        self.children: list[Recording] = []
        self.clip: Recording | None = None
        self._known: dict[object, Recording] = {}

    def add(self, frame: int, node: Layer | Drawing) -> None:
        self.frames.append(frame)
        if isinstance(node, Drawing):
            self.drawings.append(node)
            return
        self.layers.append(node)
        self._add_children(frame, node.children)
        if node.clip is not None:
            self.clip = self.clip or Recording()
            self.clip.add(frame, Layer([node.clip]))

    def _add_children(self, frame: int, nodes: Sequence[Layer | Drawing]) -> None:
        behind = -1
        for index, node in enumerate(nodes):
            key = node.id or index, node.structure if isinstance(node, Drawing) else node.clip is None
            try:
                behind = self.children.index(self._known[key], behind + 1)
            except (KeyError, ValueError):
                # It is new, or has come forward, which players can show only by swapping it for a twin.
                behind += 1
                self._known[key] = Recording()
                self.children.insert(behind, self._known[key])
            self.children[behind].add(frame, node)
