"""The built-in presets for occasions, as edits to the preset that is open."""

from functools import cache

from iorender.config.preset import load_preset
from iorender.preview.document import Edits, flattened, value_at
from iorender.preview.session import Session
from iorender.preview.shots import settings_shown

OCCASIONS = ("birthday", "new-year", "winter", "halloween", "thank-you", "milestone")
# An occasion only suggests these, where the user has given none.
SUGGESTED = ("caption", "font")


def occasion_of(session: Session) -> str | None:
    """Return the occasion whose scene and scenery are in use."""
    settings = settings_shown(session)

    def is_in_use(name: str) -> bool:
        return all(value_at(settings, key) == value for key, value in _keys_of(name).items() if key not in SUGGESTED)

    return next(filter(is_in_use, OCCASIONS), None)


def occasion_edits(session: Session, name: str | None) -> Edits:
    """Return the edits that take away the occasion in use, and bring in this one."""
    settings, old = settings_shown(session), occasion_of(session)
    written = session.document.written if session.shot_index is None else {}
    edits = {
        key: None if (saved := value_at(written, key)) == value else saved
        for key, value in (_keys_of(old) if old else {}).items()
        if value_at(settings, key) == value
    }
    for key, value in _keys_of(name).items() if name else ():
        given = edits.get(key, value_at(settings, key))
        is_users = given and all(given != _keys_of(other).get(key) for other in OCCASIONS)
        if key not in SUGGESTED or not (is_users or (key == "font" and settings.keys() & {"brand", "shots"})):
            edits[key] = value
    return edits


@cache
def _keys_of(name: str) -> Edits:
    return {key: value for key, value in flattened(load_preset(name).settings).items() if key != "format"}
