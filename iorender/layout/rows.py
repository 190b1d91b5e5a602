"""The headline, caption and button as rows of a column: their sizes, line counts and gaps."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from iorender.layout.slots import BOTTOM, BUTTON, CAPITAL, DESCENT, LEADING, MIDDLE, TOP, Brief, Slot, box_at

# The width of a usual headline and caption in ems, and the least height that leaves room for a longer one.
USUAL_WORDS = {"headline": (9.3, 1.36), "caption": (11.5, 1.6)}
# In ems, the longest line of a caption that can go under a headline of several lines.
MEASURE = 23


class Spacing(NamedTuple):
    """Gaps are in the caption's ems, and the button's height is in its label's."""

    caption_gap: float
    button_gap: float
    button_height: float
    label: float
    """The label's size against the caption's."""
    caption_pixels: float
    """The size that a caption keeps for as long as the headline is well above it."""
    squeeze: float
    """How far a caption may shrink to save a line."""


TIGHT = Spacing(0.4, 0.8, 2.15, 0.86, 15, 0.88)
USUAL = Spacing(0.6, 1.15, BUTTON, 0.9, 15, 0.88)
LOOSE = Spacing(0.95, 1.15, 2.7, 0.95, 18, 1)


class Row(NamedTuple):
    slot: str
    gap: float
    """Above it."""
    width: float
    height: float
    em: float
    lines: int | None
    """None where the words are not known."""


def height_of(rows: Sequence[Row]) -> float:
    return sum(row.gap + row.height for row in rows)


def rows_for(brief: Brief, width: float, em: float, spacing: Spacing) -> list[Row]:
    """From the top, for a headline of this em. A row that cannot wrap to the width is wider."""
    slots, wraps, rows = brief.slots, brief.wraps or {}, list[Row]()
    # Small print cannot shrink as a headline can.
    if "headline" in slots:
        kept = min(max(spacing.caption_pixels, width / 24), 0.56 * em)
        small = max(0.41 * em, kept, min(13, 0.65 * em), min(11.5, 0.76 * em))
    else:
        small = max(0.52 * em, min(16, 0.8 * em))
    for slot, size, gap in (("headline", em, 0.0), ("caption", small, spacing.caption_gap * small)):
        if slot in slots and slot in wraps:
            least = size * (spacing.squeeze if slot == "caption" and size > 13 else 1)
            # A long caption should not stick out past a block of headline.
            most = min(width, max(MEASURE * least, rows[0].width)) if rows and rows[0].lines != 1 else width
            ems, lines = next((wrap for wrap in wraps[slot] if wrap[0] * least <= most), wraps[slot][-1])
            size = max(least, min(size, most / ems))
            rows.append(
                Row(slot, gap, max(ems * least, min(ems * size, most)), size * _ems_high(lines) + 1, size, lines)
            )
        elif slot in slots:
            ems, spare = USUAL_WORDS[slot]
            high = max(_ems_high(math.ceil(ems * size / width)), 1.1 if spacing is TIGHT else spare)
            rows.append(Row(slot, gap, width, size * high, size, None))
    if "button" in slots:
        label = max(spacing.label * small, min(small, 13))
        # A caption of unknown length has room to spare under it already.
        gap = min(spacing.button_gap, 0.6) if "caption" in slots and not wraps else spacing.button_gap
        wide = min(width, brief.button_ems * label)
        rows.append(Row("button", gap * small, wide, spacing.button_height * label, label, 1))
    return [row._replace(gap=row.gap * bool(index)) for index, row in enumerate(rows)]


def fitted_rows(brief: Brief, width: float, height: float, largest: float, spacing: Spacing) -> tuple[float, list[Row]]:
    """The headline's em and the rows that look best in a room: large, but in few lines."""
    tried = [(em, rows_for(brief, width, em, spacing)) for em in (largest * 0.975**step for step in range(90))]
    fitting = [(em, rows) for em, rows in tried if height_of(rows) <= height and all(r.width <= width for r in rows)]
    return max(fitting, key=lambda fit: fit[0] * math.prod(_neatness(brief, row) for row in fit[1]), default=tried[-1])


def in_column(
    rows: Sequence[Row], left: float, top: float, width: float, align: float, before_button: float = 0
) -> dict[str, Slot]:
    placed, captioned = {}, any(row.slot == "caption" for row in rows)
    for row in rows:
        top += row.gap + before_button * (row.slot == "button")
        # The headline stands on the caption, so the two stay together however many lines each takes.
        down = {"headline": BOTTOM if captioned else MIDDLE, "caption": TOP}.get(row.slot, MIDDLE)
        placed[row.slot] = Slot(box_at(left, top, width, row.height), align, down, row.em, lines=row.lines)
        top += row.height
    return placed


def _ems_high(lines: int) -> float:
    return CAPITAL + DESCENT + LEADING * (lines - 1)


def _neatness(brief: Brief, row: Row) -> float:
    """Less than 1 for each further line, and for lines of uneven length."""
    if not (brief.wraps and row.lines) or row.slot == "button":
        return 1
    wraps = brief.wraps[row.slot]
    widest = next(ems for ems, lines in wraps if lines == row.lines)
    evenness = min(1, wraps[0][0] * wraps[0][1] / (widest * row.lines))
    return float((0.93**row.lines * evenness**0.9) ** (1 if row.slot == "headline" else 0.4))
