"""The 2013 metaballs' motion: each is drawn to a fixed anchor and bounces off the walls."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from iorender.core.frame import Floats

TICK_RATE = 60
PULL = 100
RANGE = 1000
ANCHOR_RADIUS = 0.1944444444


@dataclass(frozen=True)
class World:
    width: float
    height: float

    @property
    def anchor_radius(self) -> float:
        return ANCHOR_RADIUS * min(self.width, self.height)

    @property
    def ball_radius(self) -> float:
        return self.anchor_radius / 2

    @cached_property
    def anchor(self) -> Floats:
        return np.array([self.width / 2 + self.anchor_radius, self.height / 2])

    @cached_property
    def far_walls(self) -> Floats:
        return np.array([self.width - self.ball_radius, self.height - self.ball_radius])

    def pull(self, positions: Floats) -> Floats:
        """Return each ball's acceleration, which is nearly constant near the anchor and fades to nothing at RANGE."""
        towards = self.anchor - positions
        squared = (towards * towards).sum(axis=1, keepdims=True)
        felt = (squared > 1e-6) & (squared < RANGE**2)
        return np.asarray(felt * PULL * (1 - squared / RANGE**2) * towards / np.sqrt(np.maximum(squared, 1e-6)))

    def step(self, positions: Floats, velocities: Floats) -> tuple[Floats, Floats]:
        """Return the positions and velocities after one tick of explicit Euler, with any bounce off a wall."""
        moved = positions + velocities / TICK_RATE
        velocities = velocities + self.pull(positions) / TICK_RATE
        over, under = moved > self.far_walls, moved < self.ball_radius
        if over.any() or under.any():
            moved = np.where(over, self.far_walls - 1, np.where(under, self.ball_radius + 1, moved))
            velocities = np.where(over | under, -velocities, velocities)
        return moved, velocities

    def hertz(self, positions: Floats) -> Floats:
        """Return the pitch of each ball's drone: its distance across, detuned by a cent for each unit up."""
        across, up = (self.anchor - positions).T
        return np.asarray(np.abs(across) * 2 ** (up / 1200))
