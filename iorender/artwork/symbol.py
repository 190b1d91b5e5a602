"""What can stand for a logo where a style wants one large, compact shape."""

from functools import lru_cache

from iorender.artwork.lettering import is_letterlike, lines_in
from iorender.artwork.logo import Logo
from iorender.core.frame import solid_of

# Width over height.
WIDEST_SYMBOL = 1.75
# The share of each side that counts as a corner.
CORNER = 0.14
# A word has at least this many letters, which span over this share of the logo's width.
FEWEST_LETTERS, SPAN = 3, 0.7


@lru_cache(maxsize=4)
def symbol_of(logo: Logo) -> Logo | None:
    """Return its mark, or else itself, if that is compact and is no word."""
    symbol = logo.mark or logo.mark_on_card or logo
    return symbol if symbol.aspect < WIDEST_SYMBOL and not _is_word(symbol) else None


def _is_word(logo: Logo) -> bool:
    """Whether a row of letters runs across most of it, whatever stands over or under them."""
    width = logo.study.shape[1]
    return any(
        sum(map(is_letterlike, line)) >= FEWEST_LETTERS and line[-1].right - line[0].left > SPAN * width
        for line in lines_in(logo.segmentation)
    )


def is_square(logo: Logo) -> bool:
    """Whether it reaches into all four corners of its box, as a tile does."""
    ink = solid_of(logo.study[..., 3])
    rows, columns = (max(1, round(CORNER * side)) for side in ink.shape)
    return all(ink[::down, ::across][:rows, :columns].mean() > 0.5 for down in (1, -1) for across in (1, -1))
