"""Confetti, snow or a picture, falling through any scene. They are a function of time, and loop without a seam."""

import math
from collections.abc import Sequence
from fractions import Fraction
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
from iorender.physics.flakes import TICK_RATE, flutter, thrown

if TYPE_CHECKING:
    from iorender.artwork.logo import Logo


class Kind(NamedTuple):
    showing: int
    """How many show at once on a 16:9 canvas."""
    half_size: float
    speed: float
    """Both as shares of the canvas."""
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
GOLD, FROST = Colour(255, 190, 40), Colour(150, 184, 226)
FESTIVE = (GOLD, Colour(255, 84, 112), Colour(48, 160, 255), Colour(32, 200, 150), Colour(160, 108, 255))
SHAPES = (
    lines([(-1, -0.55), (1, -0.55), (1, 0.55), (-1, 0.55), (-1, -0.55)]),
    lines([(-1.3, -0.36), (1.3, -0.36), (1.3, 0.36), (-1.3, 0.36), (-1.3, -0.36)]),
    ellipse((0, 0), 0.68),
)
SNOWFLAKE = ellipse((0, 0), 1)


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
    ) -> None:
        """`seconds` is the clip's length, and `start` the moment at which its main scene starts."""
        self.kind = kind if isinstance(kind, str) else "picture"
        usual, half, speed, sway, variety, burst, longest_period = KINDS[self.kind]
        random = Random(f"{seed}/particles")
        self.start, self.canvas = float(start), canvas
        unit = math.sqrt(canvas.width * canvas.height)
        # On a small canvas they are fewer and larger, so that each can be seen.
        boost = float(np.interp(unit, [128, 600], [2.3, 1]))
        self.half = half * unit * boost
        self.margin = 3 * self.half
        self.depth = canvas.height + 2 * self.margin
        self.falls = flutter(
            FALLS, self.depth / unit, speed * min(1, (canvas.height / unit) ** 0.5 * 1.15), sway, variety, random
        )
        self.falls[..., :2] *= unit
        lives = (self.falls[..., 1] <= self.depth).sum(axis=0) / TICK_RATE

        # Each source lets one fall every period, and the period divides the clip, so the loop closes.
        self.period = float(seconds / math.ceil(seconds / longest_period))
        sources = max(3, round((count or usual / boost**1.5) * self.period / lives.mean()))
        draws = np.array([[random.random() for _ in range(sources)] for _ in range(6)])
        self.fall = np.arange(sources) % FALLS
        self.sizes = self.half * (0.5 + 1.0 * draws[2] ** 2 if self.kind == "snow" else 0.72 + 0.56 * draws[2])
        self.in_front = draws[3] < IN_FRONT_SHARE
        self.shown = np.ones(sources, bool)

        # Spread evenly in place and time, with a little jitter, as pure chance leaves clumps and holes.
        falling = sources - round(burst * sources)
        # A stride that visits every column once, so that the last of a period is as far from the first as any two.
        columns = max(1, falling)
        stride = min(
            (step for step in range(1, columns + 1) if math.gcd(step, columns) == 1),
            key=lambda step: abs(step - 0.382 * columns),
        )
        across = ((np.arange(sources) * stride + 0.5) / columns + 0.15 * variety * draws[1]) % 1
        self.starts = (np.arange(sources) + draws[0] * variety) / columns * self.period
        self.origins = np.stack([across * canvas.width, np.full(sources, -self.margin)], axis=1)
        self.throws = np.zeros((sources, 2))
        self.lives = lives[self.fall]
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
        for unwanted in (on_words, worst[behind_words[worst] > 1], on_either):
            # Round artwork that fills the canvas, or in a very short loop, there might be none left.
            if np.delete(self.shown, unwanted).sum() >= LEAST_SHOWN * len(self.shown):
                self.shown[unwanted] = False

    def nodes(self, time: Fraction) -> tuple[Node, Node]:
        """Those behind the scene, and those in front of it."""
        sources, births, rows = self._at(float(time))
        layers: tuple[list[Node], list[Node]] = [], []
        for source, birth, row in zip(sources.tolist(), births.tolist(), rows.tolist(), strict=True):
            layers[int(self.in_front[source])].append(self._node(source, f"{source}/{birth}", *row))
        return Group(layers[0], id="particles behind"), Group(layers[1], id="particles in front")

    def points(self, time: Fraction) -> Floats:
        return self._at(float(time))[2][:, :2]

    def _node(self, source: int, id: str, x: float, y: float, turn: float, roll: float) -> Node:
        size = max(float(self.sizes[source]), FINEST / 2)
        colour, place = self.colours[source % len(self.colours)], Transform.translate(x, y)
        if self.kind == "snow":
            return Group([Path(SNOWFLAKE, colour)], place @ Transform.scale(size), id=id)
        if self.sprite:
            # A picture only rocks, so that it stays the right way up.
            rocked = Transform.rotate(0.5 * math.sin(turn + roll / 3)) @ Transform.scale(size / self.half)
            return Group([self.sprite.node], place @ rocked, id=id)
        facing, shape = math.cos(roll), SHAPES[source // 2 % 3]
        least = FINEST / np.ptp(shape, axis=0)
        turned = Transform.rotate(turn) @ Transform.scale(*np.maximum((size, size * (0.3 + 0.7 * abs(facing))), least))
        return Group([Path(shape, colour if facing > 0 else colour.mixed(WHITE, 0.22))], place @ turned, id=id)

    def _at(self, time: float) -> tuple[Indices, Indices, Floats]:
        """For each particle in the air: its source, which of that source's it is, and its x, y, turn and roll."""
        newest, age = np.divmod(time - self.starts, self.period)
        ages = age + self.period * np.arange(math.ceil(self.lives.max() / self.period))[:, None]
        older, sources = np.nonzero((ages < self.lives - 1 / TICK_RATE) & self.shown)
        ticks, share = np.divmod(ages[older, sources] * TICK_RATE, 1)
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


def _snow_colours(background: Colour) -> list[Colour]:
    if background.alpha < 128 or background.contrast(WHITE) < 1.5:
        return [FROST, FROST.mixed(WHITE, 0.35)]
    return [WHITE, WHITE.mixed(background, 0.3), WHITE.mixed(background, 0.55)]


def festive(brand: Sequence[Colour]) -> list[Colour]:
    """Those fit for confetti. Black, grey and very dark flakes look like debris."""
    return [colour for colour in brand if colour.chroma > 40 and max(colour[:3]) > 110]


def _confetti_colours(brand: Sequence[Colour], background: Colour) -> list[Colour]:
    """The brand's own. One or two alone would be dull, so they get a tint and gold for company."""
    page = background if background.alpha > 127 else WHITE
    own, others = (
        [colour for colour in dict.fromkeys(colours) if math.dist(colour[:3], page[:3]) > 60]
        for colours in (brand, FESTIVE)
    )
    return [*own, own[-1].mixed(page, 0.35), others[0]] if 0 < len(own) <= 2 else own[:6] or others
