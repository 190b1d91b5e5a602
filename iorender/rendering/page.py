"""The flat colour round an opaque picture of a logo, which passes treat as the page."""

from collections.abc import Iterable

import numpy as np

from iorender.core.colour import Colour
from iorender.core.frame import Frame, Pixels, as_uint32, channels, difference
from iorender.core.geometry import Size

# Compression leaves a flat colour up to this many levels off.
NOISE = 10
# The page makes up this share of every frame's border, and this share of its area, or it is only a photo's frame.
BORDER_SHARE, AREA_SHARE = 0.9, 0.25
# Less ink than this share of a frame is no artwork.
SPECK = 0.002


def find_page(frames: Iterable[Pixels]) -> Colour | None:
    """The colour that surrounds all of these frames, if one does and anything stands on it."""
    page, inked = None, False
    for pixels in frames:
        if min(pixels.shape[:2]) < 3:
            return None
        border = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
        if page is None:
            page = np.sort(border, axis=0)[len(border) // 2]
        bare = (difference(pixels[1::4, 1::4], page) <= NOISE).mean()
        if (difference(border, page) <= NOISE).mean() < BORDER_SHARE or bare < AREA_SHARE:
            return None
        inked |= bare < 1 - SPECK
    return Colour(*page.tolist()) if page is not None and inked else None


def lifted(pixels: Pixels, page: Colour) -> Frame:
    """Return the ink without the page's colour. Put back on the page, it is the same picture."""
    import cv2

    pixels, colour = np.ascontiguousarray(pixels), np.array(page, np.uint8)
    away, around = difference(pixels, colour), np.ones((3, 3), np.uint8)
    bare = away <= NOISE
    ink = as_uint32(pixels) * ~bare
    # A pixel beside the page is a blend of it with the strongest ink nearby.
    edge = np.nonzero(cv2.dilate(bare.view(np.uint8), around) > bare)
    alpha = (away[edge].astype(np.intp) * 255 // cv2.dilate(away, around)[edge])[:, None]
    ink[edge] = as_uint32((pixels[edge] - (255 - alpha) * colour // 255).clip(0, alpha).astype(np.uint8))
    return Frame(Size(*pixels.shape[1::-1]), (0, 0), channels(ink)).trimmed()
