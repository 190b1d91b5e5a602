"""How one page gives way to the next. Each transition combines two nodes, so pixels and vector files share it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from iorender.core.clock import ease
from iorender.core.colour import BLACK, Colour
from iorender.core.geometry import Size
from iorender.core.nodes import Group, Node, Path, Transform
from iorender.core.paths import ellipse, lines, rectangle, rounded_box


class Pace(NamedTuple):
    seconds: float
    words_start: float
    """The share of it after which the new page's words start to arrive."""


PACES = {
    "cut": Pace(0, 0),
    "fade": Pace(0.5, 0.3),
    "push": Pace(0.6, 0.15),
    "wipe": Pace(0.7, 0.3),
    "logo": Pace(1.1, 0.66),
}
# How far the old page and the new move in a push, against the edge between them.
# Large words that crossed the canvas would flash.
OLD_TRAVEL, NEW_TRAVEL = 0.05, 0.11
# The slant of a band's edge: pixels across for each pixel down.
SLANT = 0.3
# How many cells of a pattern span the canvas's shorter side, and the share of the wipe in which one grows.
CELLS, CELL_GROWTH = 4, 0.5
PIXEL_ROWS = 9


class Wipe(NamedTuple):
    mask: Callable[[Size, float, Colour], Node]
    """Gives the part of the canvas that it has covered at a share of its way, in a colour."""
    most_colours: int
    lead: float
    """As a share of the wipe, how far each colour runs ahead of the next."""


@dataclass(frozen=True)
class Transition:
    kind: str
    size: Size
    wipe: str = "bands"
    colours: Sequence[Colour] = ()
    """The colours that run ahead of a wipe."""
    is_clear: bool = False
    """Whether the new page is transparent, and so cannot hide the old one."""

    def __call__(self, old: Group, new: Group, share: float) -> list[Node]:
        if self.kind == "push":
            return self._pushed(old, new, _ease_out(share))
        old = replace(old, opacity=1 - ease(share)) if self.is_clear else old
        if self.kind == "fade":
            return [old, replace(new, opacity=ease(share))]
        mask, _, lead = WIPES[self.wipe]
        colours = () if self.is_clear else self.colours
        span = 1 - lead * len(colours)
        shares = [min(1, max(0, (share - lead * turn) / span)) for turn in range(len(colours) + 1)]
        ahead = [mask(self.size, shares[turn], colour) for turn, colour in enumerate(colours)]
        return [old, Group(ahead, id=f"wipe to {new.id}"), replace(new, clip=mask(self.size, shares[-1], BLACK))]

    def _pushed(self, old: Group, new: Group, share: float) -> list[Node]:
        """Return the two pages in a push: upwards if they are upright, as in a feed, or else to the left."""
        width, height = self.size
        across, down = (0, height) if height > width else (width, 0)

        def moved(by: float) -> Transform:
            return Transform.translate(round(across * by), round(down * by))

        page = Path(rectangle(*self.size.box), BLACK)
        leaving = Group([page], moved(-share)) if self.is_clear else None
        return [
            replace(old, children=[Group(old.children, moved(-OLD_TRAVEL * share))], clip=leaving),
            replace(
                new,
                children=[Group(new.children, moved(NEW_TRAVEL * (1 - share)))],
                clip=Group([page], moved(1 - share)),
            ),
        ]


def _ease_out(share: float) -> float:
    """Return an easing from 0 to 1, with a short start and a long, soft landing."""
    return float(1 - (1 - ease(share)) ** 2)


def _band(size: Size, share: float, colour: Colour) -> Node:
    """A slanting edge that crosses the canvas the long way."""
    length, breadth = max(size), min(size)
    lean = SLANT * breadth
    corners = [(-length - lean - 2, 0), (-1, 0), (-lean - 1, breadth), (-length - lean - 2, breadth)]
    moved = Group([Path(lines(corners), colour)], Transform.translate((length + lean + 2) * ease(share), 0))
    return moved if size.width >= size.height else Group([moved], Transform(0, -1, 1, 0, 0, size.height))


def _arch(size: Size, share: float, colour: Colour) -> Node:
    """A round arch that grows from the middle of the foot."""
    width, height = size
    radius = width / 2 + 1
    # It is done once the top corners are under its curve.
    reach = math.hypot(radius, height) / radius if width > height else 1
    top = -radius if width > height else -height - radius
    arch = Path(rounded_box((-radius, top, radius, radius), radius, radius, 0, 0), colour)
    if width > height:
        return Group([arch], Transform.translate(width / 2, height) @ Transform.scale(max(1e-4, reach * ease(share))))
    return Group([arch], Transform.translate(width / 2, height - top * (1 - ease(share))))


def _cells(size: Size, share: float, cell: Callable[[float], Path]) -> Node:
    """A grid of shapes that grow in turn from the top left. `cell` gives one that covers a square round the origin."""
    side = max(min(size) / CELLS, max(size) / (3 * CELLS))
    columns, rows, shape = math.ceil(size.width / side), math.ceil(size.height / side), cell(side + 2)
    cells = []
    for row in range(rows):
        for column in range(columns):
            start = (1 - CELL_GROWTH) * (column + row) / max(1, columns + rows - 2)
            scale = Transform.scale(max(1e-4, ease((share - start) / CELL_GROWTH)))
            cells.append(Group([shape], Transform.translate((column + 0.5) * side, (row + 0.5) * side) @ scale))
    return Group(cells)


def _dots(size: Size, share: float, colour: Colour) -> Node:
    return _cells(size, share, lambda side: Path(ellipse((0, 0), side * math.sqrt(0.5)), colour))


def _tiles(size: Size, share: float, colour: Colour) -> Node:
    def leaf(side: float) -> Path:
        reach = side * math.sqrt(0.5)
        return Path(rounded_box((-reach, -reach, reach, reach), reach, 0, reach, 0), colour)

    return _cells(size, share, leaf)


def _pixels(size: Size, share: float, colour: Colour) -> Node:
    """Rows of blocks that fill from the left, each a little out of step, as a screen is redrawn."""
    side = math.ceil(size.mean_side / (1.4 * PIXEL_ROWS))
    columns, rows = math.ceil(size.width / side), math.ceil(size.height / side)
    bar, bars = Path(rectangle(-columns * side, 0, 0, side), colour), []
    for row in range(rows):
        start = 0.3 * row / rows + 0.12 * (row * 0.618 % 1)
        filled = round(columns * min(1, max(0, (share - start) / 0.58)))
        bars.append(Group([bar], Transform.translate(filled * side, row * side)))
    return Group(bars)


WIPES = {
    "bands": Wipe(_band, 3, 0.085),
    "arch": Wipe(_arch, 2, 0.016),
    "dots": Wipe(_dots, 1, 0.11),
    "tiles": Wipe(_tiles, 1, 0.11),
    "pixels": Wipe(_pixels, 1, 0.11),
}
