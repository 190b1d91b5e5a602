"""An export: one set of edits, from which come both the command that is shown and the job that is rendered."""

import hashlib
import os
from dataclasses import dataclass

from iorender.config.job import Job
from iorender.core.errors import InputError
from iorender.deliver.prepare import prepare
from iorender.preview.command_line import command_line
from iorender.preview.document import Edits
from iorender.preview.overrides import named_files, overrides_of, rooted_edits
from iorender.preview.session import Session
from iorender.preview.view import chosen_format, formats_for, is_still, output_name, targets_of


@dataclass(frozen=True)
class Export:
    format: str
    edits: Edits
    output: str
    command: str
    stamp: str
    """Changes whenever the file might."""

    @property
    def download_name(self) -> str:
        return f"{self.output[:-1]}.zip" if self.output.endswith("/") else self.output


def export_of(session: Session, format: str | None = None) -> Export:
    """Return the export in a format, by default the one that the page has chosen."""
    preset, settings = session.document.preset, session.settings()
    targets = targets_of(settings)
    is_video = session.job.options.is_audible and not targets
    usual = ("webm" if session.is_transparent else "mp4") if is_video else session.file.output.format.name
    format = format or chosen_format(session.view, targets, usual)
    if format not in formats_for(targets):
        raise InputError(f"{format} cannot be exported here; choose from {', '.join(formats_for(targets))}")
    edits = session.edits | ({"poster": None} if "poster" in preset.settings else {})
    if is_still(format) and session.view.at is not None:
        edits["at"] = session.view.at
    stem = f"{preset.name}-{targets[0].name}" if len(targets) == 1 else preset.name
    # acme.toml's logo is often acme.svg, which its command must not write over.
    if os.path.realpath(output_name(stem, format)) in map(os.path.realpath, named_files(settings)):
        stem += "-render"
    output = output_name(stem, format)
    command = command_line(preset, rooted_edits(edits, session.document.folder), output)
    stamp = hashlib.sha256(f"{session.revision} {command}".encode(errors="replace")).hexdigest()[:16]
    return Export(format, edits, output, command, stamp)


def job_of(session: Session, export: Export) -> Job:
    """Return an export's job, or raise the error that its command would give."""
    document = session.document
    if document.deleted:
        raise InputError(f"{document.preset.source} does not exist; Save writes it again")
    if session.unreadable:
        raise InputError(session.unreadable)
    job = prepare(document.preset, overrides_of(export.edits, document.folder) | {"output": export.output}).job
    if session.error:
        # The picture is of other settings.
        raise InputError(session.error)
    return job
