"""Still words, set in their slot."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from iorender.core.frame import Floats
from iorender.core.geometry import Box
from iorender.layout.slots import BOTTOM, BUTTON, CAPITAL, DESCENT, LEGIBLE, MIDDLE, PADDING, Slot, Wrap

if TYPE_CHECKING:
    from iorender.artwork.text.clusters import Cluster
    from iorender.artwork.text.wrap import Block, Wording

WEIGHTS = {"headline": 800, "caption": 700, "button": 800}
# A caption's weight where it must not compete.
UNDER_A_HEADLINE = 600
# How much larger the letters must come out for a second line to be worth it, and for each line after that.
LINE_COSTS = {"headline": (0, 0.06), "caption": (0.03, 0.1)}
# Of their slot's em, the size down to which words still look as they were meant to.
AMPLE = {"headline": 0.8, "caption": 0.9}


@dataclass(frozen=True)
class Words:
    slot: str
    clusters: "Sequence[Cluster]"
    em: float
    origin: Floats
    """The pixel that the clusters are measured from."""
    room: Box
    """The box of their slot."""
    shape: Box | None = None
    """A button's."""
    is_folded: bool = False
    """Whether a button's label takes more than one line."""

    @property
    def box(self) -> Box:
        boxes = np.array([cluster.box for cluster in self.clusters]) * self.em + np.tile(self.origin, 2)
        return self.shape or Box.around(*boxes[:, :2].min(axis=0), *boxes[:, 2:].max(axis=0))

    @property
    def legible(self) -> bool:
        return self.em >= LEGIBLE[self.slot]


def button_ems(wording: "Wording") -> float:
    return wording.blocks[0].rough_width + 2 * PADDING


def wraps_of(wording: "Wording") -> list[Wrap]:
    return [Wrap(block.rough_width, len(block.lines), block.break_score) for block in wording.phrased_blocks]


def set_words(name: str, wording: "Wording", slot: Slot) -> Words:
    """As large as the slot allows, up to its em. They stand by their baselines, whatever letters they have."""
    box = slot.box

    def size_of(block: "Block") -> float:
        return min(slot.em, box.width / block.rough_width, box.height / (block.rough_height + CAPITAL + DESCENT - 0.8))

    def merit(block: "Block", lenient: bool = False) -> tuple[bool, float]:
        size, (second, further), lines = size_of(block), LINE_COSTS[name], len(block.lines)
        break_score = max(block.break_score, lenient * (0.6 + 0.25 * block.break_score))
        # Words that have shrunk far below their neighbours' in a batch need size more than neat breaks.
        break_score *= min(1, size / (AMPLE[name] * slot.em)) if not slot.fills else 1
        return size >= LEGIBLE[name], size * break_score / (1 + second * (lines > 1) + further * max(0, lines - 2))

    if slot.wrap:
        block = wording.phrased_blocks[wraps_of(wording).index(slot.wrap)]
    elif name == "button":
        block = wording.blocks[0]
    else:
        # However poor its breaks, an awkward name wraps rather than shrink to one tiny line.
        unwrapped, *wrapped = wording.phrased_blocks
        block = max(unwrapped, max(wrapped, key=merit, default=unwrapped), key=partial(merit, lenient=True))
    clusters, last_baseline = block.on_baselines(MIDDLE if name == "button" else slot.across)
    boxes = np.array([cluster.box for cluster in clusters])
    (left, top), (right, bottom) = boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)
    # Accents and tall scripts may need more than the usual line, but a little overhang moves nothing.
    top, bottom = min(-CAPITAL, top + 0.22), max(last_baseline + DESCENT, bottom - 0.1)

    if name == "button":
        tall = box.height if slot.spans else min(box.height, slot.em * (BUTTON + last_baseline))
        em = min(slot.em, box.width / (right - left + 1.5 * PADDING), tall / (bottom - top + 0.8))
        wide = box.width if slot.spans else min(box.width, (right - left + 2 * PADDING) * em)
        x, y = round(box.left + (box.width - wide) * slot.across), round(box.top + (box.height - tall) * slot.down)
        shape = Box(x, y, x + max(1, round(wide)), y + max(1, round(tall)))
        baseline = y + (shape.height + (0.68 - last_baseline) * em) / 2
        origin = np.array([x + (shape.width - (left + right) * em) / 2, round(baseline)])
        return Words(name, clusters, float(em), origin, box, shape, len(block.lines) > 1)

    em = min(slot.em, box.width / (right - left), box.height / (bottom - top))
    baseline = box.top + (box.height - (bottom - top) * em) * slot.down - top * em
    if slot.down == BOTTOM:
        # Smaller words keep the baseline of the largest.
        baseline = max(box.top - top * em, baseline - DESCENT * (min(slot.em, box.height) - em))
    elif slot.down == MIDDLE:
        # The eye centres capitals, not what hangs below them.
        baseline = min(baseline + DESCENT * em / 3, box.bottom - bottom * em)
    origin = np.array([box.left + (box.width - (right - left) * em) * slot.across - left * em, round(baseline)])
    return Words(name, clusters, float(em), origin, box)
