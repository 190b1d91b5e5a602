"""draw.io's labels, which are HTML, as SVG text. They are read first, and laid out once their fonts are known."""

import re
from collections.abc import Callable, Mapping
from xml.etree.ElementTree import Element, SubElement

from iorender.artwork.svg.cascade import Declarations
from iorender.artwork.svg.parse import local
from iorender.artwork.svg.properties import settled
from iorender.artwork.svg.styles import Style
from iorender.artwork.svg.values import Context, number_text, substitute

BLOCKS = {"div", "p", "h1", "h2", "h3"}
TAG_STYLES: dict[str, Declarations] = {
    **dict.fromkeys(("div", "p", "span", "font", "br", "a"), ()),
    **dict.fromkeys(("b", "strong"), (("font-weight", "bold"),)),
    **dict.fromkeys(("i", "em"), (("font-style", "italic"),)),
    **dict.fromkeys(("s", "strike"), (("text-decoration", "line-through"),)),
    **{f"h{rank}": (("font-weight", "bold"), ("font-size", f"{ems}em")) for rank, ems in enumerate((2, 1.5, 1.17), 1)},
    "u": (("text-decoration", "underline"),),
    "sub": (("baseline-shift", "sub"), ("font-size", "smaller")),
    "sup": (("baseline-shift", "super"), ("font-size", "smaller")),
}
# In ems, the margin above and below a block.
MARGINS = {"p": 1, "h1": 0.67, "h2": 0.83, "h3": 1}
FONT_ATTRIBUTES = {"color": "color", "face": "font-family"}
# In pixels, by the number in <font size>.
FONT_SIZES = (10, 10, 13, 16, 18, 24, 32, 48)
CARRIED = {"font-family", "font-size", "font-weight", "font-style", "text-decoration", "baseline-shift", "color"}
SHARES = {"center": 0.5, "flex-end": 1, "right": 1, "end": 1}
LINE_HEIGHT = 1.2
# In ems, as in Helvetica.
ASCENT, DESCENT = 0.9, 0.21

Measure = Callable[[Element, str], float]
"""How wide some text is in the font of a <tspan>."""
Line = list[tuple[Element, str]]


def read_label(foreign: Element, style: Style, declared: Mapping[Element, Declarations]) -> Element:
    """Return a group with a <text> for each paragraph. Raises ValueError for HTML that is not such a label."""
    (frame,) = foreign
    css = dict(declared[frame])
    if css.get("display") != "flex" or "padding-top" not in css or "writing-mode" in css:
        raise ValueError("not a label")
    box = [float(css.get(key, "0").removesuffix("px")) for key in ("margin-left", "padding-top", "width")]
    shares = [SHARES.get(css.get(key, "").rpartition(" ")[2], 0) for key in ("justify-content", "align-items")]
    label = Element("g", {"data-label": " ".join(map(number_text, box + shares)), "stroke": "none"})
    inherited = {key: style.get(key) for key in ("font-family", "font-size", "font-weight", "font-style", "color")}
    paragraph: Element | None = None

    def add(text: str | None, look: Mapping[str, str]) -> None:
        nonlocal paragraph
        if text and (paragraph is not None or text.strip(" \t\r\n")):
            if paragraph is None:
                paragraph = SubElement(label, "text", {key: look[key] for key in look if key.startswith("data-")})
            span = SubElement(paragraph, "tspan", {key: look[key] for key in look if key in CARRIED - {"color"}})
            span.attrib.update(dict.fromkeys(("fill", "data-fill"), look["color"]))
            span.text = re.sub(r"[ \t\r\n]+", " ", text)

    def read(element: Element, outer: Mapping[str, str]) -> None:
        nonlocal paragraph
        tag = local(element.tag)
        look = _look(element, outer, declared, style)
        if "background-color" in look:
            label.set("data-background", look.pop("background-color"))
        if tag == "br":
            add("" if paragraph is not None else "\N{NO-BREAK SPACE}", look)
        if tag in BLOCKS or tag == "br":
            paragraph = None
        first = len(label)
        add(element.text, look)
        for child in element:
            read(child, look)
            add(child.tail, look)
        if tag in BLOCKS:
            paragraph = None
            margins = _margins(tag, dict(declared[element]), float(look["font-size"]))
            for text, key, margin in zip(
                label[first:][:1] + label[first:][-1:], ("above", "below"), margins, strict=False
            ):
                text.set(f"data-{key}", number_text(max(margin, float(text.get(f"data-{key}", 0)))))

    read(frame, inherited)
    return label


def _look(
    element: Element, outer: Mapping[str, str], declared: Mapping[Element, Declarations], style: Style
) -> dict[str, str]:
    if (tag := local(element.tag)) not in TAG_STYLES:
        raise ValueError(tag)
    look = dict(outer)
    context: Context = style.context._replace(font_size=float(outer["font-size"]))
    attributes = [(key, element.attrib[name]) for name, key in FONT_ATTRIBUTES.items() if name in element.attrib]
    if (rank := element.get("size", "")).isdecimal():
        attributes.append(("font-size", f"{FONT_SIZES[min(int(rank), 7)]}px"))
    for key, value in (*TAG_STYLES[tag], *attributes, *declared[element]):
        if key in CARRIED or (key == "background-color" and tag == "div"):
            found = settled(key, substitute(value, style.variables.get), context)
            look |= {key: value for key, value in found.items() if value not in ("inherit", "initial", "unset")}
        elif key in ("text-align", "white-space"):
            look[f"data-{key}"] = value
    return look


def _margins(tag: str, css: Mapping[str, str], font_size: float) -> list[float]:
    sides = css.get("margin", f"{MARGINS.get(tag, 0) * font_size}").split()
    top, bottom = css.get("margin-top", sides[0]), css.get("margin-bottom", sides[2 if len(sides) > 2 else 0])
    return [float(side.removesuffix("px")) for side in (top, bottom)]


def lay_out_label(label: Element, measure: Measure) -> None:
    """Replace its paragraphs with lines, wrapped and placed as its flex box would have them."""
    left, top, room, across, down = map(float, label.attrib.pop("data-label").split())
    lines: list[tuple[Line, float, float, float]] = []
    width = height = margin = 0.0
    for paragraph in label:
        height += max(margin, float(paragraph.get("data-above", 0)))
        margin = float(paragraph.get("data-below", 0))
        wrapped = _wrapped(paragraph, measure, room if paragraph.get("data-white-space") != "nowrap" else float("inf"))
        for line in wrapped:
            size = max(float(span.attrib["font-size"]) for span, _ in line)
            wide = sum(measure(*run) for run in line)
            lines.append((line, wide, height + _baseline(size), SHARES.get(paragraph.get("data-text-align", ""), 0)))
            width, height = max(width, wide, room * (len(wrapped) > 1)), height + LINE_HEIGHT * size
    height += margin
    # The flex box is one pixel high.
    left, top = left + (room - width) * across, top + (1 - height) * down
    label[:] = []
    if fill := label.attrib.pop("data-background", None):
        box = {"x": left, "y": top, "width": width, "height": height}
        SubElement(label, "rect", {key: number_text(size) for key, size in box.items()}, fill=fill)
    for line, wide, baseline, share in lines:
        place = {"x": number_text(left + (width - wide) * share), "y": number_text((top + baseline + 0.5) // 1)}
        text = SubElement(label, "text", place | {"text-anchor": "start"})
        for span, words in line:
            SubElement(text, "tspan", span.attrib).text = words


def _baseline(size: float) -> float:
    """Return how far the baseline is below the top of its line. A browser works in whole pixels here."""
    ascent, descent = round(ASCENT * size), round(DESCENT * size)
    return ascent + (LINE_HEIGHT * size - ascent - descent) // 2


def _wrapped(paragraph: Element, measure: Measure, room: float) -> list[Line]:
    words: list[Line] = [[]]
    for span in paragraph:
        for piece in re.findall(r"[^ -]+-?|[ -]", span.text or ""):
            if piece == " " or (words[-1] and words[-1][-1][1][-1] in " -"):
                words.append([])
            words[-1].append((span, piece))
    lines: list[Line] = [[]]
    used = 0.0
    for word in filter(None, words):
        wide = sum(measure(*run) for run in word)
        if word[0][1] == " " and (not lines[-1] or lines[-1][-1][1] == " "):
            continue
        if lines[-1] and word[0][1] != " " and used + wide > room:
            lines.append([])
            used = 0
        lines[-1] += word
        used += wide
    return [line[:-1] if line[-1][1] == " " else line for line in lines if line]
