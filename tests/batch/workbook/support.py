"""The files in data/workbooks are named for the programs that saved them."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from iorender.batch.rows import read_sheet
from tests.support import ROOT

BOOKS = ROOT / "tests/data/workbooks"


def columns(path, wanted, name=None, hidden=None):
    sheet = read_sheet(path, wanted, None, name=name, hidden=hidden)
    assert not sheet.problems
    return {key: [row.cells[key] for row in sheet.rows] for key in wanted}


def edited(book, part, old, new):
    with ZipFile(BOOKS / book) as source, ZipFile(book, "w", ZIP_DEFLATED) as copy:
        assert old in source.read(part)
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new, int(name == part)))
    return Path(book)
