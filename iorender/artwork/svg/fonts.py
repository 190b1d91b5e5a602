"""A font for every character of live text. The machine's own fonts are never used: they would differ tomorrow."""

from collections.abc import Sequence
from itertools import groupby
from xml.etree.ElementTree import Element

from iorender.artwork.svg.faces import OUR_PACKAGES, Face, embedded_faces, our_face, users_faces
from iorender.artwork.svg.labels import lay_out_label
from iorender.artwork.svg.mixed_lines import place_mixed_lines
from iorender.artwork.svg.properties import family_names
from iorender.artwork.svg.text import own_text, split_runs
from iorender.artwork.svg.values import number_text, tokens
from iorender.artwork.text.font import Font, load_font
from iorender.artwork.text.graphemes import graphemes
from iorender.core.assets import Asset
from iorender.core.errors import InputError

GENERIC = {
    **dict.fromkeys(("sans-serif", "system-ui", "ui-sans-serif", "ui-rounded", "cursive", "fantasy"), "Nunito"),
    # Inkscape's default font goes by this name.
    "sans": "Nunito",
    **dict.fromkeys(("serif", "ui-serif"), "Lora"),
    **dict.fromkeys(("monospace", "ui-monospace"), "JetBrains Mono"),
    **{family.lower(): family for family in OUR_PACKAGES},
}
# Every system has a stand-in for these, so draw.io and others name them with no generic family.
WEB_SAFE = {"helvetica": "sans-serif", "arial": "sans-serif", "times new roman": "serif", "courier new": "monospace"}
# In ems, the stroke with which Chromium fakes a bold.
THICKENING = 1 / 32


class Typesetter:
    """Points each span at a font that resvg will be given."""

    def __init__(self, root: Element, rules: Sequence[Element], font: Asset | None, name: str) -> None:
        self._name = name
        self._embedded = embedded_faces(rules, name)
        self._font = load_font(font) if font else None
        self._users = users_faces(self._font) if self._font else {}
        self.faces: list[Face] = []
        """The faces in use."""
        self.problems: dict[Element, InputError] = {}
        """Spans that cannot be set, which matter only if they show."""
        self.notices: list[str] = []
        for label in root.findall(".//g[@data-label]"):
            lay_out_label(label, self._width)
        for span in [span for text in root.iter("text") for span in text.iter()]:
            self._set(span)
        if self._font:
            problem = InputError(f"{name} has curved or letter-by-letter text that needs several fonts; outline it")
            self.problems = dict.fromkeys(place_mixed_lines(root, self.faces), problem) | self.problems

    def _width(self, span: Element, text: str) -> float:
        faces = self._stack(span) or [our_face("Nunito", False)]
        runs = groupby(graphemes(text), lambda grapheme: self._choose(faces, grapheme))
        ems = sum(face.advance("".join(run), float(span.attrib["font-weight"])) for face, run in runs)
        return ems * float(span.attrib["font-size"])

    def _choose(self, stack: Sequence[Face], grapheme: str) -> Face:
        """Return the first face that has it, but among the user's fonts the one that typed text would get."""
        face = next((face for face in stack if face.has(grapheme)), stack[0])
        if self._font and face in self._users.values():
            return self._users[self._font.typeface_for(grapheme) or self._font.typefaces[0]]
        return face

    def _stack(self, span: Element) -> list[Face]:
        """Return the faces to try for each character, in turn."""
        weight, italic = float(span.get("font-weight", 400)), span.get("font-style") == "italic"

        def distance(face: Face) -> tuple[bool, bool, float]:
            gap = min(max(weight, face.weights[0]), face.weights[1]) - weight
            # CSS looks among the bolder faces first for a bold weight, and the lighter for any other.
            return face.italic != italic, gap < 0 if weight > 500 else weight + gap > max(weight, 500), abs(gap)

        faces: list[Face] = []
        named = [family.lower() for family in _families(span)]
        for family in [*named, *(WEB_SAFE[name] for name in named if name in WEB_SAFE)]:
            faces += sorted(self._embedded.get(family, ()), key=distance)
            if family in GENERIC and self._font is None:
                faces.append(our_face(GENERIC[family], italic))
        return [*faces, *self._users.values()]

    def _set(self, span: Element) -> None:
        text, families, faces = own_text(span), _families(span), self._stack(span)
        fill = span.attrib.pop("data-fill", None)
        if not faces and text.strip():
            advice = "pass that with --font, or outline the text"
            self.problems[span] = InputError(f'{self._name} has live text in "{families[0]}"; {advice}')
        stack = faces or [our_face("Nunito", False)]
        letters = graphemes(text)
        chosen = {letter: self._choose(stack, letter) for letter in dict.fromkeys(letters)}
        main = next((chosen[letter] for letter in letters if not letter.isspace()), stack[0])
        looks = {face: self._look(span, face, fill) for face in (main, *chosen.values())}
        for face in looks:
            self._check(span, face, " ".join(letter for letter in chosen if chosen[letter] is face))
        ours = self._font is None and any(face.family in OUR_PACKAGES for face in looks)
        if ours and faces and text.strip() and families[0].lower() not in {*GENERIC, *self._embedded}:
            advice = "pass that font with --font, or outline the text"
            notice = f'{self._name} has live text in "{families[0]}", which is set in {main.family} instead; {advice}'
            if notice not in self.notices:
                self.notices.append(notice)
        span.attrib.update(looks[main])
        if len(looks) > 1:
            split_runs(span, lambda letter: None if chosen.get(letter, main) is main else looks[chosen[letter]])

    def _look(self, span: Element, face: Face, fill: str | None) -> dict[str, str]:
        if face not in self.faces:
            self.faces.append(face)
        weight = float(span.get("font-weight", 400))
        look = {"font-family": f'"{face.family}"', "font-size": span.get("font-size", "16")}
        # resvg takes any weight but 100, 200 … 900 for normal.
        look["font-weight"] = str(
            100 * round(min(max(weight, face.weights[0], 100), face.weights[1], 900) / 100) or 100
        )
        if face.lacks_bold and weight >= 600 and fill:
            look |= {"stroke": fill, "stroke-width": number_text(float(span.attrib["font-size"]) * THICKENING)}
        return look

    def _check(self, span: Element, face: Face, text: str) -> None:
        try:
            if lacking := [letter for letter in text.split() if not face.has(letter)]:
                (self._font or Font([face.typeface])).require(" ".join(lacking))
            if face.lacks_italic and span.get("font-style") == "italic" and text.strip():
                raise InputError(f"{self._name} slants text whose embedded font has no italic; outline the text")
        except InputError as problem:
            self.problems.setdefault(span, problem)


def _families(span: Element) -> list[str]:
    return family_names(tokens(span.get("font-family", ""))) or ["sans-serif"]
