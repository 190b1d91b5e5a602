"""The slow push that keeps a shot's words or picture moving, and how they settle or rise at its start."""

from dataclasses import replace
from fractions import Fraction
from functools import reduce

from iorender.config.job import Job
from iorender.core.clock import ease
from iorender.core.geometry import NOWHERE, Box
from iorender.core.nodes import Group, Node, Transform
from iorender.layout.inks import ground_at
from iorender.layout.layout import Layout
from iorender.rendering.outliner import Outlined, Outliner
from iorender.rendering.rasteriser import Layer
from iorender.rendering.surroundings import LEAST_LIVELY, Surroundings
from iorender.rendering.window import enlarged_window

# How much smaller than their boxes words and a picture start, and how far below it a picture does, in its heights.
WORDS_PUSH, PICTURE_PUSH, PICTURE_RISE = 0.045, 0.05, 0.3
# What is there from the first frame starts smaller by this much again, and settles in so many seconds.
SETTLE, SETTLE_SECONDS = 0.11, 0.7
# In seconds. Below the first, a push is slower rather than shorter.
FULL_PUSH, RISE_SECONDS = 2.5, 1.0
# A push goes on under the next shot's transition.
OVERRUN = 0.6
# The share of its shot for which a screenshot keeps within its box, so that all of it is seen.
SEEN_WHOLE = 0.4
# As a share of the page's height.
SLIVER = 0.06


class Drift:
    """A shot's slow zoom. Words grow to their laid-out size; a screenshot may go on, and run off the page."""

    def __init__(self, job: Job, layout: Layout, around: Surroundings, seconds: Fraction) -> None:
        assert job.shot is not None
        self._shot, self._outliner = job.shot, Outliner(job.options.size, None)
        self._is_lively = not (job.stepped or job.is_steady) and job.motion >= LEAST_LIVELY
        self._own_seconds = float(seconds)
        self._seconds = self._own_seconds + OVERRUN * (not job.shot.is_last)
        self._window: Node | None = None
        self._zoom, self._rise = 1.0, 0.0
        self._ids: set[str] = set()
        """The ids of the layers that it moves."""
        words = reduce(Box.union, (each.words.box for each in around.lettering), NOWHERE)
        if (slot := layout.composition.photo) and around.under:
            box, self._push, self._ids = slot.box, PICTURE_PUSH, {around.under[0].id}
            zoom = job.style.story.screenshot_zoom if job.style and not (job.shot.is_hero or job.shot.is_last) else 1
            zoom = zoom if job.options.screenshot and self._is_lively and _pivot(box, words) else 1
            if job.options.screenshot:
                ground = ground_at(box, layout.composition.plates, [layout.background])[0]
                self._window, box = enlarged_window(job, slot, ground, zoom)
            self._anchor = (_pivot(box, words) if zoom > 1 else None) or box.centre
            self._zoom = _clear_of_foot(zoom, box, job.options.size.height) if zoom > 1 else 1
            self._rise = PICTURE_RISE * box.height
        elif self._is_lively and around.lettering and not around.has_words_decoration:
            across = around.lettering[0].words.slot.across
            self._anchor = words.left + words.width * across, words.centre[1]
            # The end of a story is at rest.
            self._ids = set() if job.shot.is_hero and job.shot.is_last else {layer.id for layer in around.words}
            self._push = WORDS_PUSH

    @property
    def is_moving(self) -> bool:
        return self._is_lively and bool(self._ids)

    def takes(self, layer: Layer) -> bool:
        return layer.id.removesuffix(" arriving") in self._ids

    def __call__(self, node: Node, time: Fraction) -> Node:
        """Return one of the tree's layers as it stands at a moment."""
        if not (isinstance(node, Layer) and self.takes(node)):
            return node
        if self._rise:
            children = [self._window] if self._window else node.children
        else:
            # Letters stay sharp as outlines, where their pixels would shimmer as they grew.
            children = [Outlined([self._outliner(child) for child in node.children])]
        return replace(
            node, children=[Group(children, self._place(float(time))) if self._is_lively else Group(children)]
        )

    def _place(self, time: float) -> Transform:
        strength, share = min(1, self._seconds / FULL_PUSH), min(1, time / self._seconds)
        zoom = (self._zoom - 1) * ease((time / self._own_seconds - SEEN_WHOLE) / (1 - SEEN_WHOLE))
        scale, drop = 1 + strength * (zoom - self._push * (1 - share)), 0.0
        if self._shot.words_start:
            drop = self._rise * (1 - min(1, time / (self._shot.words_start + RISE_SECONDS))) ** 4
        elif not self._shot.counts:
            scale -= SETTLE * (1 - min(1, time / SETTLE_SECONDS)) ** 3
        return Transform.translate(0, drop) @ Transform.scale(scale).about(*self._anchor)


def _clear_of_foot(zoom: float, window: Box, page_height: int) -> float:
    """Return the zoom, raised if the window would otherwise end a sliver away from the page's foot."""
    short, past = ((page_height * (1 + way * SLIVER) - window.top) / window.height for way in (-1, 1))
    return past if short < zoom < past else zoom


def _pivot(window: Box, words: Box) -> tuple[float, float] | None:
    """Return the point from which a window can grow without covering the words, if there is one."""
    if words.empty:
        return None
    if words.bottom <= window.top or words.right <= window.left:
        return window.left, window.top
    return (window.right, window.top) if words.left >= window.right else None
