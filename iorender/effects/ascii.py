"""Artwork as characters, dense inside its shapes and following their edges."""

from fractions import Fraction
from functools import cache, partial
from typing import Annotated, Literal

import numpy as np
from PIL import Image
from pydantic import Field, WithJsonSchema

from iorender.config.values import Table, read_by, read_colour
from iorender.core.colour import BLACK, WHITE, Colour
from iorender.core.frame import Frame, PackedPixels, Plane, as_uint32, channels, tinted
from iorender.core.geometry import Box, Size
from iorender.core.hints import Hints
from iorender.core.palette import Indices
from iorender.effects.analysis import Analysis
from iorender.effects.classic import ClassicAscii, Sampler
from iorender.effects.effect import TextEffect
from iorender.effects.fitting import BLOCKS_ACROSS_PROP
from iorender.effects.glyphs import PARTS, RAMP, Glyphs
from iorender.effects.grid import clear_margins, on_whole_grid
from iorender.effects.inking import Inking
from iorender.effects.recolouring import over
from iorender.effects.stencil import Stencil, halo_of_characters
from iorender.effects.typeset import Typesetter, usual_ink

PHOSPHOR = Colour(64, 255, 112)
LINES_ACROSS_ARTWORK = 20
LINES_ACROSS_STROKE = 1.9
# Smaller glyphs are no longer glyphs.
SMALLEST_LINE, SMALLEST_TRIMMED_LINE = 6, 8
MOST_LINES_ACROSS_CANVAS = 96
TRIMMED_LINES = 45
CELL_ASPECT = 0.62
# A glow in the artwork's true shape lies behind the characters. Stroke widths in lines, and its strength at each.
GLOW_BY_STROKE = ((0.4, 0.8, 1.5), (0.6, 0.42, 0.27))
# Line heights in pixels, and the most glow at each: taller characters need less.
GLOW_BY_LINE = ((6, 10), (0.6, 0.4))
TRIMMED_GLOW = 0.52
# Strokes under this many lines wide cannot be built of whole characters, so those are trimmed to their shape.
FINEST_SPELLED = 1.75
# In shorter lines, bold characters clog.
BOLD_LINE = 14
# The strength of each of four levels of tone.
STRENGTHS = (0, 0.4, 0.66, 1)
# Green clashes with a background whose channels are this far apart.
SATURATED = 100


def _read_ink(value: object) -> Colour | Literal["source"]:
    return "source" if str(value).strip().lower() == "source" else read_colour(value)


class AsciiOptions(Table):
    sampler: Sampler = Field(default="grid", description="grid averages each cell; classic is the 2013 sampler.")
    ramp: str = Field(
        default=RAMP,
        min_length=2,
        max_length=256,
        description="Characters from empty to full. With the default, others follow the edges.",
    )
    cell: int | None = Field(
        default=None, ge=4, le=512, description="A line's height in pixels. Default: fits the artwork."
    )
    color: Annotated[Colour | Literal["source"], read_by(_read_ink), WithJsonSchema({"type": "string"})] | None = Field(
        default=None, description='A CSS colour, or "source" for the artwork\'s own. Default: green.'
    )


class Ascii(TextEffect):
    Options = AsciiOptions
    in_pixels = ("cell",)
    background = BLACK

    def __init__(self, analysis: Analysis, options: AsciiOptions) -> None:
        self.inks_empty_cells = options.ramp[0] != " "
        self.fitted = options.cell is None and not (analysis.fills_canvas or self.inks_empty_cells)
        height = options.cell or _fitting_line_height(analysis)
        # Where only colour parts two shapes, it takes more characters to spell them out.
        stroke = analysis.stroke / (2 if options.color == "source" else 1)
        small = analysis.has_artwork and height < SMALLEST_TRIMMED_LINE
        trims = self.fitted and (small or stroke < FINEST_SPELLED * height)
        self.cell = _cell(height)
        usual = _usual_ink(analysis.background)
        self.inking = Inking(analysis, None if options.color == "source" else options.color or usual, self.cell.width)
        self.stencil: Stencil | None = None
        if trims:
            # Trimming gives the shape, so the characters can be large enough to read.
            legible = round(min(analysis.span / LINES_ACROSS_ARTWORK, min(analysis.rest.size) / TRIMMED_LINES))
            cell = _cell(max(height, SMALLEST_TRIMMED_LINE, legible))
            self.stencil = Stencil(options.ramp, cell, analysis.rest.size, plain=self.inking.has_face)
        self.ink, inks = self.inking.main, self.inking.inks
        self.exact_colours = tuple(dict.fromkeys(inks))
        self.glyphs = Glyphs(options.ramp, follows_edges=not analysis.fills_canvas)
        self.count = len(self.glyphs.characters)
        sorts = [(character, ink) for ink in inks for character in range(self.count)]
        self.typesetter = Typesetter(self.glyphs.characters, sorts, self.cell, 800 if height >= BOLD_LINE else 500)

        # A GIF's pixels are solid or clear, so on an unknown page a glow would fill the characters in.
        self.glows = self.fitted and analysis.background.alpha == 255
        spelled = min(np.interp(stroke / height, *GLOW_BY_STROKE), np.interp(height, *GLOW_BY_LINE))
        self.glow = TRIMMED_GLOW if trims and self.glows else float(spelled)
        self.shades = self._shades()
        self.paper = analysis.background
        if self.stencil and stroke < self.stencil.cell.height * (FINEST_SPELLED if small else 1):
            self.underlay = halo_of_characters(analysis, options.ramp, self.stencil.cell, self.ink)
        # Plain text has no colours to tell shapes apart by.
        plain = options.model_copy(update={"color": None})
        self._in_one_ink = cache(partial(Ascii, analysis, plain)) if options.color == "source" else None
        self.resting: Indices | None = None
        if not (analysis.fills_canvas or trims):
            self.resting = self._canvas_grid(analysis.rest) % self.count

    @classmethod
    def prepare(cls, analysis: Analysis, options: AsciiOptions) -> TextEffect:
        if options.sampler == "classic":
            return ClassicAscii(options.color if isinstance(options.color, Colour) else usual_ink(analysis.background))
        return cls(analysis, options)

    @classmethod
    def hints(cls, options: AsciiOptions) -> Hints:
        return Hints("characters", swing=1 if options.sampler == "classic" else 0.8)

    @classmethod
    def unused(cls, options: AsciiOptions, given: frozenset[str]) -> dict[str, str]:
        return {"colors": "--set ascii.color=source, in ascii"} if "colors" in given and not options.color else {}

    def apply(self, frame: Frame, time: Fraction) -> Frame:
        if self.inks_empty_cells:
            return Frame.placed(frame.size, (0, 0), self.typesetter.pixels(self._canvas_grid(frame)))
        if frame.box.empty:
            return frame
        if self.stencil:
            ink, tone = self.inking.of(frame)
            level = np.asarray(tone >> 6, np.uint8)
            shade = ink.astype(np.uint16) << 4 | level << 2 | self.stencil.cover(frame.box, level)
            pixels = channels(self.shades.take(shade))
            if self.underlay:
                # The halo must not show through the glow, or through lettering that is cut out.
                pixels = over(pixels, tinted(frame.patch[..., 3], self.paper))
            return Frame(frame.size, frame.origin, pixels)
        box, ink, tone = self._ink_and_tone(frame)
        grid = self._choose_sorts(box, ink, tone)
        if self.fitted:
            clear_margins(grid, box, frame)
        pixels = self.typesetter.pixels(grid)
        if self.glows:
            # Alpha is a word's top byte, so this keeps whichever has more ink.
            pixels = channels(
                np.maximum(as_uint32(pixels), self.shades.take(ink.astype(np.uint16) << 4 | tone >> 6 << 2))
            )
        return Frame.placed(frame.size, box[:2], pixels)

    def text(self, frame: Frame, coloured: bool = False) -> str:
        if self._in_one_ink and not coloured:
            return self._in_one_ink().text(frame)
        return self.typesetter.text(self._canvas_grid(frame), coloured)

    def _shades(self) -> PackedPixels:
        """Return a table of pixels, indexed by ink, then by four levels of tone, then by four of a glyph's cover."""
        strengths = np.array(STRENGTHS)[:, None]
        glow = self.glow * strengths
        cover = np.rint(255 * (glow + (np.sqrt(strengths) - glow) * np.linspace(0, 1, 4))).astype(np.uint8).ravel()
        return np.concatenate([as_uint32(tinted(cover, ink)) for ink in self.inking.inks])

    def _ink_and_tone(self, frame: Frame) -> tuple[Box, Plane, Plane]:
        """Return the box of the cells that the frame touches, and the ink and tone of each pixel in it."""
        box = frame.box.snapped(*self.cell)
        planes = np.zeros((2, box.height, box.width), np.uint8)
        planes[:, *frame.box.within(box)] = self.inking.of(frame)
        return box, planes[0], planes[1]

    def _choose_sorts(self, box: Box, ink: Plane, tone: Plane) -> Indices:
        """Return, for each cell of `box`, the typesetter's number for its character and ink."""
        (width, height), rows, columns = self.cell, len(tone) // self.cell.height, tone.shape[1] // self.cell.width
        small = Image.fromarray(tone).resize((columns * PARTS.width, rows * PARTS.height), Image.Resampling.BOX)
        cells = np.asarray(small).reshape(rows, PARTS.height, columns, PARTS.width).transpose(0, 2, 1, 3)
        row, column = np.nonzero(cells.any(axis=(2, 3)))
        parts = cells[row, column].reshape(-1, PARTS.width * PARTS.height)
        place = row + box.top // height, column + box.left // width
        character = self.glyphs.closest(parts, None if self.resting is None else self.resting[place])
        # A character has the ink of its cell's strongest pixel, searching from the middle.
        y, x = np.divmod(np.roll(np.arange(height * width), -(height // 2 * width + width // 2)), width)
        pixels = (row * height * tone.shape[1] + column * width)[:, None] + y * tone.shape[1] + x
        strongest = pixels[np.arange(len(row)), tone.take(pixels).argmax(axis=1)]
        grid = np.zeros((rows, columns), np.intp)
        grid[row, column] = (ink.take(strongest).astype(np.intp) * self.count + character) * (character > 0)
        return grid

    def _canvas_grid(self, frame: Frame) -> Indices:
        if frame.box.empty:
            return np.zeros(frame.size.in_cells(self.cell)[::-1], np.intp)
        box, ink, tone = self._ink_and_tone(frame)
        return on_whole_grid(self._choose_sorts(box, ink, tone), box, self.cell, frame.size)


def _fitting_line_height(analysis: Analysis) -> int:
    finest = max(analysis.rest.size) / MOST_LINES_ACROSS_CANVAS
    ideal = min(analysis.span / LINES_ACROSS_ARTWORK, max(finest, analysis.stroke / LINES_ACROSS_STROKE))
    ideal = min(ideal, max(finest, analysis.prop_width / BLOCKS_ACROSS_PROP / CELL_ASPECT))
    return max(SMALLEST_LINE, round(ideal))


def _cell(height: int) -> Size:
    return Size(max(2, round(height * CELL_ASPECT)), height)


def _usual_ink(background: Colour) -> Colour:
    if background.alpha > 127 and background.chroma >= SATURATED:
        return WHITE if WHITE.contrast(background) >= 3 else BLACK
    return PHOSPHOR if background.dark else usual_ink(background)
