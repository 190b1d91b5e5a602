"""The monospaced face, as coverage tiles."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from iorender.artwork.text.bundled import MONOSPACED
from iorender.core.errors import InputError
from iorender.core.geometry import Size

# Drawn large and reduced, since hinting mangles glyphs of a few pixels.
DRAWN_HEIGHT = 96
ADVANCE_IN_EMS = 0.6
CAP_HEIGHT_IN_EMS = 0.73
NEVER_A_CHARACTER = "\U0010fffe"


@lru_cache(maxsize=16)
def tiles(characters: str, cell: Size, weight: int = 800) -> NDArray[np.uint8]:
    """Return characters × rows × columns of coverage, with each glyph as wide as the cell."""
    zoom = max(1, DRAWN_HEIGHT // cell.height)
    width, height = cell.width * zoom, cell.height * zoom
    em = width / ADVANCE_IN_EMS
    font = ImageFont.truetype(MONOSPACED, em, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([weight])
    baseline = (height + em * CAP_HEIGHT_IN_EMS) / 2

    def drawn(character: str) -> NDArray[np.uint8]:
        image = Image.new("L", (width, height))
        ImageDraw.Draw(image).text((width / 2, baseline), character, 255, font, anchor="ms")
        return np.asarray(image.reduce(zoom))

    missing = drawn(NEVER_A_CHARACTER)
    result = np.array([drawn(character) for character in characters])
    for character, tile in zip(characters, result, strict=True):
        if not character.isprintable() or np.array_equal(tile, missing):
            raise InputError(f"ascii.ramp: the monospaced font has no {character!r}; take it out of the ramp")
    return result
