"""A picture divided by its main colours. A gradient counts as one colour."""

import math
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from iorender.artwork.figure import Piece
from iorender.core.colour import Colour
from iorender.core.colour_arrays import typical_colour
from iorender.core.frame import Floats, Mask, channels
from iorender.core.labels import rim_shares, spread
from iorender.core.masks import disc, interior, mean_stroke, square
from iorender.core.palette import Indices

Labels = NDArray[np.uint8]
"""For each pixel, the number of its colour from 1, or 0 where there is no ink."""

# Regions are found on a picture of at most this area.
LARGEST_AREA = 900 * 500
# A step between neighbouring pixels, in levels, that is an edge rather than a gradient.
EDGE = 14
MOST_SHADES, MOST_COLOURS = 24, 8
# In RGB distance, a colour this near the page's cannot be seen on it.
LOST = 60
# The widest outline, as a share of the artwork's size, and the largest speck, as a share of its ink.
OUTLINE, SPECK = 0.036, 0.004


class Regions:
    """A piece's ink, labelled by colour on a reduced copy."""

    def __init__(self, piece: Piece, distinct: float, background: Colour) -> None:
        """Colours closer than `distinct` in RGB are one."""
        patch = piece.fine.patch if piece.solid.any() else np.zeros((1, 1, 4), np.uint8)
        shrink = min(1, math.sqrt(LARGEST_AREA / patch[..., 3].size))
        size = np.ceil(np.array(patch.shape[1::-1]) * shrink).astype(int)
        small = cv2.resize(patch, size.tolist(), interpolation=cv2.INTER_AREA)
        self.pixels = np.asarray(cv2.cvtColor(small, cv2.COLOR_mRGBA2RGBA), np.uint8)
        self.low, self.pitch = piece.low, piece.extent.clip(1e-3) / size
        alpha = self.pixels[..., 3]
        self.ink: Mask = alpha >= alpha.max() * 0.4
        self.steady = _steady(self.pixels, self.ink)
        """Ink away from the edges between colours, whose blends are no colour of the artwork's."""
        shades = np.zeros(alpha.shape, np.uint8)
        shades[self.steady] = _shades(self.pixels[self.steady], distinct)
        self.nearest = spread(_merged_shades(shades, self.ink))
        """Labels for every pixel, with or without ink."""
        self.labels: Labels = self.nearest * self.ink
        self.count = int(self.nearest.max())
        self.colours = [background, *(self.colour_of(self.labels == label) for label in range(1, self.count + 1))]
        page = background[:3] if background.alpha > 127 else (255, 255, 255)
        self.shows = np.array([math.dist(colour[:3], page) > LOST for colour in self.colours])
        self.shows[0] = False

    def colour_of(self, area: Mask) -> Colour:
        return typical_colour(self.pixels[area & self.steady if (area & self.steady).any() else area])

    def flat(self, label: int) -> bool:
        """Whether it is all but one colour, rather than a gradient."""
        pixels = self.pixels[(self.labels == label) & self.steady][::7, :3].astype(np.int16)
        return bool((np.abs(pixels - self.colours[label][:3]).max(axis=1) <= 8).sum() >= 0.75 * len(pixels))

    @cached_property
    def stroke(self) -> float:
        """About how thick the ink is, in the output's pixels."""
        return float(mean_stroke(self.ink) * self.pitch.mean())

    def placed(self, points: ArrayLike) -> Floats:
        """Return columns and rows of this copy in the output's pixels."""
        return np.asarray((np.asarray(points) + 0.5) * self.pitch + self.low)

    def feature_share(self) -> float:
        """Return the share of the ink that is dark lines and specks well inside a shape, as a face's are."""
        reach = square(self._outline_width)
        inside = cv2.erode(self.bodies, reach, borderValue=(0,)) == cv2.dilate(self.bodies, reach)
        lightness = np.array([colour.luminance for colour in self.colours])
        return float(((lightness[self.labels] < lightness[self.bodies]) & inside).sum() / self.ink.sum())

    @property
    def _outline_width(self) -> int:
        return max(3, round(OUTLINE * math.sqrt(self.ink.size))) | 1

    @cached_property
    def bodies(self) -> Labels:
        """The labels, with outlines and specks given to the shapes round them."""
        if self.count == 1:
            return self.labels
        bodies = np.zeros_like(self.labels)
        pen = disc(self._outline_width // 2)
        inner = interior(self.ink, 1)
        for label in range(1, self.count + 1):
            own = self.labels == label
            parts, inner_share = rim_shares(own, inner)
            thick = cv2.morphologyEx(own.view(np.uint8), cv2.MORPH_OPEN, pen, borderValue=(0,)) > 0
            areas = np.bincount(parts.ravel())
            is_thin = np.bincount(parts[thick], minlength=len(areas)) < 0.4 * areas
            slight = (is_thin | (areas < SPECK * self.ink.sum())) & (inner_share > 0.35)
            bodies[own & ~slight.take(parts)] = label
        return spread(bodies) * self.ink if bodies.any() else self.labels


def _steady(pixels: NDArray[np.uint8], ink: Mask) -> Mask:
    outside = channels(~ink * np.uint32(0xFFFFFFFF))
    steps = cv2.subtract(cv2.dilate(pixels & ~outside, square(1)), cv2.erode(pixels | outside, square(1)))
    steady: Mask = (np.maximum(np.maximum(steps[..., 0], steps[..., 1]), steps[..., 2]) <= EDGE) & ink
    return steady if steady.any() else ink


def _shades(pixels: NDArray[np.uint8], distinct: float) -> Labels:
    """Return each pixel's nearest among the commonest distinct colours, numbered from 1."""
    levels = (pixels[:, :3] >> 3).astype(np.intp)
    keys = levels[:, 0] << 10 | levels[:, 1] << 5 | levels[:, 2]
    counts = np.bincount(keys)
    used = np.flatnonzero(counts)
    colours = 8 * np.stack([used >> 10, used >> 5 & 31, used & 31], axis=1)
    gaps, table = np.full(len(used), np.inf), np.zeros(len(counts), np.uint8)
    for shade in range(1, MOST_SHADES + 1):
        left = counts[used] * (gaps > distinct)
        if left.sum() <= 0.001 * len(keys):
            break
        gap = np.linalg.norm(colours - colours[left.argmax()], axis=1)
        table[used[gap < gaps]] = shade
        gaps = np.minimum(gaps, gap)
    return np.asarray(table[keys])


def _merged_shades(shades: Labels, ink: Mask) -> Labels:
    """Merge shades that mostly meet without an edge. Colours are numbered by area, and the smallest dropped."""
    count = int(shades.max()) + 1

    def border_lengths(labels: Labels) -> Indices:
        pairs = np.zeros(count * count, np.intp)
        for first, second in ((labels[1:], labels[:-1]), (labels[:, 1:], labels[:, :-1])):
            differ = first != second
            pairs += np.bincount(first[differ].astype(np.intp) * count + second[differ], minlength=count * count)
        return pairs.reshape(count, count) + pairs.reshape(count, count).T

    if count == 2:
        return shades
    smooth, every = border_lengths(shades), border_lengths(spread(shades) * ink)
    family = np.arange(count)
    for first, second in np.argwhere(smooth[1:, 1:] > 0.5 * every[1:, 1:] + 3) + 1:
        family[family == family[second]] = family[first]
    areas = np.bincount(family[1:], np.bincount(shades.ravel())[1:], count)
    ranks = np.argsort(np.argsort(-areas, kind="stable")) + 1
    return np.asarray((ranks * (ranks <= MOST_COLOURS) * (areas > 0)).astype(np.uint8)[family].take(shades))
