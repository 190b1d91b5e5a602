"""Stills, and animated GIF, WebP and APNG."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, islice
from pathlib import Path

from PIL import Image

from iorender.artwork.bitmap.decode import decoding, open_gif, open_image, straight_rgba, upright_size
from iorender.core.errors import InputError, counted
from iorender.core.files import reading
from iorender.core.frame import Pixels
from iorender.formats.readers.media import Media

# Browsers show a frame whose delay is 10 ms or less for 100 ms.
STRETCHED_UP_TO = 10
STRETCHED_TO = 100


def read_gif(path: Path) -> Media:
    with reading(path), path.open("rb") as file:
        gif = open_gif(file, str(path))

    def frames() -> Iterator[Pixels]:
        with decoding(str(path)), path.open("rb") as file:
            yield from gif.frames(file)

    delays = [Fraction(frame.control.milliseconds) for frame in gif.stored]
    # A canvas that starts opaque stays so, unless a frame is taken off it again.
    may_uncover = any(frame.control.disposal > 1 for frame in gif.stored)
    return Media(
        format="gif",
        size=gif.size,
        bytes=path.stat().st_size,
        starts=_starts(delays),
        transparent=any(pixels[..., 3].min() < 255 for pixels in islice(frames(), None if may_uncover else 1)),
        frames=frames,
        plays=1 if gif.repeats is None else gif.repeats + 1 if gif.repeats else None,
        stretched=_stretched(delays),
        notices=[_cut_short(path, len(delays))] if gif.cut_short else [],
    )


def read_image(path: Path) -> Media:
    """A PNG, JPEG or WebP."""
    delays, transparent, notices = [], False, []
    try:
        for image in _each_frame(path):
            if not transparent and image.has_transparency_data:
                transparent = bool(straight_rgba(image)[..., 3].min() < 255)
            delays.append(Fraction(image.info.get("duration", 0)).limit_denominator(1000))
            if len(delays) == 1:
                kind, loop, size = str(image.format).lower(), image.info.get("loop"), upright_size(image)
    except InputError:
        if not delays:
            raise
        notices.append(_cut_short(path, len(delays)))

    def frames() -> Iterator[Pixels]:
        return map(straight_rgba, islice(_each_frame(path), len(delays)))

    return Media(
        format="apng" if kind == "png" and loop is not None else kind,
        size=size,
        bytes=path.stat().st_size,
        starts=_starts(delays),
        transparent=transparent,
        frames=frames,
        plays=1 if loop is None else loop or None,
        stretched=_stretched(delays),
        notices=notices,
    )


def _cut_short(path: Path, frames: int) -> str:
    return f"{path} is cut short; read its {counted(frames, 'whole frame')} and left out the rest"


def _starts(delays: Sequence[Fraction]) -> list[Fraction]:
    played = (STRETCHED_TO if delay <= STRETCHED_UP_TO else delay for delay in delays)
    return [Fraction(total, 1000) for total in accumulate(played, initial=0)]


def _stretched(delays: Sequence[Fraction]) -> int:
    return sum(delay <= STRETCHED_UP_TO for delay in delays) if len(delays) > 1 else 0


def _each_frame(path: Path) -> Iterator[Image.Image]:
    with decoding(str(path)), open_image(path.read_bytes(), str(path)) as image:
        # An APNG may hold a still for old viewers, which is no part of the animation.
        for index in range(1 if image.info.get("default_image") else 0, getattr(image, "n_frames", 1)):
            image.seek(index)
            image.load()
            yield image
