"""Writing all of a plan's files. None replaces an old one until every one is ready."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Protocol

from iorender.core.progress import Deduplicating, Progress
from iorender.deliver.encode import Result, encode, encode_apart
from iorender.deliver.planned import Plan, PlannedFile
from iorender.deliver.playback import renderer_of
from iorender.deliver.summary import Summary

Staged = Sequence[tuple[PlannedFile, Path]]


class Pool(Protocol):
    """Worker processes that share this machine's disk."""

    def __enter__(self) -> "Pool": ...

    def __exit__(self, *error: Any) -> None: ...

    def run(self, work: Callable[..., Any], tasks: Iterable[tuple[Any, tuple[Any, ...]]]) -> Iterator[Any]: ...


def write(plan: Plan, progress: Progress, pool: Pool | None = None) -> Summary:
    """Write the plan's files and report on them. The command line, the API, batches and the preview all call this."""
    progress = Deduplicating(progress)
    with ExitStack() as pending:
        staged = [(file, pending.enter_context(file.output.format.staging(file.output.path))) for file in plan.files]
        results = _in_parallel(staged, pool, progress) if pool else _in_sequence(staged, progress)
        for kit in plan.kits:
            from iorender.deliver.kit import write_kit_page

            write_kit_page(kit, plan.job.name, {path: result.written for path, result in results.items()}, progress)
    ordered = [results[file.output.path] for file in plan.files]
    return {"outputs": [result.written for result in ordered], "timeline": ordered[0].timeline}


def _in_sequence(staged: Staged, progress: Progress) -> dict[Path, Result]:
    results, renderer = {}, None
    for file, path in staged:
        if renderer is None or renderer.job is not file.job:
            renderer = renderer_of(file.job)
        results[file.output.path] = encode(file, renderer, path, progress)
    return results


def _in_parallel(staged: Staged, pool: Pool, progress: Progress) -> dict[Path, Result]:
    def effort(entry: tuple[PlannedFile, Path]) -> int:
        size = entry[0].job.options.size
        return 0 if entry[0].is_poster else size.width * size.height

    results = {}
    progress.begin(f"{len(staged)} files", len(staged))
    with pool:
        # The largest go first, so that no core is left alone with one at the end.
        tasks = ((file, (file, path)) for file, path in sorted(staged, key=effort, reverse=True))
        for file, outcome in pool.run(encode_apart, tasks):
            results[file.output.path], notices = outcome.result()
            for notice in notices:
                progress.notice(notice)
            progress.advance()
    return results
