"""Outlines that follow a warp. Each curve is refitted through four of its points, once they have moved."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, islice, pairwise

import numpy as np

from iorender.artwork.vector.booleans import all_islands
from iorender.artwork.vector.tiling import Motion, Tiling
from iorender.core.frame import Floats
from iorender.core.nodes import Gradient, Image, Outlines, Path, Transform

# In pixels, how far a refitted curve may stray from the warped one.
TOLERANCE = 0.2
MOST_HALVINGS = 6
# A gradient is spared its keyframes if staying behind changes no colour by more than this many levels.
UNSEEN_SLIP = 20


def _bernstein(*along: float) -> Floats:
    return np.array([[(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3] for t in along])


_FITTED, _CHECKED = _bernstein(0, 1 / 3, 2 / 3, 1), _bernstein(0.13, 0.5, 0.87)
_REFIT = np.linalg.inv(_FITTED).round(12)
_HALVES = np.array([[8, 0, 0, 0], [4, 4, 0, 0], [2, 4, 2, 0], [1, 3, 3, 1]]) / 8
_HALVES = np.array([_HALVES, _HALVES[::-1, ::-1]])


class Bending:
    """Shapes and bitmaps, ready to follow any motion that is no wilder than `trials`."""

    def __init__(self, outlines: Outlines, trials: Sequence[Motion]) -> None:
        self._parts: list[Tiling | Curves] = []
        for is_path, run in groupby(outlines, lambda ink: isinstance(ink, Path)):
            if is_path:
                self._parts.append(Curves([ink for ink in run if isinstance(ink, Path)], trials))
            else:
                self._parts += [Tiling(ink, trials) for ink in run if isinstance(ink, Image)]

    def __call__(self, motion: Motion) -> Outlines:
        return [ink for part in self._parts for ink in part(motion)]


class Curves:
    def __init__(self, shapes: Sequence[Path], trials: Sequence[Motion]) -> None:
        """Curves are halved until they can follow each of `trials`."""
        # Each island is a shape of its own, so that it has keyframes only while it moves.
        self.shapes = all_islands(shapes)
        contours = [contour for shape in self.shapes for contour in shape.contours]
        curves = np.concatenate([np.stack([c[:-1:3], c[1::3], c[2::3], c[3::3]], axis=1) for c in contours])
        owners = np.repeat(np.arange(len(contours)), [len(contour) // 3 for contour in contours])
        doubtful = np.ones(len(curves), bool)
        for _ in range(MOST_HALVINGS):
            doubtful[doubtful] = _fit_errors(curves[doubtful], trials) > TOLERANCE
            if not doubtful.any():
                break
            halves = (_HALVES @ curves[doubtful][:, None]).reshape(-1, 4, 2)
            curves, owners, doubtful = (rows.repeat(1 + doubtful, axis=0) for rows in (curves, owners, doubtful))
            curves[doubtful] = halves
        middles = np.array([shape.corners.mean(axis=0) for shape in self.shapes])
        swings = np.max([np.hypot(*(motion(middles) - middles).T) for motion in trials], axis=0)
        self._following = np.flatnonzero(swings * [_steepness(shape) for shape in self.shapes] > UNSEEN_SLIP)
        self._middles = middles[self._following]
        self._points = (_FITTED @ curves).reshape(-1, 2)
        self._spans = list(pairwise(np.searchsorted(owners, np.arange(len(contours) + 1)).tolist()))

    def __call__(self, motion: Motion) -> Outlines:
        """Return the outlines, bent. A steep gradient goes along with its shape, unbent."""
        curves = _REFIT @ motion(self._points).reshape(-1, 4, 2)
        chains = (
            np.concatenate([curves[first, :1], curves[first:last, 1:].reshape(-1, 2)]) for first, last in self._spans
        )
        bent = [shape.with_contours(list(islice(chains, len(shape.breaks) + 1))) for shape in self.shapes]
        for index, shift in zip(self._following, (motion(self._middles) - self._middles).tolist(), strict=True):
            if isinstance(gradient := bent[index].fill, Gradient):
                bent[index] = replace(bent[index], fill=gradient.transformed(Transform.translate(*shift)))
        return bent


def _steepness(shape: Path) -> float:
    """Return a gradient's slope in levels a pixel; 0 for an oval or off-centre one, which formats cannot move."""
    if not isinstance(gradient := shape.fill, Gradient) or not gradient.is_regular:
        return 0
    length = abs(gradient.axis) * (gradient.offsets[-1] - gradient.offsets[0])
    return float(np.ptp(gradient.colours, axis=0).max()) / max(length, 1)


def _fit_errors(curves: Floats, trials: Sequence[Motion]) -> Floats:
    points = (np.vstack([_FITTED, _CHECKED]) @ curves).reshape(-1, 2)
    worst = np.zeros(len(curves))
    for motion in trials:
        gone = motion(points).reshape(-1, 7, 2)
        worst = np.maximum(worst, np.abs(_CHECKED @ _REFIT @ gone[:, :4] - gone[:, 4:]).max(axis=(1, 2)))
    return worst
