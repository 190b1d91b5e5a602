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
from iorender.layout.brand import Brand, brand_on
from iorender.layout.composing import compose
from iorender.layout.composition import Composition
from iorender.layout.elements import IO_LOGO_ASPECT, LOW_STRIP, ArtworkElement
from iorender.layout.fill import KeylineStyle, keyline_width
from iorender.layout.grounds import page_of, with_fills
from iorender.layout.inks import USUAL_INKS, ground_at, palette_of, treatment_of
from iorender.layout.logos import logo_of, partners_of
from iorender.layout.placement import Placement, place_scene
from iorender.layout.prominence import VIVID, stands_out
from iorender.layout.scene_page import page_for_old_logo, page_for_scene
from iorender.layout.signature import signing_brand
from iorender.layout.slots import plate_under

# These load their libraries only for a job that has them.
if TYPE_CHECKING:
    from iorender.artwork.lockup import Artwork
    from iorender.artwork.logo import Logo
    from iorender.layout.scheme import Scheme

# In pixels: the side of a square as large as the smallest name that can be read, and a logo sure to have such a name.
LEGIBLE_NAME, AMPLE_LOGO = 21, 64
# Under these contrasts, a logo's commonest colour is washed out by a pale page, and sinks into a dark one.
FAINT_ON_PALE, FAINT_ON_DARK = 1.6, 3
# In choosing partners' rows, as powers: what the number of rows costs a wall and a pair, and the headline's weight.
ROW_COST, STACKED_PAIR, HEADLINE_WEIGHT = 0.05, 0.48, 0.35


@dataclass(frozen=True)
class Layout:
    """Everything about a job's page that is settled before its scene is simulated."""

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
    brands: tuple[Brand, ...]
    """The logo on its stage, and then as it signs the page."""

    @property
    def is_backed(self) -> bool:
        """Whether the logo needed a plate or a keyline to show."""
        return any(brand.is_backed for brand in self.brands)

    @property
    def suits_the_logo(self) -> bool:
        return not (self.is_backed or any(map(_is_dim, self.brands)))


def lay_out(job: Job) -> Layout:
    """Lay out the job, in the theme that it names, or else the one that suits its background and logo."""
    options, style = job.options, job.style
    if options.theme or not (style and style.background):
        return _laid_out(job)
    given, backdrop = options.background_colour, backdrop_of(job, ANY_CANVAS)
    page = Page(backdrop.colours_behind(ANY_CANVAS.box)).typical if backdrop else options.matte or given
    if page and not page.is_clear:
        return _laid_out(job.changed({"theme": "dark" if page.dark else "light"}))
    theme = style.theme if palette_of(job).brand else style.neutral_theme or style.theme
    if _is_fit(job, layout := _laid_out(job if theme == style.theme else job.changed({"theme": theme}))):
        return layout
    # The style's other page is better than a plate, a keyline or a logo that sinks into its ground.
    other = _laid_out(job.changed({"theme": "light" if theme == "dark" else "dark"}))
    return other if _is_fit(job, other) or (layout.is_backed and not other.is_backed) else layout


def _is_fit(job: Job, layout: Layout) -> bool:
    """Whether the page suits the logo. As a story's hero, that must stand out on a pale page too."""
    stage, logos = layout.stage_colour, _coloured_logos(layout.brands[0]) if job.shot and job.shot.is_hero else ()
    least = FAINT_ON_DARK if stage.dark else FAINT_ON_PALE
    is_faint = any(stage.contrast(colour) < least for logo in logos for colour in logo.main_colours[:1])
    return layout.suits_the_logo and not is_faint and all(stands_out(logo, stage) for logo in logos)


def _is_dim(brand: Brand) -> bool:
    """Whether a logo sinks into a dark or vivid ground."""
    ground = brand.background
    is_strong = ground.dark or ground.chroma >= VIVID
    return is_strong and brand.outline is None and not all(stands_out(logo, ground) for logo in _coloured_logos(brand))


def _coloured_logos(brand: Brand) -> "list[Logo]":
    """Return the logos that have colours of their own."""
    logos = brand.artwork.logo.logos if brand.artwork and brand.artwork.logo else ()
    return [logo for logo in logos if not logo.takes_colour]


def _laid_out(job: Job) -> Layout:
    options, (composition, mark, rows) = job.options, _composed(job)
    own_page = page_of(job, composition)
    given = (own_page or page_for_scene(job)) if options.background is None else options.background_colour
    composition = with_fills(job, composition, is_clear=bool(own_page and given and given.is_clear))
    backdrop, scheme, page = _page_behind(job, composition, given)
    background = stage = page.typical if page and backdrop else given
    if composition.plates and plate_under(resting := _resting_box(job, composition), composition.plates):
        background = background or PAPER
        page = Page(tuple(ground_at(resting, composition.plates, [background])))
        stage = page.typical
    treatment = treatment_of(job, composition.artwork, page.colours if page else [PAPER])
    brands = [brand := brand_on(job, stage, page, mark, treatment, rows, page_for_old_logo(job))]
    background = background or brand.background
    if (signed := composition.logo) and not backdrop:
        brands.append(signing_brand(job, signed, Page(tuple(ground_at(signed.box, composition.plates, [background])))))

    composition = _with_room_for_keyline(composition, options.size, brand.outline_style)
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
        outline_style=brand.outline_style,
        notices=(*brand.notices, *composition.notices, *(scheme.notices if scheme else ())),
        has_own_page=own_page is not None,
        brands=tuple(brands),
    )


def _composed(job: Job) -> "tuple[Composition, Logo | None, tuple[int, ...]]":
    """Return the composition, the part of the logo that it shows if not all, and how many partners are in each row."""
    logo = logo_of(job, "logo")
    if len(logos := [*filter(None, [logo]), *partners_of(job)]) > 1:
        composition, rows = _with_partners(job, logos)
        return composition, None, rows
    composition = compose(job, next(iter(logos), None))
    if isinstance(element := composition.elements.get("artwork"), ArtworkElement) and element.is_symbol:
        return composition, element.logo, ()
    if logo and not (job.options.text or "").strip() and (mark := _mark_for_strip(job, logo, composition)):
        notice = f"left out the logo's name, as only its mark could be read at {job.options.size}"
        composition = compose(job, mark)
        return replace(composition, notices=(notice, *composition.notices)), mark, ()
    return composition, None, ()


def _page_behind(
    job: Job, composition: Composition, given: Colour | None
) -> "tuple[Backdrop | None, Scheme | None, Page | None]":
    """Return any gradient or picture, with the shade that words need on it, and the colours behind the artwork."""
    if (backdrop := backdrop_of(job)) is None:
        return None, None, given and _flat_page(job, given, composition)
    resting, scheme = _resting_box(job, composition), None
    if on_page := [words for words in composition.words if not plate_under(words.box, composition.plates)]:
        from iorender.layout.scheme import scheme_for

        # Before the logo's colours are judged, as the shade reaches behind it too.
        scheme = scheme_for(job, palette_of(job), backdrop, on_page, resting)
        backdrop = scheme.backdrop
    return backdrop, scheme, (scheme and scheme.page) or Page(backdrop.colours_behind(resting))


def _with_room_for_keyline(composition: Composition, canvas: Size, style: KeylineStyle) -> Composition:
    bolder, slot = keyline_width(canvas, style) - keyline_width(canvas, "line"), composition.artwork
    if bolder > 0 and min(slot.box.size) > 4 * bolder:
        return replace(composition, artwork=replace(slot, box=slot.box.grown(-bolder)))
    return composition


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
    colour = job.options.matte if job.options.matte and background.is_clear else background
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
