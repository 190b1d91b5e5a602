"""A user's picture, whatever file it came from, and what its colours call for."""

import math
from functools import cached_property, lru_cache

import numpy as np

from iorender.artwork.parts import find_parts
from iorender.artwork.photo import Photo
from iorender.assets import Asset
from iorender.colour import BLACK, NIGHT, PAPER, Colour
from iorender.files import is_raster
from iorender.frame import OPAQUE, Floats, Pixels, channels, unpremultiply, words
from iorender.geometry import Size
from iorender.palette import choose_palette, flat_colours, nearest, unpack

# Parts and colours are read at one size, so that they are the same for every output.
STUDY_AREA = 360 * 360
# In RGB distance, ink this near the background is lost in it.
LOST = 48
# The share of its outline that a logo may lose before it gets another background.
BEARABLE_LOSS = 0.12
SLATE = Colour(124, 134, 152)


class Logo:
    def __init__(self, asset: Asset, font: Asset | None) -> None:
        self.backdrop: Colour | None = None
        if is_raster(asset.data):
            photo = Photo(asset)
            self._draw, self.aspect, self.backdrop = photo.render, photo.aspect, photo.backdrop
            self.takes_colour = False
        else:
            from iorender.artwork.svg.drawing import SvgDrawing

            drawing = SvgDrawing(asset, font)
            self._draw, self.aspect, self.takes_colour = drawing.render, drawing.aspect, drawing.takes_colour
        self._last: tuple[object, Pixels] | None = None

    def render(self, size: Size, colour: Colour = BLACK) -> Pixels:
        """Premultiplied. `colour` is for a logo that leaves its own to the page."""
        key = size, colour if self.takes_colour else BLACK
        last = self._last
        if last is None or last[0] != key:
            last = self._last = key, self._draw(*key)
        return last[1]

    def fitted(self, width: float, height: float) -> Size:
        wide = min(width, height * self.aspect)
        return Size(max(1, round(wide)), max(1, round(wide / self.aspect)))

    @cached_property
    def parts(self) -> Floats:
        return find_parts(self._study)

    @cached_property
    def flat_colours(self) -> tuple[Colour, ...]:
        return flat_colours(self._study)

    @cached_property
    def main_colours(self) -> tuple[Colour, ...]:
        """A handful, commonest first."""
        ink = self._study[self._study[..., 3] > self._study[..., 3].max() // 2]
        seen = words(unpremultiply(ink)) | OPAQUE
        palette = choose_palette(seen, 6, self.flat_colours[:5], close_enough=20)
        areas = np.bincount(nearest(seen, palette), minlength=len(palette))
        order = np.argsort(-areas, kind="stable")
        return unpack(palette[order[areas[order] > 0.025 * len(seen)]])

    @cached_property
    def background(self) -> Colour:
        """Its own backdrop, or the first of ours that its outline shows on."""
        if self.backdrop is not None:
            return self.backdrop
        alpha = self._study[..., 3]
        solid = np.pad(alpha > alpha.max() // 2, 2)
        inner = solid[:-4, 2:-2] & solid[4:, 2:-2] & solid[2:-2, :-4] & solid[2:-2, 4:]
        outline = channels(words(unpremultiply(self._study[solid[2:-2, 2:-2] & ~inner])))[:, :3].astype(np.float64)
        loss = {page: (((outline - page[:3]) ** 2).sum(axis=1) < LOST**2).mean() for page in (PAPER, NIGHT, SLATE)}
        return next((page for page in loss if loss[page] <= BEARABLE_LOSS), min(loss, key=loss.__getitem__))

    @cached_property
    def _study(self) -> Pixels:
        side = math.sqrt(STUDY_AREA * self.aspect)
        return self._draw(self.fitted(min(side, 2000), 2000), BLACK)


@lru_cache(maxsize=4)
def load_logo(asset: Asset, font: Asset | None) -> Logo:
    """`font` is for an SVG's live text."""
    return Logo(asset, font)
