"""The preview's frame rate and its delay after a click or a change of words: `python -m benchmarks.preview`."""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.job import WORDMARK
from benchmarks.measure import IORENDER, TARGET_HEADER, against, table
from iorender.config.style_files import style_names
from iorender.preview.protocol import Message, act
from iorender.preview.session import Session
from iorender.preview.state import state_of

PRESETS = {
    "tap": 'scene = "tap"',
    "eightbit": 'mode = "eightbit"',
    "wordmark": f"logo = '{WORDMARK}'",
    "metaball": 'scene = "metaball"',
}
WORDS = 'headline = "Something new is here"\ncaption = "Out today, for everyone"\nbutton = "Take a look"'
SHOTS = [
    'headline = "Less email. More done."',
    'headline = "All your work in one place"',
    'number = "12,480"\ncaption = "teams joined this week"',
    'scene = "pop"\nbutton = "Start now"',
]
PAGES = {name: f"logo = '{WORDMARK}'\nscene = 'pop'\nstyle = '{name}'\n{WORDS}" for name in style_names()}
PAGES["story"] = "\n[[shots]]\n".join([f"logo = '{WORDMARK}'\nstyle = 'poster'", *SHOTS])
HEADLINES = ["Meet the new", "Meet the new one", "Meet the new one today", "Say hello", "Say hello to version 2"]
# Wide enough to show 960×540 at its true size.
WINDOW = {"width": 1600, "height": 950}
CLICKS = 9
# For three seconds, or until the last tile is in.
FRAME_RATE = """async () => {
  let frames = 0;
  const start = performance.now();
  picture.addEventListener("frame", () => frames++);
  do await new Promise((resolve) => setTimeout(resolve, 100));
  while (performance.now() - start < 3000 && document.querySelector("#tiles .waiting"));
  return (1000 * frames) / (performance.now() - start);
}"""
# Armed on a paused picture at rest, so the first frame that differs is the event's doing.
ARM = """(type) => {
  const pixels = () => new Uint32Array(picture.getContext("2d").getImageData(0, 0, 960, 540).data.buffer);
  const before = pixels();
  let clicked, loading;
  addEventListener(type, (event) => {
    [clicked, loading] = [event.timeStamp, type === "input" || Boolean(document.querySelector("#tiles .waiting"))];
  }, { once: true });
  window.delay = new Promise((resolve) => picture.addEventListener("frame", function seen() {
    const now = performance.now();
    if (!clicked || pixels().every((pixel, index) => pixel === before[index])) return;
    picture.removeEventListener("frame", seen);
    resolve(loading ? now - clicked : null);
  }));
}"""
# Over one whole play.
PLAY_RATE = """async () => {
  let frames = 0;
  picture.addEventListener("frame", () => frames++);
  await new Promise((resolve) => setTimeout(resolve, 1000 * scrubber.max));
  return frames / scrubber.max;
}"""
SEEDS = count(1)


def load_tiles(page):
    """Another seed has every tile drawn again. Returns once the first is in."""
    seed, old = page.locator("#set-seed"), page.locator("#tiles img").first.get_attribute("src")
    seed.evaluate("field => (field.closest('details').open = true)")
    seed.fill(str(next(SEEDS)))
    seed.blur()
    page.wait_for_function("old => document.querySelector('#tiles img').src !== old", arg=old, polling=50)


def click_delay(page):
    """None if the tiles were all in by then."""
    page.click("#clear")
    page.locator("#scrubber").fill("0.05")
    load_tiles(page)
    page.evaluate(ARM, "pointerdown")
    page.click("#picture", position={"x": 560, "y": 250})
    return page.evaluate("delay")


def words_delay(page, headline):
    page.evaluate(ARM, "input")
    page.fill("#set-headline", headline)
    return page.evaluate("delay")


@contextmanager
def previewing(browser, path):
    with subprocess.Popen([*IORENDER, "preview", path, "--no-open"], stdout=subprocess.PIPE, text=True) as server:
        try:
            page = browser.new_page(viewport=WINDOW)
            page.set_default_timeout(300_000)
            page.goto(server.stdout.readline().strip())
            page.locator("#tiles button").first.wait_for()
            yield page
            page.close()
        finally:
            server.terminate()


def wait_for_tiles(page):
    page.wait_for_function("() => !document.querySelector('#tiles .waiting')", polling=100)


def scene_rows(page, name):
    started = time.perf_counter()
    wait_for_tiles(page)
    yield [f"{name}: every scene's tile", f"{time.perf_counter() - started:.1f} s", "", ""]
    # The old tiles play on while the new ones load.
    load_tiles(page)
    yield against(f"{name}: frame rate", page.evaluate(FRAME_RATE), least=30, unit=" fps")
    if name != "metaball":
        delay = statistics.median(filter(None, (click_delay(page) for _ in range(CLICKS))))
        yield against(f"{name}: click to changed frame", delay, most=100, unit=" ms")


def page_rows(page, name):
    wait_for_tiles(page)
    yield against(f"{name}: frame rate", page.evaluate(PLAY_RATE), least=30, unit=" fps")
    page.click("#play")
    page.locator("#cards button").first.click() if name == "story" else page.locator("#scrubber").fill("0")
    page.wait_for_timeout(500)
    delay = statistics.median(words_delay(page, headline) for headline in HEADLINES)
    yield against(f"{name}: new words to changed frame", delay, most=300, unit=" ms")


def cpu_rows(path, name):
    """The server's own share of the same two figures, which a busy machine does not change."""
    session = Session(str(path))
    frames, started = round(30 * session.renderer.seconds), time.process_time()
    for index in range(frames):
        session.frame(index / 30)
    yield against(f"{name}: CPU a frame", 1000 * (time.process_time() - started) / frames, most=33, unit=" ms")
    delays = []
    for headline in HEADLINES:
        started = time.process_time()
        act(session, Message(do="set", key="headline", value=headline, gesture="typing"))
        session.frame(state_of(session)["rest"])
        delays.append(1000 * (time.process_time() - started))
    yield against(f"{name}: CPU for new words", statistics.median(delays), most=300, unit=" ms")


def main():
    """With --cpu, only the figures that need no browser."""
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "take.toml")
        for name, text in PAGES.items():
            path.write_text(text)
            rows += cpu_rows(path, name)
        with sync_playwright() as playwright:
            for name, text in ({} if "--cpu" in sys.argv else PRESETS | PAGES).items():
                path.write_text(text)
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                with browser, previewing(browser, path) as page:
                    rows += page_rows(page, name) if name in PAGES else scene_rows(page, name)
    table(TARGET_HEADER, rows)


if __name__ == "__main__":
    main()
