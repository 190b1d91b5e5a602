"""Opening users' raster images: upright, in sRGB and within the size limit."""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from iorender.artwork.bitmap.colour_spaces import from_profile, from_space
from iorender.artwork.bitmap.gif import Gif
from iorender.artwork.bitmap.heif import open_avif, open_heic
from iorender.artwork.bitmap.metadata import Info, split_metadata
from iorender.core.errors import InputError
from iorender.core.files import picture_format
from iorender.core.frame import Pixels
from iorender.core.geometry import Size

MOST_PIXELS = 100_000_000
START_OF_SCAN, END_OF_IMAGE = b"\xff\xda", b"\xff\xd9"
# What makes each EXIF orientation upright.
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
SIDEWAYS = (5, 6, 7, 8)


@contextmanager
def decoding(name: str) -> Iterator[None]:
    """Turn Pillow's many ways of failing into one message."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    except Image.DecompressionBombError:
        raise _too_large(name) from None
    except UnidentifiedImageError:
        raise InputError(f"{name} is damaged, or of a kind that cannot be read; export it as PNG or JPEG") from None
    except (OSError, ValueError, SyntaxError, EOFError, LookupError, RuntimeError, TypeError, struct.error) as error:
        raise InputError(f"{name} is damaged ({str(error).strip()}); export it again") from None


def open_image(data: bytes, name: str) -> Image.Image:
    """Open an image, with its pixels still to be decoded. Of a GIF, return the first frame."""
    if data.startswith(b"GIF8"):
        file = io.BytesIO(data)
        with decoding(name):
            return Image.fromarray(next(open_gif(file, name).frames(file)))
    return open_bare(*split_metadata(data), name)


def open_bare(bare: bytes, info: Info, name: str) -> Image.Image:
    """Open an image from the two halves that `split_metadata` gives. Only its header is read."""
    with decoding(name):
        image = _open_header(bare)
        if image.width * image.height > MOST_PIXELS:
            raise _too_large(name)
        if image.format == "JPEG" and bare.rfind(END_OF_IMAGE) < bare.find(START_OF_SCAN):
            image = _open_unended_jpeg(bare)
        if image.format == "TIFF":
            _require_finished_tiff(image, name)
    image.info.update(info)
    return image


def _open_header(data: bytes) -> Image.Image:
    kind = picture_format(data)
    if kind in ("HEIC", "AVIF"):
        return open_heic(data) if kind == "HEIC" else open_avif(data)
    # Naming them keeps Pillow from handing a file to an outside program, as it does EPS.
    return Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP", "TIFF", "ICO"))


def _open_unended_jpeg(data: bytes) -> Image.Image:
    """Open a JPEG that lacks only its end marker. One that is cut short would change with what follows it."""
    first, second = (_open_header(data + filler * 64 + END_OF_IMAGE).tobytes() for filler in (b"\0", b"\xaa"))
    if first != second:
        raise EOFError("it is cut short")
    return _open_header(data + END_OF_IMAGE)


def _require_finished_tiff(image: Image.Image, name: str) -> None:
    tags = image.getexif()
    # A camera's raw file is a TIFF whose first image is a thumbnail.
    if ExifTags.Base.DNGVersion in tags or tags.get(ExifTags.Base.NewSubfileType, 0) & 1:
        raise InputError(f"{name} is a camera's raw file; export it as JPEG")
    if image.mode in ("I", "F"):
        raise InputError(f"{name} has 32-bit or signed samples; export it with 8 or 16 bits a channel")


def open_gif(file: BinaryIO, name: str) -> Gif:
    with decoding(name):
        gif = Gif(file)
    if gif.most_pixels > MOST_PIXELS:
        raise _too_large(name)
    return gif


def upright_size(image: Image.Image) -> Size:
    return Size(*image.size[:: -1 if _orientation(image) in SIDEWAYS else 1])


def straight_rgba(image: Image.Image) -> Pixels:
    """Return the current frame as a browser would show it."""
    profile, space = image.info.get("icc_profile"), image.info.get("colour_space")
    if (turn := TURNS.get(_orientation(image))) is not None:
        image = image.transpose(turn)
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit grey to white rather than scale it.
        levels = np.asarray(image)
        clear = levels == image.info.get("transparency", -1)
        image = Image.fromarray(np.dstack([levels >> 8, ~clear * 255]).astype(np.uint8))
    rgba = image.convert("RGBA")
    if profile and (srgb := from_profile(image, profile)) is not None:
        srgb.putalpha(rgba.getchannel("A"))
        rgba = srgb
    return from_space(np.asarray(rgba), space) if space else np.asarray(rgba)


def _orientation(image: Image.Image) -> int:
    """Return EXIF's orientation, or 1. Browsers ignore the one in XMP, which Pillow's own `getexif` would add."""
    exif = Image.Exif()
    try:
        with warnings.catch_warnings(action="ignore"):
            exif.load(image.info.get("exif", b""))
            return int(exif.get(ExifTags.Base.Orientation, 1))
    except Exception:  # Pillow lets through whatever its parsing of damaged EXIF happens to raise
        return 1


def _too_large(name: str) -> InputError:
    return InputError(f"{name} is past the limit of {MOST_PIXELS // 10**6} megapixels; scale it down")
