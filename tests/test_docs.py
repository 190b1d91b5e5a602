import re
import runpy
import shlex
import shutil
import tomllib
from pathlib import Path

import numpy as np
import pytest

import iorender
from iorender.batch.manifest import ManifestFile, read_manifest
from iorender.batch.planning import Planner
from iorender.config.options import full_model
from iorender.core.progress import Collecting
from iorender.core.registry import SCENES
from iorender.workers.task import pickled, render_into
from tests.support import ROOT, played, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def having(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


@having("sh")
def test_the_commands_shown_work(page):
    shutil.copytree(ROOT / "examples", "examples")
    lines = [line for block in blocks(page, "sh") for line in block.splitlines() if line.startswith("iorender")]
    assert lines
    for line in lines:
        command, _, redirected = line.partition(" > ")
        words = shlex.split(command, comments=True)[1:]
        # Fewer frames prove as much, except where the example is about the rate or a budget.
        hurried = words[0] in (*SCENES, "render") and not {"--fps", "--max-size"} & set(words)
        printed = run(*words, *["--fps", 4] * hurried).stdout
        if redirected:
            Path(redirected).write_text(printed, encoding="utf-8")
        assert all(Path(name).exists() for name in re.findall(r" -o (\S+)", line))


@having("python")
def test_the_python_shown_works(page):
    for block in blocks(page, "python"):
        exec(block, {})
        assert all(Path(name).exists() for name in re.findall(r'"(\w+\.gif)"', block))


@having("toml")
def test_the_presets_manifests_and_styles_shown_are_valid(page):
    for block in blocks(page, "toml"):
        if "page" in (settings := tomllib.loads(block)):
            Path("look.toml").write_text(block, encoding="utf-8")
            assert not run("still", "--text", "A", "--headline", "Hi", "--style", "look.toml", "-o", "a.png").stdout
        else:
            model = ManifestFile if "jobs" in settings else full_model()
            assert model.model_validate(settings).model_fields_set == set(settings)


def test_the_option_reference_is_current():
    made = runpy.run_path(ROOT / "docs/make_reference.py")["reference"]()
    assert made == (ROOT / "docs/options.md").read_text(encoding="utf-8"), "run: make docs"


def test_the_gallery_is_small_and_current_but_for_the_code_that_made_it():
    planned = Planner(read_manifest(ROOT / "docs/gallery.toml", Collecting())).plan()
    assert {job.stale for job in planned} <= {None, f"it was made by another build of iorender {iorender.__version__}"}
    pictures = (path for path in (ROOT / "docs").rglob("*") if path.suffix in (".webp", ".gif", ".png", ".svg"))
    assert sum(path.stat().st_size for path in pictures) < 6_000_000


@pytest.mark.parametrize("name", ["pop.webp", "eightbit.webp", "job-emoji.gif"])
def test_todays_code_still_draws_the_gallery(name):
    planner = Planner(read_manifest(ROOT / "docs/gallery.toml", Collecting()))
    [entry] = [job.entry for job in planner.plan() if job.name == name]
    render_into(Path.cwd(), pickled(planner.resolve(entry)[0]))
    now, shown = played(name, 25), played(ROOT / "docs/gallery" / name, 25)
    assert now.shape == shown.shape, "run: make docs"
    # Other versions of the libraries may round an edge differently.
    differing = (np.abs(now.astype(np.int16) - shown).max(axis=-1) > 32).mean(axis=(1, 2))
    assert differing.max() < 0.002, "run: make docs"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)
    for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"]+)', prose):
        file, _, heading = link.partition("#")
        assert (page.parent / file).exists()
        if heading:
            titles = re.findall(
                r"^#+ (.*)", (page.parent / file if file else page).read_text(encoding="utf-8"), re.MULTILINE
            )
            assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]
