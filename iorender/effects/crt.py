"""A picture tube: scanlines, glow and a slight curve."""

import math
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import reduce

import cv2
import numpy as np
from pydantic import Field

from iorender.config.values import Table
from iorender.core.colour import BLACK, Colour
from iorender.core.colour_arrays import luma
from iorender.core.frame import Frame, Pixels, as_uint32, tinted
from iorender.core.geometry import NOWHERE, Box, Size
from iorender.core.masks import disc
from iorender.core.resizing import enlarge
from iorender.effects.analysis import Analysis
from iorender.effects.effect import Effect
from iorender.effects.phosphor import DarkScreen, off_black
from iorender.effects.recolouring import over
from iorender.effects.tube import FINEST_BENT, Tube

BEZEL = Colour(5, 6, 9)
# The face of the tube, and its middle.
UNLIT, BLOOM = Colour(18, 20, 52), Colour(32, 33, 98)
# Dark inks are brightened on a face of less luma than this.
DARK_FACE = 72
LINES_ACROSS_CANVAS = 115
# The factor on the darkness of the gaps, where they could hide a stroke.
HAIRLINE_GAP = 0.45
# In pixels, the least movement for which the picture is bent.
LEAST_SHIFT = 3
# The glow's radius, as a share of the artwork's span.
GLOW_RADIUS = 0.04
# Levels of blurred ink, and the glow at each. It flattens, so that gaps in the artwork stay darker than its ink.
GLOW_CURVE = ((0, 60, 130, 255), (0, 60, 104, 112))
# White ink glows blue, as grey would look like fog.
WHITE_GLOW = (0.42, 0.62, 1)
# Few levels of glow keep a GIF small.
GLOW_STEP = 2
STRONG_GLOW, FAINT_GLOW = 1.3, 0.5
# On a clear background the screen reaches past the ink by this share of its span.
BORDER = 0.055


class CrtOptions(Table):
    scanlines: float = Field(default=0.55, ge=0, le=1, description="How dark the gaps between the lines are.")
    glow: float = Field(default=0.7, ge=0, le=1, description="How much light spills from the picture.")
    curve: float = Field(default=0.5, ge=0, le=1, description="How much the glass bulges. 0 is flat.")


class Crt(Effect):
    Options = CrtOptions
    background = BEZEL

    def __init__(self, analysis: Analysis, options: CrtOptions) -> None:
        size, background = analysis.rest.size, analysis.background
        self.photo = analysis.fills_canvas
        clear, backdrop = background.alpha < 255 and not self.photo, analysis.on_backdrop
        face = UNLIT if clear or background in (BEZEL, BLACK) else background
        self.pale_face = not face.dark and not self.photo
        # Dark gaps would turn a pale face grey.
        gap_depth = options.scanlines * (0.45 if self.pale_face else 0.85)
        block = _block_size(analysis.ink)
        pitch = _fitting_pitch(analysis, block)
        # A stroke of one or two pixels may lie wholly in a gap.
        hairlines = pitch < 3 and analysis.has_artwork and analysis.stroke <= 2
        self.tube = tube = Tube(size, pitch, options.curve, gap_depth * (HAIRLINE_GAP if hairlines else 1), block)
        # Bending blurs, so it is done only where it would show, or blocks must follow the lines.
        shows = block > 1 or tube.shift(analysis.ink.box) >= LEAST_SHIFT
        self.bends = bool(options.curve) and (self.photo or (shows and pitch >= FINEST_BENT))

        dark = luma(face) < DARK_FACE
        self.brighten: Callable[[Frame], Frame] = DarkScreen(analysis, tube.spot) if dark else off_black
        # On a pale backdrop a glow would be a stain, as its colour there is not known.
        strength = options.glow * (0 if backdrop and not dark else FAINT_GLOW if self.pale_face else STRONG_GLOW)
        self.glow_levels = (np.interp(np.arange(256), *GLOW_CURVE) * strength).astype(np.uint8)
        radius = max(1.5, GLOW_RADIUS * analysis.span) / tube.spot
        self.cell = max(1, round(radius / 2))
        self.softness = radius / self.cell

        border = max(4, round(BORDER * analysis.span / tube.spot)) if clear else 0
        self.border = disc(border) if clear else None
        # A still screen round all of the motion flashes less than one that follows the ink.
        self.tile = _tile(analysis, tube, border) if clear and analysis.has_artwork else Frame.blank(tube.grid)
        self.face = tube.face(face, BLOOM if face == UNLIT else face) if analysis.flat_page else None
        if self.face is not None and pitch < 3:
            # The finest lines are pale, to spare lettering, so the bare face shows them more strongly.
            self.face[1::2, :, :3] = self.face[1::2, :, :3] * (1 - gap_depth)
        self.underlay = tube.veil(BEZEL) if backdrop else None
        self.blank = Frame.blank(size)
        if self.face is not None:
            # The whole canvas is painted here: a see-through glow over an underlay costs several times as much.
            self.page = background
            self.surround = tinted(~tube.inside, background)
            bare = tube.scanned(self.face, tube.grid.box).patch
            self.blank = Frame(size, (0, 0), np.asarray(cv2.add(bare, self.surround), np.uint8))

    def apply(self, frame: Frame, time: Fraction) -> Frame:
        picture = _reduced(frame, self.tube.spot).trimmed()
        if picture.box.empty:
            return self.blank if self.tile.box.empty else self.tube.scanned(self.tile.patch, self.tile.box)
        ink = picture if self.photo else self.brighten(picture)
        ink = self.tube.bent(ink) if self.bends else ink
        box, light = self._glow(ink)
        if self.photo:
            # A photograph leaves no face to glow on, so its lights spill into its darks.
            ink = replace(ink, patch=np.maximum(ink.patch, light[ink.box.within(box)]))
        if self.face is not None:
            (cv2.subtract if self.pale_face else cv2.add)(self.face[box.within(NOWHERE)], light, light)
        if self.border is not None:
            glow, box = Frame(ink.size, box[:2], light), box.union(self.tile.box)
            near = cv2.dilate(cv2.extractChannel(ink.crop(box), 3), self.border)
            cover = cv2.merge([cv2.max(near, cv2.extractChannel(self.tile.crop(box), 3))] * 4)
            light = np.asarray(cv2.multiply(cv2.add(glow.crop(box), tuple(UNLIT)), cover, scale=1 / 255), np.uint8)
        covered = ink.box.within(box)
        light[covered] = over(ink.patch, light[covered])

        scanned = self.tube.scanned(light, box)
        if self.face is None:
            return scanned
        canvas, area = self.blank.patch.copy(), scanned.box.within(NOWHERE)
        cv2.add(scanned.patch, self.surround[area], canvas[area])
        canvas.flags.writeable = False
        return Frame(frame.size, (0, 0), canvas)

    def _glow(self, ink: Frame) -> tuple[Box, Pixels]:
        """Return the glow's box, and the light that it adds to a dark face or takes from a pale one."""
        margin = math.ceil(2 * self.softness)
        inked, cells = ink.box.snapped(self.cell, self.cell), _reduced(ink, self.cell).patch
        small = cv2.copyMakeBorder(cells, margin, margin, margin, margin, cv2.BORDER_CONSTANT)
        small = cv2.GaussianBlur(small, (2 * margin + 1,) * 2, self.softness, borderType=cv2.BORDER_CONSTANT)
        if self.pale_face:
            # White cannot be brightened, so there the ink bleeds into it.
            small = cv2.subtract(cv2.merge([small[..., 3]] * 4), small)
        else:
            white = small[..., :3].min(axis=2, keepdims=True)
            small[..., :3] -= (white * (1 - np.array(WHITE_GLOW, np.float32))).astype(np.uint8)
        whole = inked.grown(margin * self.cell)
        box = whole.intersection(ink.size.box)
        glow = enlarge(np.asarray(cv2.LUT(small, self.glow_levels), np.uint8), self.cell)
        return box, glow[box.within(whole)] & np.uint8(256 - GLOW_STEP)


def _reduced(frame: Frame, factor: int) -> Frame:
    """Return the frame `factor` times smaller, by averaging. What lies past the canvas counts as clear."""
    box, grid = frame.box.snapped(factor, factor), frame.size.in_cells(Size(factor, factor))
    if box.empty or factor == 1:
        return Frame.blank(grid) if box.empty else frame
    patch = cv2.resize(frame.crop(box), (box.width // factor, box.height // factor), interpolation=cv2.INTER_AREA)
    return Frame(grid, (box.left // factor, box.top // factor), np.asarray(patch, np.uint8))


def _tile(analysis: Analysis, tube: Tube, border: int) -> Frame:
    """Return a rounded piece of screen on the tube's grid, large enough for all of the ink's motion."""
    swept = reduce(Box.union, (sample.trimmed().box for sample in analysis.samples()), analysis.ink.box)
    # It is as wide on one side of the resting picture as on the other.
    mirror = analysis.ink.box.left + analysis.ink.box.right
    swept = swept.union(Box(mirror - swept.right, swept.top, mirror - swept.left, swept.bottom))
    box = Box(*(edge // tube.spot for edge in swept)).grown(border + 1).intersection(tube.grid.box.grown(-1))
    if box.empty:
        return Frame.blank(tube.grid)
    radius = min(3 * border, min(box.size) / 2)
    across, down = (np.maximum(np.abs(np.arange(side) + 0.5 - side / 2) - side / 2 + radius, 0) for side in box.size)
    cover = (radius + 0.5 - np.hypot(across, down[:, None])).clip(0, 1)
    return Frame(tube.grid, box[:2], tinted(np.rint(255 * cover).astype(np.uint8), UNLIT))


def _block_size(ink: Frame) -> int:
    """Return the side of the blocks that pixel art is made of, and 1 for any other picture."""
    rows = as_uint32(ink.patch)
    changes = np.flatnonzero((rows[1:] != rows[:-1]).any(axis=1)) + 1 + ink.box.top
    return math.gcd(*changes.tolist()) if len(changes) > 3 else 1


def _fitting_pitch(analysis: Analysis, block: int) -> float:
    """Return the pixels from line to line. Over pixel art, each row of blocks gets a whole number of lines."""
    size = analysis.rest.size
    ideal = max(3 if analysis.stroke >= 5 else 2, math.sqrt(size.width * size.height) / LINES_ACROSS_CANVAS)
    if block == 1:
        return round(ideal)
    pitches = [block / lines for lines in range(1, block // 2 + 1) if block % lines == 0 or block / lines > FINEST_BENT]
    return min(pitches, key=lambda pitch: abs(math.log(pitch / ideal / 1.15)))
