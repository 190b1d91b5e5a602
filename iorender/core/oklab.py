"""Björn Ottosson's OKLab, in which equal steps look equal. A colour's a and b are one complex number."""

import math
from functools import lru_cache

import numpy as np

from iorender.core.colour import Colour
from iorender.core.frame import Floats

# coloraide has this too, but takes as long to import as numpy.
_CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
)
_OPPONENTS = np.array(
    [
        [0.2104542553, 0.7936177850, -0.0040720468],
        [1.9779984951, -2.4285922050, 0.4505937099],
        [0.0259040371, 0.7827717662, -0.8086757660],
    ]
)
_FROM_CONES, _FROM_OPPONENTS = np.linalg.inv(_CONES), np.linalg.inv(_OPPONENTS)


def linear_light(levels: Floats) -> Floats:
    """Return the linear light of sRGB levels from 0 to 1."""
    return np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)


@lru_cache(maxsize=256)
def to_oklab(colour: Colour) -> tuple[float, complex]:
    linear = linear_light(np.array(colour[:3]) / 255)
    lightness, a, b = (_OPPONENTS @ np.cbrt(_CONES @ linear)).tolist()
    return lightness, complex(a, b)


def distance(first: Colour, second: Colour, hue_weight: float = 1) -> float:
    (lightness, ab), (other_lightness, other_ab) = to_oklab(first), to_oklab(second)
    return math.hypot(lightness - other_lightness, hue_weight * abs(ab - other_ab))


def from_oklab(lightness: float, ab: complex) -> Colour:
    """The colour of this lightness and hue, with as much of the chroma as sRGB can show."""
    shares = np.linspace(1, 0, 65)
    lab = np.array([np.full_like(shares, lightness), shares * ab.real, shares * ab.imag])
    choices = _FROM_CONES @ (_FROM_OPPONENTS @ lab) ** 3
    linear = choices[:, np.argmax((np.abs(choices - 0.5) < 0.505).all(axis=0))].clip(0, 1)
    levels = np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)
    return Colour(*np.rint(levels * 255).astype(int).tolist())
