"""A PNG still."""

from pathlib import Path

from iorender.core.frame import Picture
from iorender.formats.clip import Clip
from iorender.formats.format import Encoding, Format, Knobs
from iorender.formats.png_coding import QUICK_LEVEL, RGB, RGBA, chunk, deflated, header


class Png(Format):
    still = True
    reads = frozenset({"at"})

    def knobs(self, clip: Clip) -> Knobs:
        return Knobs(resizes=True)

    def write(self, clip: Clip, path: Path, encoding: Encoding) -> None:
        path.write_bytes(png_bytes(next(clip.pictures()), clip.transparent))


def png_bytes(picture: Picture, transparent: bool, level: int = 6, metadata: bytes = b"") -> bytes:
    """`metadata` is whole chunks, to go before the pixels."""
    colour_type = RGBA if transparent else RGB
    pixels = chunk(b"IDAT", deflated(picture.full(), colour_type, level, QUICK_LEVEL))
    return header(picture.size, colour_type) + metadata + pixels + chunk(b"IEND", b"")
