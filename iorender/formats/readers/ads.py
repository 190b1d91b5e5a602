"""Reading an HTML5 ad's zip, from any tool. Nothing in it is run, and no name in it is used as a path."""

import io
import math
import tempfile
import zipfile
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from iorender.core.errors import InputError
from iorender.core.files import describe_bytes, picture_format, read_bytes, reading, require_file
from iorender.formats.ffmpeg import using_temporary_folder
from iorender.formats.readers.ad_markup import Markup
from iorender.formats.readers.images import read_gif, read_image
from iorender.formats.readers.lottie import ANIMATION_FOLDERS

# All are far past what any network takes.
LARGEST_ZIP, MOST_UNPACKED, MOST_ENTRIES = 20_000_000, 20_000_000, 1000
PAGES = ("html", "htm")
TEXTS, PICTURES = (*PAGES, "css", "js", "svg"), ("gif", "png", "jpg", "jpeg")


@dataclass
class Ad:
    bytes: int
    names: list[str]
    """The names of its files, without entries for folders."""
    texts: dict[str, Markup] = field(default_factory=dict)
    picture_seconds: dict[str, float] = field(default_factory=dict)
    """How long each animated picture plays in all."""
    unreadable: list[str] = field(default_factory=list)

    @property
    def page(self) -> str | None:
        """The name of the HTML file that is served: the one with a size, nearest to the top."""
        pages = [name for name in self.texts if ending_of(name) in PAGES]
        ranks = {name: (self.texts[name].ad_size is None, name.count("/"), "index." not in name) for name in pages}
        return min(pages, key=ranks.__getitem__, default=None)


def ending_of(name: str) -> str:
    return PurePosixPath(name).suffix[1:].lower()


def is_ad(path: Path) -> bool:
    """Whether a file is a zip other than a dotLottie. One that is too damaged to tell goes by its name."""
    if path.is_dir():
        return False
    require_file(path)
    with reading(path), path.open("rb") as file:
        is_zip = file.read(2) == b"PK"
        if is_zip and path.stat().st_size <= LARGEST_ZIP:
            with suppress(zipfile.BadZipFile, NotImplementedError, ValueError), zipfile.ZipFile(file) as archive:
                names = archive.namelist()
                is_lottie = any(name.startswith(ANIMATION_FOLDERS) and name.endswith(".json") for name in names)
                return not is_lottie or any(ending_of(name) in PAGES for name in names)
    return path.suffix.lower() == ".zip"


def read_ad(path: Path) -> Ad:
    data = read_bytes(path, LARGEST_ZIP, "an ad")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = [entry for entry in archive.infolist() if not entry.filename.endswith("/")]
            _require_unpackable(path, entries)
            contents = [(entry.filename, archive.open(entry).read(entry.file_size + 1)) for entry in entries]
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError):
        raise InputError(f"{path} is damaged, or is not a zip; zip or download it again") from None
    ad = Ad(len(data), [name for name, _ in contents])
    for name, content in contents:
        try:
            if ending_of(name) in TEXTS:
                ad.texts[name] = Markup()
                ad.texts[name].read(_text(content), ending_of(name))
            elif ending_of(name) in PICTURES and (seconds := _seconds_of(content)):
                ad.picture_seconds[name] = seconds
        # Python's HTML parser asserts on some broken declarations.
        except (InputError, AssertionError):
            ad.unreadable.append(name)
    return ad


def _require_unpackable(path: Path, entries: list[zipfile.ZipInfo]) -> None:
    if (unpacked := sum(entry.file_size for entry in entries)) > MOST_UNPACKED:
        raise InputError(f"{path} unpacks to {describe_bytes(unpacked)}; the limit is {MOST_UNPACKED / 1e6:g} MB")
    if len(entries) > MOST_ENTRIES:
        raise InputError(f"{path} holds {len(entries):,} files; the limit is {MOST_ENTRIES:,}, and an ad's is 40")
    if any(entry.flag_bits & 1 for entry in entries):
        raise InputError(f"{path} needs a password; zip it again without one")
    if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in entries):
        raise InputError(f"{path} is packed by an unusual method; zip it again with Deflate, the default")


def _text(content: bytes) -> str:
    """Decode a text file. Only its ASCII matters, so any encoding but UTF-16 may be read as UTF-8."""
    return content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", errors="replace")


def _seconds_of(picture: bytes) -> float:
    """Return how long a picture moves: 0 for a still. Raises InputError if it is no picture."""
    if (format := picture_format(picture)) not in ("GIF", "PNG", "JPEG"):
        raise InputError("not a picture")
    if format != "GIF" and b"acTL" not in picture:
        return 0
    with using_temporary_folder(), tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "picture")).write_bytes(picture)
        media = read_gif(path) if format == "GIF" else read_image(path)
    return 0 if media.count == 1 else math.inf if media.plays is None else float(media.seconds * media.plays)
