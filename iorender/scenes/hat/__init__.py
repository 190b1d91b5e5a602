"""The artwork tosses its hat. The hat drops, hops along the outline and finds its seat."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice, pairwise
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from iorender.artwork.figure import Figure
from iorender.artwork.sprite import Sprite
from iorender.config.values import AnyCase, Table
from iorender.core.clock import eased
from iorender.core.colour import Colour, ink_on, parse_colour
from iorender.core.cues import Cue
from iorender.core.frame import Floats
from iorender.core.nodes import PROP, Group, Node, Path, Transform, placing
from iorender.core.paths import as_rows
from iorender.layout.palette import Palette
from iorender.physics.springs import TICK_RATE, follow
from iorender.scenes.doodle import Doodle, Scenery
from iorender.scenes.figures.pieces import SETTLING_TICKS, TURN, Y, at_time, settled
from iorender.scenes.figures.placing import place_figure
from iorender.scenes.hat.seat import Head, Seat, choose_seat, heads_of, overlap, perch
from iorender.scenes.outline import is_hairline, moved_skyline, skyline
from iorender.scenes.props import halloween, hats, party, things
from iorender.scenes.props.festive import GOLD, festive_colours, toned
from iorender.scenes.props.land import Land
from iorender.scenes.scene import State

# In seconds: the crouch before the toss, the toss, each hop after it, the flourish, and all that follows the last hop.
CROUCH, TOSS, HOPS, FLOURISH, AFTERMATH = 0.45, 1.15, (0.56, 0.42), 1.35, 1.5
# The hat's opening against its head, and the least against the side of a square as large as the artwork.
OPENING, LEAST_OPENING = 0.5, 0.4
# The opening against a head that is the whole artwork, which a larger hat would dwarf.
ON_WHOLE = 0.41
# The largest opening on a long logo, against the height of a picture that is not a strip.
LARGEST_ON_NAME = 0.205
# The ticks that it takes to leave the ink. In openings: an overlap too slight to see, and how sharply it swerves.
TAKE_OFF, GRAZE, SWERVE = 6, 0.06, 0.004
CREAM, INDIGO, STRIPE = map(parse_colour, ("#ffeec9", "#232256", "#fff3d6"))
FELT, FELT_BY_NIGHT = parse_colour("#3a2166"), parse_colour("#8557e0")


class HatOptions(Table):
    kind: Annotated[Literal["party", "witch"], AnyCase] = Field(default="party", description="The hat and its scenery.")
    size: float = Field(default=1, ge=0.4, le=2, description="How large the hat is.")
    seat: float | None = Field(
        default=None, ge=0, le=1, description="Where it sits, from 0 at the left to 1. Default: where it fits best."
    )
    scenery: Scenery = "auto"


class Hat(Doodle):
    Options = HatOptions
    options: HatOptions
    reads = frozenset({"sprite"})
    lead, pause = 0.4, 0.6

    @classmethod
    def pages(cls, options: HatOptions, palette: Palette) -> Sequence[Colour]:
        if options.kind == "witch":
            return halloween.NIGHT, halloween.DUSK, halloween.MIST
        return *party.tints(palette), CREAM, INDIGO, party.PALE_BLUE

    def place(self, scale: float) -> Figure:
        """Place the artwork with room for the hat, whose seat is found on a first, trial placing."""
        first = place_figure(self.stage, scale=scale)
        whole = first.whole
        seat, opening = self._find_seat(first)
        worn = placing(opening, seat[:2], seat.turn).apply(self._hull())
        spare = np.array([0.1, 0.38 if self.stage.alone else 0.5, 0.1]) * opening
        left, top, right = (np.append(whole.low - worn.min(axis=0), worn[:, 0].max() - whole.high[0]).clip(0)) + spare
        # Wherever it sits, it must be able to pass over the artwork's highest point.
        top = max(top, (np.ptp(self._hull()[:, 1]) + 0.25) * opening)
        below = (0.2 if self.is_staged and self.options.kind == "witch" else 0.11) * math.sqrt(whole.extent.prod())
        reach = np.array([left, top, right, below]) / max(1, whole.extent[0])
        figure = self.place_with(lambda extent: reach * extent[0], scale)
        shrink = figure.whole.extent.max() / max(1, whole.extent.max())
        x, y = (figure.whole.low + (np.array(seat[:2]) - whole.low) * shrink).tolist()
        self.seat, self.opening = Seat(x, y, seat.turn), max(0.5, opening * shrink)
        return figure

    def scenery(self, land: Land) -> Sequence[Path]:
        worn = placing(self.opening, self.seat[:2], self.seat.turn).apply(self._hull())
        with_hat = replace(
            land, low=np.minimum(land.low, worn.min(axis=0)), high=np.maximum(land.high, worn.max(axis=0))
        )
        if self._is_witch:
            # The moon is on the right, and need not make way for a hat on the left.
            is_left = worn[:, 0].max() < land.size.width / 2
            return halloween.hillside(
                replace(with_hat, low=np.array([with_hat.low[0], land.low[1]])) if is_left else with_hat
            )
        if not land.fills:
            return [] if self.stage.filtered else party.sunburst(land)
        confetti = [shape(colour) for shape in (things.star, things.ball, things.streamer) for colour in self._colours]
        flags = party.corner_bunting(land, self._colours, np.vstack([worn, self.figure.whole.hull]))
        strewn = [] if self.is_hairline else party.strewn(with_hat, confetti, 0.3 * bool(flags))
        return [*party.sunburst(land), *strewn, *flags]

    def move(self) -> Floats:
        random = np.random.default_rng(self.stage.seed)
        self._make_hat()
        stops = [self.seat, *(() if self.is_sticker else self._perches(random)), self.seat]
        ticks = np.rint(np.cumsum([CROUCH, TOSS, *HOPS[: len(stops) - 2]]) * TICK_RATE).astype(int)
        bearers = [self._piece_under(stop) for stop in stops]
        poses = self._piece_poses(stops, ticks)
        self._seated = ticks[-1] / TICK_RATE
        self.keys = [CROUCH + 0.85 * TOSS, ticks[1] / TICK_RATE, self._seated + 0.45]

        # Where each stop is at every tick, as the piece under it moves.
        def carried(stop: Seat, piece: int) -> Floats:
            moved = [self.transform(piece, pose).apply(stop[:2]) for pose in poses[:, piece].tolist()]
            return np.column_stack([moved, stop.turn + poses[:, piece, TURN]])

        places = list(map(carried, stops, bearers))
        way, ink = 1 if stops[1].x > self.seat.x else -1, moved_skyline(self.pieces, poses, self.opening / 24)
        # It somersaults only where there is room to do so clear of the artwork.
        for somersaults in (True, False)[self.calm.poise == 1 or self.is_sticker :]:
            self._path = self._flight(places, ticks, way, somersaults)
            if self._lift_clear(ink, ticks) < GRAZE * self.opening:
                break
        self._throw_flourish(random)

        self.round_cues += [Cue(CROUCH, "whoosh", 0.7), Cue(self._seated + 0.05, "chime", 0.7, -5 * self._is_witch)]
        for number, (tick, stop) in enumerate(zip(ticks[1:].tolist(), stops[1:], strict=True)):
            self.round_cues.append(Cue(tick / TICK_RATE, "pop", 0.8, 2 * number, self.pan(stop.x)))
        return poses

    def props(self, state: State) -> tuple[Sequence[Node], Sequence[Node]]:
        time = float(state[0])
        x, y, turn, squash, bend = at_time(self._path, time).tolist()
        place = placing(self.opening, (x, y), turn) @ Transform.scale(1 + 0.6 * squash, 1 - squash)
        hat = [self._sprite] if self._sprite else hats.bent(self._hat, bend)
        return [Group(self._flourish(time - self._seated - 0.1), id="flourish")], [Group(hat, place, id=f"{PROP}hat")]

    def points(self, time: float) -> Floats:
        return np.vstack([super().points(time), at_time(self._path, time)[:TURN]])

    def record(self, state: State) -> dict[str, object]:
        return super().record(state) | {"hat": at_time(self._path, float(state[0]))[:3].round(3).tolist()}

    @property
    def _is_witch(self) -> bool:
        return self.options.kind == "witch"

    def _hull(self) -> Floats:
        """Return points round the hat, in openings."""
        if sprite := self.stage.sprite:
            width, height = 1.45 * min(1, sprite.aspect), 1.45 * min(1, 1 / sprite.aspect)
            return np.array([(x * width, y) for x in (-0.5, 0.5) for y in (0.06, 0.06 - height)])
        if self._is_witch:
            return np.array([(-0.95, 0.1), (0, 0.2), (0.95, 0), (0.8, -0.8), (0.4, -1.25), (0, -1.25)])
        return np.array([(-0.56, 0.08), (0.56, 0.08), (0.17, -1.3), (-0.17, -1.3)])

    def _find_seat(self, figure: Figure) -> tuple[Seat, float]:
        whole = figure.whole
        heads, least = heads_of(self.parts_of(figure), whole), LEAST_OPENING * math.sqrt(whole.extent.prod())
        # A witch's brim needs more support and room than its opening.
        span = 1.25 if self._is_witch else 1
        scale = span * self.options.size * (0.92 if self._is_witch else 1) * (0.76 if is_hairline(whole) else 1)
        share = ON_WHOLE if heads[0].size > 0.9 * math.sqrt(whole.extent.prod()) else OPENING
        tries = [
            (head, scale * max(share * head.size, min(least, 0.8 * head.size), 0.7 * least, 0.5)) for head in heads
        ]
        if self.stage.alone and whole.extent[0] > 2 * whole.extent[1]:
            # A hat to fit a large symbol would push the name to the foot of the picture.
            most = scale * LARGEST_ON_NAME * max(self.stage.size.height, self.stage.size.width / 2, 3)
            tries = [(head, min(opening, most)) for head, opening in tries]
        if self.options.seat is not None:
            x, opening = whole.low[0] + self.options.seat * whole.extent[0], tries[0][1]
            tries = [(Head(x - 0.15 * opening, x + 0.15 * opening, opening), opening)]
        seat, width = choose_seat(skyline(whole), tries, whole.stroke)
        return seat, width / span

    def _make_hat(self) -> None:
        stage, self._colours = self.stage, festive_colours(self.stage)
        colours = self._colours
        if self._is_witch:
            felt = FELT_BY_NIGHT if stage.background.dark or stage.background.alpha < 255 else FELT
            colours = [*(stage.colours or ()), *(felt, things.PUMPKIN)[len(stage.colours or ()) :]]
            self._hat = hats.witch_hat(*colours[:2])
        else:
            # In one of the artwork's own hues, it would merge with the ink that it sits on.
            others = [colour for colour in self.other_hues if colour != GOLD] or colours
            own = (others[0], STRIPE) if stage.background.dark else (toned(others[0], -0.07), toned(others[0], 0.13))
            cone, stripe, trim = islice(cycle(stage.colours or (*own, GOLD)), 3)
            # On a sticker the hat is so large that bold stripes would flash as it moves.
            self._hat = hats.party_hat(cone, toned(cone, 0.03) if self.is_sticker else stripe, trim)
        if not stage.sprite:
            flat = dict.fromkeys(colour for path in self._hat for colour in path.colours)
            self.exact_colours = (*self.exact_colours, *flat)
        self._sprite: Node | None = None
        if stage.sprite:
            sprite = Sprite(stage.sprite, 1.45 * self.opening, colours[0])
            self._sprite = Group([sprite.node], placing(1 / self.opening, (0, 0.06 - sprite.half[1] / self.opening)))

    def _perches(self, random: np.random.Generator) -> list[Seat]:
        """Return the places that it lands on first: along the artwork, from the far side towards its seat."""
        whole, outline = self.figure.whole, skyline(self.figure.whole)
        way = 1 if self.seat.x < whole.centre[0] else -1
        room = whole.high[0] - self.seat.x if way > 0 else self.seat.x - whole.low[0]
        far = min(room * random.uniform(0.7, 0.85), 5 * self.opening) * self.calm.energy
        steps = ((1, 0.3), (0.45, -0.25)) if far > 1.5 * self.opening else ((1, 0.35),)
        hull = self._hull() * self.opening
        return [perch(outline, self.seat.x + way * far * share, way * turn, hull) for share, turn in steps]

    def _piece_under(self, seat: Seat) -> int:
        return int(np.argmin([np.hypot(*(skyline(piece) - seat[:2]).T).min() for piece in self.pieces]))

    def _piece_poses(self, stops: Sequence[Seat], ticks: Floats) -> Floats:
        """Return the pieces' poses: a crouch and a jump for the toss, then a dip that spreads from each landing."""
        poses, whole = self.resting(ticks[-1] / TICK_RATE + AFTERMATH - 0.4 * self.is_sticker), self.figure.whole
        times, pushes = np.arange(len(poses))[:, None] / TICK_RATE, np.zeros((2, *poses.shape[:2]))
        lefts, rights = np.array([(piece.low[0], piece.high[0]) for piece in self.pieces]).T
        for number, (stop, tick) in enumerate(zip(stops, ticks.tolist(), strict=True)):
            away = np.abs(stop.x - np.clip(stop.x, lefts, rights)) / self.opening
            since = times - tick / TICK_RATE - 0.045 * away
            if number == 0:
                push = 0.17 * eased((since + CROUCH) / 0.3) * (since < -0.1) - 0.2 * (np.abs(since + 0.04) < 0.06)
            else:
                push = 0.3 * (np.abs(since - 0.03) < 0.045)
            push *= np.exp(-away / (2.5 if number in (0, len(stops) - 1) else 0.9))
            lever = ((stop.x - self.centres[:, 0]) / (rights - lefts).clip(1)).clip(-0.5, 0.5)
            pushes += push * self.calm.energy * np.stack([np.ones_like(lever), lever])[:, None]
        scale = min(0.8 * self.opening, 0.7 * whole.extent[1])
        # A large logo that rings on would flash.
        damping = 0.13 + 0.15 * max(self.calm.poise, self.is_sticker)
        poses[..., Y] = follow(pushes[0], 11, 1.2 + damping) * scale
        poses[..., TURN] = follow(pushes[1], 16, 1.17 + damping) * 1.6 * scale / (rights - lefts).clip(scale + 1e-9)
        return settled(poses)

    def _flight(self, places: Sequence[Floats], ticks: Floats, way: int, somersaults: bool) -> Floats:
        """Return the hat's x, y, turn, squash and bend at each tick, as it hops from each place to the next."""
        path = places[0].copy()
        for hop, (start, stop) in enumerate(pairwise(ticks.tolist())):
            share, begin, end = np.linspace(0, 1, stop - start + 1), places[hop][start], places[hop + 1][stop]
            rise = self._toss_height() if hop == 0 else (0.8 - 0.17 * hop) * self.opening * self.calm.energy
            path[start : stop + 1] = begin + np.outer(share, end - begin)
            path[start : stop + 1, Y] -= 4 * rise * share * (1 - share)
            if hop == 0:
                rock = 0.3 * np.sin(math.tau * eased(share)) * (1 - self.calm.poise) * (not self.is_sticker)
                spin = way * (math.tau * eased((share - 0.08) / 0.8) if somersaults else rock)
                # It turns about its middle, not its brim.
                before, after = (np.exp(1j * (path[start : stop + 1, TURN] + turn)) * -0.55j for turn in (0, spin))
                path[start : stop + 1] += np.column_stack([*as_rows((before - after) * self.opening).T, spin])
        squash, bend = self._follow_through(path, ticks, way)
        path[:, TURN] += bend * 0.9
        return np.column_stack([path, squash, bend])

    def _lift_clear(self, ink: Floats, ticks: Floats) -> float:
        """Lift the hat over the ink between landings, as far as the box allows. Return the overlap left in mid-toss."""
        clock = np.arange(len(self._path))
        aloft = eased(np.abs(clock[:, None] - ticks).min(axis=1) / TAKE_OFF) * (clock > ticks[0]) * (clock < ticks[-1])
        needed = (overlap(self._corners(), ink) + GRAZE * self.opening).clip(0) * (aloft == 1)
        # It rises ahead of an obstacle in an arc, not in a jerk.
        lift = (needed - SWERVE * self.opening * (clock[:, None] - clock) ** 2).max(axis=1).clip(0)
        self._path[:, Y] -= lift * aloft
        self._keep_in_box()
        return float(overlap(self._corners(), ink)[ticks[0] + 2 * TAKE_OFF : ticks[1] - TAKE_OFF].max())

    def _toss_height(self) -> float:
        """Return how high it can somersault and stay in the picture."""
        headroom = self.seat.y - 1.45 * self.opening
        return max(0.3 * self.opening, min(headroom, 5 * self.opening) * self.calm.energy)

    def _follow_through(self, path: Floats, ticks: Floats, way: int) -> tuple[Floats, Floats]:
        """Return its squash and the bend of its tip, which both ring on after each landing."""
        knocks = np.zeros((len(path), 2))
        for number, tick in enumerate(ticks.tolist()):
            knocks[tick : tick + 4] = (
                (-0.25, -0.25 * way) if number == 0 else (0.2, 0.2 * way * (1 if number == 1 else -1))
            )
        left = eased(np.arange(len(path))[::-1] / SETTLING_TICKS) * self.calm.energy
        return follow(knocks[:, 0], 6, 1.25) * left, follow(knocks[:, 1], 15, 1.25 if self.is_sticker else 1.15) * left

    def _corners(self) -> Floats:
        """Return ticks × points round the hat × x and y."""
        squash = self._path[:, 3:4]
        hull = self._hull()
        shape = hull[:, 0] * (1 + 0.6 * squash) + self._path[:, 4:] * hull[:, 1] ** 2 + 1j * hull[:, 1] * (1 - squash)
        return as_rows(shape * np.exp(1j * self._path[:, TURN, None]) * self.opening) + self._path[:, None, :TURN]

    def _keep_in_box(self) -> None:
        corners = self._corners() - self._path[:, None, :TURN]
        least, most = 3 - corners.min(axis=1), np.array(self.stage.size) - 3 - corners.max(axis=1)
        self._path[:, :TURN] = np.minimum(np.maximum(self._path[:, :TURN], least), most)

    def _throw_flourish(self, random: np.random.Generator) -> None:
        """Aim the stars or bats that burst from the hat once it is seated."""
        count = 7 if self._is_witch else 16
        headings = np.linspace(-1.75, 1.75, count) + random.normal(0, 0.08, count) + self.seat.turn / 2
        reach = np.resize([2.5, 1.6, 2.05], count) * random.uniform(0.9, 1.1, count) * self.calm.energy
        self._throws = as_rows(-1j * np.exp(1j * headings) * reach * (1.3 if self._is_witch else 1)) * self.opening
        # Under a low sky they fan out sideways.
        self._throws[:, Y] *= min(1, (self.seat.y - 0.6 * self.opening) / np.abs(self._throws[:, Y]).max().clip(1e-9))
        self._sizes = random.uniform(0.7, 1.1, count) * self.opening * (0.42 if self._is_witch else 0.17)
        shapes = things.star, things.star, things.ball
        self._sparks = [shapes[index % 3](self._colours[index % len(self._colours)]) for index in range(count)]
        page = self.stage.background
        self._bat_colour = toned(FELT_BY_NIGHT, 0.12) if page.dark else ink_on(page).mixed(FELT, 0.7)

    def _flourish(self, age: float) -> list[Node]:
        if self.is_sticker or not 0 < (share := age / FLOURISH) < 1:
            return []
        flown, fall = (1 - (1 - share) ** 1.6, 0) if self._is_witch else (1 - (1 - share) ** 5, 0.7 * share**2)
        places = self._throws * flown + (self.seat.x, self.seat.y + (fall - 0.4) * self.opening)
        sizes = self._sizes * min(1, 5 * share) * (1 - share**4)
        sizes *= self.inside(places, 2 * sizes)
        nodes: list[Node] = []
        for index in np.flatnonzero(sizes > 0.3).tolist():
            side = self._throws[index, 0] / self.opening
            shape = things.bat(self._bat_colour, math.sin(19 * age + index)) if self._is_witch else self._sparks[index]
            turn = 0.15 * side if self._is_witch else index + side * flown
            nodes.append(Group(shape, placing(sizes[index], places[index], turn), id=f"spark {index}"))
        return nodes
