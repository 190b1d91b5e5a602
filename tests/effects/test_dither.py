import numpy as np
import pytest
from PIL import Image

import iorender
from tests.support import WORDMARK, colours_of, decode, has_colour, ink, overlap, refusal, rgba, run, still, svg

SQUARE = '<rect width="40" height="40" fill="{}"/>'


def colours_in(pixels):
    return {"#" + bytes(colour).hex() for colour in colours_of(pixels)}


def dithered(body, **table):
    return still(logo=svg(body), mode="dither", size="240x180", dither=table)


@pytest.mark.parametrize(
    ("palette", "colours"),
    [
        ("mono", {"#000000", "#ffffff"}),
        (" GameBoy", {"#0f380f", "#306230", "#8bac0f", "#cadc9f"}),
        ("navy, rgb(255, 215, 0)", {"#000080", "#ffd700"}),
        (["#102030", "tomato", "white"], {"#102030", "#ff6347", "#ffffff"}),
    ],
)
def test_a_gif_has_its_palette_and_no_other_colour(palette, colours):
    iorender.render("tap", "out.gif", logo=WORDMARK, mode="dither", size="240x90", fps=5, dither={"palette": palette})
    assert colours_in(decode("out.gif")[0]) == colours


def test_a_given_background_is_kept():
    picture = still(mode="dither", size="96x64", background="pink", dither={"palette": "mono"})
    assert colours_in(picture) == {"#ffc0cb", "#000000", "#ffffff"}


def test_a_flat_logo_keeps_its_colour_and_gains_a_pattern():
    picture = dithered(SQUARE.format("#d03020"), block=2)
    assert has_colour(picture, (0xD0, 0x30, 0x20))
    assert np.array_equal(picture, picture[::2, ::2].repeat(2, axis=0).repeat(2, axis=1))
    blocks = picture[50:130:2, 90:150:2]
    assert (blocks[:, 1:] != blocks[:, :-1]).any(axis=-1).mean() > 0.3
    assert colours_in(dithered(SQUARE.format("#d03020"), shading=False)) == {"#f9f9f9", "#d03020"}


def test_a_large_palette_matches_hues():
    body = '<rect width="16" height="40" fill="#00aa00"/><rect x="20" width="20" height="40" fill="#aa0000"/>'
    assert colours_in(dithered(body, palette="ega", shading=False)) == {"#ffffff", "#00aa00", "#aa0000"}


def test_a_pale_logo_is_not_lost_in_one_bit():
    plain = ink(still(logo=svg(SQUARE.format("#f7df1e")), size="240x180"))
    assert overlap(ink(dithered(SQUARE.format("#f7df1e"), palette="mono", shading=False)), plain) > 0.8


def test_small_white_print_stays_white():
    body = (
        SQUARE.format("#000") + '<circle cx="20" cy="14" r="10" fill="orange"/><path d="M6 32h28v.5H6z" fill="#fff"/>'
    )
    settings = {"logo": svg(body), "size": "240x180", "background": "red"}
    plain, picture = still(**settings), still(**settings, mode="dither", dither={"block": 1})
    lettering = plain[..., 2] > 150
    assert lettering.sum() > 50
    assert np.median(picture[lettering, 2]) > 150


def test_a_grey_ramp_in_one_bit_keeps_its_tones_in_an_ordered_pattern():
    Image.fromarray(np.tile(np.arange(256, dtype=np.uint8), (32, 1))).save("in.png")
    run("fx", "in.png", "--mode=dither", "--set=dither.palette=mono", "--set=dither.block=1", "-o", "out.png")
    levels = rgba("out.png")[..., 0]
    assert set(np.unique(levels)) == {0, 255}
    assert np.array_equal(levels[4:], levels[:-4])
    assert np.abs(levels.reshape(32, 8, 32).mean(axis=(0, 2)) - np.arange(16, 256, 32)).max() < 20


@pytest.mark.parametrize(
    ("palette", "advice"),
    [
        ("gamboy", "gameboy"),
        ("red", "two colours or more"),
        ("red,#f00", "two different colours"),
        ("red,transparent", "see-through"),
        ("red,bleu", '"bleu" is not a colour'),
        (",".join(f"#0000{level:02x}" for level in range(33)), "limit of 32"),
    ],
)
def test_a_bad_palette_is_refused(palette, advice):
    assert advice in " ".join(refusal("tap", "--mode=dither", f"--set=dither.palette={palette}").split())


def test_a_soft_shadow_leaves_no_specks():
    picture = dithered(
        '<path d="M0 0h40v28H0z" fill="#00f"/><path d="M0 32h40v8H0z" fill="#bbb" opacity=".2"/>', shading=False
    )
    rows = np.flatnonzero(ink(picture).any(axis=1))
    assert (np.diff(rows) == 1).all()
