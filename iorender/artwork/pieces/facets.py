"""Deciding whether connected ink is a few facets that can part, or a picture that must stay whole."""

from dataclasses import dataclass

import cv2
import numpy as np

from iorender.core.colour_arrays import unmix
from iorender.core.frame import Floats, Mask, Pixels, unpremultiply
from iorender.core.labels import Labels, borders, components, points_of, renumbered
from iorender.core.masks import grown, nearest, shrunk
from iorender.core.palette import Indices

MOST_REGIONS = 40
# RGB distance across a seam, below which it does not show.
LEAST_CONTRAST = 36
# As a share of the island.
SMALLEST_FACET = 0.035
# RGB times this is a complex number whose angle is the hue and whose length is the chroma.
COLOUR_WHEEL = np.exp(2j * np.pi * np.arange(3) / 3)


@dataclass
class Seams:
    """One row for each step along a border. Region 0 is the page."""

    regions: Labels
    """The regions on the two sides."""
    points: Labels
    contrast: Floats
    """0 where the border is not a plain step from one colour to the other."""
    shading: Mask
    """Whether the two sides are shades of one hue."""


def find_facets(pixels: Pixels, ink: Mask, paints: Labels) -> Labels:
    """Return the facets of the ink's main island, numbered from 1, or all 0 if it should stay whole."""
    whole = np.zeros(ink.shape, np.int32)
    islands = components(ink)[1]
    sizes = np.bincount(islands[ink])
    if sizes.max() < 0.95 * sizes.sum():
        return whole
    ink = np.pad(islands == sizes.argmax(), 1)
    pixels, paints = np.pad(pixels, ((1, 1), (1, 1), (0, 0))), np.pad(paints, 1) * ink
    cores = _cores(ink, paints)
    if cores is None:
        return whole
    facet_map = FacetMap(pixels, ink, cores)
    facet_map.join_unseen_seams()
    facet_map.join_details()
    if not facet_map.parts_cleanly():
        return whole
    facets = renumbered(facet_map.owner.take(facet_map.regions))
    # One paint that shows in two facets is a shape that passes behind a third.
    shown = np.unique(np.stack([paints[cores > 0], facets[cores > 0]]).T @ (MOST_REGIONS + 1, 1)) // (MOST_REGIONS + 1)
    return facets[1:-1, 1:-1] if len(shown) == len(set(shown)) else whole


class FacetMap:
    """An island's regions of one paint each, as they are joined into facets. A facet goes by one region's number."""

    def __init__(self, pixels: Pixels, ink: Mask, cores: Labels) -> None:
        source = nearest(cores > 0)[1]
        self.regions = cores.take(source) * ink
        self.seams = _seams(pixels, self.regions, source)
        self.areas = np.bincount(self.regions[ink])
        self.edges = points_of(self.regions)
        pale = pixels[cores > 0].min(axis=1) > 232
        self.white = np.bincount(cores[cores > 0], pale) > 0.9 * np.bincount(cores[cores > 0])
        self.owner = np.arange(len(self.areas), dtype=np.int32)
        self.details: list[float] = []
        """For each detail that joined a facet, how much of it lay on that facet rather than on others."""
        self._measure()

    def join_unseen_seams(self) -> None:
        """Join facets whose seam hardly shows."""
        faint = self.seams.contrast < LEAST_CONTRAST
        while unseen := [pair for pair in self._pairs() if faint[self._along(*pair)].mean() > 0.3]:
            self._join(*unseen[0])

    def join_details(self) -> None:
        """Join each mark, outline and white patch to the neighbour that it touches most."""
        while (detail := next(filter(self._is_detail, self._facets()), None)) is not None:
            host = int(self.lengths[detail, 1:].argmax()) + 1
            if self._area(detail) > 0.002 * self.areas.sum():
                self.details.append(self.lengths[detail, host] / self.lengths[detail, 1:].sum())
            self._join(detail, host)

    def parts_cleanly(self) -> bool:
        """Whether every seam can part. A picture that is only partly taken apart looks damaged."""
        if len(self.details) > 3 or min(self.details, default=1) < 0.9:
            return False
        for pair in self._pairs():
            along = self._along(*pair)
            longest = 0.3 if self.seams.shading[along].mean() > 0.5 else 0.52
            if self._share(pair) > longest or not _is_simple(self.seams.points[along]):
                return False
        return True

    def _is_detail(self, facet: int) -> bool:
        exposed, neighbours = self.lengths[facet, 0], self.lengths[facet, 1:]
        if not neighbours.any():
            return False
        area, perimeter = self._area(facet), exposed + neighbours.sum()
        members = np.flatnonzero(self.owner == facet)
        hull = cv2.convexHull(np.concatenate([self.edges[region - 1] for region in members]))
        # A disc or a lens between several facets is a facet too, though it hardly meets the page.
        hub = area > 0.95 * cv2.contourArea(hull) and max(neighbours.max(), 2 * exposed) < 0.6 * perimeter
        white = self.areas[members] @ self.white[members] > 0.6 * area
        slight = area < SMALLEST_FACET * self.areas.sum() or perimeter**2 > 110 * area
        return bool(slight or ((exposed < 0.25 * perimeter or white) and not hub))

    def _facets(self) -> list[int]:
        """Return the facets that lie on just one other, then the rest, each from the smallest."""
        return sorted(
            set(self.owner[1:].tolist()), key=lambda f: (np.count_nonzero(self.lengths[f]) > 1, self._area(f))
        )

    def _area(self, facet: int) -> int:
        return int(self.areas[self.owner == facet].sum())

    def _pairs(self) -> list[tuple[int, int]]:
        """Return the facets that meet along more than a corner, those that share most of an outline first."""
        pairs = [(first, second) for first, second in np.argwhere(np.triu(self.lengths) > 8).tolist() if first]
        return sorted(pairs, key=self._share, reverse=True)

    def _share(self, pair: tuple[int, int]) -> float:
        """Return how much of the shorter outline a seam takes up."""
        return float(self.lengths[pair] / self.lengths[list(pair)].sum(axis=1).min())

    def _along(self, first: int, second: int) -> Mask:
        return np.asarray(self._keys == first * len(self.owner) + second)

    def _join(self, facet: int, host: int) -> None:
        self.owner[self.owner == facet] = host
        self._measure()

    def _measure(self) -> None:
        size = len(self.owner)
        self._keys = np.sort(self.owner[self.seams.regions], axis=1) @ (size, 1)
        lengths = np.triu(np.bincount(self._keys, minlength=size**2).reshape(size, size), 1)
        self.lengths = lengths + lengths.T


def _cores(ink: Mask, paints: Labels) -> Labels | None:
    """Return the inside of each connected area of one paint, or None if they are too few, too many or unclear."""
    edge = np.zeros(ink.shape, np.bool_)
    edge.flat[np.concatenate(borders(paints))] = True
    inside = (paints > 0) & ~edge
    unknown = shrunk(ink, 2) & ~grown(inside, 5)
    count, cores = components(inside)
    cores = renumbered(cores * (np.bincount(cores.ravel()) > 0.0005 * ink.sum()).take(cores))
    if not 2 <= cores.max() <= MOST_REGIONS or count > 4 * MOST_REGIONS or unknown.sum() > 0.01 * ink.sum():
        return None
    return cores


def _seams(pixels: Pixels, regions: Labels, source: Indices) -> Seams:
    first, second = borders(regions)
    flat = pixels.reshape(-1, 4)
    one, other, between = (
        unpremultiply(flat[at])[:, :3].astype(np.float64) for at in (source.take(first), source.take(second), first)
    )
    contrast = np.linalg.norm(other - one, axis=1)
    stray = unmix(between, one, other)[1]
    hues = np.stack([one, other]) @ COLOUR_WHEEL
    grey = np.abs(hues) < 30
    shading = grey.all(axis=0) | (~grey.any(axis=0) & (np.abs(np.angle(hues[0] * hues[1].conj(), deg=True)) < 12))
    return Seams(
        np.stack([regions.take(first), regions.take(second)], axis=1),
        np.stack(np.divmod(first, regions.shape[1])[::-1], axis=1).astype(np.int32),
        contrast * (stray < 60 + 0.2 * contrast),
        shading,
    )


def _is_simple(points: Labels) -> bool:
    """Whether a seam is one line that neither winds nor doubles back, so that it leaves no bite."""
    _, _, width, height = cv2.boundingRect(points)
    drawn = np.zeros((height, width), np.bool_)
    drawn[tuple((points - points.min(axis=0)).T[::-1])] = True
    return components(grown(drawn, 2))[0] == 1 and len(points) < 1.35 * (width + height)
