"""The marks that --show-points draws over a scene."""

import numpy as np

from iorender.core.colour import NIGHT, WHITE, Colour
from iorender.core.frame import Floats
from iorender.core.geometry import Size
from iorender.core.images import painted
from iorender.core.nodes import Image, Path
from iorender.core.paths import ellipse, lines

ARROW = Colour(255, 170, 0)


def points_layer(points: Floats, arrows: Floats, size: Size) -> Image:
    """Return the points and their arrows, as dark and light marks that show on any artwork."""
    radius = max(1.5, min(size) / 130)
    strokes = []
    for point, arrow in zip(points, arrows, strict=True):
        if (length := np.hypot(*arrow)) > 2 * radius:
            tip, back = point + arrow, -arrow / length * radius * 1.6
            aside = np.array([-back[1], back[0]]) * 0.7
            strokes += [lines([point, tip]), lines([tip + back + aside, tip, tip + back - aside])]
    shapes = [Path(chain, NIGHT, radius) for chain in strokes] + [Path(chain, ARROW, radius / 2) for chain in strokes]
    for point in points:
        shapes += [Path(ellipse(point, radius * 1.4), WHITE), Path(ellipse(point, radius), NIGHT)]
    return painted(shapes, size)
