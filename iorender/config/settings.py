"""Settings as plain dictionaries: reading them from TOML or --set, tidying their keys, and layering them."""

import re
import tomllib
from collections.abc import Mapping
from typing import Any

from iorender.core.errors import InputError

Settings = dict[str, Any]

WORD_SLOTS = ("number", "headline", "caption", "button")
# The keys of these tables are the user's own words.
FREE_TABLES = ("codes", "targets", "matrix")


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
    """Return the value with its keys in lower case, and underscores for hyphens. `free` leaves this table's keys."""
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


def merged(base: Mapping[str, Any], over: Mapping[str, Any], keep_unset: bool = False) -> Settings:
    """Return `over` layered on `base`. Tables merge key by key; anything else is replaced, and None unsets.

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
