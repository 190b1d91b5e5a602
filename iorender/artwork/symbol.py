"""What can stand for a logo where a style wants one large, compact shape."""

from functools import lru_cache

from iorender.artwork.logo import Logo
from iorender.core.frame import solid_of

# Width over height.
WIDEST_SYMBOL = 1.75
# The share of each side that counts as a corner.
CORNER = 0.14


@lru_cache(maxsize=4)
def symbol_of(logo: Logo) -> Logo | None:
    """Return its mark, or else itself, if that is compact."""
    symbol = logo.mark or logo.mark_on_card or logo
    return symbol if symbol.aspect < WIDEST_SYMBOL else None


def is_square(logo: Logo) -> bool:
    """Whether it reaches into all four corners of its box, as a tile does."""
    ink = solid_of(logo.study[..., 3])
    rows, columns = (max(1, round(CORNER * side)) for side in ink.shape)
    return all(ink[::down, ::across][:rows, :columns].mean() > 0.5 for down in (1, -1) for across in (1, -1))
