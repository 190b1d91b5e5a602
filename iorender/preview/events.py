"""The timeline's events, which are taps or released balls, and the edits that playing with them makes.

Events are read from the settings as they stand, as the scene may be an older one, or have dropped late taps.
The page speaks in the clip's seconds and the canvas's pixels, and a scene in its own.
"""

from typing import Any

from pydantic import ValidationError

from iorender.config.options import code_parts, parse_options
from iorender.config.settings import nested
from iorender.core.errors import counted
from iorender.preview.document import value_at
from iorender.preview.session import Session
from iorender.scenes.protocols import Event, Playable, Switching


class Events:
    def __init__(self, session: Session) -> None:
        self.session, self.run = session, session.compositor.timeline.main
        scene = self.run.scene
        # A story sets the length of each shot, which taps would change.
        self.scene = scene if isinstance(scene, Playable) and not session.job.options.shots else None
        self.listed: list[Event] = []
        self.are_examples = False
        """Whether they are only the scene's own, which the user's first one replaces."""
        if self.scene is None:
            return
        settings, key = session.settings(), self.scene.pointer.key
        self.listed, self.are_examples = self.scene.implied_events(settings) or (value_at(settings, key) or [], False)
        try:
            parse_options(nested(key, self.listed))
        except ValidationError:
            self.listed = []

    def described(self) -> list[dict[str, Any]]:
        """Return each event for the page: its time, label and code so far, and whether it unlocks anything."""
        scene = self.run.scene
        shown = self.scene.describe_events(self.listed, self.are_examples) if self.scene else []
        switches = scene.switches() if isinstance(scene, Switching) else []
        return [
            {
                "time": float(self.run.start) + _time(event),
                "code": "",
                **labels,
                "unlocked": any(
                    to and to == labels.get("unlocks") and abs(time - _time(event)) <= 1 / scene.tick_rate
                    for time, to in switches
                ),
            }
            for event, labels in zip(self.listed, shown, strict=True)
        ]

    def add(self, time: float, pixel: tuple[float, float] | None, key: str | None) -> str | None:
        """Add the event for a click or a key. Returns anything to tell the user."""
        left, top = self.run.corner
        own_pixel = pixel and (pixel[0] - left, pixel[1] - top)
        # A tap lengthens its scene, but a ball placed after the end has to wait for the next round.
        is_ball = self.scene is not None and self.scene.pointer.gesture == "drag"
        is_late = is_ball and time >= self.run.end - 1 / self.run.scene.tick_rate
        time = 0 if is_late else time
        if not (event := self.scene and self.scene.event_at(self._own_time(time), own_pixel, key)):
            return None
        events = [*([] if self.are_examples else self.listed), event]
        self.replace(kept := self._without_stray_taps(events))
        if is_late:
            return "The scene had ended, so the ball is released at its start."
        removed = len(events) - len(kept)
        return f"Took out {counted(removed, 'earlier tap')} in the code's way. Undo goes back." if removed else None

    def move(self, index: int, time: float) -> None:
        moved = {"time": round(self._own_time(time), 3)}
        self.replace([event | moved if place == index else event for place, event in enumerate(self.listed)])

    def remove(self, index: int) -> None:
        self.replace([event for place, event in enumerate(self.listed) if place != index])

    def replace(self, events: list[Event]) -> None:
        self.session.edit(self.scene.edits_for(events) if self.scene else {})

    def _own_time(self, time: float) -> float:
        return max(0, time - float(self.run.start))

    def _without_stray_taps(self, events: list[Event]) -> list[Event]:
        """If the latest taps spell a code, the events less the fewest earlier ones that would spoil it.

        Codes are matched without a sliding window, so one stray tap swallows the start of the next code.
        """
        for length in sorted({len(code_parts(code)) for code in self.run.stage.codes}):
            earlier, code = events[:-length], events[-length:]
            if not earlier or self._unlocks(events) or code != sorted(code, key=_time) or not self._unlocks(code):
                continue
            before = sorted((event for event in earlier if _time(event) <= _time(code[0])), key=_time)
            after = [event for event in earlier if _time(event) > _time(code[-1])]
            while not self._unlocks([*before, *code]):
                before.pop()
            return [*before, *after, *code]
        return events

    def _unlocks(self, events: list[Event]) -> bool:
        """Whether the last one completes a code."""
        return bool(self.scene and self.scene.describe_events(events, False)[-1].get("unlocks"))


def _time(event: Event) -> float:
    return float(event.get("time", 0))
