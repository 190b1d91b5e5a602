"""The user's artwork as the tap scene's figure: its parts wobble like jelly."""

from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from statistics import median
from typing import TYPE_CHECKING

import numpy as np

from iorender.artwork.figure import Figure
from iorender.artwork.lockup import Artwork
from iorender.artwork.warp import ANGLES, SPRINGS, Field, Warp, half_sizes, radii
from iorender.core.frame import Floats
from iorender.core.geometry import Box, Size
from iorender.core.images import outlines_in
from iorender.core.nodes import ARTWORK, Image, Node, Outlines, Transform
from iorender.layout.fill import FILL, smallness
from iorender.physics.springs import TICK_RATE, Ring
from iorender.scenes.scene import Stage, State
from iorender.scenes.tap import TapScene
from iorender.scenes.tap.options import Tap, TapOptions

if TYPE_CHECKING:
    from iorender.artwork.vector.bending import Bending

# The artwork fits this box of scene units, as the I/O logo does, with its top left at the origin.
UNITS = np.array([500, 375])
# A tap's peak swing, as a share of the part's radius and at most in scene units.
PEAK = 0.28
HIGHEST_PEAK = 24
RETRO_GAIN = 1.6
# A spring swings out by about √acceleration for each unit of velocity, less what damping takes on the way.
KICK = 1.35
# However many taps pile up, the swing levels off at this many peaks, so nothing can fold.
MOST_PEAKS = 2.2
SMALL_GAIN = 1.35
# How high letters jump on a small canvas, as a share of the artwork's width.
JUMP = 0.16
WAVE_TICKS = 3
LONGEST_WAVE = 0.45
LAST_TAP = 1.1
LARGEST_OVERSAMPLED = 4096
# Outlines are divided finely enough to follow each part's widest swing, and this many of the whole's.
TRIALS = 10
# In pixels. Under this swing, a vector file shows bitmaps whole rather than in tiles.
AT_REST = 0.05


class Jelly(TapScene):
    def __init__(self, stage: Stage, options: TapOptions, artwork: Artwork) -> None:
        size = stage.size
        room = stage.room
        lockup = artwork.arrange(room[0] / room[1])
        units = float((UNITS / lockup.extent).min())
        extent, self.parts = lockup.extent * units, lockup.parts * units
        middles, halves = (self.parts[:, :2] + self.parts[:, 2:]) / 2, half_sizes(self.parts)
        rim = np.stack([np.cos(ANGLES), np.sin(ANGLES)], axis=1)
        self.peaks = np.minimum(PEAK * radii(self.parts), HIGHEST_PEAK)
        self.peaks *= RETRO_GAIN if options.push == "retro" else 1
        outlines = list(middles[:, None] + halves[:, None] * rim)
        super().__init__(stage, options, outlines, _waves(middles, halves, extent))

        # On a small canvas the swing is drawn larger, to be seen. That would garble tiny letters, so they jump instead.
        small, in_line = smallness(size), extent[0] > 2 * extent[1] and len(self.parts) > 2
        self.gain = 1 + small * (-0.3 if in_line else SMALL_GAIN)
        spare = FILL * size.height / (room / extent).min() - (1.8 if in_line else 1.45) * extent[1]
        self.jump = small * np.clip(spare / 2, 0, JUMP * extent[0])
        swing = self._swing(extent)
        self.scale = float(min(*(room / extent), *((FILL * np.array(size) - 2).clip(1) / (extent + 2 * swing))))
        # On whole pixels, so that a logo's straight edges are as crisp as in its file.
        self.offset = np.rint((np.array(size) - extent * self.scale) / 2)
        inked = Box.around(*(self.offset - swing * self.scale), *(self.offset + (extent + swing) * self.scale))
        self.bounds = inked.grown(1).intersection(size.box)
        self.exact_colours, self.scene_colours = artwork.exact_colours, artwork.text_colours

        self._figure = partial(artwork.figure, lockup, units * self.scale, size, self.offset)

        step = int(2 ** np.clip(np.floor(np.log2(median(radii(self.parts)) * self.scale / 5 + 1e-9)), 1, 3))
        # A finer grid can tell a tapped part from its neighbours.
        step = max(2, step // 2) if self.scripted else step
        box = inked.grown(step).snapped(step, step)
        zoom = 2 if max(box.width, box.height) <= LARGEST_OVERSAMPLED else 1
        large = Size(box.width * zoom, box.height * zoom)
        picture = artwork.paint(lockup, units * self.scale * zoom, large, (self.offset - box[:2]) * zoom)
        parts = self.parts * self.scale + np.tile(self.offset, 2)
        tapped = {self.part_of(tap) for tap in self.taps} if self.scripted else None
        self.warp = Warp(
            picture.frame.crop(large.box), zoom, box, step, parts, size, tapped, 2 * self.jump * self.scale
        )
        self._outlines = partial(outlines_in, picture, Transform.translate(*box[:2]) @ Transform.scale(1 / zoom))

    @property
    def figure(self) -> Figure:
        return self._figure()

    def push(self, ring: Ring, part: int, at: tuple[float, float]) -> Ring:
        """Kick the velocities so that the part swells, leans towards the tap and stretches along that line."""
        springs = slice(part * SPRINGS, (part + 1) * SPRINGS)
        across, down = (np.array(at) - ring.centre[springs][0]) / half_sizes(self.parts[part : part + 1])[0]
        angle = ANGLES - (np.arctan2(down, across) if across or down else -np.pi / 2)
        velocity = ring.velocity.copy()
        kick = 0.5 + 0.25 * np.cos(angle) + 0.6 * np.cos(2 * angle)
        velocity[springs] += kick * self.peaks[part] * KICK / np.sqrt(ring.acceleration[springs].mean())
        return replace(ring, velocity=velocity)

    def draw(self, state: State) -> list[Node]:
        displacements = self._displacements(state) * self.scale
        return [Image(self.warp.frame(displacements), ARTWORK, partial(self._bent, displacements))]

    def _bent(self, displacements: Floats) -> Outlines:
        if np.abs(displacements).max() < AT_REST and any(isinstance(ink, Image) for ink in self._resting):
            return self._resting
        return self._bending(self.warp.motion(displacements))

    @cached_property
    def _resting(self) -> Outlines:
        return self._outlines()

    @cached_property
    def _bending(self) -> "Bending":
        from iorender.artwork.vector.bending import Bending

        states = islice(self.simulate(), 0, int(self.seconds * TICK_RATE) + 2, 2)
        swings = np.array([self._displacements(state) * self.scale for state in states])
        # Each part's own widest first, as small parts never have the widest of all.
        widest = [*np.abs(swings).max(axis=2).argmax(axis=0), *np.argsort(-np.abs(swings).sum(axis=(1, 2)))[:TRIALS]]
        return Bending(self._resting, [self.warp.motion(swings[at]) for at in np.unique(widest)])

    def _displacements(self, state: State) -> Floats:
        most = MOST_PEAKS * self.peaks[:, None]
        swings = most * np.tanh((state[0] - self.ring.rest).reshape(-1, SPRINGS) / most)
        swell = swings.mean(axis=1, keepdims=True) / self.peaks[:, None]
        if self.jump and not self.scripted:
            # Neighbours share a jump, or the letters between them would shear.
            swell = np.convolve(np.pad(swell[:, 0], 1, "edge"), (0.28, 0.44, 0.28), "valid")[:, None]
        return np.asarray(self.gain * swings - self.jump * swell * np.sin(ANGLES))

    def _swing(self, extent: Floats) -> Floats:
        """How far past its box, across and down, the artwork ever moves."""
        along = np.linspace(0, 1, 33)
        sides = [np.stack([along, np.full(33, edge)], axis=1) for edge in (0.0, 1.0)]
        border = np.concatenate([*sides, *(side[:, ::-1] for side in sides)]) * extent
        corners = self.parts[:, [0, 1, 2, 1, 0, 3, 2, 3]].reshape(-1, 2)
        points = np.concatenate(
            [border, corners[(np.minimum(corners, extent - corners) < 2 * self.peaks.max()).any(axis=1)]]
        )
        field = Field(self.parts, points, headroom=2 * self.jump)
        # Never less than one ordinary tap needs, so that adding one does not resize the artwork.
        swing = np.full(2, 0.8 * self.peaks.max())
        for state in islice(self.full_motion(), 1, int(self.seconds * TICK_RATE) + 2):
            moved = points + 1.15 * field.at(self._displacements(state))
            swing = np.maximum(swing, np.maximum(-moved.min(axis=0), moved.max(axis=0) - extent))
        return swing


def _waves(middles: Floats, halves: Floats, extent: Floats) -> list[Tap]:
    """A wave from left to right that lifts each part, then one that squashes it from the side."""
    left, right = middles[:, 0].min(), middles[:, 0].max()
    length = min(LONGEST_WAVE, (len(middles) - 1) * max(WAVE_TICKS, 12 / len(middles)) / TICK_RATE)
    delays = (middles[:, 0] - left) / max(right - left, 1e-3 * extent[0]) * length
    return [
        Tap.model_construct(time=round(start + delay, 4), part=str(index + 1), at=tuple((middle + half * aim).tolist()))
        for start, aim in ((0.1, (0.12, -0.8)), (LAST_TAP - length, (-0.6, -0.5)))
        for index, (middle, half, delay) in enumerate(zip(middles, halves, delays.tolist(), strict=True))
    ]
