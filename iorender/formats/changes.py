"""Frames as the rectangles that changed, for the formats that have full alpha."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from iorender.core.frame import Picture, Pixels, as_uint32, box_of, channels
from iorender.core.geometry import Box

# Browsers stretch anything shorter to 100 ms.
SHORTEST_MILLISECONDS = 11


class Change(NamedTuple):
    box: Box
    now: Pixels
    delay: int
    blends: bool = False
    """Whether clear pixels leave what was there, rather than clear it."""


def held(timed: Iterable[tuple[Picture, int]], shortest: int) -> Iterator[tuple[Picture, int, bool]]:
    """Merge equal frames, and drop any shorter than browsers allow, keeping the length.

    The flag says that the picture is at rest: it is repeated, or it is the last.
    """
    shown: Picture | None = None
    total, repeated = 0, False
    for picture, delay in timed:
        if shown is not None and shown.same_as(picture):
            total, repeated = total + delay, True
            continue
        if shown is not None and total >= shortest:
            yield shown, total, repeated
            total = 0
        shown, total, repeated = picture, total + delay, False
    if shown is not None:
        yield shown, max(total, shortest), True


def changes(timed: Iterable[tuple[Picture, int]], shortest: int, grid: int = 1, rim: int = 0) -> Iterator[Change]:
    """Yield each frame's changed box, grown by `rim` and then to the `grid`. The first is the whole canvas.

    Without a rim, a backdrop is not sent again where it already shows.
    """
    last: Picture | None = None
    waiting: Change | None = None
    for picture, delay, _ in held(timed, shortest):
        canvas = picture.size.box
        if last is None or waiting is None:
            waiting = Change(canvas, picture.full(), delay)
        else:
            area = picture.box.union(last.box) if picture.background == last.background else canvas
            box = box_of(as_uint32(picture.crop(area)) != as_uint32(last.crop(area))).moved(*area[:2])
            if box.empty:
                waiting = waiting._replace(delay=waiting.delay + delay)
            else:
                yield waiting
                box = box.grown(rim).snapped(grid, grid).intersection(canvas)
                waiting = Change(box, picture.crop(box), delay)
                if picture.backdrop is not None and not rim:
                    now, bare = as_uint32(waiting.now), as_uint32(picture.backdrop)[box.within(canvas)]
                    waiting = Change(
                        box, channels(now * ((now != bare) | (now != as_uint32(last.crop(box))))), delay, True
                    )
        last = picture
    if waiting is not None:
        yield waiting
