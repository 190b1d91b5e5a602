"""A planet's edge across the top of its box, with glows behind it, a light that breathes and a flare along it."""

import math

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


class Horizon(Decoration):
    def __init__(self, site: Site) -> None:
        super().__init__(site)
        box, self._light = site.box, site.colour(0).mixed(WHITE, 0.55 if site.ground.dark else 0.1)
        self._middle, self._half = (box.left + box.right) / 2, box.width / 2
        self._reach = site.size
        # It falls by about the glow's reach between the middle and a side.
        radius = max(1.7 * self._half, self._half**2 / (2 * max(1, min(box.height, 0.55 * self._reach))))
        edge = ellipse((self._middle, box.top + radius), radius)
        clear, soft = self._light.faded(0), self._light.faded(0.75)
        rim = [clear, soft, self._light.mixed(WHITE, 0.7), soft, clear]
        self._planet = [
            Path(edge, site.ground),
            Path(edge[6:], Gradient((box.left, 0), (box.right, 0), rim), max(1, 0.3 * site.unit)),
        ]
        self._breath = _glow(self._middle, box.top, 0.6 * self._half, 0.34 * self._reach, self._light, 0.9)
        self._radius, hot = radius, self._light.mixed(WHITE, 0.8 * site.ground.dark)
        self._flare = [
            _glow(0, 0, across * self._half, down * self._reach, colour, 1)
            for across, down, colour in ((0.3, 0.2, self._light), (0.2, 0.05, hot))
        ]
        self._steps = [self._breathing(step / BREATH_STEPS) for step in range(1, BREATH_STEPS + 1)]

    def still(self) -> list[Node]:
        site, top, half, reach = self.site, self.site.box.top, self._half, self._reach
        strength = 1 if site.ground.dark else 0.8
        x, first, second = self._middle, site.colour(0), site.colour(1)
        return [
            _glow(x - 0.36 * half, top + 0.16 * reach, 1.15 * half, 1.5 * reach, first, 0.95 * strength),
            _glow(x + 0.5 * half, top + 0.2 * reach, 0.95 * half, 1.2 * reach, second, 0.85 * strength),
            _glow(x, top + 0.04 * reach, 0.85 * half, 0.5 * reach, self._light, 0.9 * strength),
            *self._planet,
        ]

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


def _glow(x: float, y: float, across: float, down: float, colour: Colour, strength: float) -> Path:
    stops = [colour.faded(strength * share) for share in FALL_OFF]
    return Path(
        ellipse((x, y), (across, down)), Gradient((x, y), (x + across, y), stops, radial=True, aspect=down / across)
    )
