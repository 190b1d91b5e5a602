"""The keyline as outlines: a twin of the artwork behind it, with every shape stroked."""

from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import Literal

import cv2
import numpy as np

from iorender.artwork.vector.exposure import traced
from iorender.core.canvas import draw_shapes
from iorender.core.drawings import Drawing, Layer
from iorender.core.frame import Frame, Pixels, tinted
from iorender.core.geometry import Box
from iorender.core.masks import disc, grown
from iorender.core.nodes import IDENTITY, Transform
from iorender.core.shapes import Bitmap, Ramp, Shape, moved
from iorender.rendering.keyline import Keyline

# In pixels, how much a squashed line may thin before it is stroked after the squash rather than before.
MOST_THINNING = 0.7

Role = Literal["hidden", "showing", "clip"]
"""Whether the inside of a twin is hidden by the artwork, may show through it, or is part of a clip."""


class VectorKeyline:
    def __init__(self, keyline: Keyline) -> None:
        self.colour, self.width, self.keyline = keyline.colour, keyline.width, keyline
        self._stroked = lru_cache(maxsize=512)(self._stroke)
        self._plugs, self._count = Drawing([]), count()
        self._spread: dict[int, tuple[Bitmap, Pixels, int]] = {}
        """By the id of a bitmap's pixels: the bitmap, its twin's pixels, and how much further they reach."""

    def plugs(self, ink: Frame) -> Drawing:
        """Polygons that fill the holes and gaps in a solid keyline. Most of their edges lie under the line."""
        if ink.box.empty:
            return Drawing([])
        cover, box = self.keyline.spread(ink), ink.box.grown(self.width)
        inside = self.keyline.backing(cover) > 127
        if not (holes := inside & (cover < 232)).any():
            return Drawing([])
        # Holes open and close as pieces move, so these are swapped rather than animated, and only when they must be.
        last = draw_shapes([ink for ink in self._plugs.outlines if isinstance(ink, Shape)], box)[..., 3]
        within = all(Box.around(*ink.corners.ravel()).union(box) == box for ink in self._plugs.outlines)
        if not (within and last[holes].all() and not last[~inside & (cover < 128)].any()):
            shape = traced(grown(holes, self.width) & inside, box, max(0.8, self.width / 3))
            self._plugs = Drawing(
                [replace(shape, paint=self.colour)] if shape.contours else [], f"plugs {next(self._count)}"
            )
        return self._plugs

    def under(
        self, node: Layer | Drawing, outer: Transform = IDENTITY, owed: Transform = IDENTITY, role: Role = "hidden"
    ) -> Layer | Drawing:
        """The node's twin.

        `outer` is the transform of the twin's layers round it. `owed` is a squash that they left out, as it would
        thin the line, and that is applied to the points instead.
        """
        if isinstance(node, Drawing):
            if owed != IDENTITY and all(isinstance(ink, Shape) for ink in node.outlines):
                return self._stroke(Drawing(moved(node.outlines, owed), node.id), outer.growth, role)
            drawing = self._stroked(node, round((outer @ owed).growth, 6), role)
            return drawing if owed == IDENTITY else Layer([drawing], owed, id=node.id)
        transform = owed @ node.transform
        a, b, c, d, _, _ = outer @ transform
        turning, mirroring = abs(complex(a + d, b - c)), abs(complex(a - d, b + c))
        is_squashed = self.width * min(turning, mirroring) > MOST_THINNING * max(turning, mirroring)
        kept, owed = (IDENTITY, transform) if is_squashed else (transform, IDENTITY)
        role = "showing" if role == "hidden" and (node.clip or node.opacity < 1) else role
        children = [self.under(child, outer @ kept, owed, role) for child in node.children]
        clip = node.clip and self.under(node.clip, outer @ kept, owed, "clip")
        return Layer([Layer(children, kept, node.opacity, clip, "squashed" * is_squashed)], id=node.id)

    def _stroke(self, drawing: Drawing, scale: float, role: Role) -> Drawing:
        """The twin of a drawing that is shown at this scale."""
        width = self.width / max(scale, 0.05)
        outlines: list[Shape | Bitmap] = []
        for ink in drawing.outlines:
            if isinstance(ink, Bitmap):
                outlines.append(self._dilated(ink, scale))
                continue
            shape = ink.recoloured(self._tinted)
            shape = replace(shape, paint=shape.colours[0]) if len(set(shape.colours)) == 1 else shape
            if not ink.stroke and (isinstance(shape.paint, Ramp) or (role == "clip" and not ink.opaque)):
                # A line would give a soft shadow an edge, and show on a veil, so these are enlarged instead.
                wider = Transform.scale(*(1 + 2 * width / np.ptp(ink.corners, axis=0).clip(width)))
                veil = shape.transformed(wider.about(*ink.corners.mean(axis=0)))
                outlines.append(replace(veil, paint=shape.paint))
                continue
            outlines += [shape] * (not ink.stroke and (role != "hidden" or not ink.opaque))
            boldest = max(shape.colours, key=lambda colour: colour.alpha)
            outlines.append(Shape(shape.contours, boldest, ink.stroke + 2 * width))
        return Drawing(outlines, drawing.id)

    def _tinted(self, rgba: Pixels) -> Pixels:
        return np.array([self.colour.faded(alpha / 255) for alpha in rgba[:, 3].tolist()], np.uint8)

    def _dilated(self, bitmap: Bitmap, scale: float) -> Bitmap:
        """The twin of a bitmap. It is made only once, so its line grows and shrinks with the bitmap."""
        if id(bitmap.pixels) not in self._spread:
            reach = round(self.width / bitmap.transform.growth / min(1, max(scale, 0.5)))
            cover = np.asarray(cv2.dilate(np.pad(bitmap.pixels[..., 3], reach), disc(reach)), np.uint8)
            self._spread[id(bitmap.pixels)] = bitmap, tinted(cover, self.colour), reach
        _, pixels, reach = self._spread[id(bitmap.pixels)]
        place = bitmap.transform @ Transform.translate(-reach, -reach)
        tile = bitmap.tile and bitmap.tile.moved(reach, reach).grown(reach)
        return Bitmap(pixels, place, bitmap.reason, tile, _widened(bitmap.tiles, reach))


@lru_cache(maxsize=8)
def _widened(tiles: tuple[Box, ...], reach: int) -> tuple[Box, ...]:
    return tuple(tile.moved(reach, reach).grown(reach) for tile in tiles)
