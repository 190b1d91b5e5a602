"""A logo's pieces where the user has chosen them: whole, as symbol and name, or by an SVG's groups."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from iorender.artwork.pieces.cutting import cut_groups
from iorender.artwork.pieces.split import with_outlines
from iorender.artwork.vector.fidelity import MOST_STRAY, strays
from iorender.core.colour import Colour
from iorender.core.frame import Frame, Pixels, solid_of, stack
from iorender.core.geometry import Size
from iorender.core.labels import Labels
from iorender.core.nodes import Image

if TYPE_CHECKING:
    from iorender.artwork.logo import Logo


def chosen_pieces(logo: "Logo", size: Size, colour: Colour) -> list[Image]:
    """Return them back to front."""
    whole = logo.image(size, colour)
    if logo.asset.pieces == "groups" and len(groups := logo.groups) > 1:
        if _add_up_to(logo.study, [group.study for group in groups]):
            return [group.image(size, colour) for group in groups]
        # Groups that are blended or recoloured together only look right as they lie, so what shows of each is cut out.
        return _cut(whole, _topmost([group.study for group in logo.original.groups]))
    if logo.asset.pieces == "lockup" and (symbol := logo.original.symbol_area) is not None:
        return _cut(whole, np.where(symbol, 1, 2).astype(np.int32))
    return [whole]


def _add_up_to(whole: Pixels, layers: Sequence[Pixels]) -> bool:
    size = Size(*whole.shape[1::-1])
    stacked = stack([Frame(size, (0, 0), layer) for layer in layers]).crop(size.box)
    return bool(strays(stacked, whole).sum() <= MOST_STRAY * np.count_nonzero(whole[..., 3]))


def _topmost(layers: Sequence[Pixels]) -> Labels:
    labels = np.zeros(layers[0].shape[:2], np.int32)
    for number, layer in enumerate(layers, 1):
        labels[solid_of(layer[..., 3])] = number
    return labels


def _cut(whole: Image, labels: Labels) -> list[Image]:
    picture = whole.frame.trimmed()
    return [whole] if picture.box.empty else with_outlines(cut_groups(picture, labels), whole)
