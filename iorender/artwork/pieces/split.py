"""A picture's pieces: chosen once on a study, and cut at any size."""

import math
from dataclasses import replace
from functools import cache, partial

import cv2
import numpy as np

from iorender.artwork.pieces.colours import ColourMap, PaintMap, is_one_colour
from iorender.artwork.pieces.cutting import cut_facets, cut_groups
from iorender.artwork.pieces.facets import find_facets
from iorender.artwork.pieces.grouping import group_ink
from iorender.artwork.segmentation import solid_ink
from iorender.core.frame import Frame, Pixels, box_of
from iorender.core.geometry import NOWHERE, Size
from iorender.core.labels import Labels
from iorender.core.nodes import Image, Outlines

MOST_PIECES = 24
# Finer than a logo's own study, on which shapes that nearly touch would run together.
STUDY_AREA = 450 * 450
LONGEST_STUDY = 2400
# A group with less than this share of the ink is too small to part any further.
SMALLEST_FACETED = 0.08


class Split:
    """How a picture parts into groups and facets, as chosen on its study."""

    def __init__(self, study: Pixels, paints: PaintMap | None = None) -> None:
        """`study` is the picture at its `study_size`. Without `paints`, facets are found by flat colour."""
        self._paints = paints or ColourMap(study)
        ink = solid_ink(study[..., 3])
        self._groups = group_ink(study, ink, MOST_PIECES) if ink.any() else np.ones(ink.shape, np.int32)
        self._count = int(self._groups.max())
        self._facets: dict[int, tuple[Labels, Labels]] = {}
        """For each group that parts further, its facets and its paints on the study."""
        areas = np.bincount(self._groups[ink], minlength=2)[1:]
        for index in np.flatnonzero(areas > SMALLEST_FACETED * areas.sum()).tolist():
            self._find_facets(study, index)

    def _find_facets(self, study: Pixels, index: int) -> None:
        own = self._groups == index + 1
        if is_one_colour(study[own]):
            return
        box = box_of(own)
        window = box.within(NOWHERE)
        facets, paints = np.zeros_like(self._groups), np.zeros_like(self._groups)
        paints[window] = self._paints(Frame.placed(Size(*own.shape[::-1]), box[:2], study[window]))
        facets[window] = find_facets(study[window], own[window], paints[window])
        if 0 < (more := int(facets.max()) - 1) <= MOST_PIECES - self._count:
            self._facets[index] = facets, paints
            self._count += more

    def cut(self, pixels: Pixels) -> list[Frame]:
        """Return the pieces of the same picture at another size, back to front."""
        picture = Frame.whole(pixels).trimmed()
        if self._count == 1 or picture.box.empty:
            return [picture] * self._count
        pieces = []
        for index, group in enumerate(cut_groups(picture, self._groups)):
            if index not in self._facets:
                pieces.append(group)
            elif group.box.empty:
                pieces += [group] * int(self._facets[index][0].max())
            else:
                pieces += cut_facets(group, self._paints(group), *self._facets[index])
        return pieces


def study_size(aspect: float, widest: float = math.inf) -> Size:
    """Return the size at which a split is chosen. A raster stays within `widest`, or its seams would blur."""
    width = min(math.sqrt(STUDY_AREA * aspect), LONGEST_STUDY, LONGEST_STUDY * aspect, widest)
    return Size(max(1, round(width)), max(1, round(width / aspect)))


def split_picture(image: Image) -> list[Image]:
    """Return the pieces of a picture, found in its pixels, back to front on the same canvas."""
    ink = image.frame.trimmed()
    if ink.box.empty:
        return [Image(ink)]
    size = study_size(ink.box.width / ink.box.height, ink.box.width)
    study = np.asarray(cv2.resize(ink.patch, size, interpolation=cv2.INTER_AREA), np.uint8)
    pieces = Split(study).cut(ink.patch)
    placed = [Frame.placed(ink.size, piece.box.moved(*ink.origin)[:2], piece.patch) for piece in pieces]
    return with_outlines(placed, replace(image, frame=ink))


def with_outlines(pieces: list[Frame], whole: Image) -> list[Image]:
    """Return the pieces, each with its share of the whole's outlines, which are cut only when asked for."""

    @cache
    def cut() -> list[Outlines]:
        from iorender.artwork.vector.cutting import cut_outlines

        return cut_outlines(whole, pieces)

    return [Image(piece, outlines=partial(lambda at: cut()[at], index)) for index, piece in enumerate(pieces)]
