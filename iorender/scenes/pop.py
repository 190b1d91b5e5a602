"""The pieces swell and settle in turn, on springs."""

import numpy as np
from pydantic import Field

from iorender.artwork.figure import Figure, Piece
from iorender.config.values import Table
from iorender.core.clock import eased
from iorender.core.cues import Cue
from iorender.core.frame import Floats
from iorender.layout.fill import smallness
from iorender.physics.springs import follow
from iorender.scenes.figures.bonds import bonded, with_whole_emblems
from iorender.scenes.figures.order import Direction, Stagger, Strength, delays, ranks_of
from iorender.scenes.figures.pieces import SCALE, TURN, PieceScene, Y, clocks, settled
from iorender.scenes.figures.placing import place_figure
from iorender.scenes.figures.posed import HeldPoses, Pose
from iorender.scenes.figures.roles import icon_of

# Seconds that a piece draws in before it swells, stays swollen, and takes to settle.
DRAW_IN, SWOLLEN, SETTLE = 0.16, 0.15, 0.62
# A piece alone has no wave to ride, so it beats twice, this far apart.
SECOND_BEAT = 0.46
# A lockup's icon has this long to itself before the wave starts.
ICON_BEAT = 0.36
# The most of its box that a piece alone swells to.
WIDEST = 0.92
ACCELERATION, BOUNCE = 10, 1.34


class PopOptions(Table):
    strength: Strength = Field(default=1, description="How far the pieces swell.")
    stagger: Stagger = Field(default=1, description="The wait between one piece and the next; 0 is all at once.")
    direction: Direction = Field(default="right", description="The way that the wave runs.")


class Pop(PieceScene):
    Options = PopOptions
    arrives = True
    held_poses = HeldPoses(
        main=(Pose(width=1.13, height=1.13), Pose(width=1.05, height=1.05)),
        intro=(Pose(width=0.6, height=0.6), Pose(width=1.1, height=1.1)),
        outro=(Pose(width=1.1, height=1.1), Pose(width=0.6, height=0.6)),
    )
    options: PopOptions

    def place(self, scale: float) -> Figure:
        return place_figure(self.stage, lambda extent: np.full(4, 0.14 * self.options.strength * extent.min()), scale)

    def parts(self) -> list[Piece]:
        return with_whole_emblems(bonded(self.figure.pieces, tiles_part=True))

    def move(self) -> Floats:
        stagger, phase = self.options.stagger, self.stage.phase
        most = {"main": 0.8, "intro": 0.6, "outro": 0.4}[phase]
        self.waits = delays(self.centres, self.options.direction, 0.11 * stagger, most * stagger)
        self.icon = icon_of(self.pieces)
        # A name that moves as one piece is so long that a full swell would run it into its symbol.
        self.swells = np.array([min(1, piece.extent.min() / piece.extent.max()) for piece in self.pieces])
        if not self.figure.chosen or len(self.pieces) == 1:
            self.swells[:] = 1
        elif len(self.pieces) == 2:
            self.icon = int(self.swells.argmax())
        if self.icon is not None and phase != "outro":
            others = np.arange(len(self.pieces)) != self.icon
            wave = delays(self.centres[others], self.options.direction, 0.09 * stagger, 0.8 * most * stagger)
            self.waits[others], self.waits[self.icon] = wave + ICON_BEAT * stagger * (1 if phase == "main" else 0.6), 0
        # Wide pieces tilt less, as their ends would swing too far.
        slenderness = np.array([min(1, piece.extent[1] / max(piece.extent[0], 1)) for piece in self.pieces])
        self.tilts = slenderness * (-1.0) ** ranks_of(self.waits) * self.options.strength
        return {"main": self._swell, "intro": self._spring_up, "outro": self._shrink_away}[phase]()

    def _swell(self) -> Floats:
        alone, poise = len(self.pieces) == 1, self.calm.poise
        twice, swollen = alone and not poise, SWOLLEN + self.calm.hang
        seconds = self.waits.max() + DRAW_IN + swollen + SETTLE + SECOND_BEAT * twice
        clock = clocks(seconds, self.waits)
        targets = _beat(clock, swollen) * (0.7 if twice else 1) + _beat(clock - SECOND_BEAT, swollen) * twice
        swell = follow(np.maximum(targets, targets * self.calm.wind_up), ACCELERATION, BOUNCE + 0.5 * poise)
        swell *= self.options.strength * self.calm.energy / swell.max()
        extents = np.array([piece.extent for piece in self.pieces])
        whole = self.figure.whole.extent
        # A large piece needs less of a swell to be seen, and has less room for one.
        growth = swell * np.interp(extents.max(axis=1) / whole.max(), [0.2, 0.9], [0.4, 0.26]) * self.swells
        if alone:
            growth *= min(1, (WIDEST * np.array(self.stage.size) / whole - 1).min().clip(0.1) / 0.26)
        worded = len(self.pieces) > 2 and (self.icon is not None or whole[0] > 2 * whole[1])
        if worded:
            # Letters ride the wave more than they swell, or a word would look cut from a newspaper.
            letters = np.arange(len(self.pieces)) != self.icon
            growth[:, letters] = np.maximum(growth[:, letters] * (0.55 + 0.3 * smallness(self.stage.size)), -0.03)
        poses = self.resting(seconds)
        draw_in = np.where(alone | (np.arange(len(self.pieces)) == self.icon), 1.4, 0.8)
        poses[..., SCALE] += np.where(growth < 0, draw_in * growth, growth)
        poses[..., TURN] = -0.13 * self.tilts * follow(swell, 14, 1.5 + 0.5 * poise)
        poses[..., :TURN] = self._making_room(growth, extents)
        # A line of letters also rises, so that the wave shows on a small canvas.
        spare = self.stage.size.height - 1.6 * whole[1]
        poses[..., Y] -= (
            np.maximum(swell, 0.4 * swell)
            * np.clip(spare / 2, 0, (0.2 + 0.4 * smallness(self.stage.size)) * whole[1])
            * min(1, max(0, whole[0] / whole[1] / 2 - 1))
        )
        self._add_pops(self.waits + DRAW_IN)
        self.round_cues += [Cue(DRAW_IN + SECOND_BEAT, "pop", semitones=5)] * twice
        return settled(poses)

    def _making_room(self, growth: Floats, extents: Floats) -> Floats:
        """Ticks × pieces × how far each is pushed aside by the swelling of the others, and by its own."""
        apart = self.centres[:, None] - self.centres
        headings = apart / np.hypot(apart[..., :1], apart[..., 1:]).clip(1e-9)
        pushes = headings * np.minimum(extents / 2, np.abs(apart))
        if self.icon is not None:
            # A name to one side of its icon gives way as one, or its baseline would sag and its letters part.
            letters, reach = np.arange(len(apart)) != self.icon, extents[self.icon] / 2
            offsets = apart[letters, self.icon]
            side = (offsets > 0.8 * reach).all(axis=0) * 1.0 - (offsets < -0.8 * reach).all(axis=0)
            if side.any():
                pushes[letters, self.icon] = side * reach
        return np.asarray(np.einsum("tj,ijk->tik", growth.clip(0), pushes) * 0.9)

    def _spring_up(self) -> Floats:
        seconds = self.waits.max() + SETTLE + 0.15
        clock = clocks(seconds, self.waits)
        size = follow(eased(clock / 0.1), 12, 1.3 - 0.07 * self.options.strength + 0.35 * self.calm.poise)
        poses = self.resting(seconds)
        poses[..., SCALE] = self._with_overshoot(size)
        poses[..., TURN] = 0.5 * self.calm.wind_up * self.tilts * (size - 1)
        poses[..., Y] = (1 - size) * 0.35 * self.figure.whole.extent.min() * (len(self.pieces) > 1)
        self._add_pops(self.waits + 0.04)
        return settled(poses)

    def _shrink_away(self) -> Floats:
        seconds = self.waits.max() + 0.45
        clock = clocks(seconds, self.waits)
        size = follow(
            1 + 0.16 * self.options.strength * self.calm.wind_up * (clock > 0) - 1.5 * eased((clock - 0.13) / 0.2),
            9,
            1.5,
        )
        poses = self.resting(seconds)
        poses[..., SCALE] = self._with_overshoot(size).clip(0) * np.cumprod(size > 0, axis=0)
        poses[..., TURN] = 0.5 * self.calm.wind_up * self.tilts * (1 - size)
        self._add_pops(self.waits + 0.25, falling=True)
        return poses

    def _with_overshoot(self, size: Floats) -> Floats:
        """Return the sizes with each piece's overshoot cut to its share of a full swell."""
        return np.asarray(size - (size - 1).clip(0) * (1 - self.swells))

    def _add_pops(self, times: Floats, falling: bool = False) -> None:
        notes = self.waits / max(self.waits.max(), 1e-9) * 12
        for time, note, (x, _) in zip(times.tolist(), notes.tolist(), self.centres, strict=True):
            semitones = round(12 - note if falling else note)
            self.round_cues.append(Cue(time, "pop", len(times) ** -0.2, semitones, self.pan(x)))


def _beat(clock: Floats, swollen: float) -> Floats:
    """Return the spring's target at each moment: in a little, then far out, then back to rest."""
    return np.asarray(np.select([clock <= 0, clock <= DRAW_IN, clock <= DRAW_IN + swollen], [0, -0.4, 0.8], 0))
