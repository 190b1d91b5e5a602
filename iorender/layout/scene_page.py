"""Choosing among the backgrounds that a scene asks for, such as a day and a night."""

import numpy as np

from iorender.artwork.visibility import Page, luminances
from iorender.config.job import Job
from iorender.core.colour import Colour, ink_on
from iorender.core.colour_arrays import typical_colour
from iorender.layout.brand import logo_of, mode_background
from iorender.layout.inks import palette_of

# A logo that inks less of its box than this is thin, and needs these contrasts. Greys are left to the ladder.
SPARSE, THIN_ON_DARK, THIN_ON_PALE, GREY = 0.17, 3.5, 1.8, 40
# The contrast at which an edge stands out fully, and the clarity past which an earlier page is preferred.
CLEAR_CONTRAST, CLEAR_ENOUGH = 3, 0.82


def page_for_scene(job: Job) -> Colour | None:
    """Return the first of the scene's pages that the logo stands out on, or else the best; None if it asks for none."""
    scene = job.scene.load()
    pages: list[Colour] = list(scene.pages(job.options.table(job.scene), palette_of(job)))
    if own := mode_background(job):
        pages = [page for page in pages if page.dark == own.dark]
    suited = (page for page in pages if _suits(job, page, scene.reverses))

    def merit(page: Colour) -> tuple[bool, float]:
        return not _is_faint(job, page), CLEAR_ENOUGH if scene.reverses else min(_clarity(job, page), CLEAR_ENOUGH)

    return max(suited, key=merit, default=next(iter(pages), None))


def _clarity(job: Job, page: Colour) -> float:
    """Return how well the logo's outline stands out on the page, from 0 to 1."""
    logo = logo_of(job, "logo")
    if logo is None or (page.dark and "logo_on_dark" in job.assets):
        return 1
    if isinstance(job.options.logo_color, Colour):
        logo = logo.in_one_colour(job.options.logo_color)
    edge = logo.showing_on(page).in_ink(ink_on(page)).edge
    contrasts = np.abs(np.log((luminances(edge[:, :3]) + 0.05) / (page.luminance + 0.05)))
    return float((contrasts / np.log(CLEAR_CONTRAST)).clip(0, 1).mean()) if len(edge) else 1


def _is_faint(job: Job, page: Colour) -> bool:
    """Whether the logo is drawn in thin, coloured lines that scenery would outshine on this page."""
    logo = logo_of(job, "logo")
    if logo is None or logo.takes_colour or logo.density > SPARSE or (page.dark and "logo_on_dark" in job.assets):
        return False
    ink = typical_colour(logo.edge)
    return ink.chroma > GREY and ink.contrast(page) < (THIN_ON_DARK if page.dark else THIN_ON_PALE)


def _suits(job: Job, page: Colour, reverses: bool) -> bool:
    logo = logo_of(job, "logo")
    if logo is None or (page.dark and "logo_on_dark" in job.assets):
        return True
    from iorender.artwork.ladder import shows_on
    from iorender.artwork.lost_ink import lost_ink

    if isinstance(job.options.logo_color, Colour):
        logo = logo.in_one_colour(job.options.logo_color)
    logo = logo.showing_on(page).in_ink(ink_on(page))
    if shows_on(logo, Page((page,))):
        return True
    return (
        reverses
        and job.options.logo_color == "auto"
        and lost_ink(logo.segmentation, Page((page,))).reversible is not None
    )
