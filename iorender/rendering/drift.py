"""The slow push that keeps a shot's words and picture moving, and the picture's arrival."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import reduce

import cv2
import numpy as np

from iorender.config.job import Job
from iorender.core.colour import BLACK
from iorender.core.frame import Frame, stack, tinted
from iorender.core.geometry import Box, Size
from iorender.core.images import outlines_in
from iorender.core.nodes import IDENTITY, Group, Image, Node, Transform
from iorender.layout.composition import Composition
from iorender.rendering.outliner import Outlined, Outliner
from iorender.rendering.rasteriser import Layer, Rasteriser, flatten
from iorender.rendering.surroundings import LEAST_LIVELY, Surroundings

# How much smaller than their boxes words and a picture start, and how far below it a picture does, in its heights.
WORDS_PUSH, PICTURE_PUSH, PICTURE_RISE = 0.045, 0.07, 0.3
# In seconds. Below the first, a push is slower rather than shorter.
FULL_PUSH, RISE_SECONDS = 2.5, 1.0
# A window's shadow, against the side of a square as large as it: its blur and drop; and its alpha.
SHADOW_BLUR, SHADOW_DROP, SHADOW_ALPHA = 0.035, 0.03, 0.22
# A push goes on under the next shot's transition.
OVERRUN = 0.6


class Drift:
    """Everything grows towards the size that the layout gave it, so nothing leaves its box."""

    def __init__(self, job: Job, composition: Composition, around: Surroundings, seconds: Fraction) -> None:
        assert job.shot is not None
        self._seconds, self._start = float(seconds) + OVERRUN, job.shot.words_start
        self._arrives, strength = job.shot.words_seconds > 0, min(1, self._seconds / FULL_PUSH)
        self._pushes: dict[str, tuple[float, float, float]] = {}
        """For each layer that moves, the point that it grows from and how much smaller it starts."""
        self._picture: tuple[str, int] | None = None
        self._outliner = Outliner(job.options.size, None)
        self._raised: dict[str, Node] = {}
        if (slot := composition.photo) and job.options.screenshot and not slot.shadow:
            self._raised[around.under[0].id] = _with_shadow(around.under[0], job.options.size)
        if job.stepped or job.motion < LEAST_LIVELY:
            return
        if composition.photo and around.under:
            left, top, right, bottom = composition.photo.box
            self._pushes[around.under[0].id] = (left + right) / 2, (top + bottom) / 2, PICTURE_PUSH * strength
            self._picture = around.under[0].id, bottom - top
        elif around.lettering and not (job.shot.is_hero or around.has_words_decoration):
            box = reduce(Box.union, (each.words.box for each in around.lettering))
            anchor = box.left + box.width * around.lettering[0].words.slot.across, (box.top + box.bottom) / 2
            self._pushes = {layer.id: (*anchor, WORDS_PUSH * strength) for layer in around.words}

    def __bool__(self) -> bool:
        return bool(self._pushes)

    def moves(self, layer: Layer) -> bool:
        return layer.id.removesuffix(" arriving") in self._pushes

    def __call__(self, node: Node, time: Fraction) -> Node:
        """Return one of the tree's layers as it stands at a moment."""
        if not (isinstance(node, Layer) and self.moves(node)):
            return node
        children = [self._raised[node.id]] if node.id in self._raised else node.children
        x, y, push = self._pushes[node.id.removesuffix(" arriving")]
        place = Transform.scale(1 - push * max(0, 1 - float(time) / self._seconds)).about(x, y)
        if self._picture and self._arrives:
            left = (1 - min(1, float(time) / (self._start + RISE_SECONDS))) ** 4
            place = Transform.translate(0, left * PICTURE_RISE * self._picture[1]) @ place
        return replace(node, children=[Group(children if self._picture else [self._as_paths(node)], place)])

    def _as_paths(self, words: Layer) -> Node:
        """Letters stay sharp as outlines, where their pixels would shimmer as they grew."""
        return Outlined([self._outliner(child) for child in words.children])


def _with_shadow(window: Layer, size: Size) -> Image:
    """Return the window over a soft shadow, as one image."""
    frame = Rasteriser(size)([window])
    side = math.sqrt(frame.box.width * frame.box.height)
    box = frame.box.grown(math.ceil(3 * SHADOW_BLUR * side))
    kernel = 2 * math.ceil(2.4 * SHADOW_BLUR * side) + 1
    cover = cv2.stackBlur((frame.crop(box)[..., 3] * SHADOW_ALPHA).astype(np.uint8), (kernel, kernel))
    shadow = Frame.placed(size, box.moved(0, round(SHADOW_DROP * side))[:2], tinted(np.asarray(cover), BLACK))
    leaves = [(Image(shadow, reason="the layout has a screenshot"), IDENTITY), *flatten(window.children)]
    inks = [ink for leaf, place in leaves if not isinstance(leaf, Group) for ink in outlines_in(leaf, place)]
    return Image(stack([shadow, frame]), outlines=lambda: inks)
