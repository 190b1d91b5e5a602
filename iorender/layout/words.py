"""Still words, set in their slot."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from iorender.core.colour import Colour
from iorender.core.frame import Floats
from iorender.core.geometry import Box, Size
from iorender.core.nodes import Image, Node
from iorender.layout.elements import WordsElement
from iorender.layout.slots import BOTTOM, CAPITAL, DESCENT, LEGIBLE, MIDDLE, Slot, Wrap

if TYPE_CHECKING:
    from iorender.artwork.figure import Figure
    from iorender.artwork.text.clusters import Cluster
    from iorender.artwork.text.wrap import Block, Wording

# The share of their slot's size down to which words still look as they were meant to.
AMPLE = 0.8
# In ems, how far accents may stand over a line's box and descenders under it.
OVERHANG = 0.22, 0.1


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
    """A button's."""
    emphasised: range = range(0)
    """The clusters that the style sets apart."""

    @property
    def box(self) -> Box:
        boxes = np.array([cluster.box for cluster in self.clusters]) * self.em + np.tile(self.origin, 2)
        return self.shape or Box.around(*boxes[:, :2].min(axis=0), *boxes[:, 2:].max(axis=0))

    def letters(self, ink: Colour, emphasis: Colour, canvas: Size) -> Node:
        return self._drawn(slice(None), (ink, emphasis), canvas, 1)

    def figure(self, ink: Colour, emphasis: Colour, canvas: Size) -> "Figure":
        """Return the same in pieces, which any scene can move."""
        from iorender.artwork.figure import Figure, zoom_for

        zoom = zoom_for(np.array(self.box.size, np.float64))
        draw = partial(self._drawn, inks=(ink, emphasis), canvas=canvas, zoom=zoom)
        return Figure(
            draw(slice(None)), zoom, lambda: list(map(draw, self.wording.moving_runs(self.clusters))), (ink, emphasis)
        )

    def _drawn(self, run: slice, inks: tuple[Colour, Colour], canvas: Size, zoom: int) -> Image:
        from iorender.artwork.text.clusters import draw_clusters

        colours = [inks[index in self.emphasised] for index in range(len(self.clusters))[run]]
        large = Size(canvas.width * zoom, canvas.height * zoom)
        return draw_clusters(self.clusters[run], colours, self.em * zoom, self.origin * zoom, large)


def set_words(element: WordsElement, slot: Slot) -> Words:
    """Set them as large as the slot allows. They stand by their baselines, whatever letters they have."""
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
        spare = box.height - (bottom - top) * em
        baseline = box.top + (spare if spare < 1 else spare * slot.down) - top * em
        if slot.down == BOTTOM and slot.size > em and element.varies:
            # Down a batch, smaller words keep the baseline of the largest.
            baseline = max(box.top - top * em, baseline - DESCENT * (min(slot.size, box.height) - em))
        elif slot.down == MIDDLE and not slot.wrap:
            baseline += min(DESCENT * em, spare) / 2
        start = box.left + (box.width - (right - left) * em) * slot.across
    emphasised = _emphasised(block, len(clusters), slot.style.emphasis if slot.style else "none")
    return Words(
        element.slot,
        slot,
        element.wording,
        clusters,
        em,
        np.array([start - left * em, round(baseline)]),
        shape,
        emphasised,
    )


def _emphasised(block: "Block", count: int, which: str) -> range:
    """Return which of the block's clusters are its last line or word. Nothing is set apart from nothing."""
    if which == "none":
        return range(0)
    text, right_to_left = block.lines[-1]
    in_line, chosen = (
        len(block.face.set_line(part, right_to_left))
        for part in (text, text if which == "last-line" and len(block.lines) > 1 else text.rpartition(" ")[2])
    )
    start = count - (in_line if right_to_left else chosen)
    return range(start, start + chosen if chosen < count else start)
