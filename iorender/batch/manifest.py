"""A manifest's [[jobs]], multiplied out by their rows and matrices."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError

from iorender.batch.header import column_key
from iorender.batch.rows import Row, Sheet, read_sheet
from iorender.batch.templates import filled, picture_columns, placeholders
from iorender.config.choices import table_owner
from iorender.config.file_keys import OUTPUT_KEYS
from iorender.config.options import TOP_LEVEL_KEYS, FormatVersion
from iorender.config.preset import LARGEST_PRESET
from iorender.config.problems import problems_in
from iorender.config.settings import Settings, merged, nested, parse_toml, tidy_key
from iorender.config.values import AnyCase, Table
from iorender.core.errors import InputError, Problem, ProblemsError, suggest
from iorender.core.filenames import as_stored, safe_name
from iorender.core.files import read_bytes
from iorender.core.progress import Deduplicating, Progress
from iorender.core.text import decode_text
from iorender.core.version import FORMAT_VERSION

MOST_JOBS = 100_000
NO_ROW = Row(0, {})


def _without_nul(name: str) -> str:
    if "\0" in name:
        raise ValueError("holds a NUL; give a folder's name, such as dist")
    return name


class ManifestFile(Table):
    format: FormatVersion = FORMAT_VERSION
    out: Annotated[str, AfterValidator(_without_nul)] = "dist"
    defaults: dict[str, Any] = Field(default={})
    jobs: list[dict[str, Any]] = Field(min_length=1)


def _dotted(table: Any, prefix: str = "") -> Any:
    """Flatten a matrix's tables to dotted keys, as they were typed: TOML makes tables of unquoted ones."""
    if not isinstance(table, dict):
        return table
    inner = (
        _dotted(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
        for key, value in table.items()
    )
    return {key: value for entries in inner for key, value in entries.items()}


class Sources(Table):
    """The keys of a job that say what it is multiplied by."""

    data: str | None = None
    sheet: str | None = None
    hidden: Annotated[Literal["keep", "skip"], AnyCase] | None = None
    encoding: str | None = None
    matrix: Annotated[dict[str, Annotated[list[Any], Field(min_length=1)]], BeforeValidator(_dotted)] = Field(
        default={}
    )


@dataclass(frozen=True)
class JobTable:
    """One [[jobs]] table."""

    name: str
    defaults: Settings
    own: Settings
    matrix: dict[str, list[Any]]
    sheet: Sheet | None

    @property
    def count(self) -> int:
        return len(self.sheet.rows if self.sheet else [NO_ROW]) * math.prod(map(len, self.matrix.values()))

    def entries(self) -> Iterator["JobEntry"]:
        for row in self.sheet.rows if self.sheet else [NO_ROW]:
            yield from (JobEntry(self, row, choice) for choice in product(*self.matrix.values()))


@dataclass(frozen=True, slots=True)
class JobEntry:
    """One job, with its settings not yet filled in, so that a hundred thousand take little memory."""

    group: JobTable
    row: Row
    choice: tuple[Any, ...]

    def __str__(self) -> str:
        group = self.group
        chosen = ", ".join(f"{key} = {value}" for key, value in zip(group.matrix, self.choice, strict=True))
        return (group.sheet.place(self.row.line) if group.sheet else group.name) + (chosen and f" ({chosen})")

    def settings(self) -> tuple[Settings, Settings]:
        """Return the defaults and the job's own settings, filled in. Outputs are relative to `out`."""
        group = self.group
        chosen = dict(zip(group.matrix, filled(list(self.choice), self.row.cells), strict=True))
        words = _plain_values(merged(group.defaults, group.own)) | self.row.cells
        words |= {column_key(key): _as_text(value) for key, value in chosen.items()}
        names = {key: safe_name(Path(word).stem if key == "preset" else word) for key, word in words.items()}
        defaults, own = (
            filled({key: value for key, value in table.items() if key not in OUTPUT_KEYS}, words)
            | filled({key: value for key, value in table.items() if key in OUTPUT_KEYS}, names)
            for table in (group.defaults, group.own)
        )
        for key, value in chosen.items():
            # A matrix of brands may hold mere names, as for logo = "{brand}.svg".
            is_name = tidy_key(key) == "brand" and not str(value).lower().endswith((".yml", ".yaml"))
            own = merged(own, nested(tidy_key(key), value)) if _is_setting(key) and not is_name else own
        return defaults, own

    def columns_in(self, key: str) -> list[str]:
        """The row's columns that went into a dotted key."""
        used = placeholders(merged(self.group.defaults, self.group.own) | self.group.matrix)
        return list(
            dict.fromkeys(name for name, place in used if name in self.row.cells and f"{key}.".startswith(f"{place}."))
        )

    def place(self, key: str) -> str:
        """Where to mend a key: in the row if a cell fed it, else in the manifest."""
        # Whether a tapped part is there depends on the artwork.
        feeding = [
            key if key.startswith("shots[") else key.partition("[")[0],
            *(["text", "logo"] if key in ("taps", "tap.taps") else []),
        ]
        if self.group.sheet and (columns := [column for name in feeding for column in self.columns_in(name)]):
            return f'{self.group.sheet.place(self.row.line)}, column "{", ".join(columns)}" ({key})'
        top = key.partition(".")[0].partition("[")[0]
        in_defaults = top in self.group.defaults and top not in self.group.own and top not in self.group.matrix
        return f"{'defaults' if in_defaults else self.group.name}.{key}"


@dataclass(frozen=True)
class Manifest:
    path: Path
    out: Path
    groups: list[JobTable]
    problems: list[Problem]
    """The mistakes in [[jobs]] tables and their rows. A table that could not be read is left out."""


def read_manifest(path: Path, progress: Progress) -> Manifest:
    # Several jobs may read one file of rows.
    progress, path = Deduplicating(progress), as_stored(path)
    text, notices = decode_text(read_bytes(path, LARGEST_PRESET, "a manifest"), str(path))
    for notice in notices:
        progress.notice(notice)
    settings = parse_toml(text, str(path)) if text.strip() else {}
    if not settings or isinstance(settings.get("jobs"), dict):
        raise InputError(f"{path} has no [[jobs]]; start each job with that line, in double brackets")
    if "jobs" not in settings and settings.keys() & (TOP_LEVEL_KEYS - {"format"}):
        raise InputError(f"{path} has no [[jobs]], and looks like a preset; try: iorender render {path}")
    try:
        file = ManifestFile.model_validate(settings)
    except ValidationError as error:
        raise ProblemsError(str(path), problems_in(error, ManifestFile)) from None
    groups, problems = [], []
    for number, table in enumerate(file.jobs, 1):
        name = f"jobs[{number}]"
        try:
            groups.append(group := _job_table(name, file.defaults, table, path.parent, progress))
            problems += group.sheet.problems if group.sheet else []
        except ProblemsError as error:
            problems += [Problem(f"{name}.{where}", message) for where, message in error.problems]
        except InputError as error:
            problems.append(Problem(f"{name}.data", str(error)))
    if (count := sum(group.count for group in groups)) > MOST_JOBS:
        raise InputError(f"{path} makes {count:,} jobs, past the limit of {MOST_JOBS:,}; split it into several")
    return Manifest(path, path.parent / file.out.replace("\\", "/"), groups, problems)


def _job_table(name: str, defaults: Settings, own: Settings, folder: Path, progress: Progress) -> JobTable:
    try:
        sources = Sources.model_validate(
            {key: value for key, value in merged(defaults, own).items() if key in Sources.model_fields}
        )
    except ValidationError as error:
        raise ProblemsError(name, problems_in(error, Sources)) from None
    defaults, own = (
        {key: value for key, value in table.items() if key not in Sources.model_fields} for table in (defaults, own)
    )
    settings, matrix = merged(defaults, own), sources.matrix
    # A default that the job replaces asks for no column, but a plain one stays for the rows whose cell is empty.
    defaults = {
        key: value
        for key, value in defaults.items()
        if key not in own or isinstance(value, dict) or not any(placeholders(value))
    }
    used = [*placeholders(settings), *placeholders(matrix, "matrix")]
    varied = {column_key(key) for key in matrix}

    sheet = None
    if sources.data:
        path = as_stored(folder / sources.data.replace("\\", "/"))
        wanted = {word for word, _ in used} - varied
        pictured = picture_columns([settings, matrix])
        sheet = read_sheet(
            path, wanted, sources.encoding, _plain_values(settings), sources.sheet, sources.hidden, pictured
        )
        for notice in sheet.notices:
            progress.notice(notice)
    columns = sheet.columns if sheet else []
    known = [*columns, *varied, *_plain_values(settings)]
    within = f"{sheet.name} has no column" if sheet else "there is no data column or matrix key"
    problems = [
        Problem(
            key, f'{within} "{word}"; {suggest(word, columns or varied, None if columns else "write {{ for a brace")}'
        )
        for word, key in used
        if word not in (columns if key.startswith("matrix.") else known)
    ]
    problems += [
        Problem(
            f"matrix.{key}",
            f"is neither a preset key nor used as {{{key}}}; {suggest(key, sorted(TOP_LEVEL_KEYS), 'remove it')}",
        )
        for key in matrix
        if not _is_setting(key) and column_key(key) not in dict(used)
    ]
    if not settings.get("output"):
        problems.append(Problem("output", 'is missing; name the file, such as "{name}.gif"'))
    if problems:
        raise ProblemsError(name, dict.fromkeys(problems))
    return JobTable(name, defaults, own, matrix, sheet)


def _is_setting(key: str) -> bool:
    top = tidy_key(key).partition(".")[0]
    return top == "preset" or (top not in OUTPUT_KEYS if top in TOP_LEVEL_KEYS else bool(table_owner(top)))


def _as_text(value: object) -> str:
    return ",".join(map(_as_text, value)) if isinstance(value, list) else str(value)


def _plain_values(settings: Settings) -> dict[str, str]:
    """Return the job's own simple values, which placeholders may name too, as in "{preset}-{size}.gif"."""
    plain = (key for key, value in settings.items() if not isinstance(value, dict) and not any(placeholders(value)))
    return {column_key(key): _as_text(settings[key]) for key in plain}
