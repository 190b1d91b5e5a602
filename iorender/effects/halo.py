"""A still patch of pattern behind the artwork. It shows a look that lettering and line art are too fine to carry."""

import math

import numpy as np
from numpy.typing import NDArray

from iorender.core.colour import Colour, ink_on
from iorender.core.geometry import Size
from iorender.core.masks import square
from iorender.effects.analysis import Analysis
from iorender.effects.roles import prop_in
from iorender.effects.shading import accent, main_colour

# How far it reaches past the artwork: a share of the artwork's span, and at most a share of the scene's shorter side.
REACH_OF_SPAN, REACH_OF_ROOM = 0.85, 0.34
# The share of the scene's shorter side that stays bare all round.
MARGIN = 0.02
# Its strength from the middle to the rim, where it stops short: a faint fringe would be a smudge.
FALLOFF = ((0.45, 1), (1, 0.25))
# Limits on its colour: levels from the page's for a hue and for a grey, and the share of ink in the mix.
TINT_LEVELS, GREY_LEVELS, MOST_TINT = 76, 52, 0.42
# A hue with less contrast on the page would be lost among its own tint, so its halo is a grey of this many levels.
PALE_CONTRAST, PALE_LEVELS = 2.0, 42
# The gap round the ink, as a share of the canvas's shorter side, and the least in pixels.
GAP, LEAST_GAP = 1 / 75, 2


def halo(analysis: Analysis, side: int) -> NDArray[np.float32] | None:
    """Return, for each square cell of the canvas, the strength from 0 to 1 of an oval behind the resting artwork.

    There is none without a known page: on a clear one or a photograph it would read as dirt.
    """
    artwork, room = analysis.focus.trimmed(), analysis.room
    if room is None or artwork.box.empty or not analysis.has_artwork or not analysis.flat_page or analysis.fills_canvas:
        return None
    grid = artwork.size.in_cells(Size(side, side))
    reach = min(REACH_OF_SPAN * math.sqrt(artwork.box.width * artwork.box.height), REACH_OF_ROOM * min(room.size))
    inner = room.grown(-side - math.ceil(MARGIN * min(room.size)))
    # Round an icon it stays round, however wide the canvas.
    spare = max((min(inner.size) - min(artwork.box.size)) / 2, reach / 2)
    oval = artwork.box.grown(round(min(reach, spare))).intersection(inner)
    if oval.empty:
        return None
    across, down = (
        ((2 * np.arange(count, dtype=np.float32) + 1) * side - start - stop) / (stop - start)
        for count, start, stop in zip(grid, oval[:2], oval[2:], strict=True)
    )
    strength = np.interp(np.hypot(across, down[:, None]), *FALLOFF, right=0).astype(np.float32)
    if prop_in(analysis.rest) and analysis.lettering:
        # It rises from the ground that the artwork stands on.
        strength[artwork.box.bottom // side + 1 :] = 0
    return strength


def halo_colour(analysis: Analysis) -> Colour:
    """Return a tint of the artwork's accent hue, or else of its main ink, or a grey if that is pale."""
    hue, page = accent(analysis, PALE_CONTRAST), analysis.background
    ink, levels = (hue, TINT_LEVELS) if hue else (main_colour(analysis), GREY_LEVELS)
    if ink.contrast(page) < PALE_CONTRAST:
        ink, levels = ink_on(page), PALE_LEVELS
    apart = max(abs(level - other) for level, other in zip(page[:3], ink[:3], strict=True))
    return page.mixed(ink, min(MOST_TINT, levels / max(1, apart)))


def gap_kernel(size: Size, side: int) -> NDArray[np.uint8]:
    """Return the kernel, in cells, by which ink is dilated to keep the halo off its outline."""
    reach = max(1, round(max(LEAST_GAP, GAP * min(size)) / side))
    # OpenCV dilates by a square several times quicker than by a disc.
    return square(reach)
