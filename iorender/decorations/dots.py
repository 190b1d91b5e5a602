"""Polka dots in staggered rows, clear of the words."""

import math

import numpy as np

from iorender.core.geometry import Box
from iorender.core.nodes import Node, Path
from iorender.core.paths import ellipse
from iorender.decorations.decoration import Decoration

MOST_DOTS = 500
RADIUS, OPACITY = 0.075, 0.16


class Dots(Decoration):
    def still(self) -> list[Node]:
        site, box = self.site, self.site.box
        step = max(site.size, math.sqrt(box.width * box.height / MOST_DOTS), 6)
        dots = [
            ellipse((x, y), RADIUS * step)
            for row, y in enumerate(np.arange(box.top + step / 2, box.bottom, step))
            for x in np.arange(box.left + step * (0.25 + row % 2 / 2), box.right, step)
            if site.is_free(Box.around(x, y, x, y).grown(round(step / 3)))
        ]
        return [Path.of(dots, site.ground.mixed(site.colour(0), OPACITY))] if dots else []
