"""A picture beside a column of words: cards and billboards."""

from dataclasses import replace

from iorender.core.geometry import Box
from iorender.layout.rows import BOLD, USUAL, fitted_rows, height_of, in_column
from iorender.layout.slots import (
    BUTTON,
    ICON,
    LEFT,
    LOW,
    MIDDLE,
    RIGHT,
    TOP,
    USUAL_HEADLINE,
    Brief,
    Slot,
    box_at,
    margin_of,
    shifted,
)
from iorender.layout.stacks import running_on, stack

# The least width over height at which any logo stands beside the words.
CARD = 2.2


def card(area: Box, brief: Brief, centred: bool = True) -> dict[str, Slot]:
    """The artwork on the left of a stack of words."""
    margin, align = margin_of(area), brief.align_or(LEFT)
    side = (0.55 if brief.in_a_row else 0.64) * area.height * min(1, brief.logo_aspect) ** 0.3
    # The artwork gives up some of its width to a long headline.
    share = 0.86 if brief.headline_ems > 1.9 * USUAL_HEADLINE and area.width < CARD * area.height else 1
    side = min(side, 0.29 * share * area.width) * (brief.logo_share if area.height >= LOW else 1)
    wanted = side * max(1, brief.logo_aspect) ** 0.5 / 0.8 + margin
    most = 0.4 * share if area.width < CARD * area.height else 0.37
    split = area.left + round(0.5 * area.width if brief.scenery else min(wanted, most * area.width))
    artwork = Slot(area._replace(left=area.left + round(0.4 * margin), right=split), em=side)
    column = (
        split + margin * (0.95 if brief.logo_aspect < 2 else 1 if area.height < LOW else 1.7),
        area.right - 1.2 * margin,
    )
    placed, used = stack(area._replace(left=split), column, brief.without("artwork"), align)
    if (headline := placed.get("headline")) and headline.wrap and area.height >= 2 * LOW:
        # It must not overpower a headline that came out small.
        artwork = replace(artwork, em=min(side, max(0.82 * side, 3.9 * headline.em)))
    return shifted({"artwork": artwork, **placed}, (column[1] - column[0] - used) / 2 * (align == LEFT and centred))


def billboard(area: Box, brief: Brief) -> dict[str, Slot]:
    """A card with its button at the far end, unless the words need that width."""
    margin = margin_of(area)
    em = min(0.1 * area.height, 0.25 * area.width / brief.button_ems)
    width, height = brief.button_ems * em + 1, BUTTON * em
    box = box_at(area.right - 1.7 * margin - width, area.top + (area.height - height) / 2, width, height)
    rest = area._replace(left=area.left + round(0.4 * margin), right=box.left)
    others = replace(brief.without("button"), in_a_row=True)
    placed = card(rest, others, centred=False) | {"button": Slot(box, RIGHT, MIDDLE, em)}
    if placed["headline"].wrap and placed["headline"].em < 0.15 * area.height:
        plain = card(area, brief)
        return plain if plain["headline"].em > 1.1 * placed["headline"].em else placed
    return placed


def photo_card(area: Box, brief: Brief) -> dict[str, Slot]:
    """The photo on the right of all the rest."""
    margin, others = margin_of(area), brief.without("photo")
    width = min(0.37 * area.width, area.height - 2 * margin)
    height = min(area.height - 2 * margin, width if brief.round_photo else 1.95 * width)
    photo = Slot(box_at(area.right - margin - width, area.top + (area.height - height) / 2, width, height))
    rest = area._replace(right=max(area.left + 1, photo.box.left))
    if others.slots == {"artwork"}:
        placed = {"artwork": Slot(rest)}
    elif "artwork" in others.slots and rest.width >= CARD * rest.height:
        placed = card(rest, others, centred=False)
    else:
        placed = stack(rest, (rest.left + margin, rest.right - 0.8 * margin), others, brief.align_or(LEFT))[0]
        rise = 0
        if (artwork := placed.get("artwork")) and "headline" in placed and not brief.scenery:
            # The two hang from one line. The photo rises to it if the artwork would lose much by coming down.
            tall = min(artwork.em * brief.scale / brief.logo_aspect**0.5, 0.8 * artwork.box.height)
            top = round(max(area.top + margin, min(photo.box.top, artwork.box.bottom - 0.85 * tall)))
            photo = Slot(photo.box.moved(0, top - photo.box.top))
            if brief.name_size and brief.round_photo and not brief.wraps:
                # A tall lockup would crowd a long name, and a circle has no top edge for it to miss.
                top = round(area.top + margin)
            # Words that are not known rise towards the artwork, so that a long caption ends near the photo's foot.
            headline = placed["headline"]
            clearance = headline.box.top - top - tall - 1.1 * headline.em
            rise = 0 if headline.wrap or "button" in placed else round(min(max(0, clearance), 0.5 * headline.em))
            placed = {name: replace(slot, box=slot.box.moved(0, -rise)) for name, slot in placed.items()}
            placed["artwork"] = _hung(artwork, area, top, min(artwork.box.bottom, placed["headline"].box.top))
        if (caption := placed.get("caption")) and caption.wrap is None:
            # The page's top margin is the photo's, so a long caption must leave a full one too.
            bottom = max(caption.box.top + 2.1 * caption.em, area.bottom - margin - rise / 2)
            placed["caption"] = replace(caption, box=caption.box._replace(bottom=min(caption.box.bottom, int(bottom))))
    return {"photo": photo, **placed}


def photo_square(area: Box, brief: Brief) -> dict[str, Slot]:
    """The artwork and the photo in the top corners, and the words across the foot, where a long name has room."""
    margin = margin_of(area)
    left, top, width, height = area.left + margin, area.top + margin, area.width - 2 * margin, area.height - 2 * margin
    share = 0.5 if "button" in brief.slots else 0.4
    # Room for a usual name on two lines would leave the photo too small.
    largest = 0.125 * width if brief.wraps else 0.99 * width / USUAL_HEADLINE
    # A tall card has height to spare for larger words.
    tallness = max(1, height / width)
    em, rows = fitted_rows(brief, width, share * height, largest * tallness**0.8, BOLD if brief.for_phone else USUAL)
    words_top = top + height - height_of(rows)
    free = words_top - top - 0.75 * margin
    side = min((0.6 * tallness**0.5 if brief.logo_aspect < ICON else 0.52) * width, free)
    logo = min(max(1.9 * em, 0.18 * width), 0.2 * width)
    under_logo = min(0.72 * width, free - logo / brief.logo_aspect**0.5 - 0.6 * margin)
    if tallness > 1.1 and under_logo > side:
        photo = box_at(left + width - under_logo, top + free - under_logo, under_logo, under_logo)
        right, bottom = left + 0.5 * width, photo.top - 0.1 * margin
    else:
        # On a tall card it comes down towards the words, or the middle would be empty.
        photo = box_at(left + width - side, top + 0.6 * (free - side) * (tallness > 1.1), side, side)
        right, bottom = photo.left - 0.8 * margin, top + side
    corner = Slot(box_at(area.left, top, right - area.left, side), LEFT, em=logo, inset=margin)
    placed = {"artwork": _hung(corner, area, top, bottom), "photo": Slot(photo)}
    return running_on(placed | in_column(rows, left, words_top, width, LEFT), area.bottom - 0.7 * margin)


def _hung(artwork: Slot, area: Box, top: float, bottom: float) -> Slot:
    """With its top at rest on `top`, and room for its motion from there up to the area's edge and down to `bottom`."""
    box = artwork.box._replace(top=area.top, bottom=max(round(bottom), round(top) + 1))
    return replace(artwork, box=box, down=TOP, drop=round(top) - area.top)
