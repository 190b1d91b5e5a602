"""Editing a story: its list of shots, and which changes are for the selected one."""

from dataclasses import replace
from typing import Any

from iorender.config.settings import WORD_SLOTS, Settings, merged, nested
from iorender.config.shots import FILE_KEYS, MAX_SHOTS, shot_settings
from iorender.core.errors import InputError
from iorender.preview.document import Edits, flattened
from iorender.preview.session import Session
from iorender.preview.shot_text import HEADER, ShotTable

# These make the brand's look, so they are set for the whole story unless the selected shot has its own.
SHARED_KEYS = ("logo", "logo_on_dark", "logo_color", "outline", "pieces", "style", "colors", "font", "seed", "loop")
# When a single page becomes a story, these go into its first shot.
FIRST_SHOT_KEYS = (
    *(*WORD_SLOTS, "emphasis", "text", "photo", "screenshot", "partner", "old_logo"),
    *("scene", "mode", "intro", "outro", "hold", "duration", "taps"),
)
PLACING_KEYS = (".offset", ".resize", ".box")
NEW_SHOT = {"headline": "Your words here"}


def settings_shown(session: Session, settings: Settings | None = None) -> Settings:
    """Return the settings as the controls have them: those of the selected shot, over the story's."""
    settings = session.settings() if settings is None else settings
    if (index := session.shot_index) is None or index >= len(shots := settings.get("shots") or ()):
        return settings
    return {key: settings[key] for key in settings.keys() & FILE_KEYS} | shot_settings(settings, shots[index])


def change(session: Session, edits: Edits, gesture: str = "") -> None:
    """Make edits that come from the controls."""
    session.edit(routed(session, edits), gesture=gesture)


def routed(session: Session, edits: Edits) -> Edits:
    """Return the edits with those for the selected shot made in the list of shots."""
    shots, index = session.shots_as_written(), session.shot_index
    if index is None or index >= len(shots):
        return edits
    shot, top = shots[index], session.settings()
    own = {key: value for key, value in edits.items() if _belongs_to(shot, key)}
    for key, value in own.items():
        # Words that are taken away must not give way to the story's.
        value = "" if value is None and key in WORD_SLOTS and top.get(key) else value
        shot = ShotTable(_without_empty_tables(merged(shot, nested(key, value))), shot.source)
    shots = [*shots[:index], shot, *shots[index + 1 :]]
    return {key: value for key, value in edits.items() if key not in own} | ({"shots": shots} if own else {})


def add_shot(session: Session, is_copy: bool) -> None:
    """Add one after the selected shot, and select it."""
    shots, edits = session.shots_as_written(), Edits()
    if len(shots) >= MAX_SHOTS:
        raise InputError(f"a story has at most {MAX_SHOTS} shots")
    if not shots:
        first = _first_shot(session)
        shots, edits = [first], dict.fromkeys(flattened(first))
    index = len(shots) - 1 if session.shot_index is None else min(session.shot_index, len(shots) - 1)
    shots.insert(index + 1, shots[index] if is_copy else ShotTable(NEW_SHOT))
    _replace_shots(session, shots, index + 1, edits)


def remove_shot(session: Session, index: int) -> None:
    shots = session.shots_as_written()
    if len(shots) < 2:
        raise InputError("a story needs one shot at least")
    del shots[index : index + 1]
    _replace_shots(session, shots, min(index, len(shots) - 1))


def move_shot(session: Session, index: int, steps: int) -> None:
    shots = session.shots_as_written()
    if index < len(shots) and 0 <= (to := index + steps) < len(shots):
        shots.insert(to, shots.pop(index))
        _replace_shots(session, shots, to)


def select_changed_shot(session: Session, before: list[ShotTable]) -> None:
    """After an undo or a redo, select the first shot that it changed."""
    shots = session.shots_as_written()
    if shots != before:
        changed = (index for index, shot in enumerate(shots) if index >= len(before) or shot != before[index])
        # A shot that has gone was added after the one that was selected.
        first = next(changed, len(shots)) - (len(shots) < len(before))
        session.view = replace(session.view, shot=max(0, first))


def _replace_shots(session: Session, shots: list[ShotTable], selected: int, edits: Edits | None = None) -> None:
    session.view = replace(session.view, shot=selected)
    session.edit({**(edits or {}), "shots": shots})


def _belongs_to(shot: ShotTable, key: str) -> bool:
    return key.partition(".")[0] not in FILE_KEYS and (key not in SHARED_KEYS or key in shot)


def _first_shot(session: Session) -> ShotTable:
    keys = Settings()
    for key, value in (flattened(session.document.written) | session.edits).items():
        if value is not None and (key in FIRST_SHOT_KEYS or key.endswith(PLACING_KEYS)):
            keys = merged(keys, nested(key, value))
    if not session.job.options.still_words:
        keys["scene"] = session.job.options.scene
    return ShotTable(keys, HEADER + session.document.lines_of([key for key in keys if key in FIRST_SHOT_KEYS]))


def _without_empty_tables(table: dict[str, Any]) -> dict[str, Any]:
    kept = {key: _without_empty_tables(value) if isinstance(value, dict) else value for key, value in table.items()}
    return {key: value for key, value in kept.items() if value != {}}
