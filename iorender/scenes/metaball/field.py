"""Balls as a scalar field: wherever their summed influence passes a threshold is ink."""

from collections.abc import Callable, Sequence

import numpy as np

from iorender.core.frame import Floats, Frame, PackedPixels, as_uint32, box_of
from iorender.core.geometry import NOWHERE, Box, Size
from iorender.scenes.metaball.blend import ColourMixer
from iorender.scenes.metaball.lattice import Lattice, Plane, faded

# A ball's influence ends this many radii out, so its cost follows its area.
REACH = 2.5
# With a shorter reach, joined balls stay round and their neck is slender.
SHORT_REACH = 1.9
# Each ball's gradient: lit up and to the left of its centre, deepening away from there.
LIGHT_FROM = (-0.34, -0.4)
LIGHT_REACH = 1.25
LIGHT = 0.3
SUNLIGHT = np.array([255, 246, 228], np.float32)[:, None, None]

Clearing = Callable[[Plane, Plane], Plane]
"""For pixel positions, how much of the field is let stand, from 0 to 1."""


def paint_field(
    centres: Floats,
    radii: Floats,
    colour_indices: Sequence[int],
    mixer: ColourMixer,
    size: Size,
    finest: float,
    clearing: Clearing | None = None,
    reach: float = REACH,
) -> Frame:
    """`colour_indices` is each ball's index among the mixer's colours. `finest` is the least radius to keep round."""
    if not len(radii):
        return Frame.blank(size)
    reaches = radii[:, None] * reach
    covered = Box.around(*(centres - reaches).min(axis=0), *(centres + reaches).max(axis=0)).intersection(size.box)
    lattice = Lattice.over(covered, finest)
    field = np.zeros(lattice.shape, np.float32)
    light = np.zeros(lattice.shape, np.float32)
    weights = np.zeros((len(mixer), *lattice.shape), np.float32)
    for centre, radius, colour in zip(centres, radii.tolist(), colour_indices, strict=True):
        window, across, down = lattice.around(centre, radius * reach)
        closeness = np.maximum(1 - (across * across + down * down) / (radius * reach) ** 2, 0)
        influence = closeness * closeness * closeness
        field[window] += influence
        # A steeper weight than the shape's, so that each ball keeps its own colour at its heart.
        weight = influence * closeness
        lit = ((across / radius - LIGHT_FROM[0]) ** 2 + (down / radius - LIGHT_FROM[1]) ** 2) / LIGHT_REACH**2
        weights[colour][window] += weight
        light[window] += weight * np.maximum(1 - lit, 0) ** 2
    if clearing:
        _, across, down = lattice.around(np.zeros(2), 2 * max(size))
        field *= clearing(across, down)

    # The threshold is a lone ball's influence at its own radius.
    field -= (1 - 1 / reach**2) ** 3
    nodes = box_of(field > 0)
    if nodes.empty:
        return Frame.blank(size)
    nodes = nodes.grown(2).intersection(Size(*lattice.shape[::-1]).box)
    window = nodes.within(NOWHERE)
    lattice = lattice.part(Box(nodes.left, nodes.top, nodes.right - 1, nodes.bottom - 1))
    weights = weights[(slice(None), *window)]
    total = np.maximum(weights.sum(axis=0), 1e-30)
    colours = mixer.blend(weights / total)
    patch = lattice.spread(colours + (SUNLIGHT - colours) * (light[window] / total * LIGHT))
    _cut_out(as_uint32(patch), field[window], lattice.step)
    return Frame.placed(size, lattice.box[:2], patch)


def _cut_out(patch: PackedPixels, field: Plane, step: int) -> None:
    """Clear the pixels where the field is negative, antialiasing by their distance from its zero."""
    corners = np.array([field[:-1, :-1], field[:-1, 1:], field[1:, :-1], field[1:, 1:]])
    low, high = corners.min(axis=0), corners.max(axis=0)
    # The soft edge reaches half a pixel into cells that the outline itself misses.
    slack = (high - low) * (0.75 / step)
    outside = high + slack <= 0
    row, column = np.nonzero(~outside & (low - slack < 0))

    cells = patch.reshape(len(low), step, -1, step)
    top_left, top_right, bottom_left, bottom_right = corners[:, row, column, None, None]
    across = (np.arange(step, dtype=np.float32) + 0.5) / step
    down = across[:, None]
    top, bottom = top_left + (top_right - top_left) * across, bottom_left + (bottom_right - bottom_left) * across
    slope_x = (top_right - top_left) * (1 - down) + (bottom_right - bottom_left) * down
    slope = np.sqrt(slope_x * slope_x + (bottom - top) ** 2) / step
    alpha = ((top + (bottom - top) * down) / np.maximum(slope, 1e-9) + 0.5).clip(0, 1)
    edge = faded(cells[row, :, column, :], (alpha * 255 + 0.5).astype(np.uint8))

    kept = np.where(outside, np.uint32(0), np.uint32(0xFFFFFFFF)).repeat(step, axis=1)
    patch.reshape(len(low), step, -1)[...] &= kept[:, None]
    cells[row, :, column, :] = edge
