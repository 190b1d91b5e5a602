import cv2
import numpy as np
import pytest
from PIL import Image

import iorender
from tests.support import played, run, steps, still, svg, uncalmed_frames

SQUARE = '<rect width="40" height="40" fill="{}"/>'


def hsv(pixels):
    return cv2.cvtColor(np.ascontiguousarray(pixels[..., :3]), cv2.COLOR_RGB2HSV).astype(int)


@pytest.mark.parametrize("colour", ["black", "white", "gray", "red"])
def test_any_ink_goes_all_round_the_wheel_in_full_colour_without_flashing(colour):
    iorender.render("tap", "out.gif", logo=svg(SQUARE.format(colour)), mode="party", size="64x64", fps=25)
    frames = played("out.gif", 25)
    hue, saturation, value = hsv(frames[:, 32:33, 32])[:, 0].T
    assert len(set(hue // 30)) == 6
    assert saturation.min() > 100
    assert value.min() > 160
    assert steps(frames)[-1] < 0.2
    run("check", "out.gif")


@pytest.mark.parametrize("colour", ["black", "red", "darkred", "orange"])
@pytest.mark.parametrize(("seconds", "speed"), [(0.2, 0.5), (0.28, 0.5), (0.92, 0.5), (2, 3)])
def test_a_short_or_fast_loop_over_the_whole_canvas_does_not_flash(colour, seconds, speed):
    frames = [Image.new("RGB", (32, 32), colour) for _ in range(round(seconds * 25))]
    for index, frame in enumerate(frames):
        frame.putpixel((index % 32, 0), (0, 0, 255))
    frames[0].save("in.gif", save_all=True, append_images=frames[1:], duration=40, loop=0)
    run("fx", "in.gif", "--mode=party", f"--set=party.speed={speed}", "--set=party.spread=0", "-o", "out.gif")
    assert len(np.unique(played("out.gif", 25)[:, 16, 16], axis=0)) >= 4
    run("check", "out.gif")


def test_the_poster_is_a_rainbow_unless_the_spread_is_zero():
    def hues(**table):
        picture = still(logo=svg(SQUARE.format("black")), mode="party", size="128x128", party=table)
        return set(hsv(picture[30:98, 30:98])[..., 0].ravel())

    assert len(hues()) >= 8
    assert len(hues(spread=0)) == 1


def test_speed_sets_how_often_it_comes_round():
    settings = {"logo": svg(SQUARE.format("black")), "mode": "party", "size": "48x48", "duration": 4}
    poster, slow, quick = (
        tuple(still(**settings, at=at, party={"speed": speed, "spread": 0})[24, 24])
        for at, speed in [(0, 0.25), (2, 0.25), (2, 0.5)]
    )
    assert slow != poster == quick


@pytest.mark.parametrize(("badge", "letter"), [("black", "white"), ("#f7df1e", "black"), ("navy", "white")])
def test_lettering_stands_out_from_its_badge_at_every_hue(badge, letter):
    logo = svg(SQUARE.format(badge) + f'<rect x="13" y="13" width="14" height="14" fill="{letter}"/>')
    for frame in uncalmed_frames("tap", logo=logo, mode="party", size="96x96", fps=8, party={"spread": 0}):
        light = cv2.cvtColor(frame, cv2.COLOR_RGBA2GRAY).astype(int)
        assert abs(light[48, 48] - light[48, 24]) > 55


@pytest.mark.parametrize("size", ["128x128", "480x270"])
def test_white_on_the_page_takes_colour_while_a_knockout_stays_white(size):
    body = SQUARE.format("#f60") + '<path d="M12 12h16v16H12zM52 0h14v40H52z" fill="#fff"/>'
    settings = {"logo": svg(body, attributes='viewBox="0 0 66 40"'), "size": size, "background": "#0d1117"}
    plain, picture = (still(mode=mode, **settings) for mode in ("home", "party"))
    middle = len(plain) // 2
    knockout, letter = np.flatnonzero(np.diff(plain[middle, :, 2] > 200))[::2] + 4
    assert hsv(picture)[middle, knockout, 1] < 30
    assert hsv(picture)[middle, letter, 1] > 150


def test_a_face_keeps_its_colour():
    logo = svg(SQUARE.format("#d33833") + '<circle cx="20" cy="20" r="12" fill="#f0d6b7" stroke="#000"/>')
    frames = np.array(list(uncalmed_frames("tap", logo=logo, mode="party", size="96x96", fps=4)))
    assert np.abs(frames[:, 48, 48, :3].astype(int) - (0xF0, 0xD6, 0xB7)).max() < 8
    assert np.ptp(frames[:, 48, 20, 0]) > 150


def test_the_surround_of_a_tube_stays_still():
    frames = np.array(list(uncalmed_frames("tap", mode="crt,party", size="96x64", fps=4)))
    assert len(np.unique(frames[:, [0, -1]].reshape(-1, 4), axis=0)) == 1


def test_artwork_painted_from_hue_to_hue_turns_as_one_and_stays_smooth_and_vivid():
    stops = '<stop stop-color="#d02000"/><stop offset="1" stop-color="#ffe030"/>'
    logo = svg(f'<linearGradient id="a">{stops}</linearGradient>' + SQUARE.format("url(#a)"))
    middle = np.s_[44:84, 44:84]
    picture = still(logo=logo, mode="party", size="128x128")[middle].astype(int)
    assert (picture == picture[0]).all()
    assert np.abs(np.diff(picture, axis=1)).max() < 20
    assert np.ptp(picture[..., :3], axis=2).min() > 130
    banded = still(logo=logo, mode="party", size="128x128", party={"spread": 0.6})[middle]
    assert (banded != banded[0]).any()


def test_facets_of_neighbouring_hues_stay_apart():
    logo = svg('<rect width="40" height="20" fill="#e24329"/><rect y="20" width="40" height="20" fill="#fc6d26"/>')
    frames = np.array(uncalmed_frames("still", logo=logo, mode="party", size="128x128", fps=4)).astype(int)
    assert np.median(np.abs(frames[:, 62, 64] - frames[:, 66, 64]).max(axis=1)) > 60
