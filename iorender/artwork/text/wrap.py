"""Text wrapped into a block of lines."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise, product

import numpy as np

from iorender.artwork.text.clusters import Cluster
from iorender.artwork.text.font import JOINED_SCRIPTS, Font, tidied
from iorender.artwork.text.graphemes import graphemes
from iorender.artwork.text.phrasing import Phrasing
from iorender.artwork.text.runs import reads_right_to_left
from iorender.core.errors import InputError
from iorender.core.frame import Floats

LINE_HEIGHT = 1.12
LINE_GAP = 0.1
LONGEST_UNPARTED = 16
# A longer word with no joint in it, such as a line of Thai, may be broken between letters.
LONGEST_WORD = 32
# How much larger the letters must come out for one, two, three or more lines to be worth it.
WRAP_COSTS = (1, 1.4, 1.55, 1.65)
MOST_PIECES = 32
# How many pieces an even break may move by to read better, for up to so many lines.
SHIFTS = {3: (0, -1, 1, -2, 2, -3, 3), 4: (0, -1, 1, -2), 5: (0, -1, 1), 7: (0, -1)}
WORD_GAP = 0.2
NEVER_FIRST = "、。，．！？：；）」』】〉》ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ…!?,.:;)"  # noqa: RUF001
NEVER_LAST = "（「『【〈《("  # noqa: RUF001


@dataclass(frozen=True)
class Block:
    """One way to break the text into lines. Lengths are in ems."""

    face: Font
    lines: tuple[tuple[str, bool], ...]
    """Each with whether its paragraph reads right to left."""
    rough_width: float
    break_score: float = 1
    """How well its breaks read, up to 1."""
    leading: float = LINE_HEIGHT
    tracking: float = 0

    @property
    def rough_height(self) -> float:
        return 0.8 + self.leading * (len(self.lines) - 1)

    @property
    def cost(self) -> float:
        return WRAP_COSTS[min(len(WRAP_COSTS), len(self.lines)) - 1]

    def clusters(self, align: float = 0.5) -> list[Cluster]:
        """Line by line from the left, with the block's ink starting at the origin."""
        placed = self.on_baselines(align)[0]
        return _moved(placed, -_around(placed)[:2])

    def on_baselines(self, align: float) -> tuple[list[Cluster], float]:
        """The same with the first baseline at 0, and where the last one is."""
        placed: list[Cluster] = []
        baseline = lowest = -np.inf
        for text, right_to_left in self.lines:
            line = self.face.set_line(text, right_to_left, self.tracking)
            if not line:
                baseline += self.leading / 2
                continue
            left, top, right, bottom = _around(line)
            # Tall scripts and stacked accents push the lines apart rather than collide.
            baseline = max(baseline + self.leading, lowest + LINE_GAP - top) if placed else 0
            lowest = baseline + bottom
            placed += _moved(line, np.array([-left - (right - left) * align, baseline]))
        if not placed:
            raise InputError("the text has nothing visible in it; type some letters")
        return placed, float(baseline)


class Wording:
    def __init__(self, text: str, face: Font, leading: float = LINE_HEIGHT, tracking: float = 0) -> None:
        """`leading` is the ems between baselines, and `tracking` the ems added between letters that do not join."""
        face.require(text)
        self.face, self._leading, self._tracking = face, leading, tracking
        self.paragraphs = tidied(text).split("\n")

    @property
    def right_to_left(self) -> bool:
        return reads_right_to_left(self.paragraphs[0])

    @cached_property
    def blocks(self) -> list[Block]:
        """Ways to wrap it, from no wrapping down to a word a line; each is as even as its line count allows."""
        return [self._block(ends) for ends in self._even_ends]

    @cached_property
    def phrased_blocks(self) -> list[Block]:
        """Ways to wrap it by sense, from the fewest lines. Of two with as many lines, the wider reads better."""
        phrasing, blocks = Phrasing([piece for piece, _ in self._pieces]), []
        forced = set(accumulate(map(len, self._paragraph_pieces)))
        for even in self._even_ends:
            shifts = next((shifts for most, shifts in SHIFTS.items() if len(even) <= most), (0,))
            choices = ([end] if end in forced else [end + shift for shift in shifts] for end in even)
            ways = (ends for ends in product(*choices) if all(start < end for start, end in pairwise([0, *ends])))
            best = 0.0
            for widths, ends in sorted(((self._widths(ends), ends) for ends in ways), key=lambda way: max(way[0])):
                if (score := phrasing.score(ends, widths)) > best:
                    blocks.append(_without_dangling_dots(self._block(ends, best := score), self.paragraphs))
        return blocks

    @cached_property
    def _paragraph_pieces(self) -> list[list[str]]:
        return [_unbreakable(paragraph) or [""] for paragraph in self.paragraphs]

    @cached_property
    def _pieces(self) -> list[tuple[str, bool]]:
        """Each with whether its paragraph reads right to left."""
        directions = map(reads_right_to_left, self.paragraphs)
        return [
            (piece, way) for way, pieces in zip(directions, self._paragraph_pieces, strict=True) for piece in pieces
        ]

    @cached_property
    def _advances(self) -> dict[str, float]:
        forms = {form for piece, _ in self._pieces for form in (piece, piece.rstrip())}
        return {form: self.face.advance(form, self._tracking) for form in forms}

    @cached_property
    def _edges(self) -> tuple[list[float], list[float]]:
        """Where each piece starts and where its letters stop, if all were on one line."""
        pieces, widths = [piece for piece, _ in self._pieces], self._advances
        starts = list(accumulate((widths[piece] for piece in pieces[:-1]), initial=0.0))
        return starts, [start + widths[piece.rstrip()] for start, piece in zip(starts, pieces, strict=True)]

    @cached_property
    def _even_ends(self) -> list[list[int]]:
        """For each count of lines, the pieces before which its narrowest lines end."""
        starts, stops = self._edges
        forced = list(accumulate(map(len, self._paragraph_pieces)))
        widest_piece = max(1e-6, *self._advances.values())
        by_count = {}
        for limit in np.geomspace(max(self._widths(forced)) + 1e-6, widest_piece, 80).tolist():
            ends = [0]
            for index in range(1, len(starts)):
                if index in forced or stops[index] - starts[ends[-1]] > limit:
                    ends.append(index)
            by_count[len(ends)] = [*ends[1:], len(starts)]
        return list(by_count.values())

    def _widths(self, ends: Sequence[int]) -> list[float]:
        starts, stops = self._edges
        return [max(1e-6, stops[end - 1] - starts[start]) for start, end in pairwise([0, *ends])]

    def _block(self, ends: Sequence[int], break_score: float = 1) -> Block:
        lines = (self._pieces[start:end] for start, end in pairwise([0, *ends]))
        texts = tuple(("".join(piece for piece, _ in line).rstrip(), line[0][1]) for line in lines)
        return Block(self.face, texts, max(self._widths(ends)), break_score, self._leading, self._tracking)

    def moving_runs(self, clusters: Sequence[Cluster]) -> list[slice]:
        """What moves as one: letters; or words and emoji, if the letters are many or joined; or lines."""
        boxes = np.array([cluster.box for cluster in clusters])
        gaps = boxes[1:, 0] - boxes[:-1, 2]
        new_line = boxes[1:, 0] < boxes[:-1, 0] - LINE_GAP
        joined = bool(JOINED_SCRIPTS.search("".join(self.paragraphs)))
        emoji = np.array([not cluster.outlines for cluster in clusters])
        new_word = new_line | (gaps > WORD_GAP) | emoji[1:] | emoji[:-1]
        breaks = [np.ones(len(gaps), bool), new_word, new_line][joined:]
        chosen = next((marks for marks in breaks if marks.sum() < MOST_PIECES), new_line)
        starts = [0, *(np.flatnonzero(chosen) + 1).tolist()]
        return [slice(*ends) for ends in pairwise([*starts[:: -(-len(starts) // MOST_PIECES)], len(clusters)])]


def _without_dangling_dots(block: Block, paragraphs: Sequence[str]) -> Block:
    """A break parts two phrases as well as the dot between them did."""
    lines = (
        (text if any(each.endswith(text) for each in paragraphs) else re.sub(r" [·•|]$", "", text), way)
        for text, way in block.lines
    )
    return replace(block, lines=tuple(lines))


def extent_of(clusters: Sequence[Cluster]) -> Floats:
    return _around(clusters)[2:]


def _around(clusters: Sequence[Cluster]) -> Floats:
    boxes = np.array([cluster.box for cluster in clusters])
    return np.concatenate([boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)])


def _moved(clusters: Sequence[Cluster], by: Floats) -> list[Cluster]:
    return [cluster.moved(by) for cluster in clusters]


def _words(paragraph: str) -> Iterator[str]:
    """Long ones, such as double names and addresses, part at their own joints."""
    for word in re.findall(r"[^ \u200b]+[ \u200b]*", paragraph):
        yield from re.split(r"(?<=\w[-/–])(?=\w)|(?<=\w)(?=\.\w\w)", word) if len(word) > LONGEST_UNPARTED else [word]


def _unbreakable(paragraph: str) -> list[str]:
    """The stretches between the places where a line may break."""
    pieces = []
    for word in _words(paragraph):
        anywhere, start = len(word) > LONGEST_WORD, 0
        for index in accumulate(map(len, graphemes(word.rstrip())[:-1])):
            before, here = word[index - 1], word[index]
            # Korean is set wide too, but breaks at its spaces.
            wide = any(
                unicodedata.east_asian_width(side) == "W" and not "가" <= side <= "힣" for side in (before, here)
            )
            joined = here in NEVER_FIRST or before in NEVER_LAST or unicodedata.category(here)[0] in "MC"
            if (wide or anywhere) and not joined:
                pieces.append(word[start:index])
                start = index
        pieces.append(word[start:])
    return pieces
