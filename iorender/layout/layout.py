"""A job's artwork, slots and background, and the box that is left for its scene."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from iorender.artwork.visibility import Page
from iorender.config.job import Job
from iorender.core.colour import PAPER, Colour
from iorender.core.frame import Floats
from iorender.core.geometry import Box, Size
from iorender.layout.backdrop import ANY_CANVAS, Backdrop, backdrop_of
from iorender.layout.brand import brand_on, logo_of, partners_of
from iorender.layout.composing import compose
from iorender.layout.composition import Composition
from iorender.layout.elements import IO_LOGO_ASPECT, ArtworkElement
from iorender.layout.fill import KeylineStyle, keyline_width
from iorender.layout.grounds import VIVID, page_of, stands_out, with_fills
from iorender.layout.inks import USUAL_INKS, ground_at, palette_of, treatment_of
from iorender.layout.placement import Placement, place_scene
from iorender.layout.scene_page import page_for_scene
from iorender.layout.signature import signing_brand
from iorender.layout.slots import plate_under

# These load their libraries only for a job that has them.
if TYPE_CHECKING:
    from iorender.artwork.lockup import Artwork
    from iorender.artwork.logo import Logo
    from iorender.layout.scheme import Scheme

# The least width over height of a strip so low that a lockup's name may be lost in it.
LOW_STRIP = 4.6
# In pixels: the side of a square as large as the smallest name that can be read, and a logo sure to have such a name.
LEGIBLE_NAME, AMPLE_LOGO = 21, 64
# In choosing partners' rows, as powers: what the number of rows costs a wall and a pair, and the headline's weight.
ROW_COST, STACKED_PAIR, HEADLINE_WEIGHT = 0.05, 0.48, 0.35


@dataclass(frozen=True)
class Layout:
    canvas: Size
    background: Colour
    """With a backdrop, the colour that is typical of it behind the artwork."""
    stage_colour: Colour
    """What the scene plays on: the background, or a plate of the style's."""
    artwork: "Artwork | None"
    old_artwork: "Artwork | None"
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
    has_own_page: bool
    """Whether its background is the style's, which a mode's own does not replace."""
    is_backed: bool
    """Whether the logo needed a plate or a keyline to show."""


def lay_out(job: Job) -> Layout:
    options, style = job.options, job.style
    if options.theme or not (style and style.background):
        return _laid_out(job)
    given, backdrop = options.background_colour, backdrop_of(job, ANY_CANVAS)
    page = Page(backdrop.colours_behind(ANY_CANVAS.box)).typical if backdrop else options.matte or given
    if page and page.alpha > 127:
        return _laid_out(job.changed({"theme": "dark" if page.dark else "light"}))
    if suits_the_logo(layout := _laid_out(job)):
        return layout
    other = _laid_out(job.changed({"theme": "light" if style.theme == "dark" else "dark"}))
    return other if suits_the_logo(other) or (layout.is_backed and not other.is_backed) else layout


def suits_the_logo(layout: Layout) -> bool:
    """A style's other page is better than a plate, a keyline or a logo that sinks into a dark or vivid ground."""
    logos, stage = layout.artwork.logo.logos if layout.artwork and layout.artwork.logo else (), layout.stage_colour
    is_dim = (stage.dark or stage.chroma >= VIVID) and not all(
        logo.takes_colour or stands_out(logo, stage) for logo in logos
    )
    return not (layout.is_backed or is_dim)


def _laid_out(job: Job) -> Layout:
    options, has_text, logo = job.options, bool((job.options.text or "").strip()), logo_of(job, "logo")
    logos, mark, remarks = [*filter(None, [logo]), *partners_of(job)], None, []
    composition, rows = _with_partners(job, logos) if len(logos) > 1 else (compose(job, next(iter(logos), None)), ())
    if isinstance(element := composition.elements.get("artwork"), ArtworkElement) and element.is_symbol:
        mark = element.logo
    elif mark := None if has_text or rows or logo is None else _mark_for_strip(job, logo, composition):
        composition = compose(job, mark)
        remarks = [f"left out the logo's name, as only its mark could be read at {options.size}"]

    backdrop, scheme, given = backdrop_of(job), None, options.background_colour
    own_page = page_of(job, composition)
    if options.background is None:
        given = own_page or page_for_scene(job)
    composition = with_fills(job, composition, is_clear=bool(own_page and given and given.alpha < 128))
    page: Page | None
    if backdrop:
        resting = _resting_box(job, composition)
        if on_page := [words for words in composition.words if not plate_under(words.box, composition.plates)]:
            from iorender.layout.scheme import scheme_for

            # Before the logo's colours are judged, as the shade reaches behind it too.
            scheme = scheme_for(job, palette_of(job), backdrop, on_page, resting)
            backdrop = scheme.backdrop
        page = (scheme and scheme.page) or Page(backdrop.colours_behind(resting))
        given = page.typical
    else:
        page = given and _flat_page(job, given, composition)
    background, stage = given, given
    if composition.plates and plate_under(resting := _resting_box(job, composition), composition.plates):
        background = given or PAPER
        page = Page(tuple(ground_at(resting, composition.plates, [background])))
        stage = page.typical
    treatment = treatment_of(job, composition.artwork, page.colours if page else [PAPER])
    brand = brand_on(job, stage, page, mark, treatment, rows)
    background = background or brand.background

    is_backed = brand.is_backed
    if (signed := composition.logo) and not backdrop:
        ground = Page(tuple(ground_at(signed.box, composition.plates, [background])))
        is_backed |= signing_brand(job, signed, ground).is_backed

    style = brand.outline_style
    if (bolder := keyline_width(options.size, style) - keyline_width(options.size, "line")) > 0 and min(
        composition.artwork.box.size
    ) > 4 * bolder:
        composition = replace(
            composition, artwork=replace(composition.artwork, box=composition.artwork.box.grown(-bolder))
        )
    return Layout(
        canvas=options.size,
        background=background,
        stage_colour=brand.background,
        artwork=brand.artwork,
        old_artwork=brand.old_artwork,
        sprite=brand.sprite,
        composition=composition,
        placement=place_scene(composition, options.layout, options.size, partial(_extent, brand.artwork)),
        particle=brand.particle,
        backdrop=backdrop,
        scheme=scheme,
        outline=brand.outline,
        outline_style=style,
        notices=(*brand.notices, *remarks, *composition.notices, *(scheme.notices if scheme else ())),
        has_own_page=own_page is not None,
        is_backed=is_backed,
    )


def _with_partners(job: Job, logos: "Sequence[Logo]") -> tuple[Composition, tuple[int, ...]]:
    """Return the page on which the logos and the headline come out largest, and how many logos are in each row."""
    from iorender.artwork.partners import LogoGroup, arrangements

    def merit(group: LogoGroup, composition: Composition) -> float:
        unit = (_resting_box(job, composition).size / group.extent).min()
        headline = next((words.em for words in composition.words if words.name == "headline"), 1)
        row_cost = STACKED_PAIR if group.is_pair else ROW_COST
        return float(unit * headline**HEADLINE_WEIGHT / len(group.rows) ** row_cost)

    group, composition = max(((each, compose(job, each)) for each in arrangements(logos)), key=lambda it: merit(*it))
    return composition, group.rows


def _mark_for_strip(job: Job, logo: "Logo", composition: Composition) -> "Logo | None":
    """Return a lockup's symbol, for a strip of words that is too low for its name to be read."""
    options, is_strip = job.options, job.options.size.width >= LOW_STRIP * job.options.size.height
    if not (is_strip and composition.words) or options.layout.artwork.box or options.names_parts:
        return None
    if (height := _resting_box(job, composition).height) >= AMPLE_LOGO:
        return None
    mark = logo.showing_on(options.background_colour or logo.backdrop or PAPER).mark or logo.mark_on_card
    return mark if mark and mark.name_size * height < LEGIBLE_NAME else None


def _flat_page(job: Job, background: Colour, composition: Composition) -> Page:
    # Behind a clear background, only a matte tells of the page.
    colour = job.options.matte if job.options.matte and background.alpha < 128 else background
    if not composition.words:
        return Page((colour,))
    return Page((colour,), job.options.layout.headline.color or palette_of(job).ink(USUAL_INKS, [colour]))


def _extent(artwork: "Artwork | None", aspect: float) -> Floats:
    return artwork.arrange(aspect).extent if artwork else np.array([IO_LOGO_ASPECT, 1])


def _resting_box(job: Job, composition: Composition) -> Box:
    """Return about where the artwork rests, which only its scene knows exactly."""
    element = composition.elements.get("artwork")
    logo = element.logo if isinstance(element, ArtworkElement) else None
    placement = place_scene(
        composition, job.options.layout, job.options.size, lambda aspect: np.array([logo.aspect if logo else aspect, 1])
    )
    box, room = placement.box, placement.room
    width, height = logo.fitted(*room) if logo else room
    left, top = box.left + (box.width - width) / 2, box.top + (box.height - height) / 2
    return Box.around(left, top, left + width, top + height)
