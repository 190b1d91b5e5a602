from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import iorender
from tests.support import decode, ffmpeg, refusal, rgba, run, samples, video_frames


def moving_square(name, delays, **saving):
    frames = []
    for index in range(len(delays)):
        frames.append(Image.new("RGBA", (101, 61)))
        frames[-1].paste("crimson", (10 + 15 * index, 15, 40 + 15 * index, 45))
    frames[0].save(name, save_all=True, append_images=frames[1:], duration=delays, **saving)


@pytest.mark.parametrize("mode", ["eightbit", "ascii", "killscreen"])
@pytest.mark.parametrize(
    ("name", "saving"), [("in.gif", {"disposal": 2}), ("in.webp", {"lossless": True}), ("in.apng", {})]
)
def test_an_animation_keeps_its_size_timing_plays_and_transparency(mode, name, saving):
    moving_square(name, [30, 500, 70, 120], loop=2, **saving)
    run("fx", name, "--mode", mode)
    out = f"in-{mode}{Path(name).suffix}"
    frames, delays = decode(out)
    assert (frames.shape, delays, Image.open(out).info["loop"]) == ((4, 61, 101, 4), [30, 500, 70, 120], 2)
    assert not frames[:, :8, :, 3].any()
    assert frames[3, 20:40, 60:80, 3].any()
    assert not frames[0, 20:40, 85:, 3].any()


def test_uneven_timing_becomes_a_video_of_the_same_length():
    moving_square("in.gif", [40, 500, 60, 400])
    run("fx", "in.gif", "-o", "out.webm")
    assert len(video_frames("out.webm", 101, 61)) == 4
    assert "Duration: 00:00:01.00" in ffmpeg("-i", "out.webm", "-f", "null", "-").stderr.decode()


def test_video_keeps_its_frames_and_its_sound():
    iorender.render("tap", "in.mp4", size="160x90", fps=24, duration=1, sound=True)
    run("fx", "in.mp4", "--mode", "ascii", "-o", "out.mp4", "-o", "out.png", "--at", 0.5)
    frames, before, after = video_frames("out.mp4", 160, 90), samples("in.mp4")[:45_000], samples("out.mp4")[:45_000]
    assert len(frames) == 24
    errors = np.abs(frames.astype(int) - rgba("out.png")).mean(axis=(1, 2, 3))
    assert errors[12] == errors.min() < 10
    assert np.corrcoef(before, after)[0, 1] > 0.95


def test_a_phone_video_comes_out_upright():
    ffmpeg("-f", "lavfi", "-i", "testsrc=size=96x64:rate=30000/1001:duration=0.5", "-pix_fmt", "yuv420p", "flat.mp4")
    ffmpeg("-display_rotation", 90, "-i", "flat.mp4", "-c", "copy", "in.mov")
    run("fx", "in.mov", "--mode", "home", "-o", "out.mp4")
    assert np.abs(video_frames("out.mp4", 64, 96).astype(int) - video_frames("in.mov", 64, 96)).mean() < 8


@pytest.mark.parametrize(
    "content", [b"", b"GIF89a", b"\x89PNG\r\n\x1a\n" + bytes(30), b"ffconcat version 1.0\nfile real.mp4\n"]
)
def test_broken_files_and_playlists_are_refused(content):
    iorender.render("tap", "real.mp4", size="32x18", duration=0.1)
    Path("in.mp4").write_bytes(content)
    assert "in.mp4" in refusal("fx", "in.mp4")
    assert "in.mp4" in refusal("check", "in.mp4")


def test_a_colour_that_shows_only_briefly_keeps_its_place_in_the_palette():
    card = "color=black:200x120:r=25:d=3,drawbox=80:40:70:70:yellow:fill:enable='between(t,2.8,3)'"
    ffmpeg("-f", "lavfi", "-i", card, "-pix_fmt", "yuv420p", "in.mp4")
    run("fx", "in.mp4", "--at", 2.9, "-o", "out.png")
    assert np.abs(rgba("out.png")[75, 115].astype(int) - (255, 255, 0, 255)).max() < 8


def badge_on_page(name, page):
    picture = Image.new("RGB", (240, 160), page)
    picture.paste("#1040a0", (70, 30, 170, 130))
    picture.paste("#f8b000", (95, 55, 145, 105))
    picture.save(name, quality=92)


@pytest.mark.parametrize("name", ["in.png", "in.jpg"])
def test_a_flat_border_is_the_page_and_the_rest_is_artwork(name):
    badge_on_page(name, "white")
    for mode in ("killscreen", "ascii"):
        run("fx", name, "--mode", mode, "-o", f"{mode}.png")
    glitch, green = rgba("killscreen.png"), rgba("ascii.png")[..., 1]
    assert glitch[80, [0, 68, 171]].tolist() == [[255] * 4, [0, 224, 255, 255], [255, 46, 166, 255]]
    faint, bright = sorted([green[65:95, 105:135].mean(), green[35:50, 80:160].mean()])
    assert bright > max(100, 1.5 * faint)
    assert not green[:15].any()


@pytest.mark.parametrize("mode", ["Eightbit, ascii", "home,eightbit;ascii"])
def test_a_mode_gives_one_picture_and_one_name_however_it_is_spelt(mode):
    badge_on_page("in.png", "white")
    run("fx", "in.png", "--mode", "eightbit,ascii", "-o", "plain.png")
    run("fx", "in.png", "--mode", mode)
    assert np.array_equal(rgba("in-eightbit-ascii.png"), rgba("plain.png"))


def test_the_page_keeps_its_colour_unless_a_background_is_given():
    badge_on_page("in.png", "#204030")
    run("fx", "in.png", "-o", "kept.png")
    run("fx", "in.png", "--background", "red", "-o", "red.png")
    assert rgba("kept.png")[0, 0].tolist() == [0x20, 0x40, 0x30, 255]
    assert rgba("red.png")[0, 0].tolist() == [255, 0, 0, 255]


def test_what_fx_cannot_do_is_refused_with_advice_that_works():
    moving_square("in.gif", [50, 50])
    message = refusal("fx", "in.gif", "--background", "red", "--set", "max_size=1KB", "-o", "out.mp4")
    assert "max_size" in message
    assert "write .webm" in message
