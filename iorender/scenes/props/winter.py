"""A snowy valley by day or night, with firs and a snowman."""

import numpy as np

from iorender.core.colour import WHITE, Colour, parse_colour
from iorender.core.nodes import Path
from iorender.core.paths import ellipse, lines, spline
from iorender.scenes.props.festive import toned
from iorender.scenes.props.land import Land

DEEP_DAY, DAY, PALE_DAY = map(parse_colour, ("#86c0f4", "#b3daf8", "#d3eafd"))
NIGHT, SUNRISE = map(parse_colour, ("#16295a", "#ffe9de"))
ROSE, HEATHER = map(parse_colour, ("#ee88a6", "#a9a0dc"))
SHADE, MOONLIT_SHADE = map(parse_colour, ("#c3daf3", "#a9bfec"))
NEEDLES, BARK, COAL, CARROT, SCARF = map(parse_colour, ("#23847f", "#6b4a43", "#27304a", "#ff8a2b", "#e8484f"))
MOONLIGHT, ICE, ZENITH = map(parse_colour, ("#fff6d8", "#bfe0ff", "#4a96e6"))
# For each fir: its place across as a share of the unit, from the left or if negative the right; and its height.
FIRS = (0.135, 0.2), (0.045, 0.31), (-0.15, 0.15), (-0.05, 0.26)


def valley(land: Land, depth_of_sky: float) -> list[Path]:
    """Return the scenery: the whole valley, or a drift with two firs. `depth_of_sky` is from 0 to 1, by day."""
    dark, unit, (width, height), horizon = land.page.dark, land.unit, land.size, land.horizon
    shade = MOONLIT_SHADE if dark else SHADE
    snow, tree = WHITE.mixed(shade, 0.3 * dark), fir(NEEDLES, shade)
    if not land.fills:
        centre, radii = land.island
        drift = [
            Path(ellipse(centre, radii), shade),
            Path(ellipse(centre - radii * (0, 0.22), radii * (0.95, 0.72)), snow),
        ]
        places = (-0.86, 0.2), (-0.7, 0.13), (0.84, 0.17)
        return [
            *drift,
            *(path for x, tall in places for path in land.stand(tree, centre + radii * (x, 0), tall * unit)),
        ]

    depth = height - horizon
    # Sunrise is for blue logos, which a blue sky would hide.
    zenith = land.tone(-0.07, 1.1) if dark else land.page.mixed(ROSE if land.page == SUNRISE else ZENITH, depth_of_sky)
    paths = land.sky(zenith, land.tone(0.07 if dark else 0.03))
    if dark:
        centre, radius = land.orb(0.05 * unit)
        paths += [*land.halo(centre, radius, WHITE), Path(ellipse(centre, radius), MOONLIGHT)]
    paths += _mountains(land) if land.is_own_page else []
    far = land.page.mixed(shade, 0.5) if dark else toned(shade, -0.02)
    paths.append(land.hill(horizon, 0.3 * depth, 4.2, far))
    small = fir(far.mixed(NEEDLES, 0.35), far.mixed(WHITE, 0.5))
    for share, tall in (0.24, 0.06), (0.275, 0.085), (0.66, 0.07), (0.7, 0.095), (0.735, 0.06):
        paths += land.stand(small, (share * width, horizon + 0.36 * depth), tall * unit + 0.2 * depth)
    paths.append(land.hill(horizon + 0.2 * depth, 0.3 * depth, 1.2, shade.mixed(snow, 0.45)))
    paths.append(land.hill(horizon + 0.42 * depth, 0.3 * depth, 3.6, snow))
    foot, larger = horizon + 0.8 * depth, max(1, min(1.5, height / width))
    for across, tall in FIRS:
        paths += land.stand(tree, (across * unit * larger % width, foot), tall * unit * larger)
    paths += land.stand(snowman(shade), (width - 0.26 * unit * larger, foot + 0.06 * depth), 0.125 * unit * larger)
    if dark and land.has_caption:
        # A caption's pale letters need the ground under them in shadow.
        paths.append(land.hill(height - 0.1 * depth, 0.1 * depth, 0.4, land.under_caption(land.tone(0.1))))
    return paths


def fir(needles: Colour, shade: Colour) -> list[Path]:
    """Return a fir of height 1 that stands on the origin, with snow on each tier."""
    paths = [Path(ellipse((0.03, 0), (0.26, 0.03)), shade), Path(lines([(0, -0.02), (0, -0.2)]), BARK, 0.06)]
    side = [(0.42, 0.55), (1, 0.93), (1, 0.93), (0.55, 1.03)]
    whole = spline([(0, 0), (0, 0), *side, *((-x, y) for x, y in side[::-1])])
    shaded = spline([(0, 0), (0, 0), *side, (0.2, 1.04), (0.2, 1.04)])
    drips = [(0.47, 0.6), (0.3, 0.64), (0.16, 0.55), (-0.02, 0.7), (-0.2, 0.58), (-0.42, 0.73), (-0.6, 0.68)]
    cap = spline([(0, -0.02), (0, -0.02), (0.22, 0.33), *drips, (-0.3, 0.4)])
    for top, half, tall in (-0.62, 0.3, 0.48), (-0.8, 0.235, 0.41), (-1, 0.165, 0.38):
        tones = (whole, needles), (shaded, toned(needles, -0.08)), (cap, WHITE.mixed(shade, 0.15))
        paths += [Path(shape * (half, tall) + (0, top), fill) for shape, fill in tones]
    return paths


def snowman(shade: Colour) -> list[Path]:
    """Return a snowman of height 1 that stands on the origin and looks left."""
    arms = [lines([(-0.2, -0.42), (-0.46, -0.6)]), lines([(0.2, -0.42), (0.45, -0.52)])]
    paths = [Path(ellipse((0.05, 0), (0.38, 0.05)), shade), Path.of(arms, BARK, 0.03)]
    for y, radius in (-0.26, 0.28), (-0.64, 0.19):
        paths.append(Path(ellipse((0, y), radius), toned(shade, -0.05)))
        paths.append(Path(ellipse((-0.02, y - 0.015), radius - 0.03), WHITE))
    coals = [(-0.1, -0.69), (0.02, -0.69), (-0.05, -0.33), (-0.05, -0.22)]
    scarf = [spline([(-0.15, -0.5), (0, -0.46), (0.15, -0.5)], False), lines([(0.1, -0.48), (0.15, -0.33)])]
    return [
        *paths,
        Path.of([ellipse(coal, 0.022) for coal in coals], COAL),
        Path(lines([(-0.04, -0.655), (-0.27, -0.61), (-0.04, -0.595)]), CARROT),
        Path.of(scarf, SCARF, 0.075),
        Path(lines([(-0.1, -0.8), (-0.07, -1), (0.16, -0.97), (0.14, -0.77)]), toned(NEEDLES, -0.04)),
        Path(lines([(-0.17, -0.81), (0.2, -0.76)]), SCARF, 0.05),
    ]


def _mountains(land: Land) -> list[Path]:
    """They are close to the sky's colour, and their peaks stay out from behind the artwork."""
    page, haze = land.page, HEATHER if land.page == SUNRISE else ZENITH
    rock, shaded = (
        (land.tone(0.05), land.tone(0.025)) if page.dark else (page.mixed(haze, 0.25), page.mixed(haze, 0.42))
    )
    peak = land.tone(0.12, 1.15) if land.page.dark else page.mixed(WHITE, 0.8)
    shapes = (
        ([(0, 0), (1.25, 1), (-1.25, 1)], rock),
        ([(0, 0), (1.25, 1), (0.3, 1), (0.06, 0.55), (0.14, 0.3)], shaded),
        (
            [(0, 0), (0.35, 0.28), (0.2, 0.23), (0.1, 0.33), (-0.04, 0.22), (-0.17, 0.31), (-0.23, 0.24), (-0.37, 0.3)],
            peak,
        ),
    )
    paths, foot = [], land.horizon + 0.35 * (land.size.height - land.horizon)
    count = max(4, round(3.5 * land.size.width / land.unit))
    for index, share in enumerate(np.linspace(0.04, 0.96, count).tolist()):
        tall = min((0.3, 0.18, 0.13, 0.17, 0.32)[index % 5] * land.unit, 0.6 * foot)
        aside = max(0, land.low[0] - share * land.size.width, share * land.size.width - land.high[0])
        tall = min(tall, foot - land.high[1] + 0.8 * aside)
        paths += [
            Path(lines(shape), fill).placed(tall, (share * land.size.width, foot - tall)) for shape, fill in shapes
        ]
    return paths
