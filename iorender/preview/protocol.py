"""What the page may ask."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from iorender.config.file_keys import names_file
from iorender.config.values import Moment, Part, Point, Table
from iorender.preview.controls import require_settable
from iorender.preview.events import Events
from iorender.preview.occasions import OCCASIONS, occasion_edits
from iorender.preview.recovery import restore
from iorender.preview.session import Session
from iorender.preview.shots import add_shot, change, move_shot, remove_shot, select_changed_shot
from iorender.preview.sizes import choose_size, choose_targets
from iorender.preview.uploads import add_family, detach

Scalar = bool | int | float | str
Count = Annotated[int, Field(ge=0)]


class Message(Table):
    do: Literal[
        "frame", "look",
        "set", "place", "family", "detach",
        "touch", "move", "remove", "clear",
        "add_shot", "copy_shot", "remove_shot", "move_shot",
        "undo", "redo", "revert", "save", "restore", "dismiss",
    ]  # fmt: skip
    time: Moment = 0
    key: str = ""
    value: Scalar | list[Scalar] | None = None
    gesture: str = ""
    """Changes in a row that share one are undone together."""
    pixel: Point | None = None
    part: Part | None = None
    index: Count = 0
    """The index of a file, a tap or a shot. A shot to move is by default the selected one."""
    steps: int = 0
    # For "place", whose key is a slot. With neither, the slot goes back to where the style has it.
    offset: Point | None = None
    resize: Point | None = None
    # For "look", those that are given change the view.
    format: str | None = None
    target: str | None = None
    at: Moment | None = None
    seed_page: Count = 0
    shot: Count | None = None

    def supersedes(self, earlier: "Message") -> bool:
        """Whether it is a later step of the same drag or spell of typing."""
        return bool(self.gesture) and (self.do, self.key, self.gesture) == (earlier.do, earlier.key, earlier.gesture)


def act(session: Session, message: Message) -> str | None:
    """Carry out a message on the session. Returns anything to tell the user."""
    match message.do:
        case "set":
            return _set(session, message)
        case "place":
            _place(session, message)
        case "family":
            add_family(session, message.key, str(message.value))
        case "detach":
            detach(session, message.key, message.index)
        case "touch":
            return Events(session).add(message.time, message.pixel, message.part)
        case "move":
            Events(session).move(message.index, message.time)
        case "remove":
            Events(session).remove(message.index)
        case "clear":
            Events(session).replace([])
        case "add_shot" | "copy_shot":
            add_shot(session, is_copy=message.do == "copy_shot")
        case "remove_shot":
            remove_shot(session, message.index)
        case "move_shot":
            is_given = "index" in message.model_fields_set
            move_shot(session, message.index if is_given else session.shot_index or 0, message.steps)
        case "undo" | "redo":
            shots = session.shots_as_written()
            step = session.history.undo if message.do == "undo" else session.history.redo
            step()
            select_changed_shot(session, shots)
            session.refresh()
        case "revert":
            session.edit({}, withdrawn=session.edits)
        case "save":
            return f"Saved {session.save()}"
        case "restore":
            return restore(session)
        case "dismiss":
            session.recovery = None
        case "look":
            given = message.model_dump(include={"format", "target", "at", "seed_page", "shot"}, exclude_unset=True)
            session.look(replace(session.view, **given))
    return None


def _set(session: Session, message: Message) -> str | None:
    key, value = message.key, message.value
    if key == "occasion" and value in (None, *OCCASIONS):
        change(session, occasion_edits(session, str(value) if value else None))
        return None
    if key == "style" and names_file(key, value) and value == session.document.preset.settings.get("style"):
        # The preset's own style may be a file, which the page could not name.
        session.edit({}, withdrawn=["style"])
        return None
    require_settable(key, value)
    if key == "for":
        return choose_targets(session, value)
    if key == "size":
        return choose_size(session, None if value is None else str(value))
    if key == "seed":
        session.view = replace(session.view, seed_page=0)
    change(session, {key: value}, message.gesture)
    return None


def _place(session: Session, message: Message) -> None:
    table = f"layout.{message.key}"
    require_settable(f"{table}.offset", None)
    pairs = {"offset": (message.offset, (0, 0)), "resize": (message.resize, (100, 100))}
    edits = {f"{table}.{key}": list(pair) if pair and pair != usual else None for key, (pair, usual) in pairs.items()}
    change(session, edits if message.offset else edits | {f"{table}.box": None}, message.gesture)
