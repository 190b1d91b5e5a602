"""Taking a vector logo off the white page that its file paints behind it, as a raster is lifted off its backdrop."""

from typing import TYPE_CHECKING, TypeVar

import numpy as np

from iorender.artwork.bitmap.backdrop import NOISE, PAPER_WHITE, find_backdrop
from iorender.artwork.bitmap.drawing import OPAQUE_ENOUGH
from iorender.artwork.views import PROBE
from iorender.core.colour import Colour
from iorender.core.frame import Frame, box_of, difference

if TYPE_CHECKING:
    from iorender.artwork.pdf import PdfDrawing
    from iorender.artwork.svg.drawing import SvgDrawing

Vector = TypeVar("Vector", "SvgDrawing", "PdfDrawing")

# Exporters stack a page, an artboard and a frame, with empty shapes among them.
MOST_PAGE_SHAPES = 8
# Blending rounds differently with and without the page.
ROUNDING = 3


def white_page_of(drawing: Vector) -> Colour | None:
    """Return the colour of the white page behind the ink, if there is one. A page of any other colour is a tile."""
    if not drawing.fills_page:
        return None
    pixels = drawing.render(PROBE)
    colour = find_backdrop(pixels) if pixels[..., 3].min() >= OPAQUE_ENOUGH else None
    return colour if colour and min(colour[:3]) > PAPER_WHITE else None


def without_page(drawing: Vector, page: Colour) -> Vector | None:
    """Return the drawing less the shapes that make its page, or None if the page cannot be parted from the ink."""
    original = drawing.render(PROBE)
    visible = box_of(difference(original, np.array(page, np.uint8)) > 0).grown(2)
    for _ in range(MOST_PAGE_SHAPES):
        drawing = drawing.without_hindmost()
        pixels = drawing.render(PROBE)
        if np.abs(Frame(PROBE, (0, 0), pixels).on(page).patch.astype(np.int16) - original).max() > ROUNDING:
            return None
        ink = box_of(pixels[..., 3] > NOISE)
        if ink.intersection(visible) == ink and pixels[..., 3].min() < OPAQUE_ENOUGH:
            drawing.trim()
            drawing.backdrop = page
            return drawing
    return None
