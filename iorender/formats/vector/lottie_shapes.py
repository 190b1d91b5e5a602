"""Lottie's properties and shapes. rlottie reads keys in order, so "ty" always comes first."""

import cmath
import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from iorender.core.frame import Floats
from iorender.core.nodes import Gradient, Transform
from iorender.formats.vector.keyframes import HANDLES, Curve
from iorender.formats.vector.precision import Precision
from iorender.formats.vector.tracks import ShapeTrack

Json = dict[str, Any]
ROUND = 2
# In levels of a channel.
BLEND_TOLERANCE = 4


def fixed(value: object) -> Json:
    return {"a": 0, "k": value}


def rounded(values: ArrayLike, digits: int) -> Any:
    """As nested lists, in which whole numbers have no decimal point."""
    numbers = np.asarray(values, np.float64).round(digits)
    return np.where(numbers % 1 == 0, numbers.astype(np.int64).astype(object), numbers.astype(object)).tolist()


def animated(curve: Curve, spell: Callable[[Floats], list[Any]]) -> Json:
    """A property, fixed if it never changes. `spell` must give a list, even for a single number or path."""
    values = [spell(key.value) for key in curve]
    if all(value == values[0] for value in values):
        return fixed(values[0] if len(values[0]) > 1 else values[0][0])
    keys: list[Json] = [
        {
            "t": key.frame,
            "s": value,
            "o": {"x": HANDLES[0], "y": key.easing[0]},
            "i": {"x": HANDLES[1], "y": key.easing[1]},
        }
        for key, value in zip(curve, values, strict=True)
    ]
    return {"a": 1, "k": [*keys[:-1], {"t": curve[-1].frame, "s": values[-1]}]}


def transform(**given: Json) -> Json:
    usual = {"a": fixed([0, 0]), "p": fixed([0, 0]), "s": fixed([100, 100]), "r": fixed(0), "o": fixed(100)}
    return usual | given


def shape_group(track: ShapeTrack, precision: Precision) -> Json:
    ramp, place, into = track.shape.fill, transform(), Transform()
    if isinstance(ramp, Gradient) and ramp.aspect != 1:
        # Lottie's gradients are round, so the shape is stretched to suit, in a group that squashes it back.
        turn = cmath.phase(ramp.axis)
        into = Transform.scale(1, 1 / ramp.aspect) @ Transform.rotate(-turn)
        place = transform(s=fixed([100, round(100 * ramp.aspect, 5)]), r=fixed(round(math.degrees(turn), 4)))
    items = _paths(track, into, precision)
    if len(track.drawn) > 1:
        end = animated(track.drawn, lambda share: rounded(100 * share, 2))
        items.append({"ty": "tm", "s": fixed(0), "e": end, "o": fixed(0), "m": 1})
    return {"ty": "gr", "it": [*items, _paint(track, into), {"ty": "tr", **place}]}


def _paths(track: ShapeTrack, into: Transform, precision: Precision) -> list[Json]:
    digits, is_closed = precision.digits(moves=len(track.points) > 1), not track.shape.stroke

    def path(chains: tuple[Floats, ...]) -> Json:
        # lottie-web draws a line that has no handles unevenly. Where it moves, that is unseen and the handles are dear.
        handled = ~np.array(precision.straight_segments(np.array(chains)))[:, None] | (len(chains) == 1)

        def spell(chain: Floats) -> list[Json]:
            chain = into.apply(chain).round(digits)
            corners, none = chain[::3], np.zeros((1, 2))
            leaving, arriving = (chain[1::3] - corners[:-1]) * handled, (chain[2::3] - corners[1:]) * handled
            if is_closed:
                points = np.roll(arriving, 1, axis=0), leaving, corners[:-1]
            else:
                points = np.vstack([none, arriving]), np.vstack([leaving, none]), corners
            return [{**dict(zip("iov", rounded(points, digits), strict=True)), "c": is_closed}]

        curve = [key._replace(value=chain) for key, chain in zip(track.points, chains, strict=True)]
        return {"ty": "sh", "ks": animated(curve, spell)}

    return list(map(path, zip(*(track.contours(key.value) for key in track.points), strict=True)))


def _paint(track: ShapeTrack, into: Transform) -> Json:
    shape = track.shape
    if isinstance(shape.fill, Gradient):
        paint = {"ty": "gf", **_gradient(shape.fill, track, into)}
    else:
        paint = {
            "ty": "st" if shape.stroke else "fl",
            "c": animated(track.colours, lambda rgba: [*rounded(_shares(rgba[:3]), 4), 1]),
            "o": animated(track.colours, lambda rgba: rounded(rgba[3:] / 2.55, 1)),
        }
    if shape.stroke:
        return paint | {"w": animated(track.width, lambda width: rounded(width, 2)), "lc": ROUND, "lj": ROUND}
    return paint | {"r": 2 if shape.even_odd else 1}


def _gradient(ramp: Gradient, track: ShapeTrack, into: Transform) -> Json:
    is_opaque = all(key.value[3::4].min() == 255 for key in track.colours)

    # rlottie blends premultiplied colours and the others do not, so a change of both hue and opacity is taken in steps.
    changes = np.abs(np.diff([key.value.reshape(-1, 4) for key in track.colours], axis=1)).max(axis=0)
    steps = np.ceil(np.sqrt(changes[:, :3].max(axis=1) * changes[:, 3] / (255 * 4 * BLEND_TOLERANCE))).clip(1)
    places = np.append(0, np.repeat(1 / steps, steps.astype(int)).cumsum())
    offsets = np.interp(places, range(len(ramp.offsets)), ramp.offsets)

    def stops(colours: Floats) -> list[Any]:
        rgba = np.column_stack([np.interp(places, range(len(ramp.offsets)), row) for row in colours.reshape(-1, 4).T])
        opacities = np.zeros(0) if is_opaque else np.column_stack([offsets, rgba[:, 3] / 255]).ravel()
        return list(rounded(np.append(np.column_stack([offsets, _shares(rgba[:, :3])]), opacities), 4))

    gradient = {
        "o": fixed(100),
        "t": 2 if ramp.radial else 1,
        "g": {"p": len(offsets), "k": animated(track.colours, stops)},
        "s": animated(track.ends, lambda ends: rounded(into.apply(ends[:2]), 2)),
        "e": animated(track.ends, lambda ends: rounded(into.apply(ends[2:]), 2)),
    }
    highlight = {
        "h": fixed(round(100 * abs(ramp.focus), 1)),
        "a": fixed(round(math.degrees(cmath.phase(ramp.focus)), 1)),
    }
    return gradient | highlight if ramp.radial else gradient


def _shares(levels: Floats) -> Floats:
    """Levels from 0 to 1, a little high, so that players which truncate get the same level as those which round."""
    return np.asarray(np.minimum((levels + 0.25 * (levels > 0)) / 255, 1))
