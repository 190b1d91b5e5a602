"""Choosing among the backgrounds that a scene asks for, such as a day and a night."""

import cmath
import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from iorender.artwork.visibility import Page, is_neutral, luminances
from iorender.config.job import Job
from iorender.core.colour import PAPER, Colour, ink_on, parse_colour
from iorender.core.colour_arrays import typical_colour
from iorender.core.frame import Floats, Pixels, as_uint32
from iorender.core.oklab import from_oklab, to_oklab
from iorender.core.palette import unpack
from iorender.layout.background import fitting_background
from iorender.layout.brand import mode_background
from iorender.layout.inks import palette_of
from iorender.layout.logos import logo_of

if TYPE_CHECKING:
    from iorender.artwork.logo import Logo

# A logo that inks less of its box than this is thin, and needs these contrasts. Dark greys are left to the ladder.
SPARSE, THIN_ON_DARK, THIN_ON_PALE, GREY = 0.17, 3.5, 2.5, 40
# The contrast at which an edge stands out fully, and the clarity past which an earlier page is preferred.
CLEAR_CONTRAST, CLEAR_ENOUGH = 3, 0.82
# What typed text needs in each of its colours.
TEXT_CONTRAST = 3
# A colour counts if it has this share of the outline, and past this contrast the weakest such colour is clear enough.
SIGNIFICANT, WEAKEST_CONTRAST = 0.06, 1.8
# From these chromas a page is tinted, vivid or deep, and hides ink whose hue is within this angle of its own.
TINTED, VIVID, DEEP, SAME_HUE = 16, 55, 90, math.radians(60)
# At night a colour looks dimmer than its contrast says, beside bright props.
DIM_BY_NIGHT = 0.6
# What a distance in OKLab's a and b adds to a contrast, and the distance at which that starts.
HUE_BONUS, LEAST_HUE_DISTANCE = 5, 0.08
# The contrasts that part ink from a tint of its own hue and from a vivid page of it, and that a hairline needs.
TINT_CONTRAST, VIVID_CONTRAST, HAIRLINE_CONTRAST = 3.2, 4.2, 3.8
# Dark ink of more chroma than this is a brand's colour, such as navy, and is not reversed for the sake of a page.
BLACKISH = 28
# Strokes thinner than this share of the side of a square as large as the artwork fade at the size of a feed.
HAIRLINE = 0.02
# In OKLab: the lightness of a hairline's page by night, and the most chroma that it keeps.
PLAIN_NIGHT = 0.17, 0.04
# An old logo's pages are duller than a new one's.
OLD_PAGES = tuple(map(parse_colour, ("#f1f1f2", "#25262d")))
# For two logos that need opposite pages.
SHARED_PAGES = PAPER, *map(parse_colour, ("#14151c", "#7183ab", "#8a8580"))


def page_for_scene(job: Job) -> Colour | None:
    """Return the first of the scene's pages that the logo stands out on, or else the best; None if it asks for none."""
    scene, own = job.scene.load(), mode_background(job)
    if "old_logo" in scene.reads and not _changes_page(job):
        return None if own else _shared_page(job)
    pages: list[Colour] = list(scene.pages(job.options.table(job.scene), palette_of(job)))
    if own:
        pages = [page for page in pages if page.dark == own.dark]
    if not pages:
        return None
    if "logo" in job.assets or not job.options.text:
        return _best_page(job, pages, scene.reverses)
    from iorender.artwork.lockup import TEXT_COLOURS

    inks = job.options.colors or TEXT_COLOURS
    return max(pages, key=lambda page: min(TEXT_CONTRAST, *map(page.contrast, inks)))


def _best_page(job: Job, pages: Sequence[Colour], reverses: bool, key: str = "logo") -> Colour:
    suited = [page for page in pages if _suits(job, page, reverses, key)]
    best = max(suited, key=lambda page: _merit(job, page, reverses, key), default=pages[0])
    if suited and _is_hairline(job, key) and _hairline_contrast(job, best, key) < HAIRLINE_CONTRAST:
        plain = (_blackened(page) if page.dark else page for page in suited)
        return max(plain, key=lambda page: (_merit(job, page, reverses, key)[1], _hairline_contrast(job, page, key)))
    return best


def page_for_old_logo(job: Job) -> Colour | None:
    """Return the old logo's own page, if the scene is free to open the new logo's through it."""
    if not _changes_page(job) or (old := logo_of(job, "old_logo")) is None:
        return None
    return old.backdrop or _best_page(job, OLD_PAGES, False, "old_logo")


def _changes_page(job: Job) -> bool:
    """Words, a mode, an intro and an outline all need one page throughout."""
    options, logo = job.options, logo_of(job, "logo")
    is_taken = options.background or options.has_slots or options.caption or options.intro or job.passes or job.style
    is_taken = is_taken or options.outline
    return "old_logo" in job.assets and not (is_taken or (logo and logo.backdrop and not _is_on_paper(logo)))


def _is_on_paper(logo: "Logo | None") -> bool:
    """Whether it was lifted off white, which is no part of the design."""
    return bool(logo and logo.backdrop and logo.backdrop.contrast(PAPER) < 1.1)


def _shared_page(job: Job) -> Colour | None:
    """Return a page for both logos, if the new one's own would put the old one on a plate or leave either faint."""
    logo = _logo_on(job, PAPER)
    if logo is None or logo.backdrop:
        return None
    usual = fitting_background([logo], (), None)
    if _suits(job, usual, True, "old_logo") and not any(_is_faint(job, usual, key) for key in ("logo", "old_logo")):
        return None
    suited = [page for page in SHARED_PAGES if _suits(job, page, False) and _suits(job, page, True, "old_logo")]

    def merit(page: Colour) -> tuple[float, ...]:
        return tuple(map(min, _merit(job, page, False), _merit(job, page, True, "old_logo")))

    return max(suited, key=merit, default=None)


def _merit(job: Job, page: Colour, reverses: bool, key: str = "logo") -> tuple[float, ...]:
    """Return a rank for the page. The logo's weakest colour counts before its outline as a whole."""
    logo = _logo_on(job, page, key)
    if logo is None or not len(edge := logo.edge):
        return True, True, WEAKEST_CONTRAST, CLEAR_ENOUGH
    contrasts = np.exp(np.abs(np.log((luminances(edge[:, :3]) + 0.05) / (page.luminance + 0.05))))
    if page.dark:
        contrasts *= DIM_BY_NIGHT
    elif page.chroma < DEEP:
        # By day, a vivid colour stands out from a sky of another hue, however alike they are in lightness.
        contrasts *= 1 + HUE_BONUS * _hue_distances(edge, page)
    if reverses and not _suits(job, page, False, key):
        contrasts[is_neutral(edge)] = CLEAR_CONTRAST
    weakest = min(float(np.quantile(contrasts, SIGNIFICANT)), WEAKEST_CONTRAST)
    clarity = min(float((np.log(contrasts) / np.log(CLEAR_CONTRAST)).clip(0, 1).mean()), CLEAR_ENOUGH)
    return not _is_faint(job, page, key), not _is_camouflaged(logo, page), weakest, clarity


def _hue_distances(inks: Pixels, page: Colour) -> Floats:
    colours, places = np.unique(as_uint32(inks) & np.uint32(0xF0F0F0) | np.uint32(0xFF080808), return_inverse=True)
    hues = np.array([to_oklab(colour)[1] for colour in unpack(colours)])
    return np.asarray((np.abs(hues - to_oklab(page)[1]) - LEAST_HUE_DISTANCE).clip(0)[places])


def _logo_on(job: Job, page: Colour, key: str = "logo") -> "Logo | None":
    """Return the logo as it is inked on the page; None if there is none, or the user has one made for such a page."""
    logo = logo_of(job, key)
    if logo is None or (page.dark and f"{key}_on_dark" in job.assets):
        return None
    if isinstance(job.options.logo_color, Colour):
        logo = logo.in_one_colour(job.options.logo_color)
    return logo.showing_on(page).in_ink(ink_on(page))


def _is_hairline(job: Job, key: str) -> bool:
    logo = logo_of(job, key)
    if logo is None or logo.density > 2 * SPARSE:
        return False
    from iorender.core.masks import mean_stroke

    ink = logo.study[..., 3] > 127
    return 0 < mean_stroke(ink) < HAIRLINE * math.sqrt(ink.size)


def _blackened(page: Colour) -> Colour:
    """Return a night's page nearly black. As it is no longer the scene's own, no sky or rays are painted on it."""
    hue, (lightness, chroma) = to_oklab(page)[1], PLAIN_NIGHT
    return from_oklab(lightness, hue * chroma / max(chroma, abs(hue)))


def _hairline_contrast(job: Job, page: Colour, key: str) -> float:
    """Return the contrast of the logo's lines once a reduced picture has blended them with the page."""
    logo = _logo_on(job, page, key)
    # By night, the bright props outshine dim lines.
    contrast = typical_colour(logo.edge).mixed(page, 0.5).contrast(page) if logo else math.inf
    return contrast * (0.72 if page.dark else 1)


def _is_camouflaged(logo: "Logo", page: Colour) -> bool:
    """Whether one of the logo's main colours is a near shade of the page's hue."""
    if page.chroma < TINTED:
        return False
    needed = VIVID_CONTRAST if page.chroma > VIVID else TINT_CONTRAST
    weak = (ink for ink in logo.main_colours if ink.chroma > GREY and ink.contrast(page) < needed)
    return any(abs(cmath.phase(to_oklab(ink)[1] / to_oklab(page)[1])) < SAME_HUE for ink in weak)


def _is_faint(job: Job, page: Colour, key: str = "logo") -> bool:
    """Whether the logo is drawn in thin lines that scenery would outshine on this page."""
    logo = _logo_on(job, page, key)
    if logo is None or logo.density > SPARSE:
        return False
    ink = typical_colour(logo.edge)
    return ink.chroma > GREY and ink.contrast(page) < THIN_ON_DARK if page.dark else ink.contrast(page) < THIN_ON_PALE


def _suits(job: Job, page: Colour, reverses: bool, key: str = "logo") -> bool:
    logo = _logo_on(job, page, key)
    if logo is None:
        return True
    if _is_on_paper(own := logo_of(job, key)) and own and own.showing_on(page) is not own:
        # It would stand on its white page, as on a card.
        return False
    from iorender.artwork.ladder import shows_on
    from iorender.artwork.lost_ink import lost_ink

    if shows_on(logo, Page((page,))):
        return True
    if not reverses or job.options.logo_color != "auto":
        return False
    reversible = lost_ink(logo.segmentation, Page((page,))).reversible
    if reversible is None:
        return False
    inks = logo.segmentation.colours[reversible & logo.segmentation.ink][:, :3]
    return bool((np.ptp(inks, axis=1) > BLACKISH).mean() < SIGNIFICANT)
