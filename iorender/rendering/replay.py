"""A scene's state at any moment, without keeping its past."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import repeat

from iorender.core.errors import InputError
from iorender.scenes.scene import Scene, State


def states(scene: Scene) -> Iterator[State]:
    """The scene's states without end: the last is held."""
    state = None
    for state in scene.simulate():
        yield state
    if state is None:
        raise InputError("the scene's simulate() gave no state; yield at least the opening one")
    yield from repeat(state)


class Replay:
    """A scene's state at any moment. Going forward is cheap; going back restarts the simulation."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._state: State
        self._next: State
        self._rewind()

    def at(self, seconds: Fraction) -> State:
        """Return the state at a moment, interpolated between ticks so that no frame rate judders."""
        position = seconds * self.scene.tick_rate
        tick = math.floor(position)
        if tick < self._tick:
            self._rewind()
        while self._tick < tick:
            self._tick += 1
            self._state, self._next = self._next, next(self._states)
        return self.scene.interpolate(self._state, self._next, float(position - tick))

    def _rewind(self) -> None:
        self._states = states(self.scene)
        self._tick = 0
        self._state, self._next = next(self._states), next(self._states)
