"""The user's logo, sprite and moving words, in colours that show on their page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from iorender.artwork.visibility import Page
from iorender.config.job import Job
from iorender.core.colour import SLATE, Colour, ink_on
from iorender.core.registry import SCENES
from iorender.layout.background import fitting_background, tint_of
from iorender.layout.fill import KeylineStyle
from iorender.layout.keylines import keyline_for
from iorender.layout.logos import Logos, dark_logo_of, load_logos, logo_of
from iorender.layout.prominence import is_of_one_colour, stands_out

# These load their libraries only for a job that has them.
if TYPE_CHECKING:
    from iorender.artwork.ladder import Shown
    from iorender.artwork.lockup import Artwork
    from iorender.artwork.logo import Logo

# In other scenes, such as tumble, the letters coming apart is the point.
GENTLE_SCENES = ("pop", "bounce")
# How far the cross between a pair is from the page's colour towards its ink, and its colour where the page is unknown.
CROSS_STRENGTH, CROSS_ON_ANY_PAGE = 0.62, Colour(128, 128, 128)


class Treatment(NamedTuple):
    """What a style asks for a logo."""

    one_colour: Colour | None = None
    """For a logo of one colour that would not stand out."""
    outline: Colour | None = None
    """The paper that it is cut out with, as a sticker is."""
    is_still: bool = False
    """Whether it stands apart from the scene, where no keyline can be drawn round it."""
    keeps_name_whole: bool = False
    """Whether a name moves as one piece, rather than letter by letter."""


NO_TREATMENT = Treatment()


@dataclass(frozen=True)
class Brand:
    """The artwork, sprite and keyline, in the colours in which they are shown."""

    background: Colour
    """The one given, or else one that suits the logo."""
    artwork: "Artwork | None"
    old_artwork: "Artwork | None"
    """The old logo, for a scene that starts from it."""
    sprite: "Logo | None"
    particle: "Logo | None"
    outline: Colour | None
    outline_style: KeylineStyle
    notices: tuple[str, ...]
    is_backed: bool
    """Whether the logo needed a plate or a keyline to show."""


def brand_on(
    job: Job,
    given: Colour | None,
    page: Page | None,
    mark: "Logo | None" = None,
    treatment: Treatment = NO_TREATMENT,
    rows: Sequence[int] = (),
    old_page: Colour | None = None,
) -> Brand:
    """Return the job's artwork, made to show on its page.

    `given` is the background, or its typical colour, and `page` what is known to be behind the artwork.
    `mark` is the part of the logo to show, if not all of it. With partners, `rows` is how many logos are in each row.
    `old_page` is the old logo's, if it has one of its own.
    """
    options, colours = job.options, job.options.colors or ()
    text, loaded = (options.text or "").strip(), load_logos(job, given, mark, bool(rows))
    background = given or _background_for(job, loaded, mark is not None)
    paper = treatment.outline if options.outline is None and not job.scene.load().has_scenery else None
    page = Page((paper,)) if paper else page or Page((background,))

    logo, particle = (each and each.showing_on(background) for each in (loaded.logo, logo_of(job, "particles")))
    dark_logo, shown = dark_logo_of(job, background, mark is not None), None
    if dark_logo and (page.typical if given else mode_background(job) or background).dark:
        logo = dark_logo
    # A background of our own choosing already suits the logo, and given colours are the user's choice.
    elif logo and given and (treatment.one_colour or not (logo.takes_colour and colours)):
        keylines = not (text or loaded.partners or treatment.is_still or job.scene.load().has_scenery)
        shown = _made_to_show(job, logo, page, treatment, _allows_plates(job), keylines, dark_logo)
        logo = shown.logo
    # A keyline would go round all the logos, so a partner that needs backing gets a plate.
    partners = [
        _made_to_show(job, each.showing_on(background), page, treatment, _allows_plates(job))
        for each in loaded.partners
    ]
    if partners:
        logo = _group_of(logo, [each.logo for each in partners], rows, page, background, colours)
    sprite = _made_to_show(job, loaded.sprite, page, NO_TREATMENT, plates=False) if loaded.sprite else None
    old_ground, behind_old = (old_page, Page((old_page,))) if old_page else (background, page)
    old = (
        _made_to_show(job, loaded.old.showing_on(old_ground), behind_old, NO_TREATMENT, options.outline is None)
        if loaded.old
        else None
    )
    is_backed = any(each.is_backed for each in (shown, *partners) if each)

    artwork = old_artwork = None
    if logo or text or old:
        from iorender.artwork.lockup import Artwork

        old_artwork = Artwork(old.logo, "", None, colours, old_ground, behind_old.colours) if old else None
        if logo or text:
            artwork = Artwork(logo, text, job.assets.get("font"), colours, background, page.colours)
            if treatment.keeps_name_whole and not is_backed and _can_move_whole(job, artwork):
                artwork.rule = "lockup"
    needed_line = shown.keyline if shown else None
    outline, style, outline_notices = keyline_for(job, artwork, page, needed_line)
    if old_artwork and not outline:
        outline, style, outline_notices = keyline_for(job, old_artwork, page, None)
    if paper and not needed_line:
        # Paper cut round a wall is lumpy.
        outline, style = paper, "plate" if sum(rows) > 2 else "paper"
    sprite_logo = sprite.logo if sprite else None
    logos = filter(None, (sprite_logo, particle, old.logo if old else None, logo))
    notices = (
        *(notice for each in logos for notice in each.notices),
        *loaded.notices,
        *(each.notice for each in (shown, sprite, old) if each and each.notice),
        *_partner_notices(partners),
        *outline_notices,
    )
    return Brand(background, artwork, old_artwork, sprite_logo, particle, outline, style, notices, is_backed)


def _background_for(job: Job, loaded: Logos, is_mark: bool) -> Colour:
    """Return a page that suits the logos, where none is given."""
    options, colours = job.options, job.options.colors or ()
    # The whole logo chooses even where a strip shows only its mark, so that the files of a kit agree.
    whole = logo_of(job, "logo") if is_mark and not isinstance(options.logo_color, Colour) else loaded.logo
    if whole and whole.backdrop:
        return whole.backdrop
    # A logo that takes its colour from the page shows on any. A sprite is small, so it has a say only without a logo.
    logos = [whole] if whole and not whole.takes_colour else [*filter(None, [loaded.sprite])]
    # Given colours count only if text or the logo is drawn in them.
    used_colours = (
        colours if (options.text or "").strip() else colours[: bool(loaded.logo and loaded.logo.takes_colour)]
    )
    # A page with a headline looks more the brand's own in a tint of its colour.
    tint = None if options.headline is None else tint_of(colours or (whole.main_colours if whole else ()))
    # The old logo and partners have a say too, unless no light or dark page suits all.
    others = [each for each in (loaded.old, *loaded.partners) if each and not each.takes_colour]
    if others and (shared := fitting_background([*logos, *others], used_colours, tint)) != SLATE:
        return shared
    return fitting_background(logos, used_colours, tint)


def _made_to_show(
    job: Job,
    logo: "Logo",
    page: Page,
    treatment: Treatment,
    plates: bool,
    keylines: bool = False,
    dark_logo: "Logo | None" = None,
) -> "Shown":
    """Return the logo in the style's one colour, if it needs that and loses nothing by it, or else by the ladder."""
    from iorender.artwork.ladder import Shown, show_on, takes_one_colour

    if page.typical.alpha < 255 or job.options.logo_color != "auto":
        return Shown(logo)
    colour = treatment.one_colour
    is_wanted = colour and (logo.takes_colour or not stands_out(logo, page.typical)) and is_of_one_colour(job, logo)
    if colour and is_wanted and takes_one_colour(logo, colour, page):
        return Shown(logo.in_one_colour(colour))
    return show_on(logo, dark_logo, page, plates, plates and keylines)


def _group_of(
    logo: "Logo | None",
    partners: "Sequence[Logo]",
    rows: Sequence[int],
    page: Page,
    background: Colour,
    colours: Sequence[Colour],
) -> "Logo":
    from iorender.artwork.partners import LogoGroup

    ink = page.clearest if page.typical.alpha == 255 else ink_on(background)
    own = [logo.in_ink(colours[0] if colours else ink)] if logo else []
    return LogoGroup([*own, *(each.in_ink(ink) for each in partners)], rows, _cross_colour(page, ink))


def _can_move_whole(job: Job, artwork: "Artwork") -> bool:
    """Whether it is a wordmark or a lockup whose pieces the user has not chosen, in a scene that keeps it in place."""
    logo, options = artwork.logo, job.options
    if logo is None or artwork.wording or len(logo.logos) > 1:
        return False
    from iorender.artwork.symbol import symbol_of

    if symbol_of(logo.original) is logo.original:
        return False
    transitions = (SCENES[name].load() for name in (options.intro, options.outro) if name)
    is_broken = any(each.breaks_artwork for each in transitions)
    return job.scene.name in GENTLE_SCENES and not is_broken and "pieces" not in options.model_fields_set


def _allows_plates(job: Job) -> bool:
    # Modes with a dark background of their own brighten dark ink, which a plate would then hide.
    mode_page = mode_background(job)
    return job.options.outline is None and not (mode_page and mode_page.dark)


def _partner_notices(partners: "Sequence[Shown]") -> list[str]:
    """Return one notice for each kind of change, however many logos had it."""
    plated, recoloured = (
        ", ".join(dict.fromkeys(each.logo.name for each in partners if each.notice and each.is_backed == backed))
        for backed in (True, False)
    )
    notices = []
    if recoloured:
        notices.append(f"neutral ink is reversed in {recoloured}, to show on the page; --logo-color original keeps it")
    if plated:
        notices.append(f"a plate stands behind {plated}, to show on the page; --outline none leaves it off")
    return notices


def _cross_colour(page: Page, ink: Colour) -> Colour:
    if page.typical.alpha < 255:
        return CROSS_ON_ANY_PAGE
    return page.typical.mixed(ink, CROSS_STRENGTH) if len(page.colours) == 1 else ink


def mode_background(job: Job) -> Colour | None:
    """The background that a pass brings where the user gives none."""
    return next(filter(None, (entry.load().background for entry in job.passes)), None)
