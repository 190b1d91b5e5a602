"""Whole renders for the page. They run in other processes, so that playback stays smooth.

A render and the server talk through files in its scratch folder, which works on every system.
"""

import asyncio
import io
import json
import os
import pickle
import stat
import tempfile
import time
import zipfile
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from iorender.config.job import Job
from iorender.core.errors import IorenderError
from iorender.core.progress import Collecting
from iorender.deliver.calming import calmed
from iorender.deliver.plan import plan
from iorender.deliver.planned import PlannedFile
from iorender.deliver.playback import playback_of
from iorender.deliver.summary import Written
from iorender.deliver.unused import unused_settings
from iorender.deliver.write import write
from iorender.workers.local import LocalPool

CANCEL, PROGRESS, OUTPUT = "cancel", "progress.json", "output"
POLL_SECONDS = 0.1
NICENESS = 5

Watcher = Callable[[dict[str, Any] | None], Awaitable[bool]]
"""Is given any progress, and says whether the result is still wanted."""


class Download(NamedTuple):
    data: bytes
    written: Written | None = None
    """The report on the first file."""
    notices: tuple[str, ...] = ()


class RenderQueue:
    """One worker, and the renders that wait for it."""

    def __init__(self, pool: LocalPool, low_priority: bool) -> None:
        self.pool, self.low_priority = pool, low_priority
        self._free = asyncio.Lock()

    async def run(self, watcher: Watcher, work: Callable[..., Download], *arguments: object) -> Download:
        """Return what `work` gives in the worker, called with a scratch folder and then the arguments."""
        async with self._free:
            if not await watcher(None):
                raise IorenderError("cancelled")
            with tempfile.TemporaryDirectory(prefix="iorender-", ignore_cleanup_errors=True) as name:
                folder = Path(name)
                rendering = asyncio.create_task(asyncio.to_thread(self._run, work, folder, *arguments))
                try:
                    while (await asyncio.wait([rendering], timeout=POLL_SECONDS))[1]:
                        if not await watcher(_progress_in(folder)):
                            (folder / CANCEL).touch()
                    return rendering.result()
                finally:
                    rendering.cancel()

    def _run(self, *call: object) -> Download:
        [(_, future)] = self.pool.run(_call, [(None, (self.low_priority, *call))])
        return future.result()


def _progress_in(folder: Path) -> dict[str, Any] | None:
    # It may not be there yet, or be half written.
    with suppress(OSError, ValueError):
        return dict(json.loads((folder / PROGRESS).read_bytes()))
    return None


def _call(low_priority: bool, work: Callable[..., Download], *arguments: object) -> Download:
    if low_priority:
        _lower_priority()
    return work(*arguments)


@cache
def _lower_priority() -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS)


class _Reporting(Collecting):
    """Tells the server how far a plan has come, and stops when the server says so."""

    def __init__(self, folder: Path, paths: list[Path]) -> None:
        super().__init__()
        self.folder, self.paths = folder, list(map(str, paths))
        self.file, self.done, self.steps, self.share, self.reported = 0, 0, 1, 0.0, 0.0

    def begin(self, label: str, steps: int) -> None:
        self.file = self.paths.index(label) if label in self.paths else self.file
        self.done, self.steps = 0, max(1, steps)

    def advance(self) -> None:
        self.done += 1
        if (self.folder / CANCEL).exists():
            raise IorenderError("cancelled")
        if time.monotonic() - self.reported > POLL_SECONDS:
            # A budget makes a file again and again, but the bar never goes back.
            self.share = max(self.share, (self.file + self.done / self.steps) / len(self.paths))
            progress = {"file": Path(self.paths[self.file]).name, "share": self.share}
            (self.folder / PROGRESS).write_text(json.dumps(progress))
            self.reported = time.monotonic()


def render(folder: Path, packed_job: bytes, only: str | None = None) -> Download:
    """The very bytes that the command line writes, zipped if they are a folder. `only` picks one target of a kit."""
    job: Job = pickle.loads(packed_job)
    [name], inside = job.options.output, f"{folder / OUTPUT}{os.sep}"
    try:
        planned = plan(job.changed({"output": inside + name}))
        if only:
            files = [file for file in planned.files if file.target and file.target.name == only]
            planned = replace(planned, files=files, kits=[])
        progress = _Reporting(folder, [file.output.path for file in planned.files])
        summary = write(planned, progress)
        first = summary["outputs"][0]
        progress.notices += [] if only else unused_settings(planned, summary)
    except IorenderError as error:
        raise IorenderError(str(error).replace(inside, "")) from None
    data = _zipped(Path(inside + name)) if name.endswith("/") and not only else Path(first["path"]).read_bytes()
    notices = tuple(notice.replace(inside, "") for notice in progress.notices)
    return Download(data, {**first, "path": Path(first["path"]).name}, notices)


def judge_motion(folder: Path, packed_file: bytes) -> Download:
    """The share of its motion that a file keeps once it is calmed, as text."""
    file: PlannedFile = pickle.loads(packed_file)
    return Download(str(calmed(file, playback_of(file)).renderer.job.motion).encode())


def _zipped(folder: Path) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for file in sorted(folder.iterdir()):
            entry = zipfile.ZipInfo(file.name)
            entry.external_attr = (stat.S_IFREG | 0o644) << 16
            zipped.writestr(entry, file.read_bytes())
    return archive.getvalue()
