"""One font file at one weight: what it can draw, and its glyphs. Lengths are in ems, with y down."""

import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import uharfbuzz as harfbuzz

from iorender.artwork.text.bundled import DEFAULT, MONOSPACED
from iorender.artwork.text.colour_glyphs import ColourGlyph, colour_glyph
from iorender.core.assets import Asset
from iorender.core.errors import InputError
from iorender.core.frame import Floats

A_SMILEY = 0x1F600


class Shaped(NamedTuple):
    glyph: int
    cluster: int
    """Where its characters start in the text."""
    advance: float
    offset: tuple[float, float]


class Typeface:
    def __init__(self, file: Asset, weight: int, face_number: int = 0) -> None:
        self.file = file
        self._face = face = harfbuzz.Face(file.data, face_number)
        if not face.glyph_count or not len(face.unicodes):
            raise InputError(f"{file.name} is damaged: it has no characters; download it again")
        self._font = harfbuzz.Font(face)
        # A variable font's default is often its thinnest.
        self._font.set_variations({"wght": weight})
        self._em: int = face.upem
        self._corners: dict[int, Floats] = {}
        self._glyphs: dict[int, Floats | ColourGlyph | None] = {}
        self.has_colour = bool(face.has_color_paint or face.has_color_layers or face.has_color_png)
        self.emoji_only = ord("A") not in face.unicodes and (self.has_colour or A_SMILEY in face.unicodes)
        """Whether it is a font of emoji. Those have digits and a space as well, but an emoji wide."""

    @property
    def family(self) -> str:
        names = (harfbuzz.OTNameIdPredefined.TYPOGRAPHIC_FAMILY, harfbuzz.OTNameIdPredefined.FONT_FAMILY)
        return next(filter(None, map(self._face.get_name, names)), "")

    def shape(self, text: str, start: int, stop: int, right_to_left: bool, ligatures: bool = True) -> list[Shaped]:
        """Return the glyphs of a run, from the left. The text around the run decides how its ends join."""
        buffer = harfbuzz.Buffer()
        buffer.add_codepoints([ord(character) for character in text], start, stop - start)
        buffer.direction = "rtl" if right_to_left else "ltr"
        # Left unset, the language would come from the machine's locale.
        buffer.language = "und"
        buffer.guess_segment_properties()
        # A ligature would make one part, and one colour, of two letters.
        harfbuzz.shape(self._font, buffer, {"liga": ligatures and not text[start:stop].isascii()})
        em = self._em
        return [
            Shaped(info.codepoint, info.cluster, place.x_advance / em, (place.x_offset / em, -place.y_offset / em))
            for info, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True)
        ]

    def draws(self, grapheme: str) -> bool:
        """Whether it comes out with no empty box, and not blank."""
        glyphs = [shaped.glyph for shaped in self.shape(grapheme, 0, len(grapheme), False)]
        # Emoji in a form that we cannot draw, such as SVG, have glyphs with nothing in them.
        visible = unicodedata.category(grapheme[0])[0] in "LNPS"
        return all(glyphs) and (not visible or any(self.drawing(glyph) is not None for glyph in glyphs))

    def spacing_glyphs(self, grapheme: str) -> int:
        """Count the glyphs that take up room: more than one if the font has only the members of an emoji sequence."""
        return sum(shaped.advance > 0 for shaped in self.shape(grapheme, 0, len(grapheme), False))

    def drawing(self, glyph: int) -> Floats | ColourGlyph | None:
        """Return the glyph in its own colours, or else its outline, or None for a blank."""
        if glyph not in self._glyphs:
            coloured = colour_glyph(self._font, glyph) if self.has_colour else None
            self._glyphs[glyph] = coloured if coloured and coloured.box is not None else self._outline(glyph)
        return self._glyphs[glyph]

    def corners(self, glyph: int) -> Floats:
        """Return the top left and bottom right of the ink of a glyph that is not blank."""
        if glyph not in self._corners:
            drawing = self.drawing(glyph)
            points = np.reshape(np.asarray(drawing.box if isinstance(drawing, ColourGlyph) else drawing), (-1, 2))
            self._corners[glyph] = np.array([points.min(axis=0), points.max(axis=0)])
        return self._corners[glyph]

    def _outline(self, glyph: int) -> Floats | None:
        pen = _Pen()
        self._font.draw_glyph_with_pen(glyph, pen)
        chain = np.array(pen.points) / self._em
        return np.stack([chain.real, -chain.imag], axis=1) if len(chain) > 1 else None


@lru_cache(maxsize=16)
def load_typeface(file: Asset, weight: int, face_number: int = 0) -> Typeface:
    return Typeface(file, weight, face_number)


@cache
def default_font() -> Asset:
    return Asset(DEFAULT.read_bytes(), "the default font")


@cache
def arrows_font() -> Asset:
    return Asset(MONOSPACED.read_bytes(), "JetBrains Mono")


class _Pen:
    """Gathers a glyph into one chain of cubics, its contours linked by lines that go out and back."""

    def __init__(self) -> None:
        self.points: list[complex] = []
        self.start = (0.0, 0.0)

    def moveTo(self, point: tuple[float, float]) -> None:
        self.start = point
        if self.points:
            self.lineTo(point)
        else:
            self.points.append(complex(*point))

    def lineTo(self, point: tuple[float, float]) -> None:
        here, there = self.points[-1], complex(*point)
        self.points += [(2 * here + there) / 3, (here + 2 * there) / 3, there]

    def qCurveTo(self, control: tuple[float, float], point: tuple[float, float]) -> None:
        here, pull, there = self.points[-1], 2 * complex(*control), complex(*point)
        self.points += [(here + pull) / 3, (there + pull) / 3, there]

    def curveTo(self, *points: tuple[float, float]) -> None:
        self.points += [complex(*point) for point in points]

    def closePath(self) -> None:
        self.lineTo(self.start)
        self.lineTo((self.points[0].real, self.points[0].imag))
