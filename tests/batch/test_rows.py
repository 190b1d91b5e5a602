from pathlib import Path
from unicodedata import normalize

import pytest
from PIL import Image

from iorender.batch.rows import read_sheet
from tests.batch.support import batch, manifest
from tests.support import INPUTS, refusal, run

THREE = [("Ada", "CEO"), ("Bob", "CTO"), ("Cy", "CFO")]


def sheet_of(text, wanted=("name",), optional=()):
    Path("rows.csv").write_bytes(text.encode())
    return read_sheet(Path("rows.csv"), wanted, None, optional)


@pytest.mark.parametrize("name", ["rows-pasted.csv", "rows-reordered.csv"])
@pytest.mark.parametrize("output", ["{name}", "{name}-{role}"])
def test_pasted_sheets_make_every_rows_file(name, output):
    manifest(f'data = "rows.csv"\noutput = "{output}.gif"', (INPUTS / name).read_bytes())
    assert "line 4" in run("batch", "assets.toml", "--dry-run").stderr
    assert list(batch()) == [output.format(name=name, role=role) + ".gif" for name, role in THREE]


@pytest.mark.parametrize(
    ("text", "noticed"),
    [
        ("name,role\nAda,CEO\nBob,CTO\nCy,CFO", None),
        ("sep=;\nname;role\nAda;CEO\nBob;CTO\nCy;CFO", None),
        ("| name | role |\n| --- | :---: |\n| Ada | CEO |\n| Bob | CTO |\n| Cy | CFO |", None),
        ('name,role\nAda,CEO\n\ufeff"Role","Name"\nCTO,Bob\nCFO,Cy', "line 3"),
        ("name,role,team\nAda,CEO,x\nBob,CTO,y\n\nname,role\nCy,CFO", "line 5"),
        ("Name\nname,role\nAda,CEO\nBob,CTO\nCy,CFO", "line 1"),
        ("Name,,\n,,\nname,role,\nAda,CEO,\nBob,CTO,\nCy,CFO,", "line 1"),
        ("Name, Role\nrole,name,team\nCEO,Ada,x\nCTO,Bob,y\nCFO,Cy,z", "line 2"),
        ("Speakers, 2027\n\nname,role\nAda,CEO\nBob,CTO\nCy,CFO", "Speakers, 2027"),
    ],
)
def test_an_untidy_sheet_has_the_rows_of_a_clean_one_and_says_what_it_skipped(text, noticed):
    for wanted in (["name"], ["name", "role"]):
        sheet = sheet_of(text, wanted)
        assert [tuple(map(row.cells.get, wanted)) for row in sheet.rows] == [row[: len(wanted)] for row in THREE]
        assert not sheet.problems
        assert [noticed in notice for notice in sheet.notices] == [True] * bool(noticed)


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        ("name\nAda\nName\nBob", 3),
        ("name\nAda\nname\nBob", 3),
        ("name\nAda\nname,role\nCy,CFO", 3),
        ("name,role\nAda,CEO\nname\nCy", 3),
        ("name,role\nAda,CEO\nname,title\nCy,CFO", 3),
        ("name,role\nAda,CEO\nTitle,Name\nCFO,Cy", 3),
        ("name,role\nAda,CEO\nname;role;team\nCy;CFO;Ops", 3),
        ("name,,\nAda,,\nName,a,b\nBob,,", 3),
        ("Name,Speakers\nname,role\nAda,CEO", 2),
        ("Ada,CEO\nname,role\nZoe,CTO", 1),
        ("Ada,CEO\nBob,CTO\n\nname,role\nZoe,CTO", 1),
        ("nmae\nAda\nName\nBob", 1),
        ("name,role\nAda,CEO\nDay 2,\nname,role\nCy,CFO", 3),
        ("name,role\nAda,CEO\n1 speaker in all", 3),
    ],
)
def test_a_line_that_could_be_read_two_ways_is_named(rows, line):
    assert f"rows.csv line {line}" in refusal("batch", manifest('data = "rows.csv"\noutput = "{name}.gif"', rows))


def test_a_first_sheet_that_lacks_a_column_is_no_title():
    sheet = sheet_of("name\nAda\n\nname,role\nCy,CFO", ["name", "role"])
    assert [problem.where for problem in sheet.problems] == ["rows.csv line 1"]


def test_a_row_may_hold_a_columns_name():
    sheet = sheet_of("name,role\nAda,CEO\nName,CTO")
    assert [row.cells["name"] for row in sheet.rows] == ["Ada", "Name"]
    assert "line 3" in sheet.notices[0]
    sheet = sheet_of("text,kind\nHello,text\nBye,text", ["text"])
    assert ([row.cells["text"] for row in sheet.rows], sheet.notices) == (["Hello", "Bye"], [])


def test_a_row_that_names_the_jobs_own_keys_does_not_outscore_the_header():
    sheet = sheet_of("name,topic\nAda,speed\nName,size\nBob,colour", ["name", "size"], optional=["size"])
    assert [row.cells["name"] for row in sheet.rows] == ["Ada", "Name", "Bob"]


def test_a_last_line_of_totals_is_kept_and_pointed_out():
    sheet = sheet_of("name,seats\nShell,2\nTotal,2")
    assert [row.cells["name"] for row in sheet.rows] == ["Shell", "Total"]
    assert "line 3" in sheet.notices[0]


def test_lines_with_only_an_unticked_box_are_skipped_unless_the_box_is_all_that_is_used():
    text = "name,paid\nAda,TRUE\nBob,FALSE\n,FALSE\n,FALSE"
    sheet = sheet_of(text)
    assert [row.cells["name"] for row in sheet.rows] == ["Ada", "Bob"]
    assert "2 lines with only an unticked box, from line 4" in sheet.notices[0]
    assert len(sheet_of(text, ["paid"]).rows) == 4


def test_direction_marks_stay_in_a_cell():
    assert sheet_of("name\n\u202aCy Dorn\u202c").rows[0].cells["name"] == "\u202aCy Dorn\u202c"


@pytest.mark.parametrize(("typed", "stored"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_a_name_finds_its_file_however_its_accents_are_spelled(typed, stored):
    folder = Path(normalize(stored, "Équipe"))
    folder.mkdir()
    Image.new("RGB", (8, 8), "red").save(folder / normalize(stored, "Zoë.png"))
    (folder / "rows.csv").write_text(normalize(typed, "photo\nÉquipe/Zoë.png"), encoding="utf-8")
    (folder / "card.toml").write_text("fps = 10")
    manifest(
        normalize(typed, 'preset = "Équipe/card.toml"\ndata = "Équipe/rows.csv"\nphoto = "{photo}"\noutput = "a.png"')
    )
    assert list(batch("--dry-run")) == ["a.png"]
