"""Still words, set in their slot."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np

from iorender.core.frame import Floats
from iorender.core.geometry import Box
from iorender.layout.elements import WordsElement
from iorender.layout.slots import BOTTOM, CAPITAL, DESCENT, LEGIBLE, MIDDLE, Slot, Wrap

if TYPE_CHECKING:
    from iorender.artwork.text.clusters import Cluster
    from iorender.artwork.text.wrap import Wording

# The share of their slot's size down to which words still look as they were meant to.
AMPLE = 0.8
# In ems, how far accents may stand over a line's box and descenders under it.
OVERHANG = 0.22, 0.1
# In ems: the caret's width and gap, and the margin across and down round emphasised words.
CARET_WIDTH, CARET_GAP, EMPHASIS_MARGIN = 0.62, 0.22, (0.09, 0.05)


@dataclass(frozen=True)
class Words:
    name: str
    slot: Slot
    wording: "Wording"
    clusters: "Sequence[Cluster]"
    em: float
    origin: Floats
    """The pixel that the clusters are measured from."""
    shape: Box | None = None
    """The box of a button."""
    leading: float = 0
    """In ems, from one baseline to the next."""

    @property
    def box(self) -> Box:
        boxes = np.array([cluster.box for cluster in self.clusters]) * self.em + np.tile(self.origin, 2)
        return self.shape or Box.around(*boxes[:, :2].min(axis=0), *boxes[:, 2:].max(axis=0))

    @property
    def caret(self) -> Box:
        """The place after the last letter."""
        last = [cluster for cluster in self.clusters if cluster.line == self.clusters[-1].line]
        baseline, width, gap = self.baseline_of(last[0].line), CARET_WIDTH * self.em, CARET_GAP * self.em
        ends = np.array([last[0].box[0], last[-1].box[2]]) * self.em + self.origin[0]
        left = ends[0] - gap - width if self.wording.right_to_left else ends[1] + gap
        top = self.origin[1] + min(cluster.box[1] for cluster in last) * self.em
        return Box.around(
            left,
            min(top, baseline - CAPITAL * self.em),
            left + width,
            max(baseline, self.origin[1] + np.median([cluster.box[3] for cluster in last]) * self.em),
        )

    @property
    def emphasised_boxes(self) -> list[Box]:
        """A box round the emphasised words of each line, with a margin that keeps clear of the words beside them."""
        boxes = []
        for line, clusters in groupby((each for each in self.clusters if each.emphasised), lambda each: each.line):
            corners = np.array([each.box for each in clusters]) * self.em + np.tile(self.origin, 2)
            (left, top), (right, bottom) = corners[:, :2].min(axis=0), corners[:, 2:].max(axis=0)
            baseline, (across, down) = self.baseline_of(line), np.multiply(EMPHASIS_MARGIN, self.em)
            top, bottom = min(top, baseline - CAPITAL * self.em), max(bottom, baseline + down)
            boxes.append(Box.around(left - across, top - down, right + across, bottom + down))
        return boxes

    def with_text(self, text: str) -> "Words":
        """Return other words at the same size and in the same place, as a number is while it counts."""
        from iorender.artwork.text.wrap import Wording

        wording = Wording(text, self.wording.face, tracking=getattr(self.slot.style, "tracking", 0))
        # Both are set about the line that they are aligned to.
        return replace(self, wording=wording, clusters=wording.blocks[0].on_baselines(self.slot.across)[0])

    def baseline_of(self, line: int) -> float:
        return float(self.origin[1] + line * self.leading * self.em)


def box_with_overhang(slot: Slot, neighbour: Box) -> Box:
    """Return the slot's box with room for tall letters over its first line, but only half the way to a box above."""
    gap = slot.box.top - neighbour.bottom
    overhang = min(OVERHANG[0] * min(slot.size, slot.box.height), gap / 2 if gap >= 0 else 0)
    return slot.box._replace(top=slot.box.top - round(overhang))


def set_words(element: WordsElement, slot: Slot) -> Words:
    """Set words as large as the slot allows. They are placed by their baselines, whatever letters they have."""
    assert element.wording is not None
    box, (more_width, more_height), is_button = slot.box, slot.padding, element.slot == "button"

    def em_for(width: float, height: float) -> float:
        return float(min(box.width / (width + more_width), box.height / (height + more_height)))

    def merit(wrap: Wrap) -> tuple[bool, float]:
        em = min(slot.size, em_for(*wrap[:2]))
        # Words that have shrunk far below their neighbours' in a batch need size more than neat breaks.
        shrunk = min(1, em / (AMPLE * slot.size)) if element.varies else 1
        return em >= LEGIBLE[element.slot], em * shrunk * (wrap.score(slot.style) if slot.style else wrap.break_score)

    wrap = slot.wrap or max(element.wraps, key=merit)
    block = element.wording.phrased_blocks[element.wraps.index(wrap)]
    clusters, last_baseline = block.on_baselines(MIDDLE if is_button else slot.across)
    boxes = np.array([cluster.box for cluster in clusters])
    (left, top), (right, bottom) = boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)
    top, bottom = min(-CAPITAL, top + OVERHANG[0]), max(last_baseline + DESCENT, bottom - OVERHANG[1])
    em = em_for(max(wrap.width, right - left), bottom - top)
    # A box that was measured for them differs from their size only by rounding.
    em = em if slot.wrap and not slot.spans else min(em, slot.size)

    shape = None
    if is_button:
        width, height = round((wrap.width + more_width) * em), round((bottom - top + more_height) * em)
        is_whole = slot.spans or max(box.width - width, box.height - height) <= 2
        x, y = box.left + round((box.width - width) * slot.across), box.top + round((box.height - height) * slot.down)
        shape = box if is_whole else Box(x, y, x + max(1, width), y + max(1, height))
        # The eye centres capitals, not what hangs below them.
        baseline = shape.top + (shape.height + (0.68 - last_baseline) * em) / 2
        start = shape.left + (shape.width - (right - left) * em) / 2
    else:
        box = Box.around(*np.add(box, np.tile(slot.padding, 2) * (1, 1, -1, -1) * em / 2)) if any(slot.padding) else box
        spare = box.height - (bottom - top) * em
        baseline = box.top + (spare if spare < 1 else spare * slot.down) - top * em
        if slot.down == BOTTOM and slot.size > em and element.varies:
            # Down a batch, smaller words keep the baseline of the largest.
            baseline = max(box.top - top * em, baseline - DESCENT * (min(slot.size, box.height) - em))
        elif slot.down == MIDDLE and not slot.wrap:
            baseline += min(DESCENT * em, spare) / 2
        start = box.left + (box.width - (right - left) * em) * slot.across
    if element.emphasises_last_line and len(block.lines) > 1:
        # A last sentence that fills several lines keeps them all.
        plain_lines = {cluster.line for cluster in clusters if not cluster.emphasised} - {clusters[-1].line}
        clusters = [cluster._replace(emphasised=cluster.line not in plain_lines) for cluster in clusters]
    origin, leading = np.array([start - left * em, round(baseline)]), last_baseline / max(1, clusters[-1].line)
    return Words(element.slot, slot, element.wording, clusters, em, origin, shape, leading)
