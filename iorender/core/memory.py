"""Memory settings for the processes that are ours alone: the command and its workers."""

import gc
from functools import cache


def tune_memory() -> None:
    # Start-up makes a great many objects that stay. Sweeping them is a tenth of a short render.
    gc.set_threshold(200_000)
    # Allocators that have seen a large block freed keep smaller ones, rather than fault in new pages for each frame.
    bytes(30_000_000)


def sweep() -> None:
    """Free the pictures that a finished job's cycles still hold, so that the next job uses the same memory."""
    gc.collect()
    _freeze_start_up_objects()


@cache
def _freeze_start_up_objects() -> None:
    """Keep what start-up made out of later collections. Only once, as whatever is frozen is never freed."""
    gc.freeze()
