"""Where each slot goes in a strip, a billboard, a card, a square or a tower."""

import math
from collections.abc import Mapping
from dataclasses import replace

from iorender.config.preset import WORD_SLOTS
from iorender.core.geometry import Box
from iorender.layout.rows import BOLD, LOOSE, TIGHT, USUAL, WIDE, fitted_rows, height_of, in_column, is_one_line
from iorender.layout.slots import BUTTON, LEADING, LEFT, MIDDLE, PADDING, RIGHT, TOP, Brief, Slot, box_at, margin_of

# The least width over height for each arrangement.
STRIP, BILLBOARD, CARD, ICON_CARD, PHOTO_CARD, SQUARE = 4.6, 3.4, 2.2, 1.6, 1.18, 0.78
# The least height over width for a tower.
TOWER = 2.6
# A logo narrower than this is an icon, which looks best large.
ICON = 1.7
# In ems, the width that is kept for one word of a headline that is not known.
LONG_WORD = 4.6
# In ems, a headline that needs a billboard's whole width.
LONG_HEADLINE = 24
# In pixels: below the first height words are set close, and below the second they get three lines at most.
LOW, CROWDED = 130, 115
# Against its caption, the least size at which a headline leads.
CLEAR_HEADLINE = 1.45
# In pixels, the size that a strip's button keeps if it can.
STRIP_LABEL = 11
# In pixels, the size that a strip's headline keeps, on two lines, before the artwork gives way.
STRIP_HEADLINE = 12


def arrange(area: Box, brief: Brief) -> dict[str, Slot]:
    aspect, slots = area.width / area.height, set(brief.slots)
    if slots == {"artwork"}:
        return {"artwork": Slot(area)}
    if len(slots) > 1 and aspect >= STRIP:
        return _strip(area, brief)
    if len(slots) > 1 and "photo" in slots and aspect >= PHOTO_CARD:
        return _photo_card(area, brief)
    if slots >= {"artwork", "photo", "headline"} and aspect >= SQUARE and brief.align is None and not brief.scenery:
        return _photo_square(area, brief)
    is_icon = brief.logo_aspect < ICON and brief.align is None and "headline" in slots
    if "artwork" in slots and aspect >= (PHOTO_CARD if brief.scenery else ICON_CARD if is_icon else CARD):
        wide = aspect >= BILLBOARD and area.height >= LOW and slots >= {"headline", "button"}
        lengthy = brief.wraps and "headline" in brief.wraps and brief.wraps["headline"][0].ems > LONG_HEADLINE
        return _billboard(area, brief) if wide and not lengthy else _card(area, brief)
    if brief.for_phone and aspect < PHOTO_CARD and slots >= {"artwork", "headline"} and "photo" not in slots:
        return _story(area, brief)
    # Centred words look cramped at a margin that suits aligned ones.
    margin = margin_of(area) * (1 if brief.align is not None or aspect < SQUARE else 1.2)
    return _stack(area, (area.left + margin, area.right - margin), brief, _align(brief, MIDDLE))[0]


def is_crowded(area: Box, slots: Mapping[str, Slot]) -> bool:
    """Whether a low card has all three kinds of words, and also a photo, a second line of any, or no clear headline."""
    if area.height >= CROWDED or area.width >= STRIP * area.height or not slots.keys() >= set(WORD_SLOTS):
        return False
    faint = slots["headline"].em < CLEAR_HEADLINE * slots["caption"].em
    return "photo" in slots or faint or not all(is_one_line(slots[name].wrap) for name in ("headline", "caption"))


def _align(brief: Brief, usual: float) -> float:
    return usual if brief.align is None else brief.align


def _words_share(area: Box, brief: Brief, pictures: int) -> float:
    """The most of a stack's height, within its margins, that words take."""
    if pictures != 1:
        return 0.42 if pictures else 0.98 if area.height < LOW else 0.9
    share = 0.52 if brief.scenery else 0.56 if brief.logo_aspect < ICON else 0.63
    # Small words need more of a low canvas, and a tall one has room for a larger picture.
    share += 0.08 * (area.height < LOW)
    return share - 0.08 * (area.height > 1.5 * area.width)


def _stack(area: Box, column: tuple[float, float], brief: Brief, align: float) -> tuple[dict[str, Slot], float]:
    """Artwork, photo and words, one above another, and the words' width. `column` is their left and right."""
    slots, margin = set(brief.slots), margin_of(area)
    left, width = column[0], max(1.0, column[1] - column[0])
    pictures, tower = len(slots & {"artwork", "photo"}), area.height > TOWER * area.width
    room = (area.height - 2 * margin) * _words_share(area, brief, pictures)
    room /= max(1, brief.scale) ** (0.5 * ("artwork" in slots))
    largest = (0.15 - 0.022 * pictures + 0.07 * (area.height < LOW)) * math.sqrt(width * area.height)
    measured = brief.wraps and "headline" in brief.wraps
    largest = min(1.22 * largest, width / 3.6) if measured else min(largest, width / LONG_WORD)
    if pictures and area.width > 1.4 * area.height and area.height >= 2 * LOW:
        # A headline that spanned a wide canvas would leave the logo too little of its height.
        largest = min(largest, 0.146 * area.height)
    spacing = TIGHT if area.height < LOW else LOOSE if tower else WIDE if brief.in_a_row else USUAL
    em, rows = fitted_rows(brief, width, room, largest, spacing)

    below = margin * (1.3 if pictures and align == MIDDLE else 1)
    # A name in the logo must not read as the headline's first line.
    gap = (0.85 * margin if "photo" in slots else (0.3 if align == MIDDLE else 0.65) * em * pictures) * bool(rows)
    free = area.height - height_of(rows) - below - gap
    photo = zone = 0.0
    # Off the middle, the artwork is a signature, which must not outweigh the headline.
    signature = align != MIDDLE and "headline" in slots and not brief.scenery
    if "photo" in slots:
        photo = min(width, 0.66 * free if "artwork" in slots else free - margin)
    if "artwork" in slots:
        zone = min(free - photo, (0.6 if photo else 1.25 if brief.scenery else 0.95) * area.width)
        zone = min(zone, 3 * em * brief.scale) if signature else zone
    spare = free - photo - zone
    # A tower spreads its slots out. Words alone stay together in the middle.
    before_button = 0.36 * spare * bool(pictures and "button" in slots and len(rows) > 1)
    after_pictures = 0.18 * spare * bool(pictures and rows and not signature)
    top = area.top + (spare - before_button - after_pictures + below * (not zone)) * (0.4 if zone else 0.5)

    placed = {}
    if zone:
        # Its motion may go into the top margin, but not far.
        above = max(0.0, min(0.45 * margin - (top - area.top), 0.15 * zone))
        box = box_at(area.left, top + above, area.width, zone - above)
        # A wide logo leaves more of the height for its motion, so it can be larger.
        side = (0.62 if photo else 0.76) * box.height * max(1, brief.logo_aspect) ** 0.22
        side = min(side, (0.62 if tower else 0.52) * area.width, 1.9 * em if signature else math.inf)
        if "headline" in slots and brief.logo_aspect > ICON:
            widest = 0.56 * min(math.sqrt(area.width * area.height), 1.15 * area.height)
            side = min(side, max(0.9 * em * brief.logo_aspect, widest) / brief.logo_aspect**0.5)
        if brief.scenery:
            box = box_at(left - 0.3 * margin, box.top, width + 0.6 * margin, box.height - 0.35 * margin)
        placed["artwork"] = Slot(box, align, MIDDLE, side, left - area.left)
    if photo:
        placed["photo"] = Slot(box_at(left + (width - photo) * align, top + zone, photo, photo))
    placed |= in_column(rows, left, top + zone + photo + gap + after_pictures, width, align, before_button)
    return _running_on(placed, area.bottom - 0.9 * margin), max((row.width for row in rows), default=width)


def _story(area: Box, brief: Brief) -> dict[str, Slot]:
    """A stack that runs to the edges of a phone's safe area, with small print large enough for its screen."""
    margin, align = margin_of(area), _align(brief, MIDDLE)
    left, width = area.left + 0.9 * margin, area.width - 1.8 * margin
    top, bottom = area.top + 0.4 * margin, area.bottom - 0.9 * margin
    share = (0.52 if brief.scenery else 0.58 if brief.logo_aspect < ICON else 0.66) / max(1, brief.scale) ** 0.5
    largest = width / (5.6 if brief.wraps else 7.5)
    em, rows = fitted_rows(brief, width, share * (bottom - top), largest, BOLD)
    words_top = bottom - height_of(rows)
    box = box_at(left, top, width, words_top - top - (0.42 if brief.logo_aspect < ICON else 0.55) * em)
    artwork = Slot(box, align, MIDDLE, 0.8 * box.height * max(1, brief.logo_aspect) ** 0.35)
    return {"artwork": artwork} | in_column(rows, left, words_top, width, align)


def _running_on(slots: dict[str, Slot], bottom: float) -> dict[str, Slot]:
    """With a caption of unknown length free to run on into the room below it."""
    caption, button = slots.get("caption"), slots.get("button")
    if caption is None or caption.wrap:
        return slots
    end = button.box.top - caption.em if button else bottom
    return slots | {"caption": replace(caption, box=caption.box._replace(bottom=max(caption.box.bottom, int(end))))}


def _photo_card(area: Box, brief: Brief) -> dict[str, Slot]:
    """The photo on the right of all the rest."""
    margin, others = margin_of(area), brief.without("photo")
    width = min(0.37 * area.width, area.height - 2 * margin)
    height = min(area.height - 2 * margin, width if brief.round_photo else 1.5 * width)
    photo = Slot(box_at(area.right - margin - width, area.top + (area.height - height) / 2, width, height))
    rest = area._replace(right=max(area.left + 1, photo.box.left))
    if others.slots == {"artwork"}:
        placed = arrange(rest, others)
    elif "artwork" in others.slots and rest.width >= CARD * rest.height:
        placed = _card(rest, others, centred=False)
    else:
        placed = _stack(rest, (rest.left + margin, rest.right - 0.8 * margin), others, _align(brief, LEFT))[0]
        if (artwork := placed.get("artwork")) and "headline" in placed and not brief.scenery:
            # The two hang from one line. The photo rises to it if the artwork would lose much by coming down.
            tall = min(artwork.em * brief.scale / brief.logo_aspect**0.5, 0.8 * artwork.box.height)
            top = round(max(area.top + margin, min(photo.box.top, artwork.box.bottom - 0.85 * tall)))
            photo = Slot(photo.box.moved(0, top - photo.box.top))
            placed["artwork"] = _hung(artwork, area, top, artwork.box.bottom)
    return {"photo": photo, **placed}


def _hung(artwork: Slot, area: Box, top: float, bottom: float) -> Slot:
    """With its top at rest on `top`, and room for its motion from there up to the area's edge and down to `bottom`."""
    box = artwork.box._replace(top=area.top, bottom=max(round(bottom), round(top) + 1))
    return replace(artwork, box=box, down=TOP, drop=round(top) - area.top)


def _photo_square(area: Box, brief: Brief) -> dict[str, Slot]:
    """The artwork and the photo in the top corners, and the words across the foot, where a long name has room."""
    margin = margin_of(area)
    left, top, width, height = area.left + margin, area.top + margin, area.width - 2 * margin, area.height - 2 * margin
    share = 0.5 if "button" in brief.slots else 0.4
    em, rows = fitted_rows(brief, width, share * height, 0.125 * width, BOLD if brief.for_phone else USUAL)
    words_top = top + height - height_of(rows)
    side = min((0.6 if brief.logo_aspect < ICON else 0.52) * width, words_top - top - 0.5 * margin)
    photo = box_at(left + width - side, top, side, side)
    logo = min(max(1.9 * em, 0.18 * width), 0.2 * width)
    corner = Slot(box_at(area.left, top, photo.left - 0.5 * margin - area.left, side), LEFT, em=logo, inset=margin)
    placed = {"artwork": _hung(corner, area, top, top + side), "photo": Slot(photo)}
    return _running_on(placed | in_column(rows, left, words_top, width, LEFT), area.bottom - 0.7 * margin)


def _card(area: Box, brief: Brief, centred: bool = True) -> dict[str, Slot]:
    """The artwork on the left of a stack of words."""
    margin, align, side = margin_of(area), _align(brief, LEFT), 0.64 * area.height * min(1, brief.logo_aspect) ** 0.3
    wanted = side * max(1, brief.logo_aspect) ** 0.5 / 0.8 + margin
    most = 0.4 if area.width < CARD * area.height else 0.37
    split = area.left + round(0.5 * area.width if brief.scenery else min(wanted, most * area.width))
    artwork = Slot(area._replace(left=area.left + round(0.4 * margin), right=split), em=side)
    column = (
        split + margin * (0.75 if brief.logo_aspect < 2 else 1 if area.height < LOW else 1.7),
        area.right - 1.2 * margin,
    )
    placed, used = _stack(area._replace(left=split), column, brief.without("artwork"), align)
    return _moved({"artwork": artwork, **placed}, (column[1] - column[0] - used) / 2 * (align == LEFT and centred))


def _billboard(area: Box, brief: Brief) -> dict[str, Slot]:
    """A card with its button at the far end."""
    margin = margin_of(area)
    em = min(0.1 * area.height, 0.23 * area.width / brief.button_ems)
    width, height = brief.button_ems * em + 1, BUTTON * em
    box = box_at(area.right - 1.7 * margin - width, area.top + (area.height - height) / 2, width, height)
    rest = area._replace(left=area.left + round(0.4 * margin), right=box.left)
    others = replace(brief.without("button"), in_a_row=True)
    return _card(rest, others, centred=False) | {"button": Slot(box, RIGHT, MIDDLE, em)}


def _strip(area: Box, brief: Brief) -> dict[str, Slot]:
    """Artwork, photo, words and button in a row."""
    height, slots = area.height, brief.slots
    margin, lengthy = max(6, 0.2 * height), area.width > 7 * height
    left, right, placed = area.left + margin, area.right - margin, {}
    if "button" in slots:
        placed["button"] = _strip_button(area, brief, right, (0.26 if lengthy else 0.32) * area.width)
        right = placed["button"].box.left - margin
    # The artwork gives way to long copy: a folded label, or a headline that would not go on two lines.
    two_lines = min((wrap.ems for wrap in (brief.wraps or {}).get("headline", ()) if wrap.lines <= 2), default=0)
    pressed = "button" in placed and (
        placed["button"].wrap or two_lines * STRIP_HEADLINE > right - left - 0.27 * area.width
    )
    if "artwork" in slots:
        wanted = 2 * height if brief.scenery else 0.7 * height * brief.logo_aspect**0.5 + 1.9 * margin
        width = min(wanted, (0.45 if "headline" not in slots else 0.215 if pressed else 0.27) * area.width)
        placed["artwork"] = Slot(box_at(area.left + 0.2 * margin, area.top, width, height), em=0.7 * height)
        # A name in the logo must not read as the headline's first word.
        left = (
            area.left
            + width
            + (0.5 + min(1.2, 0.4 * (brief.logo_aspect - 1)) * (1 if lengthy else 0.5 * (not pressed))) * margin
        )
    if "photo" in slots:
        placed["photo"] = Slot(box_at(left, area.top + 0.12 * height, 0.76 * height, 0.76 * height))
        left += 0.76 * height + margin
    align, words, width = _align(brief, LEFT), brief.without("button"), max(1, right - left)
    both = "headline" in slots and "caption" in slots
    largest = height * (0.37 if both else 0.42 if "headline" in slots else 0.58)
    _, rows = fitted_rows(replace(words, in_a_row=both), width, 0.76 * height, largest, TIGHT)
    if len(rows) == 1 and not rows[0].wrap:
        rows = [rows[0]._replace(height=0.7 * height)]
    # The last line's descenders weigh little, so the block goes a little below the middle.
    column = in_column(rows, left, area.top + (height - height_of(rows)) / 2 + 0.025 * height * both, width, align)
    spare = max(0, width - max((row.width for row in rows), default=-margin)) * (align == LEFT)
    if "button" in slots:
        # Short words move out into a long strip, rather than leave a hole before the button.
        return placed | _moved(column, max(0, spare - 1.2 * height) / 2)
    return _moved(placed | column, spare / 2)


def _strip_button(area: Box, brief: Brief, right: float, most: float) -> Slot:
    """No wider than `most`. A long label takes two lines before it takes too small a size."""
    # Beside a long headline it is smaller, or it would outweigh it.
    lengthy = (brief.wraps or {}).get("headline", ())[:1]
    share = 0.15 if lengthy and lengthy[0].ems > LONG_HEADLINE else 0.19
    em, ems, folded = max(share * area.height, STRIP_LABEL), brief.button_ems, None
    folds = [wrap for wrap in (brief.wraps or {}).get("button", ()) if wrap.lines == 2]
    if most / ems < 0.9 * STRIP_LABEL and (folded := max(folds, key=lambda wrap: wrap.grace / wrap.ems, default=None)):
        em, ems = 0.9 * em, folded.ems + 1.8 * PADDING
    em = min(em, most / ems)
    tall = min((2.2 + LEADING) * em, 0.72 * area.height) if folded else min(BUTTON * em, 0.56 * area.height)
    box = box_at(right - ems * em - 1, area.top + (area.height - tall) / 2, ems * em + 1, tall)
    return Slot(box, RIGHT, MIDDLE, em, wrap=folded)


def _moved(slots: dict[str, Slot], across: float) -> dict[str, Slot]:
    return {name: replace(slot, box=slot.box.moved(round(across), 0)) for name, slot in slots.items()}
