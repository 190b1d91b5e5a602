"""The headline, caption and button as rows of a column: their sizes, line counts and gaps."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from iorender.layout.slots import (
    BOTTOM,
    BUTTON,
    CAPITAL,
    CAPTION_LEADING,
    DESCENT,
    LEADING,
    LEGIBLE,
    MIDDLE,
    TOP,
    USUAL_HEADLINE,
    Brief,
    Slot,
    Wrap,
    box_at,
)

# The width of a usual headline and caption in ems, and the least height that leaves room for a longer one.
USUAL_WORDS = {"headline": (USUAL_HEADLINE, 1.62), "caption": (11.5, 1.7)}
# In ems, the longest line of a caption that can go under a headline of several lines.
MEASURE = 23
# What each further line multiplies the neatness of words by.
PER_LINE, PER_LINE_IN_A_ROW = {"headline": 0.965, "caption": 0.83}, 0.7
# The same for each line past the brief's most.
PER_SURPLUS_LINE = 0.8
# A headline is slight below this share of a row's height, or elsewhere below this many times the small print.
SLIGHT_IN_A_ROW, SLIGHT = 0.28, 2.2
# How far a caption may shrink to save a line or a poor break.
SQUEEZE = 0.84
# A long caption would outweigh its headline, so these widths in ems get these shares of the size.
LONG_CAPTIONS = (18, 36), (1, 0.84)
# In pixels, the size below which a caption shrinks for neither reason.
FINE_PRINT = 12
# However large the headline, a caption is at most this many times its usual size.
LARGEST_PRINT = 1.35
# How much the caption's neatness counts against the headline's.
CAPTION_BREAK_WEIGHT = 0.4


class Spacing(NamedTuple):
    """Gaps are in the caption's ems, and the button's height is in its label's."""

    caption_gap: float
    button_gap: float
    button_height: float
    label: float
    """The label's size against the caption's."""
    caption_pixels: float
    """The size that a caption keeps for as long as the headline is well above it."""
    caption_shares: tuple[float, float] = (0.41, 0.56)
    """Its least and greatest size against the headline's, unless that makes it small print."""
    caption_measure: float = 24
    """In its ems, the widest that its column should look."""
    spread: float = 0
    """How much it counts that the headline spans its column."""
    break_weight: float = 1
    """How much the headline's breaks count against its size."""


TIGHT = Spacing(0.4, 0.8, 2.15, 0.86, 15)
USUAL = Spacing(0.6, 1.15, BUTTON, 0.9, 15, spread=0.12)
LOOSE = Spacing(0.85, 1.3, 2.6, 1.1, 17, (0.44, 0.66), break_weight=0.85)
WIDE = USUAL._replace(caption_gap=0.5, caption_shares=(0.54, 0.56))
BOLD = Spacing(0.55, 1.12, 2.3, 1.02, 15, (0.44, 0.58), 16, 0.3)


class Row(NamedTuple):
    slot: str
    gap: float
    """Above it."""
    width: float
    height: float
    em: float
    wrap: Wrap | None
    """None where the words are not known."""


def height_of(rows: Sequence[Row]) -> float:
    return sum(row.gap + row.height for row in rows)


def rows_for(brief: Brief, width: float, em: float, spacing: Spacing) -> list[Row]:
    """From the top, for a headline of this em. A row that cannot wrap to the width is wider."""
    slots, wraps, rows = brief.slots, brief.wraps or {}, list[Row]()
    # Small print cannot shrink as a headline can.
    if "headline" in slots:
        usual = max(spacing.caption_pixels, width / spacing.caption_measure, brief.small_print)
        small = min(max(spacing.caption_shares[0] * em, usual), spacing.caption_shares[1] * em, LARGEST_PRINT * usual)
        small = max(small, min(14, 0.68 * em), min(11.5, 0.76 * em))
    else:
        small = max(0.52 * em, min(16, 0.8 * em))
    unwrapped = wraps["caption"][0] if "caption" in wraps and "headline" in slots else None
    length = unwrapped.ems * unwrapped.lines if unwrapped else 0
    caption = _shrunk(small, float(np.interp(length, *LONG_CAPTIONS)))
    for slot, size, gap in (("headline", em, 0.0), ("caption", caption, spacing.caption_gap * small)):
        leading = CAPTION_LEADING if slot == "caption" and "headline" in slots else LEADING
        if slot in slots and slot in wraps:
            least = _shrunk(size, SQUEEZE, 0.95 * brief.small_print) if slot == "caption" else size
            # A long caption should not stick out past a block of headline.
            most = min(width, max(MEASURE * least, rows[0].width)) if rows and not is_one_line(rows[0].wrap) else width
            merits = {
                wrap: _neatness(brief, slot, wrap) * min(size, most / wrap.ems)
                for wrap in wraps[slot]
                if wrap.ems * least <= most
            }
            wrap = max(merits, key=merits.__getitem__, default=min(wraps[slot]))
            size = max(least, min(size, most / wrap.ems))
            wide = max(wrap.ems * least, min(wrap.ems * size, most))
            if rows and rows[0].wrap and rows[0].wrap.lines > 1 and spacing is not TIGHT:
                # Or it would be no further from the headline than that one's own lines are from each other.
                gap *= 1.25
            rows.append(Row(slot, gap, wide, size * _ems_high(wrap.lines, leading) + 1, size, wrap))
        elif slot in slots:
            ems, spare = USUAL_WORDS[slot]
            # With no button to push away, a card's caption has room for a third line.
            spare += 0.25 * (slot == "caption" and "button" not in slots)
            high = max(_ems_high(math.ceil(ems * size / width), leading), 1.1 if spacing is TIGHT else spare)
            rows.append(Row(slot, gap, width, size * high, size, None))
    if "button" in slots:
        # With no caption over it, it has only the headline to stand up to.
        label = max(spacing.label * small * (1 if "caption" in slots else 1.12), min(small, 13))
        # On a low canvas, a caption of unknown length has room to spare under it already.
        gap = 0.6 if "caption" in slots and not wraps and spacing is TIGHT else spacing.button_gap
        wide = min(width, brief.button_ems * label)
        rows.append(Row("button", gap * small, wide, spacing.button_height * label, label, None))
    return [row._replace(gap=row.gap * bool(index)) for index, row in enumerate(rows)]


def fitted_rows(brief: Brief, width: float, height: float, largest: float, spacing: Spacing) -> tuple[float, list[Row]]:
    """The headline's em and the rows that look best in a room: large, but in few lines that break well."""
    wraps, sizes = brief.wraps or {}, [largest * 0.975**step for step in range(90)]
    # No break is good enough to be worth a headline that cannot be read, so that counts before merit.
    best, best_rank = None, (False, 0.0)
    for wrap in wraps["headline"] if "headline" in wraps and "headline" in brief.slots else [None]:
        trial = replace(brief, wraps={**wraps, "headline": [wrap]}) if wrap else brief
        for em in (size for size in sizes if wrap is None or wrap.ems * size <= width):
            legible = em >= LEGIBLE["headline"]
            if (legible, em) <= best_rank:
                break
            rows = rows_for(trial, width, em, spacing)
            if height_of(rows) <= height and all(row.width <= width for row in rows):
                rank = legible, em * _appeal(brief, rows, em, width, height, spacing)
                best, best_rank = ((em, rows), rank) if rank > best_rank else (best, best_rank)
    return best or (sizes[-1], rows_for(brief, width, sizes[-1], spacing))


def _appeal(brief: Brief, rows: Sequence[Row], em: float, width: float, height: float, spacing: Spacing) -> float:
    """Up to 1, for neat lines that span their column under a headline that is not slight."""
    neatness = {row.slot: _neatness(brief, row.slot, row.wrap) for row in rows if row.wrap}
    neat = (neatness.get("headline", 1) * neatness.get("caption", 1) ** CAPTION_BREAK_WEIGHT) ** spacing.break_weight
    strong = em / max(em, SLIGHT_IN_A_ROW * height if brief.in_a_row else SLIGHT * brief.small_print)
    return float(neat * strong * ((rows[0].width / width) ** spacing.spread if rows else 1))


def is_one_line(wrap: Wrap | None) -> bool:
    return wrap is not None and wrap.lines == 1


def in_column(
    rows: Sequence[Row], left: float, top: float, width: float, align: float, before_button: float = 0
) -> dict[str, Slot]:
    placed, captioned = {}, any(row.slot == "caption" for row in rows)
    for row in rows:
        top += row.gap + before_button * (row.slot == "button")
        # The headline stands on the caption, so the two stay together however many lines each takes.
        down = {"headline": BOTTOM if captioned else MIDDLE, "caption": TOP}.get(row.slot, MIDDLE)
        placed[row.slot] = Slot(box_at(left, top, width, row.height), align, down, row.em, wrap=row.wrap)
        top += row.height
    return placed


def _shrunk(caption: float, share: float, least: float = 0) -> float:
    return max(caption * share, min(caption, max(least, FINE_PRINT)))


def _ems_high(lines: int, leading: float) -> float:
    return CAPITAL + DESCENT + leading * (lines - 1)


def _neatness(brief: Brief, slot: str, wrap: Wrap) -> float:
    """Less than 1 for each further line, and for poor breaks."""
    per_line = PER_LINE_IN_A_ROW if brief.in_a_row else PER_LINE[slot]
    return wrap.break_score * per_line ** (wrap.lines - 1) * PER_SURPLUS_LINE ** max(0, wrap.lines - brief.most_lines)
