"""A ten-second 1080p story by iorender and by HyperFrames, which films a web page: `python -m benchmarks.peer`.

It needs Linux, Debian's chromium and ffmpeg (for ffprobe), and `npm install --prefix build hyperframes gsap`.
Both films are left in build/peer, to be looked at.
"""

import ctypes
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from string import Template

from benchmarks.job import WORDMARK
from benchmarks.measure import FFMPEG, IORENDER, table
from iorender.formats.readers import read_media

WIDTH, HEIGHT, FPS, SECONDS = 1920, 1080, 30, 10
PACKAGES, FILMS = Path("build/node_modules").absolute(), Path("build/peer").absolute()
HYPERFRAMES = PACKAGES / "hyperframes"
OFFLINE = ("NO_TELEMETRY", "NO_UPDATE_CHECK", "NO_AUTO_INSTALL", "NO_OPTIONAL_INSTALL", "SKIP_SKILLS")
PR_SET_CHILD_SUBREAPER = 36


def cost_of(words, environment=None):
    """Return the CPU and wall seconds of a command. A browser's processes count, though nothing waits for them."""
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run(list(map(str, words)), env=environment, stdout=subprocess.DEVNULL, check=True)
    wall = time.perf_counter() - start
    with suppress(ChildProcessError):
        while True:
            os.wait()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, wall


def by_iorender(film):
    flags = ["--logo", WORDMARK, "--size", f"{WIDTH}x{HEIGHT}", "--fps", FPS, "--duration", SECONDS]
    return cost_of([*IORENDER, "render", "story", *flags, "-q", "-o", film])


def by_hyperframes(film):
    with tempfile.TemporaryDirectory() as home:
        project = Path(home, "project")
        project.mkdir()
        page = Template(Path(__file__).with_name("peer.html").read_text(encoding="utf-8"))
        (project / "index.html").write_text(page.substitute(width=WIDTH, height=HEIGHT), encoding="utf-8")
        shutil.copy(PACKAGES / "gsap/dist/gsap.min.js", project)
        shutil.copy(WORDMARK, project / "logo.svg")
        shutil.copy(files("fontpkg_inter_tight") / "files/InterTight[wght].ttf", project / "font.ttf")
        settings = dict.fromkeys(OFFLINE, "1") | {"BROWSER_PATH": shutil.which("chromium"), "FFMPEG_PATH": FFMPEG[0]}
        environment = {"PATH": os.environ["PATH"], "HOME": home, "DO_NOT_TRACK": "1"}
        environment |= {f"HYPERFRAMES_{key}": value for key, value in settings.items()}
        # It needs Node 22 or later, which Playwright's wheel holds.
        command = [files("playwright") / "driver/node", HYPERFRAMES / "bin/hyperframes.mjs", "render", project]
        return cost_of([*command, "--fps", FPS, "--no-browser-gpu", "--quiet", "-o", film], environment)


def main():
    if not (sys.platform == "linux" and HYPERFRAMES.is_dir() and shutil.which("chromium") and shutil.which("ffprobe")):
        print(f"Skipped. {__doc__}")
        return
    FILMS.mkdir(exist_ok=True)
    rows = []
    for name, render in (("iorender", by_iorender), ("HyperFrames", by_hyperframes)):
        cpu, wall = render(film := FILMS / f"{name.lower()}.mp4")
        media = read_media(film)
        assert (media.size, media.count) == ((WIDTH, HEIGHT), FPS * SECONDS), f"{film} is not the piece asked for"
        rows.append([name, f"{cpu:.1f}", f"{wall:.1f}", f"{media.bytes / 1000:,.0f}"])
    table(["Renderer", "CPU s", "Wall s", "KB"], rows)


if __name__ == "__main__":
    main()
