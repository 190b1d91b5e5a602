"""Opaque frames as BT.709 yuv420p. Converting only the rows that change takes a third of ffmpeg's time."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from iorender.core.frame import Picture, Plane, as_uint32
from iorender.core.geometry import Size

LUMA = np.array([0.2126, 0.7152, 0.0722])
# From RGB and a constant to Y, Cb and Cr in television's range.
TO_YUV = np.column_stack(
    [
        np.array([219 * LUMA, 112 * ((0, 0, 1) - LUMA) / (1 - LUMA[2]), 112 * ((1, 0, 0) - LUMA) / (1 - LUMA[0])])
        / 255,
        (16, 128, 128),
    ]
)


def yuv420_frames(pictures: Iterable[Picture], size: Size) -> Iterator[Plane]:
    """Yield each picture's three planes, end to end, in one array that is used again. Both sides must be even."""
    width, height = size
    frame, last = np.empty(width * height * 3 // 2, np.uint8), None
    luma, chroma = frame[: width * height].reshape(height, width), frame[width * height :].reshape(2, -1, width // 2)
    for picture in pictures:
        pixels = picture.full()
        if pixels is not last:
            changed = (
                np.arange(height)
                if last is None
                else np.flatnonzero((as_uint32(pixels) != as_uint32(last)).any(axis=1))
            )
            if len(changed):
                top, bottom = changed[0] // 2, changed[-1] // 2 + 1
                yuv = cv2.transform(cv2.cvtColor(pixels[2 * top : 2 * bottom], cv2.COLOR_RGBA2RGB), TO_YUV)
                luma[2 * top : 2 * bottom] = cv2.extractChannel(yuv, 0)
                halved = cv2.resize(yuv, (width // 2, int(bottom - top)), interpolation=cv2.INTER_AREA)
                chroma[0, top:bottom], chroma[1, top:bottom] = cv2.split(halved)[1:]
        last = pixels
        yield frame
