"""Making smooth gradients cheap for a lossless coder, by giving small squares one colour where nobody could tell."""

import numpy as np
from PIL import Image

from iorender.core.frame import Pixels, as_uint32, channels, difference

SIDES = (2, 4, 8)
LARGEST_SQUARE = SIDES[-1]


def smoothed(pixels: Pixels, tolerance: int, coarse: bool = False) -> Pixels:
    """Return the pixels with small aligned squares averaged, where no channel moves by more than `tolerance`.

    `coarse` is for a coder that pays dearly for each different step between pixels. Levels are rounded, most of all
    on edges, and may move by one more; but by one less in the largest squares, which are the first to show.
    """
    height, width = pixels.shape[:2]
    padded = np.pad(as_uint32(pixels), ((0, -height % LARGEST_SQUARE), (0, -width % LARGEST_SQUARE)), "edge")
    low = high = channels(padded)
    # As CMYK, the fourth channel is averaged like the others, where RGBA would be premultiplied.
    image = Image.frombuffer("CMYK", padded.shape[::-1], padded.copy(), "raw", "CMYK", 0, 1)
    limits = np.add(tolerance, (1, 1, -1) if coarse else (0, 0, 0))
    if coarse:
        padded = as_uint32(_rounded(low, 2 * (tolerance + 1)))
    for side, limit in zip(SIDES, limits.tolist(), strict=True):
        low, high = _halved(low, np.minimum), _halved(high, np.maximum)
        mean = np.asarray(image.reduce(side))
        if coarse:
            mean = channels(
                np.where(
                    as_uint32(low) == as_uint32(high), as_uint32(low), as_uint32(_rounded(mean, (tolerance + 1) // 2))
                )
            )
        close = np.maximum(difference(low, mean), difference(high, mean)) <= limit
        # Solid stays solid, and clear stays clear.
        close &= low[..., 3] == high[..., 3]
        squares = padded.reshape(len(mean), side, -1)
        np.copyto(squares, as_uint32(mean).repeat(side, axis=1)[:, None], where=close.repeat(side, axis=1)[:, None])
    return channels(padded[:height, :width].copy())


def _rounded(pixels: Pixels, step: int) -> Pixels:
    return np.array(Image.fromarray(pixels).point(3 * rounded_levels(step).tolist() + list(range(256))))


def rounded_levels(step: int) -> Pixels:
    """For each level, the nearest multiple of `step`."""
    return np.minimum((np.arange(256) + step // 2) // step * step, 255).astype(np.uint8)


def _halved(pixels: Pixels, choose: np.ufunc) -> Pixels:
    rows = as_uint32(choose(pixels[::2], pixels[1::2]))
    halved: Pixels = choose(channels(rows[:, ::2].copy()), channels(rows[:, 1::2].copy()))
    return halved
