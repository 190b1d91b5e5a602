"""A line drawing of a picture: a line along each edge that shows, and none for shading."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from iorender.artwork.regions import Labels, Regions
from iorender.core.colour import Colour
from iorender.core.colour_arrays import typical_colour
from iorender.core.frame import Floats, Mask
from iorender.core.labels import components
from iorender.core.nodes import Gradient

MOST_OUTLINES = 160
SMOOTHING = 5
# In RGB distance, the least step across an edge that earns a line: between flat colours, and among gradients.
FLAT_STEP, SHADED_STEP = 40, 85
# A part is a line already if its strokes are at most this many pens wide.
LINE_WORK = 1.9
# Beside strokes narrower than ROOMY pens, the pen's width is multiplied by FINE.
ROOMY, FINE = 4, 0.45
# As shares of the artwork's size: the shortest ring, and the shortest stretch of one, that is drawn.
SHORTEST_RING, SHORTEST_ARC = 0.03, 0.09
GRADIENT_STOPS = 5
Ring = NDArray[np.int32]
"""The columns and rows of a part's edge pixels, with the part on the right."""


@dataclass(frozen=True)
class Outline:
    corners: Floats
    """A polyline in the output's pixels. A closed one starts at its top left."""
    paint: Colour | Gradient
    width: float
    inner: bool
    """Whether it is a hole, or lies within another shape."""


class _Parts:
    """The connected areas of each colour, numbered from 1."""

    def __init__(self, regions: Regions, pen: float) -> None:
        self.pen = pen
        self.numbers = np.zeros(regions.labels.shape, np.intp)
        self.rings: list[tuple[int, Ring, bool]] = []
        """Each with its part's number, and whether it is a hole."""
        labels, colouring = [0], _with_hairlines(regions)
        for label in range(1, regions.count + 1):
            own = colouring == label
            count, numbers = components(own)
            self.numbers += (numbers + len(labels) - 1) * own
            labels += [label] * count
            contours, family = cv2.findContours(own.view(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
            for contour, (*_, parent) in zip(contours, family[0] if contours else (), strict=True):
                ring = np.ascontiguousarray(contour[::-1, 0], np.int32)
                self.rings.append((int(self.numbers[ring[0, 1], ring[0, 0]]), ring, parent >= 0))
        self.labels = np.array(labels)
        rims = np.bincount([part for part, *_ in self.rings], [len(ring) for _, ring, _ in self.rings], len(labels))
        self.strokes = 2 * np.bincount(self.numbers.ravel()) / rims.clip(1) * regions.pitch.mean()
        """The mean width of each, in the output's pixels."""
        self.shows = regions.shows[labels] if regions.shows[labels].any() else self.labels > 0
        self.flat = np.array([True, *map(regions.flat, range(1, regions.count + 1))])[labels]
        self.is_line = self.shows & self.flat & self._finer_than(LINE_WORK * pen)
        self.boldness = np.array([math.dist(colour[:3], regions.colours[0][:3]) for colour in regions.colours])[labels]

    def defers(self, part: int, beyond: NDArray[np.integer], hole: bool) -> Mask:
        """Return where the part beyond an edge draws it instead: a line, the bolder of two, or a hole's filling."""
        between_equals = self.boldness[beyond] > self.boldness[part] if self.is_line[part] else hole
        alike = self.is_line[beyond] == self.is_line[part]
        return np.asarray(self.shows[beyond] & np.where(alike, between_equals, self.is_line[beyond]))

    def inner_pen(self, part: int, neighbour: int) -> float:
        """Return the pen's width between two colours: enough to fill line work from both sides, and fine on letters."""
        own, other = self.strokes[[part, neighbour]].tolist()
        # The middle of an "o" that is knocked out of the main colour.
        is_counter = self.labels[part] == 1 and not self.shows[neighbour] and other < ROOMY * self.pen
        if self.is_line[part] and not is_counter:
            return float(max(0.25 * self.pen, 0.62 * own))
        return FINE * self.pen if min(own, other) < ROOMY * self.pen else self.pen

    def _finer_than(self, stroke: float) -> Mask:
        """Return which parts are finer than `stroke`. Borderline ones go one way, or a word would be half hollow."""
        near = (self.strokes > 0.7 * stroke) & (self.strokes < 1.3 * stroke)
        return np.where(near, np.median(self.strokes[near]) < stroke if near.any() else False, self.strokes < stroke)


def outlines_of(regions: Regions, width: float) -> list[Outline]:
    """Return the outlines, longest first. Along the edge of the ink, a line of `width` lies just inside."""
    parts, size, pitch = _Parts(regions, width), math.sqrt(regions.ink.size), regions.pitch.mean()
    paints = {label: _paint(regions, label) for label in set(parts.labels[parts.shows].tolist())}
    rings = sorted((entry for entry in parts.rings if parts.shows[entry[0]]), key=lambda entry: -len(entry[1]))
    outlines: list[Outline] = []
    for part, ring, hole in rings[: 4 * MOST_OUTLINES]:
        if outlines and len(ring) < SHORTEST_RING * size:
            break
        inwards = _inwards(ring)
        beyond = _beside(parts.numbers, ring, -2 * inwards)
        inside, outside = (_beside(regions.pixels, ring, way * inwards)[:, :3].astype(int) for way in (1.5, -2.5))
        least_step = np.where(parts.flat[part] & parts.flat[beyond], FLAT_STEP, SHADED_STEP)
        meets_page, sharp = beyond == 0, np.linalg.norm(inside - outside, axis=1) > least_step
        pen = width if meets_page.mean() >= 0.3 else parts.inner_pen(part, int(np.bincount(beyond).argmax()))
        # Where the next colour draws the same edge, the two lines lie on each other.
        within = ~parts.shows[beyond] | parts.is_line[part]
        inset = _smoothed(_smoothed(within * (pen - pitch * (1 + meets_page)) / 2))
        points = _smoothed(regions.placed(ring)) + inwards * inset[:, None]
        outlines += [
            Outline(_simplified(arc), paints[parts.labels[part]], pen, hole or not meets_page.any())
            for arc in _arcs(points, meets_page | (sharp & ~parts.defers(part, beyond, hole)), SHORTEST_ARC * size)
        ]
    # A speck has no edge to follow.
    speck = Outline(regions.placed(rings[0][1][[0, -1]]), paints[parts.labels[rings[0][0]]], width, False)
    return outlines[:MOST_OUTLINES] or [speck]


def _with_hairlines(regions: Regions) -> Labels:
    """Return the labels, adding lines of the darkest and lightest colours that were too fine to get their own."""
    labels, colours = regions.labels.copy(), np.array(regions.colours)[:, :3]
    edges = regions.ink & ~regions.steady
    pixels, own = regions.pixels[edges][:, :3], labels[edges]
    lightness = colours[1:].sum(axis=1)
    for label in (lightness.argmin() + 1, lightness.argmax() + 1):
        gap, own_gap = (np.linalg.norm(pixels - colour, axis=1) for colour in (colours[label], colours[own]))
        own[(gap < 0.8 * own_gap) & (own_gap > FLAT_STEP)] = label
    labels[edges] = own
    return labels


def _inwards(ring: Ring) -> Floats:
    """Return unit vectors across the ring, into its part."""
    points = _smoothed(ring.astype(np.float64))
    along = np.roll(points, -2, axis=0) - np.roll(points, 2, axis=0)
    return np.asarray(along[:, ::-1] * (-1, 1) / np.hypot(*along.T).clip(1e-6)[:, None])


def _beside(picture: NDArray[np.integer], ring: Ring, offsets: Floats) -> NDArray[np.integer]:
    """Return what a picture holds at an offset from each pixel of a ring, and 0 past its edge."""
    places = np.rint(ring + offsets).astype(np.intp)
    held = places.clip(0, np.array(picture.shape[1::-1]) - 1)
    values = picture[held[:, 1], held[:, 0]]
    values[(held != places).any(axis=1)] = 0
    return np.asarray(values)


def _arcs(ring: Floats, wanted: Mask, shortest: float) -> Iterator[Floats]:
    """Yield the whole ring, closed, if most of it is wanted, or else each wanted stretch that is long enough."""
    if wanted.mean() > 0.7:
        ring = np.roll(ring, -ring.sum(axis=1).argmin(), axis=0)
        yield np.concatenate([ring, ring[:1]])
        return
    wanted = _smoothed(_smoothed(_smoothed(wanted.astype(np.float64)))) > 0.35
    gap = wanted.argmin()
    ring, wanted = np.roll(ring, -gap, axis=0), np.roll(wanted, -gap)
    ends = np.flatnonzero(np.diff(wanted, prepend=False, append=False)).reshape(-1, 2)
    yield from (ring[start:end] for start, end in ends if end - start >= max(shortest, 2))


def _paint(regions: Regions, label: int) -> Colour | Gradient:
    """Return a region's flat colour, or the linear gradient that is most like it."""
    own = (regions.labels == label) & regions.steady
    step = max(1, int(own.sum()) // 2000)
    pixels, places = regions.pixels[own][::step], regions.placed(np.argwhere(own)[::step, ::-1])
    usual = regions.colours[label]
    if len(pixels) < 10 * GRADIENT_STOPS or regions.flat(label):
        return usual
    middle, levels = places.mean(axis=0), pixels[:, :3] - pixels[:, :3].mean(axis=0)
    slopes = np.linalg.lstsq(places - middle, levels)[0].round(6)
    heading = slopes[:, np.hypot(*slopes).argmax()]
    heading = heading / max(float(np.hypot(*heading)), 1e-9)
    along = ((places - middle) * heading).sum(axis=1)
    stops = np.linspace(along.min(), along.max(), GRADIENT_STOPS)
    colours = [
        typical_colour(pixels[np.argsort(np.abs(along - stop), kind="stable")[: len(along) // 10]]) for stop in stops
    ]
    return Gradient(middle + heading * stops[0], middle + heading * stops[-1], colours) if heading.any() else usual


def _smoothed(ring: Floats) -> Floats:
    """Return the moving average round a ring, which takes out the pixels' steps."""
    shifts = range(-(SMOOTHING // 2), SMOOTHING // 2 + 1)
    return np.asarray(np.mean([np.roll(ring, shift, axis=0) for shift in shifts], axis=0))


def _simplified(line: Floats) -> Floats:
    """Return the polyline with no more corners than its shape needs."""
    corners = cv2.approxPolyDP(line[:-1].astype(np.float32), 0.25, closed=False)[:, 0]
    return np.concatenate([corners, line[-1:]])
