"""The pieces fall, collide, pile up and fly home."""

import math
from random import Random

import numpy as np
from pydantic import Field

from iorender.artwork.figure import Figure
from iorender.config.values import Table
from iorender.core.clock import eased
from iorender.core.cues import Cue
from iorender.core.frame import Floats
from iorender.layout.fill import MARGIN, smallness
from iorender.physics import rigid
from iorender.physics.hops import hop
from iorender.physics.springs import TICK_RATE, follow
from iorender.scenes.figures.convex import convex_parts
from iorender.scenes.figures.flicker import flicker_of_a_turn
from iorender.scenes.figures.order import Stagger, Strength, delays
from iorender.scenes.figures.pieces import SCALE, TURN, PieceScene, X, Y, clocks, settled
from iorender.scenes.figures.placing import limits_of, place_figure
from iorender.scenes.figures.roles import icon_of

CROUCH_TICKS, FLIGHT_SECONDS = 12, 0.85
# The pile is left until it has all but stopped, within these many ticks, and is then seen for a moment.
SHORTEST_FALL, LONGEST_FALL, PILE_TICKS = 60, 95, 14
STOPPED_SPEED = 1.3
# As a share of the box's height, the floor is this far above its bottom.
FLOOR = 0.06
WORLD_HEIGHT = 400
# The most of the box that the artwork's circle takes, so that it has room to turn over; and of an emoji's.
ROOM_TO_TURN = 0.7, 0.74
QUIETEST_KNOCK, LOUDEST_KNOCK = 130, 1100
# A piece alone is in the air this long, and has come to rest by the second.
TOSS_TICKS, TOSSED_TICKS = 42, 92
# It somersaults if no more than this would flicker, hanging in the air to turn slowly if it must.
# If not, it leans over by this many radians at most.
MOST_FLICKER, SLOW_SOMERSAULT_HANG, STEEPEST_LEAN = 0.2, 0.8, 0.55


class TumbleOptions(Table):
    strength: Strength = Field(default=1, description="How hard the pieces are thrown.")
    rebound: float = Field(default=0.36, ge=0, le=0.8, description="The share of its speed that a bounce keeps.")
    stagger: Stagger = Field(default=1, description="The wait between pieces as they come home; 0 is all at once.")


class Tumble(PieceScene):
    Options = TumbleOptions
    arrives = True
    pause = 0.8
    options: TumbleOptions

    def place(self, scale: float) -> Figure:
        def reach(extent: Floats) -> Floats:
            return np.asarray(
                extent.min() * np.array([0.1, 0.22, 0.1, 0.22])
                + (0.2 - 0.15 * smallness(self.stage.size)) * extent[0] * np.array([1, 0, 1, 0])
            )

        figure = place_figure(self.stage, reach, scale)
        room = float(np.interp(smallness(self.stage.size), [0, 1], ROOM_TO_TURN))
        fits = room * min(self.stage.size) / (2 * figure.whole.circle[1])
        compact = figure.whole.extent[0] < 1.7 * figure.whole.extent[1]
        return place_figure(self.stage, reach, scale * fits) if compact and fits < 1 else figure

    def move(self) -> Floats:
        self.random = Random(f"{self.stage.seed}/tumble")
        whole, (low, high) = self.figure.whole, limits_of(self.stage)
        high[1] = self.stage.size.height - max(FLOOR * self.stage.size.height, MARGIN + 1.5)
        # The walls stay near, so that on a banner the pile is still about the logo.
        room = max(0.9 * whole.extent[1], 0.33 * whole.extent[0])
        self.low = np.minimum(np.maximum(low, whole.low - (1.5 * room, room)), whole.low)
        self.high = np.maximum(np.minimum(high, whole.high + np.array([1.5 * room, np.inf])), whole.high)
        self.icon = icon_of(self.pieces)
        self.unit = max(float(self.high[1] - self.low[1]), 1) / WORLD_HEIGHT
        main = self._pile_up if len(self.pieces) > 1 else self._toss
        return {"main": main, "intro": self._drop_in, "outro": self._fall_away}[self.stage.phase]()

    def _toss(self) -> Floats:
        """A piece alone lands where it stood: after a somersault if it can turn one, or else after a lean."""
        whole, way = self.figure.whole, self.random.choice((-1, 1))
        headroom = whole.centre[1] - self.low[1]
        radius = float(np.hypot(*(whole.hull - whole.centre).T).max())
        self.heard.append(Cue(CROUCH_TICKS / TICK_RATE, "whoosh", 0.7))
        if radius < 0.9 * min(headroom, self.stage.size.width / 2) and self.stage.motion == 1:
            for hang in (0, SLOW_SOMERSAULT_HANG):
                if flicker_of_a_turn(whole, self.stage, TOSS_TICKS / TICK_RATE + hang) < MOST_FLICKER:
                    return self._somersault(way, headroom - radius, hang)
        return self._lean(way, headroom - radius)

    def _somersault(self, way: int, rise: float, hang: float) -> Floats:
        poses = self._tossed(rise, way * math.tau)
        self._rock(poses[CROUCH_TICKS + TOSS_TICKS :, 0])
        poses = self.hanging(settled(poses), CROUCH_TICKS + TOSS_TICKS / 2, hang)
        # It turns steadily, through the hang too.
        aloft = TOSS_TICKS + round(hang * TICK_RATE)
        poses[CROUCH_TICKS : CROUCH_TICKS + aloft, 0, TURN] = way * math.tau * (np.arange(aloft) / aloft - 1)
        poses[CROUCH_TICKS:, 0, TURN] += way * math.tau
        self.keys = [(CROUCH_TICKS + aloft * share) / TICK_RATE for share in (0.11, 0.89)]
        return poses

    def _lean(self, way: int, rise: float) -> Floats:
        """It lands on a corner and rocks level. Calmed, it leans most at the top and lands flat."""
        whole, calm = self.figure.whole, self.calm
        above = whole.low[1] - self.low[1]
        lean = way * min(STEEPEST_LEAN, 1.35 * above / max(whole.extent[0], 1)) * calm.energy
        poses = self._tossed(max(rise, above - 0.3 * abs(lean) * whole.extent[0]), 0 if calm.poise else lean)
        tossed = poses[CROUCH_TICKS:, 0]
        if calm.poise:
            tossed[:, TURN] = 0.7 * lean * tossed[:, Y] / min(tossed[:, Y].min(), -1e-9)
        self._rock(tossed)
        self.keys = [(CROUCH_TICKS + TOSS_TICKS * share) / TICK_RATE for share in (0.5, 1)]
        return self.hanging(settled(poses), CROUCH_TICKS + TOSS_TICKS / 2, calm.hang)

    def _tossed(self, rise: float, turn: float) -> Floats:
        """A crouch, a flight in which it turns by this much, and its rebounds. Turns are from the nearest upright."""
        fall = rigid.toss(TOSS_TICKS, TOSSED_TICKS, self.options.rebound**0.55 * self.calm.rebound, turn)
        poses, (_, heights, turns) = self._crouched(fall), fall.poses[:, 0].T
        reached = rise * min(1, 0.92 * self.options.strength * self.calm.energy)
        poses[CROUCH_TICKS:, 0, Y] = -reached * heights / heights.min()
        poses[CROUCH_TICKS:, 0, TURN] = turns - round(turn / math.tau) * math.tau
        return poses

    def _rock(self, poses: Floats) -> None:
        """Keep a piece that leans on its own outline."""
        x, y = (self.figure.whole.hull - self.figure.whole.centre).T
        lowest = (x * np.sin(poses[:, TURN, None]) + y * np.cos(poses[:, TURN, None])).max(axis=1)
        poses[:, Y] = np.minimum(poses[:, Y], y.max() - lowest)
        poses[:, X] = poses[:, TURN] * y.max() / 2

    def _pile_up(self) -> Floats:
        left, top, right, bottom = (np.concatenate([self.low, self.high]) / self.unit).tolist()
        fallen = self._thrown((left, top, right, bottom), LONGEST_FALL)
        speeds = np.abs(np.diff(fallen[..., :TURN], axis=0)).sum(axis=2).mean(axis=1) / self.unit
        stopped = np.flatnonzero(speeds > STOPPED_SPEED).max(initial=0)
        fallen = fallen[: max(CROUCH_TICKS + SHORTEST_FALL, stopped + PILE_TICKS)]
        self.heard = [cue for cue in self.heard if cue.time * TICK_RATE < len(fallen)]
        pile, stagger = fallen[-1], self.options.stagger
        # The top of the pile leaves first, and an icon that lies on it gets well clear.
        waits = delays(self.centres + pile[:, :TURN], "down", 0.07 * stagger, 0.42 * stagger)
        if self.icon is not None:
            waits += 0.12 * stagger * (waits > waits[self.icon])
        clock = clocks(waits.max() + FLIGHT_SECONDS, waits)
        # No collisions on the way home: springs that have to push past one another jam.
        home = follow(eased(clock / 0.36), 14, 1.33)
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
        self.heard += [Cue(start, "whoosh"), Cue(start + float(waits.max()) + 0.42, "chime", 0.6)]
        self.keys = [CROUCH_TICKS / TICK_RATE + 0.3, start]
        poses, hang = np.concatenate([fallen, flight[1:]]), self.calm.hang
        poses = self.hanging(poses, len(fallen) - PILE_TICKS, hang / 2)
        areas = np.array([piece.area for piece in self.pieces])
        return self.hanging(poses, (fallen[..., Y] * areas).sum(axis=1).argmin(), hang)

    def _fall_away(self) -> Floats:
        below = self.stage.canvas.bottom - self.centres[:, 1] + [np.hypot(*piece.extent) / 2 for piece in self.pieces]
        # On a tall canvas gravity is stronger, so that it takes no longer.
        self.unit = max(self.unit, float(below.max()) / 520)
        poses = self._thrown(None, 3 * TICK_RATE)
        self.heard.append(Cue(CROUCH_TICKS / TICK_RATE, "whoosh"))
        self.keys = [CROUCH_TICKS / TICK_RATE + moment for moment in (0.15, 0.45)]
        gone = (poses[..., Y] > below).all(axis=1)
        return poses[: gone.argmax() + 1] if gone.any() else poses

    def _thrown(self, walls: tuple[float, float, float, float] | None, ticks: int) -> Floats:
        """They gather themselves, then are thrown up and fall."""
        whole, strength, random = self.figure.whole, self.options.strength * self.calm.energy, self.random
        outwards = (self.centres - whole.centre) / (whole.extent / 2).clip(1)
        in_line = whole.extent[0] > 2 * whole.extent[1]
        headroom = max((whole.low[1] - self.low[1]) / self.unit, 25)
        kick = min(520, math.sqrt(2 * rigid.GRAVITY * headroom))
        # With room overhead, letters leap clear of their neighbours. Without it, the line has to open out wide.
        roomy = headroom * self.unit > 1.3 * whole.extent[1]
        leap_outwards, spread = (40, 260) if roomy else (420, 420)
        ranks = np.argsort(np.argsort(self.centres[:, 0], kind="stable")) + random.randrange(2)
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
            outlines = [(outline - piece.centre) / self.unit for outline in convex_parts(piece)]
            velocity = aside * strength, -up * strength
            bodies.append(rigid.Body(piece.centre / self.unit, outlines, velocity, spin * strength, index == self.icon))
        fall = rigid.fall(bodies, walls, ticks, self.options.rebound * self.calm.rebound)
        poses = self._crouched(fall)
        poses[CROUCH_TICKS:, :, :TURN] = fall.poses[..., :2] * self.unit - self.centres
        poses[CROUCH_TICKS:, :, TURN] = fall.poses[..., 2]
        return poses

    def _crouched(self, fall: rigid.Fall) -> Floats:
        """Poses that open with a crouch and leave room for the fall, whose knocks are heard."""
        poses = self.resting((CROUCH_TICKS + len(fall.poses) - 1) / TICK_RATE)
        crouch = np.sin(np.pi * (np.arange(CROUCH_TICKS) / CROUCH_TICKS) ** 2)[:, None] * self.calm.wind_up
        poses[:CROUCH_TICKS, :, Y] = crouch * 9 * (self.high[1] - self.low[1]) / WORLD_HEIGHT
        poses[:CROUCH_TICKS, :, SCALE] -= crouch * 0.05
        peaks = (fall.jolts > QUIETEST_KNOCK) & (fall.jolts > 2 * np.roll(fall.jolts, 1, axis=0))
        for tick, index in np.argwhere(peaks).tolist():
            self._knock((CROUCH_TICKS + tick) / TICK_RATE, index, fall.jolts[tick, index] / LOUDEST_KNOCK)
        return poses

    def _drop_in(self) -> Floats:
        """Each lands in its own place, those underneath first."""
        whole, stagger = self.figure.whole, self.options.stagger
        in_line = whole.extent[0] > 2 * whole.extent[1]
        waits = delays(self.centres, "right" if in_line else "up", 0.11 * stagger, 0.65 * stagger)
        reaches = np.array([np.hypot(*piece.extent) / 2 for piece in self.pieces])
        above = float((self.centres[:, 1] + reaches).max()) - self.stage.canvas.top + 1
        gravity = 2 * above / 0.42**2
        # It bounces by its own size, however far it has fallen.
        highest = max(0.6 * whole.extent.min(), 0.16 * min(self.stage.size)) * (self.options.rebound / 0.36) ** 2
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
            turn = (-1) ** index * (0.7 + 0.9 * self.random.random()) * self.options.strength * max(slender, 0.2)
            # It comes down turning, lands on a corner and rocks level.
            falling = (1 - clock[:, index] / landed).clip(0, 1)
            poses[:, index, TURN] = follow(turn * np.where(falling > 0, 0.1 + falling, 0), 9, 1.2)
            poses[:, index, X] = -0.18 * turn * falling * whole.extent.min()
            for tick, speed in list(landings.items())[:3]:
                self._knock(float(waits[index]) + tick / TICK_RATE, index, speed / max(landings.values()))
        self.keys = [waits.max() + share * landed for share in (0.88, 1.25)]
        return settled(poses)

    def _knock(self, time: float, index: int, force: float) -> None:
        """Larger pieces sound lower."""
        piece = self.pieces[index]
        note = round(np.interp(piece.extent.max() / self.figure.whole.extent.max(initial=1), [0.05, 1], [7, -9]))
        loudness = min(1, float(force)) * len(self.pieces) ** -0.2
        self.heard.append(Cue(time, "knock", loudness, note + index % 3, self.pan(piece.centre[0])))
