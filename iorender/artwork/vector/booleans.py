"""Uniting, cutting and stroking outlines. The only file that knows Skia's path operations."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import pathops

from iorender.core.colour import BLACK
from iorender.core.frame import Floats
from iorender.core.nodes import Path
from iorender.core.paths import closed

BooleanError = pathops.PathOpsError
NOTHING = Path.of([], BLACK)
CAPS = {"round": pathops.LineCap.ROUND_CAP, "square": pathops.LineCap.SQUARE_CAP}
JOINS = {"round": pathops.LineJoin.ROUND_JOIN, "bevel": pathops.LineJoin.BEVEL_JOIN}


def intersection(shape: Path, other: Path) -> Path:
    """Return what two shapes share. As with `difference` and `union`, it has the first one's paint."""
    return _combined(shape, other, pathops.PathOp.INTERSECTION)


def difference(shape: Path, other: Path) -> Path:
    return _combined(shape, other, pathops.PathOp.DIFFERENCE) if overlap(shape, other) else shape


def union(shape: Path, other: Path) -> Path:
    return _combined(shape, other, pathops.PathOp.UNION) if shape.contours else replace(other, fill=shape.fill)


def merged(shape: Path) -> Path:
    """Return the shape with touching or overlapping contours made one, and nearly touching ones wound alike."""
    return Path.of(_contours(pathops.simplify(_skia(shape))), shape.fill, even_odd=True)


def clipped(shape: Path, clip: Path) -> Path:
    """Return the intersection, or the shape itself if it lies inside, which keeps its curves as they were drawn."""
    if not overlap(shape, clip):
        return shape.with_contours([])
    outside = pathops.op(_skia(shape), _skia(clip), pathops.PathOp.DIFFERENCE)
    return shape if outside.area < 0.5 else intersection(shape, clip)


def overlap(shape: Path, other: Path) -> bool:
    """Whether their bounding boxes overlap."""
    if not (len(shape.chain) and len(other.chain)):
        return False
    (low, high), (other_low, other_high) = shape.corners, other.corners
    return bool((low < other_high).all() and (other_low < high).all())


def stroked(
    chains: Sequence[tuple[Floats, bool]],
    width: float,
    cap: str = "round",
    join: str = "round",
    miter_limit: float = 4,
    dashes: Sequence[float] = (),
    dash_offset: float = 0,
) -> list[Floats]:
    """Return the outline of a line along chains, each given with whether it is closed."""
    path = pathops.Path()
    for chain, is_closed in chains:
        _trace(path, chain, is_closed)
    style = CAPS.get(cap, pathops.LineCap.BUTT_CAP), JOINS.get(join, pathops.LineJoin.MITER_JOIN)
    path.stroke(width, *style, miter_limit, list(dashes) or None, dash_offset)
    return _contours(path)


def filled(shape: Path) -> Path:
    """Return a stroked path as the outline of its ink, and any other as it is."""
    if not shape.stroke:
        return shape
    return Path.of(stroked([(contour, False) for contour in shape.contours], shape.stroke), shape.fill)


def inset(shape: Path, by: float) -> Path:
    return difference(shape, Path.of(stroked([(contour, True) for contour in shape.contours], 2 * by), BLACK))


def islands(shape: Path) -> list[Path]:
    """Return the same ink as shapes that stand clear of each other, each with its holes."""
    contours = shape.contours
    low, high = (np.array([end(contour, axis=0) for contour in contours]) for end in (np.min, np.max))
    labels = np.arange(len(low))
    for index in range(len(low)):
        touching = ((low <= high[index]) & (high >= low[index])).all(axis=1)
        labels[np.isin(labels, labels[touching])] = labels[index]
    members = (np.flatnonzero(labels == label) for label in dict.fromkeys(labels.tolist()))
    return [shape.with_contours([contours[index] for index in own.tolist()]) for own in members]


def all_islands(shapes: Iterable[Path]) -> list[Path]:
    return [island for shape in shapes for island in islands(shape)]


def _combined(shape: Path, other: Path, operation: pathops.PathOp) -> Path:
    return Path.of(
        _contours(pathops.op(_skia(shape), _skia(other), operation, fix_winding=False)), shape.fill, even_odd=True
    )


def _skia(shape: Path) -> pathops.Path:
    path = pathops.Path(fillType=pathops.FillType.EVEN_ODD if shape.even_odd else pathops.FillType.WINDING)
    for contour in shape.contours:
        _trace(path, contour, True)
    return path


def _trace(path: pathops.Path, chain: Floats, is_closed: bool) -> None:
    step = (chain[3::3] - chain[:-1:3]) / 3
    bend = np.maximum(np.abs(chain[1::3] - chain[:-1:3] - step), np.abs(chain[3::3] - chain[2::3] - step)).max(axis=1)
    path.moveTo(*chain[0])
    for segment, straight in zip(chain[1:].reshape(-1, 6).tolist(), (bend < 1e-4).tolist(), strict=True):
        path.lineTo(*segment[4:]) if straight else path.cubicTo(*segment)
    if is_closed:
        path.close()


def _contours(path: pathops.Path) -> list[Floats]:
    path.convertConicsToQuads(0.05)
    chains: list[list[complex]] = []
    for verb, pairs in path:
        points = [complex(*pair) for pair in pairs]
        if verb == pathops.PathVerb.MOVE:
            chains.append(points)
        elif points:
            chains[-1] += as_cubic(chains[-1][-1], points)
    return [closed(chain_of(chain)) for chain in chains if len(chain) > 1]


def as_cubic(start: complex, points: Sequence[complex]) -> Sequence[complex]:
    """Return a line, a quadratic or a cubic as a cubic's two controls and end."""
    if len(points) == 1:
        return (2 * start + points[0]) / 3, (start + 2 * points[0]) / 3, points[0]
    if len(points) == 2:
        return (start + 2 * points[0]) / 3, (points[1] + 2 * points[0]) / 3, points[1]
    return points


def chain_of(points: Sequence[complex]) -> Floats:
    return np.array(points, np.complex128).view(np.float64).reshape(-1, 2)
