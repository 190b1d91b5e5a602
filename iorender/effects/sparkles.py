"""Stars of large blocks round pixel art whose own blocks are too small to see."""

import numpy as np

from iorender.core.frame import Frame, PackedPixels, stack
from iorender.core.geometry import Box, Size
from iorender.core.palette import nearest, pack
from iorender.effects.analysis import Analysis
from iorender.effects.grid import as_blocks
from iorender.effects.shading import accent, main_colour

BLOCK = 3
LARGE = np.array([[0, 0, 1, 0, 0], [0, 0, 1, 0, 0], [1, 1, 0, 1, 1], [0, 0, 1, 0, 0], [0, 0, 1, 0, 0]], np.uint32)
SMALL = np.array([[0, 1, 0], [1, 1, 1], [0, 1, 0]], np.uint32)
# Each star, its place across the scene from -1 to 1, and its blocks above the artwork or, if positive, below it.
STARS = ((LARGE, 0.8, -6), (SMALL, -0.8, -4), (LARGE, -0.8, 6), (SMALL, 0.7, 4))


def sparkles(analysis: Analysis, palette: PackedPixels) -> Frame | None:
    """Return the stars, in one of the palette's colours; or None beside scenery, or on an unknown page."""
    room, artwork = analysis.room, analysis.ink
    if room is None or analysis.lettering or not analysis.flat_page:
        return None
    colour = palette[nearest(pack([accent(analysis) or main_colour(analysis)]), palette)[0]]
    stars = []
    for shape, across, down in STARS:
        side = len(shape) * BLOCK
        width = min(room.width, 1.5 * artwork.box.width)
        x = (artwork.box.left + artwork.box.right + across * width) / 2
        y = (artwork.box.bottom if down > 0 else artwork.box.top) + down * BLOCK
        left, top = (
            round(np.clip(middle - side / 2, start + 2 * BLOCK, stop - 2 * BLOCK - side))
            for middle, start, stop in zip((x, y), room[:2], room[2:], strict=True)
        )
        clearing = Box(left, top, left + side, top + side).grown(BLOCK)
        if clearing.intersection(room) == clearing and not artwork.crop(clearing).any():
            stars.append(Frame(artwork.size, (left, top), as_blocks(shape * colour, Size(BLOCK, BLOCK))))
    return stack(stars) if stars else None
