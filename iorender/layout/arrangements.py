"""Choosing the arrangement that suits a canvas's shape and what is to go on it."""

from collections.abc import Mapping

from iorender.config.preset import WORD_SLOTS
from iorender.core.geometry import Box
from iorender.layout.cards import CARD, billboard, card, photo_card, photo_square
from iorender.layout.rows import is_one_line
from iorender.layout.slots import ICON, LOW, MIDDLE, SHORT_HEADLINE, Brief, Slot, margin_of
from iorender.layout.stacks import stack, story, tower
from iorender.layout.strip import strip

# The least width over height for each arrangement.
STRIP, BILLBOARD, ICON_CARD, PHOTO_CARD, SQUARE = 4.6, 3.4, 1.6, 1.18, 0.78
# The least height over width for a tower.
TOWER = 2.6
# In pixels, the height below which words get three lines at most.
CROWDED = 115
# Against its caption, the least size at which a headline leads.
CLEAR_HEADLINE = 1.45


def arrange(area: Box, brief: Brief) -> dict[str, Slot]:
    aspect, slots = area.width / area.height, set(brief.slots)
    if slots == {"artwork"}:
        return {"artwork": Slot(area)}
    if len(slots) > 1 and aspect >= STRIP:
        return strip(area, brief)
    if len(slots) > 1 and "photo" in slots and aspect >= PHOTO_CARD:
        return photo_card(area, brief)
    if slots >= {"artwork", "photo", "headline"} and aspect >= SQUARE and brief.align is None and not brief.scenery:
        return photo_square(area, brief)
    # Over a short headline, all but a long wordmark would leave both ends of the page empty.
    is_icon = brief.is_icon or (brief.headline_ems < SHORT_HEADLINE and brief.logo_aspect < 2 * ICON)
    is_icon = is_icon and brief.align is None and "headline" in slots
    if "artwork" in slots and aspect >= (PHOTO_CARD if brief.scenery else ICON_CARD if is_icon else CARD):
        wide = aspect >= BILLBOARD and area.height >= LOW and slots >= {"headline", "button"}
        return billboard(area, brief) if wide else card(area, brief)
    if brief.for_phone and aspect < PHOTO_CARD and slots >= {"artwork", "headline"} and "photo" not in slots:
        return story(area, brief)
    if aspect < 1 / TOWER and slots >= {"artwork", "headline"}:
        return tower(area, brief)
    # Centred words look cramped at a margin that suits aligned ones.
    margin = margin_of(area) * (1 if brief.align is not None or aspect < SQUARE else 1.2)
    return stack(area, (area.left + margin, area.right - margin), brief, brief.align_or(MIDDLE))[0]


def is_crowded(area: Box, slots: Mapping[str, Slot]) -> bool:
    """Whether a low card has all three kinds of words, and also a photo, a second line of any, or no clear headline."""
    if area.height >= CROWDED or area.width >= STRIP * area.height or not slots.keys() >= set(WORD_SLOTS):
        return False
    faint = slots["headline"].em < CLEAR_HEADLINE * slots["caption"].em
    return "photo" in slots or faint or not all(is_one_line(slots[name].wrap) for name in ("headline", "caption"))
