"""Choosing a keyline for artwork that would be lost on some of the pages that it meets."""

from typing import TYPE_CHECKING

import numpy as np

from iorender.artwork.visibility import DIM_SHARE, Page
from iorender.core.colour import BLACK, NIGHT, WHITE, Colour
from iorender.core.frame import Pixels
from iorender.layout.background import BEARABLE_LOSS, SLATE

if TYPE_CHECKING:
    from iorender.artwork.lockup import Artwork

LIGHT_THEME, DARK_THEME, DARKEST_THEME = WHITE, Colour(49, 51, 56), Colour(26, 29, 33)
# Line art covers less than this share of its box, and fades in a message below this contrast.
LINE_ART, LINE_CONTRAST = 0.45, 2.4
# Of a logo's outline, the share that a dark theme may dim, and the share that it may hide under this contrast.
BEARABLE_SHADING, BEARABLE_SUNK, SUNK_CONTRAST = 0.3, 0.19, 1.25
# How far a lost badge's keyline is from the page's colour, towards white or black.
QUIET_LINE = 0.2
# The share of a logo's outline that may merge with a photo, on average.
BEARABLE_ON_PHOTO = 0.22
# An illustration's inner detail carries it until this share of its outline is lost.
LOST_ILLUSTRATION = 0.5


def chat_keyline(artwork: "Artwork") -> tuple[Colour | None, list[str]]:
    """The colour that keeps the artwork visible on both of a chat's themes, if it needs one, and a notice."""
    logo, themes = artwork.logo and artwork.logo.in_ink(artwork.ink), (Page((LIGHT_THEME,)), Page((DARK_THEME,)))
    losses = (logo.shape_lost_on(theme) if logo else theme.loses(_edge_of(artwork)).mean() for theme in themes)
    light_loss, dark_loss = losses
    is_sunk = (themes[1].contrasts(_edge_of(artwork)) < SUNK_CONTRAST).mean() > BEARABLE_SUNK
    on_light, on_dark = light_loss > BEARABLE_LOSS, dark_loss > (BEARABLE_SUNK if is_sunk else BEARABLE_SHADING)
    on_dark = on_dark or bool(logo and Page((DARKEST_THEME,)).dims(logo.edge, logo.density))
    if logo and logo.density < LINE_ART:
        on_dark = on_dark or (themes[1].contrasts(logo.edge) < LINE_CONTRAST).mean() > DIM_SHARE
    if logo and logo.is_plain_badge:
        from iorender.artwork.adapting import visible_on

        # What is on a black or white badge shows without it, and a keyline would be the loudest part.
        on_light = on_light and visible_on(logo, themes[0], BLACK) is not logo
        on_dark = on_dark and visible_on(logo, themes[1], WHITE) is not logo
    if not (on_light or on_dark):
        return None, []
    colour, theme = (SLATE, "either") if on_light and on_dark else (NIGHT, "a light") if on_light else (WHITE, "a dark")
    return colour, [f"emoji and stickers get a keyline, to show on {theme} theme; --outline none leaves it off"]


def page_keyline(artwork: "Artwork", page: Page) -> tuple[Colour | None, list[str]]:
    """The same for a page so varied that no colour of ink shows on all of it, or a logo that cannot be recoloured."""
    notice = "the artwork gets a keyline, to show on all of this background; --outline none leaves it off"
    spare = artwork.logo and artwork.logo.keyline
    if not spare and len(page.colours) == 1:
        # Beside still words, a badge that is nearly the page's colour looks like a backdrop that was left in.
        logo = artwork.logo
        if page.lettering and logo and logo.is_plain_badge and page.loses(logo.edge).all():
            return page.typical.mixed(page.clearest, QUIET_LINE), [notice]
        return None, []
    edge = _edge_of(artwork)
    if spare and page.loses(edge).mean() > LOST_ILLUSTRATION:
        return spare, [notice]
    best = page.lost_share(np.array([page.clearest], np.uint8))[0]
    if min(best, page.lost_share(edge).mean()) < BEARABLE_ON_PHOTO:
        return None, []
    colour = min((WHITE, BLACK), key=lambda line: Page((line,)).lost_share(edge).mean())
    return colour, [notice]


def _edge_of(artwork: "Artwork") -> Pixels:
    """The colours that meet the page."""
    if artwork.logo is None:
        return np.array(artwork.text_colours, np.uint8)
    return artwork.logo.in_ink(artwork.ink).edge
