"""Faces are found and kept whole, and nothing is made up beyond a photo's edge."""

import io
import shutil
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

from iorender.artwork.cover import covering
from iorender.core.assets import Asset
from iorender.core.geometry import Size
from tests.support import INPUTS, still

GREEN, MAGENTA = (0, 255, 0), (255, 0, 255)
SQUARE = Size(200, 200)


@pytest.fixture(autouse=True)
def uncached():
    covering.cache_clear()


def photo(name):
    with Image.open(INPUTS / name) as image:
        return image.convert("RGB")


def asset_of(image):
    image.save(file := io.BytesIO(), "TIFF")
    return Asset(file.getvalue(), "photo.tif")


def where(picture, colour):
    return np.argwhere(np.abs(picture[..., :3].astype(int) - colour).max(axis=2) < 70)[:, ::-1]


def dot(image, x, y, colour):
    image.paste(colour, (x - 8, y - 8, x + 8, y + 8))


@pytest.mark.parametrize("shape", ["circle", "square"])
def test_two_people_far_apart_are_both_whole(shape):
    pair = photo("two-faces-apart.jpg")
    # Just outside each outer ear.
    dot(pair, 105, 150, GREEN)
    dot(pair, 795, 150, MAGENTA)
    pair.save("pair.png")
    card = still("speaker-card", photo="pair.png", colors="black", size="640x360", layout={"photo": {"shape": shape}})
    assert len(where(card, GREEN)) > 9 < len(where(card, MAGENTA))


def test_a_small_face_is_found():
    distant = photo("small-face.jpg")
    dot(distant, 200, 460, GREEN)
    pixels = covering(asset_of(distant), None, SQUARE, None, close_up=True).pixels
    assert where(pixels, GREEN).mean(axis=0) == pytest.approx([100, 125], abs=25)


@pytest.mark.parametrize("box", [(100, 0, 500, 500), (0, 50, 500, 500), (110, 55, 560, 500)])
def test_nothing_is_made_up_beside_a_face_at_the_edge(box):
    cropped = photo("two-faces-apart.jpg").crop(box)
    edged = np.array(cropped)
    edged[:4] = edged[:, :4] = GREEN
    pixels = covering(asset_of(Image.fromarray(edged)), None, SQUARE, None, close_up=True).pixels
    assert 0 < len(where(pixels, GREEN)) < 2 * 4 * 200


def test_beyond_the_photo_is_clear():
    cover = covering(asset_of(photo("two-faces-apart.jpg")), None, SQUARE, None, close_up=True)
    assert cover.has_gaps
    assert not cover.pixels[:20].any()
    assert cover.pixels[100:, :, 3].min() == 255


def test_opencv_is_never_given_the_cascades_path(monkeypatch):
    folder, classifier = Path("Zoë/data"), cv2.CascadeClassifier
    folder.mkdir(parents=True)
    shutil.copy(Path(cv2.__file__).with_name("data") / "haarcascade_frontalface_alt2.xml", folder)
    monkeypatch.setattr(cv2, "__file__", "Zoë/__init__.py")
    monkeypatch.setattr(cv2, "CascadeClassifier", lambda: classifier())
    assert covering(asset_of(photo("two-faces-apart.jpg")), None, SQUARE, None).has_gaps


@pytest.mark.parametrize("fault", ["no detector", "no files", "damaged files"])
def test_without_a_detector_the_photo_is_still_shown_with_a_notice(fault, monkeypatch):
    if fault == "no detector":
        monkeypatch.delattr(cv2, "CascadeClassifier")
    else:
        monkeypatch.setattr(cv2, "__file__", "__init__.py")
    if fault == "damaged files":
        Path("data").mkdir()
        Path("data/haarcascade_frontalface_alt2.xml").write_text("<?xml")
    cover = covering(asset_of(photo("small-face.jpg")), None, SQUARE, None, close_up=True)
    assert cover.pixels[..., 3].min() == 255
    assert "opencv-contrib-python-headless" in cover.notices[0]
