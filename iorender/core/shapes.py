"""Ink as outlines, for vector files. Positions are in pixels with y down."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from iorender.core.colour import Colour
from iorender.core.frame import Floats, Frame, Pixels, premultiply, unpremultiply
from iorender.core.geometry import Box, Size
from iorender.core.nodes import IDENTITY, Gradient, Path, Transform
from iorender.core.paths import closed


@dataclass(frozen=True)
class Ramp:
    """A gradient from `start` to `end`; if radial, from the centre `start` out to `end`."""

    start: complex
    end: complex
    offsets: tuple[float, ...]
    colours: tuple[Colour, ...]
    radial: bool = False
    aspect: float = 1
    """A radial one's other radius, as a share of that to `end`."""
    focus: complex = 0
    """Where a radial one starts, in the space of `matrix`."""

    @property
    def matrix(self) -> Transform:
        """To pixels, from a space in which the gradient runs from the origin to (1, 0)."""
        along = self.end - self.start
        aside = along * 1j * self.aspect
        return Transform(along.real, along.imag, aside.real, aside.imag, self.start.real, self.start.imag)

    def transformed(self, transform: Transform) -> "Ramp":
        a, b, c, d, x, y = transform @ self.matrix
        start, along, aside = complex(x, y), complex(a, b), complex(c, d)
        if not self.radial:
            # A linear gradient's axis must be square to its bands of colour, which a shear tilts.
            along -= aside * (along / aside).real if aside else 0
            return replace(self, start=start, end=start + along)
        if abs(aside - along * 1j) <= 1e-4 * abs(along):
            return replace(self, start=start, end=start + along, aspect=1)
        axes, radii, _ = np.linalg.svd([[a, c], [b, d]])
        ramp = replace(self, start=start, end=start + complex(*axes[:, 0]) * radii[0], aspect=radii[1] / radii[0])
        focus = (along * self.focus.real + aside * self.focus.imag) / (ramp.end - start)
        return replace(ramp, focus=complex(focus.real, focus.imag / max(ramp.aspect, 1e-9)))


@dataclass(frozen=True, eq=False)
class Shape:
    contours: Sequence[Floats]
    """Chains of cubic Béziers. Those of a fill end where they start."""
    paint: Colour | Ramp
    stroke: float = 0
    """Above 0, the contours are lines of this width with round ends and corners."""
    even_odd: bool = False

    @property
    def colours(self) -> tuple[Colour, ...]:
        return self.paint.colours if isinstance(self.paint, Ramp) else (self.paint,)

    @property
    def opaque(self) -> bool:
        return all(colour.alpha == 255 for colour in self.colours)

    @property
    def corners(self) -> Floats:
        """The top left and bottom right of a box that holds it."""
        points = np.concatenate(self.contours)
        return np.array([points.min(axis=0) - self.stroke / 2, points.max(axis=0) + self.stroke / 2])

    def transformed(self, transform: Transform) -> "Shape":
        paint = self.paint.transformed(transform) if isinstance(self.paint, Ramp) else self.paint
        contours = [transform.apply(contour) for contour in self.contours]
        return Shape(contours, paint, self.stroke * transform.growth, self.even_odd)

    def recoloured(self, change: Callable[[Pixels], Pixels]) -> "Shape":
        """`change` takes and gives straight RGBA."""
        colours = tuple(Colour(*levels) for levels in change(np.array(self.colours, np.uint8)).tolist())
        return replace(self, paint=replace(self.paint, colours=colours) if isinstance(self.paint, Ramp) else colours[0])


@dataclass(frozen=True, eq=False)
class Bitmap:
    """Ink that has no outlines."""

    pixels: Pixels
    """Premultiplied."""
    transform: Transform
    reason: str
    """A clause that tells the user why, such as "logo.svg has a filter"."""
    tile: Box | None = None
    """If given, only this box of the pixels shows, fading into those of `tiles` that it overlaps."""
    tiles: tuple[Box, ...] = ()

    @staticmethod
    def of(frame: Frame, reason: str) -> "Bitmap":
        return Bitmap(frame.patch, Transform.translate(*frame.origin), reason)

    @property
    def box(self) -> Box:
        """The part of its pixels that shows."""
        return self.tile or Box(0, 0, *self.pixels.shape[1::-1])

    @property
    def identity(self) -> tuple[int, Box | None]:
        """What it has in common with itself in another place."""
        return id(self.pixels), self.tile

    @property
    def corners(self) -> Floats:
        left, top, right, bottom = self.box
        points = self.transform.apply([(left, top), (right, top), (left, bottom), (right, bottom)])
        return np.array([points.min(axis=0), points.max(axis=0)])

    def transformed(self, transform: Transform) -> "Bitmap":
        return replace(self, transform=transform @ self.transform)

    def recoloured(self, change: Callable[[Pixels], Pixels]) -> "Bitmap":
        return replace(self, pixels=premultiply(change(unpremultiply(self.pixels))))


Outlines = Sequence[Shape | Bitmap]
"""Back to front."""


def moved(outlines: Outlines, transform: Transform) -> Outlines:
    return outlines if transform == IDENTITY else [ink.transformed(transform) for ink in outlines]


def outlines_in(frame: Frame) -> Outlines:
    if frame.box.empty:
        return []
    return frame.outlines() if frame.outlines else [Bitmap.of(frame, "part of the picture is only pixels")]


def moved_outlines(frame: Frame, transform: Transform) -> Outlines:
    return moved(outlines_in(frame), transform)


def shifted(frame: Frame, by: tuple[int, int], canvas: Size) -> Frame:
    """The frame and its outlines, moved by whole pixels onto another canvas."""
    outlines = partial(moved_outlines, frame, Transform.translate(*by))
    return Frame.placed(canvas, frame.box.moved(*by)[:2], frame.patch, outlines)


def as_picture(frame: Frame, reason: str) -> Frame:
    """A frame that has no outlines, with the reason to give for that."""
    return replace(frame, outlines=lambda: [Bitmap.of(frame, reason)])


def shapes_of(paths: Sequence[Path]) -> list[Shape]:
    return [_shape_of(path) for path in paths if len(path.chain) > 1]


def _shape_of(path: Path) -> Shape:
    paint = _ramp_of(path.fill) if isinstance(path.fill, Gradient) else path.fill
    return Shape([path.chain] if path.stroke else list(map(closed, _unlinked(path.chain))), paint, path.stroke)


def _ramp_of(gradient: Gradient) -> Ramp:
    start, end = (complex(*np.asarray(point)) for point in (gradient.start, gradient.end))
    offsets = tuple(np.linspace(0, 1, len(gradient.colours)).tolist())
    return Ramp(start, end, offsets, tuple(gradient.colours), gradient.radial)


def _unlinked(chain: Floats) -> list[Floats]:
    """A glyph's contours, without the lines that go out to each from the chain's first point and back."""
    corners = chain[::3]
    at_home = np.flatnonzero(np.abs(corners - corners[0]).max(axis=1) < 1e-6).tolist()
    contours = []
    for first, last in zip(at_home, [*at_home[1:], len(corners) - 1], strict=True):
        is_link = last - first > 3 and np.abs(corners[first + 1] - corners[last - 1]).max() < 1e-6
        if last - first > 1 or (last > first and np.ptp(chain[3 * first : 3 * last + 1], axis=0).any()):
            contours.append(chain[3 * (first + is_link) : 3 * (last - is_link) + 1])
    return contours or [chain]
