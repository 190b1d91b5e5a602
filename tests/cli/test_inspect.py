import json
import shutil
from pathlib import Path

import pytest

from iorender.config.preset import load_preset
from iorender.deliver.prepare import prepare
from tests.support import ROOT, has_colour, refusal, rgba, run, svg

BARS = '<rect width="18" height="40" fill="#1f5fff"/><rect x="28" width="12" height="40" fill="#000"/>'


def inspected(*words):
    return json.loads(run("inspect", *words, "--json").stdout)


def test_json_and_the_sheet_give_the_pieces_the_colours_and_the_changes():
    found = inspected(svg(BARS), "-o", "sheet.png")
    assert [piece["number"] for piece in found["pieces"]] == [1, 2]
    assert found["pieces"][1]["box"] == pytest.approx([0.7, 0, 1, 1], abs=0.01)
    assert (found["colors"], found["symbol"], found["changes"]["light"]) == (["#1f5fff", "#000000"], None, [])
    assert found["changes"]["dark"]
    assert all(has_colour(rgba("sheet.png"), colour) for colour in [(31, 95, 255), (13, 17, 23)])


def test_it_shows_what_the_options_and_a_brand_change():
    found = inspected("--brand", ROOT / "examples/_brand.yml", "--pieces", "lockup")
    assert len(found["pieces"]) == len(found["parts"]) == 2
    assert found["symbol"] == pytest.approx(found["pieces"][0]["box"], abs=0.02)
    assert found["colors"][0] == "#f0388b"
    assert "dark pages" in found["changes"]["dark"][0]
    assert "your icon" in found["changes"]["emoji"][0]


@pytest.mark.parametrize(("body", "colours"), [(BARS, ["#1f5fff"]), ('<circle cx="20" cy="20" r="9"/>', [])])
def test_the_brand_file_that_it_prints_is_accepted(body, colours):
    logo = Path(svg(body, "our art/a #1.svg"))
    Path("_brand.yml").write_text(run("inspect", logo.absolute(), "--print-brand").stdout)
    options = prepare(load_preset("still"), {"brand": "_brand.yml"}).job.options
    assert (Path(options.logo), list(map(str, options.colors or ()))) == (logo, colours)


def test_mistakes_are_refused_and_the_logo_is_never_replaced():
    run("still", "--logo", svg(BARS), "--size", "40x40", "-o", "logo.png")
    shutil.copy("logo.png", "before.png")
    assert "input" in refusal("inspect", "logo.png", "-o", "logo.png")
    assert Path("logo.png").read_bytes() == Path("before.png").read_bytes()
    assert "no logo to inspect" in refusal("inspect")
    assert "does not exist" in refusal("inspect", "gone.svg")
    assert "one PNG" in refusal("inspect", "logo.png", "-o", "sheet.gif")
