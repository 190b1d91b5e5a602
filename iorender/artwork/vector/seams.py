"""Mending the hairlines that players show where two shapes share an edge."""

from collections.abc import Sequence

import numpy as np

from iorender.artwork.vector.booleans import difference, union
from iorender.artwork.vector.exposure import exposures, traced
from iorender.core.canvas import draw_in_box
from iorender.core.frame import Mask
from iorender.core.geometry import Box
from iorender.core.labels import components
from iorender.core.masks import grown, shrunk
from iorender.core.nodes import Path

# In pixels of a frame, which are usually half the output's. Shorter seams are mere crossings of two edges.
SHORTEST_SEAM, OVERLAP = 24, 4
# A shape shows, be it only as a sliver, where it covers this many levels more of a pixel than those in front do.
SLIVER = 48


def sealed(shapes: Sequence[Path], picture: Box) -> list[Path]:
    """Return the shapes, each cut back where it would fringe those in front, and run on under those it abuts."""
    margin = picture.grown(OVERLAP + 1)
    in_front = np.zeros((margin.height, margin.width), np.uint8)
    mended = []
    for shape, (window, covers, shows) in reversed(list(zip(shapes, exposures(shapes, picture), strict=True))):
        mended.append(shape)
        if not (shape.opaque and covers.any()):
            continue
        rows, columns = window
        box = Box(columns.start, rows.start, columns.stop, rows.stop).moved(*picture[:2]).grown(OVERLAP + 1)
        covers, shows = np.pad(covers, OVERLAP + 1), np.pad(shows, OVERLAP + 1)
        cover, hiding = draw_in_box([shape], box)[..., 3], in_front[box.within(margin)]
        above, seen = hiding > 127, grown(cover > hiding.astype(np.int16) + SLIVER, 2)
        # A hairline is left alone, as its fringe may be all that was meant to show of it.
        rim = covers & ~shrunk(covers) & grown(shrunk(covers, 2), 3)
        if (buried := rim & ~shrunk(above) & ~seen).any():
            fringes = traced(grown(_long_lines(buried), OVERLAP) & ~seen, box, 1.5)
            mended[-1] = difference(shape, fringes)
        if (touching := grown(shows) & above & ~covers).any():
            patch = traced(grown(_long_lines(touching), OVERLAP) & shrunk(covers | above, 2), box)
            mended[-1] = union(mended[-1], patch) if patch.contours else mended[-1]
        np.maximum(hiding, cover, out=hiding)
    return [shape for shape in mended[::-1] if shape.contours]


def _long_lines(lines: Mask) -> Mask:
    labels = components(lines)[1]
    return np.asarray(lines & (np.bincount(labels.ravel()) >= SHORTEST_SEAM)[labels])
