"""How closely a vector file keeps to the frames, in its keyframes, numbers, curves and bitmaps."""

import base64
import io
import math
from typing import NamedTuple

import numpy as np
import PIL.Image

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
        return size, bitmap.transform @ Transform.translate(*bitmap.box[:2]) @ Transform.scale(
            width / size.width, height / size.height
        )

    def data_uri(self, bitmap: Image) -> str:
        """A PNG; or a JPEG, for a photo that it makes much smaller."""
        pixels, png, jpeg = straight_pixels(bitmap), io.BytesIO(), io.BytesIO()
        image = PIL.Image.fromarray(pixels).resize(self.stored(bitmap)[0], PIL.Image.Resampling.HAMMING)
        image.save(png, "PNG")
        if pixels[..., 3].min() == 255 and self.quality < 100:
            image.convert("RGB").save(jpeg, "JPEG", quality=min(95, self.quality + 10), subsampling=0)
        kind, file = ("jpeg", jpeg) if 0 < 3 * jpeg.tell() < png.tell() else ("png", png)
        return f"data:image/{kind};base64,{base64.b64encode(file.getvalue()).decode()}"
