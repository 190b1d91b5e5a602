"""Where a line may break: ICU's legal breaks, less those that no headline should take."""

import re
import unicodedata
from itertools import accumulate
from typing import NamedTuple

from icu4py.breakers import LineBreaker

SOFT_HYPHEN = "\N{SOFT HYPHEN}"
# Only longer words part at their own hyphens and slashes, so "I/O" and "e-mail" stay whole.
LONGEST_UNPARTED = 16
# ICU locales. The first never starts a line with a small kana; the second also keeps CJK words whole.
ALL_BREAKS, WORD_BREAKS = "ja@lb=strict", "ja@lb=strict;lw=phrase"
# Thai, Lao, Myanmar, Khmer and their neighbours, whose words ICU finds by dictionary.
UNSPACED_SCRIPTS = re.compile("[\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff]")
WORD = re.compile(r"[^ \u200b]+")


class Segment(NamedTuple):
    """The text between two breaks, with the spaces or the soft hyphen at its end."""

    text: str
    parts_word: bool = False
    """Whether the break after it is inside a word."""


def segments(paragraph: str) -> list[Segment]:
    """Cut a paragraph wherever a line may break. The segments join up to the paragraph again."""
    word_lengths = [0] * len(paragraph)
    for word in WORD.finditer(paragraph):
        word_lengths[slice(*word.span())] = [len(word[0])] * len(word[0])
    word_ends = set(accumulate(map(len, LineBreaker(paragraph, WORD_BREAKS))))
    found, start, end = [], 0, 0
    legal = list(LineBreaker(paragraph, ALL_BREAKS))
    last_visible = max((index for index, text in enumerate(legal) if visible(text)), default=0)
    for text in legal[:last_visible]:
        end += len(text)
        before, after = text[-1], paragraph[end]
        # Neither a direction mark nor the dash of "—Ada" can be a line.
        if not visible(paragraph[start:end]) or paragraph[start:end] == "—":
            continue
        if before.isspace() or before in "\u200b—":
            parts_word = False
        elif before == SOFT_HYPHEN:
            parts_word = True
        elif _needs_no_space(before) or _needs_no_space(after):
            parts_word = end not in word_ends
        elif word_lengths[end] > LONGEST_UNPARTED:
            parts_word = True
        else:
            continue
        found.append(Segment(paragraph[start:end], parts_word))
        start = end
    return [*found, Segment(paragraph[start:])]


def visible(text: str) -> str:
    """Return the text without soft hyphens, direction marks and other format characters, or spaces round it."""
    return "".join(character for character in text if unicodedata.category(character) != "Cf").strip()


def _needs_no_space(character: str) -> bool:
    """Whether its script is written without spaces. Korean is set wide too, but breaks at its spaces."""
    is_wide = unicodedata.east_asian_width(character) in ("W", "F") and not "가" <= character <= "힣"
    return is_wide or bool(UNSPACED_SCRIPTS.match(character))
