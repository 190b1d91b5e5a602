"""Which of a job's files the page is looking at. None of this is saved."""

import re
from dataclasses import dataclass

from pydantic import ValidationError

from iorender.config.options import parse_options
from iorender.config.settings import Settings
from iorender.core.errors import InputError
from iorender.core.registry import extensions
from iorender.deliver.targets import Target, find_targets
from iorender.formats.output import format_named

# The two exports that are folders, and so come zipped.
FRAMES, KIT = "frames", "kit"


@dataclass(frozen=True)
class View:
    format: str | None = None
    target: str | None = None
    """The one of a kit's targets that the picture shows."""
    at: float | None = None
    """Where the picture is paused."""
    seed_page: int = 0
    shot: int | None = 0
    """The index of the shot that the controls are for, or None for the story as a whole."""


def target_names(settings: Settings) -> list[str]:
    """Return the names as they are given, such as google-ads-all, even if one is wrong."""
    given = settings.get("for") or []
    names = (name for each in (given if isinstance(given, list) else [given]) for name in re.split("[,;]", str(each)))
    return list(dict.fromkeys(filter(None, (name.strip().lower() for name in names))))


def targets_of(settings: Settings) -> list[Target]:
    """Return the settings' targets, or none if they have a mistake in them."""
    if not settings.get("for"):
        return []
    try:
        options = parse_options({key: settings[key] for key in ("for", "targets") if key in settings})
        return find_targets(options.for_, options.targets)
    except (ValidationError, InputError):
        return []


def formats_for(targets: list[Target]) -> list[str]:
    """What can be exported, the usual one first."""
    if not targets:
        return [*extensions(), FRAMES]
    return [*targets[0].formats, KIT] if len(targets) == 1 else [KIT]


def chosen_format(view: View, targets: list[Target], usual: str) -> str:
    formats = formats_for(targets)
    return next(format for format in (view.format, usual, formats[0]) if format and format in formats)


def is_still(format: str) -> bool:
    return format not in (FRAMES, KIT) and format_named(format).still


def output_name(stem: str, format: str) -> str:
    return f"{stem}-{format}/" if format in (FRAMES, KIT) else f"{stem}.{format}"
