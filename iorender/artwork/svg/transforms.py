"""Transforms as matrices: the attribute's, CSS's with their origins, and a viewBox's."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from xml.etree.ElementTree import Element

from fontTools.misc.transform import Identity, Transform

from iorender.artwork.svg.errors import undrawable
from iorender.artwork.svg.outlines import Bounds
from iorender.artwork.svg.values import RATIOS, Context, function_name, number_text, quantity, tokens
from iorender.artwork.svg.viewport import NUMBER, view_box
from iorender.core.css import DEGREES_IN, Token, keyword, split_commas

EDGES = {"left": 0.0, "top": 0.0, "center": 0.5, "right": 1.0, "bottom": 1.0}
ATTRIBUTE_FUNCTION = re.compile(r"\s*,?\s*(matrix|translate|scale|rotate|skewX|skewY)\s*\(([-+\d.eE,\s]*)\)")


def matrix_text(matrix: Transform) -> str:
    return f"matrix({' '.join(map(number_text, matrix))})"


def attribute_matrix(text: str) -> Transform:
    """Return the matrix of a transform attribute, or the identity if it has a mistake in it."""
    matrix = Identity
    if ATTRIBUTE_FUNCTION.sub("", text).strip():
        return Identity
    for name, arguments in ATTRIBUTE_FUNCTION.findall(text):
        try:
            matrix = matrix.transform(_step(name.lower(), *map(float, NUMBER.findall(arguments))))
        except ValueError:
            return Identity
    return matrix


def _step(name: str, *numbers: float) -> Transform:
    match name, numbers:
        case "matrix", (_, _, _, _, _, _):
            return Transform(*numbers)
        case "translate", (_,) | (_, _):
            return Identity.translate(*numbers)
        case "scale", (_,) | (_, _):
            return Identity.scale(*numbers)
        case "rotate", (angle,):
            return Identity.rotate(math.radians(angle))
        case "rotate", (angle, x, y):
            return Identity.translate(x, y).rotate(math.radians(angle)).translate(-x, -y)
        case "skew" | "skewx", (_,) | (_, _):
            return Identity.skew(*map(math.radians, numbers))
        case "skewy", (angle,):
            return Identity.skew(0, math.radians(angle))
    raise ValueError(name)


def css_matrix(key: str, value: str, context: Context, box: Bounds) -> Transform | None:
    """Return the matrix of a CSS transform property, with percentages of `box`, or None if a browser ignores it."""
    given, matrix = tokens(value), Identity
    try:
        if keyword(given[0]) == "none":
            return Identity
        if key != "transform":
            axis = keyword(given.pop(0)) if key == "rotate" and keyword(given[0]) else ""
            return _css_step(key + axis + "3d" * (len(given) > 2), given, context, box)
        for token in given:
            arguments = [only for (only,) in split_commas(getattr(token, "arguments", []))]
            matrix = matrix.transform(_css_step(function_name(token), arguments, context, box))
    except (ValueError, IndexError):
        return None
    return matrix


def _css_step(name: str, arguments: Sequence[Token], context: Context, box: Bounds) -> Transform:
    # Unlike other lengths in SVG, these need their units.
    across, down = (
        {unit: size for unit, size in context.lengths(side).items() if unit}
        for side in (box[2] - box[0], box[3] - box[1])
    )
    if name in ("perspective", "matrix3d", "rotate3d", "rotatex", "rotatey"):
        raise undrawable(f"the 3D transform {name}()")
    if name in ("translatez", "scalez"):
        return Identity
    # With no turn out of the plane, depth changes nothing.
    arguments = arguments[:2] if name.endswith("3d") else arguments
    name = name.removesuffix("3d").removesuffix("z")
    if name.startswith("translate"):
        units = [down] if name == "translatey" else [across, down]
    else:
        units = [RATIOS if name.startswith(("scale", "matrix")) else DEGREES_IN] * 6
    if len(arguments) > (1 if name == "rotate" else len(units)):
        raise ValueError(name)
    numbers = [quantity(token, unit) for token, unit in zip(arguments, units, strict=False)]
    if name in ("translatex", "translatey", "scalex", "scaley"):
        numbers.insert(name.endswith("x"), 1 if name.startswith("scale") else 0)
        name = name[:-1]
    return _step(name, *numbers)


def origin(value: str, context: Context, box: Bounds) -> tuple[float, float]:
    """Return the point that `transform-origin` names."""
    given = [*tokens(value), *tokens("center")][:2]
    if keyword(given[0]) in ("top", "bottom") or keyword(given[1]) in ("left", "right"):
        given.reverse()
    with suppress(ValueError):
        x, y = (
            EDGES[keyword(token)] * side if keyword(token) in EDGES else quantity(token, context.lengths(side))
            for token, side in zip(given, (box[2] - box[0], box[3] - box[1]), strict=True)
        )
        return box[0] + x, box[1] + y
    return box[0], box[1]


def view_box_matrix(element: Element, width: float, height: float) -> Transform:
    """Return the matrix from an element's viewBox to a viewport of this size."""
    if (box := view_box(element)) is None:
        return Identity
    fit = element.get("preserveAspectRatio", "")
    across, down = width / box[2], height / box[3]
    if "none" not in fit:
        across = down = max(across, down) if "slice" in fit else min(across, down)
    left = (width - box[2] * across) * (0 if "xMin" in fit else 1 if "xMax" in fit else 0.5)
    top = (height - box[3] * down) * (0 if "YMin" in fit else 1 if "YMax" in fit else 0.5)
    return Identity.translate(left, top).scale(across, down).translate(-box[0], -box[1])
