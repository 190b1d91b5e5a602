import asyncio
import queue
from contextlib import suppress
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect

from iorender.preview.server import Server
from iorender.preview.session import Session
from iorender.workers.local import LocalPool
from tests.preview.support import PRESET

expect.set_options(timeout=60_000)

VIEWPORT = {"width": 1280, "height": 800}
UNFOLD = """() => {
  const unfold = () => document.querySelectorAll("details:not([open])").forEach((group) => (group.open = true));
  new MutationObserver(unfold).observe(controls, { childList: true, subtree: true });
  unfold();
}"""


@pytest.fixture(scope="session")
def pools():
    with LocalPool(1) as exports, LocalPool(1) as background:
        yield exports, background, background


class Previews:
    """Servers in threads of this process, which start far sooner than the command does."""

    def __init__(self, pools):
        self.pools, self.running, self.servers = pools, [], []

    def __call__(self, preset, port=0):
        loop, addresses = asyncio.new_event_loop(), queue.Queue()
        self.servers.append(Server(Session(preset), *self.pools))
        serving = loop.create_task(self.servers[-1].serve(port, addresses.put))

        def run():
            with suppress(asyncio.CancelledError):
                loop.run_until_complete(serving)
            # Requests for pictures that are not drawn are still waiting.
            if left := asyncio.all_tasks(loop):
                for task in left:
                    task.cancel()
                loop.run_until_complete(asyncio.wait(left, timeout=10))
            loop.close()

        (thread := Thread(target=run, daemon=True)).start()
        self.running.append((loop, serving, thread))
        return addresses.get(timeout=60)

    def stop(self):
        while self.running:
            loop, serving, thread = self.running.pop()
            loop.call_soon_threadsafe(serving.cancel)
            thread.join(timeout=60)
            assert not thread.is_alive()


@pytest.fixture
def preview(pools):
    """Starts a server and gives its address."""
    yield (previews := Previews(pools))
    previews.stop()


@pytest.fixture(scope="session")
def tab(shared_window):
    """One for all these tests, as a new one costs Chromium more than most of them do."""
    return shared_window.new_page()


@pytest.fixture
def page(request, browser, tab):
    opened = browser.new_page(viewport=VIEWPORT) if request.node.get_closest_marker("own_window") else tab
    opened.set_viewport_size(VIEWPORT)
    errors = []
    opened.on("pageerror", note := lambda error: errors.append(error))
    yield opened
    opened.remove_listener("pageerror", note)
    opened.unroute_all()
    opened.goto("about:blank") if opened is tab else opened.close()
    assert not errors


@pytest.fixture
def draws(monkeypatch):
    """The kinds of picture, of "tile" and "proof", that servers make. The page waits for the rest for ever."""
    kinds = set()

    def only_if_wanted(kind, handler):
        async def handle(server, request):
            return await (handler(server, request) if kind in kinds else asyncio.Future())

        return handle

    for kind in ("tile", "proof"):
        monkeypatch.setattr(Server, f"_{kind}", only_if_wanted(kind, getattr(Server, f"_{kind}")))
    return kinds


@pytest.fixture
def opened(draws, preview, page):
    """Opens the page, paused, on launch.toml, with all its controls unfolded."""

    def open_on(text=PRESET, folded=False):
        Path("launch.toml").write_text(text)
        page.emulate_media(reduced_motion="reduce")
        page.goto(preview("launch.toml"))
        page.wait_for_function("() => picture.hasAttribute('width')", polling=50)
        if not folded:
            page.evaluate(UNFOLD)
        return page

    return open_on
