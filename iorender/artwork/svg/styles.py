"""CSS, settled into each element's own style. resvg knows little of it and paints the rest black."""

import re
from collections.abc import Iterator, Mapping
from typing import Any
from xml.etree.ElementTree import Element

from iorender.artwork.svg.parse import local
from iorender.colour import parse_colour
from iorender.errors import InputError

COLOUR_PROPERTIES = {"fill", "stroke", "color", "stop-color", "flood-color", "lighting-color", "background-color"}
NOT_A_COLOUR = re.compile(r"(none|inherit|context-\w+|url\(.*|#[0-9a-f]{3}|#[0-9a-f]{6})$", re.IGNORECASE | re.DOTALL)
# A function with at most two levels of brackets inside it.
ARGUMENTS = r"((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)"
LONGEST_VALUE = 100_000
# The media that a still, light page on a screen answers to.
OUR_MEDIA = re.compile(r"(only|screen|all|and|\(prefers-color-scheme: ?light\)|\s)*")

Declarations = list[tuple[str, str]]


def settle_styles(root: Element, name: str) -> None:
    sheets = [element for element in root.iter() if local(element.tag) == "style"]
    matched = _matched(root, "\n".join(sheet.text or "" for sheet in sheets), name) if sheets else {}
    for sheet in sheets:
        sheet.text = None

    def settle(element: Element, inherited: Mapping[str, str]) -> None:
        ordinary, important = matched.get(element, ([], []))
        own, own_important = _declarations(element.attrib.pop("style")) if "style" in element.attrib else ([], [])
        declared = ordinary + own + important + own_important
        variables = {**inherited, **{key: value for key, value in declared if key.startswith("--")}}
        for key, value in list(element.attrib.items()):
            if key in COLOUR_PROPERTIES or "var(--" in value:
                del element.attrib[key]
                element.attrib.update(_plain(key, value, variables, name))
        style: dict[str, str] = {}
        for key, value in declared:
            if not key.startswith("-"):
                style.update(_plain(key, value, variables, name))
        if style:
            element.set("style", ";".join(f"{key}:{value}" for key, value in style.items()))
        for child in element:
            settle(child, variables)

    settle(root, {})


def _plain(key: str, value: str, variables: Mapping[str, str], name: str) -> dict[str, str]:
    """The declaration in terms that resvg knows; nothing, as in a browser, if its colour is nonsense."""

    def looked_up(match: re.Match[str]) -> str:
        variable, comma, fallback = match[1].partition(",")
        if variable.strip() not in variables and not comma:
            raise InputError(f"{name} uses {match[0]}, which it never sets; write the value in, or add a fallback")
        return variables.get(variable.strip(), fallback)

    for _ in range(16):
        value, count = re.subn(rf"var\({ARGUMENTS}\)", looked_up, value)
        if not count or len(value) > LONGEST_VALUE:
            break
    if "var(" in value:
        raise InputError(f"{name} has CSS variables that never come to a value in {key}; write the value in")
    value = value.strip()
    if key == "background" and "(" not in value.removeprefix("rgb(").removeprefix("rgba("):
        key = "background-color"
    if key not in COLOUR_PROPERTIES or NOT_A_COLOUR.match(value):
        return {key: value}
    if value.lower() == "currentcolor":
        return {key: "currentColor"}
    value = re.sub(r"^light-dark\(((?:[^(),]|\([^()]*\))*),.*|\s+icc-color\(.*", r"\1", value)
    try:
        return {key: str(parse_colour(value))}
    except ValueError:
        if "(" in value:
            raise InputError(f"{name} has a colour that cannot be read, {value}; write it as hex") from None
        return {}


def _declarations(source: Any) -> tuple[Declarations, Declarations]:
    """The ordinary ones and the !important ones."""
    import tinycss2

    found: tuple[Declarations, Declarations] = [], []
    for item in tinycss2.parse_blocks_contents(source, skip_comments=True, skip_whitespace=True):
        if item.type == "declaration":
            key = item.name if item.name.startswith("--") else item.lower_name
            found[item.important].append((key, tinycss2.serialize(item.value).strip()))
    return found


def _matched(root: Element, sheet: str, name: str) -> dict[Element, tuple[Declarations, Declarations]]:
    """Each element's declarations from the style sheets, weakest first."""
    import cssselect2

    matcher = cssselect2.Matcher()
    for rule in _rules(sheet, name):
        try:
            selectors = cssselect2.compile_selector_list(rule.prelude)
        except cssselect2.SelectorError:
            continue  # as a browser does
        for selector in selectors:
            matcher.add_selector(selector, _declarations(rule.content))
    matched = {}
    for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        hits = [payload for _, _, pseudo, payload in matcher.match(wrapper) if pseudo is None]
        matched[wrapper.etree_element] = (
            [item for hit in hits for item in hit[0]],
            [item for hit in hits for item in hit[1]],
        )
    return matched


def _rules(sheet: Any, name: str) -> Iterator[Any]:
    import tinycss2

    for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule":
            prelude = tinycss2.serialize(rule.prelude).strip()
            # A web font's import can go: text that needs it is refused by name later.
            if rule.lower_at_keyword == "import" and "font" not in prelude:
                raise InputError(f"{name} imports {prelude}, which is not read; put its rules in the <style>")
            applies = OUR_MEDIA.fullmatch(prelude.lower()) if rule.lower_at_keyword == "media" else None
            if rule.content and (applies or rule.lower_at_keyword in ("supports", "layer")):
                yield from _rules(rule.content, name)
