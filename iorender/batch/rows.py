"""A sheet's rows, from the records of a text file or a workbook."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, takewhile
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

from iorender.batch.delimited import records_in, text_of
from iorender.batch.header import (
    SEPARATORS,
    Record,
    doubtful_title,
    find_header,
    is_new_header,
    is_row_despite_name,
    recurring_values,
)
from iorender.core.errors import InputError, Problem, counted
from iorender.core.files import read_bytes

LARGEST_ROWS_FILE = 100_000_000
HEADER_WITHIN = 50
WORKBOOK_STARTS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


@dataclass(frozen=True)
class Sheet:
    path: Path
    name: str
    """What messages call it."""
    unit: str
    """What messages call a record: a text file has lines, and a workbook rows."""
    notices: list[str]
    columns: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def place(self, line: int) -> str:
        return f"{self.name} {self.unit} {line}"


def read_sheet(
    path: Path, wanted: Collection[str], encoding: str | None, optional: Collection[str] = (), name: str | None = None
) -> Sheet:
    """The header is found by the columns `wanted` of it, which also settles the separator.

    Those that are also `optional` have values of their own to fall back on. `name` picks a sheet of a workbook.
    """
    data = read_bytes(path, LARGEST_ROWS_FILE, "a file of rows")
    if data.startswith(WORKBOOK_STARTS):
        return _workbook_sheet(data, path, name, wanted, optional)
    if b"\0" in data and path.suffix.lower() in (".xlsx", ".ods"):
        raise InputError(f"{path} is a damaged workbook; save it or download it again")
    text, notices = text_of(data, path, encoding)
    sheet = Sheet(path, str(path), "line", list(notices))
    if name:
        sheet.notices.append(f'sheet = "{name}" has no effect on {path}, which is not a workbook')
    openings = {mark: list(islice(records_in(text, mark, path), HEADER_WITHIN)) for mark in SEPARATORS}

    def below(separator: str, line: int) -> list[Record]:
        return list(records_in(text, separator, path, line, strict=True))[1:]

    _fill(sheet, openings, below, wanted, optional)
    return sheet


def _workbook_sheet(
    data: bytes, path: Path, name: str | None, wanted: Collection[str], optional: Collection[str]
) -> Sheet:
    from iorender.batch.workbook import read_workbook

    grid = read_workbook(data, path, name)
    sheet, records = Sheet(path, grid.name, "row", []), grid.records()
    openings = {"": records[:HEADER_WITHIN]}
    _fill(sheet, openings, lambda _, line: [record for record in records if record.line > line], wanted, optional)
    lines = {row.line for row in sheet.rows}
    last = max(lines, default=0)
    if hidden := [row + 1 for rows in grid.hidden_rows for row in rows[:last] if row + 1 in lines]:
        found = f"{counted(len(hidden), 'hidden row')} taken too, from row {hidden[0]}"
        sheet.notices.append(f"{sheet.name}: {found}; delete those that you do not want")
    return sheet


def _fill(
    sheet: Sheet,
    openings: Mapping[str, Sequence[Record]],
    below: Callable[[str, int], list[Record]],
    wanted: Collection[str],
    optional: Collection[str],
) -> None:
    """Find the header among the `openings`, and add the records that `below` gives for its separator and line."""
    if not any(openings.values()):
        raise InputError(f"{sheet.name} is empty; it needs a header and at least one row")
    separator, header = find_header(openings, set(wanted).difference(optional) or wanted)
    sheet.columns.extend(filter(None, header.keys))
    unit = sheet.unit

    titles = list(takewhile(lambda record: record.line < header.line, openings[separator]))
    if doubtful := doubtful_title(titles, header, wanted):
        found = f"is above the header on {unit} {header.line}, but may be no title"
        advice = f"move rows below the header, or delete the {unit}"
        sheet.problems.append(Problem(sheet.place(doubtful.line), f"{found}; {advice}"))
    elif titles:
        skipped = ", ".join(f"{unit} {title.line} ({_quoted(title)})" for title in titles)
        sheet.notices.append(
            f"{sheet.name}: the header is on {unit} {header.line}, so the title above it is skipped: {skipped}"
        )

    records = below(separator, header.line)
    _add_rows(sheet, header, records, wanted, separator)
    if records and re.fullmatch(r"(grand |sub ?)?totals?:?", records[-1].keys[0]):
        last = f"{sheet.place(records[-1].line)} ({_quoted(records[-1])})"
        sheet.notices.append(f"{last} was taken for a row; delete it if it only sums the others")
    if not sheet.rows and not sheet.problems:
        raise InputError(f"{sheet.name} has no rows below its header on {unit} {header.line}")


def _add_rows(sheet: Sheet, header: Record, records: list[Record], wanted: Collection[str], separator: str) -> None:
    """Each record becomes a row, the header of those below it, or a problem."""
    columns = _columns(sheet, header, wanted)
    used = [name for name in columns if name in wanted]
    naming = {record.line: record for record in records if record.names(used)}
    recurring, previous = recurring_values(list(naming.values())), header
    for record in records:
        line, cells, faults = record
        if line in naming and is_new_header(record, header, used):
            if sheet.rows and sheet.rows[-1].line == previous.line and previous.filled == 1:
                found = (
                    f"may be a row, or a title for the header on {sheet.unit} {line}; delete the title or that header"
                )
                sheet.problems.append(Problem(sheet.place(previous.line), found))
            sheet.notices.append(f"{sheet.place(line)} ({_quoted(record)}) was taken for another header")
            header, columns = record, _columns(sheet, record, wanted)
        elif line in naming and not is_row_despite_name(record, header, recurring):
            found = f"({_quoted(record)}) may be a row or another header"
            name = record.names(used)[0]
            advice = f'if a header, delete it or match {sheet.unit} {header.line}; if a row, rename the column "{name}"'
            sheet.problems.append(Problem(sheet.place(line), f"{found}; {advice}"))
            # What the cells below it mean depends on which it is.
            return
        elif any(cells[len(columns) :]):
            advice = f"put quotes round a cell that holds {separator!r}"
            found = f"has {counted(len(cells), 'cell')}, but the header has {len(columns)}; {advice}"
            sheet.problems.append(Problem(f"{sheet.place(line)}, column {len(columns) + 1}", found))
        # A lone cell is as likely a title or a footer, whichever columns are used.
        elif short := [name for name in columns[len(cells) :] if name in wanted or (name and len(cells) == 1)]:
            found = f"is not there; add a {separator!r} for an empty cell, or delete the line if it is no row"
            sheet.problems.append(Problem(f'{sheet.place(line)}, column "{short[0]}"', found))
        elif faulty := [(columns[index], fault) for index, fault in faults if columns[index] in wanted]:
            sheet.problems.extend(Problem(f'{sheet.place(line)}, column "{name}"', fault) for name, fault in faulty)
        else:
            if line in naming and any(record.keys[columns.index(name)] == name for name in used):
                sheet.notices.append(f"{sheet.place(line)} ({_quoted(record)}) was taken for a row, not a header")
            named = zip(columns, cells, strict=False)
            sheet.rows.append(Row(line, {name: cell for name, cell in named if name in wanted}))
        previous = record


def _columns(sheet: Sheet, header: Record, wanted: Collection[str]) -> list[str]:
    columns = header.keys
    if twice := [name for name in wanted if columns.count(name) > 1]:
        raise InputError(f'{sheet.place(header.line)} has two columns called "{twice[0]}"; rename one')
    return columns


def _quoted(record: Record) -> str:
    return '"' + shorten(", ".join(filter(None, record.cells)), 50, placeholder="…") + '"'
