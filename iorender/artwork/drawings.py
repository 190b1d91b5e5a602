"""Open a picture file as a drawing, which can be rendered at any size."""

from typing import TYPE_CHECKING, TypeAlias

from iorender.artwork.bitmap.drawing import BitmapDrawing
from iorender.core.assets import Asset
from iorender.core.files import is_raster

if TYPE_CHECKING:
    from iorender.artwork.svg.drawing import SvgDrawing

Drawing: TypeAlias = "BitmapDrawing | SvgDrawing"


def open_drawing(asset: Asset, font: Asset | None, as_tile: bool) -> Drawing:
    """`font` is for an SVG's live text. With `as_tile`, a plain backdrop is kept rather than lifted off."""
    if is_raster(asset.data):
        return BitmapDrawing(asset, as_tile)
    from iorender.artwork.svg.drawing import SvgDrawing

    return SvgDrawing(asset, font)
