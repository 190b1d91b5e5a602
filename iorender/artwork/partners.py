"""Several logos as one picture: a pair with a cross between them, or a wall in rows."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import chain, zip_longest

import numpy as np

from iorender.artwork.drawings import open_drawing
from iorender.artwork.logo import Logo
from iorender.core.assets import Asset
from iorender.core.colour import BLACK, Colour
from iorender.core.frame import Floats, Pixels
from iorender.core.geometry import Size
from iorender.core.images import painted, shifted, stacked
from iorender.core.nodes import Image, Path
from iorender.core.paths import lines

# Lengths are in units: the side of a square as large as a usual logo.
GAP, WIDEST_GAP, ROW_GAP, TALLEST = 0.55, 1.1, 0.42, 1.15
# The cross's width, the width of its arms against that, and the space at each side of it.
CROSS, CROSS_STROKE, CROSS_GAP = 0.24, 0.13, 0.3
# The shapes of wall, as width over height, that are worth trying in a room.
WALL_ASPECTS = (16, 8, 4.5, 2.6, 1.6, 1, 0.55, 0.25)
MOST_PIECES, MOST_FLAT_COLOURS = 60, 48


class LogoGroup(Logo):
    """Logos that look equally large, in reading order. Its pieces are the whole logos, unless all can be parted."""

    def __init__(self, logos: Sequence[Logo], rows: Sequence[int], cross_colour: Colour = BLACK) -> None:
        """`rows` says how many logos stand in each."""
        first = logos[0]
        super().__init__(first.asset, first._font, first._drawing)
        self._logos, self.rows, self._cross_colour, self._draw = tuple(logos), tuple(rows), cross_colour, self._pixels
        self.is_pair = len(logos) == 2
        extents = np.array([_extent(logo) for logo in logos])
        self._boxes = _in_rows(extents, rows, *([CROSS + 2 * CROSS_GAP] * 2 if self.is_pair else [GAP, ROW_GAP]))
        self.extent: Floats = self._boxes[:, 2:].max(axis=0)
        self.aspect, self.spread = float(self.extent[0] / self.extent[1]), math.sqrt(self.extent.prod())
        self.backdrop, self.takes_colour = None, False
        self.symbol_area = self.mark_on_card = None
        self.notices = [notice for logo in logos for notice in logo.notices]
        # No rule joins one logo to another.
        self.rule = "lockup" if first.rule in ("whole", "lockup") else "groups"

    @property
    def logos(self) -> Sequence[Logo]:
        return self._logos

    @property
    def optical_size(self) -> float:
        return 1

    def image(self, size: Size, colour: Colour = BLACK) -> Image:
        return stacked(self._images(size, colour, parted=False))

    def pieces(self, size: Size, colour: Colour = BLACK) -> list[Image]:
        return self._images(size, colour, self._is_parted)

    @cached_property
    def parts(self) -> Floats:
        """The boxes of what a tap moves, as shares of the picture, in reading order and without the cross."""
        own = (logo.parts if self._is_parted else np.array([[0.0, 0, 1, 1]]) for logo in self.logos)
        boxes = [
            parts * np.tile(box[2:] - box[:2], 2) + np.tile(box[:2], 2)
            for parts, box in zip(own, self._boxes, strict=True)
        ]
        return np.asarray(np.vstack(boxes) / np.tile(self.extent, 2))

    @cached_property
    def flat_colours(self) -> tuple[Colour, ...]:
        """The logos' flat colours in turn, each one's commonest first, as a palette has no room for all of a wall's."""
        in_turn = chain(*zip_longest(*(logo.flat_colours for logo in self.logos)))
        return tuple(dict.fromkeys(filter(None, in_turn)))[:MOST_FLAT_COLOURS]

    @cached_property
    def _is_parted(self) -> bool:
        if self.asset.pieces in ("auto", "whole"):
            return False
        counts = [len(logo.parts) for logo in self.logos]
        return min(counts) > 1 and sum(counts) <= MOST_PIECES

    def _images(self, size: Size, colour: Colour, parted: bool) -> list[Image]:
        images, boxes = [], self._boxes * np.tile(size / self.extent, 2)
        for logo, box in zip(self.logos, boxes, strict=True):
            fitted = logo.fitted(*(box[2:] - box[:2]))
            left, top = np.rint((box[:2] + box[2:] - fitted) / 2).clip(0, np.subtract(size, fitted)).tolist()
            own = logo.pieces(fitted, colour) if parted else [logo.image(fitted, colour)]
            images.append([shifted(image, (int(left), int(top)), size) for image in own])
        if self.is_pair:
            middle, along = np.array(size) / 2, len(self.rows) - 1
            middle[along] = (boxes[0, along + 2] + boxes[1, along]) / 2
            cross = _cross(middle, CROSS * size.width / self.extent[0])
            images.insert(1, [painted([Path(cross, self._cross_colour)], size)])
        return list(chain(*images))

    def _pixels(self, size: Size, colour: Colour) -> Pixels:
        return self.image(size, colour).frame.crop(size.box)


def arrangements(logos: Sequence[Logo]) -> list[LogoGroup]:
    """Return the logos in each number of rows that some shape of room would want, fewest rows first."""
    widths = np.array([_extent(logo)[0] + GAP for logo in logos])
    counts = {round(math.sqrt(widths.sum() / (1 + ROW_GAP) / aspect)) for aspect in WALL_ASPECTS}
    counts = set(range(1, len(logos) + 1)) if len(logos) <= 4 else {min(max(1, each), len(logos)) for each in counts}
    return [LogoGroup(logos, _even_rows(widths, count)) for count in sorted(counts)]


@lru_cache(maxsize=2)
def load_partners(assets: tuple[Asset, ...], font: Asset | None) -> tuple[Logo, ...]:
    """Open several logos. They are cached as a set, as a wall has more than `load_logo` keeps."""
    return tuple(Logo(asset, font, open_drawing(asset, font, as_tile=False)) for asset in assets)


def _extent(logo: Logo) -> Floats:
    """Return the width and height at which it looks one unit large."""
    height = min(logo.optical_size / math.sqrt(logo.aspect), TALLEST)
    return np.array([height * logo.aspect, height])


def _even_rows(widths: Floats, count: int) -> list[int]:
    """Return how many go in each row, for rows as nearly of one width as their order allows."""
    ends = np.concatenate([[0], widths.cumsum()])
    spans = ends - ends[:, None]
    costs = np.where(spans > 0, spans**2, np.inf)
    best, starts = costs[0], []
    for _ in range(count - 1):
        totals = best[:, None] + costs
        starts.append(totals.argmin(axis=0))
        best = totals.min(axis=0)
    breaks = [len(widths)]
    for start in reversed(starts):
        breaks.insert(0, int(start[breaks[0]]))
    return [int(each) for each in np.diff([0, *breaks])]


def _in_rows(extents: Floats, counts: Sequence[int], gap: float, row_gap: float) -> Floats:
    """Return each one's left, top, right and bottom. Rows are centred, and spread towards the widest's width."""
    rows = np.split(extents, np.cumsum(counts)[:-1])
    width = max(row[:, 0].sum() + gap * (len(row) - 1) for row in rows)
    boxes, top = [], 0.0
    for row in rows:
        spare, height = width - row[:, 0].sum(), row[:, 1].max()
        step = min(spare / max(1, len(row) - 1), WIDEST_GAP)
        rights = (spare - step * (len(row) - 1)) / 2 + (row[:, 0] + step).cumsum() - step
        tops = top + (height - row[:, 1]) / 2
        boxes.append(np.column_stack([rights - row[:, 0], tops, rights, tops + row[:, 1]]))
        top += height + row_gap
    return np.vstack(boxes)


def _cross(middle: Floats, width: float) -> Floats:
    """Return the outline of a multiplication sign."""
    half = CROSS_STROKE / 2
    arm = np.array([half - half * 1j, 0.5**0.5 - half - half * 1j, 0.5**0.5 - half + half * 1j])
    corners = np.concatenate([*(arm * 1j**turn for turn in range(4)), arm[:1]]) * np.exp(0.25j * np.pi) * width
    return lines(np.column_stack([corners.real, corners.imag]) + middle)
