"""The user's logo, sprite and moving words, in colours that show on their page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from iorender.artwork.visibility import Page
from iorender.config.job import Job
from iorender.core.colour import PAPER, SLATE, Colour, ink_on
from iorender.layout.background import fitting_background, tint_of
from iorender.layout.fill import KeylineStyle
from iorender.layout.keylines import keyline_for
from iorender.layout.palette import is_many_coloured

# These load their libraries only for a job that has them.
if TYPE_CHECKING:
    from iorender.artwork.ladder import Shown
    from iorender.artwork.lockup import Artwork
    from iorender.artwork.logo import Logo

WIDEST_EMOJI = 2.5
# How far the cross between a pair is from the page's colour towards its ink, and its colour where the page is unknown.
CROSS_STRENGTH, CROSS_ON_ANY_PAGE = 0.62, Colour(128, 128, 128)


class Treatment(NamedTuple):
    """What a style asks for a logo."""

    one_colour: Colour | None = None
    """It gets this only if it loses nothing by it."""
    outline: Colour | None = None
    """The paper that it is cut out with, as a sticker is."""
    is_still: bool = False
    """Whether it stands apart from the scene, where no keyline can be drawn round it."""


AS_IT_IS = Treatment()


@dataclass(frozen=True)
class Brand:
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


def logo_of(job: Job, key: str) -> "Logo | None":
    if key not in job.assets:
        return None
    from iorender.artwork.logo import load_logo

    return load_logo(job.assets[key], job.assets.get("font"))


def partners_of(job: Job) -> "tuple[Logo, ...]":
    if not (assets := tuple(job.assets[key] for key in job.options.partner_files if key in job.assets)):
        return ()
    from iorender.artwork.partners import load_partners

    return load_partners(assets, job.assets.get("font"))


def brand_on(
    job: Job,
    given: Colour | None,
    page: Page | None,
    mark: "Logo | None" = None,
    treatment: Treatment = AS_IT_IS,
    rows: Sequence[int] = (),
) -> Brand:
    """`given` is the background, or its typical colour, and `page` what is known to be behind the artwork.

    `mark` is the part of the logo to show, if not all of it. With partners, `rows` is how many logos are in each row.
    """
    options = job.options
    text, colours = (options.text or "").strip(), options.colors or ()
    logo, remarks = (mark, []) if mark else _logo_or_mark(job, given)
    partners = list(partners_of(job))
    if partners and not rows:
        # With no logo to stand beside, a lone partner takes its place.
        logo, partners = logo or partners[0], []
    remarks += _missing_artwork_notices(job)
    uses_sprite = "sprite" in job.assets and any("sprite" in getattr(each.load(), "reads", ()) for each in job.entries)
    sprite = logo_of(job, "sprite") if uses_sprite else None
    old = _logo_or_mark(job, given, "old_logo")[0] if "old_logo" in job.scene.load().reads else None
    if isinstance(options.logo_color, Colour):
        logo, old, sprite = (each and each.in_one_colour(options.logo_color) for each in (logo, old, sprite))
        partners = [each.in_one_colour(options.logo_color) for each in partners]
    sprite = sprite and sprite.showing_on(given or PAPER)

    # A logo that takes its colour from the page shows on any, and given colours count only where they are worn.
    # A sprite is small, so it sways the choice only where no logo does.
    # The whole logo chooses even where a strip shows only its mark, so that the files of a kit agree.
    whole = logo_of(job, "logo") if mark and not isinstance(options.logo_color, Colour) else logo
    logos = [whole] if whole and not whole.takes_colour else [*filter(None, [sprite])]
    worn = colours if text else colours[: bool(logo and logo.takes_colour)]
    # A page of words is a finished piece, which looks the brand's own in a wash of its colour.
    is_tinted = options.headline is not None and given is None
    tint = tint_of(colours or (whole.main_colours if whole else ())) if is_tinted else None
    # The old logo and partners have a say too, unless no light or dark page suits all.
    others = [each for each in (old, *partners) if each and not (given or each.takes_colour)]
    if others and fitting_background([*logos, *others], worn, tint) != SLATE:
        logos += others
    background = given or (whole.backdrop if whole else None) or fitting_background(logos, worn, tint)
    logo, particle = (each and each.showing_on(background) for each in (logo, logo_of(job, "particles")))
    paper = treatment.outline if options.outline is None and not job.scene.load().has_scenery else None
    page, needed_line, is_backed = Page((paper,)) if paper else page or Page((background,)), None, False
    dark_logo = _dark_logo(job, background, mark is not None)
    adapts, mode_page = page.typical.alpha == 255 and options.logo_color == "auto", mode_background(job)
    if dark_logo and (page.typical if given else mode_page or background).dark:
        logo = dark_logo
    elif logo and adapts and treatment.one_colour and _suits_one_colour(logo, treatment.one_colour, page):
        logo = logo.in_one_colour(treatment.one_colour)
    # A background of our own choosing already suits the logo, and given colours are the user's choice.
    elif logo and given and adapts and not (logo.takes_colour and colours):
        from iorender.artwork.ladder import show_on

        plates = _allows_plates(job)
        keylines = plates and not (text or partners or treatment.is_still or job.scene.load().has_scenery)
        shown = show_on(logo, dark_logo, page, plates, keylines)
        is_backed = shown.is_backed
        logo, needed_line, remarks = shown.logo, shown.keyline, [*remarks, *filter(None, [shown.notice])]
    if partners:
        from iorender.artwork.partners import LogoGroup

        ink = page.clearest if page.typical.alpha == 255 else ink_on(background)
        each_shown = [_partner_on(job, each.showing_on(background), page, treatment) for each in partners]
        own = [logo.in_ink(colours[0] if colours else ink)] if logo else []
        logo = LogoGroup([*own, *(each.logo.in_ink(ink) for each in each_shown)], rows, _cross_colour(page, ink))
        remarks += _partner_notices(each_shown)
        is_backed |= any(each.is_backed for each in each_shown)
    if sprite and adapts and not sprite.takes_colour:
        from iorender.artwork.ladder import show_on

        shown = show_on(sprite, None, page, plates=False)
        sprite, remarks = shown.logo, [*remarks, *filter(None, [shown.notice])]

    artwork = old_artwork = None
    if old:
        from iorender.artwork.ladder import show_on
        from iorender.artwork.lockup import Artwork

        old = old.showing_on(background)
        if adapts and not old.takes_colour:
            shown = show_on(old, None, page, plates=options.outline is None)
            old, remarks = shown.logo, [*remarks, *filter(None, [shown.notice])]
        old_artwork = Artwork(old, "", None, colours, background, page.colours)
    if logo or text:
        from iorender.artwork.lockup import Artwork

        artwork = Artwork(logo, text, job.assets.get("font"), colours, background, page.colours)
    outline, style, outline_notices = keyline_for(job, artwork, page, needed_line)
    if old_artwork and not outline:
        outline, style, outline_notices = keyline_for(job, old_artwork, page, None)
    if paper and not needed_line:
        # Paper cut round a wall is lumpy.
        outline, style = paper, "plate" if sum(rows) > 2 else "paper"
    own_notices = (notice for each in (sprite, particle, old, logo) if each for notice in each.notices)
    notices = *own_notices, *remarks, *outline_notices
    return Brand(background, artwork, old_artwork, sprite, particle, outline, style, notices, is_backed)


def _partner_on(job: Job, logo: "Logo", page: Page, treatment: Treatment) -> "Shown":
    """A keyline would go round all the logos, so one that needs backing gets a plate."""
    from iorender.artwork.ladder import Shown, show_on

    if page.typical.alpha < 255 or job.options.logo_color != "auto":
        return Shown(logo)
    if treatment.one_colour and _suits_one_colour(logo, treatment.one_colour, page):
        return Shown(logo.in_one_colour(treatment.one_colour))
    return show_on(logo, None, page, _allows_plates(job))


def _allows_plates(job: Job) -> bool:
    # Modes with a dark background of their own brighten dark ink, which a plate would then hide.
    mode_page = mode_background(job)
    return job.options.outline is None and not (mode_page and mode_page.dark)


def _partner_notices(partners: "Sequence[Shown]") -> list[str]:
    """Return one notice for each kind of change, however many logos had it."""
    plated, reversed = (
        ", ".join(dict.fromkeys(each.logo.name for each in partners if each.notice and each.is_backed == backed))
        for backed in (True, False)
    )
    return [
        *[f"neutral ink is reversed in {reversed}, to show on the page; --logo-color original keeps it"]
        * bool(reversed),
        *[f"a plate stands behind {plated}, to show on the page; --outline none leaves it off"] * bool(plated),
    ]


def _cross_colour(page: Page, ink: Colour) -> Colour:
    if page.typical.alpha < 255:
        return CROSS_ON_ANY_PAGE
    return page.typical.mixed(ink, CROSS_STRENGTH) if len(page.colours) == 1 else ink


def _suits_one_colour(logo: "Logo", colour: Colour, page: Page) -> bool:
    from iorender.artwork.ladder import takes_one_colour

    # A logo of many hues is known by them.
    return not is_many_coloured(logo.main_colours) and takes_one_colour(logo, colour, page)


def _missing_artwork_notices(job: Job) -> list[str]:
    options = job.options
    if options.has_own_artwork or not job.only_moves_artwork:
        return []
    if options.has_artwork:
        notice = "shows the built-in I/O logo; give yours with --logo FILE, or leave it out with --logo none"
        return [notice] * options.has_content
    notice = f"{job.scene.name} has no artwork to move, so it draws nothing; give --logo FILE or --text"
    return [notice] * (job.scene.name != "still")


def _dark_logo(job: Job, background: Colour, as_mark: bool) -> "Logo | None":
    """The brand's own logo for dark pages, where it may stand in for the logo."""
    if "logo" not in job.assets or isinstance(job.options.logo_color, Colour):
        return None
    logo = _logo_or_mark(job, background, "logo_on_dark")[0]
    return logo and ((as_mark and logo.mark) or logo)


def mode_background(job: Job) -> Colour | None:
    """The background that a pass brings where the user gives none."""
    return next(filter(None, (entry.load().background for entry in job.passes)), None)


def _logo_or_mark(job: Job, given: Colour | None, key: str = "logo") -> tuple["Logo | None", list[str]]:
    """The logo, or for an emoji its symbol alone, and a notice."""
    logo = logo_of(job, key)
    if logo and job.for_chat and not (job.options.icon or job.options.names_parts):
        if mark := logo.showing_on(given or logo.backdrop or PAPER).mark or logo.mark_on_card:
            return mark, ["emoji and stickers show the logo's mark without its name; --icon gives them another picture"]
        if logo.aspect > WIDEST_EMOJI:
            return logo, ["so wide a logo is hard to read as an emoji; --icon gives emoji and stickers another picture"]
    return logo, []
