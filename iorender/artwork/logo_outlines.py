"""A logo's outlines, where they are true to its pixels."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from iorender.artwork.bitmap.drawing import BitmapDrawing
from iorender.artwork.recolour import Recolouring
from iorender.artwork.svg.drawing import SvgDrawing
from iorender.artwork.svg.flatten import Flattener, TooIntricateError
from iorender.artwork.vector.booleans import BooleanError, all_islands, merged
from iorender.artwork.vector.exposure import exposures, visible
from iorender.artwork.vector.fidelity import is_faithful, strays
from iorender.artwork.vector.retouching import cut_to, recoloured
from iorender.artwork.vector.seams import sealed
from iorender.core.canvas import draw_in_box
from iorender.core.colour import Colour
from iorender.core.frame import Frame, Pixels
from iorender.core.labels import components
from iorender.core.masks import grown
from iorender.core.nodes import Image, Outlines, Path


def logo_outlines(
    name: str,
    drawing: BitmapDrawing | SvgDrawing,
    pixels: Pixels,
    ink: Colour,
    changes: Sequence[Recolouring],
    is_changed: bool,
) -> Outlines:
    """Return the logo as shapes, with a bitmap for whatever they cannot show.

    `pixels` are the drawing in this ink after `changes`. If `is_changed`, they may also lack some of it.
    """
    frame = Frame.whole(pixels)
    if isinstance(drawing, BitmapDrawing):
        return [Image(frame, reason=f"{name} is not an SVG")]
    try:
        flattener = Flattener(drawing, frame.size, ink)
        shapes = flattener.shapes
        for change in changes:
            shapes = recoloured(shapes, change, frame)
        shapes = cut_to(shapes, frame) if is_changed else shapes
        if shapes and is_faithful(shapes, frame):
            return _seamless(shapes, frame)
        # Some players leave a hairline between touching contours that wind opposite ways.
        shapes = [shape for shape in map(merged, shapes) if shape.contours]
    except (BooleanError, TooIntricateError):
        return [Image(frame, reason=f"{name} is too intricate to outline")]
    if shapes and is_faithful(shapes, frame):
        return _seamless(shapes, frame)
    features = " and ".join(flattener.left_out)
    reason = f"has {features}" if features else f"cannot be outlined faithfully{' in these colours' * is_changed}"
    return _partly_outlined(shapes, frame, f"{name} {reason}")


def _partly_outlined(shapes: list[Path], frame: Frame, reason: str) -> Outlines:
    """Return a bitmap of the ink that the shapes get wrong, and the shapes that stand clear of it."""
    drawn = draw_in_box(shapes, frame.box)
    labels = components(grown((drawn[..., 3] | frame.patch[..., 3]) > 0))[1]
    wrong = np.isin(labels, labels[strays(drawn, frame.patch)])[..., None]
    parts = all_islands(shapes)
    placed = zip(parts, exposures(parts, frame.box), strict=True)
    kept = [part for part, (window, covers, _) in placed if not wrong[window][covers].any()]
    rest = replace(frame, patch=frame.patch * ~wrong)
    if not kept or not is_faithful(kept, rest):
        return [Image(frame, reason=reason)]
    picture = replace(frame, patch=frame.patch * wrong).trimmed()
    return [*([] if picture.box.empty else [Image(picture, reason=reason)]), *_seamless(kept, rest)]


def _seamless(shapes: list[Path], frame: Frame) -> list[Path]:
    """Return the shapes that show, sealed unless their seams are part of the design."""
    shapes = visible(shapes, frame.box)
    with suppress(BooleanError):
        mended = sealed(shapes, frame.box)
        if mended == shapes or is_faithful(mended, frame):
            return mended
    return shapes
