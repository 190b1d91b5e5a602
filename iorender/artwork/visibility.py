"""Which colours of ink would be lost on a page."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from iorender.core.colour import BLACK, LINEAR, LUMINANCE, WHITE, Colour
from iorender.core.frame import OPAQUE, Floats, Pixels, channels, words

# On a gradient or a photo, ink is lost if it cannot be told from this share of what is behind it.
LOST_SHARE = 0.25
MOST_PAGE_COLOURS = 24
# By the page's luminance: the least contrast for greys and for hues, and the RGB distance at which a hue shows
# without it. Pale ink on white is a designer's choice long before the same ratio can be read on black.
PAGE_LUMINANCES = (0.03, 0.2, 0.8)
GREY_CONTRAST, HUE_CONTRAST, HUE_DISTANCE = (3, 1.8, 1.25), (1.7, 1.6, 1.25), (125, 125, 48)
# The same for greys and for hues beside light words, where a name has to be read as they are.
NAME_CONTRAST, HUED_NAME_CONTRAST = (4.5, 1.8, 1.25), (1.7, 2.7, 1.25)
# The spread of channels that still reads as grey. Near black, a tint is harder to see.
GREY_SPREAD, DARK_GREY_SPREAD, DARK = 32, 64, 100
# On a busy photo, hue alone does not part a logo from the detail behind it.
BUSY_CONTRAST = 3
# By the share of its box that a logo covers, the contrast below which it is dim: thin lines need more.
DENSITIES, DIM_CONTRAST, DIM_SHARE = (0.22, 0.35), (3.6, 2.4), 0.97
# Letters in a hue need this contrast on a near-black page, unless its red or green is this strong.
LETTER_CONTRAST, VIVID = 3, 200
# The share of a shape that must be so deep for all of it to count.
DEEP_SHAPE = 0.9
# From this contrast, white is clear enough for a logo.
CLEAR_WHITE = 2.8


def luminances(colours: Pixels) -> Floats:
    """Of RGB colours, along the last axis."""
    return np.asarray((np.take(LINEAR, colours) * LUMINANCE).sum(axis=-1))


def is_neutral(ink: Pixels) -> NDArray[np.bool_]:
    red, green, blue = ink[..., 0], ink[..., 1], ink[..., 2]
    high, low = np.maximum(np.maximum(red, green), blue), np.minimum(np.minimum(red, green), blue)
    return np.asarray(high - low <= np.where(high < DARK, DARK_GREY_SPREAD, GREY_SPREAD))


@dataclass(frozen=True)
class Page:
    colours: tuple[Colour, ...]
    """From darkest to lightest, each for an equal area."""
    lettering: Colour | None = None
    """The ink of the still words that share it with the artwork."""
    busy: bool = False
    name: str = ""
    """What notices call it, if it is no background of the job's."""

    @property
    def typical(self) -> Colour:
        return self.colours[len(self.colours) // 2]

    @property
    def is_near_black(self) -> bool:
        return self.typical.luminance < PAGE_LUMINANCES[0]

    @property
    def has_light_words(self) -> bool:
        ink, page = self.lettering, self.typical
        return ink is not None and ink.luminance > page.luminance and ink.contrast(page) >= CLEAR_WHITE

    @property
    def clearest(self) -> Colour:
        """White or black. White is what brands use on their own colours, so it wins wherever it is clear enough."""
        white, black = (sorted(map(ink.contrast, self.colours))[len(self.colours) // 5] for ink in (WHITE, BLACK))
        return WHITE if white >= min(black, CLEAR_WHITE) else BLACK

    def lost_share(self, ink: Pixels) -> Floats:
        """For a list of straight pixels, the share of the page's colours that each cannot be told from."""
        distinct, places = np.unique(words(ink) | OPAQUE, return_inverse=True)
        colours = channels(distinct)
        neutral, levels = is_neutral(colours), colours[:, :3].astype(np.int32)
        luminance, light_words = luminances(colours[:, :3]) + 0.05, self.has_light_words
        sampled = self.colours[:: 1 + (len(self.colours) - 1) // MOST_PAGE_COLOURS]
        losses = np.zeros(len(colours))
        for behind in sampled:
            grey, hue, apart = (
                np.interp(behind.luminance, PAGE_LUMINANCES, limits)
                for limits in (GREY_CONTRAST, HUED_NAME_CONTRAST if light_words else HUE_CONTRAST, HUE_DISTANCE)
            )
            ratio = luminance / (behind.luminance + 0.05)
            contrast = np.maximum(ratio, 1 / ratio)
            # The nearer two colours are in lightness, the further apart their hues must be.
            near = ((levels - behind[:3]) ** 2).sum(axis=1) < (apart * np.interp(contrast, [1.15, 1.5], [1.3, 1])) ** 2
            # Beside light words, a dark name sinks into the page, whatever its contrast.
            grey_lost = (
                ratio < np.interp(behind.luminance, PAGE_LUMINANCES, NAME_CONTRAST) if light_words else contrast < grey
            )
            losses += np.where(neutral, grey_lost, (contrast < hue) & near) | (contrast < BUSY_CONTRAST * self.busy)
        return np.asarray(losses[places] / len(sampled))

    def contrasts(self, ink: Pixels) -> Floats:
        """With its typical colour; under 1 for ink that is darker."""
        return (luminances(ink[:, :3]) + 0.05) / (self.typical.luminance + 0.05)

    def dims(self, ink: Pixels, density: float) -> bool:
        """Whether this ink is all a deep hue on a near-black page, where it shows but only dimly."""
        dim = self.contrasts(ink) < np.interp(density, DENSITIES, DIM_CONTRAST)
        dim &= ~is_neutral(ink)
        return bool(self.is_near_black and dim.mean() > DIM_SHARE)

    def too_deep_to_read(self, ink: Pixels) -> NDArray[np.bool_]:
        """Which of this ink is a hue that would make faint letters on a near-black page."""
        faint = self.contrasts(ink) < LETTER_CONTRAST
        return np.asarray(faint & ~is_neutral(ink) & (ink[:, :2].max(axis=1) < VIVID) & self.is_near_black)

    def deep_shapes(self, ink: Pixels, owners: NDArray[np.integer]) -> NDArray[np.bool_]:
        """For each label in `owners`, whether nearly all of its ink is too deep to read."""
        return np.asarray(np.bincount(owners, self.too_deep_to_read(ink)) > DEEP_SHAPE * np.bincount(owners))

    def loses(self, ink: Pixels) -> NDArray[np.bool_]:
        return self.lost_share(ink) >= LOST_SHARE
