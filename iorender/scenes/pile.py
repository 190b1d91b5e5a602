"""Things rain down, bounce off the artwork and heap up, until it shrugs them off and they drain away."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from iorender.artwork.figure import Figure
from iorender.artwork.sprite import Sprite
from iorender.config.values import AnyCase, Table
from iorender.core.clock import eased
from iorender.core.colour import Colour, parse_colour
from iorender.core.cues import Cue
from iorender.core.frame import Floats
from iorender.core.nodes import Group, Node, Path, placing
from iorender.core.paths import ellipse
from iorender.layout.fill import smallness
from iorender.layout.palette import Palette
from iorender.physics.heap import Obstacle, Rain, heap
from iorender.physics.springs import TICK_RATE
from iorender.scenes.doodle import Doodle, Scenery
from iorender.scenes.figures.pieces import TURN, Y, at_time, settled
from iorender.scenes.outline import polygons
from iorender.scenes.props import party, things
from iorender.scenes.props.festive import festive_colours, toned
from iorender.scenes.props.land import Land
from iorender.scenes.scene import State

# In seconds: one round, when the downpour starts and ends, and when the floor opens. A lone thing falls first.
LENGTH, RAIN, OPENS = 5.2, (0.5, 2.9), 4.15
# About how long a thing takes to fall past the artwork.
FALL = 0.6
# The simulation's length for `Land.unit`, in which a thing's usual radius and its margin from the ink are given.
UNIT, RADIUS, MARGIN = 540, 26, 3
MOST_THINGS = 160
# A move too slight to draw, in those units and in radians.
TREMOR = 0.7, 0.7, 0.04
# How far the furthest point of any drawing reaches, against its disc.
STAR_TIPS = 1.25
# The room for a heap on the artwork, in radii, and the share of `Land.unit` that stays clear above it.
HEADROOM, TOP_MARGIN = 6.5, 0.012
# How far things in the distance fade towards the page.
HAZE = 0.55
# In RGB distance: a thing this near one of the logo's colours would be taken for part of it.
CAMOUFLAGE = 95
SHAPES: dict[str, tuple[Callable[[Colour], list[Path]], ...]] = {
    "mix": (things.star, things.ball, things.heart),
    "hearts": (things.heart,),
    "stars": (things.star,),
    "balls": (things.ball,),
    "pumpkins": (things.pumpkin,),
}
OWN_COLOURS = {"hearts": ("#f43f6b", "#ff8fa9", "#ff7a66", "#d92662"), "pumpkins": ("#ff8420", "#ffa53d", "#f2681c")}
BLUSH, WINE, LILAC, CREAM, INDIGO = map(parse_colour, ("#ffeef0", "#3d0f2e", "#f5f2ff", "#fff5df", "#1d1c47"))


class PileOptions(Table):
    things: Annotated[Literal["mix", "hearts", "stars", "balls", "pumpkins"], AnyCase] = Field(
        default="mix", description="What rains down."
    )
    amount: float = Field(default=1, ge=0.1, le=2, description="How high the heap gets.")
    size: float = Field(default=1, ge=0.5, le=2, description="How large each thing is.")
    scenery: Scenery = "auto"


class Pile(Doodle):
    Options = PileOptions
    options: PileOptions
    reads = frozenset({"sprite"})
    lead, pause = 0.1, 0.5
    key_poses = (0.3, 0.5, 0.66)

    @classmethod
    def pages(cls, options: PileOptions, palette: Palette) -> Sequence[Colour]:
        if options.things == "hearts":
            return BLUSH, WINE, party.PALE_BLUE
        return *party.tints(palette), LILAC, CREAM, INDIGO, party.PALE_BLUE

    def place(self, scale: float) -> Figure:
        # Where things cannot come from beyond the canvas, they need room to appear above the artwork and pass it.
        reach = np.array([0.18, 0.36, 0.18, 0.12] if self.is_open else [0.24, 0.32, 0.24, 0.2])
        return self.place_with(lambda extent: reach * math.sqrt(extent.prod()), scale)

    def scenery(self, land: Land) -> Sequence[Path]:
        if self.stage.filtered:
            return []
        kind = "balls" if self.stage.sprite else self.options.things
        outline = {"hearts": things.HEART, "stars": things.star_outline()}.get(kind, ellipse((0, 0), 0.9))
        drawings = [] if self.stage.sprite or not land.fills else self._shapes(HAZE * (0.4 if land.page.dark else 1))
        return [
            *party.nested(land, outline),
            *(party.strewn(land, drawings, size=0.02) if drawings else ()),
            *party.floor(land),
        ]

    def move(self) -> Floats:
        random, scale = np.random.default_rng(self.stage.seed), max(self.land.unit, 1) / UNIT
        width, height = np.array(self.stage.size) / scale
        rain, ticks = self._rain(width, height, scale, random), round(LENGTH * TICK_RATE)
        obstacles = [
            Obstacle(piece.centre / scale, [(each - piece.centre) / scale for each in polygons(piece, 1.2 * scale)])
            for piece in self.pieces
        ]
        # Within a box the floor is a bowl, so that the heap has no straight sides.
        across, inset = np.linspace(-1, 1, 2 if self.is_open else 13), 0 if self.is_open else 6 / scale
        bowl = 0 if self.is_open else min(0.3 * height, 0.2 * width) * np.abs(across) ** 2.5
        floor = np.stack(
            [width / 2 + across * max(width / 2 - inset, RADIUS), 0 * across + height - inset - bowl], axis=1
        )
        shrug = min(16, 0.16 * self.figure.whole.extent[1] / scale) * self.calm.energy
        opens = round(OPENS * TICK_RATE)
        discs, dips = heap(rain, obstacles, floor, MARGIN, shrug, opens, ticks)

        self._discs, self._radii = _steadied(discs) * (scale, scale, 1), rain.radii * scale
        clock = np.arange(ticks + 1)[:, None]
        # Each swells into view. It dwindles as it drains, as a whole heap rushing past would flash.
        is_high = self._discs[opens, :, Y] < self.figure.whole.centre[1]
        gone = opens + np.where(is_high, 24, 38) + random.uniform(0, 20, len(rain.radii))
        self._shown = eased((clock - np.array(rain.ticks)) / 7) * eased((gone - clock) / 22)
        kinds = self._drawings()
        self._things = [kinds[at % len(kinds)] for at in random.permutation(len(rain.radii)).tolist()]
        paths = [path for kind in kinds for path in kind if isinstance(path, Path)]
        self.exact_colours = (*self.exact_colours, *dict.fromkeys(colour for path in paths for colour in path.colours))
        self._add_sounds(discs)
        poses = self.resting(LENGTH)
        poses[..., Y] = dips * scale
        return settled(poses)

    def props(self, state: State) -> tuple[Sequence[Node], Sequence[Node]]:
        discs = at_time(self._discs, float(state[0]))
        radii = self._radii * at_time(self._shown, float(state[0]))
        radii *= self.inside(discs[:, :TURN], radii * (1 if self.is_open else STAR_TIPS))
        # Things swell as they come in at the top, so none that comes to rest there is cropped.
        radii = np.minimum(radii, (discs[:, Y] - TOP_MARGIN * self.land.unit) / STAR_TIPS)
        nodes = [
            Group(
                self._things[index], placing(radii[index], discs[index, :TURN], discs[index, TURN]), id=f"thing {index}"
            )
            for index in np.flatnonzero(radii > 0.3).tolist()
        ]
        return [Group(nodes, id="things")], []

    def points(self, time: float) -> Floats:
        return np.vstack([super().points(time), at_time(self._discs, time)[:, :TURN]])

    def _rain(self, width: float, height: float, scale: float, random: np.random.Generator) -> Rain:
        """Most things meet the artwork. Others drop from just under it, to fill the floor that it shelters."""
        options, whole = self.options, self.figure.whole
        radius = RADIUS * options.size * (1 + 0.7 * smallness(self.stage.size)) * (0.72 if self.is_hairline else 1)
        # Things are smaller where two layers of them would not fit above the artwork.
        radius *= float(np.clip(whole.low[1] / scale / (HEADROOM * radius / options.size), 0.82, 1))
        (wide, tall), under = whole.extent / scale, min(height - whole.high[1] / scale, 0.55 * UNIT)
        # Things jam in a gap that is narrower than about two of them.
        beside = (width - wide) * (width - wide > 7 * radius)
        floor = max(0, under - 1.5 * radius) * (0.75 if self.is_open else 0.45)
        sheltered = (width - beside) * (wide > 1.3 * tall or not beside) * (under > 3 * radius)
        areas = floor * sheltered, beside * (floor + 0.55 * tall * self.is_open) + 3.3 * radius * wide
        share = options.amount * self.calm.energy * (0.65 if self.is_hairline else 1) / (4.1 * radius**2)
        below, above = (int(min(area * share, MOST_THINGS / 2)) for area in areas)
        above = max(above, round(9 * options.amount * self.calm.energy), 3)
        radii = np.concatenate(
            [random.uniform(0.65, 1.05, below), random.permutation(np.linspace(0.82, 1.14, above) ** 2)]
        )
        radii *= radius
        # Steps of the golden ratio keep each thing clear of the one before.
        across = (np.arange(below + above) * 0.618034 + random.random()) % 1
        across[:below] = 0.5 + (across[:below] - 0.5) * sheltered / width
        across[below] = 0.5 + random.uniform(0.05, 0.2) * wide / width
        starts = np.stack(
            [radii + across * (width - 2 * radii).clip(0), radii * (-1.2 if self.is_open else 0.6)], axis=1
        )
        starts[:below, 1] = whole.high[1] / scale + radii[:below] + 2 * MARGIN
        times = np.concatenate([np.linspace(RAIN[0] + FALL, RAIN[1], below), [0], np.linspace(*RAIN, above - 1)])
        return Rain(starts, radii, np.rint(times * TICK_RATE).astype(int).tolist(), random.normal(0, 5, below + above))

    def _drawings(self) -> Sequence[Sequence[Node]]:
        """Return each kind of thing, about 1 in radius."""
        if self.stage.sprite is None:
            return self._shapes(0)
        largest = float(self._radii.max())
        sprite = Sprite(self.stage.sprite, 1.8 * largest, festive_colours(self.stage)[0])
        return [[Group([sprite.node], placing(1 / largest, (0, 0)))]]

    def _shapes(self, haze: float) -> list[list[Path]]:
        """Return the built-in things in each colour. `haze` fades them towards the page."""
        stage, kind = self.stage, self.options.things
        own = [parse_colour(text) for text in OWN_COLOURS.get(kind, ())]
        colours = stage.colours or [self._unlike_artwork(colour) for colour in own] or self.other_hues
        if stage.background.alpha == 255:
            colours = [colour.mixed(stage.background, haze) for colour in colours]
        # Hearts and stars do not fill their discs, so they are drawn a little larger, and nest.
        return [[path.placed(1.08, (0, 0)) for path in shape(colour)] for colour in colours for shape in SHAPES[kind]]

    def _unlike_artwork(self, colour: Colour) -> Colour:
        """Return the colour, made paler if the artwork has one like it."""
        for paler in (toned(colour, step * 0.04) for step in range(4)):
            if all(math.dist(paler[:3], own[:3]) > CAMOUFLAGE for own in self.artwork_colours):
                break
        return paler

    def _add_sounds(self, discs: Floats) -> None:
        """Each thing knocks as it first lands, though no two at once."""
        slowing = -np.diff(discs[: round(OPENS * TICK_RATE), :, Y], 2, axis=0)
        landings = {
            int(tick) // 4: (int(tick), index) for index, tick in enumerate((slowing > 1.5).argmax(axis=0)) if tick
        }
        for tick, index in landings.values():
            pitch = (0, 2, 4, 7, 9)[index % 5]
            self.round_cues.append(
                Cue((tick + 1) / TICK_RATE, "pop", 0.4, pitch, self.pan(self._discs[tick, index, 0]))
            )
        self.round_cues.append(Cue(OPENS, "whoosh", 0.8, -4))


def _steadied(discs: Floats) -> Floats:
    """Return the discs held still until they have moved enough to see. A trembling heap costs a GIF many bytes."""
    held = discs.copy()
    for before, now in pairwise(held):
        is_still = (np.abs(now - before) < TREMOR).all(axis=1)
        now[is_still] = before[is_still]
    return held
