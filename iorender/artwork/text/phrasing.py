"""How well line breaks read. Each flaw is a factor: one of 0.85 is worth 15% of the letters' size to avoid."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from iorender.artwork.text.breaks import SOFT_HYPHEN, UNSPACED_SCRIPTS, Segment, visible

BEFORE_PHRASE, MID_PHRASE = 0.99, 0.91
# For a line that runs on past the end of a clause or a sentence, in words that are wrapped anyway.
PAST_CLAUSE, PAST_SENTENCE = 0.8, 0.72
# For a line of several whole clauses or sentences, and further for one that starts or ends with a scrap of a clause.
WHOLE_CLAUSES, WHOLE_SENTENCES, STUB = 0.95, 0.88, 0.85
# For a line with several of a slogan's sentences. The last may stand alone as its punch, but the first may not.
SLOGAN_START, SLOGAN_END = 0.82, 0.35
AT_SOFT_HYPHEN, IN_DOUBLE_NAME = 0.85, 0.8
IN_DATE, IN_WORD, IN_FIGURE, IN_NAME, AFTER_NUMBER = 0.5, 0.62, 0.66, 0.78, 0.75
AFTER_ARTICLE, AFTER_LINK, IN_SURNAME = 0.55, 0.85, 0.4
# For a line of one short word, where there are enough words to avoid it.
LONE_WORD = 0.88
# A middle line below this share of those round it makes an hourglass.
WAIST = 0.8
# A first or last line below this share of the widest is stranded.
STRANDED = 0.4
# Over several lines, a first one below this share of the widest makes a staircase.
STAIRCASE = 0.68
# In ems, the width of a line with nothing on it.
BLANK = 0.01
# The most words in an item of a list, and in a slogan.
LONGEST_ITEM, LONGEST_SLOGAN = 2, 8

CLOSERS = r"[\"'”’»)」』]*$"
SENTENCE_END = re.compile(r"[.!?…。！？؟।]" + CLOSERS)  # noqa: RUF001
CLAUSE_END = re.compile(r"([,;:、，；：،]|^[-–—·•|/])" + CLOSERS)  # noqa: RUF001
PARTICLE = re.compile("l[aeo]s?|d[aei][ers]?|v[ao]n")
# Initials, ordinals, titles, and longer articles and parts of surnames: all lean on the next word.
LEANING = re.compile(PARTICLE.pattern + r"|([A-Z]|\d\d?|Dr|Mrs?|Ms|Prof|St|vs)\.|[Tt]he|an|L[aeo]s?|el|un[ae]")
# German writes ordinals with a full stop, and nouns with a capital, as in "der 3. Platz".
BEFORE_ORDINAL = re.compile(r"d(e[mnrs]|ie|as)|[ai]m|zu[mr]|vom|beim|(ein|unser|ihr|dein)\w*")
# A capital inside a word marks a name, as one at its start may not.
CAMEL = re.compile("[a-z][A-Z]")
# Words that open a phrase, in English and the commonest of its neighbours.
CONJUNCTION = re.compile("and|or|&|und|oder|et|ou|y")
LINK = re.compile(
    CONJUNCTION.pattern + "|about|across|after|are|around|as|at|before|but|by|for|from|ha(s|ve)|in|into|is|of|on|over"
    "|than|that|to|until|with|without|am|auf|für|im|mit|avec|dans|pour|sur|con|en|para|por"
)
DOUBLE_LINKS = ("up to", "out of", "more than", "less than")
# These lean on the next word too, but less.
OPENER = re.compile("any|each|every|my|no|not|our|their|they|we|your")
# Marks that stand between spaces, but belong to the word before them.
TRAILING = re.compile(r"[-–—·•|/:;!?»%]$")
# A Japanese phrase ends in a particle or an ending, which are in hiragana.
HIRAGANA = re.compile("[ぁ-ゖ]")
ISOLATE_START, ISOLATE_END = re.compile("[\u2066-\u2068]"), "\u2069"
NUMBER = re.compile(r"[$€£¥v]?\d")
YEAR = re.compile(r"\d{4}\b")
MONTH = re.compile(r"Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|O[ck]t|Nov|De[cz]")
CLOCK = re.compile(r"(?i)[ap]\.?m\b")


class Phrasing:
    def __init__(self, segments: Sequence[Segment]) -> None:
        self._segments, self._words = segments, [visible(segment.text) for segment in segments]
        # In a name or a title, where every word has a capital, capitals tell nothing.
        self._is_prose = any(word[:1].islower() or word[:1].isdigit() for word in self._words)
        self._is_japanese = any(map(HIRAGANA.search, self._words))
        opened = (len(ISOLATE_START.findall(text)) - text.count(ISOLATE_END) for text, _ in segments)
        self._open_isolates = list(accumulate(opened))
        self._run_ons = [self._run_on(index) for index in range(len(segments))]
        self._breaks = [self._break_after(index) for index in range(len(segments) - 1)]

    def score(self, ends: Sequence[int], widths: Sequence[float]) -> float:
        """Return a score of up to 1, for lines of these widths that end before these segments."""
        if len(ends) == 1:
            return 1
        score, widest = 1.0, max(widths)
        for start, end in pairwise([0, *ends]):
            score *= self._line(start, end)
        for end in ends[:-1]:
            score *= self._breaks[end - 1]
        for above, width, below in zip(widths, widths[1:], widths[2:], strict=False):
            if BLANK < width < WAIST * min(above, below):
                score *= width / (WAIST * min(above, below))
        # Lines that are whole phrases may be ragged.
        by_sense = all(self._run_ons[end - 1] < 1 for end in ends[:-1])
        score *= (sum(widths) / (widest * len(widths))) ** (0.5 if not by_sense else 0.2 if len(ends) == 2 else 0.35)
        score *= min(1, max(BLANK, min(widths[0], widths[-1])) / (STRANDED * widest)) ** 0.6
        if not by_sense and len(ends) > 2:
            score *= min(1, max(BLANK, widths[0]) / (STAIRCASE * widest)) ** 0.6
        if not by_sense and ends[-1] > 3:
            lines = zip(pairwise([0, *ends]), widths, strict=True)
            score *= LONE_WORD ** sum(
                end - start == 1 and BLANK < width < 0.7 * widest for (start, end), width in lines
            )
        return float(score)

    def _line(self, start: int, end: int) -> float:
        """Return the factor for a line of these segments, which is under 1 if it runs on past punctuation."""
        run_on = min(self._run_ons[start : end - 1], default=1)
        opens = start == 0 or self._run_ons[start - 1] < 1
        closes = end == len(self._words) or self._run_ons[end - 1] < 1
        if run_on == PAST_CLAUSE and opens and closes:
            return WHOLE_CLAUSES
        if run_on == PAST_SENTENCE and all(self._ends_sentence(edge - 1) for edge in (start, end)):
            return WHOLE_SENTENCES if len(self._words) > LONGEST_SLOGAN else SLOGAN_END if start else SLOGAN_START
        has_stub = not opens and min(self._run_ons[start : end - 1][:2], default=1) < 1
        has_stub |= not closes and end - start > 1 and self._run_ons[end - 2] < 1
        return run_on * (STUB if has_stub else 1)

    def _ends_sentence(self, index: int) -> bool:
        return not 0 <= index < len(self._words) - 1 or self._run_ons[index] == PAST_SENTENCE

    def _word(self, index: int) -> str:
        return self._words[index] if 0 <= index < len(self._words) else ""

    def _run_on(self, index: int) -> float:
        """Return the factor for a line that goes on past this segment."""
        word = self._word(index)
        if self._leans(index) or self._is_in_list(index) or self._has_suffix(index):
            return 1
        # Two people's full names.
        if self._word(index + 1) == "&" and not self._is_prose and 0 < index < len(self._words) - 3:
            return PAST_CLAUSE
        return PAST_SENTENCE if SENTENCE_END.search(word) else PAST_CLAUSE if CLAUSE_END.search(word) else 1

    def _leans(self, index: int) -> bool:
        """Whether it belongs with the next word. A figure and a full stop may instead end a sentence."""
        word, before, after = (self._word(index + side) for side in (0, -1, 1))
        if word[:1].isdigit() and before and after[:1].isupper() and not MONTH.match(after):
            return bool(LEANING.fullmatch(word) and BEFORE_ORDINAL.fullmatch(before.lower()))
        return bool(LEANING.fullmatch(word))

    def _is_in_list(self, index: int) -> bool:
        """Whether its comma parts two short items, as in "boards, lists and cards"."""
        word, following = self._word(index), self._words[index + 2 : index + 2 + LONGEST_ITEM]
        return word.endswith(",") and not NUMBER.match(word) and any(map(CONJUNCTION.fullmatch, following))

    def _has_suffix(self, index: int) -> bool:
        """Whether its comma comes before a date's year or a name's degree."""
        word, after = self._word(index), self._word(index + 1)
        is_degree = index == len(self._words) - 2 > 1 and after[:1].isupper() and len(after) <= 4
        return word.endswith(",") and (is_degree or bool(NUMBER.match(word) and YEAR.match(after)))

    def _is_numbered(self, index: int) -> bool:
        """Whether the next segment is its number, as in "Acme 2.0" and "May 14"."""
        word, after = self._word(index), self._word(index + 1)
        # A sentence's first word has a capital anyway, so "Save 20%" is no name.
        is_amount = not after[:1].isdigit() or after.endswith("%")
        is_name = word[:1].isupper() and not LINK.fullmatch(word.lower()) and self._run_ons[index] == 1
        return bool(is_name and NUMBER.match(after) and not is_amount)

    def _is_range(self, index: int) -> bool:
        """Whether it is the "to" of "$30 to $1,500"."""
        return self._word(index) == "to" and all(NUMBER.match(self._word(index + side)) for side in (-1, 1))

    def _break_after(self, index: int) -> float:
        word, after = self._word(index), self._word(index + 1)
        text, parts_word = self._segments[index]
        if text.endswith(SOFT_HYPHEN):
            return AT_SOFT_HYPHEN
        # An isolate holds one thing, such as a telephone number.
        if self._open_isolates[index] > 0:
            return IN_FIGURE
        if self._run_ons[index] < 1 or self._is_in_list(index):
            return 1
        if word.endswith("-") and word[:1].isupper() and after[:1].isupper():
            return IN_DOUBLE_NAME
        if parts_word or TRAILING.match(after):
            return IN_WORD
        if self._is_japanese and text == word:
            return BEFORE_PHRASE if HIRAGANA.match(word[-1:]) else IN_NAME
        # Thai and its neighbours put spaces only between phrases.
        if text.endswith(" ") and UNSPACED_SCRIPTS.match(word[-1:]):
            return BEFORE_PHRASE
        if PARTICLE.fullmatch(word) and PARTICLE.fullmatch(after):
            return IN_SURNAME
        if LEANING.fullmatch(word) or (len(word) == 1 and word.lower() != word.upper()):
            return AFTER_ARTICLE
        is_number = bool(NUMBER.match(word))
        if is_number and (MONTH.match(after) or CLOCK.match(after)):
            return IN_DATE
        # A number that ends the words can stand under a name of several, which is better than parting that name.
        if self._is_numbered(index) and index == len(self._words) - 2 and CAMEL.search(self._word(index - 1)):
            return BEFORE_PHRASE
        if self._has_suffix(index) or self._is_numbered(index):
            return IN_FIGURE
        if self._is_range(index) or self._is_range(index + 1):
            return IN_FIGURE
        if LINK.fullmatch(word.lower()) or OPENER.fullmatch(word.lower()):
            return AFTER_LINK
        # A phrase that a comma cuts short belongs with the words before it.
        if LINK.fullmatch(after) and all(run_on == 1 for run_on in self._run_ons[:-1][index + 2 : index + 3]):
            return IN_NAME if f"{word.lower()} {after}" in DOUBLE_LINKS else BEFORE_PHRASE
        if is_number and not self._is_numbered(index - 1):
            return AFTER_NUMBER
        if self._is_prose and word[:1].isupper() and after[:1].isupper():
            # The first word would have its capital even if it were no part of a name.
            return IN_NAME if index else (IN_NAME + MID_PHRASE) / 2
        return MID_PHRASE
