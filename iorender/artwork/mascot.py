"""A mascot or an emblem, which would be a negative in white, and so stands on white instead."""

import math

import cv2
import numpy as np

from iorender.artwork.pieces.labels import Mask, components, filled_in, nearest
from iorender.core.frame import Pixels, solid_of

# The least length of all its outlines, against the side of a square as large as its hull.
INTRICATE = 11
# A line of this share of that side is straight, and a drawing has less than this share of its outlines in those.
LONG_LINE, MOST_STRAIGHT = 0.16, 0.22
# Eyes and the like float in its holes. They are under this share of that side across, and over this many pixels.
LARGEST_FEATURE, SPECK = 0.2, 6
# Its share of all the ink, which leaves no room for a name.
ALL_BUT_TRIMMINGS = 0.9
# In the study's pixels: the width of its white rim, half the widest gap that the white spans, and the blur of its edge.
RIM, SPAN, SMOOTHING = 7, 14, 2
# A ring of its own starts within so many pixels of its edge, and ink crosses less than this share of it.
DEEPEST_RING, RING_GAPS = 24, 0.03


def is_mascot(solid: Mask) -> bool:
    """Whether the ink is one intricate shape of curves, with two or more small features inside it."""
    bodies = components(filled_in(solid))[1][solid]
    if np.bincount(bodies).max() < ALL_BUT_TRIMMINGS * len(bodies):
        return False
    outlines, tree = cv2.findContours(solid.view(np.uint8), cv2.RETR_TREE, cv2.CHAIN_APPROX_NONE)
    side, length = math.sqrt(cv2.contourArea(cv2.convexHull(np.vstack(outlines)))), sum(map(len, outlines))
    parents = tree[0, :, 3]
    floating = (each for each, hole in zip(outlines, parents, strict=True) if hole >= 0 and parents[hole] >= 0)
    features = [each for each in floating if max(cv2.boundingRect(each)[2:]) < LARGEST_FEATURE * side]
    if sum(cv2.contourArea(each) > SPECK for each in features) < 2 or length < INTRICATE * side:
        return False
    corners = (cv2.approxPolyDP(each, 1.2, True)[:, 0] for each in outlines)
    lines = np.concatenate([np.hypot(*(each - np.roll(each, 1, axis=0)).T) for each in corners])
    return bool(lines[lines > LONG_LINE * side].sum() < MOST_STRAIGHT * length)


class Sticker:
    """White behind all of the ink, and a rim round it. The study has a margin for that."""

    def __init__(self, study: Pixels) -> None:
        pad = SPAN + 2
        solid = np.pad(solid_of(study[..., 3]), pad)
        depth = nearest(~filled_in(nearest(solid)[0] <= RIM + SPAN))[0] - SPAN
        # Where it has a white ring of its own, a second would change it. The white then stops under the outermost ink.
        rings = np.rint(depth).astype(np.intp).clip(0).ravel()
        inked = (np.bincount(rings, solid.ravel()) / np.bincount(rings).clip(1))[RIM + 4 : RIM + DEEPEST_RING]
        zone = (depth > (RIM + 2 if (inked < RING_GAPS).any() else 0)).astype(np.float32)
        self._blurred = cv2.GaussianBlur(zone, (0, 0), SMOOTHING)[pad:-pad, pad:-pad]

    def __call__(self, pixels: Pixels) -> Pixels:
        # The blur is sharpened to one pixel at this size, which gives a smooth edge at any.
        steepness = SMOOTHING * math.sqrt(math.tau) * len(pixels) / len(self._blurred)
        blurred = np.asarray(cv2.resize(self._blurred, pixels.shape[1::-1]), np.float32)
        cover = ((blurred - 0.5) * steepness + 0.5).clip(0, 1)[..., None]
        return np.asarray(pixels + np.rint((255 - pixels[..., 3:]) * cover), np.uint8)
