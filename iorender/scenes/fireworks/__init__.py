"""Shells burst round the hero, and so does the hero itself. All their sparks then gather into it again."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Annotated

import numpy as np
from pydantic import Field

from iorender.artwork.figure import Figure
from iorender.config.values import AnyCase, Table
from iorender.core.clock import eased
from iorender.core.colour import WHITE, Colour, parse_colour
from iorender.core.cues import Cue
from iorender.core.errors import InputError, Problem
from iorender.core.frame import Floats, Frame
from iorender.core.masks import nearest as nearest_pixel
from iorender.core.nodes import ARTWORK, PROP, Group, Image, Node, Path, Transform
from iorender.core.oklab import from_oklab, to_oklab
from iorender.core.palette import choose_palette, nearest, pack, unpack
from iorender.layout.palette import Palette, with_contrast
from iorender.scenes.figures.dots import dots_of, paired
from iorender.scenes.figures.order import Strength, progress_along
from iorender.scenes.figures.scene import FigureScene
from iorender.scenes.fireworks.setting import PALE, Scenery, Setting
from iorender.scenes.fireworks.sparks import Places, Sparks, comets, joined, shell
from iorender.scenes.props.festive import GOLD, degrees_between, festive_colours, toned
from iorender.scenes.props.night import sparkle
from iorender.scenes.scene import Stage, State

MIDNIGHT, CITY_NIGHT, BLACKEST = map(parse_colour, ("#0d1030", "#151a4f", "#08090f"))
DAWN, IVORY = parse_colour("#f6eefc"), parse_colour("#fff9ec")
# In seconds: when the first and last shells burst, the hero does, the sparks start to gather, and it is all over.
FIRST_AT, LAST_AT, HERO_AT, GATHER_AT, LENGTH = 0.6, 1.3, 1.85, 2.85, 5.6
# How long each thing takes. A spark follows its own tail and never doubles back, which keeps it from flashing.
RISE, SPREAD, GLITTER, GATHER_WAVE, GATHER, SHARPEN = 0.6, 1.25, 0.35, 0.4, 1.35, 0.35
# Where shells burst, in turn: along the sky's longer side and across it, and their radius against its shorter side.
SHELLS = (
    *[(0.12, 0.3, 0.31), (0.88, 0.26, 0.28), (0.9, 0.8, 0.18), (0.1, 0.82, 0.17)],
    *[(0.34, 0.1, 0.16), (0.66, 0.1, 0.16), (0.3, 0.8, 0.16), (0.7, 0.8, 0.16)],
)
# Against the page: of a spark in the hero's colours, and of any spark on a pale page.
SPARK_CONTRAST, BY_DAY_CONTRAST = 3, 2.1
# Sparks beyond this share of the radius fly home: of the hero's own shell, and of the others.
FLYING = 0.35, 0.5
# The share of its width that a spark keeps on its way.
SLIMMED = 0.66


class FireworksOptions(Table):
    shells: int = Field(default=4, ge=1, le=len(SHELLS), description="How many shells burst before the hero does.")
    strength: Strength = Field(default=1, description="How large they are, as far as there is room.")
    scenery: Annotated[Scenery, AnyCase] = Field(default="stars", description="What stands in the sky.")


class Fireworks(FigureScene):
    """The hero is the number if there is one, and else the artwork. The last bursts hang in the resting picture."""

    Options = FireworksOptions
    reads = frozenset({"number"})
    has_scenery = paints_pixels = reverses = scatters = breaks_artwork = True
    lead, pause = 0.25, 0.7
    # The hero is whole in each.
    key_poses = (0.19, 0.26, 0.89)
    options: FireworksOptions

    @classmethod
    def pages(cls, options: FireworksOptions, palette: Palette) -> Sequence[Colour]:
        if options.scenery == "laurels":
            hue = to_oklab(palette.colours(["deep"])[-1])[1]
            # Deepened, reds and yellows are brown, so they get wine. A grey logo gets green.
            degrees = math.degrees(cmath.phase(hue)) if abs(hue) > 0.008 else 175
            degrees = -15 if 0 < degrees < 125 else degrees
            return from_oklab(0.235, cmath.rect(0.06, math.radians(degrees))), BLACKEST, IVORY
        return CITY_NIGHT if options.scenery == "city" else MIDNIGHT, BLACKEST, DAWN

    @classmethod
    def validate(cls, stage: Stage, options: FireworksOptions) -> list[Problem]:
        if not stage.number:
            return []
        from iorender.artwork.text.font import load_font

        try:
            load_font(stage.font).require(stage.number)
        except InputError as error:
            return [Problem("number", str(error))]
        return []

    def place(self, scale: float) -> Figure:
        self.setting = Setting(self.stage, self.options.scenery, scale)
        if self.options.scenery == "laurels" and not self.stage.number:
            self.notices = ["the laurels have no figure between them; --number TEXT gives yours, and the logo signs it"]
        return self.setting.hero

    def choreograph(self) -> float:
        stage, setting, self._random = self.stage, self.setting, Random(f"{self.stage.seed}/fireworks")
        hues = festive_colours(stage)
        if self.options.scenery == "laurels" and not stage.colours:
            hues = [setting.gold, *[hue for hue in hues if degrees_between(hue, GOLD) > 30][:2]]
        if stage.background.luminance > PALE and not stage.colours:
            hues = [with_contrast(hue, stage.background, BY_DAY_CONTRAST) for hue in hues]
        inner = [toned(hue, 0.1 if stage.background.dark else -0.07) for hue in hues]
        self.palette = [*hues, *inner, setting.gold.mixed(WHITE, 0.75) if stage.background.dark else setting.gold]
        self._hues, self._density = len(hues), float(np.interp(setting.unit, [90, 450], [0.35, 1]))
        rising, own = self._rising_shells(), self._own_shells()
        self._aim(joined(rising), joined(own))
        count = max(1, len(setting.bursts) - 1)
        hanging = [
            self._shell(
                complex(x, y),
                radius,
                round(36 + 110 * radius / setting.unit),
                LENGTH - SPREAD + 0.35 * (at / count - 1),
                at + 1,
            )
            for at, (x, y, radius) in enumerate(setting.bursts.tolist())
        ]
        self.hanging = joined(hanging) if hanging else None
        self.rockets = joined([Sparks._make(column[:1] for column in each) for each in (*rising, *hanging)])

        signature = setting.signature
        self.exact_colours = [*self.figure.exact_colours, *(signature.exact_colours if signature else ())]
        self.bounds = stage.canvas if setting.fills_canvas else stage.size.box
        self._behind = [Group(setting.backdrop, id="scenery")] * bool(setting.backdrop)
        self._in_front = [replace(signature.node, id=f"{PROP}signature")] if signature else []
        self._resting_bursts = Group([*self._laurels(LENGTH), *self._hanging(LENGTH)], id="sparks")
        return LENGTH

    def _shell(self, centre: complex, radius: float, count: int, time: float, turn: int) -> Sparks:
        """Return a shell that is moved, and if need be shrunk, to lie within the sky."""
        # The first colour is kept for the hero's own burst, as others of that colour would hide its edge.
        hue = turn and min(1 + (turn - 1) % max(1, self._hues - 1), self._hues - 1)
        low, high = self.setting.low, self.setting.high
        radius = min(radius, float((high - low).min()) / 2)
        centre = complex(*np.clip((centre.real, centre.imag), low + radius, high - radius))
        colours = hue, self._hues + hue, 2 * self._hues
        return shell(centre, radius, round(count * self._density), time, colours, self._random)

    def _rising_shells(self) -> list[Sparks]:
        sky, size = self.setting.high - self.setting.low, self.options.strength * (0.5 + 0.5 * self.calm.energy)
        taken: list[tuple[float, float, float]] = []
        shells, times = [], np.linspace(FIRST_AT, LAST_AT, self.options.shells).tolist()
        for turn, (time, (along, across, radius)) in enumerate(zip(times, SHELLS, strict=False)):
            place = np.array([along, across] if sky[0] >= sky[1] else [across, along])
            place += [self._random.uniform(-0.03, 0.03) for _ in place]
            radius *= size * min(sky.min() * 1.5, np.sqrt(sky.prod()) * 0.75)
            taken.append(self.setting.clear_of_hero(self.setting.low + sky * place, radius, taken))
            x, y, radius = taken[-1]
            shells.append(self._shell(complex(x, y), radius, 66, time, turn + 1))
        return shells

    def _own_shells(self) -> list[Sparks]:
        """Return those that the hero bursts into: one, or a row of them for a long one."""
        whole, sky = self.figure.whole, self.setting.high - self.setting.low
        count = int(np.clip(whole.extent[0] / max(0.75 * sky.min(), 1.2 * whole.extent[1]) + 0.5, 1, 3))
        radius = np.clip(0.6 * whole.extent[0] / count, 0.41 * sky.min() / count**0.4, sky.min() / 2) * min(
            1.2, self.options.strength
        )
        if (signature := self.setting.signature) and signature.whole.low[1] > whole.high[1]:
            radius = min(radius, signature.whole.low[1] - whole.centre[1])
        xs = whole.centre[0] + ((np.arange(count) + 0.5) / count - 0.5) * whole.extent[0]
        return [
            self._shell(complex(x, whole.centre[1]), radius, (130 + 45 * count) // count, HERO_AT, 0)
            for x in xs.tolist()
        ]

    def _aim(self, rising: Sparks, own: Sparks) -> None:
        """Give every spark a home in the hero. The hero's own sparks start from theirs."""
        self.sparks = sparks = joined([own, rising])
        count, picture = len(own.times), self.figure.picture
        dots, ends = (
            dots_of(self.figure.whole, self.stage.background, len(sparks.times)),
            _rows(sparks.at(np.ones(len(sparks.times)))),
        )
        parts = slice(count), slice(count, None)
        order = np.concatenate(
            [(part.start or 0) + paired(ends[part], dots.centres[part], self._random) for part in parts]
        )
        homes = dots.centres[order]
        self.homes, self.is_own = homes @ (1, 1j), np.arange(len(homes)) < count
        self.dot_radius = max(float(dots.radii[0]), 0.007 * self.setting.unit, 0.6)
        # Only the outer sparks fly home. The others burn out and kindle again there, as a swarm would flash.
        self.flies = np.abs(sparks.reaches) > np.where(self.is_own, FLYING[0], FLYING[1]) * sparks.radii
        jitter = np.array([self._random.random() for _ in homes])
        self.waits = 0.8 * progress_along(homes, "right") + 0.2 * jitter

        seen = pack([dots.colours[at]._replace(alpha=255) for at in order.tolist()])
        inks, page = choose_palette(seen, 8, close_enough=12), self.stage.background
        self.home_colours = len(self.palette) + nearest(seen, inks)
        self.palette += [with_contrast(ink, page, SPARK_CONTRAST) if page.alpha else ink for ink in unpack(inks)]

        # Each pixel of the hero belongs to the nearest home, and shows when that spark has melted into it.
        owners = np.full(np.maximum(picture.patch.shape[:2], 1), -1)
        columns, rows = (homes - picture.origin).astype(int).clip(0, np.array(owners.shape[::-1]) - 1).T
        owners[rows, columns] = np.arange(len(homes))
        distances, closest = nearest_pixel(owners >= 0)
        height, width = picture.patch.shape[:2]
        self._distances, self._owners = distances[:height, :width], owners.ravel()[closest][:height, :width]
        self._covers, inked = np.ones(len(homes)), picture.patch[..., 3] > 0
        np.maximum.at(self._covers, self._owners[inked], self._distances[inked] + 1)

    def draw(self, state: State) -> Sequence[Node]:
        time = float(state[0])
        if not (0 < time < LENGTH and self.stage.motion > 0):
            return [*self._behind, self._resting_bursts, self.figure.node, *self._in_front]
        solid, trail, widths, colours = self._gathering(time)
        # Until the hero has burst, the other shells' sparks pass behind it.
        is_front = self.is_own | (time > GATHER_AT)
        behind, in_front = (comets(trail, widths * shown, colours, self.palette) for shown in (~is_front, is_front))
        sky = Group([*self._laurels(time), *self._hanging(time), *self._rockets(time), *behind], id="sparks")
        hero = self.figure.node if solid.min() == 1 else Group([*self._hero(solid), *in_front], id=ARTWORK)
        return [*self._behind, sky, hero, *self._in_front, *self._glints(time)]

    def moving(self, time: float) -> Sequence[Node]:
        return [node for node in self.draw(np.array([time])) if node.id == ARTWORK]

    def _gathering(self, time: float) -> tuple[Floats, list[Places], Floats, np.ndarray]:
        """Return how solid the hero is at each spark's home, and the sparks' trails, widths and colours."""
        sparks, is_own = self.sparks, self.is_own
        age, homing = time - sparks.times, (time - GATHER_AT - GATHER_WAVE * self.waits) / GATHER
        spread, tails = _spread(age), sparks.tails * (1 - eased(3 * homing))
        trail = []
        for behind in (0, 0.5, 1):
            share, near = spread * (1 - tails * behind), eased(homing - 0.15 * behind * (1 - eased(homing)))
            near = np.where(self.flies, near, homing > 0.5)
            place = sparks.at(share)
            place += (
                is_own * (self.homes - sparks.at(0 * share)) * (1 - spread * (1 - 0.3 * behind * (1 - spread))) ** 2
            )
            # Across sooner than down, so that they come home on curves.
            way = self.homes - place
            trail.append(place + way.real * (1 - (1 - near) ** 1.4) + 1j * way.imag * near**1.4)
        loosened = eased((time - HERO_AT + 0.1 * self.waits) / GLITTER + 1)
        melted = eased((homing - 1) * GATHER / SHARPEN)
        as_dot = np.maximum(eased(2.5 * homing - 1.4), is_own * (1 - eased(age / 0.5)))
        lit = np.where(is_own, eased(1.5 * loosened), age > 0) * (1 - melted**2)
        burning = sparks.widths * (0.2 + 0.8 * spread**1.5) * (1 - (1 - SLIMMED * self.flies) * eased(3 * homing))
        widths = (burning + (self.dot_radius - burning) * as_dot) * lit
        colours = np.where(
            (homing > 0.6) | (is_own & (age < 0.2 + 0.15 * self.waits)), self.home_colours, sparks.colours
        )
        return np.maximum(1 - loosened, melted), trail, widths, colours

    def _hero(self, solid: Floats) -> list[Node]:
        if not solid.any():
            return []
        picture, radii = self.figure.picture, ((self._covers + 0.5) * solid).astype(np.float32)
        cover = (radii.take(self._owners) - self._distances).clip(0, 1)
        return [Image(Frame(picture.size, picture.origin, (picture.patch * cover[..., None]).astype(np.uint8)))]

    def _hanging(self, time: float) -> list[Path]:
        """Return the bursts of the resting picture, which burn out at the start and open again at the end."""
        if (sparks := self.hanging) is None:
            return []
        if time < LENGTH / 2:
            left = 1 - eased(time / 0.8 - 0.6 * np.abs(sparks.reaches) / sparks.radii)
            spread, tails, widths = np.ones_like(left), sparks.tails * left, sparks.widths * left
        else:
            spread, tails = _spread(time - sparks.times), sparks.tails
            widths = sparks.widths * spread**2
        trail = [sparks.at(spread * (1 - tails * behind)) for behind in (0, 0.5, 1)]
        return comets(trail, widths, sparks.colours, self.palette)

    def _laurels(self, time: float) -> list[Path]:
        """Return the laurels, which fold away leaf by leaf to clear the sky, and sprout again round the new hero."""
        grown, paths = max(1 - time / (FIRST_AT + 0.2), (time - LENGTH) / SPREAD + 1), []
        for stem, *leaves in self.setting.laurels if grown > 0.05 else ():
            sizes = eased(3 * grown - 2 * np.linspace(0, 1, len(leaves)))
            paths.append(replace(stem, chain=stem.chain[: 1 + 3 * round(len(stem.chain) // 3 * min(1, 1.5 * grown))]))
            for leaf, size in zip(leaves, sizes.tolist(), strict=True):
                paths.append(leaf.transformed(Transform.scale(size).about(*leaf.chain[0])))
        return paths

    def _rockets(self, time: float) -> list[Path]:
        rockets, middle = self.rockets, self.figure.whole.centre[0]
        tops, risen = rockets.at(np.zeros(len(rockets.times))), (time - rockets.times) / RISE + 1
        pads = tops.real + 0.18 * (middle - tops.real) + 1j * (self.setting.ground - 0.02 * self.setting.unit)
        trail = []
        for behind in (0, 0.16, 0.32):
            share = (risen - behind).clip(0, 1)
            trail.append(pads + (tops - pads).real * share + 1j * (tops - pads).imag * share * (2 - share))
        widths = max(0.8, 0.009 * self.setting.unit) * eased(4 * risen) * (1 - eased(6 * (risen - 1)))
        return comets(trail, widths, rockets.colours, self.palette)

    def _glints(self, time: float) -> list[Node]:
        """Return the stars that twinkle on the hero as it turns solid."""
        start = GATHER_AT + GATHER + SHARPEN / 2
        spots = np.argsort(self.waits)[(np.array([0.08, 0.5, 0.93]) * len(self.waits)).astype(int)]
        places, (low, high) = _rows(self.homes[spots]), (self.setting.low, self.setting.high)
        sizes = np.sin(np.pi * ((time - start - 1.3 * GATHER_WAVE * self.waits[spots]) / 0.7).clip(0, 1)) ** 2
        radii = sizes * np.minimum(places - low, high - places).min(axis=1).clip(0, 0.075 * self.setting.unit)
        stars = [sparkle(place, radius) for place, radius in zip(places, radii.tolist(), strict=True) if radius > 0.3]
        return [Group([Path.of(stars, self.palette[2 * self._hues])], id="glints")] if stars else []

    def points(self, time: float) -> Floats:
        """Return the head of each spark. One that is not alight is at its home."""
        _, trail, widths, _ = self._gathering(time)
        return _rows(np.where(widths > 0, trail[0], self.homes))

    def sounds(self) -> list[Cue]:
        bursts = list(zip(self.rockets.times.tolist(), map(self.pan, self.rockets.centres.real.tolist()), strict=True))
        crackle = np.linspace(HERO_AT + 0.3, GATHER_AT + 0.3, 9).tolist()
        return [
            *(Cue(time - RISE, "whoosh", 0.3, 7 + at % 3, pan) for at, (time, pan) in enumerate(bursts)),
            *(Cue(time, "thud", 0.6, at % 3 * 2, pan) for at, (time, pan) in enumerate(bursts)),
            Cue(HERO_AT, "thud", 1, -4),
            *(Cue(time, "scratch", 0.16, at * 5 % 9, at % 3 / 2 - 0.5) for at, time in enumerate(crackle)),
            Cue(GATHER_AT + 0.2, "whoosh", 0.6),
            Cue(GATHER_AT + GATHER + SHARPEN, "chime"),
        ]


def _spread(age: Floats) -> Floats:
    """Return how far sparks of this age have spread. The air slows them to a stop."""
    return np.asarray(1 - (1 - (age / SPREAD).clip(0, 1)) ** 3)


def _rows(places: Places) -> Floats:
    return np.stack([places.real, places.imag], axis=1)
