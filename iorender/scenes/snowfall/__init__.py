"""Snow settles on the artwork's own ledges and weighs it down, until it shakes the snow off."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from pydantic import Field

from iorender.artwork.figure import Figure, Piece
from iorender.config.values import Table
from iorender.core.clock import eased
from iorender.core.colour import WHITE, Colour
from iorender.core.cues import Cue
from iorender.core.frame import Floats
from iorender.core.nodes import Group, Node, Path, placing
from iorender.core.paths import ellipse, lines
from iorender.layout.fill import smallness
from iorender.layout.palette import Palette
from iorender.physics.springs import TICK_RATE, follow
from iorender.scenes.doodle import Doodle, Scenery
from iorender.scenes.figures.order import Strength, progress_along
from iorender.scenes.figures.pieces import AT_REST, TURN, X, Y, at_time, clocks, settled
from iorender.scenes.props import winter
from iorender.scenes.props.festive import toned
from iorender.scenes.props.land import Land
from iorender.scenes.scene import State
from iorender.scenes.snowfall.caps import DUSTING, Cap, Drift, caps_on
from iorender.scenes.snowfall.gaps import joined_if_colliding

# In seconds: one round, when the snow is deepest, when the shake starts, and how long it takes to cross the artwork.
LENGTH, DEEPEST, SHAKE, WAVE = 5.4, 2.3, 2.95, 0.4
CROUCH, SPRAY, BARE = 0.45, 1.15, 0.8
# The snow's depth, against the side of a square as large as the artwork.
DEPTH = 0.12
# Paler than any blue sky, or a cap would seem to float above its ledge.
CAP_SHADE = Colour(221, 228, 251)
# A stroke is thin below this share of the depth of the snow on it.
THIN = 0.9
FLAKES, MOST_CLUMPS, GROWTH_TICKS = 66, 56, 3
# The discs that a clump is made of: each one's x, y and radius.
LUMPS = (0, 0, 0.8), (0.62, 0.22, 0.46), (-0.6, 0.25, 0.42)


class SnowfallOptions(Table):
    depth: Strength = Field(default=1, description="How deep the snow lies.")
    flakes: float = Field(default=1, ge=0, le=3, description="How thickly it falls; 0 for a clear sky.")
    scenery: Scenery = "auto"


class Snowfall(Doodle):
    """A state is the time within the round, then the scene's own clock, by which the flakes fall."""

    Options = SnowfallOptions
    options: SnowfallOptions
    lead, pause = 0.05, 0.5
    key_poses = (0.25, 0.45, 0.66)

    @classmethod
    def pages(cls, options: SnowfallOptions, palette: Palette) -> Sequence[Colour]:
        return winter.DEEP_DAY, winter.DAY, winter.NIGHT, winter.PALE_DAY, winter.SUNRISE

    def place(self, scale: float) -> Figure:
        def reach(extent: Floats) -> Floats:
            side = math.sqrt(extent.prod())
            return np.multiply([0.05, 0.06 + DEPTH * self.options.depth, 0.05, 0.26 if self.is_staged else 0.06], side)

        return self.place_with(reach, scale)

    def scenery(self, land: Land) -> Sequence[Path]:
        return winter.valley(land, 0.5 if self.is_hairline else 0.7)

    def parts(self) -> list[Piece]:
        return joined_if_colliding(super().parts(), self._shake)

    def move(self) -> Floats:
        whole, random = self.figure.whole, np.random.default_rng(self.stage.seed)
        side = math.sqrt(whole.extent.prod())
        depth = (
            DEPTH * self.options.depth * side * (1 + 0.3 * smallness(self.stage.size)) * (0.8 if self._is_white else 1)
        )
        self._choose_colours(depth)
        self._caps = caps_on(self.pieces, whole, max(depth, 0.5), random)
        drifts: dict[tuple[int, bool], list[Cap]] = {}
        for piece, cap in self._caps:
            # Snow that hung over a thin stroke would hide it.
            is_behind = self.is_hairline or self.pieces[piece].stroke < THIN * cap.depth
            drifts.setdefault((piece, is_behind), []).append(cap)
        self._drifts = {key: Drift(caps) for key, caps in drifts.items()}
        self._last_caps: tuple[bytes, list[Node]] = b"", []
        self._shaken, since, settling = _timing(self.centres)
        self._growth = np.where(since < 0, settling, DUSTING * eased((since - BARE) / (LENGTH - SHAKE - WAVE - BARE)))

        poses = self._shake(self.pieces)
        self._throw_clumps(poses, side, random)
        self._scatter_flakes(random)
        self.round_cues += [
            Cue(0.3, "chime", 0.35),
            Cue(SHAKE - 0.15, "whoosh", 0.8),
            Cue(SHAKE + 0.9, "thud", 0.4, -3),
        ]
        shakes = zip(self._shaken.tolist(), self.centres[:, 0].tolist(), strict=True)
        self.round_cues += [Cue(time, "scratch", 0.6 / len(self.pieces) ** 0.5, -9, self.pan(x)) for time, x in shakes]
        return poses

    def simulate(self) -> Iterator[State]:
        for tick, state in enumerate(super().simulate()):
            yield np.append(state, 0 if self.stage.stepped else tick / self.tick_rate)

    def interpolate(self, before: State, after: State, share: float) -> State:
        clock = before[1] + (after[1] - before[1]) * share
        return np.append(super().interpolate(before[:1], after[:1], share), clock)

    def props(self, state: State) -> tuple[Sequence[Node], Sequence[Node]]:
        time, clock = state.tolist()
        behind, in_front = self._lying(time)
        return [Group(self._flakes(clock), id="flakes"), behind], [in_front, Group(self._clumps(time), id="spray")]

    def _lying(self, time: float) -> list[Node]:
        """Return the snow behind the artwork, and in front. While it is unchanged, so are the nodes."""
        tick, poses = round(time * TICK_RATE), at_time(self.poses, time)
        # It grows by less than a pixel in that many ticks, but goes at once.
        growth = self._growth[tick - tick % GROWTH_TICKS] * (self._growth[tick] > 0)
        if self._last_caps[0] != (key := growth.tobytes() + poses.tobytes()):
            layers: dict[bool, list[Node]] = {True: [], False: []}
            for (piece, is_behind), drift in self._drifts.items():
                if growth[piece] > 0.02:
                    paths = drift.paths(growth[piece], self._snow, self._shade, self._edge, self._edge_width)
                    layers[is_behind].append(Group(paths, self.transform(piece, poses[piece]), id=f"drift {piece + 1}"))
            self._last_caps = key, [Group(layers[True], id="snow behind"), Group(layers[False], id="snow")]
        return self._last_caps[1]

    def record(self, state: State) -> dict[str, object]:
        return super().record(state) | {"snow": self._growth[round(state[0] * TICK_RATE)].round(3).tolist()}

    def _shake(self, pieces: Sequence[Piece]) -> Floats:
        """Return the poses: each piece crouches under its load, then springs up and shakes like a dog."""
        since = _timing(np.array([piece.centre for piece in pieces]))[1]
        poses, extent = np.tile(AT_REST, (*since.shape, 1)), self.figure.whole.extent
        height = min(extent[1], math.sqrt(extent.prod())) * self.calm.energy
        load = np.where(since < -0.08, 0.07 * eased((since + CROUCH) / 0.3), 0)
        leap = -0.075 * ((since >= -0.08) & (since < 0.06))
        poses[..., Y] = follow((load + leap) * height, 14, 1.2)
        shiver = np.sin(since * 2 * np.pi * 3.4) * np.exp(-since.clip(0) / 0.26) * (since > 0) * (1 - self.calm.poise)
        lengths = np.array([piece.extent.max() for piece in pieces]).clip(1)
        poses[..., TURN] = shiver * np.minimum(0.09, 0.075 * height / lengths)
        poses[..., X] = shiver * 0.012 * height
        return settled(poses)

    def _choose_colours(self, depth: float) -> None:
        page, has_sky = self.stage.background, self.land.fills and self.land.is_own_page
        # On a pale or unknown page, white shows only with an edge.
        is_pale = page.alpha < 255 or page.contrast(WHITE) < 1.35
        # White snow would look like part of white artwork, and an edge like one more hairline, so there it is ice blue.
        is_ice = self._is_white or (is_pale and self.is_hairline and not has_sky)
        self._snow = toned(winter.ICE, -0.05 * (not self._is_white)) if is_ice else WHITE
        self._shade = toned(winter.ICE, -0.14) if is_ice else winter.MOONLIT_SHADE if page.dark else CAP_SHADE
        has_edge = page.alpha < 255 or (page.contrast(WHITE) < (1.4 if has_sky else 2) and not self.is_hairline)
        self._edge = toned(page, -0.14) if has_sky else self._shade.mixed(winter.ZENITH, 0.7)
        self._edge_width = max(1, 0.06 * depth) * has_edge
        self._flake_colour = toned(self._shade, -0.06) if is_pale and not has_sky else WHITE
        self.exact_colours = (*self.exact_colours, self._snow, self._shade)

    @cached_property
    def _is_white(self) -> bool:
        pixels = self.figure.picture.patch
        return bool((pixels.min(axis=2) > 215).sum() > 0.5 * (pixels[..., 3] > 215).sum())

    def _throw_clumps(self, poses: Floats, side: float, random: np.random.Generator) -> None:
        """Break each cap into the clumps that its piece throws off."""
        rows = [
            (piece, x, y - rise / 2, rise * 0.62)
            for piece, cap in self._caps
            for (x, y), rise in zip(cap.ledge.tolist(), cap.rise.tolist(), strict=True)
        ]
        table = random.permutation(np.array(rows).reshape(-1, 4))[:MOST_CLUMPS]
        owners, count = table[:, 0].astype(int), len(table)
        self._thrown = self._shaken[owners]
        self._starts = table[:, 1:3] + poses[np.rint(self._thrown * TICK_RATE).astype(int), owners, :TURN]
        self._radii = table[:, 3] * random.uniform(0.4, 1.15, count)
        outwards = (table[:, 1] - self.figure.whole.centre[0]) / max(1, self.figure.whole.extent[0])
        across, up = 1.7 * outwards + random.normal(0, 0.3, count), random.uniform(0.45, 1.35, count)
        self._velocities = np.stack([across, -up], axis=1) * side * self.calm.energy
        self._gravity, self._spray = 3.6 * side, SPRAY * (0.45 if self.is_sticker else 1)
        rim = self._edge if self._edge_width else self._shade
        lumps = [ellipse((x, y), radius) for x, y, radius in LUMPS]
        lit = [ellipse((x - 0.04, y - 0.08), radius - 0.12) for x, y, radius in LUMPS]
        self._clump = [Path.of(lumps, rim), Path.of(lit, self._snow)]

    def _clumps(self, time: float) -> list[Node]:
        age = time - self._thrown
        places = self._starts + self._velocities * age[:, None] + np.outer(age**2, (0, self._gravity / 2))
        radii = self._radii * (age >= -0.5 / TICK_RATE) * (1 - (age / self._spray).clip(0, 1) ** 2)
        radii *= self.inside(places, 2 * radii)
        return [
            Group(self._clump, placing(radii[index], places[index], index + age[index]), id=f"clump {index}")
            for index in np.flatnonzero(radii > 0.3).tolist()
        ]

    def _scatter_flakes(self, random: np.random.Generator) -> None:
        width, unit = self.stage.size.width, self.land.unit
        # They would not show on the snowy ground.
        height = self._floor = self.land.horizon if self.land.fills else self.stage.size.height
        usual = min(FLAKES * width * height / unit**2, width * height / 700) * (1 if self.is_open else 0.55)
        count = 0 if self.is_sticker else round(usual * self.options.flakes * self.calm.energy)
        nearness = np.linspace(0, 1, count) ** 2
        self._flake_radii = np.maximum(unit * (0.0034 + 0.0062 * nearness), 1.1)
        self._speeds = unit * (0.05 + 0.06 * nearness)
        # Steps of the golden ratio leave no gaps or crowds.
        across = (np.arange(count) * 0.618034 + random.random()) % 1 * width
        self._middles, self._phases = np.stack([across, random.random(count) * height], axis=1), random.random(count)
        # One line runs out along each arm and its two barbs, and back.
        arm = np.array([(0, 0), (0, -0.55), (-0.26, -0.8), (0, -0.55), (0, -1), (0, -0.55), (0.26, -0.8), (0, -0.55)])
        arms = lines(np.vstack([*(placing(2.3, (0, 0), turn * np.pi / 3).apply(arm) for turn in range(6)), (0, 0)]))
        dot, crystal = Path(ellipse((0, 0), 1), self._flake_colour), Path(arms, self._flake_colour, 0.36)
        is_crystal = (nearness > 0.76) & (self._flake_radii > 3)
        self._flake_shapes = [crystal if each else dot for each in is_crystal]

    def _flakes(self, clock: float) -> list[Node]:
        """Return the flakes. Each appears, drifts down and vanishes, a whole number of times in the scene."""
        seconds = float(self.seconds)
        period = seconds / max(1, round(seconds / LENGTH))
        life = (clock / period + self._phases) % 1
        sway = np.sin(2 * np.pi * (life * period / 3.5 + 7 * self._phases)) * 0.22
        places = self._middles + np.stack([sway, (life - 0.5) * period], axis=1) * self._speeds[:, None]
        radii = self._flake_radii * eased(np.minimum(life, 1 - life) / 0.12)
        if self.stage.hands_over:
            # They would hang in the air through a hold, an intro or an outro.
            radii *= eased(np.array(min(clock, seconds - clock) / 0.5))
        radii *= np.minimum(self.inside(places, 5 * radii), ((self._floor - places[:, Y]) / 30).clip(0, 1))
        return [
            Group(
                [self._flake_shapes[index]], placing(radii[index], places[index], 3 * sway[index]), id=f"flake {index}"
            )
            for index in np.flatnonzero(radii > 0.3).tolist()
        ]


def _timing(centres: Floats) -> tuple[Floats, Floats, Floats]:
    """Return when each piece shakes, and by tick and piece, the seconds since then and how much snow has settled."""
    shaken = SHAKE + WAVE * progress_along(centres, "right")
    since = clocks(LENGTH, shaken)
    return shaken, since, DUSTING + (1 - DUSTING) * eased((since + shaken) / DEEPEST)
