"""PDF and Illustrator logos."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.support import INPUTS, has_colour, ink, ink_box, refusal, still, svg

TRIANGLE = "0 0 1 rg 10 10 m 30 10 l 20 40 l f"


def pdf(*pages, page="", font="/Subtype/Type1/BaseFont/Helvetica", trailer=""):
    """Readers rebuild the table of offsets that this leaves out."""
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for content in pages:
        own = f"/Contents {len(objects) + 2} 0 R/Resources<</Font<</F<</Type/Font{font}>>>>>>{page}"
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595.3 841.9]{own}>>")
        objects.append(f"<</Length {len(content)}>>\nstream\n{content}\nendstream")
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    Path("logo.ai").write_text(f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF")
    return "logo.ai"


def drawn(logo, **settings):
    return still("still", logo=logo, **{"size": "200x200", "background": "yellow"} | settings).astype(int)


def test_a_pdf_has_its_exact_colours_and_no_page():
    picture = drawn(INPUTS / "logo.pdf")
    colours = [(0xE4, 0x57, 0x2E), (0x17, 0x46, 0x8A), (255, 255, 255)]
    assert [has_colour(picture, colour) for colour in colours] == [True, True, False]


@pytest.mark.parametrize(
    ("pages", "page"),
    [
        ([TRIANGLE], ""),
        ([TRIANGLE, "0 0 300 300 re f"], ""),
        ([f"1 g 0 0 596 842 re f {TRIANGLE}"], ""),
        ([f"{TRIANGLE} 100 100 50 50 re f"], "/CropBox[5 5 60.5 60.5]"),
        ([f"0 1 -1 0 50 0 cm {TRIANGLE}"], "/Rotate 90"),
    ],
    ids=["small on its page", "first page", "white page", "cropped", "turned"],
)
def test_a_pdf_is_as_large_and_sharp_as_its_svg(pages, page):
    ours, twin = drawn(pdf(*pages, page=page)), drawn(svg('<path d="M10 35H30L20 5Z" fill="blue"/>'))
    assert ink_box(ours) == pytest.approx(ink_box(twin), abs=1)
    assert np.abs(ours - twin).mean() < 1


def test_cmyk_looks_as_it_prints():
    red, green, blue, _ = drawn(pdf("1 0 0 0 k 10 10 50 50 re f"))[100, 100]
    assert red < 20 < 150 < green < 190 < blue


def test_an_image_on_white_is_lifted_off_it():
    image = Image.new("RGB", (200, 200), "white")
    for left in (30, 120):
        image.paste("navy", (left, 70, left + 50, 130))
    image.save("scan.pdf")
    assert tuple(drawn("scan.pdf")[100, 100]) == (255, 255, 0, 255)


def test_text_needs_its_font_unless_that_is_a_standard_one():
    text = "BT /F 40 Tf 20 20 Td (Acme) Tj ET"
    assert ink(drawn(pdf(text))).mean() > 0.02
    assert '"DejaVuSans"' in refusal("still", "--logo", pdf(text, font="/Subtype/TrueType/BaseFont/DejaVuSans"))


def test_text_in_a_type_3_font_is_drawn():
    # The second page's content is the glyph.
    font = (
        "/Subtype/Type3/BaseFont/Own/FontBBox[0 0 50 50]/FontMatrix[.02 0 0 .02 0 0]/CharProcs<</A 6 0 R>>"
        "/Encoding<</Differences[65/A]>>/FirstChar 65/LastChar 65/Widths[50]"
    )
    assert has_colour(drawn(pdf("BT /F 40 Tf 20 20 Td (A) Tj ET", f"50 0 d0 {TRIANGLE}", font=font)), (0, 0, 255))


LOCK = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -1/O<{'ab' * 32}>/U<{'cd' * 32}>>>"
NO_CONTENT = "BT /F 9 Tf 20 20 Td (This is an Adobe Illustrator File that was saved without PDF Content.) Tj ET"


@pytest.mark.parametrize(
    ("pages", "trailer", "cause"),
    [
        ([TRIANGLE], LOCK, "password"),
        ([], "", "damaged"),
        ([""], "", "draws nothing"),
        ([NO_CONTENT], "", "Create PDF Compatible File"),
    ],
)
def test_an_unusable_pdf_is_refused_by_cause(pages, trailer, cause):
    message = refusal("still", "--logo", pdf(*pages, trailer=trailer))
    assert "logo.ai" in message
    assert cause in message
