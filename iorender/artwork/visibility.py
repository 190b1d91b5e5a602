"""How well each colour of ink shows on a page."""

from dataclasses import dataclass

import numpy as np

from iorender.core.colour import BLACK, LINEAR, LUMINANCE, WHITE, Colour
from iorender.core.frame import OPAQUE, Floats, Mask, Pixels, as_uint32, channels

MOST_PAGE_COLOURS = 24
# By the page's luminance: the contrast at which a grey and a hue can be read, and the RGB distance at which a hue
# can be read without it. Pale ink on white is a designer's choice long before the same ratio can be read on black.
PAGE_LUMINANCES = (0.03, 0.2, 0.8)
GREY_CONTRAST, HUE_CONTRAST, HUE_DISTANCE = (3.4, 1.6, 1.25), (2.5, 1.6, 1.25), (195, 90, 48)
# A grey name needs more on a dark page, or it is the dimmest of the words there.
NAME_CONTRAST = (4.5, *GREY_CONTRAST[1:])
# On a busy photo, hue alone does not part a logo from the detail behind it.
BUSY_CONTRAST = 3
# In a study's pixels. A finer line is under a pixel wide in a small file.
HAIRLINE = 5
# The spread of channels that still reads as grey. Near black, a tint is harder to see.
GREY_SPREAD, DARK_GREY_SPREAD, DARK = 32, 60, 80
# From this contrast, white is clear enough for a logo.
CLEAR_WHITE = 2.8


def luminances(colours: Pixels) -> Floats:
    """Return the luminance of RGB colours, which lie along the last axis."""
    return np.asarray((np.take(LINEAR, colours) * LUMINANCE).sum(axis=-1))


def is_neutral(ink: Pixels) -> Mask:
    """Return which straight pixels read as black, white or grey."""
    red, green, blue = ink[..., 0], ink[..., 1], ink[..., 2]
    high, low = np.maximum(np.maximum(red, green), blue), np.minimum(np.minimum(red, green), blue)
    return np.asarray(high - low <= np.where(high < DARK, DARK_GREY_SPREAD, GREY_SPREAD))


@dataclass(frozen=True)
class Page:
    """What is behind a logo."""

    colours: tuple[Colour, ...]
    """Its colours from darkest to lightest, each for an equal area."""
    lettering: Colour | None = None
    """The ink of the still words that share it with the artwork."""
    busy: bool = False

    @property
    def typical(self) -> Colour:
        return self.colours[len(self.colours) // 2]

    @property
    def is_near_white(self) -> bool:
        return self.typical.luminance > PAGE_LUMINANCES[-1]

    @property
    def clearest(self) -> Colour:
        """White or black, to agree with any words. Brands use white on their own colours wherever it is clear."""
        if self.lettering:
            return WHITE if self.lettering.luminance > self.typical.luminance else BLACK
        white, black = (sorted(map(ink.contrast, self.colours))[len(self.colours) // 5] for ink in (WHITE, BLACK))
        return WHITE if white >= min(black, CLEAR_WHITE) else BLACK

    def visibility(self, ink: Pixels, is_name: bool = False) -> Floats:
        """Score a list of straight pixels: 0 for the page's own colour, and 1 where small letters can just be read.

        On a gradient or a photo, the score holds for three quarters of the page.
        """
        distinct, places = np.unique(as_uint32(ink) | OPAQUE, return_inverse=True)
        colours = channels(distinct)[:, :3]
        neutral, luminance = is_neutral(colours), luminances(colours)
        scores = []
        for behind in self.colours[:: 1 + (len(self.colours) - 1) // MOST_PAGE_COLOURS]:
            grey, hue, apart = (
                np.interp(behind.luminance, PAGE_LUMINANCES, limits)
                for limits in (NAME_CONTRAST if is_name else GREY_CONTRAST, HUE_CONTRAST, HUE_DISTANCE)
            )
            contrast = np.abs(np.log((luminance + 0.05) / (behind.luminance + 0.05)))
            distance = np.linalg.norm(colours - np.array(behind[:3]), axis=1)
            score = np.where(neutral, contrast / np.log(grey), np.maximum(contrast / np.log(hue), distance / apart))
            scores.append(np.minimum(score, contrast / np.log(BUSY_CONTRAST)) if self.busy else score)
        return np.asarray(np.sort(scores, axis=0)[len(scores) // 4][places])

    def shows(self, *colours: Colour) -> bool:
        return bool((self.visibility(np.array(colours, np.uint8)) >= 1).all())
