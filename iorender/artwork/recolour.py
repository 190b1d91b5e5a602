"""Changing a logo's ink: reversing the greys that a page would hide, or taking it all to one colour.

What changes is chosen once, on a study in premultiplied pixels, and then applied to the picture at any size.
"""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from iorender.artwork.segmentation import Segmentation
from iorender.artwork.visibility import is_neutral
from iorender.core.colour import Colour
from iorender.core.colour_arrays import luma, unmix
from iorender.core.frame import Floats, Mask, Pixels, premultiply, solid_of, tinted, unpremultiply
from iorender.core.labels import Labels, areas_in, components, stretched
from iorender.core.masks import disc, grown, interior, nearest, shrunk, square
from iorender.core.palette import Indices

# Ink stands on the page, rather than on other ink, when this share of its edge meets the page.
EXPOSED = 0.45
# A share of all the ink that is too small to matter.
SPECK = 0.002
# Reversed greys keep this much of their differences, so that facets can still be told apart.
TONE_KEPT = 0.5
# In levels of lightness, how far ink must be from a badge's rim to be cut out of it.
LEAST_KNOCKOUT = 26
SLACK = 12
# Half the gap that parts touching colours, as a share of the logo's side, and the most of its ink that gaps may take.
SEAM, MOST_SEAMS = 0.011, 0.12
# In levels, the least of a colour's channels for it to pass as white.
WHITE_INK = 235


class Reversal:
    """Turns the greys under a mask of the study to white or black. The commonest becomes `colour` itself."""

    def __init__(self, segmentation: Segmentation, ink: Mask, colour: Colour) -> None:
        # Sorted here, as numpy's median loads all of numpy.ma.
        tones = np.sort(luma(segmentation.colours[ink]))
        self.colour, self.main_tone = colour, float(tones[len(tones) // 2])
        self.tones = float(tones[0]) - SLACK, float(tones[-1]) + SLACK
        self.zone = segmentation.spread(ink) | grown(ink, 2)

    def __call__(self, pixels: Pixels) -> Pixels:
        straight = unpremultiply(pixels)
        where, share, pure = _unmixed(straight, stretched(self.zone, pixels) & self._is_reversed(straight))
        flat = straight.reshape(-1, 4)
        flat[where, :3] = np.rint(flat[where, :3] + share[:, None] * (self._reversed(pure) - pure)).clip(0, 255)
        result = pixels.copy()
        result.reshape(-1, 4)[where] = premultiply(flat[where])
        return result

    def paint(self, colour: Colour) -> Colour:
        """Return what a shape's colour becomes within the zone."""
        levels = np.array([colour], np.uint8)
        if not self._is_reversed(levels)[0]:
            return colour
        red, green, blue = np.rint(self._reversed(levels.astype(np.float64))[0]).clip(0, 255).astype(int).tolist()
        return Colour(red, green, blue, colour.alpha)

    def _is_reversed(self, straight: Pixels) -> Mask:
        tone = luma(straight)
        return np.asarray(is_neutral(straight) & (tone >= self.tones[0]) & (tone <= self.tones[1]))

    def _reversed(self, greys: Floats) -> Floats:
        away = (np.abs(luma(greys) - self.main_tone) - SLACK).clip(0) * TONE_KEPT
        return np.asarray(self.colour[:3] + away[:, None] * (1 if self.colour.dark else -1))


class OneColour:
    """As in a brand's own one-colour logo, what is on a badge is cut out of it, and touching colours are parted."""

    def __init__(self, segmentation: Segmentation, colour: Colour) -> None:
        self.colour = colour
        study, solid, islands = segmentation.study, segmentation.ink, segmentation.labels
        tone = luma(segmentation.colours)
        rim, inner = solid & ~interior(solid, 2), interior(solid, 2)
        limits = np.tile([-1.0, 256.0], (segmentation.count + 1, 1))
        for island in np.flatnonzero(np.bincount(islands[inner]) > SPECK * solid.sum()):
            own = islands == island
            low, high = np.quantile(tone[own & rim], [0.12, 0.88])
            darkest, lightest = np.quantile(tone[own & inner], [0.005, 0.995])
            low, high = (
                low - max(LEAST_KNOCKOUT, (low - darkest) / 2),
                high + max(LEAST_KNOCKOUT, (lightest - high) / 2),
            )
            darker, lighter = own & inner & (tone < low), own & inner & (tone > high)
            limits[island] = low, high
            if (grown(darker, 2) & lighter).any():
                # White letters on a black panel would be lost if both were cut out.
                limits[island] = (low, 256) if darker.sum() > lighter.sum() else (-1, high)
        self._low, self._high = limits[segmentation.spread(islands)].transpose(2, 0, 1).astype(np.float32)
        count, shapes = components(solid & ((tone < self._low) | (tone > self._high)))
        # A highlight fades into its surroundings, where a letter has an edge.
        steps = cv2.morphologyEx(tone, cv2.MORPH_GRADIENT, square(2))
        edge = (shapes > 0) & ~shrunk(shapes > 0)
        sharp = areas_in(shapes, edge & (steps > LEAST_KNOCKOUT), count) > 0.6 * areas_in(shapes, edge, count)
        cut = sharp & (exposure_of(shapes, count, solid) < EXPOSED)
        self._zone = grown(cut[shapes], 2)
        depth = 2 * _seam_reach(study) + 2
        seams = (_seams(study) > 0.5) & interior(solid, depth) & ~grown(self._zone, 3)
        count, lines = components(seams)
        seams &= (areas_in(lines, seams, count) > 2 * SPECK * solid.sum())[lines]
        # Of an illustration, one colour can show only the silhouette.
        is_illustration = seams.sum() > MOST_SEAMS * solid.sum()
        self._seam_zone = grown(seams, depth + 1) & (not is_illustration)

    def __call__(self, pixels: Pixels) -> Pixels:
        cover = pixels[..., 3].copy()
        if self._zone.any():
            straight = unpremultiply(pixels)
            tone = luma(straight)
            beyond = (tone < stretched(self._low, pixels)) | (tone > stretched(self._high, pixels))
            where, share, _ = _unmixed(straight, stretched(self._zone, pixels) & beyond)
            cover.ravel()[where] = np.rint(cover.ravel()[where] * (1 - share))
        if self._seam_zone.any():
            cover = np.rint(cover * (1 - _seams(pixels) * stretched(self._seam_zone, pixels))).astype(np.uint8)
        return tinted(cover, self.colour)

    def paint(self, colour: Colour) -> Colour:
        """Return what a shape's colour becomes."""
        return self.colour.faded(colour.alpha / 255)


Recolouring = Reversal | OneColour


def _seam_reach(pixels: Pixels) -> int:
    return max(1, round(SEAM * math.sqrt(pixels.shape[0] * pixels.shape[1])))


def _seams(pixels: Pixels) -> NDArray[np.float32]:
    """Return a thin line along each sharp edge between two colours, as coverage from 0 to 1."""
    solid, colours = solid_of(pixels[..., 3])[..., None], unpremultiply(pixels)[..., :3]
    pen = disc(_seam_reach(pixels))
    high, low = cv2.dilate(colours * solid, pen), cv2.erode(np.where(solid, colours, np.uint8(255)), pen)
    step = np.asarray(cv2.subtract(high, low), np.float32).max(axis=2)
    return np.asarray(cv2.GaussianBlur(((step - 45) / 30).clip(0, 1), (0, 0), 0.6), np.float32)


def exposure_of(shapes: Labels, count: int, solid: Mask) -> Floats:
    """Return, for each shape, the share of its edge that meets the page."""
    edge = ~interior(shapes > 0, 1)
    return np.asarray(areas_in(shapes, edge & ~interior(solid, 2), count) / areas_in(shapes, edge, count).clip(1))


def _unmixed(straight: Pixels, own: Mask) -> tuple[Indices, Floats, Floats]:
    """Return the flat indices of the pixels that hold any of this ink, its share of each, and its pure colour."""
    alpha, colours = straight[..., 3], straight.reshape(-1, 4)[:, :3]
    sure = alpha > alpha.max() // 4
    if not (own & sure).any():
        return np.zeros(0, np.intp), np.zeros(0), np.zeros((0, 3))
    # A faint pixel's colour is mostly rounding, so it goes with the ink next to it.
    own = np.where(sure, own, own | (grown(own & sure, 2) & ~grown(sure & ~own, 2))) & (alpha > 0)
    other = sure & ~own
    # An enlarged raster's seams are wide.
    reach = 2 + max(alpha.shape) // 900
    seam = grown(own, reach) & grown(other, reach) & (alpha > 0)
    where = np.flatnonzero(own | seam)
    share, pure = np.ones(len(where)), colours[where].astype(np.float64)
    if seam.any():
        mixed = seam.take(where)
        near, far = (colours[_purest(side & sure, rival, reach)[seam]] for side, rival in ((own, other), (other, own)))
        along, stray = unmix(pure[mixed], far.astype(np.float64), near.astype(np.float64))
        explained = (stray < 40) & (np.abs(near.astype(np.int16) - far).max(axis=1) > SLACK)
        share[mixed] = np.where(explained, along, own[seam])
        pure[mixed] = np.where(explained[:, None], near, pure[mixed])
    return where, share, pure


def _purest(ink: Mask, rival: Mask, reach: int) -> Indices:
    """Return, for each pixel, the flat index of nearby ink that is clear of its rival, or as clear as can be."""
    core = ink & ~grown(rival, reach - 1)
    return nearest(core | (ink & ~grown(core, 2 * reach)))[1]


def has_inner_edges(study: Pixels) -> bool:
    """Whether two inks meet anywhere. White that is wholly inside other ink does not count: it can be cut out."""
    solid = solid_of(study[..., 3])
    white = solid & (unpremultiply(study)[..., :3].min(axis=2) > WHITE_INK)
    if (white & ~interior(solid, 2)).sum() > SPECK * solid.sum():
        white[:] = False
    seams = (_seams(study) > 0.5) & interior(solid, _seam_reach(study) + 2) & ~grown(white, _seam_reach(study) + 3)
    return bool(seams.sum() > SPECK * solid.sum())
