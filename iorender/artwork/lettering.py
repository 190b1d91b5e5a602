"""Recognising lettering by how shapes stand in a row: its lines, words, dots and accents."""

from itertools import compress, pairwise

import numpy as np

from iorender.artwork.segmentation import MOST_ISLANDS, IslandGroup, Segmentation
from iorender.core.frame import Mask

Line = list[IslandGroup]
"""From left to right."""


def find_lines(groups: list[IslandGroup]) -> list[Line]:
    """Return the rows of two or more shapes that stand side by side on a baseline."""
    lines: list[Line] = []
    for group in sorted(groups, key=lambda group: group.left + group.right):
        fitting = [line for line in lines if any(_follows(letter, group) for letter in line[-2:])]
        if fitting:
            max(fitting, key=lambda line: line[-1].right).append(group)
        else:
            lines.append([group])
    lines = [_without_mark(line) for line in lines if len(line) > 1 and _on_baseline(line).mean() >= 0.55]
    return [line for line in lines if not _is_dots(line, groups)]


def lines_in(segmentation: Segmentation) -> list[Line]:
    """Return a picture's lines, or none if it has too many shapes to search."""
    return find_lines(segmentation.islands) if segmentation.count <= MOST_ISLANDS else []


def letter_height(line: Line) -> float:
    return float(np.median([letter.height for letter in line]))


def on_baseline(line: Line) -> Line:
    return list(compress(line, _on_baseline(line)))


def is_letterlike(shape: IslandGroup) -> bool:
    """Whether it is more than a plain block or dot."""
    return shape.area < 0.9 * shape.hull_area


def is_accent(mark: IslandGroup, letter: IslandGroup, height: float) -> bool:
    """Whether a mark sits just above or below a letter, in a line whose letters are `height` high."""
    gap = max(letter.top - mark.bottom, mark.top - letter.bottom)
    shared = min(mark.right, letter.right) - max(mark.left, letter.left)
    small = mark.height < 0.55 * height and mark.width < 1.2 * max(letter.width, 0.8 * height)
    return small and gap < 0.4 * height and shared > 0.1 * min(mark.width, letter.width)


def runs_into(line: Line, picture: IslandGroup) -> bool:
    """Whether a line goes on into a picture above or below it, which then holds some of its letters."""
    height = letter_height(line)
    left, right = line[0].left, line[-1].right
    if picture.height < 3 * height or min(right, picture.right) - max(left, picture.left) < 0.6 * (right - left):
        return False
    middle = np.median([letter.top + letter.bottom for letter in line]) / 2
    x, y = picture.edge.T
    return bool(((np.abs(y - middle) < 0.2 * height) & (x > left - height / 2) & (x < right + height / 2)).any())


def words_of(line: Line) -> list[Line]:
    gaps = [second.left - first.right for first, second in pairwise(line)]
    space = 1.3 * float(np.median(gaps)) + 0.22 * letter_height(line)
    words = [[line[0]]]
    for gap, letter in zip(gaps, line[1:], strict=True):
        if gap > space and len(words[-1]) > 1:
            words.append([])
        words[-1].append(letter)
    return words


def _follows(first: IslandGroup, second: IslandGroup) -> bool:
    low, high = sorted((first.height, second.height))
    shared = min(first.bottom, second.bottom) - max(first.top, second.top)
    kerning = 0.5 * min(first.width, second.width) + 0.15 * low
    return high < 2.1 * low and shared > 0.55 * low and -kerning < second.left - first.right < 1.3 * high


def _is_dots(line: Line, groups: list[IslandGroup]) -> bool:
    """Whether it is only the dots over letters, as in "üü"."""
    solid = all(dot.area > 0.9 * dot.hull_area for dot in line)
    return solid and all(any(is_accent(dot, letter, letter.height) for letter in groups) for dot in line)


def _on_baseline(line: Line) -> Mask:
    bottoms = np.array([letter.bottom for letter in line])
    level = np.abs(bottoms[:, None] - bottoms) <= 1 + 0.05 * letter_height(line)
    return np.asarray(level[level.sum(axis=1).argmax()])


def _without_mark(line: Line) -> Line:
    """Return the line less a first word that stands off its baseline, which is bits of an emblem."""
    first = len(words_of(line)[0])
    return line[first:] if first < len(line) - 1 and _on_baseline(line)[:first].mean() < 0.5 else line
