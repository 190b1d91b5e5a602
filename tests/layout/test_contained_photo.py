import numpy as np
import pytest
from PIL import Image

from tests.support import still

CORNERS = (220, 0, 0), (0, 160, 0), (0, 0, 220), (200, 0, 200)


def corner_boxes(style, **photo):
    """Where each marked corner of a picture twice as wide as tall comes out, as rows of its left, top and area."""
    pixels = np.full((200, 400, 3), 150, np.uint8)
    pixels[:40, :40], pixels[:40, -40:], pixels[-40:, :40], pixels[-40:, -40:] = CORNERS
    Image.fromarray(pixels).save("chart.png")
    frame = still("still", style=style, size="480x270", headline="Up", photo="chart.png", layout={"photo": photo})
    masks = [np.abs(frame[..., :3].astype(int) - ink).max(axis=-1) < 40 for ink in CORNERS]
    return np.array([(*np.argwhere(mask).mean(axis=0)[::-1], mask.sum()) for mask in masks if mask.any()])


@pytest.mark.parametrize(
    ("style", "photo"),
    [
        ("plain", {}),
        ("supergraphic", {}),
        ("editorial", {}),
        ("plain", {"shape": "circle"}),
        ("plain", {"box": "60,5,30,90"}),
    ],
)
def test_a_contained_picture_is_whole_and_keeps_its_shape(style, photo):
    corners = corner_boxes(style, fit="contain", **photo)
    across, down = np.ptp(corners[:, :2], axis=0)
    assert across / down == pytest.approx(360 / 160, rel=0.04)
    assert corners[:, 2] == pytest.approx([(across / 9) ** 2] * 4, rel=0.2)


def test_by_default_it_is_cropped():
    assert len(corner_boxes("plain", focus="50,50")) == 0
