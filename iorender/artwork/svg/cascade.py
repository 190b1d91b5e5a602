"""Style sheets, matched to the elements that they apply to."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from operator import itemgetter
from typing import Any
from xml.etree.ElementTree import Element

from iorender.artwork.svg.conditions import media_applies, supported
from iorender.artwork.svg.errors import UndrawableError, undrawable
from iorender.artwork.svg.references import plain_id
from iorender.artwork.svg.values import Context, tokens
from iorender.core.css import Token, keyword, significant, split_commas, written

Declarations = tuple[tuple[str, str], ...]
Layer = tuple[str, ...]
Rule = tuple[str, Layer, tuple[Declarations, Declarations]]
"""Its selector, its layer, and its ordinary and !important declarations."""
# A nested rule repeats its parent's selector at each &, so it can double at every level.
LONGEST_SELECTOR = 100_000
MOST_SELECTOR_MATCHINGS = 10_000_000
DESCENDANT = re.compile(r"[^\s>+~]\s+(?=[^\s>+~])")


class Cascade:
    """The file's CSS. Reading it takes the style attributes out of the tree."""

    def __init__(self, root: Element, context: Context) -> None:
        self._context = context
        self._rules: list[Rule] = []
        self._layers: dict[Layer, int] = {}
        self.font_faces: list[dict[str, str]] = []
        """The descriptors of each @font-face."""
        self.initial_variables: dict[str, str] = {}
        """The initial values that @property rules give."""
        for element in root.iter():
            if element.tag in ("style", "html:style"):
                self._read_sheet(element)
            elif element.tag == "html:link" and "stylesheet" in element.get("rel", ""):
                _refuse_import(element.get("href", ""))
        _require_quick_selectors([selector for selector, _, _ in self._rules], root)
        self._inline = {
            element: _inline(element.attrib.pop("style")) for element in root.iter() if element.get("style")
        }
        self.declarations = self._cascaded(root, self._matcher(self._rules))
        """Each element's declarations, weakest first."""
        self.as_used: dict[Element, dict[Element, Declarations]] = {}
        """Declarations within each part that differ in a <use>, where selectors see nothing round the part."""
        links = {use.get("href") for use in root.iter("use")}
        if links and (matcher := self._matcher([rule for rule in self._rules if ":root" not in rule[0]])):
            for part in (element for element in root.iter() if f"#{plain_id(element.get('id', ''))}" in links):
                declarations = self._cascaded(part, matcher)
                if not declarations.items() <= self.declarations.items():
                    self.as_used[part] = declarations

    def _read_sheet(self, sheet: Element) -> None:
        import tinycss2

        is_css = sheet.get("type", "").strip().lower() in ("", "text/css")
        if is_css and media_applies(tokens(sheet.get("media", "")), self._context):
            self._read(tinycss2.parse_stylesheet("".join(sheet.itertext())), "", ())

    def _read(self, items: Sequence[Token], selector: str, layer: Layer) -> None:
        """Read a sheet or a block. `selector` is that of the rule that the items are nested in."""
        import tinycss2

        for item in items:
            if item.type == "declaration" and selector:
                self._add(selector, layer, _declarations([item]))
            elif item.type == "qualified-rule":
                own = _nested(item.prelude, selector) if selector else tinycss2.serialize(item.prelude)
                self._read(tinycss2.parse_blocks_contents(item.content), own, layer)
            elif item.type == "at-rule":
                self._read_at_rule(item, selector, layer)

    def _add(self, selector: str, layer: Layer, added: tuple[Declarations, Declarations]) -> None:
        if self._rules and self._rules[-1][:2] == (selector, layer):
            ordinary, important = self._rules.pop()[2]
            added = ordinary + added[0], important + added[1]
        self._rules.append((selector, layer, added))

    def _read_at_rule(self, rule: Token, selector: str, layer: Layer) -> None:
        import tinycss2

        kind, prelude = rule.lower_at_keyword, significant(rule.prelude)
        items = tinycss2.parse_blocks_contents(rule.content or [])
        if kind == "import":
            _refuse_import(written(prelude))
        elif kind == "font-face":
            self.font_faces.append(dict(_declarations(items)[0]))
        elif kind == "property" and (initial := dict(_declarations(items)[0]).get("initial-value")):
            self.initial_variables[written(prelude)] = initial
        elif kind == "layer":
            for name in split_commas(prelude):
                inner = layer
                for part in [token.value for token in name if keyword(token)] or [f" {len(self._layers)}"]:
                    inner += (part,)
                    self._layers.setdefault(inner, len(self._layers))
                self._read(items, selector, inner)
        elif kind in ("scope", "container"):
            raise undrawable(f"@{kind}", "write its rules with plain selectors")
        elif (kind == "media" and media_applies(prelude, self._context)) or (kind == "supports" and supported(prelude)):
            self._read(items, selector, layer)

    def _matcher(self, rules: Sequence[Rule]) -> Any:
        """Return a cssselect2 matcher for the rules, or None if there are none."""
        if not rules:
            return None
        import cssselect2

        matcher = cssselect2.Matcher()
        for selector, layer, declarations in rules:
            # A later layer beats an earlier one, and rules in no layer beat both.
            rank = (*(self._layers[layer[: index + 1]] for index in range(len(layer))), math.inf)
            for compiled in _compiled(selector):
                matcher.add_selector(compiled, (rank, *declarations))
        return matcher

    def _cascaded(self, root: Element, matcher: Any) -> dict[Element, Declarations]:
        hits = {}
        if matcher is not None:
            import cssselect2

            for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
                hits[wrapper.etree_element] = [hit for _, _, pseudo, hit in matcher.match(wrapper) if pseudo is None]
        cascaded = {}
        for element in root.iter():
            ordinary, important = self._inline.get(element, ((), ()))
            if found := hits.get(element):
                ordinary = (*(item for hit in sorted(found, key=itemgetter(0)) for item in hit[1]), *ordinary)
                earlier_layers_last = sorted(found, key=itemgetter(0), reverse=True)
                important = (*(item for hit in earlier_layers_last for item in hit[2]), *important)
            cascaded[element] = ordinary + important
        return cascaded


def _require_quick_selectors(selectors: Sequence[str], root: Element) -> None:
    """Refuse a selector that would hang cssselect2, which tries every way of fitting it to an element's ancestors."""
    if not selectors:
        return
    depth, level = 0, [root]
    while level := [child for parent in level for child in parent]:
        depth += 1
    for selector in ",".join(selectors).split(","):
        if math.comb(depth, min(len(DESCENDANT.findall(selector)), depth // 2)) > MOST_SELECTOR_MATCHINGS:
            raise undrawable(f"the long selector {selector.strip()}", "give the element a class")


def _refuse_import(link: str) -> None:
    # A web font's import can go: text that needs it is refused by name later.
    if "font" not in link:
        raise UndrawableError(f"imports {link}, which is not read; put its rules in the <style>")


def _compiled(selector: str) -> list[Any]:
    import cssselect2

    try:
        return list(cssselect2.compile_selector_list(selector))
    except cssselect2.SelectorError:
        if "|" in selector.replace("|=", ""):
            raise undrawable(f"the selector {selector.strip()}", "write it without a namespace") from None
        return []  # as a browser does


def _nested(prelude: Sequence[Token], parent: str) -> str:
    """Return a nested rule's selector, written out in full."""

    def spelt(token: Token) -> str:
        if token.type == "function":
            return f"{token.name}({''.join(map(spelt, token.arguments))})"
        return f":is({parent})" if token == "&" else str(token.serialize())

    parts = ["".join(map(spelt, group)) for group in _selectors(prelude)]
    selector = ",".join(part if f":is({parent})" in part else f":is({parent}) {part}" for part in parts)
    if len(selector) > LONGEST_SELECTOR:
        raise undrawable("CSS rules nested too deeply", "write them with plain selectors")
    return selector


def _selectors(prelude: Sequence[Token]) -> list[Sequence[Token]]:
    """Split a selector list at its commas, keeping the white space, which is a combinator."""
    commas = [-1, *(index for index, token in enumerate(prelude) if token == ","), len(prelude)]
    return [prelude[start + 1 : stop] for start, stop in pairwise(commas)]


@lru_cache(maxsize=1024)
def _inline(style: str) -> tuple[Declarations, Declarations]:
    import tinycss2

    return _declarations(tinycss2.parse_blocks_contents(style))


def _declarations(items: Sequence[Token]) -> tuple[Declarations, Declarations]:
    """Return the ordinary declarations, and the !important ones."""
    import tinycss2

    found: tuple[list[tuple[str, str]], list[tuple[str, str]]] = [], []
    for item in items:
        if item.type == "declaration":
            key = item.name if item.name.startswith("--") else item.lower_name
            found[item.important].append((key, tinycss2.serialize(item.value).strip()))
    return tuple(found[0]), tuple(found[1])
