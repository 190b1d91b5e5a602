"""Where the colours of a picture meet each other and the page."""

from collections.abc import Sequence

import numpy as np

from iorender.core.colour import Colour
from iorender.core.colour_arrays import solid_colours
from iorender.core.frame import Frame, Mask, PackedPixels, channels, difference
from iorender.core.masks import grown
from iorender.core.palette import Indices, nearest, pack
from iorender.effects.analysis import EDGE, sampling_step

# A colour with this share of its outline against the background would vanish there if it had no ink.
EXPOSED = 0.3
# Colours this many levels apart make a border that is fully worth showing.
UNLIKE = 130
# An outline is darker than DARKEST_FILL, and under LOOSE_OUTLINE of it is over OUTLINE_REACH pixels from a fill.
DARKEST_FILL, LOOSE_OUTLINE, OUTLINE_REACH = 90, 0.1, 3


class Borders:
    """How much of a picture each colour of a palette covers, and for how long it meets each other one."""

    def __init__(self, picture: Frame, palette: PackedPixels, flat: Sequence[Colour] = ()) -> None:
        """Where two `flat` colours meet there is an edge, however slight the step."""
        count = len(palette)
        self.skip = skip = sampling_step(picture.patch, 40_000)
        patch = np.pad(picture.patch[::skip, ::skip], ((2, 2), (2, 2), (0, 0)))
        labels = nearest(solid_colours(patch).ravel(), palette).reshape(patch.shape[:2])
        labels[patch[..., 3] <= patch[..., 3].max() // 3] = count
        self.areas = np.bincount(labels.ravel(), minlength=count + 1)[:-1]
        self.unlikeness = difference(channels(palette)[:, None], channels(palette)[None])

        # Pixels two apart are compared, to step over an edge's blend.
        lengths = np.zeros((2, count + 1, count + 1), np.intp)
        for first, second in ((np.s_[2:], np.s_[:-2]), (np.s_[:, 2:], np.s_[:, :-2])):
            sharp = difference(patch[first], patch[second]) > EDGE
            kinds = (sharp * (count + 1) + labels[first]) * (count + 1) + labels[second]
            lengths += np.bincount(kinds.ravel(), minlength=lengths.size).reshape(lengths.shape)
        lengths = (lengths + lengths.transpose(0, 2, 1)) * ~np.eye(count + 1, dtype=bool)
        soft, sharp = lengths[:, :-1, :-1]
        is_flat = np.isin(palette, pack(flat))
        self.soft = soft * ~(is_flat[:, None] & is_flat)
        self.sharp = sharp + soft - self.soft
        self.outer = lengths[:, :-1, -1].sum(axis=0)
        """The length of each colour's border with the background."""
        self.breadths = self.areas * skip / np.maximum(1, (self.outer + self.sharp.sum(axis=1)) / 2)
        """About half the width of each colour's shapes, in pixels."""
        # An outline needs no ink, as the fill inside it makes the silhouette.
        self.outer[_outlines(labels, palette)] = 0
        body = self.areas > self.areas.sum() / 2
        self.exposed = body | (self.outer >= EXPOSED * (self.outer + self.sharp.sum(axis=1)))
        """Which colours the picture would lose its shape without."""

    def partable(self, gap: int) -> Mask:
        """Return, for each pair of colours, whether they are unlike and broad enough to spare a gap that wide."""
        broad = self.breadths > 1.2 * gap
        # Pieces that are apart at rest may meet as they move, but the steps of a gradient never part.
        apart = (self.sharp * self.skip > 4 * gap) | ((self.unlikeness > UNLIKE) & (self.soft == 0))
        return np.asarray((self.unlikeness > 1.5 * EDGE) & apart & broad[:, None] & broad)


def _outlines(labels: Indices, palette: PackedPixels) -> Mask:
    """Return which colours are dark and nearly always near a lighter one. Labels past the palette are the page."""
    dark = channels(palette)[:, :3].max(axis=1) < DARKEST_FILL
    lighter = np.append(~dark, False).take(labels)
    near = grown(lighter, OUTLINE_REACH)
    whole, loose = (np.bincount(each, minlength=len(palette) + 1)[:-1] for each in (labels.ravel(), labels[~near]))
    return np.asarray(dark & (loose < LOOSE_OUTLINE * whole))
