"""Three four-pointed stars round the stage, which twinkle in turn."""

import math

import numpy as np

from iorender.core.geometry import Box
from iorender.core.nodes import Group, Node, Path, Transform, placing
from iorender.decorations.decoration import Decoration, Site

# Where each stands in the box, as shares of its sides, and its size.
PLACES = ((0.1, 0.1, 1), (0.9, 0.9, 0.8), (0.9, 0.09, 0.55))
# As shares of a cycle: when the first twinkles, the wait until the next, and how long one takes.
FIRST, STAGGER, TWINKLE = 0.3, 0.16, 0.3


class Sparkles(Decoration):
    replaces_plate = True

    def __init__(self, site: Site) -> None:
        super().__init__(site)
        tips = np.array([1, 1j, -1, -1j])
        chain = np.concatenate([[1], *([0.3 * tip + 0.08j * tip, 0.08 * tip + 0.3j * tip, 1j * tip] for tip in tips)])
        self._stars: list[tuple[list[Node], tuple[float, float]]] = []
        for index, (across, down, share) in enumerate(PLACES):
            x, y = site.box.left + across * site.box.width, site.box.top + down * site.box.height
            radius = share * site.size / 2
            if site.is_free(Box.around(x - radius, y - radius, x + radius, y + radius)):
                star = np.column_stack([chain.real, chain.imag]) * radius
                outline = [Path(star, site.line_colour, site.line)] * bool(site.line)
                self._stars.append(([*outline, Path(star, site.colour(index))], (x, y)))
        self._resting = [Group(nodes, Transform.translate(*at)) for nodes, at in self._stars]

    def moving(self, phase: float) -> list[Node]:
        nodes: list[Node] = []
        for index, (star, at) in enumerate(self._stars):
            share = (phase - FIRST - STAGGER * index) / TWINKLE
            turn = math.pi / 2 * (1 - math.cos(math.pi * share)) / 2
            scale = 1 - 0.7 * math.sin(math.pi * share)
            nodes.append(Group(star, placing(scale, at, turn)) if 0 < share < 1 else self._resting[index])
        return nodes
