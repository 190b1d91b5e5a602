"""The user's logo, sprite and moving words, in colours that show on their page."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from iorender.artwork.visibility import Page
from iorender.config.job import Job
from iorender.core.colour import PAPER, WHITE, Colour, ink_on
from iorender.layout.background import fitting_background, tint_of

# These load their libraries only for a job that has them.
if TYPE_CHECKING:
    from iorender.artwork.lockup import Artwork
    from iorender.artwork.logo import Logo

WIDEST_EMOJI = 2.5


@dataclass(frozen=True)
class Brand:
    background: Colour
    """The one given, or else one that suits the logo."""
    artwork: "Artwork | None"
    sprite: "Logo | None"
    particle: "Logo | None"
    outline: Colour | None
    notices: tuple[str, ...]


def logo_of(job: Job, key: str) -> "Logo | None":
    if key not in job.assets:
        return None
    from iorender.artwork.logo import load_logo

    return load_logo(job.assets[key], job.assets.get("font"))


def brand_on(job: Job, given: Colour | None, page: Page | None, mark: "Logo | None" = None) -> Brand:
    """`given` is the user's background, or its typical colour, and `page` what is known to be behind the artwork."""
    options = job.options
    text, colours = (options.text or "").strip(), options.colors or ()
    logo, remarks = (mark, []) if mark else _logo_or_mark(job, given)
    remarks += _missing_artwork_notices(job)
    uses_sprite = "sprite" in job.assets and any("sprite" in getattr(each.load(), "reads", ()) for each in job.entries)
    sprite = logo_of(job, "sprite") if uses_sprite else None
    if isinstance(options.logo_color, Colour):
        logo, sprite = (each and each.in_one_colour(options.logo_color) for each in (logo, sprite))
    sprite = sprite and sprite.showing_on(given or PAPER)

    # A logo that takes its colour from the page shows on any, and given colours count only where they are worn.
    # A sprite is small, so it sways the choice only where no logo does.
    logos = [logo] if logo and not logo.takes_colour else [*filter(None, [sprite])]
    worn = colours if text else colours[: bool(logo and logo.takes_colour)]
    # A page of words is a finished piece, which looks the brand's own in a wash of its colour.
    is_tinted = options.headline is not None and given is None
    tint = tint_of(colours or (logo.main_colours if logo else ())) if is_tinted else None
    background = given or (logo.backdrop if logo else None) or fitting_background(logos, worn, tint)
    logo, particle = (each and each.showing_on(background) for each in (logo, logo_of(job, "particles")))
    page = page or Page((background,))
    if options.logo_color == "auto" and page.typical.alpha == 255 and (logo or sprite):
        from iorender.artwork.adapting import visible_on

        # A background of our own choosing already suits the logo.
        if given and logo and not (logo.takes_colour and colours):
            logo = visible_on(logo, page, ink_on(page.typical))
        if sprite and not sprite.takes_colour:
            sprite = visible_on(sprite, page, ink_on(page.typical))
    elif options.logo_color == "auto" and job.for_chat and logo:
        from iorender.artwork.adapting import papered_for
        from iorender.layout.keylines import DARKEST_THEME

        logo = papered_for(logo, Page((DARKEST_THEME,), WHITE, name="a dark theme, as an emoji or sticker"))

    artwork = None
    if logo or text:
        from iorender.artwork.lockup import Artwork

        artwork = Artwork(logo, text, job.assets.get("font"), colours, background, page.colours)
    outline, outline_notices = _outline(job, artwork, page)
    own_notices = (notice for each in (sprite, particle, logo) if each for notice in each.notices)
    return Brand(background, artwork, sprite, particle, outline, (*own_notices, *remarks, *outline_notices))


def _missing_artwork_notices(job: Job) -> list[str]:
    options = job.options
    if options.has_own_artwork or not job.only_moves_artwork:
        return []
    if options.has_artwork:
        notice = "shows the built-in I/O logo; give yours with --logo FILE, or leave it out with --logo none"
        return [notice] * options.has_content
    notice = f"{job.scene.name} has no artwork to move, so it draws nothing; give --logo FILE or --text"
    return [notice] * (job.scene.name != "still")


def _logo_or_mark(job: Job, given: Colour | None) -> tuple["Logo | None", list[str]]:
    """The logo, or for an emoji its symbol alone, and a notice."""
    logo = logo_of(job, "logo")
    if logo and job.for_chat and not (job.options.icon or job.options.names_parts):
        if mark := logo.showing_on(given or logo.backdrop or PAPER).mark or logo.mark_on_card:
            return mark, ["emoji and stickers show the logo's mark without its name; --icon gives them another picture"]
        if logo.aspect > WIDEST_EMOJI:
            return logo, ["so wide a logo is hard to read as an emoji; --icon gives emoji and stickers another picture"]
    return logo, []


def _outline(job: Job, artwork: "Artwork | None", page: Page) -> tuple[Colour | None, list[str]]:
    """The keyline's colour, and a notice if it is one that nobody asked for."""
    given = job.options.outline
    if given is not None or artwork is None:
        return given if isinstance(given, Colour) and given.alpha else None, []
    from iorender.layout.keylines import chat_keyline, page_keyline

    if job.for_chat and artwork.background.alpha < 128:
        return chat_keyline(artwork)
    return page_keyline(artwork, page) if job.options.logo_color == "auto" else (None, [])
