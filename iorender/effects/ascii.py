"""Artwork as characters. Shape decides where they go, and colour only how dense they are."""

import numpy as np
from numpy.typing import NDArray

from iorender.colour import BLACK, WHITE, Colour
from iorender.effects.effect import TextEffect
from iorender.effects.grid import average, on_whole_grid, solid_colours
from iorender.effects.study import EDGE, Study
from iorender.effects.typeset import Typesetter, usual_ink
from iorender.frame import Floats, Frame, Words, channels
from iorender.geometry import Box, Size
from iorender.options.effects import AsciiOptions
from iorender.palette import Indices, nearest, unpack

LINES_ACROSS_ARTWORK = 22
LINES_ACROSS_STROKE = 2
# Smaller glyphs are no longer glyphs.
SMALLEST_LINE = 5
MOST_LINES_ACROSS_CANVAS = 130
CELL_ASPECT = 0.62
COLOURS = 12
# The density of the faintest colour: high where shape alone tells parts apart, low where only colour can.
FAINTEST_APART = 0.66
FAINTEST_TOUCHING = 0.24
DIMMEST = 0.55
LEAST_CONTRAST = 3.5


class Ascii(TextEffect):
    def __init__(self, study: Study, options: AsciiOptions) -> None:
        background = study.background
        height = options.cell or _fitting_line(study)
        self.cell = Size(max(2, round(height * CELL_ASPECT)), height)
        self.steps = len(options.ramp)
        self.palette = study.palette(COLOURS)
        self.density = _densities(study, self.palette)

        sorts = []
        for colour in unpack(self.palette):
            for step in range(self.steps):
                if options.color == "source":
                    sorts.append((step, _legible(colour, background)))
                else:
                    ink = options.color or usual_ink(background)
                    glow = min(1, DIMMEST + step / (self.steps - 1) * 0.8) if background.alpha == 255 else 1
                    sorts.append((step, background.mixed(ink, glow)))
        self.typesetter = Typesetter(options.ramp, sorts, self.cell)
        self.colours = tuple(dict.fromkeys(colour for _, colour in sorts))
        self.fills_canvas = options.ramp[0] != " "

    def __call__(self, frame: Frame) -> Frame:
        box, grid = self._whole(frame) if self.fills_canvas else self._sorts(frame)
        return Frame.placed(frame.size, box[:2], self.typesetter.pixels(grid))

    def text(self, frame: Frame, coloured: bool = False) -> str:
        return self.typesetter.text(self._whole(frame)[1], coloured)

    def _sorts(self, frame: Frame) -> tuple[Box, Indices]:
        box, cells = average(frame, self.cell)
        inked = cells[..., 3] > 0
        colour = nearest(solid_colours(cells[inked]), self.palette)
        step = np.rint(cells[inked][:, 3] / 255 * self.density[colour] * (self.steps - 1)).astype(np.intp)
        grid = np.zeros(inked.shape, np.intp)
        grid[inked] = np.where(step > 0, colour * self.steps + step, 0)
        return box, grid

    def _whole(self, frame: Frame) -> tuple[Box, Indices]:
        box, grid = self._sorts(frame)
        return frame.size.box, on_whole_grid(grid, box, self.cell, frame.size)


def _fitting_line(study: Study) -> int:
    finest = max(study.rest.size) / MOST_LINES_ACROSS_CANVAS
    ideal = min(study.span / LINES_ACROSS_ARTWORK, max(finest, study.stroke / LINES_ACROSS_STROKE))
    return max(SMALLEST_LINE, round(ideal))


def _densities(study: Study, palette: Words) -> Floats:
    """How dense each colour's characters are.

    Artwork's colours are ranked by lightness rather than measured, so black, white and any single
    colour come out full, and colours of like lightness still differ.
    """
    lightness = np.sqrt([colour.luminance for colour in unpack(palette)])
    if study.background.alpha > 127 and not study.background.dark:
        lightness = 1 - lightness
    skip = max(2, round(study.span / 120))
    patch = np.pad(study.ink.patch[::skip, ::skip], ((1, 1), (1, 1), (0, 0)))
    labels = nearest(solid_colours(patch).ravel(), palette).reshape(patch.shape[:2])
    labels[patch[..., 3] < 128] = len(palette)
    levels = channels(palette).astype(np.int16)
    unlikeness = np.abs(levels[:, None] - levels).max(axis=2)

    if study.fills_canvas:
        areas = np.bincount(labels[1:-1, 1:-1].ravel())
        if areas.max() < areas.sum() / 2:
            return _stretched(lightness)
        # One colour is the backdrop, and the rest are the subject.
        return np.sqrt(_stretched(unlikeness[areas.argmax()].astype(np.float64)))

    touching = _touching(labels, unlikeness > 1.5 * EDGE)
    density = np.ones(len(palette))
    for group, faintest in ((touching, FAINTEST_TOUCHING), (~touching, FAINTEST_APART)):
        rank = _stretched(lightness[group].argsort(kind="stable").argsort().astype(np.float64))
        density[group] = faintest + (1 - faintest) * rank
    return density


def _stretched(values: Floats) -> Floats:
    """From 0 to 1; all 1 if they are equal."""
    if len(values) == 0 or values.min() == values.max():
        return np.ones(len(values))
    return np.asarray((values - values.min()) / np.ptp(values))


def _touching(labels: Indices, unlike: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Which colours are outlined largely by other colours rather than by the background, the last label."""
    clear = len(unlike)
    pairs = [labels[1:] * (clear + 1) + labels[:-1], labels[:, 1:] * (clear + 1) + labels[:, :-1]]
    borders = np.bincount(np.concatenate(pairs, axis=None), minlength=(clear + 1) ** 2).reshape(clear + 1, -1)
    borders = borders + borders.T
    return np.asarray((borders[:clear, :clear] * unlike).sum(axis=1) > 0.6 * borders[:clear, clear] + 4)


def _legible(colour: Colour, background: Colour) -> Colour:
    """The colour, taken towards white or black only as far as it needs to show."""
    if background.alpha < 255:
        return colour
    goal = WHITE if background.dark else BLACK
    steps = (colour.mixed(goal, tenth / 10) for tenth in range(11))
    return next((step for step in steps if step.contrast(background) >= LEAST_CONTRAST), goal)
