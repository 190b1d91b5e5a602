"""Reading users' files within limits, and writing ours whole or not at all."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, takewhile
from pathlib import Path

from iorender.core.errors import InputError, IorenderError, suggest

SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8",
    "WEBP": rb".{8}WEBP",
    "GIF": rb"GIF8",
    # An AVIF may give HEIF's brand first, and its own among the compatible ones.
    "AVIF": rb".{4}ftyp(avi[fs]|m[is]f1(....){1,8}avi[fs])",
    "HEIC": rb".{4}ftyp(hei[cxms]|hev[cx]|m[is]f1)",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "ICO": rb"\0\0\x01\0[^\0]\0",
    "PDF": rb"(\xef\xbb\xbf)?\s{0,99}%PDF",
}
PICTURE_FORMATS = "SVG, PDF, PNG, JPEG, WebP, GIF, HEIC, AVIF, TIFF or ICO"


def describe_bytes(count: int) -> str:
    if count < 1000:
        return f"{count} B"
    return f"{count / 1e3:.1f} KB" if count < 999_950 else f"{count / 1e6:.2f} MB"


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn a failure to read `path` into an InputError that names it."""
    try:
        yield
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None


def resolved(path: Path) -> Path:
    """Return the absolute path, with its symbolic links followed."""
    real = Path(os.path.realpath(path))
    # Only a loop leaves a link in it, and none lies above a folder that can be reached.
    if any(map(os.path.islink, _missing_from(real))):
        raise InputError(f"{path} leads into a loop of symbolic links; mend the link, or choose another name")
    return real


def _missing_from(path: Path) -> Iterator[Path]:
    """Yield the path and its folders, up to the first that exists."""
    return takewhile(lambda each: not os.path.exists(each), chain([path], path.parents))  # noqa: PTH110 - it never raises


def require_file(path: Path) -> None:
    with reading(path):
        if path.is_file() or resolved(path).is_file():
            return
        if path.exists():
            raise InputError(f"{path} is not a file; name the file itself")
        beside = [entry.name for entry in path.parent.iterdir()] if path.parent.is_dir() else []
    raise InputError(f"{path} does not exist; {suggest(path.name, beside, 'check the path')}")


def read_bytes(path: Path, limit: int, kind: str) -> bytes:
    """Read a file of at most `limit` bytes. `kind` names it in a refusal: "a preset"."""
    require_file(path)
    with reading(path):
        if (length := path.stat().st_size) > limit:
            raise InputError(f"{path} is {describe_bytes(length)}; the limit for {kind} is {limit / 1e6:g} MB")
        return path.read_bytes()


def picture_format(data: bytes) -> str | None:
    """Return the format that a file's first bytes show, as a key of SIGNATURES. An SVG has none."""
    return next((name for name, start in SIGNATURES.items() if re.match(start, data, re.DOTALL)), None)


def is_raster(data: bytes) -> bool:
    return picture_format(data) not in (None, "PDF")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Make `path`'s folder. A failure takes the new folders away again and names the cause."""
    made: list[Path] = []
    try:
        made = list(_missing_from(path.parent))
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except BaseException as error:
        for folder in made:
            with suppress(OSError):
                folder.rmdir()
        if isinstance(error, OSError):
            raise IorenderError(f"cannot write {path}: {error.strerror or error}") from None
        raise


def scratch_name() -> str:
    return f".iorender-{os.urandom(6).hex()}.tmp"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path beside `path`, which takes its place only if the block succeeds."""
    with writing(path):
        target = resolved(path)
        if target.exists() and not target.is_file():
            raise InputError(f"{path} is not an ordinary file, so it cannot be replaced; choose another name")
        scratch = target.with_name(scratch_name())
        try:
            yield scratch
            if target.is_file():
                scratch.chmod(target.stat().st_mode & 0o777)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
