"""Keeping unsaved work when the preview stops, and taking it up in the next one."""

from iorender.core.errors import InputError, IorenderError
from iorender.core.files import replacing
from iorender.preview.document import Document, flattened, unused_name
from iorender.preview.exports import export_of
from iorender.preview.session import Session


def keep_unsaved(session: Session) -> str | None:
    """Write it as a preset beside the one that was opened, mistakes and all. Returns what to tell the user."""
    if not session.changed:
        return None
    document = session.document
    content = document.edited(session.edits_to_save())
    try:
        path = unused_name(document.folder / f"{document.preset.name}-recovered.toml", content)
        with replacing(path) as scratch:
            scratch.write_bytes(content)
    except (IorenderError, OSError) as error:
        return f"Unsaved work could not be kept ({error}). This command has it all:\n{export_of(session).command}"
    return f"Unsaved work is kept in {path}. The next preview of {document.preset.source} offers to restore it."


def restore(session: Session) -> str:
    """Make the recovery file's settings the unsaved edits. Returns what to tell the user."""
    if (path := session.recovery) is None:
        raise InputError("there is no unsaved work to restore")
    kept, written = flattened(Document(str(path)).written), flattened(session.document.written)
    session.recovery = None
    session.edit({key: kept.get(key) for key in written | kept if kept.get(key) != written.get(key)}, session.edits)
    return f"Restored the work in {path.name}. Save keeps it."
