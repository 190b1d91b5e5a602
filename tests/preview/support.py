"""Using the page as a person does."""

import base64
import io
import shlex
import time
import tomllib
from pathlib import Path

import numpy as np
from playwright.sync_api import expect

from iorender.preview.protocol import Message, act
from iorender.preview.session import Session
from tests.support import rgba, still

DISC = '<circle cx="20" cy="20" r="20" fill="blue"/>'
PRESET = '# For the launch\nsize = "240x136"  # small\nfps = 20\n\n[tap]\nbounce = [1.05, 1.15]  # lively\n'


def decoded(data_url):
    return rgba(io.BytesIO(base64.b64decode(data_url.partition(",")[2])))


def canvas(page):
    return decoded(page.evaluate("picture.toDataURL()"))


def comes_to(page, wanted):
    deadline = time.monotonic() + 30
    while not wanted(canvas(page)):
        if time.monotonic() > deadline:
            return False
        page.wait_for_timeout(100)
    return True


def shows(page, preset="launch.toml", **settings):
    expected = still(preset, **settings)
    return comes_to(page, lambda picture: np.array_equal(picture, expected))


def control(page, key):
    return page.locator(f'[id="set-{key}"]')


def enter(page, key, text):
    control(page, key).fill(text)
    control(page, key).press("Enter")


def target(page, name):
    return control(page, "for").get_by_role("button", name=name, exact=True)


def command_has(page, text):
    expect(page.locator("#command")).to_contain_text(text)


def command_words(page):
    return shlex.split(page.locator("#command").text_content())[1:]


def point(page, x, y):
    """A pixel of the picture, as a place in the window."""
    box = page.locator("#picture").bounding_box()
    scale = box["width"] / page.evaluate("picture.width")
    return box["x"] + x * scale, box["y"] + y * scale


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def exported(page):
    with page.expect_download(timeout=120_000) as download:
        page.click("#export")
    return Path(download.value.path()).read_bytes()


def saved(page):
    page.evaluate("said.textContent = ''")
    page.click("#save")
    expect(page.locator("#said")).to_contain_text("Saved")
    return tomllib.loads(Path("launch.toml").read_text())


def dropped(page, place, *paths):
    """Drag files onto the picture, and let them go on a part of the page."""
    files = page.evaluate_handle(
        """files => {
          const moved = new DataTransfer();
          const bytes = (text) => Uint8Array.from(atob(text), (each) => each.charCodeAt());
          for (const [name, text] of files) moved.items.add(new File([bytes(text)], name));
          return moved;
        }""",
        [[Path(path).name, base64.b64encode(Path(path).read_bytes()).decode()] for path in paths],
    )
    page.dispatch_event("#picture", "dragover", {"dataTransfer": files})
    expect(page.locator(place)).to_be_visible()
    page.dispatch_event(place, "drop", {"dataTransfer": files})


def session_of(text):
    Path("a.toml").write_text(text)
    return Session("a.toml")


def asked(session, do, **message):
    return act(session, Message(do=do, **message))
