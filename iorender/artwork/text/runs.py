"""Cutting a line into runs of one direction and script, which is all that HarfBuzz shapes at a time."""

from collections.abc import Sequence
from itertools import groupby

from iorender.artwork.text.direction import bidi_levels


def visual_runs(line: str, right_to_left: bool, levels: Sequence[int] = ()) -> list[tuple[int, int, bool]]:
    """Return each run's start, stop and whether it reads right to left, in their order from the left.

    A line that was cut from a paragraph brings its `levels` from there.
    """
    levels = levels or bidi_levels(line, right_to_left)
    if line.isascii() and not any(levels):
        return [(0, len(line), False)] if line else []
    runs, start = [], 0
    for (level, _), group in groupby(zip(levels, _scripts(line), strict=True)):
        runs.append((start, start := start + len(list(group)), level))
    for turned in range(max((level for _, _, level in runs), default=0), 0, -1):
        stretches = groupby(runs, lambda run: run[2] >= turned)  # noqa: B023
        runs = [run for inside, stretch in stretches for run in list(stretch)[:: -1 if inside else 1]]
    return [(start, stop, level % 2 == 1) for start, stop, level in runs]


def _scripts(line: str) -> list[str]:
    """Return each character's script. Spaces, digits and marks take the one before them."""
    from fontTools.unicodedata import script

    scripts, current = [], "Latn"
    for own in map(script, line):
        current = current if own in ("Zyyy", "Zinh") else own
        scripts.append(current)
    return scripts
