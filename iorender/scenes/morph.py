"""An old logo beads into dots. They pool into a wheel of balls, which turns and spills out as the new logo.

Hundreds of dots in flight would flash as they passed over one place, and a few dozen do not.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count
from random import Random

import numpy as np
from pydantic import Field

from iorender.artwork.figure import Figure
from iorender.config.values import Table
from iorender.core.clock import eased, tenths
from iorender.core.colour import BLACK, NIGHT, PAPER, SLATE, Colour, ink_on
from iorender.core.cues import Cue
from iorender.core.frame import Floats
from iorender.core.geometry import Box
from iorender.core.images import painted
from iorender.core.nodes import ARTWORK, Group, Node, Path, placing
from iorender.core.palette import Indices
from iorender.core.paths import as_rows, ellipse, rectangle
from iorender.layout.background import tint_of
from iorender.layout.fill import LARGE_REST
from iorender.layout.palette import Palette
from iorender.scenes.calm import calm_for
from iorender.scenes.figures.dots import dots_of, paired
from iorender.scenes.figures.order import Direction, Strength, progress_along
from iorender.scenes.figures.placing import colours_in_use, limits_of, place_figure
from iorender.scenes.figures.scene import ARROW_SECONDS
from iorender.scenes.outline import is_hairline
from iorender.scenes.scene import Scene, Stage, State

# In seconds: the wave's crossing, and each ball's beading, flight and merging.
WAVE, BEAD, FLIGHT, MERGE = 0.4, 0.3, 2.0, 0.3
LENGTH = WAVE + BEAD + FLIGHT + MERGE
# The share of a flight, at each end, in which dots pool or spill, and in which balls join or leave the wheel.
POOLING, TRAVEL = 0.21, 0.36
# How long the old logo is shown, and the new. A round trip first shows the new one for a moment.
OLD_SECONDS, NEW_SECONDS, OPENING_SECONDS = 0.9, 1.3, 0.6
RETURN_SPEED = 1.2
# The share of the dots that are packed from the largest down. The others see to fine lettering.
PACKED = 0.62
# The least radius of a dot, against the side of a square as large as its logo.
SMALLEST_DOT = 0.017
# The share of the box that a new logo of thin lines may take.
HAIRLINE_ROOM = 0.8
SPACING_ROUNDS = 16
# In radians: from one seed of a sunflower to the next, and how far the wheel turns.
GOLDEN_ANGLE, WHEEL_TURN = 2.39996, 1.1
# In seconds: when the new page starts to open from the middle, and how long it takes.
OPENS_AT, OPENING = 1.2, 0.95
# How far behind the opening's edge each of its bands ends, as a share of that time.
BANDS = 0.1, 0.2
UNIT_DISC = ellipse((0, 0), 1)
# Vector files round a drawing's points, so a dot is drawn this large and then scaled.
DISC_RADIUS = 20


class MorphOptions(Table):
    balls: int | None = Field(default=None, ge=3, le=70, description="How many balls fly. Default: suits the size.")
    strength: Strength = Field(default=1, description="How large the wheel of balls is, and how far it turns.")
    direction: Direction = Field(default="right", description="The way that the change runs.")


class Beads:
    """One logo as dots, each of which pools into a ball. A ball starts as the dot that leads it."""

    def __init__(self, name: str, figure: Figure, page: Colour, count: int, balls: int) -> None:
        self._name, self._figure = name, figure
        self._dots = dots = dots_of(figure.whole, page, count, round(PACKED * count))
        self._discs = [Path(UNIT_DISC * DISC_RADIUS, colour) for colour in dots.colours]
        # Dots pool with near ones of their own colour.
        side = math.sqrt(figure.whole.extent.prod())
        self._sizes = dots.radii.clip(SMALLEST_DOT * side)
        traits = np.column_stack([dots.centres, np.array(dots.colours) * side / 1200])
        apart = np.linalg.norm(traits[:, None] - traits, axis=2)
        leaders = [0]
        while len(leaders) < balls:
            claims = (apart[leaders].min(axis=0) + 1e-9) * np.sqrt(dots.radii + 1e-9)
            claims[leaders] = -1
            leaders.append(int(claims.argmax()))
        self._leaders, self._balls = np.array(leaders), apart[leaders].argmin(axis=0)
        self._balls[leaders] = range(balls)
        self._window, self._covers = Path(UNIT_DISC * DISC_RADIUS, BLACK), np.zeros(count)
        own = self._leaders[self._balls]
        np.maximum.at(self._covers, own, np.hypot(*(dots.centres - dots.centres[own]).T) + dots.covers)

    @property
    def homes(self) -> Floats:
        return np.asarray(self._dots.centres[self._leaders])

    def keys(self) -> Floats:
        """Return what balls are paired by: their places within the logo."""
        return np.asarray((self.homes - self._figure.whole.centre) / self._figure.whole.extent.clip(1))

    def reorder(self, order: Indices) -> None:
        self._leaders, self._balls = self._leaders[order], np.argsort(order)[self._balls]

    def nodes(self, ages: Floats, beading: float, places: Floats, radii: Floats, stage: Stage) -> list[Node]:
        """Return the logo and its dots. `ages` has each ball's time from being solid logo, or NaN to hide it."""
        dots, balls, (low, high) = self._dots, self._balls, limits_of(stage)
        beaded = np.nan_to_num(ages / beading, nan=np.inf)[balls]
        pooled = eased((np.nan_to_num(ages) - beading) / FLIGHT / POOLING)[balls]
        centres = places[balls] + (dots.centres - self.homes[balls]) * (1 - pooled[:, None])
        sizes = self._sizes * (1 - pooled**2)
        sizes[self._leaders] += radii * pooled[self._leaders] ** 2
        sizes = np.minimum(sizes, np.minimum(centres - low, high - centres).min(axis=1) + 2)
        # The dots grow over the logo, which shrinks away behind them into each leader.
        sizes *= eased(1.7 * beaded) * np.isfinite(beaded)
        nodes: list[Node] = []
        if (beaded < 1).any():
            holes = self._covers[self._leaders] * (1 - eased(1.25 * beaded[self._leaders] - 0.25))
            windows = [
                Group([self._window], placing(hole / DISC_RADIUS, home), id=f"window {ball}")
                for ball, (hole, home) in enumerate(zip(holes.tolist(), self.homes, strict=True), 1)
                if hole > 0
            ]
            nodes.append(Group([replace(self._figure.node, id="")], clip=Group(windows), id=self._name))
        for dot in np.flatnonzero(sizes > 0)[::-1].tolist():
            pose = placing(sizes[dot] / DISC_RADIUS, centres[dot])
            nodes.append(Group([self._discs[dot]], pose, id=f"{self._name} dot {dot + 1}"))
        return nodes


class Morph(Scene):
    """A state is the time within the change: 0 is the old logo, and LENGTH the new."""

    Options = MorphOptions
    reads = frozenset({"old_logo"})
    one_way = scatters = calms = breaks_artwork = True
    slows = False

    @classmethod
    def pages(cls, options: MorphOptions, palette: Palette) -> Sequence[Colour]:
        return *filter(None, [tint_of(palette.brand)]), PAPER, NIGHT

    def __init__(self, stage: Stage, options: MorphOptions) -> None:
        self.stage, self.calm = stage, calm_for(stage.motion)
        self.figure = place_figure(stage)
        self.old = _old_figure(stage, self.figure)
        if stage.alone and is_hairline(self.figure.whole):
            # Bold balls would otherwise drain into a small, faint logo.
            self.figure = place_figure(
                replace(stage, room=np.maximum(stage.room, np.multiply(stage.size, HAIRLINE_ROOM)))
            )
        self.opening_figure = self.figure if stage.opens_at_rest else self.old
        self.exact_colours = list(dict.fromkeys([*self.figure.exact_colours, *self.old.exact_colours]))
        self.scene_colours = colours_in_use(stage)
        if stage.old_artwork is None:
            self.notices = ["morph starts from a plain dot; --old-logo FILE gives it your old logo"]
        self._old_page = stage.old_artwork.background if stage.old_artwork else stage.background
        self._pair(options)
        self._schedule()
        reached = np.concatenate([self._places(time) for time in np.linspace(0, LENGTH, 40).tolist()])
        flown = Box.around(*reached.min(axis=0), *reached.max(axis=0)).grown(math.ceil(3 * self.radii.max()))
        self.bounds = flown.intersection(stage.size.box).union(self.old.picture.box).union(self.figure.picture.box)
        self._old_ground: list[Node] = []
        if self._old_page != stage.background:
            self.bounds, self._old_ground = (
                stage.canvas,
                [Group([Path(rectangle(*stage.canvas), self._old_page)], id="page")],
            )
            self._bands = _bands_for(stage)
            self.exact_colours += [self._old_page, *self._bands]

    def _pair(self, options: MorphOptions) -> None:
        stage, random = self.stage, Random(f"{self.stage.seed}/morph")
        # Emoji, stickers and emails have few bytes to spend, and make the trip twice.
        side = min(math.sqrt(np.prod(stage.size)), 220 if stage.opens_at_rest else math.inf)
        balls = options.balls or round(np.interp(side, [128, 500], [26, 56]))
        dots = max(balls, round(np.interp(side, [128, 600], [50, 190])))
        self.start = Beads("old", self.old, self._old_page, dots, balls)
        self.end = Beads("new", self.figure, stage.background, dots, balls)
        self.end.reorder(paired(self.start.keys(), self.end.keys(), random))
        middles = (self.start.homes + self.end.homes) / 2
        jitter = np.array([random.random() for _ in middles])
        self.waits = WAVE * (0.88 * progress_along(middles, options.direction) + 0.12 * jitter)

        # The balls stand as a sunflower's seeds do, largest in the middle. A random cloud would look like spatter.
        self._middle, extents = self.figure.whole.centre, [each.whole.extent for each in (self.old, self.figure)]
        low, high = limits_of(stage)
        room, wanted = np.minimum(self._middle - low, high - self._middle), np.mean(extents, axis=0) / 2
        least = min(0.86 * room.min(), 1.35 * wanted.max() * options.strength**0.5)
        self._axes = np.maximum(least, np.minimum(0.8 * wanted, 0.86 * room))
        stretch, out = self._axes.max() / max(least, 1e-9), np.sqrt((np.arange(balls) + 0.5) / balls)
        radii = math.sqrt(self._axes.prod() / balls) * (0.88 - 0.46 * out**2) / stretch**0.15
        seeds = _spaced(as_rows(out * np.exp(1j * GOLDEN_ANGLE * np.arange(balls))) * self._axes @ (1, 1j), radii)
        order = paired(middles - self._middle, as_rows(seeds), random)
        self._seeds, self.radii = (as_rows(seeds) / self._axes.clip(1e-9) @ (1, 1j))[order], radii[order]
        self._turn = WHEEL_TURN * options.strength * self.calm.energy / stretch**2

    def _schedule(self) -> None:
        """Find the clip's moments, and the time within the change at each. A shorter clip gives up rest first."""
        stage, moving = self.stage, LENGTH / self.calm.speed
        spans, changes = [OLD_SECONDS, moving, 0.2 if stage.followed else NEW_SECONDS], [0, 0, LENGTH, LENGTH]
        if stage.opens_at_rest:
            spans, changes = [OPENING_SECONDS, moving / RETURN_SPEED, *spans], [LENGTH, LENGTH, *changes]
        lengths, rests = np.array(spans), np.diff(changes) == 0
        self.seconds = stage.seconds or tenths(lengths.sum())
        self.shortest = tenths(lengths[~rests].sum() + lengths[rests].sum() / 2)
        resting = max(float(self.seconds) - lengths[~rests].sum(), 0.3 * float(self.seconds))
        lengths[rests] *= resting / lengths[rests].sum()
        lengths[~rests] *= (float(self.seconds) - resting) / lengths[~rests].sum()
        self._moments, self._changes = np.concatenate([[0], lengths.cumsum()]), changes
        self.rest = Fraction(0) if stage.opens_at_rest else self.seconds

    def simulate(self) -> Iterator[State]:
        for tick in count():
            time = float(np.interp(tick / self.tick_rate, self._moments, self._changes))
            if self.stage.stepped and 0 < time < LENGTH:
                time = LENGTH * (0.45, 0.55)[int(2 * time / LENGTH)]
            yield np.array([time])

    def interpolate(self, before: State, after: State, share: float) -> State:
        return before if self.stage.stepped else super().interpolate(before, after, share)

    def sample_times(self) -> list[Fraction]:
        return [self.seconds * step / 8 for step in range(8)]

    def draw(self, state: State) -> Sequence[Node]:
        time = float(state[0])
        if not 0 < time < LENGTH or self.stage.motion == 0:
            return [*self._old_ground, self.old.node] if time < LENGTH / 2 else [self.figure.node]
        age, places = time - self.waits, self._places(time)
        # Each ball changes colour as the new page opens under it.
        is_opened = np.hypot(*(places - self._middle).T) < self._opened(time)
        is_new = (is_opened | (age > BEAD + FLIGHT * (1 - POOLING))) & (age > BEAD + FLIGHT * POOLING)
        nodes = [
            *self.start.nodes(np.where(is_new, np.nan, age), BEAD, places, self.radii, self.stage),
            *self.end.nodes(
                np.where(is_new, BEAD + FLIGHT + MERGE - age, np.nan), MERGE, places, self.radii, self.stage
            ),
        ]
        artwork = Group(sorted(nodes, key=lambda node: node.id not in ("old", "new")), id=ARTWORK)
        return [*self._ground(time), artwork]

    def _opened(self, time: float) -> float:
        """Return the radius to which the new page has opened."""
        corner = np.maximum(self._middle, self.stage.size - self._middle)
        return float(np.hypot(*corner) * np.clip((time - OPENS_AT) / OPENING, 0, 1) ** 1.3)

    def _ground(self, time: float) -> list[Node]:
        """Return the old logo's page, and the bands of colour with which the new one opens through it."""
        if not self._old_ground or time <= OPENS_AT:
            return self._old_ground
        if time >= OPENS_AT + OPENING * (1 + BANDS[-1]):
            return []
        discs = zip((0, *BANDS), (*self._bands, self.stage.background), strict=True)
        opening = [
            Group(
                [Path(UNIT_DISC * DISC_RADIUS, colour)], placing(radius / DISC_RADIUS, self._middle), id=f"band {lag}"
            )
            for lag, colour in discs
            if (radius := self._opened(time - lag * OPENING))
        ]
        return [*self._old_ground, Group(opening, id="opening")]

    def _places(self, time: float) -> Floats:
        """Return the balls' centres."""
        flown = ((time - self.waits - BEAD) / FLIGHT)[:, None]
        turned = self._seeds * np.exp(1j * self._turn * (time / LENGTH - 0.5))
        wheel = self._middle + as_rows(turned) * self._axes
        joined, left = eased(flown / TRAVEL), eased((flown - 1) / TRAVEL + 1)
        return np.asarray(self.start.homes * (1 - joined) + wheel * (joined - left) + self.end.homes * left)

    def record(self, state: State) -> dict[str, object]:
        return {"points": self._places(float(state[0])).round(3).tolist()}

    def forces(self, state: State) -> tuple[Floats, Floats]:
        places = self._places(float(state[0]))
        return places, self._places(float(state[0]) + ARROW_SECONDS) - places

    def cues(self) -> list[Cue]:
        start, end = self._moments[-3:-1].tolist()
        beads = [Cue(0.15 + WAVE * step / 6, "pop", 0.3, 2 * step, step / 6 - 0.5) for step in range(7)]
        sounds = [*beads, Cue(BEAD + 0.3, "whoosh"), Cue(LENGTH - MERGE, "chime")]
        back = [Cue(self._moments[1] + 0.2, "whoosh", 0.6, -4)] * self.stage.opens_at_rest
        return [*back, *(cue._replace(time=start + cue.time / LENGTH * (end - start)) for cue in sounds)]


def _old_figure(stage: Stage, new: Figure) -> Figure:
    """Return the old logo about as large as the new one, or a plain dot if there is none."""
    side = math.sqrt(new.whole.extent.prod())
    if stage.old_artwork and stage.old_artwork.logo:
        shape = np.array([stage.old_artwork.logo.aspect**0.5, stage.old_artwork.logo.aspect**-0.5])
        # A layout fits its room to the new logo's shape, which the old one may not share.
        room = np.maximum(stage.room, np.minimum(shape * side, np.multiply(stage.size, LARGE_REST[0])))
        return place_figure(replace(stage, artwork=stage.old_artwork, room=stage.room if stage.alone else room))
    colour = stage.palette.fill([*stage.palette.brand, SLATE], [stage.background], 2)
    dot = painted([Path(ellipse(new.whole.centre, 0.4 * min(side, *stage.room)), colour)], stage.size)
    return Figure(dot, 1, lambda: [dot], [colour])


def _bands_for(stage: Stage) -> list[Colour]:
    """Return the colours that open ahead of the new page: the brand's, then one nearer to the page."""
    page, palette = stage.background, stage.palette
    if not palette.brand:
        return [page.mixed(ink_on(page), share) for share in (0.24, 0.1)]
    # Dimmed, a warm colour would be brown.
    band = palette.colours(["bright" if page.dark else "soft"])[0]
    return [band, page.mixed(ink_on(page), 0.1) if page.dark else page.mixed(band, 0.5)]


def _spaced(points: Floats, radii: Floats) -> Floats:
    """Return discs' centres, as complex numbers, pushed apart until few touch. Overlapping, they look like a blot."""
    wanted, weights = 1.25 * (radii[:, None] + radii), radii / (radii[:, None] + radii + 1e-9)
    for _ in range(SPACING_ROUNDS):
        apart = points[:, None] - points
        distance = np.abs(apart) + 1e-9
        points = points + 0.7 * (apart * (weights * (wanted / distance - 1).clip(0))).sum(axis=1)
    return points
