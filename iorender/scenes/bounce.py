"""The pieces hop in a wave, under gravity."""

import numpy as np
from pydantic import Field

from iorender.artwork.figure import Figure, Piece
from iorender.config.values import Table
from iorender.core.cues import Cue
from iorender.core.frame import Floats
from iorender.layout.fill import smallness
from iorender.physics.hops import hop
from iorender.physics.springs import TICK_RATE
from iorender.scenes.calm import lingering_ticks, resampled
from iorender.scenes.figures.bonds import bonded
from iorender.scenes.figures.order import Direction, Stagger, Strength, delays
from iorender.scenes.figures.pieces import TURN, PieceScene, Y
from iorender.scenes.figures.placing import limits_of, place_figure
from iorender.scenes.figures.posed import HeldPoses, Pose
from iorender.scenes.figures.roles import letter_heights
from iorender.scenes.figures.stacking import carried, clearances

FLIGHT_SECONDS = 0.56
# Calmed, it floats for this much longer at most, as any more looks like a stalled video.
LONGEST_HANG = 0.35
CROUCH_TICKS = 11
REBOUND = 0.36
# As shares of the artwork's height: the room that is kept above it, and how far it crouches.
HEADROOM, CROUCH = 0.33, 0.07
# As a share of its own height. Any higher, and a word breaks into rows.
HIGHEST_HOP = 0.6


class BounceOptions(Table):
    strength: Strength = Field(default=1, description="How high the pieces hop.")
    stagger: Stagger = Field(default=1, description="The wait between one piece and the next; 0 is all at once.")
    direction: Direction = Field(default="right", description="The way that the wave runs.")


class Bounce(PieceScene):
    Options = BounceOptions
    held_poses = HeldPoses(main=(Pose(lift=0.35, turn=-0.04), Pose(lift=0.15, turn=0.04)))
    options: BounceOptions

    def place(self, scale: float) -> Figure:
        above = HEADROOM * self.options.strength
        # As much room below keeps it in the middle, which an emoji has too few pixels for.
        below = np.interp(smallness(self.stage.size), [0, 1], [max(CROUCH, min(above, HEADROOM)), 2 * CROUCH])
        return place_figure(self.stage, lambda extent: np.array([0.03, above, 0.03, below]) * extent[1], scale)

    def parts(self) -> list[Piece]:
        return bonded(self.figure.pieces)

    def move(self) -> Floats:
        whole, strength, stagger = self.figure.whole, self.options.strength * self.calm.energy, self.options.stagger
        heights, calm = self._heights(strength), self.calm
        # A hop of height 1, which each piece takes at its own size.
        gravity = 8 / FLIGHT_SECONDS**2
        flight, landings = hop(0, gravity * FLIGHT_SECONDS / 2, gravity, REBOUND * calm.rebound)
        shown = lingering_ticks(len(flight), FLIGHT_SECONDS * TICK_RATE / 2, min(calm.hang, LONGEST_HANG) * TICK_RATE)
        landings = {round(shown[tick]): speed for tick, speed in landings.items()}
        flight, aloft = resampled(flight, shown), min(landings)
        crouch = np.sin(np.pi * (np.arange(CROUCH_TICKS) / CROUCH_TICKS) ** 1.9)
        lift = np.concatenate([-crouch * calm.wind_up * min(0.25, CROUCH * whole.extent[1] / heights.max()), flight])
        # It rocks one way as it rises and the other as it falls, and is level when it lands.
        airborne = ((np.arange(len(lift)) - CROUCH_TICKS) / aloft).clip(0, 1)
        rock = (
            -np.sin(2 * np.pi * airborne)
            * np.sin(np.pi * airborne)
            * 0.15
            * min(strength, 1.3)
            * (1 - 0.75 * calm.poise)
        )

        # About five letters are in the air at once.
        waits = np.rint(delays(self.centres, self.options.direction, 0.1 * stagger, 0.85 * stagger) * TICK_RATE)
        poses = self.resting((waits.max() + len(lift) - 1) / TICK_RATE)
        clearance = clearances(self.pieces, whole)
        stacked = np.minimum(clearance.min(axis=0), clearance.min(axis=1)) < heights
        for index, (piece, wait) in enumerate(zip(self.pieces, waits.astype(int).tolist(), strict=True)):
            poses[wait : wait + len(lift), index, Y] = -lift * heights[index]
            slender = min(1, piece.extent[1] / max(piece.extent[0], 1))
            poses[wait : wait + len(lift), index, TURN] = rock * slender * (not stacked[index])
            loudness = len(self.pieces) ** -0.3 / max(landings.values())
            self.round_cues += [
                Cue(
                    (wait + CROUCH_TICKS + tick) / TICK_RATE,
                    "knock",
                    speed * loudness,
                    index % 5,
                    self.pan(piece.centre[0]),
                )
                for tick, speed in list(landings.items())[:3]
            ]
        poses[..., Y] = carried(poses[..., Y], clearance)
        return poses

    def _heights(self, strength: float) -> Floats:
        """Return how high each piece hops, in pixels."""
        whole, small = self.figure.whole, smallness(self.stage.size)
        sizes = np.array([max(piece.extent[1], piece.extent[0] / 3) for piece in self.pieces])
        lines = letter_heights(self.pieces)
        wanted = np.maximum(HIGHEST_HOP * np.where(lines > 0, lines, sizes), 0.06 * small * min(self.stage.size))
        room = (whole.low[1] - limits_of(self.stage)[0][1]) * (0.74 + 0.18 * small)
        return np.asarray(np.minimum(wanted * strength, room * self.calm.energy).clip(0.5))
