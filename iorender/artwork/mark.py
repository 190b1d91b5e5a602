"""Finding the symbol of a logo that is a symbol and a name."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain

import cv2
import numpy as np

from iorender.artwork.pieces.labels import Mask, components, nearest
from iorender.artwork.pieces.lettering import find_lines, islands_of, letter_height
from iorender.core.frame import Pixels, box_of, solid_of, unpremultiply
from iorender.core.geometry import NOWHERE

MOST_CUTS = 12
# A symbol is no longer than this for its breadth, and a name is at least this wide for its height.
LONGEST_SYMBOL, SHORTEST_NAME = 2.3, 1.15
# Shares of all the ink.
SMALLEST_SYMBOL, SMALLEST_NAME = 0.08, 0.03
# In RGB distance.
OTHER_COLOUR = 70


class _Side:
    """The ink that may be the symbol, or the name."""

    def __init__(self, study: Pixels, solid: Mask) -> None:
        self.solid, self.box = solid, box_of(solid)
        self.ink = np.ascontiguousarray(solid[self.box.within(NOWHERE)])
        self.area, self.aspect = int(self.ink.sum()), self.box.width / self.box.height
        self.colours = unpremultiply(study[self.box.within(NOWHERE)][self.ink])[:, :3].astype(np.float64)
        self.lines = find_lines(islands_of(self.ink)[1])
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
    def ends_in_letters(self) -> bool:
        return any(letter.bottom >= self.box.height for line in self.lines for letter in line)

    def share_unlike(self, other: "_Side") -> float:
        """Of its ink, that which is not in the other's usual colour."""
        return float((np.linalg.norm(self.colours - np.median(other.colours, axis=0), axis=1) > OTHER_COLOUR).mean())

    @cached_property
    def stroke(self) -> float:
        return float(cv2.distanceTransform(np.pad(self.ink, 1).view(np.uint8), cv2.DIST_L2, 3).max())


def find_mark(study: Pixels) -> Mask | None:
    """The symbol's part of the study, if it stands apart from a name beside, above or below it."""
    solid = solid_of(study[..., 3])
    total = solid.sum()
    for beside, half in chain(_clear_cuts(solid), _text_rows(solid), _leading_colour(study, solid)):
        sides = _Side(study, solid & half), _Side(study, solid & ~half)
        for symbol, name in (sides, sides[::-1]):
            if symbol.area < SMALLEST_SYMBOL * total or name.area < SMALLEST_NAME * total:
                continue
            compact = 1 / LONGEST_SYMBOL < symbol.aspect < LONGEST_SYMBOL
            if compact and name.is_name and (_stands_beside if beside else _stands_over)(symbol, name):
                return (symbol.solid if beside else _without_dots(symbol, name)).take(nearest(solid)[1])
    return None


def _without_dots(symbol: _Side, name: _Side) -> Mask:
    """Less the dot of an i, which a clear strip above the name's other letters can leave on the symbol's side."""
    labels, shapes = islands_of(symbol.solid)
    above = (shape for shape in shapes if 0 <= name.box.top - shape.top < 0.6 * name.letter_height)
    dots = [shape.islands[0] for shape in above if shape.width < 1.5 * shape.height < 0.6 * name.letter_height]
    return symbol.solid & ~np.isin(labels, dots) if len(dots) <= 2 else symbol.solid


def _clear_cuts(solid: Mask) -> Iterator[tuple[bool, Mask]]:
    """For each clear strip, widest first: whether its two sides are side by side, and one of them."""
    strips = [(stop - start, axis, start) for axis in (0, 1) for start, stop in _gaps(solid, axis)]
    for _, axis, at in sorted(strips, reverse=True)[:MOST_CUTS]:
        yield axis == 0, np.indices(solid.shape)[1 - axis] < at


def _text_rows(solid: Mask) -> Iterator[tuple[bool, Mask]]:
    """The same for a name along the bottom whose tall letters reach up past the symbol's foot."""
    labels, shapes = islands_of(solid)
    for line in find_lines(shapes):
        top = np.median([letter.top for letter in line]) - 0.5 * letter_height(line)
        below = [shape for shape in shapes if shape.top + shape.bottom > 2 * top]
        if len(line) > 3 and len(below) < len(shapes) and all(s.height < 1.7 * letter_height(line) for s in below):
            yield False, np.isin(labels, [shape.islands[0] for shape in below])


def _leading_colour(study: Pixels, solid: Mask) -> Iterator[tuple[bool, Mask]]:
    """The same for a symbol in a colour of its own, into whose box the name's first letter is tucked."""
    labels = components(solid)[1]
    owners, ink = labels[solid] - 1, unpremultiply(study[solid])[:, :3]
    facts = np.column_stack([np.nonzero(solid)[1], ink])
    means = np.column_stack([np.bincount(owners, fact) for fact in facts.T]) / np.bincount(owners)[:, None]
    middles, colours = means[:, 0], means[:, 1:]
    is_alike = np.linalg.norm(colours - colours[middles.argmin()], axis=1) < OTHER_COLOUR
    if not is_alike.all() and middles[is_alike].max() < middles[~is_alike].min():
        yield True, is_alike[labels - 1]


def _gaps(ink: Mask, axis: int) -> list[tuple[int, int]]:
    """The runs of clear columns (axis 0) or rows that have ink on both sides."""
    inked = np.flatnonzero(ink.any(axis=axis))
    return [(int(inked[at]) + 1, int(inked[at + 1])) for at in np.flatnonzero(np.diff(inked) > 1)]


def _crossings(ink: Mask) -> int:
    """The most strokes that any row goes through."""
    return int(np.count_nonzero(np.diff(ink, axis=1, prepend=False) & ink, axis=1).max())


def _stands_over(symbol: _Side, name: _Side) -> bool:
    """Whether it is more than another line of the name."""
    is_word = symbol.lettered > 0.8 and symbol.aspect > 1.3 and symbol.letter_height > 0.6 * symbol.box.height
    is_word = is_word or (symbol.lettered > 0.8 and symbol.aspect > 1.3 and max(map(len, symbol.lines)) > 4)
    has_words = any(len(line) > 5 and letter_height(line) < 0.3 * symbol.box.height for line in symbol.lines)
    if has_words and symbol.lettered > 0.12 and symbol.ends_in_letters:
        return False
    return not is_word and symbol.box.height > 1.35 * name.letter_height


def _runs_on(symbol: _Side, name: _Side) -> bool:
    """Whether its end next to the name is really a letter of the name."""
    if not (gaps := _gaps(symbol.ink, 0)):
        return False
    end = box_of(symbol.ink[:, gaps[-1][1] :] if symbol.box.left < name.box.left else symbol.ink[:, : gaps[0][0]])
    level = abs(symbol.box.top + end.bottom - name.baseline) < 0.08 * name.letter_height
    return level and 0.6 < end.height / name.letter_height < 1.7


def _is_initial(symbol: _Side, name: _Side) -> bool:
    """Whether it stands on the name's baseline and has a letter's strokes, whatever its size and colour."""
    level = abs(symbol.box.bottom - name.baseline) < 0.06 * name.letter_height
    slim = symbol.stroke / symbol.box.height < 1.6 * name.stroke / name.letter_height
    return bool(level and slim and components(symbol.ink)[0] <= 2)


def _stands_beside(symbol: _Side, name: _Side) -> bool:
    """Whether it is more than the name's first or last letter, or a short word of it."""
    gap = max(name.box.left - symbol.box.right, symbol.box.left - name.box.right)
    spacing = float(np.median([stop - start for start, stop in _gaps(name.ink, 0)] or [0]))
    height = name.letter_height
    overhang = min(name.box.top - symbol.box.top, symbol.box.bottom - name.box.bottom)
    if symbol.box.height < 0.8 * height or gap < -0.5 * height or (_runs_on(symbol, name) and gap < 3 * spacing):
        return False
    is_word = symbol.lettered > 0.8 and abs(symbol.letter_height / height - 1) < 0.4 and overhang < 0.08 * height
    weight, coloured = symbol.stroke / name.stroke, symbol.share_unlike(name) > 0.5
    # No letter's strokes are so much heavier than its size explains.
    is_heavy = weight > max(1.9, 1.1 * symbol.box.height / height) and not (symbol.lines or _runs_on(symbol, name))
    if is_heavy and gap > max(0.9 * spacing, 0.16 * height):
        return True
    # A word's space and a colour of its own set even a letter apart.
    is_spaced = gap > max(2.5 * spacing, 0.35 * height, 0.23 * symbol.box.height)
    if is_spaced and coloured and not is_word and name.share_unlike(name) < 0.1:
        return True
    if _is_initial(symbol, name) and gap < max(3 * spacing, 0.55 * height):
        return False
    if overhang > 0.2 * height and symbol.box.height > 1.7 * height:
        return gap > spacing or symbol.share_unlike(name) > 0.97
    if not is_word and weight > 3:
        return True
    if is_word or gap < max(1.7 * spacing, 0.16 * height):
        return False
    # A square shape further off than a word would be is a symbol, however like the letters it is drawn.
    if gap > max(3 * spacing, 0.4 * height) and 0.85 < symbol.aspect < 1.2:
        return True
    return bool(overhang > 0.06 * height or weight > 1.8 or (coloured and symbol.aspect > 0.75))
