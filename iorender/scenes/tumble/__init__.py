"""The pieces fall, collide, pile up and fly home."""

import math
from random import Random

import numpy as np
from pydantic import Field

from iorender.artwork.figure import Figure, Piece
from iorender.config.values import Table
from iorender.core.clock import eased
from iorender.core.cues import Cue
from iorender.core.frame import Floats
from iorender.layout.fill import MARGIN, smallness
from iorender.physics import rigid
from iorender.physics.hops import hop
from iorender.physics.springs import TICK_RATE, follow
from iorender.scenes.figures.bonds import untangled
from iorender.scenes.figures.order import Stagger, Strength, delays, ranks_of
from iorender.scenes.figures.pieces import SCALE, TURN, PieceScene, X, Y, clocks, settled
from iorender.scenes.figures.placing import limits_of, place_figure
from iorender.scenes.figures.posed import HeldPoses, Pose
from iorender.scenes.figures.roles import icon_of
from iorender.scenes.tumble.alone import TOSS_TICKS, Stunt, somersault, topple
from iorender.scenes.tumble.convex import convex_parts
from iorender.scenes.tumble.flicker import flicker_of_a_turn

CROUCH_TICKS, FLIGHT_SECONDS = 12, 0.85
# The pile is left until it has all but stopped, within these many ticks, and is then seen for a moment.
SHORTEST_FALL, LONGEST_FALL, PILE_TICKS = 60, 95, 14
STOPPED_SPEED = 1.3
# As a share of the box's height, the floor is this far above its bottom.
FLOOR = 0.06
WORLD_HEIGHT = 400
# Calmed below this share of its strength, the artwork stays in one piece.
LEAST_TO_PART = 0.75
# The most of the box that the artwork's circle takes, so that it has room to turn over; and of an emoji's.
ROOM_TO_TURN = 0.7, 0.74
# A piece alone somersaults if no more than this would flicker, hanging in the air to turn slowly if it must.
MOST_FLICKER, SOMERSAULT_HANGS = 0.2, (0, 0.8)


class TumbleOptions(Table):
    strength: Strength = Field(default=1, description="How hard the pieces are thrown.")
    rebound: float = Field(default=0.36, ge=0, le=0.8, description="The share of its speed that a bounce keeps.")
    stagger: Stagger = Field(default=1, description="The wait between pieces as they come home; 0 is all at once.")


class Tumble(PieceScene):
    Options = TumbleOptions
    arrives = True
    pause = 0.8
    held_poses = HeldPoses(
        main=(Pose(lift=0.3, turn=-0.3), Pose(lift=-0.15, turn=0.2)),
        intro=(Pose(lift=0.6, turn=-0.3), Pose(lift=0.1, turn=0.12)),
        outro=(Pose(lift=0.15, turn=-0.12), Pose(lift=-0.6, turn=0.3)),
    )
    options: TumbleOptions

    def place(self, scale: float) -> Figure:
        def reach(extent: Floats) -> Floats:
            return np.asarray(
                extent.min() * np.array([0.1, 0.22, 0.1, 0.22])
                + (0.2 - 0.15 * smallness(self.stage.size)) * extent[0] * np.array([1, 0, 1, 0])
            )

        figure = place_figure(self.stage, reach, scale)
        room = float(np.interp(smallness(self.stage.size), [0, 1], ROOM_TO_TURN))
        # One that is too wide to turn over needs less.
        room *= float(np.interp(figure.whole.extent[0] / max(figure.whole.extent[1], 1), [1.3, 1.6], [1, 1.2]))
        fits = room * min(self.stage.size) / (2 * figure.whole.circle[1])
        compact = figure.whole.extent[0] < 1.7 * figure.whole.extent[1]
        return place_figure(self.stage, reach, scale * fits) if compact and fits < 1 else figure

    def parts(self) -> list[Piece]:
        pieces, whole = untangled(self.figure.pieces), self.figure.whole
        # A ® that broke off alone would look like a fault.
        splits = max(piece.area for piece in pieces) < 0.97 * whole.area
        return pieces if splits and self.calm.energy >= LEAST_TO_PART else [whole]

    def move(self) -> Floats:
        self.random = Random(f"{self.stage.seed}/tumble")
        whole, (low, high) = self.figure.whole, limits_of(self.stage)
        high[1] = self.stage.size.height - max(FLOOR * self.stage.size.height, MARGIN + 1.5)
        high[1] += (whole.high[1] - high[1]) * (1 - self.calm.energy)
        # The walls stay near, so that on a banner the pile is still about the logo.
        room = max(0.9 * whole.extent[1], 0.33 * whole.extent[0])
        self.low = np.minimum(np.maximum(low, whole.low - (1.5 * room, room)), whole.low)
        self.high = np.maximum(np.minimum(high, whole.high + np.array([1.5 * room, np.inf])), whole.high)
        self.icon = icon_of(self.pieces)
        self.unit = max(float(self.high[1] - self.low[1]), 1) / WORLD_HEIGHT
        main = self._pile_up if len(self.pieces) > 1 else self._alone
        return {"main": main, "intro": self._drop_in, "outro": self._fall_away}[self.stage.phase]()

    def _alone(self) -> Floats:
        """Return a lone piece's poses: a somersault if it has room and would not flash, or else a topple."""
        whole, way, options, calm = self.figure.whole, self.random.choice((-1, 1)), self.options, self.calm
        headroom = whole.centre[1] - self.low[1]
        radius = float(np.hypot(*(whole.hull - whole.centre).T).max())
        fits = radius < 0.9 * min(headroom, self.stage.size.width / 2)
        for hang in SOMERSAULT_HANGS if fits and self.stage.motion == 1 else ():
            if flicker_of_a_turn(whole, self.stage, TOSS_TICKS / TICK_RATE + hang) < MOST_FLICKER:
                self.round_cues.append(Cue(CROUCH_TICKS / TICK_RATE, "whoosh", 0.7))
                rise = (headroom - radius) * min(1, 0.92 * options.strength)
                return self._with_crouch(somersault(whole, way, rise, options.rebound, hang))
        room = np.abs(np.array([(self.high if way > 0 else self.low)[0], self.high[1]]) - whole.centre)
        stunt = topple(whole, way, room, options.strength * calm.energy, options.rebound * calm.rebound**2, calm)
        return self._flown_home(self._with_crouch(stunt))

    def _with_crouch(self, stunt: Stunt) -> Floats:
        for tick, force in stunt.knocks.items():
            self._knock((CROUCH_TICKS + tick) / TICK_RATE, 0, force)
        return np.concatenate([self._crouch(), stunt.poses])

    def _pile_up(self) -> Floats:
        left, top, right, bottom = (np.concatenate([self.low, self.high]) / self.unit).tolist()
        fallen = self._thrown((left, top, right, bottom), LONGEST_FALL)
        speeds = np.abs(np.diff(fallen[..., :TURN], axis=0)).sum(axis=2).mean(axis=1) / self.unit
        stopped = np.flatnonzero(speeds > STOPPED_SPEED).max(initial=0)
        least = CROUCH_TICKS + SHORTEST_FALL + round(self.calm.hang / 2 * TICK_RATE)
        fallen = fallen[: max(least, stopped + PILE_TICKS)]
        self.round_cues = [cue for cue in self.round_cues if cue.time * TICK_RATE < len(fallen)]
        return self._flown_home(fallen)

    def _flown_home(self, fallen: Floats) -> Floats:
        """The poses of a fall, and then of the flight back from where it ends."""
        pile, stagger = fallen[-1], self.options.stagger
        # The top of the pile leaves first, and an icon that lies on it gets well clear.
        waits = delays(self.centres + pile[:, :TURN], "down", 0.07 * stagger, 0.42 * stagger)
        if self.icon is not None:
            waits += 0.12 * stagger * (waits > waits[self.icon])
        clock = clocks(waits.max() + FLIGHT_SECONDS, waits)
        # No collisions on the way home: springs that have to push past one another jam.
        home = follow(eased(clock / 0.36), 14, 1.33 + 0.15 * self.calm.poise)
        whole_turns = np.rint(pile[:, TURN] / math.tau) * math.tau
        flight = self.resting(waits.max() + FLIGHT_SECONDS)
        flight[..., :TURN] = pile[:, :TURN] * (1 - home[..., None])
        flight[..., TURN] = (pile[:, TURN] - whole_turns) * (1 - home)
        # Those with far to go across arch over the others.
        arches = np.minimum(0.3 * np.abs(pile[:, X]), [0.6 * piece.extent.max() for piece in self.pieces])
        flight[..., Y] -= np.sin(np.pi * home.clip(0, 1)) * arches
        flight = settled(flight)
        flight[..., TURN] += whole_turns
        start = (len(fallen) - 1) / TICK_RATE
        self.round_cues += [Cue(start, "whoosh"), Cue(start + float(waits.max()) + 0.42, "chime", 0.6)]
        return np.concatenate([fallen, flight[1:]])

    def _fall_away(self) -> Floats:
        below = self.stage.canvas.bottom - self.centres[:, 1] + [np.hypot(*piece.extent) / 2 for piece in self.pieces]
        # On a tall canvas gravity is stronger, so that it takes no longer.
        self.unit = max(self.unit, float(below.max()) / 520)
        poses = self._thrown(None, 3 * TICK_RATE)
        self.round_cues.append(Cue(CROUCH_TICKS / TICK_RATE, "whoosh"))
        gone = (poses[..., Y] > below).all(axis=1)
        return poses[: gone.argmax() + 1] if gone.any() else poses

    def _thrown(self, walls: tuple[float, float, float, float] | None, ticks: int) -> Floats:
        """Return the poses of pieces that crouch, are thrown up and fall, between any `walls`."""
        whole, strength, random = self.figure.whole, self.options.strength * self.calm.energy, self.random
        outwards = (self.centres - whole.centre) / (whole.extent / 2).clip(1)
        in_line = whole.extent[0] > 2 * whole.extent[1]
        headroom = max((whole.low[1] - self.low[1]) / self.unit, 25)
        kick = min(520, math.sqrt(2 * rigid.GRAVITY * headroom))
        # With room overhead, letters leap clear of their neighbours. Without it, the line has to open out wide.
        roomy = headroom * self.unit > 1.3 * whole.extent[1]
        leap_outwards, spread = (40, 260) if roomy else (420, 420)
        ranks = ranks_of(self.centres[:, 0]) + random.randrange(2)
        bodies = []
        for index, (piece, (across, down)) in enumerate(zip(self.pieces, outwards.tolist(), strict=True)):
            slender = min(1, 2.2 * whole.extent.min() / piece.extent.max(initial=1))
            spin = math.copysign(3.5 + 4 * random.random(), random.random() - 0.5) * slender**2
            # A cluster is thrown apart, or it would fall as one.
            up = 0.8 * kick * (0.62 + 0.4 * random.random() - 0.15 * down)
            aside = 130 * across + 90 * (random.random() - 0.5)
            if in_line and len(self.pieces) > 1:
                # Neighbours would jam, so every other letter leaps and the rest are knocked from under them.
                leaps = ranks[index] % 2
                up = kick * (0.9 + 0.25 * random.random() if leaps else 0.3 * random.random())
                aside = (leap_outwards if leaps else spread) * across + 260 * (random.random() - 0.5)
                spin *= 1.5 if roomy else 2.2
            if index == self.icon:
                up, aside = 0.85 * kick, aside / 2
            # A whole word on its head is only hard to read.
            is_word = in_line and piece.extent[0] > max(1.3 * piece.extent[1], 0.3 * whole.extent[0])
            spin *= strength * (1 - 0.5 * self.calm.poise) * (0.4 if is_word else 1)
            outlines = [(outline - piece.centre) / self.unit for outline in convex_parts(piece)]
            velocity = aside * strength, -up * strength * (1 - 0.6 * self.calm.poise)
            bodies.append(rigid.Body(piece.centre / self.unit, outlines, velocity, spin, is_word or index == self.icon))
        fall = rigid.fall(bodies, walls, ticks, self.options.rebound * self.calm.rebound**2)
        poses = self.resting(ticks / TICK_RATE)
        poses[..., :TURN], poses[..., TURN] = fall.poses[..., :2] * self.unit - self.centres, fall.poses[..., 2]
        for tick, index, force in fall.knocks():
            self._knock((CROUCH_TICKS + tick) / TICK_RATE, index, force)
        return np.concatenate([self._crouch(), poses])

    def _crouch(self) -> Floats:
        poses = self.resting((CROUCH_TICKS - 1) / TICK_RATE)
        crouch = np.sin(np.pi * (np.arange(CROUCH_TICKS) / CROUCH_TICKS) ** 2)[:, None] * self.calm.wind_up
        poses[..., Y] = crouch * 9 * (self.high[1] - self.low[1]) / WORLD_HEIGHT
        poses[..., SCALE] -= crouch * 0.05
        return poses

    def _drop_in(self) -> Floats:
        """Return an intro's poses: each piece falls into its own place, the lowest first."""
        whole, stagger, strength = self.figure.whole, self.options.stagger, self.options.strength * self.calm.energy
        in_line = whole.extent[0] > 2 * whole.extent[1]
        waits = delays(self.centres, "right" if in_line else "up", 0.11 * stagger, 0.65 * stagger)
        reaches = np.array([np.hypot(*piece.extent) / 2 for piece in self.pieces])
        above = float((self.centres[:, 1] + reaches).max()) - self.stage.canvas.top + 1
        gravity = 2 * above / 0.42**2
        # It bounces by its own size, however far it has fallen.
        highest = max(0.6 * whole.extent.min(), 0.16 * min(self.stage.size)) * (self.options.rebound / 0.36) ** 2
        highest *= self.calm.rebound**2 * self.calm.energy**2
        heights, landings = hop(above, 0, gravity, min(self.options.rebound, math.sqrt(highest / above)))
        landed = min(landings) / TICK_RATE
        # The opening moments, in which all are still above the canvas, are left out.
        unseen = (2 * (above - self.centres[:, 1] + self.stage.canvas.top - reaches) / gravity).clip(0) ** 0.5
        waits -= float((waits + unseen).min())
        seconds = waits.max() + max(len(heights) / TICK_RATE, landed + 0.6)
        clock = clocks(seconds, waits)
        poses = self.resting(seconds)
        poses[..., Y] = -np.interp(clock * TICK_RATE, np.arange(len(heights)), heights)
        for index, piece in enumerate(self.pieces):
            slender = min(
                1, 1.3 * piece.extent.min() / piece.extent.max(initial=1), whole.extent[1] / max(piece.extent[0], 1)
            )
            turn = (-1) ** index * (0.7 + 0.9 * self.random.random()) * strength * max(slender, 0.2)
            # It comes down turning, lands on a corner and rocks level.
            falling = (1 - clock[:, index] / landed).clip(0, 1)
            poses[:, index, TURN] = follow(turn * np.where(falling > 0, 0.1 + falling, 0), 9, 1.2)
            poses[:, index, X] = -0.18 * turn * falling * whole.extent.min()
            for tick, speed in list(landings.items())[:3]:
                self._knock(float(waits[index]) + tick / TICK_RATE, index, speed / max(landings.values()))
        return settled(poses)

    def _knock(self, time: float, index: int, force: float) -> None:
        """Add the sound of a piece's landing. Larger pieces sound lower."""
        piece = self.pieces[index]
        note = round(np.interp(piece.extent.max() / self.figure.whole.extent.max(initial=1), [0.05, 1], [7, -9]))
        loudness = min(1, float(force)) * len(self.pieces) ** -0.2
        self.round_cues.append(Cue(time, "knock", loudness, note + index % 3, self.pan(piece.centre[0])))
