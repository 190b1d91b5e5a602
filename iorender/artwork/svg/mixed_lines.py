"""Lines of live text in several fonts, placed run by run: left to itself, resvg drops and garbles their glyphs."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from xml.etree.ElementTree import Element

from iorender.artwork.svg.faces import Face
from iorender.artwork.svg.values import number_text
from iorender.artwork.text.graphemes import graphemes
from iorender.artwork.text.runs import visual_runs

INHERITED = ("text-anchor", "letter-spacing", "word-spacing", "writing-mode", "xml:space")
ANCHORS = {"middle": 0.5, "end": 1}
LEFT_TO_RIGHT_MARK, RIGHT_TO_LEFT_MARK = "\u200e", "\u200f"


@dataclass(eq=False)
class Stretch:
    """The characters between one tag and the next."""

    span: Element
    after: Element | None
    """The child whose tail it is, if it is not the span's first text."""
    inherited: Mapping[str, str]
    text: str


def place_mixed_lines(root: Element, faces: Sequence[Face]) -> list[Element]:
    """Place every line that has several fonts. Return the spans that cannot be, such as those along a path."""
    by_family = {f'"{face.family}"': face for face in faces}
    unplaced = []
    for line in list(_lines(root, {})):
        _collapse_spaces(line)
        written = [stretch for stretch in line if stretch.text]
        if len({stretch.span.get("font-family") for stretch in written}) < 2:
            continue
        if all(map(_is_plain, line)):
            _place(line, by_family)
        else:
            unplaced += [stretch.span for stretch in written]
    return unplaced


def _lines(element: Element, outer: Mapping[str, str]) -> Iterator[list[Stretch]]:
    if element.tag != "text":
        inherited = _inherited(element, outer)
        yield from (line for child in element for line in _lines(child, inherited))
        return
    line: list[Stretch] = []
    for stretch in _stretches(element, outer):
        if line and stretch.after is None and "x" in stretch.span.attrib:
            yield line
            line = []
        line.append(stretch)
    yield line


def _stretches(span: Element, outer: Mapping[str, str]) -> Iterator[Stretch]:
    inherited = _inherited(span, outer)
    yield Stretch(span, None, inherited, span.text or "")
    for child in span:
        yield from _stretches(child, inherited)
        yield Stretch(span, child, inherited, child.tail or "")


def _inherited(element: Element, outer: Mapping[str, str]) -> Mapping[str, str]:
    own = {key: element.attrib[key] for key in INHERITED if key in element.attrib}
    return {**outer, **own}


def _collapse_spaces(line: Sequence[Stretch]) -> None:
    after_space = True
    for stretch in line:
        stretch.text = re.sub(r"[\t\r\n]", " ", stretch.text)
        if stretch.inherited.get("xml:space") != "preserve":
            stretch.text = re.sub(" +", " ", stretch.text).removeprefix(" " * after_space)
        after_space = stretch.text.endswith(" ") if stretch.text else after_space
    last = next((stretch for stretch in reversed(line) if stretch.text), line[0])
    if last.inherited.get("xml:space") != "preserve":
        last.text = last.text.removesuffix(" ")


def _is_plain(stretch: Stretch) -> bool:
    """Whether it runs straight across, with no position or turn for each letter."""
    span = stretch.span
    listed = any(len(span.get(key, "").replace(",", " ").split()) > 1 for key in ("x", "y", "dx", "dy", "rotate"))
    across = stretch.inherited.get("writing-mode", "lr").startswith(("lr", "rl", "horizontal"))
    measurable = re.fullmatch(r"[-+\d.e]*", span.get("dx", "")) and "textLength" not in span.attrib
    return span.tag != "textPath" and across and not listed and bool(measurable)


def _place(line: Sequence[Stretch], faces: Mapping[str, Face]) -> None:
    """Give each run a span with an x of its own, which resvg then shapes by itself."""
    text = "".join(stretch.text for stretch in line)
    owners = [stretch for stretch in line for _ in stretch.text]
    nudges = {stretch: float(stretch.span.get("dx", 0)) for stretch in line if stretch.after is None}
    pen = sum(nudges.pop(stretch, 0) for stretch in line[: line.index(owners[0]) + 1])
    placed: list[tuple[Stretch, str, float]] = []
    for start, stop, backwards in visual_runs(text, False):
        runs = [
            (owner, "".join(text[at] for at in run)) for owner, run in groupby(range(start, stop), owners.__getitem__)
        ]
        for stretch, run in reversed(runs) if backwards else runs:
            pen += nudges.pop(stretch, 0)
            spacing = _length(stretch, "letter-spacing")
            # The marks keep a run's direction, and put the character that carries its position at its left.
            marked = LEFT_TO_RIGHT_MARK + (RIGHT_TO_LEFT_MARK + run + RIGHT_TO_LEFT_MARK if backwards else run)
            placed.append((stretch, marked, pen - spacing * (1 + backwards)))
            look = stretch.span.attrib
            pen += faces[look["font-family"]].advance(run, float(look["font-weight"])) * float(look["font-size"])
            pen += spacing * len(graphemes(run)) + _length(stretch, "word-spacing") * run.count(" ")
    shift = pen * ANCHORS.get(line[0].inherited.get("text-anchor", ""), 0)
    shared = {"x": line[0].span.get("x", "0"), "text-anchor": "start", "xml:space": "preserve"}
    for stretch in line:
        span = stretch.span
        if stretch.after is None:
            span.text, index = None, 0
        else:
            stretch.after.tail, index = None, list(span).index(stretch.after) + 1
        for marked, offset in [(marked, offset) for owner, marked, offset in placed if owner is stretch]:
            span.insert(index, child := Element("tspan", shared, dx=number_text(offset - shift)))
            child.text = marked


def _length(stretch: Stretch, key: str) -> float:
    return float(stretch.inherited.get(key, "0").replace("normal", "0"))
