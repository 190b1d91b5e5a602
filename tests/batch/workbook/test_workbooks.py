import shutil
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest

from iorender.batch.rows import read_sheet
from iorender.core.errors import InputError
from tests.batch.support import batch, manifest
from tests.batch.workbook.support import BOOKS, columns, edited
from tests.support import refusal, rgba, still

UNTIDY = [BOOKS / "xlsxwriter-untidy.xlsx", BOOKS / "libreoffice-untidy.ods"]
TALKS = {"name": ["Ida", "Bo"], "talk": ["Tides", "Maps"]}
CALCULATED = ["libreoffice.xlsx", "libreoffice.ods"]
SHEET = "xl/worksheets/sheet2.xml"
SHOWN = {
    "name": ["Zoë  Lee", "Ana\nRuiz"],
    "track": ["Web", "Web"],
    "room": ["14", "2.5"],
    "day": ["14 May 2027", "15 May 2027"],
    "starts": ["2:30 PM", "9:05 AM"],
    "fee": ["€1,234.50", "€0.00"],
    "badge": ["007", "120"],
    "share": ["12.5%", "100.0%"],
}


def refused(book, column="name", more=""):
    return refusal("batch", manifest(f"data = '{book}'\ntext = '{{{column}}}'\noutput = '{{{column}}}.png'\n{more}"))


@pytest.mark.parametrize("book", [*CALCULATED, "openpyxl.xlsx"])
def test_cells_of_the_first_visible_sheet_come_as_shown_below_a_title(book):
    assert columns(BOOKS / book, SHOWN) == SHOWN


@pytest.mark.parametrize("book", CALCULATED)
def test_a_card_has_a_formulas_saved_value(book):
    shutil.copy(BOOKS / book, book)
    manifest(f'data = "{book}"\ntext = "{{twice}}"\noutput = "{{badge}}.png"')
    assert sorted(batch()) == ["007.png", "120.png"]
    assert np.array_equal(rgba("dist/007.png"), still(text="28", size="64x36", duration=0.2))


@pytest.mark.parametrize("book", CALCULATED)
def test_a_sheet_is_chosen_by_name_and_its_hidden_rows_are_mentioned(book):
    assert columns(BOOKS / book, {"name"}, "hosts") == {"name": ["Kim", "Max"]}
    assert "1 hidden row" in read_sheet(BOOKS / book, {"name"}, None, name="Hosts").notices[0]
    assert 'no sheet "Host"; did you mean "Hosts"?' in refused(BOOKS / book, more='sheet = "Host"')


@pytest.mark.parametrize("book", CALCULATED)
def test_an_error_cell_is_named(book):
    said = refused(BOOKS / book, "spare")
    assert 'sheet "Speakers" row 4, column "spare"' in said
    assert "cell K4 shows the error #DIV/0!" in said


@pytest.mark.parametrize(("book", "cell"), [("openpyxl.xlsx", "J4"), ("xlsxwriter.xlsx", "A2")])
def test_a_formula_that_was_never_calculated_is_named(book, cell):
    assert f"cell {cell} is a formula with no saved value" in refused(BOOKS / book, "twice")


@pytest.mark.parametrize("book", UNTIDY, ids=lambda book: book.suffix)
class TestUntidySheets:
    @pytest.mark.parametrize("sheet", ["Spare", "Groups", "Tiers"])
    def test_unticked_spare_rows_and_headings_of_groups_are_no_rows(self, book, sheet):
        assert columns(book, TALKS, sheet) == TALKS
        assert columns(book, {"name"}, sheet) == {"name": TALKS["name"]}
        assert "skipped" in read_sheet(book, TALKS, None, name=sheet).notices[0]

    @pytest.mark.parametrize(("hidden", "names"), [("skip", ["Ida", "Bo"]), ("keep", ["Ida", "Cy", "Bo"])])
    def test_hidden_rows_are_skipped_or_kept(self, book, hidden, names):
        manifest(f"data = '{book}'\nsheet = 'Filtered'\nhidden = '{hidden}'\noutput = '{{name}}.png'")
        assert list(batch("--dry-run")) == [f"{name}.png" for name in names]

    def test_the_sheet_that_has_the_columns_is_named(self, book):
        assert 'add sheet = "Filtered"' in refused(book)

    def test_text_has_its_format(self, book):
        assert columns(book, {"title"}, "Formats") == {"title": ["Dr. Marsh"]}


@pytest.mark.parametrize(("column", "cell"), [("regional", "B2"), ("ruled", "C2"), ("numerals", "D2")])
def test_a_format_that_cannot_be_shown_names_its_cell_and_a_mend_that_works(column, cell):
    said = refused(UNTIDY[0], column, "sheet = 'Formats'")
    assert f"cell {cell}" in said
    assert "save the workbook as .ods" in said
    assert columns(UNTIDY[1], {column}, "Formats")[column][0]


@pytest.mark.parametrize(
    "rename",
    [lambda name: name.replace("/", "\\"), str.upper, lambda name: name.replace("workbook.", "workbook2.")],
    ids=["backslashes", "capitals", "another name"],
)
def test_parts_are_found_by_their_links(rename):
    with ZipFile(BOOKS / "libreoffice.xlsx") as source, ZipFile("book.xlsx", "w") as copy:
        for name in source.namelist():
            copy.writestr(
                rename(name), source.read(name).replace(b"xl/workbook.xml", rename("xl/workbook.xml").encode())
            )
    assert columns(Path("book.xlsx"), SHOWN) == SHOWN


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ('t="inlineStr"><is><r><t>山</t></r><r><t>田</t></r><rPh><t>ヤマダ</t></rPh></is>', "山田"),
        ('t="str"><v>a_x000D_\nb_xD83D__xDE00__x005F_x0041_</v>', "a\nb😀_x0041_"),
        ('t="inlineStr"><is><t>\u202aCy Dorn\u202c</t></is>', "\u202aCy Dorn\u202c"),
        ('t="d"><v>2027-06-01T00:00:00Z</v>', "1 Jun 2027"),
    ],
)
def test_each_way_of_saving_a_value_is_read(cell, text):
    book = edited("libreoffice.xlsx", SHEET, b't="n"><v>46521</v>', cell.encode())
    assert columns(book, {"day"})["day"][0] == text


def test_a_changed_byte_is_noticed():
    with ZipFile(BOOKS / "libreoffice.xlsx") as source, ZipFile("book.xlsx", "w") as unpacked:
        for name in source.namelist():
            unpacked.writestr(name, source.read(name))
    Path("book.xlsx").write_bytes(Path("book.xlsx").read_bytes().replace(b"Ruiz", b"Quiz"))
    assert "damaged" in refused("book.xlsx")


def test_dates_may_count_from_1904():
    book = edited("libreoffice.xlsx", "xl/workbook.xml", b'date1904="false"', b'date1904="true"')
    assert columns(book, {"day"})["day"][0] == "15 May 2031"


def test_a_date_in_no_calendar_is_named():
    assert "cell E4 holds" in refused(edited("libreoffice.xlsx", SHEET, b"<v>46521<", b"<v>1e12<"), "day")


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (("libreoffice.xlsx", SHEET, b'r="J5"', b'r="XFD1048576"'), "stray cells such as XFD1048576"),
        (("libreoffice.xlsx", SHEET, b"<sheetData>", b"<sheetData>" + b" " * 11_000_000), "times its packed size"),
        (("libreoffice.xlsx", SHEET, b"</sheetData>", b""), "damaged"),
        (("libreoffice.ods", "content.xml", b"</table:table>", b""), "damaged"),
        (
            (
                "libreoffice.ods",
                "content.xml",
                b'table:number-rows-spanned="2"',
                b'table:number-columns-repeated="999999999"',
            ),
            "limit",
        ),
        (
            ("libreoffice.ods", "META-INF/manifest.xml", b"/>", b"><manifest:encryption-data/></manifest:file-entry>"),
            "password",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else value[0],
)
def test_a_workbook_that_cannot_be_read_is_refused(edit, said):
    with pytest.raises(InputError, match=f"{edit[0]}.*{said}"):
        read_sheet(edited(*edit), {"name"}, None)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ((BOOKS / "libreoffice.xlsx").read_bytes()[:3000], "damaged"),
        (bytes(500), "damaged"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (b"\xd0\xcf\x11\xe0" + "Workbook".encode("utf-16-le"), "save it as .xlsx"),
    ],
    ids=["cut short", "zeros", "encrypted", "xls"],
)
def test_a_file_that_is_no_open_workbook_is_refused(content, said):
    Path("book.xlsx").write_bytes(content)
    assert said in refused("book.xlsx")
