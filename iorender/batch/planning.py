"""Checking every job of a manifest before any renders, and finding which are stale."""

import os
import unicodedata
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path, PurePosixPath, PureWindowsPath

from iorender.batch.manifest import Entry, Manifest
from iorender.batch.records import FOLDER, Records, fingerprint
from iorender.deliver.orders import plan
from iorender.errors import InputError, Problem, ProblemsError
from iorender.job import Job, artwork_problems, make_job, read_asset
from iorender.preset import OUTPUT_KEYS, load_preset, merged, rooted
from iorender.version import __version__

LONGEST_NAME = 255
RECENT_FILES = 16


@dataclass(frozen=True, slots=True)
class Planned:
    entry: Entry
    name: str
    """Its first output, within `out`."""
    stale: str | None
    """Why it has to be rendered."""


class Planner:
    def __init__(self, manifest: Manifest) -> None:
        self.manifest = manifest
        self.records = Records(manifest.out)
        self._folder, self._out = manifest.path.parent, manifest.out.resolve()
        self._preset = lru_cache(RECENT_FILES)(load_preset)
        self._asset = lru_cache(RECENT_FILES)(read_asset)
        self._writers: dict[str, Entry] = {}
        self._inputs = {manifest.path, *(group.sheet.path for group in manifest.groups if group.sheet)}

    def plan(self) -> list[Planned]:
        """Raises ProblemsError naming every mistake."""
        manifest, planned = self.manifest, []
        problems = dict.fromkeys(manifest.problems)
        writers, inputs = self._writers, self._inputs
        for entry in (entry for group in manifest.groups for entry in group.entries()):
            try:
                job, files = self.resolve(entry)
                name = job.options.output[0]
                stale = self.records.why_stale(name, fingerprint(job), __version__)
                # What is current was drawn once already, and vetting is most of the cost of planning.
                found = artwork_problems(job) if stale else []
                for file in files:
                    if (other := writers.setdefault(_folded(file), entry)) is not entry:
                        found.append(
                            Problem("output", f"{file} is written by both {other} and {entry}; name them apart")
                        )
                inputs.update(job.inputs)
                planned.append(Planned(entry, name, stale))
            except ProblemsError as error:
                found = error.problems
            problems |= dict.fromkeys(Problem(entry.place(where), message) for where, message in found)
        for path in inputs:
            if writer := self._writer_of(path):
                problems[Problem(writer.place("output"), f"would overwrite the input {path}; choose another name")] = (
                    None
                )
        if problems:
            raise ProblemsError(str(manifest.path), problems)
        return planned

    def touches(self, path: Path) -> bool:
        """Whether the planned jobs read or write this file."""
        return bool(self._writer_of(path)) or (path.exists() and any(map(path.samefile, self._inputs)))

    def _writer_of(self, path: Path) -> Entry | None:
        place = path.resolve()
        inside = place.is_relative_to(self._out)
        return self._writers.get(_folded(place.relative_to(self._out).as_posix())) if inside else None

    def resolve(self, entry: Entry) -> tuple[Job, list[str]]:
        """The job, with its outputs relative to `out`, and every file that it will write there."""
        defaults, own = entry.settings()
        given = merged(defaults, own)
        names = {key: _within_out(key, given[key]) for key in OUTPUT_KEYS if key in given}
        try:
            preset = self._preset(str(given.get("preset", "tap")).replace("\\", "/"), self._folder)
        except InputError as error:
            raise ProblemsError(str(entry), [Problem("preset", str(error))]) from None
        base, defaults, own = (
            {key: value for key, value in table.items() if key not in ("preset", *OUTPUT_KEYS)}
            for table in (preset.settings, rooted(defaults, self._folder), rooted(own, self._folder))
        )
        overrides = own | rooted(names, self.manifest.out)
        job = make_job(
            replace(preset, settings=merged(base, defaults)), overrides, _gaps(entry, given), self._asset, vet=False
        )
        orders, kits = plan(job)
        files = [order.output.path for order in orders] + [kit.page for kit in kits]
        if outside := [path for path in files if not path.resolve().is_relative_to(self._out)]:
            raise ProblemsError(
                str(entry), [Problem("output", f"{outside[0]} leads out of {self.manifest.out} by a link")]
            )
        return job.changed(names), [path.relative_to(self.manifest.out).as_posix() for path in files]


def _gaps(entry: Entry, given: dict[str, object]) -> list[Problem]:
    """An empty cell leaves its key unset, which is no way to name a file or to have any artwork."""
    needed = ["output", *([] if given.get("text") or given.get("logo") else ["text", "logo"])]
    if all(entry.row.cells.values()):
        return []
    empty = (key for key in needed if not all(entry.row.cells[column] for column in entry.columns_in(key)))
    return [Problem(key, "the cell is empty; fill it in or delete the row") for key in empty]


def _within_out(key: str, value: object) -> object:
    if not isinstance(value, str):
        return [_within_out(key, item) for item in value] if isinstance(value, list) else value
    name = value.replace("\\", "/")
    parts = PurePosixPath(name).parts
    if not parts or PureWindowsPath(name).anchor or ".." in parts or parts[0].lower() == FOLDER:
        raise ProblemsError(name, [Problem(key, f'"{value}" is not inside `out`; give a name relative to that folder')])
    try:
        longest = max(len(os.fsencode(part)) for part in parts)
    except UnicodeError:
        advice = "use a UTF-8 locale, or set PYTHONUTF8=1"
        raise ProblemsError(name, [Problem(key, f'"{value}" cannot be a file name in this locale; {advice}')]) from None
    if longest > LONGEST_NAME:
        raise ProblemsError(name, [Problem(key, f'"{value[:60]}…" is too long for a file name; use fewer columns')])
    return "/".join(parts) + "/" * name.endswith("/")


def _folded(name: str) -> str:
    """Names that Windows or macOS take for one file."""
    return unicodedata.normalize("NFC", name).casefold()
