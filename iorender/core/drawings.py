"""A vector file's frame: the tree of a scene's nodes, with outlines at its leaves."""

from dataclasses import dataclass
from functools import cached_property

from iorender.core.nodes import Branch
from iorender.core.shapes import Bitmap, Outlines, Ramp, Shape


@dataclass(frozen=True, eq=False)
class Drawing:
    """What a Path or an Image becomes."""

    outlines: Outlines
    id: str = ""

    @cached_property
    def structure(self) -> tuple[object, ...]:
        """What two drawings must have in common for keyframes to blend one into the other."""
        return tuple(map(_structure, self.outlines))


class Layer(Branch["Layer | Drawing"]):
    """What a Group becomes."""


def _structure(ink: Shape | Bitmap) -> object:
    if isinstance(ink, Bitmap):
        return ink.identity
    ramp = (ink.paint.offsets, ink.paint.radial) if isinstance(ink.paint, Ramp) else None
    # A single line may grow, as when it is being drawn.
    lengths = None if ink.stroke and len(ink.contours) == 1 else tuple(map(len, ink.contours))
    return lengths, ramp, bool(ink.stroke), ink.even_odd
