"""One smooth field that bends a whole picture. Cutting it into parts would make letters collide."""

from collections.abc import Callable, Collection

import cv2
import numpy as np
from numpy.typing import NDArray

from iorender.core.clock import eased
from iorender.core.frame import Floats, Frame, Pixels, as_uint32, box_of, solid_of
from iorender.core.geometry import NOWHERE, Box, Size
from iorender.core.labels import components
from iorender.core.palette import Indices
from iorender.core.resizing import enlarge, resize_linear

SPRINGS = 6
ANGLES = np.radians(-150 + 60 * np.arange(SPRINGS))
# Only this much of a ring's mean displacement is kept, as all of it would look like a zoom.
MEAN_KEPT = 0.35
# A part's pull fades outside its box with this Gaussian, in radii, and is cut at three of them.
FALLOFF = 0.5
# The limit on the sum of all parts' pulls at one point.
MOST_PULLS = 2.6
# Integrating the field in 2⁴ small steps is what keeps it from folding.
SQUARINGS = 4
# The longest side of a canvas whose picture is doubled. On a larger one lines are thicker, and it would cost more.
LARGEST_DOUBLED = 640

# A ring's six displacements as a mean, a shift, a stretch and three lobes.
_HARMONICS = np.array(
    [
        np.full(SPRINGS, MEAN_KEPT / 6),
        np.cos(ANGLES) / 3,
        np.sin(ANGLES) / 3,
        np.cos(2 * ANGLES) / 3,
        np.sin(2 * ANGLES) / 3,
        np.sin(3 * ANGLES) / 6,
    ]
)

PullWeights = Callable[[int, Indices], Floats]
"""For a part and some of a field's points, from 0 to 1, how much of that part's pull each point feels."""


def half_sizes(parts: Floats) -> Floats:
    """Return half of each part's width and height. A thin stem is widened, to give it a rounder ring."""
    half = (parts[:, 2:] - parts[:, :2]) / 2
    return np.asarray(np.maximum(half, np.maximum(0.5 * half.max(axis=1, keepdims=True), 1e-3)))


def radii(parts: Floats) -> Floats:
    return np.asarray(np.sqrt(half_sizes(parts).prod(axis=1)))


class Field:
    """How a set of points moves with the springs. It is linear in them, so each point's shares are found once."""

    def __init__(self, parts: Floats, points: Floats, weights: PullWeights | None = None, headroom: float = 0) -> None:
        """A part pulls in full for `headroom` above and below its box, so that it can jump without being squashed."""
        self.count = len(points)
        across = np.argsort(points[:, 0], kind="stable")
        xs = points[across, 0]
        counts, reached, shares = [], [], []
        for part, (box, half, radius) in enumerate(zip(parts, half_sizes(parts), radii(parts), strict=True)):
            middle, reach = (box[:2] + box[2:]) / 2, half + 3 * FALLOFF * radius + (0, headroom)
            near = across[slice(*np.searchsorted(xs, [middle[0] - reach[0], middle[0] + reach[0]]))]
            near = near[np.abs(points[near, 1] - middle[1]) < reach[1]]
            counts.append(len(near))
            reached.append(near)
            offsets = points[near] - middle
            offsets[:, 1] -= (offsets[:, 1] - offsets[:, 1].clip(-half[1], half[1])).clip(-headroom, headroom)
            shares.append(_shares(offsets, half, radius) * (weights(part, near) if weights else 1))
        self._counts, self._reached = np.array(counts), np.concatenate(reached)
        self._shares = np.concatenate(shares, axis=2).astype(np.float32)
        # Where many thin parts overlap, their pulls would add up to a swing that no canvas has room for.
        pulls = np.bincount(self._reached, np.sqrt(np.abs(self._shares[0, 1] * self._shares[1, 2])), self.count)
        # In a jump they would throw narrow letters higher than wide ones.
        most = np.interp(headroom, [0, 2 * radii(parts).mean()], [MOST_PULLS, 1])
        self._shares /= np.maximum(1, pulls / most)[self._reached].astype(np.float32)

    def at(self, displacements: Floats) -> Floats:
        """Return each point's movement, for a row of six spring displacements to each part."""
        harmonics = (_HARMONICS[:, None] * displacements).sum(axis=2).astype(np.float32)
        moves = (self._shares * harmonics.repeat(self._counts, axis=1)).sum(axis=1)
        return np.stack([np.bincount(self._reached, axis, self.count) for axis in moves], axis=1)


def _shares(offsets: Floats, half: Floats, radius: float) -> Floats:
    """Return how each harmonic moves each point, as an array of axis × harmonic × point."""
    beyond = np.hypot(*np.maximum(np.abs(offsets) - half, 0).T) / (FALLOFF * radius)
    fade = np.maximum(np.exp(-beyond * beyond / 2) - np.exp(-4.5), 0)
    x, y = (offsets / half).T
    one, none = np.ones_like(x), np.zeros_like(x)
    # The lobes fade to nothing at the centre, where they have no direction.
    lobe = np.sin(3 * np.arctan2(y, x)) * np.hypot(x, y) / (0.5 + (x * x + y * y) / 2)
    shares = np.array([[x, one, none, x, y, lobe * x], [y, none, one, -y, x, lobe * y]])
    return np.asarray(shares * fade * (half / radius)[:, None, None])


class Warp:
    """A picture, held at `zoom` times the output's resolution over `box`, and the field on a grid over it."""

    def __init__(
        self,
        pixels: Pixels,
        zoom: int,
        box: Box,
        step: int,
        parts: Floats,
        size: Size,
        only: Collection[int] | None,
        headroom: float,
    ) -> None:
        """`box` is a whole number of grid steps each way, and `parts` are in the output's pixels.

        With `only`, those parts alone move, and ink that is not joined to them stays still.
        """
        if max(size) <= LARGEST_DOUBLED:
            # Sampled at every other pixel, thin lines look like ropes. This spreads every sample alike.
            pixels, zoom = enlarge(pixels, 2), 2 * zoom
        self.pixels, self.zoom, self.box, self.step, self.size = pixels, zoom, box, step, size
        self._ink = box_of(as_uint32(pixels) != 0)
        grid = np.meshgrid(np.arange(box.width // step), np.arange(box.height // step))
        self.nodes = np.stack(grid, axis=2).astype(np.float32)
        weights = None if only is None else self._sparing_neighbours(parts, only)
        self.field = Field(parts, ((self.nodes + 0.5) * step + box[:2]).reshape(-1, 2), weights, headroom)

    def frame(self, displacements: Floats) -> Frame:
        """Return the picture, bent by spring displacements in pixels."""
        flow = self._flow(displacements, -1)
        # OpenCV counts from pixel centres.
        sources = (self.nodes + flow + 0.5) * (self.step * self.zoom) - 0.5
        inked = self._reaching_ink(sources)
        if inked.empty:
            return Frame.blank(self.size)
        box = Box(*(edge * self.step for edge in inked)).moved(*self.box[:2])
        fine = resize_linear(sources[inked.within(NOWHERE)], box.size)
        patch = cv2.remap(self.pixels, fine, None, cv2.INTER_LINEAR)
        return Frame.placed(self.size, box[:2], np.asarray(patch, np.uint8))

    def motion(self, displacements: Floats) -> Callable[[Floats], Floats]:
        """Return a function that moves rows of points as `frame` bends the picture."""
        flow = self._flow(displacements, 1).view(np.complex64)[..., 0] * self.step
        last = np.array(flow.shape[::-1]) - 1

        def moved(points: Floats) -> Floats:
            cells = ((points - self.box[:2]) / self.step - 0.5).clip(0, last)
            before = cells.astype(np.intp)
            (left, top), (right, bottom), (across, down) = before.T, np.minimum(before + 1, last).T, (cells - before).T
            upper, lower = (flow[row, left] * (1 - across) + flow[row, right] * across for row in (top, bottom))
            return np.asarray(points + (upper * (1 - down) + lower * down).view(np.float64).reshape(-1, 2))

        return moved

    def _reaching_ink(self, sources: NDArray[np.float32]) -> Box:
        """Return the box of nodes in which all the ink lands. The rest of the grid is room for other frames."""
        x, y = sources[..., 0].copy(), sources[..., 1].copy()
        left, top, right, bottom = self._ink
        rows, columns = x.shape
        near = Box(
            int(np.argmax(x.max(axis=0) > left - 1)),
            int(np.argmax(y.max(axis=1) > top - 1)),
            columns - int(np.argmax(x.min(axis=0)[::-1] < right)),
            rows - int(np.argmax(y.min(axis=1)[::-1] < bottom)),
        )
        return near.grown(1).intersection(Box(0, 0, columns, rows))

    def _flow(self, displacements: Floats, way: int) -> NDArray[np.float32]:
        """Return, in grid steps, where each node goes; or with a `way` of -1, where it came from."""
        small = self.field.at(displacements).reshape(self.nodes.shape) / (way * self.step * 2**SQUARINGS)
        flow: NDArray[np.float32] = small.astype(np.float32)
        for _ in range(SQUARINGS):
            flow += cv2.remap(flow, self.nodes + flow, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return flow

    def _sparing_neighbours(self, parts: Floats, moving: Collection[int]) -> PullWeights:
        """Return weights by which only the `moving` parts pull, each less so near shapes that are not its own."""
        shapes = components(solid_of(self.pixels[..., 3]))[1]
        areas, cell = np.bincount(shapes.ravel()), self.step * self.zoom
        boxes = np.rint((parts - np.tile(self.box[:2], 2)) * self.zoom).astype(int).clip(0).tolist()

        def weights(part: int, points: Indices) -> Floats:
            if part not in moving or not len(points):
                return np.zeros(len(points))
            left, top, right, bottom = boxes[part]
            inside = np.bincount(shapes[top:bottom, left:right].ravel(), minlength=len(areas))
            # A shape is the part's own if it lies mostly in the part's box, or is most of what does.
            foreign = (inside <= areas / 2) & (inside <= inside[1:].sum() / 3)
            foreign[0] = False
            rows, columns = np.divmod(points, self.nodes.shape[1])
            window = shapes[
                rows.min() * cell : (rows.max() + 1) * cell, columns.min() * cell : (columns.max() + 1) * cell
            ]
            taken = foreign[window].reshape(-1, cell, window.shape[1] // cell, cell).any(axis=(1, 3))
            distances = cv2.distanceTransform(np.asarray(~taken, np.uint8), cv2.DIST_L2, 3)
            away = distances[rows - rows.min(), columns - columns.min()]
            return eased((away - 1.5) * self.step / (0.3 * radii(parts[part : part + 1])[0]))

        return weights
