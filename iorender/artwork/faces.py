"""Finding the faces in a photo, with OpenCV's Haar cascades."""

from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from iorender.core.frame import Floats
from iorender.core.opencv import REINSTALL_OPENCV

# In pixels, the long sides of the copies that are searched. The second costs five times as much.
QUICK_SEARCH, FINE_SEARCH = 288, 640
# The smallest face that the cascade finds reliably, in the pixels of the copy searched.
SMALLEST_FACE = 24
# How many overlapping hits make a face. A fine search has more chances to be wrong, so it needs more.
QUICK_VOTES, FINE_VOTES = 4, 6
# A face smaller than this share of the largest is a bystander's.
BYSTANDER = 0.6


class NoDetectorError(Exception):
    """This OpenCV cannot find faces. The message is a notice for the user."""


def faces_in(photo: Image.Image, profiles: bool) -> Floats:
    """Return the left, top, width and height of each main face. `profiles` count only if none looks to the front."""
    grey = photo.convert("L")
    faces = _search(grey, QUICK_SEARCH, "frontalface_alt2", QUICK_VOTES)
    if profiles and not len(faces):
        faces = _search(grey, QUICK_SEARCH, "profileface", QUICK_VOTES)
    if profiles and not len(faces):
        # That cascade knows only faces that look one way.
        faces = _search(grey.transpose(Image.Transpose.FLIP_LEFT_RIGHT), QUICK_SEARCH, "profileface", QUICK_VOTES)
        faces[:, 0] = photo.width - faces[:, 0] - faces[:, 2]
    # A face that was found may have a companion just too small to be.
    if BYSTANDER * faces[:, 2].max(initial=0) < SMALLEST_FACE * max(photo.size) / QUICK_SEARCH:
        small = _search(grey, FINE_SEARCH, "frontalface_alt2", FINE_VOTES)
        faces = np.array([*faces, *(face for face in small if not _overlaps(face, faces))]).reshape(-1, 4)
    return np.asarray(faces[faces[:, 2] >= BYSTANDER * faces[:, 2].max(initial=0)])


def _overlaps(face: Floats, others: Floats) -> bool:
    middle = face[:2] + face[2:] / 2
    return bool(((others[:, :2] < middle) & (middle < others[:, :2] + others[:, 2:])).all(axis=1).any())


def _search(grey: Image.Image, long_side: int, cascade: str, votes: int) -> Floats:
    small = grey.copy()
    small.thumbnail((long_side, long_side))
    found = _detector(cascade).detectMultiScale(np.asarray(small), 1.15, votes)
    return np.reshape(found, (-1, 4)).astype(np.float64) * (grey.width / small.width)


def _detector(cascade: str) -> "cv2.CascadeClassifier":
    """Load a cascade. Python reads the file, as OpenCV on Windows cannot open a path that is not ASCII."""
    try:
        xml = (Path(cv2.__file__).with_name("data") / f"haarcascade_{cascade}.xml").read_text(encoding="latin-1")
        storage = cv2.FileStorage(xml, cv2.FILE_STORAGE_READ | cv2.FILE_STORAGE_MEMORY)
        detector = cv2.CascadeClassifier()
        if detector.read(storage.getFirstTopLevelNode()):
            return detector
    except (AttributeError, OSError, SystemError, cv2.error):
        pass
    problem = "photos are cropped without regard to faces, as this OpenCV has no face detector"
    raise NoDetectorError(f"{problem}; set layout.photo.focus, or {REINSTALL_OPENCV}")
