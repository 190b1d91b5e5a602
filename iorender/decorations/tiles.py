"""A grid of quarter circles, leaves and rings round the stage, a few of which turn."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from iorender.core.clock import ease
from iorender.core.colour import BLACK, WHITE, Colour
from iorender.core.frame import Floats
from iorender.core.geometry import Box
from iorender.core.nodes import Group, Node, Path, Transform
from iorender.core.oklab import distance
from iorender.core.paths import ellipse, lines, rectangle, rounded_box
from iorender.decorations.decoration import Decoration, Site

MOST_TILES, MOST_TURNING = 400, 4
# In OKLab, a motif is at least this far from its tile, if any of the colours is, and colours this near look alike.
CLEAR_MOTIF, ALIKE = 0.2, 0.06
# In OKLab, and as a spread of channels.
NEARLY_THE_PAGE, VIVID_PAGE = 0.1, 70
# Shapes part by lightness more than by hue.
HUE_WEIGHT = 0.5
# As shares of a cycle: when the first tile turns, how long a turn takes, and the span over which all start.
FIRST_TURN, TURN, SPREAD = 0.08, 0.2, 0.2


def _quarter() -> Floats:
    arc = ellipse((-0.5, -0.5), 1)[:4]
    return np.concatenate([arc, lines([arc[-1], (-0.5, -0.5), arc[0]])[1:]])


def _quarter_ring() -> Floats:
    """Return a quarter ring as one outline, as two that share their sides would leave a hairline there."""
    outer, inner = ellipse((-0.5, -0.5), 1)[:4], ellipse((-0.5, -0.5), 0.5)[3::-1]
    return np.concatenate([outer, lines([outer[-1], inner[0]])[1:-1], inner, lines([inner[-1], outer[0]])[1:]])


def _half(bottom: float) -> Floats:
    arc = ellipse((0, bottom), 0.5)[6:]
    return np.concatenate([arc, lines([arc[-1], arc[0]])[1:]])


# In a square of side 1 about the origin. Contours within others are holes. The first few look different once turned.
MOTIFS: Sequence[Callable[[], list[Floats]]] = (
    lambda: [_quarter()],
    lambda: [rounded_box((-0.5, -0.5, 0.5, 0.5), 1, 0, 1, 0)],
    lambda: [_half(0), _half(0.5)],
    lambda: [_quarter_ring()],
    lambda: [_quarter()],
    lambda: [ellipse((0, 0), 0.5), ellipse((0, 0), 0.22)],
    lambda: [ellipse((0, 0), 0.34)],
)
TURNABLE = 5


class Tile(NamedTuple):
    box: Box
    ground: Colour
    ink: Colour
    motif: int
    quarters: int

    def nodes(self) -> list[Node]:
        return [Path(rectangle(*self.box), self.ground), self.figure().transformed(self.placing(0))]

    def figure(self) -> Path:
        return Path.of(MOTIFS[self.motif](), self.ink, even_odd=True).transformed(Transform.scale(self.box.width))

    def placing(self, turn: float) -> Transform:
        squared = Transform.translate(*self.box.centre) @ Transform.scale(1, self.box.height / self.box.width)
        return squared @ Transform.rotate((self.quarters + turn) * math.pi / 2)


class Tiles(Decoration):
    def __init__(self, site: Site) -> None:
        if site.ground.chroma > VIVID_PAGE:
            # Beside such a page, a colour that is nearly the page's looks like a misprint.
            colours = (site.ground if distance(each, site.ground) < NEARLY_THE_PAGE else each for each in site.colours)
            site = replace(site, colours=list(dict.fromkeys(colours)))
        super().__init__(site)
        random = Random(f"{site.seed}/tiles/{site.colour(0)}")
        self._tiles = list(self._lay_tiles(random))
        whole = [tile for tile in self._tiles if tile.motif < TURNABLE and site.box.contains(tile.box)]
        # Those nearest the stage turn, so that a frame repaints little more than that.
        near = sorted(whole, key=lambda tile: math.dist(tile.box.centre, (site.stage or site.box).centre))
        turning = random.sample(near[: 2 * MOST_TURNING], min(MOST_TURNING, len(near)))
        self._turning = [(tile, Path(rectangle(*tile.box), tile.ground), tile.figure()) for tile in turning]
        self._turned = [self._turn(index, 1) for index in range(len(turning))]

    def still(self) -> list[Node]:
        clip = Path(rectangle(*self.site.box), BLACK)
        overhangs = not all(self.site.box.contains(tile.box) for tile in self._tiles)
        return [Group([node for tile in self._tiles for node in tile.nodes()], clip=clip if overhangs else None)]

    def moving(self, phase: float) -> list[Node]:
        nodes = []
        for index in range(len(self._turning)):
            since = phase - FIRST_TURN - SPREAD * index / MOST_TURNING
            # Each turns a quarter, and half a cycle later turns back.
            if turn := ease(since / TURN) - ease((since - 0.5) / TURN):
                nodes.append(self._turned[index] if turn == 1 else self._turn(index, turn))
        return nodes

    def _turn(self, index: int, turn: float) -> Node:
        tile, square, figure = self._turning[index]
        return Group([square, Group([figure], tile.placing(turn))], clip=square, id=f"tile {index}")

    def _lay_tiles(self, random: Random) -> Iterator[Tile]:
        """Yield the tiles of a grid on whose lines the stage stands, two tiles high."""
        site, box, stage = self.site, self.site.box, self.site.stage
        side = max(
            min(stage.size) / 2 if stage else box.width / max(1, round(box.width / max(1, site.size))),
            math.sqrt(box.width * box.height / MOST_TILES),
            2,
        )
        xs, ys = (_grid_lines(box[axis::2], (stage or box)[axis], side) for axis in (0, 1))
        grounds, motifs = dict[tuple[int, int], Colour](), list[int]()
        for row in range(len(ys) - 1):
            for column in range(len(xs) - 1):
                cell = Box(xs[column], ys[row], xs[column + 1], ys[row + 1])
                if stage and min(cell.intersection(stage).size) > side / 2:
                    continue
                # The stage keeps its square, so nothing that touches it has its colour.
                touches = stage and not cell.grown(2).intersection(stage).empty
                colours = _unlike(site.colours, [site.stage_colour] if touches else [])
                beside = grounds.get((row, column - 1)), grounds.get((row - 1, column))
                ground = grounds[row, column] = random.choice(_unlike(colours, beside))
                # Dealt from a pack, so that no motif is missing or comes in a run.
                motifs = motifs or random.sample(range(len(MOTIFS)), len(MOTIFS))
                clear = [each for each in colours if _distance(ground, each) >= CLEAR_MOTIF]
                inks = clear or [max(site.colours, key=partial(_distance, ground))]
                [ink] = random.choices(inks, [1e-6 + _distance(ground, each) ** 2 for each in inks])
                motif = motifs.pop()
                # Only a round motif can have the stage's colour without joining it.
                if ink not in colours and motif < TURNABLE:
                    ink = max((*colours, WHITE), key=partial(_distance, ground))
                yield Tile(cell, ground, ink, motif, random.randrange(4))


def _unlike(colours: Sequence[Colour], others: Sequence[Colour | None]) -> Sequence[Colour]:
    """Return the colours that look like none of the others, or all if there are none."""
    return [each for each in colours if all(_distance(each, other) > ALIKE for other in others if other)] or colours


def _grid_lines(span: Sequence[int], origin: int, side: float) -> list[int]:
    """Return the grid's lines across a span. One that rounding has left just off its end is moved onto it."""
    first, last = math.floor((span[0] + 3 - origin) / side), math.ceil((span[1] - 3 - origin) / side)
    places = (round(origin + step * side) for step in range(first, max(first + 1, last) + 1))
    return [next((end for end in span if abs(end - place) <= 3), place) for place in places] if side > 6 else list(span)


def _distance(first: Colour, second: Colour) -> float:
    return distance(first, second, HUE_WEIGHT)
