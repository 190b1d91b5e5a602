"""A logo's pieces where the user has chosen them: whole, as symbol and name, or by an SVG's groups."""

from collections.abc import Sequence

import numpy as np

from iorender.artwork.pieces.cutting import cut_groups
from iorender.artwork.pieces.split import with_outlines
from iorender.artwork.vector.fidelity import MOST_STRAY, strays
from iorender.core.frame import Frame, Pixels, solid_of, stack
from iorender.core.labels import Labels
from iorender.core.nodes import Image


def add_up_to(whole: Pixels, layers: Sequence[Pixels]) -> bool:
    """Whether the layers, stacked, look like the whole."""
    stacked = stack([Frame.whole(layer) for layer in layers])
    return bool(strays(stacked.crop(stacked.size.box), whole).sum() <= MOST_STRAY * np.count_nonzero(whole[..., 3]))


def topmost(layers: Sequence[Pixels]) -> Labels:
    """Return, for each pixel, the number from 1 of the frontmost layer that is solid there."""
    labels = np.zeros(layers[0].shape[:2], np.int32)
    for number, layer in enumerate(layers, 1):
        labels[solid_of(layer[..., 3])] = number
    return labels


def cut_by(whole: Image, labels: Labels) -> list[Image]:
    picture = whole.frame.trimmed()
    return [whole] if picture.box.empty else with_outlines(cut_groups(picture, labels), whole)
