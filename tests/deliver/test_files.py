"""What holds for every file that is written."""

import json
import os
import signal
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path

import pytest
from PIL import Image

import iorender
from tests.support import COMMAND, WORDMARK, listing, refusal, run, started, svg

unix_only = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limits, affinity or signals")


@unix_only
def test_the_same_job_gives_the_same_bytes_on_any_cores_in_any_folder_under_any_name():
    def digests(stem, cores, threads):
        Path(stem).mkdir()
        outputs = [
            word for ending in ("gif", "mp4", "webm", "webp", "apng", "wav") for word in ("-o", f"{stem}.{ending}")
        ]
        words = [
            *COMMAND,
            "metaball",
            "--logo",
            WORDMARK,
            "--size",
            "320x180",
            "--duration",
            "0.3",
            "--sound",
            "--json",
            *outputs,
        ]
        environment = os.environ | {
            "OPENBLAS_NUM_THREADS": threads,
            "OPENCV_FOR_THREADS_NUM": threads,
            "PYTHONHASHSEED": threads,
        }
        printed = subprocess.check_output(
            words, cwd=stem, env=environment, preexec_fn=lambda: os.sched_setaffinity(0, cores)
        )
        return [output["sha256"] for output in json.loads(printed)["outputs"]]

    every = os.sched_getaffinity(0)
    assert digests("first", {min(every)}, "1") == digests("second", every, "4")


@unix_only
@pytest.mark.parametrize(
    ("name", "sent"),
    [("old.gif", signal.SIGINT), ("old.mp4", signal.SIGINT), ("old.mp4", signal.SIGTERM), ("frames/", signal.SIGTERM)],
)
def test_an_interruption_leaves_the_old_file_whole_and_no_litter(name, sent):
    run("tap", "--size", "32x18", "--duration", 0.1, "-o", name)
    before = {file: Path(file).read_bytes() for file in listing()}
    with started(
        [*COMMAND, "metaball", "--size", "320x180", "--duration", "120", "-o", name], stderr=subprocess.PIPE, text=True
    ) as render:
        while len(listing()) == len(before):
            assert render.poll() is None
            time.sleep(0.02)
        render.send_signal(sent)
        assert "Traceback" not in render.stderr.read()
    assert render.returncode == 130
    assert {file: Path(file).read_bytes() for file in listing()} == before


@unix_only
@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_inside_generated_code_has_the_same_status(sent):
    # A dataclass runs such code as its module is imported.
    Path("launcher.py").write_text(
        "import signal\n"
        "from iorender.cli import Commands, main\n"
        f"Commands.get_command = lambda *_: exec('signal.raise_signal({sent.value})')\n"
        "main()\n"
    )
    result = subprocess.run([sys.executable, "-m", "launcher", "tap"], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (130, "interrupted\n")


@unix_only
@pytest.mark.parametrize("name", ["old.gif", "old.apng", "old.mp4"])
def test_a_full_disk_leaves_the_old_file_whole(name):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    Path(name).write_text("old")
    result = subprocess.run([*COMMAND, "tap", "-o", name], capture_output=True, text=True, preexec_fn=limit)
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    assert (listing(), Path(name).read_text()) == ([name], "old")


@unix_only
def test_only_ordinary_files_are_replaced():
    os.mkfifo("pipe")
    Path("x.gif").symlink_to("pipe")
    assert "not an ordinary file" in refusal("tap", "-o", "x.gif")
    assert Path("pipe").is_fifo()


def test_an_output_never_replaces_an_input():
    Path("art").mkdir()
    Image.new("RGB", (8, 8), "red").save("art/f1.png")
    logo = svg('<image href="art/f1.png" width="40" height="40"/>')
    assert "is an input" in refusal("tap", "--logo", "art/f1.png", "-o", "art/../art/f1.png")
    assert "is an input" in refusal("tap", "--logo", "art/f1.png", "-o", "art/f%d.png")
    assert "is an input" in refusal("tap", "--logo", logo, "--poster", "art/f1.png")
    assert "is an input" in refusal("fx", "art/f1.png", "-o", "art/f1.png")


@pytest.mark.parametrize("name", ["x.gif", "x.webp", "x.apng", "x.mp4", "x.wav", "x.json"])
def test_no_frames_are_held_however_long_the_clip(name):
    def render(duration):
        iorender.render("metaball", name, size="256x144", fps=10, duration=duration)

    def peak(duration):
        tracemalloc.start()
        render(duration)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    render(0.5)
    # Half of what the further frames would take. Palettes' tables move the peak by a few megabytes.
    assert peak(9) - peak(3) < 60 * 256 * 144 * 4 / 2
