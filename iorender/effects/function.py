"""The short form of a pass that the Python interface takes: a function of an array."""

from collections.abc import Callable
from fractions import Fraction

from iorender.config.values import Table
from iorender.core.frame import Frame, Pixels
from iorender.effects.analysis import Analysis
from iorender.effects.effect import Effect


def effect_of(function: Callable[[Pixels], Pixels]) -> type[Effect]:
    """Return an effect for a function that takes and returns the whole canvas, in straight RGBA with no background."""

    class Function(Effect):
        def __init__(self, analysis: Analysis, options: Table) -> None:
            """A function has nothing to fit."""

        def apply(self, frame: Frame, time: Fraction) -> Frame:
            return Frame.from_straight(function(frame.straight().copy()), frame.size, "an effect")

    return Function
