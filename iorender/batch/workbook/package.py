"""The parts of an .xlsx file and the links between them (Open Packaging Conventions)."""

import posixpath
from collections.abc import Iterator
from urllib.parse import unquote
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

TRUE = ("1", "true")


class Package:
    """An .xlsx archive. Parts are found by links, since writers differ in their names, letter case and slashes."""

    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        self._members = {_folded(name): name for name in archive.namelist()}

    def links(self, part: str, kind: str | None = None) -> dict[str, str]:
        """Return the members that a part links to, by each link's id. The package itself is the part ""."""
        folder, name = posixpath.split(_folded(part))
        found = {}
        for link in self.xml(self._members.get(posixpath.join(folder, "_rels", f"{name}.rels"))):
            if link.get("TargetMode") != "External" and kind in (None, link.attrib["Type"].rpartition("/")[2]):
                target = posixpath.normpath(posixpath.join("/", folder, link.attrib["Target"].replace("\\", "/")))
                # A missing part keeps its name, so that only reading it fails.
                found[link.attrib["Id"]] = self._members.get(_folded(target), target)
        return found

    def linked(self, part: str, kind: str) -> str | None:
        """Return the first member of a kind that a part links to, if it is there."""
        return next((name for name in self.links(part, kind).values() if _folded(name) in self._members), None)

    def xml(self, part: str | None) -> Element:
        """Return a part's root, or an empty element for no part."""
        return fromstring(self.archive.read(self._checked(part))) if part else Element("absent")

    def stream(self, part: str) -> Iterator[tuple[str, Element]]:
        """Yield each element of a large part as it closes, with its tag's local name."""
        with self.archive.open(self._checked(part)) as file:
            for _, element in iterparse(file):
                yield local_name(element.tag), element

    @staticmethod
    def _checked(part: str) -> str:
        """Refuse a part that is not named as XML, as the limits on unpacking would have missed it."""
        if not part.lower().endswith((".xml", ".rels")):
            raise ValueError(f"{part} is no XML part")
        return part


def local_name(name: str) -> str:
    return name.rpartition("}")[2]


def link_id(element: Element, attribute: str = "id") -> str:
    """Return the id of the link that an element names. Strict and transitional files differ in its namespace."""
    return next((value for key, value in element.attrib.items() if key.endswith("}" + attribute)), "")


def _folded(name: str) -> str:
    return unquote(name).replace("\\", "/").lstrip("/").lower()
