"""Daytime scenery: clouds, a cake, presents and bunting. Each is given in pixels."""

import math
from collections.abc import Sequence
from itertools import cycle, pairwise

import numpy as np

from iorender.core.colour import WHITE, Colour, parse_colour
from iorender.core.nodes import Group, Node, Path, placing
from iorender.core.paths import as_rows, ellipse, lines, rectangle, rounded_box
from iorender.scenes.props.balloon import KNOT, RADIUS, balloon, string, string_colour
from iorender.scenes.props.festive import GOLD, toned

FLAME, SPONGE, CHOCOLATE = map(parse_colour, ("#ff8a3d", "#e8ad6c", "#a8643a"))
FLAME_SHAPE = np.array([(0, -1), (0.2, -0.7), (0.62, -0.1), (0, 0), (-0.62, -0.1), (-0.2, -0.7), (0, -1)])
# A cloud's puffs from the left: the radius of each, as a share of its height.
PUFFS = (0.3, 0.5, 0.38, 0.47, 0.36, 0.5, 0.4, 0.46)
# How far each drip of icing hangs, as a share of the cake's height.
DRIPS = (0.45, 0.32, 0.54, 0.38, 0.49, 0.31, 0.42)


def cloud(left: float, top: float, right: float, bottom: float, colour: Colour, shade: Colour) -> list[Path]:
    """Return a row of puffs on a flat, shaded base."""
    height = bottom - top
    count = max(2, round((right - left - 0.6 * height) / (0.6 * height)))
    xs = np.linspace(left + 0.3 * height, right - 0.3 * height, count + 1)
    radii = np.append(np.resize(PUFFS, count), PUFFS[0]) * height
    radii[1:-1] = radii[1:-1].clip(0.36 * height)
    puffs = [ellipse((x, bottom - radius), radius) for x, radius in zip(xs, radii, strict=True)]
    outline = [*puffs, rectangle(xs[0], bottom - 0.4 * height, xs[-1], bottom)]
    lit = [(contour - (0, top)) * (1, 0.86) + (0, top) for contour in outline]
    return [Path.of(outline, shade), Path.of(lit, colour)]


def cake(left: float, top: float, right: float, bottom: float, icing: Colour, trim: Colour) -> list[Node]:
    """Return an iced cake on a plate, with candles at its ends. The plate is wider, and the candles stand above."""
    height = bottom - top
    base, corner = bottom - 0.1 * height, 0.2 * height
    icing = icing.mixed(WHITE, 0.4)
    count = max(2, round((right - left) / (0.62 * height)))
    xs = np.linspace(left - 0.03 * height, right + 0.03 * height, 2 * count).tolist()
    half = (xs[1] - xs[0]) / 2
    # Drips and the bays between them are half circles, in turn.
    edge = [np.array([(xs[0], top + corner)])]
    for index, (start, end) in enumerate(pairwise(xs)):
        y = top + height * (0.3 if index % 2 else DRIPS[index // 2 % len(DRIPS)])
        bulge = y + 4 / 3 * half * (-0.7 if index % 2 else 0.9)
        edge += [lines([edge[-1][-1], (start, y)])[1:], np.array([(start, bulge), (end, bulge), (end, y)])]
    edge.append(lines([edge[-1][-1], (xs[-1], top + corner)])[1:])
    drips, cap = np.concatenate(edge), rounded_box((xs[0], top, xs[-1], top + corner + 1), corner, corner, 0, 0)
    nodes: list[Node] = [
        *(_candle(x, top + 1, height, trim) for x in (left + 0.3 * height, right - 0.3 * height)),
        Path(rectangle(left, top + corner, right, base), SPONGE),
        Path(rectangle(left, top + 0.66 * height, right, top + 0.76 * height), CHOCOLATE),
        Path(
            (drips - (xs[0], 0)) * ((right - left) / (xs[-1] - xs[0]), 1) + (left, 0.05 * height), toned(SPONGE, -0.07)
        ),
        Path(drips, icing),
        Path(cap, icing),
        Path(rounded_box((left - 0.3 * height, base, right + 0.3 * height, bottom), height), trim.mixed(WHITE, 0.2)),
    ]
    for index, x in enumerate(np.linspace(left + corner, right - corner, 2 * count + 1).tolist()):
        way = 0.035 * height * np.array([math.cos(2.2 * index), math.sin(2.2 * index)])
        at = np.array([x, top + height * (0.09 + 0.05 * (index % 2))])
        nodes.append(Path(lines([at - way, at + way]), (WHITE, toned(icing, -0.14))[index % 3 == 1], 0.04 * height))
    return nodes


def _candle(x: float, foot: float, height: float, colour: Colour) -> Group:
    stripes = [lines([(-7, y), (7, y - 7), (7, y - 14), (-7, y - 7)]) for y in (-2, -18, -34)]
    parts = [
        Path(rounded_box((-7, -54, 7, 0), 3, 3, 0, 0), colour),
        Path.of(stripes, colour.mixed(WHITE, 0.75)),
        Path(FLAME_SHAPE * 34 + (0, -57), FLAME),
        Path(FLAME_SHAPE * 19 + (0, -59), GOLD.mixed(WHITE, 0.45)),
    ]
    return Group(parts, placing(height / 100, (x, foot)))


def present(x: float, foot: float, side: float, paper: Colour, ribbon: Colour) -> Group:
    """Return a box with a lid and a bow, standing on a point."""
    loop = np.array([(0.0, -88), (14, -128), (62, -104), (0, -88)])
    parts = [
        Path.of([loop, loop * (-1, 1)], ribbon, 8),
        Path(rounded_box((-45, -68, 45, 0), 0, 0, 5, 5), paper),
        Path(rectangle(-45, -68, 45, -58), toned(paper, -0.08)),
        Path(rounded_box((-51, -88, 51, -66), 5), paper),
        Path(rectangle(-9, -88, 9, 0), ribbon),
    ]
    return Group(parts, placing(side / 100, (x, foot)))


def bouquet(x: float, foot: float, radius: float, colours: Sequence[Colour], page: Colour) -> list[Node]:
    """Return three balloons tied to a point. They reach 2 radii to each side, and 7 up."""
    strings: list[Node] = []
    balloons: list[Node] = []
    for (across, up), colour in zip(((0.1, 5.8), (-0.9, 4.5), (0.9, 4.1)), cycle(colours)):
        pose = placing(radius / RADIUS, (x + across * radius, foot - up * radius), 0.24 * across)
        knot = pose.apply((0, KNOT * RADIUS))
        strings.append(string((x, foot), knot, 0.15 * radius, string_colour(page), max(0.7, radius / 28)))
        balloons.append(Group([balloon(colour)], pose))
    return strings + balloons


def bunting(start: complex, end: complex, flag: float, colours: Sequence[Colour], page: Colour) -> list[Path]:
    """Return pennants of about this width, on a cord that sags between two points."""
    sag = 0.13j * abs(end - start)

    def cord(share: float) -> complex:
        return start + (end - start) * share + 4 * sag * share * (1 - share)

    count = max(1, round(abs(end - start) / flag / 1.15))
    paths = []
    for index, colour in zip(range(count), cycle(colours)):
        one, other = sorted((cord((index + 0.08) / count), cord((index + 0.92) / count)), key=lambda at: at.real)
        middle = (one + other) / 2
        tip = middle + 1.15j * (other - one)
        for corners, fill in (((one, other, tip), colour), ((middle, other, tip), toned(colour, -0.05))):
            paths.append(Path(lines(as_rows(corners)), fill))
    chain = [start, start + (end - start + 4 * sag) / 3, end + (start - end + 4 * sag) / 3, end]
    return [*paths, Path(as_rows(chain), string_colour(page), max(0.7, flag / 22))]
