"""The font files that live text can be set in: ours, the user's, and those that the SVG embeds."""

import base64
import importlib
import io
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from xml.etree.ElementTree import Element

from iorender.artwork.svg.properties import family_names
from iorender.artwork.svg.values import tokens
from iorender.artwork.text.font import BOLD, Font
from iorender.artwork.text.typeface import Typeface, load_typeface
from iorender.core.assets import Asset
from iorender.core.css import Token, keyword

OUR_PACKAGES = {"Nunito": "fontpkg_nunito", "Lora": "fontpkg_lora", "JetBrains Mono": "fontpkg_jetbrains_mono"}
EVERY_CHARACTER = (range(0x110000),)


@dataclass(frozen=True, eq=False)
class Face:
    file: Asset
    family: str
    """What resvg knows it by."""
    weights: tuple[float, float] = (1, 1000)
    italic: bool = False
    ranges: Sequence[range] = EVERY_CHARACTER
    lacks_bold: bool = False
    lacks_italic: bool = False

    def has(self, grapheme: str) -> bool:
        return any(ord(grapheme[0]) in span for span in self.ranges) and self.typeface.draws(grapheme)

    def advance(self, text: str, weight: float) -> float:
        """Return the text's width in ems."""
        return Font([load_typeface(self.file, round(weight))]).advance(text)

    @property
    def typeface(self) -> Typeface:
        return load_typeface(self.file, BOLD)


@cache
def our_face(family: str, italic: bool) -> Face:
    folder = importlib.import_module(OUR_PACKAGES[family]).ROOT / "files"
    path = folder / f"{family.replace(' ', '')}{'-Italic' * italic}[wght].ttf"
    return Face(Asset(path.read_bytes(), "the default font"), family)


def users_faces(font: Font) -> dict[Typeface, Face]:
    return {typeface: Face(typeface.file, typeface.family) for typeface in font.typefaces}


def embedded_faces(rules: Sequence[Element], name: str) -> dict[str, list[Face]]:
    """Return the faces by lower-case family, later rules first. A damaged font is passed over, as in a browser."""
    families: dict[str, list[Face]] = {}
    for index, rule in enumerate(rules):
        descriptors = json.loads(rule.attrib["descriptors"])
        try:
            face = _embedded(descriptors, base64.b64decode(rule.attrib["data"]), f"iorender-font-{index}", name)
        except Exception:  # fontTools lets through whatever its parsing happens to raise
            continue
        for family in family_names(tokens(descriptors.get("font-family", ""))):
            families.setdefault(family.lower(), []).insert(0, face)
    return families


def _embedded(descriptors: Mapping[str, str], data: bytes, family: str, name: str) -> Face:
    """Return an embedded font as a plain one with a family name of its own, as resvg knows nothing of @font-face."""
    from fontTools.ttLib import TTFont, newTable

    font, plain = TTFont(io.BytesIO(data), recalcTimestamp=False, recalcBBoxes=False, fontNumber=0), io.BytesIO()
    font.flavor = None
    font["name"] = newTable("name")
    font["name"].names = []
    for name_id in (1, 4, 6):
        font["name"].setName(family, name_id, 3, 1, 0x409)
    font.save(plain)
    file = Asset(plain.getvalue(), f"the font inside {name}")
    # This raises if it has no characters.
    load_typeface(file, BOLD)
    weights = [_weight(token) for token in tokens(descriptors.get("font-weight", "normal"))]
    italic = descriptors.get("font-style", "normal").lower() != "normal"
    ranges = [token for token in tokens(descriptors.get("unicode-range", "")) if token.type == "unicode-range"]
    return Face(
        file,
        family,
        (min(weights), max(weights)),
        italic,
        [range(token.start, token.end + 1) for token in ranges] or EVERY_CHARACTER,
        lacks_bold=max(*weights, font["OS/2"].usWeightClass) < 600 and "fvar" not in font,
        lacks_italic=not italic and not font["post"].italicAngle,
    )


def _weight(token: Token) -> float:
    return float(token.value) if token.type == "number" else 700 if keyword(token) == "bold" else 400
