"""Which elements a browser would draw at all: one child of each <switch>, and nothing of an editor's own."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from iorender.artwork.svg.parse import XHTML
from iorender.artwork.svg.vocabulary import DRAWN_BY_REFERENCE, GRAPHICS, PAINTED

# resvg draws a <tref>, which browsers have dropped.
NEVER_DRAWN = {"metadata", "script", "title", "desc", "style", "tref", "font", "font-face"}
KNOWN_EXTENSIONS = {XHTML, "http://www.w3.org/1998/Math/MathML"}


def prune(parent: Element) -> None:
    """Take out all that is never drawn. A <switch> that chooses HTML keeps its fallback, as a second child."""
    if parent.tag == "foreignObject":
        return
    kept: list[Element] = []
    chosen: list[str] = []
    for child in parent:
        wanted = child.tag not in NEVER_DRAWN and ":" not in child.tag and _passes_tests(child)
        if wanted and parent.tag == "switch" and child.tag in GRAPHICS:
            wanted = chosen in ([], ["foreignObject"])
            chosen.append(child.tag)
        if wanted:
            prune(child)
            kept.append(child)
        elif kept:
            kept[-1].tail = (kept[-1].tail or "") + (child.tail or "")
        else:
            parent.text = (parent.text or "") + (child.tail or "")
    parent[:] = kept
    if parent.tag == "switch" and chosen[:1] != ["foreignObject"]:
        parent.tag = "g"


def painted_shapes(parent: Element) -> Iterator[tuple[Element, Element]]:
    """Yield each painted element after its parent, from back to front."""
    for child in parent:
        if child.tag in PAINTED:
            yield parent, child
        elif child.tag not in DRAWN_BY_REFERENCE:
            yield from painted_shapes(child)


def _passes_tests(element: Element) -> bool:
    """Whether an element's conditions hold in a browser set to English. Browsers ignore requiredFeatures."""
    element.attrib.pop("requiredFeatures", None)
    extensions = element.attrib.pop("requiredExtensions", XHTML).split()
    languages = [tag.strip().lower().partition("-")[0] for tag in element.attrib.pop("systemLanguage", "en").split(",")]
    return bool(extensions) and KNOWN_EXTENSIONS.issuperset(extensions) and "en" in languages
