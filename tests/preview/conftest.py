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

UNFOLD = """new MutationObserver(() => {
  for (const group of document.querySelectorAll("details:not([open])")) group.open = true;
}).observe(document, { childList: true, subtree: true })"""


@pytest.fixture(scope="module")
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


@pytest.fixture
def opened(page, preview):
    """Opens the page, paused, on launch.toml. It draws tiles and proofs, and folds its controls, only if asked."""

    def open_on(text=PRESET, draws=(), folded=False):
        Path("launch.toml").write_text(text)
        for route, pattern in {"tiles": "**/tile/**", "proofs": "**/proof?*"}.items():
            if route not in draws:
                page.route(pattern, lambda request: request.abort())
        page.emulate_media(reduced_motion="reduce")
        if not folded:
            page.add_init_script(UNFOLD)
        page.goto(preview("launch.toml"))
        page.wait_for_function("() => picture.hasAttribute('width')")
        return page

    return open_on
