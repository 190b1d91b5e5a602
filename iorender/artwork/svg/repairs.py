"""Small differences between resvg and Chromium, each mended on the element or refused."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement

from iorender.artwork.svg.errors import undrawable
from iorender.artwork.svg.primitives import mend_primitives
from iorender.artwork.svg.references import Definitions, by_id, href_id
from iorender.artwork.svg.styles import Style, Styles, length
from iorender.artwork.svg.values import number_text
from iorender.artwork.svg.viewport import NUMBER
from iorender.artwork.svg.vocabulary import EFFECTS, GRADIENTS, MARKERS, SHAPES


def repair(root: Element, styles: Styles, definitions: Definitions) -> None:
    ids = by_id(root)
    for element, style in styles.items():
        with styles.noting_problems(element):
            _repair(element, style, ids, definitions)
    for element in root.iter("filter"):
        with styles.noting_problems(element):
            mend_primitives(element, styles.get(element, styles[root]).context.side("radius"))
    for viewport in (*root.iterfind(".//svg"), *root.iter("symbol")):
        with styles.noting_problems(viewport):
            _check_blending(viewport, root, styles)


def _repair(element: Element, style: Style, ids: Mapping[str, Element], definitions: Definitions) -> None:
    target = ids.get(href_id(element))
    if element.get("transform", "").rstrip().endswith(","):
        del element.attrib["transform"]
    if style.own.get("display") == "contents":
        _unbox(element)
    if element.tag in ("rect", "circle", "ellipse"):
        # Chromium puts no markers on these.
        element.attrib.update({key: "none" for key in MARKERS if style.inherited.get(key, "none") != "none"})
    elif element.tag == "stop":
        # Anything but a number or a percentage counts as 0, even "0,5" and "0.5px".
        offset = element.get("offset", "").strip()
        element.set("offset", offset if NUMBER.fullmatch(offset.removesuffix("%")) else "0")
    elif element.tag == "use" and target is not None and target.tag == "symbol":
        _place_symbol(element, target, style)
    elif element.tag == "clipPath":
        # In a clip, a <use> counts only if it leads straight to a shape.
        element[:] = [part for part in element if ids.get(href_id(part), element).tag != "use"]
    elif element.tag == "textPath":
        _settle_text_path(element, target, definitions)
    elif element.tag in ("mask", *GRADIENTS) and style.get("color-interpolation") == "linearRGB":
        raise undrawable("color-interpolation: linearRGB")
    if style.own.get("mix-blend-mode") == "plus-lighter":
        raise undrawable("mix-blend-mode: plus-lighter")


def _check_blending(viewport: Element, root: Element, styles: Styles) -> None:
    """Refuse a blend mode in an inner viewport, whose contents resvg blends with nothing outside it."""

    def shapes(element: Element) -> int:
        return sum(part.tag in SHAPES for part in element.iter())

    blends = any(styles[part].get("mix-blend-mode") != "normal" for part in viewport.iterfind(".//*") if part in styles)
    if blends and viewport.get("overflow") not in ("visible", "auto") and shapes(root) > shapes(viewport):
        raise undrawable(f"mix-blend-mode inside an inner <{viewport.tag}>", 'give that overflow="visible"')


def _place_symbol(use: Element, symbol: Element, style: Style) -> None:
    """Move a symbol's own position and size, which resvg ignores, onto the <use>."""
    for key in symbol.attrib.keys() & {"width", "height"}:
        use.attrib.setdefault(key, symbol.attrib[key])
    for key in symbol.attrib.keys() & {"x", "y"}:
        use.set(key, number_text(length(use, key, style.context) + length(symbol, key, style.context)))
    if any(key in use.attrib for key in EFFECTS):
        # resvg applies the transform to these twice.
        shift = " ".join(number_text(length(use, key, style.context)) for key in ("x", "y"))
        SubElement(use, "use", {key: use.attrib.pop(key) for key in ("href", "width", "height") if key in use.attrib})
        use.tag = "g"
        use.set("transform", f"{use.get('transform', '')} translate({shift})")


def _settle_text_path(text_path: Element, path: Element | None, definitions: Definitions) -> None:
    if outline := text_path.attrib.pop("path", None):
        text_path.set("href", f"#{definitions.add('path', {'d': outline}).get('id')}")
        return
    if path is None or path.tag != "path":
        # Chromium sets text along no other shape.
        text_path.set("display", "none")
        return
    # The offset is in the units of the path's `pathLength`.
    offset, whole = text_path.get("startOffset", ""), path.get("pathLength", "")
    if NUMBER.fullmatch(offset) and NUMBER.fullmatch(whole) and float(whole) > 0:
        text_path.set("startOffset", f"{number_text(100 * float(offset) / float(whole))}%")


def _unbox(element: Element) -> None:
    """Apply `display: contents`, which keeps what is inside a container and hides anything else."""
    if element.tag not in ("g", "use", "tspan", "svg"):
        element.set("display", "none")
    for key in (*EFFECTS, "transform", "opacity"):
        element.attrib.pop(key, None)
