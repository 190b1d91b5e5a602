"""A shot's screenshot, drawn large enough for the view to push into it, over a soft shadow."""

import math
from dataclasses import replace

import cv2
import numpy as np

from iorender.config.job import Job
from iorender.core.colour import BLACK, Colour
from iorender.core.frame import Frame, stack, tinted
from iorender.core.geometry import Box, Size
from iorender.core.images import outlines_in
from iorender.core.nodes import IDENTITY, Group, Image, Transform
from iorender.layout.inks import palette_of
from iorender.layout.screenshot import window_of
from iorender.layout.slots import Slot
from iorender.rendering.rasteriser import Rasteriser, flatten

# Against the side of a square as large as the window: its shadow's blur and drop. And the shadow's alpha.
SHADOW_BLUR, SHADOW_DROP, SHADOW_ALPHA = 0.035, 0.03, 0.22


def enlarged_window(job: Job, slot: Slot, ground: Colour, zoom: float) -> tuple[Group, Box]:
    """Return the window in its slot, with pixels enough for a zoom, and the box that it fills there."""
    inner = Size(*(round(side * zoom) for side in slot.box.size))
    margin = math.ceil(4 * SHADOW_BLUR * inner.mean_side + slot.shadow * zoom)
    canvas = inner.box.grown(margin).size
    large = replace(
        slot, box=inner.box.moved(margin, margin), border=round(slot.border * zoom), shadow=round(slot.shadow * zoom)
    )
    on_own_canvas = replace(job, options=job.options.model_copy(update={"size": canvas}))
    window = window_of(on_own_canvas, job.assets["screenshot"], large, palette_of(job), ground)
    frame = Rasteriser(canvas)([window]).trimmed()
    # A style's own shadow is a hard one.
    shadows = [] if slot.shadow else [_shadow_of(frame)]
    leaves = [*((Image(each, reason="the layout has a screenshot"), IDENTITY) for each in shadows), *flatten([window])]
    inks = [ink for leaf, place in leaves if not isinstance(leaf, Group) for ink in outlines_in(leaf, place)]
    place = Transform.translate(*slot.box[:2]) @ Transform.scale(1 / zoom) @ Transform.translate(-margin, -margin)
    image = Image(stack([*shadows, frame]), outlines=lambda: inks)
    return Group([image], place), Box.around(*place.apply(np.reshape(frame.box, (2, 2))).ravel())


def _shadow_of(frame: Frame) -> Frame:
    side = frame.box.size.mean_side
    box, kernel = frame.box.grown(math.ceil(3 * SHADOW_BLUR * side)), 2 * math.ceil(2.4 * SHADOW_BLUR * side) + 1
    cover = cv2.stackBlur((frame.crop(box)[..., 3] * SHADOW_ALPHA).astype(np.uint8), (kernel, kernel))
    return Frame.placed(frame.size, box.moved(0, round(SHADOW_DROP * side))[:2], tinted(np.asarray(cover), BLACK))
