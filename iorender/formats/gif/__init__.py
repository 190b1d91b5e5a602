"""A streaming GIF writer: each frame paints only what the viewer would miss."""

from pathlib import Path
from typing import BinaryIO

from iorender.core.colour import Colour
from iorender.formats.changes import held
from iorender.formats.clip import Clip
from iorender.formats.format import Encoding, Format, Knobs, image_knobs
from iorender.formats.gif import blocks
from iorender.formats.gif.painter import Painter
from iorender.formats.indexed_palette import tolerance

SHORTEST_DELAY = 2
# On a small picture, repeating a table of its own in every frame costs more than it gains.
SMALLEST_RENEWED = 200 * 200


class Gif(Format):
    # Browsers stretch a delay under 20 ms to 100 ms.
    usual_fps = max_fps = 50
    reads = frozenset({"plays", "matte"})

    def notices(self, background: Colour | None) -> list[str]:
        if background is None or background.alpha in (0, 255):
            return []
        return ["a GIF's pixels are clear or solid, so its background cannot be half see-through; WebP's can"]

    def knobs(self, clip: Clip) -> Knobs:
        has_few_colours = clip.block > 1 and len(clip.exact_colours) < 16
        return image_knobs(clip, colours=not has_few_colours)

    def write(self, clip: Clip, path: Path, encoding: Encoding) -> None:
        painter = Painter(clip, tolerance(encoding.quality), encoding.max_colours, encoding.matte)
        renews = not clip.transparent and clip.size.width * clip.size.height >= SMALLEST_RENEWED
        timed = ((painter.finished(picture), delay) for picture, delay in clip.timed(100))
        painted = painter.paint(held(timed, SHORTEST_DELAY), renews, painter.bands())
        with path.open("wb") as file:
            frames = _Frames(file, clip.transparent)
            for index, (stamp, palette, _, delay) in enumerate(painted):
                if index == 0:
                    shared = palette
                    file.write(blocks.header(clip.size, shared.colours, encoding.plays))
                frames.add(blocks.image(stamp, palette.colours, palette is not shared) if stamp else None, delay)
            frames.close()


class _Frames:
    """Holds each frame back until its delay is known, since frames that paint nothing add theirs to it."""

    def __init__(self, file: BinaryIO, transparent: bool) -> None:
        self.file = file
        self.transparent = transparent
        self.image = b""
        self.delay = 0
        self.first = True

    def add(self, image: bytes | None, delay: int) -> None:
        if image:
            self._flush()
            self.image = image
        self.delay += delay

    def close(self) -> None:
        self._flush()
        self.file.write(blocks.TRAILER)

    def _flush(self) -> None:
        # A transparent frame clears up after itself, so that nothing piles up, across the wrap too.
        disposal = blocks.RESTORE_TO_CLEAR if self.transparent else blocks.LEAVE_IN_PLACE
        while self.delay:
            delay = self.delay if self.delay <= blocks.LONGEST_DELAY else blocks.LONGEST_DELAY // 2
            see_through = self.transparent or not self.first
            self.file.write(blocks.control(max(delay, SHORTEST_DELAY), disposal, see_through) + self.image)
            self.delay -= delay
            self.first = False
