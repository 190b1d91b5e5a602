import re
from pathlib import Path

import numpy as np
import pytest

import iorender
from iorender.rendering.compositor import Compositor
from tests.support import INPUTS, decode, ink_box, listing, played, rgba, run, steps, svg

STRIPES = ("--logo", INPUTS / "stripes.svg", "--size", "384x216")
BARS = "".join(f'<rect x="{x}" width="1.5" height="40"/>' for x in range(0, 40, 3))


@pytest.mark.parametrize(
    "words",
    [["tap"], ["tumble"], ["spin", "--set", "spin.style=turn"], ["still", "--outro", "tumble"]],
    ids=lambda words: words[-1],
)
def test_default_motion_is_calmed_until_it_passes_and_still_moves(words):
    result = run(*words, *STRIPES, "-o", "out.gif")
    run("check", "out.gif")
    assert "calmed its motion" in result.stderr
    frames = decode("out.gif")[0]
    assert steps(frames).max() > 0.5
    assert "to 0%" not in result.stderr
    run(*words, *STRIPES, "-o", "out.png")
    calm, full = (np.diff(np.reshape(ink_box(frame), (2, 2)), axis=0) for frame in (frames[0], rgba("out.png")))
    assert (calm > 0.85 * full).all()


@pytest.mark.parametrize(("scene", "count"), [("tumble", 7), ("bounce", 7), ("pop", 7), ("spin", 5)])
def test_detailed_artwork_is_calmed_by_its_timing_and_keeps_its_size_and_over_half_its_reach(scene, count):
    lines = "".join(f'<path d="M{at} 2h1.3v36h-1.3zM2 {at}h36v1.3H2z"/>' for at in np.linspace(2, 36.7, count))
    frames = {}
    for name, fill in (("plain", "#d0d0d0"), ("detailed", "#000")):
        logo = svg(f'<rect x="2" y="2" width="36" height="36" fill="#ccc"/><g fill="{fill}">{lines}</g>')
        result = run(scene, "--logo", logo, "--size", "256x144", "--fps", 25, "-o", "out.gif")
        assert ("calmed" in result.stderr) == (name == "detailed")
        frames[name] = played("out.gif", 25)
    run("check", "out.gif")
    plain, detailed = (np.array([ink_box(frame) for frame in frames[name]]) for name in frames)
    assert np.abs(detailed[0] - plain[0]).max() <= 1
    assert np.abs(detailed - detailed[0]).max() > 0.5 * np.abs(plain - plain[0]).max()


def test_frames_show_the_same_calmed_motion_as_the_file():
    settings = {"logo": INPUTS / "stripes.svg", "size": "384x216", "fps": 25}
    with pytest.warns(UserWarning, match="calmed"):
        iorender.render("tap", "out.apng", quality=100, **settings)
    with pytest.warns(UserWarning, match="calmed"):
        assert np.array_equal(played("out.apng", 25), list(iorender.frames("tap", **settings)))


def test_a_users_own_taps_are_left_with_a_notice_except_for_a_target():
    taps = ("--taps", "1,1,1,1,1,1", "--duration", 1.2)
    logo = ("--logo", svg(f'<rect width="40" height="2"/>{BARS}'), "--size", "256x144")
    Path("a.toml").write_text('[targets.wiki]\nformat = "gif"')
    assert "it flashes, and will fail check" in run("tap", *logo, *taps, "--set", "tap.push=retro").stderr
    run("check", "tap.gif", status=1)
    run("render", "a.toml", *logo, *taps, "--set", "tap.push=retro", "--for", "wiki", "-o", "wiki.gif")
    run("check", "wiki.gif")


def test_what_cannot_be_calmed_is_refused_for_a_target():
    def strobe(pixels):
        strobe.lit = not getattr(strobe, "lit", False)
        return np.full_like(pixels, 255) * np.array([strobe.lit] * 3 + [1], np.uint8)

    with pytest.raises(iorender.IorenderError, match="as it flashes"):
        iorender.render("metaball", "out.gif", for_="slack-emoji", mode=strobe, duration=1)
    assert listing() == []


def test_a_very_short_loop_is_not_frozen():
    assert "it flashes" in run("tap", "--size", "64x36", "--duration", 0.2).stderr
    assert steps(decode("tap.gif")[0]).max() > 0.5


@pytest.mark.parametrize("ending", ["png", "json", "wav"])
def test_a_still_a_trace_and_a_sound_have_the_calmed_motion(ending, monkeypatch):
    words = ("tumble", "--logo", INPUTS / "stripes.svg", "--size", "192x108", "--fps", 25, "--at", 0.6)
    told = run(*words, "--quality", 100, "-o", "out.apng", "-o", f"out.{ending}").stderr
    assert len(motions := re.findall(r"calmed its motion to (\d+)%", told)) == 2
    assert motions[0] == motions[1]
    if ending == "png":
        assert np.array_equal(rgba("out.png"), played("out.apng", 25)[15])
    run(*words, "-o", f"alone.{ending}")
    monkeypatch.setattr("iorender.deliver.calming.can_calm", lambda file, playback: False)
    run(*words, "-o", f"lively.{ending}")
    together, alone, lively = (Path(f"{name}.{ending}").read_bytes() for name in ("out", "alone", "lively"))
    assert together == alone != lively


@pytest.fixture
def painted(monkeypatch):
    """The motion of each moment that is asked for as pixels."""
    motions, picture = [], Compositor.picture
    monkeypatch.setattr(
        Compositor, "picture", lambda self, time: motions.append(self.job.motion) or picture(self, time)
    )
    return motions


def test_a_still_at_rest_paints_no_animation(painted):
    assert "calmed" not in run("tap", *STRIPES, "-o", "out.png").stderr
    assert len(painted) <= 2


def test_a_render_stops_as_soon_as_it_flashes(painted):
    assert "calmed" in run("tap", *STRIPES, "-o", "out.gif").stderr
    assert 0 < painted.count(1) < 0.6 * painted.count(painted[-1])
