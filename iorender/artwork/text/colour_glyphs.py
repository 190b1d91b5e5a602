"""Glyphs that have colours of their own: COLR layers and gradients, and the PNGs of CBDT and sbix."""

import io
from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np
import uharfbuzz as harfbuzz

from iorender.core.colour import BLACK, Colour
from iorender.core.errors import InputError
from iorender.core.frame import Floats, Frame, Pixels, box_of
from iorender.core.geometry import Box, Size

# The side of the picture on which a glyph's ink is measured.
PROBE_SIDE = 128


class ColourGlyph(ABC):
    """A glyph in its own colours. Lengths are in ems from its origin, with y down."""

    def __init__(self, font: harfbuzz.Font, glyph: int, extents: harfbuzz.GlyphExtents) -> None:
        self._font, self._glyph = font, glyph
        left, top, width, height = extents
        self._bounds: Floats = np.array([left, -top, left + width, -top - height]) / font.face.upem

    @abstractmethod
    def draw(self, origin: Floats, scale: float, ink: Colour, size: Size) -> Frame:
        """Draw it at `scale` pixels an em. `ink` is for any layer that the font leaves to the text's colour."""

    @cached_property
    def box(self) -> Floats | None:
        """The box round its ink, if it has any. The font's own bounds include clear margins."""
        corner = self._bounds[:2]
        scale = PROBE_SIDE / (self._bounds[2:] - corner).max()
        probe = self.draw(-corner * scale, scale, BLACK, Size(PROBE_SIDE, PROBE_SIDE))
        ink = box_of(probe.patch[..., 3] > 0)
        return None if ink.empty else np.array(ink.moved(*probe.origin)) / scale + np.tile(corner, 2)


class LayeredGlyph(ColourGlyph):
    def draw(self, origin: Floats, scale: float, ink: Colour, size: Size) -> Frame:
        box = Box.around(*(self._bounds * scale + np.tile(origin, 2))).intersection(size.box)
        if box.empty:
            return Frame.blank(size)
        paint, unit = harfbuzz.RasterPaint(), scale / self._font.face.upem
        # HarfBuzz gives the rows from the lowest y, so turning y over puts them from the top.
        paint.transform = unit, 0, 0, -unit, origin[0] - box.left, origin[1] - box.top
        paint.extents = harfbuzz.RasterExtents(0, 0, box.width, box.height, 4 * box.width)
        paint.foreground = harfbuzz.Color(*ink)
        paint.paint_glyph(self._font, self._glyph)
        if (image := paint.render()) is None:
            raise InputError(f"a colour glyph cannot be drawn at {box.width}x{box.height} px; use a smaller size")
        bgra = np.frombuffer(image.buffer, np.uint8).reshape(box.height, box.width, 4)
        return Frame.placed(size, box[:2], _within_alpha(bgra[..., [2, 1, 0, 3]]))


class BitmapGlyph(ColourGlyph):
    def draw(self, origin: Floats, scale: float, ink: Colour, size: Size) -> Frame:
        from PIL import Image

        left, top = np.rint(self._bounds[:2] * scale + origin).astype(int).tolist()
        width, height = np.rint((self._bounds[2:] - self._bounds[:2]) * scale).clip(1).astype(int).tolist()
        try:
            with Image.open(io.BytesIO(self._font.get_glyph_color_png(self._glyph).data), formats=["PNG"]) as image:
                premultiplied = image.convert("RGBA").convert("RGBa")
        except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
            raise InputError("the emoji font holds a damaged picture; download it again") from None
        resized = np.asarray(premultiplied.resize((width, height), Image.Resampling.BICUBIC))
        return Frame.placed(size, (left, top), _within_alpha(resized))


def colour_glyph(font: harfbuzz.Font, glyph: int) -> ColourGlyph | None:
    """Return a glyph in its own colours, or None if it is a plain outline or blank."""
    layered = font.face.glyph_has_color_paint(glyph) or font.face.get_glyph_color_layers(glyph)
    if not layered and not font.get_glyph_color_png(glyph).data:
        return None
    extents = font.get_glyph_extents(glyph)
    if not extents or extents.width <= 0 or extents.height >= 0:
        return None
    return LayeredGlyph(font, glyph, extents) if layered else BitmapGlyph(font, glyph, extents)


def _within_alpha(pixels: Pixels) -> Pixels:
    """Clip each channel to its alpha, which resampling and blending can leave it above."""
    return np.minimum(pixels, pixels[..., 3:])
