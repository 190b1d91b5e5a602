"""The command that renders what a preview shows."""

import re
import shlex
import sys
import tomllib

from iorender.config.options import Options
from iorender.config.preset import Preset
from iorender.config.problems import fields_of
from iorender.preview.document import Edits, toml_value

# Even within double quotes, cmd or PowerShell reads these as syntax, each in its own way.
WINDOWS_SYNTAX = re.compile(r'["“”„$`%!\\\0-\x1f\x7f]')
TOML_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
# `--set` reads a word as a string, unless TOML has a meaning for it. This matches such a string's repr.
BARE_WORD = re.compile(r"'(?!true|false|inf|nan)[a-z][a-z-]*'")


def command_line(preset: Preset, edits: Edits, output: str, windows: bool = sys.platform == "win32") -> str:
    """Return the command for a preset with these edits, quoted for sh, or on Windows for cmd and PowerShell."""
    source, awkward = preset.source, WINDOWS_SYNTAX if windows else re.compile(r"[\\\n]")
    words = ["iorender", "render", f"./{source}" if source.startswith("-") else source]
    for key, value in edits.items():
        field, flag = fields_of(Options).get(key), key.replace("_", "-")
        if value is None:
            words += ["--set", f"{key}="]
        elif field is None or not field.json_schema_extra or any(map(awkward.search, _texts(value))):
            toml = value if BARE_WORD.fullmatch(repr(value)) else toml_value(value).as_string()
            words += ["--set", f"{key}={TOML_STRING.sub(_windows_string, toml) if windows else toml}"]
        elif key in ("font", "partner") and isinstance(value, list):
            words += [word for name in value for word in (f"--{flag}", name)]
        elif isinstance(value, bool):
            words.append(f"--{flag}" if value else f"--no-{flag}")
        else:
            words += [f"--{flag}", ",".join(_texts(value))]
    return " ".join(map(_windows_word if windows else shlex.quote, [*words, "-o", output]))


def _texts(value: object) -> list[str]:
    return list(map(str, value if isinstance(value, list) else [value]))


def _windows_string(string: re.Match[str]) -> str:
    """The same TOML string with no shell syntax in it, and in single quotes if it can be."""
    text = tomllib.loads(f"text = {string[0]}")["text"]
    escaped = WINDOWS_SYNTAX.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
    return f"'{text}'" if escaped == text and "'" not in text else f'"{escaped}"'


def _windows_word(word: str) -> str:
    plain = re.fullmatch(r"[\w./\\:=-]+", word)
    return word if plain else '"' + word.replace('"', '""') + '"'
