"""The best-looking file that fits a number of bytes, found in few tries."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from iorender.core.errors import IorenderError
from iorender.core.files import describe_bytes
from iorender.core.geometry import Size
from iorender.deliver.planned import PlannedFile
from iorender.formats.format import Knobs

# As shares of the budget: a file that ends the search, and what each try aims at.
GOOD_ENOUGH, AIM = 0.8, 0.92
MOST_TRIES_ONCE_IT_FITS = 6
COLOUR_COUNTS = (192, 128, 96, 64, 48, 32, 24, 16)
SHRINK = 0.93
FINE_SHRINK, FINE_STEPS = 0.97, 24
# The logarithm of the bytes saved for each factor of e in a side, and for each step down the colour counts.
SIZE_SAVING, COLOUR_SAVING = 1.4, 0.11
SMALLEST_SCALE = 0.2
SMALLEST_SIDE = 32
FLAGS = {"quality": "--quality", "fps": "--fps", "palette": "palette", "size": "--size"}


@dataclass(frozen=True)
class Rung:
    """One setting of everything that a budget may give up."""

    quality: int
    fps: Fraction
    max_colours: int | None
    size: Size
    weight: float = field(default=0, compare=False)
    """The logarithm of its bytes as a share of the top rung's: a rough guess, which tries correct."""

    def given_up(self, top: "Rung") -> str:
        pairs = (
            ("quality", top.quality, self.quality),
            ("frame rate", f"{float(top.fps):g}", f"{float(self.fps):g}"),
            ("colours", top.max_colours or "all", self.max_colours or "all"),
            ("size", top.size, self.size),
        )
        return ", ".join(f"{name} {before} to {after}" for name, before, after in pairs if before != after)


def _adjustable(knobs: Knobs, fixed: frozenset[str] = frozenset()) -> set[str]:
    """The keys that would make the file smaller, less those that are `fixed`."""
    saves = {
        "quality": knobs.unseen_quality is not None,
        "fps": knobs.frame_rates,
        "palette": knobs.colours,
        "size": knobs.resizes,
    }
    return {key for key in saves if saves[key]} - fixed


def ladder(top: Rung, knobs: Knobs, fixed: frozenset[str], allows: Callable[[Fraction], bool]) -> list[Rung]:
    """Return settings from the best down, giving up unseen quality, then frame rate, colours, and size last."""
    rungs, adjustable = [top], _adjustable(knobs, fixed)

    def lower_quality(lowest: int) -> None:
        if "quality" in adjustable:
            for quality in range(rungs[-1].quality - 3, lowest - 1, -3):
                rungs.append(replace(rungs[-1], quality=quality, weight=rungs[-1].weight - knobs.quality_saving))

    def lower_colours(counts: tuple[int, ...]) -> None:
        for count in counts:
            if "palette" in adjustable and count < (rungs[-1].max_colours or 0):
                rungs.append(replace(rungs[-1], max_colours=count, weight=rungs[-1].weight - COLOUR_SAVING))

    def lower_fps() -> None:
        for fps in map(Fraction, knobs.frame_rates):
            if "fps" in adjustable and fps < rungs[-1].fps and allows(fps):
                saving = knobs.rate_saving * math.log(rungs[-1].fps / fps)
                rungs.append(replace(rungs[-1], fps=fps, weight=rungs[-1].weight - saving))

    lower_quality(knobs.unseen_quality or 0)
    lower_fps()
    lower_colours(COLOUR_COUNTS[:6])
    lower_quality(knobs.seen_quality)
    if "size" in adjustable:
        scale = SHRINK
        while scale >= SMALLEST_SCALE and min(size := top.size.scaled(scale)) >= SMALLEST_SIDE:
            rungs.append(replace(rungs[-1], size=size, weight=rungs[-1].weight + SIZE_SAVING * math.log(SHRINK)))
            scale *= SHRINK
    lower_colours(COLOUR_COUNTS)
    lower_quality(1)
    return list(dict.fromkeys(rungs))


def search(
    rungs: list[Rung],
    knobs: Knobs,
    fixed: frozenset[str],
    allows: Callable[[Fraction], bool],
    budget: int,
    measured: Mapping[Rung, int],
) -> Iterator[Rung]:
    """The rungs to try, in turn. The caller enters each one's bytes in `measured` before asking for the next.

    Where one step of the ladder jumps from over the budget to well under it, finer steps are taken from above it.
    """
    yield rungs[0]
    yield from _tries(rungs, budget, measured)
    fits = next((index for index, rung in enumerate(rungs) if measured.get(rung, math.inf) <= budget), None)
    if not fits:
        return
    over = next(rung for rung in reversed(rungs[:fits]) if rung in measured)
    for finer in _finer_ladders(over, rungs[fits], knobs, fixed, allows):
        if any(GOOD_ENOUGH * budget <= length <= budget for length in measured.values()):
            return
        yield from _tries(finer, budget, measured)


def _finer_ladders(
    over: Rung, under: Rung, knobs: Knobs, fixed: frozenset[str], allows: Callable[[Fraction], bool]
) -> list[list[Rung]]:
    """Ladders down from `over` that each give up one thing in small steps, first whatever `under` gave up."""
    ladders: dict[str, list[Rung]] = {}
    adjustable = _adjustable(knobs, fixed)
    if "fps" in adjustable:
        ladders["fps"] = [
            replace(over, fps=fps, weight=over.weight - knobs.rate_saving * math.log(over.fps / fps))
            for fps in map(Fraction, range(math.ceil(over.fps) - 1, knobs.frame_rates[-1] - 1, -1))
            if allows(fps)
        ]
    if "size" in adjustable:
        sizes = {over.size.scaled(FINE_SHRINK**step): step for step in range(1, FINE_STEPS)}
        ladders["size"] = [
            replace(over, size=size, weight=over.weight + SIZE_SAVING * step * math.log(FINE_SHRINK))
            for size, step in sizes.items()
            if size != over.size and min(size) >= SMALLEST_SIDE
        ]
    if "quality" in adjustable:
        ladders["quality"] = [
            replace(over, quality=quality, weight=over.weight - knobs.quality_saving * (over.quality - quality) / 3)
            for quality in range(over.quality - 1, max(0, over.quality - FINE_STEPS), -1)
        ]
    order = sorted(ladders, key=lambda knob: getattr(over, knob) == getattr(under, knob))
    return [[over, *ladders[knob]] for knob in order]


def _tries(rungs: list[Rung], budget: int, known: Mapping[Rung, int]) -> Iterator[Rung]:
    """Close in on the highest rung that fits. The first has been measured."""
    while True:
        measured = {index: known[rung] for index, rung in enumerate(rungs) if rung in known}
        fits = min((index for index in measured if measured[index] <= budget), default=None)
        over = max((index for index in measured if fits is None or index < fits), default=None)
        if over is None or over + 1 == (len(rungs) if fits is None else fits):
            return
        if fits is not None and (measured[fits] >= GOOD_ENOUGH * budget or len(measured) >= MOST_TRIES_ONCE_IT_FITS):
            return
        # A second measure corrects the guessed weights. Past both, the correction is trusted only so far.
        other = fits if fits is not None else max((index for index in measured if index < over), default=None)
        slope = 1.0
        if other is not None:
            slope = math.log(measured[other] / measured[over]) / (rungs[other].weight - rungs[over].weight)
            slope = slope if fits is not None else min(1.6, max(0.45, slope))
        wanted = rungs[over].weight + math.log(AIM * budget / measured[over]) / slope
        between = range(over + 1, len(rungs) if fits is None else fits)
        yield rungs[min(between, key=lambda index: abs(rungs[index].weight - wanted))]


def too_large(
    file: PlannedFile, budget: int, nearest: int, given_up: str, fixed: frozenset[str], knobs: Knobs
) -> IorenderError:
    """Return the error for a file that cannot fit its budget, with what would help."""
    format, tried = file.output.format, f" with {given_up}" if given_up else ""
    held = [flag for key, flag in FLAGS.items() if key in fixed & _adjustable(knobs)]
    advice = [
        *[f"leave {' or '.join(held)} unset"] * bool(held),
        *["leave out a shot"] * (len(file.job.options.shots) > 1 and not format.still),
        *["shorten --duration"] * (not format.still),
        *["choose a scene that bends nothing, such as pop"] * (format.is_vector and file.job.scene.name == "tap"),
        *["leave out the sound"] * (file.job.options.is_audible and {"frames", "sound"} <= {*format.takes}),
        *["write MP4"] * (format.animated and "sound" not in format.takes and not file.target),
        *["write WebM with --for telegram-sticker"] * (format.name == "tgs"),
    ]
    # A platform's own limit is not the user's to raise.
    last = "raise the limit" if budget == file.job.options.max_size or not file.target else "use simpler artwork"
    if file.target and format.name == "zip" and budget != file.job.options.max_size:
        last += ". If your network takes more, --set targets.html5-ad.max_size=600KB allows that"
    return IorenderError(
        f"{file.output.path}: nothing fits in {describe_bytes(budget)}, so nothing was written. "
        f"The nearest was {describe_bytes(nearest)}{tried}.\n"
        f"It would help to {', '.join(advice)}{' or ' * bool(advice)}{last}."
    )
