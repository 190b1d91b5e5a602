"""A still line or two below the artwork, where there is no other slot."""

import math

from iorender.config.slots import LayoutOptions
from iorender.core.geometry import Box, Size
from iorender.layout.elements import WordsElement
from iorender.layout.offsets import offset_words
from iorender.layout.slots import Slot, Wrap
from iorender.layout.words import Words, set_words

# The em as a share of the canvas's mean side, and its least size in pixels.
EM_SHARE, SMALLEST_EM = 0.052, 12
# The most of the canvas that it takes.
WIDTH_SHARE, HEIGHT_SHARE = 0.88, 0.22
# How much larger a second line must make it.
WRAP_COST = 1.4


class LoneCaption:
    def __init__(self, element: WordsElement, canvas: Size, table: LayoutOptions) -> None:
        self._element, self._canvas, self._table = element, canvas, table
        wanted = table.caption.size or max(SMALLEST_EM, EM_SHARE * canvas.mean_side)

        def em_of(wrap: Wrap) -> float:
            return min(wanted, WIDTH_SHARE * canvas.width / wrap.width, HEIGHT_SHARE * canvas.height / wrap.height)

        self._wrap = max(
            element.wraps,
            key=lambda wrap: em_of(wrap) * wrap.break_score**0.3 / WRAP_COST ** math.log2(wrap.lines) ** 0.5,
        )
        self.em = em_of(self._wrap)
        self._gap = min(0.7 * self.em, 0.035 * canvas.height)
        self.room = min(canvas.height - 1, math.ceil((self._wrap.height + 0.16) * self.em + 2.6 * self._gap))
        """The rows that it takes from the bottom of the scene."""

    def under(self, box: Box) -> Words:
        """Set it just under the box, so that on a tall canvas it stays with the artwork."""
        width, height = (max(1, round(self.em * ems)) for ems in self._wrap[:2])
        left = min(max(0, (box.left + box.right - width) // 2), self._canvas.width - width)
        top = round(min(self._canvas.height - self.room, box.bottom) + self._gap)
        return set_words(self._element, Slot(Box(left, top, left + width, top + height), size=self.em, wrap=self._wrap))

    def following(self, artwork: Slot, lowest: int) -> Words:
        """Set it under the scene's `lowest` row as that would be without the artwork's offset, then apply its own."""
        box, home = artwork.box, artwork.home or artwork.box
        bottom = home.top + round((lowest - box.top) * home.height / box.height)
        return offset_words(self._element, self.under(home._replace(bottom=bottom)), self._table, self._canvas)
