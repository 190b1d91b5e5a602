"""The `logo` transition: the old page shrinks into a piece of the new page's logo."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from iorender.artwork.figure import Piece
from iorender.artwork.vector.exposure import traced
from iorender.core.clock import ease
from iorender.core.colour import BLACK, Colour
from iorender.core.colour_arrays import typical_colour
from iorender.core.frame import Floats, unpremultiply
from iorender.core.geometry import Size
from iorender.core.images import outlines_in
from iorender.core.masks import filled_in
from iorender.core.nodes import ARTWORK, Group, Image, Node, Outlines, Path, Transform
from iorender.core.paths import lines
from iorender.layout.fill import keyline_width
from iorender.rendering.compositor import Compositor
from iorender.rendering.rasteriser import Rasteriser
from iorender.scenes.protocols import HasFigure, HasOpeningFigure

# A piece with this spread of its channels has a colour, which makes up for being this many times narrower.
HUED, HUE_WORTH = 50, 1.8
# As shares of the transition: when the old page fades into the piece, and when that has landed.
FADE, LANDS = (0.14, 0.4), 0.9
# Likewise: when the other pieces start to spring up, which is once it has left them room, and how long each takes.
SPRINGS_FROM, SPRING = 0.6, 0.2
# The enlargements between which the piece goes from one flat colour to its own look.
DETAIL, BITMAP_DETAIL = (5, 2.4), (2.5, 1.2)
# How far the old page's own words shrink with it, as a power of the piece's size.
PAGE_FOLLOWS = 0.2
# More holes than a letter has would flash as they crossed the page.
MOST_HOLES = 2
# The side, in pixels, at which a silhouette is traced.
TRACED_SIDE = 1200


@dataclass(frozen=True)
class Landing:
    """The piece of the artwork that has most room for a page."""

    piece: Piece
    centre: Floats
    radius: float
    """The centre and radius of the largest circle in it, on the canvas."""
    span: float
    """The side of a square as large as the box of the unbroken shape round that circle."""
    colour: Colour
    is_filled: bool
    """Whether its holes are closed while it is large."""


def _pieces(compositor: Compositor) -> Sequence[Piece]:
    """Return the pieces of the artwork that a shot opens on, or none if its scene does not know them."""
    scene = compositor.timeline.main.scene
    if isinstance(scene, HasOpeningFigure):
        return scene.opening_figure.pieces
    return scene.figure.pieces if isinstance(scene, HasFigure) else ()


def landing_in(compositor: Compositor) -> Landing | None:
    """Return the best piece for a page to shrink into, or None if the shot opens with no artwork in view."""
    run = compositor.timeline.main
    if not (pieces := _pieces(compositor)):
        nodes = run.own_nodes(run.start)
        artwork = [node for node in nodes if node.id == ARTWORK] or nodes
        pieces = [Piece(Image(Rasteriser(run.stage.size)(artwork).trimmed(), reason="the scene is drawn as pixels"), 1)]
    landings = [_landing(piece, run.corner) for piece in pieces if not piece.fine.box.empty and piece.solid.any()]
    shown = [each for each in landings if (each.centre >= 0).all() and (each.centre < compositor.size).all()]
    return max(shown, key=_merit, default=None)


def _merit(landing: Landing) -> float:
    """Return a landing's score. Its span counts, as a symbol may have strokes no wider than a letter's."""
    return float(landing.radius * landing.span * (HUE_WORTH if landing.colour.chroma >= HUED else 1))


def _landing(piece: Piece, corner: tuple[int, int]) -> Landing:
    solid = np.pad(piece.solid, 1)
    rims = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    holes = len(cv2.findContours(solid, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]) - len(rims)
    if is_filled := holes > max(MOST_HOLES, len(rims)):
        cv2.drawContours(solid, rims, -1, (1,), cv2.FILLED)
    depth = cv2.distanceTransform(solid, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)[1:-1, 1:-1]
    # Of the equally deep places along a stroke, the one nearest the middle.
    deepest = np.argwhere(depth >= 0.97 * depth.max())
    row, column = deepest[np.hypot(*(deepest - deepest.mean(axis=0)).T).argmin()]
    centre = (np.array([column, row]) + 0.5) / piece.zoom + piece.low + corner
    _, shapes, boxes, _ = cv2.connectedComponentsWithStats(solid)
    span = math.sqrt(boxes[shapes[row + 1, column + 1], 2:4].prod()) / piece.zoom
    pixels = piece.fine.patch[piece.solid > 0]
    colour = typical_colour(unpremultiply(pixels[:: 1 + len(pixels) // 4000]))._replace(alpha=255)
    return Landing(piece, centre, max(0.25, float(depth[row, column]) - 1) / piece.zoom, span, colour, is_filled)


class LogoZoom:
    """The piece is drawn from its outlines, so it is sharp at any zoom.

    The other pieces spring up round it. If they flew in with it, they would flash as they crossed the page.
    """

    def __init__(self, compositor: Compositor, landing: Landing) -> None:
        self._compositor, self._landing = compositor, landing
        self._middle, self._corner = np.array(compositor.size) / 2, compositor.timeline.main.corner
        self._on_canvas = Transform.translate(*self._corner)
        self._closest = max(1.0, float(np.hypot(*self._middle)) / landing.radius)
        self._is_clear = compositor.layout.background.alpha < 255
        piece = landing.piece
        outlines, place = outlines_in(piece.image), self._on_canvas @ Transform.scale(1 / piece.zoom)
        paths = [each for each in outlines if isinstance(each, Path)]
        self._is_sharp = len(paths) == len(outlines)
        silhouette = paths if self._is_sharp and not landing.is_filled else [_traced(landing, outlines)]
        self._mask, self._flat = (
            Group([replace(path, fill=colour) for path in silhouette], place) for colour in (BLACK, landing.colour)
        )
        self._piece = Group([*_paper(compositor, piece), *outlines], place)
        others = [each for each in _pieces(compositor) if each is not piece]
        distances = np.array([np.hypot(*(each.centre - piece.centre)) for each in others])
        distances -= distances.min(initial=math.inf)
        self._others = list(zip(others, (distances / distances.max(initial=1e-9)).tolist(), strict=True))

    def __call__(self, old: Callable[[], Group], bare: Group, new: Callable[[], Group], share: float) -> list[Node]:
        """Return the nodes at a share of the way. `bare` is the new page without its artwork."""
        # Even steps of the logarithm look like an even speed.
        left = (1 - ease(min(1, share / LANDS) ** 0.85)) ** 1.45
        zoom, centre = self._closest**left, self._landing.centre
        place = centre + (self._middle - centre) * (1 - zoom**-0.5) / max(1e-9, 1 - self._closest**-0.5)
        view = Transform.translate(*place) @ Transform.scale(zoom) @ Transform.translate(*-centre)
        opacity, settled = 1 - _between(share, *FADE), _between(share, LANDS, 1)
        # Its details come in once they are small enough not to flash, or a bitmap's not to look blurred.
        detail = _between(-math.log(zoom), *(-math.log(each) for each in (DETAIL if self._is_sharp else BITMAP_DETAIL)))
        piece = [Group([self._piece], opacity=float(detail > 0)), Group([self._flat], opacity=1 - detail)]
        # A clear page has no ground to hide the piece under the old one.
        moving = Group([self._springing(share), Group(piece, view, 1 - opacity * self._is_clear)], id=f"into {bare.id}")
        if self._is_clear:
            moving, bare = replace(moving, opacity=1 - settled), replace(bare, opacity=(1 - opacity) * (1 - settled))
        nodes: list[Node] = [replace(bare, id=f"behind {bare.id}"), moving]
        if opacity > 0:
            # Never so small that the piece would show round it.
            smaller = max((zoom / self._closest) ** PAGE_FOLLOWS, self._least_page(view, place))
            page = Transform.translate(*place) @ Transform.scale(smaller) @ Transform.translate(*-self._middle)
            clip = Group([self._mask], view)
            nodes.append(Group([Group([old()], page)], opacity=opacity, clip=clip, id=f"before {bare.id}"))
        # This brings whatever else the artwork has: a keyline, scenery or a mode.
        return [*nodes, replace(new(), opacity=settled)] if settled else nodes

    def _springing(self, share: float) -> Node:
        nodes = []
        for piece, distance in self._others:
            own = min(1, max(0, (share - SPRINGS_FROM - (LANDS - SPRINGS_FROM - SPRING) * distance) / SPRING))
            scale = Transform.scale(max(1e-4, 1 + 2.2 * (own - 1) ** 3 + 1.2 * (own - 1) ** 2))
            nodes.append(Group([piece.node], scale.about(*piece.centre), float(own > 0)))
        return Group(nodes, self._on_canvas)

    def _least_page(self, view: Transform, place: Floats) -> float:
        """Return the least scale, about `place`, at which the old page covers all that shows of the piece."""
        piece = self._landing.piece
        corners = view.apply([piece.low + self._corner, piece.high + self._corner]).clip(0, 2 * self._middle)
        return float((np.abs(corners - place) / self._middle).max())


def _paper(compositor: Compositor, piece: Piece) -> list[Path]:
    """Return the die-cut paper that the piece has on its page, if any, in the piece's own pixels."""
    layout = compositor.layout
    if not (layout.outline and layout.outline_style == "paper"):
        return []
    body = replace(traced(filled_in(piece.solid > 0), piece.fine.box), fill=layout.outline)
    return [body, replace(body, stroke=2 * keyline_width(layout.canvas, "paper") * piece.zoom)] * bool(body.contours)


def _traced(landing: Landing, outlines: Outlines) -> Path:
    """Return a piece's silhouette, traced from a large drawing of it and smoothed so that no pixel shows as a step."""
    box = landing.piece.fine.box.grown(3)
    scale = TRACED_SIDE / max(box.size)
    enlarged = Group(outlines, Transform.scale(scale) @ Transform.translate(-box.left, -box.top))
    size = Size(*(math.ceil(side * scale) for side in box.size))
    blur = max(1, scale) if any(isinstance(each, Image) for each in outlines) else 1
    alpha = cv2.GaussianBlur(Rasteriser(size)([enlarged]).crop(size.box)[..., 3], (0, 0), blur)
    which = cv2.RETR_EXTERNAL if landing.is_filled else cv2.RETR_LIST
    contours = cv2.findContours((alpha > alpha.max() // 3).astype(np.uint8), which, cv2.CHAIN_APPROX_NONE)[0]
    corners = (cv2.approxPolyDP(contour, 0.9, closed=True)[:, 0] for contour in contours)
    return Path.of([lines((each + 0.5) / scale + box[:2]) for each in corners if len(each) > 2], BLACK, even_odd=True)


def _between(value: float, start: float, end: float) -> float:
    return ease((value - start) / (end - start))
