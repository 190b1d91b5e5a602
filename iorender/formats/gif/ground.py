"""A backdrop in a GIF: dithered once, to colours that every frame's palette keeps."""

from dataclasses import replace

import numpy as np

from iorender.core.frame import Picture, Pixels, as_uint32, channels
from iorender.core.geometry import NOWHERE, Box
from iorender.core.palette import choose_palette, flat_colours, unpack
from iorender.formats.indexed_palette import IndexedPalette, dither_ranks, spread_over

# The most of the palette that it takes. The rest is for the artwork.
SHARE = 0.6
# Dithering hides steps of a few levels, so a gradient leaves most of its share unused.
CLOSE_ENOUGH = 1


class Ground:
    def __init__(self, backdrop: Pixels, palette_size: int) -> None:
        self._backdrop = as_uint32(backdrop)
        room, seen = round(palette_size * SHARE), spread_over(self._backdrop)
        flat = flat_colours(backdrop)[: room // 4]
        self.colours = unpack(choose_palette(seen, room, flat, CLOSE_ENOUGH))
        palette = IndexedPalette(seen[:0], len(self.colours) + 1, (), 0, self.colours)
        ranks = dither_ranks(Box(0, 0, *self._backdrop.shape[::-1]))
        self._dithered = palette.colours.take(palette.dithered(self._backdrop, ranks))
        gap = channels(spread_over(self._dithered).copy()).astype(np.int32) - channels(seen.copy())
        self.error = int((gap * gap).sum()) / (3 * len(seen))
        """The mean squared error of a channel."""
        self._last: tuple[Picture, Picture] | None = None

    def under(self, picture: Picture) -> Picture:
        """The picture with the dithered backdrop wherever it has no ink. A held picture gives the same object."""
        if self._last is None or self._last[0] is not picture:
            area, patch = picture.box.within(NOWHERE), as_uint32(picture.patch)
            shown = np.where(patch == self._backdrop[area], self._dithered[area], patch)
            self._last = picture, replace(picture, patch=channels(shown), backdrop=channels(self._dithered))
        return self._last[1]
