"""A settled SVG as a list of filled shapes: strokes are outlined, and clips and plain masks are cut out.

What has no outline is noted and passed over. Whether the result is true to the picture is for the caller to check.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
from fontTools.pens.basePen import BasePen

from iorender.artwork.svg.drawing import SvgDrawing
from iorender.artwork.svg.outlines import traced
from iorender.artwork.svg.paints import colour_of, gradient_paint, share, transform_of
from iorender.artwork.svg.properties import INITIAL
from iorender.artwork.svg.references import by_id, href_id, target_id
from iorender.artwork.svg.styles import length, user_units, viewport_size
from iorender.artwork.svg.transforms import view_box_matrix
from iorender.artwork.svg.values import Context
from iorender.artwork.svg.viewport import view_box
from iorender.artwork.svg.vocabulary import MARKERS, OUTLINED
from iorender.artwork.vector import booleans
from iorender.core.colour import BLACK, Colour
from iorender.core.frame import Floats
from iorender.core.geometry import Size
from iorender.core.nodes import IDENTITY, Gradient, Path, Transform
from iorender.core.paths import closed, rectangle

MOST_SHAPES = 3000
# The inherited properties that bear on outlines, with their initial values.
INHERITED = {"color": "currentColor"} | {
    key: value
    for key, value in INITIAL.items()
    if key.startswith(("fill", "stroke")) or key in ("clip-rule", "paint-order", "visibility")
}
UNOUTLINED_TAGS = {"text": "live text", "image": "a picture inside it"}
UNOUTLINED_PROPERTIES = {"filter": "a filter", **dict.fromkeys(MARKERS, "markers")}


class TooIntricateError(Exception):
    pass


class State(NamedTuple):
    """What an element takes from those round it."""

    matrix: Transform
    style: Mapping[str, str]
    context: Context
    clipping: bool = False
    """Whether it is in a <clipPath>, where only its shape counts."""

    def inside(self, transform: Transform) -> "State":
        return self._replace(matrix=self.matrix @ transform)


class Flattener:
    def __init__(self, drawing: SvgDrawing, size: Size, ink: Colour) -> None:
        """`shapes` lie where `drawing.render` would put their pixels."""
        self._ids, self._ink, self._count = by_id(drawing.tree), ink, 0
        self._open: set[Element] = set()
        self.left_out: dict[str, None] = {}
        """The names of the features that were passed over."""
        left, top, width, height = drawing.view.tolist()
        matrix = Transform.scale(size.width / width, size.height / height) @ Transform.translate(-left, -top)
        shapes = self._element(drawing.tree, State(matrix, INHERITED, Context(drawing.page, drawing.page)))
        self.shapes = _within(shapes, (0, 0, *size), IDENTITY)

    def _element(self, element: Element, state: State, use: Element | None = None) -> list[Path]:
        if element.get("display") == "none" or element in self._open:
            return []
        state = _styled(element, state).inside(transform_of(element))
        if not state.matrix.growth:
            return []
        self._open.add(element)
        shapes = self._content(element, state, use)
        if shapes:
            shapes = self._with_effects(shapes, element, state)
        self._open.remove(element)
        return shapes

    def _content(self, element: Element, state: State, use: Element | None) -> list[Path]:
        if element.tag in OUTLINED:
            return list(self._painted(element, state))
        if element.tag in ("g", "a", "switch"):
            return self._children(element, state)
        if element.tag == "svg" or (element.tag == "symbol" and use is not None):
            return self._viewport(element, state, use)
        if element.tag == "use" and (used := self._ids.get(href_id(element))) is not None:
            return self._element(used, state.inside(_offset(element, state)), element)
        if element.tag in UNOUTLINED_TAGS:
            self.left_out[UNOUTLINED_TAGS[element.tag]] = None
        return []

    def _children(self, element: Element, state: State) -> list[Path]:
        return [shape for child in element for shape in self._element(child, state)]

    def _viewport(self, element: Element, state: State, use: Element | None) -> list[Path]:
        width, height = viewport_size(element, use, state.context)
        state, box = state.inside(_offset(element, state)), view_box(element)
        inner = state.inside(Transform(*view_box_matrix(element, width, height)))
        context = state.context._replace(viewport=box[2:] if box else (width, height))
        shapes = self._children(element, inner._replace(context=context))
        overflows = element.get("overflow") in ("visible", "auto")
        return shapes if overflows else _within(shapes, (0, 0, width, height), state.matrix)

    def _painted(self, element: Element, state: State) -> Iterator[Path]:
        style = state.style
        chains = traced(element, state.context, _Pen()).chains()
        if not chains or style["visibility"] != "visible":
            return
        self._count += 1
        if self._count > MOST_SHAPES:
            raise TooIntricateError
        even_odd = style["clip-rule" if state.clipping else "fill-rule"] == "evenodd"
        outline = Path.of([closed(chain) for chain, _ in chains], BLACK, even_odd=even_odd)
        if state.clipping:
            yield outline.transformed(state.matrix)
            return
        stroke_first = style["paint-order"].replace("markers", "").strip().startswith("stroke")
        for key in ("stroke", "fill") if stroke_first else ("fill", "stroke"):
            if (paint := self._paint(style[key], outline, state)) is not None:
                shape = replace(outline, fill=paint) if key == "fill" else Path.of(_stroke(chains, state), paint)
                yield from _faded([shape.transformed(state.matrix)], share(style[f"{key}-opacity"]))

    def _paint(self, value: str, outline: Path, state: State) -> Colour | Gradient | None:
        current = colour_of(state.style["color"], self._ink)
        if (server := self._ids.get(target_id(value))) is not None:
            if server.tag.endswith("Gradient"):
                return gradient_paint(server, self._ids, _bounding_box([outline]), state.context, current)
            self.left_out["a pattern"] = None
            return None
        value = value.rpartition(")")[2].strip()
        return colour_of(value, current) if value.startswith(("#", "currentColor")) else None

    def _with_effects(self, shapes: list[Path], element: Element, state: State) -> list[Path]:
        self.left_out |= {
            name: None for key, name in UNOUTLINED_PROPERTIES.items() if element.get(key, "none") != "none"
        }
        if "mix-blend-mode" in element.get("style", ""):
            self.left_out["a blend mode"] = None
        if element.tag == "use":
            state = state.inside(_offset(element, state))
        for key in ("clip-path", "mask"):
            source = self._ids.get(target_id(element.get(key, "")))
            if source is not None and source not in self._open and shapes:
                self._open.add(source)
                region, opacity = self._region(source, shapes, state)
                self._open.remove(source)
                shapes = [rest for shape in shapes if (rest := booleans.clipped(shape, region)).contours]
                shapes = _translucent(shapes, opacity)
        return shapes if state.clipping else _translucent(shapes, share(element.get("opacity", "1")))

    def _region(self, source: Element, shapes: list[Path], state: State) -> tuple[Path, float]:
        """Return where a <clipPath> or a <mask> lets ink through, and what share of it."""
        clipping = source.tag == "clipPath"
        inner = _styled(source, state._replace(style=INHERITED, clipping=clipping)).inside(transform_of(source))
        if source.get("clipPathUnits" if clipping else "maskContentUnits") == "objectBoundingBox":
            a, b, c, d, x, y = state.matrix
            back = Transform(*np.linalg.inv(np.array([[a, c, x], [b, d, y], [0, 0, 1]]))[:2].T.ravel())
            inner = inner.inside(_bounding_box([shape.transformed(back) for shape in shapes]))
        parts = self._with_effects(self._children(source, inner), source, state._replace(clipping=True))
        # Cairo writes an alpha mask as ink under a filter that turns it white.
        by_alpha = clipping or source.get("mask-type") == "alpha" or source.find("g[@filter]") is not None
        region = booleans.NOTHING
        for part in parts:
            levels = [colour.alpha * (255 if by_alpha else min(colour[:3])) / 255 for colour in part.colours]
            if len(parts) == len(levels) == 1:
                return part, levels[0] / 255
            if any(5 < level < 250 for level in levels) or np.ptp(levels) > 5:
                self.left_out["a soft mask"] = None
            if max(levels) > 127:
                region = booleans.union(region, part)
            elif part.opaque:
                region = booleans.difference(region, part)
        return region, 1


class _Pen(BasePen):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self._chains: list[list[complex]] = []
        self._closed: set[int] = set()

    def chains(self) -> list[tuple[Floats, bool]]:
        """Return each chain, with whether it is closed."""
        return [(booleans.chain_of(c), index in self._closed) for index, c in enumerate(self._chains) if len(c) > 1]

    def _moveTo(self, point: tuple[float, float]) -> None:
        self._chains.append([complex(*point)])

    def _lineTo(self, point: tuple[float, float]) -> None:
        self._curveToOne(point)

    def _curveToOne(self, *points: tuple[float, float]) -> None:
        if len(self._chains) - 1 in self._closed:
            self._chains.append(self._chains[-1][:1])
        self._chains[-1] += booleans.as_cubic(self._chains[-1][-1], [complex(*point) for point in points])

    def _closePath(self) -> None:
        self._closed.add(len(self._chains) - 1)


def _styled(element: Element, state: State) -> State:
    own = {key: value for key, value in element.attrib.items() if key in INHERITED}
    return state._replace(style={**state.style, **own}) if own else state


def _offset(element: Element, state: State) -> Transform:
    return Transform.translate(length(element, "x", state.context), length(element, "y", state.context))


def _stroke(chains: Sequence[tuple[Floats, bool]], state: State) -> list[Floats]:
    # Skia's curves are good to a fraction of a unit, so it works in pixels.
    style, zoom = state.style, state.matrix.growth

    def lengths(key: str) -> list[float]:
        given = style[key].replace("none", "").replace(",", " ").split()
        return [user_units(each, state.context.side(key)) * zoom for each in given]

    width, dashes = lengths("stroke-width")[0], lengths("stroke-dasharray")
    if width <= 0:
        return []
    contours = booleans.stroked(
        [(chain * zoom, is_closed) for chain, is_closed in chains],
        width,
        style["stroke-linecap"],
        style["stroke-linejoin"],
        float(style["stroke-miterlimit"]),
        dashes * 2 if sum(dashes) > 0.5 else (),
        lengths("stroke-dashoffset")[0],
    )
    return [contour / zoom for contour in contours]


def _bounding_box(shapes: Sequence[Path]) -> Transform:
    """Return the transform from the unit square to the box that the shapes' curves just fit in."""
    t = np.linspace(0, 1, 17)[:, None, None]
    chains = [contour for shape in shapes for contour in shape.contours]
    p0, p1, p2, p3 = (np.concatenate([chain[at:][::3][: len(chain) // 3] for chain in chains]) for at in range(4))
    points = ((1 - t) ** 3 * p0 + 3 * t * (1 - t) * ((1 - t) * p1 + t * p2) + t**3 * p3).reshape(-1, 2)
    return Transform.translate(*points.min(axis=0)) @ Transform.scale(*np.ptp(points, axis=0))


def _within(shapes: Sequence[Path], box: Sequence[float], matrix: Transform) -> list[Path]:
    """Return the shapes clipped to a rectangle, but for those that pass it by less than a pixel."""
    clip = Path.of([matrix.apply(rectangle(*box))], BLACK)
    (low, high), upright = clip.corners, matrix.b == matrix.c == 0
    kept = []
    for shape in shapes:
        reach = _bounding_box([shape]).apply([(0, 0), (1, 1)])
        inside = upright and (reach[0] > low - 0.75).all() and (reach[1] < high + 0.75).all()
        kept.append(shape if inside else booleans.clipped(shape, clip))
    return [shape for shape in kept if shape.contours]


def _translucent(shapes: list[Path], opacity: float) -> list[Path]:
    """Return the shapes faded as a group, so that none shows through another."""
    if opacity == 1:
        return shapes
    apart: list[Path] = []
    for shape in shapes:
        apart = [*(booleans.difference(under, shape) if shape.opaque else under for under in apart), shape]
    return _faded(apart, opacity)


def _faded(shapes: Sequence[Path], opacity: float) -> list[Path]:
    faded = (shape.recoloured(lambda colour: colour.faded(opacity)) for shape in shapes)
    return [shape for shape in faded if shape.contours and any(colour.alpha for colour in shape.colours)]
