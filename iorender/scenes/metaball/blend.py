"""Blending colours without passing through grey or mud."""

import cmath
import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from iorender.core.colour import Colour
from iorender.core.oklab import from_oklab, to_oklab
from iorender.scenes.metaball.lattice import Plane

# OKLCh hues. Between far-apart hues, the way round that keeps further from olive is the cleaner.
OLIVE = math.radians(108)
NEARLY_OPPOSITE = math.radians(162)
YELLOWS = math.radians(50)
# Yellows are only clean when they are this light.
YELLOW_LIGHTNESS = 0.86
# Below this chroma a colour has no hue to speak of.
GREY = 0.04
# In RGB distance, how far a blend may cut the corner. Straighter blends make smaller GIFs.
SLACK = 20


class ColourMixer:
    """Blends colours. Each pair mixes along a curve, which passes through a vivid colour halfway."""

    def __init__(self, colours: Sequence[Colour], straight: bool = False) -> None:
        """With `straight`, the levels of red, green and blue are simply averaged."""
        self._levels = np.array([colour[:3] for colour in colours], np.float32)
        self._detours = np.zeros((len(colours), len(colours), 3), np.float32)
        for one, two in () if straight else combinations(range(len(colours)), 2):
            average = (self._levels[one] + self._levels[two]) / 2
            detour = halfway(colours[one], colours[two])[:3] - average
            self._detours[one, two] = 4 * detour * (1 - SLACK / max(SLACK, math.hypot(*detour)))

    def __len__(self) -> int:
        return len(self._levels)

    def blend(self, shares: Plane) -> Plane:
        """Planes of red, green and blue, from a plane of each colour's share."""
        flat = shares.reshape(len(self), -1)
        levels: Plane = np.einsum("ic,in->cn", self._levels, flat)
        mixed = np.flatnonzero((flat > 0).sum(axis=0, dtype=np.uint16) > 1)
        some = flat.take(mixed, axis=1)
        levels[:, mixed] += np.einsum("icn,in->cn", np.einsum("ijc,jn->icn", self._detours, some), some)
        return levels.clip(0, 255).reshape(3, *shares.shape[1:])


def halfway(first: Colour, second: Colour) -> Colour:
    """Return the colour midway round the hue circle, which is as light and as vivid as the two."""
    (dull_lightness, dull), (vivid_lightness, vivid) = sorted(map(to_oklab, (first, second)), key=lambda c: abs(c[1]))
    # Black, white and grey have no hue to turn towards, and only thin the other's chroma a little.
    hued = min(1.0, abs(dull) / GREY) ** 2
    turn = cmath.phase(dull / vivid) if hued else 0
    hue = cmath.phase(vivid) + hued * turn / 2
    if hued == 1 and abs(turn) > NEARLY_OPPOSITE and math.cos(hue - OLIVE) > 0.3:
        hue += math.pi
    chroma = (abs(vivid) + hued * abs(dull) + (1 - hued) * 0.6 * abs(vivid)) / 2
    lightness = (dull_lightness + vivid_lightness) / 2
    yellowness = max(0.0, 1 - (math.remainder(hue - OLIVE, math.tau) / YELLOWS) ** 2) * min(1.0, chroma / GREY)
    shortfall = yellowness * max(0.0, YELLOW_LIGHTNESS - lightness)
    # Between hues a yellow is lightened; on its way to black it turns orange, as an ember does.
    lightness += shortfall * hued * min(1.0, abs(turn))
    hue -= (1 - hued) * min(0.8, 3 * shortfall) * (1 if math.sin(hue - OLIVE) < 0.2 else -1)
    return from_oklab(lightness, cmath.rect(chroma, hue))
