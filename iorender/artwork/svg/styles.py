"""CSS, settled into each element's attributes. resvg knows little of it, and skips the rest or paints it black."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from iorender.artwork.svg.cascade import Cascade, Declarations
from iorender.artwork.svg.errors import UndrawableError
from iorender.artwork.svg.properties import (
    CSS_WIDE,
    INITIAL,
    LENGTH_ATTRIBUTES,
    NOT_DRAWN,
    NOT_INHERITED,
    SHORTHANDS,
    TEXT_ONLY,
    TRANSFORMS,
    check_drawable,
    property_name,
    settled,
)
from iorender.artwork.svg.references import Definitions, by_id, href_id
from iorender.artwork.svg.values import Context, substitute, tokens
from iorender.artwork.svg.viewport import view_box

# CSS can set these attributes too.
GEOMETRY = {
    **dict.fromkeys(("rect", "image", "foreignObject"), ("x", "y", "width", "height", "rx", "ry")),
    **dict.fromkeys(("circle", "ellipse"), ("cx", "cy", "r", "rx", "ry")),
    "use": ("x", "y"),
    "path": ("d",),
}
# A browser ignores an attribute of these names. The transform attribute has its own syntax, and stays as it is.
CSS_ONLY = {
    *("mix-blend-mode", "isolation", "font-kerning", "background-color", "transform-box", "text-transform"),
    *("white-space", *TRANSFORMS, *TEXT_ONLY.keys() - {"font-variant", "font-stretch", "unicode-bidi"}),
}
# resvg, too, reads these from a style alone.
IN_STYLE = ("mix-blend-mode", "isolation", "font-kerning", "image-rendering", "font-variation-settings")
# Later steps turn these into terms that resvg knows.
NOT_WRITTEN = {*CSS_ONLY, "transform-origin", "vector-effect", "direction", "unicode-bidi", "font-variant"}
# resvg takes these keywords to mean something else than Chromium does.
RESVG_SPELLINGS = {("color-interpolation-filters", "auto"): "sRGB", ("image-rendering", "optimizeSpeed"): "auto"}
# An element with any of these in its styles looks different in each place that it is used.
RELATIVE_TO_USE = ("var(", "em", "ex", "ch", "%", "inherit", "currentcolor", "non-scaling", "filter")


class Style(NamedTuple):
    own: Mapping[str, str]
    """The properties that are set on the element itself."""
    inherited: Mapping[str, str]
    """The properties that it hands down."""
    variables: Mapping[str, str]
    context: Context

    def get(self, key: str) -> str:
        return self.own.get(key) or self.inherited.get(key) or INITIAL[key]


class Styles(dict[Element, Style]):
    """Every element's style. A <use> gets its own copy of a part whose look depends on where it is used."""

    def __init__(self, root: Element, cascade: Cascade, page: Context, definitions: Definitions) -> None:
        self._root, self._definitions = root, definitions
        self._declarations, self._as_used = cascade.declarations, cascade.as_used
        self._attributes = {element: dict(element.attrib) for element in root.iter()}
        self._ids = by_id(root)
        # Any part may inherit a pattern, whose tile is measured wherever it is drawn.
        self._has_pattern = root.find(".//pattern") is not None
        self._relative: dict[Element, bool] = {}
        self.problems: dict[Element, UndrawableError] = {}
        """Why an element cannot be drawn, should it turn out to be part of the picture."""
        self._settle(root, Style({}, {}, cascade.initial_variables, page), in_use=True)

    @contextmanager
    def noting_problems(self, element: Element) -> Iterator[None]:
        try:
            yield
        except UndrawableError as problem:
            self.problems.setdefault(element, problem)

    def _settle(self, element: Element, parent: Style, in_use: bool) -> None:
        if element.tag.startswith("html:"):
            return
        self[element] = style = self._style(element, parent)
        _write(element, style.own, is_root=element is self._root)
        if element.tag in ("svg", "symbol") and (box := view_box(element)):
            style = style._replace(context=style.context._replace(viewport=box[2:]))
        elif element.tag == "svg" and element is not self._root:
            style = style._replace(context=style.context._replace(viewport=viewport_size(element, None, style.context)))
        used = self._ids.get(href_id(element)) if element.tag == "use" and in_use else None
        if used is not None and element.get("display") != "none" and self._is_relative(used):
            twin = self._copy(
                used, self._definitions.add(used.tag, self._attributes[used]), self._as_used.get(used, {})
            )
            element.set("href", f"#{twin.get('id')}")
            self._settle(twin, style, in_use)
        for child in element:
            shown = in_use and element.get("display") != "none" and child.tag not in ("defs", "symbol")
            self._settle(child, style, shown or child.tag in ("mask", "pattern", "marker", "clipPath"))

    def _is_relative(self, element: Element) -> bool:
        if element not in self._relative:
            self._relative[element] = False
            attributes = self._attributes[element]
            set_here = [item for item in attributes.items() if item[0] in INITIAL or item[0] in LENGTH_ATTRIBUTES]
            set_here += self._declarations[element]
            text = " ".join(key if key == "filter" else value for key, value in set_here).lower()
            used = self._ids.get(attributes.get("href", "")[1:]) if element.tag == "use" else None
            self._relative[element] = (
                self._has_pattern
                or element in self._as_used
                or element.tag == "text"
                or "pathLength" in attributes
                or any(mark in text for mark in RELATIVE_TO_USE)
                or any(map(self._is_relative, element if used is None else [used]))
            )
        return self._relative[element]

    def _copy(self, original: Element, twin: Element, declared: Mapping[Element, Declarations]) -> Element:
        twin.text = original.text
        self._declarations[twin] = declared.get(original, self._declarations[original])
        for child in original:
            attributes = {key: value for key, value in self._attributes[child].items() if key != "id"}
            self._copy(child, SubElement(twin, child.tag, attributes), declared).tail = child.tail
        return twin

    def _style(self, element: Element, parent: Style) -> Style:
        declared = self._declarations.get(element, ())
        variables = _variables(declared, parent.variables)
        keys = [key for key in element.attrib if key in LENGTH_ATTRIBUTES or (key in INITIAL and key not in CSS_ONLY)]
        wanted = [(key, element.attrib.pop(key)) for key in keys]
        is_root = element is self._root
        for key, value in declared:
            key = property_name(key)
            if key in NOT_DRAWN or is_root:
                with self.noting_problems(element):
                    check_drawable(key, value, on_page=is_root)
            if key == "transform-origin" and any(token.type == "number" and token.value for token in tokens(value)):
                continue  # only the attribute may leave its units out
            is_property = key in INITIAL or key in SHORTHANDS or key in GEOMETRY.get(element.tag, ())
            if is_property and (is_root or not key.startswith("background")):
                wanted.append((key, value))

        # An em and currentColor mean the parent's in the font and the colour, and the element's own elsewhere.
        first = [(key, value) for key, value in wanted if key in ("font", "font-size", "color")]
        context = parent.context
        if schemes := [value.lower().split() for key, value in declared if key == "color-scheme"]:
            context = context._replace(dark="dark" in schemes[-1] and "light" not in schemes[-1])
        early = self._cascaded(element, first, variables, parent, context) if first else {}
        if "font-size" in early:
            context = context._replace(font_size=float(early["font-size"]))
            context = context._replace(root_font_size=context.font_size) if is_root else context
        if early.get("color") == "currentColor":
            del early["color"]
        context = context._replace(colour=early["color"]) if "color" in early else context
        own = self._cascaded(element, wanted, variables, parent, context)
        own = {key: value for key, value in own.items() if key not in ("font-size", "color")}
        own |= {key: value for key, value in early.items() if key in ("font-size", "color")}
        if own.get("font-weight") in ("bolder", "lighter"):
            own["font-weight"] = _relative_weight(own["font-weight"], float(parent.get("font-weight")))
        handed_down = {key: value for key, value in own.items() if key in INITIAL and key not in NOT_INHERITED}
        return Style(own, {**parent.inherited, **handed_down} if handed_down else parent.inherited, variables, context)

    def _cascaded(
        self,
        element: Element,
        wanted: list[tuple[str, str]],
        variables: Mapping[str, str],
        parent: Style,
        context: Context,
    ) -> dict[str, str]:
        """Return the last valid value of each property."""
        own: dict[str, str] = {}
        problems: dict[str, UndrawableError] = {}
        for key, value in wanted:
            try:
                plain = substitute(value, variables.get)
                # A value that turns out invalid once its variables are in does not fall back on an earlier one.
                found = settled(key, plain, context) or (settled(key, "unset", context) if plain != value else {})
                own |= found
                if found:
                    problems.pop(key, None)
            except UndrawableError as problem:
                problems[key] = problem
        if problems:
            self.problems.setdefault(element, next(iter(problems.values())))
        for key, value in list(own.items()):
            if value not in CSS_WIDE:
                continue
            if key in NOT_INHERITED and value == "inherit" and key in parent.own:
                own[key] = parent.own[key]
            elif key in INITIAL and (value == "initial" or key in TRANSFORMS):
                own[key] = INITIAL[key]
            else:
                del own[key]
        return own


def length(element: Element, key: str, context: Context, default: str = "0") -> float:
    """Return a settled length attribute, in user units."""
    return user_units(element.get(key, default), context.side(key))


def viewport_size(element: Element, use: Element | None, context: Context) -> tuple[float, float]:
    """Return the size of an inner <svg> or a <symbol>. That of the <use> that shows it comes first."""
    width, height = (
        length(use if use is not None and key in use.attrib else element, key, context, "100%")
        for key in ("width", "height")
    )
    return width, height


def user_units(settled_length: str, whole: float) -> float:
    """Return a settled length, or the first of a list, as a number. `whole` is what 100% stands for."""
    first = settled_length.split()[0]
    return float(first[:-1]) * whole / 100 if first.endswith("%") else float(first)


def _write(element: Element, own: Mapping[str, str], is_root: bool) -> None:
    own = {key: RESVG_SPELLINGS.get((key, value), value) for key, value in own.items()}
    styled = [key for key in (*IN_STYLE, *["background-color"] * is_root) if key in own]
    element.attrib.update({key: value for key, value in own.items() if value and key not in NOT_WRITTEN})
    if styled:
        element.set("style", ";".join(f"{key}:{own[key]}" for key in styled))


def _variables(declared: Declarations, inherited: Mapping[str, str]) -> Mapping[str, str]:
    """Return the CSS variables in force on an element. One that needs an unset variable, or itself, is unset."""
    pending = {key: value for key, value in declared if key.startswith("--") and value not in ("inherit", "unset")}
    if not pending:
        return inherited
    variables = {key: value for key, value in inherited.items() if key not in pending}

    def look_up(name: str) -> str | None:
        if (value := pending.pop(name, "initial")) != "initial":
            with suppress(UndrawableError):
                variables[name] = substitute(value, look_up)
        return variables.get(name)

    for name in list(pending):
        look_up(name)
    return variables


def _relative_weight(change: str, weight: float) -> str:
    if change == "bolder":
        return "400" if weight < 350 else "700" if weight < 550 else "900"
    return "100" if weight < 550 else "400" if weight < 750 else "700"
