from pathlib import Path

import numpy as np
import pytest

import iorender
from iorender.core.registry import SCENES
from tests.support import MODES, decode, has_colour, ink, rgba, run, still, svg

SMALL = "--size", "160x90", "--fps", 4
DISC = '<circle cx="20" cy="20" r="20" fill="#00a86b"/>'


def is_grey(frames):
    return np.ptp(frames[..., :3], axis=-1).max() < 30


def test_a_still_with_a_headline_has_only_its_words():
    notes = run("still", "--headline", "Hi", "--background", "white", *SMALL, "-o", "a.png").stderr
    assert ink(rgba("a.png")).any()
    assert is_grey(rgba("a.png"))
    assert "logo" not in notes


@pytest.mark.parametrize("scene", [name for name, entry in SCENES.built_in.items() if not entry.load().has_scenery])
def test_no_scene_shows_the_built_in_logo(scene):
    notes = run(scene, "--logo", "None", "--intro", "pop", *SMALL, "-o", "a.gif").stderr
    assert not any(ink(frame).any() for frame in decode("a.gif")[0])
    assert ("draws nothing" in notes) == (scene != "still")


@pytest.mark.parametrize("scene", ["apple", "metaball"])
def test_scenery_plays_without_artwork(scene):
    assert np.array_equal(still(scene, logo="none", size="96x54"), still(scene, size="96x54"))


def test_text_moves_alone():
    assert np.array_equal(still("pop", logo="NONE", text="Hi", size="96x54"), still("pop", text="Hi", size="96x54"))


@pytest.mark.parametrize("mode", MODES)
def test_every_mode_keeps_the_words(mode):
    assert ink(still("still", headline="Hi", mode=mode, particles="snow", size="160x90", fps=2)).any()


@pytest.mark.parametrize("ending", ["svg", "lottie.json", "json", "webp"])
def test_other_formats_are_written(ending):
    iorender.render("still", f"a.{ending}", headline="Hi", outro="tumble", size="160x90", fps=4)
    assert Path(f"a.{ending}").stat().st_size > 100


def test_the_built_in_logo_beside_a_headline_is_noted():
    assert "--logo" in run("pop", "--headline", "Hi", *SMALL, "-o", "a.png").stderr
    assert "--logo" not in run("pop", *SMALL, "-o", "a.png").stderr


@pytest.mark.parametrize(("name", "is_shown"), [("none", False), ("./none", True)])
def test_a_file_named_none_needs_its_folder(name, is_shown):
    svg(DISC, "none")
    Path("job.toml").write_text(f'scene = "still"\nlogo = "{name}"')
    assert has_colour(still("job.toml", size="64x64"), (0, 168, 107)) == is_shown
    assert has_colour(still("still", logo=name, size="64x64"), (0, 168, 107)) == is_shown


def test_an_emoji_with_no_logo_shows_the_headline():
    run("still", "--headline", "Hi", "--for", "slack-emoji", "-o", "a.gif")
    run("still", "--text", "Hi", "--for", "slack-emoji", "-o", "b.gif")
    assert Path("a.gif").read_bytes() == Path("b.gif").read_bytes()
