"""Any moment of a job as outlines: the same nodes and layers that its pictures are made of."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from iorender.artwork.vector.fidelity import is_faithful
from iorender.config.gradient import CssGradient
from iorender.core.colour import BLACK
from iorender.core.drawings import Drawing, Layer
from iorender.core.frame import Frame
from iorender.core.nodes import Group, Image, Node
from iorender.core.paths import rectangle
from iorender.core.shapes import Bitmap, Shape, outlines_in, shapes_of
from iorender.layout.gradient import gradient_ramp
from iorender.rendering.layers import Layers
from iorender.rendering.rasteriser import Rasteriser
from iorender.rendering.runs import Run
from iorender.rendering.vector_keyline import VectorKeyline

if TYPE_CHECKING:
    from iorender.rendering.compositor import Compositor


class Outliner:
    def __init__(self, compositor: "Compositor") -> None:
        self._compositor = compositor
        self.bitmap_reasons: dict[str, None] = {}
        """The reason for each bitmap among the frames outlined so far."""
        self._known: WeakKeyDictionary[Node | Frame, Layer | Drawing] = WeakKeyDictionary()
        self._grounds = {layers: self._ground(layers) for layers in compositor.layers.values()}
        keyline = next(iter(compositor.layers.values())).keyline
        self._keyline = VectorKeyline(keyline) if keyline else None
        self._last: tuple[object, Layer] | None = None

    def layer(self, time: Fraction) -> Layer:
        stretch = self._compositor.timeline.at(time)
        layers, run = self._compositor.layers_of(stretch), stretch.run
        behind, in_front = layers.particles.nodes(time) if layers.particles else (Group([]), Group([]))
        photo = Layer([self._wiped(frame, run.presence(time)) for frame in layers.photo])
        stills = Layer(self._frames(layers.stills), opacity=run.presence(time))
        words = [
            Layer(self._frames([frame]), opacity=run.presence(time, turn)) for turn, frame in enumerate(layers.above)
        ]
        words += [Layer(self._frames([frame])) for frame in layers.border]
        overlays = Layer(self._frames(self._compositor.overlays(stretch, time)), id="overlays")
        moving = self._node(behind), self._scene(run, time), self._node(in_front)
        return Layer([self._grounds[layers], photo, stills, *moving, *words, overlays])

    def _scene(self, run: Run, time: Fraction) -> Layer:
        key = run, run.state(time).tobytes(), run.host is not run and time
        if self._last is None or self._last[0] != key:
            nodes = run.nodes(time)
            ink = Layer([self._node(node) for node in nodes], id=f"{run.stage.phase} {run.name}")
            self._last = key, Layer([Layer(self._behind(ink, nodes)), ink])
        return self._last[1]

    def _behind(self, ink: Layer, nodes: Sequence[Node]) -> list[Layer | Drawing]:
        if (line := self._keyline) is None:
            return []
        if not line.keyline.solid:
            return [line.under(ink)]
        frame = Rasteriser(self._compositor.size)(nodes)
        if line.keyline.plate_box:
            return [Drawing(line.keyline.plate(frame), "plate")]
        return [line.under(ink), line.plugs(frame)]

    def _node(self, node: Node) -> Layer | Drawing:
        if (known := self._known.get(node)) is None:
            if isinstance(node, Group):
                clip = self._node(node.clip) if node.clip else None
                known = Layer(
                    [self._node(child) for child in node.children], node.transform, node.opacity, clip, node.id
                )
            elif isinstance(node, Image):
                drawing = self._frame(node.frame)
                # The artwork is an image at rest and a group in motion. With one id, they would be blended.
                known = Layer([drawing], id=f"{node.id} image") if node.id else drawing
            else:
                known = Drawing(shapes_of([node]), node.id)
            self._known[node] = known
        return known

    def _wiped(self, frame: Frame, share: float) -> Layer:
        """The frame, with only this share of it showing, from the bottom up."""
        left, top, right, bottom = frame.box
        shown = Drawing([Shape([rectangle(left, bottom - (bottom - top) * share, right, bottom)], BLACK)])
        return Layer([self._frame(frame)], clip=shown if share < 1 else None)

    def _frames(self, frames: Sequence[Frame]) -> list[Layer | Drawing]:
        return list(map(self._frame, frames))

    def _frame(self, frame: Frame) -> Layer | Drawing:
        if frame not in self._known:
            outlines = outlines_in(frame)
            self.bitmap_reasons |= {ink.reason: None for ink in outlines if isinstance(ink, Bitmap)}
            self._known[frame] = Drawing(outlines)
        return self._known[frame]

    def _ground(self, layers: Layers) -> Drawing:
        size, background = layers.size, self._compositor.job.options.background
        page = [rectangle(0, 0, *size)]
        if layers.ground is None:
            return Drawing([Shape(page, layers.background)] if layers.background.alpha else [])
        backdrop = self._compositor.layout.backdrop
        background = (backdrop and backdrop.gradient) or background
        frame, reason = Frame(size, (0, 0), layers.ground), "the background is a picture"
        if isinstance(background, CssGradient):
            gradient, reason = Shape(page, gradient_ramp(background, size)), "the gradient is shaded behind the words"
            if is_faithful([gradient], frame, levels=3):
                return Drawing([gradient])
        self.bitmap_reasons[reason] = None
        return Drawing([Bitmap.of(frame, reason)])
