"""The resting picture round the fireworks: the hero, the logo that signs a number, and the room for bursts."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from typing import Literal

import numpy as np

from iorender.artwork.figure import Figure
from iorender.artwork.lockup import Artwork
from iorender.core.colour import WHITE, Colour, parse_colour
from iorender.core.frame import Floats
from iorender.core.geometry import Box
from iorender.core.nodes import Path
from iorender.layout.palette import LARGE_CONTRAST, with_contrast
from iorender.scenes.figures.placing import limits_of, place_figure
from iorender.scenes.outline import is_hairline
from iorender.scenes.props.festive import GOLD
from iorender.scenes.props.night import laurel
from iorender.scenes.scene import Stage

Scenery = Literal["stars", "city", "laurels", "none"]
# The page of a hero that needs light behind it.
AFTERGLOW = parse_colour("#ffefdc")
# In pixels. A smaller box is all needed for the hero.
LEAST_FOR_SCENERY = 140
# The greatest width over height of a hero that stands on the moon.
WIDEST_ON_MOON = 2.4
# From this width over height, a logo signs a number from beside it.
STRIP = 3
# As shares of the box's shorter side: the skyline's height, and the radii of the bursts that hang at rest.
CITY, SMALLEST_BURST, LARGEST_BURST = 0.25, 0.085, 0.27
# The sizes of those bursts against the largest.
BURST_SIZES = 1, 0.74, 0.5
# The air between a burst and the hero, against the shorter side, and how far it may cross the canvas's edge.
BURST_MARGIN, BLEED = 0.06, 0.5
# The least contrast of gold against a pale page.
GOLD_CONTRAST = 2
# A page of more luminance than this is pale.
PALE = 0.6


class Setting:
    def __init__(self, stage: Stage, scenery: Scenery, scale: float) -> None:
        self.stage, page = stage, stage.background
        self.low, self.high = limits_of(stage)
        """The corners of the sky."""
        self.unit, self.is_roomy = min(stage.size), min(stage.size) >= LEAST_FOR_SCENERY
        self.scenery = scenery = scenery if page.alpha == 255 and max(stage.size) > 2 * LEAST_FOR_SCENERY else "none"
        self.ground = self.high[1]
        """The row that shells rise from."""
        # A pixel mode would make noise of faint shapes that fill the canvas.
        self.fills_canvas = stage.alone and not stage.filtered and scenery != "none"
        self.is_lit = self.fills_canvas and self.is_roomy and page == AFTERGLOW
        """Whether the hero needs light behind it in the night sky: the moon, or for a long one the afterglow."""
        self._shape = stage.artwork.arrange(1).extent if stage.artwork else np.ones(2)
        self._has_moon = self.is_lit and not stage.number and self._shape[0] < WIDEST_ON_MOON * self._shape[1]
        self.gold = GOLD if page.dark or page.alpha < 255 or self.is_lit else with_contrast(GOLD, page, GOLD_CONTRAST)
        if scenery == "city" and self.is_roomy:
            self.high = self.high - (0, 0.5 * CITY * self.unit)
        self.bleed = 1 + BLEED * self.fills_canvas
        """A burst's largest radius, against its distance from the edge of the sky."""
        self.signature: Figure | None = None
        self.hero = self._place(scenery == "laurels", scale)
        self._inked = [figure.picture.box for figure in (self.hero, self.signature) if figure]
        self.ink = reduce(Box.union, self._inked)
        """The box round the hero and its signature."""
        self._burst_scale = 0.75 if is_hairline(self.hero.whole) else 1
        self.moon: tuple[Floats, float] | None = None
        """Its centre and radius."""
        if self._has_moon:
            centre, radius = self.hero.whole.circle
            self.moon = centre, max(1.14 * radius + 0.01 * self.unit, 0.4 * self.unit)
        elif self.is_lit:
            # Sparks would be lost in the afterglow.
            self._inked.append(Box(0, self.ink.top, *stage.size))
        self.laurels: list[list[Path]] = []
        """Each one's stem, then its leaves from the foot up."""
        if scenery == "laurels":
            self._add_laurels()
        self.bursts = np.zeros((0, 3)) if scenery == "laurels" else self._find_bursts()
        """Rows of x, y and radius: where a burst has room to hang beside the hero."""

    def _place(self, has_laurels: bool, scale: float) -> Figure:
        stage, sky, middle = self.stage, self.high - self.low, (self.low + self.high) / 2
        room = np.minimum(stage.room, sky * (0.7, 0.66)) if self.is_roomy else stage.room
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
        # Between the number and its caption, a name would read as part of the sentence.
        step = np.eye(2)[axis] / (-2 if axis and stage.canvas.bottom > stage.size.height else 2)
        signed, numbered = middle + step * (extents[0] + gap), middle - step * (extents[1] * shrink + gap)
        if self.is_lit:
            lower = np.array([0, 0.05 * self.unit + 0.25 * max(0, sky[1] - self.unit)])
            signed, numbered = signed + lower, numbered + lower
        self.signature = place_figure(replace(stage, room=small), scale=shrink, middle=lambda _: signed)
        return place_figure(replace(stage, artwork=number, room=large), scale=scale, middle=lambda _: numbered)

    def _add_laurels(self) -> None:
        whole = self.hero.whole
        beside = self.signature and self.signature.whole.low[0] > whole.high[0]
        spare = min(whole.low[0] - self.low[0], (0.4 * self.unit) if beside else self.high[0] - whole.high[0])
        above = min(whole.centre[1] - self.low[1], self.high[1] - whole.centre[1])
        height = min(max(1.5 * whole.extent[1], 0.45 * self.unit), spare / 0.48, 1.7 * above)
        if self.signature and not beside and self.signature.whole.extent[0] > 0.8 * whole.extent[0]:
            height = min(height, 1.8 * self.room_by_signature())
        for side, x in ((-1, whole.low[0]), (1, whole.high[0])):
            self.laurels.append(laurel(x + side * 0.06 * height, whole.centre[1], height, side, self.gold))
        reach = np.array([whole.extent[0] / 2 + 0.48 * height, height / 2])
        self._inked.append(Box.around(*(whole.centre - reach), *(whole.centre + reach)))

    def room_by_signature(self) -> float:
        """Return how far up or down it is from the hero's middle to the signature, if that is above or below."""
        middle, whole = self.hero.whole.centre[1], (self.signature or self.hero).whole
        return float(max(whole.low[1] - middle, middle - whole.high[1], 0)) or math.inf

    def fountains(self, pairs: int, size: float) -> Iterator[tuple[int, complex, float]]:
        """Yield each fountain's pair, foot and height. The outer ones are tallest, and all stop short of ink."""
        (left, top), right = self.low, self.high[0]
        beside = min(self.ink.left - left, right - self.ink.right)
        for pair in range(pairs):
            height = min(0.93 * (self.ground - top), 1.1 * self.unit * size) * 0.62**pair
            # The inner ones stand as far in as they can beside the ink.
            outermost = 0.065 * (right - left)
            inset = max(outermost, min(outermost * (1 + 2 * pair), beside - 0.2 * height))
            if inset + 0.12 * height > beside:
                height = min(height, 0.93 * (self.ground - self.ink.bottom) * 0.62**pair)
            # Beyond the box there may be words.
            height = max(height if self.fills_canvas else min(height, 2.5 * inset), 0.1 * self.unit)
            yield from ((pair, complex(x, self.ground - 2), height) for x in (left + inset, right - inset))

    def clearance(self, points: Floats, margin: float = 0) -> Floats:
        """Return the radius that has room at each point, keeping the margin from the hero and what stands with it."""
        apart = [np.hypot(*np.maximum(box[:2] - points, points - box[2:]).clip(0).T) - margin for box in self._inked]
        edges = np.minimum(points - self.low, self.high - points) * self.bleed
        apart += [np.hypot(*(points - self.moon[0]).T) - self.moon[1] - margin / 2] if self.moon else []
        return np.asarray(np.min([*apart, *edges.T], axis=0))

    def clear_of_hero(
        self, wish: Floats, radius: float, others: Sequence[tuple[float, float, float]]
    ) -> tuple[float, float, float]:
        """Return the x, y and radius of a burst near the one wished for, which opens behind no lettering."""
        points, radius = self._grid(), radius * self._burst_scale
        room = self.clearance(points, 0.3 * BURST_MARGIN * self.unit).clip(max=radius)
        for x, y, other in others:
            room = np.minimum(room, np.hypot(*(points - (x, y)).T) - 0.7 * other)
        best = (room - 0.15 * np.hypot(*(points - wish).T)).argmax()
        # Where the hero fills the box, a burst can only go behind it.
        x, y = points[best] if room[best] > SMALLEST_BURST * self.unit else wish
        return x, y, room[best] if room[best] > SMALLEST_BURST * self.unit else radius * (0.5 if self.is_roomy else 1)

    def _grid(self) -> Floats:
        return np.asarray(self.low + (self.high - self.low) * np.mgrid[0:1:61j, 0:1:41j].reshape(2, -1).T)

    def _find_bursts(self) -> Floats:
        points = self._grid()
        room, found = self.clearance(points, BURST_MARGIN * self.unit), []
        largest = min(LARGEST_BURST * self.unit * self._burst_scale * (1 if self.is_roomy else 1.7), room.max())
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
