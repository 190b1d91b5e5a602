from pathlib import Path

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
    logo = svg('<circle cx="12" cy="20" r="12"/><circle cx="28" cy="20" r="12" fill="#f43"/>')
    picture, _ = shown(logo, "--background", DARK)
    assert has_colour(picture, RED)
    assert picture[42:58, 75:125, 0].min() > 245


@pytest.mark.parametrize(
    ("body", "background"),
    [
        (LOCKUP, "white"),
        (BADGE, DARK),
        ('<circle r="20" cx="20" cy="20"/><path d="M15 15h9v9h-9z" fill="#fff"/>', DARK),
    ],
)
def test_a_logo_that_shows_is_left_as_it_is(body, background):
    picture, notes = shown(svg(body), "--background", background)
    assert "note" not in notes
    assert np.array_equal(picture, shown("logo.svg", "--background", background, "--logo-color", "original")[0])


def test_where_a_brand_colour_would_vanish_it_goes_to_one_colour_with_its_badge_cut_out():
    picture, notes = shown(svg(LOCKUP), "--background", "#ffc400")
    assert [tuple(picture[50, x]) for x in (35, 65, 140)] == [(0, 0, 0), YELLOW, (0, 0, 0)]
    assert "all in black" in notes


def test_a_logo_that_is_all_navy_goes_white_on_a_dark_page_but_a_navy_badge_stays():
    tile = '<rect width="40" height="40" fill="#0e4595"/>'
    assert not has_colour(shown(svg(tile), "--background", "#0d1117")[0], (14, 69, 149))
    lettered = svg(f'{tile}<rect x="15" y="8" width="10" height="24" fill="#fff"/>')
    assert has_colour(shown(lettered, "--background", "#0d1117")[0], (14, 69, 149))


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
    assert np.array_equal(stack(logo.pieces(size)).crop(size.box), logo.render(size))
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


def test_one_colour_parts_colours_that_touch():
    logo = svg('<rect width="20" height="40" fill="#e33"/><rect x="20" width="20" height="40" fill="#29f"/>')
    row = still("still", logo=logo, logo_color="white", background="black", size="300x300")[150, :, 0] > 127
    assert np.count_nonzero(np.diff(row)) == 4
    assert not row[150]


def lockup(symbol, name):
    body = f'<circle cx="30" cy="40" r="30" fill="{symbol}"/><text x="80" y="55" font-size="44" {name}>Mellon</text>'
    return svg(body, attributes='viewBox="0 0 300 80"')


@pytest.mark.parametrize(("symbol", "name"), [("#ff4433", "#565656"), ("#ff4433", "#425066"), ("#ff4433", "#003dff")])
def test_a_faint_name_goes_white_and_its_symbol_keeps_its_colour(symbol, name):
    picture, notes = shown(lockup(symbol, f'fill="{name}"'), "--background", DARK)
    assert has_colour(picture[:, :60], tuple(bytes.fromhex(symbol[1:])))
    assert has_colour(picture[:, 80:], (255, 255, 255))
    assert "white, to show on #0d1117" in notes


def test_a_logo_in_one_deep_colour_goes_white_whole():
    picture, notes = shown(lockup("#8a4182", 'fill="#8a4182"'), "--background", DARK)
    assert has_colour(picture[:, :60], (255, 255, 255))
    assert not has_colour(picture, (138, 65, 130))
    assert "drawn all in white" in notes


def test_hairlines_go_white_in_a_colour_that_a_solid_logo_keeps():
    paints = 'fill="none" stroke="#6762a6"', 'fill="#6762a6"'
    notes = (shown(svg(f'<circle cx="20" cy="20" r="19" {paint}/>'), "--background", DARK)[1] for paint in paints)
    assert ["drawn all in white" in note for note in notes] == [True, False]


def test_a_name_in_a_vivid_red_stays():
    assert "note" not in shown(lockup("#f43", 'fill="#cc0000"'), "--background", "#1e1e1e")[1]


def test_a_mid_grey_is_reversed_only_beside_white_words():
    logo = svg('<circle cx="20" cy="20" r="20" fill="#707070"/>')
    notes = (shown(logo, "--background", DARK, *words)[1] for words in ((), ("--headline", "Go")))
    assert ["reversed" in note for note in notes] == [False, True]


def test_lost_ink_that_would_merge_with_a_white_neighbour_is_left_as_it_is():
    badge = '<rect width="20" height="20" fill="#f43"/><rect x="12" y="6" width="6" height="8" fill="white"/>'
    picture, notes = shown(svg(badge + '<rect x="18" y="8" width="20" height="4"/>'), "--background", DARK)
    assert has_colour(picture, (0, 0, 0))
    assert "reversed" not in notes


@pytest.mark.parametrize(("dashes", "is_backed"), [("none", True), ("140 20", False)])
def test_an_accent_in_a_dim_names_colour_keeps_it_and_is_backed_if_the_symbol_encloses_it(dashes, is_backed):
    ring = (
        f'<circle cx="32" cy="40" r="25" fill="none" stroke="#e87d0d" stroke-width="10" stroke-dasharray="{dashes}"/>'
    )
    navy = '<circle cx="32" cy="40" r="9"/><text x="80" y="52" font-size="34">harbour</text>'
    logo = svg(f'{ring}<g fill="#265787">{navy}</g>', attributes='viewBox="0 0 240 80"')
    picture = shown(logo, "--background", DARK)[0]
    end = np.nonzero((picture[..., :3] == (232, 125, 13)).all(axis=2))[1].max() + 2
    assert has_colour(picture[:, :end], (38, 87, 135))
    assert has_colour(picture[:, :end], (255, 255, 255)) == is_backed
    assert has_colour(picture[:, end:], (255, 255, 255))


def test_a_symbol_that_is_all_in_its_names_dim_colour_goes_white_with_it():
    name = 'fill="#00618a">Mel<tspan fill="#e48e00">lon</tspan></text><text'
    picture = shown(lockup("#00618a", name), "--background", DARK)[0]
    assert has_colour(picture[:, :50], (255, 255, 255))
    assert has_colour(picture, (228, 142, 0))
    assert not has_colour(picture, (0, 97, 138))


def lion(eyes, ring=""):
    """Line art: a face in a mane of curls."""
    curls = "".join(f'<circle cx="50" cy="16" r="10" transform="rotate({turn} 50 50)"/>' for turn in range(0, 360, 30))
    body = f'<g fill="none" stroke="#000" stroke-width="3">{ring}{curls}<circle cx="50" cy="50" r="25"/></g>'
    body += "".join(f'<circle cx="{across}" cy="42" r="3"/>' for across in eyes)
    return svg(body, attributes='viewBox="-5 -5 110 110"')


@pytest.mark.parametrize("name", ["a.png", "a.svg"])
def test_a_mascot_stands_on_white_rather_than_become_its_negative(name):
    notes = run("still", "--logo", lion([40, 60]), "--background", DARK, "--size", "300x300", "-o", name).stderr
    assert "has white behind it" in notes
    if name == "a.svg":
        assert "<image" not in Path(name).read_text()
    else:
        assert rgba(name)[160, 150, :3].tolist() == [255, 255, 255]
        assert has_colour(rgba(name)[125:145, 120:145], (0, 0, 0))
        column = rgba(name)[:, 150, 0]
        assert column[np.argmax(column != 13) + 1] == 255


def test_an_ornament_without_a_face_is_reversed():
    picture, notes = shown(lion([]), "--background", DARK)
    assert "reversed" in notes
    assert picture[50, 100].tolist() == [13, 17, 23]


def test_an_emblem_with_a_ring_of_its_own_gets_no_second():
    picture = shown(lion([40, 60], '<circle cx="50" cy="50" r="52"/>'), "--background", DARK, "--size", "400x400")[0]
    column = picture[:, 200, 0]
    assert column[np.argmax(column != 13) + 2] == 0
    assert picture[215, 200].tolist() == [255, 255, 255]
