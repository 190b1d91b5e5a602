"""The colours that a dither is printed in, and how any other colour is mixed from two of them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from iorender.core.colour import BLACK, WHITE, Colour
from iorender.core.colour_arrays import distinct_colours, luma, solid_colours
from iorender.core.frame import Floats, PackedPixels, as_uint32, channels
from iorender.core.geometry import Size
from iorender.core.palette import choose_palette, unpack
from iorender.effects.analysis import Analysis
from iorender.effects.grid import average
from iorender.effects.halo import halo_colour
from iorender.effects.roles import artwork_in
from iorender.effects.shading import main_colour

LEVELS = 16
"""The steps from one entry to another."""
OWN_COLOURS, SCENERY_COLOURS = 12, 18
# Strokes under this many blocks wide are fine detail.
FINE_DETAIL = 3
# The least RGB distance between entries that are added: a pattern of closer colours would not be seen.
FAR_APART = 64
HIGHLIGHT, SHADE = 0.5, 0.16
# A colour this near an entry is that entry, and is not speckled.
SAME_COLOUR = 10
# The price of mixing two entries that are far apart, against that of missing the colour.
GRAIN_COST = 0.06
# A palette this small cannot match hues, and is used as a ramp from dark to light.
LONGEST_RAMP = 4
# The palest ink on a ramp still gets this much of it.
PALEST = 0.3


@dataclass(frozen=True)
class Inks:
    plain: Sequence[Colour]
    lighter: Sequence[Colour]
    """The highlight of each plain colour."""
    darker: Sequence[Colour]
    halo: Colour | None
    """The halo's colour. A two-colour palette has none, as it would clog the ink."""
    page: Colour | None = None
    """The entry that stands for the background."""
    tones: tuple[Sequence[float], Sequence[float]] | None = None
    """On a ramp, some lumas of the artwork and their places on it, from 0 to 1."""

    @staticmethod
    def own(analysis: Analysis, block: int) -> "Inks":
        """Return inks in the artwork's own colours."""
        count = OWN_COLOURS + SCENERY_COLOURS * (artwork_in(analysis.rest) is not None)
        plain, page = unpack(analysis.palette(count)), analysis.background
        if analysis.fills_canvas:
            plain = tuple(distinct_colours([BLACK, WHITE, *plain], FAR_APART))
        else:
            plain += _detail_colours(analysis, block, plain)
        lighter = [colour.mixed(WHITE, HIGHLIGHT) for colour in plain]
        # White on a light page is paper, and shade would only soil it.
        darker = [
            colour if min(colour[:3]) > 230 and not page.dark and page.alpha else _deepened(colour) for colour in plain
        ]
        return Inks(plain, lighter, darker, halo_colour(analysis))

    @staticmethod
    def given(analysis: Analysis, palette: Sequence[Colour]) -> "Inks":
        """Return inks from a palette that the user chose."""
        plain = sorted(palette, key=lambda colour: float(luma(colour)))
        dark = analysis.background.dark
        page = plain[0 if dark else -1]
        if len(plain) <= LONGEST_RAMP:
            lighter, darker = [*plain[1:], plain[-1]], [plain[0], *plain[:-1]]
            halo, tones = plain[1 if dark else -2] if len(plain) > 2 else None, _tones(analysis)
        else:
            lighter, darker = ([_towards(colour, goal, plain) for colour in plain] for goal in (WHITE, BLACK))
            halo, tones = _towards(page, main_colour(analysis), plain), None
        (lighter if dark else darker)[plain.index(page)] = page
        return Inks(plain, lighter, darker, halo, page, tones)

    def mixes(self, colours: Floats) -> PackedPixels:
        """Return four bytes for each colour: two entries, the second's share of LEVELS, and 1 + the entry for edges."""
        first, second, share = self._on_ramp(colours) if self.tones else self._nearest_mix(colours)
        solid = np.where(share > 0.5, second, first)
        if self.page:
            # A pale ink keeps its outline.
            page = self.plain.index(self.page)
            other = np.where(first == page, second, first)
            solid = np.where((solid == page) & (np.minimum(share, 1 - share) >= PALEST), other, solid)
        return as_uint32(np.stack([first, second, np.rint(share * LEVELS), solid + 1], axis=1).astype(np.uint8))

    def _on_ramp(self, colours: Floats) -> tuple[Floats, Floats, Floats]:
        assert self.tones
        place = np.interp(luma(colours), *self.tones) * (len(self.plain) - 1)
        first = np.minimum(np.floor(place), len(self.plain) - 2)
        return first, first + 1, place - first

    def _nearest_mix(self, colours: Floats) -> tuple[Floats, Floats, Floats]:
        entries = np.array(self.plain, np.float64)[:, :3]
        best = np.zeros((3, len(colours)))
        least = np.full(len(colours), np.inf)
        for first, entry in enumerate(entries):
            offset, steps = (colours - entry)[:, None], entries[first:] - entry
            lengths = (steps * steps).sum(axis=1)
            along = (offset * steps).sum(axis=2)
            share = (along / lengths.clip(1)).clip(0, 1)
            away = (offset * offset).sum(axis=2)
            cost = away - share * (2 * along - share * lengths) + GRAIN_COST * share * (1 - share) * lengths
            cost[:, :1] = np.where(away < SAME_COLOUR**2, away - SAME_COLOUR**2, away)
            second, lowest = cost.argmin(axis=1), cost.min(axis=1)
            found = np.stack([np.full(len(colours), first), first + second, share[np.arange(len(colours)), second]])
            best, least = np.where(lowest < least, found, best), np.minimum(lowest, least)
        return best[0], best[1], best[2]


def _deepened(colour: Colour) -> Colour:
    """Return the colour as if printed twice. Adding black would make a pale ink look soiled."""
    return Colour(*(round(255 * (1 - SHADE) * (level / 255) ** 1.5) for level in colour[:3]))


def _detail_colours(analysis: Analysis, block: int, known: Sequence[Colour]) -> tuple[Colour, ...]:
    """Return the colours that hairlines and small print have at this size. Without them those would break up."""
    cells = average(analysis.rest, Size(block, block))[1]
    found = unpack(choose_palette(solid_colours(cells[cells[..., 3] >= 128]), 2 * OWN_COLOURS))
    taken = list(known)
    if analysis.stroke >= FINE_DETAIL * block:
        # Blocks astride two broad areas would bring a false colour between theirs.
        taken += [first.mixed(second, step / 8) for first, second in combinations(known, 2) for step in range(1, 8)]
    new = (colour for colour in found if all(math.dist(colour, other) > FAR_APART / 2 for other in taken))
    return tuple(distinct_colours(new, FAR_APART))


def _towards(colour: Colour, goal: Colour, palette: Sequence[Colour]) -> Colour:
    """Return the entry that best stands for the colour mixed part of the way to `goal`."""
    wanted = colour.mixed(goal, 0.45)
    nearer = [entry for entry in palette if math.dist(entry, goal) < math.dist(colour, goal)]
    return min(nearer, key=lambda entry: math.dist(entry, wanted), default=colour)


def _tones(analysis: Analysis) -> tuple[Sequence[float], Sequence[float]]:
    """Return lumas and their places on the ramp, with the artwork's strongest ink at the far end from the page."""
    if analysis.fills_canvas:
        return (16, 240), (0, 1)
    lumas = luma(channels(analysis.palette(4))).tolist()
    if analysis.background.dark:
        return (36, max(80, *lumas) - 4), (0, 1)
    strongest = min(200, *lumas) + 4
    return (strongest, 222, 240), (0, 1 - PALEST - 0.02, 1)
