"""Choosing a background when the user gives none."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from iorender.core.colour import NIGHT, PAPER, SLATE, Colour

if TYPE_CHECKING:
    from iorender.artwork.logo import Logo

# The share of its outline that a logo may lose before it gets another background.
BEARABLE_LOSS = 0.12
FAINTEST_CONTRAST = 1.2
# In degrees. A tint of any other hue is pink, which a red brand would not use.
TINTED_HUES = 18, 275
# A colour with less contrast than this would fade into a wash of itself.
PALEST_TINTED = 2.2
# In degrees, how far apart the hues of a brand with one colour may be.
ONE_FAMILY = 45
# In levels: the least spread of a colour's channels that has a hue, and how far a tint's weakest is from white.
FAINTEST_HUE, TINT_DEPTH = 40, 15


def tint_of(colours: Sequence[Colour]) -> Colour | None:
    """Return a pale tint of the first colour that has a hue; None if the hues differ, or no tint would suit."""
    hued = [colour for colour in colours if colour.chroma > FAINTEST_HUE]
    if not hued or any(abs(colour.hue - hued[0].hue) > ONE_FAMILY for colour in hued):
        return None
    lead, top = hued[0], max(hued[0][:3])
    if not TINTED_HUES[0] < lead.hue < TINTED_HUES[1] or lead.contrast(PAPER) < PALEST_TINTED:
        return None
    # Green is so bright a channel that a wash of it looks stronger.
    depth = TINT_DEPTH * (0.7 if lead.green == top else 1)
    return Colour(*(round(254 - 3 * (lead.green == top) - depth * (top - level) / lead.chroma) for level in lead[:3]))


def fitting_background(logos: "Sequence[Logo]", colours: Sequence[Colour], tint: Colour | None = None) -> Colour:
    """Return the tint or the first neutral page on which all these show, or else the one that loses least."""

    def loss(page: Colour) -> float:
        lost = [colour.contrast(page) < FAINTEST_CONTRAST for colour in colours]
        return max([*(logo.loss_on(page) for logo in logos), sum(lost) / max(1, len(lost))])

    return min(filter(None, (tint, PAPER, NIGHT, SLATE)), key=lambda page: max(loss(page), BEARABLE_LOSS))
