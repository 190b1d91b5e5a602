"""What is known about an existing image, animation or video."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain

from iorender.core.clock import nearest
from iorender.core.frame import Pixels
from iorender.core.geometry import Size
from iorender.formats.clip import Samples
from iorender.formats.readers.sound_tracks import SoundTrack

# Rates that a container's coarse clock may have blurred.
COMMON_RATES = [Fraction(rate * 1000, 1001) for rate in (24, 30, 60)]
TOLERANCE = Fraction(1, 500)


@dataclass(frozen=True)
class Stream:
    """A video's coding."""

    codec: str
    pixel_format: str
    colour_tags: str
    """As ffmpeg lists them: range, then matrix, primaries and transfer."""
    pixel_aspect: str
    open_gop: bool
    index_first: bool | None
    edit_list: bool | None
    """These two are None outside MP4."""


@dataclass(frozen=True)
class Media:
    format: str
    size: Size
    """As it is shown: upright, and in square pixels."""
    bytes: int
    starts: Sequence[Fraction]
    """When each frame starts, then when the last ends, as browsers play it."""
    transparent: bool
    frames: Callable[[], Iterator[Pixels]]
    """Straight RGBA in sRGB, decoded as it is pulled."""
    plays: int | None = None
    """None is forever, or for a video up to the player."""
    stretched: int = 0
    """How many delays are so short that browsers lengthen them."""
    stream: Stream | None = None
    sound_tracks: Sequence[SoundTrack] = ()
    sound: Callable[[], Iterator[Samples]] | None = None
    notices: Sequence[str] = ()
    """What the user should know about how it was read."""
    images: int = 0
    """How many bitmaps a vector file holds."""

    @property
    def count(self) -> int:
        return len(self.starts) - 1

    @property
    def seconds(self) -> Fraction:
        return self.starts[-1]

    @property
    def fps(self) -> Fraction:
        """The mean rate."""
        mean = self.count / self.seconds
        rate = min([*COMMON_RATES, Fraction(max(1, round(mean)))], key=lambda rate: abs(rate - mean))
        return rate if abs(self.count / rate - self.seconds) <= TOLERANCE else mean.limit_denominator(1001)

    @property
    def even(self) -> bool:
        fps = self.fps
        return all(abs(start - index / fps) <= TOLERANCE for index, start in enumerate(self.starts))

    @property
    def base_rate(self) -> Fraction:
        """An even rate at which, by repeating frames, none is lost; at most 120."""
        if self.even:
            return self.fps

        def keeps_all(rate: Fraction) -> bool:
            return len({nearest(start * rate) for start in self.starts}) == len(self.starts)

        def fits(rate: Fraction) -> bool:
            return all(abs(start - nearest(start * rate) / rate) <= TOLERANCE for start in self.starts)

        exact = filter(fits, [*map(Fraction, (25, 24, 30, 50, 60)), *COMMON_RATES])
        return next(filter(keeps_all, chain(exact, map(Fraction, (30, 60)))), Fraction(120))
