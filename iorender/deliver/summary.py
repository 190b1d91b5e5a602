"""What is reported about finished files: the Python interface returns it, and --json prints it."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NotRequired, TypedDict

from iorender.core.files import describe_bytes

if TYPE_CHECKING:
    from iorender.formats.clip import Clip
    from iorender.formats.output import Output


class Written(TypedDict):
    path: str
    format: str
    width: int
    height: int
    fps: float
    frames: int
    seconds: float
    bytes: int
    sha256: str


class TimelineEntry(TypedDict):
    time: float
    phase: str
    scene: str
    mode: str
    shot: NotRequired[int]
    """In a story, counted from 1."""


class Summary(TypedDict):
    outputs: list[Written]
    timeline: list[TimelineEntry]


def figures(written: Written, between: str) -> str:
    length = f"{round(written['seconds'], 2):g} s at {written['fps']:g} fps" if written["seconds"] else "still"
    return between.join([f"{written['width']}x{written['height']}", length, describe_bytes(written["bytes"])])


def describe(clip: "Clip", output: "Output", files: Sequence[Path]) -> Written:
    clip = clip.resampled(clip.fps) if output.format.even_rate else clip
    digest = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            hashlib.file_digest(file, lambda: digest)
    return {
        "path": str(output.path),
        "format": output.format.name,
        "width": clip.size.width,
        "height": clip.size.height,
        "fps": int(clip.fps) if clip.fps.denominator == 1 else round(float(clip.fps), 3),
        "frames": clip.count,
        "seconds": 0 if output.format.still else round(float(clip.seconds), 4),
        "bytes": sum(path.stat().st_size for path in files),
        "sha256": digest.hexdigest(),
    }
