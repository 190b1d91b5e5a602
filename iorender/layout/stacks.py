"""Slots one above another: on a square, a tower and a phone's screen."""

import math
from dataclasses import replace

import numpy as np

from iorender.core.geometry import Box
from iorender.layout.rows import BOLD, LOOSE, TIGHT, USUAL, WIDE, Row, Spacing, fitted_rows, height_of, in_column
from iorender.layout.slots import (
    ICON,
    LOW,
    MIDDLE,
    PADDING,
    SHORT_HEADLINE,
    UPRIGHT,
    USUAL_HEADLINE,
    Brief,
    Slot,
    box_at,
    margin_of,
)

# In ems, the width that is kept for one word of a headline that is not known.
LONG_WORD = 4.6
# In ems, the width of a line of a long headline in a tower.
TOWER_LINE = 5.2
# In ems, a button that is too wide for a tower with its label on one line.
LONG_LABEL = 10.4
# Against the small print, a headline that is too small to stay on one line.
WISPY = 1.7
# In the headline's ems: the most height for a wide logo and for a stacked one, and the most size for that one's name.
TALLEST_WORDMARK, TALLEST_LOCKUP, LOUDEST_NAME = 2.25, 4.1, 2.1
# Sizes of a stacked lockup's name, and the share of their usual room that each leaves to the words.
SMALL_NAMES = (0.3, 0.7), (0.92, 1)
# The same for that size times the canvas's height in pixels, where a short headline would dwarf it on a small ad.
NAMES_ON_SMALL_CANVASES = (90, 160), (0.9, 1)


def stack(area: Box, column: tuple[float, float], brief: Brief, align: float) -> tuple[dict[str, Slot], float]:
    """Artwork, photo and words, one above another, and the words' width. `column` is their left and right."""
    slots, margin = set(brief.slots), margin_of(area)
    left, width = column[0], max(1.0, column[1] - column[0])
    pictures = len(slots & {"artwork", "photo"})
    room = (area.height - 2 * margin) * _words_share(area, brief, pictures)
    room /= max(1, brief.scale) ** (0.5 * ("artwork" in slots))
    largest = (0.15 - 0.022 * pictures + 0.07 * (area.height < LOW)) * math.sqrt(width * area.height)
    measured = brief.wraps and "headline" in brief.wraps
    largest = min(1.22 * largest, width / 3.6) if measured else min(largest, width / LONG_WORD)
    spacing = TIGHT if area.height < LOW else WIDE if brief.in_a_row else LOOSE if _is_upright(area) else USUAL
    if pictures and align == MIDDLE and spacing is USUAL:
        # A narrow block under the picture would leave both sides empty.
        spacing = spacing._replace(spread=0.24)
    if pictures and area.width > 1.4 * area.height and area.height >= 2 * LOW:
        # A headline that spanned a wide canvas would leave the logo too little of its height.
        largest = min(largest, 0.146 * area.height)
        # But several short lines would leave both ends of it empty.
        spacing = spacing._replace(spread=0.3)
    if brief.headline_ems < SHORT_HEADLINE and area.height >= LOW:
        largest *= 1.35
    em, rows = (_rows_under_picture if pictures == 1 else fitted_rows)(brief, width, room, largest, spacing)

    below = margin * (1.3 if pictures and align == MIDDLE else 1)
    # A name in the logo must not read as the headline's first line.
    apart = 0.65 if align != MIDDLE else 0.42 if brief.name_size else 0.3 if brief.is_icon else 0.52
    gap = (0.85 * margin if "photo" in slots else apart * em * pictures) * bool(rows)
    free = area.height - height_of(rows) - below - gap
    photo = zone = 0.0
    # Off the middle, the artwork is a signature, which must not outweigh the headline.
    signature = align != MIDDLE and "headline" in slots and not brief.scenery
    if "photo" in slots:
        photo = min(width, 0.66 * free if "artwork" in slots else free - margin)
    largest_side = _largest_side(area, brief, em)
    if "artwork" in slots:
        zone = min(free - photo, (0.6 if photo else 1.25 if brief.scenery else 0.95) * area.width)
        if "headline" in slots and not brief.scenery:
            # More room than its motion needs would only part it from the words.
            roomy = largest_side * min(1.5, 0.75 + brief.logo_aspect**-0.5)
            zone = min(zone, (3 * em if signature else roomy) * brief.scale)
    spare = free - photo - zone
    # A tall canvas spreads its slots out. Words alone stay together in the middle.
    before_button = min(0.18 * spare, math.inf if _is_upright(area) else 0.2 * em)
    before_button *= bool(pictures and "button" in slots and len(rows) > 1)
    after_pictures = 0.18 * spare * bool(pictures and rows and not signature)
    top = area.top + (spare - before_button - after_pictures + below * (not zone)) * (0.44 if zone else 0.5)

    placed = {}
    if zone:
        # Its motion may go into the top margin, but not far.
        above = max(0.0, min(0.45 * margin - (top - area.top), 0.15 * zone))
        box = box_at(area.left, top + above, area.width, zone - above)
        # A wide logo leaves more of the height for its motion, so it can be larger.
        side = (0.62 if photo else 0.76) * box.height * max(1, brief.logo_aspect) ** 0.22
        side = min(side, largest_side, 1.75 * em if signature else math.inf)
        if brief.scenery:
            box = box_at(left - 0.3 * margin, box.top, width + 0.6 * margin, box.height - 0.35 * margin)
        placed["artwork"] = Slot(box, align, MIDDLE, side, left - area.left)
    if photo:
        placed["photo"] = Slot(box_at(left + (width - photo) * align, top + zone, photo, photo))
    placed |= in_column(rows, left, top + zone + photo + gap + after_pictures, width, align, before_button)
    return running_on(placed, area.bottom - 0.9 * margin), max((row.width for row in rows), default=width)


def _rows_under_picture(
    brief: Brief, width: float, room: float, largest: float, spacing: Spacing
) -> tuple[float, list[Row]]:
    """As `fitted_rows`, but the picture gives up some height if that lets a thin headline fold and grow."""
    em, rows = fitted_rows(brief, width, room, largest, spacing)
    if "headline" not in brief.slots or not rows[0].wrap or em >= WISPY * brief.small_print:
        return em, rows
    gains = (1.04, 1.08, 1.13) if brief.name_size else (1.04, 1.08, 1.13, 1.19)
    roomier = (fitted_rows(brief, width, more * room, largest, spacing) for more in gains)
    return next((fit for fit in roomier if fit[0] > 1.1 * em), (em, rows))


def _is_upright(area: Box) -> bool:
    return area.height > UPRIGHT * area.width


def _largest_side(area: Box, brief: Brief, em: float) -> float:
    """For the artwork, so that it does not swamp a headline of this em."""
    side, mean = 0.52 * area.width, math.sqrt(area.width * area.height)
    if "headline" not in brief.slots:
        return side
    side = min(side, _modest_side(brief, em))
    if brief.logo_aspect > ICON:
        widest = max(0.9 * em * brief.logo_aspect, 0.56 * min(mean, 1.15 * area.height))
        side = min(side, widest / math.sqrt(brief.logo_aspect))
    return min(side, (0.39 if len(brief.slots) > 2 else 0.44) * brief.logo_share * mean)


def _modest_side(brief: Brief, em: float) -> float:
    """For a logo with lettering, which must not be louder than a headline of this em."""
    if brief.name_size:
        return min(TALLEST_LOCKUP, LOUDEST_NAME / brief.name_size) * em * math.sqrt(brief.logo_aspect)
    return math.inf if brief.is_icon else TALLEST_WORDMARK * em * math.sqrt(brief.logo_aspect)


def _words_share(area: Box, brief: Brief, pictures: int) -> float:
    """The most of a stack's height, within its margins, that words take."""
    if pictures != 1:
        return 0.42 if pictures else 0.98 if area.height < LOW else 0.9
    share = 0.52 if brief.scenery else 0.56 * _left_by_name(brief) if brief.is_icon else 0.63
    if brief.name_size and brief.headline_ems < USUAL_HEADLINE:
        share *= float(np.interp(brief.name_size * area.height, *NAMES_ON_SMALL_CANVASES))
    # Small words need more of a low canvas, and a tall one has room for a larger picture.
    share += 0.08 * (area.height < LOW)
    return share - 0.04 * _is_upright(area)


def _left_by_name(brief: Brief) -> float:
    """Of the words' usual room, as a lockup with a small name has to be tall."""
    return float(np.interp(brief.name_size or 1, *SMALL_NAMES))


def tower(area: Box, brief: Brief) -> dict[str, Slot]:
    """A narrow column, in which the words take more lines to be larger, and the button spans them."""
    margin, align, slots = max(7, 0.07 * area.width), brief.align_or(MIDDLE), brief.slots
    left, width = area.left + margin, max(1, area.width - 2 * margin)
    folded = brief.folded_label if brief.button_ems > LONG_LABEL else None
    label = width / max(8.3 if folded else 7.4, folded.ems + 2 * PADDING if folded else brief.button_ems - PADDING / 2)
    button = min((0.44 if folded else 0.34) * width, 0.11 * area.height) * ("button" in slots)
    photo = min(width, 0.24 * area.height) * ("photo" in slots)
    zone = min((1.25 if brief.scenery else 0.95) * area.width, (0.2 if photo else 0.3) * area.height)
    room = max(1, 0.88 * area.height - zone - photo - 1.5 * button)
    largest = width / (3.9 if brief.wraps else LONG_WORD)
    lines = max(brief.most_lines, int(brief.headline_ems / TOWER_LINE))
    em, rows = fitted_rows(replace(brief.without("button"), most_lines=lines), width, room, largest, LOOSE)
    label = min(label, max(14, 0.74 * em))
    spare = area.height - zone - photo - height_of(rows) - button
    # The button stays with the words, and what is left goes above and below them all.
    before_words, before_button = min(0.17 * spare, 0.3 * width), min(0.24 * spare, 0.42 * width) * bool(button)
    top = area.top + 0.42 * (spare - before_words - before_button)
    box = box_at(area.left, top, area.width, zone)
    placed = {"artwork": Slot(box, align, MIDDLE, 0.7 * brief.logo_share * area.width, margin)}
    if photo:
        placed["photo"] = Slot(box_at(left + (width - photo) * align, top + zone, photo, photo))
    top += zone + photo + before_words
    if button:
        box = box_at(left, top + height_of(rows) + before_button, width, button)
        placed["button"] = Slot(box, align, MIDDLE, label, spans=True, wrap=folded)
    return running_on(placed | in_column(rows, left, top, width, align), area.bottom - margin)


def story(area: Box, brief: Brief) -> dict[str, Slot]:
    """A stack that runs to the edges of a phone's safe area, with small print large enough for its screen."""
    margin, align = margin_of(area), brief.align_or(MIDDLE)
    left, width = area.left + 0.9 * margin, area.width - 1.8 * margin
    top, bottom = area.top + 0.4 * margin, area.bottom - 0.9 * margin
    share = 0.52 if brief.scenery else 0.57 * _left_by_name(brief) if brief.is_icon else 0.68
    share /= max(1, brief.scale) ** 0.5
    largest = width / (5 if brief.headline_ems < SHORT_HEADLINE else 5.6 if brief.wraps else 7.5)
    # A logo with lettering has no height left to give.
    fit = _rows_under_picture if brief.is_icon and not brief.name_size else fitted_rows
    em, rows = fit(brief, width, share * (bottom - top), largest, BOLD)
    words_top = bottom - height_of(rows)
    box = box_at(left, top, width, words_top - top - (0.6 if brief.name_size else 0.42 if brief.is_icon else 0.55) * em)
    side = min(0.8 * box.height * max(1, brief.logo_aspect) ** 0.35, 0.4 * brief.logo_share * width)
    side = min(side, 0.72 * width / brief.logo_aspect**0.5, _modest_side(brief, em))
    artwork = Slot(box, align, MIDDLE, side)
    return {"artwork": artwork} | in_column(rows, left, words_top, width, align)


def running_on(slots: dict[str, Slot], bottom: float) -> dict[str, Slot]:
    """With a caption of unknown length free to run on into the room below it."""
    caption, button = slots.get("caption"), slots.get("button")
    if caption is None or caption.wrap:
        return slots
    end = button.box.top - caption.em if button else bottom
    return slots | {"caption": replace(caption, box=caption.box._replace(bottom=max(caption.box.bottom, int(end))))}
