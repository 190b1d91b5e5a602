"""Hairline arches, one within another. A bead travels over the outermost."""

import math

import numpy as np

from iorender.core.clock import ease
from iorender.core.frame import Floats
from iorender.core.nodes import Group, Node, Path, Transform
from iorender.core.paths import ellipse, lines
from iorender.decorations.decoration import Decoration, Site

MOST_ARCHES = 12
OPACITY = 0.55


class Arches(Decoration):
    """Round a slot it is one line that follows the edge. In an empty box, the arches nest down to its foot."""

    def __init__(self, site: Site) -> None:
        super().__init__(site)
        step, self._width = max(site.size, min(site.box.size) / 2 / MOST_ARCHES, 2), max(1, 0.16 * site.unit)
        count = 1 if site.holds_slots else int(min(site.box.width / 2, site.box.height) / step - 0.2)
        self._insets = [step * (index + 1) for index in range(count) if step * (index + 2) < min(site.box.size)]
        self._bead = Path(ellipse((0, 0), 3.2 * self._width + 1), site.colour(1))

    def still(self) -> list[Node]:
        colour = self.site.ground.mixed(self.site.colour(0), OPACITY)
        return [Path(self._arch(inset), colour, self._width) for inset in self._insets]

    def moving(self, phase: float) -> list[Node]:
        if not self._insets or not 0.05 < phase < 0.95:
            return []
        share = (phase - 0.05) / 0.9
        left, top, right, radius = self._frame(self._insets[0])
        # Over the left shoulder, along the top and down the right one.
        along = ease(share) * (math.pi * radius + right - left - 2 * radius)
        flat = min(max(0, along - math.pi * radius / 2), right - left - 2 * radius)
        turn = (along - flat) / radius
        at = Transform.translate(left + radius + flat - radius * math.cos(turn), top + radius - radius * math.sin(turn))
        return [Group([self._bead], at @ Transform.scale(min(1, 6 * share, 6 * (1 - share))))]

    def _frame(self, inset: float) -> tuple[float, float, float, float]:
        """Return an arch's left, top, right and radius."""
        box = self.site.box
        return box.left + inset, box.top + inset, box.right - inset, max(1, min(box.width / 2, box.height) - inset)

    def _arch(self, inset: float) -> Floats:
        (left, top, right, radius), bottom = self._frame(inset), self.site.box.bottom - self._width / 2
        circle = ellipse((0, top + radius), radius)
        rising, falling = np.add(circle[6:10], (left + radius, 0)), np.add(circle[9:], (right - radius, 0))
        sides = (
            lines([(left, bottom), rising[0]]),
            lines([rising[-1], falling[0]]),
            lines([falling[-1], (right, bottom)]),
        )
        return np.concatenate([sides[0], rising[1:], sides[1][1:], falling[1:], sides[2][1:]])
