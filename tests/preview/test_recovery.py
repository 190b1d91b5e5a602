import signal
import subprocess
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from iorender.preview.recovery import keep_unsaved
from iorender.preview.session import Session
from tests.preview.support import PRESET, asked, command_has, control, saved, session_of
from tests.support import COMMAND, WORDMARK, listing


def test_ctrl_c_keeps_unsaved_work_and_says_where():
    Path("a.toml").write_text(text := '# mine\nscene = "still"\nsize = "96x54"\n')
    server = subprocess.Popen(
        [*COMMAND, "preview", "a.toml", "--no-open"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
    with server, ThreadPoolExecutor(1) as reader:
        try:
            address = reader.submit(server.stdout.readline).result(timeout=60).strip()
            urlopen(address + "upload/logo?name=b.svg", WORDMARK.read_bytes(), timeout=60)
            server.send_signal(signal.SIGINT)
            assert "Unsaved work is kept in a-recovered.toml" in server.communicate(timeout=60)[1]
        finally:
            server.kill()
    assert server.returncode == 0
    assert (Path("a.toml").read_text(), Path("a-recovered.toml").read_text()) == (text, text + 'logo = "b.svg"\n')


def test_no_recovery_file_is_left_without_a_change():
    session = Session("still")
    session.edit({"seed": 2})
    asked(session, "undo")
    assert (keep_unsaved(session), listing()) == (None, [])


def test_words_typed_while_it_is_busy_are_kept_and_the_next_preview_offers_them(opened, preview, monkeypatch):
    page, released = opened('scene = "still"\n' + PRESET), Event()
    server = preview.servers[0]
    monkeypatch.setattr(server.session, "_build", lambda *_: released.wait(60))
    control(page, "headline").press_sequentially("Hello")
    control(page, "caption").press_sequentially("there")
    expect(page.locator("#busy")).to_be_visible()
    server.keep_unsaved()
    released.set()
    assert tomllib.loads(Path("launch-recovered.toml").read_text())["caption"] == "there"

    page.goto(preview("launch.toml"))
    page.get_by_role("button", name="Restore").click()
    command_has(page, "--headline Hello --caption there")
    expect(page.locator("#recovery")).to_be_hidden()
    assert saved(page)["headline"] == "Hello"
    assert Session("launch.toml").recovery is None


@pytest.mark.parametrize("mistake", [{"background": "bleu"}, {"tap.bounce": "lots"}, {"emphasis": "absent"}])
def test_a_recovery_file_with_a_mistake_opens_and_can_be_mended(mistake):
    session = session_of('size = "96x54"\nduration = 0.3')
    session.edit({"headline": "Hello", **mistake})
    keep_unsaved(session)
    recovered = Session("a-recovered.toml")
    assert [problem.where for problem in recovered.problems] == list(mistake)
    recovered.edit({"caption": "there"})
    assert recovered.job.options.still_words == {"headline": "Hello", "caption": "there"}
    recovered.edit(dict.fromkeys(mistake))
    assert recovered.error is None
