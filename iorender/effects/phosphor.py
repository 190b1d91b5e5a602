"""Making dark inks show on a dark screen."""

from functools import partial

import cv2
import numpy as np

from iorender.core.colour import Colour
from iorender.core.colour_arrays import luma, opaque_words, solid_colours
from iorender.core.frame import Floats, Frame, PackedPixels, Pixels, Plane, as_uint32, channels, tinted
from iorender.core.masks import interior, square
from iorender.core.rims import rim_of
from iorender.effects.analysis import Analysis
from iorender.effects.ink_uses import InkUses
from iorender.effects.recolouring import ColourTable, over, straightened, with_cover

# The brightness that dark inks are raised to: a true colour, one so deep that it serves as black, and black.
RAISED_COLOUR, RAISED_DEEP, RAISED_BLACK = 132, 218, 244
# A dull colour has little hue to show by, so up to the first saturation it is raised further.
RAISED_DULL, DULL_SATURATION = 186, (0.4, 0.55)
# Ink is dark up to the first luma, or up to the second if it is dull and makes this share of the outline.
DARK_LUMA, DULL_LUMA, DULL_SHARE = 120, 150, 0.08
# A red shows on a dark screen far better than its luma says, and counts as this share of its level.
RED_CREDIT = 0.68
# Dark ink is an outline or a badge if this share of its edge meets brighter ink.
BOUND_SHARE = 0.14
# Ink with no channel above these is lost on the screen.
LOST_LEVELS = (84, 96, 110)
RIM = Colour(180, 200, 255)
SPAN_OVER_RIM = 90
BROAD_SHARE = 0.05
# On a pale screen black is raised only enough to show the lines.
BLACK_LEVEL = 40


class DarkScreen:
    """Dark lettering is brightened. Outlines and badges keep their colour, and a dark badge gets a pale rim."""

    def __init__(self, analysis: Analysis, spot: int) -> None:
        artwork = analysis.focus
        self._uses = InkUses(artwork, partial(_dark, _dark_luma(analysis)), BOUND_SHARE, spot)
        self._raising = ColourTable(lambda colours: opaque_words(_brightened(colours) - colours))
        rim = max(1, round(analysis.span / SPAN_OVER_RIM / spot))
        self._rim = rim if self._uses.any_bound and _has_broad_darks(artwork, rim * spot) else 0

    def _raised(self, straight: Pixels) -> PackedPixels:
        return as_uint32(np.asarray(cv2.add(straight, channels(self._raising.look_up(straight))), np.uint8))

    def __call__(self, frame: Frame) -> Frame:
        uses = self._uses
        box = frame.box.grown(self._rim).intersection(frame.size.box)
        patch = frame.crop(box)
        if uses.any_free:
            straight = straightened(patch)
            raised = with_cover(self._raised(straight), patch)
            patch = (
                channels(np.where(uses.free(straight), as_uint32(raised), as_uint32(patch)))
                if uses.any_bound
                else raised
            )
        if self._rim:
            rim = cv2.dilate(_lost_ink(straightened(patch)), square(self._rim))
            patch = over(patch, tinted(np.asarray(rim, np.uint8), RIM))
        return Frame(frame.size, box[:2], patch)


def off_black(frame: Frame) -> Frame:
    """Return the frame with black raised to a grey, in which the lines of a pale screen show."""
    red, green, blue, alpha = cv2.split(frame.patch)
    floor = cv2.convertScaleAbs(alpha, alpha=BLACK_LEVEL / 255)
    lift = cv2.subtract(floor, cv2.max(cv2.max(red, green), blue))
    patch = cv2.add(frame.patch, cv2.merge([lift, lift, lift, np.zeros_like(lift)]))
    return Frame(frame.size, frame.origin, np.asarray(patch, np.uint8))


def _lost_ink(straight: Pixels) -> Plane:
    """Return the coverage of the ink that does not show on the screen."""
    dark = cv2.inRange(straight, (0,) * 4, (*LOST_LEVELS, 255))
    return np.asarray(cv2.min(dark, cv2.extractChannel(straight, 3)), np.uint8)


def _has_broad_darks(artwork: Frame, rim: int) -> bool:
    """Whether whole shapes would be lost on the screen. Round mere outlines, a rim would be noise."""
    lost = _lost_ink(straightened(artwork.patch)) >= 128
    return bool(interior(lost, rim + 1).sum() > BROAD_SHARE * lost.sum())


def _dark_luma(analysis: Analysis) -> int:
    """Return the luma up to which ink is dark. It takes in any dull colour that makes much of the outline."""
    patch = analysis.focus.patch
    edges = channels(solid_colours(patch[rim_of(patch[..., 3] >= 128, diagonal=True)]))[:, :3].astype(np.float64)
    light, saturation = luma(edges), np.ptp(edges, axis=1) / edges.max(axis=1, initial=1)
    dull = light[(saturation < DULL_SATURATION[0]) & (light > DARK_LUMA) & (light < DULL_LUMA)]
    return round(float(np.median(dull))) + 8 if len(dull) > DULL_SHARE * len(edges) else DARK_LUMA


def _dark(ceiling: int, straight: Pixels) -> Plane:
    dim = cv2.inRange(cv2.cvtColor(straight, cv2.COLOR_RGBA2GRAY), (0,), (ceiling,))
    return np.asarray(cv2.min(dim, cv2.inRange(straight, (0,) * 4, (RAISED_COLOUR / RED_CREDIT, 255, 255, 255))))


def _brightness(colours: Floats) -> Floats:
    return np.asarray(np.maximum(luma(colours)[:, None], RED_CREDIT * colours[:, :1]))


def _brightened(colours: Floats) -> Floats:
    """Return the colours for a dark screen: black turns white, and a deep colour brightens but keeps its hue."""
    light, chroma = _brightness(colours), np.ptp(colours, axis=1)[:, None]
    brightest = colours.max(axis=1, keepdims=True).clip(1)
    grey = colours + np.maximum(RAISED_BLACK - 1.3 * light, 0)
    depth = np.interp(light, (52, 85), (1, 0)) * np.interp(brightest, (125, 200), (1, 0))
    goal = RAISED_COLOUR + depth * (RAISED_DEEP - RAISED_COLOUR)
    dullness = np.interp(chroma / brightest, DULL_SATURATION, (1, 0))
    goal = np.maximum(goal, RAISED_COLOUR + dullness * (RAISED_DULL - RAISED_COLOUR))
    vivid = colours * np.clip(goal / light.clip(1), 1, 255 / brightest)
    shortfall = (goal - _brightness(vivid)).clip(0)
    vivid += (255 - vivid) * shortfall / (255 - goal + shortfall)
    return np.asarray(grey + np.interp(chroma, (28, 56), (0, 1)) * (vivid - grey))
