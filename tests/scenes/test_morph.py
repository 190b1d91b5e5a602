"""What morph promises of a rebrand's reveal, and the ways that `old_logo` can be given."""

from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import iorender
from iorender.scenes.figures.dots import paired
from tests.players import in_chromium, raster, stray, written
from tests.support import has_colour, ink, played, refusal, rgba, run, still, svg

RED, BLUE = (238, 34, 17), (34, 85, 238)


def logos():
    return {
        "old_logo": svg('<path d="M0 14h40v12H0z" fill="#ee2211"/>', "old.svg"),
        "logo": svg('<circle cx="20" cy="20" r="18" fill="#2255ee"/>', "new.svg"),
    }


def gif_of(**settings):
    iorender.render("morph", "out.gif", **{"size": "200x120", "fps": 10, **logos(), **settings})
    return played("out.gif", 10)


def shows(frame):
    return [name for name, colour in (("old", RED), ("new", BLUE)) if has_colour(frame, colour, 8)]


@settings(max_examples=15, deadline=None)
@given(st.integers(1, 60), st.integers(0, 99))
def test_pairing_finds_each_point_its_own_moved_self(count, seed):
    points = np.random.default_rng(seed).random((count, 2))
    shuffled = np.random.default_rng(seed).permutation(points) + 5
    assert np.allclose(shuffled[paired(points, shuffled, Random(seed))], points + 5)


def test_it_goes_from_the_old_logo_to_the_new_once_with_no_empty_frame_and_no_mud():
    frames = gif_of()
    assert (shows(frames[0]), shows(frames[-1])) == (["old"], ["new"])
    assert any(len(shows(frame)) == 2 for frame in frames)
    assert min(ink(frame).sum() for frame in frames) > 0.35 * ink(frames[0]).sum()
    purple = (frames[..., 1] < 110) & (np.abs(frames[..., 0].astype(int) - frames[..., 2]) < 90)
    assert purple.sum(axis=(1, 2)).max() < 0.02 * ink(frames[0]).sum()
    with Image.open("out.gif") as image:
        assert "loop" not in image.info


def test_its_still_is_the_new_logo_as_it_is():
    page = {"size": "200x120", "background": "white"}
    assert np.array_equal(still("morph", **page, **logos()), still("still", **page, logo="new.svg"))


def test_an_email_opens_on_the_new_logo_and_comes_back_to_it():
    frames = gif_of(**{"for": "email"})
    assert shows(frames[0]) == ["new"]
    assert any(shows(frame) == ["old"] for frame in frames)
    assert np.array_equal(frames[0], frames[-1])


def test_an_intro_brings_in_the_old_logo_and_an_outro_takes_the_new():
    seen = [names for names in map(shows, gif_of(intro="pop", outro="pop")) if names]
    assert (seen[0], seen[-1]) == (["old"], ["new"])


def test_an_old_logo_that_would_vanish_is_made_to_show():
    settings = logos() | {"old_logo": svg('<path d="M0 14h40v12H0z"/>', "black.svg")}
    assert has_colour(still("morph", size="200x120", background="black", at=0, **settings), (255, 255, 255), 12)


def test_a_black_drawing_and_a_white_logo_share_a_page_with_no_plate():
    face = svg('<path d="M0 0h40v40H0zM4 4v32h32V4zM10 12h4v4h-4zM26 12h4v4h-4z"/>', "face.svg")
    white = svg('<circle cx="20" cy="20" r="18" fill="#fff"/>', "white.svg")
    opening = still("morph", size="200x120", at=0, old_logo=face, logo=white)
    assert has_colour(opening, (0, 0, 0))
    assert not has_colour(opening, (255, 255, 255), 12)


def test_a_manifest_names_the_old_logo_and_is_redone_when_that_changes():
    Path("brand").mkdir()
    for path in logos().values():
        Path(path).rename(Path("brand", Path(path).name))
    job = 'preset = "morph"\nlogo = "new.svg"\nold_logo = "old.svg"\nsize = "80x40"\nat = 0\noutput = "out.png"'
    Path("brand/jobs.toml").write_text(f"format = 1\n[[jobs]]\n{job}")
    run("batch", "brand/jobs.toml")
    [output] = Path("brand").rglob("out.png")
    assert has_colour(rgba(output), RED)
    svg('<path d="M0 14h40v12H0z" fill="#008000"/>', "brand/old.svg")
    run("batch", "brand/jobs.toml")
    assert has_colour(rgba(output), (0, 128, 0))


def test_a_missing_damaged_or_unused_old_logo_is_named():
    small = "--logo", logos()["logo"], "--size", "80x40", "-o", "out.png"
    assert "--old-logo" in run("morph", *small).stderr
    assert "old_logo has no effect here; it needs the morph scene" in run("pop", *small, "--old-logo", "old.svg").stderr
    Path("old.svg").write_text("<svg")
    assert "old_logo" in refusal("morph", *small, "--old-logo", "old.svg")


@pytest.mark.parametrize(("scene", "moments"), [("morph", [0.5, 1.3, 2.2, 3.3, 4.5]), ("birthday", [1, 2.5, 3.6])])
def test_a_browser_plays_the_svg_as_the_frames_are(shared_page, scene, moments):
    given = {key: str(path) for key, path in logos().items()}
    compositor, _ = written(scene, "out.svg", size="240x200", fps=20, **given)
    for moment, shown in zip(moments, in_chromium(shared_page, "out.svg", (240, 200), moments), strict=True):
        assert stray(shown, raster(compositor, moment)) < 0.02, moment
