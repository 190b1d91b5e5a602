"""A Dask cluster, used as the local pool is."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from itertools import islice
from typing import Any, Self

from iorender.core.errors import InputError, IorenderError
from iorender.workers.local import Key, Result, Tasks
from iorender.workers.task import installed_build, version_clash

CONNECT_SECONDS = 10
# How long to go on with no worker at all, in case one is on its way.
PATIENCE_SECONDS = 60
POLL_SECONDS = 2


class DaskPool:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError("--scheduler needs Dask; install iorender with its extra: pip install '.[dask]'") from None
        self.dask: Any = distributed
        self.address = address

    def __enter__(self) -> Self:
        try:
            self.client = self.dask.Client(self.address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise IorenderError(f"cannot reach a Dask scheduler at {self.address} ({error}); is it running?") from None
        try:
            for worker, build in self.client.run(installed_build, on_error="return").items():
                # A worker that is just dying is no concern; one that cannot import us is.
                if build != installed_build() and not isinstance(build, OSError):
                    theirs = build if isinstance(build, str) else None
                    raise version_clash(f"the worker at {worker}", "iorender", theirs, installed_build())
        except BaseException:
            self.client.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.client.close()

    def _threads(self) -> int:
        with suppress(OSError, RuntimeError):
            if self.client.status == "running":
                return int(sum(self.client.nthreads().values()))
        raise IorenderError(f"lost the scheduler at {self.address}; run again to take up the rest")

    def run(self, work: Callable[..., Result], tasks: Tasks[Key]) -> Iterator[tuple[Key, Any]]:
        """Yield each task's key and future as it finishes. Dask itself reruns a task whose worker died."""
        waiting, had_workers_at = iter(tasks), time.monotonic()
        running: dict[Any, Key] = {}
        while True:
            if threads := self._threads():
                had_workers_at = time.monotonic()
            elif time.monotonic() - had_workers_at > PATIENCE_SECONDS:
                raise IorenderError(f"{self.address} has no workers; start one with: dask worker {self.address}")
            # Enough to keep every thread fed, and few enough that their assets need not all be held.
            for key, arguments in islice(waiting, max(0, 2 * threads + 1 - len(running))):
                running[self.client.submit(work, *arguments, pure=False)] = key
            if not running:
                return
            with self.client.as_current(), suppress(TimeoutError, CancelledError):
                self.dask.wait(list(running), POLL_SECONDS, return_when="FIRST_COMPLETED")
            for future in [future for future in running if future.done()]:
                yield running.pop(future), future
