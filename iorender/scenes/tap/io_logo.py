"""The built-in figure: a bar, a slash and a disc."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from iorender.core.colour import BLACK, Colour, parse_colour
from iorender.core.frame import Floats
from iorender.core.geometry import Box, Size
from iorender.core.nodes import ARTWORK, Gradient, Group, Node, Path, placing
from iorender.core.paths import bar, lines
from iorender.layout.fill import FILL, comfortable_fill
from iorender.physics import springs
from iorender.physics.springs import TICK_RATE, Ring
from iorender.scenes.scene import Stage, State
from iorender.scenes.tap import TapScene
from iorender.scenes.tap.options import Tap, TapOptions

BOX_WIDTH = 500
I_CORNER = np.array([0.10352941, 0.16]) * BOX_WIDTH
I_SIZE = np.array([0.2, 0.43058824]) * BOX_WIDTH
O_CENTRE = np.array([0.69647059, 0.37411765]) * BOX_WIDTH
O_RADIUS = 0.22588235 * BOX_WIDTH
SLASH = np.array([[0.50352941, 0.06823529], [0.32, 0.68705882]]) * BOX_WIDTH
SLASH_WIDTH = 0.02212389 * BOX_WIDTH

_ANGLES = np.radians(-150 + 60 * np.arange(6))
I_POINTS = I_CORNER + I_SIZE * np.array([[0, 1], [0, 0], [1, 0], [1, 1]])
O_POINTS = O_CENTRE + O_RADIUS * np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=1)
REACH = (I_SIZE[0], O_RADIUS)

COLOURS = tuple(map(parse_colour, ("#4487fc", "#826eb1", "#93689c", "#df4a40")))
SLASH_ON_LIGHT = parse_colour("#d9d9d9")
SLASH_ON_DARK = parse_colour("#6b6f78")
USUAL_TAPS = (
    Tap(time=0.1, part="O"),
    Tap(time=0.4, part="I"),
    Tap(time=0.8, part="O"),
    Tap(time=1.1, part="I"),
)

# Half the view, in scene units. It has room for ordinary taps, so adding one does not resize the logo.
MIDDLE = np.array([(I_CORNER[0] + O_CENTRE[0] + O_RADIUS) / 2, SLASH[:, 1].mean()])
USUAL_REACH = np.array([282, 192])
# A code needs room for its readout, and its quick taps must sweep too little of the screen to count as flashing.
ROOM_FOR_CODES = 0.8

CLASSIC_SHRINK = 0.55
CLASSIC_ASCII = (BLACK, parse_colour("#eeeeee"))
CLASSIC_ASCII_SLASH = parse_colour("#ebebeb")


def _handle_weights() -> Floats:
    """Each outgoing control point of the O as a blend of its six points.

    The 2013 page smooths an open spline that runs round twice and more, then fades its
    ends together; the true periodic spline differs from it by up to 4.9 px.
    """
    knots = np.eye(6)[(np.arange(14) - 4) % 6]
    system = 4 * np.eye(14) + np.eye(14, k=1) + np.eye(14, k=-1)
    system[0, 0] = system[13, 13] = 2
    sides = np.vstack([knots[0] + 2 * knots[1], 4 * knots[1:13] + 2 * knots[2:], 3 * knots[13]])
    q = np.linalg.solve(system, sides)
    weights = [q[4], q[5], q[6], (3 * q[7] + q[1]) / 4, (q[8] + q[2]) / 2, (q[9] + 3 * q[3]) / 4]
    # Rounding hides the last bits, which vary from one LAPACK to another.
    return np.round(weights, 12)


def _chain_weights() -> Floats:
    point, out = np.eye(6), _handle_weights()
    following = np.roll(np.arange(6), -1)
    segments = np.stack([out, 2 * point[following] - out[following], point[following]], axis=1)
    return np.vstack([point[0], segments.reshape(18, 6)])


_CHAIN_WEIGHTS = _chain_weights()


def o_chain(points: Floats) -> Floats:
    chain: Floats = (_CHAIN_WEIGHTS[:, :, None] * points).sum(axis=1)
    return chain


def tight_middle(chain: Floats) -> Floats:
    """The centre of the box that the curve itself, not its control points, just fits in."""
    p0, p1, p2, p3 = chain[:-1:3], chain[1::3], chain[2::3], chain[3::3]
    a, b, c = p3 - p0 + 3 * (p1 - p2), 2 * (p0 - 2 * p1 + p2), p1 - p0
    with np.errstate(divide="ignore", invalid="ignore"):
        q = -(b + np.copysign(np.sqrt(b * b - 4 * a * c), b)) / 2
        turns = np.array([q / a, c / q])
    t = np.where((turns > 0) & (turns < 1), turns, 0)
    reached = np.concatenate([*(p0 + t * (3 * c + t * (1.5 * b + t * a))), p0])
    middle: Floats = (reached.min(axis=0) + reached.max(axis=0)) / 2
    return middle


def classic_layout(size: Size) -> tuple[float, Floats]:
    """The 2013 page's scale and offset: never above 500 px wide, with fixed margins."""
    width = min(375, size.height - 80) * 4 / 3 if size.width > size.height else min(500, size.width - 60)
    # The page's logo collapses on a tiny canvas; ours stops shrinking.
    width = max(width, min(size) / 4)
    corner = [size.width // 2 - width // 2, size.height // 2 - width * 3 / 4 // 2]
    return width / BOX_WIDTH, np.array(corner, np.float64)


def letter_colours(colours: Sequence[Colour]) -> tuple[Sequence[Colour], Sequence[Colour]]:
    """Return the I's colours and the O's. Three or more are split into gradients that share any middle one."""
    return colours[: (len(colours) + 1) // 2], colours[len(colours) // 2 :]


def resting_paths(colours: Sequence[Colour] | None, background: Colour) -> list[Path]:
    """The I, the slash and the O in scene units."""
    letters = []
    for chain, fill in zip((lines(I_POINTS), o_chain(O_POINTS)), letter_colours(colours or COLOURS), strict=True):
        ends = [(chain[:, 0].min(), 0), (chain[:, 0].max(), 0)]
        letters.append(Path(chain, Gradient(ends[0], ends[1], fill) if len(fill) > 1 else fill[0]))
    return [letters[0], _slash(_slash_colour(background)), letters[1]]


class IoLogo(TapScene):
    paths_only = True

    def __init__(self, stage: Stage, options: TapOptions) -> None:
        super().__init__(stage, options, [I_POINTS, O_POINTS], USUAL_TAPS)
        self.size = stage.size
        low, high = self._swept()
        self.scale, self.offset = classic_layout(self.size) if self.options.classic else self._fit(low, high)
        self.bounds = Box.around(*(low * self.scale + self.offset), *(high * self.scale + self.offset))

        self.scene_colours = stage.colours or COLOURS
        self.fills = letter_colours(self.scene_colours)
        self.shrink = 1.0
        self.slash = [_slash(_slash_colour(stage.background))]
        if self.options.classic:
            self._draw_as_in_2013()
        self.exact_colours = tuple(fill[0] for fill in self.fills if len(fill) == 1)

    def push(self, ring: Ring, part: int, at: tuple[float, float]) -> Ring:
        return springs.push(ring, part, at, REACH[part], self.options.push)

    def part_at(self, at: tuple[float, float]) -> str:
        return "I" if super().part_at(at) == "1" else "O"

    def letters(self, state: State) -> list[Path]:
        """The I and the O in scene units. Their gradients trail the outline by a step, as in 2013."""
        now, before = self.ring.points(state[0]), self.ring.points(state[1])
        chains = (lines(now[:4]), o_chain(now[4:]))
        middles = ((before[:4, 0].min() + before[:4, 0].max()) / 2, tight_middle(o_chain(before[4:]))[0])
        shapes = []
        for chain, middle, half, fill in zip(chains, middles, (I_SIZE[0] / 2, O_RADIUS), self.fills, strict=True):
            ends = np.array([[middle - half, 0], [middle + half, 0]])
            if self.shrink != 1:
                pivot = tight_middle(np.vstack([chain, lines([chain[-1], chain[0]])[1:]]))
                chain, ends = (pivot + (points - pivot) * self.shrink for points in (chain, ends))
            shapes.append(Path(chain, Gradient(ends[0], ends[1], fill) if len(fill) > 1 else fill[0]))
        return shapes

    def draw(self, state: State) -> list[Node]:
        return [Group([*self.slash, *self.letters(state)], placing(self.scale, self.offset), id=ARTWORK)]

    def _swept(self) -> tuple[Floats, Floats]:
        """The corners of all that the logo ever covers."""
        slash = bar(SLASH[0], SLASH[1], SLASH_WIDTH)
        low, high = slash.min(axis=0), slash.max(axis=0)
        for state in islice(self.full_motion(), int(self.seconds * TICK_RATE) + 2):
            points = self.ring.points(state[0])
            reached = np.concatenate([points[:4], o_chain(points[4:])])
            low, high = np.minimum(low, reached.min(axis=0)), np.maximum(high, reached.max(axis=0))
        return low, high

    def _fit(self, low: Floats, high: Floats) -> tuple[float, Floats]:
        canvas = np.array(self.size)
        usual = comfortable_fill(self.size) * canvas / (2 * USUAL_REACH)
        needed = (FILL * canvas - 2).clip(1) / (2 * np.maximum(MIDDLE - low, high - MIDDLE))
        scale = float(min(*usual * (ROOM_FOR_CODES if self.script.entries else 1), *needed))
        return scale, canvas / 2 - MIDDLE * scale

    def _draw_as_in_2013(self) -> None:
        if self.stage.hints.texture == "characters":
            self.fills = self.fills if self.stage.colours else (CLASSIC_ASCII, CLASSIC_ASCII)
            self.slash = [_slash(CLASSIC_ASCII_SLASH)]
            return
        if self.stage.hints.texture == "blocks":
            # The classic sampler's oversized blocks swell the letters back.
            self.shrink = CLASSIC_SHRINK if self.stage.hints.swells else 1
            self.slash = _stairs(self.slash[0].fill)
        self.underlay, self.slash = [Group(self.slash, placing(self.scale, self.offset))], []


def _slash(colour: Colour) -> Path:
    return Path(bar(SLASH[0], SLASH[1], SLASH_WIDTH), colour)


def _slash_colour(background: Colour) -> Colour:
    """A grey that is faint but still shows on the background."""
    usual = SLASH_ON_DARK if background.dark else SLASH_ON_LIGHT
    return usual if background.alpha < 255 or usual.contrast(background) > 1.25 else background.mixed(BLACK, 0.2)


def _stairs(fill: Colour | Gradient, steps: int = 7) -> list[Path]:
    rise = (SLASH[1] - SLASH[0]) / steps
    tops = (SLASH[0] + rise * (index + np.array([0.5, 0])) for index in range(steps))
    return [Path(bar(top, top + rise * (0, 1), -rise[0] * 1.4), fill) for top in tops]
