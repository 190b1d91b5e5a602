"""Square pixels in an ordered dither, thickest in two opposite corners."""

import math

from iorender.core.geometry import Box
from iorender.core.nodes import Node, Path
from iorender.core.paths import rectangle
from iorender.decorations.decoration import Decoration

MOST_CELLS = 7000
# How far its colour is from the page's towards its own.
TONE = 0.5
BAYER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))


class Dither(Decoration):
    def still(self) -> list[Node]:
        site, box = self.site, self.site.box
        side = max(round(site.size), math.ceil(math.sqrt(box.width * box.height / MOST_CELLS)), 2)
        squares = []
        for row, y in enumerate(range(box.top, box.bottom, side)):
            for column, x in enumerate(range(box.left, box.right, side)):
                across, down = (x - box.left) / box.width, (y - box.top) / box.height
                density = max(
                    0.85 - 1.05 * math.hypot(0.8 * across, 1 - down), 0.6 - 1.2 * math.hypot(1 - across, down)
                )
                cell = Box(x, y, x + side, y + side).intersection(box)
                if 16 * density > BAYER[row % 4][column % 4] + 0.5 and not any(
                    each.contains(cell) for each in site.taken
                ):
                    squares.append(rectangle(*cell))
        return [Path.of(squares, site.ground.mixed(site.colour(0), TONE))] if squares else []
