"""The artwork at rest: a stage for intros, particles and modes that move."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from iorender.config.values import Table
from iorender.core.frame import Floats
from iorender.core.nodes import Node
from iorender.scenes.figures.placing import colours_in_use, place_figure
from iorender.scenes.figures.scene import REST_FOR_TRANSITION
from iorender.scenes.scene import Scene, Stage, State

# Between an intro and an outro, this is long enough to read it.
SECONDS_ALONE, SECONDS_IN_COMPANY = Fraction(3), Fraction(3, 2)
TRANSITION_SECONDS = Fraction(1)


class Blank(Scene):
    """Stands in for a scene, an intro or an outro that has no artwork to move."""

    sample_count = 1
    slows = False
    shortest = Fraction(3, 10)

    def __init__(self, stage: Stage, options: Table) -> None:
        natural = SECONDS_IN_COMPANY if stage.hands_over else SECONDS_ALONE
        self.seconds = stage.seconds or (natural if stage.phase == "main" else TRANSITION_SECONDS)

    def simulate(self) -> Iterator[State]:
        yield np.zeros(1)

    def draw(self, state: State) -> list[Node]:
        return []

    def record(self, state: State) -> dict[str, object]:
        return {"points": []}


class Still(Scene):
    sample_count = 1
    slows = False
    shortest = Fraction(3, 10)

    def __init__(self, stage: Stage, options: Table) -> None:
        self.figure = place_figure(stage)
        natural = SECONDS_IN_COMPANY if stage.hands_over else SECONDS_ALONE
        self.seconds = stage.seconds or natural + REST_FOR_TRANSITION * stage.transitions * stage.stepped
        self.bounds, self.exact_colours = self.figure.picture.box, self.figure.exact_colours
        self.scene_colours = colours_in_use(stage)

    def simulate(self) -> Iterator[State]:
        yield self.figure.whole.centre[None]

    def draw(self, state: State) -> list[Node]:
        return [self.figure.node]

    def record(self, state: State) -> dict[str, object]:
        return {"points": state.tolist()}

    def forces(self, state: State) -> tuple[Floats, Floats]:
        return state, np.zeros_like(state)
