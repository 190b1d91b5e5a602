"""CSS filter functions as <filter> elements. Left to itself, resvg crops their result near the shape's box."""

from collections.abc import Callable
from xml.etree.ElementTree import Element, SubElement

from iorender.artwork.svg.colours import colour
from iorender.artwork.svg.errors import undrawable
from iorender.artwork.svg.outlines import Bounds, grown
from iorender.artwork.svg.primitives import colour_matrix
from iorender.artwork.svg.references import Definitions, fragment, link_to
from iorender.artwork.svg.values import MATH, RATIOS, Context, function_name, number_text, quantity, tokens, url
from iorender.core.css import DEGREES_IN, Token, significant

# In standard deviations, how far a blur shows.
BLUR_REACH = 3


def filter_links(value: str, context: Context, painted: Callable[[], Bounds], definitions: Definitions) -> str:
    """Return the `filter` property as links alone. `painted` gives a box round all that the element paints."""
    given = tokens(value)
    links = [f"url({fragment(link)})" for token in given if (link := url(token)) is not None]
    if len(links) == len(given):
        return " ".join(links)
    if links:
        raise undrawable(f"filter: {value}", "put the functions on a group round the element")
    steps = Element("filter")
    try:
        reach = sum(_add_step(steps, token, context) for token in given)
    except ValueError:
        return "none"
    left, top, right, bottom = grown(painted(), reach)
    region = {"x": left, "y": top, "width": right - left, "height": bottom - top}
    settings = {"filterUnits": "userSpaceOnUse", "color-interpolation-filters": "sRGB"}
    element = definitions.add("filter", {key: number_text(size) for key, size in region.items()} | settings)
    element.extend(steps)
    return link_to(element)


def _add_step(steps: Element, function: Token, context: Context) -> float:
    """Add the primitive for a filter function, and return how far it spreads the picture."""
    name, arguments = function_name(function), significant(getattr(function, "arguments", []))
    if name == "drop-shadow":
        return _add_shadow(steps, arguments, context)
    if name == "blur":
        blur = quantity(arguments[0], context.lengths(0)) if arguments else 0
        SubElement(steps, "feGaussianBlur", stdDeviation=number_text(blur))
        return BLUR_REACH * blur
    if name == "hue-rotate":
        angle = quantity(arguments[0], DEGREES_IN) if arguments else 0
        SubElement(steps, "feColorMatrix", type="hueRotate", values=number_text(angle))
        return 0
    if (amount := quantity(arguments[0], RATIOS) if arguments else 1) < 0:
        raise ValueError(name)
    SubElement(steps, "feColorMatrix", values=" ".join(map(number_text, colour_matrix(name, amount))))
    return 0


def _add_shadow(steps: Element, arguments: list[Token], context: Context) -> float:
    lengths = [token for token in arguments if token.type in ("number", "dimension") or function_name(token) in MATH]
    paint = next((colour(token, context) for token in arguments if token not in lengths), "currentColor")
    dx, dy, blur, *_ = *(quantity(token, context.lengths(0)) for token in lengths), 0.0
    shadow = {"dx": number_text(dx), "dy": number_text(dy), "stdDeviation": number_text(blur)}
    SubElement(steps, "feDropShadow", shadow | {"flood-color": context.colour if paint == "currentColor" else paint})
    return max(abs(dx), abs(dy)) + BLUR_REACH * blur
