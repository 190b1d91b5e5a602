"""Loading a job's logos, before they are made to show on a page."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from iorender.config.job import Job
from iorender.core.colour import PAPER, Colour

# Its libraries load only for a job that has a logo.
if TYPE_CHECKING:
    from iorender.artwork.logo import Logo

WIDEST_EMOJI = 2.5


class Logos(NamedTuple):
    """A job's logos and sprite, with notices about the choice of them."""

    logo: "Logo | None"
    partners: "Sequence[Logo]"
    old: "Logo | None"
    sprite: "Logo | None"
    notices: Sequence[str]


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


def load_logos(job: Job, given: Colour | None, mark: "Logo | None", has_rows: bool) -> Logos:
    logo, notices = (mark, []) if mark else _logo_or_mark(job, given)
    partners, colour = list(partners_of(job)), job.options.logo_color
    if partners and not has_rows:
        # With no logo to stand beside, a lone partner takes its place.
        logo, partners = logo or partners[0], []
    uses_sprite = "sprite" in job.assets and any("sprite" in getattr(each.load(), "reads", ()) for each in job.entries)
    sprite = logo_of(job, "sprite") if uses_sprite else None
    old = _logo_or_mark(job, given, "old_logo")[0] if "old_logo" in job.scene.load().reads else None
    if isinstance(colour, Colour):
        logo, old, sprite = (each and each.in_one_colour(colour) for each in (logo, old, sprite))
        partners = [each.in_one_colour(colour) for each in partners]
    sprite = sprite and sprite.showing_on(given or PAPER)
    return Logos(logo, partners, old, sprite, [*notices, *_missing_artwork_notices(job)])


def _missing_artwork_notices(job: Job) -> list[str]:
    options = job.options
    if options.has_own_artwork or not job.only_moves_artwork:
        return []
    if options.has_artwork:
        notice = "shows the built-in I/O logo; give yours with --logo FILE, or leave it out with --logo none"
        return [notice] * options.has_content
    notice = f"{job.scene.name} has no artwork to move, so it draws nothing; give --logo FILE or --text"
    return [notice] * (job.scene.name != "still")


def dark_logo_of(job: Job, background: Colour, as_mark: bool) -> "Logo | None":
    """The brand's own logo for dark pages, where it may stand in for the logo."""
    if "logo" not in job.assets or isinstance(job.options.logo_color, Colour):
        return None
    logo = _logo_or_mark(job, background, "logo_on_dark")[0]
    return logo and ((as_mark and logo.mark) or logo)


def _logo_or_mark(job: Job, given: Colour | None, key: str = "logo") -> tuple["Logo | None", list[str]]:
    """Return the logo, or for an emoji its symbol alone, and any notice."""
    logo = logo_of(job, key)
    if logo and job.for_chat and not (job.options.icon or job.options.names_parts):
        if mark := logo.showing_on(given or logo.backdrop or PAPER).mark or logo.mark_on_card:
            return mark, ["emoji and stickers show the logo's mark without its name; --icon gives them another picture"]
        if logo.aspect > WIDEST_EMOJI:
            return logo, ["so wide a logo is hard to read as an emoji; --icon gives emoji and stickers another picture"]
    return logo, []
