"""Our whole command against peers that only encode the same frames: `python -m benchmarks.gif [CHART.svg]`.

gifsicle and gifski are measured if they are found: Debian's gifsicle, and `npm install --prefix build gifski-wasm`.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence

from benchmarks.chart import draw_chart
from benchmarks.job import FPS, HEIGHT, JOBS, WIDTH, our_command, raw_input, write_raw
from benchmarks.measure import FFMPEG, TARGET_HEADER, against, in_turn, table

TUNED = "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none:diff_mode=rectangle"
GIFSKI = Path("build/node_modules/gifski-wasm")
# The most CPU and bytes, as a share of tuned ffmpeg's, and the least quality.
TARGETS = {"tap": (0.5, 0.35, 45), "eightbit": (0.42, 1, 50), "metaball": (0.8, 1.08, 40), "wordmark": (0.9, 0.8, 42)}
IMAGEIO = f"""
import sys, imageio.v3, numpy
frames = numpy.memmap(sys.argv[1], numpy.uint8, "r").reshape(-1, {HEIGHT}, {WIDTH}, 3)
imageio.v3.imwrite(sys.argv[2], frames, duration={1000 // FPS}, loop=0)
"""


def psnr(gif, raw):
    """Over the pixels that are not background in the source, of the frame showing at each source frame's time."""
    source = np.memmap(raw, np.uint8, "r").reshape(-1, HEIGHT, WIDTH, 3)
    error = samples = index = elapsed = 0
    for frame in ImageSequence.Iterator(Image.open(gif)):
        shown, elapsed = np.asarray(frame.convert("RGB")), elapsed + frame.info["duration"]
        while index < len(source) and index * 1000 / FPS < elapsed:
            ink = (source[index] != source[0, 0, 0]).any(axis=2)
            difference = shown[ink].astype(np.int64) - source[index][ink]
            error, samples, index = error + (difference**2).sum(), samples + difference.size, index + 1
    if index != len(source):
        raise SystemExit(f"{gif} is shorter than its source")
    return 10 * np.log10(255**2 * samples / error) if error else np.inf


def contestants(job, raw, folder):
    def out(name):
        return folder / f"{name}.gif"

    def tuned(name):
        return [*FFMPEG, *raw_input(raw), "-filter_complex", TUNED, out(name)]

    found = {
        "iorender": [our_command(job, out("iorender"))],
        "ffmpeg, tuned": [tuned("ffmpeg, tuned")],
        "ffmpeg, defaults": [[*FFMPEG, *raw_input(raw), out("ffmpeg, defaults")]],
        "imageio": [[sys.executable, "-c", IMAGEIO, raw, out("imageio")]],
    }
    if shutil.which("gifsicle"):
        found["ffmpeg + gifsicle"] = [
            tuned("_"),
            ["gifsicle", "-w", "-O3", "--lossy", out("_"), "-o", out("ffmpeg + gifsicle")],
        ]
    return found


def measure(job, folder):
    """Each contestant's cost, bytes and quality."""
    raw = write_raw(job, folder)
    entrants = contestants(job, raw, folder)
    rivals = {name: entrants.pop(name) for name in ("iorender", "ffmpeg, tuned")}
    costs = in_turn(rivals, rounds=5) | in_turn(entrants, rounds=1)
    if GIFSKI.is_dir():
        script = Path(__file__).with_name("gifski.mjs")
        subprocess.run(
            ["node", script, GIFSKI, raw, folder / "gifski.gif", *map(str, (WIDTH, HEIGHT, FPS))], check=True
        )
        costs["gifski"] = None
    files = {name: folder / f"{name}.gif" for name in costs}
    return {name: (cost, files[name].stat().st_size, psnr(files[name], raw)) for name, cost in costs.items()}


def main(chart="build/gif.svg"):
    results, verdicts = {}, []
    for job in JOBS:
        with tempfile.TemporaryDirectory() as folder:
            results[job] = measure(job, Path(folder))
        rows = [
            [
                name,
                *(f"{cost.cpu:.2f} {cost.wall:.2f} {cost.megabytes:.0f}".split() if cost else "–––"),
                f"{size / 1000:,.0f}",
                "exact" if quality == np.inf else f"{quality:.1f}",
            ]
            for name, (cost, size, quality) in results[job].items()
        ]
        table([job, "CPU s", "Wall s", "Peak MB", "KB", "PSNR dB"], rows)
        (ours, our_bytes, quality), (theirs, their_bytes, _) = results[job]["iorender"], results[job]["ffmpeg, tuned"]
        cpu, size, least = TARGETS[job]
        verdicts += [
            against(f"{job}: CPU", ours.cpu / theirs.cpu, most=cpu),
            against(f"{job}: bytes", our_bytes / their_bytes, most=size),
            against(f"{job}: quality", quality, least=least, unit=" dB"),
        ]
        better = sum(length < our_bytes and truth > quality for _, length, truth in results[job].values())
        verdicts.append(against(f"{job}: peers both smaller and truer", better, most=0, unit=""))
        if job == "metaball":
            verdicts.append(against("metaball: wall time against its own CPU", ours.wall / ours.cpu, most=0.8))
        if job == "tap":
            verdicts.append(against("tap: wall time", ours.wall / theirs.wall, most=1))
            verdicts.append(against("tap: peak memory", ours.megabytes, most=150, unit=" MB"))
    wordmark, built_in = (results[job]["iorender"][0].cpu for job in ("wordmark", "tap"))
    table(TARGET_HEADER, [*verdicts, against("wordmark: CPU against our own tap", wordmark / built_in, most=2)])
    draw_chart(
        {job: {name: result[1:] for name, result in peers.items()} for job, peers in results.items()}, Path(chart)
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
