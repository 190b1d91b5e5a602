"""Slots in a low row, as on a leaderboard."""

from dataclasses import replace

import numpy as np

from iorender.core.geometry import Box
from iorender.layout.rows import TIGHT, fitted_rows, height_of, in_column
from iorender.layout.slots import (
    BUTTON,
    LEADING,
    LEFT,
    MIDDLE,
    PADDING,
    RIGHT,
    Brief,
    Slot,
    box_at,
    shifted,
)

# In pixels, the size that the button keeps if it can.
STRIP_LABEL = 11
# In pixels, the size that the headline keeps, on two lines, before the artwork gives way.
STRIP_HEADLINE = 12
# Shares of a logo's box that are ink, and its size at each, as hairlines fade in so low a row.
HAIRLINES = (0.1, 0.22), (1.3, 1)


def strip(area: Box, brief: Brief) -> dict[str, Slot]:
    """Artwork, photo, words and button in a row."""
    placed = _row(area, brief, 0.19 * area.height)
    # The button must not outweigh a headline that had to shrink. Words that are not known do not move it.
    if brief.wraps and placed.keys() >= {"headline", "button"} and placed["button"].em > 0.78 * placed["headline"].em:
        return _row(area, brief, 0.76 * placed["headline"].em)
    return placed


def _row(area: Box, brief: Brief, label: float) -> dict[str, Slot]:
    """`label` is the size that the button's label has if there is room."""
    height, slots = area.height, brief.slots
    margin, lengthy = max(6, 0.2 * height), area.width > 7 * height
    left, right, placed = area.left + margin, area.right - margin, {}
    if "button" in slots:
        placed["button"] = _button(area, brief, label, right, (0.26 if lengthy else 0.32) * area.width)
        right = placed["button"].box.left - margin
    # The artwork gives way to long copy: a folded label, or a headline that would not go on two lines.
    two_lines = min((wrap.ems for wrap in (brief.wraps or {}).get("headline", ()) if wrap.lines <= 2), default=0)
    pressed = "button" in placed and (
        placed["button"].wrap or two_lines * STRIP_HEADLINE > right - left - 0.27 * area.width
    )
    if "artwork" in slots:
        side = 0.7 * height * float(np.interp(brief.logo_density, *HAIRLINES))
        wanted = 2 * height if brief.scenery else side * brief.logo_aspect**0.5 + 1.9 * margin
        width = min(wanted, (0.45 if "headline" not in slots else 0.215 if pressed else 0.27) * area.width)
        placed["artwork"] = Slot(box_at(area.left + 0.2 * margin, area.top, width, height), em=side)
        # A name in the logo must not read as the headline's first word.
        apart = min(1.2, 0.4 * (brief.logo_aspect - 1)) * (1 if lengthy else 0 if pressed else 1.15)
        left = area.left + width + (0.5 + apart) * margin
    if "photo" in slots:
        placed["photo"] = Slot(box_at(left, area.top + 0.12 * height, 0.76 * height, 0.76 * height))
        left += 0.76 * height + margin
    align, words, width = brief.align_or(LEFT), brief.without("button"), max(1, right - left)
    both = "headline" in slots and "caption" in slots
    largest = height * (0.37 if both else 0.42 if "headline" in slots else 0.58)
    _, rows = fitted_rows(
        replace(words, in_a_row=both),
        width,
        (0.73 if height >= 70 else 0.76 if both else 0.69) * height,
        largest,
        TIGHT,
    )
    if len(rows) == 1 and not rows[0].wrap:
        rows = [rows[0]._replace(height=0.7 * height)]
    # The last line's descenders weigh little, so the block goes a little below the middle.
    column = in_column(rows, left, area.top + (height - height_of(rows)) / 2 + 0.025 * height * both, width, align)
    spare = max(0, width - max((row.width for row in rows), default=-margin)) * (align == LEFT)
    if "button" in slots:
        # Short words stand midway along a long strip, rather than leave a hole before the button.
        return placed | shifted(column, spare / 2 * (spare > 1.8 * height))
    return shifted(placed | column, spare / 2)


def _button(area: Box, brief: Brief, label: float, right: float, most: float) -> Slot:
    """No wider than `most`. A long label takes two lines before it takes too small a size."""
    em, ems, folded = max(label, STRIP_LABEL), brief.button_ems, None
    if most / ems < 0.9 * STRIP_LABEL and (folded := brief.folded_label):
        em, ems = 0.9 * em, folded.ems + 1.8 * PADDING
    em = min(em, most / ems)
    tall = min((2.2 + LEADING) * em, 0.72 * area.height) if folded else min(BUTTON * em, 0.56 * area.height)
    box = box_at(right - ems * em - 1, area.top + (area.height - tall) / 2, ems * em + 1, tall)
    return Slot(box, RIGHT, MIDDLE, em, wrap=folded)
