"""Numbered PNG frames. A sequence replaces its own older frames, and nobody else's."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from iorender.core.clock import frame_count
from iorender.core.files import reading, scratch_name, writing
from iorender.formats.clip import Clip
from iorender.formats.format import Encoding, Format
from iorender.formats.output import NUMBER_IN_NAME
from iorender.formats.png import png_bytes
from iorender.formats.png_coding import QUICK_LEVEL, chunk

# Marks a file as a frame of ours.
MARK = b"Software\0iorender sequence"


class PngSequence(Format):
    one_file = False

    def write(self, clip: Clip, path: Path, encoding: Encoding) -> None:
        for older in self.files(path):
            older.unlink()
        last, data = None, b""
        for file, picture in zip(frame_paths(path, clip), clip.steady(), strict=True):
            if picture is not last:
                last, data = picture, png_bytes(picture, clip.transparent, QUICK_LEVEL, chunk(b"tEXt", MARK))
            file.write_bytes(data)

    @contextmanager
    def staging(self, path: Path) -> Iterator[Path]:
        """Frames are made in a scratch folder, and move in only when all are there."""
        with writing(path):
            scratch = path.with_name(scratch_name())
            scratch.mkdir()
            try:
                yield scratch / path.name
                stale = set(filter(is_our_frame, self.files(path)))
                fresh = [file.replace(path.with_name(file.name)) for file in self.files(scratch / path.name)]
                for file in stale.difference(fresh):
                    file.unlink()
            finally:
                shutil.rmtree(scratch)

    def files(self, path: Path) -> list[Path]:
        folder = path.parent.iterdir() if path.parent.is_dir() else ()
        return sorted(file for file in folder if is_frame_of(path, file) and file.is_file())


def frame_paths(pattern: Path, clip: Clip) -> Iterator[Path]:
    before, digits, after = NUMBER_IN_NAME.split(pattern.name, maxsplit=1)
    count = frame_count(clip.seconds, clip.fps)
    # Wide enough for the names to sort in frame order, whatever the pattern asked.
    width = max(int(digits or 1), len(str(count - 1)))
    return (pattern.with_name(f"{before}{index:0{width}d}{after}") for index in range(count))


def is_frame_of(pattern: Path, file: Path) -> bool:
    """Whether a file is named as a frame of this pattern."""
    before, _, after = NUMBER_IN_NAME.split(pattern.name, maxsplit=1)
    return file.parent == pattern.parent and bool(re.fullmatch(rf"{re.escape(before)}\d+{re.escape(after)}", file.name))


def is_our_frame(path: Path) -> bool:
    with reading(path), path.open("rb") as file:
        return MARK in file.read(128)
