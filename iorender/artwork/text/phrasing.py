"""How well a set of line breaks reads. A flaw of 0.85 is worth 15% of the letters' size to avoid."""

import re
from collections.abc import Sequence
from itertools import pairwise

MID_PHRASE = 0.96
# For a line that runs on past the end of a clause or a sentence, in words that are wrapped anyway.
PAST_CLAUSE, PAST_SENTENCE = 0.84, 0.72
IN_WORD, IN_NAME, AT_NUMBER = 0.62, 0.82, 0.84
AFTER_ARTICLE, AFTER_SHORT_WORD = 0.72, 0.9
# A middle line below this share of those round it makes an hourglass.
WAIST = 0.8
# A first or last line below this share of the widest is stranded.
STRANDED = 0.33
# In ems, the width of a line with nothing on it.
BLANK = 0.01

CLOSERS = r"[\"'”’»)」』]*\s*$"
SENTENCE_END = re.compile(r"[.!?…。！？؟।]" + CLOSERS)  # noqa: RUF001
CLAUSE_END = re.compile(r"([,;:、，；：،]|^[-–—·•|/])" + CLOSERS)  # noqa: RUF001
# Initials, ordinals, titles, and longer articles and parts of surnames: all lean on the next word.
LEANING = re.compile(r"([A-Z]|\d\d?)\.|(Dr|Mrs?|Ms|Prof|St|vs)\.|[Tt]he|an|l[aeo]s|un[ae]|d[aei][ers]|v[ao]n")
# Japanese endings and particles, and marks that stand between spaces.
TRAILING = re.compile(r"[ぁ-ゖ]|[-–—·•|/:;!?»%]\s*$")


class Phrasing:
    def __init__(self, pieces: Sequence[str]) -> None:
        """`pieces` are the stretches between possible breaks, each with the spaces after it."""
        # In a name or a title, where every word has a capital, capitals tell nothing.
        is_prose = any(piece[:1].islower() or piece[:1].isdigit() for piece in pieces)
        self._run_ons = [_run_on(piece) for piece in pieces]
        self._breaks = [_break_between(*pair, is_prose) for pair in pairwise(pieces)]
        # One word before a comma opens a list, and one after it is a degree or a year. Neither is a clause.
        for index in {0, len(pieces) - 2} if len(pieces) > 3 else ():
            if pieces[index].rstrip().endswith(","):
                self._run_ons[index], self._breaks[index] = 1, MID_PHRASE if index == 0 else IN_NAME

    def grace(self, ends: Sequence[int], widths: Sequence[float]) -> float:
        """Up to 1, for lines of these widths that end before these pieces."""
        if len(ends) == 1:
            return 1
        grace, widest = 1.0, max(widths)
        for start, end in pairwise([0, *ends]):
            grace *= min(self._run_ons[start : end - 1], default=1)
        for end in ends[:-1]:
            grace *= self._breaks[end - 1]
        for above, width, below in zip(widths, widths[1:], widths[2:], strict=False):
            if BLANK < width < WAIST * min(above, below):
                grace *= width / (WAIST * min(above, below))
        # Lines that are whole phrases may be ragged.
        by_sense = all(self._run_ons[end - 1] < 1 for end in ends[:-1])
        grace *= (sum(widths) / (widest * len(widths))) ** (0.15 if by_sense else 0.5)
        grace *= min(1, max(BLANK, min(widths[0], widths[-1])) / (STRANDED * widest)) ** 0.6
        return float(grace)


def _run_on(piece: str) -> float:
    if LEANING.fullmatch(piece.rstrip()):
        return 1
    return PAST_SENTENCE if SENTENCE_END.search(piece) else PAST_CLAUSE if CLAUSE_END.search(piece) else 1


def _break_between(before: str, after: str, is_prose: bool) -> float:
    word, first = before.rstrip(), after[:1]
    if _run_on(before) < 1:
        return 1
    if TRAILING.match(after) or (word == before and (first.isupper() or first.islower())):
        return IN_WORD
    if LEANING.fullmatch(word) or (len(word) == 1 and word.lower() != word.upper()):
        return AFTER_ARTICLE
    if word.rstrip("%")[-1:].isdigit() or (word[:1].isupper() and first.isdigit()):
        return AT_NUMBER
    if is_prose and word[:1].isupper() and first.isupper():
        return IN_NAME
    return AFTER_SHORT_WORD if len(word) == 2 and word.islower() else MID_PHRASE
