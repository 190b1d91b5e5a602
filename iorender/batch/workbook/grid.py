"""A sheet's filled cells, whichever kind of workbook they came from."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from iorender.batch.header import Record
from iorender.batch.pictures import CellPicture
from iorender.core.errors import InputError, suggest

MOST_CELLS = 5_000_000
NO_SAVED_VALUE = "is a formula with no saved value; open the workbook in a spreadsheet, recalculate it and save it"
# A formula that shows a picture from the web, or from WPS Office's own store.
PICTURE_FORMULA = re.compile(r"[\w.:=]*(IMAGE|DISPIMG)\(", re.IGNORECASE)


class Axis:
    """The heights of a sheet's rows or the widths of its columns, in points."""

    def __init__(self, default: float) -> None:
        self.default = default
        self._sizes: list[tuple[range, float, float]] = []
        """Each run of resized rows or columns, with its size and where it starts."""

    def resize(self, indices: range, size: float) -> None:
        """Set the size of a run of rows or columns. Runs must be given in order."""
        if size != self.default:
            self._sizes.append((indices, size, self.start_of(indices.start)))

    def start_of(self, index: int) -> float:
        if not (before := bisect(self._sizes, index, key=lambda run: run[0].start)):
            return index * self.default
        indices, size, start = self._sizes[before - 1]
        return start + (min(index, indices.stop) - indices.start) * size + max(0, index - indices.stop) * self.default

    def index_at(self, position: float) -> int:
        return max(0, bisect(range(MOST_CELLS), position, key=self.start_of) - 1)


class Grid:
    """A sheet's cells, faults and pictures. Rows and columns count from 0."""

    def __init__(self, path: Path, sheet: str, visible: Mapping[str, bool]) -> None:
        self.name = f'{path} sheet "{sheet}"'
        self.other_sheets = [name for name, shows in visible.items() if shows and name != sheet]
        self.unticked = "FALSE"
        self.hidden_rows: list[range] = []
        self._rows: dict[int, dict[int, str]] = defaultdict(dict)
        self._faults: dict[int, dict[int, str]] = defaultdict(dict)
        self._pictures: dict[int, dict[int, CellPicture]] = defaultdict(dict)
        self._merged_across: set[int] = set()
        self._height = self._width = 0

    def reach(self, row: int, column: int) -> None:
        """Refuse a filled cell that makes the sheet too large to hold."""
        self._height, self._width = max(self._height, row + 1), max(self._width, column + 1)
        if self._height * self._width > MOST_CELLS:
            found = f"reaches {cell_name(self._height - 1, self._width - 1)}, past the limit of {MOST_CELLS:,} cells"
            raise InputError(f"{self.name} {found}; clear stray cells such as {cell_name(row, column)}")

    def put(self, row: int, column: int, text: str) -> None:
        if text := text.strip():
            self._rows[row][column] = text

    def put_fault(self, row: int, column: int, fault: str) -> None:
        """Record why a cell has no text, which is an error only if a job uses the cell."""
        self._rows[row][column] = "#"
        self._faults[row][column] = f"cell {cell_name(row, column)} {fault}"

    def put_error(self, row: int, column: int, error: str) -> None:
        self.put_fault(row, column, f"shows the error {error}; mend its formula, or type a value")

    def put_picture(self, row: int, column: int, picture: CellPicture) -> None:
        self.reach(row, column)
        if self._pictures[row].get(column, picture) != picture:
            picture = replace(picture, fault="has several pictures; move each to the middle of its own cell")
        self._pictures[row][column] = replace(picture, cell=f"cell {cell_name(row, column)} of {self.name}")

    def merge(self, rows: range, columns: range) -> None:
        """Apply a merged cell, which belongs to its first column and shows in each of its rows."""
        top, left = rows.start, columns.start
        if len(columns) > 1 and left in self._rows.get(top, ()):
            self._merged_across.add(top)
        rows = range(top, min(rows.stop, self._height))
        for row in filter(self._pictures.__contains__, rows):
            for column in [column for column in self._pictures[row] if column in columns]:
                self.put_picture(top, left, self._pictures[row].pop(column))
        for cells in (self._rows, self._faults, self._pictures):
            if left in cells.get(top, ()):
                for row in filter(self._rows.__contains__, rows[1:]):
                    cells[row][left] = cells[top][left]  # type: ignore[assignment]

    def records(self) -> list[Record]:
        """Return the rows as records, without the empty rows and columns."""
        columns = sorted(set[int]().union(*self._rows.values(), *self._pictures.values()))
        return [
            Record(
                row + 1,
                [self._rows.get(row, {}).get(column, "") for column in columns],
                tuple((columns.index(column), fault) for column, fault in self._faults.get(row, {}).items()),
                tuple((columns.index(column), picture) for column, picture in self._pictures.get(row, {}).items()),
                row in self._merged_across,
                self.unticked,
            )
            for row in sorted({*self._rows, *self._pictures})
        ]


def cell_name(row: int, column: int) -> str:
    letters = ""
    while column >= 0:
        letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
    return f"{letters}{row + 1}"


def choose_sheet(path: Path, visible: Mapping[str, bool], wanted: str | None) -> str:
    """Return the sheet that is wanted, or else the first visible one. `visible` has every sheet, in order."""
    if not visible:
        raise InputError(f"{path} has no sheet of cells; add one, with a header and rows")
    if not wanted:
        return max(visible, key=visible.__getitem__)
    for name in visible:
        if name.strip().casefold() == wanted.strip().casefold():
            return name
    raise InputError(f'{path} has no sheet "{wanted}"; {suggest(wanted, visible)}')
