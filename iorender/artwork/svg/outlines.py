"""A settled shape's outline, and the boxes and lengths that are measured from it."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import Element

from fontTools.misc.transform import Transform
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.perimeterPen import PerimeterPen
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.svgLib.path import parse_path

from iorender.artwork.svg.styles import length
from iorender.artwork.svg.values import Context, number_text
from iorender.artwork.svg.viewport import NUMBER

Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom."""


def shape_bounds(shape: Element, context: Context) -> Bounds | None:
    bounds: Bounds | None = traced(shape, context, BoundsPen(None)).bounds
    return bounds


def outline_length(shape: Element, context: Context) -> float:
    return float(traced(shape, context, PerimeterPen(tolerance=0.0001)).value)


def transformed_outline(shape: Element, context: Context, matrix: Transform) -> str:
    """Return the shape's outline under a matrix, as path data."""
    pen = SVGPathPen(None, ntos=number_text)
    traced(shape, context, TransformPen(pen, matrix))
    return str(pen.getCommands())


def transformed_bounds(bounds: Bounds, matrix: Transform) -> Bounds:
    corners = matrix.transformPoints([(x, y) for x in bounds[::2] for y in bounds[1::2]])
    across, down = zip(*corners, strict=True)
    return min(across), min(down), max(across), max(down)


def union(every: Iterable[Bounds]) -> Bounds | None:
    sides = list(zip(*every, strict=True))
    return (min(sides[0]), min(sides[1]), max(sides[2]), max(sides[3])) if sides else None


def grown(bounds: Bounds, margin: float) -> Bounds:
    return bounds[0] - margin, bounds[1] - margin, bounds[2] + margin, bounds[3] + margin


def traced(shape: Element, context: Context, pen: Any) -> Any:
    """Draw the shape's outline with a fontTools pen, and return the pen."""
    # A browser draws a path as far as its first mistake.
    with suppress(ValueError, IndexError, TypeError):
        parse_path(_path_data(shape, context), pen)
    return pen


def _path_data(shape: Element, context: Context) -> str:
    """Return any shape as path data, starting where SVG says that its dashes do."""

    def lengths(*keys: str) -> list[float]:
        return [length(shape, key, context) for key in keys]

    if shape.tag == "path":
        return shape.get("d", "")
    if shape.tag == "line":
        return "M{} {}L{} {}".format(*lengths("x1", "y1", "x2", "y2"))
    if shape.tag in ("polyline", "polygon"):
        numbers = NUMBER.findall(shape.get("points", ""))
        return f"M{' '.join(numbers[: len(numbers) // 2 * 2])}{'Z' * (shape.tag == 'polygon')}"
    radii = ["r"] if shape.tag == "circle" else [key for key in ("rx", "ry") if key in shape.attrib] or ["rx"]
    rx, ry = lengths(radii[0], radii[-1])
    if shape.tag in ("circle", "ellipse"):
        x, y = lengths("cx", "cy")
        return f"M{x + rx} {y}A{rx} {ry} 0 0 1 {x - rx} {y}A{rx} {ry} 0 0 1 {x + rx} {y}Z"
    x, y, width, height = lengths("x", "y", "width", "height")
    rx, ry, right, bottom = min(rx, width / 2), min(ry, height / 2), x + width, y + height
    if not (rx and ry):
        return f"M{x} {y}H{right}V{bottom}H{x}Z"
    arc = f"A{rx} {ry} 0 0 1"
    return (
        f"M{x + rx} {y}H{right - rx}{arc} {right} {y + ry}V{bottom - ry}{arc} {right - rx} {bottom}"
        f"H{x + rx}{arc} {x} {bottom - ry}V{y + ry}{arc} {x + rx} {y}Z"
    )
