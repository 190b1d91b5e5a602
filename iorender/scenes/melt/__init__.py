"""The ink runs into metaballs of its own colours, which orbit and re-form."""

import math
from collections.abc import Sequence
from random import Random

import numpy as np
from pydantic import Field

from iorender.artwork.figure import Figure
from iorender.artwork.regions import Regions
from iorender.config.values import Table
from iorender.core.clock import ease, eased
from iorender.core.colour import WHITE
from iorender.core.cues import Cue
from iorender.core.frame import Floats
from iorender.core.nodes import Group, Image, Node, Path
from iorender.core.paths import as_rows, ellipse
from iorender.physics.springs import TICK_RATE, follow
from iorender.scenes.figures.order import Strength
from iorender.scenes.figures.pieces import at_time
from iorender.scenes.figures.placing import limits_of, place_figure
from iorender.scenes.figures.posed import HeldPoses, Pose
from iorender.scenes.figures.roles import icon_of
from iorender.scenes.figures.scene import FigureScene
from iorender.scenes.melt.drops import DISTINCT, drops_of
from iorender.scenes.melt.letters import Letters
from iorender.scenes.melt.liquid import Liquid
from iorender.scenes.melt.orbits import braid, pushed_apart, swirl

MELT_SECONDS, ORBIT_SECONDS = 1.05, 1.1
DROP_SIZE = 0.88
# The share of the box that ten drops may cover.
MOST_COVERED = 0.21
# From this much melt, letters' drops start to run into one another.
MINGLES_FROM = 0.75
# Drops that run together bulge past their radii by about this share.
BULGE = 0.4
# A drop at the front of a braid is this much larger.
DEPTH = 0.2
GLOSS = ellipse((0, 0), (0.13, 0.22))


class MeltOptions(Table):
    strength: Strength = Field(default=1, description="How far the drops wander.")
    drops: int = Field(default=10, ge=1, le=40, description="About how many drops the ink gathers into.")
    gloss: bool = Field(default=True, description="Give each drop a highlight.")


class Melt(FigureScene):
    Options = MeltOptions
    paints_pixels = True
    arrives = True
    breaks_artwork = True
    pause = 0.8
    held_poses = HeldPoses(main=(Pose(lift=-0.06, width=1.08, height=0.88), Pose(lift=0.04, width=0.95, height=1.08)))
    options: MeltOptions

    def place(self, scale: float) -> Figure:
        return place_figure(self.stage, lambda extent: np.full(4, 0.15 * extent.min()), scale)

    def choreograph(self) -> float:
        stage, phase, whole = self.stage, self.stage.phase, self.figure.whole
        random = Random(f"{stage.seed}/melt")
        self.compact = whole.extent.max() < 1.8 * whole.extent.min()
        regions = Regions(whole, DISTINCT, stage.background)
        pieces, count = self.figure.pieces, self.options.drops
        worded = len(pieces) > 2 and (not self.compact or icon_of(pieces) is not None)
        self.letters = Letters(self.figure, regions, stage.background, count, random) if worded else None
        self.drops = drops = self.letters.drops if self.letters else drops_of(regions, count, random)
        # Fine lines hold too little ink for drops that can be seen, so theirs are made larger.
        least = 0.094 * min(min(stage.size), max(*whole.extent, 1) * 0.8) * min(1, 10 / len(drops.radii)) ** 0.6
        # A tile holds so much that its drops would have no room to part.
        most = math.sqrt(MOST_COVERED * stage.size.width * stage.size.height / math.pi / max(10, len(drops.radii)))
        self.typical = min(max(DROP_SIZE * float(np.median(drops.radii)), least), most)
        self.radii = (drops.radii * self.typical / np.median(drops.radii)).clip(0.6 * self.typical, 1.45 * self.typical)
        self.liquid = Liquid(self.figure.picture, regions, drops, self.typical)

        if self.letters:
            self.letters.make_liquids(self.typical)

        seconds = {"main": 2 * MELT_SECONDS + ORBIT_SECONDS, "intro": 1.7, "outro": 1.5}[phase]
        time = np.arange(round(seconds * TICK_RATE) + 1) / TICK_RATE
        self.melt = np.minimum(
            time / MELT_SECONDS + (phase == "intro"), (seconds - time) / MELT_SECONDS + (phase == "outro")
        ).clip(0, 1)
        # It takes its time over losing its detail, and over parting into drops.
        self.melt = 1 - (1 - 1.2 * self.melt**2 / (self.melt + 0.2)).clip(0) ** 1.35
        draws = np.array([[random.random() for _ in drops.radii] for _ in range(3)])
        self.sizes = np.ones((len(time), len(drops.radii)))
        if phase == "outro":
            self.centres = self._drip(time, draws)
        else:
            self.centres = self._orbit(time, draws)
        if phase == "intro":
            self.sizes *= eased((time[:, None] - 0.35 * draws[2]) / 0.3)
        if phase == "main":
            self.widen_bounds(self.centres, float(self.radii.max() * self.sizes.max()) + 2 * BULGE * self.typical)
            self.bounds = self.figure.picture.box.grown(math.ceil(self.typical)).union(self.bounds or stage.size.box)
        return seconds

    def _orbit(self, time: Floats, draws: Floats) -> Floats:
        """Return ticks × drops × x and y. Springs pull the drops after circling targets, so they lag and swing."""
        whole, strength = self.figure.whole, self.options.strength * self.calm.energy
        low, high = limits_of(self.stage)
        homes = ((self.drops.homes - whole.centre) * (1, 1j)).sum(axis=1)
        # An intro is the second half of a round.
        along = time[:, None] / time[-1] if self.stage.phase == "main" else 0.45 + 0.55 * time[:, None] / time[-1]
        if self.compact:
            marks = swirl(homes, along, draws, self.typical, strength)
        else:
            marks, depths = braid(homes, along, draws, self.typical, strength)
            self.sizes *= 1 + DEPTH * depths
        marks = pushed_apart(marks, self.radii * self.sizes)
        places = follow(as_rows(marks), 14, 1.3)
        # They slow as they near the edge, rather than line up along it.
        rim = (self.radii * self.sizes.clip(1))[..., None] + 0.7 * BULGE * self.typical
        room = (np.where(places < 0, whole.centre - low, high - whole.centre) - rim).clip(1e-6)
        return np.asarray(whole.centre + places / (1 + np.abs(places / room) ** 6) ** (1 / 6))

    def _drip(self, time: Floats, draws: Floats) -> Floats:
        """Return ticks × drops × x and y, as each hangs a moment, the lowest least, and falls off the canvas."""
        centres = self.drops.homes
        heights = (centres[:, 1].max() - centres[:, 1]) / max(self.figure.whole.extent[1], 1)
        waits = 0.5 + 0.2 * heights + 0.25 * draws[0]
        depth = self.stage.canvas.bottom - centres[:, 1].min() + 3 * self.typical
        gravity = 2 * depth / (time[-1] - waits.max()) ** 2
        fallen = gravity / 2 * (time[:, None] - waits).clip(0) ** 2
        return np.asarray(centres + np.stack([0 * fallen, fallen.clip(0, depth)], axis=2))

    def moving(self, time: float) -> Sequence[Node]:
        melt, sizes = float(at_time(self.melt, time)), at_time(self.sizes, time)
        radii = self.radii * sizes
        centres = self.points(time)
        if self.letters and melt < 1:
            nodes = self.letters.nodes(melt, centres, radii)
            if melt > MINGLES_FROM:
                # The necks between drops grow from inside them.
                grown = 0.6 + 0.4 * (melt - MINGLES_FROM) / (1 - MINGLES_FROM)
                nodes.append(Image(self.liquid.frame(1, centres, radii * grown)))
        else:
            nodes = [Image(self.liquid.frame(melt, centres, radii), "liquid")]
        if self.options.gloss and (shine := ease((melt - 0.8) / 0.2)):
            nodes.append(self._gloss(centres, radii, shine * eased(2 * sizes - 1)))
        return nodes

    def _gloss(self, centres: Floats, radii: Floats, shines: Floats) -> Node:
        """A highlight on each drop. Of two that have run together, only the higher keeps its own."""
        gaps = np.linalg.norm(centres[:, None] - centres, axis=2) / (radii[:, None] + radii + 1e-9)
        gaps += 2 * eased((centres[:, 1] - centres[:, 1, None]) / self.typical + 0.5) + np.eye(len(radii))
        sizes = radii * shines * eased(2.5 * gaps.min(axis=1) - 1.3)
        spots = zip(centres - 0.42 * radii[:, None], sizes.tolist(), strict=True)
        return Group([Path(GLOSS, WHITE.faded(0.6)).placed(size, at, math.pi / 4) for at, size in spots], id="gloss")

    def points(self, time: float) -> Floats:
        homes, melt = self.drops.homes, float(at_time(self.melt, time))
        # A long shape would wriggle if its drops set off before it had parted.
        start = 0.2 if self.compact else 0.08 if self.letters else 0.5
        freed = ease((melt - start) / min(0.8, 1 - start))
        offsets = (at_time(self.centres, time) - homes) * freed
        if self.letters:
            # A letter's drops part only once it is soft, or it would look torn.
            offsets += (self.letters.together(offsets) - offsets) * (1 - ease((melt - 0.4) / 0.6))
        return np.asarray(homes + offsets)

    def sounds(self) -> list[Cue]:
        """A drip as each of a few drops forms, and another as it runs back; larger ones sound lower."""
        starts = {"main": (0.45, self.length - 0.75), "intro": (0.1, self.length - 0.75), "outro": (0.6,)}
        notes = np.rint(-9 * np.log2(self.radii / self.typical)).tolist()
        return [
            Cue(start + 0.085 * turn, "drip", 0.8, note + turn, self.pan(x))
            for start in starts[self.stage.phase]
            for turn, (note, (x, _)) in enumerate(zip(notes[:6], self.drops.homes, strict=False))
        ]
