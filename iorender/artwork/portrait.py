"""Framing a photo round its faces. Faces and views are each a left, top, width and height in the photo's pixels."""

import numpy as np

from iorender.core.frame import Floats

# How far down the frame a face's middle looks best, and the highest and lowest that it may be in a circle.
EYE_LINE, HIGHEST, LOWEST = 0.45, 0.39, 0.49
# In a close-up, a face's usual share of the frame, and the most that it may take to come nearer the middle.
USUAL_FACE, LARGEST_FACE = 0.37, 0.45
# The radius of a face and of the head with its hair, and how high the hair may reach, in widths of the face.
FACE_RADIUS, HEAD_RADIUS, HAIR_HEIGHT = 0.48, 0.8, 1.05
DRAW_BACK_STEP = 1.04


def view_of(faces: Floats, page: Floats, shown: Floats) -> Floats:
    """Return the view of size `shown` that is as nearly centred on the faces as the photo's edges allow."""
    return np.array([*np.clip(_middle(faces) - shown * (0.5, EYE_LINE), 0, page - shown), *shown])


def close_up_of(face: Floats, page: Floats, least: float) -> Floats:
    """Return the view for a circle round one face, within the photo and no smaller than `least` if it can be."""
    size, middle = face[2], face[:2] + face[2:] / 2
    centred = min(2 * middle[0], 2 * (page[0] - middle[0]), middle[1] / HIGHEST)
    side = min(max(least, np.clip(centred, size / LARGEST_FACE, size / USUAL_FACE)), page.min())
    down = np.clip(HAIR_HEIGHT * size / side, EYE_LINE, LOWEST)
    return np.array([*np.clip(middle - side * np.array([0.5, down]), 0, page - side), side, side])


def with_whole_faces(view: Floats, faces: Floats, page: Floats, is_round: bool) -> Floats:
    """Return `view` if it cuts no face, else the closest that holds every head, past the photo's edge if need be."""
    if _holds(view, _outlines(faces, FACE_RADIUS, page), is_round):
        return view
    heads = _outlines(faces, HEAD_RADIUS, page)
    shown = view[2:]
    while True:
        centred, spare = _middle(faces) - shown / 2, page - shown
        # Opposite gaps are equal, except that in a circle the people stand on the bottom.
        on_photo = np.where(spare < 0, spare * (0.5, 1 if is_round else 0.5), np.clip(centred, 0, spare))
        for corner in np.linspace(on_photo, centred, 9):
            if _holds(wider := np.array([*corner, *shown]), heads, is_round):
                return wider
        shown = shown * DRAW_BACK_STEP


def _middle(faces: Floats) -> Floats:
    return np.asarray((faces[:, :2].min(axis=0) + (faces[:, :2] + faces[:, 2:]).max(axis=0)) / 2)


def _outlines(faces: Floats, radius: float, page: Floats) -> Floats:
    """Return points on a circle round each face, moved onto the photo where they would lie off it."""
    turns = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    circle = radius * np.column_stack([np.cos(turns), np.sin(turns)])
    return np.concatenate([face[:2] + face[2:] * (0.5 + circle) for face in faces]).clip(0, page)


def _holds(view: Floats, points: Floats, is_round: bool) -> bool:
    offsets = 2 * (points - view[:2]) / view[2:] - 1
    return bool(np.linalg.norm(offsets, 2 if is_round else np.inf, axis=1).max() <= 1 + 1e-6)
