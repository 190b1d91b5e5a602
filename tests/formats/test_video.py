import errno
import sys
import tempfile
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import iorender
from iorender.core.colour import TRANSPARENT, Colour
from iorender.core.frame import Picture
from iorender.core.geometry import Size
from iorender.formats.clip import Clip
from iorender.formats.ffmpeg import FfmpegError, feeding
from iorender.formats.format import Encoding
from iorender.formats.output import format_named
from tests.support import ffmpeg, listing, refusal, run, samples, steps, video_frames


def test_mp4_is_tagged_h264_with_its_index_first_and_true_colours():
    iorender.render(
        "tap", "out.mp4", size="320x180", duration=1, colors="#df4a40,#11a860", background="#4487fc", sound=True
    )
    data, about = Path("out.mp4").read_bytes(), ffmpeg("-i", "out.mp4", "-f", "null", "-").stderr.decode()
    assert "h264" in about
    assert "yuv420p(tv, bt709" in about
    assert data.index(b"moov") < data.index(b"mdat")
    assert b"elst" not in data[: data.index(b"mdat")]
    frames = video_frames("out.mp4", 320, 180).astype(int)
    assert len(frames) == 60
    for (x, y), colour in {
        (2, 2): (68, 135, 252),
        (318, 90): (68, 135, 252),
        (98, 90): (223, 74, 64),
        (200, 90): (17, 168, 96),
    }.items():
        assert np.abs(frames[:, y, x, :3] - colour).max() <= 3


def test_a_logo_in_a_corner_is_where_its_frames_have_it():
    settings = {"size": "320x180", "duration": 0.3, "fps": 10, "layout": {"position": "top-left", "scale": 0.3}}
    iorender.render("tap", "out.mp4", **settings)
    source = np.array(list(iorender.frames("tap", **settings))).astype(int)
    assert (source[:, :, 160:] == source[0, -1, -1]).all()
    error = np.abs(video_frames("out.mp4", 320, 180) - source)
    assert error[:, :, 160:].max() <= 3
    assert error[(source != source[0, -1, -1]).any(axis=3)].mean() < 12


@pytest.mark.parametrize("corner", [(-6, 0), (101, 3), (5, 75), (130, 100)], ids=str)
@pytest.mark.parametrize(
    ("ending", "page"), [("mp4", Colour(68, 135, 252)), ("webm", TRANSPARENT), ("mov", TRANSPARENT)]
)
def test_ink_may_lie_anywhere_on_the_canvas_or_off_it(ending, page, corner):
    # Half of each side is odd, as is the ink's box.
    size, path = Size(122, 90), Path(f"out.{ending}")
    picture = Picture(size, corner, np.full((15, 15, 4), 255, np.uint8), page)
    clip = Clip(size, Fraction(10), 1, lambda: iter([picture]), list, transparent=not page.alpha, bounds=picture.box)
    format_named(ending).write(clip, path, Encoding(100))
    # Red and alpha both tell the white ink from its page.
    shown, channel = video_frames(path, *size)[0].astype(int), 0 if page.alpha else 3
    assert np.array_equal(shown[..., channel] > 160, picture.full()[..., channel] > 160)
    shown[picture.box.grown(8).intersection(size.box).within(size.box)] = page
    assert np.abs(shown - page).max() <= 3


def test_mp4_refuses_what_it_cannot_hold_before_rendering():
    message = refusal("tap", "--size", "161x90", "--background", "transparent", "-o", "a.gif", "-o", "a.mp4")
    assert "162x90" in message
    assert ".webm" in message
    assert listing() == []


@pytest.mark.parametrize("size", [(120, 80), (121, 81)])
def test_webm_keeps_alpha(size):
    settings = {"size": size, "duration": 0.5, "fps": 20, "background": "transparent"}
    iorender.render("tap", "out.webm", **settings)
    source = np.array(list(iorender.frames("tap", **settings)))[..., 3].astype(int)
    assert np.abs(video_frames("out.webm", *size)[..., 3] - source).mean() < 1


@pytest.mark.parametrize("name", ["out.mp4", "out.webm"])
def test_the_sound_starts_with_the_picture(name):
    iorender.render("tap", name, size="160x90", duration=1.5, sound=True, tap={"taps": [{"time": 0.5, "part": "I"}]})
    seen = (np.argmax(steps(video_frames(name, 160, 90)) > 0.2) + 1) / 60
    heard = np.argmax(np.abs(samples(name)) > 0.03) / 48_000
    starts = [line for line in ffmpeg("-i", name, "-f", "null", "-").stderr.decode().splitlines() if "start" in line]
    assert heard == pytest.approx(0.5, abs=0.008), starts
    assert seen == pytest.approx(heard, abs=1 / 60 + 0.001)


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
@pytest.mark.parametrize("script", ["", "cat >/dev/null;"], ids=["at once", "at the end"])
def test_a_failing_ffmpeg_is_reported_in_its_own_words(script, tmp_path_factory, monkeypatch):
    failing = tmp_path_factory.mktemp("bin") / "ffmpeg"
    failing.write_text(f"#!/bin/sh\n{script} echo 'no encoder today' >&2; exit 3\n")
    failing.chmod(0o755)
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", str(failing))
    Path("out.mp4").write_text("old")
    assert "no encoder today" in run("tap", "--duration", 0.5, "-o", "out.mp4", status=1).stderr
    assert listing() == ["out.mp4"]
    assert Path("out.mp4").read_text() == "old"


def test_a_name_is_never_an_option_or_an_address():
    run("tap", "--size", "32x18", "--duration", 0.1, "--output=-i.mp4", "-o", "pipe:1 %d.webm")
    assert listing() == ["-i.mp4", "pipe:1 %d.webm"]


def test_mp4_keeps_a_sound_that_starts_at_once_and_stays_in_sync():
    flash = "color=black:32x32:r=50:d=1,drawbox=color=white:t=fill:enable='gte(t,0.5)'"
    beeps = "aevalsrc='(lt(t,0.02)+gte(t,0.5))*sin(6000*t)/2':d=1:s=48000"
    ffmpeg("-f", "lavfi", "-i", flash, "-f", "lavfi", "-i", beeps, "-c:a", "pcm_s16le", "in.mov")
    run("fx", "in.mov", "--mode", "home", "-o", "out.mp4")
    assert b"elst" not in Path("out.mp4").read_bytes().partition(b"mdat")[0]
    before, after = samples("in.mov"), samples("out.mp4")
    assert (after[:12_000] ** 2).sum() == pytest.approx((before[:12_000] ** 2).sum(), rel=0.1)
    heard = (12_000 + np.argmax(np.abs(after[12_000:]) > 0.15)) / 48_000
    about = ffmpeg("-i", "out.mp4", "-vf", "showinfo", "-fps_mode", "passthrough", "-f", "null", "-").stderr.decode()
    starts = [float(part.split()[0]) for part in about.split("pts_time:")[1:]]
    assert (len(starts), starts[0]) == (50, 0)
    assert starts[np.argmax(video_frames("out.mp4", 32, 32)[:, 0, 0, 0] > 128)] == pytest.approx(heard, abs=0.001)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enlarges pipes")
def test_video_is_written_when_a_larger_pipe_is_refused(monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr("fcntl.fcntl", refuse)
    run("tap", "--size", "32x18", "--duration", 0.1, "-o", "out.mp4")
    assert len(video_frames("out.mp4", 32, 18)) == 6


def test_a_closed_pipe_as_windows_reports_it_gives_ffmpegs_words():
    with pytest.raises(FfmpegError, match="no-such-option"), feeding(["-no-such-option"]):
        raise OSError(errno.EINVAL, "Invalid argument")


@pytest.mark.parametrize("words", [["tap"], ["tap", "--sound"], ["fx", "in.mp4"]])
def test_an_unusable_temporary_folder_is_named_as_the_cause(words, monkeypatch):
    run("tap", "--size", "32x18", "--duration", 0.1, "-o", "in.mp4")
    monkeypatch.setattr(tempfile, "tempdir", "gone")
    assert "temporary folder" in run(*words, "-o", "out.mp4", status=1).stderr
    assert listing() == ["in.mp4"]
