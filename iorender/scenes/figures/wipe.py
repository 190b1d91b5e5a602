"""The mask of a wipe."""

import math
from typing import Annotated, Literal

import numpy as np

from iorender.artwork.figure import Piece
from iorender.config.values import AnyCase
from iorender.core.clock import ease
from iorender.core.colour import WHITE, Colour
from iorender.core.nodes import Gradient, Path
from iorender.core.paths import bar
from iorender.scenes.figures.order import HEADINGS

WipeDirection = Annotated[Literal["right", "left", "down", "up"], AnyCase]


def wipe_mask(whole: Piece, direction: str, background: Colour, progress: float, reveals: bool) -> Path:
    """Return all that is behind an edge that crosses the artwork if it `reveals`, or else all that is ahead of it."""
    heading = np.array(HEADINGS[direction]) / math.hypot(*HEADINGS[direction])
    span = float((np.abs(heading) * (whole.extent + 4)).sum())
    # A clear GIF cannot fade, so there the edge is hard.
    soft = 0.4 * span if background.alpha == 255 else 0
    edge = whole.centre + heading * (span + soft) * ((progress + ease(progress)) / 2 - 0.5)
    back = -heading if reveals else heading
    start, breadth = edge - back * soft / 2, float((np.abs(heading[::-1]) * (whole.extent + 4)).sum())
    ramp = Gradient(start, start + back * soft, [WHITE.faded(opacity) for opacity in (0, 0.15, 0.5, 0.85, 1)])
    return Path(bar(start, start + back * (span + soft), breadth), ramp if soft else WHITE, id="wipe")
