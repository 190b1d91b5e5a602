"""Taking the metadata out of a PNG or JPEG before Pillow sees it.

Pillow refuses a whole picture over one oversized or damaged note, which browsers skip. The little that changes how
the picture looks is read here, and handed on under the keys of `Image.info`.
"""

import io
import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from iorender.artwork.bitmap.colour_spaces import (
    PRIMARIES,
    SRGB_PRIMARIES,
    TRANSFERS,
    ColourSpace,
    power,
    spans_colours,
)

Info = dict[str, Any]

PNG_PICTURE = (b"IHDR", b"PLTE", b"IDAT", b"IEND", b"acTL", b"fcTL", b"fdAT")
PNG_LOOKS = (b"tRNS", b"cICP", b"iCCP", b"sRGB", b"gAMA", b"cHRM", b"eXIf")
GREY, RGB, INDEXED = 0, 2, 3
LARGEST_PROFILE = 32_000_000
JPEG_MARKER = re.compile(rb"\xff([^\x00\xff\x01\xd0-\xd8])(..)", re.DOTALL)
APP0, APP1, APP2, APP14, COMMENT, START_OF_SCAN = 0xE0, 0xE1, 0xE2, 0xEE, 0xFE, 0xDA


def split_metadata(data: bytes) -> tuple[bytes, Info]:
    """Return the file with only its pixels, and what it said about them. Other formats come back as they are."""
    if data.startswith(b"\x89PNG"):
        return _split_png(data)
    return _split_jpeg(data) if data.startswith(b"\xff\xd8") else (data, {})


def _split_png(data: bytes) -> tuple[bytes, Info]:
    bare, looks, before_pixels = io.BytesIO(), dict[bytes, bytes](), True
    bare.write(data[:8])
    for name, chunk in _png_chunks(data):
        before_pixels &= name != b"IDAT"
        if name in PNG_PICTURE:
            bare.write(chunk)
        elif name in PNG_LOOKS and before_pixels and zlib.crc32(chunk[4:-4]) == int.from_bytes(chunk[-4:]):
            looks.setdefault(name, bytes(chunk[8:-4]))
    info = _png_colour(looks) | _png_transparency(looks.get(b"tRNS", b""), *data[24:26].ljust(2))
    return bare.getvalue(), info | {"exif": looks.get(b"eXIf", b"")}


def _png_chunks(data: bytes) -> Iterator[tuple[bytes, memoryview]]:
    at, name = 8, b""
    while at + 8 <= len(data) and name != b"IEND":
        length, name = struct.unpack_from(">I4s", data, at)
        yield name, memoryview(data)[at : at + length + 12]
        at += length + 12


def _png_colour(chunks: dict[bytes, bytes]) -> Info:
    """Return the colour space from the first that is usable of cICP, iCCP, sRGB, and gAMA with cHRM."""
    match tuple(chunks.get(b"cICP", b"")):
        case (primaries, transfer, 0, 1) if primaries in PRIMARIES and transfer in TRANSFERS:
            return {"colour_space": ColourSpace(PRIMARIES[primaries], TRANSFERS[transfer])}
    with suppress(zlib.error):
        packed = chunks.get(b"iCCP", b"").partition(b"\0")[2][1:]
        profile = zlib.decompressobj().decompress(packed, LARGEST_PROFILE)
        if profile[36:40] == b"acsp" and int.from_bytes(profile[:4]) <= len(profile):
            return {"icc_profile": profile}
    gamma = int.from_bytes(chunks[b"gAMA"]) / 1e5 if len(chunks.get(b"gAMA", b"")) == 4 else 0
    if b"sRGB" in chunks or not gamma:
        return {}
    if len(chunks.get(b"cHRM", b"")) == 32:
        points = tuple(value / 1e5 for value in struct.unpack(">8I", chunks[b"cHRM"]))
        return {"colour_space": ColourSpace(points, power(1 / gamma))} if spans_colours(points) else {}
    # Many programs write a gamma of 1/2.2 when they mean sRGB.
    return {} if abs(gamma * 2.2 - 1) < 0.05 else {"colour_space": ColourSpace(SRGB_PRIMARIES, power(1 / gamma))}


def _png_transparency(chunk: bytes, depth: int, colour_type: int) -> Info:
    """Return tRNS in the levels that Pillow decodes to: it widens low-bit grey, and narrows 16-bit colour."""
    if colour_type == INDEXED and 0 < len(chunk) <= 256:
        return {"transparency": chunk}
    if colour_type == GREY and len(chunk) >= 2 and depth:
        top = (1 << depth) - 1
        return {"transparency": (int.from_bytes(chunk[:2]) & top) * max(1, 255 // top)}
    if colour_type == RGB and len(chunk) >= 6:
        return {"transparency": tuple(chunk[0:6:2] if depth == 16 else chunk[1:6:2])}
    return {}


def _split_jpeg(data: bytes) -> tuple[bytes, Info]:
    kept, exif, profile_parts, at = [data[:2]], b"", [], 2
    while (found := JPEG_MARKER.search(data, at)) and (marker := found[1][0]) != START_OF_SCAN:
        at = found.start(2) + max(2, int.from_bytes(found[2]))
        body = data[found.end() : at]
        # These two say whether the channels are RGB, YCbCr or CMYK.
        names_channels = (marker, body[:5]) in ((APP0, b"JFIF\0"), (APP14, b"Adobe")) and len(body) >= 12
        if names_channels or not APP0 <= marker <= COMMENT:
            kept.append(data[found.start() : at])
        elif marker == APP1 and body.startswith(b"Exif\0"):
            exif = exif or body[6:]
        elif marker == APP2 and body.startswith(b"ICC_PROFILE\0"):
            profile_parts.append(body[12:])
    profile = b"".join(part[2:] for part in sorted(profile_parts))
    return b"".join([*kept, data[at:]]), {"exif": exif, "icc_profile": profile}
