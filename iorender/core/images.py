"""Moving, trimming and stacking images so that they keep their outlines. Those are worked out only if asked for."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from iorender.core.canvas import draw
from iorender.core.frame import Floats, Frame, stack
from iorender.core.geometry import Size
from iorender.core.nodes import IDENTITY, Image, Outlines, Path, Transform
from iorender.core.paths import closed


def painted(paths: Sequence[Path], size: Size) -> Image:
    """Return the paths as one image on a canvas of this size."""
    return Image(draw(paths, size), outlines=lambda: [ink for path in paths for ink in outlines_in(path)])


def stacked(images: Sequence[Image]) -> Image:
    """Return images of one canvas as one, from back to front."""
    frame = stack([image.frame for image in images])
    return Image(frame, outlines=lambda: [ink for image in images for ink in outlines_in(image)])


def shifted(image: Image, by: tuple[int, int], canvas: Size) -> Image:
    """Return the image moved by whole pixels onto another canvas."""
    frame = Frame.placed(canvas, image.frame.box.moved(*by)[:2], image.frame.patch)
    return Image(frame, outlines=partial(outlines_in, image, Transform.translate(*by)))


def trimmed(image: Image) -> Image:
    return replace(image, frame=image.frame.trimmed())


def outlines_in(leaf: Path | Image, transform: Transform = IDENTITY) -> Outlines:
    """Return what a vector file holds for a path or an image, under a transform."""
    if isinstance(leaf, Path):
        if len(leaf.chain) < 2:
            return []
        contours = leaf.contours if leaf.stroke or leaf.breaks else _glyph_contours(leaf.chain)
        return moved([leaf if leaf.stroke else leaf.with_contours(list(map(closed, contours)))], transform)
    if leaf.frame.box.empty:
        return []
    return moved(leaf.outlines(), transform @ leaf.transform) if leaf.outlines else moved([leaf], transform)


def moved(outlines: Outlines, transform: Transform) -> Outlines:
    return outlines if transform == IDENTITY else [ink.transformed(transform) for ink in outlines]


def _glyph_contours(chain: Floats) -> list[Floats]:
    """A glyph's contours, without the lines that go out to each from the chain's first point and back."""
    corners = chain[::3]
    at_start = np.flatnonzero(np.abs(corners - corners[0]).max(axis=1) < 1e-6).tolist()
    contours = []
    for first, last in zip(at_start, [*at_start[1:], len(corners) - 1], strict=True):
        is_link = last - first > 3 and np.abs(corners[first + 1] - corners[last - 1]).max() < 1e-6
        if last - first > 1 or (last > first and np.ptp(chain[3 * first : 3 * last + 1], axis=0).any()):
            contours.append(chain[3 * (first + is_link) : 3 * (last - is_link) + 1])
    return contours or [chain]
