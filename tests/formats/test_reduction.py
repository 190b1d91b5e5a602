"""WebP and APNG are small, and true to their frames."""

import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import iorender
from iorender.formats.readers import read_media
from tests.support import INPUTS, WORDMARK, decode, ffmpeg, has_colour, played, rgba, svg

pytestmark = pytest.mark.filterwarnings("ignore:.*(calmed|reversed)")
SMALL = {"size": "321x181", "fps": 20, "duration": 1}
GRADIENT = "linear-gradient(135deg, #ffd9a0, #a0c8ff)"
ENDINGS = ["webp", "apng"]


def length(name):
    return Path(name).stat().st_size


def source(preset="tap", **settings):
    return np.array(list(iorender.frames(preset, **settings)))


def psnr(shown, true, bare=None):
    """Premultiplied, over the pixels that are not background."""
    ink = (true != (true[0, 0, 0] if bare is None else bare)).any(axis=-1)
    shown, true = (pixels[:, :3] * (pixels[:, 3:] / 255) for pixels in (shown[ink], true[ink]))
    return 10 * np.log10(255**2 / max(1e-9, ((shown - true) ** 2).mean()))


def photograph():
    noise = np.random.default_rng(1).integers(120, 256, (12, 20, 3), np.uint8)
    Image.fromarray(noise).resize((321, 181), Image.Resampling.BICUBIC).save("photo.png")
    return "photo.png"


@pytest.mark.parametrize(
    ("preset", "more"),
    [("tap", {}), ("pop", {}), ("tumble", {}), ("melt", {}), ("tap", {"background": GRADIENT})],
)
def test_by_default_they_beat_the_gif_and_ffmpeg(preset, more):
    settings = SMALL | {"logo": WORDMARK, "size": "640x360", "fps": 10} | more
    iorender.render(preset, ["x.gif", "x.webp", "x.apng"], **settings)
    true = source(preset, **settings)
    Path("raw").write_bytes(true[..., :3].tobytes())
    ffmpeg("-f", "rawvideo", "-pix_fmt", "rgb24", "-s", "640x360", "-i", "raw", "peer.apng")
    assert length("x.webp") <= 0.9 * length("x.gif")
    assert length("x.apng") <= 0.7 * length("peer.apng")
    for name in ("x.webp", "x.apng"):
        assert psnr(played(name, 10), true) >= 45
        assert not read_media(Path(name)).transparent


def test_edges_that_mix_with_a_photograph_keep_their_colours():
    settings = SMALL | {"logo": WORDMARK, "background": photograph()}
    iorender.render("tap", ["x.webp", "x.apng"], **settings)
    true, bare = source(**settings), source("still", background="photo.png", outro="pop", **SMALL)[-1]
    for name in ("x.webp", "x.apng"):
        assert psnr(played(name, 20), true, bare) >= 40


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("more", [{}, {"intro": "pop"}, {"background": "#20408080"}])
def test_transparent_ones_keep_soft_edges_and_shrink(ending, more):
    settings = SMALL | {"logo": WORDMARK, "background": "transparent", "fps": 10} | more
    iorender.render("tap", f"x.{ending}", **settings)
    iorender.render("tap", f"exact.{ending}", quality=100, **settings)
    true, shown = source(**settings), played(f"x.{ending}", 10)
    plain = (true[..., 3] == 255) | (true == true[0, 0, 0]).all(axis=-1)
    assert np.array_equal(shown[plain][:, 3], true[plain][:, 3])
    assert np.abs(shown[~plain][:, 3].astype(int) - true[~plain][:, 3]).mean() < 3
    assert psnr(shown, true) >= 42
    assert length(f"x.{ending}") < 0.8 * length(f"exact.{ending}")


def test_a_glow_keeps_more_levels_of_opacity_than_an_edge():
    glow = '<radialGradient id="g"><stop offset=".4"/><stop offset="1" stop-opacity="0"/></radialGradient>'
    counts = []
    for paint in ("black", "url(#g)"):
        logo = svg(f'{glow}<circle cx="20" cy="20" r="20" fill="{paint}"/>')
        iorender.render("tap", "x.webp", logo=logo, background="transparent", outline="none", **SMALL | {"fps": 4})
        counts.append(len(np.unique(decode("x.webp")[0][..., 3])))
    assert 16 <= counts[0] <= 36 < counts[1]


def test_large_rich_artwork_beats_the_gif_within_four_levels(monkeypatch):
    monkeypatch.setattr("iorender.formats.webp.HURRIED_FRAMES", 1)
    settings = {"logo": INPUTS / "gif-banding.svg", "size": "1280x720", "fps": 3, "duration": 1}
    iorender.render("tap", "x.gif", **settings)
    iorender.render("tap", "x.webp", **settings)
    shown, true = played("x.webp", 3), source(**settings)
    assert length("x.webp") <= 0.9 * length("x.gif")
    assert psnr(shown, true) >= 45
    assert np.abs(shown.astype(np.int16) - true).max() <= 4


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("kind", ["one colour", "transparent", "rich", "on a photograph"])
def test_100_is_exact_and_lower_is_smaller(ending, kind):
    more = {
        "one colour": lambda: {"logo": svg('<circle cx="20" cy="20" r="14"/>')},
        "transparent": lambda: {"logo": WORDMARK, "background": "transparent"},
        "rich": lambda: {"logo": INPUTS / "gif-banding.svg"},
        "on a photograph": lambda: {"logo": WORDMARK, "background": photograph()},
    }[kind]()
    qualities, more = (100, 80, 50, 10), SMALL | more | {"fps": 8}
    for quality in qualities:
        iorender.render("tap", f"{quality}.{ending}", quality=quality, **more)
    true, shown = source(**more), played(f"100.{ending}", 8)
    assert ((shown == true).all(axis=-1) | ((shown[..., 3] == 0) & (true[..., 3] == 0))).all()
    assert (np.diff([length(f"{quality}.{ending}") for quality in qualities]) < 0).all()


@pytest.mark.parametrize("ending", ENDINGS)
def test_rich_artwork_and_photographs_keep_their_colours(ending):
    disc = SMALL | {"logo": INPUTS / "gif-banding.svg", "size": "400x400", "fps": 10}
    iorender.render("tap", f"x.{ending}", **disc)
    assert np.abs(played(f"x.{ending}", 10).astype(int) - source(**disc)).max() <= 3

    card = SMALL | {"colors": "#df4a40", "background": photograph()}
    iorender.render("tap", f"x.{ending}", **card)
    shown, true = played(f"x.{ending}", 20), source(**card)
    assert np.abs(shown.astype(int) - true)[:, :, :10].max() <= 2
    assert np.abs(shown.astype(int) - true).mean() < 1.2
    assert all(has_colour(frame, (223, 74, 64)) for frame in shown)


@pytest.mark.parametrize("background", [None, "transparent", GRADIENT])
def test_a_palette_limits_the_colours(background):
    iorender.render("metaball", ["x.webp", "x.apng"], palette=32, background=background, **SMALL)
    for name in ("x.webp", "x.apng"):
        frames = decode(name)[0]
        assert 8 < len(np.unique(frames[frames[..., 3] > 0].view(np.uint32))) <= 32


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("quality", [80, 100])
def test_chromium_blends_the_frames_as_pillow_does(page, ending, quality):
    iorender.render("tap", f"x.{ending}", plays=1, quality=quality, background=GRADIENT, **SMALL | {"duration": 0.5})
    Path("page.html").write_text(f'<body style="background: red"><img src="x.{ending}">')
    page.goto(Path("page.html").resolve().as_uri())
    last = decode(f"x.{ending}")[0][-1]
    for _ in range(50):
        page.wait_for_timeout(200)
        if np.array_equal(shot := rgba(io.BytesIO(page.locator("img").screenshot())), last):
            break
    assert np.array_equal(shot, last)
