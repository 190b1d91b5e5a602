"""The colour wheels of the party mode, and what each colour of the artwork becomes on one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from iorender.core.colour import Colour
from iorender.core.colour_arrays import luma, opaque_words
from iorender.core.frame import Floats, PackedPixels

# Every band moves on to its neighbour's hue, so a GIF meets the same few colours again and again.
HUES = 20
# The steps of tone for flat artwork, and of hue for a photograph.
TONE_STEPS, WHEEL_STEPS = 40, 24 * HUES
# From red round to pink. Each brightens and dims once a turn, and keeps clear of the white or the dark beside it.
ON_LIGHT = (
    (255, 45, 70), (255, 110, 20), (250, 175, 0), (120, 200, 20), (10, 190, 100),
    (0, 175, 200), (20, 125, 255), (95, 75, 255), (175, 55, 245), (245, 40, 170),
)  # fmt: skip
ON_DARK = (
    (255, 75, 95), (255, 140, 40), (255, 215, 30), (150, 235, 50), (40, 225, 130),
    (20, 205, 235), (60, 150, 255), (130, 110, 255), (195, 90, 255), (255, 75, 190),
)  # fmt: skip
# All of one luminance and with no saturated red, so that it cannot flash at any speed.
EQUILUMINANT = (
    (255, 106, 112), (230, 130, 60), (190, 150, 0), (110, 170, 20), (10, 176, 100),
    (0, 168, 195), (70, 156, 255), (150, 140, 255), (205, 116, 255), (255, 96, 190),
)  # fmt: skip
# The degrees of hue that each place on a wheel stands for.
WHEEL_DEGREES = (0, 25, 52, 90, 140, 188, 215, 250, 282, 322, 360)
# Deep tones tend to this, since yellows and greens turn muddy on the way to black.
MIDNIGHT = (22, 0, 62)
# Between these, in levels of chroma, a grey becomes a colour with a hue of its own.
GREY, COLOURED = 14, 56
# In RGB distance from skin: colours are left alone up to the first, and join in fully from the second.
SPARED = (20, 52)


class Tones(NamedTuple):
    """What dark and light become: 0 is the pure hue, -1 black and 1 white."""

    black: float
    white: float
    pale: float
    """What the lightest coloured ink becomes."""


class Hues(NamedTuple):
    """How the artwork's own hues are spread round the wheel."""

    home: float
    """The place on the wheel of the artwork's main colour."""
    gain: float
    """How much further from it the others are put."""


# The most colourful first.
CHOICES = (
    Tones(0, 0, 0.15),
    Tones(0, 0.92, 0.15),
    Tones(-0.72, 0.92, 0.3),
    Tones(0, 0.92, 0.8),
    Tones(-0.8, 0.92, 0.8),
)
PHOTO = Tones(-0.9, 0.85, 0.6)
# For artwork whose own gradients run from hue to hue.
PAINTED = Tones(-0.72, 0.8, 0.1)


def every_shift(
    wheel: Floats, uses: Sequence[Tones], hues: Hues, spared: Sequence[Colour], colours: Floats
) -> PackedPixels:
    """Return the colours at every shift of the wheel. It goes round twice, so a band plus a shift never wraps."""
    away = np.linalg.norm(colours[:, None] - np.reshape(spared, (-1, 4))[:, :3], axis=2).min(axis=1, initial=255)
    kept = np.interp(away, SPARED, (1, 0))[:, None]
    turns = (in_tones(wheel, tones, hues, colours, np.arange(HUES) / HUES) for tones in uses)
    return np.vstack([np.tile(opaque_words(turn + kept * (colours - turn)), (2, 1)) for turn in turns])


def in_tones(wheel: Floats, tones: Tones, hues: Hues, colours: Floats, shifts: Floats) -> Floats:
    """Return the recoloured colours, as shifts × colours × RGB. Unshifted, greys and the main hue come out red."""
    light = luma(colours)[:, None] / 255
    coloured = np.interp(np.ptp(colours, axis=1), (GREY, COLOURED), (0, 1))[:, None]
    blackness = np.interp((light + colours.max(axis=1, keepdims=True) / 255) / 2, (0.26, 0.47), (1, 0))
    whiteness = np.interp(colours.min(axis=1, keepdims=True), (70, 242), (0, 1))
    tint = tones.black * blackness + tones.pale * np.interp(light, (0.5, 0.95), (0, 1))
    tone = tint + whiteness * (tones.white - tint)
    places = ((place_on_wheel(colours) - hues.home + 0.5) % 1 - 0.5) * hues.gain
    if tones not in (PHOTO, PAINTED):
        # Whole steps leave fewer colours for a GIF's palette.
        places, coloured = np.rint(places * HUES) / HUES, np.rint(coloured)
        tone = np.rint(tone * TONE_STEPS) / TONE_STEPS
    plain, own = (_on_wheel(wheel, shifts[:, None] + place) for place in (0, places))
    hue = plain + coloured * (own - plain)
    toned: Floats = hue * (1 - np.abs(tone)) + np.abs(tone) * np.where(tone > 0, 255, MIDNIGHT)
    return toned


def place_on_wheel(colours: Floats) -> Floats:
    """Return where each colour's hue lies on the wheel, in turns."""
    red, green, blue = colours.T
    degrees = np.degrees(np.arctan2(3**0.5 * (green - blue), 2 * red - green - blue)) % 360
    return np.asarray(np.interp(degrees, WHEEL_DEGREES, np.linspace(0, 1, len(WHEEL_DEGREES))))


def wheel_through(stops: Sequence[tuple[int, int, int]]) -> Floats:
    """Return a wheel of WHEEL_STEPS colours that runs through these stops."""
    places = np.arange(WHEEL_STEPS) * len(stops) / WHEEL_STEPS
    return np.stack([np.interp(places, range(len(stops)), each, period=len(stops)) for each in np.transpose(stops)], 1)


def _on_wheel(wheel: Floats, places: Floats) -> Floats:
    return wheel.take(np.rint(places * len(wheel)).astype(np.intp), axis=0, mode="wrap")
