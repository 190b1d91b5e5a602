"""An existing image, animation or video as a scene."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import count
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from iorender.config.values import Table
from iorender.core.colour import Colour
from iorender.core.frame import Frame, Pixels
from iorender.core.nodes import Image, Node
from iorender.rendering.page import lifted
from iorender.scenes.scene import Scene, Stage, State

if TYPE_CHECKING:
    from iorender.formats.readers.media import Media

MOST_SAMPLES = 10
NOTICEABLE_SHARE = 0.0005


class Footage(Scene):
    """A state is a time in seconds. Frames are decoded in order, so going back starts the file again."""

    media: ClassVar["Media"]
    page: ClassVar[Colour | None]
    """The colour that is cleared from an opaque picture, to leave its artwork."""
    tick_rate = 1
    rest = None
    paints_pixels = True

    def __init__(self, stage: Stage, options: Table) -> None:
        self.seconds = self.media.seconds
        self._samples = _most_colourful(map(self._frame, self.media.frames()))
        self._decoded: Iterator[tuple[int, Pixels]] = iter(())
        self._current: tuple[int, Frame] | None = None

    @staticmethod
    def of(media: "Media", page: Colour | None) -> type["Footage"]:
        return type("Footage", (Footage,), {"media": media, "page": page})

    def sample_times(self) -> list[Fraction]:
        return [self.media.starts[index] for index in self._samples]

    def simulate(self) -> Iterator[State]:
        return (np.array(float(second)) for second in count())

    def draw(self, state: State) -> list[Node]:
        # The slack keeps a frame's own start, rounded to a float, from falling on the frame before.
        index = min(self.media.count, bisect_right(self.media.starts, float(state) + 1e-9)) - 1
        if index in self._samples:
            return [Image(self._samples[index])]
        if self._current is None or index < self._current[0]:
            self._decoded = enumerate(self.media.frames())
        if self._current is None or index != self._current[0]:
            self._current = index, self._frame(next(pixels for number, pixels in self._decoded if number == index))
        return [Image(self._current[1])]

    def _frame(self, pixels: Pixels) -> Frame:
        if self.page:
            return lifted(pixels, self.page)
        if self.media.transparent:
            return Frame.from_straight(pixels, self.media.size, "every frame")
        return Frame(self.media.size, (0, 0), np.ascontiguousarray(pixels), pixels)


def _most_colourful(frames: Iterable[Frame]) -> dict[int, Frame]:
    """Return, by index, the first frame and those that bring the most new colour, however briefly."""
    known = np.zeros(1 << 12, bool)
    kept: dict[int, tuple[float, Frame]] = {}
    for index, frame in enumerate(frames):
        skip = max(1, round((frame.patch.size / 4 / 20_000) ** 0.5))
        coarse = frame.patch[::skip, ::skip].astype(np.intp) >> 4
        counts = np.bincount((coarse[..., 0] << 8 | coarse[..., 1] << 4 | coarse[..., 2]).ravel(), minlength=len(known))
        present = counts > max(2, NOTICEABLE_SHARE * counts.sum())
        if not kept or (present & ~known).any():
            kept[index] = counts[~known].sum() if kept else np.inf, frame
            known |= present
        if len(kept) > MOST_SAMPLES:
            del kept[min(kept, key=lambda index: kept[index][0])]
    return {index: frame for index, (_, frame) in kept.items()}
