"""The loss in a WebP or an APNG: a clip's frames, made cheap for a lossless coder as far as the quality allows."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from iorender.config.options import DEFAULT_QUALITY
from iorender.core.frame import OPAQUE, PackedPixels, Picture, Pixels, as_uint32, channels, difference
from iorender.core.geometry import NOWHERE
from iorender.core.palette import flat_colours, pack
from iorender.formats.changes import SHORTEST_MILLISECONDS, Change, changes, held
from iorender.formats.clip import Clip
from iorender.formats.colour_lookup import CLEAR
from iorender.formats.gif.banding import banded_share
from iorender.formats.gif.painter import Painter
from iorender.formats.indexed_palette import survey, tolerance
from iorender.formats.smoothing import LARGEST_SQUARE, rounded_levels, smoothed
from iorender.formats.soft_palette import SoftPalette

# With what the tolerance adds, a palette of this squared error leaves about 45 dB.
FAINT_ERROR = 1.5
# Detail hides a palette's error up to this. Smooth areas do not, if this share of the ink is off by a level or two.
GRAINY_ERROR, BANDED_SHARE, FAINT_BAND = 10, 0.3, 1.5
# Over a photograph, a pixel keeps its own colour if the palette's is off by more than this many tolerances.
FARTHEST = 3


class Reduction:
    """A clip's frames in a palette, or smoothed in their own colours if a palette would band them."""

    def __init__(self, clip: Clip, quality: int, max_colours: int | None) -> None:
        self._clip, self._max_colours = clip, max_colours
        self.tolerance = tolerance(quality)
        self.exact = not max_colours and (clip.pixel_art or not self.tolerance)
        self._above_default_quality = quality > DEFAULT_QUALITY
        self._close_enough = self.tolerance / 4

    @cached_property
    def rich(self) -> bool:
        """Whether even a palette for each frame would show."""
        if self._max_colours or self._clip.pixel_art:
            return False
        painter = self._painter
        if painter.shared.first_error <= FAINT_ERROR and not self._clip.transparent:
            return False
        # Judged alike at every quality, so that a lower one never makes a larger file.
        picture, palette = painter.typical
        error = palette.first_error
        if self._clip.transparent:
            error = SoftPalette([self._clip.middle_sample()], self._clip.exact_colours, 256, 0).first_error
        if error <= FAINT_ERROR:
            return False
        return (
            self._above_default_quality
            or error > GRAINY_ERROR
            or banded_share(picture, palette, FAINT_BAND) > BANDED_SHARE
        )

    @property
    def needs_alpha(self) -> bool:
        """Whether `changes` has clear pixels, be it only to leave what was there."""
        return self._clip.transparent or self._clip.backdrop is not None or not (self.exact or self.rich)

    def changes(self, grid: int = 1, coarse: bool = False) -> Iterator[Change]:
        """The rectangle that changes in each frame, with its corner on the `grid`. `coarse` is as for `smoothed`."""
        timed = self._clip.timed(1000)
        if self.exact:
            return changes(timed, SHORTEST_MILLISECONDS, grid)
        if self.rich:
            return (self._smoothed(change, coarse) for change in changes(timed, SHORTEST_MILLISECONDS, LARGEST_SQUARE))
        if self._clip.transparent:
            return changes(self._in_soft_palette(), SHORTEST_MILLISECONDS, grid)
        return self._painted(grid)

    @cached_property
    def _painter(self) -> Painter:
        return Painter(self._clip, self.tolerance, self._max_colours, close_enough=self._close_enough)

    @cached_property
    def _flat_colours(self) -> PackedPixels:
        return pack(survey([self._clip.middle_sample()], self._clip.exact_colours)[1])

    def _smoothed(self, change: Change, coarse: bool) -> Change:
        """Return the change smoothed, but for flat colours and the backdrop, which stay exact."""
        now, true = as_uint32(smoothed(change.now, self.tolerance, coarse)), as_uint32(change.now)
        exact = np.isin(true, self._flat_colours)
        if (backdrop := self._clip.backdrop) is not None:
            exact |= true == as_uint32(backdrop)[change.box.within(NOWHERE)]
        return change._replace(now=channels(np.where(exact, true, now)))

    def _in_soft_palette(self) -> Iterator[tuple[Picture, int]]:
        def chosen_for(pictures: list[Picture]) -> SoftPalette:
            return SoftPalette(pictures, self._clip.exact_colours, self._max_colours or 256, self._close_enough)

        palette = shared = chosen_for(list(self._clip.samples()))
        for picture, delay, _ in held(self._clip.timed(1000), SHORTEST_MILLISECONDS):
            if self._max_colours or not shared.outworn_by(picture):
                palette = shared
            elif palette is shared or palette.outworn_by(picture):
                palette = chosen_for([picture])
            patch = palette.nearest(as_uint32(picture.patch).ravel()).reshape(picture.patch.shape[:2])
            yield replace(picture, patch=channels(patch)), delay

    def _painted(self, grid: int) -> Iterator[Change]:
        painter, size = self._painter, self._clip.size
        photograph = self._photograph()
        shown = np.zeros((size.height, size.width), np.uint32)
        timed = ((painter.finished(picture), delay) for picture, delay in self._clip.timed(1000))
        waiting: Change | None = None
        for stamp, palette, picture, delay in painter.paint(
            held(timed, SHORTEST_MILLISECONDS), renews=not self._max_colours, dithers=False
        ):
            if stamp is None:
                waiting = waiting and waiting._replace(delay=waiting.delay + delay)
                continue
            if waiting:
                yield waiting
            box = stamp.box._replace(left=stamp.box.left // grid * grid, top=stamp.box.top // grid * grid)
            entries = np.pad(stamp.entries, ((stamp.box.top - box.top, 0), (stamp.box.left - box.left, 0)))
            now, painted, area = palette.colours.take(entries), entries != CLEAR, box.within(NOWHERE)
            if photograph is not None and picture.backdrop is not None:
                true = picture.crop(box)
                # Edges are mixed with the photograph, in more colours than a palette has.
                off = painted & (difference(channels(now), true) > FARTHEST * self.tolerance)
                now[off] = self._rounded(true[off])
                np.copyto(now, photograph[area], where=painted & (as_uint32(true) == as_uint32(picture.backdrop)[area]))
            np.copyto(shown[area], now, where=painted)
            # Gaps break up flat artwork, which is cheaper sent whole. Older palettes' colours would overfill this one.
            if palette is painter.shared and not painter.ground and _runs(shown[area]) < _runs(now):
                now = shown[area].copy()
            waiting = Change(box, channels(now), delay, blends=waiting is not None)
        if waiting:
            yield waiting

    def _photograph(self) -> PackedPixels | None:
        """The backdrop in true colour, if dithering it would show: a gradient's does not."""
        ground, backdrop = self._painter.ground, self._clip.backdrop
        if ground is None or backdrop is None or self._max_colours or ground.error <= self.tolerance**2 / 2:
            return None
        is_flat = np.isin(as_uint32(backdrop), pack(flat_colours(backdrop)))
        return np.where(is_flat, as_uint32(backdrop), self._rounded(backdrop))

    def _rounded(self, opaque: Pixels) -> PackedPixels:
        """Round opaque pixels to fewer levels, each within the tolerance of the next."""
        return as_uint32(rounded_levels(self.tolerance + 1)[opaque]) | OPAQUE


def _runs(packed: PackedPixels) -> int:
    return int(np.count_nonzero(packed[:, 1:] != packed[:, :-1]))
