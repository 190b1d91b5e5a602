"""The records inside `out` that tell which outputs are current. Each job has its own, so folders merge by copying."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from iorender.config.job import Job
from iorender.config.settings import Settings, merged, nested
from iorender.core.files import replacing
from iorender.core.version import __version__
from iorender.workers.installation import code_digest, plugin_versions

FOLDER = ".iorender"


class FileDigest(BaseModel):
    bytes: int
    sha256: str


class Origin(BaseModel):
    """Everything whose change makes a job's files stale."""

    format: Literal[1, 2] = 2
    version: str
    code: str | None = None
    """A digest of iorender's source. Format 1 has none, and no plugins."""
    plugins: dict[str, str] = Field(default={})
    made_from: dict[str, str]
    """A digest of the settings, and of each asset."""


class Record(Origin):
    libraries: dict[str, str] = Field(default={})
    """The versions that rendered it. Others get a notice but do not make it stale, as systems differ."""
    files: dict[str, FileDigest] = Field(min_length=1)
    """By name within `out`, the job's main file first."""
    figures: dict[str, str] | str = ""
    """A line about each output, by its name. Older records have one line, about the main file."""


def digest_of(path: Path) -> FileDigest:
    with path.open("rb") as file:
        return FileDigest(bytes=path.stat().st_size, sha256=hashlib.file_digest(file, "sha256").hexdigest())


def _digest_with_lf(path: Path) -> FileDigest | None:
    """Return the digest of a text file as it was before git gave it CRLF line endings; None for a binary file."""
    digest, length = hashlib.sha256(), 0
    with path.open("rb") as file:
        for line in file:
            if b"\0" in line:
                return None
            digest.update(plain := line.replace(b"\r\n", b"\n"))
            length += len(plain)
    return FileDigest(bytes=length, sha256=digest.hexdigest())


def origin_of(job: Job) -> Origin:
    """Return the job's origin, the same wherever the manifest and assets are kept. Outputs are relative to `out`."""
    # A key that is given counts even at its default: it may override a target's, or be one that a budget must keep.
    settings = job.options.model_dump(mode="json", exclude_unset=True)
    for key in job.assets:
        if not key.startswith("shots["):
            settings = _without_file(settings, key)
    for index, shot in enumerate(job.shots):
        settings["shots"][index] = reduce(_without_file, shot.assets, settings["shots"][index])
    if job.in_series and job.options.has_slots:
        settings["in series"] = True
    if job.options.for_:
        # A target keeps the job's own size but not its preset's, and a kit's page bears the preset's name.
        settings["for target"] = "size" in job.overridden, job.name
    digest = hashlib.sha256(json.dumps(settings, sort_keys=True).encode()).hexdigest()
    made_from = {"settings": digest, **{key: asset.digest for key, asset in job.assets.items()}}
    return Origin(version=__version__, code=code_digest(), plugins=plugin_versions(job), made_from=made_from)


def _without_file(settings: Settings, key: str) -> Settings:
    """Return the settings without an asset's name, which depends on where it is kept."""
    return merged(settings, nested(key.partition("[")[0], None))


def _changes(then: Origin, now: Origin) -> Iterator[str]:
    if then.version != now.version:
        yield f"it was made by iorender {then.version}, and this is {now.version}"
    elif then.code != now.code:
        yield f"it was made by another build of iorender {then.version}"
    # Another format's digests were taken in another way, so they cannot be compared.
    if then.format != now.format:
        return
    for package, version in now.plugins.items():
        if (was := then.plugins.get(package)) != version:
            yield f"it was made with {package} {was}, and this is {version}" if was else f"it now uses {package}"
    if changed := [key for key in now.made_from | then.made_from if now.made_from.get(key) != then.made_from.get(key)]:
        yield f"its {' and '.join(changed)} changed"


@dataclass(frozen=True)
class Records:
    out: Path

    def read(self, name: str) -> Record | None:
        try:
            return Record.model_validate_json(self._path(name).read_bytes())
        except (OSError, ValidationError):
            return None

    def write(self, name: str, record: Record) -> None:
        with replacing(self._path(name)) as scratch:
            scratch.write_bytes(record.model_dump_json(indent=1).encode() + b"\n")

    def why_stale(self, name: str, record: Record | None, origin: Origin) -> str | None:
        if record is None:
            return "it has no readable record" if (self.out / name).exists() else "it is missing"
        for file, expected in record.files.items():
            if not (self.out / file).is_file():
                return "it is missing" if file == name else f"{file} is missing"
            if not self.holds(file, expected):
                return "it was edited" if file == name else f"{file} was edited"
        return "; ".join(_changes(record, origin)) or None

    def holds(self, file: str, expected: FileDigest) -> bool:
        """Whether the file is still as it was written."""
        try:
            return digest_of(self.out / file) == expected or _digest_with_lf(self.out / file) == expected
        except (OSError, ValueError):
            return False

    def _path(self, name: str) -> Path:
        return self.out / FOLDER / f"{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:20]}.json"
