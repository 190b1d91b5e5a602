"""The outlines of a spinning coin's side."""

from dataclasses import replace

import numpy as np

from iorender.artwork.vector.booleans import all_islands, filled
from iorender.artwork.vector.exposure import exposures
from iorender.artwork.vector.fidelity import LEVELS
from iorender.core.colour import Colour
from iorender.core.frame import Floats, Frame, Pixels, unpremultiply
from iorender.core.masks import interior
from iorender.core.nodes import Gradient, Image, Outlines, Path

BANDS = 10


def in_rim_colours(outlines: Outlines, frame: Frame) -> Outlines:
    """Return the side of a coin: the outlines, each in the colours that the frame has along its rim."""
    if reason := next((ink.reason for ink in outlines if isinstance(ink, Image)), None):
        return [Image(frame, reason=reason)]
    shapes = (filled(ink) for ink in outlines if isinstance(ink, Path))
    parts = all_islands(shape for shape in shapes if shape.contours)
    straight = unpremultiply(frame.patch)
    inked = straight[..., 3] > 64
    weights = inked * (1.01 - interior(inked, 2))
    painted = []
    for part, (window, _, shows) in zip(parts, exposures(parts, frame.box), strict=True):
        own = weights[window] * shows
        # See-through ink has no side in the frame either.
        if 2 * np.count_nonzero(own) <= np.count_nonzero(shows) or min(each.alpha for each in part.colours) < 128:
            continue
        levels, corner = straight[window][..., :3], complex(window[1].start, window[0].start) + complex(*frame.origin)
        fits = _banded(levels, own, corner, 1j), _banded(levels.transpose(1, 0, 2), own.T, corner, 1)
        painted.append(replace(part, fill=min(fits, key=lambda fit: fit[0])[1]))
    return painted


def _banded(levels: Pixels, weights: Floats, corner: complex, way: complex) -> tuple[float, Colour | Gradient]:
    """Fit a paint that changes from row to row, in the direction `way`. Return its squared error, and the paint."""
    bands = [rows for rows in np.array_split(np.arange(len(weights)), BANDS) if weights[rows].any()]
    means = [np.average(levels[rows].reshape(-1, 3), 0, weights[rows].ravel()) for rows in bands]
    pairs = zip(bands, means, strict=True)
    error = sum(float((((levels[rows] - mean) ** 2).sum(axis=2) * weights[rows]).sum()) for rows, mean in pairs)
    colours = tuple(Colour(*mean) for mean in np.rint(means).astype(int).tolist())
    offsets = tuple(float(rows.mean() + 0.5) / len(weights) for rows in bands)
    end = corner + way * len(weights)
    gradient = Gradient((corner.real, corner.imag), (end.real, end.imag), colours, offsets=offsets)
    return error, gradient if np.ptp(means, axis=0).max() > LEVELS / 4 else colours[0]
