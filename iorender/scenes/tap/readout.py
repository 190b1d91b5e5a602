"""The pill that shows a code's taps as they are entered."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

import numpy as np

from iorender.core.colour import NIGHT, WHITE, Colour
from iorender.core.frame import Frame, tinted
from iorender.core.geometry import Box, Size
from iorender.core.images import painted, stacked
from iorender.core.nodes import Image, Path
from iorender.core.paths import lines
from iorender.scenes.tap.script import EnteredCode

READOUT_LINGERS = Fraction(1, 2)
CHARACTERS = "·IO0123456789 "


def readout_at(entries: Sequence[EnteredCode], time: Fraction) -> tuple[str, ...]:
    """The taps of the code being entered, with a dot for each still to come."""
    for entry in reversed(entries):
        if entry.taps[0].time < time < entry.taps[-1].time + READOUT_LINGERS:
            return tuple(tap.name if tap.time <= time else "·" * len(tap.name) for tap in entry.taps)
    return ()


@lru_cache(maxsize=4)
def readout_layer(taps: tuple[str, ...], size: Size, scene: Box, background: Colour) -> Image:
    """A small pill above the scene or, where there is no room for that, in the corner."""
    from iorender.artwork.text.monospace import tiles

    text = " ".join(taps[-24:])
    height = max(8, min(round(min(size) / 27), round(size.width / (len(text) + 6) / 0.55)))
    glyphs = tiles(CHARACTERS, Size(round(height * 0.55), height))
    line = np.hstack([glyphs[CHARACTERS.index(character)] for character in text])
    thick, long = height * 1.6, line.shape[1]
    above = scene.top > thick / 2 or size.width < 3 * size.height
    left = (size.width - long) // 2 if above else round(thick)
    middle = round(max(thick * 0.8, scene.top - thick))
    pill = Colour(44, 47, 54) if background.dark else NIGHT
    backing = painted([Path(lines([(left, middle), (left + long, middle)]), pill, thick)], size)
    return stacked([backing, Image(Frame.placed(size, (left, middle - height // 2), tinted(line, WHITE)))])
