"""A window's title bar: three buttons, and a line for its name."""

from iorender.core.nodes import Node, Path
from iorender.core.paths import rectangle
from iorender.decorations.decoration import Decoration


class Window(Decoration):
    def still(self) -> list[Node]:
        (left, top, right, bottom), height = self.site.box, self.site.box.height
        side = max(2, round(0.36 * height))
        y, start = top + (height - side) // 2, left + round(0.6 * height)
        shapes = [
            rectangle(x, y, x + side, y + side) for x in range(start, start + 6 * side, 2 * side) if x + side < right
        ]
        line, start, end = max(1, side // 4), start + 7 * side, right - round(0.6 * height)
        shapes += [rectangle(start, at, end, at + line) for at in (y, y + side - line) if start < end and at < bottom]
        return [Path.of(shapes, self.site.colour(0))] if shapes else []
