"""The resting picture round the fireworks: the hero, the logo that signs a number, and the scenery."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Literal

import numpy as np

from iorender.artwork.figure import Figure
from iorender.artwork.lockup import Artwork
from iorender.core.colour import BLACK, WHITE, Colour, parse_colour
from iorender.core.frame import Floats
from iorender.core.geometry import Box
from iorender.core.nodes import Gradient, Group, Node, Path
from iorender.core.paths import ellipse, rectangle, rounded_box
from iorender.layout.palette import LARGE_CONTRAST, with_contrast
from iorender.scenes.figures.placing import limits_of, place_figure
from iorender.scenes.outline import is_hairline
from iorender.scenes.props.festive import GOLD, toned, under_words
from iorender.scenes.props.land import Land
from iorender.scenes.props.night import laurel, rays, skyline, stars
from iorender.scenes.scene import Stage

Scenery = Literal["stars", "city", "laurels", "none"]
STARLIGHT, DUSK, GLOW = map(parse_colour, ("#fff3cf", "#7d7be0", "#ff6fae"))
# The sky from an afterglow upwards: each colour, and how far above the hero it is against the box's shorter side.
TWILIGHT = [
    (parse_colour(colour), height)
    for colour, height in {
        "#ffefdc": -0.26,
        "#ffd9b8": -0.07,
        "#f79aa6": 0.03,
        "#8d54ad": 0.12,
        "#3a2c80": 0.23,
        "#15184d": 0.4,
    }.items()
]
AFTERGLOW = TWILIGHT[0][0]
# In pixels. A smaller box is all needed for the hero.
LEAST_FOR_SCENERY = 140
# As width over height.
WIDEST_ON_MOON = 2.4
# From this width over height, a logo signs a number from beside it.
STRIP = 3
# As shares of the box's shorter side: the skyline's height, and the radii of the bursts that hang at rest.
CITY, SMALLEST_BURST, LARGEST_BURST = 0.25, 0.085, 0.27
# The sizes of those bursts against the largest.
BURST_SIZES = 1, 0.74, 0.5
# As shares of the shorter side: the air between a burst and the hero, and how far one may cross the canvas's edge.
BURST_MARGIN, BLEED = 0.06, 0.07
# Against a pale page.
GOLD_CONTRAST = 2
# A page of more luminance than this is pale.
PALE = 0.6
# Violet would muddy a page whose channels spread more than this.
VIVID = 55


class Setting:
    def __init__(self, stage: Stage, scenery: Scenery, scale: float) -> None:
        self._stage, self._random, page = stage, Random(f"{stage.seed}/night"), stage.background
        self.low, self.high = limits_of(stage)
        """The corners of the sky."""
        self.unit, self._roomy = min(stage.size), min(stage.size) >= LEAST_FOR_SCENERY
        scenery = scenery if page.alpha == 255 and max(stage.size) > 2 * LEAST_FOR_SCENERY else "none"
        self.ground = self.high[1]
        """The row that shells rise from."""
        # A pixel mode would make noise of faint shapes that fill the canvas.
        self.fills_canvas = stage.alone and not stage.filtered and scenery != "none"
        self.is_lit = self.fills_canvas and page == AFTERGLOW
        """Whether the hero needs light behind it in the night sky: the moon, or for a long one the afterglow."""
        self._shape = stage.artwork.arrange(1).extent if stage.artwork else np.ones(2)
        self._has_moon = self.is_lit and not stage.number and self._shape[0] < WIDEST_ON_MOON * self._shape[1]
        self.gold = GOLD if page.dark or page.alpha < 255 or self.is_lit else with_contrast(GOLD, page, GOLD_CONTRAST)
        if scenery == "city" and self._roomy:
            self.high = self.high - (0, 0.5 * CITY * self.unit)
        bleed = BLEED * self.unit * self.fills_canvas
        self.burst_limits = self.low - bleed, np.add(self.high, (bleed, 0))
        self.signature: Figure | None = None
        self.hero = self._place(scenery == "laurels", scale)
        self._inked = [figure.picture.box for figure in (self.hero, self.signature) if figure]
        self._taken = list(self._inked)
        self._moon: tuple[Floats, float] | None = None
        self._burst_scale = 0.75 if is_hairline(self.hero.whole) else 1

        self.backdrop: list[Node] = []
        self.laurels: list[list[Path]] = []
        """Each one's stem, then its leaves from the foot up."""
        if scenery == "laurels":
            self._add_laurels()
        elif self.fills_canvas:
            self._add_sky()
        if self.is_lit and not self._moon:
            # Sparks would be lost in the afterglow.
            self._inked.append(Box(0, self.hero.picture.box.top, *stage.size))
            self._taken.append(self._inked[-1])
        self.bursts = np.zeros((0, 3)) if scenery == "laurels" else self._find_bursts()
        """Rows of x, y and radius: where a burst has room to hang beside the hero."""
        if scenery != "none":
            self._add_stars()
        if scenery == "city":
            self._add_city()
        elif scenery == "stars" and self.fills_canvas and self._roomy:
            self._add_hills()

    def _place(self, has_laurels: bool, scale: float) -> Figure:
        stage, sky, middle = self._stage, self.high - self.low, (self.low + self.high) / 2
        room = np.minimum(stage.room, sky * (0.7, 0.66)) if self._roomy else stage.room
        if self.is_lit:
            on_moon = 0.82 * sky.min() * self._shape / np.hypot(*self._shape)
            room = np.minimum(room, on_moon if self._has_moon else sky * (0.72, 0.37))

        def centre(extent: Floats) -> Floats:
            """Return a place that leaves the upper sky to the bursts."""
            lower = (0.32 if self.is_lit and not self._has_moon else 0.12) * (self.fills_canvas and not has_laurels)
            return np.array([middle[0], middle[1] + lower * min(sky[1] - extent[1], self.unit)])

        def within(room: Floats) -> Floats:
            return room * ((0.74, 1) if has_laurels else 1)

        if not stage.number:
            return place_figure(replace(stage, room=within(room)), scale=scale, middle=centre)
        ink = stage.colours[0] if stage.colours else _number_colour(stage)
        number = Artwork(None, stage.number, stage.font, [ink], stage.background)
        if stage.artwork is None:
            return place_figure(replace(stage, artwork=number, room=within(room)), scale=scale, middle=centre)

        axis = 0 if sky[0] > STRIP * sky[1] else 1
        rooms = [(0.5, 0.8), (0.24, 0.62)] if axis == 0 else [(0.9, 0.43), (0.54 if sky[0] > sky[1] else 0.72, 0.3)]
        large, small = within(sky * rooms[0]), sky * rooms[1]
        extents = [_fitted(number, large), _fitted(stage.artwork, small)]
        # A square logo and a long one sign with about the same weight, and never more than the number has.
        side = min(0.33 * math.sqrt(sky.prod()), 0.9 * math.sqrt(extents[0].prod()))
        shrink = min(1, side / math.sqrt(extents[1].prod()))
        gap = 0.45 * self.unit if axis == 0 else (0.09 + 0.02 * has_laurels) * self.unit
        step = np.eye(2)[axis] / 2
        below, above = middle + step * (extents[0] + gap), middle - step * (extents[1] * shrink + gap)
        if self.is_lit:
            above, below = (np.add(each, (0, 0.05 * self.unit)) for each in (above, below))
        self.signature = place_figure(replace(stage, room=small), scale=shrink, middle=lambda _: below)
        return place_figure(replace(stage, artwork=number, room=large), scale=scale, middle=lambda _: above)

    def _add_laurels(self) -> None:
        stage, whole, page = self._stage, self.hero.whole, self._stage.background
        if self.fills_canvas:
            light = toned(page, 0.035) if page.dark else page.mixed(GOLD, 0.12)
            wedges = rays(whole.centre, math.hypot(*stage.canvas.size), under_words(light, page))
            self.backdrop.append(Group([wedges], clip=Path(rectangle(*stage.canvas), BLACK)))
        beside = self.signature and self.signature.whole.low[0] > whole.high[0]
        spare = min(whole.low[0] - self.low[0], (0.4 * self.unit) if beside else self.high[0] - whole.high[0])
        above = whole.centre[1] - self.low[1]
        height = min(max(1.5 * whole.extent[1], 0.45 * self.unit), spare / 0.44, 1.85 * above)
        if self.signature and not beside and self.signature.whole.extent[0] > 0.8 * whole.extent[0]:
            height = min(height, 1.8 * (self.signature.whole.low[1] - whole.centre[1]))
        for side, x in ((-1, whole.low[0]), (1, whole.high[0])):
            self.laurels.append(laurel(x + side * 0.02 * height, whole.centre[1], height, side, self.gold))
        reach = np.array([whole.extent[0] / 2 + 0.44 * height, height / 2])
        self._taken.append(Box.around(*(whole.centre - reach), *(whole.centre + reach)))

    def fountains(self, pairs: int, size: float) -> Iterator[tuple[int, complex, float]]:
        """Yield each fountain's pair, foot and height. The outer ones are tallest, and all stop short of ink."""
        (left, top), right = self.low, self.high[0]
        for pair in range(pairs):
            inset = (0.065 + 0.15 * pair / max(1, pairs / 2)) * (right - left)
            for x in (left + inset, right - inset):
                height = min(0.93 * (self.ground - top), 1.1 * self.unit * size) * (0.55 if pair else 1)
                reach = 0.18 * height if not pair else 0.05 * self.unit
                under = [box.bottom for box in self._inked if box.left - reach < x < box.right + reach]
                height = min(height, 0.93 * (self.ground - max([top, *under])))
                # Beyond the box there may be words.
                height = height if self.fills_canvas else min(height, 2.5 * inset)
                if not pair or height > 0.25 * self.unit:
                    yield pair, complex(x, self.ground - 2), max(height, 0.1 * self.unit)

    def _clearance(self, points: Floats, boxes: Sequence[Box], margin: float = 0) -> Floats:
        """Return the radius that has room at each point, keeping the margin from the boxes."""
        low, high = self.burst_limits
        apart = [np.hypot(*np.maximum(box[:2] - points, points - box[2:]).clip(0).T) - margin for box in boxes]
        apart += [np.hypot(*(points - self._moon[0]).T) - self._moon[1] - margin / 2] if self._moon else []
        return np.asarray(np.min([*apart, *(points - low).T, *(high - points).T], axis=0))

    def clear_of_hero(
        self, wish: Floats, radius: float, others: Sequence[tuple[float, float, float]]
    ) -> tuple[float, float, float]:
        """Return the x, y and radius of a burst near the one wished for, which opens behind no lettering."""
        points, radius = self._grid(), radius * self._burst_scale
        room = self._clearance(points, self._inked, 0.3 * BURST_MARGIN * self.unit).clip(max=radius)
        for x, y, other in others:
            room = np.minimum(room, np.hypot(*(points - (x, y)).T) - 0.7 * other)
        best = (room - 0.15 * np.hypot(*(points - wish).T)).argmax()
        # Where the hero fills the box, a burst can only go behind it.
        x, y = points[best] if room[best] > SMALLEST_BURST * self.unit else wish
        return x, y, room[best] if room[best] > SMALLEST_BURST * self.unit else radius * (0.5 if self._roomy else 1)

    def _grid(self) -> Floats:
        return np.asarray(self.low + (self.high - self.low) * np.mgrid[0:1:61j, 0:1:41j].reshape(2, -1).T)

    def _find_bursts(self) -> Floats:
        points = self._grid()
        room, found = self._clearance(points, self._taken, BURST_MARGIN * self.unit), []
        largest = min(LARGEST_BURST * self.unit * self._burst_scale * (1 if self._roomy else 1.7), room.max())
        across, down = ((points - self.low) / (self.high - self.low)).T
        for index, size in enumerate(BURST_SIZES):
            # They keep to the upper sky, on the two sides in turn.
            fits = room.clip(max=max(largest * size, SMALLEST_BURST * self.unit))
            astray = 0.1 * abs(down - (0.2, 0.2, 0.1)[index]) + 0.05 * abs(across - (0.1, 0.9, 0.65)[index])
            best = (fits / self.unit - astray).argmax()
            if fits[best] < max(SMALLEST_BURST * self.unit, 14):
                break
            found.append((*points[best], fits[best]))
            room = np.minimum(room, np.hypot(*(points - points[best]).T) - fits[best])
        return np.array(found).reshape(-1, 3)

    def _add_sky(self) -> None:
        """Add the glow on the horizon, and the light behind a hero of dark ink."""
        stage, page = self._stage, self._stage.background
        width, foot = stage.size
        if self._has_moon:
            centre, radius = self.hero.whole.circle
            self._moon = centre, radius = centre, 1.14 * radius + 0.01 * self.unit
            night = Gradient((0, 0), (0, foot), [colour for colour, _ in TWILIGHT[:-3:-1]])
            halo = [Path(ellipse(centre, radius * ring), page.faded(0.08)) for ring in (1.42, 1.25, 1.11)]
            self.backdrop += [Path(rectangle(0, 0, width, foot), night), *halo, Path(ellipse(centre, radius), page)]
        elif self.is_lit:
            tall = 1.12 * (foot - min(box.top for box in self._inked))
            # However tall the canvas, night falls soon above the hero.
            heights = [tall + share * min(self.unit, 1.8 * (foot - tall)) for _, share in TWILIGHT]
            colours, offsets = [colour for colour, _ in TWILIGHT], tuple(each / heights[-1] for each in heights)
            end = width / 2, foot - heights[-1]
            sky = Gradient((width / 2, foot), end, colours, radial=True, offsets=offsets, aspect=2.2 * width / tall)
            self.backdrop.append(Path(rectangle(0, 0, width, foot), sky))
        elif page.dark:
            glow = Gradient((0, foot - 0.5 * self.unit), (0, foot), [GLOW.faded(share) for share in (0, 0.07, 0.3)])
            self.backdrop.append(Path(rectangle(0, foot - 0.5 * self.unit, width, foot), glow))

    def _add_hills(self) -> None:
        stage, page, whole = self._stage, self._stage.background, self.hero.whole
        land = Land(stage.size, stage.canvas, whole.low, whole.high, page, fills=True, is_own_page=True)
        depth = min(0.13 * self.unit, 0.8 * (stage.size.height - (self.signature or self.hero).whole.high[1]))
        far, near = self._distance_colours()
        self.backdrop.append(land.hill(stage.size.height - depth, 0.6 * depth, 3.6, far))
        self.backdrop.append(land.hill(stage.size.height - 0.5 * depth, 0.4 * depth, 0.6, land.under_caption(near)))

    def _distance_colours(self) -> tuple[Colour, Colour]:
        """Return those of far and near scenery."""
        page = self._stage.background
        if self.is_lit:
            return (DUSK.mixed(TWILIGHT[-2][0], 0.7) if self._moon else page.mixed(TWILIGHT[3][0], 0.6)), TWILIGHT[-1][
                0
            ]
        if page.chroma > VIVID and not page.dark:
            return toned(page, -0.05), toned(page, -0.1)
        return page.mixed(DUSK, 0.13 if page.dark else 0.24), page.mixed(*((BLACK, 0.5) if page.dark else (DUSK, 0.42)))

    def _add_stars(self) -> None:
        page, radius = self._stage.background, max(3, 0.022 * self.unit)
        count = min(160, round(70 * math.sqrt(max(self._stage.size) / self.unit)))
        draws = np.array([(self._random.random(), self._random.random()) for _ in range(count)])
        places = self.low + (self.high - self.low) * draws
        room = self._clearance(places, self._taken)
        for x, y, burst in self.bursts.tolist():
            room = np.minimum(room, np.hypot(*(places - (x, y)).T) - burst)
        if self.is_lit and not self._moon:
            room[places[:, 1] > self.hero.whole.low[1] - 0.2 * self.unit] = 0
        light = STARLIGHT if page.dark or self.is_lit else self.gold
        self.backdrop += stars(places[room > 1.3 * radius], radius, light, page)

    def _add_city(self) -> None:
        stage, page, height = self._stage, self._stage.background, CITY * self.unit
        if not self._roomy:
            return
        far, near = self._distance_colours()
        lights = GOLD if self.is_lit else page.mixed(GOLD, 0.85) if page.dark else WHITE
        left, right, foot = self.low[0], self.high[0], self.ground
        ground = rounded_box((left, foot - 0.05 * height, right, foot), height)
        left, right = left + 0.2 * height, right - 0.2 * height
        if self.fills_canvas:
            left, right, foot = (
                0,
                stage.size.width,
                stage.size.height - 0.03 * self.unit * (stage.canvas.bottom > stage.size.height),
            )
            ground = rectangle(left, foot - 1, right, stage.canvas.bottom)
        self.backdrop += skyline(left, right, foot, 1.25 * height, far, None, self._random)
        self.backdrop += skyline(left, right, foot, height, near, lights, self._random)
        # A lit city stands on a river, which holds the light.
        shore = page.mixed(DUSK, 0.3) if self.is_lit else under_words(near, page) if self.fills_canvas else near
        self.backdrop.append(Path(ground, shore))


def _number_colour(stage: Stage) -> Colour:
    """Return gold, or on a pale page the brand's colour. Where the page is neither, it is plain."""
    page, palette = stage.background, stage.palette
    if page.alpha < 255:
        # The page behind may be white.
        return with_contrast(GOLD, WHITE, LARGE_CONTRAST)
    if page.luminance > PALE:
        return palette.ink(palette.brand[:1] or [GOLD], [page], LARGE_CONTRAST)
    return palette.ink([GOLD, "white", "ink"], [page], LARGE_CONTRAST)


def _fitted(artwork: Artwork, room: Floats) -> Floats:
    """Return the artwork's width and height where it is as large as fits the room."""
    extent = artwork.arrange(room[0] / room[1]).extent
    return np.asarray(extent * (room / extent).min())
