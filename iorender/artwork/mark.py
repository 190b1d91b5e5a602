"""Finding the symbol of a logo that is a symbol and a name. In doubt there is none, and the logo stays whole."""

from collections.abc import Iterator
from functools import cached_property, reduce
from itertools import chain

import numpy as np

from iorender.artwork.lettering import Line, find_lines, is_letterlike, letter_height
from iorender.artwork.segmentation import MOST_ISLANDS, IslandGroup, Segmentation, solid_ink
from iorender.core.frame import Mask, Pixels
from iorender.core.geometry import NOWHERE, Box
from iorender.core.labels import areas_in, components
from iorender.core.masks import depths, nearest

MOST_CUTS = 12
# A symbol is no longer than this for its breadth, and a name is at least this wide for its height.
LONGEST_SYMBOL, SHORTEST_NAME = 2.3, 1.15
# Width over height.
WIDEST_LETTER = 1.5
# Shares of all the ink.
SMALLEST_SYMBOL, SMALLEST_NAME = 0.08, 0.03
# In RGB distance.
OTHER_COLOUR = 70
# Strokes this many times as wide as the name's are not its letters'.
HEAVY = 1.8
# Shapes that all have this share of the largest one's area are one pattern, as a ring of spokes is.
ALIKE = 0.85


class _Side:
    """The islands on one side of a cut, which may be the symbol or the name."""

    def __init__(self, segmentation: Segmentation, islands: list[IslandGroup]) -> None:
        self.segmentation, self.islands = segmentation, islands
        self.box = reduce(Box.union, (Box(s.left, s.top, s.right, s.bottom) for s in islands))
        self.area, self.aspect = sum(shape.area for shape in islands), self.box.width / self.box.height

    @cached_property
    def ink(self) -> Mask:
        """Its mask, within its box."""
        return self.segmentation.mask_of(self.islands)[self.box.within(NOWHERE)]

    @cached_property
    def lines(self) -> list[Line]:
        return [line for line in find_lines(self.islands) if any(map(is_letterlike, line))]

    @cached_property
    def stroke(self) -> float:
        return float(depths(self.ink).max())

    @cached_property
    def colours(self) -> Pixels:
        return self.segmentation.colours[self.box.within(NOWHERE)][self.ink, :3]

    @property
    def lettered(self) -> float:
        """The share of its ink that is letters."""
        return sum(letter.area for line in self.lines for letter in line) / self.area

    @property
    def is_name(self) -> bool:
        # Joined-up writing is one long shape, with much of its box empty.
        joined = self.aspect > 1.6 and self.ink.mean() < 0.6 and _crossings(self.ink) >= (5 if self.aspect > 2.4 else 8)
        return joined or (self.lettered > 0.6 and self.aspect > SHORTEST_NAME and _crossings(self.ink) >= 3)

    @property
    def letter_height(self) -> float:
        return max(map(letter_height, self.lines)) if self.lettered > 0.6 else self.box.height

    @property
    def baseline(self) -> float:
        return float(np.median([letter.bottom for line in self.lines for letter in line] or [self.box.bottom]))

    @property
    def holds_word(self) -> bool:
        return any(sum(map(is_letterlike, line)) >= 3 for line in self.lines)

    def share_unlike(self, other: "_Side") -> float:
        """Return the share of its ink that differs from the other side's usual colour."""
        return float((np.linalg.norm(self.colours - np.median(other.colours, axis=0), axis=1) > OTHER_COLOUR).mean())


def find_mark(segmentation: Segmentation) -> Mask | None:
    """Return the symbol's part of the study, if it stands clear of a name beside or below it."""
    areas = segmentation.areas[1:]
    if segmentation.count > MOST_ISLANDS or (areas > ALIKE * areas.max(initial=0)).all():
        return None
    islands, total = segmentation.islands, segmentation.areas.sum()
    for beside, half in chain(_clear_cuts(segmentation), _text_rows(islands)):
        sides = _Side(segmentation, half), _Side(segmentation, [shape for shape in islands if shape not in half])
        for symbol, name in (sides, sides[::-1]):
            if symbol.area < SMALLEST_SYMBOL * total or name.area < SMALLEST_NAME * total:
                continue
            if not 1 / LONGEST_SYMBOL < symbol.aspect < LONGEST_SYMBOL or symbol.holds_word or not name.is_name:
                continue
            if (_stands_beside if beside else _stands_over)(symbol, name):
                shapes = symbol.islands if beside else _without_dots(symbol, name)
                return _territory(segmentation, segmentation.mask_of(shapes))
    return None


def _territory(segmentation: Segmentation, symbol: Mask) -> Mask:
    """Return all that is nearer to the symbol than to the name, and any translucent ink that joins only the symbol."""
    count, shapes = components(solid_ink(segmentation.study[..., 3]))
    own, other = (areas_in(shapes, ink, count) > 0 for ink in (symbol, segmentation.ink & ~symbol))
    whole = symbol | ((own & ~other)[shapes] & (shapes > 0))
    return np.asarray(whole.take(nearest(whole | segmentation.ink)[1]))


def _without_dots(symbol: _Side, name: _Side) -> list[IslandGroup]:
    """Return the symbol less any dot of an i, which a cut above the name's other letters leaves on its side."""
    above = (shape for shape in symbol.islands if 0 <= name.box.top - shape.top < 0.6 * name.letter_height)
    dots = [shape for shape in above if shape.width < 1.5 * shape.height < 0.6 * name.letter_height]
    return [shape for shape in symbol.islands if shape not in dots or len(dots) > 2]


def _clear_cuts(segmentation: Segmentation) -> Iterator[tuple[bool, list[IslandGroup]]]:
    """Yield, for each clear strip from the widest, whether its two sides are side by side, and one of them."""
    strips = [(stop - start, axis, start) for axis in (0, 1) for start, stop in _gaps(segmentation.ink, axis)]
    for _, axis, at in sorted(strips, reverse=True)[:MOST_CUTS]:
        yield axis == 0, [shape for shape in segmentation.islands if (shape.left, shape.top)[axis] < at]


def _text_rows(shapes: list[IslandGroup]) -> Iterator[tuple[bool, list[IslandGroup]]]:
    """Yield a cut for each name along the bottom, whose tall letters may reach up past the symbol's foot."""
    for line in find_lines(shapes):
        top = np.median([letter.top for letter in line]) - 0.5 * letter_height(line)
        below = [shape for shape in shapes if shape.top + shape.bottom > 2 * top]
        if len(line) > 3 and len(below) < len(shapes) and all(s.height < 1.7 * letter_height(line) for s in below):
            yield False, below


def _gaps(ink: Mask, axis: int) -> list[tuple[int, int]]:
    """Return the runs of clear columns (axis 0) or rows that have ink on both sides."""
    inked = np.flatnonzero(ink.any(axis=axis))
    return [(int(inked[at]) + 1, int(inked[at + 1])) for at in np.flatnonzero(np.diff(inked) > 1)]


def _crossings(ink: Mask) -> int:
    """Return the most strokes that any row goes through."""
    return int(np.count_nonzero(np.diff(ink, axis=1, prepend=False) & ink, axis=1).max())


def _stands_over(symbol: _Side, name: _Side) -> bool:
    """Whether the symbol is above the name, and is more than another line of it."""
    # What stands over or within a symbol is as often a part of it as its name.
    if name.box.bottom <= symbol.box.bottom:
        return False
    # So are the last dashes of a ring, and a drawing that goes on below the letters.
    is_dashes = len(name.islands) > 2 and np.median([each.width / each.height for each in name.islands]) > WIDEST_LETTER
    if is_dashes or (name.lettered < 0.8 and name.box.height > 2 * name.letter_height):
        return False
    is_word = symbol.lettered > 0.8 and symbol.aspect > 1.3 and symbol.letter_height > 0.6 * symbol.box.height
    return not is_word and symbol.box.height > 1.35 * name.letter_height


def _holds_letter(symbol: _Side, name: _Side) -> bool:
    """Whether one of the symbol's shapes has the baseline, height, weight and colour of the name's letters."""
    height = name.letter_height
    return any(
        abs(shape.box.bottom - name.baseline) < 0.08 * height
        and 0.6 < shape.box.height / height < 1.7
        and shape.share_unlike(name) < 0.5
        and shape.stroke < HEAVY * name.stroke
        for shape in (_Side(symbol.segmentation, [island]) for island in symbol.islands)
    )


def _is_initial(symbol: _Side, name: _Side) -> bool:
    """Whether the symbol stands on the name's baseline and has a letter's strokes, whatever its size and colour."""
    level = abs(symbol.box.bottom - name.baseline) < 0.06 * name.letter_height
    slim = symbol.stroke / symbol.box.height < 1.6 * name.stroke / name.letter_height
    return level and slim and len(symbol.islands) <= 2


def _stands_beside(symbol: _Side, name: _Side) -> bool:
    """Whether the symbol is further from the name than its letters are from each other, and holds none of them."""
    gap = max(name.box.left - symbol.box.right, symbol.box.left - name.box.right)
    spacing = float(np.median([stop - start for start, stop in _gaps(name.ink, 0)] or [0]))
    height, unlike = name.letter_height, symbol.share_unlike(name)
    is_heavy = symbol.stroke > HEAVY * name.stroke
    # A heavy shape with none of the name's colour cannot be its letters, so it needs less room.
    least = spacing if is_heavy and unlike > 0.97 else max(1.5 * spacing, 0.16 * height, 0.07 * symbol.box.height)
    overhang = min(name.box.top - symbol.box.top, symbol.box.bottom - name.box.bottom)
    is_word = symbol.lettered > 0.8 and abs(symbol.letter_height / height - 1) < 0.4 and overhang < 0.08 * height
    if gap <= least or is_word or symbol.box.height < 0.8 * height or _holds_letter(symbol, name):
        return False
    if _is_initial(symbol, name):
        return unlike > 0.5 and gap > max(2.5 * spacing, 0.35 * height, 0.23 * symbol.box.height)
    is_square_and_apart = 0.85 < symbol.aspect < 1.2 and gap > max(3 * spacing, 0.4 * height)
    return overhang > 0.06 * height or is_heavy or unlike > 0.5 or is_square_and_apart
