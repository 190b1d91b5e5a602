"""Each feature against Chromium's picture of the same file, or refused by name."""

import base64
import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageFilter

from iorender.artwork.reading import read_picture
from iorender.artwork.svg.drawing import SvgDrawing
from iorender.core.geometry import Box, Size
from tests.artwork.svg.cases import DRAWN, REFUSED, document
from tests.support import refusal

CELL, ACROSS = 200, 20


@pytest.fixture(scope="module")
def chromium_pictures(browser):
    """From one screenshot of them all."""
    corners = {name: (index % ACROSS * CELL, index // ACROSS * CELL) for index, name in enumerate(DRAWN)}
    page = browser.new_page(viewport={"width": ACROSS * CELL, "height": (len(DRAWN) // ACROSS + 1) * CELL})
    sources = {name: base64.b64encode(document(case).encode()).decode() for name, case in DRAWN.items()}
    page.set_content(
        "".join(
            f'<img style="position:absolute;left:{x}px;top:{y}px" src="data:image/svg+xml;base64,{sources[name]}">'
            for name, (x, y) in corners.items()
        )
    )
    page.evaluate("Promise.all([...document.images].map(image => image.decode()))")
    sheet = Image.open(io.BytesIO(page.screenshot(omit_background=True))).convert("RGBA").convert("RGBa")
    page.close()
    return {name: sheet.crop((x, y, x + CELL, y + CELL)) for name, (x, y) in corners.items()}


def whole_page(drawing):
    """Untrimmed, at the file's own size."""
    drawing.view = np.array([0, 0, CELL, CELL], float)
    pixels = drawing.render_tree(drawing.tree, Size(CELL, CELL), Box(0, 0, CELL, CELL))
    return Image.frombytes("RGBa", (CELL, CELL), pixels.tobytes())


def softened(picture):
    """Enough to forgive antialiasing."""
    return np.stack([band.filter(ImageFilter.GaussianBlur(1.5)) for band in picture.split()]).astype(np.int16)


@pytest.mark.parametrize("name", DRAWN)
def test_it_is_drawn_as_chromium_draws_it(name, chromium_pictures, monkeypatch):
    monkeypatch.setattr(SvgDrawing, "trim", lambda _: None)
    Path("logo.svg").write_text(document(DRAWN[name]), encoding="utf-8")
    ours = whole_page(SvgDrawing(read_picture(Path("logo.svg")), None))
    difference = np.abs(softened(ours) - softened(chromium_pictures[name])).max(axis=0)
    assert (difference > 64).mean() < 0.003
    assert (difference > 10).mean() < 0.05


@pytest.mark.parametrize("name", REFUSED)
def test_what_cannot_be_drawn_is_refused_by_name(name):
    Path("logo.svg").write_text(document(REFUSED[name]), encoding="utf-8")
    message = refusal("tap", "--logo", "logo.svg")
    assert "logo.svg" in message
    assert name in message
