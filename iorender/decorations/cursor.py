"""A block after the headline's last letter, which blinks."""

from iorender.core.nodes import Node, Path
from iorender.core.paths import rectangle
from iorender.decorations.decoration import Decoration, Site

# The share of a cycle for which it shows, half at each end.
LIT = 0.6
# In the page's units, the tallest block. After a larger figure it is an underscore, with this share of the height.
TALLEST_BLOCK, UNDERSCORE = 13, 0.16


class Cursor(Decoration):
    period = 1.1
    follows_words = True

    def __init__(self, site: Site) -> None:
        super().__init__(site)
        caret = site.caret
        if caret and caret.height > TALLEST_BLOCK * site.unit:
            caret = caret._replace(top=caret.bottom - round(UNDERSCORE * caret.height))
        self._block: list[Node] = [Path(rectangle(*caret), site.colour(0))] if caret else []

    def moving(self, phase: float) -> list[Node]:
        return self._block if abs(phase - 0.5) > (1 - LIT) / 2 else []
