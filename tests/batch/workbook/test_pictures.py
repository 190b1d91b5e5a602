import io
import re
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest
from PIL import Image

from iorender.batch.rows import read_sheet
from tests.batch.support import batch, having, manifest
from tests.batch.workbook.support import BOOKS, edited
from tests.support import has_colour, refusal, rgba, run, svg

XLSX, ODS = "xlsxwriter-pictures.xlsx", "libreoffice-pictures.ods"
RED, BLUE = (255, 0, 0), (0, 0, 255)
HALVES = "xl/drawings/drawing5.xml"


def pictures(book, name):
    sheet = read_sheet(book, {"name", "photo"}, None, name=name, picture_columns={"photo"})
    assert not sheet.problems
    found = (sheet.pictures.get(row.cells["photo"]) for row in sheet.rows)
    return [picture and Image.open(io.BytesIO(picture.read(book).data)).convert("RGB") for picture in found]


def colours(book, name):
    return [picture and picture.getpixel((0, 0)) for picture in pictures(book, name)]


def cards(book, sheet, photo="{photo}"):
    return manifest(f"data = '{book}'\nsheet = '{sheet}'\nphoto = '{photo}'\noutput = '{{name}}.png'")


@pytest.mark.parametrize(("book", "sheet"), [(XLSX, "Over"), (XLSX, "In"), (ODS, "Over")])
def test_a_picture_belongs_to_the_cell_that_holds_it_or_lies_under_its_centre(book, sheet):
    assert colours(BOOKS / book, sheet) == [RED, BLUE, None]


def test_a_picture_may_be_placed_by_one_corner_and_a_size():
    part = "xl/drawings/drawing1.xml"
    with ZipFile(BOOKS / XLSX) as book:
        two_corners = book.read(part)
    one = re.sub(rb"<xdr:to>.*?</xdr:to>", b'<xdr:ext cx="381000" cy="381000"/>', two_corners)
    assert colours(edited(XLSX, part, two_corners, one.replace(b"twoCell", b"oneCell")), "Over") == [RED, BLUE, None]


@pytest.mark.parametrize("book", [XLSX, ODS])
def test_a_merged_cell_gives_its_picture_to_each_row(book):
    assert colours(BOOKS / book, "Merged") == [RED, RED, None]


@pytest.mark.parametrize(
    ("old", "new", "size", "corners"),
    [
        (b"<a:stretch>", b'<a:srcRect l="50000"/><a:stretch>', (20, 40), [BLUE, BLUE]),
        (b"<a:xfrm>", b'<a:xfrm flipH="1">', (40, 40), [BLUE, RED]),
        (b"<a:xfrm>", b'<a:xfrm rot="5400000">', (40, 40), [RED, RED]),
    ],
)
def test_a_picture_is_cropped_and_turned_as_in_the_sheet(old, new, size, corners):
    picture = pictures(edited(XLSX, HALVES, old, new), "Halves")[0]
    assert (picture.size, [picture.getpixel((x, 0)) for x in (0, size[0] - 1)]) == (size, corners)


@pytest.mark.worker_processes
def test_a_worker_draws_each_rows_picture():
    manifest(f"data = '{BOOKS / XLSX}'\nsheet = 'In'\nbackground = '{{photo}}'\noutput = '{{name}}.png'")
    batch("--jobs", "1")
    assert [tuple(rgba(f"dist/{name}.png")[0, 0, :3]) for name in ("Ida", "Bo")] == [RED, BLUE]


def test_a_rows_picture_stands_beside_the_logo_and_an_empty_cell_leaves_it_out():
    logo = svg('<circle cx="20" cy="20" r="20" fill="#0a0"/>')
    manifest(f"data = '{BOOKS / XLSX}'\nsheet = 'In'\nlogo = '{logo}'\npartner = '{{photo}}'\noutput = '{{name}}.png'")
    frames = [rgba(f"dist/{name}") for name in batch()]
    shown = [[has_colour(frame, colour, within=8) for colour in ((0, 170, 0), RED, BLUE)] for frame in frames]
    assert shown == [[True, True, False], [True, False, True], [True, False, False]]


def test_only_a_changed_picture_makes_its_card_stale_and_planning_writes_nothing():
    cards(shutil.copy(BOOKS / XLSX, XLSX), "Halves")
    run("batch", "assets.toml", "--dry-run")
    run("batch", "assets.toml", "--check", status=1)
    assert {path.name for path in Path().iterdir()} == {"assets.toml", XLSX}
    batch()
    edited(XLSX, HALVES, b"<a:xfrm>", b'<a:xfrm flipH="1">')
    report = batch("--check", status=1)
    assert (having("stale", report), report["Ida.png"]["error"]) == (["Ida.png"], "its photo changed")


@pytest.mark.parametrize("book", [XLSX, ODS])
def test_a_picture_that_cannot_be_a_cells_photo_is_named(book):
    assert re.search("cell B2 .* has several pictures", refusal("batch", cards(BOOKS / book, "Twice")))
    assert re.search("cell B2 .* holds a picture", refusal("batch", cards(BOOKS / book, "Over", "photos/{photo}")))
    said = run("batch", cards(BOOKS / book, "Beside"), "--dry-run").stderr
    assert re.search('cell D2 .* is not used; move it to the column "photo"', said)


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        ((XLSX, "xl/drawings/drawing1.xml", b"r:embed", b"r:link"), "is only a link"),
        ((XLSX, "xl/drawings/_rels/drawing1.xml.rels", b"media/", b"lost/"), "is damaged"),
        ((ODS, "content.xml", b'style:mirror="none"', b'style:mirror="horizontal"'), "cropped or turned"),
    ],
)
def test_a_picture_that_cannot_be_read_is_named(edit, said):
    assert re.search(f'cell B2 of .* sheet "Over" .*{said}', refusal("batch", cards(edited(*edit), "Over")))
