import subprocess
import sys

import cv2
import numpy as np
import pytest

import iorender
from tests.support import (
    INPUTS,
    PAPER,
    WORDMARK,
    border_is_bare,
    coloured,
    has_colour,
    ink,
    played,
    reference,
    run,
    samples,
    still,
    svg,
    trace,
)

BLUE, RED = (0, 0, 255), (229, 56, 59)
SHAPES = {"wordmark": (50, 10), "icon": (30, 30), "tall": (12, 30)}


def slab(shape):
    width, height = SHAPES[shape]
    return svg(f'<rect width="{width}" height="{height}" fill="#00f"/>', attributes=f'viewBox="0 0 {width} {height}"')


def where(frame, colour, within=30):
    return coloured(frame, colour, within)


def box(mask):
    rows, columns = np.nonzero(mask)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


@pytest.mark.parametrize("wait", [0, 2])
def test_the_scene_waits_then_follows_the_doodle(wait):
    traced = trace("apple", apple={"wait": wait})
    expected = [[248, 46]] * (wait * 40) + reference("apple.json")["cases"][0]["right_bottom_after_each_tick"]
    assert traced["tick_rate"] == 40
    assert np.allclose([tick["position"] for tick in traced["ticks"][: len(expected)]], expected, atol=1e-6, rtol=0)


def test_on_the_moon_it_takes_longer_to_land():
    def falling_ticks(gravity):
        ticks = trace("apple-real", apple={"gravity": gravity, "wait": 0, "drag": 0})["ticks"]
        return np.argmax(np.diff([tick["position"][1] for tick in ticks]) > 0)

    assert falling_ticks("Moon") / falling_ticks("earth") == pytest.approx((9.80665 / 1.62) ** 0.5, rel=0.03)


def test_the_apple_is_drawn_where_it_is():
    def red_row(at):
        return np.nonzero((still("apple", at=at)[..., :3] == (229, 56, 59)).all(axis=2))[0].mean()

    assert red_row(0) + 200 < red_row(3.2)
    assert has_colour(still("apple", colors="gold"), (255, 215, 0))


def test_a_sprite_replaces_the_apple():
    dropped = still("apple", sprite=INPUTS / "css-variable.svg", at=3.2)
    assert has_colour(dropped[350:], (10, 132, 255))
    assert not has_colour(dropped, RED, within=20)


@pytest.mark.parametrize("preset", ["apple", "apple-real"])
def test_artwork_leaves_the_path_alone(preset):
    assert trace(preset, logo=WORDMARK, size="728x90", duration=4, loop=False) == trace(preset, duration=4, loop=False)


@pytest.mark.parametrize("shape", SHAPES)
def test_on_a_square_the_logo_stands_on_the_grass_and_the_apple_falls_and_rests_beside_it(shape):
    iorender.render("apple", "out.apng", logo=slab(shape), size="128x128", fps=20)
    frames = played("out.apng", 20)
    left, _, right, bottom = box(where(frames[0], BLUE))
    assert where(frames[0, bottom : bottom + 4, left:right], (143, 207, 107)).any()
    apples = where(frames, RED)
    assert not apples[:, :, :right].any()
    resting = (apples[1:] == apples[:-1]).all(axis=(1, 2)) & apples[1:, bottom - 6 :].any(axis=(1, 2))
    assert 1.2 < resting.sum() / 20 < 1.9


@pytest.mark.parametrize("shape", SHAPES)
def test_on_a_square_the_bough_grows_from_a_trunk_on_the_lawn(shape):
    picture = still("apple", logo=slab(shape), size="128x128", at=0)
    scenery = ink(picture) & ~where(picture, BLUE, 120)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(scenery.astype(np.uint8))
    assert box(labels == 1 + stats[1:, cv2.CC_STAT_AREA].argmax())[1::2] == box(scenery)[1::2]


def test_a_sprite_does_not_change_the_background_that_suits_the_logo():
    sprite = svg('<circle cx="20" cy="20" r="18" fill="#a4c439" stroke="#fff" stroke-width="4"/>', "sprite.svg")
    logo = svg('<rect width="40" height="40" fill="#111"/><rect x="9" y="9" width="20" height="20" fill="red"/>')
    assert (still("apple", logo=logo, sprite=sprite, size="96x96")[0, 0, :3] == PAPER).all()


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("size", ["128x128", "728x90", "160x600", "320x180"])
@pytest.mark.parametrize("preset", ["apple", "apple-real"])
def test_the_logo_is_the_largest_thing_under_a_branch_and_nothing_rests_on_it(preset, size, shape):
    iorender.render(preset, "out.apng", quality=100, logo=slab(shape), size=size, fps=5, loop=False)
    frames = played("out.apng", 5)
    assert border_is_bare(frames)
    for frame in frames[[0, -1]]:
        logo = where(frame, BLUE)
        left, top, right, bottom = box(logo)
        assert logo[top + 1 : bottom - 1, left + 1 : right - 1].all()
        assert logo.sum() > (ink(frame) & ~logo).sum()
        assert ink(frame)[: top - 1, left:right].any()
        apple = where(frame, RED)
        assert apple.any()
        assert not apple[top - 1 : bottom + 1, left - 1 : right + 1].any()


def test_the_logo_jumps_when_the_apple_lands_and_not_before():
    iorender.render("apple", "out.apng", quality=100, logo=slab("icon"), size="320x180", fps=20, apple={"wait": 0.5})
    frames = played("out.apng", 20)
    logos = where(frames, BLUE)
    lift = np.array([np.nonzero(logos[0])[0].mean() - np.nonzero(logo)[0].mean() for logo in logos])
    landing = round((0.5 + 16 / 40) * 20)
    assert (logos[: landing + 1] == logos[0]).all()
    assert 0.04 < lift[landing : landing + 5].max() / logos[0].sum() ** 0.5 < 0.12
    assert (logos[landing + 11 :] == logos[0]).all()


@pytest.mark.parametrize("preset", ["apple", "apple-real"])
def test_a_sprite_rests_the_right_way_up(preset):
    flag = svg(
        '<rect width="40" height="20" fill="#f0f"/><rect y="20" width="40" height="20" fill="#0ff"/>', "flag.svg"
    )
    iorender.render(preset, "out.apng", quality=100, logo=slab("icon"), sprite=flag, size="480x270", fps=5, loop=False)
    last = played("out.apng", 5)[-1]
    upper, lower = box(where(last, (255, 0, 255))), box(where(last, (0, 255, 255)))
    assert upper[::2] == lower[::2]
    assert 0 <= lower[1] - upper[3] <= 1
    assert upper[0] > box(where(last, BLUE))[2] + 3


def test_the_apple_shows_on_a_red_page():
    page = still("apple", logo=slab("icon"), background="#d8202e")
    assert has_colour(page, (255, 201, 51))


def test_a_long_loop_tells_the_story_again_without_a_jolt():
    # At this rate some frames fall between the last tick of one round and the first of the next.
    iorender.render("apple", ["out.apng", "out.wav"], quality=100, size="160x90", duration=14.4, fps=50)
    frames = played("out.apng", 50)
    fallen = where(frames[:, 60:], RED).any(axis=(1, 2))
    assert np.count_nonzero(np.diff(fallen.astype(int)) == 1) == 3
    for seam in (240, 480):
        assert (frames[seam - 4 : seam + 4] == frames[0]).all()
    assert all(np.abs(third).max() > 0.05 for third in np.array_split(samples("out.wav"), 3))


def test_without_a_loop_it_falls_once():
    heights = np.array([tick["position"][1] for tick in trace("apple", duration=14.4, loop=False)["ticks"]])
    assert (heights[160:] == -210).all()


def test_an_intro_hands_over_without_a_jump():
    settings = {"logo": WORDMARK, "size": "240x135"}
    iorender.render("apple", "out.apng", quality=100, intro="tumble", fps=20, **settings)
    frames = played("out.apng", 20)
    intro = len(frames) - len(trace("apple", **settings)["ticks"]) // 2
    assert np.array_equal(frames[intro - 1], still("apple", at=0, **settings))
    assert np.array_equal(frames[intro - 1], frames[intro])
    assert (frames[0, ..., :3] == PAPER).all()


def test_a_striped_logo_does_not_flash():
    stripes = svg("".join(f'<rect y="{y}" width="40" height="1"/>' for y in range(0, 40, 2)))
    run("apple", "--logo", stripes, "--size", "240x135", "--duration", "1", "-o", "out.gif")
    run("check", "out.gif")


def test_without_artwork_it_needs_no_opencv():
    script = "import sys, iorender; iorender.render('apple', 'out.gif', size='64x36'); print('cv2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "False\n"


@pytest.mark.parametrize("size", ["128x128", "480x270"])
def test_a_stacked_logo_with_little_ink_is_nearly_as_tall_as_the_tree_and_clear_of_the_apple(size):
    stacked = svg('<path d="M16 0h8v28h-8zM0 36h40v4H0z" fill="#00f"/>')
    picture = still("apple", logo=stacked, size=size)
    logo = where(picture, BLUE, 120)
    (_, top, right, bottom), whole = box(logo), box(ink(picture))
    assert whole[3] - whole[1] < 1.33 * (bottom - top)
    assert logo.sum() > (ink(picture, 60) & ~logo).sum()
    assert box(where(picture, RED))[0] - right > 0.08 * (bottom - top)


def test_the_new_apple_ripens_through_yellow():
    iorender.render("apple", "out.apng", quality=100, size="160x160", fps=20)
    frames = played("out.apng", 20)
    hanging = cv2.erode(where(frames[0], RED).astype(np.uint8), np.ones((5, 5))) > 0
    skins = np.median(frames[-13:, hanging, :3], axis=1)
    assert where(skins, (250, 214, 50), 35).any()
    assert not where(skins, (185, 130, 85), 30).any()
