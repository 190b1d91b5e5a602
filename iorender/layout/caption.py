"""A still line or two below the artwork, where there is no other slot."""

import math

import numpy as np

from iorender.artwork.text.wrap import Block, Wording, extent_of
from iorender.core.geometry import Box, Size
from iorender.layout.words import Words

# The em as a share of the side of a square as large as the canvas, and the least that can be read.
EM_SHARE = 0.052
SMALLEST_EM = 12
WIDTH_SHARE = 0.88
HEIGHT_SHARE = 0.24


class Caption:
    def __init__(self, wording: Wording, size: Size, largest: float | None) -> None:
        self.size = size
        wanted = largest or max(SMALLEST_EM, EM_SHARE * math.sqrt(size.width * size.height))
        room = np.array([size.width * WIDTH_SHARE, size.height * HEIGHT_SHARE])

        def em_of(block: Block) -> float:
            return float(min(wanted, room[0] / block.rough_width, room[1] / (block.rough_height + 0.45)))

        block = max(wording.blocks, key=lambda block: em_of(block) / block.cost)
        self.clusters = block.clusters()
        self.em = min(em_of(block), *(room / extent_of(self.clusters)))
        # By the line rather than the ink, so that a set of cards has its artwork in one place.
        height = self.em * max(block.rough_height + 0.3, extent_of(self.clusters)[1])
        self.gap = min(0.7 * self.em, 0.035 * size.height)
        self.room = min(size.height - 1, math.ceil(height + 2.6 * self.gap))
        """The rows that it takes from the bottom of the scene."""

    def under(self, row: int) -> Words:
        """Just under the row, so that on a tall canvas it stays with the artwork."""
        top = round(min(self.size.height - self.room, row) + self.gap)
        extent = extent_of(self.clusters) * self.em
        corner = np.array([(self.size.width - extent[0]) / 2, top])
        return Words("caption", self.clusters, self.em, corner, Box.around(*corner, *corner + extent))
