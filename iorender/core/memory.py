"""When garbage is collected. Only the processes that are ours alone, the command and its workers, are tuned."""

import gc
from functools import cache

from iorender.core.geometry import Size

# A collection waits for pages of this many pixels in all, or at most for this many pages.
PIXELS_A_SWEEP, MOST_PAGES_A_SWEEP = 2_000_000, 16


def tune_memory() -> None:
    # Start-up makes a great many objects that stay. Sweeping them is a tenth of a short render.
    gc.set_threshold(200_000)
    # Allocators that have seen a large block freed keep smaller ones, rather than fault in new pages for each frame.
    bytes(30_000_000)


def sweep() -> None:
    """Free the pictures that a finished job's cycles still hold, so that the next job uses the same memory."""
    gc.collect()
    _freeze_start_up_objects()


class PageSweeper:
    """Frees pages that were let go. A compositor's parts refer to one another, so only the collector frees its pixels.

    A collection takes as long whatever it frees, so small pages wait for one together.
    """

    def __init__(self, size: Size) -> None:
        self._every = min(MOST_PAGES_A_SWEEP, max(1, PIXELS_A_SWEEP // (size.width * size.height)))
        self._count = 0

    def let_go(self) -> None:
        self._count += 1
        if self._count % self._every == 0:
            gc.collect()


@cache
def _freeze_start_up_objects() -> None:
    """Keep what start-up made out of later collections. Only once, as whatever is frozen is never freed."""
    gc.freeze()
