"""The keyline as outlines: a twin of the artwork behind it, with every shape stroked."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import Literal

import cv2
import numpy as np

from iorender.artwork.vector.exposure import traced
from iorender.artwork.vector.tiling import Tile
from iorender.core.canvas import draw_in_box
from iorender.core.frame import Frame, tinted
from iorender.core.geometry import Box
from iorender.core.images import moved
from iorender.core.masks import disc, grown
from iorender.core.nodes import IDENTITY, Gradient, Group, Image, Node, Path, Transform
from iorender.formats.vector.recording import leaves_of
from iorender.rendering.keyline import Keyline

# In pixels, how much a squashed line may thin before it is stroked after the squash rather than before.
MOST_THINNING = 0.7

Role = Literal["hidden", "showing", "clip"]
"""Whether the inside of a twin is hidden by the artwork, may show through it, or is part of a clip."""


class VectorKeyline:
    def __init__(self, keyline: Keyline) -> None:
        self.colour, self.width, self.keyline = keyline.colour, keyline.width, keyline
        self._stroked = lru_cache(maxsize=512)(self._stroke)
        self._plugs, self._count = Group([]), count()
        self._spread: dict[Frame, tuple[Frame, int]] = {}
        """For each image's frame: its twin's, and how much further that reaches."""

    def behind(self, ink: Group, pixels: Callable[[], Frame]) -> Group:
        """Return what goes behind an outlined tree. `pixels` paints the same tree."""
        if self.keyline.plate_box:
            return Group([Group(self.keyline.plate(pixels()), id="plate")])
        return Group([self._twin(ink), self._plugs_for(pixels())] if self.keyline.solid else [self._twin(ink)])

    def _plugs_for(self, ink: Frame) -> Group:
        """Polygons that fill the holes and gaps in a solid keyline. Most of their edges lie under the line."""
        if ink.box.empty:
            return Group([])
        cover, box = self.keyline.spread(ink), ink.box.grown(self.width)
        inside = self.keyline.backing(cover) > 127
        if not (holes := inside & (cover < 232)).any():
            return Group([])
        # Holes open and close as pieces move, so these are swapped rather than animated, and only when they must be.
        last = draw_in_box([ink for ink in leaves_of(self._plugs) if isinstance(ink, Path)], box)[..., 3]
        within = all(box.contains(Box.around(*ink.corners.ravel())) for ink in leaves_of(self._plugs))
        if not (within and last[holes].all() and not last[~inside & (cover < 128)].any()):
            shape = traced(grown(holes, self.width) & inside, box, max(0.8, self.width / 3))
            self._plugs = Group(
                [replace(shape, fill=self.colour)] if shape.contours else [], id=f"plugs {next(self._count)}"
            )
        return self._plugs

    def _twin(
        self, node: Node, outer: Transform = IDENTITY, deferred: Transform = IDENTITY, role: Role = "hidden"
    ) -> Group:
        """The node's twin.

        `outer` is the transform of the twin's groups round it. `deferred` is a squash that they left out, as it would
        thin the line, and that is applied to the points instead.
        """
        assert isinstance(node, Group)
        if leaves := leaves_of(node):
            if deferred != IDENTITY and all(isinstance(ink, Path) for ink in leaves):
                return self._stroke(Group(moved(leaves, deferred), id=node.id), outer.growth, role)
            drawing = self._stroked(node, round((outer @ deferred).growth, 6), role)
            return drawing if deferred == IDENTITY else Group([drawing], deferred, id=node.id)
        transform = deferred @ node.transform
        a, b, c, d, _, _ = outer @ transform
        turning, mirroring = abs(complex(a + d, b - c)), abs(complex(a - d, b + c))
        is_squashed = self.width * min(turning, mirroring) > MOST_THINNING * max(turning, mirroring)
        kept, deferred = (IDENTITY, transform) if is_squashed else (transform, IDENTITY)
        role = "showing" if role == "hidden" and (node.clip or node.opacity < 1) else role
        children = [self._twin(child, outer @ kept, deferred, role) for child in node.children]
        clip = node.clip and self._twin(node.clip, outer @ kept, deferred, "clip")
        return Group([Group(children, kept, node.opacity, clip, "squashed" * is_squashed)], id=node.id)

    def _stroke(self, drawing: Group, scale: float, role: Role) -> Group:
        """The twin of a drawing that is shown at this scale."""
        width = self.width / max(scale, 0.05)
        outlines: list[Path | Image] = []
        for ink in leaves_of(drawing):
            if isinstance(ink, Image):
                outlines.append(self._dilated(ink, scale))
                continue
            shape = ink.recoloured(lambda colour: self.colour.faded(colour.alpha / 255))
            if not ink.stroke and (isinstance(shape.fill, Gradient) or (role == "clip" and not ink.opaque)):
                # A line would give a soft shadow an edge, and show on a veil, so these are enlarged instead.
                wider = Transform.scale(*(1 + 2 * width / np.ptp(ink.corners, axis=0).clip(width)))
                veil = shape.transformed(wider.about(*ink.corners.mean(axis=0)))
                outlines.append(replace(veil, fill=shape.fill))
                continue
            outlines += [shape] * (not ink.stroke and (role != "hidden" or not ink.opaque))
            boldest = max(shape.colours, key=lambda colour: colour.alpha)
            outlines.append(Path(shape.chain, boldest, ink.stroke + 2 * width, breaks=shape.breaks))
        return Group(outlines, id=drawing.id)

    def _dilated(self, image: Image, scale: float) -> Image:
        """The twin of an image. It is made only once, so its line grows and shrinks with the image."""
        if (frame := image.frame) not in self._spread:
            reach = round(self.width / image.transform.growth / min(1, max(scale, 0.5)))
            cover = np.asarray(cv2.dilate(np.pad(frame.patch[..., 3], reach), disc(reach)), np.uint8)
            self._spread[frame] = Frame(frame.size, frame.box.grown(reach)[:2], tinted(cover, self.colour)), reach
        twin, reach = self._spread[frame]
        if isinstance(image, Tile):
            return replace(image, frame=twin, tile=image.tile.grown(reach), tiles=_widened(image.tiles, reach))
        return replace(image, frame=twin)


@lru_cache(maxsize=8)
def _widened(tiles: tuple[Box, ...], reach: int) -> tuple[Box, ...]:
    return tuple(tile.grown(reach) for tile in tiles)
