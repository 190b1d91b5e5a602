"""Standing the artwork, or the I/O logo if there is none, in a scene's box."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from iorender.artwork.figure import Figure, zoom_for
from iorender.core.colour import Colour
from iorender.core.frame import Floats
from iorender.core.geometry import Size
from iorender.core.images import painted, stacked
from iorender.layout.fill import FILL
from iorender.scenes.scene import Stage
from iorender.scenes.tap import io_logo

# In pixels. A pass's cells spread a little past what they show.
LEAST_MARGIN = 5
Reach = Callable[[Floats], Floats]
"""From the artwork's width and height to how far its motion goes past its left, top, right and bottom."""


def place_figure(
    stage: Stage,
    reach: Reach = lambda _: np.zeros(4),
    scale: float = 1,
    middle: Callable[[Floats], ArrayLike] | None = None,
) -> Figure:
    """Return the artwork placed in the box, as large as leaves room for its reach, times `scale`.

    It leaves the middle of the box only to make that room, or for the place that `middle` gives for its size in pixels.
    """
    size, room = np.array(stage.size), stage.room
    if stage.artwork:
        lockup = stage.artwork.arrange(room[0] / room[1])
        extent = lockup.extent
    else:
        paths = io_logo.resting_paths(stage.colours, stage.background)
        points = np.concatenate([path.chain for path in paths])
        extent = np.ptp(points, axis=0)
    before, after = reach(extent).reshape(2, 2)
    low, high = limits_of(stage)
    usable = (high - low - 2).clip(1)
    scale *= float(min(*(room / extent), *(usable / (extent + before + after))))
    margin = (size - usable) / 2
    centre = np.asarray(middle(extent * scale)) if middle else size / 2
    corner = np.maximum(centre - extent * scale / 2, margin + before * scale)
    # On whole pixels, so that a logo's straight edges are as crisp as in its file.
    corner = np.rint(np.minimum(corner, size - margin - (extent + after) * scale))
    if stage.artwork:
        return stage.artwork.figure(lockup, scale, stage.size, corner)

    zoom = zoom_for(extent * scale)
    large, offset = Size(*(size * zoom).tolist()), (corner - points.min(axis=0) * scale) * zoom
    pieces = [painted([path.placed(scale * zoom, offset)], large) for path in paths]
    flat = [path.fill for path in paths if isinstance(path.fill, Colour)]
    return Figure(stacked(pieces), zoom, lambda: pieces, flat)


def limits_of(stage: Stage) -> tuple[Floats, Floats]:
    """Return the top left and bottom right of the area that a scene may cover."""
    size = np.array(stage.size)
    margin = np.minimum(np.maximum(size * (1 - FILL) / 2, LEAST_MARGIN), size / 4)
    return margin, size - margin


def colours_in_use(stage: Stage) -> Sequence[Colour]:
    return stage.artwork.text_colours if stage.artwork else stage.colours or io_logo.COLOURS
