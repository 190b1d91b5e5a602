"""A planet's edge across the top of its box, with glows behind it, a light that breathes and a flare along it."""

import math
from typing import NamedTuple

import numpy as np

from iorender.core.colour import WHITE, Colour
from iorender.core.nodes import Gradient, Group, Node, Path, Transform
from iorender.core.paths import ellipse, lines
from iorender.decorations.decoration import Decoration, Site

# The stops of a glow, from its middle out. It falls off as a bell, which has no visible edge.
FALL_OFF = [(math.exp(-4 * (step / 10) ** 2) - math.exp(-4)) / (1 - math.exp(-4)) for step in range(11)]
# The breath has this many steps, each made once.
BREATH_STEPS = 24
# The share of the way to each side that the flare travels.
FLARE_REACH = 0.9
# The shares of its size that the light may rise to. It takes the first that leaves the words readable.
RISES = (1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4)


class Glow(NamedTuple):
    x: float
    y: float
    across: float
    down: float
    colour: Colour
    strength: float

    @property
    def path(self) -> Path:
        stops, centre = [self.colour.faded(self.strength * share) for share in FALL_OFF], (self.x, self.y)
        fill = Gradient(centre, (self.x + self.across, self.y), stops, radial=True, aspect=self.down / self.across)
        return Path(ellipse(centre, (self.across, self.down)), fill)

    def over(self, ground: Colour, x: float, y: float) -> Colour:
        distance = math.hypot((x - self.x) / self.across, (y - self.y) / self.down)
        share = np.interp(distance * (len(FALL_OFF) - 1), range(len(FALL_OFF)), FALL_OFF)
        return ground.mixed(self.colour, self.strength * float(share))


class Horizon(Decoration):
    def __init__(self, site: Site) -> None:
        super().__init__(site)
        box, self._light = site.box, site.colour(0).mixed(WHITE, 0.55 if site.ground.dark else 0.1)
        self._middle, self._half = (box.left + box.right) / 2, box.width / 2
        self._reach = site.size * next((rise for rise in RISES if self._spares_words(rise * site.size)), RISES[-1])
        # It falls by about its size between the middle and a side.
        radius = max(1.7 * self._half, self._half**2 / (2 * max(1, min(box.height, 0.55 * site.size))))
        edge = ellipse((self._middle, box.top + radius), radius)
        clear, soft = self._light.faded(0), self._light.faded(0.75)
        rim = [clear, soft, self._light.mixed(WHITE, 0.7), soft, clear]
        self._planet = [
            Path(edge, site.ground),
            Path(edge[6:], Gradient((box.left, 0), (box.right, 0), rim), max(1, 0.3 * site.unit)),
        ]
        self._breath = self._breath_at(self._reach).path
        self._radius, hot = radius, self._light.mixed(WHITE, 0.8 * site.ground.dark)
        self._flare = [
            Glow(0, 0, across * self._half, down * self._reach, colour, 1).path
            for across, down, colour in ((0.3, 0.2, self._light), (0.2, 0.05, hot))
        ]
        self._steps = [self._breathing(step / BREATH_STEPS) for step in range(1, BREATH_STEPS + 1)]

    def still(self) -> list[Node]:
        return [*(glow.path for glow in self._sky(self._reach)), *self._planet]

    def moving(self, phase: float) -> list[Node]:
        step = round(BREATH_STEPS * math.sin(math.pi * phase) ** 2)
        if not step:
            return []
        turn = (2 * phase - 1) * math.asin(FLARE_REACH * self._half / self._radius)
        at = Transform.rotate(turn).about(0, self._radius)
        place = Transform.translate(self._middle, self.site.box.top) @ at
        return [self._steps[step - 1], Group(self._flare, place, step / BREATH_STEPS, id="flare")]

    def _breathing(self, opacity: float) -> Node:
        """Return the light, cut to the sky. The planet is not drawn again, as that would repaint all of it."""
        (left, top), (right, bottom) = self._breath.corners
        edge = self._planet[0].chain
        radius, centre = np.ptp(edge[:, 0]) / 2, edge[0, 1]
        xs = np.linspace(right, left, 25)
        ys = np.minimum(bottom, centre - np.sqrt((radius**2 - (xs - self._middle) ** 2).clip(0)))
        sky = Path(lines([(left, top), (right, top), *zip(xs, ys, strict=True), (left, top)]), self._breath.fill)
        return Group([sky], opacity=opacity, id="breath")

    def _sky(self, reach: float) -> list[Glow]:
        site, top, half = self.site, self.site.box.top, self._half
        strength = 1 if site.ground.dark else 0.8
        x, first, second = self._middle, site.colour(0), site.colour(1)
        return [
            Glow(x - 0.36 * half, top + 0.16 * reach, 1.15 * half, 1.5 * reach, first, 0.95 * strength),
            Glow(x + 0.5 * half, top + 0.2 * reach, 0.95 * half, 1.2 * reach, second, 0.85 * strength),
            Glow(x, top + 0.04 * reach, 0.85 * half, 0.5 * reach, self._light, 0.9 * strength),
        ]

    def _breath_at(self, reach: float) -> Glow:
        return Glow(self._middle, self.site.box.top, 0.6 * self._half, 0.34 * reach, self._light, 0.9)

    def _spares_words(self, reach: float) -> bool:
        """Whether the words in the sky keep their contrast, along their foot and at the height of a breath."""
        site, glows = self.site, [*self._sky(reach), self._breath_at(reach)]
        for box, ink, least in site.inks:
            if box.top > site.box.top or ink.contrast(site.ground) < least:
                continue
            for x in np.linspace(box.left, box.right, 7).tolist():
                lit = site.ground
                for glow in glows:
                    lit = glow.over(lit, x, box.bottom - box.height / 10)
                if ink.contrast(lit) < least:
                    return False
        return True
