import os
import queue
import webbrowser
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

from iorender.preview.browser import opening


@pytest.mark.parametrize("snaps", [False, True])
def test_a_private_file_leads_to_a_page_that_survives_a_reload(draws, preview, page, monkeypatch, snaps):
    address, opened = preview("still"), queue.Queue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    monkeypatch.setattr(Path, "home", Path.cwd)
    if snaps:
        Path("snap").mkdir()
    with opening(address):
        given = opened.get(timeout=60)
        file = Path(url2pathname(urlsplit(given).path))
        assert urlsplit(address).path.strip("/") not in given
        assert (file.parent == Path.cwd()) == snaps
        assert os.name == "nt" or file.stat().st_mode & 0o077 == 0
        if snaps:
            return
        page.goto(given, wait_until="commit")
        page.wait_for_url(address)
    assert not file.exists()
    # The command comes over the socket.
    expect(page.locator("#command")).to_contain_text("iorender render still", timeout=60_000)
    page.reload()
    expect(page.locator("#command")).to_contain_text("iorender render still", timeout=60_000)
    assert page.context.cookies() == []
