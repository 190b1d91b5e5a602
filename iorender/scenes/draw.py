"""The outlines draw themselves, then fill."""

import math
from collections.abc import Sequence

import numpy as np
from pydantic import Field

from iorender.artwork.outlines import outlines_of
from iorender.artwork.regions import Regions
from iorender.config.values import Table
from iorender.core.clock import ease, eased
from iorender.core.cues import Cue
from iorender.core.frame import Floats
from iorender.core.nodes import Group, Node, Path
from iorender.core.paths import lines
from iorender.scenes.figures.order import Stagger, progress_along
from iorender.scenes.figures.scene import FigureScene
from iorender.scenes.figures.wipe import WipeDirection, wipe_mask

DRAIN_SECONDS, TRACE_SECONDS, FILL_SECONDS = 0.5, 1.0, 0.65
# In a loop the old line runs off ahead of the pen, which starts this much later, so that the page is never empty.
# Line art shows until both its sides have gone, so there the pen waits longer.
PEN_LAG, LINE_ART_LAG = 0.38, 0.78
INNER_WAIT = 0.22
# The fill starts this long before the last line ends.
FILL_OVERLAP = 0.2
# In RGB distance, colours closer than this are shading, and get no line between them.
DISTINCT = 44
# Artwork with this many gradients is a painting, in which only quite different colours get one, and a finer.
PAINTED_GRADIENTS, PAINTED_DISTINCT, PAINTED_PEN = 3, 125, 0.65
OUTRO_SPEED = 1.7


class DrawOptions(Table):
    width: float = Field(default=1, ge=0.2, le=5, description="The line's width, against one that suits the artwork.")
    stagger: Stagger = Field(default=1, description="The wait between one outline and the next; 0 is all at once.")
    direction: WipeDirection = Field(default="right", description="The way that the drawing and the fill go.")


class Draw(FigureScene):
    """The lines lie under the artwork, which a wipe uncovers. They are clipped to its ink."""

    Options = DrawOptions
    arrives = True
    options: DrawOptions

    def choreograph(self) -> float:
        whole, options = self.figure.whole, self.options
        regions, pen = Regions(whole, DISTINCT, self.stage.background), 1.0
        if sum(not regions.flat(label) for label in range(1, regions.count + 1)) >= PAINTED_GRADIENTS:
            regions, pen = Regions(whole, PAINTED_DISTINCT, self.stage.background), PAINTED_PEN
        short = min(self.stage.size)
        suited = pen * min(0.24 * regions.stroke, 0.014 * short, 0.03 * whole.extent.min())
        # Line art is drawn in one stroke, rather than down both its sides.
        suited = 1.3 * regions.stroke if regions.stroke < 0.022 * short else suited
        width = options.width * max(2.2, suited)
        self.lag = LINE_ART_LAG if regions.stroke < width else PEN_LAG
        self.outlines = outlines_of(regions, width)
        corners = [outline.corners for outline in self.outlines]
        self.distances = [np.append(0, np.hypot(*np.diff(line, axis=0).T).cumsum()) for line in corners]
        lengths = np.array([distances[-1] for distances in self.distances])
        middles = np.array([(line.min(axis=0) + line.max(axis=0)) / 2 for line in corners])
        longest_wait = 0.4 * options.stagger * min(1, (len(middles) - 1) / 5)
        self.waits = progress_along(middles, options.direction) * longest_wait
        self.waits += INNER_WAIT * min(1, options.stagger) * np.array([outline.inner for outline in self.outlines])
        self.waits -= self.waits.min()
        self.durations = (
            TRACE_SECONDS * (0.65 + 0.35 * lengths / max(lengths.max(), 1e-9)) * (1.25 - 0.5 * min(longest_wait, 0.5))
        )
        self.fill_from = float((self.waits + self.durations).max()) - FILL_OVERLAP
        self.drawing = self.fill_from + FILL_SECONDS
        return {"main": self.lag + self.drawing, "intro": self.drawing, "outro": self.drawing / OUTRO_SPEED}[
            self.stage.phase
        ]

    def key_times(self) -> list[float]:
        """Return the moments of the finished outline, and of that with a tint of the fill."""
        before_end = [(FILL_SECONDS - FILL_OVERLAP) * share for share in (1, 0.6)]
        if self.stage.phase == "outro":
            return [seconds / OUTRO_SPEED for seconds in reversed(before_end)]
        return [self.length - seconds for seconds in before_end]

    def moving(self, time: float) -> Sequence[Node]:
        clock, main = self._clock(time), self.stage.phase == "main"
        # The lines thin away under the fill, or they would harden its soft edges.
        weight = ease((self.drawing - clock) / 0.12) * (ease(time / 0.08) if main else 1)
        drawn, erased = self._reached(clock), self._reached(clock + self.lag) if main else self._reached(math.inf)
        strokes = [
            Path(lines(self._between(index, start, end)), outline.paint, outline.width * weight, f"{name} {index + 1}")
            for index, outline in enumerate(self.outlines)
            for name, start, end in (("old line", erased[index], self.distances[index][-1]), ("line", 0, drawn[index]))
            if (end - start) * weight > outline.width / 4
        ]
        nodes: list[Node] = [Group(strokes, clip=self.figure.node, id="lines")]
        if main and time < DRAIN_SECONDS:
            nodes.append(Group([self.figure.node], clip=self._wipe(time / DRAIN_SECONDS, False), id="old fill"))
        if self.stage.stepped:
            filled = (clock - self.fill_from - FILL_OVERLAP) / (FILL_SECONDS - FILL_OVERLAP)
            nodes.append(Group([self.figure.node], opacity=max(0, filled), id="fill"))
        elif clock > self.fill_from:
            wipe = self._wipe((clock - self.fill_from) / FILL_SECONDS, True)
            nodes.append(Group([self.figure.node], clip=wipe, id="fill"))
        return nodes

    def points(self, time: float) -> Floats:
        """Where each pen is."""
        return np.array(
            [self._between(index, 0, end)[-1] for index, end in enumerate(self._reached(self._clock(time)))]
        )

    def sounds(self) -> list[Cue]:
        if self.stage.phase == "outro":
            return [Cue(0, "whoosh", 0.6)]
        start = self.length - self.drawing
        scratches = [
            Cue(start + time, "scratch", 0.8, index % 3)
            for index, time in enumerate(np.arange(0, self.fill_from, 0.19).tolist())
        ]
        return [*scratches, Cue(start + self.fill_from + FILL_SECONDS / 2, "chime", 0.7)]

    def _clock(self, time: float) -> float:
        """Seconds since the first pen started. An outro is the drawing in reverse."""
        return self.drawing - time * OUTRO_SPEED if self.stage.phase == "outro" else time - (self.length - self.drawing)

    def _reached(self, clock: float) -> list[float]:
        """How far along its outline each pen is."""
        shares = eased((clock - self.waits) / self.durations).tolist()
        return [share * float(distances[-1]) for share, distances in zip(shares, self.distances, strict=True)]

    def _between(self, index: int, start: float, end: float) -> Floats:
        """The corners of a stretch of one outline."""
        distances = self.distances[index]
        stops = [start, *distances[(distances > start) & (distances < end)], end]
        return np.stack([np.interp(stops, distances, axis) for axis in self.outlines[index].corners.T], axis=1)

    def _wipe(self, progress: float, fills: bool) -> Path:
        return wipe_mask(self.figure.whole, self.options.direction, self.stage.background, progress, fills)
