"""Carrying over to a logo's outlines what was done to its pixels: other colours, ink cut out, and paper added."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from iorender.artwork.vector.booleans import difference, filled, islands
from iorender.artwork.vector.exposure import exposures, traced
from iorender.artwork.vector.fidelity import LEVELS
from iorender.core.canvas import draw_in_box
from iorender.core.colour import WHITE, Colour
from iorender.core.frame import Floats, Frame, Pixels, unpremultiply
from iorender.core.frame import difference as gap
from iorender.core.labels import components
from iorender.core.masks import grown, interior, shrunk
from iorender.core.nodes import Gradient, Image, Outlines, Path

BANDS = 10


def retouched(shapes: Sequence[Path], frame: Frame) -> list[Path]:
    """Each island of ink takes the colour that the frame has where it shows."""
    parts = [island for shape in shapes for island in islands(shape)]
    before = draw_in_box(parts, frame.box)
    if paper := _paper(before, frame):
        parts = paper + parts
        before = draw_in_box(parts, frame.box)
    kept: list[Path] = []
    for part, (window, _, shows) in zip(parts, exposures(parts, frame.box), strict=True):
        if not shows.any():
            continue
        was, now = before[window][shows], frame.patch[window][shows]
        if np.median(now[:, 3]) < np.median(was[:, 3]) / 4:
            kept = [rest for under in kept if (rest := difference(under, part)).contours]
        elif np.mean(gap(was, now) > LEVELS / 4) < 0.2:
            kept.append(part)
        else:
            colour = Colour(*np.median(unpremultiply(now), axis=0).astype(int).tolist())
            kept.append(replace(part, fill=colour._replace(alpha=255) if part.opaque else colour))
    # Ink may also have been cut away where no shape ends.
    bare = frame.patch[..., 3] < 128
    surplus = (draw_in_box(kept, frame.box)[..., 3] > 200) & shrunk(bare)
    if surplus.any():
        gaps = traced(grown(bare & grown(surplus, 4)) & (frame.patch[..., 3] < 230), frame.box)
        kept = [rest for shape in kept if (rest := difference(shape, gaps)).contours]
    return kept


def _paper(drawn: Pixels, frame: Frame) -> list[Path]:
    """White behind each area of the frame that has ink where none was drawn."""
    covered = frame.patch[..., 3] > 180
    areas = components(covered)[1]
    papered = np.isin(areas, areas[shrunk(covered) & (drawn[..., 3] < 64)])
    # Short of the ink's own edge, or white would fringe it.
    papered &= ~grown(~covered) | (drawn[..., 3] < 128)
    return [replace(traced(papered, frame.box, 0.6), fill=WHITE)] if papered.any() else []


def in_rim_colours(outlines: Outlines, frame: Frame) -> Outlines:
    """The outlines, each in the colours that the frame has along its rim. They make the side of a coin."""
    if reason := next((ink.reason for ink in outlines if isinstance(ink, Image)), None):
        return [Image(frame, reason=reason)]
    shapes = (filled(ink) for ink in outlines if isinstance(ink, Path))
    parts = [island for shape in shapes if shape.contours for island in islands(shape)]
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
    """The squared error of a paint that changes from row to row, and the paint. The rows follow each other this way."""
    bands = [rows for rows in np.array_split(np.arange(len(weights)), BANDS) if weights[rows].any()]
    means = [np.average(levels[rows].reshape(-1, 3), 0, weights[rows].ravel()) for rows in bands]
    pairs = zip(bands, means, strict=True)
    error = sum(float((((levels[rows] - mean) ** 2).sum(axis=2) * weights[rows]).sum()) for rows, mean in pairs)
    colours = tuple(Colour(*mean) for mean in np.rint(means).astype(int).tolist())
    offsets = tuple(float(rows.mean() + 0.5) / len(weights) for rows in bands)
    end = corner + way * len(weights)
    gradient = Gradient((corner.real, corner.imag), (end.real, end.imag), colours, offsets=offsets)
    return error, gradient if np.ptp(means, axis=0).max() > LEVELS / 4 else colours[0]
