"""Checking every job of a manifest before any renders, and finding which are stale."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from iorender.batch.manifest import JobEntry, Manifest
from iorender.batch.outputs import Claims, within_out
from iorender.batch.records import Record, Records, origin_of
from iorender.config.file_keys import OUTPUT_KEYS, rooted
from iorender.config.job import Job
from iorender.config.preset import load_preset
from iorender.config.settings import WORD_SLOTS, merged
from iorender.core.assets import Asset
from iorender.core.errors import InputError, Problem, ProblemsError
from iorender.core.files import resolved
from iorender.deliver.planned import KIT_PAGE
from iorender.deliver.prepare import drawing_problems, prepare, read_asset
from iorender.workers.installation import library_versions

RECENT_FILES = 16


@dataclass(frozen=True, slots=True)
class PlannedJob:
    entry: JobEntry
    name: str
    """Its first output, within `out`."""
    files: tuple[str, ...]
    """All that it writes there. A sequence is named by its pattern."""
    stale: str | None
    """Why it has to be rendered."""


class Planner:
    def __init__(self, manifest: Manifest) -> None:
        self.manifest = manifest
        self.records = Records(manifest.out)
        self.notices: dict[str, None] = {}
        """About how presets were read and which libraries differ: said once, rather than by every job."""
        self._folder = manifest.path.parent
        self._preset = lru_cache(RECENT_FILES)(load_preset)
        self._asset = lru_cache(RECENT_FILES)(self._read_asset)
        sheets = [group.sheet for group in manifest.groups if group.sheet]
        self._pictures = {name: (sheet.path, picture) for sheet in sheets for name, picture in sheet.pictures.items()}
        self._claims = Claims(manifest.out)
        self._inputs = {manifest.path, *(sheet.path for sheet in sheets)}

    def plan(self) -> list[PlannedJob]:
        """Check every job, and return each with why it is stale. Raises ProblemsError naming every mistake."""
        manifest, planned = self.manifest, []
        problems = dict.fromkeys(manifest.problems)
        for entry in (entry for group in manifest.groups for entry in group.entries()):
            try:
                job, files = self.resolve(entry)
                name = job.options.output[0]
                record = self.records.read(name)
                stale = self.records.why_stale(name, record, origin_of(job))
                if record and not stale:
                    self.notices |= dict.fromkeys(_other_libraries(record))
                # What is current was drawn once already, and drawing is most of the cost of planning.
                found = drawing_problems(job) if stale else []
                found += self._claims.claim(files, entry)
                self._inputs.update(job.inputs)
                planned.append(PlannedJob(entry, name, tuple(files), stale))
            except ProblemsError as error:
                found = error.problems
            problems |= dict.fromkeys(Problem(entry.place(where), message) for where, message in found)
        problems |= dict.fromkeys(self._claims.clashes(self._inputs))
        if problems:
            raise ProblemsError(str(manifest.path), problems)
        return planned

    def touches(self, path: Path) -> bool:
        """Whether the planned jobs read or write this file."""
        written = resolved(path) == self._claims.out / KIT_PAGE or self._claims.writer_of(path)
        return bool(written) or (path.exists() and any(map(path.samefile, self._inputs)))

    def resolve(self, entry: JobEntry) -> tuple[Job, list[str]]:
        """The job, with its outputs relative to `out`, and every file that it will write there."""
        defaults, own = entry.settings()
        given = merged(defaults, own)
        names = {key: within_out(key, given[key]) for key in OUTPUT_KEYS if key in given}
        try:
            preset = self._preset(str(given.get("preset", "tap")).replace("\\", "/"), self._folder)
        except InputError as error:
            raise ProblemsError(str(entry), [Problem("preset", str(error))]) from None
        self.notices |= dict.fromkeys(preset.notices)
        preset = replace(preset, notices=())
        base, defaults, own = (
            {key: value for key, value in table.items() if key not in ("preset", *OUTPUT_KEYS)}
            for table in (preset.settings, rooted(defaults, self._folder), rooted(own, self._folder))
        )
        overrides = own | rooted(names, self.manifest.out)
        # An empty cell keeps its slot, so that the others stay put. A built-in preset's words are only samples.
        blanks = {key: "" for key in (*WORD_SLOTS, "photo") if entry.columns_in(key)}
        preset = replace(preset, settings=merged(blanks | base if preset.path else base | blanks, defaults))
        plan = prepare(preset, overrides, _empty_cell_problems(entry, given), read=self._asset, draws=False)
        files = [file.output.path for file in plan.files] + [kit.page for kit in plan.kits]
        if outside := [path for path in files if not resolved(path).is_relative_to(self._claims.out)]:
            raise ProblemsError(
                str(entry), [Problem("output", f"{outside[0]} leads out of {self.manifest.out} by a link")]
            )
        job = replace(plan.job, in_series=bool(blanks)).changed(names)
        return job, [path.relative_to(self.manifest.out).as_posix() for path in files]

    def _read_asset(self, key: str, *paths: Path) -> Asset:
        if paths[0].name in self._pictures:
            workbook, picture = self._pictures[paths[0].name]
            return picture.read(workbook)
        return read_asset(key, *paths)


def _other_libraries(record: Record) -> list[str]:
    """A notice, if a current job was rendered with other versions than those installed."""
    here = library_versions()
    others = [
        f"{name} {version} (here {here[name]})"
        for name, version in record.libraries.items()
        if here.get(name, version) != version
    ]
    notice = f"some outputs were made with {', '.join(others)}; they count as current, but --force may give other bytes"
    return [notice] if others else []


def _empty_cell_problems(entry: JobEntry, given: dict[str, object]) -> list[Problem]:
    """Return a problem for each empty cell that would leave the job without an output or any artwork."""
    needed = ["output", *([] if any(map(given.get, ("text", "logo", "brand"))) else ["text", "logo"])]
    if all(entry.row.cells.values()):
        return []
    empty = (key for key in needed if not all(entry.row.cells[column] for column in entry.columns_in(key)))
    return [Problem(key, "the cell is empty; fill it in or delete the row") for key in empty]
