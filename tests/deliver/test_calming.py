from pathlib import Path

import numpy as np
import pytest

import iorender
from tests.support import INPUTS, decode, listing, played, run, steps, svg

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
    assert steps(decode("out.gif")[0]).max() > 0.5


def test_frames_show_the_same_calmed_motion_as_the_file():
    settings = {"logo": INPUTS / "stripes.svg", "size": "384x216", "fps": 50}
    with pytest.warns(UserWarning, match="calmed"):
        iorender.render("tap", "out.apng", quality=100, **settings)
    assert np.array_equal(played("out.apng", 50), list(iorender.frames("tap", **settings)))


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
