"""The artwork breaks into blocks that blow away and come back."""

import math
from collections.abc import Sequence
from random import Random
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from iorender.artwork.figure import Figure
from iorender.config.values import AnyCase, Table
from iorender.core.clock import eased
from iorender.core.cues import Cue
from iorender.core.frame import OPAQUE, Floats, Frame, as_uint32, channels, stack, unpremultiply
from iorender.core.geometry import Box
from iorender.core.nodes import Image, Node
from iorender.core.paths import as_rows
from iorender.physics.springs import TICK_RATE, follow
from iorender.scenes.figures.order import HEADINGS, Direction, Strength, progress_along
from iorender.scenes.figures.pieces import at_time, clocks
from iorender.scenes.figures.placing import limits_of, place_figure
from iorender.scenes.figures.posed import FADING
from iorender.scenes.figures.scene import FigureScene

# Thousands of blocks wash out to pale noise.
USUAL_BLOCKS, MOST_BLOCKS = 190, 4000
# The first blocks are on their way back before the last have left, so that the page is never empty.
SWEEP_SECONDS, FLIGHT_SECONDS = 1.0, 0.72
BURST_SECONDS, HANG_SECONDS = 0.9, 0.8
DRAG = 4.5
FAR_SHARE = 0.24


class DissolveOptions(Table):
    style: Annotated[Literal["sweep", "burst"], AnyCase] = Field(
        default="sweep", description="sweep blows the blocks away on a wind; burst throws them out from the middle."
    )
    strength: Strength = Field(default=1, description="How far the blocks go.")
    direction: Direction = Field(default="right", description="The way that a sweep goes.")
    block: int | None = Field(
        default=None, ge=2, le=1024, description="A block's side in pixels. Default: fits the artwork."
    )


class Dissolve(FigureScene):
    """At home a block is a tile of the artwork. In flight it is a flat square, which shrinks rather than fades."""

    Options = DissolveOptions
    paints_pixels = True
    arrives = True
    breaks_artwork = True
    in_pixels = ("block",)
    pause = 0.8
    held_poses = FADING
    options: DissolveOptions

    def place(self, scale: float) -> Figure:
        return place_figure(self.stage, lambda extent: np.full(4, 0.13 * extent.min()), scale)

    def choreograph(self) -> float:
        self._cut()
        random = Random(f"{self.stage.seed}/dissolve")
        self.draws = np.array([[random.random() for _ in self.homes] for _ in range(4)])
        whole, short = self.figure.whole, min(self.stage.size)
        # A stream of blocks flickers, so most crumble near home, and only a few go far.
        far = (self.draws[2] < FAR_SHARE * self.calm.energy**2) * (0.55 + 0.6 * self.draws[3])
        self.ranges = self.options.strength * np.maximum(
            far * max(0.36 * short, 0.17 * whole.extent.max()),
            self.side * (0.5 + 1.3 * self.draws[3]) * self.calm.energy,
        )
        offsets, self.sizes = self._sweep() if self.options.style == "sweep" else self._burst()
        self.places = self.homes + offsets
        if self.stage.phase == "main":
            low, high = limits_of(self.stage)
            low, high = np.minimum(low + self.side / 2, self.homes), np.maximum(high - self.side / 2, self.homes)
            # They slow as they near the edge, rather than line up along it.
            room = np.where(offsets < 0, self.homes - low, high - self.homes).clip(1e-6)
            self.places = self.homes + room * np.tanh(offsets / room)
            self.widen_bounds(self.places, self.side)
        self.away = (np.abs(offsets).max(axis=2) > 0.3) | (self.sizes < 0.97)
        return (len(self.sizes) - 1) / TICK_RATE

    def _cut(self) -> None:
        """Divide the artwork into blocks, and find each one's home, colour and size."""
        picture = self.figure.picture
        ink = float(picture.patch[..., 3].sum(dtype=np.int64)) / 255
        side = self.options.block or max(4, round(min(self.stage.size) / 50), round(math.sqrt(ink / USUAL_BLOCKS)))
        self.side = side = max(side, math.ceil(math.sqrt(picture.patch[..., 3].size / MOST_BLOCKS / 3)))
        self.box = picture.box.snapped(side, side) if not picture.box.empty else Box(0, 0, side, side)
        self.pixels = picture.crop(self.box)
        tiles = self.pixels.reshape(self.box.height // side, side, -1, side, 4).transpose(0, 2, 1, 3, 4)
        self.inked = np.asarray(tiles[..., 3].any(axis=(2, 3)))
        self.inked[0, 0] |= not self.inked.any()
        tiles = tiles[self.inked].reshape(-1, side * side, 4)
        self.homes = (np.argwhere(self.inked)[:, ::-1] + 0.5) * side + self.box[:2]
        # A block takes the real colour that is nearest its mean, so that no false one is mixed.
        alpha = tiles[..., 3:].astype(np.float32)
        some = tiles[:, :: max(1, side // 5) | 1]
        mean = tiles.sum(axis=1, dtype=np.float32) * 255 / alpha.sum(axis=1).clip(1)
        nearest = np.abs(some - mean[:, None]).sum(axis=2).argmin(axis=1)
        picked = some[np.arange(len(some)), nearest]
        self.colours = as_uint32(np.where(picked[:, 3:] > 60, unpremultiply(picked), mean.astype(np.uint8))) | OPAQUE
        cover = alpha.mean(axis=(1, 2)) / 255
        # A block is as large as the ink that it holds, so that hairlines crumble into fine grains.
        self.fullness = np.sqrt(cover / 0.8).clip(min(1, 1.6 / side), 1)

    def _sweep(self) -> tuple[Floats, Floats]:
        """Return each block's offset and size by tick, as a front crosses and the wind takes them."""
        phase, direction, draws = self.stage.phase, self.options.direction, self.draws
        sweep = SWEEP_SECONDS * (1 if phase == "main" else 0.7)
        waits = sweep * (0.8 * progress_along(self.homes, direction) + 0.2 * draws[0])
        back = FLIGHT_SECONDS if phase == "main" else 0
        clock = clocks(back + sweep + FLIGHT_SECONDS, waits)
        leaving = (clock / FLIGHT_SECONDS).clip(0, 1) if phase != "intro" else np.ones_like(clock)
        coming = 1 - ((clock - back) / FLIGHT_SECONDS).clip(0, 1) if phase != "outro" else np.ones_like(clock)
        heading = self._outwards() if direction == "out" else complex(*np.rint(HEADINGS[direction]))
        # The wind lifts, and each block has its own eddy.
        wind = (heading - 0.55j * (direction in ("left", "right"))) * np.exp(1.5j * (draws[1] - 0.5))
        wind *= self.ranges

        def blown(age: Floats) -> Floats:
            eddy = np.exp(1j * (draws[3] - 0.5) * 1.6 * age)
            return np.asarray(wind * eddy * (age - (1 - np.exp(-DRAG * age)) / DRAG) / (1 - 1 / DRAG))

        offsets = np.where(leaving < 1, blown(leaving), -blown(coming))
        age = np.where(leaving < 1, leaving, coming)
        return as_rows(offsets), (1 - 0.16 * eased(age / 0.15)) * (1 - age**4.5)

    def _burst(self) -> tuple[Floats, Floats]:
        """Return each block's offset and size by tick, as they fly out, hang and spring home."""
        phase, draws = self.stage.phase, self.draws
        flung = (
            self._outwards() * np.exp(1.1j * (draws[1] - 0.5)) * (self.ranges + 0.12 * self.figure.whole.extent.min())
        )
        gone = 0.2 + HANG_SECONDS if phase != "intro" else 0
        clock = clocks(gone + BURST_SECONDS * (phase != "outro") + 0.25, 0.06 * draws[0])
        flying = (clock - 0.2).clip(0)
        out = 1 - np.exp(-1.5 * DRAG * flying) + 0.12 * flying - 0.07 * np.sin(np.pi * (clock / 0.2).clip(0, 1) ** 2)
        home = follow(eased((clock - gone - 0.22 * draws[3]) / 0.3), 10, 1.45) if phase != "outro" else 0 * clock
        home += (1 - home) * eased(np.arange(len(clock)) / 8 - (len(clock) - 9) / 8)[:, None] * (phase != "outro")
        away = (1.6 if phase == "intro" else out) * (1 - home)
        offsets = flung * away * np.exp(0.3j * away)
        sizes = 1 - (0.15 + 0.4 * draws[3]) * away.clip(0, 1)
        if phase != "main":
            sizes *= eased(home * 2) if phase == "intro" else 1 - eased((clock - 0.35 - 0.3 * draws[3]) / 0.5)
        return as_rows(offsets), sizes

    def _outwards(self) -> Floats:
        """Return each block's heading from the middle, as a complex number of about unit length."""
        whole = self.figure.whole
        across, down = ((self.homes - whole.centre) / (whole.extent / 2).clip(1)).T
        away = across + 1j * down + 0.01
        return np.asarray(away / np.abs(away) ** 0.6)

    def moving(self, time: float) -> Sequence[Node]:
        away = self.away[round(time * TICK_RATE)]
        at_home = self.inked.copy()
        at_home[self.inked] = ~away
        tiles = as_uint32(self.pixels) * at_home.repeat(self.side, axis=1).repeat(self.side, axis=0)
        layers = [Frame(self.stage.size, self.box[:2], channels(tiles))]

        sides = np.rint(at_time(self.sizes, time) * self.fullness * self.side).astype(int)
        flying = away & (sides > 0)
        if flying.any():
            sides = sides[flying]
            corners = np.rint(self.points(time)[flying] - sides[:, None] / 2).astype(int)
            origin = corners.min(axis=0)
            patch = np.zeros((corners + sides[:, None]).max(axis=0)[::-1] - origin[::-1], np.uint32)
            for (x, y), side, colour in zip(
                (corners - origin).tolist(), sides.tolist(), self.colours[flying], strict=True
            ):
                patch[y : y + side, x : x + side] = colour
            layers.append(Frame(self.stage.size, tuple(origin.tolist()), channels(patch)))
        return [Image(stack(layers))]

    def points(self, time: float) -> Floats:
        return at_time(self.places, time)

    def sounds(self) -> list[Cue]:
        """A breath as the blocks go or come, and a patter from a few of them."""
        changes = np.argwhere(np.diff(self.away[:, :: max(1, len(self.homes) // 14)], axis=0))
        patter = [Cue(tick / TICK_RATE, "pop", 0.22, 12 + index % 5 * 2) for tick, index in changes.tolist()]
        return [Cue(0.1, "whoosh"), *[Cue(self.length - 0.9, "whoosh", 0.7, 4)] * (self.stage.phase == "main"), *patter]
