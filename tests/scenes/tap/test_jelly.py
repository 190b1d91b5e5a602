import cv2
import hypothesis
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import INPUTS, WORDMARK, border_is_bare, ink, still, svg, trace, uncalmed_frames

THREE = "".join(f'<circle cx="{x}" cy="20" r="5"/>' for x in (5, 20, 35))


def moved_thirds(**settings):
    frames = np.array(list(uncalmed_frames("tap", logo=svg(THREE), size="300x120", fps=20, **settings)))
    changed = (np.abs(frames.astype(int) - frames[0]) > 100).any(axis=(0, 3))
    return [third.sum() > 150 for third in np.array_split(changed, 3, axis=1)]


def test_parts_are_found_and_counted_from_the_left():
    assert len(trace(logo=WORDMARK)["ticks"][0]["points"]) == 11 * 6
    assert len(trace(text="Zoë i")["ticks"][0]["points"]) == 4 * 6
    assert moved_thirds() == [True] * 3
    assert moved_thirds(taps="1,3") == [True, False, True]
    assert moved_thirds(tap={"taps": [{"time": 0.1, "at": [250, 60]}]}) == [False, True, False]


@hypothesis.settings(max_examples=15)
@given(st.integers(0, 99), st.lists(st.integers(1, 3), min_size=1, max_size=40), st.sampled_from(["home", "retro"]))
def test_no_taps_tear_or_fold_a_chequerboard_or_push_it_off_the_canvas(seed, parts, push):
    squares = "".join(f'<rect x="{x}" y="{y}" width="3" height="3"/>' for x in range(0, 48, 4) for y in range(0, 12, 4))
    logo = svg(f'<rect width="47" height="11" fill="#fa0"/>{squares}', attributes='viewBox="0 0 47 11"')
    taps = [{"time": index / 60, "part": part} for index, part in enumerate(parts)]
    frames = list(
        uncalmed_frames(
            "tap", logo=logo, seed=seed, size="400x160", fps=15, duration=1, tap={"taps": taps, "push": push}
        )
    )
    assert border_is_bare(frames)
    for frame in frames:
        areas = cv2.connectedComponentsWithStats((frame[..., 0] < 110).astype(np.uint8))[2][1:, cv2.CC_STAT_AREA]
        assert (areas > 2).sum() == 36
        assert cv2.connectedComponents((~ink(frame)).astype(np.uint8))[0] == 2


def test_a_wordmark_makes_good_use_of_an_emoji():
    columns = np.flatnonzero(ink(still(logo=WORDMARK, size="128x128")).any(axis=0))
    assert np.ptp(columns) >= 108


@pytest.mark.parametrize("push", ["home", "retro"])
def test_tapping_one_letter_leaves_its_neighbours_still(push):
    settings = {"text": "HOME", "colors": "black", "size": "480x200", "fps": 20, "tap": {"push": push}}
    frames = np.array(list(uncalmed_frames("tap", taps="2", **settings)))[..., 0].astype(int)
    count, letters, boxes, _ = cv2.connectedComponentsWithStats((frames[0] < 128).astype(np.uint8))
    changed = np.abs(frames - frames[0]).max(axis=0) > 16
    in_order = sorted(range(1, count), key=lambda letter: boxes[letter, 0])
    shares = [changed[letters == letter].mean() for letter in in_order]
    assert shares[1] > 0.25
    assert shares[0] == shares[2] == shares[3] == 0


def test_on_an_emoji_the_outline_moves_far_and_the_trace_is_as_at_any_size():
    logo = svg('<circle cx="20" cy="20" r="18" fill="teal"/>')
    masks = [ink(frame, 60).astype(np.uint8) for frame in uncalmed_frames("tap", logo=logo, size="128x128", fps=30)]
    outside, inside = (cv2.distanceTransform(mask, cv2.DIST_L2, 5) for mask in (1 - masks[0], masks[0]))
    assert max(outside[mask > 0].max() + inside[mask == 0].max() for mask in masks) > 14
    assert trace(logo=logo, size="128x128") == trace(logo=logo)


def test_on_an_emoji_small_letters_jump_without_being_squashed():
    bars = "".join(f'<rect x="{x}" y="17" width="4" height="6" fill="teal"/>' for x in range(0, 40, 6))
    columns = np.array(
        [ink(frame, 60)[:, 64] for frame in uncalmed_frames("tap", logo=svg(bars), size="128x128", fps=30)]
    )
    tops, heights = columns.argmax(axis=1), columns.sum(axis=1)
    assert tops[0] - tops.min() >= 7
    assert heights[tops.argmin()] >= heights[0]


def test_a_logo_of_many_parts_is_as_large_as_one_of_few():
    bars = "".join(f'<rect x="{x}" width="197.5" height="300"/>' for x in range(0, 1000, 200))
    few, many = (
        np.ptp(np.flatnonzero(ink(still(logo=logo)).any(axis=0)))
        for logo in (svg(bars, attributes='viewBox="0 0 1000 300"'), INPUTS / "many-parts.svg")
    )
    assert many == pytest.approx(few, rel=0.01)
