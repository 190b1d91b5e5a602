"""Ordered dithering, in the artwork's own colours or in a palette."""

import math
from fractions import Fraction
from typing import Annotated

import cv2
import numpy as np
from pydantic import Field, WithJsonSchema

from iorender.config.values import Table, read_by, read_colour, split_list
from iorender.core.colour import WHITE, Colour
from iorender.core.colour_arrays import luma
from iorender.core.coverage import solid_cells
from iorender.core.errors import suggest
from iorender.core.frame import Frame, PackedPixels, Pixels, channels
from iorender.core.geometry import NOWHERE, Box, Size
from iorender.core.masks import square
from iorender.core.palette import pack, unpack
from iorender.effects.analysis import Analysis
from iorender.effects.effect import Effect
from iorender.effects.grid import as_blocks, average
from iorender.effects.halo import gap_kernel, halo
from iorender.effects.inks import LEVELS, Inks
from iorender.effects.recolouring import ColourTable, straightened
from iorender.effects.shading import light_falloff

SOURCE = "source"
PALETTES = {
    "mono": "#000000 #ffffff",
    "gameboy": "#0f380f #306230 #8bac0f #cadc9f",
    "amber": "#140a00 #8a4b00 #ffb000",
    "cga": "#000000 #ff55ff #55ffff #ffffff",
    "ega": "#000000 #0000aa #00aa00 #00aaaa #aa0000 #aa00aa #aa5500 #aaaaaa "
    "#555555 #5555ff #55ff55 #55ffff #ff5555 #ff55ff #ffff55 #ffffff",
}
MOST_COLOURS = 32
BLOCKS_ACROSS_ARTWORK, BLOCKS_ACROSS_STROKE = 64, 5
MOST_BLOCKS_ACROSS_CANVAS = 195
BLOCKS_ACROSS_PHOTO = 190
# Bayer's matrix: each of the 16 levels is spread as evenly as it can be.
BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]], np.uint8)
# Places down the artwork, and the dither level of highlight or shade at each. Between the two the colour is plain.
HIGHLIGHT, SHADE = ((0.04, 0.56), (14, 0)), ((0.58, 1), (0, 12))
# The halo's levels by its strength. Up to 4 no two dots touch, so it stays an open pattern.
HALO_STEPS, HALO_LEVELS = (0.2, 0.42, 0.66), np.array([0, 1, 2, 4])
# Artwork with a side under this many pixels gets no highlight or shade, which would be only a few specks.
LEAST_LIT = 40
FAINTEST_INK = 48
# Ink with less cover than this, that changes the page by fewer levels than this, is a soft shadow.
SHADOW_COVER, SHADOW_STEP = 96, 20
# Levels of luma between neighbours that make an outline.
OUTLINE_STEP = 56
NEIGHBOURS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
SMALLEST_PATTERNED = square(1)

Palette = str | tuple[Colour, ...]


def _read_palette(value: object) -> Palette:
    items = split_list(value)
    if not isinstance(items, list | tuple):
        items = [items]
    if len(items) == 1 and (name := str(items[0]).strip().lower()) in (SOURCE, *PALETTES):
        return name
    if len(items) <= 1:
        advice = f'use {", ".join((SOURCE, *PALETTES))}, or two colours or more such as "navy,gold"'
        name = "".join(map(str, items))
        raise ValueError(f'"{name}" is not a palette; {suggest(name, (SOURCE, *PALETTES), advice)}')
    if len(items) > MOST_COLOURS:
        raise ValueError(f"{len(items)} colours are past the limit of {MOST_COLOURS}")
    colours = tuple(dict.fromkeys(map(read_colour, items)))
    if len(colours) < 2 or any(colour.alpha < 255 for colour in colours):
        raise ValueError("a palette needs two different colours or more, none of them see-through")
    return colours


def _write_palette(palette: Palette) -> str:
    return palette if isinstance(palette, str) else ",".join(map(str, palette))


class DitherOptions(Table):
    palette: Annotated[
        Palette, read_by(_read_palette, _write_palette), WithJsonSchema({"type": ["string", "array"]})
    ] = Field(
        default=SOURCE,
        description="source for the artwork's own colours; mono (one bit), gameboy, amber, cga or ega; or CSS colours.",
    )
    block: int | None = Field(
        default=None, ge=1, le=1024, description="A block's side in pixels. Default: fits the artwork."
    )
    shading: bool = Field(default=True, description="Whether flat artwork gets a highlight, a shade and a halo.")


class Dither(Effect):
    Options = DitherOptions
    in_pixels = ("block",)
    pixel_art = True

    def __init__(self, analysis: Analysis, options: DitherOptions) -> None:
        self.block = options.block or _fitting_block(analysis)
        self.cell = Size(self.block, self.block)
        self.photo = analysis.fills_canvas
        shades = options.shading and not self.photo
        inks = (
            Inks.own(analysis, self.block)
            if options.palette == SOURCE
            else Inks.given(analysis, _colours(options.palette))
        )
        self.page = inks.page
        self.mixes = ColourTable(inks.mixes)
        self.variants = pack([*inks.plain, *inks.lighter, *inks.darker]).reshape(3, -1)
        self.exact_colours = tuple(dict.fromkeys([*unpack(self.variants.ravel()), *filter(None, [inks.halo])]))

        grid = analysis.rest.size.in_cells(self.cell)
        # Single pixels blend into a smooth tone, so where edges need them, the pattern still has two.
        grain = 2 if self.block == 1 and not (options.block or self.photo) else 1
        row, column = (np.arange(count) // grain % len(BAYER) for count in grid[::-1])
        self.thresholds = BAYER[row[:, None], column]
        fall = light_falloff(analysis, grid, self.block)
        lit, shaded = (np.rint(np.interp(fall, *ramp)) > self.thresholds for ramp in (HIGHLIGHT, SHADE))
        self.lighting = (
            (lit + 2 * shaded) * len(inks.plain) * (shades and min(analysis.focus.box.size) >= LEAST_LIT)
        ).astype(np.uint8)
        if shades and inks.halo and (strength := halo(analysis, self.block)) is not None:
            dots = (HALO_LEVELS[np.digitize(strength, HALO_STEPS)] > self.thresholds) * np.uint32(inks.halo.word)
            self.underlay = Frame.placed(analysis.rest.size, (0, 0), as_blocks(dots, self.cell)).trimmed()
        self.halo_gap = gap_kernel(analysis.rest.size, self.block)
        self.bare = np.uint32((inks.page or analysis.background).word)
        self.paper_luma = round(float(luma(analysis.background if analysis.background.alpha else WHITE)))

    def apply(self, frame: Frame, time: Fraction) -> Frame:
        held = self._cells(frame)
        if held.box.empty:
            return frame
        room = held.box.grown(len(self.halo_gap) // 2).intersection(held.size.box)
        blocks = self._blocks(np.ascontiguousarray(held.crop(room)), room)
        if self.underlay:
            near = cv2.dilate((blocks > 0).view(np.uint8), self.halo_gap)
            blocks = np.where(blocks > 0, blocks, near * self.bare)
        return Frame.placed(frame.size, (room.left * self.block, room.top * self.block), as_blocks(blocks, self.cell))

    def _cells(self, frame: Frame) -> Frame:
        """Return the frame at one pixel a block."""
        box, cells = average(frame, self.cell)
        return Frame(frame.size.in_cells(self.cell), (box.left // self.block, box.top // self.block), cells)

    def _blocks(self, cells: Pixels, box: Box) -> PackedPixels:
        thresholds, cover = self.thresholds[box.within(NOWHERE)], cells[..., 3]
        straight = straightened(cells)
        first, second, share, solid = np.moveaxis(channels(self.mixes.look_up(straight)), -1, 0)
        entries = np.where(share > thresholds, second, first)
        inked = solid_cells(cover, FAINTEST_INK)
        # Ink that is see-through all round is dithered with the page.
        veiled = cv2.erode(cover, NEIGHBOURS) >= cover - cover // 8
        inked = np.where(veiled, cover // (256 // LEVELS) + (cover >> 7) > thresholds, inked)
        if not self.photo:
            grey = cv2.cvtColor(straight, cv2.COLOR_RGBA2GRAY)
            # A soft shadow would leave only a few stray specks.
            step = cv2.multiply(np.abs(grey.astype(np.int16) - self.paper_luma).astype(np.uint8), cover, scale=1 / 255)
            inked &= (step >= SHADOW_STEP) | (cover >= SHADOW_COVER)
            # Edges are left plain, or fine lines and lettering would crumble.
            light = np.where(inked, grey, np.uint8(self.paper_luma))
            edge = cv2.morphologyEx(light, cv2.MORPH_GRADIENT, NEIGHBOURS) > OUTLINE_STEP
            edge |= (cv2.erode(inked.view(np.uint8), NEIGHBOURS) == 0) & ~veiled
            edge = cv2.morphologyEx(edge.view(np.uint8), cv2.MORPH_CLOSE, SMALLEST_PATTERNED) > 0
            entries = np.where(edge, solid - 1, entries + self.lighting[box.within(NOWHERE)])
        return np.asarray(self.variants.take(entries) * inked)


def _colours(palette: Palette) -> tuple[Colour, ...]:
    return tuple(map(read_colour, PALETTES[palette].split())) if isinstance(palette, str) else palette


def _fitting_block(analysis: Analysis) -> int:
    side = math.sqrt(math.prod(analysis.rest.size))
    if analysis.fills_canvas:
        return max(1, round(side / BLOCKS_ACROSS_PHOTO))
    finest = side / MOST_BLOCKS_ACROSS_CANVAS
    ideal = min(analysis.span / BLOCKS_ACROSS_ARTWORK, max(finest, analysis.stroke / BLOCKS_ACROSS_STROKE))
    return max(1, round(ideal))
