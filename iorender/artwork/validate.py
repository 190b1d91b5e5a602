"""Finding a job's artwork mistakes before it renders. The drawing libraries load only if it has artwork."""

from collections.abc import Mapping

from iorender.config.options import Options
from iorender.config.settings import WORD_SLOTS
from iorender.config.slots import font_for
from iorender.core.assets import Asset
from iorender.core.errors import InputError, Problem
from iorender.core.geometry import Size


def artwork_problems(options: Options, assets: Mapping[str, Asset]) -> list[Problem]:
    """Return the mistakes that only drawing would find: a damaged or empty picture, or a missing character."""
    problems, font = [], assets.get("font")
    pictures = "logo", "logo_on_dark", "old_logo", "icon", "sprite", "particles", "photo", "screenshot"
    partners = [key for key in assets if key.startswith("partner")]
    for key in (*pictures, *partners, "text", *options.still_words):
        try:
            if key in ("photo", "screenshot") and key in assets:
                from iorender.artwork.cover import covering

                covering(assets[key], font, Size(8, 8))
            elif key in assets:
                from iorender.artwork.logo import load_logo

                logo = load_logo(assets[key], font)
                if assets[key].pieces == "groups" and not logo.groups and key == "logo":
                    advice = "has no groups, as it is not an SVG; use lockup or whole, or give the logo as SVG"
                    problems.append(Problem("pieces", f"{logo.name} {advice}"))
            elif key in ("text", *WORD_SLOTS) and (text := getattr(options, key)):
                from iorender.artwork.text.font import load_font

                load_font(font if key == "text" else font_for(key, assets)).require(text)
        except InputError as error:
            problems.append(Problem(key, str(error)))
    return problems
