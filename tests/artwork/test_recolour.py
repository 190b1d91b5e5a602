import numpy as np
import pytest
from PIL import Image

from iorender.core.colour import BLACK, WHITE
from iorender.core.frame import stack
from iorender.core.geometry import Size
from tests.support import compositor_of, has_colour, rgba, run, still, svg

DARK, RED, YELLOW = "#0d1117", (255, 68, 51), (255, 196, 0)
BADGE = '<path d="M0 0h20v20H0z" fill="#ffc400"/><circle cx="10" cy="10" r="5"/>'
LOCKUP = BADGE + '<circle cx="32" cy="10" r="8"/>'


def shown(logo, *flags):
    result = run("still", "--logo", logo, "--size", "200x100", "-o", "a.png", *flags)
    return rgba("a.png")[..., :3], result.stderr


@pytest.mark.parametrize("background", [DARK, "linear-gradient(#000, #123)"])
@pytest.mark.parametrize("raster", [False, True])
def test_neutral_ink_is_reversed_but_not_brand_colours_or_ink_in_a_badge(background, raster):
    logo = svg(LOCKUP)
    if raster:
        run("still", "--logo", logo, "--size", "400x200", "--background", "transparent", "-o", logo := "logo.png")
    picture, notes = shown(logo, "--background", background)
    assert [tuple(picture[50, x]) for x in (35, 65, 140)] == [YELLOW, (0, 0, 0), (255, 255, 255)]
    assert "reversed to white" in notes


def test_a_reversed_edge_against_a_brand_colour_has_no_dark_fringe():
    logo = svg(
        '<circle cx="12" cy="20" r="12"/><circle cx="34" cy="20" r="12" fill="#f43"/>', attributes='viewBox="0 0 46 40"'
    )
    picture, _ = shown(logo, "--background", DARK)
    assert has_colour(picture, RED)
    assert picture[46:54, 75:125, 0].min() > 245


@pytest.mark.parametrize(
    ("body", "background"),
    [
        (LOCKUP, "white"),
        (BADGE, DARK),
    ],
)
def test_a_logo_that_shows_is_left_as_it_is(body, background):
    picture, notes = shown(svg(body), "--background", background)
    assert "note" not in notes
    assert np.array_equal(picture, shown("logo.svg", "--background", background, "--logo-color", "original")[0])


def test_a_given_colour_lifts_a_raster_off_its_backdrop():
    card = Image.new("RGB", (60, 60), "white")
    card.paste("black", (20, 20, 40, 40))
    card.save("card.png")
    picture, _ = shown("card.png", "--background", DARK, "--logo-color", "#f43")
    assert tuple(picture[50, 100]) == RED
    assert not has_colour(picture, (255, 255, 255))


def test_pieces_and_colours_agree_with_the_recoloured_picture():
    logo = compositor_of(
        "pop", logo=svg(BADGE.partition("/>")[0] + '/><circle cx="32" cy="10" r="8"/>'), background=DARK, size="80x40"
    ).layout.artwork.logo
    size = Size(120, 60)
    assert np.array_equal(stack([piece.frame for piece in logo.pieces(size)]).crop(size.box), logo.render(size))
    for colours in (logo.flat_colours, logo.main_colours):
        assert WHITE in colours
        assert BLACK not in colours


def test_a_sprite_is_reversed_too():
    layout = compositor_of("apple", sprite=svg('<circle cx="20" cy="20" r="9"/>'), background=DARK, size="80x80").layout
    assert layout.sprite.flat_colours == (WHITE,)


def test_colors_says_when_it_changes_nothing():
    assert "--logo-color" in shown(svg(LOCKUP), "--colors", "red")[1]
    for flags in (("--text", "Hi"), ("--particles", "confetti")):
        assert "--logo-color" not in shown("logo.svg", "--colors", "red", *flags)[1]
    assert "--logo-color" not in shown(svg('<circle cx="9" cy="9" r="9" fill="currentColor"/>'), "--colors", "red")[1]


def test_one_colour_cuts_out_what_is_on_a_badge():
    picture, _ = shown(svg(LOCKUP), "--background", "#ffc400", "--logo-color", "black")
    assert [tuple(picture[50, x]) for x in (35, 65, 140)] == [(0, 0, 0), YELLOW, (0, 0, 0)]


def test_one_colour_parts_colours_that_touch():
    logo = svg('<rect width="20" height="40" fill="#e33"/><rect x="20" width="20" height="40" fill="#29f"/>')
    row = still("still", logo=logo, logo_color="white", background="black", size="300x300")[150, :, 0] > 127
    assert np.count_nonzero(np.diff(row)) == 4
    assert not row[150]


def test_lost_ink_that_would_merge_with_a_white_neighbour_is_left_as_it_is():
    badge = '<rect width="20" height="20" fill="#f43"/><rect x="12" y="6" width="6" height="8" fill="white"/>'
    picture, notes = shown(svg(badge + '<rect x="18" y="8" width="20" height="4"/>'), "--background", DARK)
    assert has_colour(picture, (0, 0, 0))
    assert "reversed" not in notes
