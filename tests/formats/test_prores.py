import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import iorender
from iorender.formats.readers import read_media
from tests.support import ffmpeg, refusal, run, samples, video_frames

SMALL = {"size": "181x61", "duration": 0.5, "fps": 20}
WORDS = ["tap", "--size", "120x80", "--duration", 0.5]


def described(path):
    return ffmpeg("-i", path, "-f", "null", "-").stderr.decode().partition("Stream mapping")[0]


@pytest.mark.parametrize("size", [(181, 61), (240, 80)])
def test_it_is_prores_4444_tagged_bt709_with_straight_alpha(size):
    settings = SMALL | {"size": size, "background": "transparent", "colors": "#df4a40,#11a860"}
    iorender.render("tap", "x.mov", **settings)
    assert "prores (4444)" in described("x.mov")
    assert b"colrnclc\0\1\0\1\0\1" in Path("x.mov").read_bytes()
    source, shown = np.array(list(iorender.frames("tap", **settings))).astype(int), video_frames("x.mov", *size)
    alpha, error = source[..., 3], np.abs(shown - source)
    assert error[..., 3].max() <= 1
    assert (error[..., 3][(alpha == 0) | (alpha == 255)] == 0).all()
    assert error[alpha == 255].mean() < 1
    # Premultiplied, these edges would be darker by half.
    assert error[(alpha > 64) & (alpha < 160)].mean() < 2


def test_an_opaque_one_has_true_colours_no_alpha_and_the_sound_as_it_is():
    run(*WORDS, "--background", "#4487fc", "--sound", "-o", "x.mov", "-o", "x.wav")
    assert np.abs(video_frames("x.mov", 120, 80)[:, 1, 1].astype(int) - (68, 135, 252, 255)).max() <= 1
    assert "pcm_s16le" in described("x.mov")
    assert samples("x.wav").any()
    assert np.array_equal(samples("x.mov"), samples("x.wav"))
    report = json.loads(run("check", "x.mov", "--json").stdout)
    assert (report["format"], report["transparent"], report["sound"], report["frames"]) == ("mov", False, True, 30)
    assert report["video"]["warnings"] == []


@pytest.mark.parametrize(("given", "rate"), [(23.976, 24), (29.97, 30), (59.94, 60)])
def test_ntsc_rates_are_exact(given, rate):
    run(*WORDS, "--fps", given, "-o", "x.mov")
    assert set(np.diff(read_media(Path("x.mov")).starts)) == {Fraction(1001, rate * 1000)}


def test_fx_keeps_prores_as_prores_but_not_a_phones_video():
    iorender.render("tap", "in.mov", background="transparent", **SMALL)
    run("fx", "in.mov", "--mode", "home")
    before, after = (video_frames(name, 181, 61).astype(int) for name in ("in.mov", "in-home.mov"))
    assert np.abs(after - before)[..., 3].max() <= 1
    ffmpeg("-f", "lavfi", "-i", "testsrc=s=64x48:d=0.2", "-pix_fmt", "yuv420p", "phone.mov")
    run("fx", "phone.mov", "--mode", "home")
    assert "h264" in described("phone-home.mp4")


@pytest.mark.parametrize(
    ("delays", "rate", "repeats"), [([40, 200, 80], 25, [1, 5, 2]), ([30, 200, 70], 30, [1, 6, 2])]
)
def test_fx_repeats_the_frames_of_an_uneven_source_at_one_rate(delays, rate, repeats):
    first, *rest = (Image.new("RGB", (32, 32), (level,) * 3) for level in (100, 110, 120))
    first.save("in.gif", save_all=True, append_images=rest, duration=delays)
    (written,) = json.loads(run("fx", "in.gif", "--mode", "home", "-o", "x.mov", "--json").stdout)["outputs"]
    assert set(np.diff(read_media(Path("x.mov")).starts)) == {Fraction(1, rate)}
    assert video_frames("x.mov", 32, 32)[:, 0, 0, 0] == pytest.approx(np.repeat([100, 110, 120], repeats), abs=1)
    assert (written["fps"], written["frames"]) == (rate, sum(repeats))


def test_plays_and_targets():
    assert "plays has no effect" in run(*WORDS, "--plays", 2, "-o", "x.mov").stderr
    assert "does not take .mov" in refusal("tap", "--for", "x", "-o", "x.mov")
    Path("edit.toml").write_text('scene = "tap"\nduration = 0.2\n[targets.edit]\nformat = "mov"\nsize = "96x54"')
    run("render", "edit.toml", "--for", "edit", "-o", "edit.mov")
    assert video_frames("edit.mov", 96, 54).shape[0] == 12
