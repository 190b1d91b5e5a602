import shutil
from pathlib import Path

import pytest

from iorender.batch import planning
from tests.batch.support import batch, having, manifest
from tests.support import listing, run, svg

JOBS = 'data = "rows.csv"\ntext = "{name}"\noutput = "{id}.gif"\n[[jobs]]\nlogo = "logo.svg"\noutput = "logo.gif"'
ROWS = "id,name\na,One\nb,Two\n"


@pytest.fixture
def rendered():
    svg('<circle cx="20" cy="20" r="9"/>')
    manifest(JOBS, ROWS)
    assert len(having("rendered", batch())) == 3


def damage_records():
    for record in Path("dist/.iorender").iterdir():
        if '"a.gif"' in record.read_text():
            record.write_bytes(b"\xff{")


CHANGES = {
    "a row": (lambda: manifest(JOBS, ROWS.replace("Two", "Too")), "b.gif", "settings changed"),
    "an asset": (lambda: svg('<circle cx="20" cy="20" r="9"/><!-- touched -->'), "logo.gif", "logo changed"),
    "an edit": (lambda: Path("dist/a.gif").write_bytes(b"x"), "a.gif", "edited"),
    "a deletion": (lambda: Path("dist/b.gif").unlink(), "b.gif", "missing"),
    "a damaged record": (damage_records, "a.gif", "no readable record"),
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_redoes_just_its_job(rendered, name):
    change, output, why = CHANGES[name]
    change()
    before = {file: Path("dist", file).read_bytes() for file in listing("dist")}
    [line] = [line for line in run("batch", "assets.toml", "--check", status=1).stderr.splitlines() if ".gif" in line]
    assert output in line
    assert why in line
    assert run("batch", "assets.toml", "--dry-run").stdout.count("render ") == 1
    assert {file: Path("dist", file).read_bytes() for file in listing("dist")} == before
    assert having("rendered", batch()) == [output]
    assert len(having("cached", batch("--check"))) == 3


def test_another_version_or_force_redoes_everything(rendered, monkeypatch):
    assert len(having("rendered", batch("--force"))) == 3
    monkeypatch.setattr(planning, "__version__", "99")
    assert len(having("stale", batch("--check", status=1))) == 3


def test_a_moved_project_is_still_current(rendered, tmp_path_factory):
    moved = shutil.copytree(".", tmp_path_factory.mktemp("other") / "project")
    assert "3 cached" in run("batch", moved / "assets.toml", "--check").stderr


def test_nothing_of_anyone_elses_is_deleted():
    manifest('output = "frames/"\nfps = 20')
    batch()
    Path("dist/frames/frame0003.png").write_text("retouched")
    Path("dist/index.html").write_text("mine")
    manifest('output = "frames/"\nfps = 10')
    batch()
    assert listing("dist/frames") == ["frame0000.png", "frame0001.png", "frame0003.png"]
    assert Path("dist/index.html").read_text() == "mine"


def test_shards_share_the_jobs_and_merge_by_copying():
    manifest('matrix = { seed = [0, 1, 2, 3, 4] }\noutput = "{seed}.gif"')
    done = []
    for shard in ("1/2", "2/2"):
        done += having("rendered", batch("--shard", shard))
        shutil.copytree("dist", "merged", dirs_exist_ok=True)
        shutil.rmtree("dist")
    Path("merged").rename("dist")
    assert sorted(done) == having("cached", batch("--check")) == [f"{seed}.gif" for seed in range(5)]
    assert Path("dist/index.html").read_text().count("<img") == 5
