import json
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from iorender.cli.targets import WORDING
from iorender.config.targets import Limits
from iorender.core.geometry import Size
from iorender.deliver.targets import find_target, known_targets
from tests.support import WORDMARK, decode, ffmpeg, listing, played, refusal, run, steps, video_frames

# The file, its size, its most bytes, and the range of its seconds.
EXPECTED = {
    "slack-emoji": ("gif", (128, 128), 127_999, (0, 9)),
    "discord-emoji": ("gif", (128, 128), 262_144, (0, 9)),
    "discord-sticker": ("apng", (320, 320), 524_288, (0, 5)),
    "telegram-sticker": ("webm", (512, 512), 256_000, (0, 3)),
    "google-ads": ("gif", (300, 250), 150_000, (0, 30)),
    "email": ("gif", (600, 338), 1_000_000, (0, 9)),
    "readme": ("gif", (960, 540), 5_000_000, (0, 9)),
    "x": ("mp4", (1280, 720), np.inf, (0.5, 9)),
    "linkedin": ("mp4", (1080, 1080), np.inf, (3, 9)),
    "reel": ("mp4", (1080, 1920), np.inf, (3, 9)),
}


@pytest.mark.parametrize(
    ("words", "names"),
    [
        pytest.param(
            ["tap", "--logo", WORDMARK, "--duration", 1, "--fps", 32],
            list(EXPECTED),
            marks=pytest.mark.worker_processes,
        ),
        (["metaball", "--duration", 3.2, "--fps", 16], ["slack-emoji", "discord-sticker", "google-ads", "email"]),
        (["apple", "--sound", "--fps", 12], ["discord-emoji", "telegram-sticker", "slack-emoji"]),
    ],
    ids=["logo", "metaball", "apple"],
)
def test_a_kit_meets_every_limit(words, names):
    summary = json.loads(run(*words, "--for", ",".join(names), "-o", "kit/", "--json").stdout)
    assert len(listing("kit")) == 2 * len(names) + 1
    for name, written in zip(names, summary["outputs"][::2], strict=True):
        ending, size, most, (shortest, longest) = EXPECTED[name]
        path = Path(f"kit/{name}.{ending}")
        assert path.stat().st_size <= most
        assert Image.open(f"kit/{name}-poster.png").size == size
        if ending == "mp4":
            assert f"{size[0]}x{size[1]}" in ffmpeg("-i", path, "-c", "copy", "-f", "null", "-").stderr.decode()
            assert shortest <= written["seconds"]
            continue
        frames = video_frames(path, *size) if ending == "webm" else decode(path)[0]
        seconds = len(frames) / written["fps"] if ending == "webm" else sum(decode(path)[1]) / 1000
        assert frames.shape[2:0:-1] == size
        assert seconds <= longest
        assert (frames[0, 0, 0, 3] < 8) == ("emoji" in name or "sticker" in name)
        run("check", path, "--for", name)
    assert len(decode("kit/slack-emoji.gif")[1]) <= 50


def test_an_ad_is_slow_stops_in_time_and_still_shows_the_wobble():
    run("tap", "--for", "google-ads", "--size", "728x90", "-o", "ad.gif")
    frames, delays = decode("ad.gif")
    assert frames.shape[1:3] == (90, 728)
    assert min(delays) > 200
    assert (Image.open("ad.gif").info["loop"] + 1) * sum(delays) <= 30_000
    moves = steps(played("ad.gif", 4))
    assert (moves > moves.max() / 4).sum() >= 10


def test_minimums_are_met_too():
    result = run(
        "tap",
        "--mode",
        "eightbit",
        "--duration",
        1,
        "--taps",
        "",
        "--for",
        "LinkedIn",
        "--size",
        "200x200",
        "-o",
        "x.mp4",
    )
    assert "duration 1 became 3" in result.stderr
    assert Path("x.mp4").stat().st_size >= 75_000
    assert len(video_frames("x.mp4", 200, 200)) == 180


def test_a_preset_adds_and_overrides_targets():
    Path("a.toml").write_text(
        'size = "1280x720"\n[targets.wiki]\nformat = "webp"\nsize = "90x60"\nmax_fps = 10\n'
        "[targets.slack-emoji]\nmax_frames = 12"
    )
    run("render", "a.toml", "--for", "wiki,slack-emoji", "-o", "kit")
    assert decode("kit/wiki.webp")[0].shape[1:3] == (60, 90)
    assert min(decode("kit/wiki.webp")[1]) == 100
    frames, _ = decode("kit/slack-emoji.gif")
    assert frames.shape[1:3] == (128, 128)
    assert 1 < len(frames) <= 12


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (["--for", "slack"], "slack-emoji"),
        (["--for", "x,email", "-o", "a.gif"], "give a folder"),
        (["--for", "reel", "-o", "a.gif"], ".mp4"),
        (["--for", "google-ads", "--size", "500x500"], "728x90"),
        (["--for", "x", "--size", "60x30"], "32 px"),
        (["--for", "x", "--size", "3840x2160"], "1920x1080"),
        (["--for", "reel", "--size", "2160x3840"], "1920 px"),
        (["--for", "linkedin", "--size", "1000x400"], "2.4:1"),
        (["--for", "telegram-sticker", "--size", "500x500"], "longer side 512"),
        (["--for", "linkedin", "--max-size", "50KB"], "nothing under 75"),
        (["--for", "x", "--background", "transparent"], "cannot be transparent"),
    ],
)
def test_impossible_orders_are_refused_before_rendering(words, named):
    assert named in refusal("tap", *words)
    assert listing() == []


def test_a_kit_leaves_someone_elses_page_alone():
    Path("index.html").write_text("my site")
    assert "left as it is" in run("tap", "--for", "slack-emoji", "-o", "./").stderr
    assert Path("index.html").read_text() == "my site"


def test_targets_are_listed_with_second_hand_figures_marked():
    assert set(json.loads(run("targets", "--json").stdout)) == {
        *EXPECTED,
        "readme-dark",
        "og",
        "youtube",
        "obs",
        "web",
        "html5-ad",
    }
    listed = run("targets").stdout
    for phrase in (
        "50 frames*",
        "2.4:1*",
        "980x120",
        "1920x1080 in",
        "15.00 MB",
        "128 kb/s",
        "300,000,000 pixels",
        "as WEBP",
        "at 320x50: up to 50.0 KB",
    ):
        assert phrase in listed
    assert "980x120*" not in listed


def test_every_limit_has_its_wording_and_every_reported_name_is_a_figure():
    assert {*WORDING, "sizes", "max_size_at"} == set(Limits.model_fields)
    for target in known_targets({}).values():
        assert set(target.rules.reported) <= target.rules.model_fields_set


@pytest.mark.parametrize(
    ("name", "size", "file"),
    [
        ("discord-emoji", (128, 128), "a.webp"),
        ("discord-sticker", (320, 320), "a.gif"),
        ("google-ads", (468, 60), "a.gif"),
        ("telegram-sticker", (512, 128), "a.webm"),
    ],
)
def test_a_targets_other_formats_and_sizes(name, size, file):
    run("tap", "--for", name, "--size", Size(*size), "--duration", 1, "-o", file)
    found = json.loads(run("check", file, "--for", name, "--json").stdout)
    assert (found["format"], found["width"], found["height"]) == (file[2:], *size)


def test_our_sound_meets_a_reels_limits():
    run("tap", "--sound", "--for", "reel", "--size", "96x64", "-o", "a.mp4")
    described = ffmpeg("-i", "a.mp4", "-c", "copy", "-f", "null", "-").stderr.decode()
    assert 0 < int(re.search(r"48000 Hz, stereo, fltp, (\d+) kb/s", described)[1]) <= 128


@pytest.mark.parametrize(
    ("name", "size", "fitted"),
    [
        ("email", (960, 540), (600, 338)),
        ("email", (301, 99), (301, 99)),
        ("reel", (3840, 2160), (1920, 1080)),
        ("telegram-sticker", (200, 400), (256, 512)),
        ("linkedin", (1200, 500), (1200, 500)),
        ("linkedin", (1200, 300), (1200, 500)),
        ("x", (40, 20), (40, 32)),
        ("x", (1280, 1024), (1280, 1024)),
        ("x", (1080, 1920), (1080, 1920)),
        ("x", (2160, 3840), (1080, 1920)),
        ("x", (1920, 1920), (1080, 1080)),
        ("x", (2400, 1000), (1920, 800)),
        ("google-ads", (300, 1050), (300, 1050)),
        ("google-ads", (500, 500), (300, 250)),
    ],
)
def test_a_size_is_fitted_to_one_that_the_target_takes(name, size, fitted):
    target = find_target(name, {})
    assert target.fit(Size(*size)) == fitted
    assert target.size_fault(Size(*fitted)) is None


def test_a_video_too_large_for_x_fails_its_check_unless_a_preset_gives_x_that_size():
    Path("a.toml").write_text('scene = "still"\nduration = 0.5\nfps = 2\n[targets.x]\nsize = "1922x642"')
    run("render", "a.toml", "--for", "x", "-o", "a.mp4")
    assert "1922x642 is larger than the 1920x1080" in run("check", "a.mp4", "--for", "x", status=1).stdout


def test_a_limit_on_pixels_rations_frames():
    target = find_target("x", {}).as_format("gif")
    assert [target.at_size(size).rules.max_frames for size in (Size(1280, 720), Size(640, 360))] == [325, 350]


def test_a_kit_takes_an_ad_at_one_of_its_sizes_or_at_all():
    run("still", "--duration", 0.5, "--for", "google-ads-all,google-ads-728x90", "-o", "kit/")
    sizes = {path.stem: decode(path)[0].shape[2:0:-1] for path in Path("kit").glob("*.gif")}
    assert sizes == {f"google-ads-{size}": size for size in find_target("google-ads", {}).rules.sizes}
    run("check", "kit/google-ads-320x50.gif", "--for", "google-ads-320x50")
    assert "google-ads-728x90" in refusal("still", "--for", "google-ads-12x12")
