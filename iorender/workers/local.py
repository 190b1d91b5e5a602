"""Worker processes on this machine. One that dies takes only its own task with it."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from threading import Thread
from typing import Any, Self, TypeVar

from iorender.core.errors import IorenderError
from iorender.core.memory import sweep, tune_memory

Key = TypeVar("Key")
Result = TypeVar("Result")
Tasks = Iterable[tuple[Key, tuple[Any, ...]]]
"""Each a label for the caller, and the arguments of one call."""


class LocalPool:
    """A pool with one ProcessPoolExecutor for each worker, as a lost process breaks its whole executor."""

    def __init__(self, workers: int) -> None:
        self.executors: list[ProcessPoolExecutor | None] = [None] * workers

    def __enter__(self) -> Self:
        self.other_children = set(multiprocessing.active_children())
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if error is not None:
            for worker in set(multiprocessing.active_children()) - self.other_children:
                worker.terminate()
        for executor in filter(None, self.executors):
            executor.shutdown()

    def run(self, work: Callable[..., Result], tasks: Tasks[Key]) -> Iterator[tuple[Key, Future[Result]]]:
        """Yield each task's key and future as it finishes. Tasks are drawn only as workers fall free."""
        waiting, free = iter(tasks), list(range(len(self.executors)))
        running: dict[Future[Result], tuple[Key, int]] = {}
        finished: list[tuple[Key, Future[Result]]] = []
        while True:
            while free and (task := next(waiting, None)):
                index = free.pop()
                running[self._submit(index, work, task[1])] = task[0], index
            yield from finished
            if not running:
                return
            finished = []
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                key, index = running.pop(future)
                free.append(index)
                finished.append((key, _with_plain_error(future)))

    def _submit(self, index: int, work: Callable[..., Result], arguments: tuple[Any, ...]) -> Future[Result]:
        if (executor := self.executors[index]) is not None:
            try:
                return executor.submit(_run_task, work, *arguments)
            except BrokenProcessPool:
                executor.shutdown()
        executor = self.executors[index] = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start_worker)
        return executor.submit(_run_task, work, *arguments)


def _with_plain_error(future: Future[Result]) -> Future[Result]:
    """Return the future, with a plain message in place of BrokenProcessPool."""
    if not isinstance(future.exception(), BrokenProcessPool):
        return future
    failed: Future[Result] = Future()
    failed.set_exception(IorenderError("its worker was killed, perhaps for want of memory; run it again"))
    return failed


def _start_worker() -> None:
    def leave_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)

    # Ctrl-C and a closed terminal are the parent's to handle; it then terminates the workers.
    for ignored in (signal.SIGINT, getattr(signal, "SIGHUP", signal.SIGINT)):
        signal.signal(ignored, signal.SIG_IGN)
    Thread(target=leave_with_parent, daemon=True).start()
    tune_memory()


def _run_task(work: Callable[..., Result], *arguments: object) -> Result:
    """Run the work. If terminated, it may remove its scratch files and stop its ffmpeg before the process ends."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return work(*arguments)
    except KeyboardInterrupt:
        os._exit(1)
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        sweep()
