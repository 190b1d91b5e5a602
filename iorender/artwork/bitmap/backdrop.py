"""Lifting a raster logo off a plain backdrop, so that laid back on that colour it is the same picture."""

import cv2
import numpy as np

from iorender.artwork.bitmap.holes import filled_badges, filled_pictures
from iorender.core.colour import Colour
from iorender.core.frame import Floats, Mask, Pixels, Plane, difference
from iorender.core.masks import grown, square

# What differs from the backdrop by more than this is ink for certain.
PLAIN_INK = 40
# What JPEG and WebP may add to a flat area.
NOISE = 10
EVEN_SHARE = 0.9
PAPER_WHITE = 240
# In levels, the most that a shadow changes from pixel to pixel, and the most that it differs from the backdrop.
SHADOW_SLOPE, DEEPEST_SHADOW = 9, 130


def find_backdrop(pixels: Pixels) -> Colour | None:
    """Return the colour of the picture's plain border, or None for a photo or a tile of one colour."""
    sides = (pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1])
    border = np.concatenate(sides)
    colour = np.median(border, axis=0).astype(np.uint8)
    if (difference(border, colour) <= NOISE).mean() < EVEN_SHARE:
        # A logo cropped tight covers much of its border, but white paper shows between its letters or at its corners.
        white = [side[:, :3].min(axis=1) > PAPER_WHITE for side in sides]
        between = (
            sum(side.any() for side in white) >= 3 and (pixels[::4, ::4, :3].min(axis=2) > PAPER_WHITE).mean() > 0.2
        )
        if not (between or all(side[0] and side[-1] for side in white)):
            return None
        colour = np.median(border[np.concatenate(white)], axis=0).astype(np.uint8)
    return Colour(*colour[:3].tolist()) if difference(pixels, colour).max() > NOISE else None


def lift(pixels: Pixels, backdrop: Colour, lossy: bool) -> Pixels:
    """Return the ink without the backdrop, premultiplied."""
    colour = np.array(backdrop, np.uint8)
    # A tight crop's soft edges need some backdrop beside them to be known as edges.
    pixels = np.asarray(cv2.copyMakeBorder(pixels, 2, 2, 2, 2, cv2.BORDER_CONSTANT, value=backdrop), np.uint8)
    deviation = difference(pixels, colour)
    edge = 2 + max(deviation.shape) // 1500
    # A PNG may be a saved JPEG, and then its backdrop is not quite even.
    noise = NOISE if lossy or ((deviation > 0) & (deviation <= 3)).mean() > 0.03 else 0
    shadow = _shadows(deviation, noise)
    strong = (deviation > PLAIN_INK) & ~shadow
    # Faint specks and the ringing beside strong ink are compression's; faint areas are the logo's own.
    faint = (deviation > noise) & ~shadow & ~strong
    areas = cv2.morphologyEx(faint.view(np.uint8), cv2.MORPH_OPEN, square(3 if noise else 1)) > 0
    ink = grown(areas | strong, 1) & (faint | strong)
    ink |= filled_badges(ink) | filled_badges(strong) | filled_pictures(ink, pixels) | filled_pictures(strong, pixels)

    # An edge pixel is as opaque as it is far along from the backdrop to the fullest ink beside it.
    rim = ink & grown(~ink, edge)
    haze = ~ink & (deviation > noise)
    lifted = pixels * ink[..., None]
    fullest = np.maximum(cv2.dilate(deviation, square(edge))[rim], 1)
    for where, cover in ((rim, deviation[rim] / fullest), (haze, _least_cover(pixels[haze], colour))):
        lifted[where] = np.rint((pixels[where] - (1 - cover[:, None]) * colour).clip(0, 255 * cover[:, None]))
    return lifted


def _shadows(deviation: Plane, noise: int) -> Mask:
    """Return the shadows and glows. They fade into the backdrop, where a pale shape has an edge."""
    slope = cv2.morphologyEx(cv2.blur(deviation, (3, 3)), cv2.MORPH_GRADIENT, square(1))
    _, regions = cv2.connectedComponents(
        ((slope <= SHADOW_SLOPE) & (deviation <= DEEPEST_SHADOW)).view(np.uint8), connectivity=4
    )
    outer = np.concatenate([regions[0], regions[-1], regions[:, 0], regions[:, -1]])
    bare = np.concatenate([deviation[0], deviation[-1], deviation[:, 0], deviation[:, -1]]) <= noise
    reached = np.isin(regions, outer[bare & (outer > 0)]) & (deviation > noise)
    # The last pixels before the edge that casts it are too steep to reach, and belong to it too.
    beside = cv2.dilate(deviation * reached, square(5))
    return np.asarray(reached | ((beside > 2 * NOISE) & (deviation <= beside.astype(np.int16) + 3 * NOISE)))


def _least_cover(pixels: Pixels, backdrop: Plane) -> Floats:
    """Return the lowest alpha at which some colour over the backdrop gives each pixel."""
    change = pixels[:, :3].astype(np.float64) - backdrop[:3]
    return np.asarray(
        (np.abs(change) / np.maximum(np.where(change < 0, backdrop[:3], 255 - backdrop[:3]), 1)).max(axis=1)
    )
