"""What a story's [[shots]] may hold, and the part that each is given in the story."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from iorender.config.settings import Settings, merged
from iorender.config.values import AnyCase
from iorender.core.colour import Colour

MAX_SHOTS = 100
# The keys that describe the file rather than the picture, and so stand only at the top.
FILE_KEYS = frozenset(
    {
        *("format", "output", "poster", "for", "targets", "max_size", "size", "fps", "plays", "quality", "palette"),
        *("matte", "at", "brand", "icon", "link", "sound", "music", "music_start", "bpm", "shots"),
    }
)
# At the top, these are about the whole story, so no shot takes them as its defaults.
STORY_KEYS = ("shots", "bpm", "duration", "music", "music_start")


def _tables(value: object) -> object:
    if isinstance(value, Mapping):
        raise ValueError("is one table; in the file, start each shot with [[shots]], in double brackets")
    if value in ([], ()):
        raise ValueError("is empty; give at least one shot, or leave it out")
    if isinstance(value, list | tuple) and len(value) > MAX_SHOTS:
        raise ValueError(f"{len(value)} shots are past the limit of {MAX_SHOTS}; share them among several stories")
    return value


ShotTables = Annotated[tuple[dict[str, Any], ...], BeforeValidator(_tables)]
ShotTransition = Annotated[Literal["cut", "fade", "push", "wipe", "logo"], AnyCase]


@dataclass(frozen=True)
class Shot:
    """How a job is shown as one shot of a story. Times count from the shot's start."""

    is_hero: bool
    """Whether its scene plays with the artwork. If not, the logo at most signs the page."""
    is_last: bool = False
    is_signed: bool = True
    page: tuple[str | Colour, ...] | None = None
    """Roles or colours that stand in for the style's background."""
    scene_start: Fraction = Fraction(0)
    words_start: float = 0
    words_seconds: float = 0
    """When its words start to arrive, and how long they take."""
    counts: bool = False
    """Whether its number counts up."""


def shot_settings(top: Mapping[str, Any], own: Mapping[str, Any]) -> Settings:
    """Return a shot's own settings over the story's."""
    defaults = {key: value for key, value in top.items() if key not in STORY_KEYS}
    if "logo" in own:
        # These are versions of the logo that it replaces.
        defaults = merged(defaults, {"logo_on_dark": None, "icon": None})
    return merged(defaults, own)


def shot_key(number: int, key: str) -> str:
    """Return the name by which messages and a job's assets know a shot's key. Shots count from 1."""
    return f"shots[{number}].{key}"
