"""Lifting a raster logo off a plain backdrop, so that laid back on that colour it is the same picture."""

import cv2
import numpy as np

from iorender.artwork.bitmap.holes import knocked_out, pictures
from iorender.core.colour import Colour
from iorender.core.frame import Floats, Mask, Pixels, Plane, difference
from iorender.core.masks import grown, square

# What differs from the backdrop by more than this is ink for certain.
PLAIN_INK = 40
# What JPEG and WebP may add to a flat area.
NOISE = 10
EVEN_SHARE = 0.9
PAPER_WHITE = 240
# A shadow never changes faster than this from pixel to pixel, nor gets further from the backdrop than that.
SHADOW_SLOPE, DEEPEST_SHADOW = 9, 130


def find_backdrop(pixels: Pixels) -> Colour | None:
    """The colour of the picture's plain border. None for a photo, or a tile of one colour."""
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
    """The ink alone, premultiplied."""
    colour = np.array(backdrop, np.uint8)
    # A tight crop's soft edges need some backdrop beside them to be known as edges.
    pixels = np.asarray(cv2.copyMakeBorder(pixels, 2, 2, 2, 2, cv2.BORDER_CONSTANT, value=backdrop), np.uint8)
    unlike = difference(pixels, colour)
    edge = 2 + max(unlike.shape) // 1500
    # A PNG may be a saved JPEG, and then its backdrop is not quite even.
    noise = NOISE if lossy or ((unlike > 0) & (unlike <= 3)).mean() > 0.03 else 0
    shadow = _reached_without_an_edge(unlike, noise)
    strong = (unlike > PLAIN_INK) & ~shadow
    # Faint specks and the ringing beside strong ink are compression's; faint areas are the logo's own.
    faint = (unlike > noise) & ~shadow & ~strong
    areas = cv2.morphologyEx(faint.view(np.uint8), cv2.MORPH_OPEN, square(3 if noise else 1)) > 0
    ink = grown(areas | strong, 1) & (faint | strong)
    ink |= knocked_out(ink) | knocked_out(strong) | pictures(ink, pixels) | pictures(strong, pixels)

    # An edge pixel is as opaque as it is far along from the backdrop to the fullest ink beside it.
    rim = ink & grown(~ink, edge)
    haze = ~ink & (unlike > noise)
    lifted = pixels * ink[..., None]
    fullest = np.maximum(cv2.dilate(unlike, square(edge))[rim], 1)
    for where, cover in ((rim, unlike[rim] / fullest), (haze, _least_cover(pixels[haze], colour))):
        lifted[where] = np.rint((pixels[where] - (1 - cover[:, None]) * colour).clip(0, 255 * cover[:, None]))
    return lifted


def _reached_without_an_edge(unlike: Plane, noise: int) -> Mask:
    """Shadows and glows: they fade into the backdrop, where a pale shape steps down to it."""
    slope = cv2.morphologyEx(cv2.blur(unlike, (3, 3)), cv2.MORPH_GRADIENT, square(1))
    _, regions = cv2.connectedComponents(
        ((slope <= SHADOW_SLOPE) & (unlike <= DEEPEST_SHADOW)).view(np.uint8), connectivity=4
    )
    outer = np.concatenate([regions[0], regions[-1], regions[:, 0], regions[:, -1]])
    bare = np.concatenate([unlike[0], unlike[-1], unlike[:, 0], unlike[:, -1]]) <= noise
    reached = np.isin(regions, outer[bare & (outer > 0)]) & (unlike > noise)
    # The last pixels before the edge that casts it are too steep to reach, and belong to it too.
    beside = cv2.dilate(unlike * reached, square(5))
    return np.asarray(reached | ((beside > 2 * NOISE) & (unlike <= beside.astype(np.int16) + 3 * NOISE)))


def _least_cover(pixels: Pixels, backdrop: Plane) -> Floats:
    """The lowest alpha at which some colour over the backdrop gives each pixel."""
    change = pixels[:, :3].astype(np.float64) - backdrop[:3]
    return np.asarray(
        (np.abs(change) / np.maximum(np.where(change < 0, backdrop[:3], 255 - backdrop[:3]), 1)).max(axis=1)
    )
