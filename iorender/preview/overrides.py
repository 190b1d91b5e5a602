"""Edits as the overrides that a command line would give, and the files that settings name."""

from functools import reduce
from pathlib import Path

from iorender.config.file_keys import INPUT_KEYS, names_family, names_file, rooted, rooted_fonts
from iorender.config.settings import WORD_SLOTS, Settings, merged, nested
from iorender.config.slots import font_key
from iorender.preview.document import Edits, value_at

FONT_KEYS = ("font", *map(font_key, WORD_SLOTS))
# These take several files.
LIST_KEYS = (*FONT_KEYS, "partner")
PATH_KEYS = tuple(dict.fromkeys([*INPUT_KEYS, *FONT_KEYS]))
# A style or brand file can name other files, so it is never taken from the page.
UPLOAD_KEYS = tuple(key for key in PATH_KEYS if key not in ("style", "brand"))


def rooted_edits(edits: Edits, folder: Path) -> Edits:
    """Return the edits with paths that start from the working folder, not the preset's."""
    return rooted(edits, folder) | {key: rooted_fonts(edits[key], folder) for key in FONT_KEYS if key in edits}


def overrides_of(edits: Edits, folder: Path) -> Settings:
    # `taps` goes last, as its flag does: giving `tap.taps` unsets it.
    in_turn = sorted(rooted_edits(edits, folder).items(), key=lambda edit: edit[0] == "taps")
    tables = (nested(key, value) for key, value in in_turn)
    return reduce(lambda base, over: merged(base, over, keep_unset=True), tables, Settings())


def attached(settings: Settings, key: str) -> list[str]:
    """The picture files under a key, or the files and families of its font stack."""
    value = value_at(settings, key)
    if key in LIST_KEYS:
        return [name for name in (value if isinstance(value, list) else [value]) if isinstance(name, str) and name]
    return [value] if names_file(key, value) else []


def named_files(settings: Settings) -> list[Path]:
    return [
        Path(name)
        for key in PATH_KEYS
        for name in attached(settings, key)
        if not (key in FONT_KEYS and names_family(name))
    ]
