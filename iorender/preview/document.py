"""The preset behind a preview, and writing edits back into it with its comments kept."""

import re
from collections.abc import Collection, Mapping, MutableMapping
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import count, repeat
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from iorender.config.preset import LARGEST_PRESET, Preset, built_in_text, load_preset, parse_preset
from iorender.config.settings import Settings, parse_toml, tidy_key, tidy_keys
from iorender.core.errors import InputError
from iorender.core.files import read_bytes, replacing
from iorender.core.text import decode_text
from iorender.preview.shot_text import HEADER, ShotTable, join_shots, split_shots

Edits = dict[str, Any]
"""By dotted key; None unsets. Paths are relative to the preset."""


class Document:
    """A preset's text and settings, as last read from its file."""

    written: Settings
    """The settings with their paths as the file has them."""

    def __init__(self, name: str) -> None:
        self.preset = load_preset(name)
        self.reload()

    @property
    def folder(self) -> Path:
        return self.preset.path.parent if self.preset.path else Path()

    @property
    def deleted(self) -> bool:
        return self.preset.path is not None and not self.preset.path.exists()

    def recovery_file(self) -> Path | None:
        """Return the newest file of unsaved work, unless the preset has been saved since."""
        pattern = re.escape(self.preset.name) + r"-recovered(-\d+)?\.toml"
        with suppress(OSError):
            found = [path for path in self.folder.iterdir() if re.fullmatch(pattern, path.name)]
            newest = max(
                [*found, *filter(None, [self.preset.path])], key=lambda path: path.stat().st_mtime_ns, default=None
            )
            return newest if newest in found else None
        return None

    def reload(self) -> None:
        data = self._on_disk()
        if path := self.preset.path:
            self.preset = parse_preset(data, path)
        self._saved, self._text = data, decode_text(data, self.preset.source).text
        self.written = parse_toml(self._text, self.preset.source)
        if isinstance(shots := self.written.get("shots"), list) and all(isinstance(shot, dict) for shot in shots):
            blocks = split_shots(self._lines)[1]
            self.written["shots"] = list(map(ShotTable, shots, blocks if len(blocks) == len(shots) else repeat(HEADER)))

    def save(self, edits: Edits) -> Path:
        """Write the edits and return the path. A built-in preset becomes a new file, which is then followed."""
        path = self.preset.path or unused_name(Path(f"{self.preset.name}.toml"))
        with replacing(path) as scratch:
            scratch.write_bytes(self.edited(edits))
            # As late as can be, so that an editor has the least time to slip in.
            if not self.deleted and self._on_disk() != self._saved:
                raise InputError(f"{path} has changed on disk, so nothing was saved; look it over and save again")
        self.preset = Preset(path.stem, {}, path)
        self.reload()
        return path

    def edited(self, edits: Edits) -> bytes:
        """The file with these edits in it."""
        text = _with_edits(self._lines, edits)
        # By blocks is better for comments, but not for an inline list of shots, or a string that looks like a header.
        with suppress(InputError, TOMLKitError):
            if "shots" in self.written | edits:
                by_blocks = _with_edits_by_blocks(self._lines, edits)
                text = by_blocks if parse_toml(by_blocks, "") == parse_toml(text, "") else text
        return text.replace("\n", "\r\n" if "\r\n" in self._text else "\n").encode()

    def lines_of(self, keys: Collection[str]) -> str:
        """Return the lines that give these top-level keys, with any comments at their ends."""
        document, lines = tomlkit.parse(self._lines), tomlkit.document()
        for key in document:
            if tidy_key(key) in keys:
                lines.append(key, document.item(key))
        return tomlkit.dumps(lines)

    @property
    def _lines(self) -> str:
        return re.sub(r"\r\n?", "\n", self._text)

    def _on_disk(self) -> bytes:
        path = self.preset.path
        return read_bytes(path, LARGEST_PRESET, "a preset") if path else built_in_text(self.preset.name).encode()


def value_at(settings: Settings, dotted: str) -> Any:
    key, _, rest = dotted.partition(".")
    value = settings.get(key)
    return value if not rest else value_at(value, rest) if isinstance(value, dict) else None


def flattened(settings: Mapping[str, Any]) -> Edits:
    """Return the settings by their dotted keys."""
    edits = Edits()
    for key, value in settings.items():
        inner = flattened(value) if isinstance(value, Mapping) else {}
        edits |= {f"{key}.{name}": each for name, each in inner.items()} or {key: value}
    return edits


def unused_name(wanted: Path, content: bytes | None = None) -> Path:
    """`wanted` or else the same with a number: the first that is free or already holds exactly `content`."""
    names = (wanted.with_stem(f"{wanted.stem}-{number}") if number > 1 else wanted for number in count(1))
    return next(
        path
        for path in names
        if not path.is_symlink() and (not path.exists() or (path.is_file() and path.read_bytes() == content))
    )


def toml_value(value: Any, multiline: bool = False) -> Any:
    """Return a value as a tomlkit item. Lists of tables stay inline, as in the presets that people copy."""
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: toml_value(each) for key, each in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(toml_value, value))
        return array.multiline(multiline and any(isinstance(item, Mapping) for item in value))
    return tomlkit.item(value)


def _with_edits(text: str, edits: Edits) -> str:
    document = tomlkit.parse(text)
    for key, value in edits.items():
        _assign(document, key, value)
    return tomlkit.dumps(document)


def _with_edits_by_blocks(text: str, edits: Edits) -> str:
    before, shots, after = split_shots(text)
    later_tables = set(map(tidy_key, tomlkit.parse(after)))
    later = {key: value for key, value in edits.items() if key.partition(".")[0] in later_tables}
    return join_shots(
        _with_edits(
            before.rstrip("\n") + "\n", {key: value for key, value in edits.items() if key not in (*later, "shots")}
        ),
        list(map(_shot_text, edits["shots"] or ())) if "shots" in edits else shots,
        _with_edits(after, later),
    )


def _shot_text(shot: ShotTable) -> str:
    document = tomlkit.parse(shot.source.rstrip("\n") + "\n")
    table: Any = next(iter(document.values()))[0]
    old, new = flattened(tidy_keys(table.unwrap(), "")), flattened(shot)
    for key in [*(old.keys() - new.keys()), *(key for key in new if new[key] != old.get(key))]:
        _assign(table, key, new.get(key))
    return tomlkit.dumps(document)


def _assign(table: MutableMapping[str, Any], dotted: str, value: Any) -> None:
    first, _, rest = dotted.partition(".")
    key = next((key for key in table if tidy_key(key) == first), first)
    if rest:
        if key in table or value is not None:
            is_inline = isinstance(table, tomlkit.items.InlineTable)
            _assign(table.setdefault(key, tomlkit.inline_table() if is_inline else tomlkit.table()), rest, value)
            if value is None and not table[key] and "#" not in tomlkit.dumps({key: table[key]}):
                del table[key]
    elif value is None:
        table.pop(key, None)
    elif value and isinstance(value, list) and isinstance(table.get(key), list) and table[key]:
        _update_list(table[key], value)
    else:
        if isinstance(table.get(key), tomlkit.items.AoT):
            del table[key]
        table[key] = toml_value(value, multiline=not isinstance(table, tomlkit.items.InlineTable))


def _update_list(written: Any, wanted: list[Any]) -> None:
    """Change a TOML list into the wanted one item by item, so that the comments among them stay."""
    made: Any = tomlkit.item if isinstance(written, tomlkit.items.AoT) else toml_value
    matcher = SequenceMatcher(None, list(map(repr, written.unwrap())), list(map(repr, wanted)), autojunk=False)
    for change, start, stop, first, last in reversed(matcher.get_opcodes()):
        if change == "equal":
            continue
        kept = min(stop - start, last - first)
        for index, item in enumerate(wanted[first : first + kept], start):
            if isinstance(item, Mapping) and set(item) == set(written[index]):
                written[index].update({key: value for key, value in item.items() if written[index][key] != value})
            else:
                written[index] = made(item)
        for _ in range(start + kept, stop):
            del written[start + kept]
        for index, item in enumerate(wanted[first + kept : last], start + kept):
            written.insert(index, made(item))
