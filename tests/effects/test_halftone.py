import cv2
import numpy as np
import pytest
from PIL import Image

from tests.support import PAPER, ink, ink_box, rgba, run, still, svg

SQUARE = '<rect width="40" height="40" fill="#1040c0"/>'


def printed(body=SQUARE, **table):
    return still(logo=svg(body), mode="halftone", size="320x240", halftone={"shadow": False, **table})


def dot_areas(picture):
    """Of the separate dots of full ink in the square's lit corner."""
    left, top, _, _ = ink_box(still(logo=svg(SQUARE), size="320x240"))
    corner = (picture[top + 3 : top + 43, left + 3 : left + 63, :3] == (0x10, 0x40, 0xC0)).all(axis=-1)
    return cv2.connectedComponentsWithStats(corner.astype(np.uint8), connectivity=4)[2][1:, cv2.CC_STAT_AREA]


def test_a_flat_colour_becomes_dots_of_exactly_that_colour_which_grow_down_the_artwork():
    picture = printed()
    assert len(dot_areas(picture)) > 30
    assert picture[60:80, 120:200, 0].mean() > picture[160:180, 120:200, 0].mean() + 30


def test_the_pitch_sets_the_size_of_the_dots():
    fine, coarse = (dot_areas(printed(pitch=pitch)).max() for pitch in (7, 14))
    assert 3 < coarse / fine < 7


def test_the_angle_turns_the_screen():
    level, slanted = (printed(pitch=10, angle=angle)[60:100, 120:200].astype(int) for angle in (0, 45))
    assert np.abs(level[:, 10:] - level[:, :-10]).mean() < 3
    assert np.abs(slanted[:, 10:] - slanted[:, :-10]).mean() > 15


def test_without_its_halo_it_covers_only_the_artwork():
    assert np.abs(np.subtract(ink_box(printed()), ink_box(still(logo=svg(SQUARE), size="320x240")))).max() <= 1


def test_strokes_with_no_room_for_a_dot_are_not_specked():
    body = "".join(f'<rect x="{4 * index}" width="1.6" height="40"/>' for index in range(10))
    assert np.array_equal(printed(body, pitch=10), still(logo=svg(body), size="320x240"))


def test_hairlines_and_white_lettering_are_not_broken_up():
    body = '<rect width="30" height="40"/><path d="M8 8h14v6H8z" fill="#fff"/><path d="M39 0h.4v40H39z"/>'
    plain, picture = still(logo=svg(body), size="320x240"), printed(body)
    line = np.s_[:, ink_box(plain)[2] - 6 :]
    assert ink(plain)[line].any()
    assert np.array_equal(picture[line], plain[line])
    assert (picture[(plain == 255).all(axis=-1), :3] >= PAPER).all()


@pytest.mark.parametrize("colour", [(200, 120, 60), (40, 90, 150), (128, 128, 128)])
def test_a_photograph_gets_process_dots_that_average_to_its_colour(colour):
    Image.new("RGB", (120, 120), colour).save("in.png")
    run("fx", "in.png", "--mode=halftone", "--set=halftone.pitch=8", "-o", "out.png")
    pixels = rgba("out.png")[..., :3].reshape(-1, 3)
    assert np.abs(pixels.mean(axis=0) - colour).max() < 10
    assert pixels.std(axis=0).min() > 35
