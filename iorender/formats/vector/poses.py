"""A moving transform as the parts that players can animate: a place, a turn and a scale."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from iorender.core.frame import Floats
from iorender.core.nodes import IDENTITY
from iorender.formats.vector.keyframes import Curve, Frames, fit


class Pose(NamedTuple):
    """About the anchor: turn by `twist`, scale, turn by `turn`, then put the anchor at x and y. Turns are in degrees.

    The twist stands in for a skew, which Telegram's player does not have.
    """

    anchor: Floats
    x: Curve
    y: Curve
    turn: Curve
    scale: Curve
    twist: Curve


def fit_pose(frames: Frames, matrices: Floats, corners: Floats, tolerance: float) -> Pose:
    """Fit a pose to `matrices`, a Transform for each frame. `corners` is the box round what they move."""
    a, b, c, d, e, f = matrices.T
    anchor = corners.mean(axis=0).round(1)
    # Any matrix is the sum of one that turns and one that mirrors.
    turning, mirroring = (a + d + 1j * (b - c)) / 2, (a - d + 1j * (b + c)) / 2
    size = np.abs(turning) + np.abs(mirroring)
    total = _unwrapped(np.angle(turning), np.abs(turning) > 1e-6, 2 * np.pi)
    twist = _unwrapped((total - np.angle(mirroring)) / 2, np.abs(mirroring) > 1e-4 * size + 1e-9, np.pi / 2)
    stretch = (mirroring * np.exp(1j * (2 * twist - total))).real
    radius = max(float(np.hypot(*np.ptp(corners, axis=0))) / 2, 1e-3)
    degrees = np.degrees(tolerance / (radius * max(size.max(), 1e-3)))
    return Pose(
        anchor,
        fit(frames, a * anchor[0] + c * anchor[1] + e, tolerance),
        fit(frames, b * anchor[0] + d * anchor[1] + f, tolerance),
        fit(frames, np.degrees(total - twist), degrees),
        fit(frames, np.abs(turning)[:, None] + stretch[:, None] * (1, -1), tolerance / radius),
        fit(frames, np.degrees(twist), degrees),
    )


def fit_sheared(frames: Frames, matrices: Floats, corners: Floats, tolerance: float) -> tuple[Pose, Pose]:
    """Fit two nested poses, the inner a stretch along the diagonal. In one, a wobble's twist would spin wildly."""
    across, down = matrices[:, :2], matrices[:, 2:4]
    dot, lengths = (across * down).sum(axis=1), (matrices[:, :4] ** 2).sum(axis=1)
    shear = (2 * dot / (lengths + np.sqrt(lengths**2 - 4 * dot**2)))[:, None]
    inner = np.array(IDENTITY) + shear * (0, 1, 1, 0, 0, 0)
    outer = np.hstack([np.hstack([across - shear * down, down - shear * across]) / (1 - shear**2), matrices[:, 4:]])
    shrink = float(np.sqrt(lengths.max() / 2))
    return fit_pose(frames, inner, corners, tolerance / shrink), fit_pose(frames, outer, corners, tolerance)


def _unwrapped(angles: Floats, known: NDArray[np.bool_], period: float) -> Floats:
    """The angles, starting near 0 and with no jump of a period. Those that are not known are interpolated."""
    if not known.any():
        return np.zeros(len(angles))
    smooth = np.unwrap(angles[known], period=period)
    return np.asarray(np.interp(range(len(angles)), np.flatnonzero(known), smooth - round(smooth[0] / period) * period))
