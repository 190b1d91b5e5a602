"""A logo, unchanged, on a rounded plate."""

from functools import lru_cache

import numpy as np

from iorender.artwork.logo import Logo
from iorender.core.canvas import draw_shapes
from iorender.core.colour import BLACK, Colour
from iorender.core.frame import Frame, Pixels, stack
from iorender.core.geometry import Size
from iorender.core.paths import rounded_box
from iorender.core.shapes import Shape, shifted

# The clear space round the logo, against the side of a square of its area, and the corners' radius against that.
MARGIN, CORNERS = 0.17, 0.8


class PlatedLogo(Logo):
    """The plate is part of the picture, so that layouts make room for it and scenes move it."""

    def __init__(self, logo: Logo, colour: Colour) -> None:
        super().__init__(logo.asset, logo._font, logo._drawing)
        self._logo, self._colour, self._draw = logo, colour, self._pixels
        own = np.array([logo.aspect**0.5, logo.aspect**-0.5])
        whole = own + 2 * MARGIN
        self._inset = MARGIN / whole
        self.aspect, self.backdrop, self.takes_colour = float(whole[0] / whole[1]), None, False
        self.parts = logo.parts * np.tile(own / whole, 2) + np.tile(self._inset, 2)
        self.main_colours, self.notices = logo.main_colours, logo.notices

    def frame(self, size: Size, colour: Colour = BLACK) -> Frame:
        corner, inner = self._place(size)
        return stack([self._plate(size), shifted(self._logo.frame(inner), corner, size)])

    def pieces(self, size: Size, colour: Colour = BLACK) -> list[Frame]:
        """One, as a piece that left the plate would be lost on the page."""
        return [self.frame(size)]

    def _pixels(self, size: Size, colour: Colour) -> Pixels:
        return self.frame(size).crop(size.box)

    def _plate(self, size: Size) -> Frame:
        shapes = [Shape([rounded_box(size.box, CORNERS * self._inset[0] * size.width)], self._colour)]
        return Frame(size, (0, 0), draw_shapes(shapes, size.box), None, lambda: shapes)

    def _place(self, size: Size) -> tuple[tuple[int, int], Size]:
        """Return the logo's corner and size on a plate of this size."""
        inner = self._logo.fitted(*(size * (1 - 2 * self._inset)))
        return ((size.width - inner.width) // 2, (size.height - inner.height) // 2), inner


@lru_cache(maxsize=4)
def on_plate(logo: Logo, colour: Colour) -> Logo:
    return PlatedLogo(logo, colour)
