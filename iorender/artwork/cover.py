"""A picture file, scaled and cropped to cover an area."""

from copy import copy
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from iorender.core.assets import Asset
from iorender.core.files import is_raster
from iorender.core.frame import Floats, Pixels, premultiply
from iorender.core.geometry import Size

if TYPE_CHECKING:
    from iorender.artwork.svg.drawing import SvgDrawing

Focus = tuple[float, float]
"""A point, as shares of the width and height."""
# The most that is cut from the top of a tall picture, as a share of what shows.
HEADROOM = 0.03
# The most that a close-up magnifies a picture, and the most that it enlarges its pixels.
MOST_ZOOM, MOST_ENLARGED = 3, 1.7
# A large JPEG is decoded at less than its size, but at least this much larger than it is shown.
OVERSAMPLING = 1.5


class Cover(NamedTuple):
    pixels: Pixels
    """Premultiplied."""
    face: float = 0
    """In a close-up, the face's share of the width."""


@lru_cache(maxsize=2)
def covering(
    asset: Asset, font: Asset | None, size: Size, focus: Focus | None = (0.5, 0.5), close_up: bool = False
) -> Cover:
    """The whole page counts, however little of it has ink. `font` is for an SVG's live text.

    `focus` is kept as near the middle as can be. Without one, the crop keeps the faces, or else the top.
    `close_up` lets it close in on a single face.
    """
    if not is_raster(asset.data):
        drawing = copy(_svg(asset, font))
        page = np.array(drawing.page)
        drawing.view = _view(page, size, focus)
        return Cover(drawing.render(size))

    from PIL import Image

    from iorender.artwork.bitmap.decode import decoding, open_image, straight_rgba

    with open_image(asset.data, asset.name) as image, decoding(asset.name):
        side = round(max(size) * (MOST_ZOOM if close_up else OVERSAMPLING))
        image.draft(None, (side, side))
        upright = Image.fromarray(straight_rgba(image))
    page = np.array(upright.size, np.float64)
    view, face = _view(page, size, focus), 0.0
    if focus is None:
        from iorender.artwork.portrait import close_up_of, faces_in, view_of

        if len(faces := faces_in(upright, profiles=close_up)) == 1 and close_up:
            view = close_up_of(faces[0], upright, max(view[2] / MOST_ZOOM, size.width / MOST_ENLARGED))
            face = float(faces[0, 2] / view[2])
        elif len(faces):
            view = view_of(faces, page, view[2:])
    wanted = np.array([view[:2], view[:2] + view[2:]])
    area = wanted.clip(0, page)
    (left, top), (right, _) = np.rint(np.abs(wanted - area) * size / view[2:]).astype(int).tolist()
    within = size.width - left - right, size.height - top
    pixels = premultiply(np.asarray(upright.resize(within, Image.Resampling.LANCZOS, tuple(area.ravel().tolist()))))
    if within == size:
        return Cover(pixels, face)
    from iorender.artwork.portrait import continued

    return Cover(continued(pixels, left, top, right), face)


def enlargement(asset: Asset, size: Size) -> float:
    """At least how many times larger than itself a raster comes out, whichever way up it is; 0 for an SVG."""
    if not is_raster(asset.data):
        return 0
    from iorender.artwork.bitmap.decode import open_image

    with open_image(asset.data, asset.name) as image:
        return min(size) / min(image.size)


@lru_cache(maxsize=2)
def _svg(asset: Asset, font: Asset | None) -> "SvgDrawing":
    """Opening one costs as much as drawing it, and each is drawn at several sizes."""
    from iorender.artwork.svg.drawing import SvgDrawing

    return SvgDrawing(asset, font)


def _view(page: Floats, size: Size, focus: Focus | None) -> Floats:
    """The left, top, width and height of what shows."""
    shown = np.minimum(np.array(size) * (page / size).min(), page)
    spare = page - shown
    corner = (spare[0] / 2, min(spare[1] / 4, HEADROOM * shown[1])) if focus is None else page * focus - shown / 2
    return np.array([*np.clip(corner, 0, spare), *shown])
