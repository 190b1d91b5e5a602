"""Reading Lottie: as JSON, in a dotLottie archive or as a Telegram sticker."""

import gzip
import io
import json
import zipfile
import zlib
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from iorender.config.values import MAX_SECONDS, MAX_SIDE
from iorender.core.colour import TRANSPARENT
from iorender.core.errors import InputError
from iorender.core.files import read_bytes
from iorender.core.frame import Frame, Pixels
from iorender.core.geometry import Size
from iorender.formats.readers.media import Media

LARGEST = 100_000_000
HIGHEST_RATE = 240
ANIMATION_FOLDERS = ("a/", "animations/")
SIGNATURES = {b"\x1f\x8b": "tgs", b"PK\x03\x04": "lottie", b"{": "lottie.json"}


def lottie_format(start: bytes) -> str | None:
    return next((name for signature, name in SIGNATURES.items() if start.lstrip().startswith(signature)), None)


def read_lottie(path: Path) -> Media:
    from iorender.core.canvas import play_lottie

    data = read_bytes(path, LARGEST, "a Lottie file")
    format = lottie_format(data) or "lottie.json"
    try:
        animation = json.loads(_unpacked(data, format))
        size, fps = Size(int(animation["w"]), int(animation["h"])), Fraction(animation["fr"]).limit_denominator(1001)
        count = round(animation["op"] - animation["ip"])
        images = [asset["p"] for asset in animation.get("assets", ()) if "p" in asset]
        is_whole = isinstance(animation["layers"], list) and all(image.startswith("data:") for image in images)
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
        raise InputError(f"{path} is not a Lottie animation; give a .lottie.json, .lottie or .tgs file") from None
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile, RuntimeError):
        raise InputError(f"{path} is damaged; export it again") from None
    if not is_whole:
        raise InputError(f"{path} keeps its images in other files; export it with them embedded")
    if not (0 < min(size) <= max(size) <= MAX_SIDE and 0 < fps <= HIGHEST_RATE and 0 < count <= MAX_SECONDS * fps):
        limits = f"{MAX_SIDE} px a side, {HIGHEST_RATE} fps and {MAX_SECONDS} s"
        raise InputError(f"{path} is empty, or past the limits of {limits}")

    def frames() -> Iterator[Pixels]:
        played = play_lottie(json.dumps(animation).encode(), size, count, str(path))
        return (Frame(size, (0, 0), pixels).trimmed().on(TRANSPARENT).full() for pixels in played)

    transparent = bool(next(frames())[..., 3].min() < 255)
    starts = [index / fps for index in range(count + 1)]
    return Media(format, size, len(data), starts, transparent, frames, images=len(images))


def _unpacked(data: bytes, format: str) -> bytes:
    """Return the animation's JSON. Of an archive's animations, it is the first."""
    if format == "tgs":
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST)
    if format == "lottie":
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = [name for name in archive.namelist() if name.startswith(ANIMATION_FOLDERS) and name[-1] != "/"]
            return archive.open(names[0]).read(LARGEST)
    return data
