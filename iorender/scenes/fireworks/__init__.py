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
from iorender.core.colour import Colour, parse_colour
from iorender.core.cues import Cue
from iorender.core.errors import InputError, Problem
from iorender.core.frame import Floats, Frame
from iorender.core.masks import nearest as nearest_pixel
from iorender.core.nodes import ARTWORK, PROP, Group, Image, Node, Path, Transform
from iorender.core.oklab import from_oklab, to_oklab
from iorender.core.palette import choose_palette, nearest, pack, unpack
from iorender.core.paths import as_rows
from iorender.layout.palette import Palette, with_contrast
from iorender.scenes.figures.dots import dots_of, paired
from iorender.scenes.figures.order import Strength, progress_along
from iorender.scenes.figures.scene import FigureScene
from iorender.scenes.fireworks.backdrop import backdrop_for
from iorender.scenes.fireworks.programme import programme_for
from iorender.scenes.fireworks.setting import AFTERGLOW, Scenery, Setting
from iorender.scenes.fireworks.shells import MIDNIGHT, SHELLS, SPARK_CONTRAST, Shells
from iorender.scenes.fireworks.sparks import Places, Sparks, comets, joined
from iorender.scenes.props.night import sparkle
from iorender.scenes.scene import Stage, State

CITY_NIGHT, BLACKEST = parse_colour("#151a4f"), parse_colour("#08090f")
CHARCOAL, IVORY = parse_colour("#19181d"), parse_colour("#fff9ec")
# How long each thing takes, in seconds. A spark follows its own tail and never doubles back, so it does not flash.
RISE, SPREAD, GLITTER, GATHER_WAVE, GATHER, SHARPEN = 0.6, 1.25, 0.3, 0.4, 0.95, 0.3
# Sparks of a higher rank fly home: of the hero's own shells, and of the others. A swarm of all would flash.
FLYING = 0.88, 0.76
# The share of its width that a spark keeps on its way, and how far that way bows against its length.
SLIMMED, BOW = 0.7, 0.3
# How solid the hero is as glitter.
GLITTERING = 0.68


class FireworksOptions(Table):
    shells: int = Field(default=4, ge=1, le=len(SHELLS), description="How many shells or fountains go up.")
    strength: Strength = Field(default=1, description="How large they are, as far as there is room.")
    scenery: Annotated[Scenery, AnyCase] = Field(default="stars", description="What stands in the sky.")


class Fireworks(FigureScene):
    """The hero is the number if there is one, and else the artwork. The last bursts hang in the resting picture."""

    Options = FireworksOptions
    reads = frozenset({"number"})
    has_scenery = paints_pixels = reverses = scatters = breaks_artwork = True
    lead, pause = 0.25, 0.6
    options: FireworksOptions

    @classmethod
    def pages(cls, options: FireworksOptions, palette: Palette) -> Sequence[Colour]:
        if options.scenery == "laurels":
            if not palette.brand:
                return CHARCOAL, BLACKEST, IVORY
            # Deepened, reds and yellows are brown, so they get wine.
            degrees = math.degrees(cmath.phase(to_oklab(palette.brand[0])[1]))
            degrees = -15 if 0 < degrees < 125 else degrees
            return from_oklab(0.235, cmath.rect(0.06, math.radians(degrees))), BLACKEST, IVORY
        return CITY_NIGHT if options.scenery == "city" else MIDNIGHT, BLACKEST, AFTERGLOW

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
        self.programme = programme = programme_for(None if stage.stepped else stage.seconds)
        if stage.seconds:
            # The last bursts open round the finished hero, so it needs no more rest than there is time for.
            self.pause = float(np.clip(float(stage.seconds) - programme.length - self.lead, 0.01, self.pause))
        has_fountains = self.options.scenery == "laurels"
        if programme.hero_at and has_fountains:
            # A number between laurels stays to be read.
            self.programme = programme = programme.without_hero_burst()
        shells = Shells(setting, programme, self.options.strength * (0.5 + 0.5 * self.calm.energy), self._random)
        self.palette, self._glitter = list(shells.palette), shells.glitter
        count = min(self.options.shells, programme.most_shells)
        rising = shells.fountains(count) if has_fountains else shells.rising(max(count, 1))
        own = shells.own() if programme.hero_at else []
        self._aim(joined([*own, *rising]), sum(len(each.times) for each in own))
        hanging = shells.hanging(programme.length - SPREAD)
        self.hanging = joined(hanging) if hanging else None
        launched = [*rising[: count * (not has_fountains)], *hanging * bool(programme.burn_out)]
        self.rockets = joined([Sparks._make(column[:1] for column in each) for each in launched]) if launched else None

        signature = setting.signature
        self.exact_colours = [*self.figure.exact_colours, *(signature.exact_colours if signature else ())]
        self.bounds = stage.canvas if setting.fills_canvas else stage.size.box
        scenery = [Group(backdrop, id="scenery")] if (backdrop := backdrop_for(setting)) else []
        self.underlay, self._behind = ([], scenery) if stage.filtered else (scenery, [])
        self._in_front = [replace(signature.node, id=f"{PROP}signature")] if signature else []
        self._resting_bursts = Group([*self._laurels(programme.length), *self._hanging(programme.length)], id="sparks")
        return programme.length

    def _aim(self, sparks: Sparks, own: int) -> None:
        """Give every spark a home in the hero. The first `own` are the hero's, and start from theirs."""
        self.sparks, picture, count = sparks, self.figure.picture, len(sparks.times)
        dots, ends = dots_of(self.figure.whole, self.stage.background, count), as_rows(sparks.at(np.ones(count)))
        parts = (part for part in np.split(np.arange(count), [own]) if len(part))
        order = np.concatenate([part[paired(ends[part], dots.centres[part], self._random)] for part in parts])
        homes = dots.centres[order]
        self.homes, self.is_own = homes @ (1, 1j), np.arange(count) < own
        self.dot_radius = max(float(dots.radii[0]), 0.007 * self.setting.unit, 0.6)
        self.flies = sparks.ranks > np.where(self.is_own, *FLYING)
        jitter = np.array([self._random.random() for _ in homes])
        self.waits = 0.45 * progress_along(homes, "right") + 0.55 * jitter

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
        if not (0 < time < self.length and self.stage.motion > 0):
            return [*self._behind, self._resting_bursts, self.figure.node, *self._in_front]
        solid, trail, widths, colours = self._gathering(time)
        # Only the hero's own sparks pass in front of it.
        behind, in_front = (comets(trail, widths * own, colours, self.palette) for own in (~self.is_own, self.is_own))
        sky = Group([*self._laurels(time), *self._hanging(time), *self._rockets(time), *behind], id="sparks")
        is_whole = solid.min() == 1 and not in_front
        hero = self.figure.node if is_whole else Group([*self._hero(solid), *in_front], id=ARTWORK)
        return [*self._behind, sky, hero, *self._in_front, *self._glints(time)]

    def moving(self, time: float) -> Sequence[Node]:
        return [node for node in self.draw(np.array([time])) if node.id == ARTWORK]

    def _gathering(self, time: float) -> tuple[Floats, list[Places], Floats, np.ndarray]:
        """Return how solid the hero is at each spark's home, and the sparks' trails, widths and colours."""
        sparks, is_own, programme = self.sparks, self.is_own, self.programme
        if not programme.most_shells:
            return np.ones(len(is_own)), [self.homes] * 3, np.zeros(len(is_own)), sparks.colours
        age, gathering = time - sparks.times, time - programme.gather_at
        homing = (gathering - GATHER_WAVE * self.waits) / GATHER
        left = np.where(self.flies, 1, 1 - eased((gathering + 0.15) / 0.4 - 0.6 * sparks.ranks))
        spread, tails = _spread(age), sparks.tails * (1 - eased(2.5 * homing)) * left
        trail = []
        for behind in (0, 0.5, 1):
            place = sparks.at(spread * (1 - tails * behind))
            place += is_own * (self.homes - sparks.centres) * (1 - spread * (1 - 0.3 * behind * (1 - spread))) ** 2
            near = eased(homing * (1 + 0.2 * behind) - 0.3 * behind) * self.flies
            way = self.homes - place
            # They arch, as thrown things do.
            headroom = np.minimum(place.imag, self.homes.imag) - self.setting.low[1]
            arch = np.minimum(BOW * np.abs(way.real), headroom).clip(0)
            trail.append(place + way * near - 2j * arch * near * (1 - near))
        # A hero that does not burst turns to glitter only as the sparks set out for it.
        loose_at = programme.hero_at or programme.gather_at + 0.25
        loosened = eased((time - loose_at + 0.1 * self.waits) / GLITTER + 1)
        melted = eased((homing - 0.75) * GATHER / SHARPEN)
        kindled = eased(np.array((gathering - 0.05) / 0.35)) if programme.hero_at else 1
        as_dot = is_own * (1 - eased(age / 0.5))
        lit = np.where(is_own, eased(1.5 * loosened), age > 0) * (1 - eased(3 * homing - 1.9)) * left
        burning = sparks.widths * (0.2 + 0.8 * spread**1.5) * (1 - (1 - SLIMMED) * eased(3 * homing))
        widths = (burning + (self.dot_radius - burning) * as_dot) * lit
        is_glitter = is_own & (age < 0.2 + 0.15 * self.waits)
        solid = np.maximum(np.maximum(1 - loosened, melted), GLITTERING * kindled)
        return solid, trail, widths, np.where(is_glitter, self.home_colours, sparks.colours)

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
        if time < (burn_out := self.programme.burn_out):
            left = 1 - eased(1.6 * time / burn_out - 0.6 * sparks.ranks)
            spread, tails, widths = np.ones_like(left), sparks.tails * left, sparks.widths * left
        else:
            spread, tails = (
                _spread(time - sparks.times if burn_out else np.full(len(sparks.times), SPREAD)),
                sparks.tails,
            )
            widths = sparks.widths * spread**1.4
        trail = [sparks.at(spread * (1 - tails * behind)) for behind in (0, 0.5, 1)]
        return comets(trail, widths, sparks.colours, self.palette)

    def _laurels(self, time: float) -> list[Path]:
        """Return the laurels, which fold away leaf by leaf to clear the sky, and sprout again round the new hero."""
        programme, paths = self.programme, []
        regrown = (time - programme.gather_at - GATHER / 2) / GATHER
        grown = max(1 - time / (programme.shells_at[0] + 0.4), regrown) if programme.most_shells else 1
        for stem, *leaves in self.setting.laurels if grown > 0.3 else ():
            sizes = eased(3.6 * grown - 0.7 - 1.9 * np.linspace(0, 1, len(leaves)))
            paths.append(
                replace(stem, chain=stem.chain[: 1 + 3 * round(len(stem.chain) // 3 * min(1, 1.7 * grown - 0.3))])
            )
            for leaf, size in zip(leaves, sizes.tolist(), strict=True):
                paths.append(leaf.transformed(Transform.scale(size).about(*leaf.chain[0])))
        return paths

    def _rockets(self, time: float) -> list[Path]:
        if (rockets := self.rockets) is None:
            return []
        middle, tops = self.figure.whole.centre[0], rockets.centres
        risen = (time - rockets.times) / np.minimum(RISE, rockets.times) + 1
        pads = tops.real + 0.1 * (middle - tops.real) + 1j * (self.setting.ground - 0.02 * self.setting.unit)
        trail = []
        for behind in (0, 0.16, 0.32):
            share = (risen - behind).clip(0, 1)
            trail.append(pads + (tops - pads).real * share + 1j * (tops - pads).imag * share * (2 - share))
        widths = max(0.8, 0.009 * self.setting.unit) * eased(4 * risen) * (1 - eased(6 * (risen - 1)))
        # One would seem to pierce the hero as it rose behind it.
        whole = self.figure.whole
        widths *= np.abs((pads + tops).real / 2 - middle) > whole.extent[0] / 2 + 0.03 * self.setting.unit
        return comets(trail, widths, rockets.colours, self.palette)

    def _glints(self, time: float) -> list[Node]:
        """Return the stars that twinkle on the hero as it turns solid."""
        start = min(self.programme.gather_at + GATHER + SHARPEN, self.length - 0.9)
        spots = np.argsort(self.homes.real)[(np.array([0.08, 0.5, 0.93]) * len(self.homes)).astype(int)]
        places, (low, high) = as_rows(self.homes[spots]), (self.setting.low, self.setting.high)
        sizes = np.sin(np.pi * ((time - start - np.array([0, 0.1, 0.2])) / 0.7).clip(0, 1)) ** 2
        radii = sizes * np.minimum(places - low, high - places).min(axis=1).clip(0, 0.075 * self.setting.unit)
        stars = [sparkle(place, radius) for place, radius in zip(places, radii.tolist(), strict=True) if radius > 0.3]
        return [Group([Path.of(stars, self._glitter)], id="glints")] if stars else []

    def key_times(self) -> Sequence[float]:
        """Return three moments at which the hero is whole."""
        programme = self.programme
        return 1.1, programme.hero_at - 0.45 if programme.hero_at else programme.gather_at - 0.25, self.length - 0.7

    def points(self, time: float) -> Floats:
        """Return the head of each spark. One that is not alight is at its home."""
        _, trail, widths, _ = self._gathering(time)
        return as_rows(np.where(widths > 0, trail[0], self.homes))

    def sounds(self) -> list[Cue]:
        programme, cues = self.programme, []
        starts = self.rockets or Sparks._make(column[:0] for column in self.sparks)
        for at, (time, x) in enumerate(zip(starts.times.tolist(), starts.centres.real.tolist(), strict=True)):
            cues.append(Cue(max(0, time - RISE), "whoosh", 0.3, 7 + at % 3, self.pan(x)))
            cues.append(Cue(time, "thud", 0.6, at % 3 * 2, self.pan(x)))
        if not programme.most_shells:
            return [*cues, Cue(0.1, "chime")]
        crackle = np.linspace(programme.shells_at[1], programme.gather_at + 0.3, 9).tolist()
        return [
            *cues,
            Cue(programme.hero_at, "thud", 1, -4) if programme.hero_at else Cue(programme.shells_at[0], "whoosh"),
            *(Cue(time, "scratch", 0.16, at * 5 % 9, at % 3 / 2 - 0.5) for at, time in enumerate(crackle)),
            Cue(programme.gather_at + 0.2, "whoosh", 0.6),
            Cue(programme.gather_at + GATHER + SHARPEN, "chime"),
        ]


def _spread(age: Floats) -> Floats:
    """Return how far sparks of this age have spread. The air slows them to a stop."""
    return np.asarray(1 - (1 - (age / SPREAD).clip(0, 1)) ** 3)
