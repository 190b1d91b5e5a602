"""Party colours that suit a brand and show on its page."""

import cmath
import math

from iorender.core.colour import Colour, ink_on, parse_colour
from iorender.core.oklab import from_oklab, to_oklab
from iorender.layout.palette import CONTRAST, degrees_between, with_contrast
from iorender.scenes.scene import Stage

GOLD = parse_colour("#ffc53d")
COMPANIONS = (GOLD, *map(parse_colour, ("#ff5c7a", "#22c3b5", "#5b8cff", "#ff8a3d", "#a97bff")))
# In OKLCH: the lightness that a prop may have on a light page and on a dark one, and its least chroma.
BY_DAY, BY_NIGHT, LEAST_CHROMA = (0.6, 0.86), (0.7, 0.88), 0.13
# In degrees. Hues nearer than this look like a failed match.
DISTINCT_HUES = 30
# In RGB distance, a colour this near the page is lost on it.
LOST = 70


def festive_colours(stage: Stage, count: int = 5) -> list[Colour]:
    """Return the user's colours, or else up to three of the brand's, brightened, and others for company."""
    if stage.colours:
        return list(stage.colours)
    page, chosen = stage.background, list[Colour]()
    own = [_brightened(colour, page) for colour in stage.palette.brand[:3]]
    for colour in (*own, *COMPANIONS):
        shows = page.is_clear or math.dist(colour[:3], page[:3]) > LOST
        if shows and all(degrees_between(colour, other) > DISTINCT_HUES for other in chosen):
            chosen.append(colour)
    return chosen[:count]


def toned(colour: Colour, by: float) -> Colour:
    """Return the colour lighter or darker by this much in OKLab. Shaded yellows turn to amber rather than olive."""
    lightness, hue = to_oklab(colour)
    warming = 2.2 * by if by < 0 and 60 < math.degrees(cmath.phase(hue)) < 115 else 0
    return from_oklab(min(1, max(0, lightness + by)), hue * cmath.rect(1, warming))._replace(alpha=colour.alpha)


def under_words(colour: Colour, page: Colour) -> Colour:
    """Return the colour, moved until the page's words can be read on it, as they can on the page."""
    ink = ink_on(page)
    return with_contrast(colour, ink, min(CONTRAST, page.contrast(ink)) + 0.1)


def _brightened(colour: Colour, page: Colour) -> Colour:
    (lightness, hue), (least, most) = to_oklab(colour), BY_NIGHT if page.dark else BY_DAY
    if least <= lightness <= most and abs(hue) >= LEAST_CHROMA:
        return colour
    return from_oklab(min(max(lightness, least), most), cmath.rect(max(abs(hue), LEAST_CHROMA), cmath.phase(hue)))
