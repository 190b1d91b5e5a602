import cv2
import numpy as np
import pytest

import iorender
from iorender.rendering.clip import clip_of
from tests.support import PAPER, WORDMARK, colours_of, compositor_of, decode, has_colour, ink, overlap, still, svg

BRAND = [(0, 120, 200), (0, 160, 130), (255, 255, 255), (250, 190, 0), (120, 60, 160), (20, 30, 70)]


def swatches(colours):
    """A badge of the last colour, with a bar of each of the others."""
    *bars, badge = colours
    body = "".join(
        f'<rect x="{4 + 8 * index}" y="4" width="5" height="22" fill="rgb{colour}"/>'
        for index, colour in enumerate(bars)
    )
    width = 8 * len(bars) + 5
    return svg(f'<rect width="{width}" height="30" fill="rgb{badge}"/>{body}', attributes=f'viewBox="0 0 {width} 30"')


@pytest.mark.parametrize("size", ["128x128", "728x90", "480x270", "980x600", "1080x1920"])
def test_eightbit_keeps_both_letters_on_a_grid(size):
    picture, plain = still(mode="eightbit", size=size), still(size=size)
    block = clip_of(compositor_of(mode="eightbit", size=size), 1).block
    corners = picture[::block, ::block].repeat(block, axis=0).repeat(block, axis=1)
    assert block >= 2
    assert np.array_equal(picture, corners[: picture.shape[0], : picture.shape[1]])
    assert cv2.connectedComponents(ink(picture, 60).astype(np.uint8))[0] == 3
    assert overlap(ink(picture, 60), ink(plain, 60)) > 0.78


def test_eightbit_has_a_small_and_steady_set_of_colours():
    frames = np.array(list(iorender.frames("tap", mode="eightbit", size="240x135", fps=20)))
    assert 5 <= len(np.unique(frames.view(np.uint32))) <= 13


def test_eightbit_invents_no_colour_where_two_meet():
    logo = svg('<circle cx="20" cy="20" r="18" fill="#e00"/><circle cx="20" cy="20" r="9" fill="#00e"/>')
    assert len(np.unique(still(logo=logo, mode="eightbit", at=0.2).view(np.uint32))) == 3


def test_eightbit_keeps_faint_and_thin_ink():
    logo = svg(
        '<rect width="18" height="40" opacity=".3"/>'
        '<rect x="22" width="10" height="40"/><rect x="39.4" width=".6" height="40"/>'
    )
    assert cv2.connectedComponents(ink(still(logo=logo, mode="eightbit")).astype(np.uint8))[0] == 4


@pytest.mark.parametrize("size", ["960x540", "1280x720", "600x400", "480x270"])
def test_eightbit_rests_on_a_square_cornered_bar_and_a_round_disc(size):
    pieces = cv2.connectedComponentsWithStats(ink(still(mode="eightbit", size=size), 60).astype(np.uint8))[2]
    bar, disc = sorted(pieces[1:].tolist())
    assert bar[2] * bar[3] == bar[4]
    assert disc[2] == disc[3]


@pytest.mark.parametrize("settings", [{}, {"eightbit": {"colors": 9}}])
@pytest.mark.parametrize("preset", ["apple", "metaball"])
def test_scenery_neither_merges_a_brands_colours_nor_lends_it_any(preset, settings):
    job = {"logo": swatches(BRAND), "size": "480x270"}
    picture, plain = still(preset, mode="eightbit", **job, **settings), still(preset, **job)
    # Scenery may borrow the badge's colour, but the badge is the one shape with the white bar in it.
    _, shapes = cv2.connectedComponents(np.all(plain[..., :3] == BRAND[-1], axis=-1).astype(np.uint8))
    bar = np.argwhere(cv2.erode(np.all(plain[..., :3] == 255, axis=-1).astype(np.uint8), np.ones((3, 3))))[0]
    row, column = np.nonzero(shapes == shapes[bar[0] - 5, bar[1]])
    assert colours_of(picture[row.min() + 4 : row.max() - 3, column.min() + 4 : column.max() - 3]) == set(BRAND)
    assert len(colours_of(picture)) <= 10 if settings else len(colours_of(picture)) > 12


def test_a_logo_of_many_flat_colours_keeps_them_all_unless_told_otherwise():
    colours = [(red, green, blue) for red in (10, 120, 230) for green in (20, 130, 240) for blue in (30, 200)]
    assert colours_of(still(logo=swatches(colours), mode="eightbit")) == {*colours, PAPER}
    assert len(colours_of(still(logo=swatches(colours), mode="eightbit", eightbit={"colors": 4}))) == 5


@pytest.mark.parametrize("size", ["128x128", "728x90"])
def test_small_moving_artwork_gains_no_colour(size):
    iorender.render("tap", "x.gif", logo=swatches(BRAND), mode="eightbit", size=size, fps=10)
    assert colours_of(decode("x.gif")[0]) == {*BRAND, PAPER}


def test_a_fade_between_two_flat_colours_is_kept():
    logo = svg(
        '<linearGradient id="g"><stop stop-color="#fff"/><stop offset="1"/></linearGradient>'
        '<rect width="40" height="40"/><rect x="5" y="5" width="30" height="12" fill="#fff"/>'
        '<rect x="5" y="25" width="30" height="4" fill="url(#g)"/>'
    )
    assert has_colour(still(logo=logo, mode="eightbit"), (128, 128, 128), within=30)


def test_a_long_wordmark_is_plainly_blocks_and_keeps_its_letters_apart():
    job = {"logo": str(WORDMARK), "size": "480x360"}
    assert clip_of(compositor_of(mode="eightbit", **job), 1).block >= 4
    blocks, plain = (ink(picture, 110).astype(np.uint8) for picture in (still(mode="eightbit", **job), still(**job)))
    assert cv2.connectedComponents(blocks, connectivity=4)[0] == cv2.connectedComponents(plain)[0]


def shapes(mask):
    return cv2.connectedComponents(mask.astype(np.uint8), connectivity=4)[0] - 1


@pytest.mark.parametrize(("size", "gap", "least_block"), [("128x128", 0.9, 1), ("960x540", 0.6, 4)])
def test_narrow_counters_stay_open_in_bold_shapes(size, gap, least_block):
    slots = "".join(f"M{7 + 8.3 * index} 15h{gap}v10h-{gap}z" for index in range(4))
    job = {"logo": svg(f'<path fill-rule="evenodd" d="M0 0h40v40H0z{slots}"/>'), "size": size, "mode": "eightbit"}
    assert shapes(~ink(still(**job), 110)) == 5
    assert clip_of(compositor_of(**job), 1).block >= least_block


def test_round_fine_lettering_a_small_badge_is_still_blocks():
    bars = "".join(f'<rect x="{10 + 1.3 * index}" y="17" width=".6" height="6" fill="#fff"/>' for index in range(15))
    picture = still(logo=svg(f'<circle cx="20" cy="20" r="20"/>{bars}'), size="128x128", mode="eightbit")
    assert shapes(~ink(picture, 110)[50:78, 30:98]) == 15
    top = picture[:48, 36:92]
    assert np.array_equal(top, top[::2, ::2].repeat(2, axis=0).repeat(2, axis=1))


def test_lettering_too_fine_for_blocks_gets_stars_in_its_own_colour():
    job = {"text": "Brightloom", "colors": "#c02060", "size": "128x128", "mode": "eightbit"}
    picture = still(**job)
    assert colours_of(picture) == {(0xC0, 0x20, 0x60), PAPER}
    assert ink(picture)[:46].any()
    assert ink(picture)[82:].any()
    assert not still(**job, background="transparent")[:46, :, 3].any()


@pytest.mark.parametrize("scene", ["tap", "pop"])
def test_hairlines_in_a_gradient_keep_their_colour(scene):
    bars = "".join(f'<rect x="{1.5 * index}" y="30" width=".5" height="10"/>' for index in range(26))
    logo = svg(
        '<linearGradient id="g"><stop stop-color="#402010"/><stop offset="1" stop-color="#603818"/></linearGradient>'
        '<linearGradient id="h"><stop stop-color="#2a2"/><stop offset="1" stop-color="#6d5"/></linearGradient>'
        f'<circle cx="20" cy="13" r="13" fill="url(#h)"/><g fill="url(#g)">{bars}</g>'
    )
    picture = still(scene, logo=logo, size="128x128", mode="eightbit")[90:104, 30:98]
    assert picture[picture[..., 2] < 200, 1].max() < 70


def test_the_apple_has_enough_blocks_for_its_shape():
    job = {"logo": svg('<circle cx="20" cy="20" r="20" fill="#26c"/>'), "mode": "eightbit"}
    picture = still("apple", **job).astype(int)
    red = (picture[..., 0] > 180) & (picture[..., 1] < 90)
    block = np.gcd.reduce(np.flatnonzero(np.diff(picture, axis=1).any(axis=(0, 2))) + 1)
    assert block >= 4
    assert red.any(axis=0).sum() >= 7 * block


def test_stems_of_one_width_come_out_one_width():
    stems = "".join(f'<rect x="{index * 7.3}" width="3" height="20"/>' for index in range(12))
    picture = still(logo=svg(stems, attributes='viewBox="0 0 84 20"'), mode="eightbit", size="480x270")
    widths = np.diff(np.flatnonzero(np.diff(ink(picture)[135])))[::2]
    assert len(widths) == 12
    assert len(set(widths)) == 1


def test_a_ten_letter_word_stays_readable():
    plain = ink(still(text="Brightloom", colors="black"))
    blocks = ink(still(text="Brightloom", colors="black", mode="eightbit"))
    assert overlap(blocks, plain) > 0.75


def test_round_fine_artwork_in_an_emoji_the_balls_are_in_blocks():
    bars = svg("".join(f'<rect x="{4 * index}" width="1" height="40" fill="#00f"/>' for index in range(10)))
    picture = still("metaball", logo=bars, colors="red", mode="eightbit", size="126x126").astype(int)
    blocks = (picture[..., 0] > picture[..., 2] + 60).reshape(63, 2, 63, 2).sum(axis=(1, 3))
    assert set(blocks.ravel()) == {0, 4}


def test_in_an_emoji_a_tiny_apple_keeps_its_outline():
    settings = {"logo": svg('<circle cx="20" cy="20" r="20" fill="#00f"/>'), "size": "128x128"}
    plain, blocky = (still("apple", mode=mode, **settings).astype(int) for mode in ("home", "eightbit"))
    apple, drawn = (each[..., 0] - each[..., 1] > 85 for each in (plain, blocky))
    assert overlap(apple, drawn) > 0.88
    assert (drawn[::2] != drawn[1::2]).any()
