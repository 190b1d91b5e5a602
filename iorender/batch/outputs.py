"""The names that a batch writes: each inside `out`, and none taken twice."""

import os
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path, PurePosixPath, PureWindowsPath

from iorender.batch.manifest import JobEntry
from iorender.batch.records import FOLDER
from iorender.core.errors import Problem, ProblemsError
from iorender.core.files import resolved
from iorender.formats.output import NUMBER_IN_NAME
from iorender.formats.sequence import is_frame_of

LONGEST_NAME = 255


class Claims:
    """Which job writes each file of `out`."""

    def __init__(self, out: Path) -> None:
        self.out = resolved(out)
        self._writers: dict[str, JobEntry] = {}

    def claim(self, files: Iterable[str], entry: JobEntry) -> Iterator[Problem]:
        for file in files:
            if (other := self._writers.setdefault(_folded(file), entry)) is not entry:
                yield Problem("output", f"{file} is written by both {other} and {entry}; name them apart")

    def writer_of(self, path: Path) -> JobEntry | None:
        place = resolved(path)
        inside = place.is_relative_to(self.out)
        return self._writers.get(_folded(place.relative_to(self.out).as_posix())) if inside else None

    def clashes(self, inputs: Iterable[Path]) -> Iterator[Problem]:
        """Yield a problem for each claimed file that is also a sequence's frame, or any job's input."""
        pictures = [name for name in self._writers if name.endswith(".png")]
        sequences = [name for name in pictures if NUMBER_IN_NAME.search(name)]
        for sequence, name in product(sequences, [name for name in pictures if not NUMBER_IN_NAME.search(name)]):
            if is_frame_of(Path(sequence), Path(name)):
                clash = f"{name} is also a frame of {self._writers[sequence]}; name them apart"
                yield Problem(self._writers[name].place("output"), clash)
        for path in inputs:
            if writer := self.writer_of(path):
                yield Problem(writer.place("output"), f"would overwrite the input {path}; choose another name")


def within_out(key: str, value: object) -> object:
    """Return an output's name, or a list of them, tidied. Raises ProblemsError for one that is not inside `out`."""
    if not isinstance(value, str):
        return [within_out(key, item) for item in value] if isinstance(value, list) else value
    name = value.replace("\\", "/")
    parts = PurePosixPath(name).parts
    if not parts or PureWindowsPath(name).anchor or ".." in parts or parts[0].lower() == FOLDER:
        raise ProblemsError(name, [Problem(key, f'"{value}" is not inside `out`; give a name relative to that folder')])
    try:
        longest = max(len(os.fsencode(part)) for part in parts)
    except UnicodeError:
        advice = "use a UTF-8 locale, or set PYTHONUTF8=1"
        raise ProblemsError(name, [Problem(key, f'"{value}" cannot be a file name in this locale; {advice}')]) from None
    if longest > LONGEST_NAME:
        raise ProblemsError(name, [Problem(key, f'"{value[:60]}…" is too long for a file name; use fewer columns')])
    return "/".join(parts) + "/" * name.endswith("/")


def _folded(name: str) -> str:
    """Return a key that is equal for names that Windows or macOS take for one file."""
    return unicodedata.normalize("NFC", name).casefold()
