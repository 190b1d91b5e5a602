"""The preview's frame rate, and its delay after a click or a change of words: `python -m benchmarks.preview`."""

import asyncio
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import aiohttp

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
WINDOW = "1600,1100"
CLICKS = 9
HELPERS = """
const find = (selector) => document.querySelector(selector);
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const until = async (test) => { while (!test()) await sleep(50); };
const type = (selector, value) => {
  find(selector).value = value;
  for (const name of ["input", "change"]) find(selector).dispatchEvent(new Event(name));
};
const isLoading = () => Boolean(find("#tiles .waiting"));
const tilesAreIn = () => until(() => find("#tiles button") && !isLoading());

// Another seed has every tile drawn again. Returns once the first is in.
async function loadTiles() {
  const old = find("#tiles img").src;
  type("#set-seed", Number(find("#set-seed").value) + 1);
  await until(() => find("#tiles img").src !== old);
}

async function frameRate(goesOn) {
  let frames = 0;
  const start = performance.now();
  find("#picture").addEventListener("frame", () => frames++);
  do await sleep(100); while (goesOn(performance.now() - start));
  return (1000 * frames) / (performance.now() - start);
}

// The picture must be paused, so that the first frame that differs is the action's doing.
function delayAfter(action) {
  const picture = find("#picture");
  const pixels = () => new Uint32Array(picture.getContext("2d").getImageData(0, 0, 960, 540).data.buffer);
  const [before, start] = [pixels(), performance.now()];
  action();
  return new Promise((resolve) => picture.addEventListener("frame", function seen() {
    const now = performance.now();
    if (pixels().every((pixel, index) => pixel === before[index])) return;
    picture.removeEventListener("frame", seen);
    resolve(now - start);
  }));
}
"""
# Null if the tiles were all in by then.
CLICK_DELAY = """
find("#clear").click();
type("#scrubber", 0.05);
await loadTiles();
const { left, top } = find("#picture").getBoundingClientRect();
const click = new PointerEvent("pointerdown", { clientX: left + 560, clientY: top + 250 });
return isLoading() ? delayAfter(() => find("#picture").dispatchEvent(click)) : null;
"""


async def evaluated(port, script):
    async with aiohttp.ClientSession() as client:
        tabs = await (await client.get(f"http://127.0.0.1:{port}/json")).json()
        address = next(tab["webSocketDebuggerUrl"] for tab in tabs if tab["type"] == "page")
        async with client.ws_connect(address) as socket:
            call = {"expression": f"(async () => {{{HELPERS}{script}}})()", "awaitPromise": True}
            await socket.send_json({"id": 1, "method": "Runtime.evaluate", "params": call})
            return await socket.receive_json(timeout=300)


@contextmanager
def previewing(path):
    """Yield a function that runs a script in the page. Playwright would copy each frame, at several times its cost."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
        subprocess.Popen([*IORENDER, "preview", path, "--no-open"], stdout=subprocess.PIPE, text=True) as server,
    ):
        flags = ["--headless", "--no-sandbox", "--disable-background-networking", "--remote-debugging-port=0"]
        flags += [f"--user-data-dir={profile}", f"--window-size={WINDOW}", server.stdout.readline().strip()]
        browser, ports = (
            subprocess.Popen([shutil.which("chromium"), *flags], stderr=subprocess.DEVNULL),
            Path(profile, "DevToolsActivePort"),
        )

        def run(script):
            result = asyncio.run(evaluated(ports.read_text().split()[0], script))["result"]
            assert "exceptionDetails" not in result, result
            return result["result"].get("value")

        try:
            deadline = time.monotonic() + 120
            while not is_open(run):
                assert time.monotonic() < deadline, "the page did not open"
                time.sleep(0.2)
            yield run
        finally:
            browser.terminate()
            browser.wait()
            server.terminate()


def is_open(run):
    try:
        return run("return Boolean(find('#tiles button'))")
    except (OSError, LookupError, RuntimeError):
        return False


def scene_rows(run, name):
    started = time.perf_counter()
    run("await tilesAreIn()")
    yield [f"{name}: every scene's tile", f"{time.perf_counter() - started:.1f} s", "", ""]
    # The old tiles play on while the new ones load.
    rate = run("await loadTiles(); return frameRate((elapsed) => elapsed < 3000 && isLoading())")
    yield against(f"{name}: frame rate", rate, least=30, unit=" fps")
    if name != "metaball":
        delay = statistics.median(filter(None, (run(CLICK_DELAY) for _ in range(CLICKS))))
        yield against(f"{name}: click to changed frame", delay, most=100, unit=" ms")


def page_rows(run, name):
    run("await tilesAreIn()")
    rate = run("return frameRate((elapsed) => elapsed < 1000 * find('#scrubber').max)")
    yield against(f"{name}: frame rate", rate, least=30, unit=" fps")
    run("type('#scrubber', 0); find('#cards button')?.click(); await sleep(2000)")
    delays = (run(f"return delayAfter(() => type('#set-headline', {json.dumps(each)}))") for each in HEADLINES)
    yield against(f"{name}: new words to changed frame", statistics.median(delays), most=300, unit=" ms")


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
        for name, text in ({} if "--cpu" in sys.argv else PRESETS | PAGES).items():
            path.write_text(text)
            with previewing(path) as run:
                rows += page_rows(run, name) if name in PAGES else scene_rows(run, name)
    table(TARGET_HEADER, rows)


if __name__ == "__main__":
    main()
