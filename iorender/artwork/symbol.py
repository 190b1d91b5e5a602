"""What can stand for a logo where a style wants one large, compact shape."""

from functools import lru_cache

import numpy as np

from iorender.artwork.logo import Logo
from iorender.core.frame import box_of, solid_of
from iorender.core.labels import components

# A logo no wider than this for its height is a symbol already.
WIDEST_SYMBOL = 1.7
# The least and greatest width over height of a first letter that can stand alone, and its least share of the height.
LETTER_ASPECTS, SHORTEST_LETTER = (0.48, 1.2), 0.5


@lru_cache(maxsize=4)
def symbol_of(logo: Logo) -> Logo | None:
    """Return its mark, or itself if it is compact."""
    return logo.mark or logo.mark_on_card or (logo if logo.aspect < WIDEST_SYMBOL else None)


@lru_cache(maxsize=4)
def initial_of(logo: Logo) -> Logo | None:
    """Return a wordmark's first letter, if that is one shape and stands clear."""
    ink = solid_of(logo.study[..., 3])
    columns = np.flatnonzero(ink.any(axis=0))
    if not len(gaps := np.flatnonzero(np.diff(columns) > 1)):
        return None
    first = box_of(logo.study[:, : columns[gaps[0]] + 2, 3] > 2)
    is_letter = LETTER_ASPECTS[0] < first.width / first.height < LETTER_ASPECTS[1]
    # Two shapes may be two letters, or a symbol and a piece of the name.
    is_one_shape = components(ink[:, : columns[gaps[0]] + 1].copy())[0] == 1
    return logo.within(first) if is_letter and is_one_shape and first.height > SHORTEST_LETTER * len(ink) else None
