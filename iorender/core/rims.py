"""Where ink starts and stops. It needs no OpenCV, which a job without artwork never loads."""

import numpy as np

from iorender.core.frame import Mask
from iorender.core.palette import Indices


def rim_of(mask: Mask, depth: int = 1, diagonal: bool = False) -> Mask:
    """Return the true pixels that have a false one, or the picture's border, `depth` away across or down.

    With `diagonal`, the four corners at that depth count too.
    """
    around, step = np.pad(mask, depth), 2 * depth
    across = around[:, :-step] & around[:, depth:-depth] & around[:, step:]
    column = across if diagonal else around[:, depth:-depth]
    return mask & ~(across[depth:-depth] & column[:-step] & column[step:])


def runs_of(mask: Mask) -> tuple[Indices, Indices]:
    """Return the columns at which each run of true pixels starts and stops, row after row."""
    ends = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))[1]
    return ends[::2], ends[1::2]
