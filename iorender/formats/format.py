"""The contract between a file format and the rest."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple

from iorender.core.colour import Colour
from iorender.core.errors import Problem
from iorender.core.files import replacing
from iorender.core.geometry import Size
from iorender.formats.clip import Clip

Content = Literal["frames", "outlines", "text", "sound", "trace"]

IMAGE_RATES = (50, 40, 33, 30, 25, 20, 17, 15, 12)
# In seconds: how long the resting picture takes to fade in over a clip that has stopped on another.
SETTLING = Fraction(1, 4)


class Ending(NamedTuple):
    """How the motion gives way to the resting picture."""

    time: Fraction
    """When the motion stops, counted over all the plays."""
    fades: bool
    """Whether it stops on another picture, and so takes SETTLING more."""


@dataclass(frozen=True)
class Encoding:
    """The options that concern a writer."""

    quality: int
    plays: int | None = None
    max_colours: int | None = None
    matte: Colour | None = None
    sound: bool = False
    ending: Ending | None = None
    """How it stops, for a format that ends at rest."""
    link: str | None = None
    """Where a click on an ad goes."""
    label: str = ""
    """An ad's words, for those who cannot see it."""


class Knobs(NamedTuple):
    """What a size budget may give up, and roughly what that saves, as logarithms of the bytes."""

    unseen_quality: int | None = None
    """The lowest quality whose loss does not show; None if quality changes nothing."""
    seen_quality: int = 20
    """The lowest quality to try before making the picture smaller."""
    quality_saving: float = 0.05
    """The saving for each three steps of quality."""
    frame_rates: tuple[int, ...] = ()
    rate_saving: float = 0.9
    """The saving for each factor of e in the frame rate."""
    colours: bool = False
    """Whether a smaller palette makes a smaller file."""
    resizes: bool = False


def image_knobs(clip: Clip, colours: bool) -> Knobs:
    """Return the knobs of GIF, WebP and APNG. Pixel art's colours are too far apart for quality to save anything."""
    return Knobs(None if clip.pixel_art else 62, 44, frame_rates=IMAGE_RATES, colours=colours, resizes=True)


class Format(ABC):
    takes: ClassVar[tuple[Content, ...]] = ("frames",)
    """What it can hold. The first is required, and the rest optional."""
    still: ClassVar[bool] = False
    alpha: ClassVar[bool] = True
    one_file: ClassVar[bool] = True
    even_rate: ClassVar[bool] = False
    """Whether uneven timing is written by repeating frames."""
    usual_fps: ClassVar[int] = 60
    max_fps: ClassVar[int | None] = None
    reads: ClassVar[frozenset[str]] = frozenset()
    """The top-level keys that other formats ignore, such as `plays`."""
    target: ClassVar[str | None] = None
    """The platform whose limits always apply, if no other accepts this format."""
    alternative: ClassVar[str] = ".webp, .gif or .mp4"
    """What to write for a job that it cannot hold."""
    ends_at_rest: ClassVar[bool] = False
    """Whether it stops on the resting picture, whatever the clip ends on."""
    holds_bitmaps: ClassVar[bool] = True
    readable: ClassVar[bool] = True
    """Whether `check` can play it."""
    contained: ClassVar[bool] = False
    """Whether nothing may leave its canvas."""

    def __init__(self, name: str) -> None:
        self.name = name

    @property
    def animated(self) -> bool:
        return ("frames" in self.takes or self.is_vector) and not self.still

    @property
    def is_vector(self) -> bool:
        return "outlines" in self.takes

    def validate(self, size: Size, background: Colour | None) -> list[Problem]:
        """Return the reasons why it cannot hold a picture of this size and background."""
        if self.alpha or background is None or background.alpha == 255:
            return []
        advice = "write .webm, .mov, .webp or .apng, or choose a solid colour"
        return [Problem("background", f"{self.name.upper()} cannot be transparent; {advice}")]

    def notices(self, background: Colour | None) -> list[str]:
        """Return a notice for anything that it will not hold as asked."""
        return []

    def knobs(self, clip: Clip) -> Knobs:
        return Knobs()

    @abstractmethod
    def write(self, clip: Clip, path: Path, encoding: Encoding) -> None:
        """Write the clip to `path`, which `staging` gave."""

    def padding(self, length: int) -> bytes:
        """At least this many bytes that players skip at the end of a file; none if it has no such thing."""
        return b""

    def staging(self, path: Path) -> AbstractContextManager[Path]:
        """A scratch path to write to, which takes the place of `path` only if the block succeeds."""
        return replacing(path)

    def files(self, path: Path) -> list[Path]:
        """The files on disk that a path stands for."""
        return [path] if path.exists() else []
