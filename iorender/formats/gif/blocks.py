"""The bytes of a GIF file."""

import struct
from dataclasses import dataclass

import numpy as np
from PIL import Image

from iorender.core.frame import PackedPixels, channels
from iorender.core.geometry import Box, Size
from iorender.formats.colour_lookup import CLEAR, Entries

LEAVE_IN_PLACE, RESTORE_TO_CLEAR = 1, 2
LONGEST_DELAY = 0xFFFF
TRAILER = b";"


@dataclass(frozen=True)
class Stamp:
    """A rectangle of palette entries."""

    box: Box
    entries: Entries

    def enlarged(self, block: int, size: Size) -> "Stamp":
        if block == 1:
            return self
        whole = Box(*(edge * block for edge in self.box))
        box = whole.intersection(size.box)
        return Stamp(box, self.entries.repeat(block, axis=1).repeat(block, axis=0)[box.within(whole)])


BLANK = Stamp(Box(0, 0, 1, 1), np.full((1, 1), CLEAR, np.uint8))


def header(size: Size, palette: PackedPixels, plays: int | None) -> bytes:
    screen = b"GIF89a" + struct.pack("<HHBBB", *size, 0xF0 | _bits(palette) - 1, CLEAR, 0) + _table(palette)
    if plays == 1:
        return screen
    # The count is of repeats after the first play, and 0 is forever.
    return screen + b"!\xff\x0bNETSCAPE2.0" + struct.pack("<BBHB", 3, 1, (plays or 1) - 1, 0)


def control(delay: int, disposal: int, see_through: bool) -> bytes:
    return b"!\xf9" + struct.pack("<BBHBB", 4, disposal << 2 | see_through, delay, CLEAR, 0)


def image(stamp: Stamp, palette: PackedPixels, own_table: bool) -> bytes:
    box, bits = stamp.box, max(2, _bits(palette))
    flags = 0x80 | _bits(palette) - 1 if own_table else 0
    entries = Image.frombuffer("L", (box.width, box.height), np.ascontiguousarray(stamp.entries), "raw", "L", 0, 1)
    return b"".join(
        [
            b"," + struct.pack("<HHHHB", box.left, box.top, box.width, box.height, flags),
            _table(palette) if own_table else b"",
            bytes([bits]) + entries.tobytes("gif", "L", bits, 0) + b"\0",
        ]
    )


def _bits(palette: PackedPixels) -> int:
    return max(1, (len(palette) - 1).bit_length())


def _table(palette: PackedPixels) -> bytes:
    return channels(palette)[:, :3].tobytes().ljust(3 << _bits(palette), b"\0")
