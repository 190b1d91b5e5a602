"""A picture's tree as finished pixels."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from iorender.core.colour import Colour
from iorender.core.frame import Frame, Picture, Pixels, stack
from iorender.core.geometry import NOWHERE, Box
from iorender.core.nodes import Group, Node
from iorender.rendering.rasteriser import Rasteriser


class Painter:
    """Paints trees. Still layers are painted once, so each picture's patch covers only what moves."""

    def __init__(self, rasterise: Rasteriser, background: Colour, ground: Pixels | None, fixed: Sequence[Node]) -> None:
        """`background` is the page's colour, and `ground` its pixels if it is not one colour.

        `fixed` are the layers to paint into the backdrop.
        """
        self._rasterise, self._background, self._ground = rasterise, background, ground
        self._fixed = {node: rasterise([node]) for node in fixed}
        self.backdrop = self._on_page(list(self._fixed.values())).full() if fixed else ground
        """What pictures show outside their patch, where that is not one colour."""

    def picture(self, tree: Group) -> Picture:
        # The first child is the page, which is quicker to fill in round the ink than to paint.
        layers = tree.children[1:]
        moving = self._rasterise.each([layer for layer in layers if layer not in self._fixed])
        if not self._fixed:
            return self._on_page(list(moving.values()))
        absent = (frame for node, frame in self._fixed.items() if node not in layers)
        box = reduce(Box.union, (frame.box for frame in (*moving.values(), *absent)), NOWHERE)
        frames = [moving.get(layer) or self._fixed[layer].within(box) for layer in layers]
        picture = self._on_page(frames, box)
        return replace(picture, backdrop=self.backdrop)

    def _on_page(self, frames: Sequence[Frame], box: Box = NOWHERE) -> Picture:
        """Return the frames on the page, in a patch that holds at least this box."""
        ink = stack([Frame.blank(self._rasterise.size), *frames])
        if ink.box.union(box) != ink.box:
            ink = Frame(ink.size, box[:2], ink.crop(box))
        return ink.on(self._background, self._ground)
