"""The glass of a picture tube: its bulge, its rounded outline and its lines, all fixed to the canvas."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from iorender.core.colour import Colour
from iorender.core.colour_arrays import opaque_words
from iorender.core.frame import Frame, Pixels, as_uint32, channels, tinted
from iorender.core.geometry import NOWHERE, Box, Size
from iorender.effects.grid import as_blocks

Coordinates = NDArray[np.float32]

# How far the strongest curve draws the corners in, and how much it rounds them, as shares of the shorter side.
BEND, ROUNDING = 0.055, 0.14
SMALLEST_FRAMED = 16
# Finer lines are kept straight, as bent ones would beat against the pixels.
FINEST_BENT = 4
# From this pitch up the picture is formed at half size. It is several times quicker, and the lines hide it.
FINEST_HALVED = 5
GAP_SHARE = 0.36
COLUMN_GAP_SHARE, COLUMN_GAP_DEPTH = 0.2, 0.42
# The lines are brighter than the ink, to make up for the gaps. This eases off towards white, or skin would turn yellow.
GAIN = np.rint(np.interp(np.arange(256), (0, 170, 225, 255), (0, 193, 241, 255))).astype(np.uint8)
# The gaps take less from blue, or white would look cream.
GAP_TINT = (1.06, 0.98, 0.84)
# Few shades at a line's edge keep a GIF small.
SHADES = 3
# How much light the face loses in the corners.
VIGNETTE, VIGNETTE_STEPS = 0.5, 64
# The share of the face that its brighter middle takes.
MIDDLE = 0.22


class Tube:
    def __init__(self, size: Size, pitch: float, curve: float, gap_depth: float, block: int) -> None:
        """`block` is the side of the pixel art's blocks, or 1."""
        self.size = size
        self.spot = 2 if pitch >= FINEST_HALVED else 1
        """Canvas pixels across one of the picture's."""
        self.grid = size.in_cells(Size(self.spot, self.spot))
        # The same depth on every side, or a banner's ends would be drawn into points.
        self._depth = BEND * curve * min(size)
        bends_lines = pitch >= FINEST_BENT

        u, v = self._places(self.grid, self.spot)
        x, y = self._unbent(u, v, bends_lines)
        sources = np.stack([x + size.width / 2, y + size.height / 2]) / self.spot - 0.5
        self._maps = cv2.convertMaps(sources[0], sources[1], cv2.CV_16SC2)

        u, v = self._places(size, 1)
        x, y = self._unbent(u, v, True)
        inside = self._outline(x, y, curve)
        if not bends_lines:
            x, y = self._unbent(u, v, False)
        gaps = _gaps(y + size.height / 2, pitch, GAP_SHARE, gap_depth)
        if block >= FINEST_BENT and bends_lines:
            # A fainter gap between columns shows each block, even in a flat area.
            gaps = np.maximum(gaps, _gaps(x + size.width / 2, block, COLUMN_GAP_SHARE, gap_depth * COLUMN_GAP_DEPTH))
        planes = [*(inside * (1 - gaps * tint).clip(0) for tint in GAP_TINT), inside]
        *shades, self.inside = (np.rint(255 * plane).astype(np.uint8) for plane in planes)
        self._mask = cv2.merge([*shades, self.inside])

    def shift(self, box: Box) -> float:
        """Return the most pixels by which the glass moves ink in this box of the canvas."""
        u, v = (max(abs(2 * edge / side - 1) for edge in box[axis::2]) for axis, side in enumerate(self.size))
        return self._depth * u * v * max(u, v)

    def bent(self, picture: Frame) -> Frame:
        """Return a picture on the grid as the glass shows it."""
        box = picture.box.grown(math.ceil(self.shift(Box(*(edge * self.spot for edge in picture.box)))) + 1)
        box = box.intersection(self.grid.box)
        whole, fractions = (each[box.within(NOWHERE)] for each in self._maps)
        within = cv2.subtract(whole, np.array([*picture.origin, 0, 0], float))
        patch = cv2.remap(picture.patch, within, fractions, cv2.INTER_LINEAR)
        return Frame(self.grid, box[:2], np.asarray(patch, np.uint8))

    def scanned(self, light: Pixels, held: Box) -> Frame:
        """Return a box of the picture on the grid, at full size and with scanlines."""
        whole = Box(*(edge * self.spot for edge in held))
        box = whole.intersection(self.size.box)
        full = as_blocks(as_uint32(np.asarray(cv2.LUT(light, GAIN), np.uint8)), Size(self.spot, self.spot))
        patch = cv2.multiply(full[box.within(whole)], self._mask[box.within(NOWHERE)], scale=1 / 255)
        return Frame(self.size, box[:2], np.asarray(patch, np.uint8))

    def face(self, colour: Colour, middle: Colour) -> Pixels:
        """Return the bare screen on the grid, dimmer towards its corners."""
        u, v = self._places(self.grid, self.spot)
        outward = np.linspace(0, 1, VIGNETTE_STEPS)[:, None]
        levels = colour[:3] + np.subtract(middle[:3], colour[:3]) * np.exp(-outward / MIDDLE)
        shades = opaque_words(levels * (1 - VIGNETTE * outward ** (1 if colour.dark else 2)))
        return channels(shades.take(((u * u + v * v) / 2 * VIGNETTE_STEPS).astype(np.intp), mode="clip"))

    def veil(self, bezel: Colour) -> Frame:
        """Return the lines, the dim corners and the bezel as see-through ink, to lay over a picture."""
        u, v = self._places(self.size, 1)
        light = self._mask[..., 1] * (1 - VIGNETTE * ((u * u + v * v) / 2) ** 2)
        return Frame(self.size, (0, 0), tinted(255 - np.rint(light).astype(np.uint8), bezel))

    def _places(self, grid: Size, spot: int) -> tuple[Coordinates, Coordinates]:
        """Return the middle of each column and row, from -1 to 1 across the canvas."""
        u, v = (
            ((np.arange(count) + 0.5) * 2 * spot / side - 1).astype(np.float32)
            for count, side in zip(grid, self.size, strict=True)
        )
        return u, v[:, None]

    def _unbent(self, u: Coordinates, v: Coordinates, both_ways: bool) -> tuple[Coordinates, Coordinates]:
        """Return where places on the glass lie on the flat picture, in pixels from its middle."""
        x = u * (self.size.width / 2 + self._depth * v * v)
        y = v * (self.size.height / 2 + both_ways * self._depth * u * u)
        return x.astype(np.float32), y.astype(np.float32)

    def _outline(self, x: Coordinates, y: Coordinates, curve: float) -> Coordinates:
        """Return 1 inside the glass, which stops short of the canvas's edge unless it is flat."""
        shorter = min(self.size)
        if shorter < SMALLEST_FRAMED or not curve:
            return np.ones(x.shape, np.float32)
        radius, margin = max(1, ROUNDING * curve * shorter), max(1, shorter / 80)
        across = np.maximum(np.abs(x) - (self.size.width / 2 - margin - radius), 0)
        down = np.maximum(np.abs(y) - (self.size.height / 2 - margin - radius), 0)
        return np.asarray((radius + 0.5 - np.sqrt(across * across + down * down)).clip(0, 1), np.float32)


def _gaps(rows: Coordinates, pitch: float, share: float, gap_depth: float) -> Coordinates:
    """Return the light lost at each height on the flat picture. The gap is the last part of each line."""
    # A whole number of pixels takes the same light wherever it falls, so bent lines show no moiré.
    gap = max(1, round(share * pitch))
    turns = (rows + gap / 2) / pitch
    from_gap = np.abs(turns - np.rint(turns)) * pitch
    shade = np.rint(((gap / 2 - from_gap) / min(gap, 1 + pitch // 6) + 0.5).clip(0, 1) * SHADES) / SHADES
    # One pixel is too large a share of the finest lines, so their gap is paler.
    return np.asarray(gap_depth * min(1, share * pitch / gap) ** 2 * shade, np.float32)
