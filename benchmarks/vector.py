"""Real logos as vector files: how true they are in real players, and what they cost beside a GIF.

    npm install --prefix build/logos payment-icons banks-logo devicon
    python -m benchmarks.vector build/logos [COUNT [EVERY]]

COUNT logos are drawn from the folder with a fixed seed, 200 by default. Every n-th is also timed as a GIF, every
fifth by default. A logo that is refused counts as a miss. The figures so far are printed as it goes, and mismatches
are written to build/vector-mismatches.
"""

import random
import shutil
import statistics
import sys
import tempfile
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from benchmarks.measure import IORENDER, TARGET_HEADER, against, run, table
from iorender import IorenderError
from tests import players

SIZE = "512x512"
MOMENTS = (0, 0.15, 0.35, 0.6)
MOST_BYTES = {"tumble": 0.1, "tap": 0.3}
MISMATCHES = Path("build/vector-mismatches")
REPORT_EVERY = 20


class Outcome(NamedTuple):
    strays: dict
    has_image: bool
    costs: tuple | None


def strays(page, logo, scene, folder):
    """For each player, the share of the ink that is off at the worst of four moments; then the notices."""
    svg = folder / "out.svg"
    compositor, notices = players.written(scene, [str(svg)], logo=str(logo), size=SIZE)
    lottie = players.lottie_of(compositor, folder / "out.lottie.json")
    frames = [int(moment * compositor.seconds * 60) for moment in MOMENTS]
    expected = [players.raster(compositor, Fraction(frame, 60)) for frame in frames]
    shown = {
        "Chromium": players.in_chromium(page, svg, compositor.size, [frame / 60 for frame in frames]),
        "lottie-web": players.in_lottie_web(page, lottie, compositor.size, frames),
        "rlottie": players.in_rlottie(lottie, compositor.size, frames),
    }
    worst = {}
    for player, pictures in shown.items():
        judged = ((players.stray(*pair), pair) for pair in zip(pictures, expected, strict=True))
        worst[player], pair = max(judged, key=lambda found: found[0])
        if worst[player] > players.FAITHFUL:
            motion = f"at {compositor.job.motion:.0%} of its motion"
            print(f"differs: {logo} in {scene} {motion}, {player}, by {worst[player]:.2%}", flush=True)
            Image.fromarray(np.hstack(pair)).save(MISMATCHES / f"{logo.stem}-{scene}-{player}.png")
    return worst, notices


def beside_gif(logo, scene, folder):
    """The SVG's bytes and CPU time, each as a share of the GIF's."""
    files = folder / "out.svg", folder / "out.gif"
    svg, gif = (run([*IORENDER, scene, "--logo", logo, "--size", SIZE, "-q", "-o", file]) for file in files)
    return files[0].stat().st_size / files[1].stat().st_size, svg.cpu / gif.cpu


def outcome(page, logo, scene, folder, timed):
    try:
        worst, notices = strays(page, logo, scene, folder)
    except IorenderError as error:
        print(f"refused: {logo} in {scene}: {str(error).splitlines()[-1]}", flush=True)
        return None
    images = [notice for notice in notices if "holds an image" in notice]
    if images:
        print(f"image: {logo} in {scene}: {images[0]}", flush=True)
    return Outcome(worst, bool(images), beside_gif(logo, scene, folder) if timed else None)


def report(done):
    rows = []
    for scene, most in MOST_BYTES.items():
        written = [outcomes[scene] for outcomes in done if outcomes[scene]]
        images = sum(each.has_image for each in written)
        print(f"{scene}: {len(done)} logos, {len(done) - len(written)} refused, {images} with an image")
        for judge in written[0].strays:
            passed = sum(each.strays[judge] <= players.FAITHFUL for each in written)
            rows.append(against(f"{scene}: faithful in {judge}", 100 * passed / len(done), least=98, unit="%"))
        costs = [each.costs for each in written if each.costs]
        size, cpu = map(statistics.median, zip(*costs, strict=True))
        rows.append(against(f"{scene}: median SVG bytes over the GIF's, {len(costs)} logos", size, most=most))
        rows.append(against(f"{scene}: median CPU over the GIF's", cpu, most=2))
    table(TARGET_HEADER, rows)


def main(source, count="200", every="5"):
    logos = [path for path in sorted(Path(source).rglob("*.svg")) if path.parent.name != "fonts"]
    random.Random(0).shuffle(logos)
    MISMATCHES.mkdir(parents=True, exist_ok=True)
    done = []
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        flags = ["--disable-background-networking"]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags).new_page()
        try:
            for number, logo in enumerate(logos[: int(count)]):
                timed = number % int(every) == 0
                done.append({scene: outcome(page, logo, scene, Path(folder), timed) for scene in MOST_BYTES})
                if len(done) % REPORT_EVERY == 0:
                    report(done)
        finally:
            if len(done) % REPORT_EVERY:
                report(done)


if __name__ == "__main__":
    main(*sys.argv[1:])
