"""One job on a worker, here or on another machine."""

import pickle
import tempfile
import time
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from iorender.config.file_keys import OUTPUT_KEYS, rooted
from iorender.config.job import Job
from iorender.core.assets import Asset
from iorender.core.errors import IorenderError
from iorender.core.opencv import explaining_opencv_failure
from iorender.core.progress import Collecting
from iorender.core.version import __version__
from iorender.workers.installation import code_digest, library_versions, package_version


class RenderResult(NamedTuple):
    """What a worker reports of a rendered job."""

    files: list[str]
    """Names within the folder that it was rendered into, the main file first."""
    figures: dict[str, str]
    """A line about each output, by its name. A sequence goes by its first frame's."""
    notices: list[str]
    seconds: float
    libraries: dict[str, str]
    """The versions on the machine that rendered it."""
    contents: Mapping[str, bytes] | None = None
    """The files themselves, from a worker that shares no disk."""


def installed_build() -> str:
    """Return the version and a digest of the code, as the version alone does not tell two commits apart."""
    return f"{__version__} (code {code_digest()[:12]})"


def version_clash(worker: str, package: str, theirs: str | None, ours: str) -> IorenderError:
    found = f"{package} {theirs}" if theirs else f"no {package} that works"
    return IorenderError(f"{worker} has {found}, but this is {ours}; install the same on both, and restart the worker")


def pickled(job: Job) -> bytes:
    """Pickle the job apart from the call, so that a worker checks its version before it tries to read it."""
    assets = {key: _content_of(asset) for key, asset in job.assets.items()}
    return pickle.dumps(replace(job, assets=assets, inputs=()))


def _content_of(asset: Asset) -> Asset:
    return Asset(asset.data, asset.name, fallbacks=tuple(map(_content_of, asset.fallbacks)), pieces=asset.pieces)


@explaining_opencv_failure()
def render_into(folder: Path, pickled_job: bytes) -> RenderResult:
    """Render a pickled job into an empty folder, to which its outputs are relative."""
    from iorender.deliver.page import figures_line
    from iorender.deliver.plan import plan
    from iorender.deliver.write import write

    def relative(message: str) -> str:
        return message.replace(str(folder / "_")[:-1], "")

    started, progress = time.perf_counter(), Collecting()
    job: Job = pickle.loads(pickled_job)
    outputs = job.options.model_dump(mode="json", include=set(OUTPUT_KEYS))
    try:
        planned = plan(job.changed(rooted(outputs, folder)))
        written = write(planned, progress)["outputs"]
    except IorenderError as error:
        raise IorenderError(relative(str(error))) from None
    figures = {}
    for file, entry in zip(planned.files, written, strict=True):
        first, *others = file.output.format.files(file.output.path)
        sequence = f"the first of {len(others) + 1:,} frames · " if others else ""
        figures[first.relative_to(folder).as_posix()] = sequence + figures_line(entry)
    paths = sorted(filter(Path.is_file, folder.rglob("*")), key=lambda path: (str(path) != written[0]["path"], path))
    names = [path.relative_to(folder).as_posix() for path in paths]
    notices = list(map(relative, progress.notices))
    return RenderResult(names, figures, notices, time.perf_counter() - started, library_versions())


def render_remotely(build: str, plugins: Mapping[str, str], pickled_job: bytes) -> RenderResult:
    """Render on a worker that shares no disk, and return the files' bytes with the result."""
    if installed_build() != build:
        raise version_clash("a worker", "iorender", installed_build(), build)
    for package, version in plugins.items():
        if package_version(package) != version:
            raise version_clash("a worker", package, package_version(package), version)
    with tempfile.TemporaryDirectory(prefix="iorender-") as folder:
        result = render_into(Path(folder), pickled_job)
        return result._replace(contents={name: Path(folder, name).read_bytes() for name in result.files})
