"""The initials that stand in for a missing photo."""

import re
import unicodedata

from iorender.artwork.text.breaks import visible
from iorender.artwork.text.font import JOINED_SCRIPTS
from iorender.artwork.text.graphemes import graphemes

NO_PART_OF_A_NAME = re.compile(r".*\.|[IVX]+|Jr|Sr|PhD|MD|Dr|Prof|Sir|Dame")


def initials(headline: str) -> str:
    """Return the initials of the first and last name, or of two people's first names."""
    # Names pasted from a contact list carry direction marks.
    plain = " ".join(visible(unicodedata.normalize("NFC", headline).replace("\u200b", " ")).split())
    people = [
        [name for name in person.split() if name[0].isalpha() and not NO_PART_OF_A_NAME.fullmatch(name)]
        for person in re.split(r" (?:&|and) ", plain.partition(",")[0])
    ]
    if len(people) == 2 and all(people):
        return "&".join(_initial(names[0]) for names in people)
    letters = [_initial(name) for name in people[0][:: max(1, len(people[0]) - 1)]]
    # Two letters that join would spell a word.
    return "".join(letters[: 1 if JOINED_SCRIPTS.search(plain) else 2])


def _initial(name: str) -> str:
    """Return a name's first capital if it has one, as "al-Saud" and "d'Artagnan" are filed under S and A."""
    letters = graphemes(name)
    return next(filter(str.isupper, letters), letters[0])
