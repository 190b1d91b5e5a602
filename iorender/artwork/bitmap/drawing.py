"""A raster logo, lifted off its backdrop if it has a plain one."""

from collections.abc import Sequence
from copy import copy

import cv2
import numpy as np

from iorender.artwork.bitmap.backdrop import find_backdrop, lift
from iorender.artwork.bitmap.decode import decoding, open_image, straight_rgba
from iorender.core.assets import Asset
from iorender.core.colour import BLACK, Colour
from iorender.core.errors import InputError
from iorender.core.frame import OPAQUE, Floats, Frame, Pixels, as_uint32, box_of, channels, premultiply
from iorender.core.geometry import NOWHERE, Box, Size

LONGEST_SIDE = 6000
# Some exporters leave opaque pictures a level or two short.
OPAQUE_ENOUGH = 250


class BitmapDrawing:
    takes_colour = False
    notices: Sequence[str] = ()

    def __init__(self, straight: Pixels, name: str, lossy: bool, as_tile: bool = False) -> None:
        """`straight` is RGBA that is not premultiplied, and `lossy` whether it may have compression noise."""
        opaque = straight[..., 3].min() >= OPAQUE_ENOUGH
        pixels = channels(as_uint32(straight) | OPAQUE) if opaque else premultiply(straight)
        if (shrink := LONGEST_SIDE / max(pixels.shape)) < 1:
            pixels = resized(pixels, Size(*(max(1, round(side * shrink)) for side in pixels.shape[1::-1])))
        self.backdrop = find_backdrop(pixels) if opaque and not as_tile else None
        if self.backdrop is not None:
            pixels = lift(pixels, self.backdrop, lossy)
        ink = box_of(pixels[..., 3] > 2)
        if ink.empty:
            raise InputError(f"{name} is wholly transparent; export it with its layers visible")
        self.pixels = np.ascontiguousarray(pixels[ink.within(NOWHERE)])
        self.aspect = ink.width / ink.height

    def render(self, size: Size, colour: Colour = BLACK) -> Pixels:
        return resized(self.pixels, size)

    def within(self, corners: Floats) -> "BitmapDrawing":
        """Return a copy cropped to two corners, which are in shares of its size and may lie outside it."""
        drawing, frame = copy(self), Frame.whole(self.pixels)
        window = Box.around(*(corners * frame.size).ravel())
        drawing.pixels = np.ascontiguousarray(frame.crop(window))
        drawing.aspect = window.width / window.height
        return drawing


def open_bitmap(asset: Asset, as_tile: bool) -> BitmapDrawing:
    with open_image(asset.data, asset.name) as image, decoding(asset.name):
        is_lossless = image.format in ("PNG", "ICO", "TIFF") and "jpeg" not in image.info.get("compression", "")
        image.draft(None, (LONGEST_SIDE // 2, LONGEST_SIDE // 2))
        straight = straight_rgba(image)
    return BitmapDrawing(straight, asset.name, not is_lossless, as_tile)


def resized(pixels: Pixels, size: Size) -> Pixels:
    if size.width <= pixels.shape[1]:
        return np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), np.uint8)
    larger = np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_CUBIC), np.uint8)
    # Cubics overshoot, and premultiplied colour may not pass its alpha.
    return np.minimum(larger, larger[..., 3:])
