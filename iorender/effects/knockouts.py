"""White that is cut out of a badge, in artwork that also has white as an ink of its own."""

from dataclasses import replace

import cv2
import numpy as np

from iorender.core.frame import Frame, Mask, as_uint32, channels
from iorender.core.labels import rim_shares
from iorender.core.masks import interior
from iorender.effects.roles import artwork_in, prop_in, with_roles

# Every channel of white is at least this.
WHITE_LEVEL = 215
# The least shares of the white that must be enclosed, and that must not, for it to count as two things.
LEAST_ENCLOSED, LEAST_EXPOSED = 0.005, 0.1


def has_two_whites(artwork: Frame) -> bool:
    """Whether some white is enclosed by another ink, while some stands on the page."""
    white = int(np.count_nonzero(_white(artwork))) if not artwork.box.empty else 0
    return white > 0 and LEAST_ENCLOSED < int(_enclosed(artwork).sum()) / white < 1 - LEAST_EXPOSED


def knocked_out(frame: Frame) -> Frame:
    """Return the frame, cleared where its artwork has white enclosed by another ink."""
    artwork = artwork_in(frame) or frame
    if artwork.box.empty:
        return frame
    holes = _enclosed(artwork)
    patch = frame.patch.copy()
    as_uint32(patch)[artwork.box.within(frame.box)][holes] = 0
    alone = artwork_in(frame) and replace(artwork, patch=channels(as_uint32(artwork.patch) * ~holes))
    return with_roles(Frame(frame.size, frame.origin, patch), alone, prop_in(frame))


def _white(artwork: Frame) -> Mask:
    return np.asarray(cv2.inRange(artwork.patch, np.full(4, WHITE_LEVEL), np.full(4, 255))) > 0


def _enclosed(artwork: Frame) -> Mask:
    """Return the areas of white that have less than a third of their outline on the page."""
    white = _white(artwork)
    labels, exposure = rim_shares(white, ~interior(artwork.patch[..., 3] >= 128, 2))
    return white & (exposure < 1 / 3).take(labels)
