"""The order in which things take their turn."""

from typing import Annotated, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from iorender.config.values import AnyCase
from iorender.core.frame import Floats

Direction = Annotated[Literal["right", "left", "down", "up", "out"], AnyCase]
Stagger = Annotated[float, Field(ge=0, le=3)]
Strength = Annotated[float, Field(ge=0.1, le=2)]

# Each leans a little, so that things in one column or row still go in turn.
HEADINGS = {"right": (1, 0.12), "left": (-1, 0.12), "down": (0.12, 1), "up": (0.12, -1)}


def progress_along(points: Floats, direction: str) -> Floats:
    """For each point, from 0 to 1, how far along a wave it lies."""
    offsets = points - (points.min(axis=0) + points.max(axis=0)) / 2
    along = np.hypot(*offsets.T) if direction == "out" else (offsets * HEADINGS[direction]).sum(axis=1)
    return np.asarray((along - along.min()) / max(float(np.ptp(along)), 1e-9))


def ranks_of(values: Floats) -> NDArray[np.intp]:
    """Return each value's place in ascending order, from 0. Equal values keep their order."""
    return np.argsort(np.argsort(values, kind="stable"))


def delays(points: Floats, direction: str, gap: float, most: float) -> Floats:
    """Return each point's wait in seconds: even steps of `gap`, or less if the last would exceed `most`."""
    ranks = ranks_of(progress_along(points, direction))
    return np.asarray(ranks * min(gap, most / max(1, len(points) - 1)))
