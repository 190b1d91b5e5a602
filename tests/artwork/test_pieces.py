"""How artwork comes apart. Every shape here is invented."""

import io
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

from iorender.artwork.logo import load_logo
from iorender.artwork.pieces import split_picture
from iorender.artwork.svg.bundle import bundle
from iorender.artwork.svg.drawing import SvgDrawing
from iorender.core import nodes
from iorender.core.assets import Asset
from iorender.core.colour import Colour
from iorender.core.frame import Frame, difference, stack, unpremultiply
from iorender.core.geometry import Size

RED, GREEN, BLUE, GOLD = (224, 32, 32), (32, 160, 64), (32, 64, 224), (255, 192, 0)


def frames(images):
    return [image.frame for image in images]


def fill(colour):
    return f'fill="#{bytes(colour).hex()}"'


def svg(body):
    text = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 400">{body}</svg>'
    return load_logo(Asset(bundle(text.encode(), Path("made-up.svg")).text.encode(), "made-up.svg"), None)


def words(text, size=40, y=200):
    return f'<text x="5" y="{y}" font-family="sans-serif" font-size="{size}" letter-spacing="{size / 12}">{text}</text>'


def as_raster(logo, kind):
    image = Image.fromarray(np.pad(unpremultiply(logo.render(logo.fitted(500, 500))), ((9, 9), (9, 9), (0, 0))))
    if kind == "JPEG":
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    file = io.BytesIO()
    image.save(file, kind, quality=90)
    return load_logo(Asset(file.getvalue(), "made-up"), None)


def pieces_of(logo, side=300):
    return frames(logo.pieces(logo.fitted(side, side)))


def error_of(logo, side):
    size = logo.fitted(side, side)
    return difference(stack(frames(logo.pieces(size))).crop(size.box), logo.render(size))


def islands_in(piece):
    return cv2.connectedComponents((piece.patch[..., 3] > 16).view(np.uint8))[0] - 1


def colours_in(piece):
    return unpremultiply(piece.patch[piece.patch[..., 3] > 64])[:, :3].astype(int)


QUARTERS = "".join(
    f'<path d="M200 200H350A150 150 0 0 1 200 350Z" transform="rotate({20 + 90 * turn} 200 200)" {fill(colour)}/>'
    for turn, colour in enumerate((RED, GREEN, BLUE, GOLD))
)
# Each stripe overlaps the last, so that no seam lets the page through.
STRIPES = "".join(
    f'<path d="M{x} 100h100l-40 150h-100z" {fill(colour)}/>' for x, colour in ((60, RED), (150, GOLD), (240, BLUE))
)
TILE = f'<rect x="20" y="20" width="360" height="360" rx="60" {fill(BLUE)}/>'


@pytest.mark.parametrize("side", [120, 1500])
@pytest.mark.parametrize(("body", "colours"), [(QUARTERS, {RED, GREEN, BLUE, GOLD}), (STRIPES, {RED, GOLD, BLUE})])
def test_touching_colours_part_with_no_trace_of_each_other(body, colours, side):
    logo = svg(body)
    pieces = pieces_of(logo, side)
    assert len(pieces) == len(colours)
    assert {tuple(np.median(colours_in(piece), axis=0)) for piece in pieces} == colours
    for piece in pieces:
        assert islands_in(piece) == 1
        assert (np.abs(colours_in(piece) - np.median(colours_in(piece), axis=0)).max(axis=1) > 24).sum() <= 4
        assert (piece.patch[..., :3] <= piece.patch[..., 3:]).all()
        assert piece.box == piece.trimmed().box
    assert (error_of(logo, side) > 12).sum() <= 8


def test_both_sides_of_a_seam_are_antialiased():
    left, middle, right = sorted(pieces_of(svg(STRIPES), 900), key=lambda piece: piece.box.left)
    for piece in left, middle, right:
        # Along a straight slanted edge, the ink in the rows' halves changes evenly.
        alpha = piece.patch[20:-20, :, 3] / 255
        for half in np.array_split(alpha, 2, axis=1):
            assert np.abs(np.diff(half.sum(axis=1), 2)).max() < 0.7


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_a_raster_parts_by_flat_colour(kind):
    logo = as_raster(svg(STRIPES), kind)
    for side in 200, 900:
        found = sorted(np.median(colours_in(piece), axis=0).tolist() for piece in pieces_of(logo, side))
        assert np.allclose(found, sorted((RED, GOLD, BLUE)), atol=6)
        assert error_of(logo, side).mean() < 0.5


def test_the_pieces_are_the_same_at_every_size():
    logo = svg(f'<g transform="scale(.5)">{QUARTERS}</g>{words("Mint", 70, 260)}')

    def places(side):
        size = logo.fitted(side, side)
        return [np.divide(piece.box, size * 2) for piece in logo.pieces(size)]

    assert np.allclose(places(100), places(900), atol=0.04)
    for size in Size(1, 1), Size(2, 3), Size(9, 9), Size(300, 1):
        pieces = frames(logo.pieces(size))
        assert len(pieces) == 8
        assert difference(stack(pieces).crop(size.box), logo.render(size)).mean() < 8


def test_the_example_is_its_tile_and_ten_letters():
    path = Path(__file__).parents[2] / "examples" / "brightloom.svg"
    logo = load_logo(Asset(path.read_bytes(), path.name), None)
    assert [islands_in(piece) for piece in pieces_of(logo, 900)] == [1, 1, 1, 2, 1, 1, 1, 1, 1, 1, 1]
    assert not error_of(logo, 900).any()


@pytest.mark.parametrize(
    ("text", "islands"),
    [("Hi", [1, 2]), ("Émoji", [2, 1, 1, 2, 2]), ("müün", [1, 3, 3, 1]), ("Año!", [1, 2, 1, 2])],
)
def test_dots_and_accents_stay_with_their_letters(text, islands):
    assert [islands_in(piece) for piece in pieces_of(svg(words(text, 60)), 600)] == islands


def test_a_tagline_moves_by_the_word():
    pieces = pieces_of(svg(words("ACME", 100) + words("makers of several wonders", 18, 226)), 900)
    assert sorted(map(islands_in, pieces)) == [1, 1, 1, 1, 2, 6, 7, 7]


WHOLE = {
    "lettering on a tile": TILE + f'<g fill="#fff" transform="translate(70)">{words("Tile", 120)}</g>',
    "a mark across two halves": f'{TILE}<path d="M200 20H380V380H200Z" {fill(RED)}/>'
    '<path d="M120 100H280V140H220V300H180V140H120Z" fill="#fff"/>',
    "a dot in a ring": '<circle cx="200" cy="200" r="150" fill="none" stroke="#000" stroke-width="30"/>'
    '<circle cx="200" cy="200" r="60"/>',
    "outlined facets": f'<g stroke="#000" stroke-width="8">{QUARTERS}</g>',
    "shading": f'{TILE}<path d="M200 20H380V380H200Z" fill="#1a33b3"/>',
    "a highlight": f'{TILE}<path d="M20 80H380V200H20Z" fill="#fff" opacity=".4"/>',
    "one colour in two elements": '<path d="M50 50H350V120H50Z"/><path d="M165 110H235V350H165Z"/>',
    "a bar across a disc": f'<circle cx="200" cy="200" r="120" {fill(RED)}/><path d="M20 170H380V230H20Z"/>',
    "a white cover-up": f'<circle cx="150" cy="200" r="120" {fill(RED)}/><path d="M200 60H350V340H200Z" fill="#fff"/>',
    "a gradient": '<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>'
    '<rect width="400" height="300" rx="80" fill="url(#g)"/>',
}


@pytest.mark.parametrize("name", WHOLE)
def test_what_would_look_broken_stays_whole(name):
    logo = svg(WHOLE[name])
    assert len(pieces_of(logo)) == len(pieces_of(as_raster(logo, "PNG"))) == 1


def test_hidden_geometry_stays_hidden():
    bitten = '<path d="M200 130A100 100 0 1 0 200 270A100 100 0 0 1 200 130Z" {} transform="{}"/>'
    logo = svg(
        f'<rect x="165" y="130" width="70" height="140" {fill(GOLD)}/>'
        + bitten.format(fill(RED), "scale(1)")
        + bitten.format(fill(BLUE), "matrix(-1 0 0 1 400 0)")
    )
    pieces = pieces_of(logo)
    (lens,) = (piece for piece in pieces if tuple(np.median(colours_in(piece), axis=0)) == GOLD)
    assert len(pieces) == 3
    assert (lens.patch[..., 3] > 128).mean() < 0.75


def test_a_faint_shadow_goes_whole_with_the_nearest_shape():
    discs = '<circle cx="90" cy="90" r="80"/><circle cx="300" cy="160" r="80"/>'
    logo = svg(f'{discs}<ellipse cx="230" cy="300" rx="150" ry="20" opacity=".08"/>')
    left, right = pieces_of(logo)
    assert (islands_in(left), islands_in(right)) == (1, 2)


@pytest.mark.parametrize("paint", ['fill="transparent"', 'fill="rgba(255, 255, 255, .05)"', 'fill-opacity="0"'])
def test_an_unseen_shape_on_top_does_not_hold_the_colours_together(paint):
    assert len(pieces_of(svg(f'{STRIPES}<rect x="70" y="110" width="220" height="130" {paint}/>'))) == 3


def test_pieces_take_the_pages_colour():
    logo = svg('<g fill="currentColor"><circle cx="90" cy="90" r="80"/><circle cx="300" cy="300" r="80"/></g>')
    pieces = frames(logo.pieces(Size(60, 60), Colour(*GREEN, 255)))
    assert [tuple(np.median(colours_in(piece), axis=0)) for piece in pieces] == [GREEN, GREEN]


def test_thousands_of_elements_take_few_renders(monkeypatch):
    spots = np.random.default_rng(1).integers(0, 400, (3000, 3)).tolist()
    logo = svg("".join(f'<circle cx="{x}" cy="{y}" r="1.5" fill="#{shade + 100}"/>' for x, y, shade in spots))
    monkeypatch.delattr(SvgDrawing, "render_tree")
    assert len(pieces_of(logo)) <= 24
    assert not error_of(logo, 300).any()


def test_a_picture_is_split_where_it_lies():
    logo = svg(STRIPES)
    frame = Frame.placed(Size(400, 300), (70, 40), logo.render(logo.fitted(240, 240)))
    pieces = frames(split_picture(nodes.Image(frame)))
    assert [piece.size for piece in pieces] == [frame.size] * 3
    assert difference(stack(pieces).crop(frame.size.box), frame.crop(frame.size.box)).max() <= 24


def test_noise_and_nothing_are_one_piece():
    noise = np.random.default_rng(2).integers(0, 256, (80, 80, 4), np.uint8)
    noise[..., 3] = 255
    (piece,) = frames(split_picture(nodes.Image(Frame(Size(80, 80), (0, 0), noise))))
    assert np.array_equal(piece.patch, noise)
    assert [piece.box.empty for piece in split_picture(nodes.Image(Frame.blank(Size(8, 8))))] == [True]
