"""Where two shapes only abut, players let a hairline of the background through. So the lower is run on underneath."""

from collections.abc import Sequence

import numpy as np

from iorender.artwork.pieces.labels import components, grown, shrunk
from iorender.artwork.vector.booleans import union
from iorender.artwork.vector.exposure import exposures, traced
from iorender.core.geometry import Box
from iorender.core.shapes import Shape

# In pixels of a frame, which are usually half the output's. Shorter seams are mere crossings of two edges.
SHORTEST_SEAM, OVERLAP = 24, 4


def sealed(shapes: Sequence[Shape], picture: Box) -> list[Shape]:
    """The same shapes, each opaque one extended under those in front that it abuts."""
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
        if (touching := grown(shows) & above & ~covers).any():
            labels = components(touching)[1]
            seams = touching & (np.bincount(labels.ravel()) >= SHORTEST_SEAM)[labels]
            patch = traced(grown(seams, OVERLAP) & shrunk(covers | above, 2), box)
            mended[-1] = union(shape, patch) if patch.contours else shape
        above |= covers
    return mended[::-1]
