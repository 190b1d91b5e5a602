"""A folder of numbered frames, read through imageio."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

from PIL import Image

from iorender.artwork.bitmap.decode import decoding, open_bare, straight_rgba, upright_size
from iorender.artwork.bitmap.metadata import Info, split_metadata
from iorender.core.errors import InputError, counted
from iorender.core.files import reading
from iorender.core.frame import Pixels
from iorender.formats.readers.media import Media

# The rate at which iorender writes its own sequences.
SEQUENCE_FPS = Fraction(60)
ENDINGS = (".png", ".jpg", ".jpeg", ".webp")
NUMBER = re.compile(r"\d+")


def read_sequence(folder: Path, fps: Fraction) -> Media:
    paths, notices = _numbered_frames(folder)
    size, transparent = None, False
    for path in paths:
        with open_bare(*_split(path), str(path)) as header:
            size = size or upright_size(header)
            if upright_size(header) != size:
                raise InputError(
                    f"{path} is {upright_size(header)}, but {paths[0].name} is {size}; export every frame at one size"
                )
            if not transparent and header.has_transparency_data:
                transparent = bool(_pixels(path)[..., 3].min() < 255)
    assert size is not None

    def frames() -> Iterator[Pixels]:
        return map(_pixels, paths)

    return Media(
        format="frames",
        size=size,
        bytes=sum(path.stat().st_size for path in paths),
        starts=[index / fps for index in range(len(paths) + 1)],
        transparent=transparent,
        frames=frames,
        notices=notices,
    )


def _split(path: Path) -> tuple[bytes, Info]:
    with reading(path):
        return split_metadata(path.read_bytes())


def _pixels(path: Path) -> Pixels:
    from imageio.v3 import imread

    bare, info = _split(path)
    with open_bare(bare, info, str(path)) as header, decoding(str(path)):
        # imageio gives bare levels, so the header says what they mean: a palette, a profile, a clear colour.
        mode = "L" if header.mode == "1" else header.mode
        levels = imread(bare, plugin="pillow", index=0, mode=mode, writeable_output=False)
        image = Image.frombytes(mode, header.size, levels.tobytes())
        if header.palette is not None:
            image.putpalette(header.palette)
        image.info = header.info
        return straight_rgba(image)


def _numbered_frames(folder: Path) -> tuple[list[Path], list[str]]:
    """The folder's one sequence in the order of its numbers, and notices about it."""
    patterns: defaultdict[str, list[Path]] = defaultdict(list)
    with reading(folder):
        for path in sorted(folder.iterdir()):
            is_picture = path.suffix.lower() in ENDINGS and not path.name.startswith(".") and path.is_file()
            if is_picture and NUMBER.search(path.stem):
                patterns[NUMBER.sub("/", path.name.lower())].append(path)
    if not patterns:
        raise InputError(f"{folder} holds no numbered PNG, JPEG or WebP frames; name them like frame0001.png")
    paths, *others = sorted(patterns.values(), key=len, reverse=True)
    # A lone picture beside a sequence, such as logo@2x.png, is no second sequence.
    if others and (len(others[0]) > 1 or len(paths) == 1):
        raise _two_sequences(folder, paths[0], others[0][0])
    notices = [f"{folder}: left out {path.name}, which is not named like {paths[0].name}" for (path,) in others]

    frames = sorted(zip(_frame_numbers(folder, paths), paths, strict=True))
    gaps = []
    for (before, first), (after, second) in pairwise(frames):
        if before == after:
            raise _two_sequences(folder, first, second)
        if after > before + 1:
            gaps.append((first, after - before - 1))
    if gaps:
        missing = counted(sum(count for _, count in gaps), "number")
        notices.append(f"{folder}: its frames skip {missing}, first after {gaps[0][0].name}; they play without a pause")
    return [path for _, path in frames], notices


def _frame_numbers(folder: Path, paths: Sequence[Path]) -> Sequence[int]:
    """Return each frame's number: of those in a name such as shot2_0007_1080p.png, the one that changes."""
    columns = list(zip(*([int(digits) for digits in NUMBER.findall(path.stem)] for path in paths), strict=True))
    changing = sorted((column for column in columns if len(set(column)) > 1), key=lambda column: len(set(column)))
    if len(changing) > 1:
        other = next(path for path, number in zip(paths, changing[0], strict=True) if number != changing[0][0])
        raise _two_sequences(folder, paths[0], other)
    return (changing or columns)[0]


def _two_sequences(folder: Path, first: Path, second: Path) -> InputError:
    return InputError(
        f"{folder} holds more than one sequence ({first.name} and {second.name}); give each a folder of its own"
    )
