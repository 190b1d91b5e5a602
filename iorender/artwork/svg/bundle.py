"""An SVG made plain and self-contained. resvg would read any file that an <image> names, so it is left none to name."""

import base64
import json
import math
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from iorender.artwork.svg.cascade import Cascade
from iorender.artwork.svg.errors import UndrawableError
from iorender.artwork.svg.limits import HUGE_PATTERN, Extent, Survey, check_reuse
from iorender.artwork.svg.links import data_link, embedded_bytes, is_embedded, nearby_file, png_link
from iorender.artwork.svg.parse import LARGEST_SVG, parse
from iorender.artwork.svg.properties import TRANSFORMS
from iorender.artwork.svg.references import Definitions, drop_dead_links, fragment, settle_hrefs, settle_ids
from iorender.artwork.svg.repairs import repair
from iorender.artwork.svg.structure import prune
from iorender.artwork.svg.styles import Styles
from iorender.artwork.svg.values import Context, number_text, tokens, url
from iorender.artwork.svg.viewport import page_size
from iorender.core.errors import InputError
from iorender.core.files import is_raster, read_bytes

DEEPEST_PICTURE = 4
MOST_PICTURES = 1000
# In pages, the area of a pattern's tile in an inner SVG. How large that will be drawn is not known.
LARGEST_INNER_TILE = 16
MEASURED = {*TRANSFORMS, "transform-origin", "transform-box"}
# Inkscape draws these, and no browser does.
INKSCAPE_ONLY = {"flowRoot": "flowed text", "meshgradient": "a mesh gradient", "hatch": "a hatch"}


class Bundle(NamedTuple):
    text: str
    linked: dict[Path, bytes]
    """The files that its links were read from."""
    notices: list[str]


def bundle(data: bytes, path: Path) -> Bundle:
    bundler = _Bundler(path)
    try:
        return Bundle(bundler.document(data, path, 0)[0], bundler.linked, bundler.notices)
    except RecursionError:
        raise InputError(f"{path} has CSS or entities nested too deeply to read; flatten it, or export a PNG") from None


class _Bundler:
    def __init__(self, path: Path) -> None:
        self.folder = path.parent.resolve()
        self.linked: dict[Path, bytes] = {}
        self.notices: list[str] = []
        self.pictures = 0

    def document(self, data: bytes, path: Path, depth: int) -> tuple[str, Extent]:
        """Return an SVG's plain text and its extent. `depth` is how many SVGs it is a picture within."""
        try:
            return self._document(parse(data, str(path)), path, depth)
        except UndrawableError as problem:
            raise InputError(f"{path} {problem}") from None

    def _document(self, root: Element, path: Path, depth: int) -> tuple[str, Extent]:
        name, page, definitions = str(path), page_size(root), Definitions()
        settle_hrefs(root)
        check_reuse(root, name)
        # Selectors match the file as it is written: before ids are respelt or anything is taken out.
        cascade = Cascade(root, Context(page, page))
        settle_ids(root)
        prune(root)
        styles = Styles(root, cascade, Context(page, page), definitions)
        if "viewBox" in root.attrib or not depth:
            root.attrib.update(width=number_text(page[0]), height=number_text(page[1]))
        _settle_features(root, styles, definitions)
        pictures = self._embed_pictures(root, path, depth)
        if root.find(".//foreignObject") is not None:
            from iorender.artwork.svg.foreign import redraw_html

            redraw_html(root, styles, cascade.declarations)
        drop_dead_links(root)
        survey = Survey(root, name, pictures)
        for element, problem in styles.problems.items():
            if element in survey.drawn:
                raise problem
        for element in root.iter():
            if element in survey.drawn:
                self._check_drawn(element, path, depth)
            elif element.tag == "text":
                element.clear()
        if any(element.tag == "pattern" for element in survey.drawn):
            _note_largest_tile(root, styles, LARGEST_INNER_TILE * page[0] * page[1] if depth else math.inf)
        _keep_fonts(root, cascade, path)
        return tostring(root, encoding="unicode"), survey.extent

    def _check_drawn(self, element: Element, path: Path, depth: int) -> None:
        if depth and element.tag == "text" and "".join(element.itertext()).strip():
            raise UndrawableError("has text inside an inner SVG, which cannot be drawn; outline the text")
        if element.tag not in ("a", "image", "feImage") and element.get("href", "").strip():
            fragment(element.attrib["href"])
        if feature := INKSCAPE_ONLY.get(element.tag):
            notice = f"{path} has {feature}, which is left out, as it is in a browser; convert it to paths or a bitmap"
            if notice not in self.notices:
                self.notices.append(notice)

    def _embed_pictures(self, root: Element, path: Path, depth: int) -> dict[Element, Extent]:
        """Embed every linked picture, and return the extents of those that are SVGs themselves."""
        known: dict[str, tuple[str, Extent | None]] = {}
        extents: dict[Element, Extent] = {}
        for element in (*root.iter("image"), *root.iter("feImage")):
            link = element.get("href", "").strip()
            if link and (element.tag == "image" or not link.startswith("#")):
                known[link] = embedded, extent = known.get(link) or self._picture(link, path, depth)
                element.set("href", embedded)
                if extent:
                    extents[element] = extent
        return extents

    def _picture(self, link: str, path: Path, depth: int) -> tuple[str, Extent | None]:
        self.pictures += 1
        if depth >= DEEPEST_PICTURE or self.pictures > MOST_PICTURES:
            raise InputError(f"{path} holds too many pictures, or pictures of itself; export a PNG")
        if is_embedded(link):
            data, name = embedded_bytes(link, path), f"an image inside {path}"
        else:
            path = nearby_file(link, path, self.folder)
            data, name = read_bytes(path, 5 * LARGEST_SVG, "a linked image"), str(path)
            self.linked[path] = data
        if is_raster(data):
            return _as_png_link(data, name), None
        text, extent = self.document(data, path, depth + 1)
        return data_link(text.encode(), "image/svg+xml"), extent


def _settle_features(root: Element, styles: Styles, definitions: Definitions) -> None:
    """Settle geometry, repairs and text. Most files need only the repairs, and are spared the other imports."""
    if "transform" in root.attrib or any(_needs_measuring(element, styles) for element in styles):
        from iorender.artwork.svg.geometry import settle_geometry

        settle_geometry(root, styles, definitions)
    root.append(definitions.element)
    repair(root, styles, definitions)
    for text in list(root.iter("text")):
        from iorender.artwork.svg.text import settle_text

        settle_text(text, styles)


def _needs_measuring(element: Element, styles: Styles) -> bool:
    own = styles[element].own
    return (
        not MEASURED.isdisjoint(own)
        or "pathLength" in element.attrib
        or own.get("vector-effect") == "non-scaling-stroke"
        or own.get("filter", "none") != "none"
    )


def _note_largest_tile(root: Element, styles: Styles, limit: float) -> None:
    """Note the area of the largest pattern tile. Whether it fits in memory depends on the size drawn."""
    from iorender.artwork.svg.tiles import largest_tile

    if (area := largest_tile(root, styles)) > limit:
        raise UndrawableError(HUGE_PATTERN)
    root.set("data-largest-tile", number_text(area))


def _keep_fonts(root: Element, cascade: Cascade, path: Path) -> None:
    """Keep embedded fonts as <font-face> elements, which resvg ignores."""
    for descriptors in cascade.font_faces:
        links = (url(token) or "" for token in tokens(descriptors.pop("src", "")))
        if link := next(filter(is_embedded, links), None):
            data = base64.b64encode(embedded_bytes(link, path)).decode()
            SubElement(root, "font-face", descriptors=json.dumps(descriptors), data=data)


def _as_png_link(data: bytes, name: str) -> str:
    """Return a raster as an sRGB PNG: resvg skips an image that it cannot decode, and ignores colour profiles."""
    from iorender.artwork.bitmap.decode import decoding, open_image, straight_rgba

    with open_image(data, name) as image, decoding(name):
        return png_link(straight_rgba(image))
