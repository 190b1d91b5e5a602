"""What the renderer needs from a pixel pass."""

from abc import ABC, abstractmethod

from iorender.colour import Colour
from iorender.frame import Frame, Picture
from iorender.geometry import Size


class Effect(ABC):
    """Prepared once from the resting picture, so that nothing flickers; from then on, pure."""

    colours: tuple[Colour, ...] = ()
    """Flat colours that must come out exactly."""
    block: int = 1
    """The side of the aligned squares, each all one colour, that its frames are made of."""
    underlay: Frame | None = None
    """Still ink of the effect's own, behind the scene."""

    @abstractmethod
    def __call__(self, frame: Frame) -> Frame: ...

    def on(self, frame: Frame, background: Colour) -> Picture:
        """The finished picture, when there is no other layer."""
        return self(frame).on(background)


class TextEffect(Effect):
    cell: Size
    ink: Colour
    """The colour for words that go with it."""

    @abstractmethod
    def text(self, frame: Frame, coloured: bool = False) -> str:
        """The frame as lines of characters, with ANSI colours if asked."""
