"""Doing to a logo's outlines what was done to its pixels: other colours, and ink cut out."""

from collections.abc import Sequence

import numpy as np

from iorender.artwork.recolour import Recolouring, Reversal
from iorender.artwork.vector.booleans import all_islands, difference
from iorender.artwork.vector.exposure import exposures, traced
from iorender.core.canvas import draw_in_box
from iorender.core.frame import Frame
from iorender.core.labels import stretched
from iorender.core.masks import grown, shrunk
from iorender.core.nodes import Path


def recoloured(shapes: Sequence[Path], change: Recolouring, frame: Frame) -> list[Path]:
    """Return the shapes in their new colours. A reversal changes only the islands that show in its zone."""
    if not isinstance(change, Reversal):
        return [shape.recoloured(change.paint) for shape in shapes]
    parts, zone = all_islands(shapes), stretched(change.zone, frame.patch)
    return [
        part.recoloured(change.paint) if 2 * zone[window][shows].sum() > shows.sum() else part
        for part, (window, _, shows) in zip(parts, exposures(parts, frame.box), strict=True)
    ]


def cut_to(shapes: Sequence[Path], frame: Frame) -> list[Path]:
    """Return the shapes without the ink that the frame lacks, cut along their own curves where they have any."""
    parts = all_islands(shapes)
    before, after = draw_in_box(parts, frame.box)[..., 3], frame.patch[..., 3]
    kept: list[Path] = []
    for part, (window, _, shows) in zip(parts, exposures(parts, frame.box), strict=True):
        if not shows.any():
            continue
        if np.median(after[window][shows]) < np.median(before[window][shows]) / 4:
            kept = [rest for under in kept if (rest := difference(under, part)).contours]
        else:
            kept.append(part)
    bare = after < 128
    surplus = (draw_in_box(kept, frame.box)[..., 3] > 200) & shrunk(bare)
    if surplus.any():
        gaps = traced(grown(bare & grown(surplus, 4)) & (after < 230), frame.box)
        kept = [rest for shape in kept if (rest := difference(shape, gaps)).contours]
    return kept
