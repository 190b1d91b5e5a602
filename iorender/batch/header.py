"""Telling a sheet's headers and titles from its rows."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from iorender.batch.pictures import CellPicture
from iorender.core.errors import closest

# Tab is first so that a file of one column keeps the commas in its cells.
SEPARATORS = "\t,;|"


class Record(NamedTuple):
    """The cells of a line that is not blank, whether it is a title, a header or a row."""

    line: int
    cells: list[str]
    faults: tuple[tuple[int, str], ...] = ()
    """A workbook's cells that have no text to give: each one's place in `cells`, and why."""
    pictures: tuple[tuple[int, CellPicture], ...] = ()
    """The pictures in or over a workbook's cells, each after its place in `cells`."""
    merged_across: bool = False
    """Whether one of its cells spans several columns, as a title or the heading of a group of columns does."""
    unticked: str = "FALSE"
    """The text of a checkbox that is not ticked."""

    @property
    def keys(self) -> list[str]:
        return [column_key(cell) for cell in self.cells]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    def names(self, columns: Collection[str]) -> list[str]:
        """Return those of these columns that it has a cell for. A lone cell may be a header with another separator."""
        # Most records name none, which one look at the whole line shows.
        whole = column_key(" ".join(self.cells))
        present = [name for name in columns if name in whole]
        if not present:
            return []
        parts = re.split(f"[{SEPARATORS}]", "".join(self.cells)) if self.filled == 1 else []
        keys = {*self.keys, *(column_key(part.strip(' "')) for part in parts)}
        return [name for name in present if name in keys]


def column_key(name: str) -> str:
    """Return a column's name without letter case, stray spaces, or the choice of space, hyphen or underscore."""
    return " ".join(re.sub(r"[_\-\ufeff]", " ", unicodedata.normalize("NFKC", name)).casefold().split())


def find_header(openings: Mapping[str, Sequence[Record]], wanted: Collection[str]) -> tuple[str, Record]:
    """The separator, and the first record with the most of the `wanted` columns.

    `openings` has the file's first records as each separator parts them.
    """

    def fit(candidate: tuple[str, Record]) -> tuple[int, ...]:
        record = candidate[1]
        keys = record.keys
        # A near miss marks the header too, so that the message can point at the misspelling.
        exact, near = sum(name in keys for name in wanted), sum(bool(closest(name, keys)) for name in wanted)
        return exact, near, 0 if exact else record.filled, -record.line, record.filled

    candidates = [
        (separator, record)
        for separator, records in openings.items()
        for record, following in zip_longest(records, records[1:])
        if not (following and _heads_groups(record, following, wanted))
    ]
    best = max(candidates, key=fit)
    if best[1].filled > 1:
        return best
    # A lone cell is a title if a wider header comes next, with rows as wide below it.
    wider = []
    for separator, records in openings.items():
        below = [record for record in records if record.line > best[1].line][:2]
        if len(below) == 2 and below[0].filled > 1 and len(below[1].cells) > 1:
            wider += [(separator, below[0])] if fit((separator, below[0]))[0] >= max(1, fit(best)[0]) else []
    return max(wider, key=fit, default=best)


def _heads_groups(record: Record, following: Record, wanted: Collection[str]) -> bool:
    """Return whether a record is the upper tier of a header, above the one that names the columns."""
    return record.merged_across and set(following.names(wanted)) >= set(record.names(wanted) or wanted or [""])


def doubtful_title(above: Sequence[Record], header: Record, used: Collection[str]) -> Record | None:
    """The first record above the header that may be a row, or another sheet's header, rather than a title."""
    if earlier := [record for record in above[:-1] if record.names(used)]:
        return earlier[0]
    like_rows = [
        record
        for record in above
        if not record.merged_across
        and len(record.cells) >= header.filled
        and record.filled >= min(2, header.filled)
        and not any(record.cells[len(header.cells) :])
    ]
    touching = bool(like_rows) and like_rows[-1].line == header.line - 1
    several = sum(record.filled == header.filled for record in like_rows) > 1
    # Any title is as wide as a sheet of one column, so there it takes both signs.
    doubtful = touching or several if header.filled > 1 else touching and several
    return like_rows[0] if doubtful else None


def is_new_header(record: Record, header: Record, used: Collection[str]) -> bool:
    """Whether it starts a sheet that was pasted below. One column's name is too little to tell by."""
    keys = set(record.keys) - {""}
    return keys.issuperset(used) and len(keys.intersection(header.keys)) > 1


def recurring_values(records: Sequence[Record]) -> set[tuple[int, str]]:
    """Each cell, with its place, that differing records share. A header does not recur so; a category does."""
    distinct = {tuple(record.keys) for record in records}
    return {cell for cell, count in Counter(cell for keys in distinct for cell in enumerate(keys)).items() if count > 1}


def is_row_despite_name(record: Record, header: Record, recurring: set[tuple[int, str]]) -> bool:
    """Whether it is a row in spite of a cell that reads as a column's name, as "Name,CEO" is below "name,role"."""
    keys, columns = record.keys, header.keys
    places = [place for place, key in enumerate(keys) if key and key in columns]
    if len(places) != 1 or header.filled == 1 or record.filled == 1 or len(keys) != len(columns):
        return False
    place = places[0]
    if keys[place] != columns[place]:
        return (place, keys[place]) in recurring
    return record.cells[place] not in (header.cells[place], keys[place])
