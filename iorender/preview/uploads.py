"""Pictures and fonts from the page, which arrive as bytes and never as the name of a file."""

import tempfile
from pathlib import Path

from iorender.artwork.reading import read_fonts
from iorender.artwork.validate import artwork_problems
from iorender.config.options import Options
from iorender.config.preset import names_family
from iorender.core.errors import InputError
from iorender.core.filenames import safe_name
from iorender.core.files import picture_format, replacing
from iorender.deliver.prepare import read_asset
from iorender.formats.readers.music import extent_of
from iorender.preview.document import unused_name
from iorender.preview.overrides import FILE_KEYS, FONT_KEYS, LIST_KEYS, UPLOAD_KEYS, attached, overrides_of
from iorender.preview.session import Session

PICTURE_ENDINGS = (
    *(".svg", ".svgz", ".pdf", ".ai", ".png", ".jpg", ".jpeg", ".webp", ".gif"),
    *(".heic", ".heif", ".avif", ".tif", ".tiff", ".ico"),
)
FONT_ENDINGS = (".ttf", ".otf", ".ttc", ".woff", ".woff2")


def upload(session: Session, key: str, name: str, data: bytes) -> None:
    """Keep it beside the preset, if it can be used, and never in place of another file. A font or partner is added."""
    if key not in UPLOAD_KEYS:
        raise InputError(f'"{key}" takes no file')
    is_font = key in FONT_KEYS
    given = Path(safe_name(name.replace("\\", "/").rpartition("/")[2]))
    endings, usual = (FONT_ENDINGS, ".ttf") if is_font else (PICTURE_ENDINGS, f".{picture_format(data) or 'svg'}")
    file = Path(given.stem + (given.suffix if given.suffix.lower() in endings else usual.lower()))
    with tempfile.TemporaryDirectory() as folder:
        (trial := folder / file).write_bytes(data)
        try:
            _try_font(trial) if is_font else _try_picture(session, key, trial)
        except InputError as error:
            raise InputError(str(error).replace(str(trial), name)) from None
    path = unused_name(session.document.folder / file, data)
    with replacing(path) as scratch:
        scratch.write_bytes(data)
    session.edit({key: _with_another(session, key, path.name) if key in LIST_KEYS else path.name})


def families() -> list[str]:
    """Those of the installed fontpkg packages."""
    import fontpkg

    return sorted(family.name for family in fontpkg.families().values())


def add_family(session: Session, key: str, name: str) -> None:
    is_family = name in families() and names_family(name) and names_family(name, session.document.folder)
    if key not in FONT_KEYS or not is_family:
        raise InputError(f'"{name}" is not an installed font family; upload its file')
    session.edit({key: _with_another(session, key, name)})


def detach(session: Session, key: str, index: int) -> None:
    """Stop using a picture, or one of several fonts or partners. Its file stays."""
    if key in FILE_KEYS:
        left = [name for place, name in enumerate(_as_written(session, key)) if place != index]
        session.edit({key: left if left and key in LIST_KEYS else None})


def _as_written(session: Session, key: str) -> list[str]:
    return attached(overrides_of(session.edits, Path()) if key in session.edits else session.document.written, key)


def _with_another(session: Session, key: str, name: str) -> list[str]:
    return list(dict.fromkeys([*_as_written(session, key), name]))


def _try_font(path: Path) -> None:
    from iorender.artwork.text.font import load_font

    load_font(read_fonts([path]))


def _try_picture(session: Session, key: str, path: Path) -> None:
    if key == "music":
        extent_of(read_asset(key, path), 0)
        return
    fonts = {key: asset for key, asset in session.job.assets.items() if key == "font"}
    # A background is cropped to cover, as a photo is.
    assets = fonts | {"photo" if key == "background" else key: read_asset(key, path)}
    for problem in artwork_problems(Options(), assets):
        raise InputError(problem.message)
