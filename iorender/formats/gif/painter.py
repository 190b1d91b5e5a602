"""A clip in indexed colour: the palettes that it needs, and the least to paint in each frame."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from iorender.core.colour import Colour
from iorender.core.frame import Picture, as_uint32, channels
from iorender.core.geometry import Size
from iorender.formats.clip import Clip
from iorender.formats.gif.banding import banded_share
from iorender.formats.gif.blocks import Stamp
from iorender.formats.gif.ground import Ground
from iorender.formats.gif.screen import Screen
from iorender.formats.gif.transparency import cut_out
from iorender.formats.indexed_palette import BANDING_ERROR, TOLERABLE_ERROR, IndexedPalette, sample, survey

# A palette for a few frames needs fewer colours than one for all, and every colour is a band to pay for.
RENEWED_COLOURS = 196
# Colours that keep moving are repainted at any tolerance, so past this one they save bytes by being fewer.
WIDE_TOLERANCE = 6
# In pixels. More would cost time in every stretch, and gain little.
RENEWAL_SAMPLE = 8000
# Dithering costs bytes, so it waits until bands cover this share of the ink.
LARGE_BANDS = 0.15


class Painted(NamedTuple):
    stamp: Stamp | None
    """None if nothing need be painted."""
    palette: IndexedPalette
    picture: Picture
    delay: int


class Painter:
    def __init__(
        self, clip: Clip, tolerance: int, max_colours: int | None, matte: Colour | None = None, close_enough: float = 0
    ) -> None:
        """`tolerance` and `close_enough` are those of its palettes."""
        self._clip, self._tolerance, self._max_colours = clip, tolerance, max_colours
        self._matte, self._close_enough = matte, close_enough
        self.ground = None if clip.backdrop is None else Ground(clip.backdrop, max_colours or 256)
        self._kept = self.ground.colours if self.ground else ()
        samples = list(map(self.finished, clip.samples()))
        self._middle = samples[len(samples) // 2]
        seen, self._pinned = survey(samples, clip.exact_colours)
        self.shared = IndexedPalette(seen, max_colours or 256, self._pinned, tolerance, self._kept, close_enough)

    def finished(self, picture: Picture) -> Picture:
        """The picture as `paint` takes it: on the dithered backdrop, or at one pixel a block with hard edges."""
        if self.ground:
            return self.ground.under(picture)
        coarse = _one_pixel_a_block(picture, self._clip.block)
        return cut_out(coarse, self._matte) if self._clip.transparent else coarse

    @cached_property
    def typical(self) -> tuple[Picture, IndexedPalette]:
        """A frame from the middle of the clip, and the best palette for it alone."""
        picture = self._middle
        return picture, IndexedPalette(sample(picture), self._max_colours or 256, self._pinned, 0, self._kept)

    def bands(self) -> bool:
        """Whether the artwork has a large gradient that no palette holds without visible steps."""
        if self._clip.pixel_art or self.shared.first_error <= BANDING_ERROR:
            return False
        if not self._tolerance:
            return True
        return self.shared.first_error > TOLERABLE_ERROR and banded_share(*self.typical, self._tolerance) > LARGE_BANDS

    def paint(self, held: Iterable[tuple[Picture, int, bool]], renews: bool, dithers: bool) -> Iterator[Painted]:
        """With `renews`, a palette gives way to a new one when the colours have moved on."""
        clip, palette = self._clip, self.shared
        screen = Screen(clip.size.in_cells(Size(clip.block, clip.block)), dithers)
        for index, (picture, delay, at_rest) in enumerate(held):
            lossy = self._tolerance > 0 and not at_rest
            if index == 0:
                if renews and palette.first_error > palette.tolerable:
                    palette = self._renewed(picture)
                opening, first = picture, palette
                stamp: Stamp | None = screen.open(picture, palette)
            elif clip.transparent:
                # Each frame is sent whole, with one table, so a change of palette starts the screen afresh.
                before, palette = palette, self._renewed(picture) if first.lacks_colours_of(picture) else first
                changed = screen.update(picture, palette, lossy) if palette is before else screen.open(picture, palette)
                stamp = screen.whole() if changed else None
            else:
                if palette is not first and picture.same_as(opening):
                    palette = first
                elif renews and palette.outworn_by(picture):
                    palette = self._renewed(picture, WIDE_TOLERANCE / max(WIDE_TOLERANCE, self._tolerance))
                stamp = screen.update(picture, palette, lossy)
            yield Painted(stamp and stamp.enlarged(clip.block, clip.size), palette, picture, delay)

    def _renewed(self, picture: Picture, share: float = 1) -> IndexedPalette:
        """A palette for one picture, with this share of the usual colours."""
        usual = round(RENEWED_COLOURS * share) if self._tolerance and not self.ground else 256
        most = self._max_colours or usual
        return IndexedPalette(
            sample(picture, RENEWAL_SAMPLE), most, self._pinned, self._tolerance, self._kept, self._close_enough
        )


def _one_pixel_a_block(picture: Picture, block: int) -> Picture:
    if block == 1:
        return picture
    origin = picture.origin[0] // block, picture.origin[1] // block
    patch = channels(as_uint32(picture.patch)[::block, ::block].copy())
    return Picture(picture.size.in_cells(Size(block, block)), origin, patch, picture.background)
