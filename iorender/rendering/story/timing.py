"""How long each shot of a story lasts."""

import math
import unicodedata
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise

from iorender.core.clock import nearest

# In seconds: what the eye needs to find the words, and then characters a second.
GLANCE, READING_SPEED = 0.5, 15
# An ideograph or a syllable says as much as this many letters.
WIDE_CHARACTER = 2.5
# A shot that directs itself may end this share of a beat early, rather than wait for the next.
EARLY = Fraction(1, 4)


def reading_seconds(texts: Iterable[str]) -> float:
    """Return how long the words take to read, or 0 if there are none."""
    characters = [each for text in texts for each in text.strip() if not unicodedata.combining(each)]
    letters = sum(WIDE_CHARACTER if unicodedata.east_asian_width(each) == "W" else 1 for each in characters)
    return GLANCE + letters / READING_SPEED if letters else 0


def shot_lengths(
    wanted: Sequence[Fraction], is_given: Sequence[bool], total: Fraction | None, beat: Fraction | None
) -> list[Fraction]:
    """Return each shot's seconds, which add up to `total` and end on beats where those are set.

    `is_given` says which of the `wanted` lengths are the user's own. They give way only if the others cannot.
    """
    if total is None:
        if beat is None:
            return list(wanted)
        beats = (
            nearest(each / beat) if given else math.ceil(each / beat - EARLY)
            for each, given in zip(wanted, is_given, strict=True)
        )
        return [max(1, count) * beat for count in beats]
    kept = sum(each for each, given in zip(wanted, is_given, strict=True) if given)
    free = sum(wanted) - kept
    if free and total - kept >= free * min(Fraction(1), total / (kept + free)) / 2:
        lengths = [
            each if given else each * (total - kept) / free for each, given in zip(wanted, is_given, strict=True)
        ]
    else:
        lengths = [each * total / (kept + free) for each in wanted]
    return lengths if beat is None else _on_beats(lengths, total, beat)


def _on_beats(lengths: Sequence[Fraction], total: Fraction, beat: Fraction) -> list[Fraction]:
    """Move each cut to its nearest beat, or part of a beat if there are fewer beats than shots."""
    while total // beat < len(lengths):
        beat /= 2
    cuts = [0]
    for index, end in enumerate(accumulate(lengths[:-1]), 1):
        latest = total // beat - (len(lengths) - index)
        cuts.append(min(max(nearest(end / beat), cuts[-1] + 1), latest))
    return [end - start for start, end in pairwise([*(cut * beat for cut in cuts), total])]
