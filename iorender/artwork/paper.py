"""White behind a dim shape that floats in a hole of a logo, as a pupil does in an eye."""

from dataclasses import dataclass

import numpy as np

from iorender.artwork.pieces.labels import Mask, components, grown, stretched
from iorender.artwork.visibility import Page
from iorender.core.frame import Pixels, solid_of, unpremultiply

# The least share of its hole that it fills.
SMALLEST_PUPIL = 0.15


@dataclass(frozen=True, eq=False)
class Paper:
    zone: Mask
    """On the study, where white goes behind the ink."""

    def __call__(self, pixels: Pixels) -> Pixels:
        return np.asarray(pixels + (255 - pixels[..., 3:]) * stretched(self.zone, pixels)[..., None], np.uint8)


def paper_for(study: Pixels, page: Page) -> Paper | None:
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
