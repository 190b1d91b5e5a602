"""The files that a job will write."""

from dataclasses import dataclass, field
from pathlib import Path

from iorender.config.job import Job
from iorender.deliver.targets import Target
from iorender.formats.output import Output

KIT_PAGE = "index.html"


@dataclass(frozen=True)
class PlannedFile:
    job: Job
    """The job, as adapted to any target."""
    output: Output
    target: Target | None = None
    fixed: frozenset[str] = frozenset()
    """The settings that a size budget may not change."""
    notices: tuple[str, ...] = ()
    is_poster: bool = False


@dataclass(frozen=True)
class Kit:
    """A folder with a file and a poster for each target, and a page that shows them."""

    page: Path
    pairs: list[tuple[PlannedFile, PlannedFile]] = field(default_factory=list)


@dataclass(frozen=True)
class Plan:
    job: Job
    files: list[PlannedFile]
    """All but the kits' pages."""
    kits: list[Kit]
