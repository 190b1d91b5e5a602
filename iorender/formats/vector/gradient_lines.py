"""Lines that are painted with a gradient, as the gradient seen through a plain line.

Telegram takes no other kind, and lottie-web's canvas renderer gives it the wrong width.
"""

from dataclasses import replace

import numpy as np

from iorender.core.colour import BLACK
from iorender.core.nodes import Gradient, Image, Path
from iorender.core.paths import rectangle
from iorender.formats.vector.keyframes import constant
from iorender.formats.vector.tracks import Art, ShapeTrack, Track


def without_gradient_lines(track: Track) -> Track:
    if track.art is None:
        children = [without_gradient_lines(child) for child in track.children]
        return replace(track, children=children, clip=track.clip and without_gradient_lines(track.clip))
    if not any(map(_is_gradient_line, track.art.items)):
        return track
    return Track(track.shown, track.corners, children=[_item_track(item, track) for item in track.art.items])


def _is_gradient_line(item: ShapeTrack | Image) -> bool:
    return isinstance(item, ShapeTrack) and item.shape.stroke > 0 and isinstance(item.shape.fill, Gradient)


def _item_track(item: ShapeTrack | Image, track: Track) -> Track:
    """A track for one item of this track's art."""

    def drawing(item: ShapeTrack | Image) -> Track:
        return replace(track, art=Art([item], track.corners))

    if isinstance(item, Image) or not _is_gradient_line(item):
        return drawing(item)
    points = np.concatenate([key.value for key in item.points]).reshape(-1, 2)
    width = max(key.value[0] for key in item.width)
    box = rectangle(*(points.min(axis=0) - width), *(points.max(axis=0) + width))
    gradient = item._replace(shape=Path.of([box], item.shape.fill), points=constant(box), drawn=constant(1))
    line = item._replace(shape=replace(item.shape, fill=BLACK), colours=constant(BLACK))
    return Track(track.shown, track.corners, children=[drawing(gradient)], clip=drawing(line))
