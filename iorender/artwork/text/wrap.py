"""Text wrapped into a block of lines."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, islice, pairwise, product

import numpy as np

from iorender.artwork.text.breaks import SOFT_HYPHEN, Segment, segments
from iorender.artwork.text.clusters import Cluster, box_round, moved
from iorender.artwork.text.direction import bidi_levels, reads_right_to_left, with_opening_name_closed
from iorender.artwork.text.emphasis import find_words
from iorender.artwork.text.font import JOINED_SCRIPTS, Emphasis, Font, tidied
from iorender.artwork.text.phrasing import Phrasing
from iorender.core.errors import InputError

LINE_HEIGHT = 1.12
LINE_GAP, TIGHTEST_GAP = 0.1, -0.06
# How much larger the letters must come out for one, two, three or more lines to be worth it.
WRAP_COSTS = (1, 1.4, 1.55, 1.65)
# The score of evenly wrapped lines that part a word.
PARTED_WORD = 0.85
MOST_PIECES = 32
# How many segments an even break may move by to read better, for up to so many lines.
SHIFTS = {3: (0, -1, 1, -2, 2, -3, 3), 4: (0, -1, 1, -2), 5: (0, -1, 1), 7: (0, -1)}
WORD_GAP = 0.2
# The line widths to try, as powers: from that of the unwrapped text down to that of its widest word.
NARROWING = np.linspace(1, 0, 80)

Ends = tuple[int, ...]


@dataclass(frozen=True)
class Block:
    """One way to break the text into lines. Lengths are in ems."""

    face: Font
    lines: tuple[tuple[str, bool], ...]
    """Each with whether its paragraph reads right to left."""
    rough_width: float
    break_score: float
    """How well its breaks read, up to 1."""
    leading: float
    tracking: float
    levels: tuple[tuple[int, ...], ...]
    """For each line, the bidi levels that its characters have in their paragraph."""
    emphases: tuple[Emphasis, ...]
    """One for each line."""

    @property
    def rough_height(self) -> float:
        return 0.8 + self.leading * (len(self.lines) - 1)

    @property
    def cost(self) -> float:
        """How much larger its letters must come out than those of one line, to be worth it."""
        return WRAP_COSTS[min(len(WRAP_COSTS), len(self.lines)) - 1] / self.break_score

    def clusters(self, align: float = 0.5) -> list[Cluster]:
        """Return the clusters line by line from the left, with the block's ink starting at the origin."""
        placed = self.on_baselines(align)[0]
        return moved(placed, -box_round([each.box for each in placed])[:2])

    def on_baselines(self, align: float) -> tuple[list[Cluster], float]:
        """Return the clusters with the first baseline at 0, and the last baseline. `align` is 0 for flush left."""
        placed: list[Cluster] = []
        baseline = lowest = -np.inf
        # Tight leading lets descenders and ascenders pass, or its lines would be uneven.
        gap = max(TIGHTEST_GAP, min(LINE_GAP, self.leading + LINE_GAP - LINE_HEIGHT))
        for (text, right_to_left), levels, emphasis in zip(self.lines, self.levels, self.emphases, strict=True):
            line = self.face.set_line(text, right_to_left, self.tracking, levels, emphasis)
            if not line:
                baseline += self.leading / 2
                continue
            left, top, right, bottom = box_round([each.box for each in line])
            # Tall scripts and stacked accents push the lines apart rather than collide.
            baseline = max(baseline + self.leading, lowest + gap - top) if placed else 0
            lowest = baseline + bottom
            number = placed[-1].line + 1 if placed else 0
            placed += moved(line, np.array([-left - (right - left) * align, baseline]), number)
        if not placed:
            raise InputError("the text has nothing visible in it; type some letters")
        return placed, float(baseline)


class Wording:
    """A text in a font, and the ways to break it into lines. A way is the segments before which its lines end."""

    def __init__(
        self,
        text: str,
        face: Font,
        leading: float = LINE_HEIGHT,
        tracking: float = 0,
        emphasis: str = "",
        emphasis_face: Font | None = None,
    ) -> None:
        """`leading` is the ems between baselines, and `tracking` the ems added between letters that do not join.

        `emphasis` is the words to set apart, in `emphasis_face` if there is one.
        """
        face.require(text)
        self.face, self._leading, self._tracking = face.for_text(text), leading, tracking
        self.paragraphs = [with_opening_name_closed(paragraph) for paragraph in tidied(text).split("\n")]
        self._emphasised = find_words("\n".join(self.paragraphs), emphasis)
        self.emphasis_face = emphasis_face and emphasis_face.for_text(text).backed_by(self.face)

    @property
    def right_to_left(self) -> bool:
        return reads_right_to_left(self.paragraphs[0])

    @cached_property
    def blocks(self) -> list[Block]:
        """Ways to wrap it, from no wrapping down to a word a line; each is as even as its line count allows."""
        ways = sorted(dict.fromkeys(ends for ends, _ in self._even_ways), key=len)
        return [self._block(ends, PARTED_WORD if self._parts_word(ends) else 1) for ends in ways]

    @cached_property
    def phrased_blocks(self) -> list[Block]:
        """Ways to wrap it by sense, from the fewest lines. Of two with as many lines, the wider reads better."""
        phrasing, blocks = Phrasing(self._segments), []
        ways = dict.fromkeys(ends for even, allowed in self._even_ways for ends in self._ways_near(even, allowed))
        best: dict[int, float] = {}
        measured = ((ends, self._widths(ends)) for ends in ways)
        for ends, widths in sorted(measured, key=lambda way: (len(way[0]), max(way[1]))):
            if (score := phrasing.score(ends, widths)) > best.get(len(ends), 0):
                best[len(ends)] = score
                blocks.append(self._block(ends, score, drops_dots=True))
        return blocks

    @cached_property
    def _paragraph_segments(self) -> list[list[Segment]]:
        return list(map(segments, self.paragraphs))

    @cached_property
    def _segments(self) -> list[Segment]:
        return list(chain.from_iterable(self._paragraph_segments))

    @cached_property
    def _paragraph_ends(self) -> list[int]:
        return list(accumulate(map(len, self._paragraph_segments)))

    @cached_property
    def _directions(self) -> list[tuple[bool, list[int]]]:
        """For each segment, whether its paragraph reads right to left, and its characters' bidi levels."""
        directions = []
        for paragraph, parts in zip(self.paragraphs, self._paragraph_segments, strict=True):
            right_to_left = reads_right_to_left(paragraph)
            levels = iter(bidi_levels(paragraph, right_to_left))
            directions += [(right_to_left, list(islice(levels, len(text)))) for text, _ in parts]
        return directions

    @cached_property
    def _offsets(self) -> list[int]:
        """Where each segment starts in the text."""
        lengths = (len(text) + (end in self._paragraph_ends) for end, (text, _) in enumerate(self._segments, 1))
        return list(accumulate(lengths, initial=0))

    def _as_set(self, text: str, first_segment: int) -> tuple[str, Emphasis]:
        """Return a stretch of the text without its soft hyphens, and the emphasis within it."""
        if not self._emphasised:
            return text.replace(SOFT_HYPHEN, ""), Emphasis(face=self.emphasis_face)
        kept = (index for index, each in enumerate(text, self._offsets[first_segment]) if each != SOFT_HYPHEN)
        characters = frozenset(place for place, index in enumerate(kept) if index in self._emphasised)
        return text.replace(SOFT_HYPHEN, ""), Emphasis(characters, self.emphasis_face)

    @cached_property
    def _edges(self) -> tuple[list[float], list[float]]:
        """Where each segment starts if all are on one line, and where it stops if a line ends with it."""
        forms = (self._as_set(text, index) for index, (text, _) in enumerate(self._segments[:-1]))
        starts = list(
            accumulate((self.face.advance(text, self._tracking, emphasis) for text, emphasis in forms), initial=0.0)
        )
        last_forms = (self._as_set(self._at_line_end(index), index) for index in range(len(starts)))
        # The tracking after a line's last letter is no part of its width.
        widths = (
            self.face.advance(text, self._tracking, emphasis) - self._tracking * (not JOINED_SCRIPTS.match(text[-1:]))
            for text, emphasis in last_forms
        )
        return starts, [start + width for start, width in zip(starts, widths, strict=True)]

    @cached_property
    def _even_ways(self) -> list[tuple[Ends, list[int]]]:
        """The narrowest way for each count of lines, first with whole words, and the ends that it could choose from."""
        every = list(range(1, len(self._segments) + 1))
        whole_words = [end for end in every if not self._parts_word([end])]
        choices = [whole_words] if whole_words == every else [whole_words, every]
        return [(ends, allowed) for allowed in choices for ends in self._narrowest(allowed)]

    def _narrowest(self, allowed: Sequence[int]) -> list[Ends]:
        """Return, for each count of lines, the narrowest way that breaks only at the allowed ends."""
        (starts, stops), forced, by_count = self._edges, set(self._paragraph_ends), {}
        unwrapped, widest_word = max(self._widths(self._paragraph_ends)), max(self._widths(allowed))
        # A soft hyphen near its end can make part of a word wider than the whole.
        span, widest = (max(unwrapped, widest_word) + 1e-6) / widest_word, math.inf
        for limit in (widest_word * span**NARROWING).tolist():
            # The last way stands until a line of it is too wide.
            if limit >= widest:
                continue
            ends, widest = [0], 0
            for end, following in pairwise(allowed):
                if end in forced or (width := stops[following - 1] - starts[ends[-1]]) > limit:
                    ends.append(end)
                else:
                    widest = max(widest, width)
            by_count[len(ends)] = (*ends[1:], allowed[-1])
        return list(by_count.values())

    def _ways_near(self, even: Ends, allowed: Sequence[int]) -> Iterator[Ends]:
        """Yield the ways whose breaks are within a few allowed ends of these."""
        shifts = next((shifts for most, shifts in SHIFTS.items() if len(even) <= most), (0,))
        choices = []
        for end in even:
            indices = (bisect_left(allowed, end) + shift for shift in shifts)
            near = [allowed[index] for index in indices if 0 <= index < len(allowed)]
            choices.append([end] if end in self._paragraph_ends else near)
        return (ends for ends in product(*choices) if all(start < end for start, end in pairwise(ends)))

    def _parts_word(self, ends: Sequence[int]) -> bool:
        return any(self._segments[end - 1].parts_word for end in ends)

    def _at_line_end(self, index: int) -> str:
        """Return a segment's text as it ends a line: without its spaces, and with a hyphen for a soft one."""
        text, parts_word = self._segments[index]
        return text[:-1] + "-" if parts_word and text.endswith(SOFT_HYPHEN) else text.rstrip()

    def _widths(self, ends: Sequence[int]) -> list[float]:
        starts, stops = self._edges
        return [max(1e-6, stops[end - 1] - starts[start]) for start, end in pairwise([0, *ends])]

    def _block(self, ends: Ends, break_score: float, drops_dots: bool = False) -> Block:
        lines, levels, emphases = [], [], []
        for start, end in pairwise([0, *ends]):
            text = "".join(text for text, _ in self._segments[start : end - 1]) + self._at_line_end(end - 1)
            # A break parts two phrases as well as the dot between them did.
            if drops_dots and end not in self._paragraph_ends:
                text = re.sub(r" [·•|]$", "", text)
            own_levels = chain.from_iterable(each for _, each in self._directions[start:end])
            levels.append(tuple(level for each, level in zip(text, own_levels, strict=False) if each != SOFT_HYPHEN))
            text, emphasis = self._as_set(text, start)
            lines.append((text, self._directions[start][0]))
            emphases.append(emphasis)
        width = max(self._widths(ends))
        return Block(
            self.face, tuple(lines), width, break_score, self._leading, self._tracking, tuple(levels), tuple(emphases)
        )

    def moving_runs(self, clusters: Sequence[Cluster], by_word: bool = False) -> list[slice]:
        """Return the runs that move as one: letters; or words and emoji, if letters are many or joined; or lines."""
        boxes = np.array([cluster.box for cluster in clusters])
        gaps = boxes[1:, 0] - boxes[:-1, 2]
        new_line = boxes[1:, 0] < boxes[:-1, 0] - LINE_GAP
        joined = by_word or bool(JOINED_SCRIPTS.search("".join(self.paragraphs)))
        emoji = np.array([not cluster.outlines for cluster in clusters])
        new_word = new_line | (gaps > WORD_GAP + self._tracking) | emoji[1:] | emoji[:-1]
        breaks = [np.ones(len(gaps), bool), new_word, new_line][joined:]
        chosen = next((marks for marks in breaks if marks.sum() < MOST_PIECES), new_line)
        starts = [0, *(np.flatnonzero(chosen) + 1).tolist()]
        return [slice(*ends) for ends in pairwise([*starts[:: -(-len(starts) // MOST_PIECES)], len(clusters)])]
