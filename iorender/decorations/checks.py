"""A chequered band."""

from iorender.core.geometry import Box
from iorender.core.nodes import Node, Path
from iorender.core.paths import rectangle
from iorender.decorations.decoration import Decoration

MOST_ACROSS = 40


class Checks(Decoration):
    def still(self) -> list[Node]:
        box = self.site.box
        side = box.width / min(MOST_ACROSS, max(1, round(box.width / max(1, self.site.size))))
        squares = [
            Box(*(round(edge) for edge in (x, y, x + side, y + side))).intersection(box)
            for row in range(min(MOST_ACROSS**2, int(box.height / side) + 1))
            for column in range(row % 2, round(box.width / side), 2)
            for x, y in [(box.left + column * side, box.top + row * side)]
        ]
        return [Path.of([rectangle(*square) for square in squares], self.site.colour(0))]
