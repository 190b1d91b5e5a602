"""The least change to a logo that makes it show on a page, with a notice of it."""

from collections.abc import Callable
from copy import copy
from functools import lru_cache

from iorender.artwork.logo import Logo
from iorender.artwork.visibility import Page
from iorender.core.colour import WHITE, Colour
from iorender.core.frame import Pixels, solid_of
from iorender.core.geometry import Box


@lru_cache(maxsize=4)
def visible_on(logo: Logo, page: Page, ink: Colour) -> Logo:
    """The same logo if it shows. `ink` is for one that leaves its colour to the page."""
    logo = _with_pupils_papered(_with_lost_ink_changed(logo, page, ink), page)
    return _with_badges_papered(_with_name_lifted(logo, page), page)


def papered_for(logo: Logo, page: Page) -> Logo:
    """With only the changes that would not show on white."""
    return _with_badges_papered(_with_pupils_papered(logo, page), page)


def _with_lost_ink_changed(logo: Logo, page: Page, ink: Colour) -> Logo:
    inked = logo.in_ink(ink)
    if not (page.loses(inked.edge).any() or page.dims(inked.edge, logo.density)):
        return logo
    from iorender.artwork.recolour import OneColour, recolouring_for

    change, keyline = recolouring_for(inked.study, page)
    if change:
        if change.colour == WHITE and (mascot := _as_mascot(logo, page)):
            return mascot
        what = "is drawn all in" if isinstance(change, OneColour) else "has some neutral ink reversed to"
        logo = _changed(inked, change, f"{what} {'black' if change.colour.dark else 'white'}", page)
    elif keyline:
        logo = copy(inked)
    else:
        return logo
    logo.keyline = keyline
    return logo


def _as_mascot(logo: Logo, page: Page) -> Logo | None:
    """On white, if it is a drawing in one colour, of which a reversal would be the negative."""
    from iorender.artwork.mascot import RIM, Sticker, is_mascot

    if logo.takes_colour or len(logo.main_colours) > 1 or not is_mascot(solid_of(logo.study[..., 3])):
        return None
    roomy = logo.within(Box(0, 0, *logo.study.shape[1::-1]).grown(RIM + 2))
    roomy.parts = logo.parts
    return _changed(roomy, Sticker(roomy.study), "has white behind it", page)


def _with_pupils_papered(logo: Logo, page: Page) -> Logo:
    if not _has_dim_ink(logo, page):
        return logo
    from iorender.artwork.paper import paper_for_pupils

    return _changed(logo, paper_for_pupils(logo.study, page), "has white behind a dim part", page)


def _with_name_lifted(logo: Logo, page: Page) -> Logo:
    if not _has_dim_ink(logo, page):
        return logo
    from iorender.artwork.dim_name import lift_for

    lift = lift_for(logo.study, page)
    what = "is drawn all in white" if lift and lift.zone.all() else "has its dim parts in white"
    return _changed(logo, lift, what, page)


def _with_badges_papered(logo: Logo, page: Page) -> Logo:
    """Beside white words, the letters that are cut out of a badge would be the only dark ones."""
    if logo.takes_colour or not (page.is_near_black and page.has_light_words):
        return logo
    from iorender.artwork.paper import paper_for_badges

    return _changed(logo, paper_for_badges(logo.study), "has white behind its badge", page)


def _has_dim_ink(logo: Logo, page: Page) -> bool:
    return not logo.takes_colour and bool(page.too_deep_to_read(logo.edge).any())


def _changed(logo: Logo, change: Callable[[Pixels], Pixels] | None, what: str, page: Page) -> Logo:
    if change is None:
        return logo
    behind = page.name or (page.typical if len(page.colours) == 1 else "this background")
    notice = f"{logo.name} {what}, to show on {behind}; --logo-color original keeps it as it is"
    changed = logo.recoloured(change)
    changed.keyline, changed.notices = logo.keyline, (*logo.notices, notice)
    return changed
