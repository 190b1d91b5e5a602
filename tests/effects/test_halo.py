import cv2
import numpy as np
import pytest

import iorender
from tests.support import border_is_bare, ink, played, still, svg

BARS = "".join(f'<rect x="{4 * index}" y="14" width="1" height="12" fill="#00f"/>' for index in range(10))
every_look = pytest.mark.parametrize("mode", ["halftone", "dither", "ascii"])


def halo_of(mode, scene="tap", **settings):
    """The picture, and where it has ink well clear of the scene's own."""
    settings = {"logo": svg(BARS, "bars.svg"), "size": "128x128", **settings}
    plain, picture = (still(scene, mode=each, **settings) for each in ("home", mode))
    return picture, ink(picture, 8) & (cv2.dilate(ink(plain, 8).astype(np.uint8), np.ones((5, 5))) == 0)


@every_look
def test_fine_artwork_has_a_faint_pattern_behind_it_that_stays_still(mode):
    picture, halo = halo_of(mode)
    assert 0.05 < halo.mean() < 0.6
    assert np.abs(picture[halo].astype(int) - picture[0, 0]).max() < 90
    iorender.render("tap", "x.gif", logo=svg(BARS), size="128x128", mode=mode, fps=5)
    frames = played("x.gif", 5)
    assert border_is_bare(frames)
    assert ink(frames[0], 8)[:24].any()
    assert (frames[:, :24] == frames[0, :24]).all()


@pytest.mark.parametrize("mode", ["halftone", "dither"])
def test_it_is_a_tint_of_the_hue_and_not_of_the_black_beside_it(mode):
    picture, halo = halo_of(mode, logo=svg(BARS + '<rect y="28" width="40" height="8"/>'))
    red, _, blue, _ = picture[halo].mean(axis=0)
    assert blue > red + 25


@every_look
@pytest.mark.parametrize("background", ["transparent", "linear-gradient(#fff, #fafafa)"])
def test_there_is_none_on_an_unknown_page(mode, background):
    assert not halo_of(mode, background=background)[1].any()


@every_look
def test_it_stops_at_the_ground_and_short_of_a_caption(mode):
    for scene, words in (("apple", {}), ("tap", {"caption": "Hello"})):
        settings = {"logo": svg(BARS), "size": "160x160", **words}
        rows = ink(still(scene, **settings)).any(axis=1)
        lowest = np.flatnonzero(rows[1:] & ~rows[:-1])[-1] if words else np.flatnonzero(rows)[-1] + 4
        halo = halo_of(mode, scene, **settings)[1]
        assert halo.any()
        assert not halo[lowest:].any()


@every_look
def test_a_further_pass_is_not_given_it_as_ink(mode):
    assert not halo_of(f"{mode},party")[1].any()


dotted = pytest.mark.parametrize("mode", ["halftone", "dither"])


@dotted
def test_it_keeps_off_the_ink(mode):
    settings = {"logo": svg('<path d="M0 18h40v4H0z"/>'), "size": "128x128"}
    bar = ink(still(**settings), 128).astype(np.uint8)
    picture = still(mode=mode, **settings)
    near, further = (cv2.dilate(bar, np.ones((side, side))) > 0 for side in (5, 15))
    assert not ink(picture, 8)[near & ~ink(still(**settings), 0)].any()
    assert ink(picture, 8)[further & ~near].mean() > 0.1


@dotted
def test_it_is_no_tint_of_a_pale_ink(mode):
    picture, halo = halo_of(mode, logo=svg(BARS.replace("#00f", "#61dafb")), background="white")
    assert np.ptp(picture[halo][:, :3], axis=1).max() < 10
    picture, halo = halo_of(mode, logo=svg(BARS + '<rect y="28" width="40" height="12" fill="#ffd43b"/>'))
    red, _, blue, _ = picture[halo].mean(axis=0)
    assert blue > red + 25


@dotted
def test_it_has_no_solid_core(mode):
    picture, _ = halo_of(mode, logo=svg('<path d="M0 0h40v2H0zM0 38h40v2H0z"/>'))
    core = picture[0, 0, 1] - picture[52:76, 52:76, 1].astype(int)
    assert 0.15 < (core > core.max() / 2).mean() < 0.6
