"""A PNG still."""

from pathlib import Path

from iorender.core.frame import Picture
from iorender.formats.clip import Clip
from iorender.formats.format import Encoding, Format, Knobs
from iorender.formats.png_coding import RGB, RGBA, chunk, deflated, header

# Higher levels take a third longer, for a few percent of the bytes.
LEVEL = 4


class Png(Format):
    still = True
    reads = frozenset({"at"})

    def knobs(self, clip: Clip) -> Knobs:
        return Knobs(resizes=True)

    def write(self, clip: Clip, path: Path, encoding: Encoding) -> None:
        path.write_bytes(png_bytes(next(clip.pictures()), clip.transparent))


def png_bytes(picture: Picture, transparent: bool, metadata: bytes = b"") -> bytes:
    """`metadata` is whole chunks, to go before the pixels."""
    colour_type = RGBA if transparent else RGB
    pixels = chunk(b"IDAT", deflated(picture.full(), colour_type, LEVEL))
    return header(picture.size, colour_type) + metadata + pixels + chunk(b"IEND", b"")
