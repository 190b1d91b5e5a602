"""OpenDocument spreadsheets. They save each cell's text as it is shown."""

import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from iorender.batch.pictures import CellPicture
from iorender.batch.workbook.grid import NO_SAVED_VALUE, Axis, Grid, choose_sheet

DRAW, FO, OFFICE, STYLE, SVG, TABLE, TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("drawing", "xsl-fo-compatible", "office", "style", "svg-compatible", "table", "text")
)
CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
VALUES = [f"{OFFICE}{kind}value" for kind in ("", "string-", "date-", "time-", "boolean-")]
ERRORS = ("#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A", "Err:")
MOST_SPACES = 100
HREF = "{http://www.w3.org/1999/xlink}href"
POINTS_IN = {"cm": 72 / 2.54, "mm": 72 / 25.4, "in": 72, "pt": 1, "pc": 12, "px": 0.75}
Styles = dict[str | None, dict[str, str]]


def read_ods(archive: ZipFile, path: Path, wanted: str | None) -> Grid:
    styles, visible = _styles_and_sheets(archive)
    name = choose_sheet(path, visible, wanted)
    grid, merges, frames = Grid(path, name, visible), [], []
    heights, widths, top, right = Axis(12.8), Axis(64), 0, 0
    for element in _sheet_elements(archive, name):
        style = styles.get(element.get(f"{TABLE}style-name"), {})
        if element.tag == f"{TABLE}shapes":
            frames += [(0, 0, frame) for frame in element.iter(f"{DRAW}frame")]
        elif element.tag == f"{TABLE}table-column":
            columns = range(right, right := right + int(element.get(f"{TABLE}number-columns-repeated", 1)))
            widths.resize(columns, _points(style.get(f"{STYLE}column-width")) or widths.default)
        else:
            rows, left = range(top, top := top + int(element.get(f"{TABLE}number-rows-repeated", 1))), 0
            heights.resize(rows, _points(style.get(f"{STYLE}row-height")) or heights.default)
            if element.get(f"{TABLE}visibility", "visible") != "visible":
                grid.hidden_rows.append(rows)
            for cell in element:
                columns = range(left, left := left + int(cell.get(f"{TABLE}number-columns-repeated", 1)))
                if cell.tag == f"{TABLE}table-cell":
                    _put(grid, cell, rows, columns)
                frames += [(rows.start, columns.start, frame) for frame in cell.iter(f"{DRAW}frame")]
                down, across = (int(cell.get(f"{TABLE}number-{way}-spanned", 1)) for way in ("rows", "columns"))
                if down > 1 or across > 1:
                    merges.append((range(rows.start, rows.start + down), range(columns.start, columns.start + across)))
    for row, column, frame in frames:
        if picture := _picture(archive, frame, styles):
            x, y, width, height = (_points(frame.get(SVG + key)) for key in ("x", "y", "width", "height"))
            row = heights.index_at(heights.start_of(row) + y + height / 2)
            grid.put_picture(row, widths.index_at(widths.start_of(column) + x + width / 2), picture)
    for merge in merges:
        grid.merge(*merge)
    return grid


def _styles_and_sheets(archive: ZipFile) -> tuple[Styles, dict[str, bool]]:
    """Return each style's properties, and whether each sheet is visible."""
    styles: Styles = {}
    sheets = {}
    with archive.open("content.xml") as file:
        for _, element in iterparse(file):
            if element.tag == f"{TABLE}table-row":
                element.clear()
            elif element.tag == f"{STYLE}style":
                styles[element.get(f"{STYLE}name")] = {key: value for part in element for key, value in part.items()}
            elif element.tag == f"{TABLE}table":
                style = styles.get(element.get(f"{TABLE}style-name"), {})
                sheets[element.get(f"{TABLE}name", "")] = style.get(f"{TABLE}display") != "false"
    return styles, sheets


def _sheet_elements(archive: ZipFile, sheet: str) -> Iterator[Element]:
    """Yield a sheet's floating shapes, its columns and its rows."""
    inside, tags = False, (f"{TABLE}shapes", f"{TABLE}table-column", f"{TABLE}table-row")
    with archive.open("content.xml") as file:
        for event, element in iterparse(file, ("start", "end")):
            if element.tag == f"{TABLE}table":
                if inside:
                    return
                inside = event == "start" and element.get(f"{TABLE}name", "") == sheet
            elif event == "end" and element.tag in tags:
                if inside:
                    yield element
                element.clear()


def _picture(archive: ZipFile, frame: Element, styles: Styles) -> CellPicture | None:
    """Return a frame's picture, or None for a chart or a text box."""
    images = frame.findall(f"{DRAW}image")
    if not images or frame.find(f"{DRAW}object") is not None:
        return None
    # A vector picture is followed by a bitmap of it.
    link, style = images[-1].get(HREF, "").removeprefix("./"), styles.get(frame.get(f"{DRAW}style-name"), {})
    cropped = re.search("[1-9]", style.get(f"{FO}clip", ""))
    edited = cropped or style.get(f"{STYLE}mirror", "none") != "none" or f"{DRAW}transform" in frame.attrib
    fault = "has a picture that is cropped or turned; save the workbook as .xlsx" if edited else ""
    return CellPicture(archive, link if link in archive.namelist() else None, fault=fault)


def _points(length: str | None) -> float:
    return float(length[:-2]) * POINTS_IN[length[-2:]] if length and length != "0" else 0


def _put(grid: Grid, cell: Element, rows: range, columns: range) -> None:
    """Put a cell's text in the grid. A comment's paragraphs are deeper in the cell, and so are left out."""
    paragraphs = list(map(_text, cell.findall(f"{TEXT}p")))
    # Some programs save only the value.
    bare = next((cell.attrib[key] for key in VALUES if key in cell.attrib), None)
    text = "\n".join(paragraphs) if paragraphs else (bare or "").removesuffix(".0")
    formula = f"{TABLE}formula" in cell.attrib
    unsaved = formula and not paragraphs and bare is None
    if not (text or unsaved):
        return
    if cell.get(f"{OFFICE}boolean-value") == "false":
        grid.unticked = text
    grid.reach(rows.stop - 1, columns.stop - 1)
    for row, column in product(rows, columns):
        if unsaved:
            grid.put_fault(row, column, NO_SAVED_VALUE)
        elif cell.get(f"{CALC}value-type") == "error" or (formula and text.startswith(ERRORS)):
            grid.put_error(row, column, text)
        elif not paragraphs and cell.get(f"{OFFICE}value-type") in ("percentage", "currency", "date", "time"):
            grid.put_fault(row, column, "was saved without its text; open the workbook in a spreadsheet and save it")
        else:
            grid.put(row, column, text)


def _text(element: Element) -> str:
    if element.tag == f"{TEXT}s":
        return " " * min(MOST_SPACES, int(element.get(f"{TEXT}c", 1)))
    own = {f"{TEXT}tab": "\t", f"{TEXT}line-break": "\n"}.get(element.tag, element.text or "")
    return own + "".join(_text(child) + (child.tail or "") for child in element)
