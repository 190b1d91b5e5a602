"""One tree holds the whole picture, and the short cuts that paint it change nothing."""

from fractions import Fraction

import numpy as np
import pytest

import iorender
from iorender.core.nodes import Group, Image
from iorender.rendering import rasteriser
from tests.support import WORDMARK, compositor_of, rgba

PAGE = {"logo": str(WORDMARK), "headline": "Hello", "button": "Go", "photo": "", "size": "240x160"}
JOBS = {
    "paths": ("tap", {"size": "120x80"}),
    "baked": ("pop", PAGE | {"intro": "pop", "particles": "snow", "layout": {"border": True}}),
    "gradient": ("pop", PAGE | {"intro": "pop", "background": "linear-gradient(#124, #46a)"}),
    "passes": ("pop", PAGE | {"mode": "dither", "outline": "gold", "show_points": True}),
}


def leaves(node):
    return [leaf for child in node.children for leaf in leaves(child)] if isinstance(node, Group) else [node]


@pytest.mark.parametrize("name", JOBS)
def test_a_picture_is_its_tree_plainly_painted(name):
    compositor = compositor_of(JOBS[name][0], **JOBS[name][1])
    for share in (0, 4, 5, 9, 14):
        time = compositor.seconds * Fraction(share, 20)
        plain = rasteriser.Rasteriser(compositor.size)(compositor.tree(time).children).straight()
        assert np.abs(compositor.picture(time).full().astype(int) - plain).max() <= 3


def test_outlines_show_the_same_picture_without_pixels():
    compositor = compositor_of("pop", **JOBS["gradient"][1])
    outlines = compositor.outlines(compositor.timeline.rest)
    assert not any(isinstance(leaf, Image) for leaf in leaves(outlines))
    drawn = rasteriser.Rasteriser(compositor.size)([outlines]).straight()
    assert np.abs(compositor.picture(compositor.timeline.rest).full().astype(int) - drawn).mean() < 1


def test_what_stands_still_is_painted_once(monkeypatch):
    compositor = compositor_of("pop", **PAGE)
    first = compositor.picture(Fraction(1, 2))
    monkeypatch.setattr(rasteriser, "draw", lambda *_: pytest.fail("the button was drawn again"))
    second = compositor.picture(Fraction(3, 5))
    assert second.backdrop is first.backdrop is not None
    assert second.box.width * second.box.height < 240 * 160 / 2


def test_a_plugins_path_can_have_a_hole():
    def square(low, high):
        corners = [(low, low), (high, low), (high, high), (low, high), (low, low)]
        return np.repeat(np.array(corners, float), 3, axis=0)[1:-1]

    class Window(iorender.Scene):
        def __init__(self, stage, options):
            self.seconds = Fraction(1)

        def simulate(self):
            yield np.zeros(1)

        def draw(self, state):
            return [iorender.Path.of([square(4, 28), square(12, 20)], iorender.Colour(255, 0, 0), even_odd=True)]

    iorender.render(Window, "out.png", size="32x32", background="white")
    assert rgba("out.png")[16, [8, 16], 1].tolist() == [0, 255]
