"""Where the artwork stands before the balloons lift it: on a cloud, on a cake or on nothing."""

from dataclasses import replace
from itertools import cycle
from typing import Literal

import numpy as np

from iorender.artwork.figure import Figure
from iorender.core.colour import WHITE, Colour, parse_colour
from iorender.core.frame import Floats
from iorender.core.nodes import Group, Node, Path, placing
from iorender.core.paths import ellipse, lines, rectangle
from iorender.layout.palette import degrees_between
from iorender.scenes.figures.placing import limits_of, place_figure
from iorender.scenes.outline import is_hairline
from iorender.scenes.props.balloon import KNOT, RADIUS, balloon, string, string_colour
from iorender.scenes.props.daytime import bouquet, bunting, cake, cloud, present
from iorender.scenes.props.festive import toned, under_words
from iorender.scenes.props.land import Land
from iorender.scenes.props.night import sparkle
from iorender.scenes.props.party import strewn
from iorender.scenes.scene import Stage

Scenery = Literal["clouds", "cake", "none"]
ICINGS = tuple(map(parse_colour, ("#ff5c8a", "#22c3b5", "#a97bff")))
HAZE, MOONLIT, SUN = map(parse_colour, ("#8fb8ee", "#8ea2ff", "#fff6d8"))
# For the pages of a day, a night and a sunrise: the sky's colour at the top.
ZENITHS = {
    parse_colour(page): parse_colour(top)
    for page, top in {"#cde7ff": "#7dbdf7", "#1b2550": "#0d1236", "#fff0e0": "#ffc4b8"}.items()
}
SKIES = tuple(ZENITHS)
# Far balloons: across and down the box, and their radius against its shorter side.
FAR_BALLOONS = (
    *[(0.07, 0.42, 0.046), (0.125, 0.3, 0.03), (0.93, 0.5, 0.04), (0.875, 0.6, 0.026)],
    *[(0.27, 0.15, 0.036), (0.32, 0.09, 0.022), (0.83, 0.17, 0.028)],
)
# In pixels. A smaller box is all needed for the artwork.
LEAST_FOR_STAND = 140
# The artwork's greatest height, as a share of the box's. More would leave the artwork no room to rise.
TALLEST, TALLEST_HAIRLINE = 0.55, 0.66
# The height of what the artwork stands on, as a share of the box's shorter side.
STAND_HEIGHTS = {"clouds": 0.15, "cake": 0.19}


class Setting:
    def __init__(self, stage: Stage, scenery: Scenery, colours: list[Colour], scale: float) -> None:
        self._stage, self._colours = stage, colours
        self._low, self._high = limits_of(stage)
        width, height = stage.size
        self.unit = min(width, height) * min(1.15, max(1, height / width) ** 0.5)
        """The length that props are sized by."""
        scenery = scenery if stage.background.alpha == 255 else "none"
        stand = STAND_HEIGHTS.get(scenery, 0) * min(height, 0.85 * width) * (min(stage.size) >= LEAST_FOR_STAND)
        self.figure = self._place(stand, scenery == "cake", scale, TALLEST)
        if is_hairline(self.figure.whole):
            self.figure = self._place(stand, scenery == "cake", scale, TALLEST_HAIRLINE)
        whole = self.figure.whole
        self.pivot = np.array([whole.centre[0], whole.high[1]])
        """The middle of the artwork's foot, which stays put as it recedes."""
        self.sinking = 0.0
        """How far the stand sinks, as the view follows the artwork up."""
        self.stand: list[Node] = []
        self.backdrop: list[Node] = []
        self.fills_canvas = False
        if scenery == "clouds":
            self._add_clouds(stand)
        elif scenery == "cake":
            self._add_party(stand)

    def _place(self, stand: float, has_candles: bool, scale: float, tallest: float) -> Figure:
        stage, (width, height) = self._stage, self._stage.size
        if not stand:
            return place_figure(stage, scale=scale)
        usable = self._high - self._low
        room = np.minimum(stage.room, (usable[0] - stand * (2.1 if has_candles else 1), tallest * usable[1]))

        def middle(extent: Floats) -> tuple[float, float]:
            # Low enough to leave the balloons some sky.
            foot = min(self._high[1] - stand, height / 2 + extent[1] / 2 + 0.2 * max(self.unit, 0.8 * height))
            return width / 2, foot - extent[1] / 2

        return place_figure(replace(stage, room=room), scale=scale, middle=middle)

    def _add_clouds(self, stand: float) -> None:
        stage, whole, (low, high) = self._stage, self.figure.whole, (self._low, self._high)
        page, (width, height) = stage.background, stage.size
        self.fills_canvas = max(stage.size) > 2 * LEAST_FOR_STAND and stage.alone and not stage.filtered
        land = Land(stage.size, stage.canvas, whole.low, whole.high, page, self.fills_canvas, page in ZENITHS)
        has_sky = land.fills and land.is_own_page
        if has_sky and not page.dark:
            colour, shade = WHITE, WHITE.mixed(ZENITHS[page], 0.4)
        elif page.contrast(WHITE) < 1.1:
            colour, shade = page.mixed(HAZE, 0.2), page.mixed(HAZE, 0.34)
        else:
            colour = page.mixed(WHITE, 0.85) if page.luminance > 0.5 else page.mixed(MOONLIT, 0.42)
            shade = page.mixed(colour, 0.5)
        if has_sky:
            self._add_sky(land, colour)
        if stand:
            half = min(max(whole.extent[0] / 2 + 0.6 * stand, 2.3 * stand), (high[0] - low[0]) / 2)
            x, foot = self.pivot[0], self.pivot[1] + stand
            self.stand += cloud(x - half, foot - 1.04 * stand, x + half, foot, colour, shade)
            # With a caption, it would sink behind the words.
            self.sinking = 0.5 * stand * (land.fills and not land.has_caption and width > height)
        for across, down, size in ((0.03, 0.08, 0.11), (0.99, 0.27, 0.085), (0.72, 0.03, 0.055)):
            extent = np.array([2.4, 1]) * size * self.unit * (1 if stand else 2)
            corner = low + (high - low - extent) * (across, down)
            clear = (corner > whole.high + stand) | (corner + extent < whole.low - (stand, 0.3 * stand))
            if clear.any() and (extent < high - low).all() and max(stage.size) > 2 * LEAST_FOR_STAND:
                (left, top), (right, bottom) = corner.tolist(), (corner + extent).tolist()
                self.backdrop += cloud(left, top, right, bottom, page.mixed(colour, 0.75), page.mixed(shade, 0.7))
        if land.fills:
            self._add_far_balloons()

    def _add_sky(self, land: Land, cloud_colour: Colour) -> None:
        """Add its colour, a sun or a moon and stars, and the banks of cloud along its foot."""
        page, (width, height) = land.page, land.size
        centre, radius = land.orb(0.045 * land.unit)
        self.backdrop += land.sky(ZENITHS[page], page)
        if page.dark:
            self.backdrop += strewn(land, [[Path(sparkle((0, 0), 1), page.mixed(SUN, 0.7))]], size=0.009)
        self.backdrop += [*land.halo(centre, radius, WHITE), Path(ellipse(centre, radius), SUN)]
        for tall, strength, phase in (0.3, 0.3, 0), (0.17, 0.55, 2):
            across = np.linspace(0, 1, 3 + round(9 * width / height))
            radii = 0.1 * self.unit * (1 + 0.3 * np.sin(2.4 * np.arange(len(across)) + phase))
            # They dip in the middle, to leave clear sky behind the artwork.
            tops = height - tall * self.unit * (0.2 + 0.8 * (2 * across - 1) ** 2)
            puffs = [ellipse((x, top + r), r) for x, top, r in zip(across * width, tops, radii, strict=True)]
            body = lines([*zip(across * width, tops + radii, strict=True), land.canvas[2:], (0, land.canvas.bottom)])
            self.backdrop.append(Path.of([*puffs, body], land.under_caption(page.mixed(cloud_colour, strength))))

    def _add_far_balloons(self) -> None:
        page, whole = self._stage.background, self.figure.whole
        for (across, down, size), colour in zip(FAR_BALLOONS, cycle(self._colours)):
            place, radius = np.multiply(self._stage.size, (across, down)), size * max(self.unit, 1.5 * LEAST_FOR_STAND)
            # The artwork rises, so they keep clear of all that is above it too.
            if (
                not whole.low[0] - 2.2 * radius < place[0] < whole.high[0] + 2.2 * radius
                or place[1] < 0.33 * whole.low[1]
            ):
                pose = placing(radius / RADIUS, place, 0.4 * (across - 0.5))
                tail = string((0, 3.6 * RADIUS), (0, KNOT * RADIUS), 0.5 * RADIUS, string_colour(page), 2.5)
                self.backdrop.append(Group([tail, balloon(colour.mixed(page, 0.2))], pose))

    def _add_party(self, stand: float) -> None:
        stage, colours, page = self._stage, self._colours, self._stage.background
        x, foot = self.pivot[0], self.pivot[1] + stand if stand else self._high[1]
        # The icing touches the logo, so it is of another colour.
        unlike = (each for each in ICINGS if all(degrees_between(each, own) > 50 for own in stage.palette.brand[:2]))
        icing, trim = (colours * 2)[:2] if stage.colours else (next(unlike, ICINGS[0]), colours[0])
        half = max(self.figure.whole.extent[0] / 2 + 0.6 * stand, 1.6 * stand)
        if stand:
            self.stand += cake(x - half, foot - stand, x + half, foot, icing, trim)
        # A pixel mode would make noise of the table, under the caption.
        self.fills_canvas = bool(stand) and stage.alone and not stage.filtered
        if self.fills_canvas:
            table = toned(page, -0.06) if page.dark else page.mixed(icing.mixed(WHITE, 0.55), 0.5)
            outline = rectangle(0, foot - 0.05 * stand, stage.size.width, stage.canvas.bottom)
            self.backdrop.append(Path(outline, under_words(table, page)))
            flag, drop = 0.075 * self.unit, max(0.02 * self.unit, 0.1 * (stage.size.height - stage.size.width))
            for side, order in ((0, colours), (stage.size.width, colours[::-1])):
                # The middle is left to the balloons.
                top = complex(x + 0.36 * (side - x), -0.9 * flag)
                self.backdrop += bunting(complex(side + 0.03 * (side - x), drop + 1.5 * flag), top, flag, order, page)
        spare = x - half - 0.3 * stand - self._low[0]
        radius = min(spare / 4.4, (foot - self._low[1]) / 8.2, 0.056 * self.unit if stand else np.inf)
        for way in (-1, 1) if radius > 0.04 * self.unit else ():
            turned = [colours[(step + way + 2) % len(colours)] for step in range(4)]
            at, size = x + way * (half + 0.3 * stand + 0.52 * spare), radius * (2 + 0.2 * way)
            self.backdrop += bouquet(at, foot - 0.5 * size, radius, turned[1:], page)
            self.backdrop.append(present(at, foot, size, turned[0], turned[0].mixed(WHITE, 0.75)))
