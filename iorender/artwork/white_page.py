"""Taking a vector logo off the white page that its file paints behind it, as a raster is lifted off its backdrop."""

from typing import TYPE_CHECKING, TypeVar

import numpy as np

from iorender.artwork.bitmap.backdrop import PAPER_WHITE, find_backdrop
from iorender.artwork.bitmap.drawing import OPAQUE_ENOUGH
from iorender.artwork.views import PROBE
from iorender.core.colour import Colour
from iorender.core.frame import Frame, Pixels, box_of, difference
from iorender.core.geometry import NOWHERE, Box

if TYPE_CHECKING:
    from iorender.artwork.pdf import PdfDrawing
    from iorender.artwork.svg.drawing import SvgDrawing

Vector = TypeVar("Vector", "SvgDrawing", "PdfDrawing")

# Exporters stack a page, an artboard and a frame, with empty shapes among them.
MOST_PAGE_SHAPES = 8
# Blending rounds differently with and without the page: by a few levels anywhere, and more on a few edge pixels.
ROUNDING, EDGE_ROUNDING, EDGE_SHARE = 3, 64, 0.005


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
        if not _look_alike(Frame.whole(pixels).on(page).patch, original):
            return None
        if not _has_page(pixels[..., 3], visible):
            drawing.trim()
            drawing.backdrop = page
            return drawing
    return None


def _look_alike(first: Pixels, second: Pixels) -> bool:
    change = difference(first, second)
    return bool(change.max() <= EDGE_ROUNDING and (change > ROUNDING).mean() < EDGE_SHARE)


def _has_page(alpha: Pixels, visible: Box) -> bool:
    """Whether a solid rectangle fills the view, or reaches past the box of what shows on white."""
    ink = box_of(alpha >= OPAQUE_ENOUGH)
    is_solid = not ink.empty and alpha[ink.within(NOWHERE)].min() >= OPAQUE_ENOUGH
    return bool(is_solid and (ink == PROBE.box or ink.intersection(visible) != ink))
