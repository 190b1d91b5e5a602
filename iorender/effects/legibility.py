"""Choosing blocks that keep the artwork's shapes: each stroke whole, each gap and counter open."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from iorender.core.frame import Frame, Mask, Pixels, channels
from iorender.core.geometry import Box
from iorender.core.palette import Indices
from iorender.effects.analysis import Analysis
from iorender.effects.fitting import SINGLE_PIXELS, Fit, Grain, fit_grid, smallest_block
from iorender.effects.hinting import Lines
from iorender.effects.mosaic import Mosaic
from iorender.effects.recolouring import straightened

# Inner detail is found by cutting the ink into light and dark, at up to this many levels.
MOST_CUTS = 3
# A cut must be this many levels from the colours on both sides of an edge.
CLEARANCE = 24
# A shape is a speck if it is smaller than a square of this share of the artwork's side.
SPECK = 1 / 70
MOST_PIXELS = 250_000
# To keep shapes apart, blocks shrink by these steps, but no further than still looks like blocks on the canvas.
STEPS_DOWN = (0.85, 0.72, 0.6, 0.5, 0.42, 0.35, 0.27, 0.2)
# Halving the block is worth it if that mends this share of the artwork's shapes.
WORTH_HALVING = 0.16
# Blocks of two pixels give way to single ones if they spoil this share of the shapes.
GARBLED = 0.2
# A counter that closes or a dot that vanishes counts as this many faults.
LOST = 3


def legible(mosaic: Mosaic, analysis: Analysis, grain: Grain) -> Mosaic:
    """Return the mosaic, with smaller blocks where that keeps strokes whole and counters open."""
    artwork, largest = analysis.subject, mosaic.fit.block
    if largest == 1:
        return mosaic.refitted(SINGLE_PIXELS)
    shapes = Shapes(artwork)

    def spoiled(fit: Fit) -> float:
        faults = 0
        # Artwork moves, so it is also tried half a block off its place.
        for offset in (0, fit.block // 2):
            moved = Frame.placed(artwork.size, artwork.box.moved(offset, offset)[:2], artwork.patch)
            box, blocks, _ = mosaic.refitted(fit).blocks(moved)
            faults += shapes.faults(channels(blocks), *(lines - offset for lines in _lines(fit, box)))
        return faults / 2 / max(1, shapes.count)

    smallest = min(largest, smallest_block(artwork.size))
    best, least = mosaic.fit, spoiled(mosaic.fit)
    score = least
    for side in sorted({max(smallest, round(largest * step)) for step in STEPS_DOWN} - {largest}, reverse=True):
        price = WORTH_HALVING * (largest / side - 1)
        if price >= score:
            break
        fit = fit_grid(analysis, grain, side)
        if (share := spoiled(fit)) + price < score:
            best, least, score = fit, share, share + price
    garbled = least > GARBLED or min(analysis.stroke, analysis.breadth) <= 1.5 * best.block
    return mosaic.refitted(SINGLE_PIXELS if best.block == 2 and garbled else best)


def _lines(fit: Fit, box: Box) -> Lines:
    """Return where in the artwork the columns and rows of the blocks in `box` start, and the last ones end."""
    across, down = (np.arange(box[axis], box[axis + 2] + 1, fit.block) for axis in (0, 1))
    if fit.lines is None:
        return across - fit.nudge[0], down - fit.nudge[1]
    return fit.lines[0].take(across // fit.block, mode="clip"), fit.lines[1].take(down // fit.block, mode="clip")


class Shapes:
    """The connected areas of a picture: of its ink, of the page, and of the light and dark within the ink."""

    def __init__(self, artwork: Frame) -> None:
        self._box = box = artwork.box.grown(max(4, artwork.box.height // 8)).intersection(artwork.size.box)
        self._skip = skip = max(1, round((box.width * box.height / MOST_PIXELS) ** 0.5))
        pixels = np.ascontiguousarray(artwork.crop(box)[::skip, ::skip])
        self._cuts = _cuts(pixels)
        smallest = max(3, artwork.box.width * artwork.box.height * (SPECK / skip) ** 2)
        self._areas = []
        self.count = 0
        for mask in self._masks(pixels):
            _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=4)
            large = stats[:, cv2.CC_STAT_AREA] >= smallest
            large[0] = False
            # Every pixel of a small picture counts, and a sample of a large one is enough.
            place = np.flatnonzero(large.take(np.asarray(labels, np.intp)))[:: 1 + labels.size // 40_000]
            self._areas.append((labels.take(place).astype(np.intp), *np.divmod(place, labels.shape[1])))
            self.count += int(large.sum())

    def faults(self, blocks: Pixels, columns: Indices, rows: Indices) -> int:
        """Count the shapes that are lost, broken or run together in `blocks`, which start at these columns and rows."""
        box, faults = self._box, 0
        across = np.searchsorted(columns, np.arange(box.left, box.right, self._skip), "right")
        down = np.searchsorted(rows, np.arange(box.top, box.bottom, self._skip), "right")
        padded = np.pad(blocks, ((1, 1), (1, 1), (0, 0)))
        for mask, (shape, y, x) in zip(self._masks(padded), self._areas, strict=True):
            count, labels = cv2.connectedComponents(mask.view(np.uint8), connectivity=4)
            met = np.unique(shape * count + labels[down[y], across[x]])
            kept, pieces = np.divmod(met[met % count > 0], count)
            lost = len(np.unique(met // count)) - len(np.unique(kept))
            broken = int((np.bincount(kept) - 1).clip(0, 3).sum())
            faults += LOST * lost + broken + len(pieces) - len(np.unique(pieces))
        return faults

    def _masks(self, pixels: Pixels) -> Iterator[Mask]:
        inked, lightness = pixels[..., 3] >= 128, _lightness(pixels)
        yield inked
        yield ~inked
        for cut in self._cuts:
            yield inked & (lightness > cut)
            yield inked & (lightness <= cut)


def _lightness(pixels: Pixels) -> NDArray[np.uint8]:
    return np.asarray(cv2.cvtColor(straightened(pixels), cv2.COLOR_RGBA2GRAY), np.uint8)


def _cuts(pixels: Pixels) -> list[int]:
    """Return the levels of lightness that most edges within the ink cross, and that no large area lies near."""
    lightness, solid = _lightness(pixels).astype(np.int16), pixels[..., 3] == 255
    first, second = lightness[:, 2:], lightness[:, :-2]
    edge = solid[:, 2:] & solid[:, :-2] & (np.abs(first - second) > 2 * CLEARANCE)
    levels = np.arange(CLEARANCE, 256 - CLEARANCE, 8)
    darker, lighter = np.minimum(first, second)[edge, None], np.maximum(first, second)[edge, None]
    crossed = (darker + CLEARANCE <= levels) & (levels <= lighter - CLEARANCE)
    near = np.convolve(np.bincount(lightness[solid], minlength=256), np.ones(CLEARANCE, np.intp), "same")[levels]
    cuts = []
    for _ in range(MOST_CUTS):
        scores = crossed.sum(axis=0) - near / 4
        best = int(scores.argmax())
        if scores[best] < len(pixels) / 4:
            break
        cuts.append(int(levels[best]))
        crossed = crossed[~crossed[:, best]]
    return cuts
