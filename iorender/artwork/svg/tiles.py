"""How large a pattern's tile gets. resvg gives each its own canvas, and ends the process if memory runs out."""

import math
from xml.etree.ElementTree import Element

from fontTools.misc.transform import Transform

from iorender.artwork.svg.outlines import shape_bounds
from iorender.artwork.svg.references import by_id, href_id, target_id, with_templates
from iorender.artwork.svg.styles import Style, Styles, length, user_units, viewport_size
from iorender.artwork.svg.transforms import attribute_matrix, view_box_matrix
from iorender.artwork.svg.vocabulary import DRAWN_BY_REFERENCE, EFFECTS, OUTLINED, PAINTS


def largest_tile(root: Element, styles: Styles) -> float:
    """Return the area of the largest pattern tile, in the page's pixels."""
    ids = by_id(root)
    known: dict[Element, float] = {}

    def within(element: Element, style: Style) -> float:
        """Return the largest tile's area in the element's own coordinates."""
        if element not in known:
            known[element] = 0
            style = styles.get(element, style)
            areas = [placed(child, style) for child in element if child.tag not in DRAWN_BY_REFERENCE]
            if (target := ids.get(href_id(element))) is not None and element.tag != "a":
                areas.append(placed(target, style, element) if element.tag == "use" else within(target, style))
            links = [link for key in EFFECTS for link in element.get(key, "").split()]
            links += [style.get(key) for key in PAINTS] if element.tag in (*OUTLINED, "text", "tspan") else []
            areas += [applied(ids[name], element, style) for name in map(target_id, links) if name in ids]
            known[element] = max(areas, default=0)
        return known[element]

    def placed(element: Element, style: Style, use: Element | None = None) -> float:
        """Return the largest tile's area in the coordinates of the element's parent."""
        matrix = attribute_matrix(element.get("transform", ""))
        if element.tag in ("svg", "symbol"):
            matrix = matrix.transform(view_box_matrix(element, *viewport_size(element, use, style.context)))
        return within(element, style) * _magnification(matrix)

    def applied(resource: Element, element: Element, style: Style) -> float:
        """Return the largest tile's area in a pattern, marker, mask or filter, in its element's coordinates."""
        inside, context = within(resource, style), style.context
        if not inside and resource.tag != "pattern":
            return 0
        given = Element(resource.tag, with_templates(resource, ids))
        if resource.tag == "marker":
            sides = [length(given, key, context, "3") for key in ("markerWidth", "markerHeight")]
            width = user_units(style.get("stroke-width"), context.side("stroke-width"))
            scale = 1 if given.get("markerUnits") == "userSpaceOnUse" else width
            return inside * _magnification(view_box_matrix(given, *sides).scale(scale))
        bounds = shape_bounds(element, context) if element.tag in OUTLINED else None
        left, top, right, bottom = bounds or (0, 0, *context.viewport)
        if given.get(f"{resource.tag}ContentUnits") == "objectBoundingBox" and "viewBox" not in given.attrib:
            inside *= (right - left) * (bottom - top)
        if resource.tag != "pattern":
            return inside
        wholes = {"width": right - left, "height": bottom - top}
        sides = [
            length(given, key, context)
            if given.get("patternUnits") == "userSpaceOnUse"
            else user_units(given.get(key, "0"), 1) * whole
            for key, whole in wholes.items()
        ]
        area = max(math.prod(sides), inside * _magnification(view_box_matrix(given, *sides)))
        return area * _magnification(attribute_matrix(given.get("patternTransform", "")))

    return placed(root, styles[root])


def _magnification(matrix: Transform) -> float:
    """Return the factor by which a matrix scales areas, as resvg reckons it."""
    xx, xy, yx, yy, _, _ = matrix
    return math.hypot(xx, yx) * math.hypot(xy, yy)
