"""Animated PNG, streamed: indexed if all its frames have 256 colours between them, and else true colour."""

import shutil
import struct
import tempfile
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray

from iorender.core.frame import PackedPixels, Pixels, as_uint32, channels
from iorender.core.palette import run_lengths
from iorender.formats.changes import SHORTEST_MILLISECONDS, Change
from iorender.formats.clip import Clip
from iorender.formats.format import Encoding, Format, Knobs, image_knobs
from iorender.formats.png_coding import INDEXED, LESS_ABOVE, RGB, RGBA, chunk, deflated, header
from iorender.formats.reduction import Reduction

# Level 9 saves 3% more, for four times the CPU.
LEVEL = 7
# Where this share of the rows repeat the one above, filtering them is worth a try.
BLOCKY = 0.7


class Apng(Format):
    max_fps = 1000 // SHORTEST_MILLISECONDS
    reads = frozenset({"plays"})

    def knobs(self, clip: Clip) -> Knobs:
        return image_knobs(clip, colours=True)

    def write(self, clip: Clip, path: Path, encoding: Encoding) -> None:
        reduction, palette = Reduction(clip, encoding.quality, encoding.max_colours), _Palette()
        # The header needs the palette and the number of frames, which are known only at the end.
        with tempfile.TemporaryFile(dir=path.parent) as body, path.open("wb") as file:
            try:
                frames = _write_frames(body, reduction.changes(), palette.deflated)
                kind, tables = INDEXED, palette.chunks()
            except _PaletteFullError:
                body.truncate(body.seek(0))
                kind, tables = RGBA if reduction.needs_alpha else RGB, b""
                frames = _write_frames(body, reduction.changes(), lambda pixels: deflated(pixels, kind, LEVEL))
            file.write(header(clip.size, kind))
            file.write(chunk(b"acTL", struct.pack(">II", frames, encoding.plays or 0)) + tables)
            body.seek(0)
            shutil.copyfileobj(body, file)
            file.write(chunk(b"IEND", b""))


def _write_frames(file: IO[bytes], changes: Iterable[Change], deflate: Callable[[Pixels], bytes]) -> int:
    """Write the frames' chunks, and return the number of frames."""
    frames = sequence = 0
    for box, now, delay, blends in changes:
        data, unit = deflate(now), 1000 if delay <= 0xFFFF else 100
        place = struct.pack(">5I", sequence, box.width, box.height, box.left, box.top)
        file.write(chunk(b"fcTL", place + struct.pack(">HHx?", delay * unit // 1000, unit, blends)))
        file.write(chunk(b"fdAT", struct.pack(">I", sequence + 1) + data) if frames else chunk(b"IDAT", data))
        frames, sequence = frames + 1, sequence + (2 if frames else 1)
    return frames


class _PaletteFullError(Exception):
    pass


class _Palette:
    """Gives each colour an entry as it turns up."""

    def __init__(self) -> None:
        self._colours: PackedPixels = np.zeros(0, np.uint32)

    def chunks(self) -> bytes:
        entries = channels(self._colours)
        return chunk(b"PLTE", entries[:, :3].tobytes()) + chunk(b"tRNS", entries[:, 3].tobytes())

    def deflated(self, pixels: Pixels) -> bytes:
        # Only the first pixel of each run is looked up.
        runs, lengths = run_lengths(as_uint32(pixels).ravel())
        self._colours = np.concatenate([self._colours, np.setdiff1d(runs, self._colours)])
        if len(self._colours) > 256:
            raise _PaletteFullError
        order = np.argsort(self._colours).astype(np.uint8)
        entries = order[np.searchsorted(self._colours[order], runs)].repeat(lengths)
        return _deflated_entries(entries.reshape(pixels.shape[:2]))


def _deflated_entries(entries: NDArray[np.uint8]) -> bytes:
    """Return indexed image data. Filters only scramble indices, but can turn pixel art's repeated rows into zeros."""
    rows = np.pad(entries, ((0, 0), (1, 0)))
    plain = zlib.compress(rows.tobytes(), LEVEL)
    repeats = np.flatnonzero((rows[1:] == rows[:-1]).all(axis=1)) + 1
    if len(repeats) < BLOCKY * len(rows):
        return plain
    rows[repeats], rows[repeats, 0] = 0, LESS_ABOVE
    return min(plain, zlib.compress(rows.tobytes(), LEVEL), key=len)
