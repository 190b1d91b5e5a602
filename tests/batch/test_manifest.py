import hashlib
import shutil
from pathlib import Path

import pytest

import iorender
from iorender.batch.rows import read_sheet
from iorender.core.filenames import safe_name
from tests.batch.support import batch, having, manifest
from tests.support import INPUTS, ROOT, decode, listing, refusal, run, svg

CARDS = 'data = "rows.csv"\ntext = "{name}"\ncaption = "{talk}"\noutput = "{name}.gif"'


@pytest.mark.parametrize("name", ["rows.csv", "rows-excel.csv", "rows-titled.csv"])
def test_rows_as_people_save_them_give_the_same_three_jobs(name):
    result = run("batch", manifest(CARDS, (INPUTS / name).read_bytes()))
    assert ("cp1252" in result.stderr) == (name == "rows-excel.csv")
    for file, text, talk in (
        ("Zoë Müller", "Zoë Müller", "R&D <live>"),
        ("AC-DC fan", "AC/DC fan", "{size} and 100%"),
        ("007", "007", "Costs, 1.50"),
    ):
        iorender.render("tap", "one.gif", text=text, caption=talk, size="64x36", duration=0.2)
        assert Path(f"dist/{file}.gif").read_bytes() == Path("one.gif").read_bytes()
    assert len(list(Path("dist").glob("*.gif"))) == 3


@pytest.mark.parametrize(
    "data",
    [
        'Full Name\tx\n"Lee, Ana"\t1\n'.encode("utf-16"),
        b"sep=;\r\n\r\nx; FULL_NAME \r\n1;Lee, Ana\r\n;\r\n",
        b"Full name\n\nLee, Ana\n",
        b"```csv\nFull name|x\nLee, Ana|1\n```\n",
        b'Full name\rx,full name,,\r1, "Lee, Ana",,\rx,full name,,\r',
    ],
)
def test_other_separators_titles_and_headers(data):
    Path("rows.csv").write_bytes(data)
    assert [row.cells for row in read_sheet(Path("rows.csv"), {"full name"}, None).rows] == [{"full name": "Lee, Ana"}]


def test_a_job_may_name_its_encoding():
    assert list(batch_of(CARDS + '\nencoding = "cp1250"', "name,talk\nŁódź,x\n".encode("cp1250"))) == ["Łódź.gif"]


def batch_of(jobs, rows=None):
    manifest(jobs, rows)
    return batch()


@pytest.mark.parametrize(
    ("cell", "name"),
    [
        ("../../etc", "etc"),
        ("CON", "_CON"),
        ("nul.x", "_nul.x"),
        ('a:b*"c', "a-b-c"),
        ("..", "_"),
        ("end. ", "end"),
        ("%04d", "04d"),
    ],
)
def test_cells_are_made_safe_for_file_names(cell, name):
    assert safe_name(cell) == name


def test_long_cells_are_cut_but_stay_distinct():
    first, second = (safe_name("é" * 300 + end) for end in "ab")
    assert first != second
    assert len(first.encode()) <= 80


def test_every_bad_row_is_named_before_anything_renders():
    rows = "name,talk,size\nAna,x,big\n\nBo 漢,x,64x36\n,x,64x36\nCy,x,64x36\ncy,y,64x36\nDi,a,b,c\n"
    message = refusal("batch", manifest(CARDS + '\nsize = "{size}"\n[[jobs]]\noutput = "b.gif"\nmdoe = 1', rows))
    for part in (
        'line 2, column "size"',
        'line 4, column "name"',
        "line 5",
        "both rows.csv line 6 and rows.csv line 7",
        "line 8",
        "jobs[2].mdoe",
    ):
        assert part in message
    assert not Path("dist").exists()


@pytest.mark.parametrize(
    ("jobs", "rows", "named"),
    [
        (CARDS, "nmae,talk\na,b", '"nmae"?'),
        (CARDS, 'name,talk\na,"b\nc,d\n', "line 2 opens a quote"),
        (CARDS, "name,talk\n", "no rows"),
        (CARDS, 'name,talk\na,"b\nc,d\ne,"f"\n', "line 2 opens a quote"),
        (CARDS, "Speakers,2027,draft\nnme,tlk\nAda,x", '"nme"?'),
        (CARDS + '\ntaps = "1,5"', "name,talk\nAda Lee,x\nAl,x", "line 3"),
        ('output = "f/%04d.png"\n[[jobs]]\noutput = "f/0001.png"', None, "also a frame"),
        (CARDS, "name,talk\na,b\n1 speaker in all\n", 'line 3, column "talk"'),
        (CARDS, "name,Name,talk\na,b,c", "two columns"),
        (CARDS, b"PK\3\4", "workbook"),
        ('output = "../a.gif"', None, "not inside"),
        ('output = "C:/a.gif"', None, "not inside"),
        ('output = "a.gif"\nposter = "/tmp/a.png"', None, "not inside"),
        ('text = "x"', None, "output"),
        ('output = "a.gif"\nmatrix = { mdoe = ["home"] }', None, '"mode"?'),
        (
            f'output = "a.gif"\nmatrix = {{ seed = {list(range(2000))}, quality = {list(range(1, 60))} }}',
            None,
            "100,000",
        ),
    ],
    ids=lambda value: str(value)[:12],
)
def test_mistakes_are_refused_by_cause(jobs, rows, named):
    assert named in refusal("batch", manifest(jobs, rows))


def test_no_output_lands_outside_out_by_a_link_or_on_another_jobs_input():
    Path("dist").mkdir()
    Path("elsewhere").mkdir()
    Path("dist/link").symlink_to(Path("elsewhere").resolve())
    assert "by a link" in refusal("batch", manifest('output = "link/a.gif"'))
    shutil.copy(INPUTS / "rotated.jpg", "dist/logo.png")
    assert "overwrite the input" in refusal(
        "batch", manifest('output = "logo.png"\n[[jobs]]\noutput = "b.gif"\nlogo = "dist/logo.png"')
    )
    assert "--report" in refusal("batch", manifest('output = "a.gif"'), "--report", "assets.toml")


def test_a_matrix_multiplies_presets_modes_and_dotted_keys():
    Path("mine.toml").write_text('scene = "apple"')
    report = batch_of(
        'matrix = { preset = ["tap", "mine.toml"], tap.push = ["home", "retro"] }\n'
        'output = "{preset}/{tap.push}-{size}.gif"'
    )
    assert list(report) == [f"{preset}/{push}-64x36.gif" for preset in ("tap", "mine") for push in ("home", "retro")]
    assert len({job["sha256"] for job in report.values()}) == 3
    assert (
        report["tap/home-64x36.gif"]["sha256"]
        == hashlib.sha256(Path("dist/tap/home-64x36.gif").read_bytes()).hexdigest()
    )


def test_the_example_renders_with_its_budget_targets_and_contact_sheet():
    shutil.copytree(ROOT / "examples", ".", dirs_exist_ok=True, ignore=shutil.ignore_patterns("dist"))
    # A fifth of the frames, in a third of the bytes.
    text = Path("assets.toml").read_text(encoding="utf-8")
    Path("assets.toml").write_text(text.replace("[defaults]", "[defaults]\nfps = 10").replace("600KB", "200KB"))
    report = batch()
    assert len(having("rendered", report)) == 8
    assert max(job["bytes"] for name, job in report.items() if name.startswith("cards/")) <= 200_000
    assert decode("dist/logo-slack-emoji.gif")[0].shape[1:3] == (128, 128)
    page = Path("dist/index.html").read_text(encoding="utf-8")
    assert 'src="cards/Pixels%20%26%20Play-home.gif"' in page
    assert "Pixels &amp; Play" in page
    assert len(listing("dist")) == 17


def test_a_preset_given_as_a_manifest_is_sent_to_render():
    assert "try: iorender render" in refusal("batch", ROOT / "examples" / "launch.toml")


def test_an_empty_cell_falls_back_on_the_defaults():
    batch_of('data = "rows.csv"\nsize = "{size}"\noutput = "{id}.gif"', 'id,size\na,\nb,"80x40" \nID,Size\n')
    assert [decode(f"dist/{name}.gif")[0].shape[1:3] for name in "ab"] == [(36, 64), (40, 80)]
    assert len(list(Path("dist").glob("*.gif"))) == 2


def test_a_notice_that_many_jobs_share_is_given_once():
    jobs = 'preset = "still"\ndata = "rows.csv"\nlogo = "logo.svg"\nbackground = "black"\noutput = "{id}.png"'
    svg('<rect width="40" height="20"/>')
    notes = run("batch", manifest(jobs, "id\na\nb\nc\nd\ne"), "--jobs", 1).stderr
    assert notes.count("reversed to white, to show on #000000") == 1
    assert "a.png, b.png, c.png and 2 more: " in notes


def test_a_jobs_keywords_take_any_letter_case():
    assert "a.gif" in run("batch", manifest(f'{CARDS}\nhidden = "Skip"', b"name,talk\na,b\n"), "--dry-run").stdout


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("", "has no [[jobs]]"),
        ('[jobs]\noutput = "a.gif"', "double brackets"),
        ('out = "a\\u0000"\n[[jobs]]\noutput = "a.gif"', "holds a NUL"),
        ('[[jobs]]\ndata = "a.toml"\nencoding = "a\\u0000"\noutput = "a.gif"', "mend the job's encoding"),
    ],
)
def test_a_malformed_manifest_gets_advice_about_manifests(text, advice):
    Path("a.toml").write_text(text, encoding="utf-8")
    assert advice in refusal("batch", "a.toml")
