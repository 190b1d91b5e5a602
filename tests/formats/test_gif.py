from fractions import Fraction
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import iorender
from iorender.core.colour import TRANSPARENT, Colour
from iorender.core.frame import Picture
from iorender.core.geometry import Size
from iorender.formats.clip import Clip
from iorender.formats.format import Encoding
from iorender.formats.gif import Gif
from tests.support import INPUTS, PAPER, WORDMARK, coloured, decode, played, run, svg, video_frames


@st.composite
def clips(draw):
    """Patches of a few colours that jump about a small canvas, and sometimes hold still."""
    size = Size(draw(st.integers(1, 40)), draw(st.integers(1, 20)))
    random = np.random.default_rng(draw(st.integers(0, 999)))
    background = draw(st.sampled_from([Colour(250, 240, 230), TRANSPARENT]))
    inks = np.vstack([np.hstack([random.integers(0, 256, (6, 3)), np.full((6, 1), 255)]), background]).astype(np.uint8)
    pictures = []
    for _ in range(draw(st.integers(1, 8))):
        (left, right), (top, bottom) = (sorted(random.integers(0, side + 1, 2).tolist()) for side in size)
        patch = inks[random.integers(0, 7, (bottom - top, right - left))]
        pictures += [Picture(size, (left, top), patch, background)] * draw(st.integers(1, 3))
    fps = Fraction(draw(st.integers(1, 50)))
    return Clip(
        size, fps, len(pictures), lambda: iter(pictures), lambda: pictures, transparent=background == TRANSPARENT
    )


def visible(frames):
    return frames * (frames[..., 3:] > 0)


@given(clips())
def test_any_clip_of_few_colours_comes_back_exactly_and_on_time(clip):
    Gif("gif").write(clip, Path("out.gif"), Encoding(quality=100))
    frames, delays = decode("out.gif")
    starts = np.cumsum([0, *delays])
    ideal = np.arange(clip.count + 1) * 1000 / float(clip.fps)
    assert min(delays) >= 20
    assert np.abs(starts[:, None] - ideal).min(axis=1).max() <= 5.001
    assert starts[-1] == pytest.approx(ideal[-1], abs=5.001)
    shown = frames[np.searchsorted(starts, (ideal[:-1] + ideal[1:]) / 2) - 1]
    assert np.array_equal(visible(shown), [picture.full() for picture in clip.pictures()])


@pytest.mark.parametrize(("plays", "count"), [(None, b"\0\0"), (1, None), (2, b"\1\0"), (300, b"\x2b\1")])
def test_plays_are_written_as_repeats(plays, count):
    iorender.render("tap", "out.gif", size="32x18", duration=0.2, plays=plays)
    _, found, after = Path("out.gif").read_bytes().partition(b"NETSCAPE2.0\3\1")
    assert (after[:2] if found else None) == count


def test_above_50_fps_it_resamples_keeps_the_length_and_says_so():
    assert "resampled from 120 to 50" in run("tap", "--fps", 120, "--size", "64x36").stderr
    _, delays = decode("tap.gif")
    assert (min(delays), sum(delays)) == (20, 3000)


@pytest.mark.parametrize(
    ("preset", "settings", "least"),
    [("tap", {}, 45), ("tap", {"logo": WORDMARK}, 42), ("metaball", {}, 38), ("apple", {}, 42)],
)
def test_lossy_savings_keep_the_picture_its_background_and_its_still_pixels(preset, settings, least):
    settings = {"size": "640x360", "fps": 10, "duration": 2, **settings}
    iorender.render(preset, "out.gif", **settings)
    source, shown = np.array(list(iorender.frames(preset, **settings)))[..., :3], played("out.gif", 10)[..., :3]
    bare, still = coloured(source, PAPER), (source == source[0]).all(axis=(0, 3))
    assert (shown[bare] == PAPER).all()
    assert (shown[:, still] == shown[0, still]).all()
    assert 10 * np.log10(255**2 / ((shown[~bare].astype(float) - source[~bare]) ** 2).mean()) >= least
    assert preset == "metaball" or np.array_equal(shown[0], shown[-1])


@pytest.mark.parametrize("quality", [80, 20])
def test_flat_brand_colours_are_exact_in_every_frame(quality):
    settings = {"logo": WORDMARK, "size": "480x270", "fps": 10, "background": "#fff4e0", "quality": quality}
    iorender.render("tap", "out.gif", **settings)
    source, shown = np.array(list(iorender.frames("tap", **settings))), played("out.gif", 10)
    for colour in ((35, 38, 92, 255), (255, 244, 224, 255)):
        assert (shown[(source == colour).all(axis=3)] == colour).all()


def test_quality_100_is_larger_and_pixel_art_is_exact():
    sizes = [
        iorender.render("tap", "out.gif", size="480x270", fps=20, quality=q)["outputs"][0]["bytes"] for q in (80, 100)
    ]
    assert sizes[0] < 0.7 * sizes[1]
    settings = {"mode": "eightbit", "size": "251x133", "fps": 25}
    iorender.render("tap", "out.gif", **settings)
    assert np.array_equal(played("out.gif", 25), list(iorender.frames("tap", **settings)))


def rainbow_frames(shifts):
    """Far more colours than a palette has: a still square, and one beside it that slides by each shift in turn."""
    y, x = np.mgrid[:200, :200]
    frames = np.full((len(shifts), 200, 400, 4), 255, np.uint8)
    for frame, shift in zip(frames, shifts, strict=True):
        frame[:, :200, :3] = np.dstack([x, y, x * 0 + 40])
        frame[:, 200:, :3] = np.dstack([(x + shift) % 200, y * 0 + shift, y])
    return frames


def written(frames, quality=80):
    """The frames as played, and the bytes. They are called pixel art only so that they are not dithered."""
    pictures = [Picture(Size(400, 200), (0, 0), frame, Colour(255, 255, 255)) for frame in frames]
    clip = Clip(
        Size(400, 200), Fraction(10), len(pictures), lambda: iter(pictures), lambda: pictures[:1], pixel_art=True
    )
    Gif("gif").write(clip, Path("out.gif"), Encoding(quality))
    return played("out.gif", 10), Path("out.gif").stat().st_size


def test_rich_artwork_stays_true_as_its_motion_starts_and_stops_and_its_still_part_stays_still():
    source = rainbow_frames([0, 1, 50, 51, 51, 0, 1, 40, 40, 0])
    # Straight after a whole repaint, a strip alone goes back to the colours that it had before.
    source[:, :24, 200:, 1] = 0
    source[8, :24] = source[6, :24]
    shown, _ = written(source)
    assert np.abs(shown.astype(int) - source).max() <= 24
    assert (shown[:, :, :200] == shown[0, :, :200]).all()


def test_rich_artwork_that_drifts_is_touched_up_rather_than_painted_again():
    source = rainbow_frames([0] * 4)
    source[1::2, ..., 1] ^= 3
    added = written(source)[1] - (first := written(source[:1])[1])
    assert added < 1.5 * first


def test_a_low_quality_makes_moving_gradients_smaller():
    source = rainbow_frames(range(0, 250, 25))
    assert written(source, 10)[1] < 0.8 * written(source)[1]


def test_another_decoder_sees_the_same_frames():
    iorender.render("metaball", "out.gif", size="320x180", duration=0.6)
    assert np.array_equal(video_frames("out.gif", 320, 180), decode("out.gif")[0])


def test_transparent_frames_leave_no_trail_and_no_halo():
    settings = {"size": "200x120", "fps": 25, "background": "transparent", "text": "Hi", "colors": "#1040e0"}
    iorender.render("tap", "out.gif", **settings)
    source, shown = np.array(list(iorender.frames("tap", **settings))), played("out.gif", 25)
    assert shown[source[..., 3] >= 128][:, 3].all()
    assert not shown[source[..., 3] < 20][:, 3].any()
    assert (shown[..., 3] > 0).sum() < 1.01 * (source[..., 3] >= 128).sum()
    assert np.abs(shown[shown[..., 3] > 0].astype(int) - (16, 64, 224, 255)).max() <= 6


def test_a_fade_between_the_sampled_frames_of_a_transparent_gif_keeps_its_hues():
    size, inks = Size(60, 30), np.array([(230, 30, 90), (40, 180, 120)])
    patches = [
        np.dstack([inks.repeat(30, axis=0)[None].repeat(30, axis=0), np.full((30, 60), alpha)])
        for alpha in (255, 180, 100, 255)
    ]
    pictures = [Picture(size, (0, 0), patch.astype(np.uint8), TRANSPARENT) for patch in patches]
    clip = Clip(size, Fraction(10), 4, lambda: iter(pictures), lambda: pictures[:1], transparent=True)
    Gif("gif").write(clip, Path("out.gif"), Encoding(quality=80))
    for frame, patch in zip(decode("out.gif")[0], patches, strict=True):
        on_white = 255 - (255 - inks) * patch[0, 0, 3] / 255
        assert np.abs(frame[15, [15, 45], :3] - on_white).max() <= 3


def test_a_matte_blends_the_edges_into_the_page():
    settings = {"size": "200x120", "duration": 0.1, "text": "Hi"}
    iorender.render("tap", "out.gif", background="transparent", matte="#ffee00", **settings)
    shown = decode("out.gif")[0][0].astype(int)
    on_page = np.where(shown[..., 3:] > 0, shown, (255, 238, 0, 255))
    assert shown[0, 0, 3] == 0
    assert np.abs(on_page - next(iorender.frames("tap", background="#ffee00", **settings))).max() <= 20


def test_hairlines_and_translucent_shapes_survive_a_transparent_gif():
    logo = svg(
        '<circle cx="20" cy="20" r="18" fill="none" stroke="#000" stroke-width=".1"/>'
        '<circle cx="20" cy="20" r="8" opacity=".3"/>'
    )
    iorender.render("tap", "out.gif", logo=logo, size="128x128", background="transparent", duration=0.1)
    frame = decode("out.gif")[0][0]
    assert np.abs(frame[64, 64].astype(int) - (178, 178, 178, 255)).max() <= 2
    assert cv2.connectedComponents((frame[..., 3] > 0).astype(np.uint8))[0] == 3


def test_killscreens_slipped_rows_reach_the_file_as_they_were_painted():
    settings = {"mode": "killscreen", "size": "480x270", "fps": 10, "duration": 1, "background": "transparent"}
    settings["killscreen"] = {"block": 2}
    iorender.render("tap", "out.gif", **settings)
    source = np.array(list(iorender.frames("tap", **settings)))
    solid = source[..., 3] == 255
    assert np.array_equal(played("out.gif", 10)[solid], source[solid])

    iorender.render("tap", "in.png", size="480x270")
    run("fx", "in.png", "--mode", "killscreen", "--set=killscreen.block=2", "-o", "fx.gif", "-o", "fx.png")
    assert np.array_equal(decode("fx.gif")[0], decode("fx.png")[0])


@pytest.mark.parametrize("background", [None, "transparent"])
def test_a_large_gradient_in_the_artwork_neither_bands_nor_shimmers(background):
    job = {"logo": INPUTS / "gif-banding.svg", "size": "300x300", "fps": 20, "duration": 2, "background": background}
    iorender.render("tap", "x.gif", **job)
    inside = np.s_[:, 100:200, 100:200, :3]
    shown, true = played("x.gif", 20)[inside].astype(int), np.array(list(iorender.frames("tap", **job)))[inside]
    # As the eye sees it: the mean of each 4×4 cell. Undithered, it is off by over 2 levels.
    error = (shown - true).reshape(-1, 25, 4, 25, 4, 3).mean(axis=(2, 4))
    assert np.abs(error).mean(axis=(1, 2, 3)).max() < 1
    unmoved = (true[1:] == true[:-1]).all(axis=-1)
    assert (shown[1:] != shown[:-1]).any(axis=-1)[unmoved].mean() < 0.02
