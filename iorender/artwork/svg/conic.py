"""A CSS conic gradient as pixels. SVG has no such paint, so Figma exports its angular gradients as HTML."""

from collections.abc import Sequence

import numpy as np

from iorender.artwork.svg.colours import colour
from iorender.artwork.svg.transforms import origin
from iorender.artwork.svg.values import Context, quantity
from iorender.core.colour import parse_colour
from iorender.core.css import DEGREES_IN, Token, keyword, split_commas, written
from iorender.core.frame import Pixels

SIDE = 1024
STEPS = 4096
ANGLES = {**DEGREES_IN, "%": 3.6}


def conic_pixels(arguments: Sequence[Token], width: float, height: float, context: Context) -> Pixels:
    """Return a square of straight RGBA, to be stretched over this box. Raises ValueError for an unknown form."""
    groups = split_commas(arguments)
    start, (x, y) = 0.0, (width / 2, height / 2)
    if keyword(groups[0][0]) in ("from", "at"):
        heading = groups.pop(0)
        if keyword(heading[0]) == "from":
            start, heading = quantity(heading[1], DEGREES_IN), heading[2:]
        if heading:
            if keyword(heading[0]) != "at" or len(heading) > 3:
                raise ValueError(written(heading))
            x, y = origin(written(heading[1:]), context, (0, 0, width, height))
    middles = (np.arange(SIDE, dtype=np.float32) + 0.5) / SIDE
    turns = np.arctan2(middles * width - x, y - middles[:, None] * height) / (2 * np.pi) - start / 360
    return _ramp(groups, context)[np.floor(turns * STEPS).astype(np.intp) % STEPS]


def _ramp(stops: Sequence[Sequence[Token]], context: Context) -> Pixels:
    """Return the straight RGBA at each step of a turn."""
    colours, given = [], []
    for first, *positions in stops:
        for angle in [quantity(token, ANGLES) for token in positions] or [np.nan]:
            colours.append(parse_colour(colour(first, context)))
            given.append(angle)
    angles = np.array(given)
    angles[[0, -1]] = np.where(np.isnan(angles[[0, -1]]), (0, 360), angles[[0, -1]])
    known = np.flatnonzero(~np.isnan(angles))
    angles = np.interp(np.arange(len(angles)), known, np.maximum.accumulate(angles[known]))
    # CSS blends colours premultiplied.
    levels = np.array(colours, float)
    levels[:, :3] *= levels[:, 3:] / 255
    steps = (np.arange(STEPS) + 0.5) * 360 / STEPS
    ramp = np.stack([np.interp(steps, angles, channel) for channel in levels.T], axis=1)
    ramp[:, :3] *= 255 / np.maximum(ramp[:, 3:], 1e-9)
    return np.rint(ramp).astype(np.uint8)
