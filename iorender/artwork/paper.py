"""White behind the parts of a logo that were drawn to have it there."""

from dataclasses import dataclass

import cv2
import numpy as np

from iorender.artwork.bitmap.holes import knocked_out
from iorender.artwork.pieces.labels import Mask, components, grown, interior, stretched
from iorender.artwork.visibility import Page, is_neutral
from iorender.core.colour import WHITE
from iorender.core.frame import Pixels, solid_of, unpremultiply

# The least share of its hole that it fills.
SMALLEST_PUPIL = 0.15
# A tile's ink covers this share of its box, and its hull this share.
TILE_INK, TILE_HULL = 0.65, 0.92
# A badge is at least this share of all the ink, and this share of it is not cut out.
SMALLEST_BADGE, SOLID_BADGE = 0.15, 0.62
# A bold letter fills less than this share of its hull.
PLAIN_HOLE = 0.9
# Brands in a brighter colour mean the dark page to show through it.
WHITE_CONTRAST = 3


@dataclass(frozen=True, eq=False)
class Paper:
    zone: Mask
    """On the study, where white goes behind the ink."""

    def __call__(self, pixels: Pixels) -> Pixels:
        return np.asarray(pixels + (255 - pixels[..., 3:]) * stretched(self.zone, pixels)[..., None], np.uint8)


def paper_for_tile(study: Pixels) -> Paper | None:
    """Behind what is cut out of it, if it is a tile."""
    solid = solid_of(study[..., 3])
    corners = cv2.convexHull(cv2.findNonZero(solid.view(np.uint8)))
    hull = np.asarray(cv2.fillConvexPoly(np.zeros(solid.shape, np.uint8), corners, (1,))).view(np.bool_)
    is_tile = solid.mean() > TILE_INK and hull.sum() > TILE_HULL * solid.size
    return Paper(interior(hull, 2)) if is_tile else None


def paper_for_badges(study: Pixels) -> Paper | None:
    """Behind the letters and marks that are cut out of a badge in a colour on which white reads well."""
    solid = solid_of(study[..., 3])
    count, badges = components(knocked_out(solid, PLAIN_HOLE))
    if not count:
        return None
    ink, owners = unpremultiply(study[solid]), badges[solid]
    suits_white = ~is_neutral(ink) & (Page((WHITE,)).contrasts(ink) < 1 / WHITE_CONTRAST)
    whole, inked, suited = (
        np.bincount(each, minlength=count + 1) for each in (badges.ravel(), owners, owners[suits_white])
    )
    is_backed = (whole > SMALLEST_BADGE * solid.sum()) & (inked > SOLID_BADGE * whole) & (suited > 0.95 * inked)
    zone = is_backed[badges] & (badges > 0)
    return Paper(interior(zone, 2)) if zone.any() else None


def paper_for_pupils(study: Pixels, page: Page) -> Paper | None:
    """Behind each dim shape that floats in a hole."""
    solid = solid_of(study[..., 3])
    labels = components(solid)[1]
    pupils = page.deep_shapes(unpremultiply(study[solid]), labels[solid])[labels]
    # Padded, so that all the page round the logo is one space.
    spaces = components(np.pad(~solid | pupils, 1, constant_values=True))[1]
    outside, spaces = spaces[0, 0], spaces[1:-1, 1:-1]
    is_eye = np.bincount(spaces.ravel(), pupils.ravel()) > SMALLEST_PUPIL * np.bincount(spaces.ravel())
    eyes = is_eye[spaces] & (spaces != outside)
    # Under the rim of the hole too, so that no seam shows.
    return Paper(grown(eyes, 2)) if eyes.any() else None
