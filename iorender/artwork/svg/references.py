"""Ids and the links to them. resvg matches them letter for letter, and takes the last of two, not the first."""

from collections.abc import Mapping
from urllib.parse import quote, unquote
from xml.etree.ElementTree import Element, SubElement

from iorender.artwork.svg.errors import UndrawableError
from iorender.artwork.svg.vocabulary import PAINT_TAGS

# No plain id has two colons in a row, so ours cannot clash with the file's.
ADDED = "iorender::"
TARGET_TAGS = {"clip-path": "clipPath", "mask": "mask", "filter": "filter"}


def by_id(root: Element) -> dict[str, Element]:
    return {name: element for element in reversed(list(root.iter())) if (name := element.get("id"))}


def target_id(value: str) -> str:
    """Return the id in a settled `url(#id)`, or ""."""
    return value[5:].partition(")")[0] if value.startswith("url(#") else ""


def href_id(element: Element) -> str:
    """Return the id that an element's settled `href` names, or ""."""
    return element.get("href", "")[1:]


def link_to(element: Element) -> str:
    return f"url(#{element.get('id')})"


def with_templates(paint: Element, ids: Mapping[str, Element]) -> dict[str, str]:
    """Return a gradient's or pattern's attributes, with those that it takes from others through `href`."""
    return {key: value for template in reversed(templates(paint, ids)) for key, value in template.items()}


def templates(paint: Element, ids: Mapping[str, Element]) -> list[Element]:
    """Return a gradient or pattern, then each that its `href` leads to."""
    chain = {paint: None}
    while (following := ids.get(href_id(paint))) is not None and following not in chain:
        chain[paint := following] = None
    return list(chain)


def plain_id(name: str) -> str:
    """Return the id, spelt so that no character needs escaping in a link."""
    return quote(name).replace("%", ":")


def fragment(link: str) -> str:
    """Return a link within the file, with the plain spelling of its id. Any other link is refused."""
    if not link.strip().startswith("#"):
        raise UndrawableError(f'links to "{link[:200]}", which is not read; paste that part in')
    return "#" + plain_id(unquote(link.strip()[1:]))


def settle_hrefs(root: Element) -> None:
    for element in root.iterfind(".//*[@href]"):
        if element.attrib["href"].lstrip().startswith("#"):
            element.set("href", fragment(element.attrib["href"]))


def settle_ids(root: Element) -> None:
    """Leave each id on its first element alone, in its plain spelling."""
    seen = set()
    for element in root.iter():
        if (name := element.get("id")) in seen:
            del element.attrib["id"]
        elif name:
            seen.add(name)
            element.set("id", plain_id(name))


def drop_dead_links(root: Element) -> None:
    """Drop links to what is not there. A browser ignores them, where resvg may hide the element."""
    kinds = {name: target.tag for name, target in by_id(root).items() if target.get("display") != "none"}
    for element in root.iter():
        for key, value in element.items():
            if key in TARGET_TAGS and value.startswith("url("):
                links = [link for link in value.split() if kinds.get(target_id(link)) == TARGET_TAGS[key]]
                element.set(key, " ".join(links) or "none")
            elif key in ("fill", "stroke") and value.startswith("url("):
                link, _, fallback = value.partition(" ")
                if kinds.get(target_id(link)) not in PAINT_TAGS:
                    element.set(key, fallback or "none")


class Definitions:
    """The elements that we add to a file, in a <defs> of their own."""

    def __init__(self) -> None:
        self.element = Element("defs")

    def add(self, tag: str, attributes: dict[str, str]) -> Element:
        return SubElement(self.element, tag, attributes | {"id": f"{ADDED}{len(self.element)}"})
