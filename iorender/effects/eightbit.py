"""Chunky pixel art on a grid."""

from collections.abc import Sequence
from fractions import Fraction

from pydantic import Field

from iorender.config.values import Table
from iorender.core.colour import Colour
from iorender.core.frame import Frame, Picture, channels, stack
from iorender.core.geometry import Size
from iorender.core.hints import Hints
from iorender.core.nodes import Path
from iorender.core.palette import unpack
from iorender.effects.analysis import Analysis
from iorender.effects.classic import ClassicEightbit, Sampler
from iorender.effects.effect import Effect
from iorender.effects.fitting import SINGLE_PIXELS, Grain, fit_grid
from iorender.effects.grid import as_blocks, clear_margins
from iorender.effects.mosaic import SKETCH, Mosaic
from iorender.effects.roles import prop_in, without
from iorender.effects.sparkles import sparkles

GRAIN = Grain(across_artwork=24, across_stroke=2.4, most_across_canvas=200, most_along_artwork=110)
# A user's logo has more detail than the I/O logo's bar and disc.
LOGO_GRAIN = GRAIN._replace(across_artwork=36)
COLOURS = 12
# A prop narrower than this many pixels is drawn in single ones.
SMALLEST_BLOCKY_PROP = 14


class EightbitOptions(Table):
    sampler: Sampler = Field(default="grid", description="grid is aligned pixel art; classic is the 2013 sampler.")
    block: int | None = Field(
        default=None, ge=1, le=1024, description="A block's side in pixels. Default: fits the artwork."
    )
    colors: int | None = Field(
        default=None,
        ge=1,
        le=128,
        description="The most colours that the artwork is reduced to. Default: 12, or as many as keep a logo's own.",
    )


class Eightbit(Effect):
    Options = EightbitOptions
    in_pixels = ("block",)
    pixel_art = True

    def __init__(self, analysis: Analysis, options: EightbitOptions) -> None:
        grain = LOGO_GRAIN if analysis.has_artwork else GRAIN
        fit = fit_grid(analysis, grain, options.block)
        self.mosaic = Mosaic(analysis, fit, options.colors or COLOURS, limited=options.colors is not None)
        self.keeps_margins = options.block is None
        if options.block is None and analysis.has_artwork and not analysis.subject.box.empty:
            from iorender.effects.legibility import legible

            self.mosaic = legible(self.mosaic, analysis, grain)
        self.block = self.mosaic.fit.block
        self.doubles = self.block == 1 and options.block is None and analysis.has_artwork
        # A tiny apple in blocks of two pixels would be a red square.
        tiny_prop = analysis.has_artwork and analysis.prop_width < SMALLEST_BLOCKY_PROP
        self.fine_prop = self.block == 2 and options.block is None and tiny_prop
        self.exact_colours = unpack(self.mosaic.palette)
        if self.doubles:
            self.underlay = sparkles(analysis, self.mosaic.palette)

    @classmethod
    def prepare(cls, analysis: Analysis, options: EightbitOptions) -> Effect:
        return ClassicEightbit() if options.sampler == "classic" else cls(analysis, options)

    @classmethod
    def hints(cls, options: EightbitOptions) -> Hints:
        return Hints("blocks", swells=options.sampler == "classic")

    def apply(self, frame: Frame, time: Fraction) -> Frame:
        if self.doubles and not frame.box.empty:
            from iorender.effects.doubling import doubled

            return doubled(self.mosaic, frame)
        if self.fine_prop and (prop := prop_in(frame)) and not prop.box.empty:
            box, pixels, _ = self.mosaic.refitted(SINGLE_PIXELS).blocks(prop)
            return stack([self._in_blocks(without(frame, prop)), Frame.placed(frame.size, box[:2], channels(pixels))])
        return self._in_blocks(frame)

    def _in_blocks(self, frame: Frame) -> Frame:
        box, blocks, _ = self.mosaic.blocks(frame)
        if self.keeps_margins:
            clear_margins(blocks, box, frame)
        return Frame.placed(frame.size, box[:2], as_blocks(blocks, self.mosaic.cell))

    def apply_to_paths(self, paths: Sequence[Path], size: Size, background: Colour) -> Picture | None:
        if self.block <= SKETCH or self.mosaic.fit.lines:
            return None
        box, blocks, _ = self.mosaic.sketched(paths, size)
        blocks[blocks == 0] = background.word
        flat = Frame.placed(size, box[:2], as_blocks(blocks, self.mosaic.cell))
        return Picture(size, flat.origin, flat.patch, background)
