"""The tree that holds a whole picture: groups, paths and images, in pixels with y down.

A node's `id`, or without one its place among its siblings, names the same thing in every frame.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from iorender.core.colour import Colour
from iorender.core.frame import Floats, Frame
from iorender.core.geometry import Box

ARTWORK = "artwork"
"""The id of the top-level node that is the logo and text, as opposed to scenery."""
PROP = "prop:"
"""How the id of a top-level node starts if the scene is about it, as it is about a falling apple."""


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
        """Return a clockwise rotation."""
        return Transform(math.cos(radians), math.sin(radians), -math.sin(radians), math.cos(radians))

    @property
    def growth(self) -> float:
        """The factor by which it enlarges lengths, on average."""
        return math.sqrt(abs(self.a * self.d - self.b * self.c))

    def about(self, x: float, y: float) -> "Transform":
        """Return the same transform with this point as its origin."""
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
        given, terms = np.asarray(points, np.float64), np.fromiter(self, np.float64, 6)
        return np.asarray(given[..., :1] * terms[0:2] + given[..., 1:] * terms[2:4] + terms[4:6])


IDENTITY = Transform()


@dataclass(frozen=True, eq=False)
class Gradient:
    """Colours from `start` to `end`; if radial, from the centre `start` out to `end`."""

    start: ArrayLike
    end: ArrayLike
    colours: Sequence[Colour]
    radial: bool = False
    offsets: tuple[float, ...] = ()
    """Where each colour stands, from 0 to 1. By default they are evenly spaced."""
    aspect: float = 1
    """A radial one's other radius, as a share of that to `end`."""
    focus: complex = 0
    """Where a radial one starts, in the space of `matrix`."""

    def __post_init__(self) -> None:
        if not self.offsets:
            last = max(1, len(self.colours) - 1)
            object.__setattr__(self, "offsets", tuple(at / last for at in range(len(self.colours))))

    @property
    def axis(self) -> complex:
        """The step from `start` to `end`."""
        return complex(*np.subtract(self.end, self.start).tolist())

    @property
    def is_regular(self) -> bool:
        """Whether `start` and `end` give all of its geometry: it is neither elliptical nor off centre."""
        return self.aspect == 1 and not self.focus

    @property
    def matrix(self) -> Transform:
        """The transform to pixels from a space in which the gradient runs from the origin to (1, 0)."""
        along = self.axis
        aside = along * 1j * self.aspect
        return Transform(along.real, along.imag, aside.real, aside.imag, *np.asarray(self.start, np.float64).tolist())

    def transformed(self, transform: Transform) -> "Gradient":
        if (transform.a, transform.b) == (transform.d, -transform.c):
            start, end = transform.apply(np.array([self.start, self.end]))
            return Gradient(start, end, self.colours, self.radial, self.offsets, self.aspect, self.focus)
        a, b, c, d, x, y = transform @ self.matrix
        along, aside, aspect, focus = complex(a, b), complex(c, d), 1.0, self.focus
        if not self.radial:
            # A linear gradient's axis must be square to its bands of colour, which a shear tilts.
            along -= aside * (along / aside).real if aside else 0
        elif abs(aside - along * 1j) > 1e-4 * abs(along):
            axes, radii, _ = np.linalg.svd([[a, c], [b, d]])
            focus = along * focus.real + aside * focus.imag
            along, aspect = complex(*axes[:, 0]) * radii[0], radii[1] / radii[0]
            focus = complex((focus / along).real, (focus / along).imag / max(aspect, 1e-9))
        return replace(self, start=(x, y), end=(x + along.real, y + along.imag), aspect=aspect, focus=focus)


@dataclass(frozen=True, eq=False)
class Path:
    """One or more contours, each a chain of cubic Béziers: a start, then two controls and an end for each."""

    chain: Floats
    """The points of all its contours, end to end."""
    fill: Colour | Gradient
    stroke: float = 0
    """Above 0, each contour is a line of this width with round ends, rather than a filled outline."""
    id: str = ""
    breaks: tuple[int, ...] = ()
    """Where in the chain each contour after the first starts."""
    even_odd: bool = False

    @staticmethod
    def of(contours: Sequence[Floats], fill: Colour | Gradient, stroke: float = 0, even_odd: bool = False) -> "Path":
        chain = np.concatenate(contours) if contours else np.zeros((0, 2))
        return Path(chain, fill, stroke, "", tuple(accumulate(map(len, contours[:-1]))), even_odd)

    def with_contours(self, contours: Sequence[Floats]) -> "Path":
        return Path.of(contours, self.fill, self.stroke, self.even_odd)

    @property
    def contours(self) -> list[Floats]:
        if not self.breaks:
            return [self.chain] if len(self.chain) else []
        return [self.chain[start:stop] for start, stop in pairwise((0, *self.breaks, None))]

    @property
    def colours(self) -> Sequence[Colour]:
        return self.fill.colours if isinstance(self.fill, Gradient) else (self.fill,)

    @property
    def opaque(self) -> bool:
        return all(colour.alpha == 255 for colour in self.colours)

    @property
    def corners(self) -> Floats:
        """The top left and bottom right of a box that holds it."""
        return np.array([self.chain.min(axis=0) - self.stroke / 2, self.chain.max(axis=0) + self.stroke / 2])

    def transformed(self, transform: Transform) -> "Path":
        if transform == IDENTITY:
            return self
        fill = self.fill.transformed(transform) if isinstance(self.fill, Gradient) else self.fill
        stroke = self.stroke and self.stroke * transform.growth
        return Path(transform.apply(self.chain), fill, stroke, self.id, self.breaks, self.even_odd)

    def placed(self, scale: float, offset: ArrayLike, turn: float = 0) -> "Path":
        """Return it turned clockwise about the origin, scaled, then moved."""
        return self.transformed(placing(scale, offset, turn))

    def recoloured(self, change: Callable[[Colour], Colour]) -> "Path":
        colours = tuple(map(change, self.colours))
        if isinstance(self.fill, Gradient) and len(set(colours)) > 1:
            return replace(self, fill=replace(self.fill, colours=colours))
        return replace(self, fill=colours[0])


@dataclass(frozen=True, eq=False)
class Image:
    """Pixels, and the outlines that they were drawn from where those are known."""

    frame: Frame
    id: str = ""
    outlines: "Callable[[], Outlines] | None" = None
    """The same ink as paths, with images for any part that has none. Only a vector file asks."""
    reason: str = "part of the picture is only pixels"
    """A clause that tells the user why it has no outlines, such as "logo.svg has a filter"."""
    transform: Transform = IDENTITY
    is_photo: bool = field(default=False, kw_only=True)
    """Whether a vector file may store it as a JPEG even where it is cut to a shape, as it may not a logo."""

    @property
    def box(self) -> Box:
        """The part of its frame that shows."""
        return self.frame.box

    @property
    def corners(self) -> Floats:
        """The top left and bottom right of a box that holds it, once transformed."""
        left, top, right, bottom = self.box
        points = self.transform.apply([(left, top), (right, top), (left, bottom), (right, bottom)])
        return np.array([points.min(axis=0), points.max(axis=0)])

    def transformed(self, transform: Transform) -> Self:
        return replace(self, transform=transform @ self.transform)


@dataclass(frozen=True, eq=False)
class Group:
    """Nodes that move, fade and are clipped as one."""

    children: Sequence["Node"]
    """Back to front."""
    transform: Transform = IDENTITY
    opacity: float = 1
    clip: "Node | None" = None
    """The children show only where this has ink. It moves with them."""
    id: str = ""


Node = Group | Path | Image
Outlines = Sequence[Path | Image]
"""Ink as a vector file holds it, back to front. Filled contours end where they start, and images are only pixels."""


def placing(scale: float, offset: ArrayLike, turn: float = 0) -> Transform:
    """Turn clockwise about the origin, scale, then move."""
    cos, sin = scale * math.cos(turn), scale * math.sin(turn)
    return Transform(cos, sin, -sin, cos, *np.asarray(offset, np.float64).tolist())
