"""At an ad's four frames a second, every frame that shows the logo shows all of it."""

import cv2
import numpy as np
import pytest

import iorender
from iorender.core.registry import SCENES
from tests.support import border_is_bare, decode, ink, svg

SCENE_NAMES = ["tumble", "melt", "dissolve", "pop", "bounce", "spin", "shine", "draw", "fade", "rise", "wipe"]
SHAPES = (
    '<circle cx="14" cy="20" r="13" fill="#c00"/><path d="M36 7h8v18h12v8H36zM66 7h24v8h-8v18h-8V15h-8z"/>'
    '<path d="M98 33l11-26l11 26z" fill="#03c"/>'
)


def silhouette(frame):
    """The outer edges filled in, then levelled and stretched to one size, which takes out any pose of the whole."""
    outlines = cv2.findContours(ink(frame, 30).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    filled = cv2.drawContours(np.zeros(frame.shape[:2], np.uint8), outlines, -1, 1, cv2.FILLED)
    moments = cv2.moments(filled)
    tilt = np.degrees(np.arctan2(2 * moments["mu11"], moments["mu20"] - moments["mu02"]) / 2)
    level = cv2.warpAffine(filled, cv2.getRotationMatrix2D((150, 125), tilt, 1), (300, 250))
    x, y, width, height = cv2.boundingRect(level)
    return cv2.resize(level[y : y + height, x : x + width], (240, 52)) > 0


@pytest.mark.parametrize("name", SCENE_NAMES)
def test_every_held_pose_is_the_whole_logo(name):
    transitions = {"intro": name, "outro": name} if SCENES[name].load().arrives else {}
    # The glint's sparkle stands apart from the logo.
    table = {"shine": {"sparkle": False}} if name == "shine" else {}
    logo = svg(SHAPES, attributes='viewBox="0 0 120 40"')
    iorender.render(name, "ad.gif", logo=logo, background="white", for_="google-ads", **transitions, **table)
    frames, delays = decode("ad.gif")
    rest = silhouette(frames[np.argmax(delays)])
    poses = frames[1:-1] if transitions else frames
    assert len(poses) >= (8 if transitions else 4)
    assert border_is_bare(poses)
    for pose in map(silhouette, poses):
        assert (pose & rest).sum() > 0.8 * (pose | rest).sum()
