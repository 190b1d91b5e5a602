"""A hillside at night or at dusk, with a full moon, a bare tree and lanterns."""

import numpy as np

from iorender.core.colour import Colour, parse_colour
from iorender.core.nodes import Path
from iorender.core.paths import ellipse, lines, rounded_box, spline
from iorender.scenes.props.festive import toned
from iorender.scenes.props.land import Land
from iorender.scenes.props.night import sparkle
from iorender.scenes.props.party import strewn
from iorender.scenes.props.things import CANDLE, PUMPKIN, bat, pumpkin

NIGHT, DUSK, MIST = map(parse_colour, ("#2c1657", "#ffc270", "#e6d9fa"))
MOON, SILHOUETTE, FAR_HILL = map(parse_colour, ("#fff1c2", "#1a0d33", "#4a2a80"))
VIOLET, EMBER = map(parse_colour, ("#6b49c0", "#e8506e"))
# For each lantern: its place across as a share of the unit, from the left or if negative the right; height and turn.
LANTERNS = (0.2, 0.125, -0.08), (-0.275, 0.1, -0.12), (-0.125, 0.19, 0.07)


def hillside(land: Land) -> list[Path]:
    """Return the scenery: the whole hillside, or a mound with lanterns."""
    dark, unit, (width, height), horizon = land.page.dark, land.unit, land.size, land.horizon
    lantern = [path.placed(0.53, (0, -0.46)) for path in pumpkin(carved=True)]
    if not land.fills:
        centre, radii = land.island
        places = (-0.8, 0.17), (0.84, 0.14), (0.62, 0.09)
        lanterns = (land.stand(lantern, centre + radii * (x, 0.3), tall * unit) for x, tall in places)
        return [Path(ellipse(centre, radii), FAR_HILL), *(path for each in lanterns for path in each)]

    depth, near = height - horizon, SILHOUETTE if dark else toned(NIGHT, 0.03)
    glow = (
        land.page.mixed(parse_colour("#8a2f8f"), 0.5)
        if dark
        else land.page.mixed(MOON if land.page == DUSK else DUSK, 0.6)
    )
    paths = land.sky(land.tone(-0.07) if dark else land.page.mixed(VIOLET if land.page == MIST else EMBER, 0.68), glow)
    centre, radius = land.orb(0.105 * unit)
    craters = [(-0.35, -0.3, 0.2), (0.4, 0.15, 0.14), (-0.1, 0.5, 0.17), (0.3, -0.5, 0.09)]
    twinkle = [Path(sparkle((0, 0), 1.2), land.page.mixed(CANDLE, 0.75))]
    paths += strewn(land, [twinkle], size=0.01) if dark else []
    paths += [*land.halo(centre, radius, MOON), Path(ellipse(centre, radius), MOON)]
    paths.append(
        Path.of([ellipse(centre + np.array((x, y)) * radius, r * radius) for x, y, r in craters], toned(MOON, -0.05))
    )
    for x, y, size, flap in (-0.45, 0.1, 0.5, -0.6), (0.5, -0.45, 0.3, 0.3), (-1.5, -0.6, 0.27, -0.2):
        paths += [path.placed(size * radius, centre + np.array((x, y)) * radius, -0.25) for path in bat(near, flap)]

    far = toned(FAR_HILL, -0.1) if dark else land.page.mixed(parse_colour("#6d2f86"), 0.85)
    paths.append(land.hill(horizon, 0.22 * depth, 3.4, far))
    stone = [Path(rounded_box((-0.36, -1, 0.36, 0.2), 0.36, 0.36, 0, 0), far)]
    cross = [Path.of([lines([(0, 0.2), (0, -0.92)]), lines([(-0.25, -0.62), (0.25, -0.62)])], far, 0.17)]
    for share, shape, turn in (0.3, stone, -0.12), (0.35, cross, 0.14), (0.68, cross, -0.1), (0.73, stone, 0.1):
        paths += land.stand(shape, (share * width, horizon + 0.26 * depth), 0.045 * unit + 0.2 * depth, turn)
    # At dusk a caption's dark letters need the ground to be a bank of mist.
    ground = MIST.mixed(VIOLET, 0.3) if land.has_caption and not dark else near
    paths.append(land.hill(horizon + 0.6 * depth, 0.16 * depth, 0.5, land.under_caption(ground)))
    foot = horizon + 0.86 * depth
    paths += land.stand(_tree(near), (0.06 * unit, foot), 0.62 * unit) or land.stand(
        _tree(near), (0.1 * unit, foot), 0.3 * unit
    )
    for across, tall, turn in LANTERNS:
        x = across * unit % width
        if standing := land.stand(lantern, (x, foot), tall * unit, turn):
            low, high = standing[1].corners
            paths += [*land.halo((low + high) / 2, 0.3 * (high - low)[0], PUMPKIN), *standing]
    return paths


def _tree(colour: Colour) -> list[Path]:
    """Return a bare tree of height 1 that stands on the origin."""
    trunk = [(-0.1, 0.02), (-0.1, 0.02), (-0.045, -0.12), (-0.05, -0.36), (-0.015, -0.6), (-0.02, -0.82), (0.03, -1)]
    trunk += [(0.03, -1), (0.005, -0.8), (0.03, -0.6), (0.02, -0.36), (0.05, -0.12), (0.12, 0.02), (0.12, 0.02)]
    boughs = [
        [(0, -0.42), (0.08, -0.52), (0.16, -0.55), (0.2, -0.62), (0.17, -0.66), (0.145, -0.63)],
        [(0, -0.52), (-0.09, -0.6), (-0.13, -0.7), (-0.19, -0.73)],
        [(0, -0.68), (0.07, -0.76), (0.1, -0.85), (0.15, -0.88), (0.17, -0.85)],
        [(-0.01, -0.79), (-0.07, -0.86), (-0.08, -0.93)],
        [(-0.02, -0.3), (-0.11, -0.38), (-0.18, -0.39), (-0.2, -0.44)],
    ]
    return [
        Path(spline(trunk), colour),
        Path.of([spline(bough, loop=False) for bough in boughs], colour, 0.011),
        Path.of([spline(bough, loop=False)[:7] for bough in boughs], colour, 0.017),
        Path.of([spline(bough, loop=False)[:4] for bough in boughs], colour, 0.025),
    ]
