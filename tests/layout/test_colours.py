"""The logo, the words and the button as one design, on pages that make that hard."""

from colorsys import rgb_to_hsv
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import iorender
from iorender.core.colour import WHITE, Colour
from tests.support import has_colour, run, still, svg

pytestmark = pytest.mark.filterwarnings("ignore:.*to show on")
PIECE = {"size": "400x400", "headline": "HHH", "button": "Go"}
LOGO, WORDS, BUTTON = np.s_[40:180], np.s_[200:280], np.s_[300:]
SUNSET = "linear-gradient(90deg, #f97316, #db2777)"


def disc(fill):
    return svg(f'<circle cx="20" cy="20" r="20" fill="{fill}"/>')


def darkest(area):
    colours = area[..., :3].reshape(-1, 3)
    return Colour(*colours[colours.sum(axis=1).argmin()].tolist())


def test_on_a_mid_tone_words_are_a_deep_tone_of_it_and_the_button_echoes_a_white_logo():
    picture, page = still("still", logo=disc("#4285f4"), background="#4285f4", **PIECE), Colour(66, 133, 244)
    ink = darkest(picture[WORDS])
    assert tuple(picture[0, 0]) == page
    assert has_colour(picture[LOGO], (255, 255, 255))
    assert has_colour(picture[BUTTON], (255, 255, 255))
    assert ink.contrast(page) >= 4.5
    assert ink.blue > ink.red + 15


def test_a_gradient_too_light_for_its_words_is_deepened_evenly_and_stays_a_gradient():
    picture = still("still", logo=disc("white"), background=SUNSET, **PIECE)
    assert np.array_equal(picture[0], picture[-1])
    assert np.array_equal(picture[0, :20], picture[240, :20])
    assert min(WHITE.contrast(Colour(*pixel)) for pixel in picture[0].tolist()) >= 4.5
    iorender.render("still", "out.svg", logo=disc("white"), background=SUNSET, duration=0.1, **PIECE)
    assert "<image" not in Path("out.svg").read_text(encoding="utf-8")


def test_a_busy_photo_is_held_back_and_a_dim_logo_on_it_is_backed():
    Image.fromarray(np.random.default_rng(1).integers(70, 130, (100, 100, 3), np.uint8)).save("busy.png")
    picture = still("still", logo=disc("#3070e0"), background="busy.png", **PIECE)
    assert has_colour(picture[LOGO], (0x30, 0x70, 0xE0))
    assert has_colour(picture[LOGO], (255, 255, 255))
    assert np.quantile([WHITE.contrast(Colour(*pixel)) for pixel in picture[3].tolist()], 0.2) >= 6.5


@pytest.mark.parametrize("brand", ["#ff385c", "#e95420", "#00a1e0"])
def test_a_strong_colour_is_deepened_for_a_white_label(brand):
    button = still("still", logo=disc(brand), background="#222", **PIECE)[BUTTON]
    colours, counts = np.unique(button[np.ptp(button[..., :3], axis=2) > 60], axis=0, return_counts=True)
    fill, own = colours[counts.argmax()], np.array([*bytes.fromhex(brand[1:])])
    assert has_colour(button, (255, 255, 255))
    assert WHITE.contrast(Colour(*fill.tolist())) >= 4.5
    assert rgb_to_hsv(*fill[:3] / 255)[0] == pytest.approx(rgb_to_hsv(*own / 255)[0], abs=0.02)
    assert np.ptp(fill[:3]) >= min(np.ptp(own), fill[:3].max())


@pytest.mark.parametrize("brand", [(242, 99, 34), (0, 173, 216)])
def test_a_colour_that_deepening_would_spoil_stays_exact_under_a_dark_label(brand):
    button = still("still", logo=disc(f"rgb{brand}"), background="#222", **PIECE)[BUTTON]
    assert has_colour(button, brand)
    assert not has_colour(button, (255, 255, 255))


def test_a_many_coloured_logo_gives_the_button_its_blue():
    fills = ["#fcd209", "#e34640", "#4cb749", "#1a66d8"]
    logo = svg(
        "".join(f'<rect x="{11 * at}" width="{10 - at}" height="20" fill="{fill}"/>' for at, fill in enumerate(fills))
    )
    assert has_colour(still("still", logo=logo, **PIECE)[BUTTON], (0x1A, 0x66, 0xD8))


def test_a_logos_only_colour_fills_the_button_however_muted():
    red, green, blue = still("still", logo=disc("#47848f"), **PIECE)[BUTTON][..., :3].reshape(-1, 3).min(axis=0)
    assert 100 < green < blue > red + 50


def test_a_main_colour_that_can_take_a_white_label_beats_a_brighter_accent():
    logo = svg('<rect width="30" height="40" fill="#0089d6"/><rect x="32" width="8" height="40" fill="#fca326"/>')
    button = still("still", logo=logo, **PIECE)[BUTTON]
    assert not has_colour(button, (252, 163, 38))
    assert darkest(button).blue > 170


@pytest.mark.parametrize(("page", "is_lined"), [("#0d1117", True), ("white", False)])
def test_a_black_badge_beside_words_gets_a_quiet_keyline_on_a_page_that_hides_it(page, is_lined):
    logo = svg('<rect width="40" height="26" rx="3"/><circle cx="20" cy="13" r="9" fill="#f43"/>')
    picture = still("still", logo=logo, background=page, **PIECE)[LOGO]
    row = picture[(picture[..., :3] == (255, 68, 51)).all(axis=2).sum(axis=1).argmax()]
    before_badge = row[(row[:, :3] == 0).all(axis=1).argmax() - 1]
    assert (1.1 < Colour(*before_badge.tolist()).contrast(Colour(*row[0].tolist())) < 2.5) == is_lined


def halves(left, right):
    return svg(f'<rect width="22" height="40" fill="{left}"/><rect x="24" width="16" height="40" fill="{right}"/>')


@pytest.mark.parametrize(("colours", "strongest"), [(("#2f66e8", "#1aa3e8"), 2), (("#222", "#1db954"), 1)])
def test_a_page_of_words_is_a_wash_of_the_brands_one_colour(colours, strongest):
    page = still("still", logo=halves(*colours), **PIECE)[0, 0, :3]
    assert (page.argmax(), np.ptp(page) > 8, page.min() > 235) == (strongest, True, True)


@pytest.mark.parametrize(
    ("colours", "settings"),
    [
        (("#e50914", "#e50914"), PIECE),
        (("#61dafb", "#61dafb"), PIECE),
        (("#2f66e8", "#fc0"), PIECE),
        (("#2f66e8", "#2f66e8"), {"size": "400x400", "caption": "Hello"}),
        (("#2f66e8", "#2f66e8"), {"headline": "HHH", "for_": "readme"}),
    ],
    ids=["a red", "a pale colour", "two colours", "no headline", "the target's own page"],
)
def test_other_pages_stay_neutral(colours, settings):
    assert np.ptp(next(iorender.frames("still", logo=halves(*colours), **settings))[0, 0, :3]) == 0


def test_a_colour_a_little_too_deep_for_a_dark_page_is_raised_for_the_button():
    button = still("still", logo=disc("#663399"), background="#0d1117", **PIECE)[BUTTON][..., :3].reshape(-1, 3)
    red, green, blue = button[np.ptp(button, axis=1).argmax()].tolist()
    assert (red - green, blue - red) == pytest.approx((51, 51), abs=3)
    assert 51 < green < 77


@pytest.mark.parametrize("flags", [("--matte", "#0d1117", "--background", "transparent"), ("--colors", "teal")])
def test_a_setting_that_colours_the_words_or_the_page_is_not_called_unused(flags):
    assert "no effect" not in run("still", "--logo", disc("#f43"), "--headline", "Go", *flags, "-o", "a.png").stderr


def test_colors_that_give_no_wash_and_fill_no_button_are_called_unused():
    assert (
        "no effect" in run("still", "--logo", disc("#f43"), "--headline", "Go", "--colors", "red", "-o", "a.png").stderr
    )
