"""The first page of a PDF or Illustrator file, drawn at any size. The only file that knows PDFium."""

import ctypes
import re
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from copy import copy
from functools import cache
from itertools import islice
from typing import Any

import numpy as np
import pypdfium2 as pdfium  # type: ignore[import-untyped]
import pypdfium2.raw as pdfium_c  # type: ignore[import-untyped]

from iorender.artwork.bitmap.drawing import BitmapDrawing
from iorender.artwork.views import fitted, ink_view, view_within
from iorender.core.assets import Asset
from iorender.core.colour import BLACK, Colour
from iorender.core.errors import InputError
from iorender.core.frame import Floats, Pixels, premultiply
from iorender.core.geometry import Size

# The long side of `pixels`, for code that takes the page for a bitmap.
BITMAP_SIDE = 2048
MOST_OBJECTS = 200_000
# A PDF need not embed these, as every reader has them.
STANDARD_FONTS = re.compile(r"(Helvetica|Arial|Times(NewRoman)?|Courier(New)?|Symbol|ZapfDingbats)(PS)?(MT)?([-,].*)?")
# PDFium is not thread-safe, even across documents, and the preview draws in threads.
_PDFIUM_LOCK = threading.Lock()


class PdfDrawing(BitmapDrawing):
    """A PDF's page, trimmed to its ink and clear where nothing is painted. It is sharp, but has no outlines."""

    backdrop: Colour | None = None

    def __init__(self, asset: Asset) -> None:
        self.name, self._data = asset.name, asset.data
        self._dropped = 0
        """How many of the hindmost objects are left out."""
        with self._first_page() as page:
            self.page: tuple[float, float] = page.get_size()
            _require_drawable(page, self.name)
        self.view: Floats = np.array([0, 0, *self.page])
        self.trim()

    @property
    def aspect(self) -> float:  # type: ignore[override]
        return float(self.view[2] / self.view[3])

    @property
    def pixels(self) -> Pixels:  # type: ignore[override]
        return self.render(fitted(self.aspect, BITMAP_SIDE))

    def render(self, size: Size, colour: Colour = BLACK) -> Pixels:
        """Return the view at this size, premultiplied."""
        return premultiply(self._draw(self.view, size))

    def within(self, corners: Floats) -> "PdfDrawing":
        drawing = copy(self)
        drawing.view = view_within(self.view, corners)
        return drawing

    def without_hindmost(self) -> "PdfDrawing":
        """Return a copy that leaves out the first object painted."""
        drawing = copy(self)
        drawing._dropped += 1
        return drawing

    def trim(self) -> None:
        self.view, self.fills_page = ink_view(self._draw, self.view, self.name)

    def _draw(self, view: Floats, size: Size) -> Pixels:
        """Return a view at this size, in straight RGBA."""
        scale = size / view[2:]
        corner = -view[:2] * scale
        matrix = pdfium_c.FS_MATRIX(scale[0], 0, 0, scale[1], *corner)
        clip = pdfium_c.FS_RECTF(*corner.clip(0, size), *(corner + self.page * scale).clip(0, size))
        with (
            self._first_page() as page,
            closing(pdfium.PdfBitmap.new_native(*size, pdfium_c.FPDFBitmap_BGRA)) as bitmap,
        ):
            for hidden in islice(_painted_objects(page), self._dropped):
                pdfium_c.FPDFPageObj_SetIsActive(hidden, False)
            pdfium_c.FPDF_RenderPageBitmapWithMatrix(bitmap, page, matrix, clip, 0)
            return np.ascontiguousarray(bitmap.to_numpy()[..., [2, 1, 0, 3]])

    @contextmanager
    def _first_page(self) -> Iterator[Any]:
        try:
            with _PDFIUM_LOCK, closing(pdfium.PdfDocument(self._data)) as document:
                yield document[0]
        except pdfium.PdfiumError as error:
            if error.err_code in (pdfium_c.FPDF_ERR_PASSWORD, pdfium_c.FPDF_ERR_SECURITY):
                raise InputError(f"{self.name} is locked with a password; save a copy without one") from None
            raise InputError(f"{self.name} is a damaged PDF; export it again") from None


def _painted_objects(page: Any) -> Iterator[Any]:
    """Yield the page's paths, text, images and shadings, from back to front."""
    return (each for each in page.get_objects(max_depth=64) if each.type != pdfium_c.FPDF_PAGEOBJ_FORM)


def _require_drawable(page: Any, name: str) -> None:
    if "savedwithoutPDFContent" in "".join(page.get_textpage().get_text_range().split()):
        raise InputError(f'{name} has no PDF content; in Illustrator, save it with "Create PDF Compatible File"')
    for count, each in enumerate(_painted_objects(page)):
        if count == MOST_OBJECTS:
            raise InputError(f"{name} is past the limit of {MOST_OBJECTS:,} shapes; simplify it, or export a PNG")
        if each.type == pdfium_c.FPDF_PAGEOBJ_TEXT and _is_substituted(font := each.get_font()):
            if not STANDARD_FONTS.fullmatch(family := font.get_base_name()):
                raise InputError(f'{name} lacks its font "{family}"; embed the font, or outline the text')
            _ignore_system_fonts()


def _is_substituted(font: Any) -> bool:
    """Whether another font stands in for it. A Type 3 font has no font file, and needs none."""
    length = ctypes.c_size_t()
    pdfium_c.FPDFFont_GetFontData(font, None, 0, length)
    return not font.is_embedded and length.value > 0


@cache
def _ignore_system_fonts() -> None:
    """Make PDFium use its own copies of the standard fonts, which are the same on every machine."""

    class NoFonts(pdfium.PdfSysfontBase):  # type: ignore[misc]
        EnumFonts = MapFont = GetFont = lambda *_: None

    NoFonts().setup()
