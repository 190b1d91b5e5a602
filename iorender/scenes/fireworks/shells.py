"""The shells and fountains of a display: where each goes, how large it is and in what colours."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice
from random import Random

import numpy as np

from iorender.core.colour import WHITE, parse_colour
from iorender.layout.palette import degrees_between, with_contrast
from iorender.scenes.fireworks.programme import Programme
from iorender.scenes.fireworks.setting import AFTERGLOW, PALE, Setting
from iorender.scenes.fireworks.sparks import Sparks, fountain, shell
from iorender.scenes.props.festive import GOLD, festive_colours, toned

MIDNIGHT = parse_colour("#0d1030")
# Where shells burst, in turn: along the sky's longer side and across it, and their radius against its shorter side.
SHELLS = (
    *[(0.86, 0.24, 0.36), (0.13, 0.36, 0.3), (0.9, 0.72, 0.16), (0.32, 0.1, 0.17)],
    *[(0.08, 0.78, 0.13), (0.64, 0.08, 0.15), (0.3, 0.8, 0.16), (0.7, 0.8, 0.16)],
)
# The shells that a long hero bursts into: across it, down the sky, and their size.
LONG_HEROS_SHELLS = (0, -0.02, 1), (-0.42, 0.12, 0.6), (0.42, 0.07, 0.7)
# Against the page: of a spark in the hero's colours, and of any spark on a pale page.
SPARK_CONTRAST, BY_DAY_CONTRAST = 3, 2.1


class Shells:
    def __init__(self, setting: Setting, programme: Programme, strength: float, random: Random) -> None:
        self._setting, self._programme, self._strength, self._random = setting, programme, strength, random
        self._density = float(np.interp(setting.unit, [90, 450], [0.35, 1]))
        self._choose_colours()

    def _choose_colours(self) -> None:
        """The palette is the hues, a lighter or darker tone of each, the glitter's colour, and any mid tones."""
        stage, setting = self._setting.stage, self._setting
        stage = replace(stage, background=MIDNIGHT) if setting.is_lit else stage
        hues = [setting.gold] if setting.scenery == "laurels" and not stage.colours else festive_colours(stage)
        is_night = stage.background.dark
        if stage.background.luminance > PALE and not stage.colours:
            hues = [with_contrast(hue, stage.background, BY_DAY_CONTRAST) for hue in hues]
        inner = [toned(hue, 0.1 if is_night else -0.07) for hue in hues]
        if len(hues) == 1 and not is_night:
            # By day, a fountain all of gold would look like a sheaf of corn.
            inner = festive_colours(stage)[:1]
        self.glitter = setting.gold.mixed(WHITE, 0.75) if is_night else setting.gold
        self.palette, self._hues = [*hues, *inner, self.glitter], len(hues)
        if setting.is_lit:
            # The hero's own sparks cross both the light and the night, so they are mid tones. Gold would be brown.
            vivid = [hue for hue in hues if degrees_between(hue, GOLD) > 30] if not stage.colours else hues
            self.palette += [with_contrast(hue, AFTERGLOW, SPARK_CONTRAST) for hue in islice(cycle(vivid), 3)]

    def _colours(self, turn: int) -> tuple[int, int, int]:
        # The first colour is kept for the hero's own burst, as others of that colour would hide its edge.
        hue = turn and min(1 + (turn - 1) % max(1, self._hues - 1), self._hues - 1)
        return hue, self._hues + hue, 2 * self._hues

    def _shell(self, centre: complex, radius: float, count: int, time: float, colours: Sequence[int]) -> Sparks:
        """Return a shell that is moved, and if need be shrunk, to lie within the sky."""
        low, high, bleed = self._setting.low, self._setting.high, self._setting.bleed
        radius = min(radius, bleed * float((high - low).min()) / 2)
        centre = complex(*np.clip((centre.real, centre.imag), low + radius / bleed, high - radius / bleed))
        return shell(centre, radius, round(count * self._density), time, colours, self._random)

    def rising(self, count: int) -> list[Sparks]:
        sky, size = self._setting.high - self._setting.low, self._strength
        taken: list[tuple[float, float, float]] = []
        shells, times = [], np.linspace(*self._programme.shells_at, count).tolist()
        for turn, (time, (along, across, radius)) in enumerate(zip(times, SHELLS, strict=False)):
            place = np.array([along, across] if sky[0] >= sky[1] else [across, along])
            place += [self._random.uniform(-0.03, 0.03) for _ in place]
            radius *= size * min(sky.min() * 1.5, np.sqrt(sky.prod()) * 0.75)
            taken.append(self._setting.clear_of_hero(self._setting.low + sky * place, radius, taken))
            x, y, radius = taken[-1]
            sparks = round(40 + 190 * min(0.35, radius / self._setting.unit))
            shells.append(self._shell(complex(x, y), radius, sparks, time, self._colours(turn + 1)))
        return shells

    def fountains(self, count: int) -> list[Sparks]:
        """Return pairs of fountains, from the outside in."""
        size, pairs = self._strength, max(1, (count + 1) // 2)
        times, fountains = np.linspace(*self._programme.shells_at, pairs).tolist(), []
        for pair, foot, height in self._setting.fountains(pairs, size):
            sparks = round((30 + 100 * min(1, height / self._setting.unit)) * self._density)
            fountains.append(fountain(foot, height, sparks, times[pair], self._colours(pair), self._random))
        return fountains

    def own(self) -> list[Sparks]:
        """Return the shells that the hero bursts into: one, with a smaller one at each end if it is long."""
        whole, sky = self._setting.hero.whole, self._setting.high - self._setting.low
        radius = 0.5 * min(self._setting.unit, 1.15 * sky.min()) * min(1.2, self._strength)
        # Where the sky is pale, even a faint spark counts towards a flash, so there are fewer rings of them.
        count = 140 if self._setting.stage.background.dark else 72
        radius = min(radius * (0.84 if self._setting.is_lit else 1), self._setting.room_by_signature())
        mid_tones = list(range(len(self.palette) - 3, len(self.palette)))
        places = LONG_HEROS_SHELLS[: 3 if whole.extent[0] > 2.2 * radius else 1]
        return [
            self._shell(
                complex(*whole.centre) + across * whole.extent[0] + 1j * down * sky[1],
                size * radius,
                round(count * size**1.5),
                self._programme.hero_at + 0.04 * turn,
                mid_tones[turn:] + mid_tones[:turn] if self._setting.is_lit else self._colours(turn and turn + 2),
            )
            for turn, (across, down, size) in enumerate(places)
        ]

    def hanging(self, last: float) -> list[Sparks]:
        """Return the bursts of the resting picture, which open in turn until the time `last`."""
        stagger, shells = min(0.25, max(0, last - self._programme.gather_at - 0.8) / 2), []
        for turn, (x, y, radius) in enumerate(self._setting.bursts.tolist()):
            count = round(30 + 190 * radius / self._setting.unit)
            shells.append(self._shell(complex(x, y), radius, count, last - stagger * turn, self._colours(turn + 1)))
        return shells
