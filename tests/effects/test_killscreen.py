from fractions import Fraction
from itertools import groupby

import cv2
import numpy as np
import pytest

import iorender
from iorender.effects.tears import BURST_SECONDS, Bursts
from iorender.rendering.clip import clip_of
from tests.support import PAPER, coloured, compositor_of, ink, overlap, played, run, still, svg

HALVES = '<rect width="20" height="40" fill="#1a73e8"/><rect x="20" width="20" height="40" fill="#fbbc04"/>'
BLUE, AMBER, CYAN, PINK = (0x1A, 0x73, 0xE8), (0xFB, 0xBC, 0x04), (0, 224, 255), (255, 46, 166)


class Motionless:
    """A black slab that fills most of the canvas for four seconds."""

    tick_rate = 10

    def simulate(self):
        return [np.zeros(1)] * 41

    def paint(self, state, size):
        pixels = np.zeros((size[1], size[0], 4), np.uint8)
        pixels[12:-12, 20:-20, 3] = 255
        return pixels


@pytest.mark.parametrize("size", ["128x128", "728x90", "480x270"])
def test_the_logo_keeps_its_own_colours_and_its_shape(size):
    job = {"logo": svg(HALVES), "size": size, "fps": 10}
    iorender.render("tap", "x.gif", mode="killscreen", **job)
    frames, plain = played("x.gif", 10), np.array(list(iorender.frames("tap", **job)))
    assert sum(coloured(frames, colour) for colour in (BLUE, AMBER, CYAN, PINK, PAPER)).mean() > 0.95
    assert coloured(frames[0], CYAN).any()
    assert coloured(frames[0], PINK).any()
    for colour in (BLUE, AMBER):
        overlaps = [overlap(*pair) for pair in zip(coloured(frames, colour), coloured(plain, colour), strict=True)]
        assert min(overlaps[0], overlaps[-1]) > 0.85
        assert min(overlaps) > 0.65


@pytest.mark.parametrize("seed", range(4))
def test_tears_come_in_short_bursts_between_calm_ends_and_never_flash(seed):
    iorender.render(Motionless(), "x.gif", mode="killscreen", size="160x120", fps=20, seed=seed, background="white")
    frames = played("x.gif", 20)
    torn = (frames != frames[0]).any(axis=(1, 2, 3))
    bursts = [len(list(frames)) for is_torn, frames in groupby(torn) if is_torn]
    assert len(bursts) >= 2
    assert max(bursts) <= 7
    assert not torn[:5].any()
    assert not torn[-5:].any()
    run("check", "x.gif")


def test_no_burst_comes_near_the_poster():
    for rest in (Fraction(tenths, 10) for tenths in range(50)):
        starts = Bursts(Fraction(5), rest, seed=0).starts
        assert len(starts) >= 2
        assert all(rest <= start - Fraction(1, 5) or rest >= start + BURST_SECONDS + Fraction(1, 5) for start in starts)


def test_on_a_dark_page_the_logo_is_the_one_solid_thing_among_metaballs():
    picture = still("metaball", mode="killscreen", logo=svg(HALVES), size="480x270", background="black")
    solid = cv2.morphologyEx(ink(picture).astype(np.uint8), cv2.MORPH_OPEN, np.ones((7, 7)))
    assert cv2.connectedComponents(solid)[0] == 2
    assert solid[135, 240]


def test_on_a_light_page_a_calm_frame_only_gains_ghosts():
    job = {"logo": svg(HALVES), "size": "480x270"}
    picture, plain = still("apple", mode="killscreen", **job), still("apple", **job)
    changed = (picture != plain).any(axis=-1)
    assert 0 < changed.sum() < 0.2 * ink(plain).sum()
    assert (coloured(picture, CYAN) | coloured(picture, PINK))[changed].mean() > 0.5


def test_hairlines_have_ghosts_of_three_pixels_and_no_dashes_when_calm():
    bars = "".join(f'<rect x="{4 * index}" width=".4" height="40"/>' for index in range(10))
    picture, plain = still(mode="killscreen", logo=svg(bars)), still(logo=svg(bars))
    before, after = (np.flatnonzero(ink(each).any(axis=0))[[0, -1]] for each in (plain, picture))
    assert 2 <= before[0] - after[0] <= 4
    assert 2 <= after[1] - before[1] <= 4


def test_block_sets_the_side_of_its_blocks():
    settings = {"mode": "killscreen", "killscreen": {"block": 10}, "size": "400x200"}
    picture = still(at=0.5, **settings)
    assert clip_of(compositor_of(**settings), 1).block == 10
    assert np.array_equal(picture, picture[::10, ::10].repeat(10, axis=0).repeat(10, axis=1))


def test_in_an_emoji_the_ghosts_of_thin_strokes_are_faint():
    bars = svg("".join(f'<rect x="{6 * index}" width="1.5" height="40"/>' for index in range(7)))
    picture = still(logo=bars, mode="killscreen", size="128x128")
    assert 60 < np.ptp(picture[..., :3], axis=2).max() < 140
