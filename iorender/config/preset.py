"""Finding and reading presets, and layering settings over them, all as plain dictionaries."""

import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from iorender.core.errors import InputError, suggest
from iorender.core.filenames import as_stored
from iorender.core.files import read_bytes
from iorender.core.registry import SCENES
from iorender.core.text import decode_text

Settings = dict[str, Any]

LARGEST_PRESET = 1_000_000
INPUT_KEYS = (
    *("logo", "logo_on_dark", "old_logo", "partner", "font", "sprite", "particles"),
    *("icon", "photo", "screenshot", "background", "style", "brand", "music"),
)
WORD_SLOTS = ("number", "headline", "caption", "button")
PARTICLE_KINDS = ("confetti", "snow")
NO_LOGO = "none"
# The words that these keys take in place of a file's name.
KEYWORDS = {"particles": PARTICLE_KINDS, "logo": (NO_LOGO,)}
OUTPUT_KEYS = ("output", "poster")
# The keys of these tables are the user's own words.
FREE_TABLES = ("codes", "targets", "matrix")

_IN_WHEEL = Path(__file__).parents[1] / "presets"
BUILT_IN = _IN_WHEEL if _IN_WHEEL.is_dir() else _IN_WHEEL.parent.with_name("presets")


@dataclass(frozen=True)
class Preset:
    name: str
    settings: Settings
    """With every path made to start from the working folder."""
    path: Path | None = None
    """None for a built-in preset."""
    notices: tuple[str, ...] = ()
    """What the user should know about how it was read."""

    @property
    def source(self) -> str:
        return str(self.path or self.name)


def built_in_names() -> list[str]:
    """Every scene has a preset of its own name; the others are files."""
    return [*SCENES, *sorted(path.stem for path in BUILT_IN.glob("*.toml") if path.stem not in SCENES)]


def is_built_in(name: str) -> bool:
    return name in SCENES.built_in or name in built_in_names()


def built_in_text(name: str) -> str:
    if not is_built_in(name.lower()):
        raise InputError(f'there is no preset "{name}"; {suggest(name, built_in_names())}')
    if (file := BUILT_IN / f"{name.lower()}.toml").is_file():
        return file.read_text(encoding="utf-8")
    from iorender.config.starter import starter_preset

    return starter_preset(SCENES[name.lower()])


def load_preset(name: str | Path, folder: Path = Path()) -> Preset:
    """A built-in preset by name, or a file."""
    path = as_stored(folder / name)
    bare = not path.suffix and len(Path(name).parts) <= 1
    if bare and (is_built_in(str(name).lower()) or not path.is_file()):
        if path.with_name(f"{path.name}.toml").is_file() and not is_built_in(str(name).lower()):
            raise InputError(f'there is no preset "{name}"; did you mean "{name}.toml"?')
        return Preset(str(name).lower(), tomllib.loads(built_in_text(str(name))))
    return parse_preset(read_bytes(path, LARGEST_PRESET, "a preset"), path)


def parse_preset(data: bytes, path: Path) -> Preset:
    text, notices = decode_text(data, str(path))
    return Preset(path.stem, rooted(parse_toml(text, str(path)), path.parent), path, notices)


def parse_toml(text: str, source: str) -> Settings:
    if not text.strip():
        raise InputError(f"{source} is empty; `iorender presets tap` prints a preset to start from")
    text = re.sub(r"\r\n?", "\n", text)
    try:
        settings: Settings = tidy_keys(tomllib.loads(text), source)
    except RecursionError:
        raise InputError(f"{source}: its tables or lists are nested too deeply") from None
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1].strip() if place else text.strip().rpartition("\n")[2]
        raise InputError(f"{source}: not valid TOML: {error}\n  {line[:120]}\n  {_toml_advice(line)}") from None
    return settings


def _toml_advice(line: str) -> str:
    if re.search("[“”‘’]", line):  # noqa: RUF001
        return 'use straight quotes (") rather than curly ones'
    if "\xa0" in line:
        return "it has a no-break space, as web pages leave; retype the spaces"
    if line.startswith("```"):
        return "take away the Markdown fence"
    if "\\" in line:
        return "write paths with / or put them in 'single quotes'"
    if re.search(r"=\s*(true|false)\b", line, re.IGNORECASE):
        return "write true and false in lower case, and each key once"
    return 'write each key once, as key = value, with text in quotes and a dot in decimals: size = "960x540"'


def tidy_key(key: str) -> str:
    return key.strip().lower().replace("-", "_")


def tidy_keys(value: Any, source: str, free: bool = False) -> Any:
    """Keys in any letter case, and with the flags' hyphens, mean the same."""
    if isinstance(value, list):
        return [tidy_keys(item, source) for item in value]
    if not isinstance(value, Mapping):
        return value
    tidied: Settings = {}
    for key, item in value.items():
        name = key if free else tidy_key(key)
        if name in tidied:
            raise InputError(f'{source}: "{name}" is given twice, in different spellings; keep one')
        tidied[name] = tidy_keys(item, source, not free and name in FREE_TABLES)
    return tidied


def names_file(key: str, value: object) -> bool:
    """Whether a setting is the name of a file to read."""
    named = key in INPUT_KEYS and isinstance(value, str) and bool(value)
    if named and key == "background":
        # No colour or gradient has a file's ending, or a slash outside its brackets.
        return bool(re.search(r"\.[a-z][a-z0-9]*\s*\Z|\A[^(]*[/\\]", str(value), re.IGNORECASE))
    if named and key == "style":
        return bool(re.search(r"[./\\]", str(value)))
    return named and str(value).strip().lower() not in KEYWORDS.get(key, ())


def names_family(font: str, folder: Path = Path()) -> bool:
    """Whether a font is given by its family's name: plain words that are no file in `folder`."""
    return bool(re.fullmatch(r"[\w -]+", font)) and not os.path.isfile(folder / font)  # noqa: PTH113


def rooted_fonts(fonts: object, folder: Path) -> object:
    """One font or a list, with files made relative to `folder` and family names left as they are."""
    if isinstance(fonts, list):
        return [rooted_fonts(font, folder) for font in fonts]
    is_file = isinstance(fonts, str) and fonts.strip() and not names_family(fonts, folder)
    return str(folder / str(fonts).replace("\\", "/")) if is_file else fonts


def rooted(settings: Settings, folder: Path) -> Settings:
    """Paths in a file are relative to that file, and may have Windows' backslashes."""

    def root(value: object) -> object:
        if isinstance(value, list):
            return [root(item) for item in value]
        if not isinstance(value, str) or not value.strip():
            return value
        name = value.replace("\\", "/")
        path = str(folder / name)
        # Without its folder, a file such as ./none would be read as a keyword.
        is_keyword = any(path.lower() in words for words in KEYWORDS.values())
        return "./" * is_keyword + path + ("/" if name.endswith("/") else "")

    return (
        {
            key: root(value) if key in (*OUTPUT_KEYS, "partner") or names_file(key, value) else value
            for key, value in settings.items()
        }
        | _rooted_font_keys(settings, folder)
        | _rooted_shots(settings.get("shots"), folder)
    )


def _rooted_shots(shots: object, folder: Path) -> Settings:
    if not isinstance(shots, list):
        return {}
    return {"shots": [rooted(shot, folder) if isinstance(shot, dict) else shot for shot in shots]}


def _rooted_font_keys(table: Mapping[str, Any], folder: Path) -> Settings:
    """Its `font`, and its tables that lead to a slot's."""
    inner = {key: table[key] for key in ("layout", *WORD_SLOTS) if isinstance(table.get(key), Mapping)}
    found: Settings = {key: {**value, **_rooted_font_keys(value, folder)} for key, value in inner.items()}
    return found | ({"font": rooted_fonts(table["font"], folder)} if "font" in table else {})


def merged(base: Mapping[str, Any], over: Mapping[str, Any], keep_unset: bool = False) -> Settings:
    """Tables merge key by key; anything else is replaced, and None unsets.

    `keep_unset` is for gathering overrides, whose None has yet to meet the preset.
    """
    result = dict(base)
    # Either way of giving taps replaces the other.
    if isinstance(over.get("tap"), Mapping) and "taps" in over["tap"]:
        result = merged(result, {"taps": None}, keep_unset)
    for key, value in over.items():
        if value is None and not keep_unset:
            result.pop(key, None)
        elif isinstance(value, Mapping):
            result[key] = merged(result[key] if isinstance(result.get(key), Mapping) else {}, value, keep_unset)
        else:
            result[key] = value
    return result


def nested(dotted: str, value: object) -> Settings:
    first, _, rest = dotted.partition(".")
    return {first: nested(rest, value) if rest else value}


def parse_assignment(assignment: str) -> Settings:
    """`--set`'s KEY=VALUE: the value is TOML, or else a string; an empty one unsets. Raises ValueError."""
    key, equals, text = assignment.partition("=")
    if not equals or not key.strip():
        raise ValueError(f'"{assignment}" is not KEY=VALUE; write it like tap.push=retro')
    try:
        value = tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        value = text
    if tidy_key(key) in ("text", "emphasis", *WORD_SLOTS) and not isinstance(value, str):
        value = text
    settings: Settings = tidy_keys(nested(key, value if text else None), "--set")
    return settings
