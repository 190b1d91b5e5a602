"""Whether a logo stands out on a style's ground, as it is or reversed out of it. That asks more than to be seen."""

from typing import TYPE_CHECKING

from iorender.artwork.visibility import GREY_SPREAD, Page
from iorender.config.job import Job
from iorender.core.colour import BLACK, WHITE, Colour
from iorender.core.oklab import distance
from iorender.layout.palette import CONTRAST

if TYPE_CHECKING:
    from iorender.artwork.logo import Logo

# The contrast at which a logo's main colour stands out.
STRONG_ON_DARK, STRONG_ON_PALE = 3.7, 2.6
# A logo that covers less of its box than this is drawn in thin lines, and needs this contrast on a dark page.
THIN, THIN_ON_DARK = 0.2, 5.5
# Over this contrast a grey is not reversed, and yet is too dim for a name on a dark page.
DIM_GREY = 3.3
# From this spread of its channels a colour is vivid, and under this contrast one vivid colour hides another.
VIVID, CAMOUFLAGE = 110, 1.4
# In OKLab, colours nearer than this are one ink.
SAME_INK = 0.08


def stands_out(logo: "Logo", ground: Colour) -> bool:
    greys = (ground.contrast(colour) for colour in logo.main_colours if colour.chroma <= GREY_SPREAD)
    if ground.dark and any(DIM_GREY < contrast < CONTRAST for contrast in greys):
        return False
    hues = (ground.contrast(colour) for colour in logo.main_colours if colour.chroma >= VIVID)
    if ground.chroma >= VIVID and min(hues, default=CAMOUFLAGE) < CAMOUFLAGE:
        return False
    on_dark = THIN_ON_DARK if logo.density < THIN else STRONG_ON_DARK
    least = on_dark if ground.dark else STRONG_ON_PALE
    return max(map(ground.contrast, logo.main_colours[:2]), default=least) >= least


def is_of_one_colour(job: Job, logo: "Logo") -> bool:
    """Whether the logo is drawn in a single colour, and would lose nothing in another."""
    from iorender.artwork.ladder import takes_one_colour

    is_single = all(distance(colour, logo.main_colours[0]) < SAME_INK for colour in logo.main_colours)
    return job.options.logo_color == "auto" and is_single and takes_one_colour(logo, WHITE, Page((BLACK,)))
