"""A balloon, and its string."""

import numpy as np
from numpy.typing import ArrayLike

from iorender.core.colour import WHITE, Colour
from iorender.core.nodes import Group, Path
from iorender.core.paths import lines
from iorender.scenes.props.festive import toned

RADIUS = 50
"""Half the width of a balloon as it is drawn, about the origin."""
CROWN, KNOT = 1.1, 1.42
"""How far above and below the origin it reaches, in radii."""
BODY = np.array(
    [
        *[(0, 62), (-20, 60), (-50, 30), (-50, -5), (-50, -35), (-28, -55), (0, -55)],
        *[(28, -55), (50, -35), (50, -5), (50, 30), (20, 60), (0, 62)],
    ],
    np.float64,
)


def balloon(colour: Colour) -> Group:
    shade, gloss = toned(colour, -0.075), colour.mixed(WHITE, 0.7)
    return Group(
        [
            Path(lines([(0, 57), (7, 71), (0, 69), (-7, 71), (0, 57)]), shade),
            Path(BODY, shade),
            Path(BODY * (0.91, 0.92) + (-4.2, -3.4), colour),
            Path(np.array([(-35.0, -13), (-34, -24), (-28, -33), (-19, -38)]), gloss, 7.5),
            Path(np.array([(-35.5, 1), (-35.5, 1.2), (-35.5, 1.4), (-35.4, 2)]), gloss, 7),
        ]
    )


def string(start: ArrayLike, knot: ArrayLike, slack: float, colour: Colour, width: float, id: str = "") -> Path:
    """Return a line from where it is tied to the knot. `slack` is how far it waves to each side, in pixels."""
    first, last = np.asarray(start, np.float64), np.asarray(knot, np.float64)
    along = last - first
    return Path(
        np.array([first, first + along / 3 + (slack, 0), last - along / 3 - (slack, 0), last]), colour, width, id
    )


def string_colour(page: Colour) -> Colour:
    return page.mixed(WHITE, 0.7) if page.dark else Colour(125, 130, 148)
