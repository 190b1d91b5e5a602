"""Framing a photo round its faces."""

from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from iorender.core.errors import InputError
from iorender.core.frame import Floats

# In pixels, the side of the copy that is searched.
STUDY = 288
# A face smaller than this share of the largest is a bystander's.
BYSTANDER = 0.6
# How far down the frame a face's middle looks best, and the highest that leaves room for hair in a circle.
EYE_LINE, HIGHEST = 0.44, 0.37
# In a close-up, a face's usual share of the frame, and the most that it may take to come nearer the middle.
USUAL_FACE, LARGEST_FACE = 0.37, 0.52


def faces_in(picture: Image.Image) -> Floats:
    """The left, top, width and height of each main face that is seen from the front."""
    if not hasattr(cv2, "CascadeClassifier"):
        raise InputError(
            "another OpenCV has replaced the one that finds faces; set layout.photo.focus, "
            "or run: pip install --force-reinstall --no-deps opencv-contrib-python-headless"
        )
    study = picture.convert("L")
    study.thumbnail((STUDY, STUDY))
    detector = cv2.CascadeClassifier(str(Path(cv2.__file__).with_name("data") / "haarcascade_frontalface_alt2.xml"))
    faces = np.reshape(detector.detectMultiScale(np.asarray(study), 1.15, 4), (-1, 4)) * (picture.width / study.width)
    return np.asarray(faces[faces[:, 2] >= BYSTANDER * faces[:, 2].max(initial=0)])


def view_of(faces: Floats, page: Floats, shown: Floats, least_share: float) -> Floats:
    """The left, top, width and height to show. For one face it may close in, down to this share of `shown`."""
    middle = (faces[:, :2].min(axis=0) + (faces[:, :2] + faces[:, 2:]).max(axis=0)) / 2
    if len(faces) == 1:
        face, centred = faces[0, 2], min(2 * middle[0], 2 * (page[0] - middle[0]), middle[1] / HIGHEST)
        side = np.clip(centred, face / LARGEST_FACE, face / USUAL_FACE)
        shown = shown * min(1, max(least_share, side / shown.min()))
    return np.array([*np.clip(middle - shown * (0.5, EYE_LINE), 0, page - shown), *shown])
