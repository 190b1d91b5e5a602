"""Mending the hairlines that players show where two shapes share an edge."""

from collections.abc import Sequence

import cv2
import numpy as np

from iorender.artwork.pieces.labels import Mask, components, grown, shrunk
from iorender.artwork.vector.booleans import difference, union
from iorender.artwork.vector.exposure import exposures, traced
from iorender.core.geometry import Box
from iorender.core.shapes import Shape

# In pixels of a frame, which are usually half the output's. Shorter seams are mere crossings of two edges.
SHORTEST_SEAM, OVERLAP = 24, 4
# Rounding lets a hidden edge show here and there. If more of it shows than this, within so many pixels, it is a line.
STRAY_SHARE, STRETCH = 0.2, 9


def sealed(shapes: Sequence[Shape], picture: Box) -> list[Shape]:
    """The same shapes, each cut back where it would fringe those in front, and run on under those that it abuts."""
    margin = picture.grown(OVERLAP + 1)
    in_front = np.zeros((margin.height, margin.width), bool)
    mended = []
    for shape, (window, covers, shows) in reversed(list(zip(shapes, exposures(shapes, picture), strict=True))):
        mended.append(shape)
        if not (shape.opaque and covers.any()):
            continue
        rows, columns = window
        box = Box(columns.start, rows.start, columns.stop, rows.stop).moved(*picture[:2]).grown(OVERLAP + 1)
        covers, shows = np.pad(covers, OVERLAP + 1), np.pad(shows, OVERLAP + 1)
        above = in_front[box.within(margin)]
        if (fringes := traced(_fringes(covers, shows, above), box, 1.5)).contours:
            mended[-1] = difference(shape, fringes)
        if (touching := grown(shows) & above & ~covers).any():
            patch = traced(grown(_long(touching), OVERLAP) & shrunk(covers | above, 2), box)
            mended[-1] = union(mended[-1], patch) if patch.contours else mended[-1]
        above |= covers
    return [shape for shape in mended[::-1] if shape.contours]


def _fringes(covers: Mask, shows: Mask, above: Mask) -> Mask:
    """A band along those of a shape's edges that are hidden just under the edge of what is above it."""
    rim = covers & ~shrunk(covers)
    if not (hidden := rim & grown(above) & ~shrunk(above)).any():
        return hidden
    shown, length = (cv2.boxFilter(mask.view(np.uint8), -1, (STRETCH,) * 2, normalize=False) for mask in (shows, rim))
    seen = grown(shows & (shown > STRAY_SHARE * length), 2)
    return grown(_long(hidden & ~seen), OVERLAP) & ~seen


def _long(lines: Mask) -> Mask:
    labels = components(lines)[1]
    return np.asarray(lines & (np.bincount(labels.ravel()) >= SHORTEST_SEAM)[labels])
