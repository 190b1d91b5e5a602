"""The slow push that keeps a shot's words and picture moving, and the picture's arrival."""

from dataclasses import replace
from fractions import Fraction
from functools import reduce

from iorender.config.job import Job
from iorender.core.geometry import Box
from iorender.core.nodes import Group, Node, Transform
from iorender.layout.composition import Composition
from iorender.rendering.rasteriser import Layer
from iorender.rendering.surroundings import LEAST_LIVELY, Surroundings

# How much smaller than its box a picture starts, and how far below it, as a share of its height.
PICTURE_PUSH, PICTURE_RISE = 0.06, 0.3
# In seconds. Below the first, a push is slower rather than shorter.
FULL_PUSH, RISE_SECONDS = 2.5, 1.0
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
        if job.stepped or job.motion < LEAST_LIVELY:
            return
        if composition.photo and around.under:
            left, top, right, bottom = composition.photo.box
            self._pushes[around.under[0].id] = (left + right) / 2, (top + bottom) / 2, PICTURE_PUSH * strength
            self._picture = around.under[0].id, bottom - top
        elif job.style and job.style.story.drift and not job.shot.is_hero and around.lettering:
            box = reduce(Box.union, (each.words.box for each in around.lettering))
            anchor = box.left + box.width * around.lettering[0].words.slot.across, (box.top + box.bottom) / 2
            self._pushes = {layer.id: (*anchor, job.style.story.drift * strength) for layer in around.words}

    def __bool__(self) -> bool:
        return bool(self._pushes)

    def moves(self, layer: Layer) -> bool:
        return layer.id.removesuffix(" arriving") in self._pushes

    def __call__(self, node: Node, time: Fraction) -> Node:
        """Return one of the tree's layers as it stands at a moment."""
        if not (isinstance(node, Layer) and self.moves(node)):
            return node
        x, y, push = self._pushes[node.id.removesuffix(" arriving")]
        place = Transform.scale(1 - push * max(0, 1 - float(time) / self._seconds)).about(x, y)
        if self._picture and self._arrives:
            left = (1 - min(1, float(time) / (self._start + RISE_SECONDS))) ** 4
            place = Transform.translate(0, left * PICTURE_RISE * self._picture[1]) @ place
        return replace(node, children=[Group(node.children, place)])
