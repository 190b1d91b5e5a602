"""Balls of colour swing about an anchor and melt into one another."""

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, Any

import numpy as np

from iorender.core.colour import BLACK, WHITE, parse_colour
from iorender.core.errors import counted
from iorender.core.frame import Floats
from iorender.core.nodes import Group, Image, Node, Path
from iorender.layout.fill import FILL
from iorender.physics.orbit import PULL, TICK_RATE, World
from iorender.scenes.metaball import paths
from iorender.scenes.metaball.blend import ColourMixer
from iorender.scenes.metaball.bridge import bar_and_slash, break_distance, paint_bridged
from iorender.scenes.metaball.colours import BRIDGE_COLOURS, FIELD_COLOURS, colours_beside, pair_colours
from iorender.scenes.metaball.field import SHORT_REACH, paint_field
from iorender.scenes.metaball.options import MetaballOptions
from iorender.scenes.metaball.staging import BALLS_ROUND_ARTWORK, Track, side_by_side
from iorender.scenes.protocols import Event, Pointer, event
from iorender.scenes.scene import Scene, Stage, State

if TYPE_CHECKING:
    from iorender.artwork.figure import Figure
    from iorender.artwork.lockup import Artwork

SHORTER_SIDE = 768
USUAL_BALLS = {"field": 7, "bridge": 3}
# How much a few merged balls swell past their own radii.
SWELLING = 1.45
PLACED_SIZE = 0.8
MOST_VOICES = 5
# The pitch of a ball at either side of the track.
TRACK_HERTZ = 270


class Metaballs(Scene):
    """A state has a row of x, y and size for each free ball.

    Balls placed by hand, and all bridged ones, are seen as in 2013: the whole world, to scale.
    Seeded orbits are small, as only small ones come round in six seconds, so the view closes in on them.
    With artwork, seeded orbits are led round it, and the 2013 view stands beside it.
    """

    Options = MetaballOptions
    paints_pixels = True
    slows = False
    has_scenery = True
    subjects = 1.6
    pointer = Pointer("metaball.release", "drag", "Drag on the picture, or press Enter on it, to place a ball.")

    def __init__(self, stage: Stage, options: MetaballOptions) -> None:
        artwork, self.size = stage.artwork, stage.size
        self.bridged = options.shape == "bridge"
        self.seconds = stage.seconds or Fraction(paths.USUAL_SECONDS)
        self.loop_seconds = self.seconds if stage.loop else None
        self.world = World(*(options.world or (side * SHORTER_SIDE / min(self.size) for side in self.size)))

        usual = BALLS_ROUND_ARTWORK if artwork and not self.bridged else USUAL_BALLS[options.shape]
        total = (0 if options.release else usual) if options.balls is None else options.balls
        self.seeded = max(0, total - len(options.release))
        random = Random(f"{stage.seed}/metaball")
        self.close_up = self.seeded > 0 and not self.bridged
        self._track: Track | None = None
        if self.close_up and artwork:
            self._track = Track(artwork, self.size, self.seeded + len(options.release))
            radii = self._track.radius * np.array(paths.circling_sizes(self.seeded, random))
            self.balls = paths.circling(self.world, self._track.opening, self.seeded, float(self.seconds), random)
        elif self.close_up:
            self.balls = paths.orbiting(self.world, self.seeded, float(self.seconds), random)
        else:
            self.balls = paths.swinging(self.world, self.seeded, random)
        self.balls += map(paths.Ball.released, options.release)
        if late := sum(ball.tick >= self.seconds * TICK_RATE for ball in self.balls):
            self.notices = [f"{counted(late, 'ball')} would be released past the end at {float(self.seconds):g} s"]

        if self.close_up and not artwork:
            self._frame_orbits(random)
        else:
            self._frame_world()
        usual_colours = BRIDGE_COLOURS if self.bridged else FIELD_COLOURS
        self.scene_colours = stage.colours or (colours_beside(artwork) if artwork else usual_colours)
        self._assign_colours()

        self._behind: list[Node] = []
        self._in_front: list[Node] = []
        if artwork:
            if self._track:
                self._lead_round(self._track, radii)
            else:
                self._stand_beside(artwork)
            self._in_front, self.exact_colours = [self.figure.node], artwork.exact_colours
        elif self.bridged:
            pale = stage.background.mixed(WHITE if stage.background.dark else BLACK, 0.08)._replace(alpha=255)
            pale = pale if stage.background.alpha == 255 else parse_colour("#e5e5e5")
            shapes = [Path(outline * self.scale + self.offset, pale) for outline in bar_and_slash(self.world)]
            self._behind, self.exact_colours = [Group(shapes, id="bar and slash")], (pale,)
        self.bounds = self.size.box

    def simulate(self) -> Iterator[State]:
        return paths.travel(self.world, self.balls, self.loop_seconds)

    def draw(self, state: State) -> list[Node]:
        centres = self._pixels(np.vstack([self.world.anchor, state[:, :2]]))
        radii = self.radii * np.append(1, state[:, 2])
        finest = float(self.radii[self.radii > 0].min())
        if self._track:
            radii, finest = self._track.fitted(centres, radii), min(finest, self._track.finest)
        shown = radii > 0.25
        balls = centres[shown], radii[shown], self._colour_indices[shown].tolist(), self._mixer, self.size, finest
        if self.bridged:
            ink = paint_bridged(*balls, break_distance(self.world) * self.scale[0] * self.crowding)
        elif self._track:
            ink = paint_field(*balls, self._track.clearing, SHORT_REACH)
        else:
            ink = paint_field(*balls)
        return [*self._behind, Image(ink, "balls"), *self._in_front]

    def sample_times(self) -> list[Fraction]:
        """Return the usual moments, and one for each late ball, which may bring a new colour."""
        grown = [Fraction(ball.tick + paths.SWELL_TICKS, TICK_RATE) for ball in self.balls if ball.tick]
        return sorted([*super().sample_times(), *grown[: len(self.scene_colours)]])

    def record(self, state: State) -> dict[str, object]:
        return {"balls": _released_positions(state).tolist()}

    def forces(self, state: State) -> tuple[Floats, Floats]:
        points = np.vstack([self.world.anchor, _released_positions(state)])
        arrows = self.world.pull(points) / PULL * self.scale / self.scale.max() * min(self.size) * 0.16
        return self._pixels(points), arrows

    def tones(self, state: State) -> Floats:
        voices = state[:MOST_VOICES]
        # In close-up a ball crosses fewer units, so its pitch is stretched as its picture is.
        stretch = SHORTER_SIDE * self.scale.min() / min(self.size) if self.close_up else 1
        if self._track:
            stretch = TRACK_HERTZ / self._orbit
        pan = self._pixels(np.vstack([self.world.anchor, voices[:, :2]]))[1:, 0] / self.size.width * 2 - 1
        return np.stack([self.world.hertz(voices[:, :2]) * stretch, voices[:, 2], pan.clip(-1, 1)], axis=1)

    def implied_events(self, settings: Mapping[str, Any]) -> None:
        return None

    def event_at(self, time: float, pixel: tuple[float, float] | None, key: str | None) -> Event | None:
        if pixel is None:
            return None
        across, down = ((pixel - self.offset) / self.scale).tolist()
        return event(time, (across, down))

    def describe_events(self, events: Sequence[Event], examples: bool) -> list[dict[str, Any]]:
        return [{"label": "ball"} for _ in events]

    def edits_for(self, events: Sequence[Event]) -> dict[str, Any]:
        return {"metaball.release": events, "metaball.balls": self.seeded + len(events)}

    def _assign_colours(self) -> None:
        """Balls take the colours in turn, but a pair shares neighbouring hues, which melt without a rainbow."""
        per_ball = [self.scene_colours[index % len(self.scene_colours)] for index in range(len(self.radii))]
        if self._track:
            per_ball[1 : 1 + self.seeded] = pair_colours(self.scene_colours, self.seeded)
        colours = list(dict.fromkeys(per_ball))
        self._mixer = ColourMixer(colours, straight=self.bridged and tuple(self.scene_colours) == BRIDGE_COLOURS)
        self._colour_indices = np.array([colours.index(colour) for colour in per_ball])

    def _pixels(self, points: Floats) -> Floats:
        """Return where world points are on the canvas. The first is the anchor, and the rest are balls."""
        pixels = np.asarray(points * self.scale + self.offset)
        if self._track:
            seeded = slice(1, 1 + self.seeded)
            pixels[seeded] = self._track.places(
                points[seeded] - self.world.anchor, self.radii[seeded][: len(points) - 1]
            )
        return pixels

    def _states(self) -> Iterator[State]:
        return islice(self.simulate(), math.ceil(self.seconds * TICK_RATE) + 1)

    def _swelling(self) -> float:
        """Return the factor on merged balls' radii. A crowd swells further, but never past a ball's influence."""
        return min(2.2, SWELLING + len(self.balls) / 100)

    def _frame_world(self) -> None:
        world = np.array([self.world.width, self.world.height])
        self.scale: Floats = np.full(2, (np.array(self.size) / world).min())
        self.offset: Floats = (np.array(self.size) - world * self.scale) / 2
        self.crowding = min(1.0, math.sqrt(4 / max(1, len(self.balls))))
        radii = [self.world.anchor_radius, *[self.world.ball_radius * self.crowding] * len(self.balls)]
        self.radii = np.array(radii) * self.scale[0]

    def _frame_orbits(self, random: Random) -> None:
        """Stretch the orbits to the canvas's shape; the balls themselves stay round."""
        short, long = sorted(self.size)
        typical = min(0.15 * short, 0.205 * math.sqrt(short * min(long, 3 * short) / (len(self.balls) + 1)))
        sizes = [0.68 + 0.6 * ((index * 0.382 + 0.2 * random.random()) % 1) for index in range(len(self.balls))]
        self.radii = typical * np.array([1.4, *sizes])

        swept = np.full((len(self.balls), 2), 1e-3)
        for state in self._states():
            swept = np.maximum(swept, np.abs(state[:, :2] - self.world.anchor))
        swelling = self._swelling()
        room = np.array(self.size) / 2 * FILL - swelling * np.maximum(self.radii[1:, None], 0.9 * self.radii[1:].max())
        self.scale = (np.maximum(room, short / 20) / swept).min(axis=0)
        self.offset = np.array(self.size) / 2 - self.world.anchor * self.scale

    def _lead_round(self, track: Track, radii: Floats) -> None:
        """Seeded balls, of these radii, follow the track. Those placed by hand stay where the world has them."""
        self.figure: Figure = track.figure
        self._orbit = math.dist(self.balls[0].position, self.world.anchor)
        self.radii = np.array([0, *radii, *[PLACED_SIZE * track.radius] * (len(self.balls) - self.seeded)])

    def _stand_beside(self, artwork: "Artwork") -> None:
        """Close in on all that the balls ever cover, still to scale, and give the artwork the rest."""
        radii = self.radii / self.scale[0]
        swelling = 1 if self.bridged else self._swelling()
        low, high = self.world.anchor - radii[0] * swelling, self.world.anchor + radii[0] * swelling
        for state in self._states():
            reach = radii[-1] * swelling
            low = np.minimum(low, _released_positions(state).min(axis=0, initial=math.inf) - reach)
            high = np.maximum(high, _released_positions(state).max(axis=0, initial=-math.inf) + reach)
        self.figure, scale, corner = side_by_side(artwork, self.size, high - low)
        self.scale, self.offset, self.radii = np.full(2, scale), corner - low * scale, radii * scale


def _released_positions(state: State) -> Floats:
    return state[state[:, 2] > 0, :2]
