"""Users' pictures and fonts as self-contained assets. What a file is depends on its content, not its name."""

import io
import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from iorender.config.file_keys import names_family
from iorender.core.assets import Asset
from iorender.core.errors import InputError, counted
from iorender.core.files import picture_format, read_bytes

LARGEST_PICTURE = 500_000_000
LARGEST_FONT = 100_000_000
UNREAD_FORMATS = {b"%!PS": "an EPS file", b"\xc5\xd0\xd3\xc6": "an EPS file", b"8BPS": "a Photoshop file"}


def read_picture(path: Path) -> Asset:
    data = read_bytes(path, LARGEST_PICTURE, "a picture")
    if picture_format(data):
        return Asset(data, str(path), (path,))
    if data[:4] in UNREAD_FORMATS:
        raise InputError(f"{path} is {UNREAD_FORMATS[data[:4]]}; export it as SVG, PDF or PNG")
    from iorender.artwork.svg.bundle import bundle

    text, linked, notices = bundle(data, path)
    original = b"".join(map(_as_checked_in, [data, *linked.values()]))
    return Asset(text.encode(), str(path), (path, *linked), original, tuple(notices))


def _as_checked_in(data: bytes) -> bytes:
    """Return a file with the line ends that Git stores, so that a checkout on Windows has the same digest."""
    is_binary = b"\0" in data
    return data if is_binary else data.replace(b"\r\n", b"\n")


def read_fonts(names: Sequence[str | Path]) -> Asset:
    """Read a stack of fonts. Each is a file, FILE.ttc#N, or the family name of an installed fontpkg package."""
    first, *rest = fonts = [
        _read_family(str(name)) if names_family(str(name)) else read_font(Path(name)) for name in names
    ]
    return replace(first, sources=tuple(path for font in fonts for path in font.sources), fallbacks=tuple(rest))


def _read_family(name: str) -> Asset:
    import fontpkg

    family = re.sub(r"(?i)[ _-]+italic$", "", name)
    style = "normal" if family == name else "italic"
    try:
        # A variable font is set bold, so a family of separate weights gives its bold.
        return replace(read_font(fontpkg.path(family, "bold", style, nearest=True)), name=name)
    except fontpkg.FamilyNotInstalled:
        installed = ", ".join(sorted(each.name for each in fontpkg.families().values()))
        found = f'"{name}" is neither a file nor an installed fontpkg family ({installed})'
        advice = f"give the font's file, or try `pip install fontpkg-{fontpkg.slugify(family)}`"
        raise InputError(f"{found}, and the machine's fonts are never used; {advice}") from None
    except fontpkg.FontpkgError as error:
        raise InputError(f'"{name}" cannot be used ({error}); give one of its files') from None


def read_font(path: Path) -> Asset:
    """Read one face as a plain font file. FILE#N is face N of a collection, unless a file has that very name."""
    name, face = str(path), 0
    numbered = None if os.path.exists(path) else re.fullmatch(r"(.+)#(-?\d{1,9})", path.name)  # noqa: PTH110
    if numbered:
        path, face = path.parent / numbered[1], int(numbered[2])
    data = original = read_bytes(path, LARGEST_FONT, "a font")
    if data[:4] not in (b"\0\1\0\0", b"OTTO", b"true", b"ttcf", b"wOFF", b"wOF2"):
        raise InputError(f"{path} is not a font; give a TTF, OTF or WOFF2 file")
    faces = max(1, int.from_bytes(data[8:12])) if data[:4] == b"ttcf" else 1
    if not 0 <= face < faces:
        choice = f"choose from #0 to #{faces - 1}" if faces > 1 else f"leave out #{face}"
        raise InputError(f"{path} has {counted(faces, 'face')}, counted from 0, so there is no #{face}; {choice}")
    # A collection that is left whole has its face chosen by the words.
    is_extracted = bool(numbered) and data[:4] == b"ttcf"
    if is_extracted or data[:4] in (b"wOFF", b"wOF2"):
        from fontTools.ttLib import TTFont

        try:
            font = TTFont(io.BytesIO(data), fontNumber=face, recalcTimestamp=False, recalcBBoxes=False)
            font.flavor, plain = None, io.BytesIO()
            font.save(plain)
        except Exception as error:  # fontTools lets through whatever its parsing happens to raise
            kind = "font collection" if is_extracted else "web font"
            raise InputError(f"{path} is a damaged {kind} ({error}); download it again") from None
        data = plain.getvalue()
    # The digest is of `original`, and must tell the faces of one file apart.
    return Asset(data, name, (path,), original + (b"#%d" % face if is_extracted else b""))
