"""A GIF's frames, put together as browsers do.

Pillow fills what no frame covers, and what a frame clears, with a colour of the palette; browsers leave it clear.
So Pillow only decompresses each frame here.
"""

import io
import struct
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

import numpy as np
from PIL import Image

from iorender.core.frame import OPAQUE, PackedPixels, Pixels, as_uint32, channels
from iorender.core.geometry import Box, Size

RESTORE_TO_CLEAR, RESTORE_TO_PREVIOUS = 2, (3, 4)
LOOP_EXTENSIONS = (b"\x0bNETSCAPE2.0\x03\x01", b"\x0bANIMEXTS1.0\x03\x01")


class Control(NamedTuple):
    """What a graphic control extension says about the next frame."""

    milliseconds: int = 0
    disposal: int = 0
    clear_entry: int | None = None


class StoredFrame(NamedTuple):
    box: Box
    control: Control
    interlaced: bool
    palette_at: slice
    pixels_at: slice
    """Both are places in the file."""


class Gif:
    """The layout of a GIF, read without decoding it. Raises EOFError if it has no whole frame."""

    def __init__(self, file: BinaryIO) -> None:
        self.stored: list[StoredFrame] = []
        self.repeats: int | None = None
        """How often it plays again after the first time; 0 is forever."""
        self.cut_short = False
        width, height, flags = struct.unpack("<6xHHB2x", _take(file, 13))
        try:
            self._scan(file, _palette_place(file, flags))
        except EOFError:
            self.cut_short = True
        if not self.stored:
            raise EOFError("it has no whole frame")
        # The first frame may enlarge the canvas. Later ones are cropped to it.
        self.size = Size(max(width, self.stored[0].box.right, 1), max(height, self.stored[0].box.bottom, 1))

    @property
    def most_pixels(self) -> int:
        """The area of the canvas, or of a frame that is larger."""
        return max(box.width * box.height for box in (self.size.box, *(frame.box for frame in self.stored)))

    def frames(self, file: BinaryIO) -> Iterator[Pixels]:
        """Yield the whole canvas in straight RGBA, after each frame."""
        canvas = np.zeros(self.size[::-1], np.uint32)
        for frame in self.stored:
            before, canvas = canvas, canvas.copy()
            box = frame.box.intersection(self.size.box)
            area = box.within(self.size.box)
            if not box.empty:
                ink = _decoded(file, frame)[box.within(frame.box)]
                np.copyto(canvas[area], ink, where=ink >= OPAQUE)
            yield channels(canvas)
            if frame.control.disposal in RESTORE_TO_PREVIOUS:
                canvas = before
            elif frame.control.disposal == RESTORE_TO_CLEAR and not box.empty:
                canvas = canvas.copy()
                canvas[area] = 0

    def _scan(self, file: BinaryIO, shared_palette: slice) -> None:
        control = Control()
        while (introducer := file.read(1)) not in (b";", b""):
            if introducer == b"!":
                label, start = _take(file, 1), file.tell()
                opening = file.read(16).ljust(16, b"\0")
                file.seek(start)
                _skip_blocks(file)
                if label == b"\xf9":
                    flags, delay, entry = struct.unpack_from("<xBHB", opening)
                    control = Control(delay * 10, flags >> 2 & 7, entry if flags & 1 else None)
                elif label == b"\xff" and opening.startswith(LOOP_EXTENSIONS):
                    self.repeats = int.from_bytes(opening[14:], "little")
            elif introducer == b",":
                left, top, width, height, flags = struct.unpack("<4HB", _take(file, 9))
                palette = _palette_place(file, flags) if flags & 0x80 else shared_palette
                start = file.tell()
                _take(file, 1)
                _skip_blocks(file)
                box = Box(left, top, left + width, top + height)
                self.stored.append(StoredFrame(box, control, bool(flags & 0x40), palette, slice(start, file.tell())))
                control = Control()


def _decoded(file: BinaryIO, frame: StoredFrame) -> PackedPixels:
    palette = np.full((256, 4), (0, 0, 0, 255), np.uint8)
    colours = np.frombuffer(_read(file, frame.palette_at), np.uint8).reshape(-1, 3)
    palette[: len(colours), :3] = colours
    if frame.control.clear_entry is not None:
        palette[frame.control.clear_entry] = 0
    data, size = _read(file, frame.pixels_at), (frame.box.width, frame.box.height)
    entries = Image.frombytes("P", size, data[1:], "gif", data[0], frame.interlaced, -1)
    return as_uint32(palette).take(np.asarray(entries))


def _palette_place(file: BinaryIO, flags: int) -> slice:
    start = file.tell()
    return slice(start, file.seek(6 << (flags & 7) if flags & 0x80 else 0, io.SEEK_CUR))


def _skip_blocks(file: BinaryIO) -> None:
    while length := _take(file, 1)[0]:
        file.seek(length, io.SEEK_CUR)


def _read(file: BinaryIO, place: slice) -> bytes:
    file.seek(place.start)
    return _take(file, place.stop - place.start)


def _take(file: BinaryIO, count: int) -> bytes:
    if len(data := file.read(count)) < count:
        raise EOFError("it is cut short")
    return data
