"""Which part of a photo shows."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from tests.support import has_colour, run, still

WALL, SKIN = (112, 128, 144), (198, 140, 100)


def portrait(size, *corners, skin=SKIN):
    face, shade = Image.new("RGB", (120, 150), WALL), tuple(level // 3 for level in skin)
    pen = ImageDraw.Draw(face)
    pen.ellipse((5, 0, 115, 149), skin)
    for left in (22, 70):
        pen.ellipse((left, 50, left + 28, 66), shade)
        pen.line((left - 2, 42, left + 30, 42), shade, 4)
    pen.ellipse((50, 90, 70, 97), shade)
    pen.ellipse((38, 112, 82, 121), shade)
    photo = Image.new("RGB", size, WALL)
    for corner in corners:
        photo.paste(face.filter(ImageFilter.GaussianBlur(2)), corner)
    photo.save("photo.png")


def card(**table):
    return still("still", text="A", colors="black", photo="photo.png", size="400x400", layout={"photo": table})[..., :3]


def face_in_frame(picture, skin=SKIN):
    """The skin's top left and bottom right corners, as shares of the photo."""
    face, frame = (np.argwhere((picture == colour).all(axis=2))[:, ::-1] for colour in (skin, WALL))
    return (np.array([face.min(axis=0), face.max(axis=0)]) - frame.min(axis=0)) / np.ptp(frame, axis=0)


@pytest.mark.parametrize("skin", [(240, 200, 175), (96, 60, 42), (170, 170, 170)])
@pytest.mark.parametrize(("size", "corner"), [((800, 300), (120, 50)), ((300, 900), (90, 500))])
def test_a_portrait_is_centred_on_its_face(skin, size, corner):
    portrait(size, corner, skin=skin)
    assert face_in_frame(card(), skin).mean(axis=0) == pytest.approx([0.5, 0.43], abs=0.04)


def test_only_a_circle_closes_in_and_never_on_one_of_two():
    portrait((700, 700), (200, 200))
    whole, close = (np.ptp(face_in_frame(card(shape=shape)), axis=0)[1] for shape in ("square", "circle"))
    assert whole == pytest.approx(140 / 700, abs=0.02)
    assert close > 1.5 * whole
    portrait((1100, 700), (560, 200), (860, 200))
    assert np.ptp(face_in_frame(card(shape="circle")), axis=0) == pytest.approx([400 / 700, whole], abs=0.02)


@pytest.mark.parametrize("is_mirrored", [False, True])
def test_a_circle_finds_a_face_in_profile(is_mirrored):
    face, shade = Image.new("RGB", (150, 150), WALL), tuple(level // 3 for level in SKIN)
    pen = ImageDraw.Draw(face)
    pen.ellipse((20, 0, 149, 149), shade)
    pen.ellipse((20, 10, 120, 149), SKIN)
    pen.polygon([(28, 55), (10, 92), (30, 98)], SKIN)
    pen.line((42, 46, 80, 46), shade, 4)
    for feature in ((50, 54, 75, 70), (26, 108, 60, 116), (20, 90, 42, 97)):
        pen.ellipse(feature, shade)
    photo = Image.new("RGB", (800, 400), WALL)
    photo.paste(face.filter(ImageFilter.GaussianBlur(2)), (160, 120))
    (ImageOps.mirror(photo) if is_mirrored else photo).save("photo.png")
    assert face_in_frame(card(shape="circle")).mean(axis=0)[0] == pytest.approx(0.5, abs=0.1)


def test_a_portrait_too_tight_for_a_circle_gets_a_notice():
    def notes(size, corner):
        portrait(size, corner)
        return run("render", "speaker-card", "--photo", "photo.png", "--size", "300x170", "-o", "a.png").stderr

    assert "cropped close" in notes((150, 170), (15, 10))
    assert "cropped close" not in notes((400, 400), (140, 90))


@pytest.mark.parametrize(("focus", "kept"), [(None, "blue"), ("50,100", "red")])
def test_a_tall_photo_with_no_face_keeps_its_top_unless_it_has_a_focus(focus, kept):
    tall = Image.new("RGB", (200, 600), "grey")
    tall.paste("blue", (0, 15, 200, 40))
    tall.paste("red", (0, 560, 200, 590))
    tall.save("photo.png")
    picture = card(focus=focus)
    assert [has_colour(picture, colour) for colour in ((0, 0, 255), (255, 0, 0))] == [kept == "blue", kept == "red"]
