"""The preview's frame rate and its delay after a click, in Chromium at 960×540: `python -m benchmarks.preview`."""

import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.job import WORDMARK
from benchmarks.measure import IORENDER, TARGET_HEADER, against, table

PRESETS = {
    "tap": 'scene = "tap"',
    "eightbit": 'mode = "eightbit"',
    "wordmark": f"logo = '{WORDMARK}'",
    "metaball": 'scene = "metaball"',
}
FRAME_RATE = """async () => {
  let frames = 0;
  picture.addEventListener("frame", () => frames++);
  await new Promise((resolve) => setTimeout(resolve, 3000));
  return frames / 3;
}"""
# Armed on a paused picture at rest, so the first frame that differs is the click's doing.
ARM = """() => {
  const pixels = () => new Uint32Array(picture.getContext("2d").getImageData(0, 0, 960, 540).data.buffer);
  const before = pixels();
  let clicked;
  picture.addEventListener("pointerdown", (event) => (clicked = event.timeStamp), { once: true });
  window.delay = new Promise((resolve) => picture.addEventListener("frame", function seen() {
    const now = performance.now();
    if (!clicked || pixels().every((pixel, index) => pixel === before[index])) return;
    picture.removeEventListener("frame", seen);
    resolve(now - clicked);
  }));
}"""


def click_delay(page):
    page.locator("#scrubber").fill("0.05")
    page.wait_for_timeout(200)
    page.evaluate(ARM)
    page.click("#picture", position={"x": 560, "y": 250})
    delay = page.evaluate("delay")
    page.click("#clear")
    return delay


def measure(browser, name, path):
    with subprocess.Popen([*IORENDER, "preview", path, "--no-open"], stdout=subprocess.PIPE, text=True) as server:
        try:
            page = browser.new_page(viewport={"width": 1400, "height": 950})
            page.goto(server.stdout.readline().strip())
            page.locator("#takes img[src]").nth(5).wait_for()
            yield against(f"{name}: frame rate", page.evaluate(FRAME_RATE), least=30, unit=" fps")
            if name != "metaball":
                delay = statistics.median(click_delay(page) for _ in range(9))
                yield against(f"{name}: click to changed frame", delay, most=100, unit=" ms")
            page.close()
        finally:
            server.terminate()


def main():
    rows = []
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, text in PRESETS.items():
            Path(folder, "take.toml").write_text(text)
            rows += measure(browser, name, Path(folder, "take.toml"))
    table(TARGET_HEADER, rows)


if __name__ == "__main__":
    main()
