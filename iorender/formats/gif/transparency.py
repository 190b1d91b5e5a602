"""GIF's pixels are either clear or solid."""

import numpy as np

from iorender.core.colour import TRANSPARENT, WHITE, Colour
from iorender.core.coverage import see_through_areas, solid_cells
from iorender.core.frame import OPAQUE, Frame, PackedPixels, Picture, as_uint32, channels, premultiply

# With a matte even faint edge pixels are kept, already blended with the page.
FAINTEST_MATTED = 16
THINNEST_LINE = 20
FAINTEST_AREA = 40


def cut_out(picture: Picture, matte: Colour | None) -> Picture:
    """Return the picture with 1-bit alpha. Without a matte, edges keep the ink's own colour, so there is no halo."""
    alpha, background = picture.patch[..., 3], picture.background
    if matte is not None:
        page = matte._replace(alpha=255)
        solid, kept = _on(picture, page), alpha >= FAINTEST_MATTED
        outside = page.mixed(background, background.alpha / 255) if background.alpha >= FAINTEST_MATTED else None
    else:
        solid, kept = as_uint32(picture.patch), solid_cells(alpha, THINNEST_LINE)
        outside = background if background.alpha >= 128 else None
        # A logo's translucent shapes are neither dropped nor darkened, but shown as on white.
        if not background.alpha and (areas := see_through_areas(alpha, FAINTEST_AREA)).any():
            solid, kept = np.where(areas, _on(picture, WHITE), solid), kept | areas
    patch = channels(np.where(kept, solid | OPAQUE, np.uint32(0)))
    return Picture(picture.size, picture.origin, patch, outside._replace(alpha=255) if outside else TRANSPARENT)


def _on(picture: Picture, page: Colour) -> PackedPixels:
    return as_uint32(Frame(picture.size, picture.origin, premultiply(picture.patch)).on(page).patch)
