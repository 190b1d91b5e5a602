"""How much of the picture would flash if the artwork turned right round once."""

import cv2
import numpy as np

from iorender.artwork.figure import Piece
from iorender.core.colour import LUMINANCE
from iorender.scenes.scene import Stage

RINGS, SPOKES = 32, 128
# A ring that goes from dark to light more often than this in a second flashes.
MOST_FLASHES = 3
LUMINANCE_STEP = 0.1
# The flash rule looks at a ninth of a 4:3 screen, into which the canvas is fitted.
SCREEN_ASPECT, WINDOW = 4 / 3, 1 / 9


def flicker_of_a_turn(piece: Piece, stage: Stage, seconds: float) -> float:
    """Return the area that a turn in this many seconds would flash, as a share of the rule's window."""
    pixels = piece.fine.patch
    radius = float(np.hypot(*piece.extent)) / 2
    middle = (piece.extent * piece.zoom / 2).tolist()
    rings = cv2.warpPolar(pixels, (RINGS, SPOKES), middle, radius * piece.zoom, cv2.WARP_FILL_OUTLIERS) / 255
    page = np.array(stage.background[:3]) / 255 if stage.background.alpha else np.ones(3)
    luminance = (rings[..., :3] + (1 - rings[..., 3:]) * page) ** 2.2 @ LUMINANCE
    # Twice round, so that the second lap starts where the first has left off.
    level, rising, flashes = luminance[0], np.zeros(RINGS, np.bool_), np.zeros(RINGS)
    for step, spoke in enumerate(np.tile(luminance, (2, 1))):
        turned = np.where(rising, level - spoke, spoke - level) > LUMINANCE_STEP
        rising ^= turned
        level = np.where(turned | ((spoke > level) == rising), spoke, level)
        flashes += turned & rising & (step >= SPOKES)
    areas = np.pi * (2 * np.arange(RINGS) + 1) * (radius / RINGS) ** 2
    screen_height = max(stage.canvas.height, stage.canvas.width / SCREEN_ASPECT)
    return float(areas[flashes > MOST_FLASHES * max(1, seconds)].sum()) / (WINDOW * SCREEN_ASPECT * screen_height**2)
