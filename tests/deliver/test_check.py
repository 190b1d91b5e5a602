import json
from pathlib import Path

import pytest
from PIL import Image

from tests.support import ffmpeg, run


def blinking(name, colours, delay, box=(0, 0, 640, 480), **saving):
    frames = [Image.new("RGB", (640, 480), "#333") for _ in colours]
    for frame, colour in zip(frames, colours, strict=True):
        frame.paste(colour, box)
    frames[0].save(name, save_all=True, append_images=frames[1:], duration=delay, **{"loop": 0, **saving})
    return name


def report(*words, status):
    return json.loads(run("check", *words, "--json", status=status).stdout)


@pytest.mark.parametrize("name", ["x.gif", "x.webp", "x.apng"])
@pytest.mark.parametrize(
    ("colours", "delay", "box", "unsafe"),
    [
        (["black", "white"], 120, (0, 0, 640, 480), True),
        (["black", "white"], 170, (0, 0, 640, 480), False),
        (["black", "white"], 50, (0, 0, 110, 110), True),
        (["black", "white"], 50, (0, 0, 80, 80), False),
        (["#eee", "#fff"], 50, (0, 0, 640, 480), False),
        (["#ff0000", "#7f7f7f"], 50, (0, 0, 640, 480), True),
        (["#000", "#444", "#888", "#444"], 40, (0, 0, 640, 480), True),
    ],
    ids=["4 a second", "3 a second", "over a quarter", "under a quarter", "both bright", "red", "gradual"],
)
def test_flashing_is_judged_by_the_wcag_rule(name, colours, delay, box, unsafe):
    assert report(blinking(name, colours, delay, box), status=int(unsafe))["flashing"]["unsafe"] == unsafe


def test_stretched_delays_fail_and_the_length_is_as_played():
    found = report(blinking("x.gif", ["#333", "#343434", "#353535"], [10, 10, 50], loop=2), status=1)
    assert (found["stretched_delays"], found["seconds"], found["plays"]) == (2, 0.25, 3)


def test_a_jump_at_the_seam_is_only_information():
    ramp = [f"#{level:02x}3333" for level in range(40, 140, 10)]
    assert not report(blinking("x.gif", ramp, 200), status=0)["seam"]["smooth"]
    assert report(blinking("x.gif", ramp + ramp[-2:0:-1], 200), status=0)["seam"]["smooth"]


def test_another_tools_mp4_gets_its_warnings():
    ffmpeg("-f", "lavfi", "-i", "testsrc=size=96x64:rate=20:duration=1", "-pix_fmt", "yuv444p", "x.mp4")
    found = report("x.mp4", status=0)
    assert (found["frames"], found["fps"], found["seconds"]) == (20, 20, 1)
    assert len(found["video"]["warnings"]) == 4
    assert len(report("x.mp4", "--for", "reel", status=1)["problems"]) == 2
    run("tap", "--size", "96x64", "--sound", "-o", "ours.mp4")
    assert report("ours.mp4", status=0)["video"]["warnings"] == []


def test_each_broken_limit_is_named():
    printed = run("check", blinking("x.gif", ["#333", "#444"] * 3, 200), "--for", "google-ads", status=1).stdout
    assert all(part in printed for part in ("640x480 is not a size", "5 fps", "forever"))
    assert "takes WEBM" in run("check", "x.gif", "--for", "telegram-sticker", status=1).stdout


def test_open_gops_fail_a_reel_and_a_cut_video_is_refused():
    source = ["-f", "lavfi", "-i", "testsrc=size=96x64:rate=30:duration=4", "-pix_fmt", "yuv420p"]
    for setting in (0, 1):
        ffmpeg(*source, "-x264-params", f"open-gop={setting}:keyint=15:b-adapt=0", "x.mp4")
        assert len(report("x.mp4", "--for", "reel", status=setting)["problems"]) == setting
    ffmpeg(*source, "x.webm")
    Path("x.webm").write_bytes(Path("x.webm").read_bytes()[:6000])
    assert "cut short" in run("check", "x.webm", status=2).stderr
