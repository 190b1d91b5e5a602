"""Filling {column} into a job's values, once."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from iorender.batch.header import column_key
from iorender.config.file_keys import INPUT_KEYS

PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]+)\}")
PICTURE_KEYS = set(INPUT_KEYS) - {"font", "brand", "music"}


def strings(value: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """Yield each string within a value, and the dotted key that it stands in."""
    if isinstance(value, str):
        yield value, key
    elif isinstance(value, Mapping):
        for name, item in value.items():
            yield from strings(item, f"{key}.{name}".lstrip("."))
    elif isinstance(value, list):
        for number, item in enumerate(value, 1):
            yield from strings(item, f"{key}[{number}]" if key == "shots" else key)


def placeholders(value: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """Yield each placeholder's name, and the dotted key that it stands in."""
    for text, place in strings(value, key):
        yield from ((column_key(name), place) for name in PLACEHOLDER.findall(text) if name)


def picture_columns(settings: Any) -> set[str]:
    """Return the columns that a picture can fill: those used only as the whole value of a key such as `photo`."""
    as_picture, as_text = set[str](), set[str]()
    for text, key in strings(settings):
        is_picture = key.rpartition(".")[2] in PICTURE_KEYS and PLACEHOLDER.fullmatch(text)
        (as_picture if is_picture else as_text).update(name for name, _ in placeholders(text))
    return as_picture - as_text


def filled(value: Any, cells: Mapping[str, str]) -> Any:
    """Return the value with its placeholders filled in. A key whose whole value comes out empty is left unset."""
    if isinstance(value, str):
        return PLACEHOLDER.sub(lambda match: cells[column_key(match[1])] if match[1] else match[0][0], value)
    if isinstance(value, Mapping):
        return {key: result for key, item in value.items() if (result := filled(item, cells)) != ""}
    if not isinstance(value, list):
        return value
    # A shot that is left with nothing in it is left out.
    return [result for item in value if (result := filled(item, cells)) != {} or not item]
