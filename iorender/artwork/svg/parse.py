"""From an SVG's bytes to a tree, within the limits. SVG's own elements have bare names, and links are `href`."""

import re
import zlib
from collections import Counter
from functools import cache
from typing import NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from iorender.artwork.svg.limits import require_within_limits
from iorender.artwork.svg.vocabulary import SHAPES
from iorender.core.errors import InputError
from iorender.core.files import PICTURE_FORMATS

LARGEST_SVG = 20_000_000
SVG = "http://www.w3.org/2000/svg"
XLINK = "http://www.w3.org/1999/xlink"
XHTML = "http://www.w3.org/1999/xhtml"
TAG_PREFIXES = {SVG: "", XHTML: "html:"}
# Markup copied out of a web page declares neither.
IMPLIED_NAMESPACES = {"": SVG, "xlink": XLINK}
ENTITY_REFERENCE = re.compile(r"&([^\s&;#]+);")
# XML allows none before its declaration, but pasted markup often has some. The groups are byte order marks.
LEADING_SPACE = re.compile(rb"\A(?:(\xef\xbb\xbf)?\s+(?!\0)|(\xff\xfe)(?:\s\0)+|(\xfe\xff)(?:\0\s)+)")


def local(name: str) -> str:
    return name.rpartition(":")[2]


def parse(data: bytes, name: str) -> Element:
    if data.startswith(b"\x1f\x8b"):
        try:
            data = zlib.decompressobj(wbits=31).decompress(data, LARGEST_SVG + 1)
        except zlib.error as error:
            raise InputError(f"{name} is a damaged SVGZ ({error}); export it again") from None
    _require_small(len(data), name)
    if not re.search(rb"<\0?([\w.\0-]+:\0?)?s\0?v\0?g", data):
        raise InputError(f"{name} is not an {PICTURE_FORMATS} picture; export it as one")
    root = _Reader(LEADING_SPACE.sub(rb"\1\2\3", data), name).read()
    if local(root.tag) != "svg":
        raise InputError(f"{name} holds <{local(root.tag)}>, not <svg>; save the picture, not the page around it")
    root.set("xmlns", SVG)
    return root


def parse_bundle(data: bytes) -> Element:
    """Return the tree of an SVG that we wrote. Its embedded pictures may have taken it past the size limit."""
    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    parser.Parse(data, True)
    return builder.close()


def _require_small(length: int, name: str) -> None:
    if length > LARGEST_SVG:
        limit = f"the limit of {LARGEST_SVG // 10**6} MB for an SVG"
        raise InputError(f"{name} is past {limit}, unzipped and expanded; simplify it or export a PNG")


class _OtherEncodingError(Exception):
    pass


class _Reader:
    def __init__(self, source: bytes | str, name: str) -> None:
        self.source, self.name = source, name
        self.builder = TreeBuilder()
        self.entities: dict[str, str] = {}
        self.open: list[tuple[str, dict[str, str]]] = [("", IMPLIED_NAMESPACES)]
        self.shapes = 0

    def read(self) -> Element:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.XmlDeclHandler = self._declaration
        parser.StartElementHandler = self._start
        parser.EndElementHandler = lambda _: self.builder.end(self.open.pop()[0])
        parser.CharacterDataHandler = self.builder.data
        parser.EntityDeclHandler = self._entity
        parser.EndDoctypeDeclHandler = self._check_expansion
        parser.ProcessingInstructionHandler = self._instruction
        try:
            parser.Parse(self.source, True)
        except _OtherEncodingError as declared:
            return _Reader(self._decoded(str(declared)), self.name).read()
        except expat.ExpatError as error:
            self._refuse(f"is not well-formed: {error}; export it again, as UTF-8")
        return self.builder.close()

    def _refuse(self, why: str) -> NoReturn:
        raise InputError(f"{self.name} {why}")

    def _declaration(self, _version: str, encoding: str | None, _standalone: int) -> None:
        if isinstance(self.source, bytes) and encoding and (encoding.lower(), self.source[:2]) != ("utf-8", b"<?"):
            raise _OtherEncodingError(encoding)

    def _decoded(self, encoding: str) -> str:
        """Decode the source, as expat knows no multi-byte encoding such as Shift JIS and ignores a byte order mark."""
        import webencodings

        # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
        if encoding.lower().startswith("utf-16") and self.source[:2] == b"<?":
            encoding = "utf-8"
        try:
            return str(webencodings.decode(self.source, encoding, errors="strict")[0])
        except (LookupError, UnicodeError):
            self._refuse(f'cannot be read in the encoding that it declares, "{encoding}"; save it as UTF-8')

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        namespaces = self.open[-1][1]
        if "xmlns" in attributes or ":" in "".join(attributes):
            declared = {key[6:]: value for key, value in attributes.items() if key.partition(":")[0] == "xmlns"}
            namespaces = namespaces | declared
            attributes = _own_attributes(attributes, namespaces)
        prefix, _, tag = tag.rpartition(":")
        tag = TAG_PREFIXES.get(namespaces.get(prefix, ""), "other:") + tag
        if len(self.open) == 1 and tag == "other:svg":
            self._refuse(f'is not in the SVG namespace; give its <svg> xmlns="{SVG}"')
        self.shapes += tag in SHAPES
        require_within_limits(self.shapes, len(self.open) - 1, self.name)
        self.open.append((tag, namespaces))
        self.builder.start(tag, attributes)

    def _entity(self, entity: str, _kind: bool, value: str | None, _base: object, link: str | None, *_: object) -> None:
        if value is None:
            self._refuse(f'pulls in "{link}" as an entity, and no outside file is read; paste its content in')
        self.entities.setdefault(entity, value)

    def _check_expansion(self) -> None:
        @cache
        def length(entity: str) -> int:
            value = self.entities.get(entity, "")
            return len(value) + sum(map(length, ENTITY_REFERENCE.findall(value)))

        # Without its zero bytes, UTF-16 spells a reference as UTF-8 does.
        text = self.source if isinstance(self.source, str) else self.source.replace(b"\0", b"").decode(errors="ignore")
        uses = Counter(ENTITY_REFERENCE.findall(text[max(0, text.find("]>")) :]))
        _require_small(len(text) + sum(length(entity) * count for entity, count in uses.items()), self.name)

    def _instruction(self, target: str, content: str) -> None:
        if target == "xml-stylesheet":
            self._refuse(f"links to a style sheet ({content}), which is not read; put its rules in a <style>")


def _own_attributes(attributes: dict[str, str], namespaces: dict[str, str]) -> dict[str, str]:
    """Return the attributes without those that editors keep under their own prefixes."""
    own = {}
    for key, value in attributes.items():
        prefix, _, bare = key.rpartition(":")
        if key == "xml:space" or (not prefix and key != "xmlns"):
            own[key] = value
        elif bare == "href" and namespaces.get(prefix) == XLINK:
            own.setdefault("href", value)
    return own
