"""Framing a photo round its faces."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from iorender.core.errors import InputError
from iorender.core.frame import Floats, Pixels

# In pixels, the side of the copy that is searched.
STUDY = 288
# A face smaller than this share of the largest is a bystander's.
BYSTANDER = 0.6
# How far down the frame a face's middle looks best, and the highest and lowest that it may be in a circle.
EYE_LINE, HIGHEST, LOWEST = 0.45, 0.39, 0.59
# In a close-up, a face's usual share of the frame, and the most that it may take to come nearer the middle.
USUAL_FACE, LARGEST_FACE = 0.37, 0.45
# Shares of a circle that may lie beyond the picture's top or side. For each, how far that edge must be plain backdrop,
# in faces from the face's middle: up and across, and down. Only a little of a shoulder may show below that.
OVERHANGS = {0.13: (0.9, 0.9), 0.08: (0.72, 0.35), 0.04: (0.5, 0.35)}
SHOULDER_SLOPE = 0.45
# The most that a plain edge's levels vary.
PLAIN = 48


def faces_in(picture: Image.Image, profiles: bool) -> Floats:
    """The left, top, width and height of each main face. `profiles` count only if none looks to the front."""
    if not hasattr(cv2, "CascadeClassifier"):
        raise InputError(
            "another OpenCV has replaced the one that finds faces; set layout.photo.focus, "
            "or run: pip install --force-reinstall --no-deps opencv-contrib-python-headless"
        )
    study = picture.convert("L")
    study.thumbnail((STUDY, STUDY))
    grey = np.asarray(study)
    faces = _detected(grey, "frontalface_alt2")
    if profiles and not len(faces):
        faces = _detected(grey, "profileface")
    if profiles and not len(faces):
        # That cascade knows only faces that look one way.
        faces = _detected(grey[:, ::-1], "profileface")
        faces[:, 0] = study.width - faces[:, 0] - faces[:, 2]
    return np.asarray(faces[faces[:, 2] >= BYSTANDER * faces[:, 2].max(initial=0)] * (picture.width / study.width))


def _detected(grey: Pixels, cascade: str) -> Floats:
    detector = cv2.CascadeClassifier(str(Path(cv2.__file__).with_name("data") / f"haarcascade_{cascade}.xml"))
    return np.reshape(detector.detectMultiScale(grey, 1.15, 4), (-1, 4)).astype(np.float64)


def view_of(faces: Floats, page: Floats, shown: Floats) -> Floats:
    """The left, top, width and height to show."""
    middle = (faces[:, :2].min(axis=0) + (faces[:, :2] + faces[:, 2:]).max(axis=0)) / 2
    return np.array([*np.clip(middle - shown * (0.5, EYE_LINE), 0, page - shown), *shown])


def close_up_of(face: Floats, picture: Image.Image, least: float) -> Floats:
    """The same for a circle round one face, no smaller than `least` if it can be. It may overhang the picture."""
    page, size, middle = np.array(picture.size), face[2], face[:2] + face[2:] / 2
    allowed = [
        [share * _is_plain(edge) for edge in _edges_near(middle, reach * size, drop * size, picture)]
        for share, (reach, drop) in OVERHANGS.items()
    ]
    left, top, right = np.max(allowed, axis=0)
    centred = min(middle[0] / (0.5 - left), (page[0] - middle[0]) / (0.5 - right))
    side = max(least, np.clip(min(centred, middle[1] / (HIGHEST - top)), size / LARGEST_FACE, size / USUAL_FACE))
    # Only a face that would crowd the circle is worth drawing back from the picture's edges.
    side = min(
        side, max(page.min(), min(centred, size / LARGEST_FACE)), page[0] / (1 - left - right), page[1] / (1 - top)
    )
    first, last = side * np.array([-left, -top]), page - side * np.array([1 - right, 1])
    # Hair may reach a face's size above its middle. A passport's photo ends just above that, so its top is kept.
    is_passport = top == max(OVERHANGS) and size > side / 2
    down = np.clip(1.05 * size / side, EYE_LINE, LOWEST if is_passport else 0.49)
    # No more backdrop is made up above the head than it needs.
    first[1] = max(first[1], min(0, middle[1] - max(HIGHEST * side, 1.15 * size)))
    return np.array([*np.clip(middle - side * np.array([0.5, down]), first, last), side, side])


def continued(pixels: Pixels, left: int, top: int, right: int) -> Pixels:
    """With its backdrop drawn out by so many pixels, and smoothed there, so that its grain makes no streaks."""
    widths = (top, 0), (left, right)
    height, width = pixels.shape[:2]
    rows, columns = np.mgrid[-top:height, -left : width + right].astype(np.float32)
    rows -= SHOULDER_SLOPE * np.abs(columns - columns.clip(0, width - 1))
    sharp = cv2.remap(pixels, columns, rows, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    soft = cv2.blur(sharp, (max(left, top, right) | 1,) * 2)
    beyond = np.pad(np.zeros(pixels.shape[:2], np.float32), widths, "linear_ramp", end_values=6).clip(0, 1)
    # A shoulder's outline stays sharp.
    contrast = cv2.blur(np.asarray(cv2.absdiff(soft, sharp)).max(axis=2), (max(left, top, right) // 2 | 1,) * 2)
    beyond *= np.interp(contrast, [PLAIN / 6, PLAIN / 3], [1, 0]).astype(np.float32)
    return np.asarray(cv2.blendLinear(soft, sharp, beyond, 1 - beyond), np.uint8)


def _edges_near(middle: Floats, reach: float, drop: float, picture: Image.Image) -> Iterator[Image.Image]:
    """The stretches of its left, top and right edges that are level with a point."""
    (left, top), (right, bottom) = (
        np.clip([middle - reach, middle + np.array([reach, drop])], 0, picture.size).astype(int).tolist()
    )
    width = picture.width
    return map(picture.crop, ((0, top, 1, bottom), (left, 0, right, 1), (width - 1, top, width, bottom)))


def _is_plain(edge: Image.Image) -> bool:
    """An ear or hair that the picture cuts through must not be drawn out."""
    return bool(np.ptp(np.asarray(edge.resize((16, 16), Image.Resampling.BOX)), axis=(0, 1)).max() < PLAIN)
