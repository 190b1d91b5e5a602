"""A user's picture as a node to be moved, turned and squashed."""

import math
from typing import TYPE_CHECKING

from iorender.core.colour import Colour
from iorender.core.nodes import Group, placing

if TYPE_CHECKING:
    from iorender.artwork.logo import Logo

OVERSAMPLING = 2


class Sprite:
    def __init__(self, logo: "Logo", side: float, colour: Colour) -> None:
        """It fits a square of `side` pixels, centred on the origin."""
        size = logo.fitted(side * OVERSAMPLING, side * OVERSAMPLING)
        self.half = size.width / (2 * OVERSAMPLING), size.height / (2 * OVERSAMPLING)
        image = logo.image(size, colour)
        self.node = Group([image], placing(1 / OVERSAMPLING, (-self.half[0], -self.half[1])))

    def reach_down(self, turn: float) -> float:
        """Return how far below its centre it extends at this turn, taken as an ellipse."""
        return math.hypot(self.half[0] * math.sin(turn), self.half[1] * math.cos(turn))
