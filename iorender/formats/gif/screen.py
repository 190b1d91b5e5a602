"""What a viewer of the GIF has on screen, and the least that must be painted to keep it true."""

from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from iorender.core.frame import PackedPixels, Picture, as_uint32, box_of
from iorender.core.geometry import NOWHERE, Box, Size
from iorender.core.palette import Indices
from iorender.formats.colour_lookup import CLEAR, Entries
from iorender.formats.gif.blocks import BLANK, Stamp
from iorender.formats.indexed_palette import BANDING_ERROR, IndexedPalette, dither_ranks

Value = TypeVar("Value", bound=np.generic)
Flags = NDArray[np.bool_]
Area = tuple[slice, slice]

# A picture with too few colours is repainted whole when this share of its box moves,
# and this share of what moves needs another entry. Every so many rows are looked at to tell.
BUSY_SHARE, OUTDATED_SHARE, ROW_STEP = 0.09, 0.5, 11
# A colour that no picture has, so a pixel that is recorded as showing it is painted at its next change.
UNKNOWN = 1


class Repaints(NamedTuple):
    """Whole repaints in a row: all that they covered, and the box and palette of the latest."""

    covered: Box
    latest: Box
    palette: IndexedPalette


class Screen:
    """The viewer's screen, as planes the size of the canvas. `pixels` are flat indices into them."""

    def __init__(self, size: Size, dithers: bool) -> None:
        """`dithers` says whether to dither ink that a palette would leave in bands."""
        self._canvas = size.box
        shape = size.height, size.width
        self._entries = np.zeros(shape, np.uint8)
        self._shown = np.zeros(shape, np.uint32)
        # A pixel may stay as it is while each channel of its true colour is within `span` above `low`.
        self._low = np.zeros(shape, np.uint32)
        self._span = np.zeros(shape, np.uint32)
        # Each pixel's true colour when it was last due, and whether that has ever changed.
        self._source = np.zeros(shape, np.uint32)
        self._has_moved = np.zeros(shape, bool)
        self._ranks = dither_ranks(size.box) if dithers else None
        self._last: Picture
        self._unsettled = NOWHERE
        self._unrecorded: Repaints | None = None

    def open(self, picture: Picture, palette: IndexedPalette) -> Stamp:
        """Paint the first frame, in full and with no lossy saving."""
        area = (picture.box if picture.backdrop is None else self._canvas).within(self._canvas)
        self._last, self._unrecorded = picture, None
        self._source[...] = as_uint32(picture.full())
        outside = palette.entries(np.array([picture.background.word], np.uint32))[0]
        inside = self._mapped(self._source[area], area, palette).astype(np.intp)
        for plane, values in self._planes(palette):
            plane[...] = values[outside]
            plane[area] = values.take(inside)
        return Stamp(self._canvas, self._entries)

    def update(self, picture: Picture, palette: IndexedPalette, lossy: bool) -> Stamp | None:
        """The pixels to paint, with the rest CLEAR; None if there are none.

        Without `lossy`, whatever earlier savings left behind is put right too.
        """
        box = picture.box.union(self._last.box) if picture.background == self._last.background else self._canvas
        if picture.box == self._last.box == self._canvas:
            # A pass that paints the whole canvas changes little of it.
            box = _changed_rows(as_uint32(self._last.patch), as_uint32(picture.patch))
        self._last, self._unsettled = picture, self._unsettled.union(box)
        if not lossy:
            box, self._unsettled = self._unsettled, NOWHERE
        if box.empty:
            return None
        area, source = box.within(self._canvas), as_uint32(picture.crop(box))
        if palette.too_few and self._is_busy(source, area, palette):
            return self._repaint(box, source, palette)

        if self._unrecorded:
            self._record(self._unrecorded)
        if lossy:
            due = np.flatnonzero(_strays(source, self._low[area], self._span[area]))
        else:
            due = np.flatnonzero(self._has_moved[area] | (source != self._source[area]))
        wanted = source.take(due)
        pixels = due + due // box.width * (self._canvas.width - box.width) + (box.top * self._canvas.width + box.left)
        if lossy:
            # A still pixel stays as it is, even if a new palette has a colour nearer to it.
            wanted, pixels = _only(wanted != self._source.take(pixels), wanted, pixels)
        return self._touch_up(wanted, pixels, palette)

    def whole(self) -> Stamp:
        """Everything on screen, for a frame that is painted over nothing."""
        inked = self._last.box if self._last.background.alpha == 0 else self._canvas
        box = box_of(self._entries[inked.within(self._canvas)] != CLEAR).moved(*inked[:2])
        return BLANK if box.empty else Stamp(box, self._entries[box.within(self._canvas)])

    def _touch_up(self, wanted: PackedPixels, pixels: Indices, palette: IndexedPalette) -> Stamp | None:
        """Paint those of the pixels that would come out in another colour."""
        self._source.ravel()[pixels], self._has_moved.ravel()[pixels] = wanted, True
        entries = self._mapped(wanted, pixels, palette).astype(np.intp)
        entries, pixels = _only(palette.colours.take(entries) != self._shown.take(pixels), entries, pixels)
        if not len(pixels):
            return None
        for plane, values in self._planes(palette):
            plane.ravel()[pixels] = values.take(entries)
        y = pixels // self._canvas.width
        x = pixels - y * self._canvas.width
        box = Box(int(x.min()), int(y[0]), int(x.max()) + 1, int(y[-1]) + 1)
        stamp = np.full((box.height, box.width), CLEAR, np.uint8)
        stamp.ravel()[(y - box.top) * box.width + x - box.left] = entries
        return Stamp(box, stamp)

    def _is_busy(self, source: PackedPixels, area: Area, palette: IndexedPalette) -> bool:
        rows, before, entries = (plane[::ROW_STEP] for plane in (source, self._source[area], self._entries[area]))
        moved = rows != before
        if moved.mean() <= BUSY_SHARE:
            return False
        return bool((palette.entries(rows[moved]) != entries[moved]).mean() > OUTDATED_SHARE)

    def _repaint(self, box: Box, source: PackedPixels, palette: IndexedPalette) -> Stamp:
        """Paint the whole box afresh. Where broad gradients move, gaps would only break up their runs."""
        area = box.within(self._canvas)
        self._has_moved[area] |= source != self._source[area]
        self._source[area] = source
        self._entries[area] = entries = self._mapped(source, area, palette)
        # The next frame is most often another repaint, which has no need of the records of this one.
        self._unrecorded = Repaints(box.union(self._unrecorded.covered if self._unrecorded else NOWHERE), box, palette)
        # Ink that has never moved is left CLEAR, and keeps the colour that an earlier palette gave it.
        entries *= self._has_moved[area] | (source == self._last.background.word)
        return Stamp(box, entries)

    def _record(self, repaints: Repaints) -> None:
        covered, latest = repaints.covered.within(self._canvas), repaints.latest.within(self._canvas)
        for plane, value in ((self._shown, UNKNOWN), (self._low, UNKNOWN), (self._span, 0)):
            np.copyto(plane[covered], value, where=self._has_moved[covered])
        entries = self._entries[latest].astype(np.intp)
        for plane, values in self._planes(repaints.palette):
            np.copyto(plane[latest], values.take(entries), where=self._has_moved[latest])
        self._unrecorded = None

    def _mapped(self, wanted: PackedPixels, place: Area | Indices, palette: IndexedPalette) -> Entries:
        """The entries for an area of the canvas, or for some of its pixels."""
        if self._ranks is None or palette.first_error <= BANDING_ERROR:
            return palette.entries(wanted)
        return palette.dithered(wanted, self._ranks[place] if isinstance(place, tuple) else self._ranks.take(place))

    def _planes(self, palette: IndexedPalette) -> list[tuple[NDArray[np.unsignedinteger], NDArray[np.unsignedinteger]]]:
        """Each record of what is shown, with its value for every entry."""
        numbers = np.arange(len(palette.colours), dtype=np.uint8)
        return [
            (self._entries, numbers),
            (self._shown, palette.colours),
            (self._low, palette.low),
            (self._span, palette.span),
        ]


def _changed_rows(before: PackedPixels, after: PackedPixels) -> Box:
    rows = np.flatnonzero((before != after).any(axis=1))
    return Box(0, int(rows[0]), after.shape[1], int(rows[-1]) + 1) if len(rows) else NOWHERE


def _strays(wanted: PackedPixels, low: PackedPixels, span: PackedPixels) -> Flags:
    """Return which pixels lie outside their range. Bytes wrap round below `low`, so one comparison tests both ends."""
    beyond = wanted.view(np.uint8) - low.view(np.uint8) > span.view(np.uint8)
    return beyond.view(np.uint32).astype(bool)


def _only(kept: Flags, values: NDArray[Value], pixels: Indices) -> tuple[NDArray[Value], Indices]:
    return (values, pixels) if kept.all() else (values.compress(kept), pixels.compress(kept))
