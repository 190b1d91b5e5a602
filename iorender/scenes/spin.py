"""The artwork flips like a coin, or turns flat and steady like a loader."""

import math
from typing import Annotated, Literal

import cv2
import numpy as np
from pydantic import Field

from iorender.artwork.figure import Figure, Piece
from iorender.config.values import AnyCase, Table
from iorender.core.clock import eased
from iorender.core.cues import Cue
from iorender.core.frame import Floats, Frame
from iorender.core.images import outlines_in
from iorender.core.labels import components
from iorender.core.masks import mean_stroke, square
from iorender.core.nodes import Group, Image, Node, Outlines, Transform
from iorender.physics.springs import TICK_RATE, follow
from iorender.scenes.figures.bonds import bonded, with_whole_emblems
from iorender.scenes.figures.order import delays
from iorender.scenes.figures.pieces import SCALE, SETTLING_TICKS, TURN, PieceScene, Y, at_time, clocks, settled
from iorender.scenes.figures.placing import limits_of, place_figure
from iorender.scenes.figures.roles import icon_of, letter_heights
from iorender.scenes.figures.stacking import carried, clearances
from iorender.scenes.scene import Stage, State

TURN_SECONDS = 2.0
WIND_UP, FLIP_SECONDS, SETTLE = 0.22, 0.8, 0.4
# Artwork wider than this flips piece by piece, as a whole line would flap like a door.
WIDEST_COIN = 2.0
# So does a word of this many letters.
FEWEST_LETTERS = 3
# As shares of the artwork's shorter side.
THICKNESS, TOSS = 0.075, 0.1
# A piece is at most half as deep as its strokes are wide. It is flat if they are narrower than this many pixels,
# or this share of its size.
THINNEST_SOLID, HAIRLINE = 5, 0.06
# A side is a stack of at most so many silhouettes, this many pixels apart.
EDGE_LAYERS, EDGE_STEP = 14, 1.9
RECEDING = 0.35
# Calmed below this share of its strength, it only turns aside and back.
LEAST_TO_FLIP = 0.5
# A lockup's icon sets off this long before its letters.
ICON_LEAD = 0.25


class SpinOptions(Table):
    style: Annotated[Literal["flip", "turn"], AnyCase] = Field(
        default="flip", description="flip is like a coin; turn is flat and steady, for loaders."
    )
    turns: int = Field(default=1, ge=1, le=10, description="How many times it flips over, or turns round.")
    direction: Annotated[Literal["right", "left"], AnyCase] = Field(
        default="right", description="The way that it goes; for turn, right is clockwise."
    )


class Spin(PieceScene):
    Options = SpinOptions
    options: SpinOptions

    def __init__(self, stage: Stage, options: SpinOptions) -> None:
        self.flips, self.way = options.style == "flip", 1 if options.direction == "right" else -1
        self.steady = not (self.flips or stage.hands_over or stage.stepped)
        if self.steady:
            self.lead = self.pause = 0
        super().__init__(stage, options)

    def place(self, scale: float) -> Figure:
        if self.flips:
            return place_figure(self.stage, lambda extent: np.array([0.05, 0.13, 0.05, 0.05]) * extent.min(), scale)
        figure = place_figure(self.stage, scale=scale)
        (centre, radius), (low, high) = figure.whole.circle, limits_of(self.stage)
        # The circle's centre moves towards the box's as the artwork shrinks.
        middle = (low + high) / 2
        fits = float(((high - middle - 1).clip(0.1) / (radius + np.abs(centre - middle))).min())
        return figure if fits >= 1 else place_figure(self.stage, scale=scale * fits)

    def parts(self) -> list[Piece]:
        """Letters flip one by one, and the shapes of an emblem together."""
        whole = self.figure.whole
        if not self.flips or self.stage.stepped:
            return [whole]
        pieces = bonded(self.figure.pieces)
        letters = np.count_nonzero(letter_heights(pieces))
        if whole.extent[0] <= WIDEST_COIN * whole.extent[1] and letters < FEWEST_LETTERS:
            return [whole]
        return with_whole_emblems(pieces)

    def move(self) -> Floats:
        return self._flip() if self.flips else self._turn()

    def _turn(self) -> Floats:
        turns = self.options.turns
        seconds = TURN_SECONDS * turns * (1 + 0.4 * self.calm.poise) / self.calm.energy**0.7
        poses = self.resting(seconds)
        along = np.linspace(0, 1, len(poses))
        angles = math.tau * turns * self.way * (along if self.steady else eased(along))
        # About the middle of its circle, so that a triangle does not wobble.
        arm = complex(*(self.centres[0] - self.figure.whole.circle[0]))
        moved = arm * (np.exp(1j * angles) - 1)
        poses[:, 0, :SCALE] = np.stack([moved.real, moved.imag, angles], axis=1)
        self.keys = [seconds * share for share in (0.33, 0.5, 0.67)]
        self.round_cues = [Cue(seconds * turn / turns, "whoosh", 0.6) for turn in range(turns)]
        return poses

    def _flip(self) -> Floats:
        waits, turns = delays(self.centres, self.options.direction, 0.07, 0.6), self.options.turns
        if (icon := icon_of(self.pieces)) is not None:
            waits = np.where(np.arange(len(waits)) == icon, 0, waits + ICON_LEAD)
        poise = self.calm.poise
        flight = FLIP_SECONDS * turns**0.6 * (1 + 1.3 * poise)
        seconds = waits.max() + WIND_UP + flight + SETTLE
        clock = clocks(seconds, waits)
        airborne = ((clock - WIND_UP) / flight).clip(0, 1)
        wound = -0.45 * self.calm.wind_up * eased(clock / WIND_UP)
        whole = math.pi * turns
        along = eased(airborne) ** 0.8 * (1 - 0.6 * poise) + airborne * 0.6 * poise
        angles = follow(wound + (whole - wound) * along, 16, 1.25) - whole
        if self.calm.energy < LEAST_TO_FLIP:
            angles = self.calm.energy / LEAST_TO_FLIP * 1.2 * np.sin(np.pi * airborne) ** 2
        self.angles = self.way * angles * eased(np.arange(len(angles))[::-1] / SETTLING_TICKS)[:, None]

        side = self.figure.whole.extent.min()
        lines = letter_heights(self.pieces)
        self.depths = np.array([_depth(piece, THICKNESS * side) for piece in self.pieces])
        for line in np.unique(lines[lines > 0]):
            self.depths[lines == line] = np.quantile(self.depths[lines == line], 0.3, method="lower")
        self.edges = [_edge(piece) if depth else None for piece, depth in zip(self.pieces, self.depths, strict=True)]
        poses = self.resting(seconds)
        toss = follow(4 * airborne * (1 - airborne), 10, 1.35) * self.calm.wind_up
        # Calmed, it is tossed away from the eye, which leaves less of it to flicker.
        poses[..., SCALE] -= RECEDING * poise * min(1, self.calm.energy / LEAST_TO_FLIP) * np.sin(np.pi * airborne) ** 2
        heights = np.minimum(max(TOSS * side, 0.09 * min(self.stage.size)), np.where(lines > 0, 0.35 * lines, np.inf))
        poses[..., Y] = carried(-toss * heights, clearances(self.pieces, self.figure.whole))
        self.keys = [(angles[:, 0] > angle).argmax() / TICK_RATE for angle in (0.6 - whole, -0.75)]
        poses[..., TURN] = self.way * 0.09 * np.sin(2 * np.pi * airborne) * toss
        self.round_cues = [Cue(WIND_UP, "whoosh"), Cue(float(WIND_UP + flight + waits.max()), "chime", 0.7)]
        return settled(poses)

    def face(self, index: int, time: float) -> Node:
        piece = self.pieces[index]
        if not self.flips:
            return piece.node
        angle = float(at_time(self.angles, time)[index])
        # Both sides of the coin have the same face, so the logo is never seen mirrored.
        width = max(abs(math.cos(angle)), 1 / max(piece.extent[0], 1))
        depth = float(self.depths[index]) * math.sin(angle) * math.copysign(1, math.cos(angle))

        middle = float(piece.centre[0])

        def turned(node: Node, width: float, shift: float, id: str = "") -> Node:
            return Group([node], Transform(a=width, e=shift + middle * (1 - width)), id=id)

        face, edge = turned(piece.node, width, depth / 2, "face"), self.edges[index]
        if edge is None:
            return face
        layers = min(EDGE_LAYERS, math.ceil(self.depths[index] / EDGE_STEP))
        # Edge on, each layer stays wide enough to meet the next.
        edge_width = max(width, 6 * abs(depth) / layers / piece.extent[0])
        side = [turned(edge, edge_width, depth * (layer / layers - 0.5)) for layer in range(layers)]
        return Group([Group(side, opacity=float(abs(depth) > 0.3), id="edge"), face])

    def record(self, state: State) -> dict[str, object]:
        flips = {"flips": (at_time(self.angles, float(state[0])) % math.pi).round(5).tolist()} if self.flips else {}
        return super().record(state) | flips


def _depth(piece: Piece, most: float) -> float:
    """Return how thick the piece is as a solid, which goes by the thinnest of its shapes, specks aside."""
    islands = components(piece.solid > 0)[1]
    areas = np.bincount(islands.ravel())[1:]
    strokes = [mean_stroke(islands == at + 1) for at in np.flatnonzero(areas > 0.03 * areas.sum())]
    stroke = min(strokes, default=0) / piece.zoom
    return min(most, stroke / 2) if stroke > max(THINNEST_SOLID, HAIRLINE * piece.extent.min()) else 0


def _edge(piece: Piece) -> Node:
    """Return a piece's side: its silhouette in the colours of its rim, shaded, or lit where nearly black."""
    fine = piece.fine.patch
    size = (max(1, fine.shape[1] // piece.zoom), max(1, fine.shape[0] // piece.zoom))
    pixels = np.asarray(cv2.resize(fine, size, interpolation=cv2.INTER_AREA), np.float32)
    alpha = pixels[..., 3:]
    # Any detail of the face would show as stripes along the side.
    inner = cv2.erode(alpha, square(2), borderValue=(0,))
    rim = pixels * (1.001 - inner[..., None] / 255)
    rim = np.asarray(cv2.blur(rim, (1 + size[0] // 5, 1 + size[1] // 16)))
    colours = rim[..., :3] / rim[..., 3:].clip(1e-6)
    dark = 1 - eased(colours.max(axis=2, keepdims=True) / 0.4)
    # See-through ink has no side, which would darken it layer upon layer.
    alpha[:] = ((alpha - 75) * 255 / 180).clip(0) * (cv2.dilate(alpha, square(1)) > 230)[..., None]
    pixels[..., :3] = (colours * 0.62 + dark * 0.36).clip(0, 1) * alpha
    place = Transform.translate(*piece.low) @ Transform.scale(*(piece.extent / size))
    edge = Frame(piece.fine.size, (0, 0), pixels.astype(np.uint8))

    def outlines() -> Outlines:
        from iorender.artwork.vector.coin_side import in_rim_colours

        shrink = Transform.scale(*np.divide(size, fine.shape[1::-1]))
        return in_rim_colours(outlines_in(piece.image, shrink @ Transform.translate(*-piece.low * piece.zoom)), edge)

    return Group([Image(edge, outlines=outlines)], place)
