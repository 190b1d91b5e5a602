"""Painting a CSS gradient as a browser does."""

import math

import numpy as np

from iorender.config.gradient import CssGradient, Linear, Radial, Stop
from iorender.core.colour import Colour
from iorender.core.frame import Floats, Pixels, as_uint32, channels
from iorender.core.geometry import Size
from iorender.core.nodes import Gradient

# The colours are worked out at this many places along the gradient, and looked up for each pixel.
STEPS = 16_384
ROWS_AT_ONCE = 256
TINY = 1e-6
# In pixels, half the width of a hard edge between two colours.
EDGE = 0.1


def paint_gradient(gradient: CssGradient, size: Size) -> Pixels:
    """Return the gradient as opaque pixels. Translucent colours are shown as on white."""
    shape = gradient.shape
    x, y = np.arange(size.width) + 0.5, np.arange(size.height) + 0.5
    if isinstance(shape, Linear):
        across, down = _direction(shape, size)
        length = reach = abs(size.width * across) + abs(size.height * down)
        x, y, combine = (x - size.width / 2) * across + length / 2, (y - size.height / 2) * down, np.add
    else:
        centre = shape.centre[0].of(size.width), shape.centre[1].of(size.height)
        length, height = (max(radius, TINY) for radius in _radii(shape, centre, size))
        x, y, combine = x - centre[0], (y - centre[1]) * length / height, np.hypot  # type: ignore[assignment]
        reach = max(TINY, math.hypot(np.abs(x).max(), np.abs(y).max()))
    places = _places(gradient.stops, length)
    reach = min(reach, max(places[-1], 0) + 1)
    ramp = as_uint32(_ramp(gradient.stops, places, np.linspace(0, reach, STEPS)))
    painted = np.empty((size.height, size.width), np.uint32)
    for top in range(0, size.height, ROWS_AT_ONCE):
        along = combine(x, y[top : top + ROWS_AT_ONCE, None]).clip(0, reach)
        painted[top : top + ROWS_AT_ONCE] = ramp.take((along * ((STEPS - 1) / reach) + 0.5).astype(np.intp))
    return channels(painted)


def _direction(shape: Linear, size: Size) -> tuple[float, float]:
    if shape.towards is None:
        return math.sin(math.radians(shape.degrees)), -math.cos(math.radians(shape.degrees))
    # Towards a corner, the middle colour joins the other two corners.
    across, down = shape.towards[0] * size.height, shape.towards[1] * size.width
    return across / math.hypot(across, down), down / math.hypot(across, down)


def _radii(shape: Radial, centre: tuple[float, float], size: Size) -> tuple[float, float]:
    if shape.radii:
        return shape.radii[0].of(size.width), shape.radii[-1].of(size.height)
    pick = min if shape.extent.startswith("closest") else max
    across, down = (pick(abs(at), abs(side - at)) for at, side in zip(centre, size, strict=True))
    corner = shape.extent.endswith("corner")
    if shape.circle:
        radius = math.hypot(across, down) if corner else pick(across, down)
        return radius, radius
    return (across * math.sqrt(2), down * math.sqrt(2)) if corner else (across, down)


def _places(stops: tuple[Stop, ...], length: float) -> Floats:
    """Return the stops' places in pixels. None lies before an earlier one; those not given are spread evenly."""
    given = {0: 0.0, len(stops) - 1: length}
    given |= {index: stop.position.of(length) for index, stop in enumerate(stops) if stop.position}
    known = sorted(given)
    return np.asarray(np.interp(range(len(stops)), known, np.maximum.accumulate([given[index] for index in known])))


def _ramp(stops: tuple[Stop, ...], places: Floats, along: Floats) -> Pixels:
    coloured = [(index, np.array(stop.colour, np.float64)) for index, stop in enumerate(stops) if stop.colour]
    # Mixing colours that are already on white is the same as CSS's mixing of premultiplied ones.
    levels = [255 + (colour[:3] - 255) * colour[3] / 255 for _, colour in coloured]
    ramp = np.full((len(along), 4), 255.0)
    ramp[:, :3] = levels[0]
    for number in range(1, len(coloured)):
        first, last = coloured[number - 1][0], coloured[number][0]
        span, after = max(places[last] - places[first], TINY), along >= places[first]
        share = ((along[after] - places[first]) / span).clip(0, 1)
        if last - first == 2:
            hint = min(max((places[first + 1] - places[first]) / span, TINY), 1 - TINY)
            share **= math.log(0.5) / math.log(hint)
        ramp[after, :3] = levels[number - 1] + (levels[number] - levels[number - 1]) * share[:, None]
    return np.asarray(np.rint(ramp), np.uint8)


def gradient_ramp(gradient: CssGradient, size: Size) -> Gradient:
    """Return a CSS gradient as a Gradient, for a vector file."""
    shape, stops = gradient.shape, gradient.stops
    if isinstance(shape, Linear):
        heading, aspect = complex(*_direction(shape, size)), 1.0
        length = abs(size.width * heading.real) + abs(size.height * heading.imag)
        start = complex(*size) / 2 - heading * length / 2
    else:
        centre = shape.centre[0].of(size.width), shape.centre[1].of(size.height)
        length, height = (max(radius, TINY) for radius in _radii(shape, centre, size))
        start, heading, aspect = complex(*centre), 1, height / length
    places = _places(stops, length)
    reach = length
    if isinstance(shape, Radial):
        reach = min(max(places[-1], 0) + 1, 2 * sum(size) / min(aspect, 1) + abs(start))
    # A hint bends the blend, and two colours in one place make an edge.
    bends = [np.linspace(places[at - 1], places[at + 1], 12) for at, stop in enumerate(stops) if not stop.colour]
    edges = places[1:][np.diff(places) < EDGE]
    along = np.unique(np.concatenate([[0, reach], places, edges - EDGE, edges + EDGE, *bends]).clip(0, reach))
    colours = tuple(Colour(*levels) for levels in _ramp(stops, places, along).tolist())
    offsets = tuple((along / reach).tolist())
    end = start + heading * reach
    return Gradient((start.real, start.imag), (end.real, end.imag), colours, isinstance(shape, Radial), offsets, aspect)
