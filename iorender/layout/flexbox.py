"""A style's boxes to rectangles. The only file that knows Taffy, the flexbox engine."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from typing import Any, NamedTuple

from iorender.config.lengths import Length
from iorender.config.style import StyleBox
from iorender.core.errors import IorenderError
from iorender.core.geometry import Box, Size

# Taffy's own numbers for these.
AUTO, POINTS, PERCENT, MIN_CONTENT = range(4)
ALIGNS = {"start": 0, "end": 1, "center": 4, "stretch": 6}
JUSTIFIES = {"start": 0, "end": 1, "center": 4, "space-between": 6, "space-evenly": 7, "space-around": 8}
SIDES = ("top", "right", "bottom", "left")
# In pixels. Taffy works in single precision.
SLACK = 0.02

UNSET, ZERO = {"dim": AUTO, "value": math.nan}, {"dim": POINTS, "value": 0.0}
WHOLE = {"dim": PERCENT, "value": 1.0}
_LINE = {"kind": 0, "value": 0}
# The binding wants every property.
UNUSED_PROPERTIES = {
    **dict.fromkeys(("box_sizing", "overflow_x", "overflow_y", "scrollbar_width", "flex_wrap", "grid_auto_flow"), 0),
    **dict.fromkeys(("aspect_ratio", "justify_items", "justify_self", "align_content")),
    **dict.fromkeys(("grid_template_rows", "grid_template_columns", "grid_auto_rows", "grid_auto_columns"), ()),
    **dict.fromkeys(("grid_row", "grid_column"), {"start": _LINE, "end": _LINE}),  # noqa: RUF024
    "display": 1,
    "border": dict.fromkeys(SIDES, ZERO),
}

Measure = Callable[[float], tuple[float, float]]
"""From the width that is free to the width and height that a slot's content takes."""


class Rect(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def box(self) -> Box:
        """The rectangle in whole pixels, and never empty."""
        left, top = round(self.left), round(self.top)
        return Box(left, top, left + max(1, round(self.width)), top + max(1, round(self.height)))

    @property
    def edges(self) -> Box:
        """The rectangle with each side rounded by itself, so that rectangles that touch still do."""
        left, top = round(self.left), round(self.top)
        return Box(left, top, max(left + 1, round(self.left + self.width)), max(top + 1, round(self.top + self.height)))

    def holding(self, width: float, height: float, across: float, down: float) -> "Rect":
        """Return a rectangle of this size within it. `across` and `down` run from 0 to 1."""
        return Rect(self.left + (self.width - width) * across, self.top + (self.height - height) * down, width, height)


@dataclass(frozen=True)
class Content:
    """What a slot puts in its box."""

    measure: Measure
    em: float
    wraps: bool = False
    """Whether it gives up width in a row, by taking more lines."""


@dataclass(frozen=True)
class Solved:
    """A style's box, and the rectangle that flexbox gave it."""

    style: StyleBox
    rect: Rect
    children: tuple["Solved", ...]
    outer: Rect
    """The rectangle with its margins."""
    fits: bool
    """Whether it holds its content, and all its children hold theirs."""

    def walk(self, parents: tuple["Solved", ...] = ()) -> Iterator[tuple["Solved", tuple["Solved", ...]]]:
        """Yield each box from back to front, with its parents from the root."""
        yield self, parents
        for child in self.children:
            yield from child.walk((*parents, self))


@cache
def _taffy() -> Any:
    """Load stretchable's compiled core alone. Its wrapper is slow to import, sets up logging and never frees a node."""
    package = find_spec("stretchable")
    spec = package and PathFinder.find_spec("stretchable.taffylib", package.submodule_search_locations)
    if not (spec and spec.loader):
        raise IorenderError("Taffy, which lays out the page, cannot be loaded; reinstall the package stretchable")
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def solve(root: StyleBox, page: Size, em: float, contents: dict[str, Content]) -> Solved:
    """Lay out a tree that fills the page. `em` is the headline's."""
    taffy = _taffy()
    tree, layout, measures, narrowest = taffy.init(), taffy.PyLayout(), dict[int, Measure](), dict[int, float]()

    def create(box: StyleBox, parent: StyleBox | None) -> tuple[int, list[Any]]:
        content = contents.get(box.slot or "")
        node = taffy.node_create(tree, _properties(box, parent, page, content.em if content else em, content))
        if content:
            taffy.node_set_measure(tree, node, True)
            measures[node] = content.measure
            narrowest[node] = math.inf if parent and parent.direction == "row" and not content.wraps else 0
        children = [create(child, box) for child in box.children]
        for child, _ in children:
            taffy.node_add_child(tree, node, child)
        return node, children

    def measure(width: float, _height: float, free: Any, _free_height: Any, node: int) -> tuple[float, float]:
        if node not in measures:
            return 0, 0
        if math.isnan(width):
            width = {POINTS: free["value"], MIN_CONTENT: narrowest[node]}.get(free["dim"], math.inf)
        return measures[node](width)

    def read(box: StyleBox, node: int, children: list[Any], left: float, top: float) -> Solved:
        taffy.node_get_layout(tree, node, layout)
        rect = Rect(left + layout.x, top + layout.y, layout.width, layout.height)
        wider, taller = layout.margin_left + layout.margin_right, layout.margin_top + layout.margin_bottom
        outer = Rect(
            rect.left - layout.margin_left, rect.top - layout.margin_top, rect.width + wider, rect.height + taller
        )
        if node in measures:
            width, height = measures[node](rect.width)
            return Solved(box, rect, (), outer, width <= rect.width + SLACK and height <= rect.height + SLACK)
        low = rect.left + layout.padding_left - SLACK, rect.top + layout.padding_top - SLACK
        high = (
            rect.left + rect.width - layout.padding_right + SLACK,
            rect.top + rect.height - layout.padding_bottom + SLACK,
        )
        inner = tuple(
            read(child, node, under, rect.left, rect.top)
            for child, (node, under) in zip(box.children, children, strict=True)
        )
        inside = all(_is_between(child.outer, low, high) for child in inner if not child.style.is_absolute)
        return Solved(box, rect, inner, outer, inside and all(child.fits for child in inner))

    try:
        taffy.disable_rounding(tree)
        node, children = create(root, None)
        taffy.node_compute_layout_with_measure(tree, node, _pair(*map(_points, page)), measure)
        return read(root, node, children, 0, 0)
    finally:
        taffy.free(tree)


def _is_between(rect: Rect, low: tuple[float, float], high: tuple[float, float]) -> bool:
    ends = rect.left + rect.width <= high[0] and rect.top + rect.height <= high[1]
    return ends and rect.left >= low[0] and rect.top >= low[1]


def _properties(box: StyleBox, parent: StyleBox | None, page: Size, em: float, content: Content | None) -> Any:
    def length(given: Length | None, otherwise: Any = UNSET) -> Any:
        if given is None:
            return otherwise
        return {"dim": PERCENT, "value": given.number / 100} if given.unit == "%" else _points(given.pixels(page, em))

    def sides(given: tuple[Length | None, ...]) -> Any:
        return dict(zip(SIDES, map(length, given), strict=True))

    in_row = parent is not None and parent.direction == "row"
    # As in CSS, a row in a column is no wider than that, and so its words wrap.
    in_column = parent is not None and not in_row and bool(box.children) and not box.is_absolute
    return UNUSED_PROPERTIES | {
        "position": int(box.is_absolute),
        "inset": sides((box.top, box.right, box.bottom, box.left)),
        "gap": _pair(*[length(box.gap, ZERO)] * 2),
        "margin": sides(box.margin),
        # A button's padding is part of what it measures.
        "padding": UNUSED_PROPERTIES["border"] if content else sides(box.padding),
        "size": _pair(length(box.width), length(box.height)) if parent else _pair(*map(_points, page)),
        "min_size": _pair(length(box.min_width), length(box.min_height)),
        "max_size": _pair(length(box.max_width, WHOLE if in_column else UNSET), length(box.max_height)),
        "flex_direction": int(box.direction == "column"),
        "flex_grow": box.grow,
        # Only words give way, by wrapping. Anything else that is too large must overflow, for the search to see it.
        "flex_shrink": float(in_row and not box.width and (content.wraps if content else bool(box.children))),
        "flex_basis": UNSET,
        "align_items": ALIGNS.get(box.align or ""),
        "align_self": ALIGNS.get(box.align_self or ""),
        "justify_content": JUSTIFIES.get(box.justify or ""),
    }


def _points(pixels: float) -> Any:
    return {"dim": POINTS, "value": pixels}


def _pair(width: Any, height: Any) -> Any:
    return {"width": width, "height": height}
