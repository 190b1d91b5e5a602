"""A logo, unchanged, on a rounded plate."""

from functools import lru_cache

import numpy as np

from iorender.artwork.logo import Logo
from iorender.core.colour import BLACK, Colour
from iorender.core.frame import Pixels
from iorender.core.geometry import Size
from iorender.core.images import painted, shifted, stacked
from iorender.core.nodes import Image, Path
from iorender.core.paths import rounded_box

# The clear space round the logo, against the side of a square of its area, and the corners' radius against that.
MARGIN, CORNERS = 0.17, 0.8
# Beside other logos, a plate is this much larger than the bare logo would be: less than its margin, as it is so bold.
PLATED_SIZE = 1.12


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
        if logo.asset.pieces != "auto":
            self.parts = np.array([[0.0, 0, 1, 1]])
        self.main_colours, self.notices = logo.main_colours, logo.notices

    @property
    def optical_size(self) -> float:
        return self._logo.optical_size * PLATED_SIZE

    def image(self, size: Size, colour: Colour = BLACK) -> Image:
        corner, inner = self._place(size)
        plate = painted([Path(rounded_box(size.box, CORNERS * self._inset[0] * size.width), self._colour)], size)
        return stacked([plate, shifted(self._logo.image(inner), corner, size)])

    def pieces(self, size: Size, colour: Colour = BLACK) -> list[Image]:
        """Return it as one piece, as a piece that left the plate would be lost on the page."""
        return [self.image(size)]

    def _pixels(self, size: Size, colour: Colour) -> Pixels:
        return self.image(size).frame.crop(size.box)

    def _place(self, size: Size) -> tuple[tuple[int, int], Size]:
        """Return the logo's corner and size on a plate of this size."""
        inner = self._logo.fitted(*(size * (1 - 2 * self._inset)))
        return ((size.width - inner.width) // 2, (size.height - inner.height) // 2), inner


@lru_cache(maxsize=4)
def on_plate(logo: Logo, colour: Colour) -> Logo:
    return PlatedLogo(logo, colour)
