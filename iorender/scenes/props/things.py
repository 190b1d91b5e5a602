"""Small things that pile up or burst out. Each is about 1 in radius, about the origin."""

import numpy as np

from iorender.core.colour import WHITE, Colour, parse_colour
from iorender.core.frame import Floats
from iorender.core.nodes import Path
from iorender.core.paths import ellipse, lines, spline
from iorender.scenes.props.festive import toned

PUMPKIN, STALK, CANDLE = map(parse_colour, ("#ff8420", "#4f7d3a", "#ffe98a"))

_LOBE = [(0.12, 0.88), (0.98, 0.36), (0.98, -0.26), (0.98, -0.86), (0.22, -1.02), (0, -0.48)]
HEART: Floats = np.array([(0, 0.9), *_LOBE, *((-x, y) for x, y in _LOBE[-2::-1]), (0, 0.9)])


def star_outline() -> Floats:
    """Return a plump star with rounded corners."""
    turns, rounding = np.arange(10) * np.pi / 5, 0.22
    corners = np.stack([np.sin(turns), -np.cos(turns)], axis=1) * np.resize([1.12, 0.56], 10)[:, None]
    following = np.roll(corners, -1, axis=0)
    starts, ends = corners + (following - corners) * rounding, following - (following - corners) * rounding
    sides = np.stack([starts, ends, ends, following, following, np.roll(starts, -1, axis=0)], axis=1)
    return np.concatenate([starts[:1], sides.reshape(-1, 2)])


def heart(colour: Colour) -> list[Path]:
    glint = spline([(-0.7, -0.22), (-0.62, -0.46), (-0.42, -0.53)], loop=False)
    return [*_shaded(HEART, colour), Path(glint, colour.mixed(WHITE, 0.7), 0.15)]


def star(colour: Colour) -> list[Path]:
    return [
        *_shaded(star_outline(), colour),
        Path(lines([(-0.17, -0.36), (-0.05, -0.6)]), colour.mixed(WHITE, 0.7), 0.13),
    ]


def ball(colour: Colour) -> list[Path]:
    glint = spline([(-0.58, -0.16), (-0.45, -0.42), (-0.2, -0.57)], loop=False)
    return [*_shaded(ellipse((0, 0), 0.9), colour), Path(glint, colour.mixed(WHITE, 0.7), 0.15)]


def streamer(colour: Colour) -> list[Path]:
    across = np.linspace(-1.4, 1.4, 5)
    return [Path(spline(np.stack([across, np.resize([0.28, -0.28], 5)], axis=1), loop=False), colour, 0.34)]


def pumpkin(colour: Colour = PUMPKIN, carved: bool = False) -> list[Path]:
    def ribs(across: float, radii: tuple[float, float]) -> list[Floats]:
        return [ellipse((side * across, 0.12), radii) for side in (-1, 1)]

    paths = [
        Path(spline([(0, -0.55), (0.02, -0.78), (0.17, -0.93)], loop=False), STALK, 0.19),
        Path.of(ribs(0.5, (0.5, 0.7)), toned(colour, -0.11)),
        Path.of(ribs(0.27, (0.47, 0.76)), toned(colour, -0.045)),
        Path(ellipse((0, 0.12), (0.36, 0.78)), colour),
    ]
    if not carved:
        return paths
    eyes = [lines(np.array([(0.16, 0), (0.38, -0.32), (0.55, 0.02)]) * (side, 1)) for side in (-1, 1)]
    teeth = [
        (-0.62, 0.22),
        (-0.3, 0.32),
        (-0.2, 0.44),
        (-0.1, 0.34),
        (0.1, 0.34),
        (0.2, 0.44),
        (0.3, 0.32),
        (0.62, 0.22),
    ]
    grin = np.concatenate([lines(teeth), [(0.45, 0.82), (-0.45, 0.82), teeth[0]]])
    return [*paths, Path.of([*eyes, grin], toned(colour, -0.3), 0.07), Path.of([*eyes, grin], CANDLE)]


def bat(colour: Colour, flap: float = 0) -> list[Path]:
    """Return a bat. `flap` runs from -1, with the wings up, to 1."""
    half = [(0, -0.2), (0.07, -0.2), (0.15, -0.38), (0.19, -0.08), (0.5, -0.36)]
    scallops = [(0.75, -0.34), (0.92, -0.2), (1, 0.05), (0.85, -0.06), (0.7, -0.02), (0.63, 0.18)]
    scallops += [(0.52, 0.06), (0.38, 0.08), (0.3, 0.24), (0.2, 0.14), (0.1, 0.24), (0, 0.38)]
    right = np.concatenate([lines(half), scallops])
    right[:, 1] += flap * 0.55 * (right[:, 0] - 0.2).clip(0)
    return [Path(np.concatenate([right, right[-2::-1] * (-1, 1)]), colour)]


def _shaded(outline: Floats, colour: Colour) -> list[Path]:
    return [Path(outline, toned(colour, -0.09)), Path(outline * 0.87 + (-0.04, -0.06), colour)]
