"""The part of a vector page that a drawing shows. A view is a left, top, width and height in the page's units."""

from collections.abc import Callable

import numpy as np

from iorender.core.errors import InputError
from iorender.core.frame import Floats, Pixels, box_of
from iorender.core.geometry import Size

PROBE_SIDE = 512
PROBE = Size(PROBE_SIDE, PROBE_SIDE)


def ink_view(draw: Callable[[Floats, Size], Pixels], view: Floats, name: str) -> tuple[Floats, bool]:
    """Return the tightest view of the ink within `view`, and whether the ink leaves none of `view` bare."""
    bare = []
    for _ in range(4):
        inked = draw(view, PROBE)[..., 3] > 0
        bare.append(not inked.all())
        if (ink := box_of(inked)).empty:
            raise InputError(f"{name} draws nothing on its page; check that its layers are visible")
        pixel = view[2:] / PROBE_SIDE
        view = np.array([*(view[:2] + pixel * ink[:2]), *(pixel * (ink.width, ink.height))])
        # Ink that is a small part of the view is measured again, more finely.
        if min(ink.width, ink.height) > PROBE_SIDE / 2:
            break
    return view, not bare[0]


def view_within(view: Floats, corners: Floats) -> Floats:
    """Return the view between two corners, which are given in shares of `view` and may lie outside it."""
    corner, extent = view.reshape(2, 2)
    return np.concatenate([corner + corners[0] * extent, (corners[1] - corners[0]) * extent])


def fitted(aspect: float, long_side: int) -> Size:
    return Size(max(1, round(long_side * min(aspect, 1))), max(1, round(long_side / max(aspect, 1))))
