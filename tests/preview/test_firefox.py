"""The main jobs in Firefox. Playwright drives only its own build of it, so this uses Mozilla's Marionette."""

import json
import os
import shutil
import subprocess
import time
import tomllib
from pathlib import Path

import numpy as np
import pytest

from tests.preview.support import DISC, decoded
from tests.support import run, started, still, svg

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = pytest.mark.skipif(FIREFOX is None, reason="needs Firefox on the PATH, such as Debian's firefox-esr")


@pytest.fixture
def firefox(tmp_path):
    marionette = pytest.importorskip("marionette_driver.marionette")
    (profile := tmp_path / "profile").mkdir()
    preferences = {
        "marionette.port": 0,
        "ui.prefersReducedMotion": 1,
        "browser.download.folderList": 2,
        "browser.download.dir": str(tmp_path / "downloads"),
        "browser.download.alwaysOpenPanel": False,
    }
    (profile / "user.js").write_text(
        "".join(f"user_pref({key!r}, {json.dumps(value)});\n" for key, value in preferences.items())
    )
    command = [FIREFOX, "--headless", "--marionette", "--no-remote", "--window-size=1280,800", "--profile", profile]
    # Firefox then refuses to connect to anything but this machine.
    offline = os.environ | {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
    with started(command, env=offline, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port = profile / "MarionetteActivePort"
            driver = marionette.Marionette(port=int(eventually(lambda: port.exists() and port.read_text())))
            driver.start_session()
            driver.timeout.implicit = 60
            yield driver
            driver.delete_session()
        finally:
            process.terminate()
            process.wait(timeout=60)


def eventually(found):
    deadline = time.monotonic() + 90
    while not (result := found()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return result


def test_a_page_is_tapped_worded_arranged_and_made_a_story_that_is_saved_and_exported(draws, preview, firefox):
    def find(selector):
        return firefox.find_element("css selector", selector)

    def command_has(text):
        eventually(lambda: text in find("#command").get_property("textContent"))

    def picture():
        return decoded(firefox.execute_script("return document.getElementById('picture').toDataURL()"))

    svg(DISC)
    Path("launch.toml").write_text('# Ours\nsize = "160x90"\nfps = 10\nduration = 1\nlogo = "logo.svg"\n')
    firefox.navigate(preview("launch.toml"))
    rest = still("launch.toml")
    eventually(lambda: np.array_equal(picture(), rest))
    find("#picture").click()
    command_has("tap.taps")
    find("#undo").click()
    find("#set-headline").send_keys("Go")
    find("#tabs [value=style]").click()
    find("#tiles [value=poster]").click()
    command_has("--style poster")

    find("#arrange").click()
    mouse = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
    slot = find('[aria-label="The headline\'s slot"]')
    mouse.pointer_move(0, 0, origin=slot).pointer_down().pointer_move(0, -6, origin="pointer").pointer_up().perform()
    command_has("layout.headline.offset")
    find("#add-shot").click()
    find("#cards > :nth-child(2)").send_keys("\ue00a\ue012")  # Alt and the left arrow
    eventually(lambda: find("#cards button").get_attribute("aria-label") == "Shot 1: Your words here")

    find("#save").click()
    eventually(lambda: find("#status").text == "Saved")
    assert [shot["headline"] for shot in tomllib.loads(Path("launch.toml").read_text())["shots"]][1:] == ["Go"]
    find("#export").click()
    run("render", "launch.toml")
    downloaded = Path("downloads/launch.gif")
    eventually(lambda: downloaded.exists() and downloaded.read_bytes() == Path("launch.gif").read_bytes())
