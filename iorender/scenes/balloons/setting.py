"""Where the artwork stands before the balloons lift it: on a cloud, on a cake or on nothing."""

from dataclasses import replace
from typing import Literal

import numpy as np

from iorender.artwork.figure import Figure
from iorender.core.colour import WHITE, Colour, parse_colour
from iorender.core.frame import Floats
from iorender.core.nodes import Node, Path
from iorender.core.paths import rectangle
from iorender.scenes.figures.placing import limits_of, place_figure
from iorender.scenes.props.daytime import bouquet, bunting, cake, cloud, present
from iorender.scenes.props.festive import degrees_between, toned, under_words
from iorender.scenes.scene import Stage

Scenery = Literal["clouds", "cake", "none"]
ICINGS = tuple(map(parse_colour, ("#ff5c8a", "#22c3b5", "#a97bff")))
HAZE, MOONLIT = parse_colour("#8fb8ee"), parse_colour("#8ea2ff")
# In pixels. A smaller box is all needed for the artwork.
LEAST_FOR_STAND = 140
# As a share of the box's shorter side.
STAND_HEIGHTS = {"clouds": 0.15, "cake": 0.21}


class Setting:
    def __init__(self, stage: Stage, scenery: Scenery, colours: list[Colour], scale: float) -> None:
        self._stage, self._colours = stage, colours
        self._low, self._high = limits_of(stage)
        width, height = stage.size
        self.unit = min(width, height) * min(1.15, max(1, height / width) ** 0.5)
        """The length that props are sized by."""
        scenery = scenery if stage.background.alpha == 255 else "none"
        stand = STAND_HEIGHTS.get(scenery, 0) * min(height, 0.85 * width) * (min(stage.size) >= LEAST_FOR_STAND)
        self.figure = self._place(stand, scenery == "cake", scale)
        whole = self.figure.whole
        self.pivot = np.array([whole.centre[0], whole.high[1] + stand])
        """The middle of the stand's foot, which stays put as the view draws back."""
        self.stand: list[Node] = []
        self.backdrop: list[Node] = []
        self.fills_canvas = False
        if scenery == "clouds":
            self._add_clouds(stand)
        elif scenery == "cake":
            self._add_party(stand)

    def _place(self, stand: float, has_candles: bool, scale: float) -> Figure:
        stage, (width, height) = self._stage, self._stage.size
        if not stand:
            return place_figure(stage, scale=scale)
        usable = self._high - self._low
        room = np.minimum(
            stage.room, (usable[0] - stand * (2.1 if has_candles else 1), (0.52 if has_candles else 0.66) * usable[1])
        )

        def middle(extent: Floats) -> tuple[float, float]:
            # Low enough to leave the balloons some sky.
            foot = min(self._high[1] - stand, height / 2 + extent[1] / 2 + 0.17 * max(self.unit, 0.8 * height))
            return width / 2, foot - extent[1] / 2

        return place_figure(replace(stage, room=room), scale=scale, middle=middle)

    def _add_clouds(self, stand: float) -> None:
        page, whole, (low, high) = self._stage.background, self.figure.whole, (self._low, self._high)
        is_white = page.contrast(WHITE) < 1.12
        colour = (
            page.mixed(HAZE, 0.2)
            if is_white
            else page.mixed(WHITE, 0.85)
            if page.luminance > 0.5
            else page.mixed(MOONLIT, 0.3)
        )
        shade = page.mixed(HAZE, 0.34) if is_white else page.mixed(colour, 0.5)
        if stand:
            half = min(max(whole.extent[0] / 2 + 0.6 * stand, 2 * stand), (high[0] - low[0]) / 2)
            x, foot = self.pivot
            self.stand += cloud(x - half, foot - 1.08 * stand, x + half, foot, colour, shade)
        for across, down, size in ((0.04, 0.12, 0.13), (0.97, 0.3, 0.105), (0.74, 0.03, 0.065), (0.02, 0.68, 0.075)):
            extent = np.array([2.4, 1]) * size * self.unit * (1 if stand else 2)
            corner = low + (high - low - extent) * (across, down)
            clear = (corner > whole.high + stand) | (corner + extent < whole.low - (stand, 0.3 * stand))
            if clear.any() and (extent < high - low).all() and max(self._stage.size) > 2 * LEAST_FOR_STAND:
                (left, top), (right, bottom) = corner.tolist(), (corner + extent).tolist()
                self.backdrop += cloud(left, top, right, bottom, page.mixed(colour, 0.75), page.mixed(shade, 0.7))

    def _add_party(self, stand: float) -> None:
        stage, colours, page = self._stage, self._colours, self._stage.background
        x, foot = self.pivot if stand else (self.pivot[0], self._high[1])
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
        radius = min(spare / 4.4, (foot - self._low[1]) / 8.2, 0.07 * self.unit if stand else np.inf)
        for way in (-1, 1) if radius > 0.045 * self.unit else ():
            turned = [colours[(step + way + 2) % len(colours)] for step in range(4)]
            at, size = x + way * (half + 0.3 * stand + 0.52 * spare), radius * (2 + 0.2 * way)
            self.backdrop += bouquet(at, foot - 0.5 * size, radius, turned[1:], page)
            self.backdrop.append(present(at, foot, size, turned[0], turned[0].mixed(WHITE, 0.75)))
