"""Exact time. Seconds are fractions, because float division picks the wrong tick."""

import math
from fractions import Fraction
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from iorender.core.frame import Floats


def exact(number: float) -> Fraction:
    """Return the decimal that was typed, as a fraction: 0.1 is one tenth."""
    return Fraction(str(number))


def frame_rate(number: float) -> Fraction:
    """Return a rate as a fraction: 23.976, 29.97 and 59.94 are the NTSC ones."""
    ntsc = (Fraction(whole * 1000, 1001) for whole in (24, 30, 48, 60, 120))
    return next((rate for rate in ntsc if abs(rate - number) < 0.005), exact(number).limit_denominator(100_000))


def nearest(value: Fraction | float) -> int:
    """Round halves up, as the original animations do; Python's round() sends them to the even side."""
    return math.floor(value + Fraction(1, 2))


def frame_count(seconds: Fraction, fps: Fraction) -> int:
    return max(1, nearest(seconds * fps))


def tenths(seconds: Fraction | float) -> Fraction:
    """Round to tenths of a second, which hold whole frames at all the usual rates."""
    return Fraction(max(1, nearest(seconds * 10)), 10)


def ease(progress: float) -> float:
    """Return smoothstep: from 0 to 1 with a gentle start and stop, and flat outside that range."""
    clamped = min(1.0, max(0.0, progress))
    return clamped * clamped * (3 - 2 * clamped)


def eased(progress: "Floats") -> "Floats":
    """`ease` of each number in an array."""
    clamped: Floats = progress.clip(0, 1)
    return clamped * clamped * (3 - 2 * clamped)
