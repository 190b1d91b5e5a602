"""A party hat and a witch's. Each has its origin in the middle of an opening 1 wide, and stands upwards."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from iorender.core.colour import WHITE, Colour
from iorender.core.frame import Floats
from iorender.core.nodes import Path
from iorender.core.paths import ellipse, lines, rounded_box, spline
from iorender.scenes.props.festive import GOLD, toned
from iorender.scenes.props.things import star_outline

CONE_HEIGHT = 1.12


def party_hat(cone: Colour, stripe: Colour, trim: Colour) -> list[Path]:
    stripe = cone.mixed(WHITE, 0.75) if stripe == cone else stripe

    def band(start: float, stop: float, side: float = -1) -> Floats:
        """Return a band that winds up to the right, between shares of the height, and from `side` across."""
        across = np.linspace(side, 1, 5)

        def edge(level: float) -> Floats:
            up = (level + np.sin(np.pi * level) ** 0.5 * 0.07 * across - 0.07 * (1 - level) * (1 - across**2))[:, None]
            return np.hstack([across[:, None] * 0.48 * (1 - up.clip(0)), -up * CONE_HEIGHT])

        lower, upper = edge(start), edge(stop)[::-1]
        return spline(np.vstack([lower[:1], lower, lower[-1:], upper[:1], upper, upper[-1:]]))

    levels = [0, 0.2, 0.34, 0.5, 0.63, 0.78, 0.98]
    paths = []
    for index in range(len(levels) - 1):
        colour, start, stop = (cone, stripe)[index % 2], levels[index], min(0.98, levels[index + 1] + 0.02)
        paths += [Path(band(start, stop), colour), Path(band(start, stop, 0.45), toned(colour, -0.07))]
    frill = np.array([(x, 0.075 * (1 - (x / 0.46) ** 2) - 0.02) for x in np.linspace(-0.46, 0.46, 7)])
    tufts = np.array([(0, 0), *(0.09 * np.array([np.cos(turn), np.sin(turn)]) for turn in np.arange(7) * 0.9)])
    puffs = np.vstack([frill, tufts - (0, CONE_HEIGHT)])
    return [
        *paths,
        Path.of([ellipse(puff, 0.092) for puff in puffs], toned(trim, -0.09)),
        Path.of([ellipse(puff - (0.008, 0.016), 0.076) for puff in puffs], trim),
    ]


def witch_hat(felt: Colour, ribbon: Colour) -> list[Path]:
    tip = [(0.66, -0.84)] * 2
    left = [(-0.46, -0.04), (-0.46, -0.04), (-0.33, -0.45), (-0.18, -0.88), (0.08, -1.22), (0.42, -1.16)]
    right = [(0.42, -0.95), (0.24, -0.9), (0.24, -0.9), (0.33, -0.48), (0.46, -0.04), (0.46, -0.04)]
    fold = [(0.2, 0.02), (0.2, 0.02), (0.15, -0.5), (0.1, -0.92), (0.24, -1.06), (0.46, -1.02)]
    brim = [
        (-0.92, 0.03),
        (-0.6, -0.11),
        (0, -0.17),
        (0.6, -0.14),
        (0.93, -0.07),
        (0.62, 0.1),
        (0, 0.16),
        (-0.58, 0.14),
    ]
    band = [(-0.47, -0.04), (0, 0.04), (0.47, -0.04), (0.4, -0.27), (0, -0.2), (-0.4, -0.27)]
    return [
        Path(spline(np.add(brim, (0, 0.035))), toned(felt, -0.1)),
        Path(spline(brim), felt),
        Path(spline([*left, *tip, *right, (0, 0.03)]), toned(felt, 0.04)),
        Path(spline([*fold, *tip, *right]), toned(felt, -0.05)),
        Path(spline(np.repeat(band, [2, 1, 2, 2, 1, 2], axis=0)), ribbon),
        Path(rounded_box((-0.19, -0.22, 0.07, 0.04), 0.05), GOLD),
        Path(rounded_box((-0.125, -0.155, 0.005, -0.025), 0.015), toned(felt, -0.1)),
        Path(lines([(-0.06, -0.09), (0.05, -0.09)]), GOLD, 0.04),
        Path(star_outline(), GOLD).placed(0.09, (0.68, -0.77)),
    ]


def bent(hat: Sequence[Path], bend: float) -> list[Path]:
    """Return the hat with its tip leaning right by about this share of its opening."""
    return [replace(path, chain=path.chain + np.outer(path.chain[:, 1].clip(None, 0) ** 2, (bend, 0))) for path in hat]
