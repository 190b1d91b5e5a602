"""MP4 against ffmpeg alone, start-up, and how time and memory grow, and calming: `python -m benchmarks.scaling`."""

import sys
import tempfile
from pathlib import Path

from benchmarks.job import SECONDS, USUAL, WORDMARK, our_command, raw_input, write_raw
from benchmarks.measure import FFMPEG, IORENDER, TARGET_HEADER, against, in_turn, run, table
from iorender.config.options import DEFAULT_QUALITY
from iorender.formats.video import CONVERT, TAG, x264_settings

# Taps all the way through, so that every frame of either length is as much work.
BUSY = {3: "OOOI" * 2, 30: "OOOI" * 24}
STRIPES = Path(__file__).parents[1] / "tests/data/inputs/stripes.svg"
UNSCREENED = "from iorender.deliver.screening import Screening as S; S.watch, S.finish = lambda _, it: it, lambda _: 0"


def mp4(folder):
    alone = [*FFMPEG, *raw_input(write_raw("tap", folder)), "-vf", f"{CONVERT},format=yuv420p,{TAG.format('bt709')}"]
    alone += [*x264_settings(DEFAULT_QUALITY), "-movflags", "+faststart", folder / "theirs.mp4"]
    costs = in_turn({"ours": [our_command("tap", folder / "ours.mp4")], "theirs": [alone]}, rounds=5)
    yield against("MP4: CPU against ffmpeg alone", costs["ours"].cpu / costs["theirs"].cpu, most=1.25)


def start_up(folder):
    imports = [sys.executable, "-c", "import click, numpy, PIL.Image"]
    jobs = {
        "`--help`": (["--help"], 1.5),
        "`tap --help`": (["tap", "--help"], 1.5),
        "`tap` at 32×32": (["tap", "-q", "--size=32x32", "-o", folder / "tiny.gif"], 2.2),
    }
    costs = in_turn({name: [[*IORENDER, *words]] for name, (words, _) in jobs.items()} | {"imports": [imports]}, 9)
    for name, (_, most) in jobs.items():
        ratio = costs[name].wall / costs["imports"].wall
        yield against(f"{name}: against importing click, numpy and Pillow", ratio, most=most)


def api(folder):
    call = f"import iorender; iorender.render('tap', {str(folder / 'api.gif')!r}, **{USUAL!r})"
    costs = in_turn({"api": [[sys.executable, "-c", call]], "command": [our_command("tap", folder / "api.gif")]}, 5)
    yield against("the Python API: CPU against the command's", costs["api"].cpu / costs["command"].cpu, most=1.1)


def patched(script, words):
    """Return the command that runs iorender with these words after a line of Python."""
    start = "import os; os.environ['OPENBLAS_NUM_THREADS'] = '1'; from iorender.cli import main"
    return [sys.executable, "-c", f"{start}; {script}; main()", *words]


def short_cut(folder):
    without = "from iorender.scenes.tap.io_logo import IoLogo; IoLogo.paths_only = False"
    for job in ("tap", "eightbit"):
        words = our_command(job, folder / "out.gif")[len(IORENDER) :]
        scripts = {"with": without.replace("False", "True"), "without": without}
        costs = in_turn({name: [patched(script, words)] for name, script in scripts.items()})
        yield against(f"{job}: CPU without the short cut", costs["without"].cpu / costs["with"].cpu, least=1.05)


def growth(folder):
    for ending in ("gif", "mp4", "webm", "webp", "apng"):
        out = folder / f"out.{ending}"
        jobs = {seconds: [our_command("tap", out, duration=seconds, taps=taps)] for seconds, taps in BUSY.items()}
        if ending in ("gif", "mp4"):
            jobs["4K"] = [our_command("tap", out, size="3840x2160", taps=BUSY[SECONDS])]
        costs = in_turn(jobs, rounds=1)
        yield against(f"{ending}: memory at 10× the length", costs[30].megabytes / costs[3].megabytes, most=1.2)
        if "4K" in costs:
            yield against(f"{ending}: CPU at 10× the length", costs[30].cpu / costs[3].cpu, most=11)
            yield against(f"{ending}: CPU at 3840×2160, 9× the pixels", costs["4K"].cpu / costs[3].cpu, most=9)


def calming(folder, rounds=3):
    """The plain render is the same job with no screening at all."""
    for scene in ("tap", "tumble"):
        for ending in ("gif", "mp4"):
            words = [scene, "--logo", STRIPES, *(f"--{key}={value}" for key, value in USUAL.items()), "-q", "-o"]
            calm, plain = folder / f"calm.{ending}", folder / f"plain.{ending}"
            jobs = {"calm": [patched("pass", [*words, calm])], "plain": [patched(UNSCREENED, [*words, plain])]}
            costs = in_turn(jobs, rounds)
            assert calm.read_bytes() != plain.read_bytes(), f"{scene} was not calmed"
            label = f"{ending}: `{scene}` calmed against plain"
            yield against(label, costs["calm"].cpu / costs["plain"].cpu, most=1.5)


def logo_growth(folder):
    slots = ["--headline", "Build in a weekend", "--button", "Start now"]
    jobs = {
        "`tumble`": ["tumble"],
        "`melt`": ["melt"],
        "`pop` in a layout": ["pop", *slots],
        "`tumble` to SVG": ["tumble"],
    }
    for name, words in jobs.items():
        command = [
            *IORENDER,
            *words,
            "--logo",
            WORDMARK,
            "-q",
            "-o",
            folder / ("out.svg" if "SVG" in name else "out.gif"),
        ]
        usual, long, large = (
            run([*command, "--size", size, "--duration", seconds])
            for size, seconds in (("1280x720", 3), ("1280x720", 30), ("3840x2160", 3))
        )
        ratios = long.cpu / usual.cpu, long.megabytes / usual.megabytes, large.cpu / usual.cpu
        yield [name, *(f"{ratio:.2f}×" for ratio in ratios), f"{large.megabytes:.0f}"]


def main():
    with tempfile.TemporaryDirectory() as name:
        table(
            TARGET_HEADER,
            [*mp4(Path(name)), *start_up(Path(name)), *api(Path(name)), *short_cut(Path(name)), *growth(Path(name))],
        )
        table(TARGET_HEADER, calming(Path(name)))
        table(["Job", "CPU at 10× the length", "Memory", "CPU at 3840×2160", "Peak MB"], logo_growth(Path(name)))


if __name__ == "__main__":
    main()
