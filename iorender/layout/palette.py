"""Colour roles derived from a brand, and the one rule that moves a colour to a contrast."""

import cmath
import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from iorender.core.colour import BLACK, WHITE, Colour, ink_on
from iorender.core.oklab import distance, from_oklab, to_oklab

CONTRAST, LARGE_CONTRAST = 4.5, 3
"""What WCAG asks for between words and their ground, and between large words and theirs."""
# Each role keeps the brand's hue, with this lightness and at most this chroma in OKLCH.
ROLES = {
    "paper": (0.98, 0.01),
    "stone": (0.955, 0.012),
    "tint": (0.92, 0.055),
    "soft": (0.83, 0.12),
    "deep": (0.29, 0.09),
    "ink": (0.24, 0.03),
    "night": (0.145, 0.018),
}
# In OKLCH: the least chroma of a colour rather than a grey, and the lightness at which one is most a brand's.
LEAST_CHROMA, MID_TONE = 0.05, 0.58
# What each place further down a logo's colours, from the commonest, multiplies their rank by.
RANK_COST = 0.82
# With this many hues none is the brand's, so blue is preferred, as it does not read as an alert.
RAINBOW_HUES, BLUES = 4, (222, 270)
# With this many hues, one on which white words can be read is preferred.
SEVERAL_HUES = 3
# A logo's own dark colour has less lightness than this, and more chroma.
NAVY = 0.38, 0.025
# A black logo gets warm greys.
WARM_GREY = cmath.rect(0.006, math.radians(80))
# In degrees. Deepened, these hues turn brown or olive, so they bend towards the first.
AMBER, YELLOW_GREEN = 40, 125
BROWNING = 24, 135
STONE = cmath.rect(0.012, math.radians(88))
YELLOW, PINK, YELLOWISH = Colour(255, 217, 61), Colour(255, 158, 205), (70, 135)
GLOW_LIGHTNESS, GLOW_CHROMA, NEIGHBOUR = 0.66, 0.17, math.radians(38)
# Lightnesses: of a black brand's glow, and the least of a true yellow.
SILVER, PALE_YELLOW = 0.82, 0.78
# The least contrast with black of a colour for a dark page.
BRIGHT = 4
CHARCOAL = Colour(27, 27, 29)
# For a brand with no colour, whose roles can differ only in lightness.
NEUTRALS = {"tint": Colour(228, 223, 213), "soft": Colour(158, 155, 150), "deep": CHARCOAL, "ink": CHARCOAL}
# How far a yellow is mixed with white.
PALED = {"soft": 0.45, "tint": 0.66}
# In OKLab.
NEAR_THE_BRAND = 0.1
LIGHTNESS_STEP = 0.005
# A colour that has this share of a contrast can be moved to it unnoticed.
UNNOTICED = 0.88
# The least contrast with a light label from which a fill is deepened: most fills, then amber or the user's own.
NEARLY_DEEP, VERY_NEARLY_DEEP = 2.9, 4.1
# A colour is moved to a contrast only if it has come this share of the way, or else another is preferred.
NEAR_ENOUGH = 0.55

Swatches = Sequence[str | Colour]
"""Roles or colours, in order of preference."""


class Palette:
    """A brand's colours, and the roles that derive from them."""

    def __init__(self, given: Sequence[Colour], own: Sequence[Colour]) -> None:
        """`given` are the user's colours, and `own` the logo's, commonest first."""
        self._given = [colour for colour in given if colour.alpha == 255]
        own = () if self._given else own
        self.brand = self._given or _ranked_as_brand(own)
        """The first is the brand's colour, and the rest stand in where that would not show."""
        chromatic = _chromatic(self.brand)
        self._hue, self._hues = to_oklab(chromatic[0])[1] if chromatic else WARM_GREY, max(1, _count_hues(chromatic))
        self._navy = [each for each in own if to_oklab(each)[0] < NAVY[0] and abs(to_oklab(each)[1]) > NAVY[1]][:1]

    def colours(self, swatches: Swatches) -> list[Colour]:
        return [colour for swatch in swatches for colour in self._colours_of(swatch)]

    def fill(self, swatches: Swatches, page: Sequence[Colour], least: float = 1) -> Colour:
        """Return the first colour that stands out from the page by this contrast, or nearly does, moved to it."""
        choices = self.colours(swatches)
        if page[0].is_clear:
            return choices[0]
        nearly = 1 + NEAR_ENOUGH * (least - 1) if page[0] == page[-1] else least
        near = (each for each in choices if _least_contrast(each, page) >= (least if each in self._given else nearly))
        colour = next(near, None) or max(choices, key=lambda each: _least_contrast(each, page))
        return with_contrast(colour, min(page, key=colour.contrast), least)

    def ink(self, swatches: Swatches, page: Sequence[Colour], least: float = CONTRAST) -> Colour:
        """Return the first colour that can be read on the page, or else the best one, moved until it can.

        `page` runs from darkest to lightest. Where nothing shows on all of it, this is the ink to put a shade behind.
        """
        choices, middle = self.colours(swatches), page[len(page) // 2]
        if middle.is_clear:
            return ink_on(middle)
        if len(swatches) == 1 and page[0] == page[-1]:
            return with_contrast(choices[0], middle, least)
        if clear := [colour for colour in choices if _least_contrast(colour, page) >= least]:
            return clear[0]
        if page[0] != page[-1]:
            # White on a deepened colour looks richer than black on a washed one.
            is_deep = middle.luminance < 0.36 or page[len(page) // 8].luminance < 0.1
            return WHITE if is_deep else self._colours_of("ink")[0]
        return with_contrast(max(choices, key=middle.contrast), middle, least)

    def fill_under(self, label: Colour, fill: Colour, least: float = CONTRAST) -> Colour:
        """Return the fill, deepened for a light label if it is nearly deep enough: a dark one reads as a warning."""
        is_amber = AMBER < _degrees(fill) < YELLOW_GREEN
        nearly = VERY_NEARLY_DEEP if is_amber or fill in self._given else NEARLY_DEEP
        is_near = label.luminance > fill.luminance and label.contrast(fill) >= nearly
        return with_contrast(fill, label, least) if is_near else fill

    def _colours_of(self, swatch: str | Colour) -> list[Colour]:
        if isinstance(swatch, Colour):
            return [swatch]
        if swatch in ("white", "black"):
            return [WHITE if swatch == "white" else BLACK]
        if swatch == "brand":
            return self.brand or self._colours_of("ink")
        if swatch == "field":
            return [_deepened(self._colours_of("brand")[0])]
        if swatch in ("accent", "glow"):
            return self._accent() if swatch == "accent" else self._glows()
        if swatch == "bright":
            return [each for each in self.brand[:1] if each.contrast(BLACK) >= BRIGHT] or self._glows()[:1]
        if swatch == "pastel":
            if not self.brand:
                return [YELLOW.mixed(WHITE, PALED["soft"])]
            # A pale brand's soft tone is nearly the brand's own, and its logo would sink into that.
            soft = self._colours_of("soft")
            return soft if distance(soft[0], self.brand[0]) >= NEAR_THE_BRAND else self._colours_of("tint")
        if swatch in NEUTRALS and not self.brand:
            return [NEUTRALS[swatch]]
        if swatch in ("tint", "soft") and self.brand and _is_yellow(self.brand[0]):
            # Any duller, it would be khaki.
            return [self.brand[0].mixed(WHITE, PALED[swatch])]
        if swatch == "stone" and not self._given:
            return [from_oklab(ROLES["stone"][0], STONE)]
        lightness, chroma = ROLES[swatch]
        degrees = math.degrees(cmath.phase(self._hue))
        if swatch == "deep" and (self._hues > 1 or BROWNING[0] < degrees < BROWNING[1]):
            # In its own hue it would be brown, or would favour one hue of several.
            return [*self._navy, CHARCOAL]
        # The more hues it has, the greyer its grounds.
        if swatch not in ("tint", "soft"):
            chroma /= max(self._hues, 2.5 * (BROWNING[0] < degrees < BROWNING[1])) ** 1.3
        derived = _at_lightness(lightness, cmath.rect(min(chroma, abs(self._hue)), cmath.phase(self._hue)), MID_TONE)
        return [*(self._navy if swatch in ("deep", "ink") else ()), derived]

    def _accent(self) -> list[Colour]:
        """The user's second colour, or a tint of their only one; or else the logo's yellow, our own, or pink."""
        if self._given:
            return self._given[1:2] or self._colours_of("tint")
        # After the first, a faint one is a skin tone or a cream.
        own = [*self.brand[:1], *(each for each in self.brand[1:] if abs(to_oklab(each)[1]) > 2 * LEAST_CHROMA)]
        if yellows := list(filter(_is_yellow, own)):
            return yellows[:1]
        return [PINK if self.brand and YELLOWISH[0] < _degrees(self.brand[0]) < YELLOWISH[1] else YELLOW]

    def _glows(self) -> list[Colour]:
        """Two colours as light: the brand's first two hues, or its one and a neighbour."""
        hues = [to_oklab(colour)[1] for colour in _chromatic(self.brand)[:2]]
        if not hues:
            hue = -self._hue * bool(self._given)
            return [from_oklab(SILVER, hue), from_oklab(GLOW_LIGHTNESS, hue)]
        # The neighbour of a yellow is an orange, as a green would make it olive.
        turn = -NEIGHBOUR if _is_yellow(self.brand[0]) else NEIGHBOUR
        hues += [hues[0] * cmath.rect(1, 0 if self._given else turn)]
        # A yellow glow looks brown, so it is bent towards amber as if deepened.
        return [
            _at_lightness(GLOW_LIGHTNESS, cmath.rect(max(abs(hue), GLOW_CHROMA), cmath.phase(hue)), 1)
            for hue in hues[:2]
        ]


@lru_cache(maxsize=256)
def with_contrast(colour: Colour, ground: Colour, least: float = CONTRAST) -> Colour:
    """Return the colour, or the nearest lightness of its hue that has this contrast with the ground."""
    if colour.contrast(ground) >= least:
        return colour
    start, hue = to_oklab(colour)
    # It moves away from the ground, unless there is too little room on that side.
    ends = (WHITE, BLACK) if colour.luminance > ground.luminance else (BLACK, WHITE)
    end = next((end for end in ends if end.contrast(ground) >= least), max(ends, key=ground.contrast))
    near, far, best = start, float(end == WHITE), end
    while abs(far - near) > LIGHTNESS_STEP:
        middle = (near + far) / 2
        tried = _at_lightness(middle, hue, start)
        if tried.contrast(ground) >= least and (tried.luminance > ground.luminance) == (end == WHITE):
            far, best = middle, tried
        else:
            near = middle
    return best


def _deepened(colour: Colour) -> Colour:
    """Return the colour darkened until white words can be read on it, if the change would hardly be seen."""
    contrast = WHITE.contrast(colour)
    least = next((each for each in (CONTRAST, LARGE_CONTRAST) if contrast >= UNNOTICED * each), 1)
    return with_contrast(colour, WHITE, least)


def _at_lightness(lightness: float, hue: complex, start: float) -> Colour:
    """Return a hue at a lightness. Below `start`, yellows bend towards amber, so as not to turn olive."""
    degrees = math.degrees(cmath.phase(hue))
    would_brown = AMBER < degrees < YELLOW_GREEN and lightness < start
    bend = (AMBER - degrees) * min(0.6, 1.5 * (start - lightness)) if would_brown else 0
    return from_oklab(lightness, hue * cmath.rect(1, math.radians(bend)))


def _ranked_as_brand(own: Sequence[Colour]) -> list[Colour]:
    """Return a logo's colours other than greys, the likeliest to be the brand's first: a vivid mid-tone."""
    chromatic = _chromatic(own)
    hues = _count_hues(chromatic)

    def rank(colour: Colour) -> tuple[bool, bool, float]:
        lightness, hue = to_oklab(colour)
        vividness = min(abs(hue), 0.18) * (1 - 2 * abs(lightness - MID_TONE))
        is_blue, carries_white = BLUES[0] < _degrees(colour) < BLUES[1], WHITE.contrast(colour) >= LARGE_CONTRAST
        return (
            hues >= SEVERAL_HUES and carries_white,
            hues >= RAINBOW_HUES and is_blue,
            vividness * RANK_COST ** chromatic.index(colour),
        )

    return sorted(chromatic, key=rank, reverse=True)


def _chromatic(colours: Iterable[Colour]) -> list[Colour]:
    return [colour for colour in colours if abs(to_oklab(colour)[1]) > LEAST_CHROMA]


def _is_yellow(colour: Colour) -> bool:
    lightness, hue = to_oklab(colour)
    return lightness > PALE_YELLOW and abs(hue) > LEAST_CHROMA and YELLOWISH[0] < _degrees(colour) < YELLOWISH[1]


def degrees_between(first: Colour, second: Colour) -> float:
    """Return how far apart their hues are. Neither may be black."""
    return abs(math.degrees(cmath.phase(to_oklab(first)[1] / to_oklab(second)[1])))


def _count_hues(colours: Iterable[Colour]) -> int:
    """Return how many sixths of the colour wheel they lie in."""
    return len({round(colour.hue / 60) % 6 for colour in colours})


def _least_contrast(colour: Colour, page: Sequence[Colour]) -> float:
    return min(map(colour.contrast, page))


def _degrees(colour: Colour) -> float:
    return math.degrees(cmath.phase(to_oklab(colour)[1])) % 360
