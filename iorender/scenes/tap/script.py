"""When each tap falls, what the taps unlock, and so how long the tap scene runs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from iorender.config.values import MAX_SECONDS, MAX_TAPS, part_number
from iorender.core.clock import exact, nearest, tenths
from iorender.core.errors import counted
from iorender.core.registry import SCENES
from iorender.physics.springs import TICK_RATE, seconds_to_fade
from iorender.scenes.scene import Stage
from iorender.scenes.tap.codes import read_codes
from iorender.scenes.tap.options import Tap, TapOptions

FIRST_TAP = 0.2
TAP_GAP = 0.3
# In a long scene, the figure's own taps come round again at least this far apart.
SHORTEST_ROUND = Fraction(27, 10)
# A loop damps the last of the swing away; without one it has to die down unaided.
LEFT_TO_DAMP = 0.06
LEFT_UNSEEN = 0.005
LONGEST_TAIL = 10
# How long what a code unlocks is shown, and how long the opening picture is back before a loop ends.
MODE_SHOW = 2.5
SCENE_SHOW = 4
BACK_HOME = Fraction(1, 2)
STILL_AT_END = Fraction(1, 10)
# When the length is given, taps keep to its first part and leave the rest for settling.
BUSY_SHARE = 0.55
BUSY_SHARE_BEFORE_UNLOCK = 0.45


class TimedTap(NamedTuple):
    """A tap with its tick and its part worked out."""

    tick: int
    name: str
    at: tuple[float, float] | None

    @property
    def time(self) -> Fraction:
        return Fraction(self.tick, TICK_RATE)


class EnteredCode(NamedTuple):
    taps: Sequence[TimedTap]
    unlocks: str


@dataclass(frozen=True)
class Script:
    taps: list[TimedTap]
    entries: list[EnteredCode]
    seconds: Fraction
    rest_by: Fraction | None
    """When a loop is back at its opening picture; None without a loop."""
    notices: list[str]


def plan_script(
    stage: Stage,
    options: TapOptions,
    usual: Sequence[Tap],
    part_at: Callable[[tuple[float, float]], str],
) -> Script:
    """Return the scene's taps, codes and length. `usual` are the taps for when the user gives none."""
    seconds = stage.seconds
    entries: list[EnteredCode] = []
    notices: list[str] = []

    def timed(given: Sequence[Tap], squeeze: float = 1) -> list[TimedTap]:
        taps = [
            TimedTap(
                nearest(exact(tap.time) * exact(squeeze) * TICK_RATE),
                tap.part or part_at(tap.at or (0, 0)),
                tap.at,
            )
            for tap in given
        ]
        return sorted(taps, key=lambda tap: tap.tick)

    if stage.taps is not None:
        taps = _spaced(stage.taps, seconds, stage.codes)
    elif options.taps is not None:
        taps = timed(options.taps)
    else:
        rounds = max(1, min(int((seconds or 0) / SHORTEST_ROUND), MAX_TAPS // len(usual)))
        each = seconds and seconds / rounds
        first = timed(usual, _squeeze(max(tap.time for tap in usual), each, BUSY_SHARE))
        starts = (nearest(turn * (each or 0) * TICK_RATE) for turn in range(rounds))
        taps = [tap._replace(tick=start + tap.tick) for start in starts for tap in first]

    if stage.taps is not None or options.taps is not None:
        end = seconds or Fraction(MAX_SECONDS)
        # A loop is at rest a moment before it ends, and would damp a tap there away unseen.
        last_chance = end - min(2 * STILL_AT_END, end / 6) * stage.loop
        if late := [tap for tap in taps if tap.time >= last_chance]:
            where = "past the end" if late[0].time >= end else "too near or past the loop's end"
            notices.append(f"dropped {counted(len(late), 'tap')} {where} at {float(end):g} s")
            taps = taps[: -len(late)]
        entries = _entries(taps, stage.codes)
        last_unlock = end - min(BACK_HOME + 2 * STILL_AT_END, end / 4)
        if stage.loop and (unseen := [entry for entry in entries if entry.taps[-1].time > last_unlock]):
            notices.append(
                f"the code for {unseen[0].unlocks} ends too near the loop's end to show; give a longer duration"
            )
            entries = entries[: -len(unseen)]
    if stage.taps is not None and entries and entries[-1].taps[-1] is taps[-1]:
        taps += _taps_after_unlock(entries[-1], usual, seconds)

    length = seconds or _natural_length(stage, options, taps, entries)
    back_home = min(BACK_HOME, length / 8) if entries else min(STILL_AT_END, length / 8)
    return Script(taps, entries, length, length - back_home if stage.loop else None, notices)


def _squeeze(last: float, seconds: Fraction | None, share: float) -> float:
    return 1 if seconds is None or last <= 0 else min(1, float(seconds) * share / last)


def _spaced(names: Sequence[str], seconds: Fraction | None, codes: Mapping[str, str]) -> list[TimedTap]:
    last = FIRST_TAP + TAP_GAP * (len(names) - 1)
    room = seconds or Fraction(MAX_SECONDS)
    if any(reading.unlocks for reading in read_codes([part_number(name) for name in names], codes)):
        share = max(BUSY_SHARE_BEFORE_UNLOCK, 1 - 1.5 / room)
    else:
        share = max(BUSY_SHARE, 1 - 0.6 / room)
    end = last * _squeeze(last, room, share)
    first = min(FIRST_TAP, end / len(names)) if 0 < end < 2 * FIRST_TAP else FIRST_TAP
    gap = (end - first) / max(1, len(names) - 1)
    return [TimedTap(nearest((first + gap * index) * TICK_RATE), name, None) for index, name in enumerate(names)]


def _entries(taps: Sequence[TimedTap], codes: Mapping[str, str]) -> list[EnteredCode]:
    readings = read_codes([part_number(tap.name) for tap in taps], codes)
    return [
        EnteredCode(taps[after - len(reading.buffer) : after], reading.unlocks)
        for after, reading in enumerate(readings, 1)
        if reading.unlocks
    ]


def _taps_after_unlock(entry: EnteredCode, usual: Sequence[Tap], seconds: Fraction | None) -> list[TimedTap]:
    """The figure's own taps once more, so that an unlocked mode has something to show."""
    if entry.unlocks in SCENES:
        return []
    start = entry.taps[-1].time + Fraction(1, 5)
    room = None if seconds is None else seconds - start - BACK_HOME
    if room is not None and room < 1:
        return []
    squeeze = _squeeze(max(tap.time for tap in usual), room, BUSY_SHARE)
    return [TimedTap(nearest((start + tap.time * squeeze) * TICK_RATE), tap.part or "1", tap.at) for tap in usual]


def _natural_length(
    stage: Stage, options: TapOptions, taps: Sequence[TimedTap], entries: Sequence[EnteredCode]
) -> Fraction:
    tail = seconds_to_fade(min(options.bounce), LEFT_TO_DAMP if stage.loop else LEFT_UNSEEN)
    end = (taps[-1].time if taps else 0) + min(LONGEST_TAIL, max(0.5, tail))
    if entries:
        show = SCENE_SHOW if entries[-1].unlocks in SCENES else MODE_SHOW
        end = max(end, entries[-1].taps[-1].time + show + BACK_HOME)
    return min(Fraction(MAX_SECONDS), tenths(end))
