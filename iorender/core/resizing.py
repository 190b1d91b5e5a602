"""Bilinear resizing whose result does not depend on the number of threads.

On ARM, OpenCV's own gives some scales to KleidiCV or not by its thread count, and the two round differently.
"""

from typing import TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

Level = TypeVar("Level", np.uint8, np.float32)


def resize_linear(image: NDArray[Level], size: tuple[int, int]) -> NDArray[Level]:
    """Return the image at this width and height."""
    if image.dtype == np.uint8:
        return np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_LINEAR_EXACT), image.dtype)
    # Floats have no exact mode, but KleidiCV takes only a single channel that grows both ways at once.
    wide = cv2.resize(image, (size[0], len(image))) if image.ndim == 2 else image
    return np.asarray(cv2.resize(wide, size), image.dtype)


def enlarge(image: NDArray[Level], factor: int) -> NDArray[Level]:
    """Return the image `factor` times as wide and as high."""
    return resize_linear(image, (image.shape[1] * factor, image.shape[0] * factor))
