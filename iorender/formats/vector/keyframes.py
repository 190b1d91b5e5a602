"""Few keyframes that pass near to a value's samples."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from iorender.core.frame import Floats

# With its handles at these times, an easing is a plain cubic in time.
HANDLES = 0.333, 0.667
Frames = NDArray[np.intp]


class Keyframe(NamedTuple):
    frame: int
    value: Floats
    easing: tuple[float, float] = HANDLES
    """The heights of the two handles on the way to the next. SVG takes none outside 0 to 1."""


Curve = list[Keyframe]
"""It holds its first value before it, and its last after. One keyframe is a constant."""


def constant(value: ArrayLike) -> Curve:
    return [Keyframe(0, np.asarray(value, np.float64).ravel())]


def runs(frames: Frames) -> list[tuple[int, int]]:
    """The start and stop indices of each run of consecutive frames."""
    edges = [0, *(np.flatnonzero(np.diff(frames) > 1) + 1).tolist(), len(frames)]
    return list(pairwise(edges))


def fit(frames: Frames, samples: ArrayLike, tolerance: float) -> Curve:
    """Fit a curve to `samples`, which has a row for each of `frames`. In other frames, the value does not matter."""
    values = np.asarray(samples, np.float64).reshape(len(frames), -1)
    if np.abs(values - values[0]).max() <= tolerance / 4:
        return constant(values[0])
    curve: Curve = []
    for first, after in runs(frames):
        if curve:
            # The run before still shows until the frame after its last.
            curve.append(Keyframe(curve[-1].frame + 1, curve[-1].value))
        at = first
        while at < after - 1:
            span, easing = _longest_span(values[at:after], tolerance)
            curve.append(Keyframe(int(frames[at]), values[at], easing))
            at += span
        curve.append(Keyframe(int(frames[at]), values[at]))
    return curve


def _longest_span(values: Floats, tolerance: float) -> tuple[int, tuple[float, float]]:
    """How many frames on the next keyframe can be, and the easing that gets there."""
    # A rest is kept whole, or the artwork would creep before it moves and never quite settle.
    rest = 0
    while rest < len(values) - 1 and np.abs(values[rest + 1] - values[0]).max() < tolerance / 100:
        rest += 1
    if rest > 3:
        return rest, HANDLES
    good, best, bad = 1, HANDLES, len(values)
    while bad - good > 1:
        span = min(max(4, 2 * good), bad - 1) if bad == len(values) else (good + bad) // 2
        if easing := _easing(values[: span + 1], tolerance):
            good, best = span, easing
        else:
            bad = span
    return good, best


def _easing(values: Floats, tolerance: float) -> tuple[float, float] | None:
    offsets = values - values[0]
    change = offsets[-1]
    basis, solver, linear = _basis(len(values))
    handles = HANDLES
    if (length := float((change * change).sum())) > 1e-12:
        progress = (offsets * change).sum(axis=1) / length
        first, second = ((solver * (progress - linear)).sum(axis=1) + HANDLES).tolist()
        handles = round(min(1, max(0, first)), 3), round(min(1, max(0, second)), 3)
    eased = linear + basis[0] * (handles[0] - HANDLES[0]) + basis[1] * (handles[1] - HANDLES[1])
    return handles if np.abs(offsets - eased[:, None] * change).max() <= tolerance else None


@cache
def _basis(count: int) -> tuple[Floats, Floats, Floats]:
    """Each handle's pull on each sample, the least-squares solver for them, and the progress with no easing."""
    time = np.linspace(0, 1, count)
    basis = np.array([3 * time * (1 - time) ** 2, 3 * time**2 * (1 - time)])
    return basis, np.linalg.pinv(basis.T).round(12), time
