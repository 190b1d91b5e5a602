"""Which way a paragraph reads, and which way each of its characters runs."""

import re
import unicodedata

from iorender.artwork.text.phrasing import LINK

RIGHT_TO_LEFT = ("R", "AL")
# The bidi classes that can make part of a left-to-right paragraph run backwards.
REORDERING = frozenset((*RIGHT_TO_LEFT, "AN", "RLE", "RLO", "RLI"))
LEFT_TO_RIGHT_MARK = "\u200e"
RIGHT_TO_LEFT_MARKS = ("\u200f", "\u061c")
ISOLATE = re.compile("[\u2066-\u2068][^\u2066-\u2069]*\u2069")
# The most words in a product's Latin name, such as "Google Cloud Platform".
LONGEST_NAME = 3
# What parts a name from a number, as in "Dana: 5 tips".
BEFORE_NUMBER = re.compile(r"(?=(?:[,:]| [-–—·•|]) [$€£#]?\d)")


def reads_right_to_left(paragraph: str) -> bool:
    """Whether a leading direction mark, or else most words, run from the right. The first may be a foreign name."""
    if paragraph.startswith((LEFT_TO_RIGHT_MARK, *RIGHT_TO_LEFT_MARKS)):
        return not paragraph.startswith(LEFT_TO_RIGHT_MARK)
    words = _word_directions(ISOLATE.sub(" ", paragraph)) or _word_directions(paragraph)
    forwards = [word for word, is_backwards in words if not is_backwards]
    backwards = len(words) - len(forwards)
    if not words or not words[0][1]:
        return backwards > len(forwards)
    if len(forwards) > 1 and any(map(_is_prose, forwards)):
        return backwards > len(forwards)
    return len(forwards) <= max(backwards, LONGEST_NAME)


def with_opening_name_closed(paragraph: str) -> str:
    """End the right-to-left name that opens a left-to-right paragraph, or a number after it would join the name."""
    number = BEFORE_NUMBER.search(paragraph)
    if not number or reads_right_to_left(paragraph):
        return paragraph
    name, rest = paragraph[: number.start()], paragraph[number.start() :]
    is_name = {is_backwards for _, is_backwards in _word_directions(name)} == {True}
    return name + LEFT_TO_RIGHT_MARK + rest if is_name else paragraph


def bidi_levels(paragraph: str, right_to_left: bool) -> list[int]:
    """Return each character's level in Unicode's bidirectional algorithm. Odd levels run from the right."""
    if not right_to_left and REORDERING.isdisjoint(map(unicodedata.bidirectional, paragraph)):
        return [0] * len(paragraph)
    from bidi import get_display

    # Only the library's Rust half knows isolates and brackets. It gives levels as text, one for each byte.
    report = get_display(paragraph, base_dir="R" if right_to_left else "L", debug=True)
    levels = re.findall(r"\d+", report.rpartition("levels:")[2].partition("]")[0])
    return [int(level) for byte, level in zip(paragraph.encode(), levels, strict=True) if byte & 0xC0 != 0x80]


def _word_directions(text: str) -> list[tuple[str, bool]]:
    """Return each word that has letters, and whether the first of them runs from the right."""
    words = ((word, [unicodedata.bidirectional(each) for each in word if each.isalpha()]) for word in text.split())
    return [(word, kinds[0] in RIGHT_TO_LEFT) for word, kinds in words if kinds]


def _is_prose(word: str) -> bool:
    """Whether it is an ordinary word, rather than part of a name or an address."""
    word = word.rstrip(".,:;!?")
    return (word.isalpha() and word.islower()) or word.lower() == "the" or bool(LINK.fullmatch(word.lower()))
