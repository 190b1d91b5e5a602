"""Nodes to pixels."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile
from weakref import WeakKeyDictionary

import numpy as np

from iorender.core.canvas import draw
from iorender.core.frame import Frame, Pixels, stack
from iorender.core.geometry import Box, Size
from iorender.core.nodes import IDENTITY, Group, Image, Node, Path, Transform

# Below this scale, bilinear sampling skips pixels, so the image is reduced first.
SMALLEST_SAMPLED = 0.42
# Up to this scale, it weighs one pixel here and two there, so that a thin line looks like a rope. Sampling a copy
# of twice the size spreads every sample alike.
LARGEST_DOUBLED = 0.75

Filter = Callable[[Frame], Frame]

_doubled: WeakKeyDictionary[Frame, Pixels] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Layer(Group):
    """A group that is painted apart, from the kept pixels of whichever of its children come again.

    It has no transform, an id of its own, and only layers above it in the tree.
    """

    filters: Sequence[Filter] = ()
    """What its pixels go through, in turn, before they are clipped and faded."""
    within: Box | None = None
    """If known, a box that holds its children's ink in every frame, as for `canvas.draw`."""


class Rasteriser:
    """Draws one frame after another. It keeps the pixels of the nodes that it is given, and of layers' children."""

    def __init__(self, size: Size) -> None:
        self.size = size
        self._drawn: dict[Node, Frame] = {}
        self._last: dict[Node, Frame] = {}
        self._backmost: dict[str, tuple[tuple[Node, ...], Frame]] = {}
        """For each layer, the children at its back that did not change, as one frame."""

    def __call__(self, nodes: Sequence[Node]) -> Frame:
        drawn = self.each(nodes)
        return stack([Frame.blank(self.size), *(drawn[node] for node in nodes)])

    def each(self, nodes: Sequence[Node]) -> dict[Node, Frame]:
        """Start a new frame, and return the pixels of each node."""
        self._last, self._drawn = self._drawn, {}
        return {node: self.pixels(node) for node in nodes}

    def pixels(self, node: Node, within: Box | None = None) -> Frame:
        """Return a node's pixels, which are drawn only if neither this frame nor the last had it."""
        frame = self._drawn.get(node) or self._last.get(node)
        if frame is None:
            frame = self._layer(node) if isinstance(node, Layer) else self._frame(node, IDENTITY, within)
        self._drawn[node] = frame
        return frame

    def _layer(self, layer: Layer) -> Frame:
        frames = [self.pixels(child, layer.within) for child in layer.children]
        unchanged = tuple(takewhile(self._last.__contains__, layer.children))
        if len(unchanged) > 1:
            if self._backmost.get(layer.id, [()])[0] != unchanged:
                self._backmost[layer.id] = unchanged, stack(frames[: len(unchanged)])
            frames[: len(unchanged)] = [self._backmost[layer.id][1]]
        frame = stack([Frame.blank(self.size), *frames])
        for change in layer.filters:
            frame = change(frame)
        return self._clipped_and_faded(frame, layer, IDENTITY, None)

    def _frame(self, node: Node, transform: Transform, within: Box | None) -> Frame:
        layers = [Frame.blank(self.size)]
        for is_path, run in groupby(flatten([node], transform), lambda leaf: isinstance(leaf[0], Path)):
            if is_path:
                paths = [path.transformed(placed) for path, placed in run if isinstance(path, Path)]
                layers.append(draw(paths, self.size, within))
            else:
                layers += [self._isolated(leaf, placed, within) for leaf, placed in run]
        return stack(layers)

    def _isolated(self, node: Node, transform: Transform, within: Box | None) -> Frame:
        """Return the pixels of an image, or of a group that is clipped or faded as a whole."""
        if isinstance(node, Image):
            return _transformed(node.frame, transform @ node.transform, self.size)
        assert isinstance(node, Group)
        frame = self._frame(Group(node.children, node.transform), transform, within)
        return self._clipped_and_faded(frame, node, transform @ node.transform, within)

    def _clipped_and_faded(self, frame: Frame, group: Group, transform: Transform, within: Box | None) -> Frame:
        if group.clip is not None:
            clip = self._frame(group.clip, transform, within)
            if (box := frame.box.intersection(clip.box)).empty:
                return Frame.blank(self.size)
            frame = Frame(self.size, box[:2], _masked(frame.crop(box), clip.crop(box)))
        return frame.faded(group.opacity)


def flatten(nodes: Sequence[Node], transform: Transform = IDENTITY) -> Iterator[tuple[Node, Transform]]:
    """Paths, images, and groups that are clipped or translucent, each with its parents' transform."""
    for node in nodes:
        if not isinstance(node, Group) or (node.opacity > 0 and (node.opacity < 1 or node.clip is not None)):
            yield node, transform
        elif node.opacity > 0:
            yield from flatten(node.children, transform @ node.transform)


def _transformed(frame: Frame, transform: Transform, size: Size) -> Frame:
    if transform == IDENTITY and frame.size == size and frame.box.intersection(size.box) == frame.box:
        return frame
    a, b, c, d, x, y = transform
    if (a, b, c, d) == IDENTITY[:4] and x == round(x) and y == round(y):
        return Frame.placed(size, frame.box.moved(round(x), round(y))[:2], frame.patch)
    left, top, right, bottom = frame.box
    xs, ys = zip(*((a * u + c * v + x, b * u + d * v + y) for u in (left, right) for v in (top, bottom)), strict=True)
    box = Box.around(min(xs), min(ys), max(xs), max(ys)).grown(1).intersection(size.box)
    if box.empty or frame.box.empty or abs(a * d - b * c) < 1e-7:
        return Frame.blank(size)
    to_box = Transform.translate(-box.left, -box.top) @ transform @ Transform.translate(left, top)
    return Frame(size, box[:2], _warped(frame, to_box, box))


def _masked(pixels: Pixels, mask: Pixels) -> Pixels:
    import cv2

    alpha = cv2.extractChannel(mask, 3)
    return np.asarray(cv2.multiply(pixels, cv2.merge([alpha] * 4), scale=1 / 255), np.uint8)


def _warped(frame: Frame, transform: Transform, box: Box) -> Pixels:
    import cv2

    from iorender.core.resizing import enlarge

    pixels, (height, width) = frame.patch, frame.patch.shape[:2]
    scales = math.hypot(transform.a, transform.b), math.hypot(transform.c, transform.d)
    if min(scales) < SMALLEST_SAMPLED:
        small = Size(
            *(math.ceil(side * min(1, 2 * scale)) for side, scale in zip((width, height), scales, strict=True))
        )
        pixels = np.asarray(cv2.resize(pixels, small, interpolation=cv2.INTER_AREA), np.uint8)
        transform = transform @ Transform.scale(width / small.width, height / small.height)
    elif max(scales) < LARGEST_DOUBLED:
        if frame not in _doubled:
            _doubled[frame] = enlarge(frame.crop(frame.box.grown(1)), 2)
        pixels, transform = _doubled[frame], transform @ Transform.translate(-1, -1) @ Transform.scale(0.5)
    # OpenCV counts from pixel centres.
    matrix = np.array(transform.about(-0.5, -0.5)).reshape(3, 2).T
    return np.asarray(cv2.warpAffine(pixels, matrix, (box.width, box.height)), np.uint8)
