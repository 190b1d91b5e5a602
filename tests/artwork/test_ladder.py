"""What is promised of a logo on its page, tested on drawn twins of real logos."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from iorender.core.colour import NIGHT, SLATE
from tests.support import decode, has_colour, ink, refusal, rgba, run, svg

DARK, WHITE, BLACK = "#0d1117", (255, 255, 255), (0, 0, 0)
RED, NAVY, GREEN = (255, 68, 51), (37, 42, 110), (0, 168, 107)
WIDE = 'viewBox="0 0 240 80"'


def shown(logo, background, *flags):
    result = run("still", "--logo", logo, "--background", background, "--size", "300x150", "-o", "a.png", *flags)
    return rgba("a.png"), result.stderr


def lockup(symbol, name, extra=""):
    letters = f'<text x="80" y="55" font-size="44" fill="rgb{name}">Mellon</text>'
    return svg(f'<circle cx="30" cy="40" r="30" fill="rgb{symbol}"/>{letters}{extra}', attributes=WIDE)


def for_dark():
    return svg(f'<rect width="40" height="20" fill="rgb{GREEN}"/><circle cx="9" cy="30" r="9"/>', "dark.svg")


@pytest.mark.parametrize("page", ["white", DARK, "#9ab", "#ff4433", "#252a6e", "linear-gradient(#000, #f43)"])
def test_vivid_colours_are_never_changed(page):
    picture, _ = shown(lockup(RED, NAVY), page)
    symbol, name = picture[60:90, 50:80], picture[50:100, 120:250]
    assert has_colour(symbol, RED)
    assert has_colour(name, NAVY)
    assert ink(name, 60).mean() > 0.1


@pytest.mark.parametrize(
    ("name", "page", "becomes"), [(BLACK, DARK, WHITE), ((115, 115, 115), DARK, WHITE), (WHITE, "white", BLACK)]
)
def test_a_lost_neutral_name_is_reversed_and_its_symbol_kept(name, page, becomes):
    picture, notes = shown(lockup(RED, name), page)
    assert has_colour(picture[:, :100], RED)
    assert has_colour(picture[:, 110:], becomes)
    assert not has_colour(picture, name) or name == WHITE
    assert "reversed" in notes


def test_a_muted_colour_is_backed_rather_than_taken_for_a_grey():
    picture, notes = shown(lockup(RED, (64, 82, 54)), DARK)
    assert has_colour(picture, (64, 82, 54))
    assert "plate" in notes


def test_broad_greys_that_show_keep_their_order():
    logo = svg('<rect width="18" height="18" fill="#505050"/><rect x="22" width="18" height="18" fill="#ccc"/>')
    assert has_colour(shown(logo, DARK)[0], (80, 80, 80))


def test_a_name_is_not_reversed_in_part():
    picture, notes = shown(lockup(RED, BLACK, '<path d="M82 14h34v14H82z" fill="#fff"/>'), DARK)
    assert "reversed" not in notes
    letters = picture[..., :3].max(axis=2) == 0
    assert letters[:, 200:].any()
    assert has_colour(picture[:, 200:], WHITE)


@pytest.mark.parametrize(
    ("first", "second", "is_reversed"), [(BLACK, RED, True), ((76, 36, 24), RED, False), (BLACK, (0, 51, 255), False)]
)
def test_half_a_name_is_reversed_only_if_it_is_black_and_the_rest_is_clear(first, second, is_reversed):
    letters = (
        f'<path transform="translate({40 * at})" d="M0 10h34v50H0zM9 20v30h16V20z" fill="rgb{fill}"/>'
        for at, fill in enumerate([first] * 3 + [second] * 3)
    )
    picture, _ = shown(svg("".join(letters), attributes=WIDE), DARK)
    assert has_colour(picture, second)
    assert has_colour(picture, WHITE)
    assert has_colour(picture, first) != is_reversed


@pytest.mark.parametrize("outline", ['<circle cx="20" cy="20" r="18"/>', '<path d="M8 6a18 18 0 1 0 24 0"/>'])
def test_a_face_is_backed_rather_than_made_a_negative(outline):
    eyes = '<circle cx="14" cy="17" r="2"/><circle cx="26" cy="17" r="2"/>'
    picture, notes = shown(svg(f'<g fill="none" stroke="#000" stroke-width="2">{outline}</g>{eyes}'), DARK)
    assert "reversed" not in notes
    assert tuple(picture[85, 150, :3]) == WHITE
    assert has_colour(picture[50:80, 125:175], BLACK)


@pytest.mark.parametrize(
    "drawing",
    [
        '<path d="M2 38V2h26v4H16v22l14 10z"/><circle cx="28.6" cy="12" r="1.5"/><path d="M28 18l7 2-7 2z"/>',
        '<path d="M2 2h24v4H6v28h20v4H2z"/><path d="M14 9h24v4H14zM12 18h26v4H12zM16 27h22v4H16z"/>',
        '<path fill-rule="evenodd" d="M2 2h36v36H2zM10 6v12h20V6h-3v8h-4V6h-6v8h-4V6z"/>',
        '<path d="M2 38V2h36v36h-5V12H7v26z"/><path d="M12 20h5v9h-5zM23 20h5v9h-5z"/>',
        '<path fill-rule="evenodd" d="M0 10h40v16H0zM3 13v10h11v-8h12v8h11V13z"/><path d="M0 30h40v3H0z"/>',
    ],
    ids=[
        "an eye and a beak at its edge",
        "strokes that reach into another",
        "eyes that join its brow",
        "large eyes under a brow",
        "a wide eye",
    ],
)
def test_a_drawing_with_no_outline_round_it_is_not_made_a_negative(drawing):
    picture, notes = shown(svg(drawing), DARK)
    assert "reversed" not in notes
    assert has_colour(picture, BLACK)
    assert has_colour(picture, WHITE)


def test_a_knot_of_even_lines_is_reversed():
    lattice = '<path d="M2 2h36v36H2zM14 2v36M26 2v36M2 14h36M2 26h36" fill="none" stroke="#000" stroke-width="2"/>'
    picture, notes = shown(svg(lattice), DARK)
    assert "reversed" in notes
    assert not has_colour(picture, BLACK)


def test_a_large_black_part_among_colours_shows_on_a_dark_theme():
    points = f'<path d="M0 0h19v12H0zM21 0h19v12H21zM0 28h19v12H0zM21 28h19v12H21z" fill="rgb{RED}"/>'
    logo = svg(f'{points}<path d="M13 12h14v16H13z"/>')
    run("still", "--logo", logo, "--for", "slack-emoji", "-o", "a.gif")
    emoji = decode("a.gif")[0][0]
    assert tuple(emoji[64, 64]) == (*BLACK, 255)
    assert has_colour(emoji[emoji[..., 3] == 255], WHITE)


@pytest.mark.parametrize(("cut_out", "is_backed"), [("M15 12h10v2h-8v14h-2z", True), ("", False)])
def test_a_faint_tile_is_backed_if_a_letter_is_cut_out_of_it(cut_out, is_backed):
    tile = f'<path fill-rule="evenodd" d="M0 0h34v34H0z{cut_out}" fill="#75aaf5"/>'
    picture, _ = shown(svg(f'{tile}<circle cx="37" cy="37" r="3"/>'), "#9ab")
    assert has_colour(picture, (117, 170, 245))
    assert has_colour(picture, WHITE) == is_backed


@pytest.mark.parametrize(("beside", "is_backed"), [("", True), ('<circle cx="35" cy="5" r="4" fill="red"/>', False)])
def test_a_dim_shape_is_backed_unless_a_clear_one_stands_by_it(beside, is_backed):
    picture, _ = shown(svg(f'<path d="M0 0v40h40z" fill="#630"/>{beside}'), DARK)
    assert has_colour(picture, (102, 51, 0))
    assert has_colour(picture, WHITE) == is_backed


def test_a_hairline_does_not_rescue_a_lost_shape():
    picture, _ = shown(svg('<path d="M2 2h36L20 38z" stroke="#eee" stroke-width=".3"/>'), DARK)
    assert has_colour(picture, BLACK)
    assert (picture[..., :3] == 255).all(axis=2).mean() > 0.05


@pytest.mark.parametrize(("width", "is_backed"), [(0.3, True), (3, False)])
def test_a_difference_of_hue_alone_does_not_show_hairlines(width, is_backed):
    ring = svg(f'<circle cx="20" cy="20" r="18" fill="none" stroke="#2777ff" stroke-width="{width}"/>')
    assert has_colour(shown(ring, "#9ab")[0], WHITE) == is_backed


def test_the_white_parts_of_a_coloured_symbol_are_not_turned_black():
    fills = ["#fff", f"rgb{GREEN}", "#fff", "#fff"]
    logo = svg("".join(f'<path d="M{10 * at} 20h9l-4.5-9z" fill="{fill}"/>' for at, fill in enumerate(fills)))
    picture, _ = shown(logo, "#eee")
    assert has_colour(picture, WHITE)
    assert not has_colour(picture, BLACK)


def test_a_grey_name_is_not_turned_black_beside_a_colour():
    picture, _ = shown(lockup(RED, (145, 160, 160)), "#9ab")
    assert has_colour(picture, (145, 160, 160))
    assert not has_colour(picture, BLACK)


@pytest.mark.parametrize(
    ("body", "is_backed"), [("M4 2h32v36l-8-8-8 8-8-8-8 8z", True), ("M4 2h32v36H4z", False)], ids=["ghost", "card"]
)
def test_a_white_figure_is_backed_on_white_and_a_white_card_is_not(body, is_backed):
    logo = svg(f'<path d="{body}" fill="#fff"/><path d="M12 10h4v6h-4zM24 10h4v6h-4z"/>')
    picture, _ = shown(logo, "#fffdf5")
    assert has_colour(picture, WHITE)
    assert has_colour(picture, NIGHT[:3]) == is_backed


def test_a_plate_for_dark_ink_does_not_wash_out_the_yellow_beside_it():
    picture, _ = shown(lockup(NAVY, (255, 255, 0)), DARK)
    assert has_colour(picture, NAVY)
    assert has_colour(picture, SLATE[:3])
    assert not has_colour(picture, WHITE)


def test_pale_ink_gets_a_dark_plate():
    picture, _ = shown(lockup(*[(112, 200, 205)] * 2), "#9ab")
    assert has_colour(picture, NIGHT[:3])


def test_a_bold_word_that_is_dim_is_backed():
    letters = (
        f'<path transform="translate({40 * at})" d="M0 10h34v50H0zM12 24v22h10V24z" fill="{fill}"/>'
        for at, fill in enumerate(["#003087"] * 3 + ["#009cde"] * 3)
    )
    picture, _ = shown(svg("".join(letters), attributes=WIDE), DARK)
    assert has_colour(picture, (0, 48, 135))
    assert has_colour(picture, WHITE)


@pytest.mark.parametrize("page", ["white", DARK, "#9ab"])
def test_a_faceted_logo_that_shows_is_left_as_it_is(page):
    facets = '<path d="M0 0h20v40L0 20z" fill="#47a3ff"/><path d="M20 0h20v20L20 40z" fill="#166ebd"/>'
    logo = svg(f'<g stroke="#082744" stroke-width=".4">{facets}<path d="m8 12 8 3-8 3z" fill="#fff"/></g>')
    picture, notes = shown(logo, page)
    assert "note" not in notes
    assert np.array_equal(picture, shown(logo, page, "--logo-color", "original")[0])


@pytest.mark.parametrize("flags", [("--outline", "none"), ("--logo-color", "original")])
def test_a_plate_can_be_turned_off(flags):
    assert has_colour(shown(lockup(RED, NAVY), DARK)[0], WHITE)
    assert not has_colour(shown(lockup(RED, NAVY), DARK, *flags)[0], WHITE)


@pytest.mark.parametrize("scene", ["tap", "tumble", "bounce"])
def test_a_plate_stays_behind_its_logo_in_motion(scene):
    run(scene, "--logo", lockup(RED, NAVY), "--background", DARK, "--size", "160x90", "--fps", 3, "-o", "a.apng")
    frames = decode("a.apng")[0]
    assert len(frames) > 2
    assert min((frame[..., :3] == 255).all(axis=2).sum() / ink(frame).sum() for frame in frames) > 0.4


def test_a_plate_is_a_shape_in_a_vector_file():
    logo = svg(f'<path d="M0 0h4v9H0zM12 0h4v9h-4zM24 0h4v9h-4z" fill="rgb{NAVY}"/>')
    run("pop", "--logo", logo, "--background", DARK, "--size", "160x90", "-o", "a.svg")
    written = Path("a.svg").read_text(encoding="utf-8")
    assert "<image" not in written
    assert '"#fff' in written


@pytest.mark.parametrize(
    ("background", "flags", "is_used"),
    [
        (DARK, (), True),
        (DARK, ("--logo-color", "original"), True),
        ("linear-gradient(#000, #234)", (), True),
        ("night.png", ("--headline", "Hi"), True),
        ("transparent", ("--matte", DARK), True),
        ("transparent", (), False),
        ("white", (), False),
        (DARK, ("--logo-color", "#f43"), False),
    ],
)
def test_the_dark_logo_is_used_as_it_is_on_dark_pages(background, flags, is_used):
    Image.new("RGB", (30, 20), "#123").save("night.png")
    picture, notes = shown(lockup(RED, NAVY), background, "--logo-on-dark", for_dark(), *flags)
    assert has_colour(picture, GREEN) == is_used
    assert has_colour(picture, RED) != is_used
    assert has_colour(picture, BLACK) or not is_used
    assert ("logo_on_dark has no effect" in notes) != is_used


def test_a_kit_takes_each_logo_for_its_page():
    logos = "--logo", lockup(RED, NAVY), "--logo-on-dark", for_dark()
    run("still", *logos, "--size", "160x90", "--for", "readme,readme-dark,slack-emoji", "-o", "kit/")
    files = (decode(f"kit/{name}.gif")[0][0] for name in ("readme", "readme-dark", "slack-emoji"))
    assert [has_colour(picture, GREEN) for picture in files] == [False, True, False]


def test_a_batch_renders_again_when_the_dark_logo_changes():
    keys = f'logo = "{lockup(RED, NAVY)}"\nlogo_on_dark = "{for_dark()}"\nbackground = "{DARK}"\nsize = "80x40"'
    Path("jobs.toml").write_text(f'[[jobs]]\npreset = "still"\n{keys}\noutput = "a.png"')
    for colour in (GREEN, WHITE):
        svg(f'<rect width="40" height="40" fill="rgb{colour}"/>', "dark.svg")
        run("batch", "jobs.toml")
        assert has_colour(rgba(next(Path().rglob("a.png"))), colour)


def test_a_damaged_dark_logo_is_named():
    Path("dark.svg").write_text("<svg")
    assert "logo_on_dark" in refusal("still", "--logo", lockup(RED, NAVY), "--logo-on-dark", "dark.svg")


CUBE = '<path d="M2 2h28l8 8v28H10l-8-8z"/><path d="M13 13h22v22H13z" fill="#fff"/><path d="M18 17h12v14H18z"/>'
FACE = '<path fill-rule="evenodd" d="M0 0h40v40H0zM6 6v22h28V6z"/><path d="M12 12h3v3h-3zM25 12h3v3h-3z"/>'


@pytest.mark.parametrize(
    ("drawing", "is_kept"),
    [(CUBE, True), (FACE, True), ('<path d="M0 0h40L20 40z"/>', False)],
    ids=["cube", "face", "flat"],
)
def test_a_style_gets_one_colour_unless_that_is_a_negative(drawing, is_kept):
    words = ", ".join(f'{{ slot = "{slot}" }}' for slot in ("headline", "caption", "button"))
    artwork = '{ slot = "artwork", grow = 1, one_color = "#fd0" }'
    Path("own.toml").write_text(f"format = 1\n[page]\nchildren = [{artwork}, {words}]")
    picture, _ = shown(svg(drawing), f"rgb{NAVY}", "--style", "own.toml", "--headline", "Hi")
    assert has_colour(picture, BLACK) == is_kept
    assert has_colour(picture, (255, 221, 0)) != is_kept
