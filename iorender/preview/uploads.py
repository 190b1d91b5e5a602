"""Pictures, fonts and music from the page, which arrive as bytes and never as the name of a file."""

import tempfile
from dataclasses import replace
from pathlib import Path

from iorender.artwork.validate import artwork_problems
from iorender.config.file_keys import names_family
from iorender.config.options import Options
from iorender.config.settings import merged
from iorender.core.assets import Asset
from iorender.core.errors import InputError
from iorender.core.filenames import safe_name
from iorender.core.files import picture_format, replacing
from iorender.deliver.prepare import read_asset
from iorender.formats.readers.music import extent_of
from iorender.preview.document import unused_name
from iorender.preview.overrides import FONT_KEYS, LIST_KEYS, PATH_KEYS, UPLOAD_KEYS, attached, overrides_of
from iorender.preview.session import Session
from iorender.preview.shots import change, settings_shown

PICTURE_ENDINGS = (
    *(".svg", ".svgz", ".pdf", ".ai", ".png", ".jpg", ".jpeg", ".webp", ".gif"),
    *(".heic", ".heif", ".avif", ".tif", ".tiff", ".ico"),
)
FONT_ENDINGS = (".ttf", ".otf", ".ttc", ".woff", ".woff2")
MUSIC_ENDINGS = (".mp3", ".m4a", ".wav", ".flac", ".ogg", ".opus", ".aac", ".aif", ".aiff", ".mp4", ".mov", ".webm")


def endings_for(key: str) -> tuple[str, ...]:
    return FONT_ENDINGS if key in FONT_KEYS else MUSIC_ENDINGS if key == "music" else PICTURE_ENDINGS


def upload(session: Session, key: str, name: str, data: bytes) -> None:
    """Keep it beside the preset, if it can be used, and never in place of another file. A font or partner is added."""
    if key not in UPLOAD_KEYS:
        raise InputError(f'"{key}" takes no file')
    given = Path(safe_name(name.replace("\\", "/").rpartition("/")[2]))
    endings = endings_for(key)
    usual = f".{picture_format(data) or 'svg'}" if endings is PICTURE_ENDINGS else endings[0]
    file = Path(given.stem + (given.suffix if given.suffix.lower() in endings else usual.lower()))
    path = unused_name(session.document.folder / file, data)
    with tempfile.TemporaryDirectory() as folder:
        (trial := folder / file).write_bytes(data)
        try:
            # What is learnt of a picture is cached with its name, so it is tried under the one that it will have.
            _try_asset(session, key, replace(read_asset("font" if key in FONT_KEYS else key, trial), name=str(path)))
        except InputError as error:
            raise InputError(str(error).replace(str(trial), name).replace(str(path), name)) from None
    with replacing(path) as scratch:
        scratch.write_bytes(data)
    change(session, {key: _with_another(session, key, path.name) if key in LIST_KEYS else path.name})


def families() -> list[str]:
    """Those of the installed fontpkg packages."""
    import fontpkg

    return sorted(family.name for family in fontpkg.families().values())


def add_family(session: Session, key: str, name: str) -> None:
    is_family = name in families() and names_family(name) and names_family(name, session.document.folder)
    if key not in FONT_KEYS or not is_family:
        raise InputError(f'"{name}" is not an installed font family; upload its file')
    change(session, {key: _with_another(session, key, name)})


def detach(session: Session, key: str, index: int) -> None:
    """Stop using a picture, or one of several fonts or partners. Its file stays."""
    if key in PATH_KEYS:
        left = [name for place, name in enumerate(_as_written(session, key)) if place != index]
        change(session, {key: left if left and key in LIST_KEYS else None})


def _as_written(session: Session, key: str) -> list[str]:
    return attached(settings_shown(session, merged(session.document.written, overrides_of(session.edits, Path()))), key)


def _with_another(session: Session, key: str, name: str) -> list[str]:
    return list(dict.fromkeys([*_as_written(session, key), name]))


def _try_asset(session: Session, key: str, asset: Asset) -> None:
    """Raises InputError if it cannot be used."""
    if key in FONT_KEYS:
        from iorender.artwork.text.font import load_font

        load_font(asset)
    elif key == "music":
        extent_of(asset, 0)
    else:
        fonts = {name: font for name, font in session.job.assets.items() if name == "font"}
        # A background is cropped to cover, as a photo is.
        assets = fonts | {"photo" if key == "background" else key: asset}
        for problem in artwork_problems(Options(), assets):
            raise InputError(problem.message)
