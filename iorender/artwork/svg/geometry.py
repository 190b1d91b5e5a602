"""The features that depend on where an element is and how large: CSS transforms and filters, and measured strokes."""

from contextlib import suppress
from xml.etree.ElementTree import Element

from fontTools.misc.transform import Identity, Transform

from iorender.artwork.svg.errors import UndrawableError, undrawable
from iorender.artwork.svg.filters import filter_links
from iorender.artwork.svg.outlines import Bounds, grown, shape_bounds, transformed_bounds, union
from iorender.artwork.svg.primitives import is_upright, region_clip, turned_filter
from iorender.artwork.svg.properties import TRANSFORMS
from iorender.artwork.svg.references import ADDED, Definitions, by_id, href_id, link_to, target_id
from iorender.artwork.svg.strokes import fit_dashes, unscale_stroke
from iorender.artwork.svg.styles import Styles, length, user_units, viewport_size
from iorender.artwork.svg.transforms import attribute_matrix, css_matrix, matrix_text, origin, view_box_matrix
from iorender.artwork.svg.vocabulary import DRAWN_BY_REFERENCE, GRADIENTS, MARKERS, OUTLINED

TRANSFORM_ATTRIBUTES = {"pattern": "patternTransform", **dict.fromkeys(GRADIENTS, "gradientTransform")}


def settle_geometry(root: Element, styles: Styles, definitions: Definitions) -> None:
    _Geometry(root, styles, definitions).place(root, Identity, None)


class _Geometry:
    def __init__(self, root: Element, styles: Styles, definitions: Definitions) -> None:
        self.root, self.styles, self.definitions = root, styles, definitions
        self.ids = by_id(root)
        self.copies = by_id(definitions.element)
        self.clips = 0
        """How many <clipPath>s the walk is inside. Strokes play no part there."""
        self.matrices: dict[Element, Transform] = {}
        self.boxes: dict[tuple[Element, bool], Bounds | None] = {}

    def place(self, element: Element, outer: Transform, use: Element | None) -> None:
        """Settle an element and its contents. `outer` takes its parent's coordinates to the page's.

        `use` is the <use> that the element is a copy for.
        """
        if element not in self.styles:
            return
        style, to_page = self.styles[element], outer
        with self.styles.noting_problems(element):
            to_page = outer.transform(self._matrix(element))
            if (value := style.own.get("filter", "none")) != "none":
                links = filter_links(value, style.context, lambda: self._painted(element, to_page), self.definitions)
                element.set("filter", " ".join(self._turned(link, to_page) for link in links.split()))
                if not is_upright(to_page):
                    self._clip_to_region(element, self.ids.get(target_id(links.rpartition(" ")[2])))
        if element.tag == "use":
            if (copy := self.copies.get(href_id(element))) is not None:
                self.place(copy, to_page.translate(*self._position(element)), element)
        elif element.tag in ("svg", "symbol"):
            to_page = to_page.transform(self._viewport(element, use))
        self.clips += element.tag == "clipPath"
        for child in element:
            self.place(child, to_page, None)
        self.clips -= element.tag == "clipPath"
        if self.clips:
            return
        with self.styles.noting_problems(element):
            if "pathLength" in element.attrib and element.tag in OUTLINED:
                fit_dashes(element, style)
            if style.own.get("vector-effect") == "non-scaling-stroke" and element.tag in (*OUTLINED, "text"):
                unscale_stroke(element, style, to_page, self.ids, self.definitions)

    def _turned(self, link: str, to_page: Transform) -> str:
        name = target_id(link)
        target = self.definitions.element[-1] if name.startswith(ADDED) else self.ids.get(name)
        if target is None or target.tag != "filter":
            return link
        return link_to(turned_filter(target, to_page, self.definitions))

    def _clip_to_region(self, element: Element, last_filter: Element | None) -> None:
        if last_filter is not None and last_filter.tag == "filter":
            clip = region_clip(last_filter, self.definitions)
            clip.set("clip-path", element.get("clip-path", "none"))
            element.set("clip-path", link_to(clip))

    def _position(self, element: Element) -> tuple[float, float]:
        context = self.styles[element].context
        return length(element, "x", context), length(element, "y", context)

    def _viewport(self, element: Element, use: Element | None) -> Transform:
        context = self.styles[element].context
        if element is self.root:
            return view_box_matrix(element, *context.page)
        width, height = viewport_size(element, use, context)
        return Identity.translate(*self._position(element)).transform(view_box_matrix(element, width, height))

    def _matrix(self, element: Element) -> Transform:
        """Return an element's whole transform, and write it back as its attribute."""
        if element in self.matrices:
            return self.matrices[element]
        key, own = TRANSFORM_ATTRIBUTES.get(element.tag, "transform"), self.styles[element].own
        self.matrices[element] = matrix = attribute_matrix(element.get(key, ""))
        is_moved = matrix != Identity and (element is self.root or "transform-origin" in own or "transform-box" in own)
        if is_moved or not own.keys().isdisjoint(TRANSFORMS):
            self.matrices[element] = matrix = self._with_css(element, matrix)
            element.set(key, matrix_text(matrix))
        return matrix

    def _with_css(self, element: Element, attribute: Transform) -> Transform:
        style = self.styles[element]
        box: Bounds = (0, 0, *style.context.viewport)
        if element is not self.root and (kind := style.get("transform-box")) != "view-box":
            box = self._bounds(element, painted=False) or (0, 0, 0, 0)
            if kind in ("stroke-box", "border-box"):
                if element.tag not in OUTLINED:
                    raise undrawable(f"transform-box: {kind} on a <{element.tag}>", "use fill-box")
                box = grown(box, self._stroke_width(element) / 2)
        # The outermost <svg> is a box on a page, and turns about its middle.
        place = style.own.get("transform-origin", "center" if element is self.root else "0 0")
        x, y = origin(place, style.context, box)
        matrix = Identity.translate(x, y)
        for key in TRANSFORMS:
            step = css_matrix(key, style.own[key], style.context, box) if key in style.own else None
            matrix = matrix.transform(step or (attribute if key == "transform" else Identity))
        return matrix.translate(-x, -y)

    def _stroke_width(self, element: Element) -> float:
        style = self.styles[element]
        width = user_units(style.get("stroke-width"), style.context.side("stroke-width"))
        return 0 if style.get("stroke") == "none" else width

    def _painted(self, element: Element, to_page: Transform) -> Bounds:
        """Return a box round all that an element paints: the whole page, where that cannot be measured."""
        with suppress(UndrawableError):
            return self._bounds(element, painted=True) or (0, 0, 0, 0)
        with suppress(ZeroDivisionError):
            return transformed_bounds((0, 0, *self.styles[element].context.page), to_page.inverse())
        return 0, 0, 0, 0

    def _bounds(self, element: Element, painted: bool) -> Bounds | None:
        """Return the box of an element's outlines in its own coordinates. If `painted`, its strokes count too."""
        if (element, painted) not in self.boxes:
            self.boxes[element, painted] = self._measured(element, painted)
        return self.boxes[element, painted]

    def _measured(self, element: Element, painted: bool) -> Bounds | None:
        style = self.styles[element]
        if element.tag in ("text", "svg", "symbol") or (painted and element.tag == "use"):
            raise undrawable(f"a transform-box round a <{element.tag}>", "give transform-origin in pixels")
        if painted and any(style.get(key) != "none" for key in (*MARKERS, "vector-effect")):
            raise undrawable("markers")
        if element.tag in (*OUTLINED, "image", "foreignObject"):
            box = shape_bounds(element, style.context)
            margin = self._stroke_width(element) * max(1, float(style.get("stroke-miterlimit")) / 2)
            return box and grown(box, margin * painted)
        parts, shift = [child for child in element if child.tag not in DRAWN_BY_REFERENCE], Identity
        if element.tag == "use":
            link = href_id(element)
            parts = [ids[link] for ids in (self.ids, self.copies) if link in ids]
            shift = Identity.translate(*self._position(element))
        parts = [part for part in parts if part in self.styles and part.get("display") != "none"]
        if painted and any("filter" in part.attrib for part in parts):
            raise undrawable("a filter within a filter")
        boxes = ((self._bounds(part, painted), shift.transform(self._matrix(part))) for part in parts)
        return union(transformed_bounds(box, matrix) for box, matrix in boxes if box)
