"""Notices about the picture, and messages as the page should show them."""

import os
import re

from iorender.deliver.encode import timeline_of
from iorender.deliver.unused import unused_settings
from iorender.formats.output import format_named
from iorender.preview.session import UNWRITTEN, Session
from iorender.preview.view import FRAMES, KIT

# Whether these have an effect depends on the format, so only an export can tell.
FORMAT_KEYS = ("sound", "at", "plays", "matte")


def notes_of(session: Session, format: str, controls: list[str]) -> list[str]:
    """`format` is the one to export, and `controls` are the keys on show."""
    unused = unused_settings(session.plan, {"outputs": [], "timeline": timeline_of(session.playback)})
    notes = ["The preset has been deleted. Save writes it again."] * session.document.deleted
    notes += [note for note in unused if note.split()[0] in set(controls).difference(FORMAT_KEYS)]
    if session.job.options.is_audible and format not in (FRAMES, KIT) and "sound" not in format_named(format).takes:
        notes.append(f"a .{format} is silent; export a video to keep the sound")
    return [without_folders(session, note) for note in dict.fromkeys(notes + session.notices)]


def without_folders(session: Session, message: str) -> str:
    """Return it with files named as the preset names them, and without the picture's unwritten file."""
    message = re.sub(re.escape(os.path.normpath(UNWRITTEN)) + r"[^\s:;,]*", "the picture", message)
    folder = session.document.folder
    return re.sub(rf"(?<![^\s\"(]){re.escape(f'{folder}{os.sep}')}", "", message) if folder.parts else message
