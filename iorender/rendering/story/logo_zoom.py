"""The `logo` transition: the old page shrinks into a piece of the new page's logo."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from iorender.artwork.figure import Piece
from iorender.core.clock import ease
from iorender.core.colour import BLACK, Colour
from iorender.core.colour_arrays import typical_colour
from iorender.core.frame import Floats, unpremultiply
from iorender.core.images import outlines_in
from iorender.core.nodes import Group, Image, Node, Path, Transform
from iorender.core.paths import lines
from iorender.rendering.compositor import Compositor
from iorender.rendering.outliner import Outlined, Outliner
from iorender.rendering.rasteriser import Layer, Rasteriser
from iorender.scenes.protocols import HasFigure, HasOpeningFigure

# A piece with this spread of its channels has a colour, which makes up for being this many times narrower.
HUED, HUE_WORTH = 50, 1.8
# As shares of the transition: when the old page starts to fade into the piece, and when it has.
FADE = 0.42, 0.68
# A bitmap is faded in between these enlargements, before its blur would show.
BITMAP_ZOOMS = 2.5, 1.2
# How far the old page's own words shrink with it, as a power of the piece's size.
PAGE_FOLLOWS = 0.45
# The side, in pixels, at which a bitmap's outline is traced.
TRACED_SIDE = 1200


@dataclass(frozen=True)
class Landing:
    """The piece of the artwork that has most room for a page."""

    piece: Piece
    centre: Floats
    radius: float
    """Of the largest circle in it, on the canvas."""
    colour: Colour


def landing_in(compositor: Compositor) -> Landing | None:
    """Return None if the shot opens with no artwork on the canvas."""
    run = compositor.timeline.main
    if isinstance(run.scene, HasOpeningFigure):
        pieces = run.scene.opening_figure.pieces
    elif isinstance(run.scene, HasFigure):
        pieces = run.scene.figure.pieces
    else:
        pieces = [Piece(Image(Rasteriser(run.stage.size)(run.own_nodes(run.start)).trimmed()), 1)]
    landings = [_landing(piece, run.corner) for piece in pieces if not piece.fine.box.empty and piece.solid.any()]
    shown = [each for each in landings if (each.centre >= 0).all() and (each.centre < compositor.size).all()]
    return max(shown, key=lambda each: each.radius * (HUE_WORTH if each.colour.chroma >= HUED else 1), default=None)


def _landing(piece: Piece, corner: tuple[int, int]) -> Landing:
    depth = cv2.distanceTransform(np.pad(piece.solid, 1), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)[1:-1, 1:-1]
    # Of the equally deep places along a stroke, the one nearest the middle.
    deepest = np.argwhere(depth >= 0.97 * depth.max())
    row, column = deepest[np.hypot(*(deepest - deepest.mean(axis=0)).T).argmin()]
    centre = (np.array([column, row]) + 0.5) / piece.zoom + piece.low + corner
    pixels = piece.fine.patch[depth >= min(2, depth.max())]
    colour = typical_colour(unpremultiply(pixels[:: 1 + len(pixels) // 4000]))._replace(alpha=255)
    return Landing(piece, centre, max(0.25, float(depth[row, column]) - 1) / piece.zoom, colour)


class LogoZoom:
    """The view pulls back from inside the piece. The logo is drawn from its outlines, so it is sharp at any zoom."""

    def __init__(self, compositor: Compositor, landing: Landing) -> None:
        self._compositor, self._landing = compositor, landing
        self._middle = np.array(compositor.size) / 2
        self._closest = max(1.0, float(np.hypot(*self._middle)) / landing.radius)
        self._is_clear = compositor.layout.background.alpha < 255

    def without_artwork(self, tree: Group) -> Group:
        """Return the new page as it shows behind the zoom."""
        return Group([layer for layer in tree.children if layer.id != "action"])

    def __call__(self, old: Group, new: Group, share: float) -> list[Node]:
        # Even steps of the logarithm look like an even speed.
        left = (1 - ease(share**0.72)) ** 1.5
        zoom = self._closest**left
        travelled = 1 - (zoom - 1) / (self._closest - 1) if self._closest > 1 else 1
        place = self._middle + (self._landing.centre - self._middle) * travelled**4
        view = Transform.translate(*place) @ Transform.scale(zoom) @ Transform.translate(*-self._landing.centre)
        artwork, is_sharp = self._artwork
        far, near = BITMAP_ZOOMS
        shown = 1 if is_sharp else ease(math.log(far / zoom) / math.log(far / near))
        opacity = 1 - ease((share - FADE[0]) / (FADE[1] - FADE[0]))
        nodes: list[Node] = [new]
        if not (is_sharp or self._is_clear) and shown < 1:
            nodes.append(Group([self._shape(self._landing.colour)], view, id=f"piece of {new.id}"))
        nodes.append(Group([artwork], view, shown * (1 - opacity if self._is_clear else 1), id=f"logo of {new.id}"))
        if opacity > 0:
            # Never so small that the piece would show round it.
            smaller = max((zoom / self._closest) ** PAGE_FOLLOWS, self._least_page(view, place))
            page = Transform.translate(*place) @ Transform.scale(smaller) @ Transform.translate(*-self._middle)
            clip = Group([self._mask], view)
            nodes.append(Group([Group([old], page)], opacity=opacity, clip=clip, id=f"into {new.id}"))
        return nodes

    def _least_page(self, view: Transform, place: Floats) -> float:
        """Return the least scale, about `place`, at which the old page covers all that shows of the piece."""
        piece, corner = self._landing.piece, self._compositor.timeline.main.corner
        corners = view.apply([piece.low + corner, piece.high + corner]).clip(0, 2 * self._middle)
        return float((np.abs(corners - place) / self._middle).max())

    @cached_property
    def _artwork(self) -> tuple[Node, bool]:
        """The new page's artwork as it opens, and whether that is all outlines."""
        compositor = self._compositor
        layers = compositor.layers_of(compositor.timeline.stretches[0])
        action = next(each for each in compositor.tree(compositor.timeline.main.start).children if each.id == "action")
        assert isinstance(action, Layer)
        if not layers.passes.last and not compositor.timeline.main.scene.paints_pixels:
            outliner = Outliner(compositor.size, layers.keyline)
            outlined = Outlined([outliner(action)])
            return outlined, not outliner.bitmap_reasons
        return Image(Rasteriser(compositor.size)([action])), False

    @cached_property
    def _mask(self) -> Node:
        return self._shape(BLACK)

    def _shape(self, colour: Colour) -> Node:
        """Return the piece's silhouette on the canvas."""
        piece = self._landing.piece
        place = Transform.translate(*self._compositor.timeline.main.corner) @ Transform.scale(1 / piece.zoom)
        paths = [each for each in outlines_in(piece.image) if isinstance(each, Path)] if self._artwork[1] else []
        return Group([replace(path, fill=colour) for path in paths] or [replace(self._traced, fill=colour)], place)

    @cached_property
    def _traced(self) -> Path:
        """The outline of a piece that has only pixels, smoothed so that they do not show as steps."""
        frame = self._landing.piece.fine
        alpha = np.pad(frame.patch[..., 3], 3)
        scale = max(1, TRACED_SIDE / max(alpha.shape))
        large = cv2.GaussianBlur(cv2.resize(alpha, None, fx=scale, fy=scale), (0, 0), scale)
        solid = (large > large.max() // 2).astype(np.uint8)
        contours = cv2.findContours(solid, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
        corners = (cv2.approxPolyDP(contour, 0.9, closed=True)[:, 0] for contour in contours)
        chains = [lines((each + 0.5) / scale - 3 + frame.origin) for each in corners if len(each) > 2]
        return Path.of(chains, BLACK, even_odd=True)
