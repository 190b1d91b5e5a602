"""The keys that the page has controls for, in groups, and the value that each control shows."""

from itertools import chain
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from iorender.config.choices import table_owner
from iorender.config.file_keys import names_file
from iorender.config.options import Options
from iorender.config.problems import fields_of, table_in
from iorender.config.shots import shot_key
from iorender.config.slots import SLOTS, LayoutOptions
from iorender.core.errors import InputError, Problem
from iorender.core.registry import SCENES, Entry
from iorender.preview.document import value_at
from iorender.preview.overrides import FONT_KEYS, PATH_KEYS, UPLOAD_KEYS, attached
from iorender.preview.session import Session
from iorender.preview.shots import settings_shown
from iorender.preview.view import targets_of

# The first group is always open, and the rest are folded.
GROUPS = {
    "Main": ["logo", "headline", "caption", "button", "colors", "background", "size", "duration"],
    "Deliver to": ["for", "icon", "link", "max_size"],
    "More words": ["emphasis", "number", "text", "font"],
    "More pictures": ["screenshot", "photo", "partner", "logo_on_dark", "old_logo"],
    "Music and sound": ["music", "music_start", "bpm", "sound"],
    "Logo options": ["pieces", "logo_color", "outline"],
    "Page": ["style", "theme", "particles", "particle_count"],
    "Motion": ["scene", "mode", "intro", "outro", "reveal", "transition", "hold", "seed", "loop"],
}
# In a story, these lead instead.
SHOT_KEYS = ["headline", "caption", "button", "number", "screenshot", "duration", "transition"]
STORY_KEYS = ["logo", "colors", "size", "music"]
# The timeline gives the taps and a still's moment. The rest name files, or are tables of the user's own keys.
NO_CONTROL = {"format", "output", "poster", "at", "taps", "codes", "targets", "layout", "brand", "shots"}
OTHERS = [key for key in fields_of(Options) if key not in {*NO_CONTROL, *chain(*GROUPS.values()), "sprite"}]
LARGEST_EXACT = 2**53


def groups_of(session: Session) -> dict[str, list[str]]:
    """Return the controls' keys by group. A table that is not in use shows only while it has a mistake in it."""
    job, settings, wrong = session.page_job, settings_shown(session), [where for where, _ in problems_of(session)]
    owners = [job.scene] if "scene" in settings or not session.story else []
    owners += [*job.passes, *(SCENES[name] for name in (job.options.intro, job.options.outro) if name)]
    owners += filter(None, (table_owner(key.partition(".")[0]) for key in wrong if "." in key))
    groups = _usual_groups(session) | {
        f"{owner.name.capitalize()} settings": _own_keys(owner) for owner in owners if owner.usable
    }
    groups["Layout"] = [*_keys_of("layout", LayoutOptions), *_slot_keys("artwork")]
    for slot in SLOTS[1:]:
        if (
            slot in settings
            or (slot == "photo" and "screenshot" in settings)
            or set(wrong).intersection(_slot_keys(slot))
        ):
            groups[f"{slot.capitalize()} style"] = _slot_keys(slot)
    unused_sprite = "sprite" in settings and "sprite" not in chain(*groups.values())
    groups["File"] = OTHERS + ["sprite"] * unused_sprite
    return {title: keys for title, keys in groups.items() if keys}


def _usual_groups(session: Session) -> dict[str, list[str]]:
    if not session.job.options.shots:
        return GROUPS
    if session.shot_index is None:
        leading = {"Whole story": [*STORY_KEYS, "background", "duration"]}
    else:
        leading = {f"Shot {session.shot_index + 1}": SHOT_KEYS, "Whole story": STORY_KEYS}
    rest = {title: [*keys] for title, keys in GROUPS.items() if title != "Main"}
    rest["More words"][:0], rest["Page"][:0] = ["headline", "caption", "button"], ["background"]
    taken = set(chain(*leading.values()))
    return leading | {title: [key for key in keys if key not in taken] for title, keys in rest.items()}


def problems_of(session: Session) -> list[Problem]:
    """Return the mistakes, with those of the selected shot by their controls' keys."""
    own = "" if session.shot_index is None else shot_key(session.shot_index + 1, "")
    return [Problem(where.removeprefix(own), message) for where, message in session.problems]


def require_settable(key: str, value: object) -> None:
    """Refuse a key that has no control, and any file's name, which would let the page read that file."""
    owner = table_owner(key.partition(".")[0])
    layout = chain(_keys_of("layout", LayoutOptions), *map(_slot_keys, SLOTS))
    if key not in (_own_keys(owner) if owner else chain(*GROUPS.values(), OTHERS, PATH_KEYS, layout)):
        raise InputError(f'"{key}" cannot be set from the page; edit the preset')
    # A number would be read as a file's name too.
    is_keyword = isinstance(value, str) and value and key not in FONT_KEYS and not names_file(key, value)
    if key in PATH_KEYS and value is not None and not is_keyword:
        raise InputError(f"a file cannot be named from the page; upload it as the {key}")


def values_of(session: Session, keys: list[str]) -> dict[str, Any]:
    """Return each control's value as it was entered, even if it is wrong. None leaves it to its default."""
    settings, wrong = settings_shown(session), {where for where, _ in problems_of(session)}
    parsed = session.page_job.options.model_dump(mode="json", by_alias=True)
    values = {}
    for key in keys:
        given, read = value_at(settings, key), value_at(parsed, key)
        as_given = (
            given is None or key in wrong or {key, "shots"} & session.edits.keys() or _is_own_spelling(given, read)
        )
        value = None if key in UPLOAD_KEYS and attached(settings, key) else given if as_given else read
        # JavaScript would round a long seed.
        values[key] = str(value) if isinstance(value, int) and abs(value) > LARGEST_EXACT else value
    if session.file.target and ("size" not in session.edits or len(targets_of(settings)) > 1):
        values["size"] = str(session.renderer.size)
    if session.story and values["scene"] is None:
        # A shot has no default scene.
        values["scene"] = ""
    return dict(to_jsonable_python(values, inf_nan_mode="strings"))


def _is_own_spelling(given: object, read: object) -> bool:
    """Whether it is words that reading would respell, as `transparent` becomes #00000000."""
    words, results = (value if isinstance(value, list) else [value] for value in (given, read))
    numeric = any(isinstance(result, bool | float) for result in results)
    return all(isinstance(word, str) for word in words) and not numeric and str(given).lower() != read


def _keys_of(prefix: str, table: type[BaseModel]) -> list[str]:
    """Return a table's dotted keys, without inner tables or lists of events, which the timeline edits."""
    return [f"{prefix}.{key}" for key, field in fields_of(table).items() if not table_in(field.annotation)]


def _slot_keys(slot: str) -> list[str]:
    return _keys_of(f"layout.{slot}", fields_of(LayoutOptions)[slot].annotation)


def _own_keys(owner: Entry) -> list[str]:
    loaded = owner.load()
    sprite = ["sprite"] * ("sprite" in getattr(loaded, "reads", ()))
    return [*_keys_of(owner.name.replace("-", "_"), loaded.Options), *sprite]
