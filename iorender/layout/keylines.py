"""Choosing the keyline that is drawn round a scene: the user's, or one that keeps the artwork from being lost."""

from typing import TYPE_CHECKING

from iorender.artwork.visibility import Page
from iorender.config.job import Job
from iorender.core.colour import NIGHT, SLATE, WHITE, Colour
from iorender.layout.fill import KeylineStyle

if TYPE_CHECKING:
    from iorender.artwork.lockup import Artwork

# The dark one lies between Slack's and Discord's.
CHAT_THEMES = Page((WHITE,)), Page((Colour(34, 37, 41),))
# How far a badge's hairline is from the page's colour, towards white or black.
QUIET_LINE = 0.25
BADGE_EDGE = Colour(112, 116, 122)

Choice = tuple[Colour | None, KeylineStyle, list[str]]
"""A keyline's colour and style, and any notice."""


def keyline_for(job: Job, artwork: "Artwork | None", page: Page, needed: Colour | None) -> Choice:
    """Choose the keyline. `needed` is the colour of any line that the logo needs to show on this page."""
    given = job.options.outline
    if given is not None or artwork is None:
        return given if isinstance(given, Colour) and given.alpha else None, "line", []
    if job.for_chat and artwork.background.is_clear:
        return _for_chat(job, artwork)
    if needed and artwork.logo and artwork.logo.is_filled_badge and len(page.colours) == 1:
        # What is on a badge shows without help, and a bold line would be the loudest part of it.
        return page.typical.mixed(page.clearest, QUIET_LINE), "hairline", []
    if artwork.logo is None and len(page.colours) > 1 and not page.shows(page.clearest):
        notice = "the text gets a keyline, to show on all of this background; --outline none leaves it off"
        return _backing_for_text(artwork), "line", [notice]
    return needed, "paper" if needed else "line", []


def _for_chat(job: Job, artwork: "Artwork") -> Choice:
    notice = "emoji and stickers get a {}, to show on a light theme and a dark one; --outline none leaves it off"
    if artwork.logo is None:
        shows = all(theme.shows(*artwork.text_colours) for theme in CHAT_THEMES)
        return (None, "line", []) if shows else (_backing_for_text(artwork), "paper", [notice.format("keyline")])
    from iorender.artwork.ladder import backing_for, shows_on

    logo = artwork.logo.in_ink(artwork.ink)
    if all(shows_on(logo, theme) for theme in CHAT_THEMES):
        return None, "line", []
    if logo.is_filled_badge:
        # Only its edge is lost, and a grey is quiet on either theme.
        return BADGE_EDGE, "line", [notice.format("keyline")]
    # A line round a wordmark, an open mark or specks is lumpy.
    scene = job.scene.load()
    is_one_body = (logo.is_compact or scene.has_scenery) and not scene.scatters
    notice = notice.format("keyline" if is_one_body else "plate")
    return backing_for(logo), "paper" if is_one_body else "plate", [notice]


def _backing_for_text(artwork: "Artwork") -> Colour:
    return next((colour for colour in (WHITE, NIGHT) if Page((colour,)).shows(*artwork.text_colours)), SLATE)
