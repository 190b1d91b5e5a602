"""What is installed here that a job's files depend on: iorender's own code, plugins, libraries and ffmpeg."""

import hashlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from subprocess import CalledProcessError

from iorender.config.job import Job
from iorender.config.preset import BUILT_IN
from iorender.config.style_files import STYLES
from iorender.core.registry import Plugin

PACKAGE = Path(__file__).parents[1]
SOURCE_SUFFIXES = (".py", ".toml")
# These only build jobs, and a job's settings have a digest of their own.
FRONT_ENDS = ("cli", "preview", "batch", "api.py")
LIBRARIES = (
    "coloraide",
    "cssselect2",
    "fontpkg-bricolage-grotesque",
    "fontpkg-geist",
    "fontpkg-instrument-serif",
    "fontpkg-inter-tight",
    "fontpkg-jetbrains-mono",
    "fontpkg-lora",
    "fontpkg-nunito",
    "fontpkg-outfit",
    "fontpkg-press-start-2p",
    "fonttools",
    "icu4py",
    "numpy",
    "opencv-contrib-python-headless",
    "pillow",
    "pillow-heif",
    "pymunk",
    "pypdfium2",
    "python-bidi",
    "regex",
    "resvg-py",
    "skia-pathops",
    "stretchable",
    "thorvg-python",
    "tinycss2",
    "uharfbuzz",
    "zlib-ng",
)


def source_files() -> dict[str, Path]:
    """The source and data that can change a render, by their names in a wheel."""
    files = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("[!.]*")}
    files |= {f"{folder.name}/{path.name}": path for folder in (BUILT_IN, STYLES) for path in folder.glob("[!.]*")}
    return {
        name: path
        for name, path in sorted(files.items())
        if path.suffix in SOURCE_SUFFIXES and name.partition("/")[0] not in FRONT_ENDS
    }


@cache
def code_digest() -> str:
    """Return a digest of the source, the same for a wheel and a checkout, with either kind of line ending."""
    digest = hashlib.sha256()
    for name, path in source_files().items():
        digest.update(b"%b\0%b\0" % (name.encode(), path.read_bytes().replace(b"\r\n", b"\n")))
    return digest.hexdigest()


def plugin_versions(job: Job) -> dict[str, str]:
    """The version of each package that gives the job a scene or a pass."""
    return {entry.package: entry.version for entry in job.entries if isinstance(entry, Plugin)}


@cache
def package_version(package: str) -> str | None:
    from importlib.metadata import PackageNotFoundError, version

    try:
        return version(package)
    except PackageNotFoundError:
        return None


@cache
def library_versions() -> dict[str, str]:
    """Return the versions of the libraries that draw and encode, ffmpeg among them."""
    from imageio_ffmpeg import get_ffmpeg_version

    versions = {name: version for name in LIBRARIES if (version := package_version(name))}
    # Only video needs an ffmpeg that runs.
    with suppress(OSError, RuntimeError, CalledProcessError):
        versions["ffmpeg"] = get_ffmpeg_version()
    return versions
