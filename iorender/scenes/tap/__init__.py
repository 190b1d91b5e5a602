"""The tap scene's motion, shared by the I/O logo and the user's artwork."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count
from random import Random
from typing import Any

import numpy as np

from iorender.config.values import part_number
from iorender.core.clock import ease
from iorender.core.colour import Colour
from iorender.core.cues import Cue
from iorender.core.errors import InputError, Problem, counted
from iorender.core.frame import Floats
from iorender.core.geometry import Box, Size
from iorender.core.nodes import Node
from iorender.physics import springs
from iorender.physics.springs import TICK_RATE, Ring
from iorender.scenes.calm import calm_for
from iorender.scenes.protocols import Event, Pointer, Switch, event
from iorender.scenes.scene import Scene, Stage, State
from iorender.scenes.tap.codes import read_codes
from iorender.scenes.tap.options import Tap, TapOptions
from iorender.scenes.tap.readout import readout_at, readout_layer
from iorender.scenes.tap.script import TimedTap, plan_script

LONGEST_DAMPING = 0.9
SHORTEST_DAMPING = 0.25
# A spring is never calmed to less than this share of its stiffness.
SLOWEST = 0.3
CALM_DAMPING = 1.3
# Scene units of arrow for each unit of pull.
ARROW_SCALE = 14
PENTATONIC = (0, 2, 4, 7, 9, 12)


class TapScene(Scene):
    """A figure whose parts hang on springs.

    A state has two rows of spring lengths: after the tick, and before it.
    Subclasses set `scale` and `offset`, which take scene units to pixels, and `bounds`.
    """

    Options = TapOptions
    reads = frozenset({"taps"})
    shortens = False
    calms = True
    pointer = Pointer("tap.taps", "tap", "Click the artwork, or press I, O or a part's number. Drag a tap to move it.")

    scale: float
    offset: Floats
    bounds: Box

    def __init__(self, stage: Stage, options: TapOptions, outlines: list[Floats], usual: Sequence[Tap]) -> None:
        self.stage, self.options, self.outlines = stage, options, outlines
        self.ring = springs.ring_at_rest(outlines, options.acceleration, options.bounce, Random(stage.seed))
        self.script = plan_script(stage, options, usual, self.part_at)
        self.seconds, self.notices = self.script.seconds, self.script.notices
        self.scripted = stage.taps is not None or options.taps is not None
        self.taps = [self._aimed(tap, index) for index, tap in enumerate(self.script.taps)]

    @classmethod
    def create(cls, stage: Stage, options: TapOptions) -> Scene:
        if stage.artwork is not None:
            from iorender.scenes.tap.jelly import Jelly

            return Jelly(stage, options, stage.artwork)
        from iorender.scenes.tap.io_logo import IoLogo

        return IoLogo(stage, options)

    @classmethod
    def validate(cls, stage: Stage, options: TapOptions) -> list[Problem]:
        """Return a problem if a tap is on a part that the artwork does not have."""
        key = "tap.taps" if stage.taps is None else "taps"
        names = [tap.part or "" for tap in options.taps or ()] if stage.taps is None else stage.taps
        highest = max((int(name) for name in names if name.isdecimal()), default=0)
        if highest <= 1:
            return []
        parts = len(stage.artwork.arrange(stage.size.width / stage.size.height).parts) if stage.artwork else 2
        advice = "count from 1 at the left" + ", with commas between" * (key == "taps" and highest > 9)
        found = f"there is no part {highest}, as the artwork has {counted(parts, 'part')}; {advice}"
        return [Problem(key, found)] if highest > parts else []

    @abstractmethod
    def push(self, ring: Ring, part: int, at: tuple[float, float]) -> Ring:
        """The springs just after a tap on a part, counted from 0."""

    def part_at(self, at: tuple[float, float]) -> str:
        """The name of the part under or nearest to a point in scene units."""
        low = np.array([outline.min(axis=0) for outline in self.outlines])
        high = np.array([outline.max(axis=0) for outline in self.outlines])
        outside = np.hypot(*(np.clip(at, low, high) - at).T)
        from_middle = np.hypot(*((low + high) / 2 - at).T)
        return str(np.lexsort((from_middle, outside))[0] + 1)

    def simulate(self) -> Iterator[State]:
        """Return the springs' states. Calmed, they swing fewer times, and then slower and less far."""
        small = self.stage.artwork and not self.scripted and max(self.stage.canvas.size) <= 256
        if (motion := self.stage.motion * (self.stage.hints.swing if small else 1)) == 1:
            return self.full_motion()
        damping = 1 + CALM_DAMPING * calm_for(self.stage.motion).poise
        slack = replace(
            self.ring, acceleration=self.ring.acceleration / max(motion, SLOWEST), bounce=self.ring.bounce**damping
        )
        return (slack.rest + (state - slack.rest) * motion**0.5 for state in self._swings(slack))

    def full_motion(self) -> Iterator[State]:
        """Return the states without any calming, which the layout leaves room for."""
        return self._swings(self.ring)

    def _swings(self, ring: Ring) -> Iterator[State]:
        due = defaultdict(list)
        for tap in self.taps:
            due[tap.tick].append(tap)
        yield np.array([ring.rest, ring.rest])
        for tick in count():
            before = ring.length
            for tap in due.get(tick, ()):
                ring = self.push(ring, self.part_of(tap), tap.at or (0, 0))
            ring = springs.step(ring)
            state = np.array([ring.length, before])
            swing = self._swing_left((tick + 1) / TICK_RATE)
            yield state if swing == 1 else ring.rest + (state - ring.rest) * swing

    def record(self, state: State) -> dict[str, object]:
        return {"points": self.ring.points(state[0]).tolist()}

    def forces(self, state: State) -> tuple[Floats, Floats]:
        arrows = self.ring.direction * self.ring.pull(state[0])[:, None] * ARROW_SCALE
        return self.ring.points(state[0]) * self.scale + self.offset, arrows * self.scale

    def cues(self) -> list[Cue]:
        """Two parts say I and O; more of them climb a scale from left to right."""
        last = len(self.outlines) - 1
        cues = []
        for tap in self.taps:
            part = self.part_of(tap)
            across = part / last if last else 0.5
            note = PENTATONIC[round(across * (len(PENTATONIC) - 1))] if last > 1 else 0
            cues.append(Cue(float(tap.time), "O" if part % 2 else "I", semitones=note, pan=(across - 0.5) * 0.6))
        return cues + [Cue(float(entry.taps[-1].time), "unlock") for entry in self.script.entries]

    def switches(self) -> list[Switch]:
        script = self.script
        # The opening frame stays the opening picture, even when a code is entered on tick 0.
        unlocks = [Switch(max(entry.taps[-1].time, Fraction(1, 1000)), entry.unlocks) for entry in script.entries]
        unlocks = [switch for switch in unlocks if switch.time < (script.rest_by or script.seconds)]
        return unlocks + ([Switch(script.rest_by, None)] if unlocks and script.rest_by else [])

    def readout(self, time: Fraction, canvas: Size, background: Colour) -> Node | None:
        entered = readout_at(self.script.entries, time) if self.options.readout else ()
        return readout_layer(entered, canvas, self.bounds, background) if entered else None

    def implied_events(self, settings: Mapping[str, Any]) -> tuple[list[Event], bool] | None:
        listed = isinstance(table := settings.get("tap"), Mapping) and table.get("taps") is not None
        if listed and settings.get("taps") is None:
            return None
        return [event(float(tap.time), tap.at, part=tap.name) for tap in self.script.taps], "taps" not in settings

    def event_at(self, time: float, pixel: tuple[float, float] | None, key: str | None) -> Event:
        if pixel is None:
            if key and key.isdecimal() and int(key) > len(self.outlines):
                raise InputError(f"there is no part {key} to tap")
            return event(time, None, part=key or "I")
        x, y = ((pixel - self.offset) / self.scale).tolist()
        # On the user's artwork a click is only a place, so that it still lands when the artwork changes.
        return event(time, (x, y), **({} if self.stage.artwork else {"part": self.part_at((x, y))}))

    def describe_events(self, events: Sequence[Event], examples: bool) -> list[dict[str, Any]]:
        taps = [Tap(**given) for given in events]
        shown: list[dict[str, Any]] = [{"label": tap.part or self.part_at(tap.at or (0, 0))} for tap in taps]
        in_turn = [shown[index] for index in sorted(range(len(taps)), key=lambda index: taps[index].time)]
        labels = [entry["label"] for entry in in_turn]
        readings = read_codes(list(map(part_number, labels)), {} if examples else self.stage.codes)
        for after, (entry, (buffer, state, unlocks)) in enumerate(zip(in_turn, readings, strict=True), 1):
            entry.update(code="" if state == "fail" else " ".join(labels[after - len(buffer) : after]), unlocks=unlocks)
        return shown

    def edits_for(self, events: Sequence[Event]) -> dict[str, Any]:
        return {"taps": None, "tap.taps": events}

    def part_of(self, tap: TimedTap) -> int:
        """Return the index, from 0, of the part that a tap is on."""
        # O still has something to tap when the artwork is all one part.
        return min(part_number(tap.name), len(self.outlines)) - 1

    def _aimed(self, tap: TimedTap, index: int) -> TimedTap:
        """Without a position, tap a seeded spot between the part's middle and one of its points."""
        if tap.at is not None:
            return tap
        random = Random(f"{self.stage.seed}/{index}")
        outline = self.outlines[self.part_of(tap)]
        middle = outline.mean(axis=0)
        x, y = middle + (outline[int(random.random() * len(outline))] - middle) * (0.35 + 0.25 * random.random())
        return tap._replace(at=(float(x), float(y)))

    def _swing_left(self, time: float) -> float:
        if self.script.rest_by is None:
            return 1
        end = float(self.script.rest_by)
        since_last = end - (self.taps[-1].tick / TICK_RATE if self.taps else 0)
        damping = min(LONGEST_DAMPING, max(since_last, min(SHORTEST_DAMPING, end / 2)))
        return 1 - ease((time - (end - damping)) / damping)
