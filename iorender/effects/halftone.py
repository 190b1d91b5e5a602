"""Print dots: a screen in the artwork's own inks, or in process colours for a photograph."""

import math
from fractions import Fraction

import cv2
import numpy as np
from pydantic import Field

from iorender.config.values import Table
from iorender.core.colour import BLACK, WHITE, Colour
from iorender.core.frame import Frame, Pixels, Plane, as_uint32, channels, tinted
from iorender.core.geometry import NOWHERE
from iorender.core.hints import Hints
from iorender.core.masks import square
from iorender.effects.analysis import EDGE, Analysis
from iorender.effects.dots import RADIUS_UNITS, Screen
from iorender.effects.effect import Effect
from iorender.effects.halo import gap_kernel, halo, halo_colour
from iorender.effects.recolouring import over, straightened, with_cover
from iorender.effects.shading import light_falloff, main_colour

DOTS_ACROSS_ARTWORK = 22
DOTS_ACROSS_STROKE = 2.2
# However fine the detail, the dots should still be seen as dots.
MOST_DOTS_ACROSS_CANVAS = 72
DOTS_ACROSS_PHOTO = 85
SMALLEST_PITCH = 4
# Strokes narrower than this many pitches stay solid.
NARROWEST_SCREENED = 0.7
# A dot's radius in pitches, from the lit corner to the far one. Dots touch at 0.5, and leave no gap at 0.71.
RADII = (0.37, 0.62)
# How much ink is left between the dots, which holds the shape together.
TINT = 0.3
# The halo's dots are larger and stay apart, so that they are plainly dots at any size.
HALO_RADIUS, SMALLEST_HALO_PITCH = 0.38, 6
# Degrees from the main screen, for cyan, magenta and yellow.
PROCESS_ANGLES = (-30, 30, -45)
# Once dots touch, they must grow faster to cover as much more.
RADIUS_BY_ROOT_OF_AREA = ((0, 0.886, 0.975, 1), (0, 0.5, 0.6, 0.8))
PHOTO_TINT = 0.4


class HalftoneOptions(Table):
    pitch: float | None = Field(
        default=None, ge=2, le=512, description="Pixels from one dot to the next. Default: fits the artwork."
    )
    angle: float = Field(default=45, ge=-360, le=360, description="The slant of the rows of dots, in degrees.")
    shadow: bool = Field(default=True, description="Whether the artwork has a halo of dots behind it.")


class Halftone(Effect):
    """Each ink is screened over a tint of itself. Edges stay solid, so fine lines and lettering are not broken up."""

    Options = HalftoneOptions
    in_pixels = ("pitch",)

    def __init__(self, analysis: Analysis, options: HalftoneOptions) -> None:
        size, ink = analysis.rest.size, main_colour(analysis)
        pitch = options.pitch or _fitting_pitch(analysis)
        self.screen = Screen(size, pitch, options.angle)
        radii = np.interp(light_falloff(analysis, size), (0, 1), RADII)
        dots = self.screen.dots(np.rint(radii * RADIUS_UNITS).astype(np.uint8), size.box)
        self.gaps = np.rint((255 - dots) * (1 - TINT)).astype(np.uint8)
        paper = _paper(analysis.background, ink)
        self.paper_by_alpha = as_uint32(tinted(np.arange(256, dtype=np.uint8), paper))

        # A stroke with no room for a whole dot would only be specked.
        self.whole_dot = square(round(NARROWEST_SCREENED * pitch) // 2)
        self.halo_gap = gap_kernel(size, 1)
        if options.shadow:
            self.underlay = _halo_of_dots(analysis, options.pitch or max(pitch, SMALLEST_HALO_PITCH), options.angle)

    @classmethod
    def hints(cls, options: HalftoneOptions) -> Hints:
        return Hints(swing=0.8)

    @classmethod
    def prepare(cls, analysis: Analysis, options: HalftoneOptions) -> Effect:
        return ProcessHalftone(analysis, options) if analysis.fills_canvas else cls(analysis, options)

    def apply(self, frame: Frame, time: Fraction) -> Frame:
        frame = frame.trimmed()
        if frame.box.empty:
            return frame
        box = frame.box.grown(len(self.halo_gap) // 2 if self.underlay else 1).intersection(frame.size.box)
        ink = frame.crop(box)
        calm = cv2.inRange(cv2.morphologyEx(ink, cv2.MORPH_GRADIENT, square(1)), (0,) * 4, (EDGE,) * 4)
        broad = cv2.morphologyEx(calm, cv2.MORPH_OPEN, self.whole_dot)
        gaps = np.asarray(cv2.min(self.gaps[box.within(NOWHERE)], broad), np.uint8)
        place = np.flatnonzero((gaps > 0) & (as_uint32(ink) > 0))
        own, gap = channels(as_uint32(ink).take(place)), gaps.take(place)
        paper = channels(self.paper_by_alpha.take(own[:, 3]))
        printed = ink.copy()
        as_uint32(printed).put(place, as_uint32(_mixed(own, paper, gap)))
        if self.underlay:
            clearing = cv2.dilate(cv2.extractChannel(ink, 3), self.halo_gap)
            printed = over(printed, channels(cv2.LUT(clearing, self.paper_by_alpha.view(np.int32)).view(np.uint32)))
        return Frame(frame.size, box[:2], printed)


class ProcessHalftone(Effect):
    """Cyan, magenta and yellow, each on a screen at its own angle, over a pale print of the picture."""

    def __init__(self, analysis: Analysis, options: HalftoneOptions) -> None:
        size = analysis.rest.size
        pitch = options.pitch or max(SMALLEST_PITCH, math.sqrt(size.width * size.height) / DOTS_ACROSS_PHOTO)
        self.screens = [Screen(size, pitch, options.angle + turn) for turn in PROCESS_ANGLES]
        self.softness = round(pitch / 4) * 2 + 1
        areas = 1 - np.arange(256) / 255
        self.radii = np.rint(np.interp(np.sqrt(areas), *RADIUS_BY_ROOT_OF_AREA) * RADIUS_UNITS).astype(np.uint8)

    def apply(self, frame: Frame, time: Fraction) -> Frame:
        if frame.box.empty:
            return frame
        straight = straightened(frame.patch)
        *levels, alpha = cv2.split(cv2.blur(straight, (self.softness, self.softness)))
        plates = [
            cv2.bitwise_not(screen.dots(cv2.LUT(level, self.radii), frame.box))
            for screen, level in zip(self.screens, levels, strict=True)
        ]
        printed = cv2.addWeighted(cv2.merge([*plates, alpha]), 1 - PHOTO_TINT, straight, PHOTO_TINT, 0)
        return Frame(frame.size, frame.origin, with_cover(as_uint32(np.asarray(printed, np.uint8)), frame.patch))


def _halo_of_dots(analysis: Analysis, pitch: float, angle: float) -> Frame | None:
    if (strength := halo(analysis, 1)) is None:
        return None
    screen, size = Screen(analysis.rest.size, pitch, angle), analysis.rest.size
    radii = np.rint(strength * HALO_RADIUS * RADIUS_UNITS).astype(np.uint8)
    cover = np.asarray(screen.dots(radii, size.box), np.uint8)
    return Frame(size, (0, 0), tinted(cover, halo_colour(analysis))).trimmed()


def _fitting_pitch(analysis: Analysis) -> float:
    finest = math.sqrt(math.prod(analysis.rest.size)) / MOST_DOTS_ACROSS_CANVAS
    ideal = min(analysis.span / DOTS_ACROSS_ARTWORK, max(finest, analysis.stroke / DOTS_ACROSS_STROKE))
    return max(SMALLEST_PITCH, ideal)


def _paper(background: Colour, ink: Colour) -> Colour:
    """Return the colour between the dots: the page's, or on a clear page one that the ink shows on."""
    if background.alpha >= 128:
        return background._replace(alpha=255)
    return BLACK if ink.contrast(WHITE) < 1.25 else WHITE


def _mixed(first: Pixels, second: Pixels, share: Plane) -> Pixels:
    """Return a list of pixels, each `share` 255ths of the way from the first to the second."""
    weight = channels(share * np.uint32(0x01010101)).astype(np.uint16)
    return np.asarray((first * (255 - weight) + second * weight + 127) // 255, np.uint8)
