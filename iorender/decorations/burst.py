"""A star of many points behind the stage, which turns slowly."""

import math

import numpy as np

from iorender.core.nodes import Group, Node, Path, Transform
from iorender.core.paths import lines
from iorender.decorations.decoration import Decoration, Site

POINTS, INNER_RADIUS = 14, 0.82
# Its radius against the width of a plate that lies across it.
UNDER_A_LABEL = 0.44


class Burst(Decoration):
    period = 3
    replaces_plate = True

    def __init__(self, site: Site) -> None:
        super().__init__(site)
        self._middle = np.array(site.box.centre)
        radius = max(1, min(site.box.size) / 2 - site.shadow)
        if site.stage and site.stage.width > 2 * INNER_RADIUS * radius:
            # A label that does not lie within it reaches well past its points, or their ends would touch.
            radius = min(radius, UNDER_A_LABEL * site.stage.width)
        turns = np.arange(2 * POINTS + 1) * math.pi / POINTS
        radii = radius * np.where(np.arange(2 * POINTS + 1) % 2, INNER_RADIUS, 1)
        star = lines(np.column_stack([np.cos(turns), np.sin(turns)]) * radii[:, None])
        self._shadow = [Path(star, site.line_colour)] * bool(site.shadow)
        self._star = [Path(star, site.ground), *[Path(star, site.line_colour, site.line)] * bool(site.line)]
        self._resting = self._turned(0)

    def moving(self, phase: float) -> list[Node]:
        return self._turned(phase) if phase else self._resting

    def _turned(self, phase: float) -> list[Node]:
        """Return the star and its shadow at a phase. One period turns it by one point."""
        turn = Transform.rotate(phase * math.tau / POINTS)
        places = Transform.translate(*self._middle + self.site.shadow), Transform.translate(*self._middle)
        return [Group(self._shadow, places[0] @ turn), Group(self._star, places[1] @ turn)]
