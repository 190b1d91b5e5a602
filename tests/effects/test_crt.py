import numpy as np
import pytest
from PIL import Image

import iorender
from tests.support import decode, rgba, run, still, svg

SQUARE = '<rect width="40" height="40" fill="{}"/>'
DISC = '<circle cx="20" cy="20" r="20" fill="#fff"/>'
BADGE = '<rect width="40" height="40"/><rect x="12" y="12" width="16" height="16" fill="#fff"/>'


def tube(body, size="320x180", mode="crt", **settings):
    return still(logo=svg(body), mode=mode, size=size, **settings).astype(int)


def test_scanlines_cross_the_ink_at_an_even_pitch_and_keep_its_colour():
    column = tube(SQUARE.format("#20a060"))[60:120, 160, :3]
    gaps = np.flatnonzero(column[:, 1] < 0.7 * column[:, 1].max())
    assert len(gaps) >= 15
    assert len(set(np.diff(gaps))) == 1
    assert np.abs(column.mean(axis=0) - (0x20, 0xA0, 0x60)).max() < 14
    assert np.ptp(tube(SQUARE.format("#20a060"), crt={"scanlines": 0})[60:120, 160, 1]) == 0


def test_ink_glows_in_its_own_colour():
    glowing, bare = (tube(SQUARE.format("#ff4020"), crt={"glow": glow})[84:96] for glow in (0.7, 0))
    edge = np.flatnonzero(bare[..., 0].max(axis=0) > 60)[0]
    red, green, blue, _ = (glowing - bare)[:, edge - 2].mean(axis=0)
    assert red > 25
    assert red > 2 * max(green, blue)


@pytest.mark.parametrize(("curve", "least", "most"), [(0, 0, 0), (1, 2, 12)])
def test_the_curve_bows_a_straight_side(curve, least, most):
    settings = {"scanlines": 0, "glow": 0, "curve": curve}
    Image.fromarray(np.tile(np.where(np.arange(320) < 40, 0, 200).astype(np.uint8), (180, 1))).save("in.png")
    run("fx", "in.png", "--mode=crt", *(f"--set=crt.{key}={value}" for key, value in settings.items()), "-o", "out.png")
    top, middle = (rgba("out.png")[[20, 90], :, 0] > 100).argmax(axis=1)
    assert least <= top - middle <= most


def test_a_black_mark_turns_white_on_the_dark_tube():
    picture = tube(SQUARE.format("#000"))
    assert picture[84:96, 160, :3].mean() > 190
    assert picture[84:96, 40, :3].mean() < 50


def test_a_deep_colour_brightens_and_keeps_its_hue():
    red, green, blue = tube(SQUARE.format("#101860"))[84:96, 160, :3].mean(axis=0)
    assert blue > green + 15 > red + 15 > 170


@pytest.mark.parametrize("mode", ["crt", "eightbit,crt"])
@pytest.mark.parametrize("size", ["128x128", "480x270"])
def test_a_black_badge_gets_a_rim_on_a_dark_tube_while_black_lettering_turns_white(size, mode):
    logo = svg(BADGE + '<rect x="52" width="14" height="40"/>', attributes='viewBox="0 0 66 40"')
    picture, plain = (still(logo=logo, mode=each, size=size) for each in (mode, "home"))
    middle = len(plain) // 2
    light, black = picture[middle - 3 : middle + 3, :, :3].mean(axis=(0, 2)), plain[middle, :, 0] < 128
    badge, white, _, _, letter, end = np.flatnonzero(np.diff(black))
    assert light[(badge + white) // 2] < 30
    assert light[badge - 6 : badge + 3].max() > 130
    assert light[(letter + end) // 2] > 190
    assert np.median(picture[10:20, :, :3]) < 40


def test_a_badge_keeps_its_fill_under_white_lettering():
    picture = tube(BADGE.replace('height="40"', 'height="40" fill="#2557d6"'))
    assert np.abs(picture[48:60, 160, :3].max(axis=0) - (0x25, 0x57, 0xD6)).max() < 22


def test_the_glow_fades_without_steps():
    row = tube(SQUARE.format("#fff"), size="480x270", crt={"scanlines": 0})[135, 20:240, 2]
    assert np.count_nonzero(np.diff(row[row < 120])) > 12


@pytest.mark.parametrize("name", ["out.gif", "out.apng"])
def test_a_gradient_gets_lines_and_a_bezel(name):
    settings = {"size": "240x135", "fps": 2, "background": "linear-gradient(90deg, #f97316, #db2777)"}
    iorender.render("tap", name, logo=svg(SQUARE.format("#fff")), mode="crt", **settings)
    for picture in decode(name)[0].astype(int):
        assert picture[0, 0, :3].max() < 20
        assert np.abs(np.diff(picture[50:80, 20:30, 0].mean(axis=1))).max() > 25
        assert picture[60:66, 25, 2].mean() + 40 < picture[60:66, 215, 2].mean()


def test_on_a_clear_background_black_ink_is_lit_on_a_rounded_tile():
    picture = tube(SQUARE.format("#000"), background="transparent")
    edge = (picture[90, :, 3] == 255).argmax()
    assert edge > 40
    assert picture[90, edge + 1, :3].max() < 110
    assert picture[84:96, 160, :3].mean() > 190


def test_a_given_background_is_kept():
    picture = tube(SQUARE.format("#000"), background="#ffe0c0")
    assert tuple(picture[0, 0]) == (255, 224, 192, 255)
    assert picture[84:96, 160, :3].max() < 60


def test_no_line_straddles_two_rows_of_blocks():
    picture = tube(DISC, mode="eightbit,crt", eightbit={"block": 7}, crt={"curve": 0})
    column = picture[63:119, 156, 0]
    assert set(np.flatnonzero(column < 200) % 7) <= {4, 5, 6}
    assert np.ptp(column) > 80


def test_each_block_shows_in_a_flat_area():
    picture = tube(DISC, mode="eightbit,crt", eightbit={"block": 7}, crt={"curve": 0})
    assert np.flatnonzero(picture[91:98, 140:175, 0].max(axis=0) < 230).tolist() == [6, 13, 20, 27, 34]


def test_white_ink_glows_blue_and_not_grey():
    glowing, bare = (tube(SQUARE.format("#fff"), crt={"glow": glow})[84:96] for glow in (0.7, 0))
    edge = np.flatnonzero(bare[..., 0].max(axis=0) > 200)[0]
    red, _, blue, _ = (glowing - bare)[:, edge - 2].mean(axis=0)
    assert blue > 1.8 * red > 20


def test_an_emojis_pixel_art_is_not_blurred():
    row = tube(SQUARE.format("#fff"), size="128x128", mode="eightbit,crt", crt={"glow": 0})[30, :, 0]
    assert not ((row > 50) & (row < row.max())).any()


def test_a_thin_black_outline_gets_no_rim():
    picture = tube('<circle cx="20" cy="20" r="18" fill="#e22" stroke="#000" stroke-width=".6"/>', size="128x128")
    assert picture[..., 2].max() < 130


def test_the_classic_slash_still_shows():
    plain, picture = (still("classic-home", mode=mode, size="320x240") for mode in ("home", "crt"))
    slash = (np.ptp(plain[..., :3], axis=-1) < 6) & (plain[..., 0] < 235)
    assert slash.sum() > 100
    assert np.median(picture[slash, :3]) > 150


def test_dull_brown_lettering_is_brightened_beside_a_badge():
    picture = tube(f'<g transform="scale(.6)">{BADGE}</g><path d="M28 0h4v40h-4zM36 0h4v40h-4z" fill="#94795d"/>')
    brown = picture[picture[..., 0] > picture[..., 2] + 25]
    assert np.percentile(brown[:, 0], 80) > 200


def test_a_hairline_is_about_as_bright_on_any_row():
    lines = "".join(f'<rect y="{y}" width="40" height=".5" fill="#fff"/>' for y in np.arange(0, 40, 2.5))
    rows = tube(lines, "128x128", "eightbit,crt")[40:88, 64, 1]
    assert rows[rows > 150].min() > 0.85 * rows.max()


def test_a_keyline_is_shown_on_the_screen():
    logo = svg('<circle cx="20" cy="20" r="20" fill="#0c9"/>')
    pictures = (still("still", logo=logo, mode="crt", size="240x180", outline=line) for line in ("none", "red"))
    assert [(each[..., 0].astype(int) - each[..., 1] > 100).any() for each in pictures] == [False, True]
