"""The nearest entry of a palette for any colour, worked out once for each colour that turns up."""

import mmap

import numpy as np
from numpy.typing import NDArray

from iorender.core.frame import OPAQUE, PackedPixels
from iorender.core.palette import Indices, nearest, run_lengths, tally

CLEAR = 0
"""The entry that is transparent."""
Entries = NDArray[np.uint8]


class ColourLookup:
    def __init__(self, colours: PackedPixels, pinned: PackedPixels, coarse: bool) -> None:
        """`colours` start with CLEAR's. A `coarse` lookup ignores each channel's lowest bit, and is far quicker."""
        self._opaque, self._coarse = colours[1:], coarse
        self._bits = np.uint32(0xFEFEFE if coarse else 0xFFFFFF)
        # No colour maps to CLEAR, so that marks the ones still to do.
        # A mapping takes memory only for the pages in use. Coarse tables come and go, and each new page costs time.
        self._table = np.zeros(1 << 21, np.uint8) if coarse else np.frombuffer(mmap.mmap(-1, 1 << 24), np.uint8)
        # Backwards, so that of two in one slot the more important has it.
        self._learn(pinned[::-1])

    def entries(self, packed: PackedPixels) -> Entries:
        """Return the entry for each colour of a flat array. Clear pixels get CLEAR."""
        slots = self._slots(packed)
        found = self._table.take(slots)
        if len(unknown := np.flatnonzero(found == CLEAR)):
            self._learn(tally(packed.take(unknown) & self._bits)[0])
            found[unknown] = self._table.take(slots.take(unknown))
        found[packed == 0] = CLEAR
        return found

    def entries_of_picture(self, packed: PackedPixels) -> Entries:
        """Return the entries for rows of pixels, with one lookup for each run."""
        colours, lengths = run_lengths(packed.ravel() & (self._bits | OPAQUE))
        return self.entries(colours).repeat(lengths).reshape(packed.shape)

    def _learn(self, colours: PackedPixels) -> None:
        self._table[self._slots(colours)] = nearest(colours, self._opaque) + 1

    def _slots(self, packed: PackedPixels) -> Indices:
        if self._coarse:
            return (packed >> 1 & 0x7F | packed >> 2 & 0x3F80 | packed >> 3 & 0x1FC000).astype(np.intp)
        return (packed & self._bits).astype(np.intp)
