"""Opening a secret address in a browser without putting it on a command line, which other users can read."""

import tempfile
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread, Timer

KEPT_SECONDS = 60


@contextmanager
def opening(address: str) -> Iterator[None]:
    """Open a browser on a private file that redirects to the address. It is deleted in a minute, or on exit."""
    # Ubuntu's browsers are snaps, which can read neither /tmp nor hidden folders.
    home = Path.home()
    folder = home if (home / "snap").is_dir() else None
    with tempfile.NamedTemporaryFile("w", prefix="iorender-", suffix=".html", dir=folder, delete=False) as file:
        file.write(f'<!doctype html>\n<meta http-equiv="refresh" content="0; url={address}">\n')
    path = Path(file.name)
    expiry = Timer(KEPT_SECONDS, path.unlink, kwargs={"missing_ok": True})
    try:
        expiry.start()
        # Some browsers do not return until they are closed.
        Thread(target=webbrowser.open, args=[path.as_uri()], daemon=True).start()
        yield
    finally:
        expiry.cancel()
        path.unlink(missing_ok=True)
