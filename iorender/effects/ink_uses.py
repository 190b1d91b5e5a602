"""Telling apart two uses of one ink: lettering that stands on the page, and an outline, badge or knockout."""

import math
from collections.abc import Callable

import cv2
import numpy as np

from iorender.core.frame import Frame, Pixels, Plane
from iorender.core.labels import rim_shares
from iorender.core.masks import grown, square
from iorender.effects.recolouring import straightened

# Artwork with less than this share of the ink in one use has only the other.
NEGLIGIBLE = 0.015
# Levels by which free ink may differ from what it was at rest.
SLACK = 28


class InkUses:
    """Sorts the areas of one ink: bound, if over `share` of the rim meets other ink, and otherwise free."""

    def __init__(self, artwork: Frame, choose: Callable[[Pixels], Plane], share: float, spot: int = 1) -> None:
        """`choose` takes straight RGBA, and gives 255 where it has the ink and 0 elsewhere.

        Frames will be `spot` times smaller than the artwork.
        """
        self._choose, self._share = choose, share
        straight = straightened(artwork.crop(artwork.box.grown(1)))
        chosen, other = self._split(straight)
        bound = self._bound(chosen, other) > 0
        bound_share = bound.sum() / max(1, np.count_nonzero(chosen))
        self.any_bound, self.any_free = bool(bound_share > NEGLIGIBLE), bool(bound_share < 1 - NEGLIGIBLE)
        free = straight[(chosen > 0) & ~bound & (straight[..., 3] >= 128), :3]
        if self.any_bound and self.any_free and len(free):
            # From here on only the free ink's own colours are in question, and similar fills count as other ink.
            low, high = np.sort(free, axis=0)[[len(free) // 50, -1 - len(free) // 50]].astype(int)
            limits = (*(low - SLACK).tolist(), 0), (*(high + SLACK).tolist(), 255)
            self._choose = lambda pixels: choose(pixels) & np.asarray(cv2.inRange(pixels, *limits), np.uint8)
            chosen, other = self._split(straight)
            bound = self._bound(chosen, other) > 0
        away = cv2.distanceTransform(cv2.bitwise_not(other), cv2.DIST_C, 3)[bound]
        # Ink further than this from any other is free, so a letter that bumps into an outline does not change.
        reach = math.ceil(2 * np.sort(away)[len(away) * 9 // 10] / spot) if len(away) else 0
        self._reach = square(reach)

    def free(self, straight: Pixels) -> Plane:
        """Return 255 where a frame has the ink in a free region."""
        chosen, other = self._split(straight)
        if not (self.any_bound and self.any_free):
            return chosen if self.any_free else np.zeros_like(chosen)
        near = np.asarray(cv2.dilate(other, self._reach), np.uint8)
        return chosen & ~(self._bound(chosen, other) & near)

    def _split(self, straight: Pixels) -> tuple[Plane, Plane]:
        alpha, ink = cv2.extractChannel(straight, 3), self._choose(straight)
        inked, solid = (np.asarray(cv2.inRange(alpha, (least,), (255,)), np.uint8) for least in (1, 128))
        return ink & inked, ~ink & solid

    def _bound(self, chosen: Plane, other: Plane) -> Plane:
        labels, shares = rim_shares(chosen > 0, grown(other > 0))
        return np.asarray(((shares > self._share) * np.uint8(255)).take(labels), np.uint8)
