"""The user's logo, sprite and moving words, in colours that show on their page."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from iorender.artwork.visibility import Page
from iorender.config.job import Job
from iorender.core.colour import PAPER, SLATE, Colour
from iorender.layout.background import fitting_background, tint_of
from iorender.layout.fill import KeylineStyle
from iorender.layout.keylines import keyline_for

# These load their libraries only for a job that has them.
if TYPE_CHECKING:
    from iorender.artwork.lockup import Artwork
    from iorender.artwork.logo import Logo

WIDEST_EMOJI = 2.5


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


def brand_on(
    job: Job, given: Colour | None, page: Page | None, mark: "Logo | None" = None, treatment: Treatment = AS_IT_IS
) -> Brand:
    """`given` is the background, or its typical colour, and `page` what is known to be behind the artwork.

    `mark` is the part of the logo to show, if not all of it.
    """
    options = job.options
    text, colours = (options.text or "").strip(), options.colors or ()
    logo, remarks = (mark, []) if mark else _logo_or_mark(job, given)
    remarks += _missing_artwork_notices(job)
    uses_sprite = "sprite" in job.assets and any("sprite" in getattr(each.load(), "reads", ()) for each in job.entries)
    sprite = logo_of(job, "sprite") if uses_sprite else None
    old = _logo_or_mark(job, given, "old_logo")[0] if "old_logo" in job.scene.load().reads else None
    if isinstance(options.logo_color, Colour):
        logo, old, sprite = (each and each.in_one_colour(options.logo_color) for each in (logo, old, sprite))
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
    # The old logo has a say too, unless no light or dark page suits both.
    if old and not (given or old.takes_colour) and fitting_background([*logos, old], worn, tint) != SLATE:
        logos.append(old)
    background = given or (whole.backdrop if whole else None) or fitting_background(logos, worn, tint)
    logo, particle = (each and each.showing_on(background) for each in (logo, logo_of(job, "particles")))
    paper = treatment.outline if options.outline is None and not job.scene.load().has_scenery else None
    page, needed_line, is_backed = Page((paper,)) if paper else page or Page((background,)), None, False
    dark_logo = _dark_logo(job, background, mark is not None)
    adapts, mode_page = page.typical.alpha == 255 and options.logo_color == "auto", mode_background(job)
    if dark_logo and (page.typical if given else mode_page or background).dark:
        logo = dark_logo
    elif logo and adapts and treatment.one_colour and logo.is_flat:
        logo = logo.in_one_colour(treatment.one_colour)
    # A background of our own choosing already suits the logo, and given colours are the user's choice.
    elif logo and given and adapts and not (logo.takes_colour and colours):
        from iorender.artwork.ladder import show_on

        # Modes with a dark background of their own brighten dark ink, which a plate would then hide.
        plates = options.outline is None and not (mode_page and mode_page.dark)
        keylines = plates and not (text or treatment.is_still or job.scene.load().has_scenery)
        shown = show_on(logo, dark_logo, page, plates, keylines)
        is_backed = shown.is_backed
        logo, needed_line, remarks = shown.logo, shown.keyline, [*remarks, *filter(None, [shown.notice])]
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
        outline, style = paper, "paper"
    own_notices = (notice for each in (sprite, particle, old, logo) if each for notice in each.notices)
    notices = *own_notices, *remarks, *outline_notices
    return Brand(background, artwork, old_artwork, sprite, particle, outline, style, notices, is_backed)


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
