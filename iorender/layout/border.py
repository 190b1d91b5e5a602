"""A hairline round the page, which parts an ad from the site that shows it."""

from iorender.core.colour import Colour, ink_on
from iorender.core.geometry import Size
from iorender.core.images import painted
from iorender.core.nodes import Image, Path
from iorender.core.paths import rectangle

# How far its colour is from the page's towards the words'.
SHADE = 0.24
# In pixels of the canvas's shorter side, for each one of the line's width.
SIDE_PER_PIXEL = 500


def border_colour(page: Colour) -> Colour:
    return page.mixed(ink_on(page), SHADE) if page.alpha == 255 else ink_on(page)


def border_of(canvas: Size, colour: Colour) -> Image:
    (width, height), line = canvas, max(1, round(min(canvas) / SIDE_PER_PIXEL))
    sides = (
        (0, 0, width, line),
        (0, height - line, width, height),
        (0, 0, line, height),
        (width - line, 0, width, height),
    )
    return painted([Path(rectangle(*side), colour) for side in sides], canvas)
