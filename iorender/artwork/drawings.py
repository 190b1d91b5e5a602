"""Open a picture file as a drawing, which can be rendered at any size."""

from typing import TYPE_CHECKING, TypeAlias

from iorender.artwork.bitmap.drawing import BitmapDrawing, open_bitmap
from iorender.artwork.views import fitted
from iorender.artwork.white_page import Vector, white_page_of, without_page
from iorender.core.assets import Asset
from iorender.core.files import is_raster, picture_format

if TYPE_CHECKING:
    from iorender.artwork.svg.drawing import SvgDrawing

Drawing: TypeAlias = "BitmapDrawing | SvgDrawing"

# The long side at which a page is drawn when only its pixels can be lifted.
LIFTED_SIDE = 1600


def open_drawing(asset: Asset, font: Asset | None, as_tile: bool) -> Drawing:
    """Open a picture, lifted off any plain backdrop unless `as_tile`. `font` is for an SVG's live text."""
    if is_raster(asset.data):
        return open_bitmap(asset, as_tile)
    if picture_format(asset.data) == "PDF":
        from iorender.artwork.pdf import PdfDrawing

        pdf = PdfDrawing(asset)
        return pdf if as_tile else _off_white_page(pdf, may_rasterise=True)
    from iorender.artwork.svg.drawing import SvgDrawing

    svg = SvgDrawing(asset, font)
    # An SVG that holds an image has no outlines to lose.
    return svg if as_tile else _off_white_page(svg, may_rasterise=svg.tree.find(".//image") is not None)


def _off_white_page(drawing: Vector, may_rasterise: bool) -> Drawing:
    if (page := white_page_of(drawing)) is None:
        return drawing
    if lifted := without_page(drawing, page):
        return lifted
    if not may_rasterise:
        return drawing
    # The white is part of an embedded image, which may have been a JPEG.
    bitmap = BitmapDrawing(drawing.render(fitted(drawing.aspect, LIFTED_SIDE)), drawing.name, lossy=True)
    bitmap.notices = drawing.notices
    return bitmap
