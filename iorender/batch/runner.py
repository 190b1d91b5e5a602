"""Rendering a plan's stale jobs, keeping their files and records, and saying how each fared."""

import json
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

from iorender.batch.planning import PlannedJob, Planner
from iorender.batch.records import Origin, Record, Records, digest_of, origin_of
from iorender.core.ahead import cores
from iorender.core.errors import IorenderError
from iorender.core.files import replacing, resolved, scratch_name
from iorender.core.progress import Progress
from iorender.deliver.page import may_replace
from iorender.deliver.planned import KIT_PAGE
from iorender.formats.output import output_named
from iorender.formats.sequence import is_frame_of
from iorender.workers.task import RenderResult, installed_build, pickled, render_into, render_remotely

# How many of the jobs that share a notice it names.
MOST_NAMED = 3


@dataclass(frozen=True, slots=True)
class Outcome:
    """A line of the report. For a job with several files, the figures are its main one's."""

    output: str
    status: Literal["rendered", "cached", "stale", "failed"]
    bytes: int | None = None
    sha256: str | None = None
    seconds: float = 0
    error: str | None = None


def outcome_from_record(planned: PlannedJob, records: Records) -> Outcome:
    """A job's outcome if it is not rendered now."""
    record = None if planned.stale else records.read(planned.name)
    if record is None:
        return Outcome(planned.name, "stale", error=planned.stale)
    main = next(iter(record.files.values()))
    return Outcome(planned.name, "cached", main.bytes, main.sha256)


def render_all(
    planner: Planner, todo: Sequence[PlannedJob], workers: int | None, scheduler: str | None, progress: Progress
) -> Iterator[Outcome]:
    """Render jobs, and yield outcomes as they finish. Each is stored at once, so an interrupted run resumes."""
    if not todo:
        return
    from iorender.workers.dask import DaskPool
    from iorender.workers.local import LocalPool

    out = planner.manifest.out
    # On the same disk as the outputs, so that finished files only have to be renamed.
    scratch = out / scratch_name()

    def tasks() -> Iterator[tuple[tuple[str, Origin, Path], tuple[object, ...]]]:
        for number, planned in enumerate(todo):
            job, _ = planner.resolve(planned.entry)
            origin, folder = origin_of(job), scratch / str(number)
            arguments = (installed_build(), origin.plugins) if scheduler else (folder,)
            yield (planned.name, origin, folder), (*arguments, pickled(job))

    names_by_notice: dict[str, list[str]] = {}
    progress.begin(f"{len(todo):,} of the jobs in {planner.manifest.path}", len(todo))
    with ExitStack() as stack:
        stack.callback(shutil.rmtree, scratch, ignore_errors=True)
        stack.callback(_give_notices, names_by_notice, progress)
        pool = DaskPool(scheduler) if scheduler else LocalPool(min(workers or cores(), len(todo)))
        stack.enter_context(pool)
        for (name, origin, folder), future in pool.run(render_remotely if scheduler else render_into, tasks()):
            try:
                result = future.result()
                for notice in result.notices:
                    names_by_notice.setdefault(notice, []).append(name)
                outcome = _store(name, origin, result, folder, planner.records, progress)
            except Exception as error:  # whatever went wrong, it is this job's alone
                reason = str(error) if isinstance(error, IorenderError) else f"{type(error).__name__}: {error}"
                outcome = Outcome(name, "failed", error=reason)
            shutil.rmtree(folder, ignore_errors=True)
            progress.advance()
            yield outcome


def _give_notices(names_by_notice: Mapping[str, Sequence[str]], progress: Progress) -> None:
    """Give each notice once, with the names of the jobs that had it."""
    for notice, names in names_by_notice.items():
        named, others = sorted(names)[:MOST_NAMED], len(names) - MOST_NAMED
        jobs = ", ".join(named) + f" and {others:,} more" * (others > 0)
        progress.notice(notice if jobs in notice else f"{jobs}: {notice}")


def _store(
    name: str, origin: Origin, result: RenderResult, folder: Path, records: Records, progress: Progress
) -> Outcome:
    """Move a job's files into `out`, and record them."""
    files = {}
    for file in result.files:
        path = records.out / file
        if not resolved(path).is_relative_to(resolved(records.out)):
            raise IorenderError(f"{file} would land outside {records.out}, so it was not written")
        if path.name != KIT_PAGE or may_replace(path, progress):
            with replacing(path) as scratch:
                if result.contents:
                    scratch.write_bytes(result.contents[file])
                else:
                    shutil.move(folder / file, scratch)
                files[file] = digest_of(scratch)
    # A sequence that got shorter leaves frames behind. Only those still exactly as we wrote them go.
    if before := records.read(name):
        for file, was in before.files.items():
            if file not in files and _is_frame_of(name, records.out, file) and records.holds(file, was):
                (records.out / file).unlink()
    records.write(name, Record(**dict(origin), libraries=result.libraries, files=files, figures=result.figures))
    main = next(iter(files.values()))
    return Outcome(name, "rendered", main.bytes, main.sha256, round(result.seconds, 3))


def _is_frame_of(name: str, out: Path, file: str) -> bool:
    try:
        output = output_named(name)
    except ValueError:
        return False
    inside = resolved(out / file).is_relative_to(resolved(out))
    return not output.format.one_file and is_frame_of(output.path, Path(file)) and inside


def write_report(path: Path, outcomes: Sequence[Outcome]) -> None:
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
        file.write('{"jobs": [')
        file.writelines(("," if index else "") + "\n  " + json.dumps(asdict(job)) for index, job in enumerate(outcomes))
        file.write("\n]}\n")
