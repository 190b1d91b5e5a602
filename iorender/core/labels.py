"""Label maps: a number for each pixel, with 0 for none."""

from typing import TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from iorender.core.frame import Floats, Mask, Pixels
from iorender.core.masks import nearest
from iorender.core.palette import Indices
from iorender.core.rims import rim_of

Cell = TypeVar("Cell", bound=np.generic)
Label = TypeVar("Label", np.int32, np.uint8)
Labels = NDArray[np.int32]


def components(mask: Mask) -> tuple[int, Labels]:
    """Return the number of connected areas, and their labels."""
    count, labels = cv2.connectedComponents(mask.view(np.uint8))
    return count - 1, np.asarray(labels, np.int32)


def areas_in(labels: Labels, mask: Mask, count: int) -> Indices:
    """Return, for each label up to `count`, how many of its pixels are in the mask; none for 0."""
    return np.bincount(labels[mask & (labels > 0)], minlength=count + 1)


def rim_shares(mask: Mask, other: Mask) -> tuple[Labels, Floats]:
    """Return the mask's connected areas, and for each label the share of its rim that lies on `other`."""
    count, labels = components(mask)
    rim = np.flatnonzero(rim_of(mask, diagonal=True))
    owners = labels.take(rim)
    return labels, np.bincount(owners, other.take(rim), count + 1) / np.bincount(owners, minlength=count + 1).clip(1)


def spread(labels: NDArray[Label]) -> NDArray[Label]:
    """Return the map with each unlabelled pixel given the nearest label."""
    return labels.take(nearest(labels > 0)[1])


def stretched(study: NDArray[Cell], pixels: Pixels) -> NDArray[Cell]:
    """Return a map resized to a picture's size, by nearest neighbour."""
    rows, columns = (
        ((np.arange(side) + 0.5) * known / side).astype(np.intp)
        for side, known in zip(pixels.shape[:2], study.shape, strict=True)
    )
    return np.asarray(study.take(rows, axis=0).take(columns, axis=1))


def borders(labels: Labels) -> tuple[Indices, Indices]:
    """Return the flat indices of the two pixels at every change of label, the lower label first."""
    width = labels.shape[1]
    rows, columns = np.nonzero(labels[:, 1:] != labels[:, :-1])
    across, down = rows * width + columns, np.flatnonzero(labels[1:] != labels[:-1])
    first, second = np.concatenate([across, down]), np.concatenate([across + 1, down + width])
    swap = labels.take(first) > labels.take(second)
    return np.where(swap, second, first), np.where(swap, first, second)


def points_of(labels: Labels) -> list[NDArray[np.int32]]:
    """Return, for each label from 1, the x and y of its edge pixels."""
    padded = np.pad(labels, 1)
    edge = np.flatnonzero(np.bincount(np.concatenate(borders(padded))))
    edge = edge[np.argsort(padded.take(edge), kind="stable")]
    points = np.stack(np.divmod(edge, padded.shape[1])[::-1], axis=1).astype(np.int32) - 1
    return np.split(points, np.searchsorted(padded.take(edge), np.arange(1, labels.max() + 1)))[1:]


def renumbered(labels: Labels) -> Labels:
    """Return the map with the labels in use renumbered 1, 2, 3… in the same order."""
    used = np.bincount(labels.ravel()) > 0
    used[0] = False
    return np.cumsum(used, dtype=np.int32).take(labels)
