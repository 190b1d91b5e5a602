"""A clip: the frames, timing and sound that a format's writer is given."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from iorender.core.clock import frame_count, nearest
from iorender.core.colour import Colour
from iorender.core.frame import Picture, Pixels
from iorender.core.geometry import Box, Size
from iorender.core.nodes import Group

SAMPLE_RATE = 48_000
# AAC puts this many samples of its own before the sound, and only an edit list could tell players to skip them.
AAC_PRIMING = 1024
Samples = NDArray[np.int16]
"""Rows of left and right."""


@dataclass(frozen=True)
class Clip:
    """An animation that is made as it is pulled, so that none of it need be held."""

    size: Size
    fps: Fraction
    """With uneven timing, the rate for formats that can have no other."""
    count: int
    pictures: Callable[[], Iterator[Picture]]
    """Every frame in order. A frame that repeats the one before may be the same object."""
    samples: Callable[[], Iterable[Picture]]
    """A few frames from all through the clip, the first included, to choose colours from."""
    transparent: bool = False
    exact_colours: Sequence[Colour] = ()
    """Flat colours that must come out exactly."""
    pixel_art: bool = False
    block: int = 1
    """The side of the aligned squares, each all one colour, that every frame is made of."""
    bounds: Box | None = None
    """If known, the box outside which every frame is one and the same colour."""
    whole_frames: bool = False
    """Whether each picture's patch is the whole canvas, though only a part of it may change."""
    backdrop: Pixels | None = None
    """The gradient or picture behind every frame."""
    starts: Sequence[Fraction] | None = None
    """For uneven timing: when each frame starts, then when the last ends."""
    sound: Callable[[], Iterable[Samples]] | None = None
    texts: Callable[[bool], Iterable[str]] | None = None
    """Every frame as characters, with ANSI colours or without."""
    trace: Callable[[], tuple[int, Iterable[object]]] | None = None
    """The tick rate and the state after each tick."""
    outlines: Callable[[], Iterator[Group]] | None = None
    """Every frame as a tree of outlines, and then the moment at which the last ends."""
    resting_outlines: Callable[[], Group] | None = None

    def start(self, index: int) -> Fraction:
        return index / self.fps if self.starts is None else self.starts[index]

    @property
    def seconds(self) -> Fraction:
        return self.start(self.count)

    def middle_sample(self) -> Picture:
        """A frame that is clear of any intro or outro."""
        samples = list(self.samples())
        return samples[len(samples) // 2]

    def timed(self, per_second: int) -> Iterator[tuple[Picture, int]]:
        """Each frame and its delay in whole units. Starts are rounded, not delays, so no error builds up."""
        start = nearest(self.start(0) * per_second)
        for index, picture in enumerate(self.pictures(), 1):
            end = nearest(self.start(index) * per_second)
            yield picture, end - start
            start = end

    def resampled(self, fps: Fraction) -> "Clip":
        """Return the clip at an even rate and the same length, by dropping or repeating frames."""
        total = frame_count(self.seconds, fps)

        def pictures() -> Iterator[Picture]:
            shown = 0
            for index, picture in enumerate(self.pictures()):
                due = total if index == self.count - 1 else min(total, max(1, nearest(self.start(index + 1) * fps)))
                yield from [picture] * (due - shown)
                shown = due

        return replace(self, fps=fps, count=total, pictures=pictures, starts=None)

    def steady(self) -> Iterator[Picture]:
        """Frames at an even `fps`, for formats that have no other timing."""
        return self.resampled(self.fps).pictures()
