"""A job's artwork, slots and background, and the box that is left for its scene."""

from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from iorender.artwork.visibility import Page
from iorender.config.job import Job
from iorender.config.slots import LayoutOptions
from iorender.core.colour import PAPER, Colour
from iorender.core.frame import Floats
from iorender.core.geometry import Box, Size
from iorender.layout.arrangements import STRIP
from iorender.layout.backdrop import Backdrop, backdrop_of
from iorender.layout.brand import brand_on, logo_of
from iorender.layout.composition import Composition, compose
from iorender.layout.fill import KeylineStyle, keyline_width
from iorender.layout.inks import ink_for
from iorender.layout.placement import Placement, place_scene
from iorender.layout.slots import STACKED, Slot

# These load their libraries only for a job that has them.
if TYPE_CHECKING:
    from iorender.artwork.lockup import Artwork
    from iorender.artwork.logo import Logo
    from iorender.layout.scheme import Scheme

# The room that a strip gives moving words, whatever they say.
TEXT_ASPECT = 4
IO_LOGO_ASPECT = 1.45
# In pixels: heights of a strip, and the least `name_size` that holds its own beside the words of each.
LEGIBLE_NAMES = (60, 90), (20, 24)
# The height of a logo whose name is sure to have it.
AMPLE_LOGO = 70


@dataclass(frozen=True)
class Layout:
    canvas: Size
    background: Colour
    """With a backdrop, the colour that is typical of it behind the artwork."""
    artwork: "Artwork | None"
    whole_logo: "Logo | None"
    """The artwork's logo, with its name even where only its mark is shown."""
    sprite: "Logo | None"
    composition: Composition
    placement: Placement
    particle: "Logo | None"
    """The picture that falls as particles."""
    backdrop: Backdrop | None
    """The gradient or picture that is painted in place of the background's colour."""
    scheme: "Scheme | None"
    outline: Colour | None
    """The colour of the keyline round the artwork."""
    outline_style: KeylineStyle
    notices: tuple[str, ...]


def lay_out(job: Job) -> Layout:
    options, has_text = job.options, bool((job.options.text or "").strip())
    logo = None if has_text else logo_of(job, "logo")
    if logo and options.has_slots:
        stacked = logo.mark if logo.aspect < STACKED else None
        composition = compose(job, logo.aspect, logo.density, stacked.name_size if stacked else None)
    else:
        composition = compose(job, TEXT_ASPECT if has_text else IO_LOGO_ASPECT)
    if mark := logo and _mark_for_strip(job, logo, composition):
        logo, composition = mark, compose(job, mark.aspect)
    remarks = [f"left out the logo's name, as only its mark could be read at {options.size}"] if mark else []

    backdrop, scheme, given = backdrop_of(job), None, options.background_colour
    page: Page | None
    if backdrop:
        resting = _resting_box(composition, options.layout, logo)
        if composition.words:
            from iorender.layout.scheme import scheme_for

            # Before the logo's colours are judged, as the shade reaches behind it too.
            scheme = scheme_for(job, backdrop, composition.words, resting)
            backdrop = scheme.backdrop
        page = (scheme and scheme.page) or Page(backdrop.colours_behind(resting))
        brand = brand_on(job, page.typical, page)
    else:
        page = given and _flat_page(job, given, composition)
        brand = brand_on(job, given, page)
    whole_logo = brand.artwork.logo if brand.artwork else None
    if mark:
        # The whole logo still chooses the page and the inks, so that the files of a kit agree.
        brand = brand_on(job, brand.background, page, mark)

    style = brand.outline_style
    if (bolder := keyline_width(options.size, style) - keyline_width(options.size, "line")) > 0:
        composition = replace(composition, artwork=Slot(composition.artwork.box.grown(-bolder)))
    extent_in = partial(_extent, brand.artwork)
    return Layout(
        canvas=options.size,
        background=brand.background,
        artwork=brand.artwork,
        whole_logo=whole_logo,
        sprite=brand.sprite,
        composition=composition,
        placement=place_scene(composition, options.layout, extent_in, job.scene.load().has_scenery),
        particle=brand.particle,
        backdrop=backdrop,
        scheme=scheme,
        outline=brand.outline,
        outline_style=style,
        notices=(*brand.notices, *remarks, *composition.notices, *(scheme.notices if scheme else ())),
    )


def _mark_for_strip(job: Job, logo: "Logo", composition: Composition) -> "Logo | None":
    """A lockup's symbol alone, in a strip of words that is too low for its name to be read."""
    options, is_strip = job.options, job.options.size.width >= STRIP * job.options.size.height
    if not (is_strip and composition.words) or composition.artwork.fills or options.names_parts:
        return None
    height = _resting_box(composition, options.layout, logo).height
    if height >= AMPLE_LOGO:
        return None
    mark = logo.showing_on(options.background_colour or logo.backdrop or PAPER).mark or logo.mark_on_card
    return mark if mark and mark.name_size * height < np.interp(options.size.height, *LEGIBLE_NAMES) else None


def _flat_page(job: Job, background: Colour, composition: Composition) -> Page:
    # Behind a clear background, only a matte tells of the page.
    colour = job.options.matte if job.options.matte and background.alpha < 128 else background
    ink = job.options.layout.headline.color or ink_for([colour])
    return Page((colour,), ink if composition.words else None)


def _extent(artwork: "Artwork | None", aspect: float) -> Floats:
    return artwork.arrange(aspect).extent if artwork else np.array([IO_LOGO_ASPECT, 1])


def _resting_box(composition: Composition, table: LayoutOptions, logo: "Logo | None") -> Box:
    """About where the artwork rests, which only its scene knows exactly. `logo` is given if it stands alone."""
    placement = place_scene(
        composition, table, lambda _: np.array([logo.aspect if logo else TEXT_ASPECT, 1]), scenery=False
    )
    box, room = placement.box, placement.room
    width, height = logo.fitted(*room) if logo else room
    left, top = box.left + (box.width - width) / 2, box.top + (box.height - height) / 2
    return Box.around(left, top, left + width, top + height)
