"""Where a doodle's ground and sky lie, and what room they leave beside the artwork."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from iorender.core.colour import Colour
from iorender.core.frame import Floats
from iorender.core.geometry import Box, Size
from iorender.core.nodes import Gradient, Path
from iorender.core.oklab import from_oklab, to_oklab
from iorender.core.paths import ellipse, lines, rectangle, spline
from iorender.scenes.props.festive import under_words


@dataclass(frozen=True, eq=False)
class Land:
    size: Size
    canvas: Box
    low: Floats
    high: Floats
    """The artwork's top left and bottom right."""
    page: Colour
    fills: bool
    """Whether scenery fills the canvas. If not, it is an island within the box."""
    is_own_page: bool
    """Whether the scene chose the page's colour, and so may paint a sky over it."""

    @property
    def unit(self) -> float:
        """The length that scenery is measured in: about 720 on a canvas of 960×540."""
        return min(self.size.mean_side, 2.2 * self.size.height, 1.25 * self.size.width)

    @property
    def horizon(self) -> float:
        """The top of the ground, which is always below the artwork."""
        under = self.size.height - self.high[1]
        return float(self.high[1] + (0.22 + 0.3 * min(1, under / self.unit / 0.45)) * under)

    @property
    def has_caption(self) -> bool:
        return self.canvas.bottom > self.size.height

    def tone(self, lighter: float, chroma: float = 1) -> Colour:
        """Return the page's colour with its OKLab lightness raised by so much, and its chroma multiplied."""
        lightness, hue = to_oklab(self.page)
        return from_oklab(min(1, max(0, lightness + lighter)), hue * chroma)

    def under_caption(self, colour: Colour) -> Colour:
        """Return the colour, changed as little as lets a caption be read on it."""
        if not self.has_caption:
            return colour
        return under_words(colour if colour.dark == self.page.dark else self.page, self.page)

    def sky(self, top: Colour, bottom: Colour) -> list[Path]:
        """Return a gradient that is the page's colour behind the artwork; nothing on a page that the user chose."""
        fill = Gradient((0, 0), (0, self.horizon), (top, self.page, bottom), offsets=(0, 0.66, 1))
        return [Path(rectangle(*self.canvas), fill)] if self.is_own_page else []

    def hill(self, top: float, swell: float, phase: float, fill: Colour) -> Path:
        """Return rolling ground across the canvas, whose crests reach `top` and whose hollows lie `swell` lower."""
        width = self.size.width
        across = np.linspace(-2, width + 2, 4 + round(5 * width / self.unit))
        crest = spline(np.stack([across, top + swell * (1 + np.sin(across / self.unit * 5.2 + phase)) / 2], 1), False)
        foot = lines([crest[-1], (width + 2, self.canvas.bottom + 2), (-2, self.canvas.bottom + 2), crest[0]])
        return Path(np.concatenate([crest, foot[1:]]), fill)

    @property
    def island(self) -> tuple[Floats, Floats]:
        """The centre and radii of an oval of ground under the artwork."""
        (width, height), under = self.size, self.size.height - self.high[1]
        depth = min(0.04 * self.unit, 0.3 * under)
        reach = min(0.47 * width, (self.high[0] - self.low[0]) / 2 + 0.24 * self.unit)
        centre = width / 2, min(self.high[1] + depth + 0.06 * self.unit, height - depth - 0.12 * under)
        return np.array(centre), np.array([reach, depth])

    def stand(self, prop: Sequence[Path], foot: ArrayLike, height: float, turn: float = 0) -> list[Path]:
        """Return a prop of height 1 with its origin at the foot, shrunk to keep clear of the artwork and box."""
        x, y = np.asarray(foot, np.float64)
        half = max(float(np.abs(path.chain[:, 0]).max()) for path in prop)
        margin = 0.012 * self.unit
        beside = (max(self.low[0] - x, x - self.high[0]) - margin) / half
        fitted = min(height, max(beside, y - self.high[1] - margin))
        if not self.fills:
            fitted = min(fitted, (min(x, self.size.width - x) - margin) / half, y - margin)
        return [path.placed(fitted, (x, y), turn) for path in prop] if fitted > 0.35 * height else []

    def orb(self, radius: float) -> tuple[Floats, float]:
        """Return the centre and radius of a sun or moon in the top right corner, clear of the artwork."""
        width = self.size.width
        fitted = min(radius, max(self.low[1], width - self.high[0]) / 2.7, self.horizon / 3)
        return np.array(
            [width - min(2.1 * radius, max(1.5 * fitted, (width - self.high[0]) / 2)), 1.5 * fitted]
        ), fitted

    def halo(self, centre: ArrayLike, radius: float, light: Colour) -> list[Path]:
        return [Path(ellipse(centre, radius * ring), light.faded(0.09)) for ring in (2.3, 1.75, 1.32)]
