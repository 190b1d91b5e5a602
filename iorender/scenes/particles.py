"""Confetti, snow or a picture, falling through any scene. They are a function of time, and loop without a seam."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from iorender.artwork.sprite import Sprite
from iorender.core.colour import WHITE, Colour
from iorender.core.frame import Floats
from iorender.core.geometry import Box, Size
from iorender.core.nodes import Group, Node, Path, Transform
from iorender.core.palette import Indices
from iorender.core.paths import ellipse, lines
from iorender.physics.flakes import flutter, thrown
from iorender.physics.springs import TICK_RATE

if TYPE_CHECKING:
    from iorender.artwork.logo import Logo


class Kind(NamedTuple):
    showing: int
    """How many show at once on a 16:9 canvas."""
    half_size: float
    speed: float
    """This and `half_size` are shares of the canvas's mean side."""
    sway: float
    variety: float
    burst: float
    """The share that is shot up from the lower corners as the scene starts."""
    longest_period: int


KINDS = {
    "confetti": Kind(145, 0.0165, 0.26, 0.55, 0.3, 0.62, 5),
    "snow": Kind(120, 0.0075, 0.13, 0.4, 0.3, 0, 8),
    # Pictures keep nearly in step, or they would drift into clumps.
    "picture": Kind(28, 0.032, 0.22, 0.2, 0.03, 0, 8),
}
# Many particles share each simulated fall, from different places and moments.
FALLS = 48
# A burst starts this long after the scene, and lasts this long.
BURST_WAIT, BURST_SECONDS = 0.12, 0.2
# Some pass in front of the artwork, but only between these moments of the scene, while it moves.
IN_FRONT_SHARE, IN_FRONT_SECONDS = 0.3, (0.15, 0.9)
# At most this share is left out for crossing the words, and at least this share is left in.
MOST_SPARED, LEAST_SHOWN = 0.3, 0.45
# In pixels. Anything finer looks like dirt.
FINEST = 3
# Unless the usual number does more, the squares round them cover at most this share of the canvas,
# and at most so many pass each place in a second. More would hide the artwork, and flash.
MOST_COVER, MOST_PASSING = 0.16, 1.8
# In pixels: the half size below which a crowd is thinned rather than shrunk.
SMALLEST = 2
# In a fully calmed clip, the share that is left of their speed and of the burst.
CALMEST = 0.25
GOLD, FROST = Colour(255, 190, 40), Colour(150, 184, 226)
FESTIVE = (GOLD, Colour(255, 84, 112), Colour(48, 160, 255), Colour(32, 200, 150), Colour(160, 108, 255))
SHAPES = (
    lines([(-1, -0.55), (1, -0.55), (1, 0.55), (-1, 0.55), (-1, -0.55)]),
    lines([(-1.3, -0.36), (1.3, -0.36), (1.3, 0.36), (-1.3, 0.36), (-1.3, -0.36)]),
    ellipse((0, 0), 0.68),
    ellipse((0, 0), 1),
)
SNOWFLAKE = 3
"""The snowflake's index in SHAPES. The others are confetti."""


class Particles:
    def __init__(
        self,
        kind: "str | Logo",
        count: int | None,
        canvas: Size,
        seconds: Fraction,
        start: Fraction,
        seed: int,
        colours: Sequence[Colour],
        background: Colour,
        motion: float = 1,
        contained: bool = False,
    ) -> None:
        """`seconds` is the clip's length, and `start` the moment at which its main scene starts.

        `motion` and `contained` are the job's.
        """
        self.kind = kind if isinstance(kind, str) else "picture"
        usual, half, speed, sway, variety, burst, longest_period = KINDS[self.kind]
        random = Random(f"{seed}/particles")
        self.start, self.canvas, self.contained = float(start), canvas, contained
        unit = canvas.mean_side
        # On a small canvas they are fewer and larger, so that each can be seen.
        boost = float(np.interp(unit, [128, 600], [2.3, 1]))
        usual, speed = usual / boost**1.5, speed * min(1, (canvas.height / unit) ** 0.5 * 1.15)
        showing, self.half, pace = _crowd(count or usual, usual, half * unit * boost, speed * unit, unit)
        self.is_crowd = showing > usual
        thinned = f"particle_count {count} became {showing:.0f}, as no more fit on {canvas}"
        self.notices = [thinned] if count and showing < count else []
        calm = float(np.interp(motion, [0, 0.8], [CALMEST, 1]))
        self.margin = 3 * self.half
        self.depth = canvas.height + 2 * self.margin
        self.falls = flutter(FALLS, self.depth / unit, speed, sway, variety, random)
        self.falls[..., :2] *= unit
        lives = (self.falls[..., 1] <= self.depth).sum(axis=0) / TICK_RATE

        # Each source lets one fall every period, and the period divides the clip, so the loop closes.
        self.period = float(seconds / math.ceil(seconds / longest_period))
        sources = max(3, round(showing * self.period / lives.mean()))
        # A burst is dense and fast, so it is no larger for a crowd.
        shot = round(burst * calm * sources * min(1, usual / showing))
        falling = max(1, round((sources - shot) * pace * calm))
        sources = falling + shot
        self.paces = np.where(np.arange(sources) < falling, pace * calm, 1)
        draws = np.array([[random.random() for _ in range(sources)] for _ in range(6)])
        self.fall = np.arange(sources) % FALLS
        self.sizes = self.half * (0.5 + draws[2] ** 2 if self.kind == "snow" else 0.72 + 0.56 * draws[2])
        self.in_front = draws[3] < IN_FRONT_SHARE
        self.shown = np.ones(sources, bool)

        # Spread evenly in place and time, with a little jitter, as pure chance leaves clumps and holes.
        # A stride that visits every column once, so that the last of a period is as far from the first as any two.
        stride = min(
            (step for step in range(1, falling + 1) if math.gcd(step, falling) == 1),
            key=lambda step: abs(step - 0.382 * falling),
        )
        across = ((np.arange(sources) * stride + 0.5) / falling + 0.15 * variety * draws[1]) % 1
        self.starts = (np.arange(sources) + draws[0] * variety) / falling * self.period
        self.origins = np.stack([across * canvas.width, np.full(sources, -self.margin)], axis=1)
        self.throws = np.zeros((sources, 2))
        self.lives = lives[self.fall] / self.paces
        self._shoot(np.arange(falling, sources), draws[[0, 1, 4, 5], falling:])

        self.colours = _snow_colours(background) if self.kind == "snow" else _confetti_colours(colours, background)
        self.sprite = None if isinstance(kind, str) else Sprite(kind, 2.6 * self.half, self.colours[0])

    def _shoot(self, sources: Indices, draws: Floats) -> None:
        """Make these a burst: a fan from each lower corner."""
        width, height = self.canvas
        right = draws[3] < 0.5
        self.starts[sources] = self.start + BURST_WAIT + BURST_SECONDS * draws[0] ** 2
        self.origins[sources] = np.stack([right * width, np.full(len(sources), height + self.margin)], axis=1)
        angles, reaches = 0.04 + 0.86 * draws[1], 0.55 + 0.95 * np.sqrt(draws[2])
        rises = reaches * np.cos(angles) * self.depth
        self.throws[sources] = np.stack([reaches * np.sin(angles) * (0.5 - right) * width, -rises], axis=1)
        fallen = self.falls[..., 1].T[self.fall[sources]]
        self.lives[sources] = (fallen <= rises[:, None]).sum(axis=1) / TICK_RATE

    def keep_clear(self, artwork: Box, words: Sequence[Box], rest: Fraction) -> None:
        """Leave out those that would spoil the resting picture, and those that spend longest behind the words."""
        behind_words = np.zeros(len(self.shown))
        for time in np.arange(0, self.period, 0.04).tolist():
            sources, _, rows = self._at(self.start + time)
            behind_words[sources[self._touching(sources, rows, words)]] += 1
            if not IN_FRONT_SECONDS[0] < time < IN_FRONT_SECONDS[1]:
                self.in_front[sources[self._touching(sources, rows, [artwork.grown(math.ceil(self.half))])]] = False
        worst = np.argsort(-behind_words, kind="stable")[: int(MOST_SPARED * len(self.shown))]
        sources, _, rows = self._at(float(rest))
        self.in_front[sources[self._touching(sources, rows, [artwork])]] = False
        on_words, on_either = (sources[self._touching(sources, rows, boxes)] for boxes in (words, [*words, artwork]))
        # A crowd stays behind the artwork: to clear that would empty whole columns.
        for unwanted in (on_words, worst[behind_words[worst] > 1], on_words if self.is_crowd else on_either):
            # Round artwork that fills the canvas, or in a very short loop, there might be none left.
            if np.delete(self.shown, unwanted).sum() >= LEAST_SHOWN * len(self.shown):
                self.shown[unwanted] = False

    def nodes(self, time: Fraction) -> tuple[Node, Node]:
        """Return the particles behind the scene, and those in front of it."""
        sources, births, rows = self._at(float(time))
        layers: tuple[list[Node], list[Node]] = [], []
        columns = sources, births, self.in_front[sources], np.cos(rows[:, 3]) > 0, self._matrices(sources, rows)
        for source, birth, in_front, face_up, matrix in zip(*(column.tolist() for column in columns), strict=True):
            layers[in_front].append(Group([self._face(source, face_up)], Transform(*matrix), id=f"{source}/{birth}"))
        return Group(layers[0], id="particles behind"), Group(layers[1], id="particles in front")

    def points(self, time: Fraction) -> Floats:
        return self._at(float(time))[2][:, :2]

    def _face(self, source: int, face_up: bool) -> Node:
        if self.sprite:
            return self.sprite.node
        colour = self.colours[source % len(self.colours)]
        return _flake(SNOWFLAKE if self.kind == "snow" else source // 2 % 3, colour, face_up or self.kind == "snow")

    def _matrices(self, sources: Indices, rows: Floats) -> Floats:
        """Return a row for each particle: the numbers of its Transform."""
        x, y, turn, roll = rows.T
        across = down = np.maximum(self.sizes[sources], FINEST / 2)
        reach = across
        if self.kind == "snow":
            turn = 0 * turn
        elif self.sprite:
            # A picture only rocks, so that it stays the right way up.
            turn, across = 0.5 * np.sin(turn + roll / 3), across / self.half
            down, reach = across, across * math.hypot(*self.sprite.half)
        else:
            least = (FINEST / np.array([np.ptp(shape, axis=0) for shape in SHAPES]))[sources // 2 % 3]
            across, down = np.maximum((across, across * (0.3 + 0.7 * np.abs(np.cos(roll)))), least.T)
            reach = 1.35 * np.maximum(across, down)
        if self.contained:
            # They grow out of one edge and shrink into another.
            clearance = np.min([x, y, self.canvas.width - x, self.canvas.height - y], axis=0) - 2
            share = (clearance / reach).clip(0, 1)
            across, down = across * share, down * share
            x, y = x.clip(2, self.canvas.width - 2), y.clip(2, self.canvas.height - 2)
        cos, sin = np.cos(turn), np.sin(turn)
        return np.stack([across * cos, across * sin, -down * sin, down * cos, x, y], axis=1)

    def _at(self, time: float) -> tuple[Indices, Indices, Floats]:
        """For each particle in the air: its source, which of that source's it is, and its x, y, turn and roll."""
        newest, age = np.divmod(time - self.starts, self.period)
        ages = age + self.period * np.arange(math.ceil(self.lives.max() / self.period))[:, None]
        older, sources = np.nonzero((ages < self.lives - 1 / TICK_RATE / self.paces) & self.shown)
        ticks, share = np.divmod(ages[older, sources] * self.paces[sources] * TICK_RATE, 1)
        before, after = (self.falls[ticks.astype(np.intp) + step, self.fall[sources]] for step in (0, 1))
        rows = before + (after - before) * share[:, None]
        rows[:, :2] += self.origins[sources] + self.throws[sources] * thrown(ages[older, sources, None])
        return sources, (newest[sources] - older).astype(np.intp), rows

    def _touching(self, sources: Indices, rows: Floats, boxes: Sequence[Box]) -> NDArray[np.bool_]:
        touching = np.zeros(len(rows), bool)
        for box in boxes:
            outside = np.maximum(box[:2] - rows[:, :2], rows[:, :2] - box[2:]).max(axis=1)
            touching |= (outside < 1.5 * self.sizes[sources]) & (not box.empty)
        return touching


def _crowd(count: float, usual: float, half: float, speed: float, unit: float) -> tuple[float, float, float]:
    """Return how many fit, their half size, and the share of their speed that is left. Lengths are in pixels."""
    if count <= usual:
        return count, half, 1
    cover = max(MOST_COVER * unit**2 / 4, usual * half**2)
    count = min(count, max(usual, cover / SMALLEST**2))
    shrunk = min(half, math.sqrt(cover / count))
    # The eye blurs each by about this much.
    blur = unit / 400
    passing = max(MOST_PASSING * unit**2 / speed, usual * (2 * half + blur))
    return count, shrunk, min(1, passing / (count * (2 * shrunk + blur)))


@lru_cache(maxsize=256)
def _flake(shape: int, colour: Colour, face_up: bool) -> Path:
    return Path(SHAPES[shape], colour if face_up else colour.mixed(WHITE, 0.22))


def _snow_colours(background: Colour) -> list[Colour]:
    if background.is_clear or background.contrast(WHITE) < 1.5:
        return [FROST, FROST.mixed(WHITE, 0.35)]
    return [WHITE, WHITE.mixed(background, 0.3), WHITE.mixed(background, 0.55)]


def festive(brand: Sequence[Colour]) -> list[Colour]:
    """Return the colours that suit confetti. Black, grey and very dark flakes look like debris."""
    return [colour for colour in brand if colour.chroma > 40 and max(colour[:3]) > 110]


def _confetti_colours(brand: Sequence[Colour], background: Colour) -> list[Colour]:
    """Return the brand's colours that show on the page. One or two get a tint and gold added."""
    page = WHITE if background.is_clear else background
    own, others = (
        [colour for colour in dict.fromkeys(colours) if math.dist(colour[:3], page[:3]) > 60]
        for colours in (brand, FESTIVE)
    )
    return [*own, own[-1].mixed(page, 0.35), others[0]] if 0 < len(own) <= 2 else own[:6] or others
