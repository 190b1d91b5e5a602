"""The timeline's marks, which are taps or released balls, and the edits that playing with them makes."""

from typing import Any

from iorender.errors import InputError
from iorender.film import Film
from iorender.options.values import part_number
from iorender.preview.document import Edits
from iorender.scenes.metaball import MetaballScene
from iorender.scenes.script import read_codes
from iorender.scenes.tap import TapScene

Mark = dict[str, Any]


def marks_of(film: Film) -> list[Mark]:
    """As they would stand in a preset."""
    if isinstance(film.scene, TapScene):
        return [_mark(float(touch.time), touch.at, part=touch.name) for touch in film.scene.touches]
    if isinstance(film.scene, MetaballScene):
        return [release.model_dump(mode="json", exclude_unset=True) for release in film.options.metaball.release]
    return []


def are_examples(film: Film) -> bool:
    """Whether the taps are only the scene's own, which the user's first one replaces."""
    return isinstance(film.scene, TapScene) and film.options.taps is None and film.options.tap.taps is None


def described(film: Film) -> list[dict[str, object]]:
    """For the page: each mark's time and label, and how far a code has come with it."""
    marks = marks_of(film)
    if not isinstance(film.scene, TapScene):
        return [{"time": mark.get("time", 0), "label": "ball", "code": ""} for mark in marks]
    readings = read_codes(
        [part_number(mark["part"]) for mark in marks], {} if are_examples(film) else film.options.codes
    )
    return [
        {
            "time": mark["time"],
            "label": mark["part"],
            "code": "" if state == "fail" else " ".join(tap["part"] for tap in marks[after - len(buffer) : after]),
            "unlocks": unlocks,
        }
        for after, (mark, (buffer, state, unlocks)) in enumerate(zip(marks, readings, strict=True), 1)
    ]


def with_touch(film: Film, time: float, pixel: tuple[float, float] | None, part: str | None) -> Edits:
    """A tap or a new ball at a pixel, or a tap on a part."""
    scene = film.scene
    if isinstance(scene, TapScene):
        at = scene.locate(*pixel) if pixel else None
        if part and part.isdecimal() and int(part) > len(scene.outlines):
            raise InputError(f"there is no part {part} to tap")
        mark = _mark(time, at, part=scene.part_at(at) if at else part or "I")
        return with_marks(film, [*([] if are_examples(film) else marks_of(film)), mark])
    if isinstance(scene, MetaballScene) and pixel:
        return with_marks(film, [*marks_of(film), _mark(time, scene.locate(*pixel))])
    return {}


def with_marks(film: Film, marks: list[Mark]) -> Edits:
    if isinstance(film.scene, MetaballScene):
        return {"metaball.release": marks, "metaball.balls": film.scene.seeded + len(marks)}
    return {"taps": None, "tap.taps": sorted(marks, key=lambda mark: mark["time"])}


def _mark(time: float, at: tuple[float, float] | None, **more: str) -> Mark:
    return {"time": round(time, 3), **more, **({"at": [round(at[0], 1), round(at[1], 1)]} if at else {})}
