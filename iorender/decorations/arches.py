"""Arches of colour, one within another. A bead travels over the outermost."""

import math

from iorender.core.clock import ease
from iorender.core.colour import Colour
from iorender.core.nodes import Group, Node, Path, Transform
from iorender.core.paths import ellipse, rounded_box
from iorender.decorations.decoration import Decoration, Site

MOST_ARCHES, MOST_COLOURS = 12, 3
# The gap between bands, as a share of a band's width.
GAP = 0.2
# The radius of a bead on a narrow band, in units.
BEAD = 2


class Arches(Decoration):
    """Arches that nest down to the plate in their box, or else to an opening. `size` is the width of a band."""

    def __init__(self, site: Site) -> None:
        super().__init__(site)
        box, stage, within = site.box, site.stage, site.stage_colour or site.ground
        self._radius = min(box.width / 2, box.height)
        depth = stage.left - box.left if stage else 0.8 * self._radius
        self._count = min(MOST_ARCHES, max(1, round(depth / max(2, site.size))))
        self._step = depth / self._count
        # The strongest is outermost, so that they lead the eye in.
        colours = [each for each in site.colours if each != within][:MOST_COLOURS] or site.colours
        self._colours = sorted(colours, key=within.contrast, reverse=True)
        radius = max(min(self._step, BEAD * site.unit), self._step / 2)
        halo = Path(ellipse((0, 0), radius), site.ground)
        colour = max(self._colours, key=site.ground.contrast)
        self._bead: list[Node] = [halo, Path(ellipse((0, 0), 0.75 * radius), colour)]

    def still(self) -> list[Node]:
        nodes: list[Node] = []
        for index in range(self._count):
            nodes.append(self._arch(index, self._colours[index % len(self._colours)]))
            # Without a gap, two vivid bands would shimmer where they meet.
            nodes.append(self._arch(index + 1 - GAP, self.site.ground))
        return nodes

    def moving(self, phase: float) -> list[Node]:
        if not 0.05 < phase < 0.95:
            return []
        share, box, radius = (phase - 0.05) / 0.9, self.site.box, self._radius - (1 - GAP) * self._step / 2
        # Over the left shoulder, along the top and down the right one.
        top = box.width - 2 * self._radius
        along = ease(share) * (math.pi * radius + top)
        flat = min(max(0, along - math.pi * radius / 2), top)
        turn = (along - flat) / radius
        x, y = box.left + self._radius + flat, box.top + self._radius
        at = Transform.translate(x - radius * math.cos(turn), y - radius * math.sin(turn))
        return [Group(self._bead, at @ Transform.scale(min(1, 6 * share, 6 * (1 - share))))]

    def _arch(self, index: float, colour: Colour) -> Path:
        (left, top, right, bottom), inset = self.site.box, index * self._step
        radius = self._radius - inset
        return Path(rounded_box((left + inset, top + inset, right - inset, bottom), radius, radius, 0, 0), colour)
