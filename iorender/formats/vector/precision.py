"""How closely a vector file keeps to the frames, in its keyframes, numbers, curves and bitmaps."""

import base64
import io
import math
from typing import NamedTuple

import numpy as np
import PIL.Image
import PIL.ImageFilter

from iorender.config.options import DEFAULT_QUALITY
from iorender.core.frame import Floats
from iorender.core.geometry import Size
from iorender.core.nodes import Image, Transform
from iorender.formats.vector.tiles import straight_pixels

# In pixels, at the default quality. It doubles for each so many steps of quality below that.
TOLERANCE, DOUBLING = 0.1, 16
MOST_DOUBLINGS = 3.5
# A smaller canvas is likely to be shown enlarged, so it gets a tolerance in proportion.
FULL_SIDE = 400
# Below this quality, bitmaps are stored smaller, down to this share of their width.
UNSEEN_QUALITY, LEAST_RESOLUTION = 60, 0.3
JPEG_BLOCK = 8


class Precision(NamedTuple):
    tolerance: float
    quality: int

    @staticmethod
    def of(size: Size, quality: int) -> "Precision":
        doublings = min(MOST_DOUBLINGS, (DEFAULT_QUALITY - quality) / DOUBLING)
        return Precision(TOLERANCE * min(1, max(size) / FULL_SIDE) * 2**doublings, quality)

    def digits(self, moves: bool) -> int:
        """The decimals of an outline's points. One that holds still is looked at more closely."""
        allowed = self.tolerance * (1 if moves else 0.25)
        return 0 if allowed >= 0.5 else 1 if allowed >= 0.05 else 2

    def straight_segments(self, chains: Floats) -> list[bool]:
        """Which segments of a contour can be written as lines. `chains` is the contour at each of its keyframes."""
        points = chains[..., 0] + 1j * chains[..., 1]
        start, along = points[:, :-1:3], points[:, 3::3] - points[:, :-1:3]
        controls = np.array([points[:, 1::3], points[:, 2::3]]) - start
        nearest = (controls * along.conj()).real / np.maximum(np.abs(along) ** 2, 1e-12)
        bend = np.abs(controls - nearest.clip(0, 1) * along).max(axis=(0, 1))
        straight: list[bool] = (bend <= self.tolerance * (1 if len(chains) > 1 else 0.05)).tolist()
        return straight

    def stored(self, bitmap: Image) -> tuple[Size, Transform]:
        """The size at which a bitmap is stored, and the transform of an image of that size."""
        width, height = bitmap.box.size
        share = np.interp(self.quality, [1, UNSEEN_QUALITY], [LEAST_RESOLUTION, 1])
        size = Size(math.ceil(width * share), math.ceil(height * share))
        stretch = Transform.scale(width / size.width, height / size.height)
        return size, bitmap.transform @ Transform.translate(*bitmap.box[:2]) @ stretch

    def data_uri(self, bitmap: Image) -> str:
        """Return a bitmap as a PNG, or as a JPEG if it is opaque and that is much smaller."""
        return self.data_uris(bitmap, may_mask=False)[0]

    def data_uris(self, bitmap: Image, may_mask: bool) -> list[str]:
        """Return the bitmap's `data_uri`; or, for a photo cut to a shape, a JPEG and then the PNG that masks it."""
        pixels, size = straight_pixels(bitmap), self.stored(bitmap)[0]
        image = PIL.Image.fromarray(pixels).resize(size, PIL.Image.Resampling.HAMMING)
        png, lossy = _data_uri(image, "png"), []
        is_opaque = pixels[..., 3].min() == 255
        is_cut_out = may_mask and bitmap.is_photo and not is_opaque
        if self.quality < 100 and (is_opaque or is_cut_out):
            colours = _bled(image) if is_cut_out else image.convert("RGB")
            lossy.append(_data_uri(colours, "jpeg", quality=min(95, self.quality + 10), subsampling=0))
            if is_cut_out:
                lossy.append(_data_uri(PIL.Image.merge("LA", [PIL.Image.new("L", size, 255), image.split()[3]]), "png"))
        return lossy if 0 < (2 if bitmap.is_photo else 3) * sum(map(len, lossy)) < len(png) else [png]


def _bled(image: PIL.Image.Image) -> PIL.Image.Image:
    """Return its colours, spread into what is clear, as a JPEG would darken the edge beside black."""
    colours = image.convert("RGB")
    spread = image.convert("RGBa").filter(PIL.ImageFilter.BoxBlur(JPEG_BLOCK)).convert("RGBA").convert("RGB")
    return PIL.Image.composite(colours, spread, image.split()[3].point([0] + [255] * 255))


def _data_uri(image: PIL.Image.Image, kind: str, **settings: int) -> str:
    image.save(file := io.BytesIO(), kind, **settings)
    return f"data:image/{kind};base64,{base64.b64encode(file.getvalue()).decode()}"
