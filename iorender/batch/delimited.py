"""The records of a CSV or TSV file."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from iorender.batch.header import Record
from iorender.core.errors import InputError
from iorender.core.text import Decoded, decode_text

# Excel's hint of the separator, and Markdown's fence and the rule below a table's header.
MARKUP = re.compile(r"sep=.?|```\w*|\|?( *:?-{3,}:? *\|)+( *:?-{3,}:?)?")


def text_of(data: bytes, path: Path, encoding: str | None) -> Decoded:
    if not encoding:
        return decode_text(data, str(path), "save it as UTF-8, or set the job's encoding")
    try:
        return Decoded(data.decode(encoding))
    except (LookupError, ValueError) as error:
        raise InputError(f'{path} cannot be read as "{encoding}" ({error}); mend the job\'s encoding') from None


def records_in(text: str, separator: str, path: Path, start: int = 1, strict: bool = False) -> Iterator[Record]:
    """The records from line `start` on, without blank lines and markup. Only `strict` refuses a stray quote."""
    # Spaces after a closing quote are as harmless as those before an opening one.
    tidy = re.sub(rf'(?<!")" +(?={re.escape(separator)}|\r|$)', '"', text, flags=re.MULTILINE) if strict else text
    # Files that were joined keep their byte order marks.
    lines = (line.lstrip("\ufeff") for line in islice(io.StringIO(tidy, newline=None), start - 1, None))
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict), start
    try:
        for raw in reader:
            cells = [cell.strip() for cell in raw]
            if any(cells) and not MARKUP.fullmatch(separator.join(cells)):
                yield Record(line, cells)
            line = start + reader.line_num
    except csv.Error:
        if strict:
            advice = 'put the whole cell in quotes, and write a " inside it as ""'
            raise InputError(
                f"{path} line {line} opens a quote that does not close at its cell's end; {advice}"
            ) from None
