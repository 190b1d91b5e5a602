"""A figure on its way up to its value, in the spelling that it was given in."""

import re

from iorender.core.clock import exact

POINTS = ".,\N{ARABIC DECIMAL SEPARATOR}"
GROUP_MARKS = ".,' \u2019\u00a0\u2009\u202f\N{ARABIC THOUSANDS SEPARATOR}"
FIGURE = re.compile(rf"(?:(?<![\w.])\.)?\d+(?:[{POINTS}{GROUP_MARKS}]\d+)*")
# Groups of three, or of two and then three as in India.
GROUPED = re.compile(
    rf"(?P<whole>\d{{1,3}}(?P<mark>[{GROUP_MARKS}])(\d{{2,3}}(?P=mark))*\d{{3}})((?!(?P=mark))[{POINTS}]\d+)?"
)
UNGROUPED = re.compile(rf"(?P<whole>\d*)([{POINTS}]\d+)?")
# Three digits after a mark are thousands, but not in "99.999%", "$1.250M" or, where a space comes first, "99,999 %".
THREE_DECIMALS = re.compile(r"\d+(\.\d{3}([%\u00d7]|([xkKMBT]|bn)\b)|,\d{3}\s%)")
ORDINAL = re.compile(r"(?i)(st|nd|rd|th)\b")
MINUS = re.compile(r"(?<!\S)[-\u2212\u2013](?=[^\w\s]?$)")
LONGEST_FIGURE = 100


def counted_to(text: str, share: float) -> str:
    """Return the text with its figure at a share, from 0 to 1, of its value, rounded towards zero.

    Text that has no figure, or more than one, is returned as it is.
    """
    figures = list(FIGURE.finditer(text))
    if share >= 1 or len(figures) != 1 or len(figures[0][0]) > LONGEST_FIGURE:
        return text
    before, figure, after = text[: figures[0].start()], figures[0][0], text[figures[0].end() :]
    whole = _whole_part(figure, after)
    # "21st" would pass through "20st".
    if whole is None or ORDINAL.match(after):
        return text
    digits = re.findall(r"\d", figure)
    value = int(int("".join(digits)) * exact(max(share, 0)))
    zero = ord(digits[0]) - int(digits[0])
    new_digits = (chr(zero + int(digit)) for digit in str(value).zfill(len(digits)))
    counted = re.sub(r"\d", lambda _: next(new_digits), figure)
    # Leading zeros are kept only if they were typed, as in "007".
    if whole and int(digits[0]):
        units = len(whole) - 1
        counted = counted[:units].lstrip(chr(zero) + GROUP_MARKS) + counted[units:]
    return (before if value else MINUS.sub("", before)) + counted + after


def _whole_part(figure: str, after: str) -> str | None:
    """Return what comes before the decimal point, or None if the figure is no number, as "2.0.1" is not."""
    may_be_grouped = figure[0].isdecimal() and int(figure[0]) and not THREE_DECIMALS.match(figure + after)
    match = (may_be_grouped and GROUPED.fullmatch(figure)) or UNGROUPED.fullmatch(figure)
    return match["whole"] if match else None
