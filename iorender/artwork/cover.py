"""A picture file, scaled and cropped to cover an area."""

from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from iorender.core.assets import Asset
from iorender.core.files import is_raster, picture_format
from iorender.core.frame import Floats, Frame, Pixels, premultiply
from iorender.core.geometry import Size

if TYPE_CHECKING:
    from PIL import Image

    from iorender.artwork.pdf import PdfDrawing
    from iorender.artwork.svg.drawing import SvgDrawing

Focus = tuple[float, float]
"""A point, as shares of the width and height."""
# The most that is cut from the top of a tall picture, as a share of what shows.
HEADROOM = 0.03
# The most that a close-up magnifies a picture, and the most that it enlarges its pixels.
MOST_ZOOM, MOST_ENLARGED = 3, 1.7
# A large JPEG is decoded at less than its size, but at least this much larger than it is shown.
OVERSAMPLING = 1.5
# The smallest side at which a JPEG is decoded: that of the copy that is searched for faces.
SMALLEST_DRAFT = 640


@dataclass(frozen=True)
class Cover:
    pixels: Pixels
    """The cropped picture, premultiplied."""
    face: float = 0
    """In a close-up, the face's share of the width."""
    has_gaps: bool = False
    """Whether keeping the faces whole took the view past the photo's edge. The pixels are clear there."""
    notices: tuple[str, ...] = ()


@lru_cache(maxsize=2)
def covering(
    asset: Asset, font: Asset | None, size: Size, focus: Focus | None = (0.5, 0.5), close_up: bool = False
) -> Cover:
    """Return the picture's whole page, scaled and cropped to cover `size`. `font` is for an SVG's live text.

    `focus` is kept as near the middle as can be. Without one, the crop keeps the faces whole, or else keeps the top.
    `close_up` is for a circle, and lets it close in on a single face.
    """
    if not is_raster(asset.data):
        drawing = copy(_vector_drawing(asset, font))
        drawing.view = _view(np.array(drawing.page), size, focus)
        return Cover(drawing.render(size))

    from PIL import Image

    from iorender.artwork.bitmap.decode import decoding, open_image, straight_rgba

    with open_image(asset.data, asset.name) as image, decoding(asset.name):
        side = round(max(size) * (MOST_ZOOM if close_up else OVERSAMPLING))
        image.draft(None, (max(side, SMALLEST_DRAFT),) * 2)
        photo = Image.fromarray(straight_rgba(image))
    page = np.array(photo.size, np.float64)
    view = _view(page, size, focus)
    if focus is not None:
        return Cover(_cropped(photo, view, size))

    from iorender.artwork.faces import NoDetectorError, faces_in
    from iorender.artwork.portrait import close_up_of, view_of, with_whole_faces

    try:
        faces = faces_in(photo, profiles=close_up)
    except NoDetectorError as error:
        return Cover(_cropped(photo, view, size), notices=(str(error),))
    if not len(faces):
        return Cover(_cropped(photo, view, size))
    is_close_up = close_up and len(faces) == 1
    if is_close_up:
        view = close_up_of(faces[0], page, max(view[2] / MOST_ZOOM, size.width / MOST_ENLARGED))
    else:
        view = view_of(faces, page, view[2:])
    view = with_whole_faces(view, faces, page, is_round=close_up)
    has_gaps = bool(min(*view[:2], *(page - view[:2] - view[2:])) < -0.5)
    return Cover(_cropped(photo, view, size), float(faces[0, 2] / view[2]) if is_close_up else 0, has_gaps)


def aspect_of(asset: Asset, font: Asset | None) -> float:
    """Return the whole picture's width over its height."""
    if not is_raster(asset.data):
        width, height = _vector_drawing(asset, font).page
        return float(width / height)
    from iorender.artwork.bitmap.decode import open_image, upright_size

    with open_image(asset.data, asset.name) as image:
        width, height = upright_size(image)
    return float(width / height)


def enlargement(asset: Asset, size: Size) -> float:
    """Return the least factor by which a raster is enlarged, whichever way up it is; 0 for an SVG or PDF."""
    if not is_raster(asset.data):
        return 0
    from iorender.artwork.bitmap.decode import open_image

    with open_image(asset.data, asset.name) as image:
        return min(size) / min(image.size)


@lru_cache(maxsize=2)
def _vector_drawing(asset: Asset, font: Asset | None) -> "SvgDrawing | PdfDrawing":
    """Open an SVG or PDF. It is cached, as opening costs as much as drawing and each is drawn at several sizes."""
    if picture_format(asset.data) == "PDF":
        from iorender.artwork.pdf import PdfDrawing

        return PdfDrawing(asset)
    from iorender.artwork.svg.drawing import SvgDrawing

    return SvgDrawing(asset, font)


def _cropped(photo: "Image.Image", view: Floats, size: Size) -> Pixels:
    """Return that view of the photo at `size`, premultiplied, and clear where the view passes the photo's edge."""
    from PIL import Image

    area = np.array([view[:2], view[:2] + view[2:]]).clip(0, photo.size)
    left, top, right, bottom = np.rint((area - view[:2]) * size / view[2:]).astype(int).ravel().tolist()
    shown = max(1, right - left), max(1, bottom - top)
    pixels = premultiply(np.asarray(photo.resize(shown, Image.Resampling.LANCZOS, tuple(area.ravel().tolist()))))
    return Frame(size, (left, top), pixels).crop(size.box)


def _view(page: Floats, size: Size, focus: Focus | None) -> Floats:
    """Return the left, top, width and height of the part of the page that shows."""
    shown = np.minimum(np.array(size) * (page / size).min(), page)
    spare = page - shown
    corner = (spare[0] / 2, min(spare[1] / 4, HEADROOM * shown[1])) if focus is None else page * focus - shown / 2
    return np.array([*np.clip(corner, 0, spare), *shown])
