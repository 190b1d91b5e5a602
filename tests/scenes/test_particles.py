from pathlib import Path

import cv2
import numpy as np
import pytest

import iorender
from tests.support import WORDMARK, decode, has_colour, ink, played, refusal, run, steps, still, svg, uncalmed_frames

TWO = '<rect width="18" height="20" fill="#e21"/><rect x="22" width="18" height="20" fill="#25e"/>'


@pytest.mark.parametrize("kind", ["confetti", "Snow", "star.svg"])
@pytest.mark.parametrize("duration", [0.7, 9.5])
def test_they_fall_and_loop_without_a_seam(kind, duration):
    svg('<circle cx="20" cy="20" r="18" fill="#0a6"/>', "star.svg")
    settings = {"size": "160x90", "fps": 10, "duration": duration, "background": "#123", "particles": kind}
    iorender.render("still", "out.gif", text="I", **settings)
    frames = played("out.gif", 10)
    moves = steps(frames)
    assert 0 < moves.min() <= moves[-1] <= 1.1 * moves[:-1].max()
    assert np.array_equal(still("still", text="I", at=duration, **settings), still("still", text="I", **settings))
    assert ink(frames[0, :30]).any()
    assert ink(frames[0, 60:]).any()
    assert has_colour(frames, (0, 170, 102)) == (kind == "star.svg")


def test_confetti_wears_the_brands_colours_and_leaves_the_resting_logo_and_words_uncovered():
    settings = {"logo": svg(TWO), "caption": "10,000 stars", "size": "480x270"}
    plain, festive = still("pop", **settings), still("pop", particles="confetti", particle_count=600, **settings)
    solid = ink(plain, 200)
    assert np.array_equal(festive[solid], plain[solid])
    assert all(has_colour(festive[:40], colour) for colour in ((238, 34, 17), (34, 85, 238)))


def festive_frames(**settings):
    logo = svg('<circle cx="20" cy="20" r="18"/>')
    return np.array(list(uncalmed_frames("still", logo=logo, particles="confetti", size="480x270", fps=10, **settings)))


def test_a_black_logo_gets_a_burst_of_bright_confetti_as_its_scene_starts():
    frames = festive_frames(duration=4)
    flakes = np.ptp(frames[..., :3], axis=3) > 60
    amounts = flakes.sum(axis=(1, 2))
    assert amounts[5:12].max() > 1.8 * amounts[0] > 0
    assert frames[:, :, :100, :3].max(axis=3).min() > 150


def test_flakes_keep_their_size_beside_the_logo_and_words():
    for frame in festive_frames(duration=2, caption="10,000 stars")[::3]:
        _, _, boxes, _ = cv2.connectedComponentsWithStats(ink(frame, 20).astype(np.uint8))
        coloured = np.ptp(frame[..., :3], axis=2) > 20
        for x, y, width, height, area in boxes[1:]:
            inside = x > 0 and y > 0 and x + width < 480 and y + height < 270
            assert area >= 9 or not (inside and coloured[y : y + height, x : x + width].any())


def test_their_colours_survive_a_pass():
    picture = still("still", logo=WORDMARK, particles="confetti", colors="#00aa55", mode="eightbit", size="480x270")
    assert has_colour(picture, (0, 170, 85))


def test_a_preset_finds_its_picture_beside_it_and_a_kind_is_no_file():
    svg('<circle cx="20" cy="20" r="18" fill="#0a6"/>', "work/star.svg")
    for particles in ("star.svg", "snow"):
        Path("work/a.toml").write_text(f'scene = "still"\nsize = "200x120"\nfps = 5\nparticles = "{particles}"')
        run("render", "work/a.toml", "-o", "out.gif")
        assert has_colour(decode("out.gif")[0], (0, 170, 102)) == (particles == "star.svg")


@pytest.mark.parametrize(("kind", "page", "count"), [("confetti", "white", 500), ("snow", "black", 5000)])
def test_a_crowd_fills_the_canvas_without_flashing_or_calming_the_scene(kind, page, count):
    words = "still", "--text", "I", "--particles", kind, "--background", page, "--size", "320x180", "--fps", 25
    notes = run(*words, "--duration", 1.2, "--set", f"particle_count={count}", "-o", "out.gif").stderr
    assert "flash" not in notes
    assert ("as no more fit" in notes) == (count == 5000)
    run("check", "out.gif")
    flakes = ink(
        np.pad(decode("out.gif")[0][0], ((1, 0), (1, 0), (0, 0)), constant_values=255 * (page == "white"))[..., :3]
    )
    assert cv2.connectedComponents(flakes.astype(np.uint8))[0] > 250
    assert all(column.any() for column in np.array_split(flakes[:30], 10, axis=1))


def test_mistakes_are_refused_by_name():
    assert "confetti, snow" in refusal("pop", "--particles", "glitter")
    assert "5,000" in refusal("pop", "--particles", "snow", "--set", "particle_count=5001")
