"""The 2013 metaballs: discs joined by Bézier bridges, masking a stack of radial gradients."""

import cmath
import math
from collections.abc import Sequence

import numpy as np

from iorender.core.canvas import draw
from iorender.core.colour import WHITE
from iorender.core.frame import Floats, Frame, as_uint32
from iorender.core.geometry import Size
from iorender.core.nodes import Path
from iorender.core.paths import as_rows, bar, ellipse, lines
from iorender.physics.orbit import World
from iorender.scenes.metaball.blend import ColourMixer
from iorender.scenes.metaball.lattice import Lattice, faded

SPREAD = 0.45
LONGEST_HANDLE = 1.08
GRADIENT_RADII = 4


def break_distance(world: World) -> int:
    return math.floor(0.35 * max(world.width, world.height) + 0.5)


def bridge(first: Floats, first_radius: float, second: Floats, second_radius: float, longest: float) -> Floats | None:
    """The outline between two discs, or None if they are too far apart or one holds the other."""
    c1, c2, r1, r2 = complex(*first), complex(*second), first_radius, second_radius
    distance, towards = cmath.polar(c2 - c1)
    if distance > longest or distance <= abs(r1 - r2):
        return None
    u1 = u2 = 0.0
    if distance < r1 + r2:
        u1 = _acos((r1 * r1 + distance * distance - r2 * r2) / (2 * r1 * distance))
        u2 = _acos((r2 * r2 + distance * distance - r1 * r1) / (2 * r2 * distance))
    tangent = _acos((r1 - r2) / distance)
    alpha = u1 + SPREAD * (tangent - u1)
    beta = math.pi - u2 - SPREAD * (math.pi - u2 - tangent)
    a1, b1 = cmath.rect(r1, towards + alpha), cmath.rect(r1, towards - alpha)
    a2, b2 = cmath.rect(r2, towards + beta), cmath.rect(r2, towards - beta)
    handle = 1j * min(LONGEST_HANDLE, abs(c1 + a1 - c2 - a2) / (r1 + r2)) * min(1, 2 * distance / (r1 + r2))
    there = [c1 + a1, c1 + a1 * (1 - handle), c2 + a2 * (1 + handle), c2 + a2]
    back = [c2 + b2, c2 + b2 * (1 - handle), c1 + b1 * (1 + handle), c1 + b1]
    return as_rows([*there, there[-1], back[0], *back])


def paint_bridged(
    centres: Floats,
    radii: Floats,
    colour_indices: Sequence[int],
    mixer: ColourMixer,
    size: Size,
    finest: float,
    longest: float,
) -> Frame:
    apart = np.hypot(*(centres[:, None] - centres).transpose(2, 0, 1))
    pairs = np.argwhere(np.triu(apart <= longest, 1))
    bridges = (bridge(centres[one], radii[one], centres[two], radii[two], longest) for one, two in pairs)
    outlines = [*(chain for chain in bridges if chain is not None), *map(ellipse, centres, radii)]
    mask = draw([Path(outline, WHITE) for outline in outlines], size)
    if mask.box.empty:
        return mask

    lattice = Lattice.over(mask.box, finest / 2)
    weights = np.zeros((len(mixer), *lattice.shape), np.float32)
    for centre, radius, colour in zip(centres, radii.tolist(), colour_indices, strict=True):
        window, across, down = lattice.around(centre, GRADIENT_RADII * radius)
        share = np.maximum(1 - np.sqrt(across * across + down * down) / (GRADIENT_RADII * radius), 0)
        weights[(slice(None), *window)] *= 1 - share
        weights[colour][window] += share
    # The gradients are stacked on white.
    cover = weights.sum(axis=0)
    blend = 255 + (mixer.blend(weights / np.maximum(cover, 1e-30)) - 255) * cover
    patch = lattice.spread(blend)[mask.box.within(lattice.box)].copy()
    alpha, packed = mask.patch[..., 3], as_uint32(patch)
    packed[alpha == 0] = 0
    # Where one shape's soft edge crosses another, ThorVG leaves alpha a level or two short.
    edge = (alpha > 0) & (alpha < 253)
    packed[edge] = faded(packed[edge], alpha[edge])
    return Frame(size, mask.origin, patch)


def bar_and_slash(world: World) -> list[Floats]:
    """The pale I and slash that the anchor completes."""
    side, x, y = min(world.width, world.height), world.width / 2, world.height / 2
    width = 0.175 * side
    height, right = 2.12698413 * width, x - 0.15833333 * side
    top, bottom = y - height / 2, y + height / 2
    return [
        lines([(right - width, top), (right, top), (right, bottom), (right - width, bottom)]),
        bar((x + 0.02777778 * side, y - 0.59722222 * height), (right, y + 0.59722222 * height), 0.01388889 * side),
    ]


def _acos(cosine: float) -> float:
    return math.acos(max(-1.0, min(1.0, cosine)))
