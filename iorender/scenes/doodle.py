"""A scene in which things happen to the artwork: it stands among scenery, and its pieces answer on springs."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from iorender.artwork.figure import Figure, Piece
from iorender.config.values import AnyCase
from iorender.core.colour import Colour
from iorender.core.frame import Floats
from iorender.core.nodes import ARTWORK, Group, Node, Path
from iorender.layout.palette import degrees_between
from iorender.scenes.figures.bonds import as_symbol_and_name, bonded, with_whole_emblems
from iorender.scenes.figures.pieces import AT_REST, PieceScene, at_time
from iorender.scenes.figures.placing import Reach, place_figure
from iorender.scenes.figures.stacking import clearances
from iorender.scenes.outline import is_hairline
from iorender.scenes.props.festive import DISTINCT_HUES, festive_colours
from iorender.scenes.props.land import Land
from iorender.scenes.scene import State

Scenery = Annotated[Literal["auto", "none"], AnyCase, Field(description="What stands round the artwork.")]
# In pixels: a box with a shorter side than this has no room for scenery.
SMALLEST_SET = 48
LARGEST_STICKER = 512
# The factor on the height that artwork usually takes.
TALLER = 1.14
# The factors on its width and height for a hairline, whose lines thicken with it.
HAIRLINE_LARGER = 1.03, 1.35
# Ink whose channels spread less than this has no hue to avoid.
GREY = 40
# A pose this near to rest, in pixels and radians, is drawn as the crisp resting picture.
STILL = np.array([0.04, 0.04, 3e-4, 3e-4])


class Doodle(PieceScene):
    """A scene with scenery, and props behind and in front of the pieces. Its options must have `scenery`."""

    has_scenery = True

    @abstractmethod
    def scenery(self, land: Land) -> Sequence[Path]:
        """The still picture behind the artwork."""

    @abstractmethod
    def props(self, state: State) -> tuple[Sequence[Node], Sequence[Node]]:
        """What moves behind the artwork, and in front of it."""

    @cached_property
    def is_staged(self) -> bool:
        """Whether it has scenery. A clear background is for laying over something else, and gets none."""
        stage = self.stage
        return self.options.scenery != "none" and stage.background.alpha == 255 and min(stage.size) >= SMALLEST_SET

    @cached_property
    def land(self) -> Land:
        stage, whole = self.stage, self.figure.whole
        # A pixel mode keeps only bold shapes, so it gets the small set that suits a box beside words.
        fills = stage.alone and self.is_staged and not stage.filtered
        is_own_page = stage.background in self.pages(self.options, stage.palette)
        return Land(stage.size, stage.canvas, whole.low, whole.high, stage.background, fills, is_own_page)

    @cached_property
    def artwork_colours(self) -> Sequence[Colour]:
        artwork = self.stage.artwork
        return [*(artwork.logo.main_colours if artwork and artwork.logo else ()), *self.figure.exact_colours]

    @cached_property
    def other_hues(self) -> list[Colour]:
        """The party's colours without the artwork's own hues, unless too few would be left."""
        colours, inks = festive_colours(self.stage, 7), [ink for ink in self.artwork_colours if ink.chroma > GREY]
        if self.stage.colours:
            return colours
        others = [each for each in colours if all(degrees_between(each, ink) > DISTINCT_HUES for ink in inks)]
        return (others if len(others) > 1 else colours)[:5]

    @cached_property
    def is_hairline(self) -> bool:
        return is_hairline(self.figure.whole)

    def place_with(self, reach: Reach, scale: float) -> Figure:
        """Place the artwork. A compact logo stands taller than usual, so that scenery does not outweigh it."""
        figure = place_figure(replace(self.stage, room=self.stage.room * (1, TALLER)), reach, scale)
        if self.stage.alone and is_hairline(figure.whole):
            figure = place_figure(replace(self.stage, room=self.stage.room * HAIRLINE_LARGER), reach, scale)
        return figure

    def parts(self) -> list[Piece]:
        return self.parts_of(self.figure)

    @staticmethod
    def parts_of(figure: Figure) -> list[Piece]:
        """Return what moves as one. Small print under a symbol would look broken if its letters moved apart."""
        pieces = with_whole_emblems(bonded(figure.pieces))
        if len(pieces) == 1:
            return pieces
        covered = np.isfinite(clearances(pieces, figure.whole)).any(axis=0)
        return as_symbol_and_name(pieces) if covered.sum() > len(pieces) / 4 else pieces

    def choreograph(self) -> float:
        length = super().choreograph()
        self.bounds = self.stage.canvas if self.stage.alone else self.stage.size.box
        scenery = [Group(self.scenery(self.land), id="scenery")] if self.is_staged else []
        self.underlay, self._filtered_scenery = ([], scenery) if self.stage.filtered else (scenery, [])
        return length

    def draw(self, state: State) -> Sequence[Node]:
        state = state if self.stage.motion else state * 0
        behind, in_front = self.props(state)
        time = float(state[0])
        is_still = (np.abs(at_time(self.poses, time) - AT_REST) < STILL).all()
        artwork = self.figure.node if is_still else Group(self.moving(time), id=ARTWORK)
        return [*self._filtered_scenery, *behind, artwork, *in_front]

    def inside(self, points: Floats, radii: Floats) -> Floats:
        """Return the share of its size that each prop keeps: it shrinks away at an edge that it may not cross."""
        width, height = self.stage.size
        gaps = [height - points[..., 1] + radii * (self.is_open and not self.land.has_caption)]
        if not self.is_open:
            gaps += [points[..., 0] - 1, width - 1 - points[..., 0], points[..., 1] - 1, gaps[0] - 1]
        return np.asarray((np.min(gaps, axis=0) / radii.clip(1e-9)).clip(0, 1))

    @property
    def is_sticker(self) -> bool:
        """Whether it is small and cut out. A sticker is brief, and its keyline would go round any loose specks."""
        return self.stage.background.alpha < 255 and max(self.stage.size) <= LARGEST_STICKER

    @property
    def is_open(self) -> bool:
        """Whether props may come and go across the top and sides, which are then the canvas's own."""
        return self.stage.alone and self.stage.background.alpha == 255
