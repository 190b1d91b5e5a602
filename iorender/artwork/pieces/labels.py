"""Label maps: a number for each pixel, with 0 for none."""

from collections.abc import Callable
from typing import TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from iorender.core.frame import Frame, Pixels

Cell = TypeVar("Cell", bound=np.generic)
Labels = NDArray[np.int32]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]
PaintMap = Callable[[Frame], Labels]
"""Numbers a patch's pixels by the element or flat colour that they show, alike at every size."""


def components(mask: Mask) -> tuple[int, Labels]:
    """How many connected areas there are, and their labels."""
    count, labels = cv2.connectedComponents(mask.view(np.uint8))
    return count - 1, np.asarray(labels, np.int32)


def grown(mask: Mask, radius: int = 1) -> Mask:
    return np.asarray(cv2.dilate(mask.view(np.uint8), np.ones((2 * radius + 1,) * 2, np.uint8))).view(np.bool_)


def shrunk(mask: Mask, radius: int = 1) -> Mask:
    return ~grown(~mask, radius)


def interior(mask: Mask, depth: int) -> Mask:
    """Shrunk from the picture's border too."""
    return np.ascontiguousarray(shrunk(np.pad(mask, 1), depth)[1:-1, 1:-1])


def filled_in(mask: Mask) -> Mask:
    """Without its holes."""
    outlines = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return np.asarray(cv2.drawContours(np.zeros(mask.shape, np.uint8), outlines, -1, (1,), cv2.FILLED)).view(np.bool_)


def nearest(mask: Mask) -> tuple[NDArray[np.float32], Indices]:
    """For each pixel, the distance to the nearest true one, and that one's flat index. There must be one."""
    distance, order = cv2.distanceTransformWithLabels(
        (~mask).view(np.uint8), cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL
    )
    return np.asarray(distance, np.float32), np.flatnonzero(mask).take(np.asarray(order, np.int32) - 1)


def spread(labels: Labels) -> Labels:
    """Every pixel with the label nearest to it."""
    return labels.take(nearest(labels > 0)[1])


def stretched(study: NDArray[Cell], pixels: Pixels) -> NDArray[Cell]:
    """A map of the study, at another picture's size."""
    rows, columns = (
        ((np.arange(side) + 0.5) * known / side).astype(np.intp)
        for side, known in zip(pixels.shape[:2], study.shape, strict=True)
    )
    return np.asarray(study.take(rows, axis=0).take(columns, axis=1))


def borders(labels: Labels) -> tuple[Indices, Indices]:
    """Flat indices of the two pixels at every change of label, the lower label first."""
    width = labels.shape[1]
    rows, columns = np.nonzero(labels[:, 1:] != labels[:, :-1])
    across, down = rows * width + columns, np.flatnonzero(labels[1:] != labels[:-1])
    first, second = np.concatenate([across, down]), np.concatenate([across + 1, down + width])
    swap = labels.take(first) > labels.take(second)
    return np.where(swap, second, first), np.where(swap, first, second)


def points_of(labels: Labels) -> list[NDArray[np.int32]]:
    """For each label from 1, the x and y of its edge pixels."""
    padded = np.pad(labels, 1)
    edge = np.unique(np.concatenate(borders(padded)))
    edge = edge[np.argsort(padded.take(edge), kind="stable")]
    points = np.stack(np.divmod(edge, padded.shape[1])[::-1], axis=1).astype(np.int32) - 1
    return np.split(points, np.searchsorted(padded.take(edge), np.arange(1, labels.max() + 1)))[1:]


def renumbered(labels: Labels) -> Labels:
    """The labels that are in use, as 1, 2, 3… in the same order."""
    used = np.bincount(labels.ravel()) > 0
    used[0] = False
    return np.cumsum(used, dtype=np.int32).take(labels)
