"""Live text, with its font written on every span, and the text properties that resvg lacks applied or refused."""

import re
import unicodedata
from collections.abc import Callable
from itertools import groupby
from xml.etree.ElementTree import Element

from iorender.artwork.svg.errors import undrawable
from iorender.artwork.svg.styles import Style, Styles
from iorender.artwork.svg.values import number_text
from iorender.artwork.svg.vocabulary import EFFECTS
from iorender.artwork.text.graphemes import graphemes

FONT = ("font-family", "font-size", "font-weight", "font-style")
CASES: dict[str, Callable[[str], str]] = {
    "uppercase": str.upper,
    "lowercase": str.lower,
    "capitalize": lambda text: re.sub(r"(?<![\w'’])\w", lambda first: first[0].upper(), text),
}
# What resvg does not draw, each with the values that change nothing.
NOT_DRAWN = {
    **dict.fromkeys(("font-variant", "font-variant-caps"), ("normal", "small-caps", "none")),
    **dict.fromkeys(("font-feature-settings", "font-variant-numeric", "font-variant-position"), ("normal",)),
    **dict.fromkeys(("font-size-adjust", "text-shadow"), ("none",)),
    "text-orientation": ("mixed",),
    "unicode-bidi": ("normal", "embed", "isolate", "plaintext"),
}
PATTERNED_LINES = {"wavy", "dotted", "dashed", "double"}
# How large Chromium makes small capitals, in a font without its own.
SMALL_CAPITALS = 0.7


def settle_text(text: Element, styles: Styles) -> None:
    _fade_spans(text, styles, 1)
    for span in [span for span in text.iter() if span in styles]:
        style = styles[span]
        span.attrib.update({key: style.get(key) for key in FONT})
        if style.get("stroke") == "none":
            # For a font that has to be thickened to be bold.
            span.set("data-fill", style.get("fill"))
        if style.get("white-space") in ("pre", "pre-wrap", "break-spaces"):
            span.set("xml:space", "preserve")
        if baseline := style.inherited.get("dominant-baseline"):
            span.set("dominant-baseline", baseline)
        if case := CASES.get(style.get("text-transform")):
            span.text = case(span.text or "")
            for child in span:
                child.tail = case(child.tail or "")
        if "small-caps" in (style.get("font-variant"), style.get("font-variant-caps")):
            _set_small_capitals(span, float(style.get("font-size")))
        if style.get("direction") == "rtl":
            anchor = style.get("text-anchor")
            span.set("text-anchor", {"start": "end", "end": "start"}.get(anchor, anchor))
        if feature := _undrawn_feature(span, style):
            styles.problems.setdefault(span, undrawable(feature, "outline the text"))


def own_text(span: Element) -> str:
    """Return a span's text, without that of the spans inside it."""
    return (span.text or "") + "".join(child.tail or "" for child in span)


def split_runs(span: Element, attributes_for: Callable[[str], dict[str, str] | None]) -> list[Element]:
    """Wrap each run of its own characters that needs other attributes in a <tspan>, and return those."""
    children: list[Element] = []
    added = []
    for child, text in [(None, span.text), *((child, child.tail) for child in span)]:
        if child is None:
            span.text = None
        else:
            child.tail = None
            children.append(child)
        for attributes, characters in groupby(graphemes(text or ""), attributes_for):
            if attributes is not None:
                children.append(Element("tspan", attributes))
                children[-1].text = "".join(characters)
                added.append(children[-1])
            elif children:
                children[-1].tail = "".join(characters)
            else:
                span.text = "".join(characters)
    span[:] = children
    return added


def _fade_spans(parent: Element, styles: Styles, opacity: float) -> None:
    """Move each span's opacity, which resvg ignores, into its paints."""
    for span in [span for span in parent if span in styles]:
        if (faded := opacity * float(span.attrib.pop("opacity", 1))) < 1:
            for key in ("fill-opacity", "stroke-opacity"):
                span.set(key, number_text(faded * float(styles[span].get(key))))
        _fade_spans(span, styles, faded)


def _set_small_capitals(span: Element, size: float) -> None:
    small = {key: span.attrib[key] for key in FONT} | {"font-size": number_text(size * SMALL_CAPITALS)}
    for run in split_runs(span, lambda character: small if character.islower() else None):
        run.text = (run.text or "").upper()


def _undrawn_feature(span: Element, style: Style) -> str | None:
    if not (text := own_text(span).strip()):
        return None
    for key, harmless in NOT_DRAWN.items():
        if style.get(key).lower() not in harmless:
            return f"{key}: {style.get(key)}"
    if not PATTERNED_LINES.isdisjoint(style.get("text-decoration").split()):
        return f"text-decoration: {style.get('text-decoration')}"
    if span.tag != "text" and (effects := [key for key in EFFECTS if span.get(key, "none") != "none"]):
        return f"{effects[0]} on a <{span.tag}>"
    # resvg orders every line from the left, which comes to the same only if all of it runs one way.
    letters = {unicodedata.bidirectional(character) for character in text}
    ends = {unicodedata.bidirectional(character) for character in text[0] + text[-1]}
    if style.get("direction") == "rtl" and ({"L"} < letters & {"L", "R", "AL"} or ends - {"L", "R", "AL", "NSM"}):
        return "direction: rtl on text that runs both ways"
    return None
