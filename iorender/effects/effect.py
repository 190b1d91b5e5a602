"""The contract between a pixel pass and the renderer."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, ClassVar

from iorender.config.values import Table
from iorender.core.colour import Colour
from iorender.core.frame import Frame, Picture
from iorender.core.geometry import Size
from iorender.core.hints import Hints
from iorender.core.nodes import Path
from iorender.effects.analysis import Analysis


class Effect(ABC):
    """A pass over each frame. It is fitted once to the whole clip, so that nothing flickers.

    The constructor takes an `Analysis` and an instance of `Options`.
    """

    Options: ClassVar[type[Table]] = Table
    """Its table in a preset."""
    in_pixels: ClassVar[tuple[str, ...]] = ()
    """The keys of that table that are sizes in pixels, and are fitted to the artwork when unset."""
    background: ClassVar[Colour | None] = None
    """The background that suits it, where the user gives none."""

    page: Colour | None = None
    """The background that it settles on once fitted, where the user gives none."""
    exact_colours: Sequence[Colour] = ()
    """Flat colours that must come out exactly."""
    pixel_art: bool = False
    """Whether its frames have few colours and hard edges, which lossy coding would only spoil."""
    block: int = 1
    """The side of the aligned squares, each all one colour, that its frames are made of."""
    moves: bool = False
    """Whether its result changes with time, even where the scene is still."""
    underlay: Frame | None = None
    """Still ink of its own, behind the scene."""

    @classmethod
    def prepare(cls, analysis: Analysis, options: Any) -> "Effect":
        """Return the effect, fitted to the clip. Override this to choose among classes."""
        constructor: Any = cls
        effect: Effect = constructor(analysis, options)
        return effect

    @classmethod
    def hints(cls, options: Any) -> Hints:
        return Hints()

    @classmethod
    def unused(cls, options: Any, given: frozenset[str]) -> dict[str, str]:
        """Return the keys that can have no effect, each with what it needs. `given` are the top-level keys typed."""
        return {}

    @abstractmethod
    def apply(self, frame: Frame, time: Fraction) -> Frame:
        """Return the changed frame, clear where the background will be. It must be pure: frames come in any order."""

    def apply_to_paths(self, paths: Sequence[Path], size: Size, background: Colour) -> Picture | None:
        """Return the finished picture of a scene that is only paths, or None if that would save no time."""
        return None


class TextEffect(Effect):
    """A pass whose frames are characters, which can be written as text."""

    pixel_art = True
    cell: Size
    ink: Colour
    """The colour for words that go with it."""

    @abstractmethod
    def text(self, frame: Frame, coloured: bool = False) -> str:
        """Return the frame as lines of characters, with ANSI colours if asked."""
