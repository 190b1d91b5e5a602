"""Balloons fill and lift the pieces. They pop in turn, and the pieces bounce home."""

import math
from collections.abc import Sequence
from random import Random
from typing import Annotated

import numpy as np
from pydantic import Field

from iorender.artwork.figure import Figure, Piece
from iorender.config.values import AnyCase, Table
from iorender.core.clock import eased
from iorender.core.colour import Colour, parse_colour
from iorender.core.cues import Cue
from iorender.core.frame import Floats
from iorender.core.nodes import ARTWORK, Group, Node, Path, Transform, placing
from iorender.core.paths import as_rows, lines, rounded_box
from iorender.layout.fill import smallness
from iorender.layout.palette import Palette
from iorender.physics.springs import TICK_RATE
from iorender.scenes.balloons.flight import LENGTH, LIFT_AT, LIFT_SECONDS, POP_AT, POP_WAVE, Flight
from iorender.scenes.balloons.setting import SKIES, Scenery, Setting
from iorender.scenes.figures.bonds import as_symbol_and_name, bonded, with_whole_emblems
from iorender.scenes.figures.order import Strength
from iorender.scenes.figures.pieces import at_time
from iorender.scenes.figures.placing import limits_of
from iorender.scenes.figures.roles import letter_heights
from iorender.scenes.figures.scene import FigureScene
from iorender.scenes.figures.stacking import clearances
from iorender.scenes.outline import is_hairline
from iorender.scenes.props.balloon import CROWN, KNOT, RADIUS, balloon, string, string_colour
from iorender.scenes.props.festive import festive_colours
from iorender.scenes.scene import State

WALLS = parse_colour("#fff4dc"), parse_colour("#35205a")
# More pieces than this would be a thicket of strings.
MOST_PIECES = 15
# A balloon's radius against the height of the lettering.
LARGEST_ON_LETTERS = 0.42
# In seconds: how long a pop's rays last, and its scraps.
RAY_SECONDS, SCRAP_SECONDS = 0.2, 0.75
SCRAPS = 7
# How sharply the artwork's scale may change, in a second squared.
ZOOM_EASING = 0.9
RAYS = np.exp(2j * np.pi * (np.arange(8) + 0.5) / 8)


class BalloonsOptions(Table):
    count: int | None = Field(
        default=None, ge=1, le=30, description="How many balloons. Default: one a piece, or a bunch for few pieces."
    )
    strength: Strength = Field(default=1, description="How high they lift the pieces.")
    scenery: Annotated[Scenery, AnyCase] = Field(default="clouds", description="What the artwork stands on.")


class Balloons(FigureScene):
    """The artwork is large at rest. The view follows it up, and it recedes as far as the balloons still need."""

    Options = BalloonsOptions
    has_scenery = True
    lead, pause = 0.25, 0.5
    key_poses = (0.27, 0.4, 0.6)
    options: BalloonsOptions

    @classmethod
    def pages(cls, options: BalloonsOptions, palette: Palette) -> Sequence[Colour]:
        return {"clouds": SKIES, "cake": WALLS}.get(options.scenery, ())

    def place(self, scale: float) -> Figure:
        self.colours = festive_colours(self.stage)
        self.setting = Setting(self.stage, self.options.scenery, self.colours, scale)
        return self.setting.figure

    def choreograph(self) -> float:
        stage, unit, whole = self.stage, self.setting.unit, self.figure.whole
        small = max(smallness(stage.size), float(np.interp(min(stage.size), [90, 200], [1, 0])))
        self.radius = unit * (0.092 + 0.09 * small - 0.035 * smallness(stage.size))
        # Smaller balloons and less lift keep a tall logo large, since the view draws back less.
        tall = float(np.interp(whole.extent[1] / stage.size.height, [0.33, 0.5], [0, 1])) * (1 - small)
        lettering = letter_heights(self.figure.pieces).max(initial=0) or math.inf
        fitted = min(self.radius * (1 - 0.16 * tall - 0.15 * is_hairline(whole)), LARGEST_ON_LETTERS * lettering)
        self.radius = max(fitted, self.radius * (0.62 + 0.38 * small))
        count = self.options.count or max(round(5 - 2 * small), min(9, round(whole.extent[0] / self.radius / 2.4)))
        self.pieces = self._parts(
            self.options.count or min(MOST_PIECES, round(1.3 * whole.extent[0] / self.radius) + 1)
        )
        lift = (
            (0.16 - 0.06 * small - 0.06 * tall + 0.04 * tall * bool(self.setting.sinking))
            * unit
            * self.options.strength
            * self.calm.energy
        )
        random = Random(f"{stage.seed}/balloons")
        self.flight = Flight(self.pieces, whole, count, self.radius, lift, self.calm, random)
        clock = self.flight.clock[:, 0]
        risen = eased((clock - LIFT_AT) / LIFT_SECONDS) * (1 - eased((clock - POP_AT - POP_WAVE - 0.3) / 1.1))
        self.pans = min(self.setting.sinking, 0.8 * lift) * tall * risen
        self.zooms = self._zooms()
        self.bounds = stage.canvas if self.setting.fills_canvas else stage.size.box

        self.exact_colours = [*self.figure.exact_colours, *self.colours]
        self.balloons = [balloon(colour) for colour in self.colours]
        self.scraps = [Path(rounded_box((-8, -4.5, 8, 4.5), 2), colour) for colour in self.colours]
        self.throws = np.array([[random.uniform(0.6, 1) for _ in range(SCRAPS)] for _ in self.flight.pops])
        scenery = [Group(self.setting.backdrop, id="scenery")] * bool(self.setting.backdrop)
        self.underlay, self._backdrop = ([], scenery) if stage.filtered else (scenery, [])
        self._stand = self._resting_stand = Group(self.setting.stand, id="stand")
        return LENGTH

    def _parts(self, most: int) -> list[Piece]:
        if self.figure.chosen:
            return self.figure.pieces
        pieces = with_whole_emblems(bonded(self.figure.pieces))
        if len(pieces) <= most and not self.stage.stepped:
            # Strings from lower rows would cross the upper ones.
            covered = np.isfinite(clearances(pieces, self.figure.whole)).any(axis=0)
            if covered.sum() <= len(pieces) / 4:
                return pieces
        pieces = as_symbol_and_name(pieces)
        is_stacked = np.isfinite(clearances(pieces, self.figure.whole)).any()
        return [self.figure.whole] if is_stacked or len(pieces) > most else pieces

    def _zooms(self) -> Floats:
        """Return the artwork's scale at each tick, which keeps every piece and balloon in the box."""
        flight, pivot = self.flight, self.setting.pivot
        reach = flight.radii[..., None] * (CROWN + 0.1)
        places = np.where(reach > 0, flight.places, pivot)
        points = [places - reach, places + reach]
        for piece, poses in zip(self.pieces, flight.poses.transpose(1, 0, 2), strict=True):
            hull = (piece.hull - piece.centre) @ (1, 1j) * np.exp(1j * poses[:, 2:])
            points.append(as_rows(hull) + piece.centre + poses[:, None, :2])
        offsets, (low, high) = np.concatenate(points, axis=1) - pivot, limits_of(self.stage)
        low, high = np.minimum(low, self.figure.whole.low), np.maximum(high, self.figure.whole.high)
        room = np.where(offsets < 0, pivot - low, high - pivot)
        # Nothing but a tilted corner goes below the pivot.
        room[..., 1] = np.where(offsets[..., 1] > 0, np.inf, room[..., 1] + self.pans[:, None])
        needed = (room.clip(1e-3) / np.abs(offsets).clip(1e-3)).min(axis=(1, 2)).clip(max=1)
        clock = flight.clock[:, 0]
        back = eased((clock - 0.3) / 1.3) * (1 - eased((clock - POP_AT - POP_WAVE) / 0.9))
        # It recedes ahead of the need and returns after it, so that it never jerks.
        ahead = (needed + ZOOM_EASING * (clock[:, None] - clock) ** 2).min(axis=1)
        ends = eased(np.minimum(clock, LENGTH - clock) / 0.3)
        return np.asarray(np.minimum(1 - (1 - np.minimum(ahead, 1 - (1 - needed.min()) * back)) * ends, needed))

    def _view(self, time: float) -> Transform:
        zoom = Transform.scale(float(at_time(self.zooms, time))).about(*self.setting.pivot)
        return self._pan(time) @ zoom

    def _pan(self, time: float) -> Transform:
        return Transform.translate(0, float(at_time(self.pans, time)))

    def draw(self, state: State) -> Sequence[Node]:
        time = float(state[0])
        if not (0 < time < LENGTH and self.stage.motion > 0):
            return [*self._backdrop, self._resting_stand, self.figure.node]
        view, pan = self._view(time), self._pan(time)
        if self._stand.transform != pan:
            # While the view is still, the stand is the same node, and is not redrawn.
            self._stand = Group(self.setting.stand, pan, id="stand")
        props = Group([*self._balloons(time, view), *self._pops(time, view)], id="balloons")
        return [*self._backdrop, self._stand, props, Group(self.moving(time), id=ARTWORK)]

    def moving(self, time: float) -> Sequence[Node]:
        view, poses = self._view(time), at_time(self.flight.poses, time).tolist()
        return [
            Group([piece.node], view @ placing(1, (x, y), turn).about(*piece.centre), id=f"piece {index}")
            for index, (piece, (x, y, turn)) in enumerate(zip(self.pieces, poses, strict=True), 1)
        ]

    def _balloons(self, time: float, view: Transform) -> list[Node]:
        flight, colour = self.flight, string_colour(self.stage.background)
        anchors, width = view.apply(at_time(flight.anchors, time)), max(0.7, self.radius / 30)
        strings: list[Node] = []
        balloons: dict[int, Node] = {}
        for index, pop in enumerate(flight.pops.tolist()):
            # What is left of a string drops to where it is tied.
            limp, moment = (time - pop) / 0.3, min(time, pop - 1 / TICK_RATE)
            radius = at_time(flight.radii[:, index], moment)
            if radius <= 0 or limp >= 1:
                continue
            place, turn = at_time(flight.places[:, index], moment), float(at_time(flight.turns[:, index], moment))
            pose = view @ placing(float(radius) / RADIUS, place, turn)
            knot = anchors[index] + (pose.apply((0, KNOT * RADIUS)) - anchors[index]) * (1 - max(0, limp) ** 2)
            slack = math.dist(knot, anchors[index]) * (0.05 * math.sin(3 * time + index) + 0.5 * max(0, limp))
            strings.append(string(anchors[index], knot, slack, colour, width, f"string {index + 1}"))
            if limp < 0:
                balloons[index] = Group([self.balloons[index % len(self.balloons)]], pose, id=f"balloon {index + 1}")
        # The higher tier is behind.
        return [*strings, *(balloons[index] for index in sorted(balloons, key=lambda index: index % 2))]

    def _pops(self, time: float, view: Transform) -> list[Node]:
        """Return the rays and scraps of the balloons that have just burst. They shrink as they near the box's edge."""
        nodes: list[Node] = []
        radius, (low, high) = self.radius * view.a, limits_of(self.stage)
        for index, pop in enumerate(self.flight.pops.tolist()):
            if not 0 <= (age := time - pop) < SCRAP_SECONDS:
                continue
            centre = view.apply(at_time(self.flight.places[:, index], pop)) @ (1, 1j)
            if (share := age / RAY_SECONDS) < 1:
                ends = centre + radius * RAYS[:, None] * (0.55 + 0.7 * np.array([share**2, share**0.5]))
                rays = [lines(ray.clip(low, high)) for ray in as_rows(ends)]
                burst = Path.of(rays, self.colours[index % len(self.colours)], radius * 0.14 * (1.01 - share))
                nodes.append(Group([burst], id=f"pop {index + 1}"))
            ways = np.exp(2j * np.pi * (np.arange(SCRAPS) + 0.4 * index) / SCRAPS) * self.throws[index]
            places = as_rows(centre + radius * (ways * (2.1 - 1.6 * math.exp(-7 * age)) + 3.4j * age**2))
            room = (np.minimum(places - low, high - places).min(axis=1) / (0.5 * radius)).clip(0, 1)
            sizes = room * 1.35 * radius / RADIUS * (1 - (age / SCRAP_SECONDS) ** 3)
            for scrap, (place, size) in enumerate(zip(places, sizes.tolist(), strict=True)):
                pose = placing(size, place, scrap + age * (9 if scrap % 2 else -7))
                colour = (index + scrap % 2) % len(self.scraps)
                nodes += [Group([self.scraps[colour]], pose, id=f"scrap {index + 1}.{scrap + 1}")] * (size > 0)
        return nodes

    def points(self, time: float) -> Floats:
        """Return the pieces' centres, then the balloons'. One that is not filled is where it is tied."""
        flight = self.flight
        filled = at_time(flight.radii, time)[:, None] > 0
        balloons = np.where(filled, at_time(flight.places, time), at_time(flight.anchors, time))
        return self._view(time).apply(np.vstack([flight.centres + at_time(flight.poses, time)[:, :2], balloons]))

    def record(self, state: State) -> dict[str, object]:
        time = float(state[0])
        points, radii = self.points(time).round(3).tolist(), at_time(self.flight.radii, time) * self._view(time).a
        pieces = len(self.pieces)
        return {"points": points[:pieces], "balloons": points[pieces:], "radii": radii.round(3).tolist()}

    def sounds(self) -> list[Cue]:
        flight, loudness = self.flight, len(self.pieces) ** -0.3
        pans = [self.pan(x) for x in flight.anchors[0, :, 0].tolist()]
        return [
            *(Cue(time, "drip", 0.3, at - 9, pans[at]) for at, time in enumerate(flight.fills.tolist())),
            Cue(1.2, "whoosh", 0.5, -3),
            *(Cue(time, "pop", 0.9, at % 4 * 2, pans[at]) for at, time in enumerate(flight.pops.tolist())),
            *(
                Cue(time, "knock", speed * loudness, piece % 5, self.pan(flight.centres[piece, 0]))
                for time, piece, speed in flight.landings
            ),
        ]
