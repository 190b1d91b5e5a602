"""Choosing among the backgrounds that a scene asks for, such as a day and a night."""

from itertools import chain

from iorender.artwork.visibility import Page
from iorender.config.job import Job
from iorender.core.colour import Colour, ink_on
from iorender.core.colour_arrays import typical_colour
from iorender.layout.brand import logo_of, mode_background
from iorender.layout.inks import palette_of

# A logo that inks less of its box than this is thin, and needs these contrasts. Greys are left to the ladder.
SPARSE, THIN_ON_DARK, THIN_ON_PALE, GREY = 0.17, 3.5, 1.8, 40


def page_for_scene(job: Job) -> Colour | None:
    """Return the first of the scene's pages that suits the logo, or None if it asks for none."""
    scene = job.scene.load()
    pages: list[Colour] = list(scene.pages(job.options.table(job.scene), palette_of(job)))
    if own := mode_background(job):
        pages = [page for page in pages if page.dark == own.dark]
    suited = (page for page in pages if _suits(job, page, scene.reverses))
    first = next(suited, None)
    return next(
        (page for page in chain([first], suited) if page and not _is_faint(job, page)), first or next(iter(pages), None)
    )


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
