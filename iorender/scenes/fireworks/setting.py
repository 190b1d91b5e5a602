"""The resting picture round the fireworks: the hero, the logo that signs a number, and the scenery."""

import math
from collections.abc import Sequence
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
from iorender.core.paths import rectangle, rounded_box
from iorender.layout.palette import LARGE_CONTRAST, with_contrast
from iorender.scenes.figures.placing import limits_of, place_figure
from iorender.scenes.outline import is_hairline
from iorender.scenes.props.festive import GOLD, toned, under_words
from iorender.scenes.props.night import laurel, rays, skyline, stars
from iorender.scenes.scene import Stage

Scenery = Literal["stars", "city", "laurels", "none"]
STARLIGHT, DUSK, GLOW = map(parse_colour, ("#fff3cf", "#7d7be0", "#ff6fae"))
# In pixels. A smaller box is all needed for the hero.
LEAST_FOR_SCENERY = 140
# From this width over height, a logo signs a number from beside it.
STRIP = 3
# As shares of the box's shorter side: the skyline's height, and the radii of the bursts that hang at rest.
CITY, SMALLEST_BURST, LARGEST_BURST = 0.25, 0.1, 0.23
MOST_BURSTS = 3
# Against a pale page.
GOLD_CONTRAST = 2
# A page of more luminance than this is pale.
PALE = 0.6


class Setting:
    def __init__(self, stage: Stage, scenery: Scenery, scale: float) -> None:
        self._stage, self._random, page = stage, Random(f"{stage.seed}/night"), stage.background
        self.low, self.high = limits_of(stage)
        """The corners of the sky."""
        self.unit, self._roomy = min(stage.size), min(stage.size) >= LEAST_FOR_SCENERY
        scenery = scenery if page.alpha == 255 and max(stage.size) > 2 * LEAST_FOR_SCENERY else "none"
        self.gold = GOLD if page.dark or page.alpha < 255 else with_contrast(GOLD, page, GOLD_CONTRAST)
        self.ground = self.high[1]
        """The row that shells rise from."""
        if scenery == "city" and self._roomy:
            self.high = self.high - (0, 0.5 * CITY * self.unit)
        self.signature: Figure | None = None
        self.hero = self._place(scenery == "laurels", scale)
        self._inked = [figure.picture.box for figure in (self.hero, self.signature) if figure]
        self._taken = list(self._inked)
        self._burst_scale = 0.62 if is_hairline(self.hero.whole) else 1

        self.backdrop: list[Node] = []
        self.laurels: list[list[Path]] = []
        """Each one's stem, then its leaves from the foot up."""
        # A pixel mode would make noise of faint shapes that fill the canvas.
        self.fills_canvas = stage.alone and not stage.filtered and scenery in ("city", "laurels")
        if scenery == "laurels":
            self._add_laurels()
        self.bursts = self._find_bursts(0.2 if scenery == "laurels" else SMALLEST_BURST)
        """Rows of x, y and radius: where a burst has room to hang beside the hero."""
        if scenery != "none":
            self._add_stars()
        if scenery == "city":
            self._add_city()

    def _place(self, has_laurels: bool, scale: float) -> Figure:
        stage, sky, middle = self._stage, self.high - self.low, (self.low + self.high) / 2
        room = np.minimum(stage.room, sky * (0.72, 0.68)) if self._roomy else stage.room

        def within(room: Floats) -> Floats:
            return room * ((0.74, 1) if has_laurels else 1)

        if not stage.number:
            return place_figure(replace(stage, room=within(room)), scale=scale, middle=lambda _: middle)
        ink = stage.colours[0] if stage.colours else _number_colour(stage)
        number = Artwork(None, stage.number, stage.font, [ink], stage.background)
        if stage.artwork is None:
            return place_figure(replace(stage, artwork=number, room=within(room)), scale=scale, middle=lambda _: middle)

        axis = 0 if sky[0] > STRIP * sky[1] else 1
        rooms = [(0.5, 0.8), (0.24, 0.62)] if axis == 0 else [(0.92, 0.42), (0.58 if sky[0] > sky[1] else 0.72, 0.29)]
        large, small = within(sky * rooms[0]), sky * rooms[1]
        extents = [_fitted(number, large), _fitted(stage.artwork, small)]
        # A square logo and a long one sign with about the same weight, and never more than the number has.
        side = min(0.35 * math.sqrt(sky.prod()), 0.9 * math.sqrt(extents[0].prod()))
        shrink = min(1, side / math.sqrt(extents[1].prod()))
        gap = 0.45 * self.unit if axis == 0 else (0.09 + 0.02 * has_laurels) * self.unit
        step = np.eye(2)[axis] / 2
        below, above = middle + step * (extents[0] + gap), middle - step * (extents[1] * shrink + gap)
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

    def _clearance(self, points: Floats, boxes: Sequence[Box]) -> Floats:
        """Return each point's distance from the boxes and the edge of the sky."""
        apart = [np.hypot(*np.maximum(box[:2] - points, points - box[2:]).clip(0).T) for box in boxes]
        return np.asarray(np.min([*apart, *(points - self.low).T, *(self.high - points).T], axis=0))

    def clear_of_hero(
        self, wish: Floats, radius: float, others: Sequence[tuple[float, float, float]]
    ) -> tuple[float, float, float]:
        """Return the x, y and radius of a burst near the one wished for, which opens behind no lettering."""
        points, radius = self._grid(), radius * self._burst_scale
        room = self._clearance(points, self._inked).clip(max=radius)
        for x, y, other in others:
            room = np.minimum(room, np.hypot(*(points - (x, y)).T) - 0.7 * other)
        best = (room - 0.15 * np.hypot(*(points - wish).T)).argmax()
        # Where the hero fills the box, a burst can only go behind it.
        x, y = points[best] if room[best] > SMALLEST_BURST * self.unit else wish
        return x, y, room[best] if room[best] > SMALLEST_BURST * self.unit else radius * (0.5 if self._roomy else 1)

    def _grid(self) -> Floats:
        return np.asarray(self.low + (self.high - self.low) * np.mgrid[0:1:61j, 0:1:41j].reshape(2, -1).T)

    def _find_bursts(self, smallest: float) -> Floats:
        points = self._grid()
        room, found = self._clearance(points, self._taken) - 0.015 * self.unit, []
        largest = LARGEST_BURST * self.unit * self._burst_scale * (1 if self._roomy else 1.7)
        for index in range(MOST_BURSTS):
            # Each is smaller than the last, and keeps to the upper sky, on the two sides in turn.
            fits = room.clip(max=largest * 0.86**index)
            across, down = ((points - self.low) / (self.high - self.low)).T
            best = (fits / self.unit - 0.07 * down - 0.05 * abs(across - (0.15, 0.85)[index % 2])).argmax()
            if fits[best] < max(smallest * self.unit, 14):
                break
            found.append((*points[best], fits[best]))
            room = np.minimum(room, np.hypot(*(points - points[best]).T) - fits[best])
        return np.array(found).reshape(-1, 3)

    def _add_stars(self) -> None:
        page, radius = self._stage.background, max(3, 0.022 * self.unit)
        count = min(160, round(70 * math.sqrt(max(self._stage.size) / self.unit)))
        draws = np.array([(self._random.random(), self._random.random()) for _ in range(count)])
        places = self.low + (self.high - self.low) * draws
        room = self._clearance(places, self._taken)
        for x, y, burst in self.bursts.tolist():
            room = np.minimum(room, np.hypot(*(places - (x, y)).T) - burst)
        light = STARLIGHT if page.dark else self.gold
        self.backdrop += stars(places[room > 1.3 * radius], radius, light, page)

    def _add_city(self) -> None:
        stage, page, height = self._stage, self._stage.background, CITY * self.unit
        if not self._roomy:
            return
        far = page.mixed(DUSK, 0.13 if page.dark else 0.24)
        near = page.mixed(BLACK, 0.5) if page.dark else page.mixed(DUSK, 0.42)
        lights: Colour = page.mixed(GOLD, 0.85) if page.dark else WHITE
        left, right, foot = self.low[0], self.high[0], self.ground
        ground = rounded_box((left, foot - 0.05 * height, right, foot), height)
        left, right = left + 0.2 * height, right - 0.2 * height
        if self.fills_canvas:
            near = under_words(near, page)
            left, right, foot = 0, stage.size.width, stage.size.height
            ground = rectangle(left, foot - 1, right, stage.canvas.bottom)
            glow = Gradient((0, foot - 2 * height), (0, foot), [GLOW.faded(share) for share in (0, 0.09, 0.36)])
            self.backdrop.insert(0, Path(rectangle(left, foot - 2 * height, right, foot), glow))
        self.backdrop += skyline(left, right, foot, 1.25 * height, far, None, self._random)
        self.backdrop += [*skyline(left, right, foot, height, near, lights, self._random), Path(ground, near)]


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
