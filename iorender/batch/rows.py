"""A sheet's rows, from the records of a text file or a workbook."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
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
from iorender.batch.pictures import CellPicture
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
    picture_columns: Collection[str] = ()
    """The columns in which a cell's picture stands for a file."""
    pictures: dict[str, CellPicture] = field(default_factory=dict)
    """The pictures of those columns, by the file name that a row has for each."""
    columns: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def place(self, line: int) -> str:
        return f"{self.name} {self.unit} {line}"


def read_sheet(
    path: Path,
    wanted: Collection[str],
    encoding: str | None,
    optional: Collection[str] = (),
    name: str | None = None,
    hidden: str | None = None,
    picture_columns: Collection[str] = (),
) -> Sheet:
    """Read a CSV, TSV or workbook. The `wanted` columns find the header, which also settles the separator.

    Those that are also `optional` have values of their own to fall back on. `name` picks a sheet of a workbook, and
    `hidden` says whether to "skip" or "keep" its hidden rows.
    """
    data = read_bytes(path, LARGEST_ROWS_FILE, "a file of rows")
    if data.startswith(WORKBOOK_STARTS):
        return _workbook_sheet(data, path, name, wanted, optional, hidden, picture_columns)
    if b"\0" in data and path.suffix.lower() in (".xlsx", ".ods"):
        raise InputError(f"{path} is a damaged workbook; save it or download it again")
    text, notices = text_of(data, path, encoding)
    sheet = Sheet(path, str(path), "line", list(notices))
    for key, value in (("sheet", name), ("hidden", hidden)):
        if value:
            sheet.notices.append(f'{key} = "{value}" has no effect on {path}, which is not a workbook')
    openings = {mark: list(islice(records_in(text, mark, path), HEADER_WITHIN)) for mark in SEPARATORS}

    def below(separator: str, line: int) -> list[Record]:
        return list(records_in(text, separator, path, line, strict=True))[1:]

    _fill(sheet, openings, below, wanted, optional)
    return sheet


def _workbook_sheet(
    data: bytes,
    path: Path,
    name: str | None,
    wanted: Collection[str],
    optional: Collection[str],
    hidden: str | None,
    picture_columns: Collection[str],
) -> Sheet:
    from iorender.batch.workbook import read_workbook

    grid, needed = read_workbook(data, path, name), set(wanted).difference(optional)
    sheet, records = Sheet(path, grid.name, "row", [], picture_columns), grid.records()
    if needed and not name and not _has_columns(records, needed):
        for other in grid.other_sheets:
            found = False
            with suppress(InputError):
                found = _has_columns(read_workbook(data, path, other).records(), needed)
            if found:
                lacks = f"has no header with {', '.join(sorted(needed))}"
                raise InputError(f'{grid.name} {lacks}, but another sheet has; to read that, add sheet = "{other}"')
    last = records[-1].line if records else 0
    hidden_lines = {row + 1 for rows in grid.hidden_rows for row in range(rows.start, min(rows.stop, last))}
    skipped = hidden_lines if hidden == "skip" else set()

    def below(_: str, line: int) -> list[Record]:
        return [record for record in records if record.line > line and record.line not in skipped]

    _fill(sheet, {"": _opening(records)}, below, wanted, optional)
    if not hidden and (taken := [row.line for row in sheet.rows if row.line in hidden_lines]):
        count = f"{counted(len(taken), 'hidden row')} taken too, from row {taken[0]}"
        sheet.notices.append(f'{sheet.name}: {count}; hidden = "skip" leaves such rows out')
    return sheet


def _opening(records: Sequence[Record]) -> list[Record]:
    """Return the records among which a workbook's header may be."""
    return list(islice((record for record in records if record.filled), HEADER_WITHIN))


def _has_columns(records: Sequence[Record], columns: set[str]) -> bool:
    return any(columns.issubset(record.keys) for record in _opening(records))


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
    spare = []
    for record in records:
        line, cells = record.line, record.cells
        if not any(columns[index] in sheet.picture_columns for index, _ in record.pictures):
            if not record.filled:
                continue
            # A column of checkboxes often runs on below the last row.
            if set(cells) == {"", record.unticked} and not all(
                cell for name, cell in zip(columns, cells, strict=False) if name in used
            ):
                spare.append(line)
                continue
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
        else:
            if line in naming and any(record.keys[columns.index(name)] == name for name in used):
                sheet.notices.append(f"{sheet.place(line)} ({_quoted(record)}) was taken for a row, not a header")
            _add_row(sheet, record, columns, wanted)
        previous = record
    if spare:
        skipped = f"{counted(len(spare), sheet.unit)} with only an unticked box, from {sheet.unit} {spare[0]}"
        sheet.notices.append(f"{sheet.name}: skipped {skipped}")


def _add_row(sheet: Sheet, record: Record, columns: list[str], wanted: Collection[str]) -> None:
    """Add a record as a row, or its cells that have nothing to give as problems."""
    cells = {name: cell for name, cell in zip(columns, record.cells, strict=False) if name in wanted}
    faults = {columns[index]: fault for index, fault in record.faults if columns[index] in wanted}
    strays = []
    for index, picture in record.pictures:
        if (name := columns[index]) in sheet.picture_columns:
            cells[name], sheet.pictures[picture.file_name] = picture.file_name, picture
            faults.pop(name, None)
        elif cells.get(name) == "":
            faults[name] = f'{picture.cell} holds a picture, not text; use it only whole, as in photo = "{{{name}}}"'
        else:
            strays.append(picture)
    if strays and (empty := [name for name in cells if name in sheet.picture_columns and not cells[name]]):
        sheet.notices.append(f'the picture over {strays[0].cell} is not used; move it to the column "{empty[0]}"')
    sheet.problems.extend(Problem(f'{sheet.place(record.line)}, column "{name}"', why) for name, why in faults.items())
    if not faults:
        sheet.rows.append(Row(record.line, cells))


def _columns(sheet: Sheet, header: Record, wanted: Collection[str]) -> list[str]:
    columns = header.keys
    if twice := [name for name in wanted if columns.count(name) > 1]:
        raise InputError(f'{sheet.place(header.line)} has two columns called "{twice[0]}"; rename one')
    return columns


def _quoted(record: Record) -> str:
    return '"' + shorten(", ".join(filter(None, record.cells)), 50, placeholder="…") + '"'
