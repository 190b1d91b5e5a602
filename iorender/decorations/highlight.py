"""A bar that sweeps in behind the emphasised words, holds, and sweeps on out."""

from iorender.core.clock import ease
from iorender.core.nodes import Group, Node, Path, Transform
from iorender.core.paths import rectangle
from iorender.decorations.decoration import Decoration, Site

# As shares of a cycle: when it starts to come and to go, and how long each takes.
COMES, GOES, SWEEP = 0.2, 0.76, 0.2
# The least contrast of a bar with the page and with the words, and how far a tone is from the page towards them.
LEAST_CONTRAST, LEAST_FOR_WORDS, TONE = 1.2, 4.5, 0.16


class Highlight(Decoration):
    """A bar in the first of its colours that shows and keeps the words' contrast, or else in a tone of the page.

    Where that too would make them hard to read, there is none.
    """

    period = 3
    follows_words = True

    def __init__(self, site: Site) -> None:
        super().__init__(site)
        ground, ink = site.ground, site.emphasis_colour or site.ground
        clear = (each for each in site.colours if ink.contrast(each) >= ink.contrast(ground))
        colour = next((each for each in clear if ground.contrast(each) >= LEAST_CONTRAST), ground.mixed(ink, TONE))
        self._boxes = site.emphasis if ink.contrast(colour) >= min(LEAST_FOR_WORDS, ink.contrast(ground)) else ()
        self._bars = [Path(rectangle(0, box.top, 1, box.bottom), colour) for box in self._boxes]
        self._held = self._between(0, 1)

    def moving(self, phase: float) -> list[Node]:
        tail, head = (ease((phase - start) / SWEEP) for start in (GOES, COMES))
        return [] if tail >= head else self._held if head - tail == 1 else self._between(tail, head)

    def _between(self, tail: float, head: float) -> list[Node]:
        start = 1 - head if self.site.is_mirrored else tail
        return [
            Group(
                [bar],
                Transform.translate(box.left + start * box.width, 0) @ Transform.scale((head - tail) * box.width, 1),
                id=f"highlight {index}",
            )
            for index, (bar, box) in enumerate(zip(self._bars, self._boxes, strict=True))
        ]
