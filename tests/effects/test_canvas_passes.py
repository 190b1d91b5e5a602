"""What crt, halftone, dither and party all owe."""

from fractions import Fraction
from itertools import permutations

import cv2
import numpy as np
import pytest
from PIL import Image

import iorender
from iorender.core.colour import PAPER, TRANSPARENT
from iorender.core.frame import Frame
from iorender.core.geometry import Size
from iorender.core.registry import EFFECTS
from iorender.effects.analysis import Analysis
from tests.support import WORDMARK, border_is_bare, decode, rgba, run, still

PASSES = ["crt", "halftone", "dither", "party"]
SIZE = Size(641, 523)
every_pass = pytest.mark.parametrize("mode", PASSES)


def square(left, top, side=120):
    return Frame.placed(SIZE, (left, top), np.full((side, side, 4), (200, 60, 30, 255), np.uint8))


def fitted(mode, rest, background=None):
    effect = EFFECTS[mode].load()
    return effect.prepare(Analysis(rest, background or effect.background or PAPER), effect.Options())


def shown(effect, frame):
    return effect.apply(frame, Fraction(0)).on(PAPER).full()


@every_pass
@pytest.mark.parametrize("background", [None, TRANSPARENT])
def test_ink_may_be_anywhere_or_nowhere_and_the_border_stays_still(mode, background):
    effect = fitted(mode, square(260, 200), background)
    empty = shown(effect, Frame.blank(SIZE))
    assert np.array_equal(empty, shown(effect, Frame(SIZE, (9, 9), np.zeros((5, 5, 4), np.uint8))))
    strays = [shown(effect, square(*place, side=40)) for place in [(30, 30), (595, 240), (300, 477)]]
    assert all((stray != empty).any(axis=-1).sum() > 1000 for stray in strays)
    assert border_is_bare([empty, *strays])


@every_pass
def test_a_clip_that_rests_on_nothing_can_be_fitted(mode):
    effect = fitted(mode, Frame.blank(SIZE))
    assert (shown(effect, square(200, 200)) != shown(effect, Frame.blank(SIZE))).any()


@every_pass
def test_the_pattern_is_fixed_to_the_canvas(mode):
    effect = fitted(mode, square(260, 200))
    here, there = (shown(effect, square(260 + step, 200 + step))[225:300, 285:360] for step in (0, 7))
    assert len(np.unique(here.reshape(-1, 4), axis=0)) > 1
    assert np.array_equal(here, there)


@every_pass
def test_neither_threads_nor_the_order_of_frames_change_a_picture(mode):
    noise = np.random.default_rng(0).integers(0, 256, (2, 400, 500, 4), np.uint8) | np.uint8([0, 0, 0, 255])
    first, second = (Frame(SIZE, (50, 50), patch) for patch in noise)
    alone, usual = shown(fitted(mode, first), second), cv2.getNumThreads()
    cv2.setNumThreads(4)
    try:
        effect = fitted(mode, first)
        shown(effect, first)
        assert np.array_equal(shown(effect, second), alone)
    finally:
        cv2.setNumThreads(usual)


@every_pass
def test_a_transparent_gif_stays_clear_round_the_artwork(mode):
    for name in ("home", mode):
        iorender.render("tap", f"{name}.gif", mode=name, size="160x90", background="transparent", fps=4)
    plain, solid = (decode(f"{name}.gif")[0][0, ..., 3] > 0 for name in ("home", mode))
    assert solid[plain].mean() > 0.85
    assert not solid[[0, -1]].any()
    # The tube keeps a piece of its screen.
    assert solid[~plain].mean() < (0.8 if mode == "crt" else 0.01)


@pytest.mark.parametrize("chain", [",".join(pair) for pair in permutations([*PASSES, "eightbit"], 2)])
def test_both_passes_of_a_chain_show(chain):
    both, first, second = (still(logo=WORDMARK, mode=mode, size="200x60") for mode in [chain, *chain.split(",")])
    assert (both != first).any()
    assert (both != second).any()
    assert np.ptp(both[20:40, 70:170, :3].mean(axis=-1)) > 60


@every_pass
def test_a_tap_code_unlocks_it(mode):
    settings = {"size": "128x96", "taps": "IO", "duration": 3, "loop": False, "at": 2.9}
    unlocked, plain = (still(codes={code: mode}, **settings) for code in ("IO", "OO"))
    assert (np.abs(unlocked.astype(int) - plain).max(axis=-1) > 24).mean() > 0.03


@every_pass
@pytest.mark.parametrize("size", [(97, 61), (701, 503), (1, 1), (1, 4), (3, 200), (200, 2)])
def test_a_photograph_stays_opaque_and_keeps_its_light_and_dark(mode, size):
    ramp = np.linspace(20, 235, size[0])[:, None] * (1, 0.9, 0.8)
    Image.fromarray(np.tile(ramp.astype(np.uint8), (size[1], 1, 1))).save("in.png")
    run("fx", "in.png", "--mode", mode, "-o", "out.png")
    picture = rgba("out.png")
    assert picture.shape[1::-1] == size
    assert (picture[..., 3] == 255).all()
    if min(size) > 16:
        dark, middle, light = (third[..., :3].mean() for third in np.array_split(picture, 3, axis=1))
        assert dark + 20 < middle < light - 20
