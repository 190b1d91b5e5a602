"""Sharing the artwork's ink among drops."""

import math
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from iorender.artwork.regions import Regions
from iorender.core.colour_arrays import typical_colour
from iorender.core.frame import Floats

# In RGB distance, colours this far apart keep an edge between them.
DISTINCT = 26
GRAINS = 3000
# A colour with less of the ink than this gets no drop.
LEAST_SHARE = 0.02


@dataclass(frozen=True)
class Drops:
    homes: Floats
    """Where each forms, which is on its own ink."""
    radii: Floats
    """The radius of a disc that holds each one's ink."""
    reaches: Floats
    """How far from home its ink lies."""
    labels: NDArray[np.intp]
    colours: Floats


def drops_of(regions: Regions, count: int, random: Random) -> Drops:
    """Return about `count` drops for the ink. Outlines, and colours lost on the page, get none."""
    every = np.argwhere(regions.ink)
    grains = every[[int(random.random() * len(every)) for _ in range(GRAINS)]]
    rows, columns = grains.T
    places, labels = regions.placed(grains[:, ::-1]), regions.bodies[rows, columns]
    shares = np.bincount(labels, minlength=regions.count + 1) / GRAINS
    if (shares * regions.shows).max() > LEAST_SHARE:
        shares *= regions.shows
    shares *= shares > LEAST_SHARE * shares.sum()
    # The root gives small colours more than their share, as they are what tells one brand from another.
    counts = np.ceil(shares**0.8 / (shares**0.8).sum() * count - 0.5).clip(shares > 0).astype(int)
    is_typical = (regions.labels[rows, columns] == labels) & regions.steady[rows, columns]

    found = []
    for label in np.flatnonzero(counts).tolist():
        own = np.flatnonzero(labels == label)
        clusters = _clusters(places[own], counts[label], random)
        for cluster in range(clusters.max() + 1):
            members = own[clusters == cluster]
            inside = members[is_typical[members]] if is_typical[members].any() else members
            home = places[inside[np.hypot(*(places[inside] - places[members].mean(axis=0)).T).argmin()]]
            colour = typical_colour(regions.pixels[rows[inside], columns[inside]]) if is_typical[inside].any() else None
            found.append((home, len(members), label, (colour or regions.colours[label])[:3]))
    homes, sizes, drop_labels, colours = (np.array(column) for column in zip(*found, strict=True))
    radii = np.sqrt(sizes / GRAINS * len(every) * regions.pitch.prod() / math.pi)
    distances = np.linalg.norm(places[:, None] - homes, axis=2)
    reaches = radii.copy()
    np.maximum.at(reaches, distances.argmin(axis=1), distances.min(axis=1))
    return Drops(homes, radii, reaches, drop_labels, colours.astype(np.float64))


def _clusters(points: Floats, count: int, random: Random) -> NDArray[np.intp]:
    """Return each point's k-means cluster, numbered without gaps."""
    along = np.argsort(points[:, np.ptp(points, axis=0).argmax()], kind="stable")
    means = points[along[[int((index + random.random()) * len(points) / count) for index in range(count)]]]
    for _ in range(12):
        clusters = np.unique(((points[:, None] - means) ** 2).sum(axis=2).argmin(axis=1), return_inverse=True)[1]
        means = np.stack([np.bincount(clusters, axis) for axis in points.T], axis=1) / np.bincount(clusters)[:, None]
    return clusters
