import numpy as np

from iorender.core.colour import WHITE, Colour
from iorender.core.frame import Frame
from iorender.core.geometry import Size
from iorender.core.nodes import Group, Image, Path, Transform
from iorender.core.paths import ellipse, lines
from iorender.rendering.rasteriser import Rasteriser

SIZE = Size(40, 30)
RED = Colour(255, 0, 0)


def drawn(*nodes):
    return Rasteriser(SIZE)(nodes).crop(SIZE.box).astype(int)


def box(width, height, colour=RED):
    return Path(lines([(0, 0), (width, 0), (width, height), (0, height)]), colour)


def test_an_image_and_a_path_land_in_the_same_place_under_any_transform():
    image = Image(Frame(SIZE, (0, 0), np.full((16, 24, 4), RED, np.uint8)))
    for transform in (
        Transform.translate(-3, 20),
        Transform.translate(20, 4) @ Transform.rotate(0.6) @ Transform.scale(0.5),
        Transform.translate(9.3, 5) @ Transform.scale(0.2, 1),
    ):
        pixels, vector = (drawn(Group([node], transform))[..., 3] for node in (image, box(24, 16)))
        assert vector.sum() > 5000
        assert np.abs(pixels - vector).sum() < 0.12 * vector.sum()


def test_a_thin_line_drawn_at_half_size_neither_vanishes_nor_doubles():
    hairline = Image(Frame(SIZE, (0, 20), np.full((1, 40, 4), RED, np.uint8)))
    for down in np.linspace(0, 1, 9):
        alpha = drawn(Group([hairline], Transform.translate(0, down) @ Transform.scale(0.5)))[:, 10, 3]
        assert 63 <= alpha.sum() <= 192


def test_a_groups_opacity_is_of_the_whole_and_its_clip_moves_with_it():
    assert drawn(Group([box(20, 20), box(20, 20)], opacity=0.5))[5, 5].tolist() == [128, 0, 0, 128]
    clipped = drawn(Group([box(30, 30)], Transform.translate(10, 0), clip=Path(ellipse((5, 5), 4), WHITE)))
    assert clipped[5, 15].tolist() == [255, 0, 0, 255]
    assert not clipped[:, :10].any()
    assert not clipped[10:].any()


def test_what_is_kept_from_frame_to_frame_changes_nothing():
    back, front = box(30, 30), Group([box(8, 8, WHITE)], Transform.translate(4.5, 4.5))
    rasterise = Rasteriser(SIZE)
    for nodes in ([back, front], [back, box(6, 20, WHITE), front], [front, back], [], [back]):
        assert np.array_equal(rasterise(nodes).crop(SIZE.box), drawn(*nodes))
