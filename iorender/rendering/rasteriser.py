"""Nodes to pixels."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile
from weakref import WeakKeyDictionary

import numpy as np

from iorender.core.canvas import draw
from iorender.core.frame import Frame, Pixels, stack
from iorender.core.geometry import Box, Size
from iorender.core.nodes import ARTWORK, IDENTITY, PROPS, Group, Image, Node, Path, Transform

# Below this scale, bilinear sampling skips pixels, so the image is reduced first.
SMALLEST_SAMPLED = 0.42
# Up to this scale, it weighs one pixel here and two there, so that a thin line looks like a rope. Sampling a copy
# of twice the size spreads every sample alike.
LARGEST_DOUBLED = 0.75

_doubled: WeakKeyDictionary[Frame, Pixels] = WeakKeyDictionary()


class Rasteriser:
    """Draws one frame after another, and keeps the pixels of top-level nodes that come again."""

    def __init__(self, size: Size, within: Box | None = None) -> None:
        """`within` is as for `canvas.draw`."""
        self.size, self.within = size, within
        self._layers: dict[Node, Frame] = {}
        self._backmost: tuple[tuple[Node, ...], Frame] = (), Frame.blank(size)

    def __call__(self, nodes: Sequence[Node]) -> Frame:
        known = self._layers
        self._layers = {node: known.get(node) or self._frame(node, IDENTITY) for node in nodes}
        unchanged = tuple(takewhile(known.__contains__, nodes))
        if unchanged != self._backmost[0]:
            self._backmost = unchanged, stack([Frame.blank(self.size), *(known[node] for node in unchanged)])
        frame = stack([self._backmost[1], *(self._layers[node] for node in nodes[len(unchanged) :])])
        artwork = [self._layers[node] for node in nodes if node.id == ARTWORK]
        if props := [self._layers[node] for node in nodes if node.id in PROPS]:
            frame = replace(frame, prop=stack(props))
        return replace(frame, artwork=stack(artwork)) if 0 < len(artwork) < len(nodes) else frame

    def _frame(self, node: Node, transform: Transform) -> Frame:
        layers = [Frame.blank(self.size)]
        for is_path, run in groupby(flatten([node], transform), lambda leaf: isinstance(leaf[0], Path)):
            if is_path:
                paths = [path.transformed(placed) for path, placed in run if isinstance(path, Path)]
                layers.append(draw(paths, self.size, self.within))
            else:
                layers += [self._layer(leaf, placed) for leaf, placed in run]
        return stack(layers)

    def _layer(self, node: Node, transform: Transform) -> Frame:
        """An image, or a group that has to be drawn apart."""
        if isinstance(node, Image):
            return _transformed(node.frame, transform, self.size)
        assert isinstance(node, Group)
        frame = self._frame(Group(node.children, node.transform), transform)
        if node.clip is not None:
            clip = self._frame(node.clip, transform @ node.transform)
            box = frame.box.intersection(clip.box)
            frame = (
                Frame(self.size, box[:2], _masked(frame.crop(box), clip.crop(box)))
                if not box.empty
                else Frame.blank(self.size)
            )
        return frame.faded(node.opacity)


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
