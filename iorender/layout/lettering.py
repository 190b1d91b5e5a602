"""Words as nodes, line by line, so that they can arrive and play."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from iorender.artwork.text.clusters import Cluster, draw_clusters
from iorender.core.geometry import Box, Size
from iorender.core.nodes import IDENTITY, Group, Image, Node, Transform
from iorender.layout.inks import Inks
from iorender.layout.plates import plate_nodes
from iorender.layout.slots import CAPITAL, DESCENT
from iorender.layout.words import Words

if TYPE_CHECKING:
    from iorender.artwork.figure import Figure


class Line(NamedTuple):
    label: Sequence[Node]
    letters: Node
    box: Box
    """The box round its letters and its label, before it is tilted."""
    tilt: Transform
    edges: Sequence[float]
    """Where each of its letters ends, in reading order."""

    @property
    def node(self) -> Node:
        return Group([*self.label, self.letters], self.tilt)


@dataclass(frozen=True, eq=False)
class Lettering:
    words: Words
    inks: Inks
    canvas: Size

    @cached_property
    def lines(self) -> list[Line]:
        """Its lines of nodes. A button is one line, however its label breaks."""
        if self.words.shape:
            return [self._line(self.words.clusters, 0)]
        rows = groupby(self.words.clusters, lambda cluster: cluster.line)
        return [self._line(list(clusters), turn) for turn, (_, clusters) in enumerate(rows)]

    @cached_property
    def node(self) -> Node:
        return Group([line.node for line in self.lines], id=self.words.name)

    @property
    def plays(self) -> bool:
        """Whether the scene should move some of it. Letters cannot leave their labels."""
        style = self.words.slot.style
        has_part = self.words.name == "number" or any(cluster.emphasised for cluster in self.words.clusters)
        return has_part and getattr(style, "plays", False) and not (self.inks.fill or (style and style.rotate))

    def figure(self, clusters: Sequence[Cluster]) -> "Figure":
        """Return some of its letters, a word to a piece, which any scene can move."""
        from iorender.artwork.figure import Figure, zoom_for

        zoom = zoom_for(np.array(self.words.box.size, np.float64))
        runs = self.words.wording.moving_runs(clusters, by_word=True)
        draw: Callable[[Sequence[Cluster]], Image] = partial(self.drawn, zoom=zoom)
        return Figure(draw(clusters), zoom, lambda: [draw(clusters[run]) for run in runs], self.inks[:2], chosen=True)

    def drawn(self, clusters: Sequence[Cluster], zoom: int = 1) -> Image:
        colours = [self.inks.emphasis if cluster.emphasised else self.inks.letters for cluster in clusters]
        large = Size(self.canvas.width * zoom, self.canvas.height * zoom)
        return draw_clusters(clusters, colours, self.words.em * zoom, self.words.origin * zoom, large)

    def _line(self, clusters: Sequence[Cluster], turn: int) -> Line:
        words, inks, slot = self.words, self.inks, self.words.slot
        boxes = np.array([cluster.box for cluster in clusters]) * words.em + np.tile(words.origin, 2)
        box, label = Box.around(*boxes[:, :2].min(axis=0), *boxes[:, 2:].max(axis=0)), list[Node]()
        if inks.fill or (inks.border and slot.border):
            baseline, (across, down) = words.baseline_of(clusters[0].line), np.array(slot.padding) * words.em / 2
            top, bottom = baseline - CAPITAL * words.em - down, baseline + DESCENT * words.em + down
            plate = words.shape or Box.around(
                box.left - across, min(top, box.top), box.right + across, max(bottom, box.bottom)
            )
            is_set_apart = inks.emphasis_fill and any(cluster.emphasised for cluster in clusters)
            label = plate_nodes(
                replace(slot, box=plate), inks.emphasis_fill if is_set_apart else inks.fill, inks.border
            )
            box = plate.union(plate.moved(slot.shadow, slot.shadow))
        edges = boxes[::-1, 0] if words.wording.right_to_left else boxes[:, 2]
        if not (degrees := slot.style.rotate if slot.style else 0):
            return Line(label, self.drawn(clusters), box, IDENTITY, edges.tolist())
        # Lines lean each way in turn, and a long one less, so that its ends keep clear of the next.
        radians = math.radians(degrees) * (-1) ** turn * min(1, 4 * box.height / box.width)
        tilt = Transform.rotate(radians).about(*box.centre)
        # Drawn large, so as to stay crisp once turned.
        return Line(label, Group([self.drawn(clusters, 2)], Transform.scale(0.5)), box, tilt, edges.tolist())
