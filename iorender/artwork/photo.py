"""A raster logo, lifted off its backdrop if it has a plain one."""

import cv2
import numpy as np
from numpy.typing import NDArray

from iorender.assets import Asset
from iorender.colour import BLACK, Colour
from iorender.errors import InputError
from iorender.frame import Pixels, box_of, premultiply
from iorender.geometry import NOWHERE, Size
from iorender.raster import decoding, open_image, straight_rgba

LONGEST_SIDE = 6000
# What differs from the backdrop by more than this is ink for certain.
PLAIN_INK = 40
# What JPEG and WebP may add to a flat area.
LOSSY_NOISE = 10
EVEN_SHARE = 0.9


class Photo:
    def __init__(self, asset: Asset) -> None:
        with open_image(asset.data, asset.name) as image, decoding(asset.name):
            lossy = image.format != "PNG"
            image.draft(None, (LONGEST_SIDE // 2, LONGEST_SIDE // 2))
            straight = straight_rgba(image)
        opaque = straight[..., 3].min() == 255
        pixels = straight if opaque else premultiply(straight)
        if (shrink := LONGEST_SIDE / max(pixels.shape)) < 1:
            pixels = resized(pixels, Size(*(max(1, round(side * shrink)) for side in pixels.shape[1::-1])))
        self.backdrop: Colour | None = None
        if opaque:
            self.backdrop, pixels = _lifted(pixels, lossy)
        ink = box_of(pixels[..., 3] > 1)
        if ink.empty:
            raise InputError(f"{asset.name} is wholly transparent; export it with its layers visible")
        self.pixels = np.ascontiguousarray(pixels[ink.within(NOWHERE)])
        self.aspect = ink.width / ink.height

    def render(self, size: Size, colour: Colour = BLACK) -> Pixels:
        return resized(self.pixels, size)


def resized(pixels: Pixels, size: Size) -> Pixels:
    if size.width <= pixels.shape[1]:
        return np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), np.uint8)
    larger = np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_CUBIC), np.uint8)
    # Cubics overshoot, and premultiplied colour may not pass its alpha.
    return np.minimum(larger, larger[..., 3:])


def _lifted(pixels: Pixels, lossy: bool) -> tuple[Colour | None, Pixels]:
    """The backdrop and the ink alone, which laid on it gives the picture back. A photo or a tile stays whole."""
    border = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    backdrop = np.median(border, axis=0).astype(np.uint8)
    gaps = np.maximum(pixels, backdrop) - np.minimum(pixels, backdrop)
    unlike = np.maximum(np.maximum(gaps[..., 0], gaps[..., 1]), gaps[..., 2])
    around = np.abs(border.astype(np.int16) - backdrop).max(axis=1)
    even = around <= LOSSY_NOISE
    # A logo cropped tight touches its border, but white paper still shows in the corners.
    on_paper = backdrop[:3].min() > 240 and unlike[:: len(unlike) - 1 or 1, :: unlike.shape[1] - 1 or 1].min() <= 2
    if even.mean() < (0.5 if on_paper else EVEN_SHARE) or unlike.max() <= LOSSY_NOISE:
        return None, pixels

    noise = LOSSY_NOISE if lossy else min(LOSSY_NOISE, 2 * int(np.quantile(around[even], 0.9)))
    edge = 2 + max(unlike.shape) // 1500
    # Faint specks are compression's; faint areas are the logo's.
    areas = cv2.morphologyEx((unlike > noise).view(np.uint8), cv2.MORPH_OPEN, _square(1 + lossy)) > 0
    ink = (areas | (_spread((unlike > PLAIN_INK).view(np.uint8), 1) > 0)) & (unlike > noise)
    # An edge pixel is as opaque as it is far along from the backdrop to the fullest ink beside it.
    rim = ink & (_spread((~ink).view(np.uint8), edge) > 0)
    cover = (unlike[rim] / _spread(unlike, edge)[rim])[:, None]
    lifted = pixels * ink[..., None]
    lifted[rim] = np.rint((pixels[rim] - (1 - cover) * backdrop).clip(0, 255 * cover))
    return Colour(*backdrop.tolist()), lifted


def _square(radius: int) -> NDArray[np.uint8]:
    return np.ones((2 * radius + 1, 2 * radius + 1), np.uint8)


def _spread(values: NDArray[np.uint8], radius: int) -> NDArray[np.uint8]:
    return np.asarray(cv2.dilate(values, _square(radius)), np.uint8)
