"""Pixel art for artwork too fine for any block: pixels are doubled wherever no detail needs them single."""

import cv2
import numpy as np
from numpy.typing import NDArray

from iorender.core.frame import Frame, Mask, PackedPixels, as_uint32, channels, difference
from iorender.core.geometry import Size
from iorender.core.labels import components
from iorender.core.masks import grown
from iorender.effects.analysis import EDGE
from iorender.effects.fitting import Fit
from iorender.effects.grid import as_blocks, clear_margins
from iorender.effects.mosaic import Mosaic
from iorender.effects.roles import artwork_in, prop_in

# Strokes and gaps up to this many pixels wide are detail.
WIDEST_DETAIL = 3
# A shape with over this share of detail is kept in single pixels throughout.
DETAILED_SHARE = 0.3


def doubled(mosaic: Mosaic, frame: Frame) -> Frame:
    """Return the frame in blocks of two pixels, with the mosaic's single pixels for fine artwork and any prop."""
    box, coarse, _ = mosaic.refitted(Fit(2, (0, 0))).blocks(frame)
    clear_margins(coarse, box, frame)
    held, blocks, _ = mosaic.blocks(frame)
    fine = as_uint32(Frame(frame.size, held[:2], channels(blocks)).crop(box))
    artwork = np.zeros(fine.shape, bool)
    artwork[(artwork_in(frame) or frame).box.within(box)] = True
    pixels = as_uint32(as_blocks(coarse, Size(2, 2)))
    np.copyto(pixels, fine, where=_detailed(fine, artwork))
    if prop := prop_in(frame):
        np.copyto(pixels, fine, where=prop.crop(box)[..., 3] > 0)
    return Frame.placed(frame.size, box[:2], channels(pixels))


def _detailed(fine: PackedPixels, artwork: Mask) -> Mask:
    """Return where the artwork needs single pixels, in whole blocks of two."""
    pixels = np.pad(channels(fine), ((1, 1), (1, 1), (0, 0)))
    detail = (_between_edges(pixels)[1:-1] | _between_edges(pixels.transpose(1, 0, 2))[1:-1].T) & artwork
    # The tip of any corner is narrow too, but lettering has many narrow places together.
    crowd = cv2.boxFilter(detail.astype(np.uint8), -1, (7, 7), normalize=False, borderType=cv2.BORDER_CONSTANT)
    needed = grown(detail & (crowd >= 5))
    # A shape with both kinds of block along its outline looks lopsided, so a detailed one is all pixels.
    inked = (fine > 0) & artwork
    count, shapes = components(inked)
    is_detailed = np.bincount(shapes[needed], minlength=count + 1) > DETAILED_SHARE * np.bincount(shapes.ravel())
    needed |= grown(is_detailed.take(shapes) & inked)
    blocks = needed.reshape(len(fine) // 2, 2, -1, 2).any(axis=(1, 3))
    return np.asarray(blocks.repeat(2, axis=0).repeat(2, axis=1))


def _between_edges(padded: NDArray[np.uint8]) -> Mask:
    """Return which pixels lie in a short run along their row, leaving out the first column and the last."""
    edges = difference(padded[:, 1:], padded[:, :-1]) > 2 * EDGE
    row, column = np.nonzero(edges)
    lengths = np.diff(column) * (np.diff(row) == 0)
    inside = np.zeros((len(edges), edges.shape[1] - 1), bool)
    for step in range(WIDEST_DETAIL):
        short = np.flatnonzero((lengths > step) & (lengths <= WIDEST_DETAIL))
        inside[row[short], column[short] + step] = True
    return inside
