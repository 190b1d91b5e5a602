"""Which format an output's name asks for."""

import os
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from iorender.core.errors import suggest
from iorender.core.registry import FORMATS, SEQUENCE, extensions
from iorender.formats.format import Format

# Before a letter, only a padded number counts: 50%discount.png is one file.
NUMBER_IN_NAME = re.compile(r"%(?:(?=0\d)|(?!\d*d[^\W\d_]))0?(\d?)d")


@dataclass(frozen=True)
class Output:
    path: Path
    """For a sequence, a name with the place of the number marked as in `f%04d.png`."""
    format: Format


@cache
def format_named(name: str) -> Format:
    format: Format = FORMATS[name].load()(name)
    return format


def names_folder(name: str) -> bool:
    return name.endswith(("/", os.sep)) or (not Path(name).suffix and os.path.isdir(name))  # noqa: PTH112


def ending_of(name: str) -> str:
    """Return a name's extension without its dot. Where two formats fit, as for x.lottie.json, it is the longer."""
    path = Path(name.lower())
    both = Path(path.stem).suffix[1:] + path.suffix
    return both if both in FORMATS else path.suffix[1:]


def output_named(name: str) -> Output:
    """Return the path and format that a name asks for. Raises ValueError."""
    path = Path(name)
    if "\0" in name or not name.strip():
        raise ValueError("the name is empty or holds a NUL; give one such as out.gif")
    if names_folder(name):
        return Output(path / "frame%04d.png", format_named(SEQUENCE))
    ending = ending_of(name)
    if ending == "png" and NUMBER_IN_NAME.search(path.name):
        return Output(path, format_named(SEQUENCE))
    if not ending:
        raise ValueError(f'"{name}" names no format; end it in .gif, .mp4 or the like, or in / for PNG frames')
    if ending not in extensions():
        raise ValueError(f'"{name}": iorender cannot write .{ending}; {suggest(ending, extensions())}')
    return Output(path, format_named(ending))
