import gc
import os
import pickle
import shutil
import signal
from concurrent.futures import Future
from contextlib import AbstractContextManager
from functools import lru_cache

import pytest
import resvg_py
from hypothesis import HealthCheck, settings

# Tests run side by side already, and idle threads of these libraries spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
# As the command does: sweep seldom, and have the allocator keep freed frames rather than fault in new pages.
gc.set_threshold(20_000)
bytes(30_000_000)
# A shell's background jobs ignore SIGINT, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

VIEWPORT = {"width": 1300, "height": 950}


def pytest_collection_finish():
    """Keeps the tests and all that they import out of later collections."""
    gc.freeze()


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True, scope="session")
def shared_svg_renders():
    """Has resvg draw a document without text only once, as many tests start from the same few logos."""
    draw = resvg_py.svg_to_bytes
    remembered = lru_cache(maxsize=2000)(draw)

    def shared(**arguments):
        if arguments.get("font_files") != []:
            return draw(**arguments)
        # The folder holds only the fonts, and is new each time.
        return remembered(**{key: arguments[key] for key in arguments.keys() - {"font_files", "resources_dir"}})

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(resvg_py, "svg_to_bytes", shared)
        yield


class InProcessPool(AbstractContextManager):
    """A LocalPool without the start-up. Work and results are still pickled, as for a worker."""

    def __init__(self, workers):
        pass

    def __exit__(self, *_):
        pass

    def run(self, work, tasks):
        for key, arguments in tasks:
            future = Future()
            try:
                future.set_result(pickled(pickled(work)(*pickled(arguments))))
            except Exception as error:
                future.set_exception(pickled(error))
            yield key, future


def pickled(value):
    return pickle.loads(pickle.dumps(value))


@pytest.fixture(autouse=True)
def without_worker_processes(request, monkeypatch):
    if not request.node.get_closest_marker("worker_processes"):
        monkeypatch.setattr("iorender.workers.local.LocalPool", InProcessPool)


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("needs Chromium on the PATH, such as Debian's package chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-gpu"]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture(scope="session")
def shared_window(browser):
    """A blank tab holds it open, as a new window costs Chromium far more than a new tab."""
    window = browser.new_context(viewport=VIEWPORT)
    window.new_page()
    return window


@pytest.fixture
def page(request, browser, shared_window):
    alone = request.node.get_closest_marker("own_window")
    opened, errors = browser.new_page(viewport=VIEWPORT) if alone else shared_window.new_page(), []
    opened.on("pageerror", lambda error: errors.append(error))
    yield opened
    opened.close()
    assert not errors


@pytest.fixture(scope="module")
def shared_page(browser):
    """For tests that only show something in it, as a new page costs more than they do."""
    opened, errors = browser.new_page(), []
    opened.on("pageerror", lambda error: errors.append(error))
    yield opened
    opened.close()
    assert not errors
