"""HEIC and AVIF, which share a container and its way of naming a colour space."""

import io
import re

from PIL import Image

from iorender.artwork.bitmap.colour_spaces import PRIMARIES, SRGB_PRIMARIES, TRANSFERS, ColourSpace
from iorender.core.oklab import linear_light

# Browsers show a still that names one of the television curves as if it named sRGB's.
TELEVISION_CURVES = (1, 6, 14, 15)


def open_heic(data: bytes) -> Image.Image:
    """Open the file's primary image, upright."""
    from pillow_heif import HeifImageFile

    image: Image.Image = HeifImageFile(io.BytesIO(data))  # type: ignore[no-untyped-call]
    if codes := image.info.get("nclx_profile"):
        _set_colour_space(image, codes["color_primaries"], codes["transfer_characteristics"])
    return image


def open_avif(data: bytes) -> Image.Image:
    image = Image.open(io.BytesIO(data), formats=["AVIF"])
    # Pillow reports only an ICC profile. The primary image's colour box comes first.
    if box := re.search(rb"colrnclx(..)(..)", data, re.DOTALL):
        _set_colour_space(image, *map(int.from_bytes, box.groups()))
    return image


def _set_colour_space(image: Image.Image, primaries: int, transfer: int) -> None:
    """Note the space that H.273 code points name, unless there is an ICC profile. An unknown code means sRGB."""
    curve = linear_light if transfer in TELEVISION_CURVES else TRANSFERS.get(transfer, linear_light)
    space = ColourSpace(PRIMARIES.get(primaries, SRGB_PRIMARIES), curve)
    if space != (SRGB_PRIMARIES, linear_light) and not image.info.get("icc_profile"):
        image.info["colour_space"] = space
