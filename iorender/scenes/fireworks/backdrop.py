"""The still scenery behind the fireworks: the sky, its stars, and a city or hills."""

import math
from random import Random

import numpy as np

from iorender.core.colour import BLACK, WHITE, Colour, parse_colour
from iorender.core.nodes import Gradient, Group, Node, Path
from iorender.core.paths import ellipse, rectangle, rounded_box
from iorender.scenes.fireworks.setting import AFTERGLOW, CITY, Setting
from iorender.scenes.props.festive import GOLD, toned, under_words
from iorender.scenes.props.land import Land
from iorender.scenes.props.night import rays, skyline, stars

STARLIGHT, DUSK, GLOW = map(parse_colour, ("#fff3cf", "#7d7be0", "#ff6fae"))
PEACH, ROSE, MAUVE, INDIGO, NIGHT = map(parse_colour, ("#ffd9b8", "#f79aa6", "#8d54ad", "#3a2c80", "#15184d"))
# The sky from an afterglow upwards: how far above the hero each colour is, against the box's shorter side.
TWILIGHT = {AFTERGLOW: -0.3, PEACH: -0.09, ROSE: 0.02, MAUVE: 0.13, INDIGO: 0.26, NIGHT: 0.45}
# Violet would muddy a page whose channels spread more than this.
VIVID = 55


def backdrop_for(setting: Setting) -> list[Node]:
    if setting.scenery == "none":
        return []
    random = Random(f"{setting.stage.seed}/night")
    nodes = [*(_sky(setting) if setting.fills_canvas else ()), *_stars(setting, random)]
    if setting.scenery == "city" and setting.is_roomy:
        nodes += _city(setting, random)
    elif setting.scenery == "stars" and setting.is_roomy and setting.fills_canvas:
        nodes += _hills(setting)
    return nodes


def _sky(setting: Setting) -> list[Node]:
    """Return the rays behind laurels, the light behind a hero of dark ink, or else the glow on the horizon."""
    stage, page, unit = setting.stage, setting.stage.background, setting.unit
    width, foot = stage.size
    if setting.scenery == "laurels":
        light = toned(page, 0.035) if page.dark else page.mixed(GOLD, 0.12)
        wedges = rays(setting.hero.whole.centre, math.hypot(*stage.canvas.size), under_words(light, page))
        return [Group([wedges], clip=Path(rectangle(*stage.canvas), BLACK))]
    if setting.moon:
        centre, radius = setting.moon
        night = Path(rectangle(0, 0, width, foot), Gradient((0, 0), (0, foot), [NIGHT, INDIGO]))
        halo = [Path(ellipse(centre, radius * ring), page.faded(0.08)) for ring in (1.42, 1.25, 1.11)]
        return [night, *halo, Path(ellipse(centre, radius), page)]
    if setting.is_lit:
        tall = 1.12 * (foot - setting.ink.top)
        # However tall the canvas, night falls soon above the hero.
        heights = (tall + np.array([*TWILIGHT.values()]) * np.clip(1.8 * (foot - tall), 0.3 * unit, unit)).clip(0)
        ends, offsets = ((width / 2, foot), (width / 2, foot - heights[-1])), tuple((heights / heights[-1]).tolist())
        dome = Gradient(*ends, [*TWILIGHT], radial=True, offsets=offsets, aspect=2.2 * width / tall)
        return [Path(rectangle(0, 0, width, foot), dome)]
    glow = Gradient((0, foot - 0.5 * unit), (0, foot), [GLOW.faded(share) for share in (0, 0.07, 0.3)])
    return [Path(rectangle(0, foot - 0.5 * unit, width, foot), glow)] if page.dark else []


def _stars(setting: Setting, random: Random) -> list[Path]:
    page, radius = setting.stage.background, max(3, 0.022 * setting.unit)
    count = min(160, round(70 * math.sqrt(max(setting.stage.size) / setting.unit)))
    draws = np.array([(random.random(), random.random()) for _ in range(count)])
    places = setting.low + (setting.high - setting.low) * draws
    room = setting.clearance(places)
    for x, y, burst in setting.bursts.tolist():
        room = np.minimum(room, np.hypot(*(places - (x, y)).T) - burst)
    if setting.is_lit and not setting.moon:
        room[places[:, 1] > setting.ink.top - 0.2 * setting.unit] = 0
    return stars(places[room > 1.3 * radius], radius, STARLIGHT if page.dark or setting.is_lit else setting.gold, page)


def _hills(setting: Setting) -> list[Path]:
    stage, whole, foot = setting.stage, setting.hero.whole, setting.stage.size.height
    land = Land(stage.size, stage.canvas, whole.low, whole.high, stage.background, fills=True, is_own_page=True)
    depth, (far, near) = min(0.13 * setting.unit, 0.8 * (foot - setting.ink.bottom)), _distance_colours(setting)
    return [
        land.hill(foot - depth, 0.6 * depth, 3.6, far),
        land.hill(foot - 0.5 * depth, 0.4 * depth, 0.6, land.under_caption(near)),
    ]


def _city(setting: Setting, random: Random) -> list[Path]:
    stage, page, height = setting.stage, setting.stage.background, CITY * setting.unit
    far, near = _distance_colours(setting)
    lights = GOLD if setting.is_lit else page.mixed(GOLD, 0.85) if page.dark else WHITE
    if setting.fills_canvas:
        left, right = 0.0, float(stage.size.width)
        foot = stage.size.height - 0.03 * setting.unit * (stage.canvas.bottom > stage.size.height)
        # A lit city stands on a river, which holds the light.
        shore = page.mixed(DUSK, 0.3) if setting.is_lit else under_words(near, page)
        ground = Path(rectangle(left, foot - 1, right, stage.canvas.bottom), shore)
    else:
        left, right, foot = setting.low[0] + 0.2 * height, setting.high[0] - 0.2 * height, setting.ground
        ground = Path(rounded_box((setting.low[0], foot - 0.05 * height, setting.high[0], foot), height), near)
    behind = skyline(left, right, foot, 1.25 * height, far, None, random)
    return [*behind, *skyline(left, right, foot, height, near, lights, random), ground]


def _distance_colours(setting: Setting) -> tuple[Colour, Colour]:
    """Return the colours of far and of near scenery."""
    page = setting.stage.background
    if setting.is_lit:
        return DUSK.mixed(INDIGO, 0.7) if setting.moon else page.mixed(MAUVE, 0.6), NIGHT
    if page.dark:
        return page.mixed(DUSK, 0.13), page.mixed(BLACK, 0.5)
    if page.chroma > VIVID:
        return toned(page, -0.05), toned(page, -0.1)
    return page.mixed(DUSK, 0.24), page.mixed(DUSK, 0.42)
