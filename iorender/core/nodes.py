"""What a scene draws: a tree of groups, paths and images, in pixels with y down.

A node's `id`, or without one its place among its siblings, names the same thing in every frame.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from iorender.core.colour import Colour
from iorender.core.frame import Floats, Frame

ARTWORK = "artwork"
"""The id of the top-level node that is the logo and text, as opposed to scenery."""
PROPS = ("first", "next")
"""The ids of the top-level nodes that are the falling apple or sprite, and the one that grows after it."""


class Transform(NamedTuple):
    """An affine map, in the order of SVG's matrix(). `first @ second` applies `second` first."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    @staticmethod
    def translate(x: float, y: float) -> "Transform":
        return Transform(e=x, f=y)

    @staticmethod
    def scale(across: float, down: float | None = None) -> "Transform":
        return Transform(a=across, d=across if down is None else down)

    @staticmethod
    def rotate(radians: float) -> "Transform":
        """Clockwise."""
        return Transform(math.cos(radians), math.sin(radians), -math.sin(radians), math.cos(radians))

    @property
    def growth(self) -> float:
        """The factor by which it enlarges lengths, on average."""
        return math.sqrt(abs(self.a * self.d - self.b * self.c))

    def about(self, x: float, y: float) -> "Transform":
        """The same with this point as its origin."""
        a, b, c, d, e, f = self
        return Transform(a, b, c, d, e + x - a * x - c * y, f + y - b * x - d * y)

    def __matmul__(self, inner: "Transform") -> "Transform":
        a, b, c, d, e, f = self
        return Transform(
            a * inner.a + c * inner.b,
            b * inner.a + d * inner.b,
            a * inner.c + c * inner.d,
            b * inner.c + d * inner.d,
            a * inner.e + c * inner.f + e,
            b * inner.e + d * inner.f + f,
        )

    def apply(self, points: ArrayLike) -> Floats:
        given = np.asarray(points, np.float64)
        return np.asarray(given[..., :1] * self[0:2] + given[..., 1:] * self[2:4] + self[4:6])


IDENTITY = Transform()


@dataclass(frozen=True, eq=False)
class Gradient:
    """Evenly spaced colours from `start` to `end`; if radial, from the centre `start` out to `end`."""

    start: ArrayLike
    end: ArrayLike
    colours: Sequence[Colour]
    radial: bool = False


@dataclass(frozen=True, eq=False)
class Path:
    """A chain of cubic Béziers: a start, then two controls and an end for each."""

    chain: Floats
    fill: Colour | Gradient
    stroke: float = 0
    """Above 0, the chain is a line of this width with round ends, rather than a filled outline."""
    id: str = ""

    def transformed(self, transform: Transform) -> "Path":
        if transform == IDENTITY:
            return self
        fill = self.fill
        if isinstance(fill, Gradient):
            fill = replace(fill, start=transform.apply(fill.start), end=transform.apply(fill.end))
        return Path(transform.apply(self.chain), fill, self.stroke * transform.growth, self.id)

    def placed(self, scale: float, offset: ArrayLike, turn: float = 0) -> "Path":
        """Turned clockwise about the origin, scaled, then moved."""
        return self.transformed(placing(scale, offset, turn))


@dataclass(frozen=True, eq=False)
class Image:
    frame: Frame
    id: str = ""


Child = TypeVar("Child")


@dataclass(frozen=True, eq=False)
class Branch(Generic[Child]):
    children: Sequence[Child]
    """Back to front."""
    transform: Transform = IDENTITY
    opacity: float = 1
    clip: Child | None = None
    """The children show only where this has ink. It moves with them."""
    id: str = ""


class Group(Branch["Node"]):
    """Nodes that move, fade and are clipped as one."""


Node = Group | Path | Image


def placing(scale: float, offset: ArrayLike, turn: float = 0) -> Transform:
    """Turn clockwise about the origin, scale, then move."""
    cos, sin = scale * math.cos(turn), scale * math.sin(turn)
    return Transform(cos, sin, -sin, cos, *np.asarray(offset, np.float64).tolist())
