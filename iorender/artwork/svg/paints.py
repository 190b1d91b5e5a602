"""A settled fill or stroke as a colour or a ramp."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element

import numpy as np

from iorender.artwork.svg.references import templates, with_templates
from iorender.artwork.svg.styles import user_units
from iorender.artwork.svg.transforms import attribute_matrix
from iorender.artwork.svg.values import Context
from iorender.core.colour import Colour, parse_colour
from iorender.core.nodes import Gradient, Transform


def transform_of(element: Element) -> Transform:
    return Transform(*attribute_matrix(element.get("transform", "")))


def share(text: str) -> float:
    """Return a settled number or percentage, clamped between 0 and 1."""
    return min(1, max(0, user_units(text, 1)))


def colour_of(text: str, current: Colour) -> Colour:
    return current if text == "currentColor" else parse_colour(text)


def gradient_paint(
    gradient: Element, ids: Mapping[str, Element], box: Transform, context: Context, current: Colour
) -> Colour | Gradient | None:
    """Return a gradient element's paint in user units. `box` takes the unit square to the shape's bounds."""
    given = with_templates(gradient, ids)
    stops = next((found for template in templates(gradient, ids) if (found := template.findall("stop"))), [])
    colours = tuple(
        colour_of(stop.get("stop-color", "#000000"), current).faded(share(stop.get("stop-opacity", "1")))
        for stop in stops
    )
    if len(set(colours)) < 2:
        return colours[0] if colours else None
    offsets = tuple(np.maximum.accumulate([share(stop.get("offset", "0")) for stop in stops]).tolist())
    in_user_space = given.get("gradientUnits") == "userSpaceOnUse"

    def length(key: str, default: str) -> float:
        return user_units(given.get(key, default), context.side(key) if in_user_space else 1)

    if gradient.tag == "linearGradient":
        start, end = (length("x1", "0"), length("y1", "0")), (length("x2", "100%"), length("y2", "0"))
        paint = Gradient(start, end, colours, offsets=offsets)
    else:
        x, y, radius = length("cx", "50%"), length("cy", "50%"), length("r", "50%")
        focus = complex(length("fx", given.get("cx", "50%")) - x, length("fy", given.get("cy", "50%")) - y)
        paint = Gradient((x, y), (x + radius, y), colours, True, offsets, focus=focus / radius if radius else 0)
    matrix = Transform(*attribute_matrix(given.get("gradientTransform", "")))
    paint = paint.transformed(matrix if in_user_space else box @ matrix)
    return paint if paint.axis and paint.aspect > 1e-6 else colours[-1]
