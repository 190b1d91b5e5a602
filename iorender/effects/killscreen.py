"""A glitch: artwork in its own colours between two coloured ghosts, torn sideways in short bursts."""

from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from iorender.config.values import Table
from iorender.core.colour import Colour
from iorender.core.frame import Frame, PackedPixels, as_uint32, channels, stack
from iorender.core.geometry import Box, Size
from iorender.core.hints import Hints
from iorender.core.palette import unpack
from iorender.effects.analysis import Analysis
from iorender.effects.effect import Effect
from iorender.effects.fitting import Grain, fit_grid
from iorender.effects.grid import as_blocks, clear_margins
from iorender.effects.mosaic import Mosaic
from iorender.effects.roles import artwork_in, prop_in, with_roles
from iorender.effects.tears import Bursts, Tear, tears_of

GRAIN = Grain(across_artwork=72, across_stroke=5, most_across_canvas=320)
COLOURS = 20
# The pink is no saturated red, for which the flashing rule is stricter.
CYAN, PINK = Colour(0, 224, 255), Colour(255, 46, 166)
# Between bursts, the least and the most that ghosts stand out, as shares of the canvas's length.
SPLITS = (1 / 320, 1 / 80)
# Solid ghosts would clog strokes narrower than this many splits, so those get fainter ones.
GHOSTED_STROKE, FAINT = 2.5, 0.7
# A ghost cannot be thinner than a pixel, so there its strength follows the strokes' width in pixels.
STRENGTH_BY_STROKE = ((2, 4, 6), (0.36, 0.52, 1))
LINES_DOWN_CANVAS = 180
# The inked stretches of a streak, as shares of its length.
STREAK = ((0, 0.6), (0.8, 1))


class KillscreenOptions(Table):
    block: int | None = Field(
        default=None, ge=1, le=1024, description="A block's side in pixels. Default: artwork stays smooth."
    )


class Killscreen(Effect):
    Options = KillscreenOptions
    in_pixels = ("block",)
    moves = True

    def __init__(self, analysis: Analysis, options: KillscreenOptions) -> None:
        size, background = analysis.rest.size, analysis.background
        self.mosaic: Mosaic | None = None
        own = analysis.exact_colours
        if options.block or analysis.fills_canvas:
            self.mosaic = Mosaic(analysis, fit_grid(analysis, GRAIN, options.block), COLOURS, limited=False)
            self.block, self.pixel_art, own = self.mosaic.fit.block, True, unpack(self.mosaic.palette)
        self.exact_colours = tuple(dict.fromkeys((*own, CYAN, PINK)))
        block = self.block
        self.grid = size.in_cells(Size(block, block))
        self.keeps_margins, self.fills_canvas = options.block is None, analysis.fills_canvas
        self.seed, self.bursts = analysis.seed, Bursts(analysis.seconds, analysis.rest_time, analysis.seed)
        subject, span = analysis.subject.box, analysis.span / block
        # A wordmark stays readable if it is torn in few bands, and only by the size of its letters.
        self.height = max(8.0, 0.7 * span, min(subject.height / block, 1.3 * span))
        self.reach = min(span, 1.2 * subject.height / block)
        breadth = analysis.breadth / block
        least, most = (max(size) * share / block for share in SPLITS)
        self.split = max(1, round(least), round(min(breadth / 4, span / 36, most)))
        # A GIF's pixels are solid or clear, so on an unknown page ghosts cannot be faint.
        known_page = background.alpha == 255
        self.ghosts = _ghost_colours(_ghost_strength(breadth, self.split) if known_page and not self.mosaic else 1)
        # On a light page, interlacing looks like a printer low on ink.
        self.line = max(1, round(size.height / LINES_DOWN_CANVAS / block)) if known_page and background.dark else 0

    @classmethod
    def hints(cls, options: KillscreenOptions) -> Hints:
        return Hints("glitch", swing=0.64)

    def apply(self, frame: Frame, time: Fraction) -> Frame:
        if frame.box.empty:
            return frame
        jolt = self.bursts.jolt(time)
        box, picture, artwork = self._layers(frame, self.split if jolt is None else self.grid.width)
        if self.line and artwork is not picture:
            dark = np.arange(box.top, box.bottom) // self.line % 2 == 1
            picture[dark] *= artwork[dark] != 0
        shown = self._ghosted(picture, artwork, self.split)
        for tear in [] if jolt is None else tears_of(jolt, self.seed, self.grid.height, self.height, self.reach):
            band = slice(max(0, tear.top - box.top), max(0, tear.bottom - box.top))
            if shown[band].any():
                shown[band] = self._torn(picture[band], artwork[band], tear)

        box = Box(*(edge * self.block for edge in box))
        if self.keeps_margins:
            clear_margins(shown, box, frame)
        pixels = as_blocks(shown, self.mosaic.cell) if self.mosaic else channels(shown)
        result = Frame.placed(frame.size, box[:2], pixels)
        return result if jolt is None else result.trimmed()

    def _layers(self, frame: Frame, room: int) -> tuple[Box, PackedPixels, PackedPixels]:
        """Return, in blocks: the frame's box with `room` on each side, all that is in it, and the part with ghosts."""
        if self.mosaic:
            box, colours, scenery = self.mosaic.blocks(with_roles(frame, artwork_in(frame) and _foreground(frame)))
            corner = box.left // self.block, box.top // self.block
            frame, foreground = (Frame(self.grid, corner, channels(layer)) for layer in (colours, colours * ~scenery))
        else:
            foreground = _foreground(frame)
        left, top, right, bottom = frame.box
        box = Box(max(0, left - room), top, min(self.grid.width, right + room), bottom)
        picture = as_uint32(frame.crop(box))
        return (
            (box, picture, picture) if foreground is frame else (box, picture.copy(), as_uint32(foreground.crop(box)))
        )

    def _torn(self, picture: PackedPixels, artwork: PackedPixels, tear: Tear) -> PackedPixels:
        band = self._ghosted(picture, artwork, max(self.split, tear.split))
        if self.fills_canvas:
            return np.roll(band, tear.slip, axis=1)
        # A band slips only as far as the canvas has room.
        first, last = np.flatnonzero(band.any(axis=0))[[0, -1]]
        slip = int(np.clip(tear.slip, min(0, 1 - first), max(0, self.grid.width - 2 - last)))
        band = _shifted(band, slip)
        self._streak(band, _shifted(artwork, slip), tear.streak)
        return band

    def _streak(self, band: PackedPixels, artwork: PackedPixels, length: int) -> None:
        """Draw a dash and a dot that fly off the artwork along the band's top row, in a ghost's colour."""
        way, thickness = (1 if length > 0 else -1), max(1, round(self.height / 45))
        line, inked = band[:thickness, ::way], np.flatnonzero(artwork[:thickness, ::way].any(axis=0))
        if len(inked):
            # It shrinks with the artwork, and stops short of the canvas's edge.
            length = min(abs(length), len(inked), self.grid.width - 3 - int(inked[-1]))
            for shares in STREAK:
                start, stop = (inked[-1] + 1 + round(share * max(0, length)) for share in shares)
                line[:, start:stop] = (PINK if way > 0 else CYAN).word

    def _ghosted(self, picture: PackedPixels, artwork: PackedPixels, split: int) -> PackedPixels:
        """Return the picture with ghosts behind the artwork, and in front of any scenery."""
        if self.fills_canvas:
            # With no outline for ghosts to stand behind, the red channel parts from the others.
            return picture & ~np.uint32(0xFF) | np.roll(picture, split, axis=1) & np.uint32(0xFF)
        alpha = (artwork >> 24).astype(np.uint8)
        pair = _shifted(alpha >> 6, split) * 4 | _shifted(alpha >> 6, -split)
        place = np.flatnonzero((pair > 0) & (alpha < 255))
        ghost, front, whole = (
            channels(layer).astype(np.uint16)
            for layer in (self.ghosts.take(pair.take(place)), artwork.take(place), picture.take(place))
        )
        scenery = whole - np.minimum(whole, front)
        mixed = front + ghost * (255 - front[:, 3:]) // 255 + scenery * (255 - ghost[:, 3:]) // 255
        shown = picture.copy()
        shown.ravel()[place] = as_uint32(np.minimum(mixed, np.minimum(mixed[:, 3:], 255)).astype(np.uint8))
        return shown


def _foreground(frame: Frame) -> Frame:
    """Return the artwork and any prop, without the scenery."""
    artwork = artwork_in(frame)
    return stack([artwork, *filter(None, [prop_in(frame)])]) if artwork else frame


def _ghost_strength(breadth: float, split: int) -> float:
    if split == 1:
        return float(np.interp(breadth, *STRENGTH_BY_STROKE))
    return FAINT if breadth < GHOSTED_STROKE * split else 1


def _ghost_colours(strength: float) -> PackedPixels:
    """Return a table of pink over cyan, premultiplied, indexed by four levels of pink, then four of cyan."""
    pink, cyan = np.indices((4, 4)).reshape(2, -1, 1) / 3
    return as_uint32(np.rint(strength * (pink * PINK + (1 - pink) * cyan * CYAN)).astype(np.uint8))


def _shifted(rows: NDArray[Any], by: int) -> NDArray[Any]:
    shifted = np.roll(rows, by, axis=1)
    shifted[:, slice(by) if by >= 0 else slice(by, None)] = 0
    return shifted
