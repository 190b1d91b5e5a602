"""How words arrive: rising through a mask, fading or typed, with the button last and a number counting up."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from iorender.core.clock import ease
from iorender.core.colour import BLACK
from iorender.core.nodes import Group, Node, Path, Transform
from iorender.core.paths import rectangle
from iorender.layout.lettering import Lettering, Line

# As shares of the arrival: how long one line takes, and how long the typing of the large words does.
LINE, TYPING = 0.55, 0.75
# In ems, how far a line's mask reaches past it, and how far a button rises as it fades.
MASK_MARGIN, BUTTON_RISE = 0.06, 0.7
# A number shows this many values on its way, so that a vector file need not hold one for every frame.
COUNTS = 24
# A shot's number fills the page, and with more it would flash.
COUNTS_IN_A_SHOT = 10
LARGE_WORDS = ("number", "headline")


class Arrival:
    def __init__(self, every: Sequence[Lettering], reveal: str, in_shot: bool, motion: float) -> None:
        self._every, self._reveal = every, reveal
        # Each change of the digits is a flash, so a calmed number shows fewer.
        self._counts = max(1, round((COUNTS_IN_A_SHOT if in_shot else COUNTS) * motion**2))
        self._counted = lru_cache(COUNTS)(self._count)
        self._turns = {
            key: turn
            for turn, key in enumerate((each.words.name, at) for each in every for at in range(len(each.lines)))
        }

    def nodes(self, lettering: Lettering, share: float, counts: bool) -> list[Node]:
        """Return its lines when the page's words are this far in, from 0 to 1."""
        name = lettering.words.name
        if name == "number" and counts:
            lettering = self._counted(lettering.words.name, self._step(share))
        if self._reveal == "none":
            return [lettering.node]
        if self._reveal == "type" and name == "headline":
            return _typed(lettering, share / TYPING)
        nodes = []
        for index, line in enumerate(lettering.lines):
            start = (1 - LINE) * self._turns.get((name, index), 0) / max(1, len(self._turns) - 1)
            own = (share - start) / LINE
            if self._reveal == "type" and name not in LARGE_WORDS:
                own = (share - TYPING) / (1 - TYPING)
            nodes.append(self._line(lettering, line, min(1, max(0, own))))
        return nodes

    def _step(self, share: float) -> int:
        """Return how far a number has counted, out of COUNTS. It slows as it nears its value."""
        # A shot's number is seen as its page comes in, so it must not wait at a claim of zero.
        share = share if self._counts == COUNTS else max(1, math.ceil(share * self._counts)) / self._counts
        return int(COUNTS * (1 - (1 - share) ** 2))

    def _line(self, lettering: Lettering, line: Line, share: float) -> Node:
        if self._reveal != "rise":
            return Group([Group([line.node], opacity=ease(share))])
        # Quick at first, and then settling.
        left, em = (1 - share) ** 3, lettering.words.em
        if line.label or lettering.words.shape:
            # A mask would cut a plate in two.
            return Group([Group([line.node], Transform.translate(0, left * BUTTON_RISE * em), ease(2 * share))])
        mask = line.box.grown(round(MASK_MARGIN * em) + 1)
        risen = Group([line.node], Transform.translate(0, left * mask.height), float(share > 0))
        return Group([risen], clip=Path(rectangle(*mask), BLACK))

    def _count(self, name: str, step: int) -> Lettering:
        from iorender.artwork.text.counting import counted_to

        whole = next(each for each in self._every if each.words.name == name)
        text = counted_to("\n".join(whole.words.wording.paragraphs), step / COUNTS)
        return replace(whole, words=whole.words.with_text(text)) if step < COUNTS else whole


def _typed(lettering: Lettering, share: float) -> list[Node]:
    left, nodes = int(share * sum(len(line.edges) for line in lettering.lines)), list[Node]()
    for line in lettering.lines:
        if left >= len(line.edges):
            nodes.append(line.node)
        elif left > 0:
            box, edge = line.box.grown(1), line.edges[left - 1]
            span = (edge, box.right) if lettering.words.wording.right_to_left else (box.left, edge)
            typed = Group([line.letters], clip=Path(rectangle(span[0], box.top, span[1], box.bottom), BLACK))
            nodes.append(Group([*line.label, typed], line.tilt, id=f"typed {left}"))
        left -= len(line.edges)
    return nodes
