"""Finding and reading presets."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from iorender.config.file_keys import rooted
from iorender.config.settings import Settings, parse_toml
from iorender.core.errors import InputError, suggest
from iorender.core.filenames import as_stored
from iorender.core.files import read_bytes
from iorender.core.registry import SCENES
from iorender.core.text import decode_text

LARGEST_PRESET = 1_000_000
_IN_WHEEL = Path(__file__).parents[1] / "presets"
BUILT_IN = _IN_WHEEL if _IN_WHEEL.is_dir() else _IN_WHEEL.parent.with_name("presets")


@dataclass(frozen=True)
class Preset:
    name: str
    settings: Settings
    """Its keys, with every path made to start from the working folder."""
    path: Path | None = None
    """None for a built-in preset."""
    notices: tuple[str, ...] = ()
    """What the user should know about how it was read."""

    @property
    def source(self) -> str:
        return str(self.path or self.name)


def built_in_names() -> list[str]:
    """Return the built-in presets' names: one for each scene, and then those that are only files."""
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
