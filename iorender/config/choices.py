"""Options whose choices come from the registry."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any

from pydantic import GetPydanticSchema

from iorender.config.values import read_by, split_list
from iorender.core.errors import InputError, suggest
from iorender.core.registry import EFFECTS, HOME, SCENES, Entry, Registry

MAX_PASSES = 8


def mode_names() -> list[str]:
    return [HOME, *EFFECTS]


def transition_names() -> list[str]:
    """The scenes that can be an intro or an outro. This imports them all."""
    return [name for name, entry in SCENES.items() if entry.usable and entry.load().arrives]


def registered(value: object, registry: Registry, choices: Callable[[], Iterable[str]]) -> str:
    """Return the tidied name of a usable entry. Raises ValueError."""
    name = str(value).strip().lower()
    if name not in registry:
        raise ValueError(f'"{str(value)[:60]}" is not known; {suggest(name, choices())}')
    try:
        if not registry[name].usable:
            # A broken plugin raises its reason.
            registry[name].load()
    except InputError as error:
        raise ValueError(str(error)) from None
    return name


def read_mode(value: object, choices: Callable[[], Iterable[str]] = mode_names) -> tuple[str, ...]:
    """The names of a mode's passes, in turn. Home has none."""
    listed = value if isinstance(value, list | tuple) else split_list(str(value)) or [""]
    assert isinstance(listed, list | tuple)
    names = [name for name in listed if str(name).strip().lower() != HOME]
    if len(names) > MAX_PASSES:
        raise ValueError(f"{len(names)} modes in turn are past the limit of {MAX_PASSES}")
    return tuple(registered(name, EFFECTS, choices) for name in names)


def mode_name(passes: Iterable[str]) -> str:
    return ",".join(passes) or HOME


def _read_unlock(value: object) -> str:
    if isinstance(value, str) and value.strip().lower() in SCENES:
        return registered(value, SCENES, SCENES.keys)
    return mode_name(read_mode(value, lambda: [*mode_names(), *SCENES]))


def _read_transition(value: object) -> str:
    name = registered(value, SCENES, transition_names)
    if not SCENES[name].load().arrives:
        raise ValueError(f"{name} cannot bring the artwork on or off; choose from {', '.join(transition_names())}")
    return name


def table_owner(key: str) -> Entry | None:
    """The scene or pass whose table has this key."""
    return SCENES.built_in.get(key) or EFFECTS.built_in.get(key) or table_owners().get(key)


def table_owners() -> dict[str, Entry]:
    return {entry.name.replace("-", "_"): entry for registry in (SCENES, EFFECTS) for entry in registry.values()}


def lazy_schema(describe: Callable[[], dict[str, Any]]) -> GetPydanticSchema:
    """An annotation whose JSON Schema is made on demand, so that plugins are looked for only then."""
    return GetPydanticSchema(get_pydantic_json_schema=lambda _schema, _handler: describe())


def _mode_schema() -> dict[str, Any]:
    one = {"type": "string", "enum": mode_names()}
    return {"anyOf": [one, {"type": "array", "items": one, "maxItems": MAX_PASSES}, {"type": "string", "pattern": ","}]}


SceneName = Annotated[
    str,
    read_by(lambda value: registered(value, SCENES, SCENES.keys)),
    lazy_schema(lambda: {"type": "string", "enum": list(SCENES)}),
]
TransitionName = Annotated[
    str, read_by(_read_transition), lazy_schema(lambda: {"type": "string", "enum": transition_names()})
]
Mode = Annotated[tuple[str, ...], read_by(read_mode, mode_name), lazy_schema(_mode_schema)]
Unlock = Annotated[
    str, read_by(_read_unlock), lazy_schema(lambda: {"anyOf": [{"enum": list(SCENES)}, *_mode_schema()["anyOf"]]})
]
