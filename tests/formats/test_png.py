import io

import numpy as np
import pytest
from PIL import Image

from iorender.core.colour import PAPER
from iorender.core.frame import Picture
from iorender.core.geometry import Size
from iorender.formats import png_coding
from iorender.formats.png import png_bytes


def picture_of(pixels):
    return Picture(Size(*pixels.shape[1::-1]), (0, 0), np.ascontiguousarray(pixels), PAPER)


def noise(height, width):
    return np.random.default_rng(0).integers(0, 256, (height, width, 4), np.uint8)


@pytest.mark.parametrize("kind", ["UNFILTERED", "LESS_LEFT", "LESS_ABOVE", "PAETH"])
@pytest.mark.parametrize("transparent", [False, True])
def test_every_filter_gives_the_pixels_back(monkeypatch, kind, transparent):
    monkeypatch.setattr(png_coding, "_best_filter", lambda *_: getattr(png_coding, kind))
    # Few levels make ties between a pixel's neighbours.
    for pixels in (noise(1, 1), noise(9, 31).repeat([1, 3, 1] * 3, axis=0), noise(20, 20) // 64 * 85):
        image = Image.open(io.BytesIO(png_bytes(picture_of(pixels), transparent)))
        assert np.array_equal(image, pixels if transparent else pixels[..., :3])


@pytest.mark.parametrize("resample", [Image.Resampling.NEAREST, Image.Resampling.BICUBIC])
def test_flat_and_smooth_pictures_are_about_as_small_as_pillow_makes_them(resample):
    image, theirs = Image.fromarray(noise(6, 8)[..., :3]).resize((240, 180), resample), io.BytesIO()
    image.save(theirs, "PNG")
    assert len(png_bytes(picture_of(np.asarray(image.convert("RGBA"))), False)) < 1.1 * theirs.tell()
