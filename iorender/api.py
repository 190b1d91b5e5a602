"""The Python interface. Keyword arguments are preset keys, with `for_` standing for `for`."""

import os
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

from iorender.config.choices import read_mode
from iorender.config.preset import Preset, load_preset
from iorender.config.settings import tidy_keys
from iorender.core.errors import InputError
from iorender.core.frame import Pixels
from iorender.core.opencv import explaining_opencv_failure
from iorender.core.progress import Progress
from iorender.core.registry import EFFECTS, Entry
from iorender.deliver.calming import calmed, calming_notices
from iorender.deliver.planned import Plan
from iorender.deliver.playback import playback_of
from iorender.deliver.prepare import prepare
from iorender.deliver.summary import Summary
from iorender.deliver.write import write
from iorender.effects.effect import Effect
from iorender.effects.function import effect_of
from iorender.scenes.painted import Painter, scene_of
from iorender.scenes.scene import Scene

Name = str | os.PathLike[str]
Source = Name | type[Scene] | Painter

CUSTOM_NAME = "custom"


class _Warnings(Progress):
    def notice(self, message: str) -> None:
        warnings.warn(message, stacklevel=2)


@explaining_opencv_failure()
def render(preset: Source, output: Name | Sequence[Name] | None = None, **settings: Any) -> Summary:
    """Render a preset, by name or file, or your own scene. Returns what `--json` prints."""
    return write(_prepare(preset, settings | {"output": output}), _Warnings())


@explaining_opencv_failure()
def frames(preset: Source, **settings: Any) -> Iterator[Pixels]:
    """Yield each frame as height × width × straight RGBA, painted only when it is asked for."""
    plan = _prepare(preset, settings, writes=False)
    if len(plan.job.options.for_) > 1:
        raise InputError("frames() gives one run of frames, so it takes one target; call it for each")
    playback = calmed(plan.files[0], playback_of(plan.files[0]))
    for notice in (*playback.notices, *plan.files[0].notices, *playback.renderer.notices, *calming_notices(playback)):
        _Warnings().notice(notice)

    def painted() -> Iterator[Pixels]:
        with explaining_opencv_failure():
            yield from (picture.full().copy() for picture in playback.clip().pictures())

    return painted()


def _prepare(preset: Source, given: dict[str, Any], writes: bool = True) -> Plan:
    settings: dict[str, Any] = {
        key.removesuffix("_"): _plain(value) for key, value in given.items() if value is not None
    }
    scene = None if isinstance(settings.get("scene", ""), str) else settings.pop("scene")
    if isinstance(preset, str | os.PathLike):
        base = load_preset(os.fspath(preset))
    else:
        base, scene = Preset("scene", {}), preset
    own_passes = _own_passes(settings.pop("mode")) if _holds_code(settings.get("mode")) else ()
    settings = tidy_keys(settings, base.source)
    if not writes:
        # A target chooses the format. Otherwise the frames are those that a video would have.
        targeted = settings.get("for", base.settings.get("for"))
        settings |= {"output": None if targeted else f"{base.name}.webm", "poster": None}
    return prepare(base, settings, own_scene=None if scene is None else _own_scene(scene), own_passes=own_passes)


def _own_scene(scene: object) -> Entry:
    if isinstance(scene, type) and issubclass(scene, Scene):
        return Entry(CUSTOM_NAME, scene)
    if isinstance(scene, Painter):
        return Entry(CUSTOM_NAME, scene_of(scene))
    raise InputError(f"{scene!r} is no preset; give a name, a file, or a scene with tick_rate, simulate and paint")


def _holds_code(mode: object) -> bool:
    return callable(mode) or (isinstance(mode, list) and any(map(callable, mode)))


def _own_passes(mode: Any) -> tuple[Entry, ...]:
    """Return the passes of a mode that has functions or classes, alone or in a list with names."""
    entries: list[Entry] = []
    for given in mode if isinstance(mode, list) else [mode]:
        if callable(given):
            entries.append(
                Entry(CUSTOM_NAME, given if isinstance(given, type) and issubclass(given, Effect) else effect_of(given))
            )
            continue
        try:
            entries += [EFFECTS[name] for name in read_mode(given)]
        except ValueError as error:
            raise InputError(f"mode: {error}") from None
    return tuple(entries)


def _plain(value: object) -> object:
    """Return a value with its paths as strings and its tuples as lists, as TOML would give it."""
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return os.fspath(value) if isinstance(value, os.PathLike) else value
