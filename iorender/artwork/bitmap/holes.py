"""Which patches of the backdrop's colour inside a logo are paint, and which are holes."""

from collections.abc import Iterator
from itertools import combinations

import cv2
import numpy as np

from iorender.core.frame import Mask, Pixels
from iorender.core.masks import depths, interior

Contour = cv2.typing.MatLike

# Shapes are judged at about this size, where grain and compression have averaged out.
STUDY_SIDE = 160
SMALLEST_PICTURE = 32
# A word is longer than this many times its height.
LONGEST_PICTURE = 3
# The share of a shape that its holes may take: a ring or an outline has more.
MOST_HOLLOW, MOST_HOLLOW_WITH_EYES = 0.25, 0.45
# A letter's counter is wider than this share of the letter.
NARROWEST_COUNTER = 0.2
# In levels a pixel at the size of study: below the first a colour is flat, and above the second it is an edge.
GENTLEST_SHADING, STEEPEST_SHADING = 0.25, 5.0
# Compression moves a flat colour by fewer levels than this.
LEAST_SHADING = 16
LIGHTEST_PUPIL = 110
# A hole that fills this share of its convex hull is a counter, as in O, rather than a mark.
PLAIN_HOLE = 0.75


def filled_badges(ink: Mask) -> Mask:
    """Return the badges with their holes filled in: letters and marks cut from a badge are paint."""
    badges = np.zeros(ink.shape, np.uint8)
    for outline, holes in _shapes(ink):
        area = cv2.contourArea(outline)
        marks = (hole for hole in holes if cv2.contourArea(hole) >= 0.01 * area)
        if area > 0.92 * _hull_area(outline) and any(
            _open_area(hole, ink) < PLAIN_HOLE * _hull_area(hole) for hole in marks
        ):
            cv2.drawContours(badges, [outline], 0, (1,), cv2.FILLED)
    return badges.view(np.bool_)


def filled_pictures(ink: Mask, pixels: Pixels) -> Mask:
    """Return the portraits and mascots with their holes filled in: eyes, teeth and highlights are paint."""
    whole = np.zeros(ink.shape, np.uint8)
    for outline, holes in _shapes(ink):
        left, top, width, height = cv2.boundingRect(outline)
        if min(width, height) < max(SMALLEST_PICTURE, max(width, height) / LONGEST_PICTURE):
            continue
        area, box = cv2.contourArea(outline), np.s_[top : top + height, left : left + width]
        inside = _filled(outline)
        bare = inside & ~ink[box]
        largest = sorted(holes, key=cv2.contourArea)[-20:]
        hulls = [hull for hull in map(cv2.convexHull, largest) if cv2.contourArea(hull) > 0.001 * area]
        eyes = [hull for hull in hulls if cv2.contourArea(hull) < 0.15 * area and _has_pupil(hull, ink, pixels)]
        if _has_pair(eyes):
            is_picture = bare.sum() < MOST_HOLLOW_WITH_EYES * area
        else:
            # A shaded letter or ribbon has a wide counter, or one above another.
            is_letter = (
                len(hulls) < 3
                and not _has_pair(hulls)
                and depths(bare).max() > NARROWEST_COUNTER * depths(inside).max()
            )
            is_picture = bare.sum() < MOST_HOLLOW * area and not is_letter and _is_shaded(pixels[box], inside & ~bare)
        if is_picture:
            cv2.drawContours(whole, [outline], 0, (1,), cv2.FILLED)
    return whole.view(np.bool_)


def _is_shaded(pixels: Pixels, ink: Mask) -> bool:
    """Whether tone drifts over much of the ink, and not merely as one straight gradient, which lettering may have."""
    scale = min(1, STUDY_SIDE / max(ink.shape))
    size = [max(1, round(side * scale)) for side in ink.shape[::-1]]
    small = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)[..., :3]
    colours = cv2.GaussianBlur(small.astype(np.float32), (5, 5), 0)
    solid = cv2.resize(ink * np.uint8(255), size, interpolation=cv2.INTER_AREA) == 255
    slopes = np.stack([cv2.Sobel(colours, cv2.CV_32F, *axis, scale=1 / 8) for axis in ((1, 0), (0, 1))], axis=-1)
    steepness = np.linalg.norm(slopes, axis=-1).max(axis=-1)
    smooth = interior(solid & (steepness < STEEPEST_SHADING), 2)
    count, regions = cv2.connectedComponents(smooth.view(np.uint8))
    drifting = [
        region
        for region in range(1, count)
        if np.ptp(np.percentile(colours[regions == region], [5, 95], axis=0), axis=0).max() > LEAST_SHADING
    ]
    shading = np.isin(regions, drifting) & (steepness > GENTLEST_SHADING)
    if shading.sum() < max(0.25 * smooth.sum(), 0.06 * solid.size):
        return False
    directions = (slopes[shading] / steepness[shading][:, None, None]).reshape(-1, 2)
    across, along = np.linalg.eigvalsh(directions.T @ directions)
    inner_edges = interior(solid, 4) & (steepness > 2 * STEEPEST_SHADING)
    return bool(across > 0.2 * along or inner_edges.sum() > 0.01 * solid.sum())


def _has_pupil(hull: Contour, ink: Mask, pixels: Pixels) -> bool:
    left, top, width, height = cv2.boundingRect(hull)
    box, inside = np.s_[top : top + height, left : left + width], interior(_filled(hull), 2)
    pupil = inside & ink[box] & (pixels[box][..., :3].mean(axis=2) < LIGHTEST_PUPIL)
    return bool(pupil.sum() > max(4, 0.04 * inside.sum()))


def _has_pair(holes: list[Contour]) -> bool:
    """Whether two are roundish, of a size and side by side, as eyes are."""
    places = [
        (complex(left + width / 2, top + height / 2), max(width, height))
        for left, top, width, height in map(cv2.boundingRect, holes)
        if max(width, height) < 3 * min(width, height)
    ]
    return any(
        max(first, second) < 1.6 * min(first, second)
        and abs((here - there).imag) < abs((here - there).real) < 5 * max(first, second)
        for (here, first), (there, second) in combinations(places, 2)
    )


def _shapes(ink: Mask) -> Iterator[tuple[Contour, list[Contour]]]:
    """Yield the outline of each connected piece of ink that has holes, and those of its holes."""
    contours, family = cv2.findContours(ink.view(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    holes: dict[int, list[Contour]] = {}
    for index, contour in enumerate(contours):
        if (parent := int(family[0, index, 3])) >= 0:
            holes.setdefault(parent, []).append(contour)
    return ((contours[parent], its_holes) for parent, its_holes in holes.items())


def _filled(contour: Contour) -> Mask:
    """Return the inside of a contour, as a mask of its bounding box."""
    left, top, width, height = cv2.boundingRect(contour)
    inside = np.zeros((height, width), np.uint8)
    cv2.drawContours(inside, [contour], 0, (1,), cv2.FILLED, offset=(-left, -top))
    return inside.view(np.bool_)


def _open_area(hole: Contour, ink: Mask) -> float:
    """Return a hole's area, less any ink inside it."""
    left, top, width, height = cv2.boundingRect(hole)
    return float((_filled(hole) & ~ink[top : top + height, left : left + width]).sum() + cv2.arcLength(hole, True))


def _hull_area(contour: Contour) -> float:
    return cv2.contourArea(cv2.convexHull(contour))
