"""A giant diagonal arrow that points to the headline, and nudges towards it."""

import math

import numpy as np

from iorender.core.nodes import Group, Node, Path, Transform
from iorender.core.paths import lines
from iorender.decorations.decoration import Decoration, Site

# Against its side: the width of its strokes, and how far it nudges.
STROKE, NUDGE = 0.2, 0.07
# How far its colour is from the page's towards its own.
TONE = 0.26
# As shares of a cycle: when it starts to nudge, and for how long.
START, LENGTH = 0.5, 0.4


class Arrow(Decoration):
    """An arrow, which is left out of a box that is smaller than its `size`."""

    def __init__(self, site: Site) -> None:
        super().__init__(site)
        box, caret = site.box, site.caret or site.box
        self._side = side = min(box.size) / (1 + 3 * NUDGE) if min(box.size) >= site.size else 0
        inner, corner = 1 - STROKE, STROKE / math.sqrt(2)
        # Towards the bottom left of a square of side 1.
        outline = [(0, 0.16), (STROKE, 0.16), (STROKE, inner - corner), (1 - corner, 0), (1, corner)]
        outline += [(STROKE + corner, inner), (0.84, inner), (0.84, 1), (0, 1), (0, 0.16)]
        self._way = np.array([1.0 if site.is_mirrored else -1.0, 1.0 if caret.bottom >= box.top else -1.0])
        middle = np.array(
            [box.right - side / 2 if self._way[0] < 0 else box.left + side / 2, (box.top + box.bottom) / 2]
        )
        chain = (lines(outline) - 0.5) * self._way * (-side, side) + middle - self._way * (0, NUDGE * side / 2)
        self._arrow = Path(chain, site.ground.mixed(site.colour(0), TONE))
        self._resting: list[Node] = [Group([self._arrow])] if side else []

    def moving(self, phase: float) -> list[Node]:
        if not (self._side and 0 < (share := (phase - START) / LENGTH) < 1):
            return self._resting
        return [
            Group([self._arrow], Transform.translate(*self._way * NUDGE * self._side * math.sin(math.pi * share) ** 2))
        ]
