"""The settings that name files, and making their paths start from the working folder."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from iorender.config.settings import WORD_SLOTS, Settings

INPUT_KEYS = (
    *("logo", "logo_on_dark", "old_logo", "partner", "font", "sprite", "particles"),
    *("icon", "photo", "screenshot", "background", "style", "brand", "music"),
)
PARTICLE_KINDS = ("confetti", "snow")
NO_LOGO = "none"
# The words that these keys take in place of a file's name.
KEYWORDS = {"particles": PARTICLE_KINDS, "logo": (NO_LOGO,)}
OUTPUT_KEYS = ("output", "poster")


def names_file(key: str, value: object) -> bool:
    """Whether a setting is the name of a file to read."""
    named = key in INPUT_KEYS and isinstance(value, str) and bool(value)
    if named and key == "background":
        # No colour or gradient has a file's ending, or a slash outside its brackets.
        return bool(re.search(r"\.[a-z][a-z0-9]*\s*\Z|\A[^(]*[/\\]", str(value), re.IGNORECASE))
    if named and key == "style":
        return bool(re.search(r"[./\\]", str(value)))
    return named and str(value).strip().lower() not in KEYWORDS.get(key, ())


def names_family(font: str, folder: Path = Path()) -> bool:
    """Whether a font is given by its family's name: plain words that are no file in `folder`."""
    return bool(re.fullmatch(r"[\w -]+", font)) and not os.path.isfile(folder / font)  # noqa: PTH113


def rooted_fonts(fonts: object, folder: Path) -> object:
    """One font or a list, with files made relative to `folder` and family names left as they are."""
    if isinstance(fonts, list):
        return [rooted_fonts(font, folder) for font in fonts]
    is_file = isinstance(fonts, str) and fonts.strip() and not names_family(fonts, folder)
    return str(folder / str(fonts).replace("\\", "/")) if is_file else fonts


def rooted(settings: Settings, folder: Path) -> Settings:
    """Return a file's settings with their paths joined to its folder. They may have Windows' backslashes."""

    def root(value: object) -> object:
        if isinstance(value, list):
            return [root(item) for item in value]
        if not isinstance(value, str) or not value.strip():
            return value
        name = value.replace("\\", "/")
        path = str(folder / name)
        # Without its folder, a file such as ./none would be read as a keyword.
        is_keyword = any(path.lower() in words for words in KEYWORDS.values())
        return "./" * is_keyword + path + ("/" if name.endswith("/") else "")

    return (
        {
            key: root(value) if key in (*OUTPUT_KEYS, "partner") or names_file(key, value) else value
            for key, value in settings.items()
        }
        | _rooted_font_keys(settings, folder)
        | _rooted_shots(settings.get("shots"), folder)
    )


def _rooted_shots(shots: object, folder: Path) -> Settings:
    if not isinstance(shots, list):
        return {}
    return {"shots": [rooted(shot, folder) if isinstance(shot, dict) else shot for shot in shots]}


def _rooted_font_keys(table: Mapping[str, Any], folder: Path) -> Settings:
    """Return a table's `font`, and its tables that hold a slot's font, joined to the folder."""
    inner = {key: table[key] for key in ("layout", *WORD_SLOTS) if isinstance(table.get(key), Mapping)}
    found: Settings = {key: {**value, **_rooted_font_keys(value, folder)} for key, value in inner.items()}
    return found | ({"font": rooted_fonts(table["font"], folder)} if "font" in table else {})
