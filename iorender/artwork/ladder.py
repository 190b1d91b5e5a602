"""The one way in which a logo is made to show on a page: its dark version, a reversal, or else a plate or keyline."""

from dataclasses import dataclass, replace
from functools import lru_cache

from iorender.artwork.logo import Logo
from iorender.artwork.visibility import HAIRLINE, Page, is_neutral, luminances
from iorender.core.colour import NIGHT, SLATE, WHITE, Colour, ink_on
from iorender.core.frame import solid_of, unpremultiply
from iorender.core.masks import grown, interior, mean_stroke, shrunk

# Ink of this luminance has a contrast of 2:1 with white.
PALE = 0.475
# A colour of this luminance, such as pure yellow, is all but lost on white. It matters from this share of the outline.
WASHED_OUT, LARGE_PART = 0.75, 0.25


@dataclass(frozen=True)
class Shown:
    """A logo as it is to be drawn on a page."""

    logo: Logo
    keyline: Colour | None = None
    """The colour of the line that the caller is to draw round it."""
    notice: str | None = None
    is_backed: bool = False
    """Whether it took the last rung: a plate or a keyline."""


@lru_cache(maxsize=4)
def show_on(logo: Logo, dark_logo: Logo | None, page: Page, plates: bool = True, keylines: bool = False) -> Shown:
    """Take the first rung that serves. `dark_logo` is the brand's own logo for dark pages.

    `plates` allows a plate. `keylines` says that the caller can draw a keyline, which suits a compact logo better.
    """
    if dark_logo and (page.typical.dark or (not shows_on(logo, page) and shows_on(dark_logo, page))):
        return Shown(dark_logo)
    inked = logo.in_ink(ink_on(page.typical))
    page = _page_for(inked, page)
    if _edge_shows(inked, page):
        return Shown(logo)
    from iorender.artwork.lost_ink import lost_ink
    from iorender.artwork.plate import on_plate
    from iorender.artwork.recolour import Reversal

    def notice(change: str, undo: str) -> str:
        behind = page.typical if len(page.colours) == 1 else "this background"
        own = "--logo-on-dark gives your own version, and " * page.typical.dark
        return f"{logo.name} {change}, to show on {behind}; {own}{undo} keeps it as it is"

    lost = lost_ink(inked.segmentation, page)
    if lost.reversible is not None:
        change = f"has some neutral ink reversed to {'white' if page.clearest == WHITE else 'black'}"
        changed = inked.recoloured(Reversal(inked.segmentation, lost.reversible, page.clearest))
        return Shown(changed, None, notice(change, "--logo-color original"))
    if lost.is_missed and keylines and logo.is_compact:
        return Shown(logo, backing_for(inked), notice("gets a keyline", "--outline none"), is_backed=True)
    if lost.is_missed and plates:
        return Shown(
            on_plate(inked, backing_for(inked)), None, notice("stands on a plate", "--outline none"), is_backed=True
        )
    return Shown(logo)


def shows_on(logo: Logo, page: Page) -> bool:
    """Whether the logo looks complete on the page as it is."""
    page = _page_for(logo, page)
    if _edge_shows(logo, page):
        return True
    from iorender.artwork.lost_ink import lost_ink

    return not lost_ink(logo.segmentation, page).is_missed


def takes_one_colour(logo: Logo, colour: Colour, page: Page) -> bool:
    """Whether the logo may be set in this one colour on the page, without losing parts or becoming a negative."""
    if not logo.is_flat:
        return False
    is_for_dark_pages = (Page((WHITE,)).visibility(logo.edge) < 1).mean() > 0.5 and is_neutral(logo.edge).all()
    if (colour.luminance > page.typical.luminance) == is_for_dark_pages:
        return True
    from iorender.artwork.negatives import find_pictures

    flat = logo.in_one_colour(colour).segmentation
    # White that is painted inside black is the colour of a thing, where on a coloured badge it is only a cut-out.
    cut_out = logo.segmentation.ink & ~flat.ink
    outlined = grown(shrunk(cut_out), 4) & shrunk(flat.ink) & is_neutral(logo.segmentation.colours)
    return not (outlined.any() or find_pictures(flat).any())


def backing_for(logo: Logo) -> Colour:
    """Return the colour of a plate or keyline on which the logo shows."""
    edge = luminances(logo.edge[:, :3])
    choices = [NIGHT, WHITE] if (edge > PALE).mean() > 0.5 else [WHITE, NIGHT]
    if ((edge > WASHED_OUT) & ~is_neutral(logo.edge)).mean() > LARGE_PART:
        choices = [NIGHT, SLATE, WHITE]
    return next((colour for colour in choices if shows_on(logo, Page((colour,)))), SLATE)


def _page_for(logo: Logo, page: Page) -> Page:
    """Return the page as it is to be judged. Hairlines need the contrast that a busy one asks for, except on white."""
    is_fine = mean_stroke(solid_of(logo.study[..., 3])) < HAIRLINE
    return replace(page, busy=True) if is_fine and not page.is_near_white else page


def _edge_shows(logo: Logo, page: Page) -> bool:
    """Whether all the ink along the outline shows. This quick test spares most jobs the study of shapes."""
    solid = solid_of(logo.study[..., 3])
    margin = unpremultiply(logo.study[solid & ~interior(solid, HAIRLINE)])
    return bool((page.visibility(margin, is_name=True) >= 1).all())
