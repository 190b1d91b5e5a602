"""File names that work on every system."""

import hashlib
import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

# % is legal, but would turn a still's name into a sequence's.
UNSAFE = re.compile(r'[<>:"/\\|?*%\x00-\x1f\x7f-\x9f\u200e\u200f\u202a-\u202e\u2066-\u2069]+')
WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³])\s*(\..*)?", re.IGNORECASE)
LONGEST = 80


def safe_name(words: str) -> str:
    """Return the words as a file name that is legal on Windows, macOS and Linux."""
    name = "-".join(filter(None, UNSAFE.split(" ".join(unicodedata.normalize("NFC", words).split()))))
    # A name that starts with a dot is hidden, and one that starts with a dash reads as an option.
    name = name.lstrip(" .-").rstrip(" .") or "_"
    if len(encoded := name.encode(errors="replace")) > LONGEST:
        start = encoded[: LONGEST - 9].decode(errors="ignore").rstrip(" .")
        name = f"{start}-{hashlib.sha256(encoded).hexdigest()[:8]}"
    return f"_{name}" if WINDOWS_DEVICE.fullmatch(name) else name


def as_stored(path: Path) -> Path:
    """Return a path as the disk spells it. Keyboards compose an accent with its letter (NFC), and macOS does not."""
    if str(path).isascii() or os.path.lexists(path) or path.parent == path:
        return path
    folder, name = as_stored(path.parent), unicodedata.normalize("NFC", path.name)
    with suppress(OSError, ValueError):
        for entry in sorted(folder.iterdir()):
            if unicodedata.normalize("NFC", entry.name) == name:
                return entry
    return folder / path.name
