"""What eightbit, ascii and killscreen owe to any scene."""

import numpy as np
import pytest

import iorender
from tests.support import border_is_bare, ink, played, run, svg

pytestmark = pytest.mark.parametrize("mode", ["eightbit", "ascii", "killscreen"])


class Wanderer:
    """Nothing at first, then a square that visits each corner and stops a pixel short of it."""

    tick_rate = 2

    def simulate(self):
        return [np.array([step]) for step in range(7)]

    def paint(self, state, size):
        pixels = np.zeros((size[1], size[0], 4), np.uint8)
        step = int(state[0])
        if step:
            pixels[np.s_[1:51] if step % 2 else np.s_[-51:-1], np.s_[1:51] if step % 4 < 2 else np.s_[-51:-1]] = 200
            pixels[..., 3] = (pixels[..., 3] > 0) * 255
        return pixels


def test_an_emoji_of_bold_letters_needs_no_calming_on_any_page(mode):
    job = ["--text", "flock", "--colors", "black", "--size", "128x128", "--background", "transparent", "--fps", 15]
    assert "flash" not in run("tap", *job, "--mode", mode, "-o", "x.gif").output


def test_ink_may_go_anywhere_but_over_the_edge_and_an_empty_frame_stays_empty(mode):
    iorender.render(Wanderer(), "x.gif", mode=mode, size="203x151", fps=10, background="black")
    frames = played("x.gif", 10)
    assert not ink(frames[0], 0).any()
    assert all(ink(frame).sum() > 1200 for frame in frames[5:])
    assert border_is_bare(frames)


@pytest.mark.parametrize("artwork", ["ring", "words"])
def test_black_artwork_does_not_flash_or_need_calming(mode, artwork):
    # Each mode and each artwork meets both sizes.
    size = "480x270" if (artwork == "words") == (mode == "ascii") else "128x128"
    ring = svg('<circle cx="20" cy="20" r="16" fill="none" stroke="#000" stroke-width="6"/>')
    given = ["--logo", ring] if artwork == "ring" else ["--text", "Hello World", "--colors", "black"]
    assert "flash" not in run("tap", *given, "--mode", mode, "--size", size, "--fps", 25, "-o", "x.gif").output
    run("check", "x.gif")
