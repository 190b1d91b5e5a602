"""The text of a file that a person saved."""

import re
from itertools import islice
from typing import NamedTuple

from iorender.core.errors import InputError

# Left to choose among all encodings, a detector misreads short files from Excel. UTF-16 needs its byte order mark.
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252")
WORD_BEYOND_ASCII = re.compile(r"\w{0,20}[^\0-\x7f](?:\w|[^\0-\x7f]){0,20}")
WORDS_SHOWN = 3


class Decoded(NamedTuple):
    text: str
    notices: tuple[str, ...] = ()


def decode_text(data: bytes, source: str, remedy: str = "save it as UTF-8") -> Decoded:
    """Decode UTF-8, UTF-16 or Windows-1252. The last can only be a guess, so it comes with a notice."""
    # The detector takes a fifth of a short render to load. Zeros may be UTF-16.
    if data.isascii() and b"\0" not in data:
        return Decoded(data.decode())
    from chardet import detect

    found = detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1, compat_names=False)
    encoding = found["encoding"] or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{source} line {line} is not text in UTF-8, UTF-16 or Windows-1252; {remedy}") from None
    guessed = islice(WORD_BEYOND_ASCII.finditer(text if encoding == "cp1252" else ""), WORDS_SHOWN)
    if shown := ", ".join(dict.fromkeys(f'"{word[0]}"' for word in guessed)):
        return Decoded(
            text, (f"{source} was read as Windows-1252 (cp1252), giving {shown}; if that is wrong, {remedy}",)
        )
    return Decoded(text)
