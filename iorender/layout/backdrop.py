"""A gradient or a picture behind everything, painted once."""

from functools import lru_cache

import numpy as np

from iorender.config.gradient import CssGradient
from iorender.config.job import Job
from iorender.core.assets import Asset
from iorender.core.colour import WHITE, Colour
from iorender.core.frame import Frame, Pixels, as_uint32, difference
from iorender.core.geometry import Box, Size
from iorender.core.palette import unpack

SAMPLES_A_SIDE = 12
# A background is judged at this size, so that the files of a kit agree.
ANY_CANVAS = Size(240, 240)
# A picture is busy when this share of its pixels differ from their neighbours by more than these levels.
BUSY_SHARE, BUSY_STEP = 0.15, 5


class Backdrop:
    def __init__(self, pixels: Pixels, gradient: CssGradient | None = None) -> None:
        self.pixels = pixels
        """The whole canvas, opaque."""
        self.gradient = gradient
        """What it shows, if that is a gradient and nothing else."""
        self.canvas = Box(0, 0, pixels.shape[1], pixels.shape[0])

    @property
    def is_busy(self) -> bool:
        steps = difference(self.pixels[1:, 1:], self.pixels[:-1, :-1])
        return self.gradient is None and bool((steps > BUSY_STEP).mean() > BUSY_SHARE)

    def colours_behind(self, box: Box) -> tuple[Colour, ...]:
        """The colours on an even grid over the box, from darkest to lightest. Each stands for an equal area."""
        shown = box.intersection(self.canvas)
        area = as_uint32(self.pixels)[(self.canvas if shown.empty else shown).within(self.canvas)]
        rows, columns = (np.linspace(0, side - 1, SAMPLES_A_SIDE).round().astype(np.intp) for side in area.shape)
        return tuple(sorted(unpack(area[np.ix_(rows, columns)].ravel()), key=lambda colour: colour.luminance))


def backdrop_of(job: Job, size: Size | None = None) -> Backdrop | None:
    """Return the job's gradient or picture, or None where the background is one colour."""
    background, size = job.options.background, size or job.options.size
    if isinstance(background, CssGradient):
        return painted(background, None, size)
    return painted(job.assets["background"], job.assets.get("font"), size) if isinstance(background, str) else None


@lru_cache(maxsize=4)
def painted(source: CssGradient | Asset, font: Asset | None, size: Size) -> Backdrop:
    if isinstance(source, CssGradient):
        from iorender.layout.gradient import paint_gradient

        return Backdrop(paint_gradient(source, size), source)
    from iorender.artwork.cover import covering

    return Backdrop(Frame(size, (0, 0), covering(source, font, size).pixels).on(WHITE).patch)
