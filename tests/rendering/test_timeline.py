"""Intros, holds and outros."""

import json
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import iorender
from iorender.config.choices import transition_names
from tests.support import (
    WORDMARK,
    compositor_of,
    decode,
    ffmpeg,
    ink,
    played,
    refusal,
    rgba,
    run,
    samples,
    still,
    uncalmed_frames,
    video_frames,
)

SMALL = {"logo": str(WORDMARK), "size": "200x112"}


def test_the_scenes_that_can_arrive_are_the_documented_ones_and_the_others_are_refused():
    assert transition_names() == ["tumble", "melt", "dissolve", "pop", "draw", "fade", "rise", "wipe"]
    assert "choose from tumble, melt, dissolve, pop, draw" in refusal("tap", "--outro", "shine")
    assert '"tumble"?' in refusal("tap", "--intro", "tumbel")


@pytest.mark.parametrize(
    ("scene", "transition", "settings"),
    [
        *(("shine", name, SMALL) for name in transition_names()),
        ("tap", "pop", SMALL),
        ("tap", "tumble", {"size": "200x112"}),
        ("bounce", "dissolve", SMALL | {"mode": "eightbit", "caption": "Soon", "dissolve": {"style": "burst"}}),
        ("apple", "draw", SMALL),
        ("apple", "melt", {"size": "200x112"}),
        ("metaball", "pop", SMALL),
    ],
)
def test_it_starts_and_ends_empty_with_no_jump_at_any_hand_over(scene, transition, settings):
    settings = settings | {"intro": transition, "outro": transition, "hold": 0.2}
    timeline = iorender.render(scene, "out.apng", poster="poster.png", fps=10, quality=100, **settings)["timeline"]
    frames = played("out.apng", 10)
    assert [entry["phase"] for entry in timeline] == ["intro", "main", "hold", "outro"]
    assert not ink(frames[0], 0).any()
    assert not ink(frames[-1], 0).any()
    assert np.array_equal(rgba("poster.png"), frames[round(timeline[1]["time"] * 10)])
    compositor = compositor_of(scene, **settings)
    for stretch in compositor.timeline.stretches[1:]:
        before, after = (compositor.picture(stretch.start + Fraction(step, 600)).full().astype(int) for step in (-1, 1))
        assert (np.abs(before - after).max(axis=2) > 80).sum() <= 0.01 * ink(after).sum()


@pytest.mark.parametrize("name", transition_names())
def test_a_transition_has_no_jump_of_its_own_as_it_meets_the_rest(name):
    frames = np.array(uncalmed_frames("still", intro=name, outro=name, fps=60, **SMALL | {"size": "128x72"})).astype(
        np.int16
    )
    moves = np.abs(np.diff(frames, axis=0)).mean(axis=(1, 2, 3))
    resting = np.flatnonzero([np.array_equal(frame, frames[len(frames) // 2]) for frame in frames])
    assert max(moves[resting[0] - 1], moves[resting[-1]]) < 0.3 * moves.max()


@given(st.integers(3, 120), st.integers(0, 30), st.sampled_from([None, "pop"]), st.sampled_from([None, "draw"]))
def test_the_duration_is_the_length_of_the_whole(tenths, hold, intro, outro):
    compositor = compositor_of("bounce", size="16x16", duration=tenths / 10, hold=hold / 10, intro=intro, outro=outro)
    starts = [stretch.start for stretch in compositor.timeline.stretches]
    assert compositor.seconds == Fraction(tenths, 10)
    assert starts == sorted(set(starts))
    assert starts[-1] < compositor.seconds


def test_a_hold_adds_rest_and_one_that_cannot_fit_is_shortened_with_a_notice():
    plain, held = (iorender.render("pop", "out.gif", hold=hold, **SMALL)["outputs"][0]["seconds"] for hold in (1, 2.5))
    assert held == pytest.approx(plain + 1.5)
    assert 2500 < decode("out.gif")[1][-1] < 3000
    assert "hold 5 became" in run("pop", "--hold", 5, "--duration", 3, "--size", "32x18").stderr
    assert "600 s" in refusal("pop", "--hold", 600)


@pytest.mark.parametrize(
    ("settings", "loop"),
    [
        ({"intro": "pop"}, None),
        ({"outro": "pop"}, None),
        ({"intro": "pop", "outro": "pop"}, 0),
        ({"intro": "pop", "plays": 3}, 2),
    ],
)
def test_with_only_an_intro_or_an_outro_it_plays_once(settings, loop):
    iorender.render("still", "out.gif", size="32x18", fps=1, **settings)
    assert Image.open("out.gif").info.get("loop") == loop
    assert ink(decode("out.gif")[0][-1]).any() == ("outro" not in settings)


@pytest.mark.parametrize("target", ["email", "slack-emoji"])
def test_for_mail_and_emoji_the_first_frame_is_finished_even_with_an_intro(target):
    result = run("shine", "--text", "Hi", "--intro", "pop", "--for", target, "-o", "out.gif", "--poster", "poster.png")
    frames = decode("out.gif")[0]
    assert "opens at rest" in result.stderr
    assert (ink(frames[0], 100) != ink(rgba("poster.png"), 100)).mean() < 0.03
    assert (frames[0] != frames[-1]).any(axis=2).mean() < 0.01
    assert min(ink(frame).sum() for frame in frames) == 0


def test_the_sting():
    words = ["--intro", "tumble", "--outro", "dissolve", "--hold", 1, "--sound", "--fps", "30000/1001", "--json"]
    summary = json.loads(run("shine", "--logo", WORDMARK, *words, "--size", "200x112", "-o", "sting.mp4").stdout)
    _, main, hold, outro = (entry["time"] for entry in summary["timeline"])
    frames, sound = video_frames("sting.mp4", 200, 112), np.abs(samples("sting.mp4"))
    assert outro - hold == pytest.approx(1)
    assert [bool(ink(frames[index]).any()) for index in (0, round(main * 30), -1)] == [False, True, False]
    assert all(
        sound[round(start * 48_000) : round(stop * 48_000)].max() > 0.1
        for start, stop in ((0, main), (main, hold), (outro, 99))
    )


@pytest.mark.parametrize(("typed", "meant"), [("29.97", "30k tbn"), ("24000/1001", "24k tbn"), ("59.94", "60k tbn")])
def test_ntsc_rates_are_the_exact_fractions(typed, meant):
    run("still", "--size", "32x18", "--duration", 0.2, "--fps", typed, "-o", "x.mp4")
    assert meant in ffmpeg("-i", "x.mp4", "-f", "null", "-").stderr.decode()


def test_a_caption_comes_in_with_the_intro():
    settings = {"caption": "Soon", "intro": "pop", "size": "200x112"}
    assert not ink(still("still", at=0.3, **settings)[85:]).any()
    assert ink(still("still", at=2, **settings)[85:]).any()
