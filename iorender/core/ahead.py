"""Making the next items on a second core while the last is being used."""

import os
import sys
import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")

# Enough to ride out one slow frame, and few enough that memory stays flat.
AHEAD = 2
# Seconds of work still to do. Two threads cost a little more CPU than one, which a short render would not win back.
WORTH_A_THREAD = 1.2


def cores() -> int:
    """Those that this process may use, where the system says."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ahead(items: Iterable[Item], count: int) -> Generator[Item, None, None]:
    """The same `count` items in order. If the first few are slow, another thread makes the rest.

    An error comes out where its item would have.
    """
    source, start = iter(items), time.thread_time()
    for done, item in enumerate(source, 1):
        yield item
        spent = time.thread_time() - start
        # The very first items are slow whatever follows, so the pace is not trusted at once.
        if spent > WORTH_A_THREAD / 8 and spent / done * (count - done) > WORTH_A_THREAD and _has_spare_core():
            yield from _by_thread(source)
            return


def _has_spare_core() -> bool:
    """A worker process has none, as its pool fills them all."""
    return cores() > 1 and not ((pools := sys.modules.get("multiprocessing")) and pools.parent_process())


def _by_thread(source: Iterator[Item]) -> Iterator[Item]:
    from concurrent.futures import ThreadPoolExecutor

    maker = ThreadPoolExecutor(1)
    try:
        coming = deque(maker.submit(list, islice(source, 1)) for _ in range(AHEAD))
        while made := coming.popleft().result():
            coming.append(maker.submit(list, islice(source, 1)))
            yield made[0]
    finally:
        maker.shutdown(cancel_futures=True)
