"""Finding the words of a text that are to be set apart."""

import re
import unicodedata
from itertools import accumulate

from icu4py.breakers import WordBreaker

from iorender.artwork.text.breaks import segments, visible
from iorender.artwork.text.graphemes import graphemes
from iorender.artwork.text.phrasing import LINK, SENTENCE_END

PARTICLE = re.compile(rf"({LINK.pattern}|up|out|off|it)\W*")
# Curled quotes as they are typed, and the Turkish dotted and dotless i, whose cases `casefold` does not pair.
ALIKE = str.maketrans("‘’ʼ“”İı", "'''\"\"ii")  # noqa: RUF001


def find_words(text: str, words: str) -> range:
    """Return the last place where the words stand in the text, preferring whole words. Empty if there is none.

    Letter case, the amount of spacing and the curl of apostrophes make no difference.
    """
    (folded, sources), wanted = _folded(text), _folded(words)[0].strip()
    starts = [start for start in range(len(folded)) if wanted and folded.startswith(wanted, start)]
    places = [range(sources[start].start, sources[start + len(wanted) - 1].stop) for start in reversed(starts)]
    if not places:
        return range(0)
    edges = set(accumulate(map(len, WordBreaker(text, "und")), initial=0))
    return max(places, key=lambda place: place.start in edges and place.stop in edges)


def has_words(text: str, words: str) -> bool:
    return bool(find_words(text, words))


def last_word(text: str) -> str:
    """Return the last word with its punctuation, or the last two if they go together, or "" if there is only one.

    A word is what wrapping keeps whole.
    """
    words = [""]
    for paragraph in text.splitlines(keepends=True):
        for segment in segments(paragraph):
            words[-1] += segment.text
            words += [] if segment.parts_word else [""]
    spoken = [index for index, word in enumerate(words) if any(map(str.isalnum, word))]
    if len(spoken) < 2:
        return ""
    last, after = words[spoken[-1]], words[spoken[-1] + 1]
    # Of "Pay later. No fees.", the last word alone would say the opposite.
    is_sentence = [bool(SENTENCE_END.search(words[at].strip())) for at in spoken[-3:-1]] == [True, False]
    # And of "built in", it would say nothing.
    if len(spoken) > 2 and (is_sentence or PARTICLE.fullmatch(last.strip())):
        last = "".join(words[spoken[-2] : spoken[-1] + 1])
    # French puts a space before its exclamation mark.
    is_punctuation = all(unicodedata.category(character).startswith("P") for character in visible(after))
    return (last + after * is_punctuation).strip()


def _folded(text: str) -> tuple[str, list[range]]:
    """Return the text in the form that is compared, and where in the text each of its characters came from."""
    folded, sources, stop = "", [], 0
    for grapheme in graphemes(text):
        stop += len(grapheme)
        if grapheme.isspace():
            form = "" if folded.endswith(" ") else " "
        else:
            form = unicodedata.normalize("NFC", visible(grapheme)).translate(ALIKE).casefold()
        folded += form
        sources += [range(stop - len(grapheme), stop)] * len(form)
    return folded, sources
