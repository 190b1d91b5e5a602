"""An SVG that paints a white page behind its logo."""

import base64
import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import iorender
from tests.support import INPUTS, has_colour, ink_box, still, svg

WHITE = (255, 255, 255)
MARK = '<circle cx="14" cy="16" r="5" fill="#e4572e"/><path d="M20 28 25 18 30 28Z" fill="#17468a"/>'
PAGE = '<rect width="40" height="40" fill="#fff"/>'


def drawn(logo, background="transparent"):
    return still("still", logo=logo, background=background, size="120x120")


def test_the_page_becomes_the_canvas_and_the_mark_is_large():
    picture = drawn(INPUTS / "svg-white-page.svg", None)
    assert tuple(picture[0, 0, :3]) == WHITE
    assert np.ptp(ink_box(picture)[::2]) > 50


@pytest.mark.parametrize(
    ("page", "style"),
    [
        (PAGE, ""),
        ("", "background-color:#fff"),
        ('<path d="M-9-9H50V50H-9Z" fill="#fefefe"/>', ""),
        (f'<path d="M0 0H40V40H0Z" fill="none"/><g>{PAGE}</g><path d="M2 2H38V38H2Z" fill="#fff"/>', ""),
    ],
)
def test_it_is_the_same_logo_as_without_its_page(page, style):
    paged = drawn(svg(page + MARK, attributes=f'viewBox="0 0 40 40" style="{style}"'))
    assert (paged == drawn(svg(MARK))).all()


@pytest.mark.parametrize("radius", [9, 12])
def test_white_paint_in_the_logo_stays(radius):
    face = f'<circle cx="20" cy="20" r="{radius}" fill="#fff"/><circle cx="20" cy="20" r="9" fill="none" stroke="red"/>'
    assert tuple(drawn(svg(PAGE + face))[60, 60]) == (*WHITE, 255)


@pytest.mark.parametrize(
    "tile",
    [
        '<rect width="40" height="40" rx="2" fill="#fff"/>',
        '<rect width="40" height="40" fill="#fff" stroke="#ccc" stroke-width=".4"/>',
        '<rect y="6" width="40" height="28" fill="#fff"/>',
        '<rect width="40" height="40" fill="#fc0"/>',
    ],
    ids=["rounded", "bordered", "smaller than the page", "coloured"],
)
def test_tiles_and_cards_stay(tile):
    alpha = drawn(svg(tile + MARK))[..., 3]
    rows, columns = np.nonzero(alpha)
    assert alpha[rows.min() : rows.max(), columns.min() : columns.max()].mean() > 245


def test_an_embedded_image_is_lifted_off_its_white():
    image = Image.new("RGB", (80, 80), "white")
    for left in (10, 50):
        image.paste("red", (left, 30, left + 20, 50))
    image.save(png := io.BytesIO(), "PNG")
    link = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
    picture = drawn(svg(f'{PAGE}<image href="{link}" width="40" height="40"/>'))
    assert picture[60, 60, 3] == 0
    assert has_colour(picture, (255, 0, 0))


def test_a_vector_file_holds_the_marks_outlines_and_no_page():
    for name, page in (("paged", PAGE), ("bare", "")):
        iorender.render("pop", f"{name}.svg", logo=svg(page + MARK), background="transparent", size="64x64", fps=10)
    assert Path("paged.svg").read_text() == Path("bare.svg").read_text()
    assert "<image" not in Path("paged.svg").read_text()
