"""The HTML that editors put in a <foreignObject>, redrawn as SVG. Any other HTML is refused."""

from collections.abc import Mapping
from contextlib import suppress
from xml.etree.ElementTree import Element, SubElement

from iorender.artwork.svg.cascade import Declarations
from iorender.artwork.svg.errors import UndrawableError
from iorender.artwork.svg.labels import read_label
from iorender.artwork.svg.links import png_link
from iorender.artwork.svg.parse import local
from iorender.artwork.svg.properties import settled
from iorender.artwork.svg.styles import Style, Styles, length
from iorender.artwork.svg.values import function_name, number_text, tokens

REFUSAL = "draws with HTML in a <foreignObject>; flatten that part, or export a PNG"
EMPTY_BOXES = {"div", "span", "p", "body", "br"}
# An empty box with only these draws nothing. Chromium leaves a backdrop filter out of an SVG that is an image.
UNSEEN = {"width", "height", "opacity", "clip-path", "backdrop-filter", "-webkit-backdrop-filter", "display"}


def redraw_html(root: Element, styles: Styles, declared: Mapping[Element, Declarations]) -> None:
    """Turn each <foreignObject> into a group, and likewise each <switch> that chose one."""
    switches = {child: switch for switch in root.iter("switch") for child in switch}
    for element in list(root.iter("foreignObject")):
        if element not in styles:
            continue
        switch = switches.get(element)
        fallback = None if switch is None else next((child for child in switch if child is not element), None)
        try:
            parts = _redrawn(element, fallback, styles[element], declared)
        except UndrawableError as problem:
            styles.problems.setdefault(element, problem)
            parts = []
        element.tag, element.text, element[:] = "g", None, parts or []
        if switch is not None:
            switch.tag, switch[:] = "g", [element] if parts is not None or fallback is None else [fallback]


def _redrawn(
    element: Element, fallback: Element | None, style: Style, declared: Mapping[Element, Declarations]
) -> list[Element] | None:
    """Return the HTML as SVG elements, or None where the file's own fallback shows the same."""
    words = "".join("".join(element.itertext()).split())
    if not words:
        with suppress(ValueError, IndexError):
            return _background(element, style, declared)
    # draw.io's fallback is either a picture of the label, or its first line cut short.
    if fallback is not None and fallback.tag == "image":
        return None
    with suppress(ValueError, IndexError):
        return [read_label(element, style, declared)]
    if fallback is not None and words and words == "".join("".join(fallback.itertext()).split()):
        return None
    raise UndrawableError(REFUSAL)


def _background(element: Element, style: Style, declared: Mapping[Element, Declarations]) -> list[Element]:
    """Redraw HTML without text: as nothing, or as one box of a colour or conic gradient that fills the element."""
    boxes = [(box, dict(declared.get(box, ()))) for child in element for box in child.iter()]
    if any(local(box.tag) not in EMPTY_BOXES for box, _ in boxes):
        raise ValueError("more than boxes")
    if not any(key.startswith(("background", "border", "box-shadow", "outline")) for _, css in boxes for key in css):
        return []
    ((_, css),) = boxes
    (key,) = css.keys() - UNSEEN
    (paint,) = tokens(css[key])
    sides = {name: length(element, name, style.context) for name in ("x", "y", "width", "height")}
    fills = all(
        css.get(name, "100%" * (name == "width")) in ("100%", f"{sides[name]:g}px") for name in ("width", "height")
    )
    if not key.startswith("background") or not fills or "clip-path" in css:
        raise ValueError("not a plain background")
    group = Element("g", settled("opacity", css.get("opacity", "1"), style.context))
    attributes = {name: number_text(size) for name, size in sides.items()}
    if function_name(paint) == "conic-gradient":
        from iorender.artwork.svg.conic import conic_pixels

        link = png_link(conic_pixels(paint.arguments, sides["width"], sides["height"], style.context))
        SubElement(group, "image", attributes, preserveAspectRatio="none", href=link)
    elif fill := settled("fill", css[key], style.context):
        SubElement(group, "rect", attributes | fill | {"fill-opacity": "1"}, stroke="none")
    else:
        raise ValueError("not a colour")
    return [group]
