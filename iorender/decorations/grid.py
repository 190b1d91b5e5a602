"""Hairlines in squares, which fade out from the middle of the box."""

import math

from iorender.core.nodes import Gradient, Node, Path
from iorender.core.paths import rectangle
from iorender.decorations.decoration import Decoration

MOST_LINES = 100
# The lines' opacity, from the middle out.
FADE = (0.13, 0.11, 0.05, 0)


class Grid(Decoration):
    def still(self) -> list[Node]:
        site, (left, top, right, bottom) = self.site, self.site.box
        (x, y), width = site.box.centre, max(1, round(site.unit / 8))
        step = max(site.size, max(site.box.size) / MOST_LINES, 4)

        def places(middle: float, half: float) -> list[int]:
            count = math.floor(half / step)
            return [round(middle + (index + 0.5) * step) for index in range(-count, count)]

        bars = [rectangle(at, top, at + width, bottom) for at in places(x, x - left)]
        bars += [rectangle(left, at, right, at + width) for at in places(y, y - top)]
        colours = [site.colour(0).faded(opacity) for opacity in FADE]
        fade = Gradient((x, y), (right, y), colours, radial=True, aspect=site.box.height / site.box.width)
        return [Path.of(bars, fade)] if bars else []
