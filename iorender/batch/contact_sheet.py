"""The page that shows every file of a batch."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from iorender.batch.planning import PlannedJob, Planner
from iorender.batch.records import Record
from iorender.batch.runner import Outcome
from iorender.core.progress import Progress
from iorender.deliver.page import card, embedded, failure_card, write_sheet
from iorender.deliver.planned import KIT_PAGE
from iorender.formats.output import NUMBER_IN_NAME


def write_contact_sheet(
    planner: Planner, planned: Sequence[PlannedJob], outcomes: Mapping[str, Outcome], sharded: bool, progress: Progress
) -> None:
    """Write the page. Every shard writes the same one, of all jobs and without figures, so that copying merges them."""

    def cards() -> Iterator[str]:
        for job in planned:
            if job.name in outcomes and (error := outcomes[job.name].error):
                yield failure_card(job.name, error)
                continue
            for name, figures in _files(job, None if sharded else planner.records.read(job.name)).items():
                yield card(PurePosixPath(name), embedded(PurePosixPath(name)), [figures])

    write_sheet(planner.manifest.out / KIT_PAGE, planner.manifest.path.stem, cards(), progress)


def _files(job: PlannedJob, record: Record | None) -> dict[str, str]:
    """Each file's name and figures. Without a record, a sequence has no known frame, and its folder stands for it."""
    if record is None:
        paths = map(PurePosixPath, job.files)
        return {
            str(path.parent if path.suffix == ".png" and NUMBER_IN_NAME.search(path.name) else path): ""
            for path in paths
        }
    figures = record.figures if isinstance(record.figures, dict) else {next(iter(record.files)): record.figures}
    return figures | {name: "the kit's own page" for name in record.files if PurePosixPath(name).name == KIT_PAGE}
