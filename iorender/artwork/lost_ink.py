"""Finding the ink of a logo that a page hides, and whether reversing it would do harm."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from iorender.artwork.lettering import is_letterlike, lines_in, on_baseline
from iorender.artwork.negatives import find_pictures
from iorender.artwork.recolour import SLACK, exposure_of
from iorender.artwork.segmentation import Segmentation
from iorender.artwork.visibility import GREY_SPREAD, HAIRLINE, Page, is_neutral
from iorender.core.colour_arrays import luma, typical_colour
from iorender.core.frame import Mask, Pixels
from iorender.core.labels import areas_in, components
from iorender.core.masks import filled_in, grown, interior, is_convex, shrunk, square
from iorender.core.oklab import to_oklab

# A broad area shows from this `Page.visibility`, where a letter needs 1. With no clearer ink beside it, it needs more.
BROAD_VISIBILITY, LONE_VISIBILITY = 0.58, 0.85
# Below this visibility ink passes for the page, and this share of all the ink is then missed wherever it lies.
INVISIBLE, LARGE_PART = 0.3, 0.04
# In the study's pixels: half the width of a broad area, and the widest border that may vanish round visible ink.
BROAD, THIN_BORDER = 11, 8
# A shape stands free when this share of its edge meets the page.
FREE = 0.8
# Shares of all the ink: a speck is not worth reversing, and a detail is not worth a plate.
SPECK, DETAIL = 0.001, 0.01
# The share of its outline that a logo may lose where that is only the edge of shapes that show.
BEARABLE_LOSS = 0.15
# On white, a logo is missed if over this share of it is invisible, unless it is convex, as a card is.
MOSTLY_WHITE = 0.75
# A name lighter than this luma counts as white.
WHITE_NAME = 200
# The contrast that the coloured letters of a name need on a dark page, beside white ones.
KEPT_LETTERS = 3
# In OKLCH, the lightness and chroma from which a hue is plain to see, as an olive's is.
MUTED = 0.38, 0.036


@dataclass(frozen=True, eq=False)
class LostInk:
    reversible: Mask | None = None
    """On the study, the black, white or grey ink whose reversal mends the whole logo, if there is such ink."""
    is_missed: bool = False
    """Whether the logo looks incomplete as it is."""


# A style asks about the same few pages each time that it is laid out.
@lru_cache(maxsize=8)
def lost_ink(segmentation: Segmentation, page: Page) -> LostInk:
    """Return whether the page hides ink that would be missed, and which ink could be reversed to mend that."""
    solid, straight = segmentation.ink, segmentation.colours
    visibility = np.ones(solid.shape)
    visibility[solid] = page.visibility(straight[solid], is_name=True)
    words = _faint_words(segmentation, shrunk(solid & (visibility >= 1)))
    if not words.any():
        visibility[solid] = page.visibility(straight[solid])
    faint, invisible, rim = visibility < 1, visibility < INVISIBLE, solid & ~interior(solid, 2)
    margin = solid & ~interior(solid, HAIRLINE)
    if not (faint & margin).any():
        return LostInk()
    count, shapes = components(faint)
    areas, exposure = areas_in(shapes, solid, count), exposure_of(shapes, count, solid)
    shown = shrunk(solid & ~faint)
    # A card, a badge or an outline has other ink within it.
    holds = areas_in(shapes, grown(shown & filled_in(faint), 3), count) > 0
    free = (exposure >= FREE) & ~holds
    # Logos are drawn for white paper, so there only free shapes are missed, such as a name made for dark pages.
    if page.is_near_white and (free[shapes] & rim).sum() < BEARABLE_LOSS * rim.sum():
        # White that is the drawing itself, as a ghost is, is missed too. A card or a halo behind the drawing is not.
        return LostInk(is_missed=bool(invisible.sum() > MOSTLY_WHITE * solid.sum()) and not is_convex(solid))

    broad = grown(interior(solid, BROAD), BROAD + 4) & ~words & ~grown(_fine_cut_outs(faint, solid), 4)
    has_clear_ink = shown.sum() > DETAIL * solid.sum()
    is_dim = visibility < (BROAD_VISIBILITY if has_clear_ink else LONE_VISIBILITY)
    hidden = is_dim | (free[shapes] & ~broad)
    missed = hidden & (exposure > 0)[shapes] & (free[shapes] | ~grown(shown, THIN_BORDER))
    vanished = invisible & ~holds[shapes]

    def is_missed(ink: Mask) -> bool:
        return bool(
            (ink & free[shapes]).sum() > DETAIL * solid.sum()
            or (ink & vanished).sum() > LARGE_PART * solid.sum()
            or (ink & rim).sum() > BEARABLE_LOSS * rim.sum()
        )

    neutral = (areas_in(shapes, is_neutral(straight), count) > 0.9 * areas)[shapes]
    spoilt = _merging(straight, solid, faint, page) | find_pictures(segmentation)
    reverse = neutral & (free & (areas_in(shapes, spoilt, count) == 0))[shapes]
    # Grey that stays behind may be a letter that touches the symbol, and half a name is worse than none.
    left = missed & ~reverse
    mends = (left & neutral).sum() <= DETAIL * reverse.sum() and not is_missed(left)
    is_worthwhile = (reverse & missed).sum() > SPECK * solid.sum() and page.shows(page.clearest)
    # Pale parts of a mark are its quietest, and would be its loudest in black.
    is_white_name = (luma(straight[words]) > WHITE_NAME).any()
    overpowers = page.clearest.dark and not is_white_name and has_clear_ink
    # A hairline round a lost shape leaves only a wire drawing.
    is_hollow = all(
        (area & invisible).sum() > area.sum() / 2 for area in (solid, margin & interior(solid, HAIRLINE - 1))
    )
    is_sound = mends and is_worthwhile and not (overpowers or _spoils_colour(segmentation, reverse, page))
    return LostInk(reverse if is_sound else None, is_missed(missed) or is_hollow)


def _spoils_colour(segmentation: Segmentation, reverse: Mask, page: Page) -> bool:
    """Whether the ink is a muted colour rather than a grey, or is half of a name that would suffer by its reversal."""
    lightness, hue = to_oklab(typical_colour(segmentation.colours[reverse]))
    if lightness > MUTED[0] and abs(hue) > MUTED[1]:
        return True
    reversed_areas = areas_in(segmentation.labels, reverse, segmentation.count)
    for line in lines_in(segmentation):
        turned = [letter for letter in line if reversed_areas[letter.islands].any()]
        kept = [letter for letter in on_baseline(line) if letter not in turned and is_letterlike(letter)]
        if turned and len(kept) > 1:
            old, own = (typical_colour(segmentation.colours[segmentation.mask_of(each)]) for each in (turned, kept))
            if old.chroma > GREY_SPREAD or (page.typical.dark and own.contrast(page.typical) < KEPT_LETTERS):
                return True
    return False


def _faint_words(segmentation: Segmentation, shown: Mask) -> Mask:
    """Return the runs of three or more letters with no ink that shows. A word must be read, however bold it is."""
    showing = areas_in(segmentation.labels, shown, segmentation.count)
    words = ([letter for letter in line if not showing[letter.islands].any()] for line in lines_in(segmentation))
    names = (word for word in words if len(word) >= 3 and any(map(is_letterlike, word)))
    return segmentation.mask_of([letter for name in names for letter in name])


def _fine_cut_outs(faint: Mask, solid: Mask) -> Mask:
    """Return the holes in faint ink that are nowhere broad, such as a letter cut out of a disc."""
    holes = filled_in(faint) & ~faint
    count, labels = components(holes)
    return np.asarray(holes & ~solid & (areas_in(labels, interior(holes, BROAD), count) == 0)[labels])


def _merging(straight: Pixels, solid: Mask, faint: Mask, page: Page) -> Mask:
    """Return where faint ink fades into other ink, or touches ink that it would merge with once reversed."""
    steps = cv2.morphologyEx(luma(straight), cv2.MORPH_GRADIENT, square(1))
    shown = solid & ~faint
    alike = np.zeros_like(shown)
    alike[shown] = Page((page.clearest,)).visibility(straight[shown]) < 1
    return (grown(shown) & grown(shrunk(shown), 2) & interior(solid, 1) & (steps < SLACK)) | grown(shrunk(alike), 3)
