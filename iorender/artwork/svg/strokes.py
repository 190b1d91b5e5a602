"""Strokes that resvg would measure wrongly: dashes along a `pathLength`, and strokes that do not scale."""

import math
from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement

from fontTools.misc.transform import Transform

from iorender.artwork.svg.errors import undrawable
from iorender.artwork.svg.outlines import outline_length, shape_bounds, transformed_outline
from iorender.artwork.svg.references import Definitions, link_to, target_id, with_templates
from iorender.artwork.svg.styles import Style, user_units
from iorender.artwork.svg.transforms import attribute_matrix, matrix_text
from iorender.artwork.svg.values import number_text
from iorender.artwork.svg.viewport import NUMBER
from iorender.artwork.svg.vocabulary import GRADIENTS, MARKERS, OUTLINED

DASHES = ("stroke-dasharray", "stroke-dashoffset")
# These apply to a shape's fill and stroke as one.
OF_THE_WHOLE = ("id", "transform", "opacity", "clip-path", "mask", "filter", "style", "display")


def fit_dashes(shape: Element, style: Style) -> None:
    """Rescale a shape's dashes by `pathLength`, which is the outline's length in their units."""
    stated = shape.attrib["pathLength"].strip()
    if NUMBER.fullmatch(stated) and float(stated) >= 0 and style.get("stroke-dasharray") != "none":
        _rescale(shape, style, DASHES, outline_length(shape, style.context) / max(float(stated), 1e-6))


def unscale_stroke(
    shape: Element, style: Style, to_page: Transform, ids: Mapping[str, Element], definitions: Definitions
) -> None:
    """Make its stroke as wide as it is in the page's own pixels, whatever `to_page` does to its outline."""
    xx, xy, yx, yy, _, _ = to_page
    scale = math.sqrt(abs(xx * yy - xy * yx))
    if style.get("stroke") == "none" or not scale:
        return
    if math.isclose(math.hypot(xx, xy, yx, yy), scale * math.sqrt(2), rel_tol=1e-6):
        _rescale(shape, style, ("stroke-width", *DASHES), 1 / scale)
        return
    if shape.tag not in OUTLINED:
        raise undrawable("a non-scaling stroke on stretched text", "outline the text")
    # Stretched unevenly, the stroke needs an outline of its own, in the page's coordinates.
    stroke = {key: value for key, value in shape.items() if key.startswith("stroke") or key in ("color", "visibility")}
    stroke |= {"fill": "none", **dict.fromkeys(MARKERS, "none"), "transform": matrix_text(to_page.inverse())}
    stroke["d"] = transformed_outline(shape, style.context, to_page)
    if (paint := ids.get(target_id(style.get("stroke")))) is not None:
        stroke["stroke"] = link_to(_moved_paint(paint, shape, style, to_page, ids, definitions))
    whole = {key: shape.attrib.pop(key) for key in OF_THE_WHOLE if key in shape.attrib}
    SubElement(shape, shape.tag, shape.attrib | {"stroke": "none"})
    shape.insert(0 if style.get("paint-order").startswith("stroke") else len(shape), Element("path", stroke))
    shape.tag, shape.attrib = "g", whole


def _rescale(shape: Element, style: Style, keys: tuple[str, ...], factor: float) -> None:
    for key in keys:
        if (value := shape.get(key) or style.get(key)) != "none":
            sizes = (user_units(size, style.context.side(key)) * factor for size in value.split())
            shape.set(key, " ".join(map(number_text, sizes)))


def _moved_paint(
    paint: Element,
    shape: Element,
    style: Style,
    matrix: Transform,
    ids: Mapping[str, Element],
    definitions: Definitions,
) -> Element:
    """Add a gradient that lies on the transformed outline as `paint` does on the shape."""
    if paint.tag not in GRADIENTS:
        raise undrawable("a non-scaling stroke that is patterned and stretched")
    given = with_templates(paint, ids)
    own = {"href": f"#{paint.get('id')}", "gradientUnits": "userSpaceOnUse"}
    if given.get("gradientUnits") != "userSpaceOnUse":
        left, top, right, bottom = shape_bounds(shape, style.context) or (0, 0, 0, 0)
        matrix = matrix.translate(left, top).scale(right - left, bottom - top)
        places = {"x2": "100%", "cx": "50%", "cy": "50%", "r": "50%"} | given
        own |= {key: number_text(user_units(value, 1)) for key, value in places.items() if value.endswith("%")}
    own["gradientTransform"] = matrix_text(matrix.transform(attribute_matrix(given.get("gradientTransform", ""))))
    return definitions.add(paint.tag, own)
