"""The example plugin, really installed, beside one that is broken."""

import json
import os
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path

import numpy as np
import pytest

import iorender
from tests.support import COMMAND, ROOT, WORDMARK, decode, has_colour, rgba, started, steps

EXAMPLE = ROOT / "examples" / "plugin"
QUICK = ("--size", "96x54", "--fps", "10")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation", "--no-index"]
    subprocess.run([*pip, "--target", folder, EXAMPLE], check=True, capture_output=True)
    broken = folder / "broken-2.dist-info"
    broken.mkdir()
    (broken / "METADATA").write_text("Metadata-Version: 2.1\nName: broken\nVersion: 2\n")
    (broken / "entry_points.txt").write_text(
        "[iorender.scenes]\nwobble = not_there:Wobble\ntap = not_there:Tap\n[iorender.effects]\nblur = math:pi\n"
    )
    return folder


@pytest.fixture
def command(site, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(site), str(ROOT)]))

    def run(*words, status=0):
        result = subprocess.run([*COMMAND, *map(str, words)], capture_output=True, text=True)
        assert result.returncode == status, result.stderr
        assert "Traceback" not in result.stderr
        return result.stdout + result.stderr

    return run


def test_the_example_is_short_and_uses_only_documented_names():
    source = (EXAMPLE / "iorender_example.py").read_text()
    assert len((source + (EXAMPLE / "pyproject.toml").read_text()).splitlines()) < 100
    [imported] = [line for line in source.splitlines() if "import" in line and "iorender" in line]
    manual = (ROOT / "docs/plugins.md").read_text(encoding="utf-8")
    for name in imported.removeprefix("from iorender import ").split(", "):
        assert name in iorender.__all__
        assert f"`{name}" in manual


def test_its_scene_and_mode_render_with_their_options_and_chain_with_ours(command):
    words = ["shake", "--logo", WORDMARK, "--size", "320x120", "--fps", 10, "--intro", "pop"]
    summary = command(*words, "--mode", "eightbit,sepia", "--set", "shake.shakes=1", "--json", "-q", "-o", "x.gif")
    frames, _ = decode("x.gif")
    assert [(entry["scene"], entry["mode"]) for entry in json.loads(summary)["timeline"]] == [
        ("pop", "eightbit,sepia"),
        ("shake", "eightbit,sepia"),
    ]
    assert (frames[..., 0] >= frames[..., 2]).all()
    assert steps(frames[-12:])[:-1].max() > 1
    command("tap", "--logo", WORDMARK, "--mode", "sepia", "--set", "sepia.strength=0", "-o", "x.png")
    assert has_colour(rgba("x.png"), (35, 38, 92))
    assert "past the limit of 10" in command("shake", "--set", "shake.shakes=11", status=2)


def test_they_are_in_the_help_the_presets_and_the_schema(command):
    assert "Shake the logo like a head." in command("--help")
    assert "sepia" in command("tap", "--help")
    assert "# shakes = 2" in command("presets", "shake")
    schema = json.loads(command("schema"))
    assert "shake" in schema["properties"]["scene"]["enum"]
    assert schema["$defs"]["SepiaOptions"]["properties"]["strength"]["maximum"] == 1


def test_a_broken_plugin_explains_itself_and_breaks_nothing_else(command):
    assert "broken 2 cannot be loaded (ModuleNotFoundError" in command("--help")
    assert "wobble" in command("presets")
    assert "not_there" in command("wobble", status=2)
    assert "not a subclass of iorender.Effect" in command("tap", "--mode", "blur", status=2)
    command("tap", *QUICK)
    assert np.ptp(decode("tap.gif")[0]) > 100


def test_a_batch_renders_them_and_their_version_counts(command, site, monkeypatch):
    shutil.copytree(site, "upgraded")
    jobs = '[[jobs]]\npreset = "shake"\noutput = "a.gif"\n[[jobs]]\noutput = "b.gif"'
    Path("assets.toml").write_text(f'[defaults]\nsize = "96x54"\nfps = 10\n{jobs}')
    assert "2 rendered" in command("batch", "assets.toml")
    metadata = Path("upgraded/iorender_example-1.0.dist-info/METADATA")
    metadata.write_text(metadata.read_text().replace("\nVersion: 1.0", "\nVersion: 1.1"))
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(Path("upgraded").resolve()), str(ROOT)]))
    printed = command("batch", "assets.toml", "--check", status=1)
    assert "iorender-example 1.0, and this is 1.1" in printed
    assert "1 stale, 1 cached" in printed


def test_the_preview_has_controls_for_them(command, page):
    Path("a.toml").write_text('scene = "shake"\nmode = "sepia"\nsize = "96x54"')
    with started([*COMMAND, "preview", "a.toml", "--no-open"], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            page.goto(address)
            page.get_by_label("Shakes", exact=True).wait_for(state="attached")
            page.evaluate("document.querySelectorAll('details').forEach((group) => (group.open = true))")
            page.get_by_label("Shakes", exact=True).fill("5")
            page.keyboard.press("Enter")
            page.wait_for_function("() => command.textContent.includes('shake.shakes=5')")
            assert page.get_by_label("Strength", exact=True).input_value() == "1"
            with urllib.request.urlopen(f"{address}export/gif", b"") as response:
                assert response.read().startswith(b"GIF89a")
        finally:
            server.terminate()
