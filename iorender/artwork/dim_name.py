"""Lifting a name that is set in a deep colour to white, on a dark page where the rest of its logo shows."""

from dataclasses import dataclass

import numpy as np

from iorender.artwork.mark import find_mark
from iorender.artwork.pieces.labels import Mask, nearest, stretched
from iorender.artwork.pieces.lettering import find_lines, islands_of
from iorender.artwork.visibility import Page
from iorender.core.colour import WHITE
from iorender.core.frame import Pixels, solid_of, tinted, unpremultiply

# The fewest dim letters that make a name.
FEWEST_LETTERS = 2
# Fewer shapes in a row may well be parts of a symbol.
SHORTEST_LINE = 4
# In levels. Letters that differ by more are steps of a gradient, which lifting some of them would break.
ONE_COLOUR = 14
# A share of a symbol that leaves no room for an accent in another colour.
ALL_BUT_FRINGE = 0.99


@dataclass(frozen=True, eq=False)
class Lift:
    zone: Mask
    """On the study, where ink becomes white."""

    def __call__(self, pixels: Pixels) -> Pixels:
        return np.where(stretched(self.zone, pixels)[..., None], tinted(pixels[..., 3], WHITE), pixels)


def lift_for(study: Pixels, page: Page) -> Lift | None:
    """Of the dim letters, if there are any, and of their dots and marks. Of a symbol only if it is all that colour."""
    solid = solid_of(study[..., 3])
    symbol = find_mark(study)
    name = solid if symbol is None else solid & ~symbol
    labels, shapes = islands_of(name)
    ink, owners = unpremultiply(study[name]), labels[name]
    areas = np.bincount(owners).clip(1)
    is_dim = page.deep_shapes(ink, owners)
    lines = (line for line in find_lines(shapes) if len(line) >= SHORTEST_LINE)
    letters = [letter.islands[0] for line in lines for letter in line if is_dim[letter.islands[0]]]
    if len(letters) < FEWEST_LETTERS:
        return None
    colours = np.column_stack([np.bincount(owners, levels) / areas for levels in ink.T[:3]])
    colour = colours[letters].mean(axis=0)
    lifted = is_dim & (np.abs(colours - colour).max(axis=1) < ONE_COLOUR)
    # A letter that touches other ink cannot be lifted, and would leave a hole in the word.
    stays = ~lifted[owners] & (np.abs(ink[:, :3] - colour).max(axis=1) < ONE_COLOUR)
    if not lifted[letters].all() or stays.sum() > areas[letters].mean() / 2:
        return None
    zone = lifted[labels]
    if symbol is not None:
        # Half a colour changed would make a logo of more colours than its brand has.
        is_same = np.abs(unpremultiply(study[solid & symbol])[:, :3] - colour).max(axis=1) < ONE_COLOUR
        zone |= symbol & (is_same.mean() > ALL_BUT_FRINGE)
    return Lift(zone.take(nearest(solid)[1]))
