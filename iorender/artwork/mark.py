"""Finding the symbol of a logo that is a symbol and a name. In doubt there is none, and the logo stays whole."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain

import numpy as np

from iorender.artwork.pieces.islands import Group
from iorender.artwork.pieces.lettering import find_lines, islands_of, letter_height
from iorender.core.frame import Mask, Pixels, box_of, solid_of, unpremultiply
from iorender.core.geometry import NOWHERE
from iorender.core.masks import depths, nearest

MOST_CUTS = 12
# A symbol is no longer than this for its breadth, and a name is at least this wide for its height.
LONGEST_SYMBOL, SHORTEST_NAME = 2.3, 1.15
# Shares of all the ink.
SMALLEST_SYMBOL, SMALLEST_NAME = 0.08, 0.03
# In RGB distance.
OTHER_COLOUR = 70
# Strokes this many times as wide as the name's are not its letters'.
HEAVY = 1.8


class _Side:
    """The ink on one side of a cut, which may be the symbol or the name."""

    def __init__(self, study: Pixels, solid: Mask) -> None:
        self.solid, self.box = solid, box_of(solid)
        self.ink = np.ascontiguousarray(solid[self.box.within(NOWHERE)])
        self.area, self.aspect = int(self.ink.sum()), self.box.width / self.box.height
        self.colours = unpremultiply(study[self.box.within(NOWHERE)][self.ink])[:, :3].astype(np.float64)
        self.labels, self.islands = islands_of(self.ink)
        self.lines = [line for line in find_lines(self.islands) if any(map(_is_letterlike, line))]
        self.lettered = sum(letter.area for line in self.lines for letter in line) / self.area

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
        feet = [letter.bottom for line in self.lines for letter in line]
        return self.box.top + float(np.median(feet or [self.box.height]))

    @property
    def may_hold_word(self) -> bool:
        """Whether it has three letters in a line, or too many shapes to tell."""
        return not self.islands or any(sum(map(_is_letterlike, line)) >= 3 for line in self.lines)

    def unlike(self, other: "_Side") -> Mask:
        """Return, for each pixel of ink, whether it differs from the other side's usual colour."""
        return np.asarray(np.linalg.norm(self.colours - np.median(other.colours, axis=0), axis=1) > OTHER_COLOUR)

    @cached_property
    def stroke(self) -> float:
        return float(depths(self.ink).max())


def _is_letterlike(shape: Group) -> bool:
    """Whether it is more than a plain block or dot."""
    return shape.area < 0.9 * shape.hull_area


def find_mark(study: Pixels) -> Mask | None:
    """Return the symbol's part of the study, if it stands clear of a name beside, above or below it."""
    solid = solid_of(study[..., 3])
    total = solid.sum()
    for beside, half in chain(_clear_cuts(solid), _text_rows(solid)):
        sides = _Side(study, solid & half), _Side(study, solid & ~half)
        for symbol, name in (sides, sides[::-1]):
            if symbol.area < SMALLEST_SYMBOL * total or name.area < SMALLEST_NAME * total:
                continue
            compact = 1 / LONGEST_SYMBOL < symbol.aspect < LONGEST_SYMBOL
            if not compact or symbol.may_hold_word or not name.is_name:
                continue
            if (_stands_beside if beside else _stands_over)(symbol, name):
                return (symbol.solid if beside else _without_dots(symbol, name)).take(nearest(solid)[1])
    return None


def _without_dots(symbol: _Side, name: _Side) -> Mask:
    """Return the symbol less any dot of an i, which a cut above the name's other letters leaves on its side."""
    labels, shapes = islands_of(symbol.solid)
    above = (shape for shape in shapes if 0 <= name.box.top - shape.top < 0.6 * name.letter_height)
    dots = [shape.islands[0] for shape in above if shape.width < 1.5 * shape.height < 0.6 * name.letter_height]
    return symbol.solid & ~np.isin(labels, dots) if len(dots) <= 2 else symbol.solid


def _clear_cuts(solid: Mask) -> Iterator[tuple[bool, Mask]]:
    """Yield, for each clear strip from the widest, whether its two sides are side by side, and one of them."""
    strips = [(stop - start, axis, start) for axis in (0, 1) for start, stop in _gaps(solid, axis)]
    for _, axis, at in sorted(strips, reverse=True)[:MOST_CUTS]:
        yield axis == 0, np.indices(solid.shape)[1 - axis] < at


def _text_rows(solid: Mask) -> Iterator[tuple[bool, Mask]]:
    """Yield a cut for each name along the bottom, whose tall letters may reach up past the symbol's foot."""
    labels, shapes = islands_of(solid)
    for line in find_lines(shapes):
        top = np.median([letter.top for letter in line]) - 0.5 * letter_height(line)
        below = [shape for shape in shapes if shape.top + shape.bottom > 2 * top]
        if len(line) > 3 and len(below) < len(shapes) and all(s.height < 1.7 * letter_height(line) for s in below):
            yield False, np.isin(labels, [shape.islands[0] for shape in below])


def _gaps(ink: Mask, axis: int) -> list[tuple[int, int]]:
    """Return the runs of clear columns (axis 0) or rows that have ink on both sides."""
    inked = np.flatnonzero(ink.any(axis=axis))
    return [(int(inked[at]) + 1, int(inked[at + 1])) for at in np.flatnonzero(np.diff(inked) > 1)]


def _crossings(ink: Mask) -> int:
    """Return the most strokes that any row goes through."""
    return int(np.count_nonzero(np.diff(ink, axis=1, prepend=False) & ink, axis=1).max())


def _stands_over(symbol: _Side, name: _Side) -> bool:
    """Whether the symbol above or below the name is more than another line of it."""
    is_word = symbol.lettered > 0.8 and symbol.aspect > 1.3 and symbol.letter_height > 0.6 * symbol.box.height
    return not is_word and symbol.box.height > 1.35 * name.letter_height


def _holds_letter(symbol: _Side, name: _Side) -> bool:
    """Whether one of the symbol's shapes has the baseline, height, weight and colour of the name's letters."""
    height, owners = name.letter_height, symbol.labels[symbol.ink]
    return any(
        abs(symbol.box.top + shape.bottom - name.baseline) < 0.08 * height
        and 0.6 < shape.height / height < 1.7
        and symbol.unlike(name)[owners == shape.islands[0]].mean() < 0.5
        and depths(symbol.labels == shape.islands[0]).max() < HEAVY * name.stroke
        for shape in symbol.islands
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
    height, unlike = name.letter_height, float(symbol.unlike(name).mean())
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
