"""Animated WebP, streamed: Pillow compresses each changed rectangle, and we link them up."""

import io
import struct
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from iorender.config.options import DEFAULT_QUALITY
from iorender.core.frame import Pixels
from iorender.formats.changes import SHORTEST_MILLISECONDS, changes
from iorender.formats.clip import Clip
from iorender.formats.format import Encoding, Format, Knobs, image_knobs
from iorender.formats.reduction import Reduction
from iorender.formats.smoothing import smoothed

ANIMATED, HAS_ALPHA, REPLACES = 0x02, 0x10, 0x02
# Sharp edges and true colours are worth up to this many times the bytes.
PRICE_OF_LOSSLESS = 2.5
# Lossy frames are cut along its blocks, well clear of the ink, so that their seams do not show.
BLOCK, RIM = 16, 6


class Coder(NamedTuple):
    """libwebp's settings. For the lossless coder, `quality` is effort."""

    lossless: bool
    quality: int
    method: int


# The least effort at which it keeps a cache of recent colours. More costs time and saves little.
LOSSLESS = Coder(True, 26, 1)
# On rich artwork, this takes an eighth of the time. From so many pixels and frames, its file still beats a GIF.
HURRIED, HURRIED_PIXELS, HURRIED_FRAMES = Coder(True, 100, 0), 1280 * 720, 60


class Webp(Format):
    max_fps = 1000 // SHORTEST_MILLISECONDS
    reads = frozenset({"plays"})

    def knobs(self, clip: Clip) -> Knobs:
        # Rich artwork is coded lossily below the default quality, which a palette would not better.
        return image_knobs(clip, colours=not Reduction(clip, DEFAULT_QUALITY, None).rich)

    def write(self, clip: Clip, path: Path, encoding: Encoding) -> None:
        reduction = Reduction(clip, encoding.quality, encoding.max_colours)
        lossy = _lossy_quality(clip, reduction, encoding.quality)
        if lossy is None:
            hurried = _is_hurried(clip, reduction, encoding)
            # Offsets are stored halved, so even lossless frames keep to a grid.
            frames, coder = reduction.changes(2, coarse=hurried), HURRIED if hurried else LOSSLESS
        else:
            frames, coder = changes(clip.timed(1000), SHORTEST_MILLISECONDS, BLOCK, RIM), Coder(False, lossy, 2)
        has_alpha = reduction.needs_alpha if lossy is None else clip.transparent
        with path.open("wb") as file:
            canvas = bytes([ANIMATED | HAS_ALPHA * has_alpha, 0, 0, 0]) + _uint24(*(side - 1 for side in clip.size))
            file.write(b"RIFF\0\0\0\0WEBP" + _chunk(b"VP8X", canvas))
            file.write(_chunk(b"ANIM", struct.pack("<IH", 0, encoding.plays or 0)))
            for box, now, delay, blends in frames:
                place = _uint24(box.left // 2, box.top // 2, box.width - 1, box.height - 1, delay)
                file.write(_chunk(b"ANMF", place + bytes([0 if blends else REPLACES]) + _bitstream(now, coder)))
            length = file.tell() - 8
            file.seek(4)
            file.write(struct.pack("<I", length))


def _lossy_quality(clip: Clip, reduction: Reduction, quality: int) -> int | None:
    """libwebp's setting, or None for its lossless coder, which does better on all but photographic frames."""
    if reduction.exact or not reduction.rich:
        return None
    lossy = round(np.interp(quality, [1, DEFAULT_QUALITY, 100], [1, 90, 100]))
    picture = clip.middle_sample()
    patch = picture.crop(clip.bounds or picture.box)
    sharp = len(_bitstream(smoothed(patch, reduction.tolerance), LOSSLESS))
    rough = len(_bitstream(patch, Coder(False, lossy, 2)))
    return None if sharp <= rough * (PRICE_OF_LOSSLESS if quality >= DEFAULT_QUALITY else 1) else lossy


def _is_hurried(clip: Clip, reduction: Reduction, encoding: Encoding) -> bool:
    """Whether to use the fast coder. It is judged at the default quality, so that a lower one is never larger."""
    is_small = clip.size.width * clip.size.height < HURRIED_PIXELS or clip.count < HURRIED_FRAMES
    if is_small or clip.transparent or clip.backdrop is not None:
        return False
    usual = reduction if encoding.quality == DEFAULT_QUALITY else Reduction(clip, DEFAULT_QUALITY, encoding.max_colours)
    return usual.rich


def _bitstream(pixels: Pixels, coder: Coder) -> bytes:
    """The chunks of a still, less its header."""
    still = io.BytesIO()
    Image.fromarray(pixels).save(still, "WEBP", **coder._asdict())
    chunks = still.getvalue()[12:]
    return chunks[18:] if chunks.startswith(b"VP8X") else chunks


def _uint24(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)


def _chunk(name: bytes, data: bytes) -> bytes:
    return name + struct.pack("<I", len(data)) + data + b"\0" * (len(data) % 2)
