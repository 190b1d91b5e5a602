"""Excel's workbooks."""

import re
from datetime import datetime, timedelta
from pathlib import Path
from xml.etree.ElementTree import Element

from iorender.batch.pictures import CellPicture
from iorender.batch.workbook.date_formats import DAY_ZERO
from iorender.batch.workbook.format_codes import BUILT_IN
from iorender.batch.workbook.grid import NO_SAVED_VALUE, PICTURE_FORMULA, Axis, Grid, choose_sheet
from iorender.batch.workbook.number_formats import format_number, format_text
from iorender.batch.workbook.package import TRUE, Package, link_id, local_name
from iorender.batch.workbook.xlsx_pictures import pictures_in_cells, pictures_over_cells

# A column's width is given in digits of the default font.
POINTS_PER_DIGIT = 5.25
OTHER_FORMAT = "give it another format, type it as text, or save the workbook as .ods"


def read_xlsx(package: Package, part: str, path: Path, wanted: str | None) -> Grid:
    """Read a sheet. `part` is the workbook's main one. Raises ValueError, among others, for a damaged file."""
    book, parts = package.xml(part), package.links(part, "worksheet")
    sheets = {sheet.attrib["name"]: sheet for sheet in book.iterfind("{*}sheets/*") if link_id(sheet) in parts}
    visible = {name: sheet.get("state", "visible") == "visible" for name, sheet in sheets.items()}
    name = choose_sheet(path, visible, wanted)
    reader = SheetReader(package, part, book, Grid(path, name, visible))
    return reader.read(parts[link_id(sheets[name])])


class SheetReader:
    """Fills a grid from a sheet's cells and the tables that all sheets share."""

    def __init__(self, package: Package, part: str, book: Element, grid: Grid) -> None:
        self.package, self.grid = package, grid
        self.strings: list[str] = []
        if strings := package.linked(part, "sharedStrings"):
            for tag, element in package.stream(strings):
                if tag == "si":
                    self.strings.append(_rich_text(element))
                    element.clear()
        styles = package.xml(package.linked(part, "styles"))
        own = {int(code.attrib["numFmtId"]): code.attrib["formatCode"] for code in styles.iterfind("{*}numFmts/*")}
        codes = BUILT_IN | own
        numbers = [int(style.get("numFmtId", 0)) for style in styles.iterfind("{*}cellXfs/*")]
        self.codes = {str(index): codes.get(number) for index, number in enumerate(numbers)}
        self.rule_codes = {
            str(index): code.get("formatCode")
            for index, style in enumerate(styles.iterfind("{*}dxfs/*"))
            for code in style.iterfind("{*}numFmt")
        }
        self.pictures = pictures_in_cells(package, part)
        from_1904 = any(flags.get("date1904") in TRUE for flags in book.iterfind("{*}workbookPr"))
        self.day_zero = datetime(1904, 1, 1) if from_1904 else DAY_ZERO
        # A program that cannot calculate saves 0 for each formula, and asks whoever opens the file to do it.
        self.uncalculated = any(flags.get("fullCalcOnLoad") in TRUE for flags in book.iterfind("{*}calcPr"))
        self.shows_zeros = True
        self.number_codes: dict[tuple[int, int], str | None] = {}

    def read(self, sheet: str) -> Grid:
        grid, merges, row = self.grid, [], -1
        rows, columns = Axis(15), Axis(48)
        for tag, element in self.package.stream(sheet):
            if tag == "row":
                row, column = int(element.get("r", row + 2)) - 1, -1
                rows.resize(range(row, row + 1), height := float(element.get("ht", rows.default)))
                if element.get("hidden") in TRUE or not height:
                    grid.hidden_rows.append(range(row, row + 1))
                for cell in element.iterfind("{*}c"):
                    row, column = _place(cell.attrib["r"]) if "r" in cell.attrib else (row, column + 1)
                    if len(cell):
                        grid.reach(row, column)
                        self._put(row, column, cell)
                element.clear()
            elif tag == "col" and (width := element.get("width")):
                span = range(int(element.attrib["min"]) - 1, int(element.attrib["max"]))
                columns.resize(span, float(width) * POINTS_PER_DIGIT)
            elif tag == "sheetFormatPr":
                rows.default = float(element.get("defaultRowHeight", 0)) or rows.default
                columns.default = float(element.get("defaultColWidth", 0)) * POINTS_PER_DIGIT or columns.default
            elif tag == "sheetView":
                self.shows_zeros = element.get("showZeros", "1") in TRUE
            elif tag == "mergeCell":
                merges.append(_area(element.attrib["ref"]))
            elif tag == "conditionalFormatting":
                self._refuse_reformatted(element)
        for row, column, picture in pictures_over_cells(self.package, sheet, rows, columns):
            grid.put_picture(row, column, picture)
        for merge in merges:
            grid.merge(*merge)
        return grid

    def _put(self, row: int, column: int, cell: Element) -> None:
        grid, kind = self.grid, cell.get("t", "n")
        # Naming the namespace is several times faster than matching any.
        space = cell.tag.removesuffix("c")
        value, formula, inline = cell.findtext(f"{space}v", ""), cell.findtext(f"{space}f"), cell.find(f"{space}is")
        blank = not value and kind != "str" and inline is None
        if picture := self.pictures.get(cell.get("vm", "")):
            grid.put_picture(row, column, picture)
        elif formula and PICTURE_FORMULA.match(formula):
            grid.put_picture(row, column, CellPicture(self.package.archive, None))
        elif formula is not None and (blank or (self.uncalculated and value == "0")):
            grid.put_fault(row, column, NO_SAVED_VALUE)
        elif kind == "e":
            grid.put_error(row, column, value)
        elif kind == "b" and value:
            grid.put(row, column, "TRUE" if value in TRUE else "FALSE")
        elif inline is not None:
            self._put_formatted(row, column, _rich_text(inline), cell)
        elif value and kind in ("s", "str", "inlineStr"):
            self._put_formatted(row, column, self.strings[int(value)] if kind == "s" else _unescaped(value), cell)
        elif value and (value != "0" or self.shows_zeros):
            self._put_formatted(row, column, self._days(value) if kind == "d" else float(value), cell)

    def _put_formatted(self, row: int, column: int, value: str | float, cell: Element) -> None:
        code = self.codes.get(cell.get("s", "0"), "General")
        try:
            if isinstance(value, str):
                self.grid.put(row, column, value and format_text(value, code or "General"))
            elif code is None:
                self.grid.put_fault(row, column, f"has a format that each region shows differently; {OTHER_FORMAT}")
            else:
                self.number_codes[row, column] = code
                self.grid.put(row, column, format_number(value, code, self.day_zero))
        except (ArithmeticError, ValueError):
            held = value if isinstance(value, str) else f"{value:.15g}"
            self.grid.put_fault(
                row, column, f"holds {held}, which iorender cannot show in the format {code}; {OTHER_FORMAT}"
            )

    def _days(self, moment: str) -> float:
        """Return the day number of an ISO 8601 date or time."""
        dated = moment if "-" in moment[:5] else f"{self.day_zero.date()}T{moment.lstrip('T')}"
        return (datetime.fromisoformat(dated).replace(tzinfo=None) - self.day_zero) / timedelta(days=1)

    def _refuse_reformatted(self, rules: Element) -> None:
        """Mark as faults the numbers that a conditional rule may reformat, as rules are not evaluated."""
        if codes := {self.rule_codes.get(rule.get("dxfId", "")) for rule in rules} - {None}:
            areas = list(map(_area, rules.attrib["sqref"].split()))
            for (row, column), code in self.number_codes.items():
                if codes != {code} and any(row in rows and column in columns for rows, columns in areas):
                    self.grid.put_fault(
                        row,
                        column,
                        "gets its number format from a conditional rule; clear the rule, or save the workbook as .ods",
                    )


def _rich_text(string: Element) -> str:
    """Return a string's runs joined, without the reading aids (rPh) of Japanese names."""
    runs = (run if local_name(run.tag) == "t" else run.find("{*}t") for run in string if local_name(run.tag) != "rPh")
    return _unescaped("".join(run.text or "" for run in runs if run is not None))


def _unescaped(text: str) -> str:
    """Return text with each _xHHHH_ as its UTF-16 unit."""
    if "_x" not in text:
        return text
    units = re.sub("_x([0-9A-Fa-f]{4})_", lambda match: chr(int(match[1], 16)), text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\r\n", "\n")


def _area(name: str) -> tuple[range, range]:
    """Return the rows and columns of a range such as A1:C2."""
    first, _, last = name.partition(":")
    (top, left), (bottom, right) = _place(first), _place(last or first)
    return range(top, bottom + 1), range(left, right + 1)


def _place(name: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\$?([A-Z]{1,3})\$?([1-9]\d*)", name.upper())):
        raise ValueError(f'"{name}" is no cell')
    column = sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(match[1])))
    return int(match[2]) - 1, column - 1
