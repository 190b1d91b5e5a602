"""Which colours of ink would be lost on a page."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from iorender.core.colour import BLACK, LUMINANCE, WHITE, Colour
from iorender.core.frame import OPAQUE, Floats, Pixels, channels, words

# On a gradient or a photo, ink is lost if it cannot be told from this share of what is behind it.
LOST_SHARE = 0.25
MOST_PAGE_COLOURS = 24
# By the page's luminance: the least contrast for greys and for hues, and the RGB distance at which a hue shows
# without it. Pale ink on white is a designer's choice long before the same ratio can be read on black.
PAGE_LUMINANCES = (0.03, 0.2, 0.8)
GREY_CONTRAST, HUE_CONTRAST, HUE_DISTANCE = (2.3, 1.8, 1.25), (1.7, 1.6, 1.25), (125, 125, 48)
# The spread of channels that still reads as grey. Near black, a tint is harder to see.
GREY_SPREAD, DARK_GREY_SPREAD, DARK = 32, 64, 100

LINEAR = np.array([Colour(level, level, level).luminance for level in range(256)])


def is_neutral(ink: Pixels) -> NDArray[np.bool_]:
    red, green, blue = ink[..., 0], ink[..., 1], ink[..., 2]
    high, low = np.maximum(np.maximum(red, green), blue), np.minimum(np.minimum(red, green), blue)
    return np.asarray(high - low <= np.where(high < DARK, DARK_GREY_SPREAD, GREY_SPREAD))


def lost_share(ink: Pixels, page: Sequence[Colour]) -> Floats:
    """For a list of straight pixels, the share of the page's colours that each cannot be told from."""
    distinct, places = np.unique(words(ink) | OPAQUE, return_inverse=True)
    colours = channels(distinct)
    neutral, levels = is_neutral(colours), colours[:, :3].astype(np.int32)
    luminance = (LINEAR[levels] * LUMINANCE).sum(axis=1) + 0.05
    sampled = page[:: 1 + (len(page) - 1) // MOST_PAGE_COLOURS]
    losses = np.zeros(len(colours))
    for behind in sampled:
        grey, hue, apart = (
            np.interp(behind.luminance, PAGE_LUMINANCES, limits)
            for limits in (GREY_CONTRAST, HUE_CONTRAST, HUE_DISTANCE)
        )
        ratio = luminance / (behind.luminance + 0.05)
        contrast = np.maximum(ratio, 1 / ratio)
        # The nearer two colours are in lightness, the further apart their hues must be.
        near = ((levels - behind[:3]) ** 2).sum(axis=1) < (apart * np.interp(contrast, [1.15, 1.5], [1.3, 1])) ** 2
        losses += np.where(neutral, contrast < grey, (contrast < hue) & near)
    return np.asarray(losses[places] / len(sampled))


def is_lost(ink: Pixels, page: Sequence[Colour]) -> NDArray[np.bool_]:
    return lost_share(ink, page) >= LOST_SHARE


def clearest_on(page: Sequence[Colour]) -> Colour:
    """White or black. White is what brands use on their own colours, so it wins wherever it is clear enough."""
    white, black = (float(np.quantile([ink.contrast(behind) for behind in page], 0.2)) for ink in (WHITE, BLACK))
    return WHITE if white >= min(black, 2.8) else BLACK
