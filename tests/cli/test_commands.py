import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from iorender import __version__
from iorender.cli import COMMANDS
from iorender.config.preset import built_in_names
from iorender.core.registry import SCENES
from tests.support import COMMAND, listing, refusal, run, svg

QUICK = ("--size", "64x36", "--duration", 0.2)


def digest(*words):
    return json.loads(run(*words, "--json").stdout)["outputs"][0]["sha256"]


@pytest.mark.parametrize("command", [*SCENES, *COMMANDS])
def test_every_command_is_listed_and_has_help(command):
    assert f"  {command} " in run("--help").stdout
    assert f"iorender {command}" in run(command, "-h").stdout


def test_messages_go_to_standard_error_and_end_with_the_figures():
    result = run("tap", *QUICK, "-o", "new/folder/a.gif")
    assert result.stdout == ""
    assert result.stderr.splitlines()[-1].startswith("new/folder/a.gif  64x36  0.2 s at 50 fps  ")
    assert run("tap", *QUICK, "--plays", 1, "-q").output == ""
    assert "tap.gif" in listing()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_bar():
    ours, theirs = os.openpty()
    environment = {key: value for key, value in os.environ.items() if key != "CI"} | {"TERM": "xterm", "NO_COLOR": "1"}
    subprocess.run([*COMMAND, "tap", "--size", "64x36"], stderr=theirs, env=environment, check=True)
    shown = os.read(ours, 100_000).decode()
    assert "150/150" in shown
    assert "\x1b[3" not in shown


def test_version_and_completion():
    assert __version__ in run("--version").stdout
    asked = {"_IORENDER_COMPLETE": "bash_complete", "COMP_WORDS": "iorender tap --mode ei", "COMP_CWORD": "3"}
    assert subprocess.check_output(COMMAND, env=os.environ | asked, text=True).strip() == "plain,eightbit"


@pytest.mark.parametrize("name", built_in_names())
def test_a_printed_preset_renders_as_the_built_in_one(name):
    assert name in run("presets").stdout
    Path("mine.toml").write_text(run("presets", name).stdout, encoding="utf-8")
    assert digest("render", "mine.toml", *QUICK, "--fps", 10) == digest("render", name, *QUICK, "--fps", 10)


def test_the_schema_describes_flags_and_tables():
    schema = json.loads(run("schema").stdout)
    assert {"max_size", "for", "tap", "codes"} <= set(schema["properties"])
    assert schema["$defs"]["TapOptions"]["properties"]["push"]["enum"] == ["home", "retro"]


def test_every_mistake_is_reported_at_once():
    Path("launch.toml").write_text(
        'size = "1279x720"\nmode = "eigthbit"\nlogo = "acme.svg"\n[tap]\nbounse = 1\nseed = 2'
    )
    svg("", "Acme.svg")
    message = refusal(
        "render", "launch.toml", "--colours", "red", "--fps", "fast", "--set", "oops", "-o", "a.mp4", "-o", "a.gf"
    )
    assert message.startswith("launch.toml: 9 problems")
    for hint in (
        '"eightbit"?',
        '"bounce"?',
        '"--colors"?',
        '"gif"?',
        "1280x720",
        "not a plain number",
        "KEY=VALUE",
        "at the top",
    ):
        assert hint in message


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (["--size", "8193x10"], "8192"),
        (["--duration", 601], "600"),
        (["--fps", 121], "120"),
        (["--taps", "O" * 10_001], "10,000"),
        (["--set", "metaball.balls=501"], "500"),
        (["--text", "x" * 2001], "2,000"),
        (["--duration", "nan"], "finite"),
        (["--set", "format=2"], "upgrade"),
        (["--background", "bleu"], '"blue"?'),
    ],
)
def test_limits_and_nonsense_are_refused_by_name(words, named):
    assert named in refusal("tap", *words)
    assert listing() == []


def test_unusable_presets_are_refused_by_cause():
    Path("big.toml").write_text("#" * 1_000_001)
    Path("path.toml").write_text('\nlogo = "art\\acme.svg"')
    Path("empty.toml").write_text("\n")
    assert "is empty" in refusal("render", "empty.toml")
    assert "1 MB" in refusal("render", "big.toml")
    assert "line 2" in refusal("render", "path.toml")
    assert '"metaball"?' in refusal("render", "metabal")
    assert '"tap"?' in refusal("tpa")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_preset_saved_on_windows_just_works(encoding):
    svg('<circle cx="20" cy="20" r="18"/>', "work/art/acme.svg")
    lines = ["# Café", 'Mode = "EightBit"', 'size = "160X90"', r"logo = 'art\acme.svg'", 'caption = "Zoë"']
    text = "\r\n".join([*lines, "[Tap]", 'push = "Retro"'])
    Path("work/launch.toml").write_bytes(text.encode(encoding))
    flags = [
        "--mode",
        "eightbit",
        "--size",
        "160x90",
        "--logo",
        "work/art/acme.svg",
        "--caption",
        "Zoë",
        "--set",
        "tap.push=retro",
    ]
    assert digest("render", "work/launch.toml", "--fps", 4) == digest("tap", *flags, "--fps", 4)


def test_flags_override_the_preset_and_an_empty_set_unsets():
    Path("a.toml").write_text('taps = "OO"\nseed = 4\nloop = false\nbackground = "red"')
    taps = 'tap.taps=[{time=0.1,part="I"}]'
    overridden = digest("render", "a.toml", *QUICK, "--seed", 0, "--loop", "--set", "background=", "--set", taps)
    assert overridden == digest("tap", *QUICK, "--set", taps)


@pytest.mark.parametrize(
    ("words", "need"),
    [
        (["tap", "--sound"], "an output ending in .mp4"),
        (["apple", "--set", "apple.gravity=moon"], "--set apple.physics=real"),
        (["apple", "--taps", "OI"], "the tap scene"),
        (["tap", "--emphasis", "Hi"], "--headline"),
        (["tap", "--caption", "Hi", "--reveal", "type"], "words, and --intro, --outro or [[shots]]"),
        (["tap", "--set", "eightbit.block=8"], "--mode eightbit"),
    ],
)
def test_a_flag_that_can_do_nothing_gets_a_notice(words, need):
    assert f"has no effect here; it needs {need}" in run(*words, *QUICK).stderr
